"""Sharing long work between threads, in blocks that bound its memory and let it be cancelled."""

import itertools
import math
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from queue import SimpleQueue
from typing import Any, TypeVar

from knn_gui.messages import Progress, unwatched

THREADS = min(os.cpu_count() or 1, 8)

_JOBS_AT_ONCE = 8
_MANY_CELLS = 300_000
_POLL_SECONDS = 0.02

_Result = TypeVar("_Result")
_limiting = threading.Lock()
_check: ContextVar[Callable[[], None]] = ContextVar("check", default=lambda: None)


class _Unwanted(Exception):
    """Another thread of the same work has failed or been cancelled."""


def blocks(total: int, size: int) -> list[slice]:
    """Slices of at most `size`, and at least 1, that cover `range(total)`."""
    size = max(1, size)
    return [slice(start, min(start + size, total)) for start in range(0, total, size)]


def checkpoint() -> None:
    """Stop here if the work that `side_by_side` gave this thread is no longer wanted."""
    _check.get()()


def side_by_side(work: Callable[[int], None], threads: int, report: Callable[[], None]) -> None:
    """Call `work(number)` on each of several threads, of which the caller's is number 0.

    That one calls `report` at each `checkpoint`, and while it waits for the rest. If any thread
    fails or is cancelled, the others stop at their next checkpoint.
    """
    failed, reporting = threading.Event(), threading.Lock()

    def check(number: int) -> None:
        # A caller that pauses in `report` pauses every thread.
        with reporting:
            if number == 0:
                report()
        if failed.is_set():
            raise _Unwanted

    def guarded(number: int) -> None:
        token = _check.set(partial(check, number))
        try:
            work(number)
            while number == 0 and wait(others, _POLL_SECONDS).not_done:
                checkpoint()
        except _Unwanted:
            pass
        except BaseException:
            failed.set()
            raise
        finally:
            _check.reset(token)

    others = [_pool(os.getpid()).submit(guarded, number) for number in range(1, threads)]
    try:
        guarded(0)
    finally:
        wait(others)
    for other in others:
        other.result()


def share_out(work: Callable[[slice], None], total: int, size: int, progress: Progress) -> None:
    """Do the work on `range(total)`, in blocks of at most `size`. Only this thread reports."""
    count = math.ceil(total / max(1, size))
    threads = max(1, min(THREADS, count))
    if threads > 1:  # Give each thread the same amount.
        size = math.ceil(total / (math.ceil(count / threads) * threads))
    parts, turns, begun = blocks(total, size), itertools.count(), 0

    def take_turns(number: int) -> None:
        nonlocal begun
        while (turn := next(turns)) < len(parts):
            begun = turn if number == 0 else begun
            checkpoint()
            work(parts[turn])

    progress(0.0)
    side_by_side(take_turns, threads, lambda: progress(begun / len(parts)))
    progress(1.0)


def stoppable(call: Callable[[], _Result], cells: int, progress: Progress) -> _Result:
    """The result of a call on some `cells` that has no checkpoint, such as building a tree.

    A long one runs on another thread, which a cancel leaves to finish by itself.
    """
    if progress is unwatched or cells < _MANY_CELLS:
        return call()
    outcome: Future[_Result] = Future()
    _long_calls(os.getpid()).put((call, outcome))
    try:
        while wait([outcome], _POLL_SECONDS).not_done:
            progress(0.0)
    finally:
        outcome.cancel()
    return outcome.result()


@contextmanager
def unthreaded_products() -> Iterator[None]:
    """Keep each matrix product on its caller's thread, or BLAS's threads would fight ours."""
    if not _limiting.acquire(blocking=False):  # Another job has set the limit, and will lift it.
        yield
        return
    try:
        with _libraries().limit(limits=1, user_api="blas"):
            yield
    finally:
        _limiting.release()


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """Starting a thread costs a tenth of a small job. A forked process needs a pool of its own."""
    return ThreadPoolExecutor(_JOBS_AT_ONCE * THREADS)


@cache
def _long_calls(process: int) -> SimpleQueue[tuple[Callable[[], Any], Future[Any]]]:
    """One thread, so that calls which were given up do not pile up. No exit waits for it."""
    waiting: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()

    def answer(call: Callable[[], Any], outcome: Future[Any]) -> None:
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(call())
            except BaseException as error:
                outcome.set_exception(error)

    def serve() -> None:
        while True:
            answer(*waiting.get())

    threading.Thread(target=serve, daemon=True).start()
    return waiting


@cache
def _libraries() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
