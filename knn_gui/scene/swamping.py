"""Noticing that one feature's units drown the rest, and the scaling to offer for it."""

from typing import Any

import numpy as np

from knn_gui.core.model import Model
from knn_gui.core.scaling import Scaling
from knn_gui.scene.scene import Scene

_SWAMPING_SPREAD = 10.0
"""A feature whose spread is this many times the usual one drowns the rest."""


def swamping_column(model: Model[Any]) -> int | None:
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
