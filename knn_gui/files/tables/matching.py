"""A file of test rows or queries, whose columns take the roles of the training data's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from knn_gui.core.arrays import Flags, Floats
from knn_gui.files.tables.excerpts import cell_excerpt, listed_lines, listed_names
from knn_gui.files.tables.extraction import ColumnLayout, ImportedPoints, extract
from knn_gui.files.tables.libsvm import with_absent_columns
from knn_gui.files.tables.roles import Roles, column_named, guess_names
from knn_gui.files.tables.table import ParsedTable
from knn_gui.files.tables.values import CellValues
from knn_gui.messages import KnnError, _, ngettext
from knn_gui.scene.dataset import Dataset


@dataclass(frozen=True, eq=False)
class QueryRows:
    points: Floats
    """One for each row of the file, in order, with NaN where a cell is no number."""
    usable: Flags
    notes: tuple[str, ...]
    names: Sequence[str]
    """Of each row, if the file names them."""
    name_column: str
    words: Mapping[str, Sequence[str]]
    """Each category's cells, of which the points lack those that were unseen."""


class _Match(NamedTuple):
    features: tuple[int, ...]
    label: int | None
    notes: tuple[str, ...] = ()


def extract_like(
    table: ParsedTable, data: Dataset, layout: ColumnLayout | None = None
) -> ImportedPoints:
    """The labelled points of a test file, with the features of `data` in its order.

    The features of the `layout` stand for the data's variables, even if those were renamed.
    """
    table = _padded(table, layout)
    features, label, notes = _match(table, data, layout, needs_label=True)
    one_hot = _one_hot(table, layout, label)
    label = one_hot[-1] if one_hot else label
    if label is None:
        raise KnnError(
            _("The test table has no column “{name}” for its labels.").format(
                name=cell_excerpt(data.label_column)
            ),
            _(
                "Add that column, or choose a file with --test-labels. Its columns are: {names}."
            ).format(names=listed_names(table.names)),
        )
    names = _names_column(table, data, layout, {*features, label})
    table = _knowing(table, [*features, label], [*(v.values for v in data.variables), data.names])
    imported = extract(table, Roles(label, features, names, one_hot=one_hot), data.variables)
    if set(imported.data.names).isdisjoint(data.names) and table.names[label] != data.label_column:
        headline = _("The column “{name}” of the test table has none of the classes.")
        raise KnnError(
            headline.format(name=cell_excerpt(table.names[label])),
            _("Give it a column “{name}” with its labels.").format(name=data.label_column),
        )
    notes += unseen_notes(imported.data, data)
    renamed = replace(imported.data, label_column=data.label_column)
    return replace(imported, data=renamed, notes=notes + imported.notes)


def unseen_notes(tested: Dataset, data: Dataset) -> tuple[str, ...]:
    unseen = [name for name in tested.names if name not in data.names]
    note = _("These classes are not in the training data, so are never predicted: {names}.")
    return (note.format(names=listed_names(unseen)),) if unseen else ()


def extract_queries(
    table: ParsedTable, data: Dataset, layout: ColumnLayout | None = None
) -> QueryRows:
    """A query for each row of a table, with the features of `data` in its order."""
    table, variables = _padded(table, layout), data.variables
    features, label, notes = _match(table, data, layout, needs_label=False)
    table = _knowing(table, features, [each.values for each in variables])
    values = CellValues(table, features, [bool(each.values) for each in variables])
    notes += tuple(values.unseen_notes(variables, values.complete))
    if len(lines := table.lines[~values.complete]):
        note = ngettext(
            "{count:,} row lacks a usable value, and gets no prediction: line {lines}.",
            "{count:,} rows lack a usable value, and get no prediction: lines {lines}.",
            len(lines),
        )
        notes += (note.format(count=len(lines), lines=listed_lines(lines)),)
    has_label = label is not None and table.names[label] == data.label_column
    naming = _names_column(table, data, layout, {*features, label if has_label else None})
    columns = zip(variables, features, strict=True)
    return QueryRows(
        values.features(variables),
        values.complete,
        table.notes + notes,
        [] if naming is None else table.columns[naming].as_names().tolist(),
        data.name_column if naming is None else table.names[naming],
        {each.name: table.columns[i].as_names().tolist() for each, i in columns if each.values},
    )


def _padded(table: ParsedTable, layout: ColumnLayout | None) -> ParsedTable:
    is_sparse = layout and layout.is_sparse and table.is_sparse
    return with_absent_columns(table, layout.names) if layout and is_sparse else table


def _knowing(
    table: ParsedTable, indexes: Sequence[int], values: Sequence[Sequence[str]]
) -> ParsedTable:
    """Whether NA is a value or a gap is for the training data to say."""
    columns = list(table.columns)
    for index, known in zip(indexes, values, strict=True):
        if known:
            columns[index] = replace(columns[index], known=known)
    return replace(table, columns=tuple(columns))


