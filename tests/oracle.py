"""The rules by brute force, sharing no code with the program."""

from typing import NamedTuple

import numpy as np

from knn_gui.core.settings import Settings

BOUND = 1 + 1e-11


class Verdict(NamedTuple):
    winner: int
    tied: bool
    rows: list[int]
    distances: list[float]
    shares: dict[int, float]


def divisors(points, scaling):
    if scaling == "none":
        return np.ones(points.shape[1])
    above = points - points.min(axis=0)
    spread = np.array([c.max() if scaling == "minmax" else c.std() for c in above.T])
    return np.where(spread > 0, spread, 1.0)


def distances(points, query, settings, to=None):
    """From the query to the training points, or `to` other places on their scale."""
    others = points if to is None else to
    sizes = np.abs(np.asarray(query, float) - others) / divisors(points, settings.scaling)
    match settings.metric:
        case "cosine":
            return cosine(points, query, others, settings.scaling)
        case "mahalanobis":
            return mahalanobis(points, np.asarray(query, float) - others)
        case "euclidean":
            return np.sqrt((sizes**2).sum(axis=1))
        case "manhattan":
            return sizes.sum(axis=1)
        case "chebyshev":
            return sizes.max(axis=1)
        case "minkowski":
            return (sizes**settings.p).sum(axis=1) ** (1 / settings.p)
    raise NotImplementedError(f"The oracle has no rule for {settings.metric} distance.")


def cosine(points, query, others, scaling):
    low = points.min(axis=0)
    shift = {"none": 0, "minmax": low, "zscore": low + (points - low).mean(axis=0)}[scaling]
    rows = (np.vstack([query, others]) - shift) / divisors(points, scaling)
    noise = 1e-15 * (abs(low) + shift - low) if scaling == "zscore" else 0
    zero = (abs(np.vstack([query, others]) - shift) <= noise).all(axis=1)
    rows[~zero] /= np.abs(rows[~zero]).max(axis=1, keepdims=True)
    rows[~zero] /= np.sqrt((rows[~zero] ** 2).sum(axis=1, keepdims=True))
    away = ((rows[1:] - rows[0]) ** 2).sum(axis=1) / 2
    return np.where(zero[1:] | zero[0], 1, np.where(away < 1e-24, 0, away))


def mahalanobis(points, differences):
    varying = np.ptp(points, axis=0) > 1e-100
    above = (points - points[0])[:, varying]
    deviations = above.std(axis=0, ddof=1)
    standard = (above - above.mean(axis=0)) / deviations / (len(points) - 1) ** 0.5
    _left, sizes, axes = np.linalg.svd(standard, full_matrices=False)
    kept = sizes > 1e-5 * sizes.max(initial=0)
    along = differences[:, varying] / deviations @ axes[kept].T / sizes[kept]
    return np.sqrt((along**2).sum(axis=1))


def classify(points, codes, query, settings: Settings, without=None) -> Verdict:
    """The verdict on one query. `codes` number the sorted classes, and k is capped to the rows."""
    away = distances(np.asarray(points, float), query, settings)
    left = [row for row in range(len(away)) if row != without]
    rows = []
    while left and len(rows) < settings.k:
        nearest = away[left].min()
        rows.append(next(row for row in left if away[row] <= nearest * BOUND))
        left.remove(rows[-1])
    votes = {}  # In the order in which the classes turn up, so the nearest is first.
    for row in rows:
        if settings.weights == "uniform":
            weight = 1.0
        else:
            weight = float(away[row] == 0) if away[rows].min() == 0 else 1 / away[row]
        votes[int(codes[row])] = votes.get(int(codes[row]), 0) + weight
    leaders = [code for code, vote in votes.items() if vote * BOUND >= max(votes.values())]
    winner = leaders[0] if settings.ties == "nearest" else min(leaders)
    shares = {code: vote / sum(votes.values()) for code, vote in votes.items()}
    return Verdict(winner, len(leaders) > 1, rows, away[rows].tolist(), shares)
