"""Quick ways to name the points that may be nearest.

Each gives a shortlist and a floor, a distance that no point left off the list is under. Its own
arithmetic may be rough, so long as the floor allows for that.
"""

import math
import time
from collections.abc import Iterator
from functools import partial
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from knn_gui.core.arrays import Flags, Floats, Rows
from knn_gui.core.fast.threads import blocks, checkpoint, share_out
from knn_gui.core.knn import TOLERANCE
from knn_gui.core.scaling import Scaler, Scaling
from knn_gui.core.spaces.minkowski import Euclidean, lengths, root
from knn_gui.core.spaces.space import Mapped, Space
from knn_gui.messages import unwatched

CELLS = 1 << 17
"""The size of a working array that stays in the processor's cache."""
_STEP_WORK = 1 << 30
"""About as many multiplications as may lie between two checkpoints."""
_SLIGHT_SHARE, _MANY_SLIGHT = 0.004, 32
_FEATURES_A_SPARE = 200


class Shortlister(Protocol):
    batch: int
    """How many queries to hand over at once."""

    def shortlist(self, queries: Floats, width: int) -> tuple[Rows, Floats]:
        """For each query, `width` points (fewer than all) and the floor."""


class Scan:
    """Measures every distance. It needs no preparation."""

    def __init__(self, points: Floats, space: Space) -> None:
        self._points, self._space = points, space
        self.batch = 2 * CELLS // max(1, points.size)

    def shortlist(self, queries: Floats, width: int) -> tuple[Rows, Floats]:
        distances = np.empty((len(queries), len(self._points)))
        for part in blocks(len(self._points), CELLS // queries.size):
            checkpoint()
            distances[:, part] = self._space.distances(queries, self._points[part])
        return _smallest(distances, width)


class Tree:
    """A k-d tree, which skips whole boxes of points. It is the best for few features."""

    def __init__(self, points: Floats, scaler: Scaler, power: float) -> None:
        from scipy.spatial import cKDTree

        self._scaler, self._power = scaler, power
        places = _scaled(points, scaler)
        rows, features = points.shape
        # In few dimensions queries are so quick that a careful tree never repays its building.
        careful = features > 4
        leaf = 80 if careful else 32
        self._tree = cKDTree(places, leaf, balanced_tree=careful, compact_nodes=careful)
        self.batch = min(4096, 256 * CELLS // (min(rows, 64 << features) * features))

    def shortlist(self, queries: Floats, width: int) -> tuple[Rows, Floats]:
        places = _scaled(queries, self._scaler)
        rows, floor = np.empty((len(places), width), np.intp), np.empty(len(places))
        for part in self._parts(len(places)):
            distances, rows[part] = self._tree.query(places[part], width, p=self._power)
            floor[part] = np.asarray(distances)[:, -1]
        return rows, _lowered(floor, places, self._scaler, self._power)

    def _parts(self, queries: int) -> Iterator[slice]:
        """A query may have to visit every point, so parts start small, and grow while quick."""
        cost = 8 if self._power in (1, 2, math.inf) else 128
        start, size = 0, max(1, _STEP_WORK // cost // self._tree.data.size)
        while start < queries:
            begun = time.perf_counter()
            yield slice(start, start + size)
            start, size = start + size, size * (8 if time.perf_counter() < begun + 0.02 else 1)
            checkpoint()

    @property
    def order(self) -> Rows:
        """The points, leaf by leaf."""
        return self._tree.indices


class Pairwise:
    """Every Manhattan or Chebyshev distance, by scipy's loops, which beat NumPy's many times."""

    def __init__(self, points: Floats, scaler: Scaler, power: float) -> None:
        from scipy.spatial.distance import cdist

        self._scaler, self._power = scaler, power
        self._places = _scaled(points, scaler)
        self._measure = partial(cdist, metric="cityblock" if power == 1 else "chebyshev")
        self.batch = max(4, min(256 * CELLS // points.size, 8 * CELLS // len(points)))

    def shortlist(self, queries: Floats, width: int) -> tuple[Rows, Floats]:
        places = _scaled(queries, self._scaler)
        distances = np.empty((len(places), len(self._places)))
        for part in blocks(len(self._places), CELLS // 2 // places.shape[1]):
            checkpoint()
            distances[:, part] = self._measure(places, self._places[part])
        rows, floor = _smallest(distances, width)
        return rows, _lowered(floor, places, self._scaler, self._power)


class Product:
    """Euclidean distances from one matrix product: |q - p|² = |q|² + |p|² - 2 q·p.

    With many features a tree skips nothing, and this is far quicker. The sum cancels badly, the
    more so in float32, so both squares are shrunk by the most that rounding can add. Features
    that hardly vary, as at the rim of images, are folded into one: their length, which can only
    bring points nearer.
    """

    def __init__(self, points: Floats, scaler: Scaler) -> None:
        rows, features = points.shape
        centre = np.median(points[:: max(1, rows // 64)], axis=0)
        spans = np.maximum(points.max(axis=0) - centre, centre - points.min(axis=0))
        self._unit = max(float((spans / scaler.divisor).max()), 1e-100)
        self._scaler = Scaler(centre, scaler.divisor * self._unit)
        self._shrink = 1 - (features + 8) * float(np.finfo(np.float32).eps)
        self._is_slight = _slight(self._scaler.transform(points[:: max(1, rows // 400)]))
        self._table = np.empty((rows, self._places(points[:1]).shape[1] + 1), np.float32)

        def fill(part: slice) -> None:
            places = self._places(points[part])
            self._table[part, :-1] = places
            self._table[part, -1] = self._squares(places)

        share_out(fill, rows, CELLS // features, unwatched)
        self.batch = min(max(48, features // 4, 2 * CELLS // rows), 64 * CELLS // rows)

    def shortlist(self, queries: Floats, width: int) -> tuple[Rows, Floats]:
        places = self._places(queries, 1e15)
        factors = np.ones((len(places), self._table.shape[1]), np.float32)
        factors[:, :-1] = -2 * places
        scores = np.empty((len(places), len(self._table)), np.float32)
        for part in blocks(len(self._table), 4 * _STEP_WORK // factors.size):
            checkpoint()
            np.matmul(factors, self._table[part].T, out=scores[:, part])
        rows, floor = _smallest(scores, width)
        squares = floor + self._squares(places) - 1e-30
        return rows, np.sqrt(np.maximum(squares, 0)) * self._unit - _underflow(2)

    def spares(self, needed: int) -> int:
        """Its slack grows with the features, and a second product costs more than spares do."""
        spares = len(self._scaler.shift) * (1 + needed // 100) // _FEATURES_A_SPARE
        return spares if self._is_slight is None else spares + 12 + needed // 20

    def _places(self, rows: Floats, limit: float | None = None) -> Floats:
        """Drawing a query in to a `limit` brings it no farther from any point, nor overflows."""
        places = self._scaler.transform(rows)
        places = places.clip(-limit, limit) if limit else places
        if self._is_slight is None:
            return places
        slight = np.linalg.norm(places.compress(self._is_slight, axis=1), axis=1, keepdims=True)
        return np.hstack([places.compress(~self._is_slight, axis=1), slight])

    def _squares(self, places: Floats) -> Floats:
        squares: Floats = np.einsum("ij,ij->i", places, places) * self._shrink
        return squares


class OnMap:
    """Searches a `Mapped` space among its places."""

    def __init__(self, points: Floats, space: Mapped) -> None:
        self._space, places = space, space.all_places(points)
        self.inner = best_for(places, Euclidean(places, Scaler.fit(places, Scaling.NONE), 2))
        self.batch = self.inner.batch

    def shortlist(self, queries: Floats, width: int) -> tuple[Rows, Floats]:
        rows, floor = self.inner.shortlist(self._space.places(queries), width)
        return rows, self._space.least_distance(floor, queries)


def best_for(points: Floats, space: Space) -> Shortlister:
    """The shortlister that is likely to be quickest, once it has been built."""
    (rows, features), scaler, power = points.shape, space.scaler, space.power
    if isinstance(space, Mapped):
        return OnMap(points, space)
    if power is None:
        return Scan(points, space)
    # A tree can skip boxes only where the points far outnumber the corners of their space.
    if features <= 4 or rows >= 64 << features:
        return Tree(points, scaler, power)
    if power == 2:
        return Product(points, scaler)
    return Pairwise(points, scaler, power) if power in (1, math.inf) else Scan(points, space)


def _slight(sample: Floats) -> Flags | None:
    """The features that add next to nothing to distances, if there are many."""
    # Judged on other rows than they are chosen by, or rare words would all pass for slight.
    choosing, spreads = ((half**2).sum(axis=0) for half in (sample[1::2], sample[::2]))
    order = choosing.argsort()
    usual = np.sort(spreads)[len(order) * 3 // 4]
    is_slight = np.empty(len(order), bool)
    is_slight[order] = spreads[order].cumsum() <= _SLIGHT_SHARE * usual * len(order)
    return is_slight if is_slight.sum() > _MANY_SLIGHT else None


def _scaled(points: Floats, scaler: Scaler) -> Floats:
    return points if scaler.changes_nothing else scaler.transform(points)


def _lowered(floor: Floats, places: Floats, scaler: Scaler, power: float) -> Floats:
    """A floor from scaled places, less what scaling before taking differences may have cost."""
    rounding = 0 if scaler.changes_nothing else 1e-15 * lengths(places, 1)
    return floor * (1 - TOLERANCE) - rounding - _underflow(power)


def _underflow(power: float) -> float:
    """The distance below which terms vanish, and only the rule's own arithmetic can be trusted."""
    return float(root(1e-300, power))


def _smallest(scores: NDArray[Any], width: int) -> tuple[Rows, Floats]:
    """The columns of the `width` smallest scores on each line, and the next score up."""
    lines, total = scores.shape
    line = np.arange(lines)[:, None]
    depth = int((total / (width + 1)) ** 0.5 / 2)
    if depth < 3:
        columns = scores.argpartition(width, axis=1)
        return columns[:, :width], scores[line[:, 0], columns[:, width]]
    # Taking minima is much quicker than partitioning. So deal the columns into groups: the
    # smallest scores are all in the groups with the smallest minima, or among the few left over.
    groups = total // depth
    minima = scores[:, : groups * depth].reshape(lines, depth, groups).min(axis=1)
    best = minima.argpartition(width, axis=1)[:, : width + 1]
    members = (best[:, None, :] + groups * np.arange(depth)[:, None]).reshape(lines, -1)
    columns = np.hstack([members, np.tile(np.arange(groups * depth, total), (lines, 1))])
    chosen, floor = _smallest(scores.take(columns + line * total), width)
    return columns[line, chosen], floor
