"""The votes at many places, with their neighbours and ties, a batch of places to a search."""

from collections.abc import Iterator
from typing import NamedTuple

from knn_gui.core.arrays import Flags, Floats
from knn_gui.core.fast.threads import blocks
from knn_gui.core.fast.votes import Tally
from knn_gui.core.model import Model
from knn_gui.core.neighbours import Neighbours
from knn_gui.core.target import Classes
from knn_gui.messages import Progress, part_of

_VALUES_AT_ONCE = 200_000


class VoteBatch(NamedTuple):
    """A line for each place of one batch."""

    voters: Neighbours
    tally: Tally
    distance_ties: Flags
    """Whether a point is left out although it is as near as the k-th."""


def vote_batches(model: Model[Classes], places: Floats, progress: Progress) -> Iterator[VoteBatch]:
    k = model.k
    parts = blocks(len(places), _VALUES_AT_ONCE // (k + model.target.count))
    for number, part in enumerate(parts):
        count, watch = min(k + 1, len(model.points)), part_of(progress, number, len(parts))
        found = model.index.neighbours(places[part], count, progress=watch)
        voters = found.first(k)
        yield VoteBatch(voters, model.target.tally(voters, model.settings), found.tied_past(k))
