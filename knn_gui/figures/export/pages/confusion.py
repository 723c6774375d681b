"""The confusion matrix: how often each true class was predicted as each class."""

import math
from dataclasses import replace

import numpy as np

from knn_gui.core.arrays import Counts
from knn_gui.figures.export.layout.sheet import Box, Sheet, TextStyle
from knn_gui.figures.export.layout.text import fitted
from knn_gui.figures.export.pages.plots import AXIS_NAME
from knn_gui.figures.pen import Pen, rectangle
from knn_gui.figures.theme import Theme, luminance, mixed
from knn_gui.messages import _
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.wording import shortened

_NAME = TextStyle(9.5)
_AXIS_NAME_ROOM, _TO_NAME = 18.0, 5.0
_LARGEST_CELL, _LARGEST_COUNT, _SMALLEST_TEXT = 110.0, 15.0, 4.5


def draw_confusion(matrix: Counts, data: Dataset, sheet: Sheet, room: Box) -> None:
    """A cell is as deep as its share of its row. Of very many classes, every few are named."""
    present = np.flatnonzero(matrix.sum(axis=0) + matrix.sum(axis=1))
    matrix, names = matrix[np.ix_(present, present)], [shortened(data.names[i]) for i in present]
    count, room = len(names), room.inset(left=_AXIS_NAME_ROOM, bottom=_AXIS_NAME_ROOM)
    size = float(np.clip(0.6 * min(room.width, room.height) / count, 6.5, _NAME.size))
    style = replace(_NAME, size=size)
    names = [fitted(name, room.width / 4, size) for name in names]
    side = max(map(style.width, names)) + _TO_NAME
    # Names stand upright under the columns only if they would not fit side by side.
    upright = side + _TO_NAME > (room.width - side) / count
    feet = [fitted(name, room.height / 4, size) for name in names] if upright else names
    below = _TO_NAME + (max(map(style.width, feet)) if upright else style.line_height)
    cell = min((room.width - side) / count, (room.height - below) / count, _LARGEST_CELL)
    wanted = 0.8 * min(room.width - side, room.height) / count if upright else side + _TO_NAME
    width = min(max(cell, wanted), (room.width - side) / count)
    grid = Box(
        room.left + side + (room.width - side - width * count) / 2,
        room.top + (room.height - below - cell * count) / 2,
        width * count,
        cell * count,
    ).at_least(min(70, room.width / 3), min(70, room.height / 3))

    axes = sheet.axes(grid)
    axes.set_axis_off()
    sheet.paint(lambda pen: _paint_cells(pen, sheet.theme, matrix))
    sheet.fill(grid, None, sheet.theme.rule)
    for index in range(0, count, math.ceil(size * 1.15 / cell)):
        x, y = grid.left + (index + 0.5) * width, grid.top + (index + 0.5) * cell
        sheet.write(grid.left - _TO_NAME, y, names[index], style, "right")
        if upright:
            sheet.write(x, grid.bottom + _TO_NAME, feet[index], style, "right", turned=90)
        else:
            sheet.write(x, grid.bottom + (below + _TO_NAME) / 2, feet[index], style, "center")
    x, y = grid.left + grid.width / 2, grid.top + grid.height / 2
    half = _AXIS_NAME_ROOM / 2
    sheet.write(x, grid.bottom + below + half, _("predicted class"), AXIS_NAME, "center")
    sheet.write(grid.left - side - half - 2, y, _("true class"), AXIS_NAME, "center", turned=90)
    _write_counts(sheet, grid, matrix)


def _cell_colour(theme: Theme, matrix: Counts, row: int, column: int) -> str:
    """Even one mistake in a thousand must show."""
    share = float(matrix[row, column] / matrix[row].sum())
    colour = theme.accent if row == column else theme.alarm
    return mixed(theme.paper, colour, round(0.12 + 0.73 * share**0.7, 2))


def _paint_cells(pen: Pen, theme: Theme, matrix: Counts) -> None:
    (left, bottom), (right, top) = pen.corners
    xs, ys = np.linspace(left, right, len(matrix) + 1), np.linspace(top, bottom, len(matrix) + 1)
    for row, column in np.argwhere(matrix).tolist():
        cell = rectangle(xs[column], ys[row + 1], xs[column + 1], ys[row])
        pen.path(cell, fill=_cell_colour(theme, matrix, row, column), crisp=True)
    if ys[0] - ys[1] > 2 * _SMALLEST_TEXT * pen.unit:
        lines = [[(x, bottom), (x, top)] for x in xs] + [[(left, y), (right, y)] for y in ys]
        pen.segments(np.array(lines), theme.rule, 0.5)


def _write_counts(sheet: Sheet, grid: Box, matrix: Counts) -> None:
    theme, width, height = sheet.theme, grid.width / len(matrix), grid.height / len(matrix)
    longest = TextStyle(1, bold=True).width(f"{matrix.max():,}")
    size = min(0.55 * height, 0.82 * width / longest, _LARGEST_COUNT)
    if size < _SMALLEST_TEXT:
        return
    for (row, column), count in np.ndenumerate(matrix):
        x, y = grid.left + (column + 0.5) * width, grid.top + (row + 0.5) * height
        if count:
            ground = luminance(_cell_colour(theme, matrix, row, column))
            ink = max(theme.ink, theme.paper, key=lambda colour: abs(luminance(colour) - ground))
            sheet.write(x, y, f"{count:,}", TextStyle(size, bold=row == column), "center", ink)
        elif len(matrix) <= 12:
            sheet.write(x, y, "0", TextStyle(size), "center", theme.rule)
