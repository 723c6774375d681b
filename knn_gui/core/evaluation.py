"""Measuring the error rate, for many k from one search for neighbours."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knn_gui.core.arrays import Codes, Counts, Floats, Rows
from knn_gui.core.classifier import KNNClassifier
from knn_gui.core.fast.threads import stoppable
from knn_gui.core.inputs import label_text
from knn_gui.core.model import Model
from knn_gui.core.neighbours import Neighbours
from knn_gui.core.settings import check_k_fits, checked_k
from knn_gui.core.splits import Method, Plan, assign_folds, training_rows
from knn_gui.core.target import Classes
from knn_gui.messages import KnnError, Progress, _, part_of, shortened, unwatched

DEFAULT_KS = range(1, 51)


@dataclass(frozen=True, eq=False)
class Evaluation:
    """How the tested rows fared at each of `ks`."""

    ks: Counts
    rows: Rows
    """The tested rows in ascending order: those of the test file, if there is one."""
    truth: Codes
    errors: Counts
    training_error_rates: Floats | None
    """The error on the very rows that were trained on, if asked for; pooled over the folds."""
    predictions: Codes | None
    """A line for each tested row and a column for each k, if asked for."""
    confusions: NDArray[np.int32]
    folds: Counts | None = None
    """Under folds, the one in which each of `rows` is tested."""

    @property
    def tested(self) -> int:
        return len(self.rows)

    @property
    def error_rates(self) -> Floats:
        return self.errors / self.tested

    @property
    def standard_errors(self) -> Floats:
        """The binomial standard error of each rate."""
        return np.sqrt(self.error_rates * (1 - self.error_rates) / self.tested)

    @property
    def mistakes(self) -> Rows:
        """The rows that the first k gets wrong. It needs the predictions to have been kept."""
        assert self.predictions is not None
        return self.rows.compress(self.predictions[:, 0] != self.truth)

    def taken_for(self, true: int, predicted: int) -> Rows:
        """The rows in one cell of the first k's confusion matrix. See `mistakes`."""
        assert self.predictions is not None
        return self.rows.compress((self.truth == true) & (self.predictions[:, 0] == predicted))

    def at(self, k: int) -> "Evaluation":
        """The part for one of `ks`, without the training error."""
        place = self.ks.tolist().index(k)
        one = slice(place, place + 1)
        return replace(
            self,
            ks=self.ks[one],
            errors=self.errors[one],
            training_error_rates=None,
            predictions=None if self.predictions is None else self.predictions[:, one],
            confusions=self.confusions[one],
        )

    def of_fold(self, fold: int) -> "Evaluation":
        """One fold's part, at the first k. See `mistakes`."""
        assert self.predictions is not None and self.folds is not None
        own = self.folds == fold
        truth, predictions = self.truth[own], self.predictions[own, :1]
        confusions = np.zeros_like(self.confusions[:1])
        np.add.at(confusions[0], (truth, predictions[:, 0]), 1)
        errors = (predictions != truth[:, None]).sum(axis=0)
        return Evaluation(self.ks[:1], self.rows[own], truth, errors, None, predictions, confusions)

    def confusion(self, k: int) -> Counts:
        """How often each true class (rows) was predicted as each class (columns)."""
        matrix: Counts = self.confusions[self.ks.tolist().index(k)].astype(np.intp)
        return matrix


def evaluate(
    model: Model[Classes],
    plan: Plan,
    ks: Iterable[int],
    *,
    test: tuple[Floats, Codes] | None = None,
    training: bool = False,
    keep_predictions: bool = False,
    progress: Progress = unwatched,
) -> Evaluation:
    """Test the model by the plan at each of `ks`. `test` holds the test file's points and classes.

    Leave-one-out keeps the scaling of the whole set. Folds and a hold-out fit it on their training
    rows alone, so that nothing of the test leaks into the model.
    """
    chosen = checked_ks(ks, training_rows(model.target.values, plan))
    if plan.method == Method.FILE:
        if test is None or not len(test[0]):
            raise KnnError(_("There are no rows to test."), _("Choose a test file with rows."))
        points, truth = test
        rows = np.arange(len(truth))
    else:
        folds = assign_folds(model.target.values, plan)
        rows = np.flatnonzero(folds >= 0)
        truth = model.target.values[rows]
    class_count = max(model.target.count, int(truth.max()) + 1)
    score = _TestScore(chosen, truth, class_count, keep_predictions)
    own_score = _Score(chosen) if training else None

    if plan.method == Method.LEAVE_ONE_OUT:
        _leave_one_out(model, score, own_score, progress)
    elif plan.method == Method.FILE:
        _test(model, points, rows, score, own_score, progress)
    else:
        count = folds.max() + 1
        for fold in range(count):
            fold_progress = part_of(progress, fold, count)
            trained = stoppable(partial(model.on, folds != fold), model.points.size, fold_progress)
            lines = np.flatnonzero(folds[rows] == fold)
            points = model.points[rows[lines]]
            _test(trained, points, lines, score, own_score, fold_progress)
    own_rates = own_score.errors / own_score.tested if own_score else None
    dealt = folds if plan.method == Method.FOLDS else None
    return Evaluation(
        chosen, rows, truth, score.errors, own_rates, score.predictions, score.confusions, dealt
    )


