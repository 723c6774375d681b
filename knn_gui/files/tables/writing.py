"""Points and predictions as CSV that spreadsheets open rightly, and that reads back the same."""

import io
import os
import re
from collections.abc import Iterator, Sequence
from typing import BinaryIO, TextIO, cast

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.core.inputs import label_text
from knn_gui.files.disk import PathLike, atomic_write
from knn_gui.files.tables import cells
from knn_gui.files.tables.assembly import unique_names
from knn_gui.files.tables.declarations import FEATURE_FLAG, LABEL_FLAG
from knn_gui.files.tables.roles import choose_roles, why_left_out
from knn_gui.files.tables.structure import MOST_SPELT_NUMBERS
from knn_gui.files.tables.table import ParsedColumn, ParsedTable, TableFormat
from knn_gui.files.tables.totals import apparent_totals
from knn_gui.messages import KnnError, Progress, unwatched
from knn_gui.scene.dataset import Dataset

Destination = PathLike | TextIO | BinaryIO

_BATCH_CELLS = 100_000
_HARMLESS = re.compile(r"[+-]|[+-]?[0-9]+(\.[0-9]+)?")
_NEEDS_QUOTES = re.compile(r'[",;|\t\r\n，]')


def write_points(destination: Destination, data: Dataset, progress: Progress = unwatched) -> None:
    """A row for each point: its features, then its class."""
    names = [_name_cell(name) for name in (*data.features, data.label_column)]
    header = [flag + name for flag, name in zip(_flags(data), names, strict=True)]
    labels = np.array([_quoted(_label_cell(name)) for name in data.names], dtype=object)[data.codes]
    _write(destination, _csv(header, data.points, labels.tolist(), progress))


def write_predictions(
    destination: Destination,
    features: Sequence[str],
    points: Floats,
    predictions: Sequence[str | None],
    progress: Progress = unwatched,
) -> None:
    """A row for each query. A value that is NaN, or a prediction that is None, is left empty."""
    header = [_name_cell(name) for name in unique_names([*features, "prediction"])]
    cell_of = {
        name: "" if name is None else _quoted(_label_cell(name)) for name in set(predictions)
    }
    _write(destination, _csv(header, points, [cell_of[name] for name in predictions], progress))


def write_file_predictions(
    destination: Destination, files: Sequence[str], predictions: Sequence[str]
) -> None:
    """A row for each image file, whose name says more than its pixels would."""
    rows = zip(map(_name_cell, files), map(_label_cell, predictions), strict=True)
    _write(
        destination, (",".join(map(_quoted, row)) + "\n" for row in [("file", "prediction"), *rows])
    )


def _flags(data: Dataset) -> list[str]:
    """Orange's flags on just those columns whose roles would be guessed wrongly."""
    names = unique_names([*data.features, data.label_column])
    if not len(data):
        return [""] * len(names)
    present, codes = np.unique(data.codes, return_inverse=True)
    labels = [_label_cell(data.names[code]) for code in present]
    columns = (*map(ParsedColumn.of_numbers, data.points.T), ParsedColumn(labels, codes))
    table = ParsedTable(names, columns, np.arange(len(data)), TableFormat(header=True))
    label = len(data.features)
    try:
        label_is_found = choose_roles(table).label == label
        label_is_found &= not apparent_totals(columns, len(data))
    except KnnError:
        label_is_found = False
    # A long column of many different numbers is kept as numbers, in which 2.50 is 2.5.
    numbers = filter(cells.is_number, labels)
    respelt = any(text != label_text(cells.number_in(text, ".")) for text in numbers)
    label_is_found &= not (respelt and len(labels) > MOST_SPELT_NUMBERS)
    flags = [FEATURE_FLAG if why_left_out(table, index) else "" for index in range(label)]
    return [*flags, "" if label_is_found else LABEL_FLAG]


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
    header: Sequence[str], points: Floats, last_cells: Sequence[str], progress: Progress
) -> Iterator[str]:
    yield ",".join(map(_quoted, header)) + "\n"
    step = _BATCH_CELLS // len(header) + 1
    for start in range(0, len(points), step):
        progress(start / len(points))
        columns = map(_number_cells, points[start : start + step].T)
        rows = zip(*columns, last_cells[start : start + step], strict=True)
        yield "\n".join(map(",".join, rows)) + "\n"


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
