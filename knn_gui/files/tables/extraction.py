"""Labelled points out of a table, with an account of all that was left behind."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from knn_gui.core import limits
from knn_gui.core.arrays import Flags, Floats, Rows
from knn_gui.files.tables.cells import is_number
from knn_gui.files.tables.excerpts import cell_excerpt, listed_lines, listed_names
from knn_gui.files.tables.roles import LeftOut, Roles, check_roles, why_left_out
from knn_gui.files.tables.table import ParsedTable
from knn_gui.messages import N_, KnnError, _, ngettext
from knn_gui.scene.dataset import Dataset

_LEFT_OUT_NOTES = {
    LeftOut.TEXT: N_("Left out as text: {names}."),
    LeftOut.ID: N_("Left out as ids or row numbers: {names}."),
    LeftOut.EMPTY: N_("Left out as mostly empty: {names}."),
    LeftOut.OTHER_ROLE: N_("Left out as categories or other labels: {names}."),
    None: N_("Not used: {names}."),
}

_EARLY_ROWS = 10_000


@dataclass(frozen=True)
class ColumnLayout:
    """The columns of a training file and their roles, for a second file to follow."""

    names: tuple[str, ...]
    roles: Roles
    has_header: bool


@dataclass(frozen=True, eq=False)
class ImportedPoints:
    data: Dataset
    queries: Floats
    """The rows that have every feature but no label."""
    skipped_rows: int
    """How many rows lack a feature."""
    notes: tuple[str, ...]
    layout: ColumnLayout


def extract(table: ParsedTable, roles: Roles) -> ImportedPoints:
    """The points in a table. A row that lacks a feature is skipped; a word in one is refused."""
    check_roles(table, roles)
    points = feature_values(table, roles.features)
    complete = complete_rows(points)
    names, codes = _classes(table, roles.label)
    codes[table.non_data_rows] = -1
    labelled = codes >= 0
    _check_cells(table, roles.features, points, complete, labelled)

    used, unlabelled, skipped = complete & labelled, complete & ~labelled, ~complete
    skipped[table.non_data_rows] = False
    if not used.any():
        raise KnnError(
            _("No row has both a label in “{name}” and a number for every feature.").format(
                name=cell_excerpt(table.names[roles.label])
            ),
            _("Choose other columns with --label and --features."),
        )
    queries = points[np.flatnonzero(unlabelled)]
    if not used.all():
        points, codes = points.compress(used, axis=0), codes[used]
    data = _dataset(table, roles, points, names, codes)
    notes = (
        *table.notes,
        *_column_notes(table, roles),
        *_row_notes(table.lines[skipped], table.lines[unlabelled]),
        *case_notes(data.names),
    )
    layout = ColumnLayout(table.names, roles, bool(table.format.header))
    return ImportedPoints(data, queries, int(skipped.sum()), notes, layout)


def case_variants(names: Iterable[str]) -> dict[str, str]:
    """The spelling that each label merges into, of those that differ only by case.

    That is the first one given, so give the commonest first. Labels that stay are left out.

    >>> case_variants(["cat", "dog", "Cat", "CAT"])
    {'Cat': 'cat', 'CAT': 'cat'}
    """
    first: dict[str, str] = {}
    merged = {name: first.setdefault(_folded(name), name) for name in names}
    return {name: spelling for name, spelling in merged.items() if name != spelling}


def _folded(label: str) -> str:
    """Full-width letters and a last full stop are slips of the same kind as case."""
    return unicodedata.normalize("NFKC", label).casefold().rstrip(".。")


def feature_values(table: ParsedTable, features: Sequence[int]) -> Floats:
    """A point for each row, with NaN where a cell is no number."""
    limits.check_shape(table.row_count, len(features))
    points = np.empty((table.row_count, len(features)))
    # A block of rows stays in the processor's cache while its columns are filled.
    step = max(2_000, 100_000 // len(features))
    for start in range(0, table.row_count, step):
        rows = slice(start, start + step)
        for position, index in enumerate(features):
            points[rows, position] = table.columns[index].numbers(rows)
    points[table.non_data_rows] = np.nan
    return points


def complete_rows(points: Floats) -> Flags:
    """The rows whose values are all there and within the limit."""
    limit = limits.MAX_VALUE
    if points.min() >= -limit and points.max() <= limit:
        return np.ones(len(points), dtype=bool)
    return np.asarray(((points >= -limit) & (points <= limit)).all(axis=1))


def _check_cells(
    table: ParsedTable, features: Sequence[int], points: Floats, complete: Flags, labelled: Flags
) -> None:
    if complete.all():
        return
    # A remark on a line of its own, such as a source under the table, is only skipped.
    is_data = labelled | ~np.isnan(points).all(axis=1)
    for position, index in enumerate(features):
        rows = table.columns[index].non_number_rows()
        if len(rows := rows[is_data[rows]]):
            raise _non_number_error(table, index, rows)
        for row in np.flatnonzero(np.abs(points[:, position]) > limits.MAX_VALUE)[:1]:
            headline = _("The value of “{name}” on line {line} is beyond the limit of ±{limit:g}.")
            name, line = cell_excerpt(table.names[index]), table.lines[row]
            raise KnnError(
                headline.format(name=name, line=line, limit=limits.MAX_VALUE),
                _("Use larger units."),
            )


def _non_number_error(table: ParsedTable, index: int, rows: Rows) -> KnnError:
    text = table.columns[index].text(int(rows[0]))
    if is_number(text):
        headline = _("Line {line} has “{text}” in the column “{name}”, with another decimal mark.")
        remedy = _("Write all numbers alike, or give the mark with --decimal.")
    else:
        headline = _("Line {line} has “{text}” in the column “{name}”, where a number should be.")
        if not table.is_numeric(index):
            remedy = _("This column is text. Leave it out with --features.")
        elif rows[0] == 0 and not table.format.header:
            remedy = _("Correct or empty the cell. If that line names the columns, give --header.")
        else:
            remedy = ngettext(
                "Correct or empty the cell, or leave the column out with --features.",
                "Correct or empty such cells (lines {lines}), or leave the column out with "
                "--features.",
                len(rows),
            )
    lines = table.lines[rows]
    return KnnError(
        headline.format(
            line=lines[0], text=cell_excerpt(text), name=cell_excerpt(table.names[index])
        ),
        remedy.format(lines=listed_lines(lines)),
    )


def _classes(table: ParsedTable, label: int) -> tuple[list[str], NDArray[np.integer]]:
    """The labels, and each row's code into them, or -1."""
    spellings, codes = table.columns[label].labels()
    code_of: dict[str, int] = {}
    merged = [-1 if name is None else code_of.setdefault(name, len(code_of)) for name in spellings]
    return list(code_of), np.array(merged, np.min_scalar_type(-1 - len(code_of))).take(codes)


