"""Cosine and Mahalanobis distance, by hand and against SciPy."""

import numpy as np
import pytest
from hypothesis import given
from scipy.spatial.distance import cdist
from sklearn.datasets import load_breast_cancer, load_digits

from knn_gui import KNNClassifier, KnnError, Scene
from knn_gui.scene.analysis import Analysis
from tests.core.cases import queries_for, random_model, randoms


def distances(X, queries, **settings):
    """To every row, in the order of the rows."""
    found = KNNClassifier(len(X), **settings).fit(X, np.zeros(len(X))).kneighbors(queries)
    return np.take_along_axis(found.distances, found.rows.argsort(axis=1), axis=1)


def test_both_equal_scipys_on_real_data_of_unlike_units():
    X = load_breast_cancer().data
    queries, inverse = X[:9] * 1.1 + 0.01, np.linalg.inv(np.cov(X, rowvar=False))
    assert distances(X, queries, metric="cosine") == pytest.approx(cdist(queries, X, "cosine"))
    expected = cdist(queries, X, "mahalanobis", VI=inverse)
    for scaling in ("none", "minmax", "zscore"):
        assert distances(X, queries, metric="mahalanobis", scaling=scaling) == pytest.approx(
            expected
        )


@pytest.mark.parametrize("metric", ["cosine", "mahalanobis"])
def test_the_index_for_many_queries_finds_what_a_scan_does(metric):
    X, y = load_digits(return_X_y=True)
    classifier = KNNClassifier(metric=metric).fit(X[:1200], y[:1200])
    scanned = [classifier.kneighbors(query).rows[0].tolist() for query in X[1200:1260]]
    assert classifier.kneighbors(X[1200:]).rows[:60].tolist() == scanned


def test_rows_in_one_direction_are_equally_near():
    scene = Scene.from_arrays([(1, 1), (3, 3)], ["A", "B"], k=1, metric="cosine", queries=[(2, 2)])
    vote = Analysis(scene).vote
    assert (vote.winner, vote.distance_tie, vote.radius) == (0, True, 0)
    assert not distances([(0.1, 0.2), (0.3, 0.6)], [(0.7, 1.4)], metric="cosine").any()


def test_a_row_of_zeros_is_at_1_from_everything():
    X = [(0, 0), (-2, 0)]
    assert distances(X, [(0, 0), (5, 0)], metric="cosine").tolist() == [[1, 1], [1, 2]]


def test_a_row_at_the_mean_takes_no_direction_from_rounding():
    X = [(0.1, 0.7), (0.2, 0.8), (0.3, 0.9)]
    found = distances(X, [(0.3, 0.9)], metric="cosine", scaling="zscore")
    assert found[0] == pytest.approx([2, 1, 0])


def test_directions_with_no_spread_are_left_out():
    X = np.random.default_rng(0).normal(size=(30, 2)) * (1, 1e6)
    wide = np.column_stack([X, X[:, 0] * 3, np.full(30, 7.0)])
    expected = distances(X, X[:4], metric="mahalanobis")
    assert distances(wide, np.add(wide[:4], (0, 0, 0, 5)), metric="mahalanobis") == pytest.approx(
        expected
    )
    space = KNNClassifier(metric="mahalanobis").fit(wide, np.zeros(30)).model.space
    assert "leaves out 2 directions" in space.note


def test_mahalanobis_distance_needs_two_more_rows_than_features():
    X = np.random.default_rng(0).normal(size=(5, 3))
    assert KNNClassifier(1, metric="mahalanobis").fit(X, range(5)).predict(X[3]) == [3]
    with pytest.raises(KnnError, match="features: 5, not 4"):
        KNNClassifier(1, metric="mahalanobis").fit(X[:4], range(4))
    with pytest.raises(KnnError, match="features: 5, not 4"):
        Scene.from_arrays(X[:4], range(4), metric="mahalanobis")


@given(randoms)
def test_the_features_parts_of_a_distance_add_up_to_all_of_it(random):
    model = random_model(random, shapes=["scattered", "lattice"])
    query = queries_for(model, random)[2]
    parts = model.space.feature_parts(query, model.points)
    totals, away = parts.sum(axis=1), model.space.distances(query[None], model.points)[0]
    assert parts.min() >= 0 and totals == pytest.approx(totals.round())
    assert totals[(away > 0) & (away != 1)] == pytest.approx(1)
