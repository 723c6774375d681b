"""Cells, names and line numbers, cut to the length at which messages give them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from knn_gui.messages import first_few, listed


def cell_excerpt(text: str) -> str:
    """A cell as a message quotes it."""
    text = "".join(character if character.isprintable() else " " for character in text[:41])
    return text if len(text) <= 40 else text[:39] + "…"


def listed_lines(lines: Sequence[int] | NDArray[np.integer]) -> str:
    """The first few line numbers.

    >>> listed_lines(range(2, 20))
    '2, 3, 4, 5, 6, …'
    """
    return listed(first_few([str(line) for line in lines[:6]], 5))


def listed_names(names: Sequence[str]) -> str:
    """Names, without the middle of a long list."""
    shown = names if len(names) <= 12 else [*names[:8], "…", *names[-2:]]
    return listed(map(cell_excerpt, shown))
