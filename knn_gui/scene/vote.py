"""The vote at one place, with all that is needed to show it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from knn_gui.core.arrays import Codes, Counts, Flags, Floats, Rows
from knn_gui.core.metrics import feature_shares
from knn_gui.core.model import Model, Neighbours, Tally
from knn_gui.core.voting import vote_weights

LEFT_OUT_SHOWN = 3
"""How many of the points that just miss the vote are listed after those that make it."""


@dataclass(frozen=True, eq=False)
class Vote:
    """The nearest points to one place, nearest first: the k that vote, then some that do not."""

    point: Floats
    """The place, with a value for every feature of the scene."""
    place: Floats
    """The same, on the features that vote."""
    model: Model
    ranking: Neighbours
    """Its rows are the model's."""
    rows: Rows
    """The same rows, as the scene counts them."""
    truth: int | None = None
    """The real class, when the place is a labelled point."""
    without: int | None = None
    """The model's row that has no vote, because it is the point being classified."""

    @property
    def k(self) -> int:
        return min(self.model.settings.k, len(self.rows))

    @property
    def listed(self) -> int:
        """How many points a table shows."""
        return min(self.k + LEFT_OUT_SHOWN, len(self.rows))

    @property
    def distances(self) -> Floats:
        distances: Floats = self.ranking.distances[0]
        return distances

    @cached_property
    def codes(self) -> Codes:
        codes: Codes = self.model.codes[self.ranking.rows[0]]
        return codes

    @property
    def radius(self) -> float:
        """The distance to the k-th neighbour."""
        return float(self.distances[self.k - 1])

    @cached_property
    def weights(self) -> Floats:
        """Of each of the k votes."""
        weights: Floats = vote_weights(self.distances[None, : self.k], self.model.settings.weights)
        return weights.ravel()

    def votes_after(self, count: int) -> Floats:
        """Each class's vote once the first `count` neighbours are counted."""
        votes = np.bincount(self.codes[:count], self.weights[:count], self.model.class_count)
        return votes.astype(np.float64)

    @property
    def winner(self) -> int:
        return int(self._tally.winners[0])

    @property
    def counts(self) -> Counts:
        counts: Counts = self._tally.counts[0]
        return counts

    @property
    def shares(self) -> Floats:
        shares: Floats = self._tally.shares[0]
        return shares

    @property
    def leaders(self) -> Rows:
        """The classes that share the top vote."""
        return np.flatnonzero(self._tally.leaders[0])

    @property
    def vote_tie(self) -> bool:
        return bool(self._tally.tied[0])

    @property
    def distance_tie(self) -> bool:
        """Whether a point is left out although it is as near as the k-th."""
        return bool(self.ranking.tied_past(self.k)[0])

    @cached_property
    def by_k(self) -> tuple[Codes, Flags]:
        """The winner at k = 1, 2, 3 and so on, and whether it won a tie."""
        winners, tied = self.model.winners_by_k(self.ranking)
        return winners[0], tied[0]

    @cached_property
    def feature_shares(self) -> Floats:
        """Each voting feature's share of the distance to the k neighbours."""
        differences = self.place - self.model.points[self.ranking.rows[0, : self.k]]
        return feature_shares(differences / self.model.scaler.divisor, self.model.settings.power)

    @cached_property
    def _tally(self) -> Tally:
        return self.model.tally(self.ranking.first(self.k))
