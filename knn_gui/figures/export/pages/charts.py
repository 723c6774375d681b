"""Pages that show how a scene tests: the error curve and the confusion matrix."""

from dataclasses import replace
from functools import partial
from typing import Any

from knn_gui.figures.curve import draw_curve
from knn_gui.figures.export.layout.page import Page
from knn_gui.figures.export.layout.sheet import Box, Sheet
from knn_gui.figures.export.pages import words
from knn_gui.figures.export.pages.confusion import draw_confusion
from knn_gui.figures.export.pages.plots import AXIS_NAME
from knn_gui.figures.export.runner import JobRunner
from knn_gui.figures.picture import Picture
from knn_gui.figures.plot import Layers
from knn_gui.messages import KnnError, _
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.jobs import Job
from knn_gui.scene.scene import in_language
from knn_gui.scene.wording import shortened

_CURVE_SCALE = 1.1
"""The curve's text is made for a small panel of the window."""
_CURVE_KEY_WIDTH = 205.0
_MOST_CLASSES_TOLD = 6


def curve_page(analysis: Analysis, runner: JobRunner) -> Page:
    _check_testable(analysis)
    curve = runner.result(analysis, analysis.curve_job())
    lowest = curve.ks[curve.errors == curve.errors.min()].tolist()
    note = _("lowest error: {rate:.1%} at k = {ks} · band: one standard error each way")
    ks = ", ".join([*map(str, lowest[:5]), *["…"] * (len(lowest) > 5)])

    def body(sheet: Sheet, room: Box) -> None:
        middle, half = room.top + room.height / 2, AXIS_NAME.line_height / 2
        sheet.write(room.left + half, middle, _("error rate"), AXIS_NAME, "center", turned=90)
        draw_curve_in(analysis, analysis, runner, sheet, room.inset(left=2 * half))

    return Page(
        _("Error rate against k"),
        (_test_summary(analysis, runner), note.format(rate=curve.error_rates.min(), ks=ks)),
        body,
        _("A chart of test error and training error for k from 1 to {last}.").format(
            last=curve.ks[-1]
        ),
        in_language(analysis.scene.caption),
    )


def confusion_page(analysis: Analysis, runner: JobRunner) -> Page:
    _check_testable(analysis)
    result = runner.result(analysis, analysis.test_job())
    data, matrix = analysis.scene.data, result.confusion(int(result.ks[0]))
    told = [
        _("{name}: {right:,} of {tested:,} right.").format(
            name=shortened(name), right=matrix[code, code], tested=matrix[code].sum()
        )
        for code, name in enumerate(data.names)
        if len(data.names) <= _MOST_CLASSES_TOLD and matrix[code].any()
    ]
    return Page(
        _("Confusion matrix"),
        (_test_summary(analysis, runner),),
        partial(draw_confusion, matrix, data),
        " ".join([_("Rows are the true class, and columns the predicted class."), *told]),
        in_language(analysis.scene.caption),
    )


def draw_curve_in(
    analysis: Analysis, deepest: Analysis, runner: JobRunner, sheet: Sheet, box: Box
) -> None:
    """The curve of `analysis`, over the range of k of `deepest`, so that a sweep holds still."""

    def fetch(job: Job[Any]) -> Any:
        return runner.result(deepest, deepest.curve_job())

    axes = sheet.axes(box.at_least(_CURVE_KEY_WIDTH * _CURVE_SCALE, 90))
    axes.set_axis_off()
    theme = replace(sheet.theme, scale=sheet.theme.scale * _CURVE_SCALE)
    Layers(axes, Picture(analysis, theme, fetch), [draw_curve], zorder=1)


def _test_summary(analysis: Analysis, runner: JobRunner) -> str:
    return words.DOT.join(
        [*words.summary_parts(analysis), words.error_note(analysis, runner) or ""]
    )


def _check_testable(analysis: Analysis) -> None:
    if not analysis.testable_k:
        raise KnnError(
            _("There are too few points for this test."), _("Add points, or test another way.")
        )
