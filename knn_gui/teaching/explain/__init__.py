"""A result worked out step by step, as a textbook does it."""

from collections.abc import Callable, Iterable

from knn_gui.scene.analysis import Analysis
from knn_gui.scene.vote import Vote
from knn_gui.teaching.explain import counting, finding
from knn_gui.teaching.explain.steps import Excerpt, Explanation, PendingStep, Step

__all__ = ["Step", "current_step", "explain", "is_decided"]

EXPLANATIONS: dict[type, list[Callable[[Excerpt], Iterable[PendingStep]]]] = {
    Vote: [finding.steps, counting.steps]
}
"""For each kind of outcome, the functions that give its steps."""


def explain(analysis: Analysis) -> Explanation:
    """The steps of the result on show, or none if there is no result."""
    if analysis.vote is None:
        return Explanation([])
    excerpt, parts = Excerpt(analysis.scene, analysis.vote), EXPLANATIONS[type(analysis.vote)]
    return Explanation([step for part in parts for step in part(excerpt)])


def current_step(analysis: Analysis) -> Step | None:
    """The step that the scene shows. One past the end, as after a fall in k, is the last."""
    index = analysis.scene.step
    if index is None or analysis.scene.concealed or not (steps := explain(analysis)):
        return None
    return steps[min(max(index, 0), len(steps) - 1)]


def is_decided(analysis: Analysis) -> bool:
    """Whether the answer may be shown: it is not concealed, nor still being worked out."""
    scene = analysis.scene
    return not scene.concealed and (scene.step is None or scene.step >= len(explain(analysis)) - 1)
