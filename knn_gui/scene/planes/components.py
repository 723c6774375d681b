"""The plane of the first two principal components, after scaling."""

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
_NOISE = 1e-13


class Components(Plane):
    title = N_("Principal components")

    @classmethod
    def fit(cls, scene: "Scene", vote: Vote | None, progress: Progress) -> Basis:
        rows = scene.training_data.points
        points = scene.voting_part(rows)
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
    """The basis of two perpendicular `axes` among the scaled features that vote."""
    directions, units = np.zeros((2, len(centre))), np.ones(len(centre))
    # Else a constant feature would pick up rounding from every click.
    directions[:, scene.voting] = np.where(abs(axes) < _NOISE, 0, axes) * divisor
    units[list(scene.voting)] = divisor
    return Basis(kind, directions, centre, units, **facts)


def widest_directions(
    points: Floats, divisor: Floats, taken: Floats, progress: Progress
) -> tuple[Floats, list[float]]:
    """The two of greatest variance that are perpendicular to those `taken`, and their shares of it.

    Each pass over the table multiplies some directions by its scatter matrix, and the results are
    tried next (block Lanczos). That is linear in the table, and exact for up to 192 features.
    """
    tried, images, total = taken.T, np.empty((len(divisor), 0)), 0.0
    fresh = np.random.default_rng(0).normal(size=(len(divisor), _DIRECTIONS_A_PASS))
    for number in range(_PASSES):
        trial = np.linalg.qr(np.hstack([tried, fresh]))[0][:, tried.shape[1] :]
        if not trial.size:
            break
        fresh = np.zeros(trial.shape)
        for block in centred_blocks(points):
            progress(number / _PASSES)
            block /= divisor
            fresh += block.T @ (block @ trial)
            total += float(np.vdot(block, block)) if number == 0 else 0
        tried, images = np.hstack([tried, trial]), np.hstack([images, fresh])
    tried = tried[:, len(taken) :]
    values, vectors = np.linalg.eigh(tried.T @ images)
    axes = (tried @ vectors[:, :-3:-1]).T
    # Which way an axis points is a matter of chance, unless it is settled.
    largest = np.take_along_axis(axes, abs(axes).round(9).argmax(axis=1)[:, None], axis=1)
    shares = (values[:-3:-1] / (total or 1)).clip(0, 1).round(12)
    return axes * np.sign(largest), shares.tolist()
