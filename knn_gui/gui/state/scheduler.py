"""Runs jobs on the spot where they fit in a frame, and on other threads where they do not."""

import math
import threading
import time
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from knn_gui.messages import Cancelled, Progress
from knn_gui.scene.jobs import Job, Memo, Result, Urgency

_FRAME_SECONDS = 0.025
"""A job that takes longer than this is moved off the window's thread."""
_WORTH_A_SKETCH = 0.08
_CALM_SECONDS = 0.3
_POLL_MILLISECONDS = 8


@dataclass
class _Run:
    """One attempt at a job. Its thread touches nothing else."""

    job: Job[Any]
    sketches: bool
    is_launched: bool = False
    """False while a cancelled run of its slot is still stopping."""
    awaited: bool = False
    """Whether a frame waits for it. Any other result is announced, as several may show it."""
    cancelled: bool = False
    fraction: float = 0.0
    sketch: Any = None
    result: Any = None
    failure: Exception | None = None
    started: float = field(default_factory=time.perf_counter)
    seconds: float = 0.0


@dataclass
class _Slot:
    """One owner's jobs of one name. With one thread, those slow to stop cannot pile up."""

    owner: Memo
    name: str
    run: _Run | None = None
    thread: threading.Thread = field(default_factory=threading.Thread)
    stand_in: tuple[Hashable, Any] = (None, None)
    """The layout and the value of the last result."""
    stopped: Hashable = None
    """The inputs of a job that failed, or that the user stopped."""
    seconds: float | None = None
    """How long the last job took."""

    def cancel(self) -> None:
        if run := self.run:
            self.run, run.cancelled = None, True
            if run.sketch is not None:
                self.stand_in = run.job.layout, run.sketch


