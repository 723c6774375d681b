"""Rows of totals, means or the like at the foot of a table."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_gui.core.arrays import Floats
from knn_gui.files.tables.column import ParsedColumn
from knn_gui.files.tables.excerpts import cell_excerpt
from knn_gui.files.tables.vocabulary import TOTAL_NAMES, name_key
from knn_gui.messages import KnnError, _

_LAST_ROWS = 8
_SUMMARIES: tuple[Callable[[Floats], Any], ...] = (
    *(np.sum, np.mean, np.median, np.min, np.max),
    *(np.std, partial(np.std, ddof=1)),
)


def totals_among(
    columns: Sequence[ParsedColumn], lines: NDArray[np.integer], has_totals: bool | None
) -> list[int]:
    """The rows to pass over. Unless the user has said, one that could be a point is asked about."""
    rows = [] if has_totals is False else apparent_totals(columns, len(lines))
    for row in rows if has_totals is None else ():
        if not any(_is_only_gap(column, row, rows[0]) for column in columns):
            name = next(c.text(row) for c in columns if _calls_it_a_total(c, row))
            headline = _("Line {line}, “{name}”, could be a point or could sum up the rows above.")
            raise KnnError(
                headline.format(line=lines[row], name=cell_excerpt(name)),
                _("Choose --totals to leave it out, or --no-totals to keep it."),
            )
    return rows


def apparent_totals(columns: Sequence[ParsedColumn], count: int) -> list[int]:
    """Of the last rows, those that are called totals, means or the like, and do add up."""
    named = [
        row
        for row in range(max(2, count - _LAST_ROWS), count)
        if any(_calls_it_a_total(column, row) for column in columns)
    ]
    return [row for row in named if _adds_up(columns, row, named[0])]


def _is_only_gap(column: ParsedColumn, row: int, count: int) -> bool:
    """Whether a row is empty in a column that the first `count` rows all fill."""
    if column.text(row):
        return False
    empty = np.array([not text for text in column.texts])[column.codes[:count]]
    return not (empty & np.isnan(column.numbers(slice(count)))).any()


def _calls_it_a_total(column: ParsedColumn, row: int) -> bool:
    """A word that recurs, as "average" may between "good" and "poor", is a class."""
    is_named = name_key(column.text(row)) in TOTAL_NAMES
    return is_named and np.count_nonzero(column.codes == column.codes[row]) == 1


def _adds_up(columns: Sequence[ParsedColumn], row: int, count: int) -> bool:
    matches = []
    for numbers in (column.numbers() for column in columns):
        values = numbers[:count][np.abs(numbers[:count]) < 1e100]
        if len(values) > 1 and abs(numbers[row]) < 1e100:
            summaries = [summary(values) for summary in _SUMMARIES]
            matches.append(np.isclose(numbers[row], summaries, rtol=0.02).any())
    return bool(sum(matches) > len(matches) / 2)
