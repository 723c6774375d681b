"""Work stops when it is cancelled, even in the middle of a block."""

import threading

import numpy as np
import pytest

from knn_gui.core.fast import index
from knn_gui.core.fast.threads import checkpoint, side_by_side, stoppable
from knn_gui.core.model import Model
from knn_gui.core.settings import Settings
from knn_gui.core.target import Classes
from knn_gui.messages import Cancelled


def cancel(fraction=0.0):
    raise Cancelled


def endless():
    while True:
        checkpoint()


@pytest.mark.parametrize("busy", [{0}, {1}, {0, 1, 2}])
def test_a_cancel_reaches_whichever_threads_are_busy(busy):
    with pytest.raises(Cancelled):
        side_by_side(lambda number: number in busy and endless(), 3, cancel)


def test_one_threads_failure_stops_the_others_and_is_raised():
    with pytest.raises(ZeroDivisionError):
        side_by_side(lambda number: 1 / 0 if number == 2 else endless(), 3, lambda: None)


def test_a_long_call_is_given_up_and_does_not_hold_up_the_next():
    release = threading.Event()
    with pytest.raises(Cancelled):
        stoppable(release.wait, 10**9, cancel)
    release.set()
    assert stoppable(lambda: 7, 10**9, lambda fraction: None) == 7
    with pytest.raises(ZeroDivisionError):
        stoppable(lambda: 1 / 0, 10**9, lambda fraction: None)


def test_queries_among_near_ties_stop_within_their_batch(monkeypatch):
    random = np.random.default_rng(0)
    model = Model(random.normal(size=(2000, 2)), Classes(np.zeros(2000, np.uint8), 1), Settings())
    queries = np.column_stack([random.uniform(1e11, 3e11, 4000), np.zeros(4000)])
    ordered, one_by_one = [], index._one_by_one
    monkeypatch.setattr(index, "_one_by_one", lambda *a: ordered.append(1) or one_by_one(*a))
    with pytest.raises(Cancelled):
        model.predict(queries, lambda fraction: ordered and cancel())
    assert len(ordered) < 1000
