"""The best that any classifier can do: at each place, the class whose density is the greatest."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, Self, cast

import numpy as np
from numpy.typing import NDArray

from knn_gui.core.arrays import Floats, Rows, frozen
from knn_gui.core.fast.threads import blocks
from knn_gui.messages import Progress, part_of
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.generated.sampling import distribution_of
from knn_gui.scene.generated.shapes import Distribution

_POOL = 1 << 17
_EVEN_STEPS = np.sqrt([2, 3, 5, 7, 11])
"""The multiples of these never fall into step with each other."""
_CELLS = 1 << 20
_FARTHEST = 1e6
"""Beyond this, rounding would hide which class is nearer."""


@dataclass(frozen=True)
class Truth:
    """A distribution, with its classes as the data has them now."""

    distribution: Distribution
    codes: tuple[int | None, ...]
    """The data's class for each of the distribution's. None for one that was deleted."""
    class_count: int

    @classmethod
    def of(cls, data: Dataset) -> Self:
        assert data.recipe is not None
        codes = (None if name is None else data.names.index(name) for name in data.recipe.names)
        return cls(distribution_of(data.recipe), tuple(codes), len(data.classes))

    @property
    def priors(self) -> Floats:
        priors = self.distribution.priors * [code is not None for code in self.codes]
        return np.asarray(priors / priors.sum())

    def log_odds(self, places: Floats, progress: Progress) -> Floats:
        """Shape (classes, places): each class's prior times its density, as a logarithm."""
        odds, priors = np.full((self.class_count, len(places)), -np.inf), self.priors
        for own, code in enumerate(self.codes):
            progress(own / len(self.codes))
            if code is not None:
                density = self.distribution.log_density(places, own)
                odds[code] = np.logaddexp(odds[code], np.log(priors[own]) + density)
        return odds


class Probes(NamedTuple):
    """Places that each stand for an equal share of the distribution."""

    places: Floats
    chances: NDArray[np.float32]
    """Shape (places, classes): how likely each class is there."""


def probes(truth: Truth, count: int, progress: Progress) -> Probes:
    """An average over these is many times as exact as one over as many random points."""
    known = _known_probes(truth)
    if count not in known:
        places = _evenly_thinned(_even_sample(truth, max(_POOL, count)), count)
        chances = np.empty((count, truth.class_count), np.float32)
        for part in blocks(count, _CELLS // truth.class_count):
            odds = truth.log_odds(places[part], progress)
            odds = np.exp(odds - odds.max(axis=0))
            chances[part] = (odds / odds.sum(axis=0)).T
        known[count] = Probes(frozen(places), chances)
    return known[count]


def boundary(truth: Truth, grid: Floats, progress: Progress) -> Floats:
    """The lines between Bayes's classes, on a `grid` of places with the shape (height, width, 2).

    Their corners are given in columns and rows of the grid, with NaN after each line.
    """
    from contourpy import LineType, contour_generator

    odds = truth.log_odds(grid.reshape(-1, 2).clip(-_FARTHEST, _FARTHEST), part_of(progress, 0, 2))
    every = np.arange(odds.shape[1])
    winners = odds.argmax(axis=0)
    best, odds[winners, every] = odds[winners, every], -np.inf
    # Even where classes are exactly level, the winner must stand on its own side of the line.
    margins, rivals = (best - odds.max(axis=0)).clip(1e-12), odds.argmax(axis=0)
    lines = [np.empty((0, 2))]
    for code in np.unique(winners)[:-1]:
        progress(0.5)
        lead = np.where(winners == code, margins, -margins).reshape(grid.shape[:2])
        tracer = contour_generator(z=lead, line_type=LineType.ChunkCombinedNan)
        ((corners,),) = cast(Any, tracer.lines(0))
        columns, rows = np.nan_to_num(corners).round().astype(np.intp).T
        # A border is traced from both sides, and drawn twice its dashes would close up.
        corners[np.minimum(winners, rivals)[rows * grid.shape[1] + columns] < code] = np.nan
        lines += [corners, np.full((1, 2), np.nan)]
    return np.vstack(lines)


@lru_cache(maxsize=2)
def _known_probes(truth: Truth) -> dict[int, Probes]:
    """Every sample and every pane needs the same ones."""
    return {}


class _EvenChance:
    """Numbers that are spread more evenly than random ones."""

    def __init__(self) -> None:
        self._steps = iter(_EVEN_STEPS)

    def random(self, size: int | tuple[int, int]) -> Floats:
        if isinstance(size, tuple):
            return np.column_stack([self.random(size[0]) for _column in range(size[1])])
        multiples = (np.arange(size) + 0.5) * next(self._steps)
        return np.asarray(multiples - np.floor(multiples))

    def integers(self, high: Rows) -> Rows:
        return (self.random(len(high)) * high).astype(np.intp)

    def standard_normal(self, size: tuple[int, int]) -> Floats:
        from scipy.special import ndtri

        return np.asarray(ndtri(self.random(size)))


def _even_sample(truth: Truth, count: int) -> Floats:
    codes = np.searchsorted(truth.priors.cumsum(), (np.arange(count) + 0.5) / count)
    return truth.distribution.sample(codes, _EvenChance())


def _evenly_thinned(places: Floats, count: int) -> Floats:
    """One place from each of `count` cells that hold equally many. Both counts are powers of 2."""
    columns = 1 << count.bit_length() // 2
    strips = places[:, 0].argsort().reshape(columns, -1)
    cells = np.take_along_axis(strips, places[strips, 1].argsort(axis=1), 1).reshape(count, -1)
    picks = _EvenChance().integers(np.full(count, cells.shape[1]))
    return np.asarray(places[cells[np.arange(count), picks]])
