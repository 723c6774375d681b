"""A table as it was read, before its columns have roles, and the format that it was written in."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from knn_gui.core.arrays import Flags, Floats, Rows
from knn_gui.core.inputs import label_text
from knn_gui.files.tables import cells
from knn_gui.messages import KnnError, _, listed

SPACES = " "
"""The separator that stands for any run of spaces and tabs."""
GAPS = "  "
"""The separator of aligned text whose cells hold single spaces: a tab, or two spaces or more."""
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": SPACES, "gap": GAPS}
"""The usual separators, by the names that `TableFormat` also takes."""
# With this many different words a column holds codes, such as ticket numbers, not typos.
_TOO_MANY_FOR_TYPOS = 20


@dataclass(frozen=True)
class TableFormat:
    """How a table is written. What is None is worked out from the table.

    >>> TableFormat(separator="tab").separator
    '\\t'
    """

    sheet: str | None = None
    header: bool | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    totals: bool | None = None
    """Whether last rows that are called totals or means, and add up, are no points."""

    def __post_init__(self) -> None:
        if self.separator is not None:
            object.__setattr__(self, "separator", _separator(self.separator))
        if self.decimal is not None:
            object.__setattr__(self, "decimal", _decimal(self.decimal))
        if self.encoding is not None:
            _check_encoding(self.encoding)


def _separator(given: str) -> str:
    separator = (SEPARATORS | {r"\t": "\t"}).get(given, given)
    if separator != GAPS and (len(separator) != 1 or separator in '"\r\n\0'):
        raise KnnError(
            _("“{text}” cannot be a separator.").format(text=given),
            _("Give one character, or one of: {names}.").format(names=listed(SEPARATORS)),
        )
    return separator


def _decimal(given: str) -> str:
    decimal = {"point": ".", "comma": ","}.get(given, given)
    if decimal not in (".", ","):
        raise KnnError(
            _("“{text}” cannot be a decimal mark.").format(text=given),
            _("Give a point or a comma."),
        )
    return decimal


def _check_encoding(encoding: str) -> None:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
    except (LookupError, ValueError):
        raise KnnError(
            _("There is no encoding named “{name}”.").format(name=encoding),
            _("Usual ones are utf-8, utf-16, gbk and windows-1252."),
        ) from None


class Record(NamedTuple):
    """The cells of one row, and the line on which it starts."""

    line: int
    cells: list[str]


@dataclass(frozen=True, eq=False)
class ParsedColumn:
    """Cells, as codes into their different texts, so that each text is looked at once.

    A long column of measurements keeps its numbers in `measured`, with an empty text for each.
    """

    texts: Sequence[str]
    codes: NDArray[np.integer]
    decimal: str = "."
    measured: Floats | None = None

    @classmethod
    def of_numbers(cls, values: Floats, decimal: str = ".") -> Self:
        return cls([""], np.zeros(len(values), np.uint8), decimal, values)

    def text(self, row: int) -> str:
        if self.measured is None or np.isnan(self.measured[row]):
            return self.texts[int(self.codes[row])]
        return label_text(float(self.measured[row]))

    def numbers(self, rows: slice = slice(None)) -> Floats:
        """The number in each row, or NaN."""
        return self._values.take(self.codes[rows]) if self.measured is None else self.measured[rows]

    def non_number_rows(self) -> Rows:
        """The rows that hold something, but no number."""
        is_other = np.isnan(self._values) & ~self._missing
        return np.flatnonzero(is_other[self.codes] if is_other.any() else [])

    def labels(self) -> tuple[list[str | None], NDArray[np.integer]]:
        """The class that each text names, and each row's code into those."""
        if self.measured is None:
            return [cells.label_in(text) for text in self.texts], self.codes
        values, codes = np.unique(self.measured, return_inverse=True)
        names = [*map(cells.label_in, self.texts), *map(label_text, values.tolist())]
        return names, np.where(np.isnan(self.measured), self.codes, codes + len(self.texts))

    @cached_property
    def filled(self) -> int:
        """How many cells are not missing."""
        if self.measured is None:
            return len(self.codes) - self._count(self._missing)
        return int(np.count_nonzero(~np.isnan(self.measured))) + self._count(~self._missing)

    @cached_property
    def is_numeric(self) -> bool:
        """Whether this is a column of numbers, with perhaps a few typos."""
        # A million names need not all be looked at.
        if self.measured is None and sum(map(cells.is_word, self.texts[:1_000])) > 900:
            return False
        word = np.array([cells.is_word(text) for text in self.texts])
        words = self._count(word)
        if word.sum() >= _TOO_MANY_FOR_TYPOS and words > self.filled / 10:
            return False
        return self.filled > 0 and words <= self.filled / 2

    @cached_property
    def _values(self) -> Floats:
        return np.array([cells.number_in(text, self.decimal) for text in self.texts])

    @cached_property
    def _missing(self) -> Flags:
        return np.array([cells.is_missing(text) for text in self.texts])

    def _count(self, texts: Flags) -> int:
        """How many cells hold one of these texts."""
        if texts.all():
            return len(self.codes)
        return int(np.count_nonzero(texts.take(self.codes))) if texts.any() else 0


@dataclass(frozen=True)
class DeclaredRoles:
    """What an ARFF or Orange file says about its columns, by name."""

    label: str | None = None
    features: frozenset[str] = frozenset()
    others: frozenset[str] = frozenset()


@dataclass(frozen=True, eq=False)
class ParsedTable:
    """Named columns, with the line of the file, or row of the sheet, that each row came from."""

    names: tuple[str, ...]
    columns: tuple[ParsedColumn, ...]
    lines: NDArray[np.integer]
    format: TableFormat
    non_data_rows: Rows = field(default_factory=lambda: np.empty(0, np.intp))
    """Rows of units, totals or bare separators. They are no data, but keep their place."""
    unnamed: frozenset[int] = frozenset()
    """Columns whose names were made up."""
    declared: DeclaredRoles = DeclaredRoles()
    sheets: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def row_count(self) -> int:
        return len(self.lines)

    def preview(self, rows: int) -> list[list[str]]:
        """The text of the first rows."""
        shown = range(min(rows, self.row_count))
        return [[column.text(row) for column in self.columns] for row in shown]

    def is_numeric(self, column: int) -> bool:
        return self.columns[column].is_numeric
