"""What only generated data has in its picture: the Bayes boundary, and earlier samples' ghosts."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

import numpy as np

from knn_gui.core.arrays import Codes, Floats
from knn_gui.core.model import Model
from knn_gui.core.target import Classes
from knn_gui.messages import N_, KnnError, Progress, part_of
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.generated.bayes import Truth, boundary
from knn_gui.scene.generated.sampling import directions_of
from knn_gui.scene.generated.scenes import known_recipe, resampled
from knn_gui.scene.jobs import Job, Policy, Same
from knn_gui.scene.maps import Grid, Regions, cut_of
from knn_gui.scene.scene import Layer, Scene
from knn_gui.scene.view import Span

_LEAST_CELLS, _CELLS_A_TILE = 128, 16
_TRACING = Policy(N_("Tracing the Bayes boundary…"), may_import=True)
_RECALLING = Policy(N_("Tracing the earlier samples…"), needs_kernels=True, trails=True)

_Trace = TypeVar("_Trace")


def shows_bayes_boundary(scene: Scene) -> bool:
    """With x or y out of the vote, the best boundary would be another."""
    return scene.shows(Layer.TRUTH) and {0, 1} <= set(scene.voting)


def bayes_job(analysis: Analysis, x: Span, y: Span) -> Job[Floats]:
    """The boundary over at least these spans, as places with NaN after each line."""
    data, spans = analysis.scene.data, (_on_tiles(x), _on_tiles(y))
    truth, shrinkage = Truth.of(data), directions_of(known_recipe(analysis.scene)).diagonal()
    rows = analysis.plane.from_plane(np.eye(3, 2, -1), analysis.anchor)
    origin, *ends = rows[:, :2] / shrinkage

    def run(progress: Progress) -> Floats:
        xs, ys = (step * np.arange(first, last + 1) for first, last, step in spans)
        grid = origin + np.stack(np.meshgrid(xs, ys), axis=-1) @ (np.array(ends) - origin)
        corners = boundary(truth, grid, progress)
        return np.asarray(corners * (spans[0][2], spans[1][2]) + (xs[0], ys[0]))

    plane = rows[:, :2].tobytes(), shrinkage.tobytes()
    layout = data.lineage, analysis.plane.names, Same(analysis.basis)
    return Job("bayes", (truth, plane, spans), run, _TRACING, layout)


def _on_tiles(span: Span) -> tuple[int, int, float]:
    """The first and last line of a grid, and its step. They change seldom in a pan or a zoom."""
    step = 2.0 ** math.floor(math.log2((span[1] - span[0]) / _LEAST_CELLS))
    low, high = (end / step / _CELLS_A_TILE for end in span)
    return math.floor(low) * _CELLS_A_TILE, math.ceil(high) * _CELLS_A_TILE, step


@dataclass(frozen=True, eq=False)
class Ghosts(Generic[_Trace]):
    grid: Grid
    traces: list[_Trace]
    """One for each earlier sample."""


def ghosts_job(
    analysis: Analysis, grid: Grid, trace: Callable[[Codes], _Trace], style: Hashable
) -> Job[Ghosts[_Trace]]:
    """The regions of the earlier samples, under the settings of now, each as `trace` gives it."""
    scene, recipe, plane = analysis.scene, known_recipe(analysis.scene), cut_of(analysis)
    earlier = [recipe.later(-draws) for draws in range(scene.ghosts, 0, -1)]
    voters = replace(recipe, seed=0), scene.voting, replace(scene.plan, held=None), scene.fold
    shared = voters, scene.settings, Same(analysis.basis), Same(analysis.anchor), grid, style
    # Drawing again adds one ghost to those that are known.
    known: dict[int, _Trace] = analysis.result(Job("known ghosts", shared, lambda progress: {}))

    def run(progress: Progress) -> Ghosts[_Trace]:
        traces = {}
        for number, each in enumerate(earlier):
            watch = part_of(progress, number, len(earlier))
            if (found := known.get(each.seed)) is None:
                watch(0.0)
                if (model := _model_of(resampled(scene, each))) is None:
                    continue
                found = trace(Regions.of(model, grid, plane, False, watch).votes.winners)
            traces[each.seed] = known[each.seed] = found
        for seed in known.keys() - traces.keys():
            known.pop(seed, None)
        return Ghosts(grid, list(traces.values()))

    layout = scene.data.lineage, analysis.plane.features, Same(analysis.basis), style
    return Job("ghosts", (shared, recipe.seed, scene.ghosts), run, _RECALLING, layout)


def _model_of(scene: Scene) -> Model[Classes] | None:
    """None if the points are too few, as they may be without those that the user added."""
    try:
        return Analysis(scene).model if len(scene.data) else None
    except KnnError:
        return None
