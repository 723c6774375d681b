"""Labels that come in a file of their own, row by row."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from knn_gui.files.tables.assembly import text_column, unique_names
from knn_gui.files.tables.excerpts import cell_excerpt
from knn_gui.files.tables.label import guess_label
from knn_gui.files.tables.leaks import label_of
from knn_gui.files.tables.table import GAPS, SPACES, ParsedTable, TableFormat
from knn_gui.messages import KnnError, _


def read_labels(read: Callable[[TableFormat], ParsedTable]) -> ParsedTable:
    """A table of labels. They may be one to a line, though they hold spaces, or all on one line."""
    try:
        table = read(TableFormat())
    except KnnError:  # A single line of words passes for a header.
        table = read(TableFormat(header=False))
    if table.format.separator in (SPACES, GAPS) and table.row_count > 1 and not table.is_numeric(0):
        table = read(TableFormat(separator="\t"))
    if table.row_count > 1 or len(table.names) <= 2:
        return table
    column = text_column(table.preview(1)[0], table.columns[0].decimal)
    lines = np.repeat(table.lines, len(table.names))
    return ParsedTable(("x1",), (column,), lines, table.format, unnamed=frozenset({0}))


def with_labels(table: ParsedTable, labels: ParsedTable, name: str) -> ParsedTable:
    """The table with one more column, from the file called `name`."""
    rows, theirs = table.data_rows, labels.data_rows
    columns = [len(labels.names) - 1]
    if len(labels.names) > 1:
        with suppress(KnnError):
            columns = list(guess_label(labels, ()).columns)
    title, column = label_of(labels, columns)
    title = "class" if columns[0] in labels.unnamed else title
    # Only the count tells a lone column's name from a class that turns up once.
    is_lone = len(labels.names) == 1 and column.measured is None
    if is_lone and labels.format.header and len(theirs) == len(rows) - 1:
        column = text_column([title, *map(column.text, theirs)], column.decimal)
        title, theirs = "class", np.arange(len(rows))
    if len(theirs) != len(rows):
        headline = _("The table has {rows:,} rows, but {name} has {labels:,} labels.")
        raise KnnError(
            headline.format(rows=len(rows), name=name, labels=len(theirs)),
            _("Give one label for each row, and check --header."),
        )
    _check_order(table, labels, columns, name)
    picks = np.zeros(table.row_count, np.intp)
    picks[rows] = theirs
    # The label keeps its name, and a column of the table that has it too gives way.
    label, *names = unique_names([title, *table.names])
    note = _("The labels are from {name}, row by row.").format(name=name)
    return replace(
        table,
        names=(*names, label),
        columns=(*table.columns, column.on(picks)),
        declared=replace(table.declared, label=label),
        notes=(*table.notes, note),
    )


def _check_order(table: ParsedTable, labels: ParsedTable, label: list[int], name: str) -> None:
    """Ids that both files have must agree, or every label would go to the wrong row."""
    for index, title in enumerate(labels.names):
        if index in label or index in labels.unnamed or title not in table.names:
            continue
        ours = table.columns[table.names.index(title)].as_names()[table.data_rows]
        for row in np.flatnonzero(ours != labels.columns[index].as_names()[labels.data_rows])[:1]:
            headline = _("“{column}” on line {line} is not the same in {name}.")
            line = table.lines[table.data_rows[row]]
            raise KnnError(
                headline.format(column=cell_excerpt(title), line=line, name=name),
                _("Labels are taken row by row, so sort both files alike."),
            )
