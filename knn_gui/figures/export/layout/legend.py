"""Where a legend goes on a sheet: under the plots, or beside them."""

from collections.abc import Callable, Sequence

from knn_gui.core.arrays import Floats
from knn_gui.figures.box import Box, DoesNotFit
from knn_gui.figures.export.layout.sheet import Sheet, TextStyle
from knn_gui.figures.legend import LegendEntry
from knn_gui.figures.pen import Pen

LABEL = TextStyle(9.5)
SWATCH_WIDTH, SWATCH_HEIGHT = 17.0, 12.0

_TO_LABEL, _BETWEEN, _TO_PLOT = 4.0, 13.0, 6.0
_LINE = 16.0

Arrangement = tuple[list[tuple[float, float]], Box]
"""Where each entry starts, and the room that they leave."""


def place_legend(
    sheet: Sheet,
    room: Box,
    entries: Sequence[LegendEntry],
    merit: Callable[[Box], float] = lambda rest: rest.width,
    is_tied: Callable[[], bool] = lambda: True,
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

    def draw(pen: Pen, corners: Floats) -> None:
        label.set_visible(not entry.only_if_tied or is_tied())
        if label.get_visible():
            symbol(pen, corners)

    sheet.symbol(Box(x, y - SWATCH_HEIGHT / 2, SWATCH_WIDTH, SWATCH_HEIGHT), draw)


def _width(entry: LegendEntry) -> float:
    return SWATCH_WIDTH + _TO_LABEL + LABEL.width(entry.label)


def _in_rows(room: Box, entries: Sequence[LegendEntry]) -> Arrangement:
    """One row, or else rows whose entries line up in as many columns as fit."""
    for count in range(len(entries), 0, -1):
        widths = [max(map(_width, entries[i::count])) + _BETWEEN for i in range(count)]
        if sum(widths) - _BETWEEN <= room.width:
            break
    room.at_least(sum(widths) - _BETWEEN, 0)
    height = -(-len(entries) // count) * _LINE
    places = [
        (room.left + sum(widths[: i % count]), room.bottom - height + (i // count + 0.5) * _LINE)
        for i in range(len(entries))
    ]
    return places, room.inset(bottom=height + _TO_PLOT)


def _in_columns(room: Box, entries: Sequence[LegendEntry]) -> Arrangement:
    columns = -(-len(entries) // max(int(room.height / _LINE), 1))
    count = -(-len(entries) // columns)
    widths = [
        max(map(_width, entries[first : first + count])) + _BETWEEN
        for first in range(0, len(entries), count)
    ]
    left = room.right - sum(widths) + _BETWEEN
    places = [
        (left + sum(widths[: i // count]), room.top + SWATCH_HEIGHT / 2 + i % count * _LINE)
        for i in range(len(entries))
    ]
    return places, room.inset(right=sum(widths))
