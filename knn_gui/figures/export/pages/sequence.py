"""From scenes and a request to the figures that make up a file."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from matplotlib.figure import Figure

from knn_gui.core.settings import check_k_fits
from knn_gui.figures.export.layout.page import Page, composed
from knn_gui.figures.export.options.presets import LOOKS, Size, theme_at
from knn_gui.figures.export.options.request import Format, Request, Subject
from knn_gui.figures.export.pages.charts import confusion_page, curve_page
from knn_gui.figures.export.pages.pictures import comparison_page, picture_pages
from knn_gui.figures.export.runner import JobRunner
from knn_gui.messages import KnnError, Progress, _, unwatched
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.edits import set_settings
from knn_gui.scene.explain import explain
from knn_gui.scene.jobs import Memo
from knn_gui.scene.scene import Layer, Scene

_WIDE = Size(1920, 1080)
_SWEEP_PACE, _STEP_PACE = 0.5, 2.5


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
        self._theme = theme_at(request.preset, self.size)
        self._sets = [self._pages_of(Analysis(scene, memo)) for scene in scenes]
        self.pages = [page for pages in self._sets for page in pages]

    @property
    def pace(self) -> float:
        return self.request.pace or usual_pace(self.request.subject)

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
        if request.comparison:
            setting, values = request.comparison.setting, request.comparison.values
            # Panels are drawn together, so each keeps its own results.
            panels = [Analysis(varied) for varied in _varied(scene, setting, values)]
            if setting == "k":
                self.runner.test_together(panels)
            return [comparison_page(setting, panels, self._theme, self.runner)]
        scenes = [scene]
        if request.sweep:
            scenes = _varied(scene, "k", request.sweep)
        elif request.subject is Subject.STEPS:
            scenes = [at_step(scene, index + 1, analysis) for index in range(step_count(analysis))]
        frames = [analysis.following(each) for each in scenes]
        if request.sweep and (scene.shows(Layer.ERRORS) or scene.shows(Layer.CURVE)):
            self.runner.test_together(frames)
        return picture_pages(frames, self._theme, self.runner)


def usual_size(scenes: Sequence[Scene], request: Request) -> Size:
    """The preset's size, or a wider one for plots side by side."""
    size = LOOKS[request.preset].size
    if request.subject is Subject.CONFUSION or size == _WIDE:
        return size
    if request.comparison:
        panels = len(request.comparison.values)
        columns = panels if panels <= 3 else math.ceil(math.sqrt(panels))
        return Size(600 + 600 * columns, 300 + 700 * math.ceil(panels / columns))
    has_aside = any(scene.step is not None or scene.shows(Layer.CURVE) for scene in scenes)
    if request.subject is not Subject.PICTURE or has_aside or len(scenes) > 1:
        return _WIDE
    return size if len(scenes[0].axes) == 2 else Size(size.width, 700)


def usual_pace(subject: Subject) -> float:
    return _STEP_PACE if subject is Subject.STEPS else _SWEEP_PACE


def step_count(analysis: Analysis) -> int:
    """How many steps the scene's explanation has, if it has one."""
    if steps := explain(analysis):
        return len(steps)
    raise KnnError(_("There is no vote to explain."), _("Give a query, and at least one point."))


def at_step(scene: Scene, number: int, analysis: Analysis) -> Scene:
    """The scene at a step of its explanation, counted from 1."""
    count = step_count(analysis)
    if number not in range(1, count + 1):
        raise KnnError(
            _("There is no step {number}.").format(number=number),
            _("Choose one from 1 to {count}.").format(count=count),
        )
    return replace(scene, step=int(number) - 1, concealed=False)


def _varied(scene: Scene, setting: str, values: Sequence[object]) -> list[Scene]:
    """A step's number means another step under other settings, so none is shown."""
    if setting == "k":
        check_k_fits(max(k for k in values if isinstance(k, int)), scene.voter_count)
    scenes = [set_settings(replace(scene, step=None), **{setting: value}) for value in values]
    return [replace(each, view=None) for each in scenes] if setting == "scaling" else scenes
