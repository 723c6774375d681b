"""All that a layer needs to know in order to draw."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from knn_gui.core.evaluation import Evaluation
from knn_gui.figures.pen import Pen
from knn_gui.figures.theme import LIGHT, Theme
from knn_gui.messages import Progress, unwatched
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.generated.true_error import curve_truth_job, own_truth_job
from knn_gui.scene.images.montage import Montage, class_examples, neighbour_images, tested_images
from knn_gui.scene.jobs import Fetch, Job, Result
from knn_gui.scene.planes import Plane
from knn_gui.scene.scene import Layer, Scene
from knn_gui.scene.wording import bayes_phrase, truth_phrase
from knn_gui.teaching.explain import Step, current_step, is_decided
from knn_gui.teaching.explain.steps import Marks


@dataclass(frozen=True)
class Picture:
    """An analysed scene in a theme."""

    analysis: Analysis
    theme: Theme = LIGHT
    source: Fetch | None = None
    """Where slow results come from. With None, each is worked out on the spot."""
    progress: Progress = unwatched
    """Called now and then while it is drawn, so that a vast export can be cancelled."""

    @property
    def scene(self) -> Scene:
        return self.analysis.scene

    @property
    def plane(self) -> Plane:
        return self.analysis.plane

    @cached_property
    def fills(self) -> list[str]:
        return self.theme.fills(self.scene.data)

    @cached_property
    def strokes(self) -> list[str]:
        return self.theme.strokes(self.scene.data)

    @cached_property
    def is_decided(self) -> bool:
        """Whether what gives the answer away may be drawn."""
        return is_decided(self.analysis)

    @cached_property
    def step(self) -> Step | None:
        """The step of an explanation that is on show."""
        return current_step(self.analysis)

    @property
    def marks(self) -> Marks | None:
        """What that step draws in place of the vote."""
        return self.step.marks if self.step else None

    def montage(self, chosen: int = 0) -> Montage | None:
        """The images that go with the plot. The query is set against the `chosen` neighbour."""
        scene, vote, step = self.scene, self.analysis.vote, self.step
        if scene.data.image is None:
            return None
        if vote is None and scene.shows(Layer.ERRORS) and self.analysis.testable_k:
            return tested_images(scene, self.test_result)
        if vote is None:
            return class_examples(self.analysis)
        if step and step.marks:
            ranks, counted = step.marks.ranks, step.marks.counted
            return step.montage or neighbour_images(scene, vote, ranks, counted=counted)
        if scene.concealed:
            return neighbour_images(scene, vote, ())
        return neighbour_images(scene, vote, range(vote.k), chosen=chosen)

    @property
    def test_result(self) -> Evaluation | None:
        """The test of this very scene, once it is known: an older one must not pass for it."""
        if not self.analysis.testable_k:
            return None
        result = self.fetch(job := self.analysis.test_job())
        return result if self.analysis.memo.has(job) else None

    @property
    def truth_notes(self) -> list[str]:
        """The true error and then Bayes's, if they are on show, as far as they are known."""
        analysis, k = self.analysis, self.analysis.model.k
        if not (k and self.scene.shows(Layer.TRUTH)):
            return []
        job = own_truth_job(analysis)
        if analysis.testable_k and k in analysis.curve_ks:
            curve = curve_truth_job(analysis)
            if analysis.memo.has(curve):
                analysis.memo.keep(job, analysis.result(curve).at(k))
        if (found := self.fetch(job)) is None:
            return [truth_phrase(None), ""]
        rate = truth_phrase(found.error_rates.item(), analysis.memo.has(job))
        return [rate, bayes_phrase(found.bayes_error)]

    def fetch(self, job: Job[Result]) -> Result | None:
        return self.source(job) if self.source else self.analysis.result(job)


Painter = Callable[[Pen, Picture], None]
"""A layer: it draws its part of the picture, if the scene shows that part."""
