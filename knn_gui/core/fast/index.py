"""Finding neighbours: shortlist, measure exactly, and widen until nothing nearer is left off."""

import heapq
import math
import threading
from collections.abc import Callable
from contextlib import nullcontext
from typing import NamedTuple

import numpy as np

from knn_gui.core.arrays import Floats, Rows
from knn_gui.core.fast.shortlists import CELLS, OnMap, Product, Scan, Shortlister, Tree, best_for
from knn_gui.core.fast.sites import Sites
from knn_gui.core.fast.threads import blocks, checkpoint, share_out, stoppable, unthreaded_products
from knn_gui.core.knn import as_near
from knn_gui.core.neighbours import Neighbours
from knn_gui.core.settings import check_k_fits
from knn_gui.core.spaces.space import Space
from knn_gui.messages import Progress, unwatched

_FEW_QUERIES = 8
_FEW_PAIRS, _FEATURES_A_PAIR = 500_000, 32
"""Two rows of many features count as several pairs."""


class _Structure(NamedTuple):
    shortlister: Shortlister
    places: Floats
    """What the shortlister's rows number: the points, or one point from each of the sites."""
    sites: Sites | None

    @property
    def method(self) -> Shortlister:
        """What does the searching."""
        return self.shortlister.inner if isinstance(self.shortlister, OnMap) else self.shortlister


