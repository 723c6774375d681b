"""How long work reports its progress, and how it is stopped."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Called now and then with the fraction done. It stops the work by raising `Cancelled`."""


class Cancelled(Exception):
    """The work is no longer wanted."""


def unwatched(fraction: float) -> None:
    """The progress of work that nobody follows."""


def part_of(progress: Progress, index: int, count: int) -> Progress:
    """The progress of one of `count` equal parts of a job."""
    if progress is unwatched:
        return unwatched
    return lambda fraction: progress((index + fraction) / count)
