"""The points and the labels that callers hand in: checked, and the labels sorted and coded."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knn_gui.core.arrays import Codes, Floats
from knn_gui.core.limits import check_class_count, check_shape, check_values
from knn_gui.messages import KnnError, _

_NUMBER = re.compile(r"\s*[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d{1,9})?\s*", re.ASCII)


def as_points(X: ArrayLike, features: int | None = None) -> Floats:
    """A checked float64 copy of an array, a list, a data frame or a sparse matrix, a row a point.

    A flat list is a column of points, unless several `features` are expected: then it is one point.

    >>> as_points([1, 2]).shape, as_points([1, 2], features=2).shape
    ((2, 1), (1, 2))
    """
    X = dense(X)
    try:
        table = np.asarray(X)
    except ValueError:
        raise KnnError(
            _("The rows differ in length."), _("Give every point the same number of values.")
        ) from None
    if table.ndim == 1:
        one_point = table.size > 0 and features not in (None, 1)
        table = table.reshape(-1, table.size if one_point else features or 1)
    if table.ndim != 2 or table.shape[1] == 0:
        raise KnnError(
            _("The points are not a table: their shape is {shape}.").format(shape=table.shape),
            _("Give one row for each point and one column for each feature."),
        )
    if features not in (None, table.shape[1]):
        headline = _("The number of features is {given}, but the training data has {expected}.")
        raise KnnError(
            headline.format(given=table.shape[1], expected=features),
            _("Give one value for each feature."),
        )
    check_shape(*table.shape)
    if np.ma.is_masked(X) or table.dtype.kind in "cmMV":
        raise _not_numbers()
    try:
        points = np.array(table, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        raise _not_numbers() from None
    check_values(points)
    return points


def dense(X: Any) -> Any:
    """A SciPy sparse matrix as an array, if that is within the limits. Anything else as it is."""
    if not hasattr(X, "tocsr"):
        return X
    check_shape(X.shape[0], math.prod(X.shape[1:]))
    return X.toarray()


def check_label_count(rows: int, labels: int) -> None:
    """Refuse labels that do not pair off with the points."""
    if rows != labels:
        headline = _("The number of points is {rows:,}, but the number of labels is {labels:,}.")
        raise KnnError(headline.format(rows=rows, labels=labels), _("Give one label for each row."))


def _not_numbers() -> KnnError:
    return KnnError(
        _("The points hold a value that is not a real number."),
        _("Leave out text columns, and rows with missing values."),
    )


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def sorted_labels(names: Iterable[str]) -> list[str]:
    """The distinct names: by value if every one is a number, else by code point.

    >>> sorted_labels(["10", "2", "10"]), sorted_labels(["10", "2", "a"])
    (['2', '10'], ['10', '2', 'a'])
    """
    distinct = sorted(set(names))
    if all(map(is_number, distinct)):
        distinct.sort(key=Decimal)
    return distinct


def label_text(value: object) -> str:
    """A label as it is shown. A whole number has one spelling, and text stays as it is.

    >>> label_text(1.0), label_text(1), label_text("1.0")
    ('1', '1', '1.0')
    """
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value))
    return str(value)


def encode_labels(y: ArrayLike) -> tuple[NDArray[Any], Codes]:
    """The sorted classes, in the caller's own type, and each row's index into them.

    >>> encode_labels([10, 2, 10])
    (array([ 2, 10]), array([1, 0, 1], dtype=uint8))
    """
    labels = _as_column(y)
    distinct, positions = _distinct(labels)
    check_class_count(len(distinct))
    if any(_is_missing(label) for label in distinct):
        raise KnnError(_("A label is missing."), _("Give every row a class, or remove the row."))
    names = [label_text(label) for label in distinct]
    classes = sorted_labels(names)
    codes = np.array([classes.index(name) for name in names], np.uint8)
    return distinct[[names.index(name) for name in classes]], codes[positions]


def _as_column(y: ArrayLike) -> NDArray[Any]:
    # NumPy would turn the numbers of a mixed list, and a NaN among them, into text.
    mixed = isinstance(y, list | tuple) and len(set(map(type, y))) > 1
    try:
        labels = np.asarray(y)
    except ValueError:
        raise _not_a_column() from None
    if mixed and labels.dtype.kind in "US":
        labels = np.asarray(y, dtype=object)
    if labels.ndim == 0 or labels.shape[1:] not in ((), (1,)):
        raise _not_a_column()
    return labels.ravel()


def _distinct(labels: NDArray[Any]) -> tuple[NDArray[Any], NDArray[np.intp]]:
    if labels.dtype.kind in "iu" and len(labels) and 0 <= labels.min() <= labels.max() < 1000:
        present = np.bincount(labels.astype(np.intp, copy=False)) > 0
        return np.flatnonzero(present).astype(labels.dtype), (present.cumsum() - 1)[labels]
    if labels.dtype != object:
        distinct = np.unique_counts(labels).values  # This one sorts, which is the quicker way.
        return distinct, np.searchsorted(distinct, labels)
    seen: dict[object, int] = {}
    try:
        positions = [seen.setdefault(label, len(seen)) for label in labels]
    except TypeError:
        raise _not_a_column() from None
    return np.fromiter(seen, object, len(seen)), np.array(positions, np.intp)


def _is_missing(label: object) -> bool:
    if isinstance(label, float | np.floating):
        return not math.isfinite(label)
    # The last two are pandas's, which need not be installed.
    return type(label).__name__ in ("NoneType", "NAType", "NaTType")


def _not_a_column() -> KnnError:
    return KnnError(_("The labels are not a single column."), _("Give one label for each row."))


def is_whole(value: object, at_least: int) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= at_least
