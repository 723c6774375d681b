"""Ranks and short texts beside points, wherever they cover nothing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np

from knn_gui.core.arrays import Flags, Floats
from knn_gui.figures.layers.points import placed
from knn_gui.figures.pen import Pen
from knn_gui.figures.picture import Picture
from knn_gui.figures.theme import Theme

_SIZE = 8.5
_STAR_ROOM = 7.7
_MOST_RANKS = 25
_LEAST_ROOM = 7.5
"""Neighbours that stand closer together than about this get no numbers."""
_MOST_BYSTANDERS = 300
_TURNS = np.exp(1j * np.radians([0, 45, -45, 90, -90, 130, -130]))
"""The sides of a point to try, from straight away from the query round towards it."""
_SIDES = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)], float)
_ALONG_A_LINE = np.linspace(0, 1, 40)[:, None, None]


def draw_ranks(
    pen: Pen, picture: Picture, centre: Floats, star_radius: float, pixels: Floats, radius: float
) -> Floats:
    """Number `pixels` in order, and say where. One with no room is left out; in a crowd, all."""
    chosen = _rank_spots(pen, picture, centre, star_radius, pixels, radius)
    if 2 * len(chosen) < pen.in_sight(pixels).sum():
        chosen = []
    spots, theme = np.array([(spot.real, spot.imag) for _rank, spot in chosen]), picture.theme
    for (rank, _spot), spot in zip(chosen, spots, strict=True):
        pen.text(spot, str(rank + 1), _SIZE, theme.ink, bold=True, halo=theme.paper)
    return spots.reshape(-1, 2)


def _rank_spots(
    pen: Pen, picture: Picture, centre: Floats, star_radius: float, pixels: Floats, radius: float
) -> list[tuple[int, complex]]:
    if not 0 < len(pixels) <= _MOST_RANKS:
        return []
    query, points = complex(*centre), pixels @ (1, 1j)
    if len(points) > 3 and abs(points - query).max() < _LEAST_ROOM * pen.unit * len(points) ** 0.5:
        return []
    # Each number is treated as a disc.
    reach = np.where(np.arange(len(points)) < 9, 0.42, 0.68) * _SIZE * pen.unit
    clearance = radius * 1.3 * pen.unit
    away = np.exp(1j * np.angle(points - query))
    spots = points[:, None] + (away * (clearance + reach + 0.8 * pen.unit))[:, None] * _TURNS

    others = placed(pen, picture)
    free = pen.in_sight(np.stack([spots.real, spots.imag], axis=-1), -_SIZE * 0.6)
    free &= abs(spots - query) > reach[:, None] + star_radius * 0.8 * pen.unit
    free &= _gaps(spots, points) > reach[:, None] + clearance
    if len(others.rows) <= _MOST_BYSTANDERS * 20:
        near = others.pixels @ (1, 1j)
        near = near[abs(near - query) < abs(spots - query).max() + 3 * _SIZE * pen.unit]
        if len(near) > _MOST_BYSTANDERS:
            return []
        free &= _gaps(spots, near) > reach[:, None] + others.radius * 1.2 * pen.unit

    chosen: list[tuple[int, complex]] = []
    for rank, (options, allowed) in enumerate(zip(spots.tolist(), free.tolist(), strict=True)):
        for spot in (spot for spot, ok in zip(options, allowed, strict=True) if ok):
            if all(abs(spot - taken) > reach[rank] + reach[i] + pen.unit for i, taken in chosen):
                chosen.append((rank, spot))
                break
    return chosen


def _gaps(spots: np.ndarray, obstacles: np.ndarray) -> Floats:
    """How far each spot is from the nearest obstacle; both are complex numbers."""
    return np.asarray(abs(spots[..., None] - obstacles).min(axis=-1, initial=np.inf))


class Tag(NamedTuple):
    text: str
    colour: str
    pixel: Floats
    radius: float
    """Of the marker at that pixel."""
    away: Floats
    """The side that it would rather stand on."""


class Obstacles(NamedTuple):
    """Boxes that a tag must not cover: their middles, and half their sizes."""

    middles: Floats
    halves: Floats
    dots: Floats
    """Along lines, which hide less than markers do."""

    @classmethod
    def of(cls, pen: Pen, lines: Floats, *markers: tuple[Floats, float]) -> Self:
        """From line segments, and from the pixels and the radius of each kind of marker."""
        dots = (lines[:, 0] + _ALONG_A_LINE * (lines[:, 1] - lines[:, 0])).reshape(-1, 2)
        pixels, radii = zip(*markers, strict=True)
        reaches = np.repeat(radii, list(map(len, pixels))) * 1.3 * pen.unit
        return cls(np.vstack(pixels), np.column_stack([reaches, reaches]), dots)


def place_tags(
    pen: Pen,
    tags: Sequence[Tag],
    obstacles: Obstacles,
    size: float,
    *,
    bold: bool,
    over_lines: bool = False,
) -> Iterator[tuple[Tag, Floats]]:
    """Each tag in turn, with a free spot beside its point. One that has no room is left out."""
    if not tags:
        return
    pixels, radii, aways = map(np.array, zip(*(tag[2:] for tag in tags), strict=True))
    halves = np.array(
        [(pen.text_width(tag.text, size, bold) / 2, size * 0.6 * pen.unit) for tag in tags]
    )
    halves = halves[:, None]
    sides = _SIDES[np.argsort(-aways @ _SIDES.T / np.hypot(*_SIDES.T), kind="stable")]
    spots = pixels[:, None] + sides * (halves + (radii[:, None, None] * 1.3 + 2) * pen.unit)
    free = (
        pen.in_sight(pixels)[:, None] & pen.in_sight(spots - halves) & pen.in_sight(spots + halves)
    )
    free &= ~_covers(spots, halves, obstacles.middles, obstacles.halves)
    clear = ~_covers(spots, halves, obstacles.dots, 0 * obstacles.dots)
    for index, tag in enumerate(tags):
        options = free[index] & clear[index]
        options = free[index] if over_lines and not options.any() else options
        if options.any():
            yield tag, (spot := spots[index, options.argmax()])
            free &= ~_covers(spots, halves, spot[None], halves[index] + pen.unit)


def _covers(spots: Floats, halves: Floats, middles: Floats, reaches: Floats) -> Flags:
    """Whether the box at each spot meets any of the boxes at `middles`."""
    across, up = (
        abs(spots[..., axis, None] - middles[:, axis]) < halves[..., axis, None] + reaches[:, axis]
        for axis in (0, 1)
    )
    return np.asarray((across & up).any(axis=-1))


def draw_tags(
    pen: Pen,
    theme: Theme,
    pixels: Floats,
    tags: Sequence[str],
    colours: Sequence[str],
    *,
    centre: Floats,
    obstacles: Floats,
    lines: Floats,
    radius: float,
    size: float = 9.5,
) -> None:
    """Tag `pixels` in order, away from `centre`. `obstacles` are markers of the given `radius`."""
    each = zip(tags, colours, pixels, strict=True)
    wanted = [Tag(text, colour, pixel, radius, pixel - centre) for text, colour, pixel in each]
    in_the_way = Obstacles.of(pen, lines, (centre[None], _STAR_ROOM), (obstacles, radius))
    for tag, spot in place_tags(pen, wanted, in_the_way, size, bold=True):
        pen.text(spot, tag.text, size, tag.colour, bold=True, halo=theme.paper)