class Scheduler(QObject):
    """A newer job cancels the older one of its name and its owner, whose results are in a `Memo`.

    A timer collects the results. So no thread calls Qt, and closing in mid-computation is safe.
    """

    arrived = Signal()
    """A job has a new result, rough or exact, or is stopped or resumed."""
    progressed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._slots: dict[tuple[Memo, str], _Slot] = {}
        self._busy_until = 0.0
        self._closed = False
        self._timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._collect)

    def fetch(self, owner: Memo, job: Job[Result], *, small: bool = False) -> Result | None:
        """The result if it is known or quick. Else it starts, and an older result stands in."""
        slot = self._slot(owner, job)
        may_trail = job.policy.trails and _expected_seconds(slot, job) < _CALM_SECONDS
        if slot.run and slot.run.job.inputs != job.inputs and not may_trail:
            slot.cancel()
        if (run := slot.run) and run.is_launched and run.awaited:
            slot.thread.join(max(run.started + _FRAME_SECONDS - time.perf_counter(), 0))
            if not slot.thread.is_alive():
                self._finish(slot, run)
        elif not (run or owner.has(job) or self._closed):
            if slot.stopped == job.inputs:
                return None
            slot.stopped = None
            is_quick = small and _expected_seconds(slot, job) < _FRAME_SECONDS
            if is_quick and not job.policy.delay:
                _run_here(slot, job)
            if not owner.has(job):
                self._start(slot, job, small)
        if owner.has(job):
            slot.stand_in = job.layout, owner.result(job)
        layout, result = slot.stand_in
        return result if layout == job.layout else None

    def begin(self, owner: Memo, job: Job[Any]) -> None:
        """Start a small job that the next frame will fetch, so that it runs beside other work."""
        slot = self._slot(owner, job)
        is_quick = slot.seconds is not None and slot.seconds < _FRAME_SECONDS
        if is_quick and not (slot.run or owner.has(job) or self._closed):
            self._start(slot, job, small=True).awaited = True

    def hurry(self) -> None:
        """For a moment frames matter more than background work, which an edit may outdate."""
        self._busy_until = time.perf_counter() + _CALM_SECONDS

    @property
    def is_hurried(self) -> bool:
        return time.perf_counter() < self._busy_until

    @property
    def is_idle(self) -> bool:
        return not self._runs()

    def progress(self, longer_than: float) -> list[tuple[Job[Any], float]]:
        """Each job that has been running for some seconds, with the fraction that is done."""
        begun = time.perf_counter() - longer_than
        return [(run.job, run.fraction) for run in self._runs() if run.started < begun]

    def stop(self) -> None:
        """Give up the optional jobs, until their inputs change or `resume` is called."""
        for slot in list(self._slots.values()):
            if slot.run and slot.run.job.policy.is_optional:
                slot.stopped = slot.run.job.inputs
                slot.cancel()
                slot.stand_in = None, None
                self._announce(slot)

    def is_stopped(self, owner: Memo, job: Job[Any]) -> bool:
        return self._slot(owner, job).stopped == job.inputs

    @property
    def has_stopped(self) -> bool:
        return any(slot.stopped is not None for slot in self._slots.values())

    def resume(self) -> None:
        for slot in [slot for slot in self._slots.values() if slot.stopped is not None]:
            slot.stopped = None
            self._announce(slot)

    def forget(self, owner: Memo) -> None:
        """Drop an owner's work and its older results, which were for another document."""
        for slot in self._slots.values():
            if slot.owner is owner:
                slot.cancel()
                slot.stand_in, slot.stopped = (None, None), None

    def close(self) -> None:
        self._closed = True
        self._timer.stop()
        for slot in self._slots.values():
            slot.cancel()

    def _slot(self, owner: Memo, job: Job[Any]) -> _Slot:
        if (owner, job.name) not in self._slots:
            self._slots[owner, job.name] = _Slot(owner, job.name)
        return self._slots[owner, job.name]

    def _runs(self) -> list[_Run]:
        """Other threads ask too, so it goes through a copy."""
        return [run for slot in list(self._slots.values()) if (run := slot.run)]

    def _start(self, slot: _Slot, job: Job[Any], small: bool) -> _Run:
        slot.run = _Run(job, sketches=not small or _expected_seconds(slot, job) > _WORTH_A_SKETCH)
        self._launch(slot, slot.run)
        self._timer.start()
        return slot.run

    def _launch(self, slot: _Slot, run: _Run) -> None:
        if not slot.thread.is_alive():
            slot.thread = threading.Thread(target=_carry_out, args=[run, self._watcher(run)])
            run.is_launched = True
            slot.thread.start()

    def _watcher(self, run: _Run) -> Progress:
        def must_wait() -> bool:
            if time.perf_counter() < run.started + run.job.policy.delay:
                return True
            if run.job.policy.urgency is not Urgency.BACKGROUND:
                return run.job.policy.waits_for_calm and self.is_hurried
            is_held_up = any(each.job.policy.urgency is Urgency.URGENT for each in self._runs())
            return self.is_hurried or is_held_up

        def is_wanted() -> bool:
            # A script may end without closing its window.
            return not run.cancelled and threading.main_thread().is_alive()

        def watch(fraction: float) -> None:
            run.fraction = fraction
            while is_wanted() and must_wait():
                time.sleep(0.02)
            if not is_wanted():
                raise Cancelled

        return watch

    def _collect(self) -> None:
        for slot in list(self._slots.values()):
            if (run := slot.run) is None:
                continue
            if not run.is_launched:
                self._launch(slot, run)
            elif not slot.thread.is_alive():
                self._finish(slot, run)
                self._announce(slot)
            elif run.sketch is not None:
                slot.stand_in, run.sketch = (run.job.layout, run.sketch), None
                self._announce(slot)
        if self.is_idle:
            self._timer.stop()
        self.progressed.emit()

    def _finish(self, slot: _Slot, run: _Run) -> None:
        slot.run = None
        if run.failure:
            # Asking again would only fail again.
            slot.stopped = run.job.inputs
            raise run.failure
        slot.stand_in = run.job.layout, slot.owner.keep(run.job, run.result)
        slot.seconds = run.seconds

    def _announce(self, slot: _Slot) -> None:
        slot.owner.arrivals[slot.name] += 1
        self.arrived.emit()


def _expected_seconds(slot: _Slot, job: Job[Any]) -> float:
    if slot.seconds is None:
        return math.inf if job.policy.may_import else 0.0
    return slot.seconds


def _run_here(slot: _Slot, job: Job[Any]) -> None:
    begun = time.perf_counter()

    def watch(fraction: float) -> None:
        if fraction < 1 and time.perf_counter() > begun + _FRAME_SECONDS:
            raise Cancelled

    with suppress(Cancelled):
        slot.owner.result(job, watch)
    slot.seconds = time.perf_counter() - begun


def _carry_out(run: _Run, watch: Progress) -> None:
    try:
        watch(0.0)
        if run.sketches and run.job.sketch:
            run.sketch = run.job.sketch(lambda fraction: watch(0.0))
        # By the clock, a job that shares the GIL with frames would stay too slow for one for good.
        begun = time.thread_time()
        run.result = run.job.run(watch)
        run.seconds = time.thread_time() - begun
    except Cancelled:
        pass
    except Exception as failure:
        run.failure = failure
