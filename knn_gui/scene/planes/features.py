"""Planes whose axes are features, a pair or one along a strip, and which pair to open on."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from knn_gui.core.arrays import Codes, Floats
from knn_gui.core.limits import MAX_VALUE
from knn_gui.core.scaling import Scaler, Scaling
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.planes.plane import Plane

if TYPE_CHECKING:
    from knn_gui.scene.scene import Scene

_COLLINEAR = 1e-7
"""Two shown features that differ by less than this share of their spread count as one."""
_QUERY_LANE = 0.7
_CLASS_LANES = (0.3, -0.7)
_SAMPLE_ROWS = 400
_SHORTLIST = 16
_NEARNESS = 0.3
"""The distance, in standard deviations, at which points stop counting as near."""


class Pair(Plane):
    """The hidden features follow the shown ones by least squares, from the mean of the points.

    So a longer bill comes with a heavier penguin, and a row is like the points around it.
    """

    def __init__(self, scene: "Scene") -> None:
        super().__init__(scene)
        self.features, self.hides_nothing = scene.axes, scene.hides_nothing
        self.names = tuple(scene.data.features[axis] for axis in scene.axes)

    @classmethod
    def suits(cls, scene: "Scene") -> bool:
        return len(scene.axes) == 2

    def to_plane(self, rows: Floats, codes: Codes | None = None) -> Floats:
        return rows if self.features == (0, 1) and rows.shape[1] == 2 else rows[:, self.features]

    def from_plane(self, places: Floats, through: Floats | None = None) -> Floats:
        shown, (mean, slopes) = list(self.features), self._fit
        origin, values = mean if through is None else through, places[:, : len(shown)]
        rows: Floats = (origin + (values - origin[shown]) @ slopes).clip(-MAX_VALUE, MAX_VALUE)
        rows[:, shown] = values
        return rows

    def moved_point(self, row: Floats, place: Floats) -> Floats:
        """Its hidden values were measured, so they stay."""
        moved = row.copy()
        moved[list(self.features)] = place[: len(self.features)]
        return moved

    def units(self, scaling: Scaling) -> Floats:
        return Scaler.fit(self._trained(self._scene.data.points[:, self.features]), scaling).divisor

    @cached_property
    def _fit(self) -> tuple[Floats, Floats]:
        """The mean row, and for each axis how much every feature changes with one unit along it."""
        axes, width = list(self.features), len(self._scene.data.features)
        if len(self._scene.data) == 0 or len(axes) == width:
            return np.zeros(width), np.eye(width)[axes]
        points = self._trained(self._scene.data.points)
        # Measured from one of the points, a constant feature is exactly 0, and no offset rounds.
        offsets = points - points[0]
        mean = offsets.mean(axis=0)
        shown = offsets[:, axes] - mean[axes]
        units = np.abs(shown).max(axis=0)
        units[units < 1e-200] = np.inf
        slopes = np.linalg.pinv(shown / units, _COLLINEAR) @ offsets / units[:, None]
        return points[0] + mean, slopes

    def _trained(self, rows: Floats) -> Floats:
        held_out = self._scene.held_out
        return rows if held_out is None else rows[~held_out]


class Strip(Pair):
    """Each class has a lane of its own, so that none hides another."""

    @classmethod
    def suits(cls, scene: "Scene") -> bool:
        return len(scene.axes) == 1

    def to_plane(self, rows: Floats, codes: Codes | None = None) -> Floats:
        if codes is None:
            lanes = np.full(len(rows), _QUERY_LANE)
        else:
            lanes = np.linspace(*_CLASS_LANES, len(self._scene.data.classes) + 2)[1:-1][codes]
        return np.column_stack([rows[:, self.features[0]], lanes])


def clearest_axes(data: Dataset) -> tuple[int, ...]:
    """The two features on which points are most often near points of their own class."""
    if len(data.features) <= 2 or len(data) < 2:
        return tuple(range(len(data.features)))[:2]
    rows = np.random.default_rng(0).choice(len(data), min(len(data), _SAMPLE_ROWS), replace=False)
    points, codes = data.points[rows], data.codes[rows]
    spread = points.std(axis=0)
    points = (points - points.mean(axis=0)) / np.where(spread > 0, spread, 1)
    same_class = (codes[:, None] == codes).astype(np.float64)

    class_means = same_class @ points / same_class.sum(axis=1, keepdims=True)
    shortlist = np.sort(np.argsort(-class_means.var(axis=0), kind="stable")[:_SHORTLIST])
    purity = _pair_purity(points[:, shortlist], same_class)
    first, second = np.triu_indices(len(shortlist), 1)
    best = np.argmax(purity[first, second].round(6))
    x, y = int(shortlist[first[best]]), int(shortlist[second[best]])
    # Screens are wider than tall, and both axes will have one scale.
    return (y, x) if spread[y] > 2 * spread[x] else (x, y)


def _pair_purity(points: Floats, same_class: Floats) -> Floats:
    """For each pair of features, the mean share of a point's near company that is of its class."""
    # Gaussian nearness on two features is the product of the nearness on each.
    nearness = np.exp(-(((points[:, :, None] - points.T) / _NEARNESS) ** 2) / 2)
    itself = np.arange(len(points))
    nearness[itself, :, itself] = 0
    company = nearness @ nearness.transpose(0, 2, 1)
    kin = (nearness * same_class[:, None, :]) @ nearness.transpose(0, 2, 1)
    purity: Floats = (kin / (company + 1e-12)).mean(axis=0)
    return purity
