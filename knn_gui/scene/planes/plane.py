"""The way between whole rows and places in the picture."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

import numpy as np

from knn_gui.core.arrays import Codes, Floats
from knn_gui.core.scaling import Scaling

if TYPE_CHECKING:
    from knn_gui.scene.scene import Scene


class Plane(ABC):
    """Rows have the shape (n, features of the scene), and places (n, 2).

    One plane serves for as long as the scene's data, features and hold-out stand.
    """

    names: tuple[str, ...]
    """Of the axes. With only one, height in the picture is not a value."""
    features: tuple[int, ...] = ()
    """Those along the axes, if the axes are features."""
    hides_nothing = False
    """Whether places are the features that vote, so that regions and outlines can be drawn."""

    def __init__(self, scene: "Scene") -> None:
        self._scene = scene

    @classmethod
    @abstractmethod
    def suits(cls, scene: "Scene") -> bool: ...

    @abstractmethod
    def to_plane(self, rows: Floats, codes: Codes | None = None) -> Floats:
        """Where points (with `codes`) or queries (without) are drawn."""

    @abstractmethod
    def from_plane(self, places: Floats, through: Floats | None = None) -> Floats:
        """A whole row for each place: on this plane, or on the parallel one `through` a row."""

    @property
    def is_strip(self) -> bool:
        return len(self.names) == 1

    def holds(self, row: Floats) -> bool:
        """Whether a row lies on the plane."""
        return bool(np.allclose(self.from_plane(self.to_plane(row[None])), row, rtol=1e-9, atol=0))

    def moved_point(self, row: Floats, place: Floats) -> Floats:
        """A labelled point's row, once it is dragged to a place."""
        return self.from_plane(place[None], through=row).ravel()

    def units(self, scaling: Scaling) -> Floats:
        """For each axis, the length that counts as a distance of 1."""
        return np.ones(len(self.names))
