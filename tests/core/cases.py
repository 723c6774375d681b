"""Awkward data sets for property tests, each made from a seed that hypothesis draws."""

import numpy as np
from hypothesis import strategies as st

from knn_gui.core.model import Model
from knn_gui.core.scaling import Scaling
from knn_gui.core.settings import Metric, Settings, Ties, Weights
from knn_gui.core.target import Classes

SHAPES = {
    "scattered": lambda random, size: random.normal(size=size),
    "lattice": lambda random, size: random.integers(0, 9, size).astype(float),
    "duplicates": lambda random, size: random.integers(0, 3, size).astype(float),
    "typed decimals": lambda random, size: (100 + random.integers(0, 12, size) / 10).round(1),
    "decimals near the tolerance": lambda random, size: 3e4 + random.integers(0, 9, size) / 10,
    "large offset": lambda random, size: 1.7e9 + random.integers(0, 9, size),
    "unlike units": lambda random, size: (
        random.integers(0, 9, size) * 10.0 ** random.integers(-3, 6, size[1])
    ),
    "almost equal": lambda random, size: (
        random.integers(0, 3, size) + random.integers(0, 9, size) * 3.1e-12
    ),
    "outlier": lambda random, size: np.vstack(
        [random.normal(size=(size[0] - 1, size[1])), np.full(size[1], 1e20)]
    ),
    "outlier near the tolerance": lambda random, size: np.vstack(
        [
            random.normal(size=(size[0] - 1, size[1])),
            10 ** random.uniform(9, 14) * (random.random(size[1]) < 0.7),
        ]
    ),
    "discrete and a millionfold larger": lambda random, size: np.column_stack(
        [random.integers(0, 9, size[0]) * 1e6, random.normal(size=(size[0], size[1] - 1))]
    ),
    "constant feature": lambda random, size: random.normal(size=size) * (np.arange(size[1]) > 0),
}

randoms = st.integers(0, 2**32).map(np.random.default_rng)


def _pick(random, choices):
    return list(choices)[random.integers(len(choices))]


def random_model(
    random, features=(1, 2, 3, 12), rows=(1, 2, 5, 12, 40, 150), shapes=SHAPES, metrics=Metric
):
    count = _pick(random, rows)
    points = SHAPES[_pick(random, shapes)](random, (count, _pick(random, features)))
    class_count = _pick(random, [1, 2, 2, 3, 3, 7, 200])
    metrics = [each for each in metrics if each != "mahalanobis" or count >= points.shape[1] + 2]
    settings = Settings(
        k=_pick(random, [1, 2, 3, 4, 6, 15, count, max(1, count - 1), max(1, count // 2)]),
        metric=_pick(random, metrics),
        p=_pick(random, [1.0, 1.5, 3.0, 10.0]),
        weights=_pick(random, Weights),
        scaling=_pick(random, Scaling),
        ties=_pick(random, Ties),
    )
    codes = random.integers(0, class_count, count).astype(np.uint8)
    return Model(points, Classes(codes, class_count), settings)


def queries_for(model, random, count=6):
    """Queries on points, midway between them, and from mixed coordinates, where ties abound."""
    one, other = (model.points[random.integers(len(model.points), size=count)] for _ in range(2))
    mixed = np.where(random.random(one.shape) < 0.5, one, other)
    return np.choose(np.arange(count)[:, None] % 3, [one, (one + other) / 2, mixed])
