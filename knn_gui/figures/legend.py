"""What each mark in a picture means, described once for every legend and key."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from matplotlib.path import Path

from knn_gui.core.arrays import Floats
from knn_gui.figures.markers import OUTLINES, RING, STAR
from knn_gui.figures.pen import Pen, rectangle
from knn_gui.figures.regions.image import RegionColours, shade
from knn_gui.figures.theme import (
    BAYES_DASHES,
    BAYES_WIDTH,
    GHOST_OPACITY,
    GHOST_WIDTH,
    Theme,
    mixed,
)
from knn_gui.messages import _, ngettext, shortened
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.edits import show_layer
from knn_gui.scene.generated.maps import shows_bayes_boundary
from knn_gui.scene.scene import Layer, Scene

_MOST_CLASSES = 20
_SHADES = 8
_KEY_TEXT, _KEY_SWATCH, _KEY_TO_LABEL, _KEY_BETWEEN = 8.0, (13.5, 9.0), 3.5, 9.0

Symbol = Callable[[Pen, Floats], None]
"""Draws in a box, given by its lower left and upper right in pixels."""


class LegendEntry(NamedTuple):
    label: str
    symbol: Symbol | None
    only_if_tied: bool = False
    """Whether any vote is tied is known only once the regions are drawn, so this goes last."""


def named_classes(analyses: Sequence[Analysis]) -> list[int]:
    """The classes in a legend. Of too many, those that get votes go first, then the largest."""
    scene = analyses[0].scene
    sizes = scene.data.counts + (scene.test_data.counts if scene.test_data else 0)
    votes = np.zeros(len(sizes))
    for analysis in analyses:
        if analysis.vote and not scene.concealed:
            votes += analysis.vote.shares
            votes[analysis.vote.winner] += len(analyses)
    present = np.count_nonzero(sizes)
    order = np.lexsort((-sizes, -votes))
    return sorted(order[: present if present <= _MOST_CLASSES else _MOST_CLASSES // 2].tolist())


def entries_for(analyses: Sequence[Analysis], theme: Theme) -> list[LegendEntry]:
    """One legend for all of these variations on a scene."""
    analysis, scene = analyses[0], analyses[0].scene
    if not scene.shows(Layer.LEGEND):
        return []
    data = scene.data
    regions = scene.shows(Layer.REGIONS) and len(data)
    tints, named = theme.tints(data), named_classes(analyses)
    entries = []
    for code in named:
        marker = class_symbol(data, code, theme, 3.5)
        symbol = partial(_draw_on_tint, theme, tints[code], marker) if regions else marker
        entries.append(LegendEntry(shortened(data.names[code]), symbol))
    if (more := int(np.count_nonzero(data.counts)) - len(named)) > 0:
        label = ngettext("and {count} more class", "and {count} more classes", more)
        entries.append(LegendEntry(label.format(count=more), None))

    if scene.shows(Layer.QUERIES) and (len(scene.queries) or scene.examined is not None):
        label = _("query") if scene.examined is None else _("point under test")
        entries.append(LegendEntry(label, marker_symbol(STAR, 6.5, theme.paper, theme.ink, 0.9)))
    if scene.shows(Layer.POINTS) and (scene.test_data or analysis.held_out is not None):
        label = _("test point") if scene.test_data else _("held out")
        entries.append(LegendEntry(label, marker_symbol(RING, 3.0, theme.paper, theme.muted, 1.2)))
    if scene.shows(Layer.ERRORS) and analysis.testable_k:
        ring = marker_symbol(RING, 5.0, None, theme.alarm, 1.1)
        entries.append(LegendEntry(_("misclassified"), ring))
    entries += truth_entries([each.scene for each in analyses], theme)
    if regions and scene.shows(Layer.SHADING):
        entries.append(share_entry(theme, RegionColours.of(data, theme)))
    if regions and any(other.model.k > 1 for other in analyses):
        entries.append(tie_entry(theme))
    return entries


def truth_entries(scenes: Sequence[Scene], theme: Theme) -> list[LegendEntry]:
    entries = []
    if shows_bayes_boundary(scenes[0]):
        line = line_symbol(theme.truth, BAYES_WIDTH, BAYES_DASHES)
        entries.append(LegendEntry(_("Bayes boundary"), line))
    if any(scene.shows_ghosts for scene in scenes):
        line = line_symbol(mixed(theme.paper, theme.ink, 1.3 * GHOST_OPACITY), 1.3 * GHOST_WIDTH)
        entries.append(LegendEntry(_("earlier samples"), line))
    return entries


def tie_entry(theme: Theme) -> LegendEntry:
    return LegendEntry(_("tied vote"), partial(_draw_hatching, theme), only_if_tied=True)


def share_entry(theme: Theme, colours: RegionColours) -> LegendEntry:
    label = _("vote share, {least:.0%} to 100%").format(least=colours.least_share)
    return LegendEntry(label, partial(_draw_shades, theme))


def without_keys(analysis: Analysis) -> Analysis:
    """A legend holds the keys that a plot would otherwise draw under itself."""
    return analysis.following(show_layer(analysis.scene, Layer.LEGEND, False))


def draw_key(
    pen: Pen, theme: Theme, entries: Sequence[LegendEntry], x: float, y: float, align: float = 0
) -> None:
    """A legend of one small line, quick enough for a frame. With `align` 1 it ends at `x`."""
    swatch, half_height = _KEY_SWATCH[0] * pen.unit, _KEY_SWATCH[1] / 2 * pen.unit
    indent, between = swatch + _KEY_TO_LABEL * pen.unit, _KEY_BETWEEN * pen.unit
    widths = [_key_width(pen, entry) for entry in entries]
    x -= align * (sum(widths) - between)
    for entry, width in zip(entries, widths, strict=True):
        if entry.symbol:
            entry.symbol(pen, np.array([(x, y - half_height), (x + swatch, y + half_height)]))
        pen.text((x + indent, y), entry.label, _KEY_TEXT, theme.muted, align=0)
        x += width


def key_lines(pen: Pen, entries: Sequence[LegendEntry], room: float) -> list[list[LegendEntry]]:
    """The entries, in as many lines for `draw_key` as it takes to fit `room` pixels."""
    lines, taken = [list[LegendEntry]()], -_KEY_BETWEEN * pen.unit
    for entry in entries:
        taken += _key_width(pen, entry)
        if taken > room and lines[-1]:
            lines, taken = [*lines, []], _key_width(pen, entry) - _KEY_BETWEEN * pen.unit
        lines[-1].append(entry)
    return lines


def _key_width(pen: Pen, entry: LegendEntry) -> float:
    spaces = _KEY_SWATCH[0] + _KEY_TO_LABEL + _KEY_BETWEEN
    return spaces * pen.unit + pen.text_width(entry.label, _KEY_TEXT)


def class_symbol(data: Dataset, code: int, theme: Theme, radius: float) -> Symbol:
    outline, edge = OUTLINES[data.classes[code].marker], theme.ink if theme.greyscale else None
    return marker_symbol(outline, radius, theme.fills(data)[code], edge, 0.6)


def marker_symbol(
    outline: Path, radius: float, fill: str | None, edge: str | None, width: float
) -> Symbol:
    return lambda pen, corners: pen.shape(corners.mean(axis=0), outline, radius, fill, edge, width)


def line_symbol(colour: str, width: float, dashes: Sequence[float] = ()) -> Symbol:
    def draw(pen: Pen, corners: Floats) -> None:
        ends = [(x, corners[:, 1].mean()) for x in corners[:, 0]]
        pen.path(Path(ends), edge=colour, width=width, dashes=dashes)

    return draw


def _draw_on_tint(theme: Theme, tint: str, marker: Symbol, pen: Pen, corners: Floats) -> None:
    edge = theme.rule if theme.greyscale else None
    pen.path(rectangle(*corners.flat), fill=tint, edge=edge, width=0.5, crisp=True)
    marker(pen, corners)


def _draw_hatching(theme: Theme, pen: Pen, corners: Floats) -> None:
    stripes = np.array([[(0, 1), (1, 2)], [(0, 0), (2, 2)], [(1, 0), (3, 2)], [(2, 0), (3, 1)]])
    pen.segments(corners[0] + stripes / (3, 2) * (corners[1] - corners[0]), theme.muted, 0.6)
    pen.path(rectangle(*corners.flat), edge=theme.rule, width=0.75, crisp=True)


def _draw_shades(theme: Theme, pen: Pen, corners: Floats) -> None:
    (start, bottom), (end, top) = corners
    for step, left in enumerate(np.linspace(start, end, _SHADES, endpoint=False)):
        colour = shade(theme, theme.muted, step / (_SHADES - 1))
        pen.path(rectangle(left, bottom, end, top), fill=colour, crisp=True)
    pen.path(rectangle(*corners.flat), edge=theme.rule, width=0.75, crisp=True)