def _dataset(
    table: ParsedTable, roles: Roles, points: Floats, names: list[str], codes: NDArray[np.integer]
) -> Dataset:
    # Every class nearly always turns up early, which spares counting all the rows.
    present = np.bincount(codes[:_EARLY_ROWS], minlength=len(names)) > 0
    if not present.all():
        present = np.bincount(codes, minlength=len(names)) > 0
    if not present.all():
        names = [name for name, kept in zip(names, present, strict=True) if kept]
        codes = (np.cumsum(present) - 1)[codes]
    label = table.names[roles.label]
    try:
        limits.check_class_count(len(names))
    except KnnError as error:
        remedy = _("If “{name}” is not the label, name the right column with --label.")
        raise KnnError(error.headline, remedy.format(name=cell_excerpt(label))) from None
    features = [table.names[index] for index in roles.features]
    return Dataset.from_codes(points, codes.astype(np.uint8), names, features, label)


def _column_notes(table: ParsedTable, roles: Roles) -> Iterator[str]:
    features = listed_names([table.names[index] for index in roles.features])
    yield ngettext(
        "The label is {label}, and the feature is {features}.",
        "The label is {label}, and the {count:,} features are {features}.",
        len(roles.features),
    ).format(
        label=cell_excerpt(table.names[roles.label]), count=len(roles.features), features=features
    )
    left_out = defaultdict(list)
    for index in sorted(set(range(len(table.names))) - {roles.label, *roles.features}):
        left_out[why_left_out(table, index)].append(table.names[index])
    for reason, names in left_out.items():
        yield _(_LEFT_OUT_NOTES[reason]).format(names=listed_names(names))


def _row_notes(skipped: NDArray[np.integer], unlabelled: NDArray[np.integer]) -> Iterator[str]:
    if len(skipped):
        yield ngettext(
            "{count:,} row was skipped for a missing value: line {lines}.",
            "{count:,} rows were skipped for missing values: lines {lines}.",
            len(skipped),
        ).format(count=len(skipped), lines=listed_lines(skipped))
    if len(unlabelled):
        yield ngettext(
            "{count:,} row has no label, and can serve as a query: line {lines}.",
            "{count:,} rows have no label, and can serve as queries: lines {lines}.",
            len(unlabelled),
        ).format(count=len(unlabelled), lines=listed_lines(unlabelled))


def case_notes(names: Sequence[str]) -> Iterator[str]:
    if variants := case_variants(names):
        alike = sorted({*variants, *variants.values()}, key=lambda name: (_folded(name), name))
        note = _(
            "These labels differ only by case or style, and count as separate classes: {names}."
        )
        yield note.format(names=listed_names(alike))
