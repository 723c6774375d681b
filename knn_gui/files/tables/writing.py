"""Points and predictions as CSV that spreadsheets open rightly, and that reads back the same."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, BinaryIO, TextIO, cast

import numpy as np
from numpy.typing import NDArray

from knn_gui.core.arrays import Floats
from knn_gui.core.inputs import label_text
from knn_gui.files.disk import PathLike, atomic_write
from knn_gui.files.tables import cells
from knn_gui.files.tables.assembly import text_column, unique_names
from knn_gui.files.tables.column import ParsedColumn
from knn_gui.files.tables.declarations import FEATURE_FLAG, LABEL_FLAG, NAMES_FLAG
from knn_gui.files.tables.label import guess_label
from knn_gui.files.tables.roles import guess_features, guess_names
from knn_gui.files.tables.structure import MOST_SPELT_NUMBERS
from knn_gui.files.tables.table import ParsedTable, TableFormat
from knn_gui.files.tables.totals import apparent_totals
from knn_gui.messages import KnnError, Progress, unwatched
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.variables import Variable

Destination = PathLike | TextIO | BinaryIO
_Column = tuple[str, NDArray[Any]]
"""A name, and numbers or cells of text."""

_NO_VALUE = "?"
_BATCH_CELLS = 100_000
_HARMLESS = re.compile(r"[+-]|[+-]?[0-9]+(\.[0-9]+)?")
_NEEDS_QUOTES = re.compile(r'[",;|\t\r\n，]')


def write_points(destination: Destination, data: Dataset, progress: Progress = unwatched) -> None:
    """A row for each point: any name, its features, then its class."""
    classes = list(map(_label_cell, data.names))
    if not data.numeric(range(len(data.features))) and not all(map(cells.is_number, classes)):
        classes = _as_words(classes)
    labels = np.array(classes, dtype=object)[data.codes]
    names: list[_Column] = []
    if data.point_names is not None:
        texts = _name_cells(data.point_names).tolist()
        texts = texts if all(map(cells.is_number, texts)) else _as_words(texts)
        names.append((data.name_column, np.array(texts, object)))
    features = _feature_columns(data.variables, data.points, _as_words)
    columns = [*names, *features, (data.label_column, labels)]
    header = [
        flag + _name_cell(name)
        for flag, (name, _cells) in zip(_flags(columns, bool(names)), columns, strict=True)
    ]
    _write(destination, _csv(header, [cells for _name, cells in columns], progress))


def write_predictions(
    destination: Destination,
    variables: Sequence[Variable],
    points: Floats,
    predictions: Sequence[str | None],
    progress: Progress = unwatched,
    *,
    names: tuple[str, Sequence[str]] = ("", ()),
    words: Mapping[str, Sequence[str]] | None = None,
) -> None:
    """A row for each query. A value that is NaN, or a prediction that is None, is left empty.

    `names` is a header and a name for each. `words` are the cells of categories, as they were read.
    """
    columns = [(names[0], _name_cells(names[1]))] if any(names[1]) else []
    for name, values in _feature_columns(variables, points, list):
        columns.append((name, _name_cells(words[name]) if words and name in words else values))
    cell_of = {name: "" if name is None else _label_cell(name) for name in set(predictions)}
    columns.append(("prediction", np.array([cell_of[name] for name in predictions], object)))
    header = map(_name_cell, unique_names([name for name, _cells in columns]))
    _write(destination, _csv(list(header), [cells for _name, cells in columns], progress))


def write_file_predictions(
    destination: Destination, files: Sequence[str], predictions: Sequence[str]
) -> None:
    """A row for each image file, whose name says more than its pixels would."""
    rows = zip(map(_name_cell, files), map(_label_cell, predictions), strict=True)
    _write(
        destination, (",".join(map(_quoted, row)) + "\n" for row in [("file", "prediction"), *rows])
    )


def _feature_columns(
    variables: Sequence[Variable], points: Floats, spelt: Callable[[list[str]], list[str]]
) -> Iterator[_Column]:
    for variable in variables:
        if not variable.values:
            yield variable.name, points[:, variable.first]
            continue
        texts = spelt([_label_cell(value) for value in variable.values])
        yield variable.name, np.array([*texts, _NO_VALUE], object)[variable.codes_in(points)]


def _as_words(texts: list[str]) -> list[str]:
    """Values such as 1 and 2 would make a column of numbers, with any words as its faults."""
    if cells.are_levels(texts, ""):
        return texts
    return [cells.escaped(text) if cells.is_number(text) else text for text in texts]


def _flags(columns: Sequence[_Column], has_names: bool) -> list[str]:
    """Orange's flags on just those columns whose roles would be guessed wrongly."""
    label, count = len(columns) - 1, len(columns[0][1])
    if not count:
        return [""] * len(columns)
    parsed = tuple(
        text_column(values.tolist(), ".")
        if values.dtype == object
        else ParsedColumn.of_numbers(values)
        for _name, values in columns
    )
    names = unique_names([name for name, _cells in columns])
    table = ParsedTable(names, parsed, np.arange(count), TableFormat(header=True))
    try:
        guess = guess_label(table, ())
        label_is_found = guess == ([label], ()) and not apparent_totals(parsed, count)
    except KnnError:
        label_is_found = False
    # A long column of many different numbers is kept as numbers, in which 2.50 is 2.5.
    labels = parsed[label].texts
    numbers = filter(cells.is_number, labels)
    respelt = any(text != label_text(cells.number_in(text, ".")) for text in numbers)
    label_is_found &= not (respelt and len(labels) > MOST_SPELT_NUMBERS)
    found = set(guess_features(table, [label], {label}, categories=False))
    flags = []
    if has_names:
        names_are_found = guess_names(table, [label]) == 0 and 0 not in found
        flags.append("" if names_are_found else NAMES_FLAG)
    numeric = [index for index in range(has_names, label) if parsed[index].is_numeric]
    found = found & set(numeric) if len(numeric) >= 2 else found
    flags += ["" if index in found else FEATURE_FLAG for index in range(has_names, label)]
    return [*flags, "" if label_is_found else LABEL_FLAG]


