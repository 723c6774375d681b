"""Pages that show how a scene tests: the error curve and the confusion matrix."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from knn_gui.figures.box import Box
from knn_gui.figures.curve import draw_curve
from knn_gui.figures.distances import draw_distances
from knn_gui.figures.export.layout.sheet import DETAIL, Page, Sheet, TextStyle
from knn_gui.figures.export.pages import words
from knn_gui.figures.export.pages.plots import AXIS_NAME
from knn_gui.figures.export.runner import JobRunner
from knn_gui.figures.pen import Pen, rectangle
from knn_gui.figures.picture import Painter, Picture
from knn_gui.figures.plot import Layers
from knn_gui.figures.theme import Theme, luminance, mixed
from knn_gui.messages import KnnError, _, first_few
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.distances import distances_job
from knn_gui.scene.scene import Layer, Scene, in_language
from knn_gui.scene.table import COLUMN_TITLE, ROW_TITLE, Confusion
from knn_gui.scene.wording import LAYER_NAMES, check_testable, ratio_note

_CURVE_SCALE = 1.1
"""The curve's text is made for a small panel of the window."""
_CURVE_KEY_WIDTH = 205.0
_MOST_CLASSES_TOLD, _MOST_CLASSES_SCORED = 6, 26
_CHARTS = {Layer.DISTANCES: draw_distances, Layer.CURVE: draw_curve}
_BETWEEN_CHARTS = 12.0

_NAME = TextStyle(9.5)
_AXIS_NAME_ROOM, _TO_NAME = 18.0, 5.0
_LARGEST_CELL, _LARGEST_COUNT, _SMALLEST_TEXT = 110.0, 15.0, 4.5


def curve_page(analysis: Analysis, runner: JobRunner) -> Page:
    check_testable(analysis)
    curve = runner.result(analysis, analysis.curve_job())
    lowest = curve.ks[curve.errors == curve.errors.min()].tolist()
    note = _("lowest error: {rate:.1%} at k = {ks} · band: one standard error each way")
    summary = words.DOT.join(
        [words.test_summary(analysis, runner), *words.truth_notes(analysis, runner)]
    )
    ks = ", ".join(first_few(list(map(str, lowest)), 5))

    def body(sheet: Sheet, room: Box) -> None:
        middle, half = room.centre_y, AXIS_NAME.line_height / 2
        sheet.write(room.left + half, middle, _("error rate"), AXIS_NAME, "center", turned=90)
        _draw_chart(draw_curve, analysis, runner, sheet, room.inset(left=2 * half))

    return Page(
        _("Error rate against k"),
        (summary, note.format(rate=curve.error_rates.min(), ks=ks)),
        body,
        _("A chart of test error and training error for k from {first} to {last}.").format(
            first=curve.ks[0], last=curve.ks[-1]
        ),
        in_language(analysis.scene.caption),
    )


def confusion_page(analysis: Analysis, runner: JobRunner) -> Page:
    check_testable(analysis)
    confusion = Confusion(analysis.scene.data, runner.result(analysis, analysis.test_job()))
    told = [
        _("{name}: {right:,} of {tested:,} right.").format(
            name=confusion.names[row], right=counts[row], tested=counts.sum()
        )
        for row, counts in enumerate(confusion.counts)
        if len(counts) <= _MOST_CLASSES_TOLD and counts.any()
    ]
    return Page(
        _("Confusion matrix"),
        (words.test_summary(analysis, runner),),
        partial(_draw_confusion, confusion),
        " ".join([_("Rows are the true class, and columns the predicted class."), *told]),
        in_language(analysis.scene.caption),
    )


def distances_page(analysis: Analysis, runner: JobRunner) -> Page:
    if analysis.vote is None:
        raise KnnError(_("There is no vote to show."), _("Give a query, and at least one point."))
    analysis = analysis.following(replace(analysis.scene, concealed=False, step=None))
    found = runner.result(analysis, distances_job(analysis))

    def body(sheet: Sheet, room: Box) -> None:
        line = AXIS_NAME.line_height
        sheet.write(room.centre_x, room.bottom - line / 2, _("distance"), AXIS_NAME, "center")
        _draw_chart(draw_distances, analysis, runner, sheet, room.inset(bottom=line))

    return Page(
        _(LAYER_NAMES[Layer.DISTANCES]),
        (words.DOT.join(words.summary_parts(analysis) + words.query_parts(analysis)),),
        body,
        ratio_note(found.nearest, found.farthest),
        in_language(analysis.scene.caption),
    )


def charts_of(scene: Scene) -> list[Layer]:
    """Those that stand beside its picture."""
    return [layer for layer in _CHARTS if scene.shows(layer)]


def draw_charts_in(analysis: Analysis, runner: JobRunner, sheet: Sheet, box: Box) -> None:
    """One under another."""
    charts = charts_of(analysis.scene)
    height = (box.height + _BETWEEN_CHARTS) / len(charts) - _BETWEEN_CHARTS
    for place, layer in enumerate(charts):
        own = replace(box, top=box.top + place * (height + _BETWEEN_CHARTS), height=height)
        if layer is Layer.DISTANCES:
            own = own.inset(top=sheet.write_paragraphs(own, [(_(LAYER_NAMES[layer]), DETAIL)]))
        _draw_chart(_CHARTS[layer], analysis, runner, sheet, own)


