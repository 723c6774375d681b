"""A table as it was read, before its columns have roles, and the format that it was written in."""

import io
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from knn_gui.core.arrays import Rows
from knn_gui.files.tables.column import ParsedColumn
from knn_gui.messages import KnnError, _, listed

SPACES = " "
"""The separator that stands for any run of spaces and tabs."""
GAPS = "  "
"""The separator of aligned text whose cells hold single spaces: a tab, or two spaces or more."""
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": SPACES, "gap": GAPS}
"""The usual separators, by the names that `TableFormat` also takes."""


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
    labels: Path | None = None
    """A second file, which has a class for each row."""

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


@dataclass(frozen=True)
class DeclaredRoles:
    """What a file itself says about its columns, by name."""

    label: str | None = None
    features: frozenset[str] = frozenset()
    categories: frozenset[str] = frozenset()
    names: str | None = None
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
    """All the tables that its file holds."""
    notes: tuple[str, ...] = ()
    is_sparse: bool = False
    """Whether a column that it lacks is 0 throughout."""

    @property
    def row_count(self) -> int:
        return len(self.lines)

    @property
    def data_row_count(self) -> int:
        return self.row_count - len(self.non_data_rows)

    @property
    def data_rows(self) -> Rows:
        return np.delete(np.arange(self.row_count), self.non_data_rows)

    def preview(self, rows: int) -> list[list[str]]:
        """The text of the first rows."""
        shown = range(min(rows, self.row_count))
        return [[column.text(row) for column in self.columns] for row in shown]

    def is_numeric(self, column: int) -> bool:
        return self.columns[column].is_numeric