def error_curve(
    X: ArrayLike, y: ArrayLike, ks: Iterable[int] | None = None, **settings: Any
) -> Floats:
    """The leave-one-out error rate at each k, shape (len(ks),).

    Args:
        X: Shape (rows, features).
        y: Shape (rows,). The labels.
        ks: By default from 1 to 50, or as far as the rows allow.
        **settings: `metric`, `p`, `weights`, `scaling` and `ties`, as for `KNNClassifier`.

    >>> error_curve([[0], [1], [2], [9]], ["A", "A", "A", "B"], ks=[1, 3]).tolist()
    [0.25, 0.25]
    """
    if "k" in settings:
        raise KnnError(_("An error curve has no single k."), _("Give ks, such as ks=[1, 3, 5]."))
    classifier = KNNClassifier(**settings).fit(X, y)
    model = classifier.model
    if len(classifier.classes_) == 1:
        raise one_class_refusal(label_text(classifier.classes_[0]))
    chosen = DEFAULT_KS[: len(model.points) - 1] if ks is None else ks
    return evaluate(model, Plan(), chosen).error_rates


def predictions_at(model: Model[Classes], neighbours: Neighbours, ks: Counts) -> Codes:
    """A line for each query and a column for each k."""
    if len(ks) == 1:
        return model.target.predict(neighbours.first(ks[0]), model.settings)[:, None]
    return model.target.winners_by_k(neighbours, model.settings)[0].take(ks - 1, axis=1)


def precision_and_recall(confusion: NDArray[Any]) -> tuple[Floats, Floats]:
    """Each class's share that is right: of the rows predicted as it, and of those that are it.

    >>> precision_and_recall(np.array([[3, 0], [1, 0]]))
    (array([0.75,  nan]), array([1., 0.]))
    """
    with np.errstate(invalid="ignore"):
        right = confusion.diagonal()
        return right / confusion.sum(axis=0), right / confusion.sum(axis=1)


def one_class_refusal(name: str) -> KnnError:
    headline = _("Every point is of the class “{name}”, so a test would say nothing.")
    return KnnError(
        headline.format(name=shortened(name)),
        _("Check that the label is the right column, or add points of another class."),
    )


class _Score:
    """The errors at each k, added up as the threads hand in their parts."""

    def __init__(self, ks: Counts) -> None:
        self.ks = ks
        self.errors = np.zeros(len(ks), np.intp)
        self.tested = 0
        self._adding = threading.Lock()

    def add(self, model: Model[Classes], neighbours: Neighbours, truth: Codes) -> Codes:
        """Count the errors of these neighbours' votes, and return the predictions."""
        predictions = predictions_at(model, neighbours, self.ks)
        errors = (predictions != truth[:, None]).sum(axis=0, dtype=np.int32)
        with self._adding:
            self.errors += errors
            self.tested += len(truth)
        return predictions


class _TestScore(_Score):
    """A score that also keeps what was mistaken for what."""

    def __init__(self, ks: Counts, truth: Codes, class_count: int, keep_predictions: bool) -> None:
        super().__init__(ks)
        self._truth = truth
        self.confusions = np.zeros((len(ks), class_count, class_count), np.int32)
        self.predictions = np.empty((len(truth), len(ks)), np.uint8) if keep_predictions else None

    def add_lines(self, model: Model[Classes], neighbours: Neighbours, lines: Rows) -> None:
        truth = self._truth[lines]
        predictions = self.add(model, neighbours, truth)
        if self.predictions is not None:
            self.predictions[lines] = predictions
        classes = self.confusions.shape[1]
        cells = np.arange(len(self.ks)) * classes**2 + truth[:, None].astype(np.intp) * classes
        cells += predictions
        with self._adding:
            np.add.at(self.confusions.reshape(-1), cells.ravel(), np.int32(1))


def checked_ks(ks: Iterable[int], rows: int) -> Counts:
    if not rows:
        raise KnnError(
            _("There are too few points for this test."), _("Add points, or test another way.")
        )
    chosen = [checked_k(k) for k in (ks if np.iterable(ks) else [ks])]
    if not chosen:
        raise KnnError(_("There is no k to test."), _("Give at least one k."))
    check_k_fits(max(chosen), rows)
    return np.array(chosen)


def _leave_one_out(
    model: Model[Classes], score: _TestScore, own_score: _Score | None, progress: Progress
) -> None:
    """Classify each point by the others. With itself left in, that is the training test too."""
    count = int(score.ks.max()) + 1
    order = model.index.visiting_order(progress)

    def test(part: slice) -> None:
        rows = order[part]
        neighbours = model.index.nearest(model.points.take(rows, axis=0), count)
        score.add_lines(model, neighbours.without(rows), rows)
        if own_score:
            own_score.add(model, neighbours, model.target.values[rows])

    model.index.in_batches(test, len(order), count, progress)


def _test(
    model: Model[Classes],
    points: Floats,
    lines: Rows,
    score: _TestScore,
    own_score: _Score | None,
    progress: Progress,
) -> None:
    """Classify points that the model has not seen, and then if asked its own."""
    count = int(score.ks.max())

    def test(part: slice, neighbours: Neighbours) -> None:
        score.add_lines(model, neighbours, lines[part])

    model.index.for_each(points, count, test, part_of(progress, 0, 2 if own_score else 1))
    if own_score:

        def retest(part: slice, neighbours: Neighbours) -> None:
            own_score.add(model, neighbours, model.target.values[part])

        model.index.for_each(model.points, count, retest, part_of(progress, 1, 2))
