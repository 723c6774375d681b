"""Fitting the plane that the user chose, or else the one that shows the classifier better."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from knn_gui.core.model import Model
from knn_gui.core.settings import Settings
from knn_gui.core.splits import Plan
from knn_gui.core.target import Classes
from knn_gui.messages import Progress, unwatched
from knn_gui.scene.planes import PLANES, Basis, PlaneKind
from knn_gui.scene.vote import Vote

if TYPE_CHECKING:
    from knn_gui.scene.scene import Scene

_CLEARLY_BETTER = 0.10
"""The components must put this share more of the points on their own colour, to beat the pair."""
_SAMPLE_ROWS, _SAMPLE_CELLS = 2000, 400_000


def fitted_basis(scene: "Scene", vote: Vote | None, progress: Progress) -> Basis:
    """A choice that cannot be met, such as a close-up of no query, counts as none."""
    is_met = scene.plane is PlaneKind.PAIR or len(scene.spanned) > 2
    basis = PLANES[scene.plane].fit(scene, vote, progress) if scene.plane and is_met else None
    basis = basis or PLANES[_better_kind(_sampled(scene), progress)].fit(scene, vote, progress)
    assert basis is not None
    return basis


def quick_basis(scene: "Scene", vote: Vote | None) -> Basis:
    """As `fitted_basis`, but a large table's `is_rough`, unless it is fitted to a `vote`."""
    if scene.data.points.size <= _SAMPLE_CELLS or vote is not None:
        return fitted_basis(scene, vote, unwatched)
    return replace(fitted_basis(_sampled(scene), None, unwatched), is_rough=True)


def share_on_own_colour(scene: "Scene", basis: Basis) -> float:
    """Of the points, on the plane through their middle, with the scaling and no other setting."""
    data, plane = scene.training_data, PLANES[basis.kind](scene, basis)
    classes, settings = Classes(data.codes, len(data.classes)), scene.settings
    model = Model(scene.voting_part(data.points), classes, Settings(scaling=settings.scaling))
    beneath = plane.from_plane(plane.to_plane(data.points))
    return float((model.predict(scene.voting_part(beneath)) == data.codes).mean())


def _better_kind(sample: "Scene", progress: Progress) -> PlaneKind:
    if not len(sample.data) or len(sample.axes) == 1 or len(sample.spanned) <= 2:
        return PlaneKind.PAIR
    if sample.data.image and not sample.hides_nothing:  # Two pixels say nothing about an image.
        return PlaneKind.COMPONENTS
    pair, components = (
        share_on_own_colour(sample, basis)
        for kind in (PlaneKind.PAIR, PlaneKind.COMPONENTS)
        if (basis := PLANES[kind].fit(sample, None, progress))
    )
    is_better = round(components - pair, 9) >= _CLEARLY_BETTER
    return PlaneKind.COMPONENTS if is_better else PlaneKind.PAIR


def _sampled(scene: "Scene") -> "Scene":
    """With only rows that vote, and few enough of them to be quick."""
    held_out, width = scene.held_out, len(scene.data.features)
    rows = np.arange(len(scene.data)) if held_out is None else np.flatnonzero(~held_out)
    most = min(_SAMPLE_ROWS, _SAMPLE_CELLS // width)
    if len(rows) > most:
        rows = np.sort(np.random.default_rng(0).choice(rows, most, replace=False))
    return replace(
        scene, data=scene.data.subset(rows), plan=Plan(), fold=None, test_data=None, examined=None
    )
