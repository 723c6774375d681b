"""Putting features on a common scale, so that no feature's units decide the distance."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

import numpy as np

from knn_gui.core.arrays import Floats, frozen
from knn_gui.core.fast.threads import blocks

FARTHEST = 1e30
"""In scaled units. From this far all points are equally near, and a tenth power is still finite."""

_CELLS, _LEAST_ROWS, _LONG_ROW = 1 << 16, 64, 64
_PRODUCT_ROWS = 1024


class Scaling(StrEnum):
    NONE = "none"
    MINMAX = "minmax"
    ZSCORE = "zscore"


@dataclass(frozen=True, eq=False)
class Scaler:
    """A scaled value is `(value - shift) / divisor`, feature by feature.

    The shift cancels in a difference, so distances divide raw differences and never round it in.

    >>> points = np.array([[0.0, 5.0], [10.0, 5.0]])
    >>> Scaler.fit(points, Scaling.MINMAX).transform(points).tolist()
    [[0.0, 0.0], [1.0, 0.0]]
    """

    shift: Floats
    divisor: Floats
    noise: Floats | float = 0.0
    """How far rounding may have moved a shift that is a mean."""

    @classmethod
    def fit(cls, points: Floats, scaling: Scaling) -> Self:
        """Learn the scale of the training rows. A constant feature is shifted, not divided."""
        shift, divisor = np.zeros(points.shape[1]), np.ones(points.shape[1])
        noise = np.zeros(points.shape[1])
        if scaling != Scaling.NONE and len(points):
            shift = _over_rows(np.minimum, points, lambda rows: rows)
            if scaling == Scaling.MINMAX:
                spread = _over_rows(np.maximum, points, lambda rows: rows) - shift
            else:
                # Measuring from the lowest value keeps a large offset out of the sums.
                low, count = shift, len(points)
                mean = _over_rows(np.add, points, lambda rows: rows - low) / count
                squares = _over_rows(np.add, points, lambda rows: (rows - low - mean) ** 2)
                shift, spread = low + mean, np.sqrt(squares / count)
                noise = 1e-15 * (abs(low) + mean)
            divisor = np.where(spread >= np.finfo(float).tiny, spread, 1.0)
        return cls(frozen(shift), frozen(divisor), frozen(noise))

    @property
    def changes_nothing(self) -> bool:
        return not (self.shift.any() or (self.divisor != 1).any())

    def transform(self, points: Floats) -> Floats:
        return (points - self.shift) / self.divisor

    def within_range(self, queries: Floats) -> Floats:
        """The queries, with any so far away that its distances would overflow drawn in."""
        reach = FARTHEST * self.divisor
        return np.minimum(np.maximum(queries, self.shift - reach), self.shift + reach)


def mean_row(points: Floats) -> Floats:
    """Measured from one of the points, so that a constant feature stays exact. 0 with no rows."""
    if not len(points):
        return np.zeros(points.shape[1])
    return np.asarray(points[0] + _mean_offset(points))


def centred_blocks(points: Floats) -> Iterator[Floats]:
    """The rows less their mean, a few at a time. A large offset costs no precision."""
    mean = _mean_offset(points)
    for part in row_blocks(points):
        block = points[part] - points[0]
        block -= mean
        yield block


def row_blocks(points: Floats) -> list[slice]:
    """Parts of a table that are large enough for a quick matrix product, and no larger."""
    return blocks(len(points), max(_CELLS // points.shape[1], _PRODUCT_ROWS))


def _mean_offset(points: Floats) -> Floats:
    sums = [(points[part] - points[0]).sum(axis=0) for part in row_blocks(points)]
    return np.asarray(np.sum(sums, axis=0) / max(len(points), 1))


def _over_rows(join: np.ufunc, points: Floats, value: Callable[[Floats], Floats]) -> Floats:
    """Each feature's `value`s joined, from blocks that fit the cache."""
    parts = blocks(len(points), max(_CELLS // points.shape[1], _LEAST_ROWS))
    # NumPy is slow along short rows, so those are laid out column by column.
    laid_out = np.asfortranarray if points.shape[1] < _LONG_ROW else np.asarray
    joined: Floats = join.reduce([join.reduce(value(laid_out(points[part]))) for part in parts])
    return joined
