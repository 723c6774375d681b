"""Results to standard output, and notes and progress to standard error."""

import re
import sys
import time
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import click

from knn_gui.messages import Progress, printable

_PATIENCE = 0.5
"""The seconds of work after which a progress bar appears."""
_REDRAW = 0.1
_BAR = 24
# A line may break after a space, or after any wide character that no closing mark follows.
_UNBREAKABLE = re.compile(r"[^\s\u2e80-\uffef]+[，。；：、）”]*\s*|.[，。；：、）”]*\s*")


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


def aligned(rows: Sequence[Sequence[str]], left: Sequence[int] = ()) -> list[str]:
    """Rows of cells as lines. Columns are set to the right, but for those in `left`."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]

    def padded(column: int, cell: str) -> str:
        padding = " " * (widths[column] - width_of(cell))
        return cell + padding if column in left else padding + cell

    return ["  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in rows]


def wrapped(text: str, width: int) -> list[str]:
    """A paragraph as lines. Unlike textwrap's, they can break between Chinese characters."""
    lines = [""]
    for piece in _UNBREAKABLE.findall(text):
        if lines[-1] and width_of(lines[-1] + piece.rstrip()) > width:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]


def _character_width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
