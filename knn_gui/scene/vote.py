"""The outcome of a neighbourhood where the target is classes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from knn_gui.core import knn
from knn_gui.core.arrays import Codes, Counts, Flags, Floats
from knn_gui.core.fast.threads import blocks
from knn_gui.core.fast.votes import Tally
from knn_gui.core.model import Model
from knn_gui.core.neighbours import Neighbours
from knn_gui.core.target import Classes
from knn_gui.messages import Progress, part_of
from knn_gui.scene.neighbourhood import Neighbourhood

_VALUES_AT_ONCE = 200_000


@dataclass(frozen=True, eq=False)
class Vote(Neighbourhood):
    """It is counted by the plain rules of `core.knn`."""

    model: Model[Classes]
    truth: int | None = None
    """The real class, when the place is a labelled point."""

    @cached_property
    def codes(self) -> Codes:
        codes: Codes = self.model.target.values[self.ranking.rows[0]]
        return codes

    @cached_property
    def winner(self) -> int:
        return knn.winner(self._votes, self.model.settings.nearest_wins)

    @cached_property
    def leaders(self) -> list[int]:
        """The classes that share the top vote."""
        return sorted(knn.leaders(self._votes))

    @property
    def vote_tie(self) -> bool:
        return len(self.leaders) > 1

    @cached_property
    def counts(self) -> Counts:
        """How many of the k each class has."""
        return np.bincount(self.codes[: self.k], minlength=self.model.target.count)

    @cached_property
    def shares(self) -> Floats:
        votes = self.votes_after(self.k)
        return votes / float(votes.sum())

    def votes_after(self, count: int) -> Floats:
        """Each class's vote once the first `count` neighbours are counted."""
        votes = np.bincount(self.codes[:count], self.weights[:count], self.model.target.count)
        return votes.astype(np.float64)

    @cached_property
    def by_k(self) -> tuple[Codes, Flags]:
        """The winner at k = 1, 2, 3 and so on, and whether it won a tie."""
        winners, tied = self.model.target.winners_by_k(self.ranking, self.model.settings)
        return winners[0], tied[0]

    @cached_property
    def _votes(self) -> dict[int, float]:
        return knn.count_votes(self.codes[: self.k], self.weights)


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
