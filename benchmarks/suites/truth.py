"""A new sample of generated data, with its regions and its true error for every k from 1 to 50."""

import itertools
from collections.abc import Iterator

import numpy as np
from sklearn.neighbors import KNeighborsClassifier

import knn_gui
from benchmarks.harness import Row, timed
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.maps import Grid, regions_job

KS = range(1, 51)
TESTED = 20_000


def rows() -> Iterator[Row]:
    yield _row("mixture", 30)
    yield _row("mixture", None, size=5000)
    yield _row("moons", None, extra=100)


def _row(shape: str, target: float | None, **recipe: int) -> Row:
    """Each run draws another sample. The peer's test points are made beforehand."""
    seeds, test = (
        itertools.count(),
        knn_gui.generate(shape, **recipe | {"size": TESTED, "seed": 10**6}).data,
    )

    def ours() -> None:
        scene = knn_gui.generate(shape, seed=next(seeds), k=15, **recipe)
        analysis = Analysis(scene)
        analysis.result(regions_job(analysis, Grid((0, 10), (0, 8), 1024, 768)))
        knn_gui.true_error(scene, KS)

    scene = knn_gui.generate(shape, ties="lowest", **recipe)

    def scikit_learn() -> list[float]:
        fitted = (
            KNeighborsClassifier(k, n_jobs=-1).fit(scene.data.points, scene.data.codes) for k in KS
        )
        return [1 - peer.score(test.points, test.codes) for peer in fitted]

    ours()
    seconds, peer = timed(ours, budget=2).seconds, timed(scikit_learn)
    # The peer's own standard error is up to 0.35 points in 100.
    agrees = np.allclose(knn_gui.true_error(scene, KS).error_rates, peer.answer, atol=0.012)
    size = f"{len(scene.data):,} × {len(scene.data.features)}"
    work = f"A new sample of {size}, its regions and its true error for k=1..50"
    return Row(work, seconds, f"scikit-learn on {TESTED:,} points", peer.seconds, target, agrees)
