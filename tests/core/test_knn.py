"""The plain rule against the oracle, and all that is fast against the plain rule."""

import numpy as np
from hypothesis import given, settings
from scipy.spatial.distance import cdist

from knn_gui import KNNClassifier
from knn_gui.core import knn
from knn_gui.core.fast.regions import classify_grid, warm_up
from tests import oracle
from tests.core.cases import queries_for, random_model, randoms


def plainly(model, query, k=None):
    def distance(query, points):
        return model.space.distances(query[None], points)[0]

    chosen = model.settings.by_distance, model.settings.nearest_wins
    return knn.classify(model.points, model.target.values, query, k or model.k, distance, *chosen)


@given(randoms)
@settings(max_examples=150)
def test_the_plain_rule_is_the_oracles(random):
    model = random_model(random)
    for query in queries_for(model, random):
        expected = oracle.classify(model.points, model.target.values, query, model.settings)
        assert plainly(model, query) == expected.winner
        distances = model.space.distances(query[None], model.points)[0]
        assert knn.nearest(distances, model.k) == expected.rows


@given(randoms)
def test_the_index_and_the_batched_vote_follow_the_plain_rule_at_every_k(random):
    model = random_model(random, rows=(1, 5, 12, 40))
    model.index.prepare()
    queries = queries_for(model, random)
    assert model.predict(queries).tolist() == [plainly(model, query) for query in queries]
    neighbours = model.index.neighbours(queries[:2], model.k)
    winners = model.target.winners_by_k(neighbours, model.settings)[0]
    ks = range(1, model.k + 1)
    assert winners.tolist() == [[plainly(model, query, k) for k in ks] for query in queries[:2]]


@given(randoms)
@settings(max_examples=40)
def test_the_region_kernel_follows_the_plain_rule(random):
    warm_up()
    model = random_model(random, features=[2], rows=(2, 12, 40))
    xs, ys = np.sort(queries_for(model, random, 9), axis=0).T
    expected = [[plainly(model, np.array([x, y])) for x in xs] for y in ys]
    assert classify_grid(model, xs, ys).winners.tolist() == expected


def test_a_distance_too_small_to_invert_still_outweighs_the_rest():
    weights = knn.weigh(np.array([5e-324, 1.0, 1.0]), by_distance=True)
    assert np.isfinite(weights).all()
    assert knn.winner(knn.count_votes(np.array([1, 0, 0]), weights), nearest_wins=False) == 1


def test_features_that_hardly_vary_still_decide_among_near_points():
    random = np.random.default_rng(0)
    twins = random.normal(size=(150, 40)).repeat(8, axis=0)
    rows = np.hstack([twins, random.normal(0, 0.002, (1200, 200))])[random.permutation(1200)]
    points, queries = np.split(rows, [1000])
    queries[:5, 40:] *= 1e4
    found = KNNClassifier(3).fit(points, np.arange(1000) % 7).kneighbors(queries)[1]
    assert np.array_equal(found, cdist(queries, points).argsort(axis=1)[:, :3])
