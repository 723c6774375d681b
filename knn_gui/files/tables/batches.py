"""Rows of cells as columns, a batch at a time, whatever is untidy about them."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from knn_gui.core.arrays import Flags
from knn_gui.files.tables import cells
from knn_gui.files.tables.format import SPACES
from knn_gui.files.tables.records import Record
from knn_gui.files.tables.structure import Structure
from knn_gui.files.tables.table import ParsedColumn
from knn_gui.messages import KnnError, _

_BATCH_CELLS = 20_000
_PLAIN_CHARACTERS = re.compile(r"[0-9.eE+ -]*")  # Of these, `float` takes what `number_in` does.


class Batch(NamedTuple):
    """Some rows of a table, in columns."""

    columns: list[ParsedColumn]
    lines: NDArray[np.integer]
    empty: Flags
    """The rows of nothing but separators."""


def batches_of(records: Iterable[Record], structure: Structure) -> Iterator[Batch]:
    """The rows of data among some rows of a file."""
    decimal = structure.format.decimal or "."
    data = (
        record if len(record.cells) == structure.width else _fitted(record, structure)
        for record in records
        if record.line >= structure.first_line and not structure.is_remark(record.cells)
    )
    while batch := list(islice(data, max(100, _BATCH_CELLS // structure.width))):
        lines, rows = zip(*batch, strict=True)
        columns = [
            _measured(texts, decimal) if index in structure.measured else _coded(texts, decimal)
            for index, texts in enumerate(zip(*rows, strict=True))
        ]
        empty = [not cells.tidy("".join(row)) for row in rows]
        yield Batch(columns, np.array(lines, np.int32), np.array(empty))


def _fitted(record: Record, structure: Structure) -> Record:
    row, width = [cells.tidy(cell) for cell in record.cells], structure.width
    filled = list(filter(None, row))
    if structure.format.separator == "\t" and len(filled) == width:  # Tabs doubled to line up.
        return Record(record.line, filled)
    if structure.format.separator == SPACES and all(map(cells.is_word, row[width - 1 :] or [""])):
        return Record(record.line, [*row[: width - 1], " ".join(row[width - 1 :])])
    beyond = list(filter(None, row[width:]))
    if beyond and not beyond[0].startswith("#"):
        headline = _("Line {line} has {count:,} cells, more than the {width:,} of the table.")
        raise KnnError(
            headline.format(line=record.line, count=len(row), width=width),
            _("Put quotes around a cell that holds the separator, or set --separator."),
        )
    return Record(record.line, row[:width] + [""] * (width - len(row)))


def _coded(texts: Sequence[str], decimal: str) -> ParsedColumn:
    code_of: dict[str, int] = {}
    codes = [code_of.setdefault(text, len(code_of)) for text in texts]
    narrow = np.array(codes, dtype=np.min_scalar_type(len(code_of)))
    return ParsedColumn([cells.tidy(text) for text in code_of], narrow, decimal)


def _measured(texts: Sequence[str], decimal: str) -> ParsedColumn:
    if decimal == "." and _PLAIN_CHARACTERS.fullmatch("".join(texts)):
        with suppress(ValueError):
            if np.isfinite(plain := np.array(list(map(float, texts)))).all():
                return ParsedColumn.of_numbers(plain)
    numbers = [cells.number_in(cells.tidy(text), decimal) for text in texts]
    others = [text if math.isnan(n) else "" for text, n in zip(texts, numbers, strict=True)]
    coded = _coded(others, decimal)
    return ParsedColumn(coded.texts, coded.codes, decimal, np.array(numbers))
