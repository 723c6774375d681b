"""What is predicted. A target holds a value for each training row, and makes one of k of them."""

from dataclasses import dataclass
from typing import Any, Protocol, Self

from numpy.typing import NDArray

from knn_gui.core.arrays import Codes, Flags, Rows
from knn_gui.core.fast import votes
from knn_gui.core.neighbours import Neighbours
from knn_gui.core.settings import Settings


class Target(Protocol):
    @property
    def values(self) -> NDArray[Any]:
        """One for each training row."""

    def on(self, rows: Rows | Flags) -> Self:
        """The target of only some rows."""

    def predict(self, neighbours: Neighbours, settings: Settings) -> NDArray[Any]:
        """A value for each query, from all of its neighbours."""


@dataclass(frozen=True, eq=False)
class Classes:
    """A target that is predicted by a vote."""

    values: Codes
    count: int
    """How many classes there are. Some may have no rows."""

    def on(self, rows: Rows | Flags) -> Self:
        return type(self)(self.values[rows], self.count)

    def predict(self, neighbours: Neighbours, settings: Settings) -> Codes:
        return self.tally(neighbours, settings).winners

    def tally(self, neighbours: Neighbours, settings: Settings) -> votes.Tally:
        codes = self.values.take(neighbours.rows)
        return votes.tally(neighbours.distances, codes, self.count, settings)

    def winners_by_k(self, neighbours: Neighbours, settings: Settings) -> tuple[Codes, Flags]:
        """The winners and the ties at every k: column 0 is k = 1."""
        codes = self.values.take(neighbours.rows)
        return votes.winners_by_k(neighbours.distances, codes, self.count, settings)
