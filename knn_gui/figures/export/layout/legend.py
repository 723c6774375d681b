"""What each mark in a picture means."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from matplotlib.path import Path

from knn_gui.core.arrays import Floats
from knn_gui.figures.export.layout.sheet import Box, DoesNotFit, Sheet, TextStyle
from knn_gui.figures.layers.keys import draw_hatch_swatch, draw_shade_swatch
from knn_gui.figures.markers import OUTLINES, RING, STAR
from knn_gui.figures.pen import Pen, rectangle
from knn_gui.figures.regions.colours import RegionColours
from knn_gui.figures.theme import Theme
from knn_gui.messages import _, ngettext
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.edits import show_layer
from knn_gui.scene.scene import Layer
from knn_gui.scene.wording import shortened

LABEL = TextStyle(9.5)
SWATCH_WIDTH, SWATCH_HEIGHT = 17.0, 12.0

_MOST_CLASSES = 20
_TO_LABEL, _BETWEEN, _TO_PLOT = 4.0, 13.0, 6.0
_LINE = 16.0

Symbol = Callable[[Pen, Floats], None]
"""Draws a swatch around a place in pixels."""


@dataclass(frozen=True)
class LegendEntry:
    label: str
    symbol: Symbol | None
    only_if_tied: bool = False
    """Whether any vote is tied is known only once the regions are drawn, so this goes last."""

    @property
    def width(self) -> float:
        return SWATCH_WIDTH + _TO_LABEL + LABEL.width(self.label)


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
    data, regions = scene.data, scene.shows(Layer.REGIONS) and scene.is_flat and len(scene.data)
    fills, tints, named = theme.fills(data), theme.tints(data), named_classes(analyses)
    entries = []
    for code in named:
        outline = OUTLINES[data.classes[code].marker]
        edge = theme.ink if theme.greyscale else None
        marker = _marker(outline, 3.5, fills[code], edge, 0.6)
        symbol = partial(_on_tint, theme, tints[code], marker) if regions else marker
        entries.append(LegendEntry(shortened(data.names[code]), symbol))
    if (more := int(np.count_nonzero(data.counts)) - len(named)) > 0:
        label = ngettext("and {count} more class", "and {count} more classes", more)
        entries.append(LegendEntry(label.format(count=more), None))

    if scene.shows(Layer.QUERIES) and (len(scene.queries) or scene.examined is not None):
        label = _("query") if scene.examined is None else _("point under test")
        entries.append(LegendEntry(label, _marker(STAR, 6.5, theme.paper, theme.ink, 0.9)))
    if scene.shows(Layer.POINTS) and (scene.test_data or analysis.held_out is not None):
        label = _("test point") if scene.test_data else _("held out")
        entries.append(LegendEntry(label, _marker(RING, 3.0, theme.paper, theme.muted, 1.2)))
    if scene.shows(Layer.ERRORS) and analysis.testable_k:
        entries.append(LegendEntry(_("misclassified"), _marker(RING, 5.0, None, theme.alarm, 1.1)))
    if regions and scene.shows(Layer.SHADING):
        label = _("vote share, {least:.0%} to 100%")
        label = label.format(least=RegionColours.of(data, theme).least_share)
        entries.append(LegendEntry(label, partial(_swatch, draw_shade_swatch, theme)))
    if regions and any(other.model.k > 1 for other in analyses):
        entries.append(
            LegendEntry(_("tied vote"), partial(_swatch, draw_hatch_swatch, theme), True)
        )
    return entries


def without_keys(analysis: Analysis) -> Analysis:
    """A legend holds the keys that a plot would otherwise draw under itself."""
    return analysis.following(show_layer(analysis.scene, Layer.LEGEND, False))


def place_legend(
    sheet: Sheet,
    room: Box,
    entries: Sequence[LegendEntry],
    is_tied: Callable[[], bool],
    merit: Callable[[Box], float],
) -> Box:
    """Set the entries under `room` or beside it, whichever leaves the box of more `merit`."""
    if not entries:
        return room
    layouts = [
        (places, rest)
        for places, rest in (_in_rows(room, entries), _in_columns(room, entries))
        if rest.width >= 0.7 * room.width and rest.height >= 0.7 * room.height
    ]
    if not layouts:
        raise DoesNotFit
    places, rest = max(layouts, key=lambda layout: merit(layout[1]))
    for entry, (x, y) in zip(entries, places, strict=True):
        _place_entry(sheet, entry, x, y, is_tied)
    return rest


def _place_entry(
    sheet: Sheet, entry: LegendEntry, x: float, y: float, is_tied: Callable[[], bool]
) -> None:
    symbol = entry.symbol
    if symbol is None:
        sheet.write(x, y, entry.label, LABEL, colour=sheet.theme.muted)
        return
    label = sheet.write(x + SWATCH_WIDTH + _TO_LABEL, y, entry.label, LABEL)

    def paint(pen: Pen) -> None:
        label.set_visible(not entry.only_if_tied or is_tied())
        if label.get_visible():
            symbol(pen, sheet.pixels((x + SWATCH_WIDTH / 2, y))[0])

    sheet.paint(paint)


def _in_rows(room: Box, entries: Sequence[LegendEntry]) -> tuple[list[tuple[float, float]], Box]:
    """One row, or else rows whose entries line up in as many columns as fit."""
    for count in range(len(entries), 0, -1):
        widths = [max(e.width for e in entries[i::count]) + _BETWEEN for i in range(count)]
        if sum(widths) - _BETWEEN <= room.width:
            break
    room.at_least(sum(widths) - _BETWEEN, 0)
    height = -(-len(entries) // count) * _LINE
    places = [
        (room.left + sum(widths[: i % count]), room.bottom - height + (i // count + 0.5) * _LINE)
        for i in range(len(entries))
    ]
    return places, room.inset(bottom=height + _TO_PLOT)


def _in_columns(room: Box, entries: Sequence[LegendEntry]) -> tuple[list[tuple[float, float]], Box]:
    columns = -(-len(entries) // max(int(room.height / _LINE), 1))
    count = -(-len(entries) // columns)
    widths = [
        max(entry.width for entry in entries[first : first + count]) + _BETWEEN
        for first in range(0, len(entries), count)
    ]
    left = room.right - sum(widths) + _BETWEEN
    places = [
        (left + sum(widths[: i // count]), room.top + SWATCH_HEIGHT / 2 + i % count * _LINE)
        for i in range(len(entries))
    ]
    return places, room.inset(right=sum(widths))


def _marker(
    outline: Path, radius: float, fill: str | None, edge: str | None, width: float
) -> Symbol:
    return lambda pen, place: pen.shape(place, outline, radius, fill, edge, width)


def _corners(pen: Pen, place: Floats) -> Floats:
    half = np.array([SWATCH_WIDTH, SWATCH_HEIGHT]) / 2 * pen.unit
    return np.array([place - half, place + half])


def _swatch(
    draw: Callable[[Pen, Theme, Floats], None], theme: Theme, pen: Pen, place: Floats
) -> None:
    draw(pen, theme, _corners(pen, place))


def _on_tint(theme: Theme, tint: str, marker: Symbol, pen: Pen, place: Floats) -> None:
    edge = theme.rule if theme.greyscale else None
    pen.path(rectangle(*_corners(pen, place).flat), fill=tint, edge=edge, width=0.5, crisp=True)
    marker(pen, place)
