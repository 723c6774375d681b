"""What a user can say about how a table is written."""

import io
from dataclasses import dataclass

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
