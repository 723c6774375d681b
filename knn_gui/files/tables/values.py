"""The features of a table's rows: numbers as they are, and categories as 0s and 1s."""

from collections.abc import Iterator, Sequence

import numpy as np

from knn_gui.core import limits
from knn_gui.core.arrays import Flags, Floats, Rows
from knn_gui.core.inputs import sorted_labels
from knn_gui.files.tables.cells import case_variants, is_number, without_unit
from knn_gui.files.tables.excerpts import cell_excerpt, listed_lines, listed_names
from knn_gui.files.tables.table import ParsedTable
from knn_gui.messages import KnnError, _, ngettext
from knn_gui.scene.variables import UNSEEN, Variable, check_value_count, laid_out


class CellValues:
    """A value for each row in each of some columns: its number, its code in a category, or NaN."""

    def __init__(
        self, table: ParsedTable, columns: Sequence[int], are_categories: Sequence[bool]
    ) -> None:
        limits.check_shape(table.row_count, len(columns))
        self._table, self._columns, self._are_categories = table, columns, are_categories
        self._values = np.empty((table.row_count, len(columns)))
        numeric = [(place, table.columns[index]) for place, index in self._of_kind(False)]
        # A block of rows stays in the processor's cache while its columns are filled.
        step = max(2_000, 100_000 // len(columns))
        for start in range(0, table.row_count, step):
            rows = slice(start, start + step)
            for place, column in numeric:
                self._values[rows, place] = column.numbers(rows)
        for place, index in self._of_kind(True):
            codes = table.columns[index].coded[1]
            self._values[:, place] = np.where(codes < 0, np.nan, codes)
        self._values[table.non_data_rows] = np.nan
        self.complete = _complete_rows(self._values)
        """The rows whose values are all there and within the limit."""

    def variables(self, rows: Flags) -> tuple[Variable, ...]:
        """Each category has the values of those complete rows."""
        values = dict.fromkeys(self._columns, tuple[str, ...]())
        for _place, index in self._of_kind(True):
            values[index] = self._values_of(index, rows)
        return laid_out((self._table.names[index], each) for index, each in values.items())

    def features(self, variables: Sequence[Variable]) -> Floats:
        """A row of features for each row of the table."""
        if not any(self._are_categories):
            return self._values
        limits.check_shape(len(self._values), variables[-1].features.stop)
        features = np.empty((len(self._values), variables[-1].features.stop))
        for variable, index, values in zip(variables, self._columns, self._values.T, strict=True):
            own = features[:, variable.first : variable.features.stop]
            own[:] = (
                variable.encoded(self._codes(index, variable))
                if variable.values
                else values[:, None]
            )
            own[np.isnan(values)] = np.nan
        return features

    def unseen_notes(self, variables: Sequence[Variable], rows: Flags) -> Iterator[str]:
        for place, index in self._of_kind(True):
            values, codes = self._table.columns[index].coded
            unseen = np.unique(codes[rows & (self._codes(index, variables[place]) == UNSEEN)])
            if len(unseen):
                note = _(
                    "These values of {name} are not in the training data, so match none: {values}."
                )
                yield note.format(
                    name=cell_excerpt(variables[place].name),
                    values=listed_names([values[code] for code in unseen]),
                )

    def check(self, labelled: Flags) -> None:
        """Refuse a word, or too large a value, where a number should be."""
        if self.complete.all():
            return
        table = self._table
        # A remark on a line of its own, such as a source under the table, is only skipped.
        places = [place for place, _index in self._of_kind(False)]
        is_data = labelled | ~np.isnan(self._values)[:, places].all(axis=1)
        for place, index in self._of_kind(False):
            rows = table.columns[index].non_number_rows()
            if len(rows := rows[is_data[rows]]):
                raise _non_number_error(table, index, rows)
            for row in np.flatnonzero(np.abs(self._values[:, place]) > limits.MAX_VALUE)[:1]:
                headline = _(
                    "The value of “{name}” on line {line} is beyond the limit of ±{limit:g}."
                )
                name, line = cell_excerpt(table.names[index]), table.lines[row]
                raise KnnError(
                    headline.format(name=name, line=line, limit=limits.MAX_VALUE),
                    _("Use larger units."),
                )

    def _of_kind(self, are_categories: bool) -> list[tuple[int, int]]:
        """The place among the values, and the column, of each category or of each number."""
        kinds = self._are_categories
        return [each for each in enumerate(self._columns) if kinds[each[0]] == are_categories]

    def _codes(self, index: int, variable: Variable) -> Rows:
        values, codes = self._table.columns[index].coded
        return np.array([*map(variable.code_of, values), UNSEEN]).take(codes)

    def _values_of(self, index: int, rows: Flags) -> tuple[str, ...]:
        """Male and male are one value, though codes such as a and A are two."""
        values, codes = self._table.columns[index].coded
        counts = np.bincount(codes[rows])
        found = [values[code] for code in (-counts).argsort(kind="stable") if counts[code]]
        check_value_count(self._table.names[index], len(found))
        variants = case_variants((value for value in found if len(value) > 1), str.casefold)
        return tuple(sorted_labels(set(found) - set(variants)))


def _complete_rows(points: Floats) -> Flags:
    limit = limits.MAX_VALUE
    if points.min() >= -limit and points.max() <= limit:
        return np.ones(len(points), dtype=bool)
    return np.asarray(((points >= -limit) & (points <= limit)).all(axis=1))


def _non_number_error(table: ParsedTable, index: int, rows: Rows) -> KnnError:
    text = table.columns[index].text(int(rows[0]))
    if is_number(without_unit(text, table.columns[index].unit)):
        headline = _("Line {line} has “{text}” in the column “{name}”, with another decimal mark.")
        remedy = _("Write all numbers alike, or give the mark with --decimal.")
    else:
        headline = _("Line {line} has “{text}” in the column “{name}”, where a number should be.")
        if rows[0] == 0 and not table.format.header:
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
