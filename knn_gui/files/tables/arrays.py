"""Arrays as a table: features and labels as one array or as two, either way round."""

import math
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_gui.core.limits import MAX_CLASSES
from knn_gui.files.tables import vocabulary
from knn_gui.files.tables.array_files import Arrays
from knn_gui.files.tables.assembly import text_column, unique_names
from knn_gui.files.tables.column import ParsedColumn
from knn_gui.files.tables.excerpts import cell_excerpt
from knn_gui.files.tables.kinds import HANDFUL
from knn_gui.files.tables.parts import as_part, chosen_part
from knn_gui.files.tables.structure import check_size, no_rows
from knn_gui.files.tables.table import DeclaredRoles, ParsedTable, TableFormat
from knn_gui.messages import KnnError, _


def table_of(arrays: Arrays, format: TableFormat, for_test: bool, rows: int | None) -> ParsedTable:
    """`rows` is how many labels another file has, which tells which way round an array is."""
    if format != TableFormat(format.sheet, labels=format.labels):
        raise KnnError(
            _("The file holds arrays, not text."),
            _("Leave out --header, --separator, --decimal, --encoding and --totals."),
        )
    arrays = {name: array for name, array in arrays.items() if array.size > 1 and array.itemsize}
    if not arrays:
        raise no_rows()
    labels = {name: found for name in arrays if (found := _as_labels(arrays[name])) is not None}
    # A vector is the features only where there is no matrix, and then it is not the likelier label.
    features = [name for name in arrays if name not in labels] or [
        min(labels, key=lambda name: _fitness(name, "", labels[name]))
    ]
    name = chosen_part({each: arrays[each].size for each in features}, format.sheet, for_test)
    others = {each: values for each, values in labels.items() if each != name}
    label = _label_for(name, arrays[name], others) if rows is None else None
    if label is None:
        table = _table(_by_rows(arrays[name], rows), format)
    else:
        table = _table(_by_rows(arrays[name], len(labels[label])), format, label, labels[label])
    return as_part(table, name, features, for_test)


def _as_labels(array: NDArray[Any]) -> NDArray[Any] | None:
    """A row, a column, or the codes of a one-hot matrix. None for any other array."""
    if array.dtype.names:
        return None
    if array.size == max(array.shape):
        return array.ravel()
    if array.ndim == 2 and array.dtype.kind in "biuf" and min(array.shape) <= MAX_CLASSES:
        across = int(array.shape[0] >= array.shape[1])
        if (array.sum(across) == 1).all() and (array.max(across) == 1).all() and array.min() == 0:
            return np.asarray(array.argmax(across))
    return None


def _label_for(name: str, features: NDArray[Any], vectors: Arrays) -> str | None:
    """The vector that holds the labels of some features, unless those hold their own."""
    likely = [each for each in vectors if any(_fitness(each, name, vectors[each])[:2])]
    fitting = [each for each in likely if len(vectors[each]) in (len(features), features.shape[-1])]
    if len(vectors) == 1 and not likely:  # A few rows may have a class each.
        fitting = [each for each in vectors if len(vectors[each]) == len(features) <= HANDFUL]
    if not fitting and (misfit := next(filter(_is_called_labels, likely), None)):
        headline = _("The table has {rows:,} rows, but {name} has {labels:,} labels.")
        raise KnnError(
            headline.format(
                rows=len(features), name=cell_excerpt(misfit), labels=len(vectors[misfit])
            ),
            _("Give one label for each row."),
        )
    return max(fitting, key=lambda each: _fitness(each, name, vectors[each]), default=None)


def _fitness(name: str, features: str, labels: NDArray[Any]) -> tuple[bool, bool, int]:
    """As labels: they repeat, are called so, and are named like their features, as y_test is."""
    likeness = SequenceMatcher(a=name, b=features).find_longest_match().size
    return _repeats(labels), _is_called_labels(name), likeness


def _is_called_labels(name: str) -> bool:
    words = set(vocabulary.name_words(name))
    return bool(words & (vocabulary.ANSWER_WORDS | {"y"})) and not words & vocabulary.NAME_WORDS


def _repeats(values: NDArray[Any]) -> bool:
    is_coded = values.dtype.kind != "f" or (values == values.round())[~np.isnan(values)].all()
    return bool(is_coded) and 2 <= len(np.unique(values)) <= min(MAX_CLASSES, len(values) // 2 + 1)


def _by_rows(array: NDArray[Any], rows: int | None) -> NDArray[Any]:
    """With a row for each point. An image is one long row."""
    if array.dtype.names or array.size == max(array.shape):
        return array.ravel()
    is_turned = len(array) != rows == array.shape[-1]
    if rows is None and array.ndim == 2 and len(array) < array.shape[1]:
        is_turned = _ends_in_labels(array.T) and not _ends_in_labels(array)
    array = np.moveaxis(array, -1, 0) if is_turned else array
    check_size(len(array), math.prod(array.shape[1:]))
    return array.reshape(len(array), -1)


def _ends_in_labels(array: NDArray[Any]) -> bool:
    """Whether the first or last column has few values, and is not just more of the same."""
    if array.dtype.kind not in "iuf":
        return False
    usual = float(np.median(array.max(axis=0)))
    ends = (array[:, 0], array[:, -1])
    is_whole = (array == array.round()).all()
    return any(
        _repeats(end) and (not is_whole or abs(float(end.max()) - usual) > abs(usual) / 4)
        for end in ends
    )


def _table(
    array: NDArray[Any], format: TableFormat, label: str = "", labels: NDArray[Any] | None = None
) -> ParsedTable:
    header = list(array.dtype.names or [""] * math.prod(array.shape[1:]))
    check_size(len(array), len(header))
    vectors = [array[name] for name in array.dtype.names or ()] or list(
        array.reshape(len(array), -1).T
    )
    unnamed = frozenset(index for index, name in enumerate(header) if not name)
    names = unique_names(header if labels is None else [*header, label])
    columns = tuple(map(_column, vectors if labels is None else [*vectors, labels]))
    lines = np.arange(1, len(array) + 1)
    format = replace(format, header=bool(array.dtype.names))
    declared = DeclaredRoles() if labels is None else DeclaredRoles(names[-1])
    return ParsedTable(names, columns, lines, format, unnamed=unnamed, declared=declared)


def _column(values: NDArray[Any]) -> ParsedColumn:
    kind = values.dtype.kind
    if kind not in "biufUST" or values.ndim != 1:
        raise KnnError(
            _("An array holds {kind}, which is neither real numbers nor text.").format(
                kind=values.dtype
            ),
            _("Save arrays of numbers or of text, with allow_pickle=False."),
        )
    if kind in "US":  # Through bytes, since NumPy does not check that its text is characters.
        encoding = (
            "utf-8" if kind == "S" else "utf-32-be" if values.dtype.str[0] == ">" else "utf-32-le"
        )
        cells = np.frombuffer(values.tobytes(), f"V{values.itemsize}").tolist()
        return text_column([cell.decode(encoding, "replace") for cell in cells], ".")
    if kind == "T":
        return text_column(values.tolist(), ".")
    if kind == "f" and np.isinf(values).any():
        values = np.where(np.isinf(values), np.nan, values)
    return ParsedColumn.of_numbers(values.view(np.uint8) if kind == "b" else values)