def _draw_chart(
    chart: Painter, analysis: Analysis, runner: JobRunner, sheet: Sheet, box: Box
) -> None:
    axes = sheet.axes(box.at_least(_CURVE_KEY_WIDTH * _CURVE_SCALE, 90))
    axes.set_axis_off()
    theme = replace(sheet.theme, scale=sheet.theme.scale * _CURVE_SCALE)
    Layers(axes, Picture(analysis, theme, partial(runner.result, analysis)), [chart], zorder=1)


def _draw_confusion(confusion: Confusion, sheet: Sheet, room: Box) -> None:
    """Of very many classes, every few are named."""
    count, room = len(confusion.names), room.inset(left=_AXIS_NAME_ROOM, bottom=_AXIS_NAME_ROOM)
    size = float(np.clip(0.6 * min(room.width, room.height) / count, 6.5, _NAME.size))
    style = replace(_NAME, size=size)
    scores = confusion.scores if count <= _MOST_CLASSES_SCORED else []
    pitches = [max(map(style.width, (title, "99.9%"))) + 2 * _TO_NAME for title, _cells in scores]
    room = room.inset(right=sum(pitches), top=style.line_height if scores else 0)
    names = [style.fitted(name, room.width / 4) for name in confusion.names]
    side = max(map(style.width, names)) + _TO_NAME
    # Names stand upright under the columns only if they would not fit side by side.
    upright = side + _TO_NAME > (room.width - side) / count
    feet = [style.fitted(name, room.height / 4) for name in names] if upright else names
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

    sheet.axes(grid).set_axis_off()
    sheet.symbol(grid, lambda pen, _corners: _paint_cells(pen, sheet.theme, confusion))
    sheet.fill(grid, None, sheet.theme.rule)
    for index in range(0, count, math.ceil(size * 1.15 / cell)):
        x, y = grid.left + (index + 0.5) * width, grid.top + (index + 0.5) * cell
        sheet.write(grid.left - _TO_NAME, y, names[index], style, "right")
        if upright:
            sheet.write(x, grid.bottom + _TO_NAME, feet[index], style, "right", turned=90)
        else:
            sheet.write(x, grid.bottom + (below + _TO_NAME) / 2, feet[index], style, "center")
    x, y, half = grid.centre_x, grid.centre_y, _AXIS_NAME_ROOM / 2
    sheet.write(x, grid.bottom + below + half, _(COLUMN_TITLE), AXIS_NAME, "center")
    sheet.write(grid.left - side - half - 2, y, _(ROW_TITLE), AXIS_NAME, "center", turned=90)
    _write_counts(sheet, grid, confusion)
    for right, (title, cells) in zip(grid.right + np.cumsum(pitches), scores, strict=True):
        above = grid.top - style.line_height / 2
        sheet.write(right, above, title, replace(style, muted=True), "right")
        for row, text in enumerate(cells):
            sheet.write(right, grid.top + (row + 0.5) * cell, text, style, "right")


def _cell_colour(theme: Theme, confusion: Confusion, row: int, column: int) -> str:
    colour = theme.accent if row == column else theme.alarm
    return mixed(theme.paper, colour, round(confusion.depths.item(row, column), 2))


def _paint_cells(pen: Pen, theme: Theme, confusion: Confusion) -> None:
    matrix, (left, bottom, right, top) = confusion.counts, pen.corners.flat
    xs, ys = np.linspace(left, right, len(matrix) + 1), np.linspace(top, bottom, len(matrix) + 1)
    for row, column in np.argwhere(matrix).tolist():
        cell = rectangle(xs[column], ys[row + 1], xs[column + 1], ys[row])
        pen.path(cell, fill=_cell_colour(theme, confusion, row, column), crisp=True)
    if ys[0] - ys[1] > 2 * _SMALLEST_TEXT * pen.unit:
        lines = [[(x, bottom), (x, top)] for x in xs] + [[(left, y), (right, y)] for y in ys]
        pen.segments(np.array(lines), theme.rule, 0.5)


def _write_counts(sheet: Sheet, grid: Box, confusion: Confusion) -> None:
    theme, matrix = sheet.theme, confusion.counts
    width, height = grid.width / len(matrix), grid.height / len(matrix)
    longest = TextStyle(1, bold=True).width(f"{matrix.max():,}")
    size = min(0.55 * height, 0.82 * width / longest, _LARGEST_COUNT)
    if size < _SMALLEST_TEXT:
        return
    for (row, column), count in np.ndenumerate(matrix):
        x, y = grid.left + (column + 0.5) * width, grid.top + (row + 0.5) * height
        if count:
            ground = luminance(_cell_colour(theme, confusion, row, column))
            ink = max(theme.ink, theme.paper, key=lambda colour: abs(luminance(colour) - ground))
            sheet.write(x, y, f"{count:,}", TextStyle(size, bold=row == column), "center", ink)
        elif len(matrix) <= 12:
            sheet.write(x, y, "0", TextStyle(size), "center", theme.rule)