def _match(
    table: ParsedTable, data: Dataset, layout: ColumnLayout | None, needs_label: bool
) -> _Match:
    """The columns of the features, that of the label, and what to say about the match."""
    wanted = [variable.name for variable in data.variables]
    if layout and table.format.header:
        original = [layout.names[index] for index in layout.roles.features]
        is_as_read = original == wanted or None not in (column_named(table, n) for n in original)
        wanted = original if is_as_read else wanted
    match = _by_name(table, wanted, data, layout) or _by_position(table, data, layout, needs_label)
    for index, unit in zip(match.features, layout.units if layout else (), strict=False):
        if unit and table.columns[index].unit not in ("", unit):
            headline = _("“{name}” is in {given} here, but in {unit} in the training data.")
            name, given = cell_excerpt(table.names[index]), table.columns[index].unit
            raise KnnError(
                headline.format(name=name, given=given, unit=unit), _("Use one unit in both.")
            )
    return match


def _by_name(
    table: ParsedTable, wanted: Sequence[str], data: Dataset, layout: ColumnLayout | None
) -> _Match | None:
    named = [column_named(table, name) for name in wanted] if table.format.header else []
    found = tuple(dict.fromkeys(index for index in named if index is not None))
    has_names = layout is None or layout.has_header
    # Names made up for a file with no header count too, as predictions are written under them.
    trusted = layout is None or layout.has_header or _fits_layout(table, found, layout)
    if len(found) == len(wanted) and trusted:
        label = column_named(table, table.declared.label or data.label_column)
        others = [index for index in range(len(table.names)) if index not in found]
        if label is None and layout and len(table.names) == len(layout.names):
            label = layout.roles.label
        if label not in others:
            label = others[0] if len(others) == 1 else None
        return _Match(found, label)

    # Where some names match, a column of another name is another quantity.
    if found and has_names:
        missing = [name for name, index in zip(wanted, named, strict=True) if index is None]
        raise KnnError(
            _("The table lacks these features: {names}.").format(names=listed_names(missing)),
            _("Name its columns as in the training data. They are now: {names}.").format(
                names=listed_names(table.names)
            ),
        )
    return None


def _by_position(
    table: ParsedTable, data: Dataset, layout: ColumnLayout | None, needs_label: bool
) -> _Match:
    wanted = listed_names([variable.name for variable in data.variables])
    match = _fitting_shape(table, data, layout, needs_label)
    if match is None:
        headline = _("The table's columns ({columns}) do not match the features ({features}).")
        raise KnnError(
            headline.format(columns=listed_names(table.names), features=wanted),
            _("Give it the columns of the training data, in their order or under their names."),
        )
    usual_widths = len(data.variables), len(layout.names) if layout else None
    if not table.format.header and len(table.names) in usual_widths:
        return match
    note = _("The columns were matched by position: {columns} stand for {features}.").format(
        columns=listed_names([table.names[index] for index in match.features]), features=wanted
    )
    return match._replace(notes=(note,))


def _fitting_shape(
    table: ParsedTable, data: Dataset, layout: ColumnLayout | None, needs_label: bool
) -> _Match | None:
    """The training file's columns; those without the label; the features; those and a label."""
    width, count = len(table.names), len(data.variables)
    if layout:
        label, features = layout.roles.label, layout.roles.features
        if width == len(layout.names):
            return _Match(features, label)
        # Three columns for id,x,y,label could be id,x,y or x,y,label.
        labelled = needs_label or (width == count + 1 and _holds_classes(table, width - 1, data))
        missing = len(layout.roles.label_columns)
        if width == len(layout.names) - missing and not labelled:
            return _Match(tuple(i - missing if i > label else i for i in features), None)
    if width == count:
        return _Match(tuple(range(count)), None)
    if width != count + 1:
        return None
    if _holds_classes(table, 0, data) and not _holds_classes(table, count, data):
        return _Match(tuple(range(1, width)), 0)
    return _Match(tuple(range(count)), count)


def _fits_layout(table: ParsedTable, features: tuple[int, ...], layout: ColumnLayout) -> bool:
    """A header x1,x2,label over the columns label,x2,x3 is a coincidence of made-up names."""
    return len(table.names) != len(layout.names) or set(features) <= set(layout.roles.features)


def _holds_classes(table: ParsedTable, column: int, data: Dataset) -> bool:
    names = set(table.columns[column].coded[0])
    return bool(names) and (names <= set(data.names) or not table.is_numeric(column))


def _one_hot(table: ParsedTable, layout: ColumnLayout | None, label: int | None) -> tuple[int, ...]:
    """The columns that stand for the training file's one-hot label, if they are all there."""
    if layout is None or not layout.roles.one_hot:
        return ()
    named = [column_named(table, layout.names[index]) for index in layout.roles.one_hot]
    if layout.has_header and None not in named:
        return tuple(index for index in named if index is not None)
    is_alike = len(table.names) == len(layout.names) and label == layout.roles.label
    return layout.roles.one_hot if is_alike else ()


def _names_column(
    table: ParsedTable, data: Dataset, layout: ColumnLayout | None, taken: set[int | None]
) -> int | None:
    """The one that names the training data's points, or else one that looks the part."""
    index = None if data.point_names is None else column_named(table, data.name_column)
    if layout and not table.format.header:
        index = layout.roles.names if len(table.names) == len(layout.names) else None
    if index is not None and (table.format.header or index not in taken):
        return index
    index = guess_names(table, [each for each in taken if each is not None])
    # In a short file, earlier predictions may all differ too.
    is_classes = index is not None and set(table.columns[index].distinct) <= set(data.names)
    return None if is_classes else index
