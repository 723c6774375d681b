"""The data that suites share."""

import numpy as np
from sklearn.datasets import make_moons


def moons(count: int, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Two interleaved half circles, with enough noise that they overlap."""
    return make_moons(count, noise=0.3, random_state=seed)


def axes_around(points: np.ndarray, width: int = 1024, height: int = 768) -> list[np.ndarray]:
    """The pixels of a view that shows every point, with a small border."""
    low, high = points.min(axis=0), points.max(axis=0)
    border = (high - low) / 20
    return list(map(np.linspace, low - border, high + border, (width, height)))


def only_ties_differ(model, pixels: np.ndarray) -> bool:
    """The peers choose freely among equally near points, so only there may they differ."""
    distances = model.index.neighbours(pixels, model.k + 1).distances
    return np.allclose(distances[:, -1], distances[:, -2], rtol=1e-10, atol=0)
