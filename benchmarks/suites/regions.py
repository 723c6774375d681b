"""Fitting, then classifying every pixel of 1024×768."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pykdtree.kdtree
from scipy.spatial import cKDTree
from sklearn.datasets import load_iris
from sklearn.neighbors import KNeighborsClassifier

from benchmarks.data import axes_around, moons, only_ties_differ
from benchmarks.harness import Row, timed
from knn_gui.core.classifier import KNNClassifier
from knn_gui.core.fast.regions import classify_grid, warm_up
from knn_gui.core.fast.regions.grid import load_near_ties


def rows() -> Iterator[Row]:
    warm_up()
    data = moons(200)
    for metric in ("euclidean", "manhattan", "chebyshev"):
        for k in (14, 15, 101):
            yield _row(f"200 points, {metric}", data, 300, k, metric=metric)
    for k in (1, 2):
        yield _row("200 points", data, 150, k)
    yield _row("200 points, distance weights", data, 200, 15, weights="distance")
    yield _row("200 points, minkowski p=3", data, 100, 15, metric="minkowski", p=3)
    for name, awkward in _awkward().items():
        for k in (2, 15):
            yield _row(name, awkward, 75, k)
    yield _row("200 points, vote shares", data, 20, 15, shares=True)
    yield from _near_ties()
    yield _row("10,000 points", moons(10_000), 50, 15)
    for count in (100_000, 1_000_000):
        yield _row(f"{count:,} points", moons(count), 2, 15, every_peer=True)


def _awkward() -> dict[str, tuple[np.ndarray, np.ndarray]]:
    random = np.random.default_rng(0)
    iris = load_iris()
    labels = random.integers(0, 3, 1000)
    miles = random.normal(np.array([10_000, 35_000, 65_000])[labels], 12_000).round()
    hours = random.normal(np.array([4, 11, 6])[labels], 3)
    return {
        "lattice with duplicates": (random.integers(0, 10, (200, 2)).astype(float), labels[:200]),
        "iris": (iris.data[:, :2], iris.target),
        "random labels": (moons(200)[0], labels[:200]),
        "unscaled units": (np.column_stack([miles, hours]), labels),
    }


def _near_ties() -> Iterator[Row]:
    vast = moons(2000)
    vast[0][1000, 0] = 1e12
    load_near_ties()
    for k in (5, 15):
        yield _row("one value of 1e12 among 2,000", vast, 10, k)
    random = np.random.default_rng(0)
    points = np.column_stack([random.integers(0, 10, 2000) * 1e6, random.normal(size=2000)])
    yield _row("a discrete feature a millionfold larger", (points, vast[1]), 1, 15)


def _row(name, data, target, k, *, shares=False, every_peer=False, **settings) -> Row:
    X, y = data
    xs, ys = axes_around(X)
    pixels = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)

    def fit() -> KNNClassifier:
        return KNNClassifier(k, **settings).fit(X, y)

    def scikit_learn() -> np.ndarray:
        peer = KNeighborsClassifier(k, n_jobs=-1, **settings).fit(X, y)
        return peer.predict_proba(pixels).max(axis=1) if shares else peer.predict(pixels)

    def two_class_vote(search) -> np.ndarray:
        return 2 * y.astype(np.uint8)[search()[1]].sum(axis=1) > k

    peers = {"scikit-learn": scikit_learn}
    if every_peer:
        peers["cKDTree"] = partial(
            two_class_vote, lambda: cKDTree(X, balanced_tree=False).query(pixels, k, workers=-1)
        )
        peers["pykdtree"] = partial(
            two_class_vote, lambda: pykdtree.kdtree.KDTree(X).query(pixels, k)
        )
    ours = timed(lambda: classify_grid(fit().model, xs, ys, shares=shares))
    timings = {peer: timed(work) for peer, work in peers.items()}
    fastest = min(timings, key=lambda peer: timings[peer].seconds)

    theirs, regions = timings[fastest].answer, ours.answer
    differ = ~np.isclose(regions.shares.ravel() if shares else regions.winners.ravel(), theirs)
    agrees = only_ties_differ(fit().model, pixels[differ & ~regions.tied.ravel()])
    sample = np.arange(0, len(pixels), 37)
    agrees &= np.array_equal(fit().predict(pixels[sample]), regions.winners.ravel()[sample])
    work = f"Regions, {name}, k={k}"
    return Row(work, ours.seconds, fastest, timings[fastest].seconds, target, agrees)
