"""The plane of the first two principal components, after scaling."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.core.scaling import Scaler, centred_blocks, mean_row
from knn_gui.messages import N_, Progress, _
from knn_gui.messages.numbers import percent
from knn_gui.scene.planes.basis import Basis, PlaneKind
from knn_gui.scene.planes.plane import Plane
from knn_gui.scene.vote import Vote

if TYPE_CHECKING:
    from knn_gui.scene.scene import Scene

_PASSES, _DIRECTIONS_A_PASS = 8, 24
_MOST_FEATURES_AT_ONCE = 1024
_NOISE = 1e-13


class Components(Plane):
    title = N_("Principal components")

    @classmethod
    def fit(cls, scene: "Scene", vote: Vote | None, progress: Progress) -> Basis:
        rows = scene.training_data.points
        points = rows[:, scene.spanned] if scene.data.categories else scene.voting_part(rows)
        divisor = Scaler.fit(points, scene.settings.scaling).divisor
        axes, shares = widest_directions(points, divisor, np.empty((0, len(divisor))), progress)
        return slanted(
            PlaneKind.COMPONENTS, scene, axes, divisor, mean_row(rows), shares=tuple(shares)
        )

    @property
    def names(self) -> tuple[str, ...]:
        name = _("component {number} ({share} of the spread)")
        return tuple(
            name.format(number=number, share=percent(share, 0.0, 1.0))
            for number, share in enumerate(self.basis.shares, 1)
        )

    @property
    def description(self) -> str:
        return _("A cut through {place}, along the two directions of widest spread.")


def slanted(
    kind: PlaneKind, scene: "Scene", axes: Floats, divisor: Floats, centre: Floats, **facts: Any
) -> Basis:
    """The basis of two perpendicular `axes` among the scaled numbers that vote."""
    directions, units = np.zeros((2, len(centre))), np.ones(len(centre))
    # Else a constant feature would pick up rounding from every click.
    directions[:, scene.spanned] = np.where(abs(axes) < _NOISE, 0, axes) * divisor
    units[list(scene.spanned)] = divisor
    return Basis(kind, directions, centre, units, **facts)


def widest_directions(
    points: Floats, divisor: Floats, taken: Floats, progress: Progress
) -> tuple[Floats, list[float]]:
    """The two of greatest variance that are perpendicular to those `taken`, and their shares of it.

    Some directions are multiplied by the scatter matrix, and the results are tried next (block
    Lanczos). That is linear in the table, and exact for up to 192 features.
    """
    scatter = _Scatter(points, divisor, progress)
    tried, images = taken.T, np.empty((len(divisor), 0))
    fresh = np.random.default_rng(0).normal(size=(len(divisor), _DIRECTIONS_A_PASS))
    for _pass in range(_PASSES):
        trial = np.linalg.qr(np.hstack([tried, fresh]))[0][:, tried.shape[1] :]
        if not trial.size:
            break
        fresh = scatter.times(trial)
        tried, images = np.hstack([tried, trial]), np.hstack([images, fresh])
    tried = tried[:, len(taken) :]
    values, vectors = np.linalg.eigh(tried.T @ images)
    axes = (tried @ vectors[:, :-3:-1]).T
    # Which way an axis points is a matter of chance, unless it is settled.
    largest = np.take_along_axis(axes, abs(axes).round(9).argmax(axis=1)[:, None], axis=1)
    shares = (values[:-3:-1] / (scatter.trace or 1)).clip(0, 1).round(12)
    return axes * np.sign(largest), shares.tolist()


class _Scatter:
    """The scaled scatter matrix. With very many features, a pass for each product is cheaper."""

    def __init__(self, points: Floats, divisor: Floats, progress: Progress) -> None:
        self._points, self._divisor, self._progress = points, divisor, progress
        self._rows_done, self._matrix = 0, None
        if len(divisor) <= _MOST_FEATURES_AT_ONCE:
            self._matrix = sum((block.T @ block for block in self._blocks()), np.diag(0 * divisor))
            self.trace = float(self._matrix.trace())
        else:
            self.trace = sum(float(np.vdot(block, block)) for block in self._blocks())

    def times(self, directions: Floats) -> Floats:
        if self._matrix is not None:
            return self._matrix @ directions
        return sum((block.T @ (block @ directions) for block in self._blocks()), 0 * directions)

    def _blocks(self) -> Iterator[Floats]:
        passes = 1 if len(self._divisor) <= _MOST_FEATURES_AT_ONCE else 1 + _PASSES
        for block in centred_blocks(self._points):
            self._progress(self._rows_done / passes / len(self._points))
            self._rows_done += len(block)
            block /= self._divisor
            yield block
