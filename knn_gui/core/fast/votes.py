"""The vote of `core.knn` as arithmetic without branches, for many queries and every k at once."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from knn_gui.core.arrays import Codes, Counts, Flags, Floats
from knn_gui.core.knn import LEAST_DIVISOR, as_near
from knn_gui.core.settings import Settings

_CELLS = 1 << 20
"""How many running totals are held at once."""


class Tally(NamedTuple):
    """The vote at each query. The last three have a column for each class."""

    winners: Codes
    tied: Flags
    leaders: Flags
    """The classes that share the top vote."""
    counts: Counts
    shares: Floats


def inverse_distance(distance: Any, nearest: Any) -> Any:
    """The weight of 1/d that `knn.weigh` gives, for numbers or arrays."""
    return (distance == 0) + (nearest > 0) / np.maximum(distance, LEAST_DIVISOR)


def leads(vote: Any, top: Any) -> Any:
    """Whether a class's vote equals the top vote, give or take rounding."""
    return as_near(top, vote)


def tally(distances: Floats, codes: Codes, class_count: int, settings: Settings) -> Tally:
    """The vote among all the neighbours on each line, whose classes are `codes`."""
    shape = len(codes), class_count
    cells = _cells_of(codes, class_count)
    counts = np.bincount(cells, minlength=len(codes) * class_count).reshape(shape)
    votes: NDArray[Any] = counts
    if settings.by_distance:
        weights = inverse_distance(distances, distances[:, :1])
        votes = np.bincount(cells, weights.ravel(), counts.size).reshape(shape)
    by_class = np.ascontiguousarray(votes.T)
    winners, tied, leaders = _decide(by_class, _precedence(codes, class_count, settings))
    return Tally(winners, tied, leaders.T, counts, votes / by_class.sum(axis=0)[:, None])


def winners_by_k(
    distances: Floats, codes: Codes, class_count: int, settings: Settings
) -> tuple[Codes, Flags]:
    """The winner, and whether the vote is tied, as the neighbours vote one after another."""
    winners, tied = np.empty(codes.shape, np.uint8), np.empty(codes.shape, bool)
    lines, count = codes.shape
    if count == 0:
        return winners, tied
    step = max(1, _CELLS // (count * class_count))
    for start in range(0, lines, step):
        part = slice(start, start + step)
        votes = _running_votes(distances[part], codes[part], class_count, settings)
        precedence = _precedence(codes[part], class_count, settings)
        decision = _decide(votes, precedence[:, None, :])
        winners[part], tied[part] = decision[0].T, decision[1].T
    return winners, tied


def _decide(votes: NDArray[Any], precedence: NDArray[Any]) -> tuple[Codes, Flags, Flags]:
    """The winners, the ties and the leaders, from votes whose first axis is the class."""
    top = votes.max(axis=0)
    leaders = leads(votes, top) if votes.dtype.kind == "f" else votes == top
    winners = (leaders * precedence).max(axis=0).astype(np.uint8)
    return winners, leaders.sum(axis=0, dtype=np.uint8) > 1, leaders


def _precedence(codes: Codes, class_count: int, settings: Settings) -> NDArray[Any]:
    """Each class's claim to a tied vote, by query: the greatest wins. Its low byte is the class."""
    classes = np.arange(class_count, dtype=np.uint32)[:, None]
    if not settings.nearest_wins:
        return (class_count - classes) << 8 | classes
    lines, count = codes.shape
    nearness = np.zeros(lines * class_count, np.uint32)
    countdown = np.tile(np.arange(count, 0, -1, dtype=np.uint32), lines)
    np.maximum.at(nearness, _cells_of(codes, class_count), countdown)
    claims: NDArray[np.uint32] = np.ascontiguousarray(nearness.reshape(lines, class_count).T)
    return claims << 8 | classes


def _cells_of(codes: Codes, class_count: int) -> Counts:
    """Where each vote goes in a flat table with a line for each query and a cell for each class."""
    return (np.arange(len(codes))[:, None] * class_count + codes).ravel()


def _running_votes(
    distances: Floats, codes: Codes, class_count: int, settings: Settings
) -> NDArray[Any]:
    """Each class's vote after each neighbour, shaped (class, k, query)."""
    cast = np.ascontiguousarray(codes.T) == np.arange(class_count, dtype=np.uint8)[:, None, None]
    votes: NDArray[Any] = (
        cast.astype(np.int16)
        if not settings.by_distance
        else cast * np.ascontiguousarray(inverse_distance(distances, distances[:, :1]).T)
    )
    lines, count = codes.shape
    if lines * class_count < 512:
        return votes.cumsum(axis=1, out=votes)
    for rank in range(1, count):  # Many times as quick as cumsum, which adds one number at a time.
        votes[:, rank] += votes[:, rank - 1]
    return votes
