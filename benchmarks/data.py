"""The data that suites share."""

import numpy as np
from scipy.ndimage import zoom
from sklearn.datasets import load_digits, make_moons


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


def large_digits(count: int) -> tuple[np.ndarray, np.ndarray]:
    """Bytes of 28×28, as MNIST has: the small digits enlarged, shifted and roughened."""
    digits, random = load_digits(), np.random.default_rng(0)
    large = np.pad(zoom(digits.images, (1, 2.5, 2.5), order=1), ((0, 0), (4, 4), (4, 4)))
    inks = ((large - 4) * 30).clip(0, 255).astype(np.float32)
    rows = random.integers(len(inks), size=count)
    images = np.empty((count, 28, 28), np.uint8)
    for image, row in zip(images, rows, strict=True):
        shifted = np.roll(inks[row], random.integers(-2, 3, 2), axis=(0, 1))
        image[:] = (shifted * random.uniform(0.6, 1.4, (28, 28))).clip(0, 255)
    return images, digits.target[rows]
