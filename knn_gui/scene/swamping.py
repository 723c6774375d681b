"""Noticing that one feature's units drown the rest, and the scaling to offer for it."""

from dataclasses import replace
from typing import Any

import numpy as np

from knn_gui.core.model import Model
from knn_gui.core.scaling import Scaling
from knn_gui.messages import Progress, part_of
from knn_gui.scene.analysis import TESTING, Analysis
from knn_gui.scene.jobs import Job
from knn_gui.scene.scene import Scene

_SWAMPING_SPREAD = 10.0
"""A feature whose spread is this many times the usual one drowns the rest."""


def swamping_feature(analysis: Analysis) -> int | None:
    """The feature whose units drown the others that vote, if there is one."""
    job = Job("swamping", analysis.geometry, lambda progress: _swamping_column(analysis.model))
    widest = analysis.result(job)
    return None if widest is None else analysis.scene.voting[widest]


def _swamping_column(model: Model[Any]) -> int | None:
    points = model.points[:: len(model.points) // 2000 + 1]
    if len(points) < 6 or model.space.ignores_units:
        return None
    spreads = points.std(axis=0) / model.space.scaler.divisor
    widest = int(spreads.argmax())
    others = np.delete(spreads, widest)
    others = others[others > 0]
    swamps = (
        len(others) > 0
        and spreads[widest] > _SWAMPING_SPREAD * np.median(others)
        and spreads[widest] > np.linalg.norm(others)
    )
    return widest if swamps else None


def offered_scaling(scene: Scene) -> Scaling:
    """Under min-max scaling only an outlier can make one feature swamp the rest."""
    return Scaling.ZSCORE if scene.settings.scaling is Scaling.MINMAX else Scaling.MINMAX


def scaling_job(analysis: Analysis) -> Job[tuple[float, float]]:
    """The error rate as it is, and with the scaling on offer. See `testable_k`."""
    test, scene = analysis.test_job(), analysis.scene
    scaled = replace(scene, settings=replace(scene.settings, scaling=offered_scaling(scene)))

    def run(progress: Progress) -> tuple[float, float]:
        before = test.run(part_of(progress, 0, 2))
        after = Analysis(scaled).test_job().run(part_of(progress, 1, 2))
        return float(before.error_rates[0]), float(after.error_rates[0])

    return Job("scaling", test.inputs, run, TESTING, layout=test.inputs)
