"""A table of text, described once for the window, figures and the terminal to lay out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.core.knn import as_near
from knn_gui.messages.numbers import column_format

GAP = "…"
"""Stands for rows or columns that are left out."""

_ROUNDED_DIGITS = 4
_EXACT_DIGITS = 6
_MOST_DIGITS = 13

Column = tuple[str, Sequence[str]]
"""A header and its cells."""


class Row(NamedTuple):
    cells: tuple[str, ...]
    code: int | None = None
    """The class of the row, if it has one."""
    highlighted: bool = False


@dataclass(frozen=True)
class Table:
    headers: tuple[str, ...]
    rows: tuple[Row, ...]
    class_column: int
    """The column that names each row's class."""
    first_new: int
    """This column and those after it are what the step has just worked out."""
    note: str = ""
    """What is left out."""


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
