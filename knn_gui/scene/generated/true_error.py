"""How often the classifier would be wrong on endless new points from the data's distribution."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from knn_gui.core.arrays import Counts, Floats
from knn_gui.core.evaluation import DEFAULT_KS, checked_ks, predictions_at
from knn_gui.core.fast.crossed import for_each_crossed
from knn_gui.core.fast.threads import blocks
from knn_gui.core.model import Model
from knn_gui.core.neighbours import Neighbours
from knn_gui.core.target import Classes
from knn_gui.messages import N_, KnnError, Progress, _, part_of
from knn_gui.scene.analysis import TESTING, Analysis
from knn_gui.scene.generated.bayes import Truth, probes
from knn_gui.scene.generated.sampling import NOISE_SPREAD, directions_of
from knn_gui.scene.generated.scenes import known_recipe
from knn_gui.scene.jobs import Job
from knn_gui.scene.scene import Scene

_FEW_PROBES, _MANY_PROBES, _ROUGH_PROBES = 1 << 14, 1 << 17, 1 << 10
_PROBES_A_POINT, _PROBES_A_CLASS = 16, 1 << 13
_NOISY_QUERIES = 1 << 18
"""Noise leaves each answer to chance, so it takes more of them."""
_FEATURES_A_SHARER = 50
"""The wider a row of noise is, and so the dearer, the more queries share it."""
_SEED = (1, 1)
"""No sample's."""
_CELLS_AT_ONCE = 1 << 21
_MEASURING = replace(TESTING, activity=N_("Measuring the true error…"), delay=0.06)


@dataclass(frozen=True, eq=False)
class TrueError:
    ks: Counts
    error_rates: Floats
    """One for each of `ks`."""
    bayes_error: float
    """No classifier has a lower error rate."""

    def at(self, k: int) -> "TrueError":
        own = self.ks == k
        return replace(self, ks=self.ks[own], error_rates=self.error_rates[own])


def true_error(scene: Scene, ks: Iterable[int] | None = None) -> TrueError:
    """The error of a generated scene's classifier on its whole distribution, to 0.3 points in 100.

    Args:
        scene: From `generate`, a generated sample, or a file that one was saved in.
        ks: By default from 1 to 50, or as far as the points allow.

    Returns:
        Its `ks`, its `error_rates`, one for each k, and the `bayes_error`.

    >>> import knn_gui
    >>> found = knn_gui.true_error(knn_gui.generate("moons", noise=0.6), ks=[1, 15])
    >>> found.error_rates.round(2).tolist(), round(found.bayes_error, 2)
    ([0.14, 0.11], 0.1)
    """
    if not isinstance(scene, Scene):
        raise KnnError(_("true_error needs a Scene."), _("Make one with generate."))
    analysis, chosen = Analysis(scene), DEFAULT_KS[: scene.voter_count] if ks is None else ks
    return analysis.result(true_error_job(analysis, "true error", chosen))


def curve_truth_job(analysis: Analysis) -> Job[TrueError]:
    """At each k of the error curve."""
    return true_error_job(analysis, "true curve", analysis.curve_ks)


def own_truth_job(analysis: Analysis) -> Job[TrueError]:
    """At the scene's k. Only another sample of the same recipe may stand in for it."""
    job, scene = true_error_job(analysis, "true error", [analysis.model.k]), analysis.scene
    recipe = replace(known_recipe(scene), seed=0)
    return replace(job, layout=(recipe, scene.settings, scene.voting))


def true_error_job(analysis: Analysis, name: str, ks: Iterable[int]) -> Job[TrueError]:
    """It refuses data that was not generated, and a k above its points."""
    scene, recipe = analysis.scene, known_recipe(analysis.scene)
    truth, features = Truth.of(scene.data), (recipe.extra, recipe.extra_as)
    chosen = checked_ks(ks, scene.voter_count)
    measure = partial(_measure, scene, analysis.model, chosen)
    # More points or classes cut the plane into more cells.
    cells = max(scene.voter_count * _PROBES_A_POINT, min(recipe.classes, 8) * _PROBES_A_CLASS)
    count = min(max(1 << (cells - 1).bit_length(), _FEW_PROBES), _MANY_PROBES)
    return Job(
        name,
        (analysis.geometry, replace(scene.settings, k=1), truth, features, chosen.tobytes()),
        partial(measure, count, _NOISY_QUERIES // count),
        _MEASURING,
        layout=scene.data.lineage,
        sketch=partial(measure, _ROUGH_PROBES, 2),
    )


def _measure(
    scene: Scene, model: Model[Classes], ks: Counts, count: int, rounds: int, progress: Progress
) -> TrueError:
    """Ask the model at `count` probes. Among features of noise, it is asked `rounds` times."""
    recipe, truth, voting = known_recipe(scene), Truth.of(scene.data), np.array(scene.voting)
    best = probes(truth, _FEW_PROBES, part_of(progress, 0, 20)).chances.max(axis=1)
    floor = 1 - float(best.mean(dtype=np.float64))
    places, chances = probes(truth, count, part_of(progress, 0, 20))
    losses: dict[tuple[int, int], Floats] = {}

    def add(turn: int, first: int, part: slice, neighbours: Neighbours) -> None:
        here = chances[first:][part]
        right = np.take_along_axis(here, predictions_at(model, neighbours, ks), axis=1)
        # Counting only what a choice loses against Bayes's keeps every rate above the floor.
        lost = here.max(axis=1, keepdims=True) - right
        losses[turn, part.start] = lost.sum(axis=0, dtype=np.float64)

    is_shown, random = voting < 2, np.random.default_rng(_SEED)
    if recipe.has_noise_features and not is_shown.all():
        # In this order each row of noise meets every class alike, and its luck cancels out.
        order = np.lexsort((chances.max(axis=1), chances.argmax(axis=1)))
        shown, chances = places[order][:, voting[is_shown]], chances[order]
        width = int(np.count_nonzero(~is_shown))
        shape = count >> max((width // _FEATURES_A_SHARER).bit_length(), 1), width
        for turn in range(rounds):
            noise, watch = random.normal(0, NOISE_SPREAD, shape), part_of(progress, turn, rounds)
            for_each_crossed(model, shown, noise, is_shown, ks.max(), partial(add, turn, 0), watch)
    else:
        rounds, batches = 1, blocks(count, _CELLS_AT_ONCE // len(voting))
        directions = directions_of(recipe)[:, voting]
        for turn, batch in enumerate(batches):
            use, watch = partial(add, turn, batch.start), part_of(progress, turn, len(batches))
            model.index.for_each(places[batch] @ directions, ks.max(), use, watch)
    lost = np.sum([losses[key] for key in sorted(losses)], axis=0)
    return TrueError(ks, floor + lost / count / rounds, floor)
