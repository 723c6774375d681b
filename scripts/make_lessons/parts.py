"""What every lesson is put together from."""

import re
from dataclasses import replace
from typing import Any

from knn_gui.core.evaluation import Evaluation
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.scene import Layer, Lesson, Scene
from knn_gui.scene.vote import Vote
from knn_gui.teaching.explain import explain


def lesson(en: str, zh: str, *scenes: Scene) -> Lesson:
    return Lesson(scenes, {"en": en, "zh": zh})


def told(scene: Scene, en: str, zh: str) -> Scene:
    return replace(scene, caption={"en": _unbroken(en), "zh": _unbroken(zh)})


def _unbroken(text: str) -> str:
    """With no-break spaces inside formulas and coordinates, so that each stays on one line."""
    formula = r" [=≈+:/] |\([−\d.]+, [−\d.]+\)"
    return re.sub(formula, lambda found: found[0].replace(" ", "\N{NO-BREAK SPACE}"), text)


def asked(scene: Scene, en: str, zh: str) -> Scene:
    """A question to the class, with the answer hidden."""
    return told(replace(scene, concealed=True), en, zh)


def changed(scene: Scene, **choices: Any) -> Scene:
    """With other settings or queries, in the same view."""
    return replace(scene.overridden(**choices), view=scene.view)


def framed(scene: Scene) -> Scene:
    """With its view fixed, so that the scenes made from it hold still."""
    view = Analysis(scene).fitted_view()
    x, y = ((round(low, 2), round(high, 2)) for low, high in (view.x, view.y))
    return replace(scene, view=replace(view, x=x, y=y))


def showing(scene: Scene, *layers: Layer) -> Scene:
    return replace(scene, layers=scene.layers | set(layers))


def hiding(scene: Scene, *layers: Layer) -> Scene:
    return replace(scene, layers=scene.layers - set(layers))


def at_step(scene: Scene, kind: str) -> Scene:
    return replace(scene, step=next(s.index for s in explain(Analysis(scene)) if s.kind == kind))


def vote_of(scene: Scene) -> Vote:
    vote = Analysis(scene).vote
    assert vote is not None
    return vote


def winner(scene: Scene) -> str:
    return scene.data.names[vote_of(scene).winner]


def votes_won(scene: Scene) -> int:
    vote = vote_of(scene)
    return int(vote.counts[vote.winner])


def tested(scene: Scene) -> Evaluation:
    analysis = Analysis(scene)
    return analysis.result(analysis.test_job())


def errors(scene: Scene) -> int:
    return int(tested(scene).errors[0])


def error_rate(scene: Scene) -> str:
    return f"{tested(scene).error_rates[0]:.0%}"
