"""The nearest points to one place. What they predict is another matter: see `vote`."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from knn_gui.core import knn
from knn_gui.core.arrays import Floats, Rows
from knn_gui.core.model import Model
from knn_gui.core.neighbours import Neighbours
from knn_gui.messages.numbers import column_format

LEFT_OUT_SHOWN = 3
"""How many of the points that just miss the k are listed after those that make it."""


@dataclass(frozen=True, eq=False)
class Neighbourhood:
    """Nearest first: the k that count, then some that do not."""

    point: Floats
    """The place, with a value for every feature of the scene."""
    place: Floats
    """The same, on the features that vote."""
    model: Model[Any]
    ranking: Neighbours
    """Its rows are the model's."""
    rows: Rows
    """The same rows, as the scene counts them."""
    without: int | None = None
    """The model's row that does not count, because it is the point being predicted."""

    @property
    def k(self) -> int:
        return min(self.model.settings.k, len(self.rows))

    @property
    def table_length(self) -> int:
        """How many points a table shows."""
        return min(self.k + LEFT_OUT_SHOWN, len(self.rows))

    @property
    def distance_format(self) -> str:
        """With decimals that suit all the distances in a table."""
        farthest = float(self.distances[: self.table_length].max(initial=0))
        return column_format([farthest], farthest / 1000)

    @property
    def distances(self) -> Floats:
        distances: Floats = self.ranking.distances[0]
        return distances

    @property
    def radius(self) -> float:
        """The distance to the k-th neighbour."""
        return float(self.distances[self.k - 1])

    @cached_property
    def weights(self) -> Floats:
        """Of each of the k."""
        return knn.weigh(self.distances[: self.k], self.model.settings.by_distance)

    @property
    def distance_tie(self) -> bool:
        """Whether a point is left out although it is as near as the k-th."""
        return bool(self.ranking.tied_past(self.k)[0])

    @cached_property
    def feature_shares(self) -> Floats:
        """Each voting feature's share of the distance to the k neighbours."""
        neighbours = self.model.points[self.ranking.rows[0, : self.k]]
        return self.model.space.feature_shares(self.place, neighbours)

    @cached_property
    def feature_parts(self) -> Floats:
        """The same for each of the points in a table, by itself."""
        listed = self.model.points[self.ranking.rows[0, : self.table_length]]
        space = self.model.space
        return space.feature_parts(space.scaler.within_range(self.place), listed)

    def outline(self, directions: Floats, corners: int) -> Floats:
        """The steps along some `directions` to the places as far as the k-th neighbour."""
        space = self.model.space
        return space.outline(
            space.scaler.within_range(self.place), self.radius, directions, corners
        )