class NeighbourIndex:
    """The neighbours of queries among fixed points, without labels. Threads may share it."""

    def __init__(self, points: Floats, space: Space) -> None:
        self._points, self._space = points, space
        self._built = _Structure(Scan(points, space), points, None)
        self._is_prepared = False
        self._building = threading.Lock()

    def __reduce__(self) -> tuple[object, ...]:
        """A lock cannot be pickled, and the index is quick to build again."""
        return NeighbourIndex, (self._points, self._space)

    def neighbours(
        self,
        queries: Floats,
        count: int,
        without: Rows | None = None,
        progress: Progress = unwatched,
    ) -> Neighbours:
        """The first `count` neighbours of each query. `without` is a row that each leaves out."""
        check_k_fits(count, len(self._points) - (without is not None))
        shape = len(queries), count
        found = Neighbours(np.empty(shape), np.empty(shape, np.intp))

        def find(part: slice) -> None:
            left_out = None if without is None else without[part]
            found.distances[part], found.rows[part] = self.nearest(queries[part], count, left_out)

        if count:
            self.in_batches(find, len(queries), count, progress)
        return found

    def for_each(
        self,
        queries: Floats,
        count: int,
        use: Callable[[slice, Neighbours], None],
        progress: Progress = unwatched,
    ) -> None:
        """Hand `use` the neighbours of one part of the queries after another, in bounded memory."""
        check_k_fits(max(count, 1), len(self._points))

        def find(part: slice) -> None:
            use(part, self.nearest(queries[part], count))

        self.in_batches(find, len(queries), count, progress)

    def prepare(self, progress: Progress = unwatched) -> None:
        """Build now, so that even one query is quick. Meanwhile other threads go on scanning."""
        if not self._is_prepared:
            progress(0.0)
            stoppable(self._build, self._points.size, progress)

    def _build(self) -> None:
        with self._building:
            if self._is_prepared or not len(self._points):
                return
            sites = Sites.of(self._points)
            places = self._points[sites.rows[sites.starts]] if sites else self._points
            self._built = _Structure(best_for(places, self._space), places, sites)
            self._is_prepared = True

    def in_batches(
        self, work: Callable[[slice], None], queries: int, count: int, progress: Progress
    ) -> None:
        """Do work that calls `nearest`, on one part of the queries after another."""
        self._prepare_for(queries, progress)
        shortlister = self._built.shortlister
        size = min(shortlister.batch, CELLS // (count + 1))
        multiplies = isinstance(shortlister, Product | OnMap) and queries > _FEW_QUERIES
        with unthreaded_products() if multiplies else nullcontext():
            share_out(work, queries, size, progress)

    def visiting_order(self, progress: Progress) -> Rows:
        """The rows, with near ones together: searching for them in this order spares the cache."""
        self._prepare_for(len(self._points), progress)
        shortlister, sites = self._built.method, self._built.sites
        if sites:
            return sites.rows
        return shortlister.order if isinstance(shortlister, Tree) else np.arange(len(self._points))

    def nearest(self, queries: Floats, count: int, without: Rows | None = None) -> Neighbours:
        """`neighbours`, for one batch."""
        built = self._built
        needed = count + (without is not None)
        width = math.ceil(needed * len(built.places) / len(self._points)) + 1
        if isinstance(built.method, Product):
            width += built.method.spares(needed)
        width += _spare(built) // built.places.shape[1]
        return self._nearest(built, self._space.scaler.within_range(queries), count, without, width)

    def _prepare_for(self, queries: int, progress: Progress) -> None:
        pairs = max(len(self._points), self._points.size // _FEATURES_A_PAIR)
        if queries > _FEW_QUERIES and queries * pairs > _FEW_PAIRS:
            self.prepare(progress)

    def _nearest(
        self, built: _Structure, queries: Floats, count: int, without: Rows | None, width: int
    ) -> Neighbours:
        """Answer from a shortlist of `width`, and ask again where its floor is not clear."""
        needed = count + (without is not None)
        candidates, floor = self._candidates(built, queries, width)
        if built.sites:
            reach = built.sites.reach(candidates, needed)
        else:
            reach = candidates.distances[:, needed - 1]
        doubtful = np.flatnonzero(as_near(floor, reach))
        if len(doubtful) < len(queries):
            if built.sites:
                reach[doubtful] = -1
                candidates = built.sites.unpacked(candidates, reach, needed)
            if without is not None:
                left_out = candidates.rows == without[:, None]
                distances = np.where(left_out, np.inf, candidates.distances)
                candidates = _ascending(distances, candidates.rows)
            found = _in_order(candidates, count)
        else:
            shape = len(queries), count
            found = Neighbours(np.empty(shape), np.empty(shape, np.intp))
        # Ties mostly end soon. Those that do not are long, so then hurry.
        wider = width + 8 + (width // 2 if width < 2 * needed else 3 * width)
        wider += _spare(built) // 4
        for part in blocks(len(doubtful), CELLS // wider):
            again = doubtful[part]
            found.distances[again], found.rows[again] = self._nearest(
                built, queries[again], count, None if without is None else without[again], wider
            )
        return found

    def _candidates(
        self, built: _Structure, queries: Floats, width: int
    ) -> tuple[Neighbours, Floats]:
        """A shortlist, sorted by true distance, and its floor."""
        total, features = built.places.shape
        if 3 * width < total:
            rows, floor = built.shortlister.shortlist(queries, width)
        else:
            rows = np.tile(np.arange(total), (len(queries), 1))
            floor = np.full(len(queries), np.inf)
        distances = np.empty(rows.shape)
        for lines in blocks(len(rows), CELLS // (rows.shape[1] * features)):
            for part in blocks(rows.shape[1], CELLS // features):
                checkpoint()
                places = built.places.take(rows[lines, part], axis=0)
                distances[lines, part] = self._space.distances(queries[lines], places)
        return _ascending(distances, rows), floor


def _spare(built: _Structure) -> int:
    """Where each try visits every point, room for ties costs little and may save another try."""
    return 0 if isinstance(built.method, Tree) else len(built.places) // 100


def _ascending(distances: Floats, rows: Rows) -> Neighbours:
    """Each line sorted by distance alone, with equal distances in any order."""
    if (distances[:, 1:] >= distances[:, :-1]).all():
        return Neighbours(distances, rows)
    return _rearranged(distances, rows, distances.argsort(axis=1))


def _in_order(candidates: Neighbours, count: int) -> Neighbours:
    """The first `count` neighbours, from candidates that are sorted by distance.

    The candidates must include every row as near as the last neighbour. They are changed in place.

    >>> _in_order(Neighbours(np.array([[0.3 - 0.1, 0.5 - 0.3]]), np.array([[1, 0]])), 1).rows
    array([[0]])
    """
    distances, rows = candidates
    level = as_near(distances[:, 1:], distances[:, :-1])
    lines = np.flatnonzero(level[:, :count].any(axis=1))
    if len(lines):
        tied = Neighbours(distances[lines], rows[lines])
        width = as_near(tied.distances, tied.distances[:, count - 1, None]).sum(axis=1).max()
        tied = tied.first(width)
        order = _order_of_ties(tied, count)
        distances[lines, :count], rows[lines, :count] = _rearranged(*tied, order)
    return candidates.first(count)


def _one_by_one(distances: list[float], rows: list[int], count: int) -> list[int]:
    """The columns of one query's neighbours, in order, without a pass over all for each."""
    order: list[int] = []
    taken = [False] * len(rows)
    waiting: list[tuple[int, int]] = []
    nearest = reached = 0
    while len(order) < count:
        while taken[nearest]:
            nearest += 1
        while reached < len(rows) and as_near(distances[reached], distances[nearest]):
            heapq.heappush(waiting, (rows[reached], reached))
            reached += 1
        earliest = heapq.heappop(waiting)[1]
        taken[earliest] = True
        order.append(earliest)
    return order


def _order_of_ties(candidates: Neighbours, count: int) -> Rows:
    """What `_one_by_one` gives for each line, mostly without running it.

    Equal distances nearly always come in runs that stand clear of each other, and then the rule
    comes down to sorting each run by row.
    """
    distances, rows = candidates
    starts_run = np.ones(distances.shape, bool)
    starts_run[:, 1:] = ~as_near(distances[:, 1:], distances[:, :-1])
    order: Rows = ((starts_run.cumsum(axis=1) << 32) + rows).argsort(axis=1)[:, :count]
    run_start = np.maximum.accumulate(np.where(starts_run, distances, 0), axis=1)
    for line in np.flatnonzero(~as_near(distances, run_start).all(axis=1)):
        checkpoint()
        order[line] = _one_by_one(distances[line].tolist(), rows[line].tolist(), count)
    return order


def _rearranged(distances: Floats, rows: Rows, columns: Rows) -> Neighbours:
    places = columns + np.arange(len(columns))[:, None] * distances.shape[1]
    return Neighbours(distances.take(places), rows.take(places))
