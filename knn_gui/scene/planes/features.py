"""Planes whose axes are features, a pair or one along a strip, and which pair to open on."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from knn_gui.core.arrays import Codes, Floats
from knn_gui.core.scaling import Scaler, Scaling, centred_blocks, row_blocks
from knn_gui.messages import N_, Progress, _
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.planes.basis import Basis, PlaneKind
from knn_gui.scene.planes.plane import Plane
from knn_gui.scene.variables import features_of
from knn_gui.scene.vote import Vote

if TYPE_CHECKING:
    from knn_gui.scene.scene import Scene

_COLLINEAR = 1e-7
"""Two shown features that differ by less than this share of their spread count as one."""
_SAMPLE_ROWS = 400
_SHORTLIST = 16
_NEARNESS = 0.3
"""The distance, in standard deviations, at which points stop counting as near."""


class Pair(Plane):
    """The hidden features follow the shown ones by least squares.

    So a longer bill comes with a heavier penguin, and a row is like the points around it. With one
    feature it is a strip.
    """

    title = N_("Pair of features")

    def __init__(self, scene: "Scene", basis: Basis | None = None) -> None:
        super().__init__(scene, basis)
        self.features, self.hides_nothing = scene.axes, scene.hides_nothing

    @classmethod
    def fit(cls, scene: "Scene", vote: Vote | None, progress: Progress) -> Basis:
        axes, width = list(scene.axes), len(scene.data.features)
        slopes = np.zeros((len(axes), width))
        if len(scene.data) and len(axes) < width:
            points = scene.training_data.points
            shown = np.vstack(list(centred_blocks(points[:, axes])))
            units = np.abs(shown).max(axis=0)
            units[units < 1e-200] = np.inf
            solver = np.linalg.pinv(shown / units, _COLLINEAR)
            for part, block in zip(row_blocks(points), centred_blocks(points), strict=True):
                progress(part.start / len(points))
                slopes += solver[:, part] @ block
            slopes /= units[:, None]
        slopes[:, features_of(scene.data.categories)] = 0
        if scene.data.recipe and scene.data.recipe.has_noise_features:
            # Noise follows nothing. Its chance slopes would lead each place to its own points.
            slopes[:, 2:] = 0
        slopes[:, axes] = np.eye(len(axes))
        return Basis(PlaneKind.PAIR, slopes)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._scene.data.features[axis] for axis in self.features)

    @property
    def description(self) -> str:
        if len(self._scene.spanned) < len(self._scene.voting):
            return _("A cut through {place}, all over which the categories keep their values.")
        if (recipe := self._scene.data.recipe) and recipe.has_noise_features:
            return _("A cut through {place}, all over which hidden noise keeps its values.")
        return _("A cut through {place}, on which hidden features follow those shown.")

    def to_plane(self, rows: Floats, codes: Codes | None = None) -> Floats:
        if self.features == (0, 1) and rows.shape[1] == 2:
            return rows
        if not self.is_strip:
            return rows[:, self.features]
        return self._in_lanes(rows[:, self.features[0]], codes)

    def from_plane(self, places: Floats, through: Floats | None = None) -> Floats:
        """The shown values keep every digit."""
        if len(self.features) == len(self._scene.data.features):
            rows = np.empty((len(places), len(self.features)))
        else:
            rows = super().from_plane(places, through)
        rows[:, self.features] = places[:, : len(self.features)]
        return rows

    def moved_point(self, row: Floats, place: Floats) -> Floats:
        """Hidden values that do not vote were measured, and stay."""
        if not self.hides_nothing:
            return super().moved_point(row, place)
        moved = row.copy()
        moved[list(self.features)] = place[: len(self.features)]
        return moved

    def units(self, scaling: Scaling) -> Floats:
        shown, held_out = self._scene.data.points[:, self.features], self._scene.held_out
        return Scaler.fit(shown if held_out is None else shown[~held_out], scaling).divisor

    @cached_property
    def _reading(self) -> Floats:
        return 1.0 * np.equal.outer(np.arange(len(self._scene.data.features)), self.features)


def clearest_axes(data: Dataset, among: Sequence[int] | None = None) -> tuple[int, ...]:
    """The two numbers on which points are most often near points of their own class."""
    numbers = data.numeric(range(len(data.features)) if among is None else among)
    if len(numbers) <= 2 or len(data) < 2:
        return numbers[:2]
    rows = np.random.default_rng(0).choice(len(data), min(len(data), _SAMPLE_ROWS), replace=False)
    points, codes = data.points[rows][:, numbers], data.codes[rows]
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
    return (numbers[y], numbers[x]) if spread[y] > 2 * spread[x] else (numbers[x], numbers[y])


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
