"""Marker outlines of about equal weight to the eye, around the origin with a radius of 1."""

import numpy as np
from matplotlib.path import Path

from knn_gui.core.arrays import Floats
from knn_gui.scene.dataset import Marker


def _polygon(corners: Floats) -> Path:
    return Path(np.vstack([corners, corners[:1]]), closed=True, readonly=True)


def _regular(radii: list[float], first_angle: float) -> Path:
    angles = np.radians(first_angle) + np.linspace(0, 2 * np.pi, len(radii), endpoint=False)
    return _polygon(np.column_stack([np.cos(angles), np.sin(angles)]) * np.array(radii)[:, None])


def _plus(angle: float) -> Path:
    arm = np.array([1.2 - 0.44j, 1.2 + 0.44j, 0.44 + 0.44j])
    corners = np.concatenate([arm * 1j**turn for turn in range(4)]) * np.exp(1j * np.radians(angle))
    return _polygon(np.column_stack([corners.real, corners.imag]))


RING = _regular([1.0] * 32, 0)
STAR = _regular([1.0, 0.46] * 5, 90)
OUTLINES = {
    Marker.CIRCLE: RING,
    Marker.SQUARE: _regular([1.26] * 4, 45),
    Marker.TRIANGLE: _regular([1.4] * 3, 90),
    Marker.DIAMOND: _regular([1.26] * 4, 0),
    Marker.DOWN: _regular([1.4] * 3, 270),
    Marker.PLUS: _plus(0),
    Marker.CROSS: _plus(45),
    Marker.PENTAGON: _regular([1.15] * 5, 90),
    Marker.LEFT: _regular([1.4] * 3, 180),
    Marker.RIGHT: _regular([1.4] * 3, 0),
}
