"""A file of test rows or queries, whose columns take the roles of the training data's."""

from dataclasses import dataclass, replace

from knn_gui.core.arrays import Flags, Floats
from knn_gui.files.tables.excerpts import cell_excerpt, listed_lines, listed_names
from knn_gui.files.tables.extraction import (
    ColumnLayout,
    ImportedPoints,
    complete_rows,
    extract,
    feature_values,
)
from knn_gui.files.tables.roles import Roles, column_named
from knn_gui.files.tables.table import ParsedTable
from knn_gui.messages import KnnError, _, ngettext
from knn_gui.scene.dataset import Dataset


@dataclass(frozen=True, eq=False)
class QueryRows:
    points: Floats
    """One for each row of the file, in order, with NaN where a cell is no number."""
    usable: Flags
    notes: tuple[str, ...]


def extract_like(
    table: ParsedTable, data: Dataset, layout: ColumnLayout | None = None
) -> ImportedPoints:
    """The labelled points of a test file, with the features of `data` in its order."""
    features, label, notes = _match(table, data, layout, needs_label=True)
    if label is None:
        raise KnnError(
            _("The test table has no column “{name}” for its labels.").format(
                name=cell_excerpt(data.label_column)
            ),
            _("Add that column. Its columns are: {names}.").format(names=listed_names(table.names)),
        )
    imported = extract(table, Roles(label, features))
    if set(imported.data.names).isdisjoint(data.names) and table.names[label] != data.label_column:
        headline = _("The column “{name}” of the test table has none of the classes.")
        raise KnnError(
            headline.format(name=cell_excerpt(table.names[label])),
            _("Give it a column “{name}” with its labels.").format(name=data.label_column),
        )
    notes += unseen_notes(imported.data, data)
    renamed = replace(imported.data, features=data.features, label_column=data.label_column)
    return replace(imported, data=renamed, notes=notes + imported.notes)


def unseen_notes(tested: Dataset, data: Dataset) -> tuple[str, ...]:
    unseen = [name for name in tested.names if name not in data.names]
    note = _("These classes are not in the training data, so are never predicted: {names}.")
    return (note.format(names=listed_names(unseen)),) if unseen else ()


def extract_queries(
    table: ParsedTable, data: Dataset, layout: ColumnLayout | None = None
) -> QueryRows:
    """A query for each row of a table, with the features of `data` in its order."""
    features, _label, notes = _match(table, data, layout, needs_label=False)
    points = feature_values(table, features)
    usable = complete_rows(points)
    if len(lines := table.lines[~usable]):
        note = ngettext(
            "{count:,} row lacks a usable number, and gets no prediction: line {lines}.",
            "{count:,} rows lack a usable number, and get no prediction: lines {lines}.",
            len(lines),
        )
        notes += (note.format(count=len(lines), lines=listed_lines(lines)),)
    return QueryRows(points, usable, table.notes + notes)


def _match(
    table: ParsedTable, data: Dataset, layout: ColumnLayout | None, needs_label: bool
) -> tuple[tuple[int, ...], int | None, tuple[str, ...]]:
    """The columns of the features, that of the label, and what to say about the match."""
    if layout and not set(data.features) <= set(layout.names):
        layout = None
    named = [column_named(table, name) for name in data.features] if table.format.header else []
    found = tuple(dict.fromkeys(index for index in named if index is not None))
    has_names = layout is None or layout.has_header
    # Names made up for a file with no header count too, as predictions are written under them.
    trusted = layout is None or layout.has_header or _fits_layout(table, found, layout)
    if len(found) == len(data.features) and trusted:
        label = column_named(table, data.label_column)
        others = [index for index in range(len(table.names)) if index not in found]
        if label is None and layout and len(table.names) == len(layout.names):
            label = layout.roles.label
        if label not in others:
            label = others[0] if len(others) == 1 else None
        return found, label, ()

    # Where some names match, a column of another name is another quantity.
    if found and has_names:
        missing = [name for name, index in zip(data.features, named, strict=True) if index is None]
        raise KnnError(
            _("The table lacks these features: {names}.").format(names=listed_names(missing)),
            _("Name its columns as in the training data. They are now: {names}.").format(
                names=listed_names(table.names)
            ),
        )
    placed = _by_position(table, data, layout, needs_label)
    if placed is None:
        headline = _("The table's columns ({columns}) do not match the features ({features}).")
        raise KnnError(
            headline.format(
                columns=listed_names(table.names), features=listed_names(data.features)
            ),
            _("Give it the columns of the training data, in their order or under their names."),
        )
    note = _("The columns were matched by position: {columns} stand for {features}.").format(
        columns=listed_names([table.names[index] for index in placed[0]]),
        features=listed_names(data.features),
    )
    as_in_training = layout and not table.format.header and len(table.names) == len(layout.names)
    plain = not table.format.header and len(table.names) == len(data.features)
    return *placed, () if as_in_training or plain else (note,)


def _fits_layout(table: ParsedTable, features: tuple[int, ...], layout: ColumnLayout) -> bool:
    """A header x1,x2,label over the columns label,x2,x3 is a coincidence of made-up names."""
    return len(table.names) != len(layout.names) or set(features) <= set(layout.roles.features)


def _holds_classes(table: ParsedTable, column: int, data: Dataset) -> bool:
    names = set(table.columns[column].labels()[0]) - {None}
    return bool(names) and (names <= set(data.names) or not table.is_numeric(column))


def _by_position(
    table: ParsedTable, data: Dataset, layout: ColumnLayout | None, needs_label: bool
) -> tuple[tuple[int, ...], int | None] | None:
    """The training file's columns; those without the label; the features; those and a label."""
    width, count = len(table.names), len(data.features)
    if layout:
        label = layout.roles.label
        features = tuple(layout.names.index(name) for name in data.features)
        if width == len(layout.names):
            return features, label
        # Three columns for id,x,y,label could be id,x,y or x,y,label.
        labelled = needs_label or (width == count + 1 and _holds_classes(table, width - 1, data))
        if width == len(layout.names) - 1 and not labelled:
            return tuple(index - 1 if index > label else index for index in features), None
    if width == count:
        return tuple(range(count)), None
    if width == count + 1:
        label_first = _holds_classes(table, 0, data) and not _holds_classes(table, count, data)
        return (tuple(range(1, width)), 0) if label_first else (tuple(range(count)), count)
    return None
