"""Points as their classes' markers: faded by depth, and with a count where they lie in a stack."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from knn_gui.core.arrays import Codes, Floats, Rows
from knn_gui.figures.markers import OUTLINES
from knn_gui.figures.pen import Pen
from knn_gui.figures.picture import Picture
from knn_gui.figures.theme import luminance, mixed
from knn_gui.scene.dataset import Marker

OPACITIES = (1.0, 0.85, 0.7, 0.57, 0.46)
"""For each depth off the plane. The farthest points must still show from the back of a hall."""
_FADING_AT_COUNT = ((400, 1600), (1.0, 2.2))
"""Many faint points overlap and add up, so their opacity is raised to a power."""
_OUTLINED_FROM = 2.0
_MOST_BATCHES = 48
_MOST_STACKS, _FEW_NEIGHBOURS = 200, 100
_STACKED_FROM, _MERGED_FROM = 2.0, 3.0
"""Smaller markers are a crowd, which counts would bury."""
_HIDDEN_WITHIN = 0.8
"""A neighbour is as good as hidden by one that is within this share of a radius."""
_COUNT_SIZE_AT_RADIUS = ((2.0, 3.7, 5.6), (4.8, 6.4, 7.5))
_ROOMY = Marker.CIRCLE, Marker.SQUARE, Marker.PENTAGON


@dataclass(frozen=True)
class MarkerStyle:
    radius: float
    hollow: bool = False
    ringed: bool = False
    """As neighbours are."""

    @cached_property
    def count_size(self) -> float:
        return round(2 * float(np.interp(self.radius, *_COUNT_SIZE_AT_RADIUS))) / 2


def draw_class_markers(
    pen: Pen, picture: Picture, pixels: Floats, codes: Codes, depths: Codes, style: MarkerStyle
) -> None:
    """Deep points go first, and stacks before single points, which they would hide."""
    stacks = _stacks(pen, pixels, style)
    single = np.ones(len(codes), bool)
    for stack in stacks:
        single[stack] = False
    _draw_stacks(pen, picture, pixels, codes, depths, stacks, style)
    levels = np.flatnonzero(np.bincount(depths))[::-1]
    fading = float(np.interp(len(codes), *_FADING_AT_COUNT))
    for depth in levels:
        own = single & (depths == depth)
        opacity, batches = round(OPACITIES[depth] ** fading, 2), _MOST_BATCHES // len(levels)
        _draw_in_turns(pen, picture, pixels[own], codes[own], opacity, style, batches)
    for stack in stacks:
        fill, theme = picture.fills[_by_number(codes[stack])[-1]], picture.theme
        ground = mixed(theme.paper, fill, 0 if style.hollow else OPACITIES[depths[stack].min()])
        colour = "#ffffff" if luminance(ground) < 0.55 else "#000000"
        pen.text(pixels[stack[0]], str(len(stack)), style.count_size, colour, bold=True)


def _stacks(pen: Pen, pixels: Floats, style: MarkerStyle) -> list[Rows]:
    """The points on each spot that has several, or none if there are too many such spots."""
    spots = pixels @ (1, 1j)
    if len(spots) < 2 or not (style.ringed or style.radius >= _STACKED_FROM):
        return []
    if style.ringed and len(spots) <= _FEW_NEIGHBOURS and style.radius >= _MERGED_FROM:
        firsts = (abs(spots[:, None] - spots) < _HIDDEN_WITHIN * style.radius * pen.unit).argmax(1)
        spots = spots[firsts[firsts]]
    order = spots.argsort(kind="stable")
    starts = np.flatnonzero(np.append(True, spots[order[1:]] != spots[order[:-1]]))
    sizes = np.diff(starts, append=len(spots))
    if np.count_nonzero(sizes > 1) > _MOST_STACKS:
        return []
    return [order[start:][:size] for start, size in np.column_stack([starts, sizes])[sizes > 1]]


def _draw_stacks(
    pen: Pen,
    picture: Picture,
    pixels: Floats,
    codes: Codes,
    depths: Codes,
    stacks: list[Rows],
    style: MarkerStyle,
) -> None:
    """Large enough to hold the count. The commonest class is on top, and the rest show round it."""
    batches: dict[tuple[float, int, int], list[int]] = {}
    for stack in stacks:
        classes, digits = _by_number(codes[stack])[-3:], len(str(len(stack)))
        radius = max(style.radius * 1.1, style.count_size * (0.42 + 0.27 * digits))
        for layer, code in enumerate(reversed(classes)):
            key = (
                radius * (_room_for_count(picture, code) + 0.45 * layer),
                code,
                int(depths[stack].min()),
            )
            batches.setdefault(key, []).append(stack[0])
    for (radius, code, depth), rows in sorted(batches.items(), reverse=True):
        _draw(pen, picture, pixels[rows], code, radius, OPACITIES[depth], style)


def _room_for_count(picture: Picture, code: int) -> float:
    """A triangle or a cross has less room inside it than a square."""
    return 1.0 if picture.scene.data.classes[code].marker in _ROOMY else 1.15


def _by_number(codes: Codes) -> list[int]:
    """The classes of a stack, with the commonest last."""
    each: list[int] = codes.tolist()
    return sorted(set(each), key=each.count)


def _draw_in_turns(
    pen: Pen,
    picture: Picture,
    pixels: Floats,
    codes: Codes,
    opacity: float,
    style: MarkerStyle,
    batches: int,
) -> None:
    """The classes take turns, so that none is buried under the next."""
    present = np.flatnonzero(np.bincount(codes))
    rounds = max(1, min(len(codes) // 80, batches // max(len(present), 1), 12))
    for turn in range(rounds):
        turn_pixels, turn_codes = pixels[turn::rounds], codes[turn::rounds]
        for code in (np.roll(present, turn) if turn else present).tolist():
            _draw(pen, picture, turn_pixels[turn_codes == code], code, style.radius, opacity, style)


def _draw(
    pen: Pen,
    picture: Picture,
    pixels: Floats,
    code: int,
    radius: float,
    opacity: float,
    style: MarkerStyle,
) -> None:
    theme, outline = picture.theme, OUTLINES[picture.scene.data.classes[code].marker]
    if style.hollow:
        stroke, width = picture.strokes[code], style.radius / 3
        pen.markers(pixels, outline, radius * 0.85, theme.paper, stroke, width, opacity)
        return
    edge = theme.ink if style.ringed or theme.greyscale else theme.paper
    is_outlined = radius >= _OUTLINED_FROM or theme.greyscale
    width = style.radius / 5 if style.ringed else 0.6 * is_outlined
    pen.markers(pixels, outline, radius, picture.fills[code], edge, width, opacity)