def _name_cells(names: Iterable[str]) -> NDArray[np.object_]:
    return np.array([_label_cell(name) if name else "" for name in names], object)


def _name_cell(name: str) -> str:
    return cells.escaped(name) if cells.is_special(name.lstrip("'")) else name


def _label_cell(name: str) -> str:
    """A class, escaped if it would run as a formula, or would not read back as it is."""
    if cells.needs_enclosing(name):
        return f"'{name}'"
    risky = name.startswith(tuple("=+-@")) or cells.is_number(name)
    plain = cells.label_in(name) == name and (not risky or _HARMLESS.fullmatch(name))
    return name if plain else _name_cell(name)


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _csv(
    header: Sequence[str], columns: Sequence[NDArray[Any]], progress: Progress
) -> Iterator[str]:
    yield ",".join(map(_quoted, header)) + "\n"
    step, count = _BATCH_CELLS // len(header) + 1, len(columns[0])
    for start in range(0, count, step):
        progress(start / count)
        parts = (column[start : start + step] for column in columns)
        texts = (
            _text_cells(part) if part.dtype == object else _number_cells(part) for part in parts
        )
        yield "\n".join(map(",".join, zip(*texts, strict=True))) + "\n"


def _text_cells(texts: NDArray[np.object_]) -> list[str]:
    quoted = {text: _quoted(text) for text in set(texts)}
    return list(map(quoted.__getitem__, texts))


def _number_cells(values: Floats) -> list[str]:
    """The shortest digits that read back as the same number."""
    texts = list(map(repr, values.tolist()))
    for row in np.flatnonzero(~np.isfinite(values)).tolist():
        texts[row] = ""
    return texts


def _write(destination: Destination, parts: Iterator[str]) -> None:
    if isinstance(destination, str | os.PathLike):
        with atomic_write(destination) as file:
            _write(file, parts)
    elif isinstance(destination, io.BufferedIOBase | io.RawIOBase):
        # Without this mark Excel takes the file for the system's old code page.
        destination.write("\ufeff".encode())
        destination.writelines(part.encode(errors="replace") for part in parts)
    else:
        cast(TextIO, destination).writelines(parts)
