"""A metric fitted to the training rows, with all that follows from its distance."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

import numpy as np

from knn_gui.core.arrays import Flags, Floats
from knn_gui.core.scaling import Scaler
from knn_gui.messages import _


class Operation(NamedTuple):
    """One step of working out the distances from a query to n points."""

    kind: str
    """A name for programs, which is never translated."""
    title: str
    sentence: str
    code: str
    """NumPy on `X` and `query`, both scaled. The last operation's defines `distances`."""
    values: Floats
    """Its results: shape (n,), or (n, features) with one for each feature."""
    header: str = ""
    """Of their column; {} stands for a feature's name."""
    differences: Flags | None = None
    """Which features' differences it uses, shape (n, features); None if it is not about them."""


class Space(ABC):
    """Rows are in the data's own units. `p` counts only for a metric that has a parameter."""

    title: ClassVar[str]
    """In a list of metrics, marked for translation."""
    phrase: ClassVar[str]
    """In a sentence, marked for translation. It may have a field for `p`."""
    power: float | None = None
    """The Minkowski power by which `fast` may bound the distance. With None it measures all."""

    def __init__(self, points: Floats, scaler: Scaler, p: float) -> None:
        self.scaler = scaler

    @classmethod
    def described(cls, p: float) -> str:
        return _(cls.phrase).format(p=p)

    @abstractmethod
    def distances(self, queries: Floats, points: Floats) -> Floats:
        """Shape (m, n): from m queries to n points, shared (n, d) or each one's own (m, n, d)."""

    @abstractmethod
    def operations(self, query: Floats, points: Floats) -> list[Operation]:
        """The steps from the scaled rows to their distances."""

    @abstractmethod
    def feature_shares(self, query: Floats, points: Floats) -> Floats:
        """Each feature's share of the distances. They add up to 1, or are all 0."""

    def outline(self, centre: Floats, radius: float, corners: int) -> Floats:
        """A closed line through the rows at `radius` from `centre`, on one or two features.

        This holds where distance grows evenly along each ray. `corners` is a multiple of 8.
        """
        angles = np.linspace(0, 2 * np.pi, corners + 1)
        rays = np.column_stack([np.cos(angles), np.sin(angles)])
        if len(centre) == 1:
            rays = np.array([[-1.0], [1.0]])
        rays *= self.scaler.divisor
        lengths = self.distances(np.zeros((1, len(centre))), rays).T
        return np.asarray(centre + rays * (radius / lengths))
