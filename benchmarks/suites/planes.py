"""Fitting, then classifying every pixel of 1024×768 on a plane through many features."""

from collections.abc import Iterator

import numpy as np
from sklearn.datasets import load_digits, load_iris, load_wine
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier

import knn_gui
from benchmarks.data import axes_around, only_ties_differ
from benchmarks.harness import Row, timed
from knn_gui.core.fast.regions import Cut, classify_grid, warm_up
from knn_gui.core.fast.regions.grid import load_near_ties
from knn_gui.scene.analysis import Analysis

K = 5
_PEER_SECONDS = 4.0
"""A peer that would take longer is timed on every n-th line, and its time multiplied by n."""


def rows() -> Iterator[Row]:
    warm_up(on_cut=True)
    wine, cultivars = load_wine(return_X_y=True)
    tables = {
        "iris": load_iris(return_X_y=True),
        "z-scored wine": ((wine - wine.mean(axis=0)) / wine.std(axis=0), cultivars),
        "digits": load_digits(return_X_y=True),
    }
    for name, data in tables.items():
        yield _row(name, data, "components", 400)
        yield _row(name, data, "pair", 400)
        for metric in ("cosine", "mahalanobis"):
            yield _row(name, data, "components", 500, metric=metric)
        for metric in ("manhattan", "chebyshev"):
            yield _row(name, data, "components", 100, metric=metric)
        yield _row(name, data, "components", 100, weights="distance")
    load_near_ties(on_cut=True)
    random = np.random.default_rng(0)
    labels = random.integers(2, size=2000)
    vast = random.normal(size=(2000, 5)) + labels[:, None]
    vast[1000, 0] = 1e12
    yield _row("one value of 1e12 among 2,000 × 5", (vast, labels), "components", 10)
    yield _fitting(100_000, 784)


def _fitting(count: int, features: int) -> Row:
    random = np.random.default_rng(0)
    labels, X = random.integers(10, size=count), random.normal(size=(count, features))
    X[:, :10] += np.eye(10)[labels] * np.arange(20, 0, -2)
    scene = knn_gui.Scene.from_arrays(X, labels, plane="components")
    ours, peer = timed(lambda: Analysis(scene).plane.basis), timed(lambda: PCA(2).fit(X))
    agrees = np.allclose(ours.answer.shares, peer.answer.explained_variance_ratio_)
    work = f"Fitting the components, {count:,} × {features}"
    return Row(work, ours.seconds, "scikit-learn's PCA", peer.seconds, None, agrees)


def _row(name, data, kind, target, **settings) -> Row:
    X, y = data
    plane = Analysis(knn_gui.Scene.from_arrays(X, y, plane=kind)).plane
    cut = Cut(plane.middle, *plane.directions)
    xs, ys = axes_around(plane.to_plane(X) - plane.to_plane(plane.middle[None]))

    def fit() -> knn_gui.KNNClassifier:
        return knn_gui.KNNClassifier(K, **settings).fit(X, y)

    def pixels(step: int) -> np.ndarray:
        return cut.rows(*(each.ravel() for each in np.meshgrid(xs, ys[::step])))

    ours = timed(lambda: fit().regions(xs, ys, plane=cut))
    trial = pixels(64)
    step = max(
        1, round(timed(lambda: _peer(X, y, trial, settings), 0).seconds * 64 / _PEER_SECONDS)
    )
    queries = pixels(step)
    peer = timed(lambda: _peer(X, y, queries, settings))
    winners = ours.answer[::step].ravel()
    tied = classify_grid(fit().model, xs, ys, cut).tied[::step].ravel()
    agrees = only_ties_differ(fit().model, queries[(winners != peer.answer) & ~tied])
    agrees &= np.array_equal(fit().predict(queries[::37]), winners[::37])
    work = ", ".join([f"Plane, {name}, {kind}", *settings.values()])
    seconds = peer.seconds * len(xs) * len(ys) / len(queries)
    return Row(
        work.replace("distance", "1/d"), ours.seconds, "scikit-learn", seconds, target, agrees
    )


def _peer(X, y, queries, settings) -> np.ndarray:
    options = {"n_jobs": -1}
    if settings.get("metric") == "mahalanobis":
        # With several jobs its Mahalanobis predictions are wrong.
        inverse = np.linalg.pinv(np.cov(X, rowvar=False))
        options = {"metric_params": {"VI": inverse}}
    return KNeighborsClassifier(K, **settings, **options).fit(X, y).predict(queries)
