"""Where each k stands on the slider and the error curve: evenly up to 50, then logarithmically."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from knn_gui.core.arrays import Counts, Floats
from knn_gui.core.limits import MAX_K
from knn_gui.core.settings import checked_k
from knn_gui.messages import KnnError, _

EVERY_K_UP_TO = 50
_BEND = 12.0
_RIM = 0.02
_ROUND_KS = (100, 1000, 500, 200, 5000, 2000)
_CURVE_ENDS = (25, EVERY_K_UP_TO, 100, 150, 200, 500, 1000, 2000, MAX_K)


@dataclass(frozen=True)
class KAxis:
    """The error curve's."""

    span: tuple[int, int] | None = None
    """The first and the last k. None is from 1 to a round number that holds the scene's k."""
    inverse: bool = False
    """Whether it is 1/k on a log scale, so that the model gets more flexible to the right."""

    def __post_init__(self) -> None:
        if self.span and checked_k(self.span[0]) >= checked_k(self.span[1]):
            raise KnnError(
                _("The curve cannot run from k = {first} to {last}.").format(
                    first=self.span[0], last=self.span[1]
                ),
                _("Give a lower and a higher k, such as 1..100."),
            )

    def ks(self, k: int, rows: int, most: int) -> list[int]:
        """Those to test: fifty in a row, and fifty more that are spread over the rest."""
        wanted = max(k, EVERY_K_UP_TO if rows >= 100 else 0)
        first, last = self.span or (1, next(end for end in _CURVE_ENDS if end >= wanted))
        last = min(last, most)
        first = max(min(first, last - 1), 1)
        run = range(first, min(last, first + EVERY_K_UP_TO - 1) + 1)
        return sorted({*run, *np.geomspace(run[-1], last, 50).round().astype(int).tolist()})


@dataclass(frozen=True)
class KScale:
    """An axis, once its ends are known. Positions run from 0 to 1."""

    first: int
    last: int
    inverse: bool

    def positions(self, ks: ArrayLike) -> Floats:
        if self.inverse:
            logs = np.log(np.divide(ks, self.first)) / (np.log(self.last / self.first) or 1)
            return np.asarray(1 - _RIM - (1 - 2 * _RIM) * logs)
        start = k_position(self.first - 0.5, self.last)
        return (k_position(ks, self.last) - start) / (1 - start)

    def k_at(self, position: float) -> int:
        ks = np.arange(self.first, self.last + 1)
        return int(ks[abs(self.positions(ks) - position).argmin()])

    def ticks(self, least_gap: float) -> dict[int, str]:
        """Round values of k, with their labels.

        >>> KScale(1, 100, True).ticks(0.3)
        {1: '1', 10: '0.1', 100: '0.01'}
        """
        if self.first == 1 and not self.inverse:
            return {k: str(k) for k in k_ticks(self.last, least_gap)}
        if self.inverse:
            wanted = [lead * 10**power for lead in (1, 2, 5) for power in range(4)]
        else:
            wanted = [k for step in (1000, 100, 50, 10, 5) for k in range(0, self.last + 1, step)]
        ks = [k for k in (*wanted, self.first, self.last) if self.first <= k <= self.last]
        apart = _apart(ks, self.positions(ks), least_gap)
        return {k: f"{1 / k:.2g}" if self.inverse else str(k) for k in apart}


def k_position(ks: ArrayLike, top: int) -> Floats:
    """From 0 to 1 along a scale from 1 to `top`, on which each k has a cell around itself."""
    return _stretched(np.asarray(ks, dtype=np.float64)) / _stretched(np.array(top + 0.5))


def k_at(positions: ArrayLike, top: int) -> Counts:
    """The k whose cell holds each position.

    >>> k_at(k_position([1, 50, 4321], 5000), 5000).tolist()
    [1, 50, 4321]
    """
    even = np.clip(positions, 0, 1) * _stretched(np.array(top + 0.5)) + 0.5
    beyond = np.maximum(even - EVERY_K_UP_TO, 0)
    ks = even - beyond + _BEND * np.expm1(beyond / _BEND)
    return np.asarray(ks.round().clip(1, top), np.intp)


def k_ticks(top: int, least_gap: float) -> list[int]:
    """Round values of k to label, no nearer to each other than `least_gap` of the scale."""
    cell = float(k_position(2, top) - k_position(1, top))
    step = next((step for step in (1, 2, 5, 10, 25) if step * cell >= least_gap), EVERY_K_UP_TO)
    wanted = [1, *range(step, EVERY_K_UP_TO + 1, step), *_ROUND_KS, top]
    wanted = [k for k in wanted if k <= top]
    return _apart(wanted, k_position(wanted, top), 0.78 * least_gap)


def _apart(ks: list[int], positions: Floats, least_gap: float) -> list[int]:
    """Those that keep their distance from the ones before them."""
    ticks: dict[int, float] = {}
    for k, position in zip(ks, positions.tolist(), strict=True):
        if all(abs(position - other) >= least_gap for other in ticks.values()):
            ticks[k] = position
    return sorted(ticks)


def _stretched(ks: Floats) -> Floats:
    beyond = np.maximum(ks - EVERY_K_UP_TO, 0)
    return ks - beyond + _BEND * np.log1p(beyond / _BEND) - 0.5
