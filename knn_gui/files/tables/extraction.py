"""Labelled points out of a table, with an account of all that was left behind."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from knn_gui.core import limits
from knn_gui.core.arrays import Flags, Floats
from knn_gui.files.tables import notes
from knn_gui.files.tables.excerpts import cell_excerpt
from knn_gui.files.tables.kinds import Kind, is_category
from knn_gui.files.tables.leaks import label_of
from knn_gui.files.tables.markers import tested_rows
from knn_gui.files.tables.roles import Roles, check_roles
from knn_gui.files.tables.table import ParsedTable
from knn_gui.files.tables.values import CellValues
from knn_gui.messages import KnnError, _
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.variables import Variable

_EARLY_ROWS = 10_000


@dataclass(frozen=True)
class ColumnLayout:
    """The columns of a training file and their roles, for a second file to follow."""

    names: tuple[str, ...]
    roles: Roles
    has_header: bool
    is_sparse: bool = False
    units: tuple[str, ...] = ()
    """Of each feature, as its cells gave it."""
    spare_categories: tuple[int, ...] = ()
    """They could vote, and do not."""
    spare_marker: int | None = None
    """It could choose the rows of the test, and does not."""


@dataclass(frozen=True, eq=False)
class ImportedPoints:
    data: Dataset
    queries: Floats
    """The rows that have every feature but no label."""
    query_names: tuple[str, ...]
    held_out: Flags | None
    """The points that a column marks for the test."""
    skipped_rows: int
    """How many rows lack a feature."""
    notes: tuple[str, ...]
    layout: ColumnLayout


def extract(table: ParsedTable, roles: Roles, like: Sequence[Variable] = ()) -> ImportedPoints:
    """The points in a table. A row that lacks a feature is skipped; a word in one is refused.

    The features of a test file are read `like` those of the training data.
    """
    check_roles(table, roles)
    kinds = [bool(each.values) for each in like] or [is_category(table, i) for i in roles.features]
    values = CellValues(table, roles.features, kinds)
    label, column = label_of(table, roles.label_columns)
    classes, codes = column.coded
    labelled = codes >= 0
    labelled[table.non_data_rows] = False
    values.check(labelled)

    complete = values.complete
    used, unlabelled, skipped = complete & labelled, complete & ~labelled, ~complete
    skipped[table.non_data_rows] = False
    if not used.any():
        headline = _("No row has both a label in “{name}” and a value for every feature.")
        raise KnnError(
            headline.format(name=cell_excerpt(label)),
            _("Choose other columns with --label and --features."),
        )
    variables = like or values.variables(used)
    points = values.features(variables)
    queries = points[np.flatnonzero(unlabelled)]
    if not used.all():
        points, codes = points.compress(used, axis=0), codes[used]
    data = _dataset(points, classes, codes, label).with_variables(variables)
    query_names: tuple[str, ...] = ()
    if roles.names is not None:
        names = table.columns[roles.names].as_names()
        data = replace(data, point_names=names[used], name_column=table.names[roles.names])
        query_names = tuple(names[unlabelled]) if any(names[unlabelled]) else ()

    unused = notes.unused_columns(table, roles)
    said = (
        *table.notes,
        *notes.column_notes(table, roles, label, unused),
        *values.unseen_notes(variables, complete),
        *notes.row_notes(table.lines[skipped], table.lines[unlabelled]),
        *notes.class_notes(column, data.names),
    )
    held_out = None if roles.test is None else _held_out(table, roles.test, used)
    if roles.test is not None and held_out is None:
        headline = _("The column “{name}” does not part the rows into training and test.")
        raise KnnError(
            headline.format(name=cell_excerpt(table.names[roles.test])),
            _("For --test-column choose one with two values, such as train and test."),
        )
    layout = _layout(table, roles, unused, used)
    return ImportedPoints(data, queries, query_names, held_out, int(skipped.sum()), said, layout)


def _dataset(points: Floats, names: list[str], codes: NDArray[np.integer], label: str) -> Dataset:
    # Every class nearly always turns up early, which spares counting all the rows.
    present = np.bincount(codes[:_EARLY_ROWS], minlength=len(names)) > 0
    if not present.all():
        present = np.bincount(codes, minlength=len(names)) > 0
    if not present.all():
        names = [name for name, kept in zip(names, present, strict=True) if kept]
        codes = (np.cumsum(present) - 1)[codes]
    try:
        limits.check_class_count(len(names))
    except KnnError as error:
        remedy = _("If “{name}” is not the label, choose the right column with --label.")
        raise KnnError(error.headline, remedy.format(name=cell_excerpt(label))) from None
    return Dataset.from_codes(points, codes.astype(np.uint8), names, label_column=label)


def _held_out(table: ParsedTable, column: int, used: Flags) -> Flags | None:
    """The points that a column marks for the test, unless that leaves a side empty."""
    rows = tested_rows(table, column)
    return rows[used] if rows is not None and rows[used].any() and not rows[used].all() else None


def _layout(
    table: ParsedTable, roles: Roles, unused: dict[int, Kind | None], used: Flags
) -> ColumnLayout:
    def parts_the_rows(index: int) -> bool:
        return unused[index] is Kind.MARKER and _held_out(table, index, used) is not None

    return ColumnLayout(
        table.names,
        roles,
        bool(table.format.header),
        table.is_sparse,
        tuple(table.columns[index].unit for index in roles.features),
        tuple(index for index, kind in unused.items() if kind is Kind.CATEGORY),
        next(filter(parts_the_rows, unused), None) if roles.test is None else None,
    )
