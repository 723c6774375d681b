"""From scenes and a request to the figures that make up a file."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from matplotlib.figure import Figure

from knn_gui.core.limits import MAX_FRAMES, MAX_K
from knn_gui.figures.export.layout.sheet import Page, composed
from knn_gui.figures.export.options.request import WIDE, Format, Request, Subject
from knn_gui.figures.export.options.scenes import (
    at_fold,
    at_step,
    side_by_side,
    step_count,
    varied,
    with_each,
)
from knn_gui.figures.export.pages.charts import (
    charts_of,
    confusion_page,
    curve_page,
    distances_page,
)
from knn_gui.figures.export.pages.images import mistakes_page, neighbours_page
from knn_gui.figures.export.pages.pictures import comparison_pages, picture_pages
from knn_gui.figures.export.runner import JobRunner
from knn_gui.figures.fonts import font_advice
from knn_gui.figures.style import Size
from knn_gui.messages import KnnError, Progress, _, unwatched
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.generated.scenes import drawn_again
from knn_gui.scene.jobs import Memo
from knn_gui.scene.planes import PlaneKind
from knn_gui.scene.scene import Layer, Scene

_IMAGES_HEIGHT, _IMAGES_A_LINE = 300, 10
_LAST_FRAME_HELD = 3
"""The last frame stays this many times as long, so that one sees where the loop ends."""


class PageSequence:
    """The pages or frames of one export. Its figures must be made and drawn in `house_style`."""

    def __init__(
        self,
        scenes: Sequence[Scene],
        request: Request,
        progress: Progress = unwatched,
        memo: Memo | None = None,
    ) -> None:
        if len(scenes) > 1 and request.format is not Format.PDF:
            raise KnnError(_("Several scenes need a page each."), _("End the file's name in .pdf."))
        self.request = request
        self.runner = JobRunner(progress)
        self.size = request.size or usual_size(scenes, request)
        self._theme = request.preset.theme_at(self.size)
        self._sets = [self._pages_of(Analysis(scene, memo)) for scene in scenes]
        self.pages = [page for pages in self._sets for page in pages]

    @property
    def seconds(self) -> list[float]:
        """How long each frame of a GIF stays."""
        pace = self.request.pace or self.request.subject.usual_pace
        return [pace] * (len(self.pages) - 1) + [pace * _LAST_FRAME_HELD]

    @property
    def font_advice(self) -> str | None:
        return font_advice(page.description for page in self.pages)

    def figures(self) -> Iterator[Figure]:
        """One for each page, made when it is asked for."""
        for pages in self._sets:
            yield from composed(pages, self.size, self._theme, self.request.transparent)

    def figure(self, index: int) -> Figure:
        """Any one of `figures`."""
        for pages in self._sets:
            if index < len(pages):
                break
            index -= len(pages)
        return next(composed(pages, self.size, self._theme, self.request.transparent, index))

    def _pages_of(self, analysis: Analysis) -> list[Page]:
        request, scene = self.request, analysis.scene
        if request.subject is Subject.CURVE:
            return [curve_page(analysis, self.runner)]
        if request.subject is Subject.CONFUSION:
            return [confusion_page(analysis, self.runner)]
        if request.subject is Subject.MISTAKES:
            return [mistakes_page(analysis, self.runner)]
        if request.subject is Subject.NEIGHBOURS:
            return self._neighbours_pages(analysis)
        if request.subject is Subject.DISTANCES:
            return [distances_page(analysis, self.runner)]
        if scene.is_cut and scene.basis is None:
            scene = replace(scene, basis=self.runner.result(analysis, analysis.basis_job()))
        scenes = self._frames_of(analysis.following(scene))
        is_one_pane = request.sweep or request.subject is Subject.STEPS
        rows = [
            [each] if is_one_pane else side_by_side(each, request.comparison) for each in scenes
        ]
        if len(rows[0]) > 1:
            # Panels are drawn together, so each keeps its own results.
            memos = [Memo() for _panel in rows[0]]
            panels = [list(map(Analysis, row, memos)) for row in rows]
            for row in panels:
                self.runner.test_together(row)
            charted = None if request.comparison else scene.pane
            return comparison_pages(panels, self._theme, self.runner, charted)
        frames = [analysis.following(each) for each in scenes]
        if request.sweep and (scene.layers & {Layer.ERRORS, Layer.CURVE, Layer.TRUTH}):
            self.runner.test_together(frames)
        return picture_pages(frames, self._theme, self.runner)

    def _frames_of(self, analysis: Analysis) -> list[Scene]:
        request, scene = self.request, analysis.scene
        if request.sweep:
            return varied(_with_curve_up_to(max(request.sweep), scene), "k", request.sweep)
        if request.subject is Subject.STEPS:
            return [at_step(scene, index + 1, analysis) for index in range(step_count(analysis))]
        if request.subject is Subject.FOLDS:
            if scene.plan.folds > MAX_FRAMES:
                headline = _("There are more folds than the limit of {limit} frames.")
                raise KnnError(headline.format(limit=MAX_FRAMES), _("Give fewer folds."))
            return [at_fold(scene, index + 1) for index in range(scene.plan.folds)]
        if request.draws:
            first = [scene] if request.is_animated else []
            times = range(1, request.draws + 1) if request.is_animated else [request.draws]
            return [*first, *(drawn_again(scene, each) for each in times)]
        return [scene]

    def _neighbours_pages(self, analysis: Analysis) -> list[Page]:
        scene, comparison = analysis.scene, self.request.comparison
        if comparison:
            panels = with_each(scene, comparison.setting, comparison.values)
            return [neighbours_page(list(map(Analysis, panels)), self.runner)]
        frames = with_each(scene, "k", self.request.sweep) if self.request.sweep else [scene]
        return [neighbours_page([analysis.following(each)], self.runner) for each in frames]


def _with_curve_up_to(k: int, scene: Scene) -> Scene:
    """With the range of k that the curve would have there, so that it holds still in a sweep."""
    ks = scene.k_axis.ks(k, len(scene.data), MAX_K)
    return replace(scene, k_axis=replace(scene.k_axis, span=(ks[0], ks[-1])))


def usual_size(scenes: Sequence[Scene], request: Request) -> Size:
    """The preset's size, or a wider one for plots side by side."""
    size = request.preset.size
    if request.subject in (Subject.CONFUSION, Subject.MISTAKES) or size == WIDE:
        return size
    if request.subject is Subject.NEIGHBOURS:
        return _neighbours_size(scenes[0], request)
    panels = len(request.comparison.values) if request.comparison else 1
    if len(scenes) == 1 and request.subject is Subject.PICTURE and not request.sweep:
        panels = len(side_by_side(scenes[0], None)) if panels == 1 else panels
    if panels > 1:
        columns = panels if panels <= 3 else math.ceil(math.sqrt(panels))
        rows = math.ceil(panels / columns)
        columns += bool(charts_of(scenes[0]) and not request.comparison)
        return Size(600 + 600 * columns, 300 + 700 * rows)
    has_aside = any(scene.step is not None or charts_of(scene) for scene in scenes)
    if request.subject is not Subject.PICTURE or has_aside or len(scenes) > 1:
        return WIDE
    if scenes[0].data.image:
        return Size(size.width, size.height + _IMAGES_HEIGHT)
    return (
        size
        if len(scenes[0].axes) == 2 or scenes[0].plane not in (None, PlaneKind.PAIR)
        else Size(size.width, 700)
    )


def _neighbours_size(scene: Scene, request: Request) -> Size:
    ks, comparison = request.sweep or [scene.settings.k], request.comparison
    if comparison and comparison.setting == "k":
        ks = comparison.values
    lines = min(math.ceil(max(ks) / _IMAGES_A_LINE), 3 if comparison else 6)
    panels = len(comparison.values) if comparison else 1
    return Size(request.preset.size.width, 140 + panels * (180 + 130 * lines))
