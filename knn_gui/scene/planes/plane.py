"""The way between whole rows and places in the picture."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from knn_gui.core.arrays import Codes, Floats
from knn_gui.core.limits import MAX_VALUE
from knn_gui.core.scaling import Scaling, mean_row, row_blocks
from knn_gui.messages import Progress, unwatched
from knn_gui.scene.planes.basis import Basis
from knn_gui.scene.view import View
from knn_gui.scene.vote import Vote

if TYPE_CHECKING:
    from knn_gui.scene.scene import Scene

_ROUNDING = 1e-14
_QUERY_LANE = 0.7
_CLASS_LANES = (0.3, -0.7)


class Plane(ABC):
    """A family of parallel planes. Rows have the shape (n, features of the scene), places (n, 2).

    One serves for as long as the scene's data, features, hold-out and basis stand.
    """

    title: ClassVar[str]
    """In a list of planes, marked for translation."""
    features: tuple[int, ...] = ()
    """Those along the axes, if the axes are features."""
    fading_share: ClassVar[float] = 0.9
    """This share of the points fades step by step with height. The rest are faintest."""
    hides_nothing = False
    """Whether places are the features that vote, so that all the parallel planes look alike."""

    def __init__(self, scene: "Scene", basis: Basis | None = None) -> None:
        self._scene, self._basis = scene, basis

    @cached_property
    def basis(self) -> Basis:
        """Where nothing is hidden, the scene keeps none: it is fitted if it is ever needed."""
        basis = self._basis or self.fit(self._scene, None, unwatched)
        assert basis is not None
        return basis

    @classmethod
    @abstractmethod
    def fit(cls, scene: "Scene", vote: Vote | None, progress: Progress) -> Basis | None:
        """From the rows that vote. None if the scene lacks what this kind of plane needs."""

    @property
    @abstractmethod
    def names(self) -> tuple[str, ...]:
        """Of the axes. With only one, height in the picture is not a value."""

    @property
    @abstractmethod
    def description(self) -> str:
        """What the picture is. It has a field for what the plane passes through, `place`."""

    @property
    def has_outline(self) -> bool:
        """Elsewhere the outline would enclose many points that are far off the plane."""
        return self.hides_nothing

    @property
    def is_strip(self) -> bool:
        return len(self.names) == 1

    @property
    def directions(self) -> Floats:
        return self.basis.directions

    @cached_property
    def middle(self) -> Floats:
        """The mean of the rows that vote, with the commonest of each category."""
        data = self._scene.training_data
        return data.with_commonest(mean_row(data.points))

    def to_plane(self, rows: Floats, codes: Codes | None = None) -> Floats:
        """Where points (with `codes`) or queries (without) are drawn."""
        assert self.basis.centre is not None
        places = np.empty((len(rows), 2))
        for part in row_blocks(rows):
            places[part] = (rows[part] - self.basis.centre) @ self._reading
        return places

    def from_plane(self, places: Floats, through: Floats | None = None) -> Floats:
        """A whole row for each place, on the plane `through` a row or else through the middle."""
        origin = self.middle if through is None else through
        axes = len(self.directions)
        steps = places[:, :axes] - self.to_plane(origin[None])[:, :axes]
        rows: Floats = (origin + steps @ self.directions).clip(-MAX_VALUE, MAX_VALUE)
        return rows

    def holds(self, row: Floats, through: Floats | None = None) -> bool:
        """Whether a row lies on such a plane, but for rounding."""
        origin = self.middle if through is None else through
        [beneath] = self.from_plane(self.to_plane(row[None]), origin)
        sizes = abs(row) + abs(origin)
        sizes += sizes @ abs(self._reading) @ abs(self.directions)
        return bool((abs(beneath - row) <= _ROUNDING * sizes).all())

    def moved_point(self, row: Floats, place: Floats) -> Floats:
        """A labelled point's row, once it is dragged to a place."""
        return self.from_plane(place[None], through=row).ravel()

    def units(self, scaling: Scaling) -> Floats:
        """For each axis, the length that counts as a distance of 1."""
        return np.ones(len(self.names))

    @property
    def landmarks(self) -> Floats:
        """Places that a view of all the points keeps in sight too."""
        return np.empty((0, 2))

    def view_of(self, vote: Vote) -> View | None:
        """Where to look, unless that is at all the points."""
        return None

    def _in_lanes(self, along: Floats, codes: Codes | None) -> Floats:
        """Places on a strip, in which each class has a lane, so that none hides another."""
        if codes is None:
            lanes = np.full(len(along), _QUERY_LANE)
        else:
            lanes = np.linspace(*_CLASS_LANES, len(self._scene.data.classes) + 2)[1:-1][codes]
        return np.column_stack([along, lanes])

    @cached_property
    def _reading(self) -> Floats:
        """Turns a difference between rows into one between places."""
        assert self.basis.units is not None
        return (self.directions / self.basis.units / self.basis.units).T
