"""Which pair of features a picture opens on."""

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.scene.dataset import Dataset

_SAMPLE_ROWS = 400
_SHORTLIST = 16
_NEARNESS = 0.3
"""The distance, in standard deviations, at which points stop counting as near."""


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
