"""A figure's size, and matplotlib's settings while it is made, whatever the caller's own are."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import matplotlib

DPI = 200
"""Pixels to the inch: of a figure's size, and of any image inside a vector file."""
CREATOR = "knn-gui"

_OF_THE_CALLER = ("backend", "backend_fallback", "interactive")
_OURS = {
    # Without hinting, text is as wide in a PNG as it was measured, and as it is in a PDF.
    "text.hinting": "no_hinting",
    "svg.hashsalt": CREATOR,
}
_one_at_a_time = threading.RLock()


class Size(NamedTuple):
    """In pixels."""

    width: int
    height: int

    @property
    def points(self) -> tuple[float, float]:
        return self.width * 72 / DPI, self.height * 72 / DPI


@contextmanager
def house_style() -> Iterator[None]:
    """Build and save figures inside this. The caller's settings come back afterwards."""
    defaults = matplotlib.rcParamsDefault
    settings: Any = {name: defaults[name] for name in defaults if name not in _OF_THE_CALLER}
    with _one_at_a_time, matplotlib.rc_context(settings | _OURS):
        yield
