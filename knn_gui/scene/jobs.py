"""Results that may take long, described so that they can be reused or worked out elsewhere."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Generic, Protocol, TypeVar

from knn_gui.core.arrays import Floats
from knn_gui.messages import Progress, unwatched

Result = TypeVar("Result")


class Same:
    """Stands in a key for one read-only array, which is quicker than comparing its values."""

    def __init__(self, array: object) -> None:
        self._array = array

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and self._array is other._array

    def __hash__(self) -> int:
        return id(self._array)


class Urgency(IntEnum):
    BACKGROUND = 0
    """It waits while frames are being drawn, or an urgent job runs."""
    ORDINARY = 1
    URGENT = 2


@dataclass(frozen=True)
class Policy:
    """How the window should run a job. Anywhere else it is simply run."""

    activity: str = ""
    """What the status bar says meanwhile, marked for translation."""
    urgency: Urgency = Urgency.ORDINARY
    is_optional: bool = False
    """Whether the user may stop it."""
    may_import: bool = False
    """Its first run may import a library, which cannot be cut short, so no frame waits for it."""
    delay: float = 0.0
    """Seconds for which its inputs must stand first, so that it never slows a run of frames."""
    trails: bool = False
    """Whether a fairly quick run goes on when outdated, so that a run of frames gets results."""
    needs_kernels: bool = False
    waits_for_calm: bool = False
    """Whether it waits while frames are being drawn, since the next one would cancel it."""


_ORDINARY = Policy()
_VAST_CELLS = 10_000_000


def is_vast(table: Floats) -> bool:
    """Whether a single pass over it takes longer than a frame."""
    return table.size > _VAST_CELLS


@dataclass(frozen=True)
class Job(Generic[Result]):
    name: str
    inputs: Hashable
    """Jobs of one name with equal inputs have equal results."""
    run: Callable[[Progress], Result]
    policy: Policy = _ORDINARY
    layout: Hashable = None
    """While a job runs, an older result with an equal layout may be shown in its place."""
    sketch: Callable[[Progress], Result] | None = None
    """A quicker and rougher `run`, to be shown meanwhile."""


class Fetch(Protocol):
    """Gets a job's result. The window's may give an older one, or None, and work on."""

    def __call__(self, job: Job[Result], /) -> Result | None: ...


class Memo:
    """One owner's results, such as a pane's or an export's: the latest of each name."""

    def __init__(self) -> None:
        self.arrivals = Counter[str]()
        """How often a result of each name came too late for the frame that asked for it."""
        self._latest: dict[str, tuple[Hashable, Any]] = {}

    def has(self, job: Job[Any]) -> bool:
        return job.name in self._latest and self._latest[job.name][0] == job.inputs

    def keep(self, job: Job[Result], result: Result) -> Result:
        self._latest[job.name] = (job.inputs, result)
        return result

    def clear(self) -> None:
        self._latest.clear()

    def adopt(self, other: "Memo") -> None:
        self._latest.update(other._latest)

    def result(self, job: Job[Result], progress: Progress = unwatched) -> Result:
        if not self.has(job):
            return self.keep(job, job.run(progress))
        known: Result = self._latest[job.name][1]
        return known
