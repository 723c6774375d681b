"""Rows of cells into a table with named columns, a batch at a time."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from knn_gui.core.arrays import Flags
from knn_gui.files.tables import cells
from knn_gui.files.tables.column import SAMPLE_ROWS, ParsedColumn
from knn_gui.files.tables.declarations import declared_by, without_flags
from knn_gui.files.tables.excerpts import listed_lines
from knn_gui.files.tables.structure import Structure, check_size, no_rows
from knn_gui.files.tables.table import SPACES, DeclaredRoles, ParsedTable, Record
from knn_gui.files.tables.totals import totals_among
from knn_gui.messages import KnnError, _, ngettext

_BATCH_CELLS = 20_000
_PLAIN_CHARACTERS = re.compile(r"[0-9.eE+ -]*")  # Of these, `float` takes what `number_in` does.


class RowBatch(NamedTuple):
    """Some rows of a table, in columns."""

    columns: list[ParsedColumn]
    lines: NDArray[np.integer]
    empty: Flags
    """The rows of nothing but separators."""


def batches_of(records: Iterable[Record], structure: Structure) -> Iterator[RowBatch]:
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
            _number_column(texts, decimal)
            if index in structure.measured
            else text_column(texts, decimal)
            for index, texts in enumerate(zip(*rows, strict=True))
        ]
        empty = [not cells.tidy("".join(row)) for row in rows]
        yield RowBatch(columns, np.array(lines, np.int32), np.array(empty))


def join_batches(batches: Iterable[RowBatch], structure: Structure) -> ParsedTable:
    """The table, without the empty margins that a sheet or a last separator leaves."""
    taken, count = [], 0
    for batch in batches:
        count += len(batch.lines)
        check_size(count, structure.width)
        taken.append(batch)
    if all(batch.empty.all() for batch in taken):
        raise no_rows()
    empty = np.concatenate([batch.empty for batch in taken])
    count -= int(np.argmin(empty[::-1]))
    lines = np.concatenate([batch.lines for batch in taken])[:count]
    # Popping frees each part as it is joined.
    columns = [_joined([b.columns.pop() for b in taken], count) for _cell in structure.header][::-1]

    used = [i for i, c in enumerate(columns) if structure.header[i] or any(c.texts) or c.filled]
    kept = slice(used[0], used[-1] + 1)
    header, columns = structure.header[kept], columns[kept]
    if all(map(cells.is_quoted, header)):
        header = [cell[1:-1] for cell in header]
    names = unique_names([cells.unescaped(without_flags(cell)) for cell in header])
    declared = declared_by(header, names)
    has_totals = structure.format.totals
    if declared != DeclaredRoles():  # A program wrote the file, and added no totals.
        has_totals = bool(has_totals)
    units = np.searchsorted(lines, structure.unit_lines).tolist()
    passed_over = np.array([*units, *totals_among(columns, lines, has_totals)], dtype=np.intp)
    return ParsedTable(
        names=names,
        columns=tuple(columns),
        lines=lines,
        format=structure.format,
        non_data_rows=np.union1d(np.flatnonzero(empty[:count]), passed_over),
        unnamed=frozenset(index for index, cell in enumerate(header) if not cell),
        declared=declared,
        notes=tuple(_notes([*structure.title_lines, *lines[passed_over]])),
    )


def unique_names(header: Sequence[str]) -> tuple[str, ...]:
    """A different name for each column.

    >>> unique_names(["", "size", "size"])
    ('x1', 'size', 'size (2)')
    """
    given = set(header)
    names: dict[str, None] = {}
    copies: dict[str, int] = {}
    for index, cell in enumerate(header):
        name = base = unicodedata.normalize("NFC", " ".join(cell.split())) or f"x{index + 1}"
        while name in names or (name != cell and name in given):
            copies[base] = copies.get(base, 1) + 1
            name = f"{base} ({copies[base]})"
        names[name] = None
    return tuple(names)


def _fitted(record: Record, structure: Structure) -> Record:
    """A row that is too short or too long, at the width of the table."""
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


def text_column(texts: Sequence[str], decimal: str) -> ParsedColumn:
    code_of: dict[str, int] = {}
    codes = [code_of.setdefault(text, len(code_of)) for text in texts]
    narrow = np.array(codes, dtype=np.min_scalar_type(len(code_of)))
    return ParsedColumn([cells.tidy(text) for text in code_of], narrow, decimal)


def _number_column(texts: Sequence[str], decimal: str) -> ParsedColumn:
    if decimal == "." and _PLAIN_CHARACTERS.fullmatch("".join(texts)):
        with suppress(ValueError):
            if np.isfinite(plain := np.array(list(map(float, texts)))).all():
                return ParsedColumn.of_numbers(plain)
    numbers = [cells.number_in(cells.tidy(text), decimal) for text in texts]
    others = [text if math.isnan(n) else "" for text, n in zip(texts, numbers, strict=True)]
    coded = text_column(others, decimal)
    return ParsedColumn(coded.texts, coded.codes, decimal, np.array(numbers))


def _joined(parts: list[ParsedColumn], count: int) -> ParsedColumn:
    """The first `count` rows of some parts of a column."""
    first = parts[0]
    measured = None
    if first.measured is not None:
        measured = np.concatenate([part.numbers() for part in parts])[:count]
    elif len(first.texts) > max(SAMPLE_ROWS, 0.9 * len(first.codes)):
        # Among names there is next to nothing to merge, and looking takes longer than parsing.
        starts = np.cumsum([0, *(len(part.texts) for part in parts)], dtype=np.int32)
        codes = np.concatenate([p.codes + start for p, start in zip(parts, starts, strict=False)])
        return ParsedColumn([t for part in parts for t in part.texts], codes[:count], first.decimal)
    code_of: dict[str, int] = {}
    recoded = [[code_of.setdefault(text, len(code_of)) for text in part.texts] for part in parts]
    narrow = np.min_scalar_type(len(code_of))
    if len(code_of) == 1:
        codes = np.zeros(count, narrow)
    else:
        pairs = zip(recoded, parts, strict=True)
        codes = np.concatenate([np.array(new, narrow).take(part.codes) for new, part in pairs])
    return ParsedColumn(list(code_of), codes[:count], first.decimal, measured)


def _notes(passed_over: Sequence[int]) -> Iterator[str]:
    if passed_over:
        yield ngettext(
            "Line {lines} was passed over as a title, units or a total.",
            "Lines {lines} were passed over as titles, units or totals.",
            len(passed_over),
        ).format(lines=listed_lines(passed_over))
