"""Pages of images alone: a query beside its neighbours, and the mistakes of a test."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from knn_gui.figures.box import Box
from knn_gui.figures.export.layout.montage import draw_montage
from knn_gui.figures.export.layout.sheet import Page, Sheet, TextStyle
from knn_gui.figures.export.pages import words
from knn_gui.figures.export.runner import JobRunner
from knn_gui.figures.picture import Picture
from knn_gui.messages import KnnError, _
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.images.montage import Montage, tested_images
from knn_gui.scene.scene import Scene, in_language
from knn_gui.scene.wording import check_testable, pane_names

_PANEL_HEADING = TextStyle(10.5, bold=True)


def montage_of(analysis: Analysis, runner: JobRunner) -> Montage | None:
    return Picture(analysis, source=partial(runner.result, analysis)).montage()


def neighbours_page(analyses: Sequence[Analysis], runner: JobRunner) -> Page:
    """One vote, or several under each other."""
    first = analyses[0]
    _check_images(first.scene)
    if first.vote is None:
        raise KnnError(_("There is no vote to show."), _("Give a query, and at least one point."))
    title, details = words.heading(first, None, runner)
    headings = [""]
    if len(analyses) > 1:
        title = words.question(first) or ""
        details = (words.DOT.join(words.shared(list(map(words.summary_parts, analyses)))),)
        told = zip(pane_names(analyses), map(words.verdict, analyses), strict=True)
        headings = [words.DOT.join(filter(None, parts)) for parts in told]

    def body(sheet: Sheet, room: Box) -> None:
        height = room.height / len(analyses)
        for index, (analysis, heading) in enumerate(zip(analyses, headings, strict=True)):
            box = replace(room, top=room.top + index * height, height=height)
            box = box.inset(top=sheet.write_paragraphs(box, [(heading, _PANEL_HEADING)]))
            if montage := montage_of(analysis, runner):
                draw_montage(sheet, box, montage, analysis.scene.data)

    contents = " ".join([words.images_told(first), *filter(None, headings)])
    return Page(title, details, body, contents, in_language(first.scene.caption))


def mistakes_page(analysis: Analysis, runner: JobRunner) -> Page:
    scene = analysis.scene
    _check_images(scene)
    check_testable(analysis)
    montage = tested_images(scene, runner.result(analysis, analysis.test_job()))
    return Page(
        montage.heading,
        (words.test_summary(analysis, runner),),
        partial(draw_montage, montage=replace(montage, heading=""), data=scene.data),
        _("Each image is framed by its true class."),
        in_language(scene.caption),
    )


def _check_images(scene: Scene) -> None:
    if scene.data.image is None:
        raise KnnError(
            _("This figure needs rows that are images."), _("Give their size, as in --image 28x28.")
        )
