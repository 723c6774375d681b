import copy
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from knn_gui.core.classifier import KNNClassifier
from knn_gui.core.inputs import sorted_labels
from knn_gui.messages import KnnError
from tests.core.cases import randoms

SCALERS = {"none": lambda: None, "minmax": MinMaxScaler, "zscore": StandardScaler}
X, Y = [[0, 0], [0, 9], [9, 0]], ["a", "b", "c"]


@given(randoms)
@settings(max_examples=50)
def test_agrees_with_scikit_learn_where_no_distances_tie(random):
    features = random.choice([1, 2, 5, 20])
    points, queries = random.normal(size=(2, 60, features)) * random.uniform(1, 9, features)
    labels = random.integers(0, 3, 60)
    k, scaling = int(random.integers(1, 12)), random.choice(list(SCALERS))
    metric = random.choice(["euclidean", "manhattan", "chebyshev", "minkowski"])
    shared = {"metric": str(metric), "weights": str(random.choice(["uniform", "distance"]))}
    shared |= {"p": 4} if metric == "minkowski" else {}
    ours = KNNClassifier(k, scaling=scaling, ties="lowest", **shared).fit(points, labels)
    theirs = make_pipeline(SCALERS[scaling](), KNeighborsClassifier(k, **shared))
    theirs.fit(points, labels)
    assert np.array_equal(ours.predict(queries), theirs.predict(queries))
    np.testing.assert_allclose(ours.predict_proba(queries), theirs.predict_proba(queries))


@pytest.mark.parametrize(
    "labels",
    [
        [10, 2, 10],
        [0.5, -1.0, 0.5],
        [True, False, True],
        ["10", "2", "10"],
        ["山鸢尾", "=1+1", "山鸢尾"],
        ["b", 1, "b"],
        pd.Series(["y", "x", "y"], dtype="category"),
        pd.Series(["y", "x", "y"], index=[5, 3, 1]),
    ],
)
def test_labels_keep_their_type_and_sort_by_value(labels):
    classifier = KNNClassifier(k=1).fit(X, labels)
    predictions = classifier.predict(X).tolist()
    assert predictions == list(labels)
    assert list(map(type, predictions)) == list(map(type, labels))
    assert classifier.classes_.tolist() == [predictions[1], predictions[0]]


def test_only_plain_numbers_sort_by_value():
    assert sorted_labels(["1e1", "-3", ".5", "2"]) == ["-3", ".5", "2", "1e1"]
    assert sorted_labels(["10", "2", "nan"]) == ["10", "2", "nan"]
    assert sorted_labels(["1.0", "1", "01"]) == ["01", "1", "1.0"]


def test_the_default_k_is_capped_and_a_given_k_is_refused():
    assert KNNClassifier().fit(X, Y).kneighbors([[0, 0]]).rows.shape == (1, 3)
    with pytest.raises(KnnError, match=r"k is 5.* only 3"):
        KNNClassifier(k=5).fit(X, Y)


def test_later_changes_to_the_callers_array_do_not_reach_the_model():
    points = np.array(X, float)
    classifier = KNNClassifier(k=1).fit(points, Y)
    points[:] = points[::-1]
    assert classifier.predict(X).tolist() == Y


def test_a_fitted_classifier_can_be_pickled_and_copied():
    classifier = KNNClassifier(k=1).fit(X, Y)
    classifier.model.index.prepare()
    for twin in (pickle.loads(pickle.dumps(classifier)), copy.deepcopy(classifier)):
        assert twin.predict(X).tolist() == Y


def test_data_frame_columns_are_matched_by_name():
    frame = pd.DataFrame(X, columns=["width", "height"])
    classifier = KNNClassifier(k=1).fit(frame, Y)
    for queries in (frame, frame[["height", "width"]], X, pd.DataFrame(X)):
        assert classifier.predict(queries).tolist() == Y
    assert classifier.predict(frame[["height", "width"]].iloc[1]).tolist() == ["b"]
    with pytest.raises(KnnError, match="depth"):
        classifier.predict(frame.rename(columns={"width": "depth"}))


def test_flat_lists_and_no_queries():
    assert KNNClassifier(k=1).fit(X, Y).predict([8, 1]).tolist() == ["c"]
    assert KNNClassifier(k=1).fit([1, 5, 9], Y).predict([8, 1]).tolist() == ["c", "a"]
    assert KNNClassifier(k=1).fit(X, Y).predict_proba([]).shape == (0, 3)


def test_repr_shows_what_was_chosen():
    assert repr(KNNClassifier(3, p=4)) == "KNNClassifier(k=3, metric='minkowski', p=4.0)"


@pytest.mark.parametrize(
    ("points", "labels", "cause"),
    [
        ([], [], "no points"),
        (X, Y[:2], "number of labels is 2"),
        ([[0, 1], [2]], Y[:2], "differ in length"),
        ([[0, "tall"]], ["a"], "not a real number"),
        ([[1j]], ["a"], "not a real number"),
        (np.ma.masked_equal([[1, 2]], 2), ["a"], "not a real number"),
        ([[0, np.nan]], ["a"], "not a finite number"),
        ([[0, 2e25]], ["a"], "beyond the limit"),
        (np.zeros((1, 2, 2)), ["a"], "not a table"),
        (np.broadcast_to(0, (6_000_000, 4000)), ["a"], "6,000,000 rows"),
        (np.zeros((201, 1)), range(201), "201 classes"),
        (X, ["a", None, "b"], "label is missing"),
        (X, ["a", np.nan, "b"], "label is missing"),
        (X, [1, np.nan, 2], "label is missing"),
        (X, pd.array(["a", pd.NA, "b"]), "label is missing"),
        (X, X, "single column"),
        (X, "abc", "single column"),
    ],
)
def test_bad_training_data_is_refused_with_its_cause(points, labels, cause):
    with pytest.raises(KnnError, match=cause):
        KNNClassifier().fit(points, labels)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda fitted: KNNClassifier().predict(X), "Call fit"),
        (lambda fitted: KNNClassifier(k=0), "k cannot be 0"),
        (lambda fitted: KNNClassifier(metric="manhattan", p=2), "p belongs"),
        (lambda fitted: fitted.predict([[1, 2, 3]]), "features is 3"),
        (lambda fitted: fitted.predict([[1, np.inf]]), "not a finite number"),
        (lambda fitted: fitted.regions([2, 1], [0]), "ascending"),
        (lambda fitted: fitted.regions(range(20_000), range(20_000)), "limit"),
        (lambda fitted: fitted.fit([1, 2, 3], Y).regions([0], [0]), "two features"),
    ],
)
def test_bad_calls_are_refused_with_their_cause(call, cause):
    with pytest.raises(KnnError, match=cause):
        call(KNNClassifier().fit(X, Y))
