"""Batches of rows joined into a table with named columns."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from knn_gui.core.arrays import Rows
from knn_gui.files.tables import cells
from knn_gui.files.tables.batches import Batch
from knn_gui.files.tables.declarations import declared_by, without_flags
from knn_gui.files.tables.excerpts import listed_lines
from knn_gui.files.tables.structure import Structure, check_size, no_rows
from knn_gui.files.tables.table import DeclaredRoles, ParsedColumn, ParsedTable
from knn_gui.files.tables.totals import totals_among
from knn_gui.messages import ngettext


def gather(batches: Iterable[Batch], structure: Structure) -> ParsedTable:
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

    used = [i for i, column in enumerate(columns) if structure.header[i] or not _is_blank(column)]
    kept = slice(used[0], used[-1] + 1)
    header, columns = structure.header[kept], columns[kept]
    names = unique_names([cells.unescaped(without_flags(cell)) for cell in header])
    units = np.searchsorted(lines, structure.unit_lines).tolist()
    declared = declared_by(header, names)
    # A file that declares its columns was written by a program, which adds no totals.
    has_totals = (
        structure.format.totals if declared == DeclaredRoles() else bool(structure.format.totals)
    )
    non_data_rows = [*units, *totals_among(columns, lines, has_totals)]
    return ParsedTable(
        names=names,
        columns=tuple(columns),
        lines=lines,
        format=structure.format,
        non_data_rows=np.union1d(
            np.flatnonzero(empty[:count]), np.array(non_data_rows, dtype=np.intp)
        ),
        unnamed=frozenset(index for index, cell in enumerate(header) if not cell),
        declared=declared,
        notes=tuple(
            _notes(np.array([*structure.title_lines, *lines[non_data_rows]], dtype=np.intp))
        ),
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


def _joined(parts: list[ParsedColumn], count: int) -> ParsedColumn:
    """The first `count` rows of some parts of a column."""
    first = parts[0]
    measured = None
    if first.measured is not None:
        measured = np.concatenate([part.numbers() for part in parts])[:count]
    code_of: dict[str, int] = {}
    recoded = [[code_of.setdefault(text, len(code_of)) for text in part.texts] for part in parts]
    narrow = np.min_scalar_type(len(code_of))
    if len(code_of) == 1:
        codes = np.zeros(count, narrow)
    else:
        pairs = zip(recoded, parts, strict=True)
        codes = np.concatenate([np.array(new, narrow).take(part.codes) for new, part in pairs])
    return ParsedColumn(list(code_of), codes[:count], first.decimal, measured)


def _is_blank(column: ParsedColumn) -> bool:
    return not any(column.texts) and not column.filled


def _notes(passed_over: Rows) -> Iterator[str]:
    if len(passed_over):
        yield ngettext(
            "Line {lines} was passed over as a title, units or a total.",
            "Lines {lines} were passed over as titles, units or totals.",
            len(passed_over),
        ).format(lines=listed_lines(passed_over))
