"""Plain kNN, for one query: measure every distance, put the points in order, let the first k vote.

These are the rules. Everything in `fast` only reaches the same results sooner.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from knn_gui.core.arrays import Codes, Floats

TOLERANCE = 1e-11
"""Distances or votes within this fraction are equal, as 0.5 - 0.3 and 0.3 - 0.1 are by hand."""
LEAST_DIVISOR = 1e-300
"""Below this, 1 / d would overflow."""


def euclidean(query: Floats, points: Floats) -> Floats:
    return np.asarray(np.sqrt(((points - query) ** 2).sum(axis=1)))


def classify(
    points: Floats,
    classes: Codes,
    query: Floats,
    k: int,
    distance: Callable[[Floats, Floats], Floats] = euclidean,
    by_distance: bool = False,
    nearest_wins: bool = True,
) -> int:
    """The class that wins at the query.

    >>> points = np.array([[1.0, 2.0], [1.2, 0.1], [0.1, 1.4], [0.3, 3.5]])
    >>> classify(points, np.array([0, 0, 1, 1]), np.array([1.1, 0.3]), k=3)
    0
    """
    distances = distance(query, points)
    rows = nearest(distances, k)
    weights = weigh(distances[rows], by_distance)
    return winner(count_votes(classes[rows], weights), nearest_wins)


def as_near(distance: Any, nearest: Any) -> Any:
    """Whether a distance is no greater than `nearest`, give or take rounding."""
    return distance <= nearest * (1 + TOLERANCE)


def nearest(distances: Floats, k: int) -> list[int]:
    """The rows of the k neighbours. Of equally near points, the earliest row goes first."""
    rows, left = [], distances.copy()
    for _rank in range(k):
        equally_near = np.flatnonzero(as_near(left, left.min()))
        rows.append(int(equally_near[0]))
        left[equally_near[0]] = np.inf
    return rows


def weigh(distances: Floats, by_distance: bool) -> Floats:
    """What each neighbour's vote counts for."""
    if not by_distance:
        return np.ones(len(distances))
    if distances[0] == 0:  # 1 / 0 has no value, so the points at the query alone vote.
        return np.where(distances == 0, 1.0, 0.0)
    return 1 / np.maximum(distances, LEAST_DIVISOR)


def count_votes(classes: Codes, weights: Floats) -> dict[int, float]:
    """Each class's total, in the order in which the classes turn up."""
    votes: dict[int, float] = {}
    for code, weight in zip(classes.tolist(), weights.tolist(), strict=True):
        votes[code] = votes.get(code, 0.0) + weight
    return votes


def leaders(votes: dict[int, float]) -> list[int]:
    """The classes that share the top vote."""
    top = max(votes.values())
    return [code for code, vote in votes.items() if as_near(top, vote)]


def winner(votes: dict[int, float], nearest_wins: bool) -> int:
    """A tie goes to the leader with the nearest point, or else to the lowest class."""
    return leaders(votes)[0] if nearest_wins else min(leaders(votes))
