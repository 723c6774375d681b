import numpy as np
import pytest

from knn_gui.core.classifier import KNNClassifier
from knn_gui.core.evaluation import evaluate
from knn_gui.core.knn import as_near
from knn_gui.core.settings import Settings
from knn_gui.core.splits import Plan
from tests import oracle

FOUR_POINTS = [[1.0, 2.0], [1.2, 0.1], [0.1, 1.4], [0.3, 3.5]], list("AABB")


def predicted(X, y, query, **settings):
    return KNNClassifier(**settings).fit(X, y).predict([query]).item()


def test_four_points():
    classifier = KNNClassifier(k=4).fit(*FOUR_POINTS)
    neighbours = classifier.kneighbors([[1.1, 0.3]])
    assert neighbours.rows.tolist() == [[1, 2, 0, 3]]
    assert neighbours.distances[0] ** 2 == pytest.approx([0.05, 2.21, 2.90, 10.88])
    counts = [
        classifier.model.target.tally(neighbours.first(k), classifier.model.settings)
        .counts[0]
        .tolist()
        for k in (1, 2, 3)
    ]
    assert counts == [[1, 0], [1, 1], [2, 1]]
    assert predicted(*FOUR_POINTS, (1.1, 0.3), k=3) == "A"


def test_the_metric_changes_the_answer():
    assert predicted(*FOUR_POINTS, (2.0, 3.2), k=1) == "A"
    assert predicted(*FOUR_POINTS, (2.0, 3.2), k=1, metric="manhattan") == "B"


def test_two_pairs():
    classifier = KNNClassifier(k=3).fit([[1, 1.1], [1, 1], [0, 0], [0, 0.1]], list("AABB"))
    assert classifier.predict([[0, 0]]).item() == "B"
    assert classifier.predict_proba([[0, 0]])[0] == pytest.approx([1 / 3, 2 / 3])


@pytest.mark.parametrize(("ties", "winner"), [("nearest", "B"), ("lowest", "A")])
def test_a_tied_vote(ties, winner):
    classifier = KNNClassifier(k=2, ties=ties).fit([[1], [2]], ["B", "A"])
    tally = classifier.model.target.tally(classifier.kneighbors([[0]]), classifier.model.settings)
    assert classifier.predict([[0]]).item() == winner
    assert tally.tied.item()
    assert tally.leaders.all()


def test_the_lowest_class_is_lowest_by_value():
    assert predicted([[1], [2]], ["10", "2"], [0], k=2, ties="lowest") == "2"


@pytest.mark.parametrize(("a", "b", "query"), [(0.5, 0.1, 0.3), (100.5, 100.1, 100.3)])
def test_typed_numbers_tie_as_they_do_by_hand(a, b, query):
    assert predicted([[a], [b]], ["A", "B"], [query], k=1) == "A"
    assert predicted([[b], [a]], ["B", "A"], [query], k=1) == "B"
    first, second = KNNClassifier(k=2).fit([[a], [b]], ["A", "B"]).kneighbors([[query]])[0][0]
    assert as_near(second, first)


def test_a_small_true_difference_is_no_tie():
    assert predicted([[50000, 1], [50000, 0]], ["A", "B"], [0, 0], k=1) == "B"


def test_a_point_at_distance_zero_has_the_whole_vote():
    classifier = KNNClassifier(k=3, weights="distance").fit([[0], [0.1], [0.2]], list("ABB"))
    assert classifier.predict_proba([[0]]).tolist() == [[1, 0]]


@pytest.mark.parametrize("scaling", ["minmax", "zscore"])
def test_a_constant_feature_is_not_divided(scaling):
    classifier = KNNClassifier(k=1, scaling=scaling).fit([[0, 5], [9, 5], [10, 5]], list("ABB"))
    assert classifier.predict([[10, 5]]).item() == "B"
    assert classifier.kneighbors([[10, 7]]).distances.item() == 2


@pytest.mark.parametrize("features", [1, 100])
def test_large_offsets_lose_nothing(features):
    X = np.pad([[1700000000], [1700000003], [1700000002]], [(0, 0), (0, features - 1)])
    classifier = KNNClassifier(k=1).fit(X[:2], ["A", "B"])
    assert classifier.predict(X[2:]).item() == "B"
    assert classifier.kneighbors(X[2:]).distances.item() == 1


def test_leave_one_out_removes_by_index_not_by_distance():
    classifier = KNNClassifier(k=1).fit([[0], [0], [5]], list("ABB"))
    result = evaluate(classifier.model, Plan(), [1], keep_predictions=True)
    assert classifier.classes_[result.predictions[:, 0]].tolist() == ["B", "A", "A"]


def test_the_oracle_refuses_a_metric_that_it_does_not_know():
    with pytest.raises(NotImplementedError, match="hamming"):
        oracle.classify([[0.0]], [0], [1.0], Settings(metric="hamming"))
