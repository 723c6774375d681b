"""Results to standard output, notes and progress to standard error, and Ctrl-C."""

import signal
import sys
import threading
import time
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from knn_gui.messages import Cancelled, Progress, printable

# It needs NumPy, which help must not wait for.
if TYPE_CHECKING:
    from knn_gui.scene.table import Table

_PATIENCE = 0.5
"""The seconds of work after which a progress bar appears."""
_REDRAW = 0.1
_BAR = 24
_interrupted = threading.Event()


class _Interrupt(KeyboardInterrupt):
    """After the plain kind has passed through `exec`, Python ends by the signal, caught or not."""


@contextmanager
def interruptible() -> Iterator[None]:
    """Ctrl-C and a plain `kill` raise, so that a half-written file can be deleted."""

    def interrupt(number: int, frame: object) -> None:
        _interrupted.set()
        raise _Interrupt

    is_main = threading.current_thread() is threading.main_thread()
    stops = (signal.SIGINT, signal.SIGTERM) if is_main else ()
    heeded = [stop for stop in stops if signal.getsignal(stop) != signal.SIG_IGN]
    earlier = {stop: signal.signal(stop, interrupt) for stop in heeded}
    try:
        yield
    finally:
        _interrupted.clear()
        for stop, handler in earlier.items():
            signal.signal(stop, handler)


def say(lines: Iterable[str]) -> None:
    click.echo("\n".join(lines))


def note(text: str) -> None:
    """Control characters are dropped, so that a name in a file cannot steer the terminal."""
    click.echo(printable(text), err=True)


@contextmanager
def watched(label: str) -> Iterator[Progress]:
    """A progress bar for slow work, shown only on a terminal and wiped when the work ends."""
    is_seen = sys.stderr is not None and sys.stderr.isatty()
    due, shown = time.monotonic() + _PATIENCE, ""

    def progress(fraction: float) -> None:
        nonlocal due, shown
        if _interrupted.is_set():  # A library's callback may have swallowed the exception.
            raise Cancelled
        if is_seen and time.monotonic() >= due:
            due = time.monotonic() + _REDRAW
            shown = f"{label} [{'#' * round(fraction * _BAR):-<{_BAR}}] {fraction:4.0%}"
            click.echo(f"\r{shown}", nl=False, err=True)

    try:
        yield progress
    finally:
        if shown:
            # Two more for the ^C that a terminal echoes.
            click.echo(f"\r{' ' * (width_of(shown) + 2)}\r", nl=False, err=True)


def width_of(text: str) -> int:
    """How many columns of a terminal the text takes.

    >>> width_of("iris"), width_of("山鸢尾")
    (4, 6)
    """
    return len(text) if text.isascii() else sum(map(_character_width, text))


def table_lines(table: "Table", mark: str = "") -> list[str]:
    """A table as text, with `mark` after each highlighted row. Blank headers take no line."""
    widths = table.widths(lambda cell: width_of(cell.text))
    marks = ["", *(mark if row.highlighted else "" for row in table.rows)]
    lines = []
    for cells, after in zip(table.lines, marks, strict=True):
        texts = []
        for cell, width in zip(cells, widths, strict=True):
            padding = " " * int(width - width_of(cell.text))
            texts.append(cell.text + padding if cell.is_left else padding + cell.text)
        lines.append("  ".join([*texts, after]).rstrip())
    return [line for line in (*lines, table.note) if line]


def _character_width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
