import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

from knn_gui.core.model import Model
from knn_gui.core.scaling import Scaler, Scaling
from knn_gui.core.settings import Metric, Settings, Weights
from knn_gui.core.spaces.minkowski import Minkowski
from knn_gui.core.target import Classes
from knn_gui.messages import Cancelled, KnnError
from tests import oracle
from tests.core.cases import SHAPES, queries_for, random_model, randoms


def check_against_oracle(model, queries, without=None):
    k = min(model.k, len(model.points) - (without is not None))
    neighbours = model.index.neighbours(queries, k, without)
    tally = model.target.tally(neighbours, model.settings)
    for line, query in enumerate(queries):
        left_out = None if without is None else without[line]
        expected = oracle.classify(
            model.points, model.target.values, query, model.settings, left_out
        )
        assert neighbours.rows[line].tolist() == expected.rows
        rtol = 1e-9 if model.settings.metric == "mahalanobis" else 1e-13  # By another algorithm.
        np.testing.assert_allclose(neighbours.distances[line], expected.distances, rtol=rtol)
        assert (tally.winners[line], tally.tied[line]) == (expected.winner, expected.tied)
        shares = [expected.shares.get(code, 0) for code in range(model.target.count)]
        np.testing.assert_allclose(tally.shares[line], shares, rtol=10 * rtol)


@given(randoms)
@settings(max_examples=200)
def test_scanning_and_the_index_both_equal_brute_force(random):
    model = random_model(random)
    queries = queries_for(model, random)
    check_against_oracle(model, queries)
    model.index.prepare()
    check_against_oracle(model, queries)


@given(randoms)
def test_a_row_is_left_out_by_index(random):
    model = random_model(random, rows=(2, 5, 40, 150))
    if random.random() < 0.5:
        model.index.prepare()
    without = random.integers(len(model.points), size=6)
    check_against_oracle(model, model.points[without], without)
    check_against_oracle(model, queries_for(model, random), without)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("features", [2, 8, 30])
def test_jobs_of_many_batches_equal_brute_force(shape, features):
    random = np.random.default_rng(features)
    model = random_model(random, [features], [3000], [shape])
    model = model.with_settings(replace(model.settings, k=6, metric=Metric.EUCLIDEAN))
    queries = queries_for(model, random, 600)
    winners = model.predict(queries)
    check_against_oracle(model, queries[::120])
    assert np.array_equal(
        winners, model.target.tally(model.index.neighbours(queries, 6), model.settings).winners
    )


@given(randoms)
def test_each_k_is_the_start_of_the_next(random):
    model = random_model(random, rows=(1, 5, 12))
    queries = queries_for(model, random, random.choice([1, 300]))
    everyone = model.index.neighbours(queries, len(model.points))
    winners, tied = model.target.winners_by_k(everyone, model.settings)
    for k in range(1, len(model.points) + 1):
        neighbours = model.index.neighbours(queries, k)
        tally = model.target.tally(neighbours, model.settings)
        assert np.array_equal(neighbours.rows, everyone.rows[:, :k])
        assert np.array_equal(tally.winners, winners[:, k - 1])
        assert np.array_equal(tally.tied, tied[:, k - 1])


def test_a_chain_of_near_ties_is_measured_from_the_nearest_that_remains():
    points = 1 + np.array([[1.6e-11], [0.8e-11], [0]])
    model = Model(points, Classes(np.zeros(3, np.uint8), 1), Settings())
    assert model.index.neighbours(np.zeros((1, 1)), 3).rows.tolist() == [[1, 2, 0]]


def test_weighted_votes_tie_despite_rounding():
    points, codes = np.array([[0.5], [0.1]]), np.array([1, 0], np.uint8)
    model = Model(points, Classes(codes, 2), Settings(k=2, weights=Weights.DISTANCE))
    tally = model.target.tally(model.index.neighbours(np.array([[0.3]]), 2), model.settings)
    assert (tally.winners.item(), tally.tied.item()) == (1, True)


@pytest.mark.parametrize("features", [2, 20])
@pytest.mark.parametrize("metric", Metric)
def test_a_query_at_the_limit_does_not_overflow(metric, features):
    points = np.random.default_rng(0).random((50, features)) * 1e-200
    model = Model(
        points, Classes(np.zeros(50, np.uint8), 1), Settings(3, metric, 10, scaling=Scaling.MINMAX)
    )
    model.index.prepare()
    neighbours = model.index.neighbours(np.full((1, features), 1e25), 3)
    assert neighbours.rows.tolist() == [[0, 1, 2]] or metric == "cosine"  # Angles still differ.
    assert np.isfinite(neighbours.distances).all()


def test_no_points_give_no_neighbours():
    model = Model(
        np.empty((0, 2)), Classes(np.empty(0, np.uint8), 0), Settings(scaling=Scaling.ZSCORE)
    )
    model.index.prepare()
    assert model.index.neighbours(np.zeros((1, 2)), model.k).rows.shape == (1, 0)
    with pytest.raises(KnnError):
        model.predict(np.zeros((1, 2)))


def test_other_settings_share_the_search_only_while_distances_stand():
    model = Model(np.eye(2), Classes(np.zeros(2, np.uint8), 1), Settings())
    assert model.with_settings(Settings(k=1, weights=Weights.DISTANCE)).index is model.index
    assert model.with_settings(Settings(metric=Metric.MANHATTAN)).index is not model.index
    assert model.with_settings(Settings(scaling=Scaling.ZSCORE)).space.scaler.divisor[0] == 0.5


def test_progress_rises_to_one_and_can_cancel():
    points = np.random.default_rng(0).random((20_000, 2))
    model = Model(points, Classes(np.zeros(len(points), np.uint8), 1), Settings())
    seen = []
    model.predict(points, seen.append)
    assert seen == sorted(seen)
    assert (seen[0], seen[-1]) == (0, 1)

    def cancel(fraction):
        if fraction > 0:
            raise Cancelled

    with pytest.raises(Cancelled):
        model.predict(points, cancel)


def test_classroom_work_imports_nothing_heavy():
    code = """
import sys, numpy as np
from knn_gui.core.evaluation import KNNClassifier, error_curve
X, y = np.random.rand(200, 2), np.arange(200) % 3
classifier = KNNClassifier().fit(X, y)
classifier.predict(X[:3]), classifier.regions(range(9), range(9)), error_curve(X, y)
print({"scipy", "numba"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("power", "shares"), [(1, [3 / 7, 4 / 7]), (2, [0.36, 0.64]), (np.inf, [0, 1])]
)
def test_feature_shares(power, shares):
    points = np.array([[3.0, -4.0], [0, 0]])
    space = Minkowski(points, Scaler.fit(points, Scaling.NONE), power)
    assert space.feature_shares(np.zeros(2), points) == pytest.approx(shares)
    assert space.feature_shares(np.zeros(2), points[1:]).tolist() == [0, 0]
