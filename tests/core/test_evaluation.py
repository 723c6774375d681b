from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

from knn_gui.core.classifier import KNNClassifier
from knn_gui.core.evaluation import error_curve, evaluate
from knn_gui.core.model import Model
from knn_gui.core.settings import Settings
from knn_gui.core.splits import Method, Plan, assign_folds, training_rows
from knn_gui.core.target import Classes
from knn_gui.messages import KnnError
from tests import oracle
from tests.core.cases import queries_for, random_model, randoms


def winners(model, rows, query, ks, without=None):
    """By brute force, trained on these rows."""
    points, codes = model.points[rows], model.target.values[rows]
    return [
        oracle.classify(points, codes, query, replace(model.settings, k=k), without).winner
        for k in ks
    ]


@pytest.mark.parametrize("method", Method)
@given(random=randoms)
@settings(max_examples=25)
def test_every_method_equals_brute_force(method, random):
    model = random_model(random, rows=(5, 14))
    if model.settings.metric == "mahalanobis":  # Every fold needs the rows to fit it.
        model = random_model(random, (1, 2, 3), [14], metrics=[model.settings.metric])
    plan = Plan(method, folds=3, fraction=0.3, shuffle=random.random() < 0.7)
    ks = random.integers(
        1, training_rows(model.target.values, plan) + 1, random.choice([1, 3])
    ).tolist()
    test = queries_for(model, random, 5), model.target.values[:5]
    result = evaluate(model, plan, ks, test=test, training=True, keep_predictions=True)

    folds, everyone = assign_folds(model.target.values, plan), np.arange(len(model.points))
    trained_on = [everyone]
    if method == Method.FILE:
        expected = [winners(model, everyone, query, ks) for query in test[0]]
    elif method == Method.LEAVE_ONE_OUT:
        expected = [winners(model, everyone, model.points[row], ks, row) for row in everyone]
    else:
        trained_on = [everyone[folds != fold] for fold in range(folds.max() + 1)]
        tested = everyone[folds >= 0]
        expected = [winners(model, trained_on[folds[row]], model.points[row], ks) for row in tested]
    own_errors = [
        winners(model, rows, model.points[row], ks) != model.target.values[row]
        for rows in trained_on
        for row in rows
    ]
    assert result.predictions.tolist() == expected
    assert np.array_equal(result.errors, (expected != result.truth[:, None]).sum(axis=0))
    np.testing.assert_allclose(result.training_error_rates, np.mean(own_errors, axis=0))
    confusion = np.zeros((model.target.count,) * 2)
    np.add.at(confusion, (result.truth, result.predictions[:, -1]), 1)
    assert np.array_equal(result.confusion(ks[-1]), confusion)


@pytest.mark.parametrize("shape", ["scattered", "lattice"])
def test_leave_one_out_in_many_batches(shape):
    model = random_model(np.random.default_rng(3), [2], [9000], [shape])
    result = evaluate(model, Plan(), range(1, 21), keep_predictions=True)
    neighbours = model.index.neighbours(model.points, 20, np.arange(9000))
    assert np.array_equal(
        result.predictions, model.target.winners_by_k(neighbours, model.settings)[0]
    )
    assert result.confusion(20).sum() == result.tested == 9000


@given(randoms)
def test_folds_and_hold_outs_are_stratified_and_repeatable(random):
    codes = random.integers(0, 4, random.integers(5, 90)).astype(np.uint8)
    for plan, share in ((Plan(Method.FOLDS), 1 / 5), (Plan(Method.HOLDOUT, fraction=0.3), 0.3)):
        folds = assign_folds(codes, plan)
        sizes = np.bincount(folds[folds >= 0])
        assert np.array_equal(folds, assign_folds(codes, plan))
        assert training_rows(codes, plan) == len(codes) - sizes.max()
        assert np.abs(sizes - share * len(codes)).max() < 1
        for fold, size in enumerate(sizes):
            fair = np.bincount(codes, minlength=4) * (
                share if len(sizes) > 1 else size / len(codes)
            )
            assert np.abs(np.bincount(codes[folds == fold], minlength=4) - fair).max() < 1


def test_the_seed_changes_the_split_and_no_shuffle_takes_the_first_rows():
    codes = np.repeat([0, 1], 50).astype(np.uint8)
    plan = Plan(Method.HOLDOUT, fraction=0.1)
    assert (assign_folds(codes, plan) != assign_folds(codes, replace(plan, seed=1))).any()
    assert assign_folds(codes, replace(plan, shuffle=False)).tolist() == [0] * 10 + [-1] * 90


def test_standard_errors_are_binomial():
    model = KNNClassifier().fit([[0], [1], [2], [9]], list("AAAB")).model
    assert evaluate(model, Plan(), [1]).standard_errors[0] == pytest.approx((3 / 64) ** 0.5)


def test_the_default_curve_stops_where_the_rows_do():
    assert error_curve([0, 1, 2, 9], list("AAAB")).tolist() == [0.25] * 3


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda model: Plan(folds=1), "folds cannot be 1"),
        (lambda model: Plan(fraction=1), "held out cannot be 1"),
        (lambda model: Plan(fraction=np.nan), "held out cannot be nan"),
        (lambda model: Plan(seed=-1), "seed cannot be -1"),
        (lambda model: Plan("bootstrap"), "not a choice"),
        (lambda model: evaluate(model, Plan(), [3]), "k is 3.* only 2"),
        (lambda model: evaluate(model, Plan(), []), "no k"),
        (lambda model: evaluate(model, Plan(Method.FOLDS), [1]), "too few points"),
        (lambda model: evaluate(model, Plan(Method.FILE), [1]), "no rows to test"),
        (lambda model: error_curve(model.points, model.target.values, k=1), "no single k"),
        (lambda model: error_curve([[0], [1]], [0, 1], range(1, 10**12)), "5001"),
        (lambda model: error_curve([[0], [1]], ["A", "A"]), "Every point is of the class “A”"),
    ],
)
def test_impossible_tests_are_refused(call, cause):
    with pytest.raises(KnnError, match=cause):
        call(Model(np.eye(3), Classes(np.zeros(3, np.uint8), 1), Settings()))


@pytest.mark.parametrize(
    ("ties", "errors"),
    [
        ("lowest", [36, 47, 39, 43, 38, 40, 42, 42, 41, 44, 38]),
        ("nearest", [36, 36, 38, 32, 39, 33, 40, 37, 40, 38, 38]),
    ],
)
def test_published_errors_on_handwritten_digits(reference_data, ties, errors):
    train, test = (
        np.loadtxt(reference_data / f"optdigits.{part}", delimiter=",") for part in ("tra", "tes")
    )
    model = KNNClassifier(ties=ties).fit(train[:, :-1], train[:, -1]).model
    tested = test[:, :-1], test[:, -1].astype(np.uint8)
    assert evaluate(model, Plan(Method.FILE), range(1, 12), test=tested).errors.tolist() == errors


@pytest.mark.parametrize(("scaling", "errors"), [("minmax", 5), ("none", 24)])
def test_published_errors_on_the_dating_data(reference_data, scaling, errors):
    table = np.loadtxt(reference_data / "datingTestSet2.txt")
    model = KNNClassifier(scaling=scaling).fit(table[:, :-1], table[:, -1]).model
    result = evaluate(model, Plan(Method.HOLDOUT, fraction=0.1, shuffle=False), [3])
    assert (result.errors.item(), result.tested) == (errors, 100)
