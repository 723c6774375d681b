"""Fitting 20,000 points and predicting 5,000 queries, with k=5."""

from collections.abc import Iterator

import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from benchmarks.data import moons
from benchmarks.harness import Row, timed
from knn_gui.core.classifier import KNNClassifier

POINTS, QUERIES = 20_000, 5_000
SECONDS = 4
"""Enough for several runs of the slowest row, whose first pays for fresh memory."""


def rows() -> Iterator[Row]:
    for features, target in ((2, 2), (8, 2), (64, 2), (1024, 2)):
        yield _row(features, target)


def _row(features: int, target: float) -> Row:
    plane, labels = moons(POINTS + QUERIES)
    noise = np.random.default_rng(0).normal(0, 0.3, (len(plane), features - 2))
    X, queries = np.split(np.hstack([plane, noise]), [POINTS])
    y = labels[:POINTS]

    def scikit_learn(jobs: int) -> np.ndarray:
        return KNeighborsClassifier(5, n_jobs=jobs).fit(X, y).predict(queries)

    ours = timed(lambda: KNNClassifier(5).fit(X, y).predict(queries), SECONDS)
    timings = timed(lambda: scikit_learn(1), SECONDS), timed(lambda: scikit_learn(-1), SECONDS)
    peer = min(timings, key=lambda timing: timing.seconds)
    agrees = np.array_equal(ours.answer, peer.answer)
    work = f"fit and predict, {features:,} features"
    return Row(work, ours.seconds, "scikit-learn", peer.seconds, target, agrees)
