"""The whole row that a place in the picture stands for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.core.limits import MAX_VALUE

_COLLINEAR = 1e-7
"""Two shown features that differ by less than this share of their spread count as one."""


@dataclass(frozen=True, eq=False)
class Plane:
    """The hidden features follow the shown ones by least squares, from the mean of the points.

    So a longer bill comes with a heavier penguin, and a row is like the points around it.

    >>> plane = Plane.fit(np.array([[0.0, 0, 1], [1, 0, 3], [0, 1, 0]]), axes=(0, 1))
    >>> plane.rows_at(np.array([[2.0, 2.0]])).round(9).tolist()
    [[2.0, 2.0, 3.0]]
    """

    axes: list[int]
    origin: Floats
    slopes: Floats
    """For each axis, how much every feature changes with one unit along it."""

    @classmethod
    def fit(cls, points: Floats, axes: Sequence[int]) -> Self:
        axes, width = list(axes), points.shape[1]
        if len(points) == 0 or len(axes) == width:
            return cls(axes, np.zeros(width), np.eye(width)[axes])
        # Measured from one of the points, a constant feature is exactly 0, and no offset rounds.
        offsets = points - points[0]
        mean = offsets.mean(axis=0)
        shown = offsets[:, axes] - mean[axes]
        units = np.abs(shown).max(axis=0)
        units[units < 1e-200] = np.inf
        slopes = np.linalg.pinv(shown / units, _COLLINEAR) @ offsets / units[:, None]
        return cls(axes, points[0] + mean, slopes)

    def rows_at(self, places: Floats, through: Floats | None = None) -> Floats:
        """A whole row for each place: on this plane, or on the parallel one `through` a row."""
        origin = self.origin if through is None else through
        rows: Floats = origin + (places - origin[self.axes]) @ self.slopes
        rows = rows.clip(-MAX_VALUE, MAX_VALUE)
        rows[:, self.axes] = places
        return rows

    def holds(self, row: Floats) -> bool:
        """Whether a row's hidden values are those that follow from its shown ones."""
        return bool(np.allclose(self.rows_at(row[None, self.axes]), row, rtol=1e-9, atol=0))
