"""Lists of lines and of names, as messages give them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from knn_gui.files.tables.cells import shortened
from knn_gui.messages import listed


def listed_lines(lines: Sequence[int] | NDArray[np.integer]) -> str:
    """The first few line numbers.

    >>> listed_lines(range(2, 20))
    '2, 3, 4, 5, 6, …'
    """
    return listed([*map(str, lines[:5]), *["…"] * (len(lines) > 5)])


def listed_names(names: Sequence[str]) -> str:
    """Names, without the middle of a long list."""
    shown = names if len(names) <= 12 else [*names[:8], "…", *names[-2:]]
    return listed(map(shortened, shown))
