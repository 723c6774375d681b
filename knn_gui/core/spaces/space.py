"""A metric fitted to the training rows, with all that follows from its distance."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

import numpy as np

from knn_gui.core.arrays import Flags, Floats
from knn_gui.core.scaling import Scaler, row_blocks
from knn_gui.messages import Progress, _, unwatched
from knn_gui.messages.numbers import coordinates

ENDLESS = 1e4
"""An outline that has no end is drawn this many times as far as its size suggests."""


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
    ignores_units: ClassVar[bool] = False
    """Whether scaling makes no difference to it."""
    power: float | None = None
    """The Minkowski power by which `fast` may bound the distance. With None it measures all."""

    def __init__(self, points: Floats, scaler: Scaler, p: float) -> None:
        self.scaler = scaler

    @classmethod
    def described(cls, p: float) -> str:
        return _(cls.phrase).format(p=p)

    @classmethod
    def check_size(cls, rows: int, features: int) -> None:
        """Refuse training rows that are too few to fit the space on."""
        return

    @property
    def note(self) -> str | None:
        """What the user should know of how the space was fitted."""
        return None

    @abstractmethod
    def distances(self, queries: Floats, points: Floats) -> Floats:
        """Shape (m, n): from m queries to n points, shared (n, d) or each one's own (m, n, d)."""

    @abstractmethod
    def operations(self, query: Floats, points: Floats) -> list[Operation]:
        """The steps from the scaled rows to their distances."""

    @abstractmethod
    def feature_parts(self, query: Floats, points: Floats) -> Floats:
        """Shape (n, d): each feature's share of each distance. A row adds up to 1, or is all 0."""

    def feature_shares(self, query: Floats, points: Floats) -> Floats:
        """The same for all the distances together."""
        query = self.scaler.within_range(query)
        return shares_of(self.distances(query[None], points)[0] @ self.feature_parts(query, points))

    def straightened(self, differences: Floats) -> Floats:
        """Differences between rows, in the units in which the space treats all directions alike."""
        return differences / self.scaler.divisor

    def subtraction(self, query: Floats, points: Floats) -> Operation:
        """The first of most spaces' operations."""
        differences = (self.scaler.within_range(query) - points) / self.scaler.divisor
        sentence = _("Subtract every point from the query {query}, feature by feature.")
        sentence = sentence.format(query=coordinates(self.scaler.transform(query)))
        code, every = "diff = query - X", np.ones(points.shape, bool)
        return Operation("subtract", _("Subtract"), sentence, code, differences, "Δ{}", every)

    def outline(self, centre: Floats, radius: float, directions: Floats, corners: int) -> Floats:
        """A closed line through the rows at `radius` from `centre`, in a plane through it.

        Its corners are given as steps from the centre along the plane's one or two `directions`.
        This holds where distance grows evenly along each ray. `corners` is a multiple of 8.
        """
        angles = np.linspace(0, 2 * np.pi, corners + 1)
        rays = np.column_stack([np.cos(angles), np.sin(angles)])
        if len(directions) == 1:
            rays = np.array([[-1.0], [1.0]])
        straight = self.straightened(directions)
        sizes = np.abs(straight).max(axis=1)
        sizes[sizes == 0] = 1
        # Rays that are evenly spread once straightened follow even a thin ellipse.
        _left, stretches, turn = np.linalg.svd(straight.T / sizes, len(centre) < len(sizes))
        stretches = np.pad(stretches, (0, len(sizes) - len(stretches))).clip(1 / ENDLESS)
        rays = rays @ (turn.T / stretches @ turn) / sizes
        lengths = self.distances(np.zeros((1, len(centre))), rays @ directions).T
        return np.asarray(rays * (radius / np.maximum(lengths, 1 / ENDLESS)))


class Mapped(Space):
    """A space whose distance grows with the Euclidean distance between mapped rows.

    That lets `fast` search it as it does Euclidean space.
    """

    @abstractmethod
    def places(self, rows: Floats) -> Floats:
        """The rows, mapped."""

    def all_places(self, points: Floats, progress: Progress = unwatched) -> Floats:
        """A whole table mapped, with no second copy of it on the way."""
        places = np.empty(points.shape)
        for part in row_blocks(points):
            progress(0.0)
            places[part] = self.places(points[part])
        return places

    @abstractmethod
    def least_distance(self, lengths: Floats, queries: Floats) -> Floats:
        """What a distance from each query is at least, if its places are so far apart."""


def shares_of(parts: Floats) -> Floats:
    """Each part of its row's total, or 0 where there is none."""
    totals = parts.sum(axis=-1, keepdims=True)
    return np.asarray(parts / np.where(totals > 0, totals, 1))
