"""`knn.nearest` for many queries at once, from candidates that are sorted by distance."""

import heapq

import numpy as np

from knn_gui.core.arrays import Floats, Rows
from knn_gui.core.fast.threads import checkpoint
from knn_gui.core.knn import as_near
from knn_gui.core.neighbours import Neighbours


def by_distance(distances: Floats, rows: Rows) -> Neighbours:
    """Each line sorted by distance alone, with equal distances in any order."""
    if (distances[:, 1:] >= distances[:, :-1]).all():
        return Neighbours(distances, rows)
    return _rearranged(distances, rows, distances.argsort(axis=1))


def in_order(candidates: Neighbours, count: int) -> Neighbours:
    """The first `count` neighbours, from candidates that are sorted by distance.

    The candidates must include every row as near as the last neighbour. They are changed in place.

    >>> in_order(Neighbours(np.array([[0.3 - 0.1, 0.5 - 0.3]]), np.array([[1, 0]])), 1).rows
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
