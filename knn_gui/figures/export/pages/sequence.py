"""From scenes and a request to the figures that make up a file."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from matplotlib.figure import Figure

from knn_gui.figures.export.layout.sheet import Page, composed
from knn_gui.figures.export.options.request import WIDE, Format, Request, Subject
from knn_gui.figures.export.options.scenes import at_step, step_count, varied, with_each
from knn_gui.figures.export.pages.charts import confusion_page, curve_page
from knn_gui.figures.export.pages.images import mistakes_page, neighbours_page
from knn_gui.figures.export.pages.pictures import comparison_page, picture_pages
from knn_gui.figures.export.runner import JobRunner
from knn_gui.figures.fonts import font_advice
from knn_gui.figures.style import Size
from knn_gui.messages import KnnError, Progress, _, unwatched
from knn_gui.scene.analysis import Analysis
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
        if scene.is_cut and scene.basis is None:
            scene = replace(scene, basis=self.runner.result(analysis, analysis.basis_job()))
        if request.comparison:
            setting, values = request.comparison.setting, request.comparison.values
            # Panels are drawn together, so each keeps its own results.
            panels = [Analysis(each) for each in varied(scene, setting, values)]
            if setting == "k":
                self.runner.test_together(panels)
            return [comparison_page(setting, panels, self._theme, self.runner)]
        scenes = [scene]
        if request.sweep:
            scenes = varied(scene, "k", request.sweep)
        elif request.subject is Subject.STEPS:
            scenes = [at_step(scene, index + 1, analysis) for index in range(step_count(analysis))]
        frames = [analysis.following(each) for each in scenes]
        if request.sweep and (scene.shows(Layer.ERRORS) or scene.shows(Layer.CURVE)):
            self.runner.test_together(frames)
        return picture_pages(frames, self._theme, self.runner)

    def _neighbours_pages(self, analysis: Analysis) -> list[Page]:
        scene, comparison = analysis.scene, self.request.comparison
        if comparison:
            panels = with_each(scene, comparison.setting, comparison.values)
            return [neighbours_page(list(map(Analysis, panels)), comparison.setting, self.runner)]
        frames = with_each(scene, "k", self.request.sweep) if self.request.sweep else [scene]
        return [neighbours_page([analysis.following(each)], None, self.runner) for each in frames]


def usual_size(scenes: Sequence[Scene], request: Request) -> Size:
    """The preset's size, or a wider one for plots side by side."""
    size = request.preset.size
    if request.subject in (Subject.CONFUSION, Subject.MISTAKES) or size == WIDE:
        return size
    if request.subject is Subject.NEIGHBOURS:
        return _neighbours_size(scenes[0], request)
    if request.comparison:
        panels = len(request.comparison.values)
        columns = panels if panels <= 3 else math.ceil(math.sqrt(panels))
        return Size(600 + 600 * columns, 300 + 700 * math.ceil(panels / columns))
    has_aside = any(scene.step is not None or scene.shows(Layer.CURVE) for scene in scenes)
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
