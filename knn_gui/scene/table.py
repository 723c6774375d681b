"""Tables of text and the confusion matrix, described once for window, figures and terminal."""

import math
import sys
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, NamedTuple, Self

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.core.evaluation import Evaluation, precision_and_recall
from knn_gui.core.knn import as_near
from knn_gui.messages import N_, _, shortened
from knn_gui.messages.numbers import column_format, percent
from knn_gui.scene.dataset import Dataset

GAP = "…"
"""Stands for rows or columns that are left out."""

_ROUNDED_DIGITS = 4
_EXACT_DIGITS = 6
_MOST_DIGITS = 13

Column = tuple[str, Sequence[str]]
"""A header and its cells."""
ROW_TITLE, COLUMN_TITLE = N_("true class"), N_("predicted class")
CORNER_TITLE = N_("true \\ predicted")
"""Both titles in one, for a table."""
SCORE_TITLES = N_("precision"), N_("recall")


class Row(NamedTuple):
    cells: tuple[str, ...]
    code: int | None = None
    """The class of the row, if it has one."""
    highlighted: bool = False


class TableCell(NamedTuple):
    """A header or a value, with all that decides how it is set."""

    text: str
    is_header: bool
    is_new: bool
    is_left: bool
    code: int | None
    """The class whose marker stands before the text, if any."""


@dataclass(frozen=True)
class Table:
    headers: tuple[str, ...]
    rows: tuple[Row, ...]
    class_column: int | None = None
    """The column that names each row's class."""
    first_new: int = sys.maxsize
    """This column and those after it are what has just been worked out."""
    note: str = ""
    """What is left out."""
    word_columns: Collection[int] = ()
    """These are set to the left, as the class column is. Numbers are set to the right."""

    @classmethod
    def of(cls, columns: Sequence[Column], highlighted: Collection[int] = (), **rest: Any) -> Self:
        """From columns of one length, and the rows that stand out, counted from 0."""
        headers, values = zip(*columns, strict=True)
        lines = enumerate(zip(*values, strict=True))
        return cls(headers, tuple(Row(cells, None, i in highlighted) for i, cells in lines), **rest)

    @cached_property
    def lines(self) -> list[list[TableCell]]:
        """The headers, and then each row."""

        def cell(row: Row, column: int, is_header: bool) -> TableCell:
            is_class = column == self.class_column
            is_left = is_class or column in self.word_columns
            code = row.code if is_class else None
            return TableCell(row.cells[column], is_header, column >= self.first_new, is_left, code)

        return [
            [cell(row, column, line == 0) for column in range(len(self.headers))]
            for line, row in enumerate([Row(self.headers), *self.rows])
        ]

    def widths(self, width_of: Callable[[TableCell], float]) -> list[float]:
        """What each column needs, given what each cell needs."""
        return [max(map(width_of, column)) for column in zip(*self.lines, strict=True)]


def column_spans(widths: Sequence[float], room: float) -> list[tuple[float, float]]:
    """Where each column starts and ends, once the spare room is shared out evenly.

    >>> column_spans([10, 30], 50)
    [(0.0, 15.0), (15.0, 50.0)]
    """
    spare = (room - sum(widths)) / len(widths)
    return list(pairwise(accumulate((width + spare for width in widths), initial=0.0)))


def number_format(values: Floats, *, apart: bool = False) -> str:
    """One format for all `values`: exact if that is short, else to about four digits.

    With `apart`, values that are not equal never look equal.

    >>> number_format(np.array([2.9, 10.88])), number_format(np.sqrt([2.9, 0.05, 2.21]))
    ('z.2f', 'z.3f')
    """
    sizes = np.sort(np.abs(values[values != 0]))
    if len(sizes) == 0:
        return "z.0f"
    usual = math.floor(math.log10(sizes[len(sizes) // 2]))
    decimals = _ROUNDED_DIGITS - 1 - usual - (usual < 0)
    if -8 < usual < 15:
        exact = (
            places
            for places in range(max(_EXACT_DIGITS - usual, 3))
            if (abs(sizes.round(places) - sizes) <= sizes * 1e-9).all()
        )
        decimals = next(exact, decimals)
    gaps = np.diff(sizes)[~as_near(sizes[1:], sizes[:-1])]
    if apart and len(gaps):
        needed = math.ceil(-math.log10(gaps.min()) - 1e-6)
        decimals = max(decimals, min(needed, _MOST_DIGITS - 1 - usual))
    return column_format(sizes, 1.5 * 10.0 ** -max(decimals, 0))


def texts(values: Floats, *, apart: bool = False) -> list[str]:
    """A column of numbers that line up."""
    style = number_format(values, apart=apart)
    return [format(value, style) for value in values.tolist()]


class Confusion:
    """How often each true class (rows) was predicted as each class (columns), at the first k."""

    def __init__(self, data: Dataset, result: Evaluation) -> None:
        counts = result.confusion(int(result.ks[0]))
        self.codes: list[int] = np.flatnonzero(counts.any(axis=0) | counts.any(axis=1)).tolist()
        """The class of each row and column: those that were tested or predicted."""
        self.names = [shortened(data.names[code]) for code in self.codes]
        self.counts = counts[np.ix_(self.codes, self.codes)]
        shares = self.counts / np.maximum(self.counts.sum(axis=1, keepdims=True), 1)
        self.depths = np.where(shares, 0.12 + 0.73 * shares**0.7, 0)
        """How strongly each cell is coloured, by its share of its row. Even one mistake shows."""

    @cached_property
    def scores(self) -> list[Column]:
        """Each class's precision and recall, with a dash where there is nothing to divide by."""
        return [
            (_(title), ["–" if np.isnan(share) else percent(share, 0.0, 1.0) for share in shares])
            for title, shares in zip(SCORE_TITLES, precision_and_recall(self.counts), strict=True)
        ]

    def score_table(self) -> Table:
        return Table.of([(_("class"), self.names), *self.scores], class_column=0)

    def table(self) -> Table:
        columns = zip(self.names, self.counts.T.astype(str).tolist(), strict=True)
        return Table.of([(_(CORNER_TITLE), self.names), *columns], class_column=0)

    def mistakes(self, most: int) -> Table:
        """The commonest ones first."""
        cells = [(row, column) for row, column in np.argwhere(self.counts) if row != column]
        cells.sort(key=lambda cell: -self.counts[cell])
        rows = tuple(
            Row((self.names[row], self.names[column], str(self.counts[row, column])))
            for row, column in cells[:most]
        )
        return Table((_("true"), _("predicted"), _("rows")), rows, word_columns=(0, 1))
