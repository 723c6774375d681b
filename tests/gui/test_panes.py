import threading

import pytest

from knn_gui.gui.state.pane import Pane
from knn_gui.gui.state.scheduler import Scheduler
from knn_gui.scene.edits import set_settings
from knn_gui.scene.jobs import Job, Memo, Policy, Urgency
from tests.gui.user import PATIENCE


@pytest.fixture
def scheduler(qtbot):
    scheduler = Scheduler()
    yield scheduler
    scheduler.close()


def held_job(name, result, gate, **policy):
    def run(progress):
        while not gate.wait(0.005):
            progress(0.5)
        return result

    return Job(name, result, run, Policy(**policy))


def test_a_job_cancels_only_its_own_owners(scheduler, qtbot):
    gate, left, right = threading.Event(), Memo(), Memo()
    old, other, new = (held_job("regions", result, gate) for result in ("old", "other", "new"))
    for owner, job in ((left, old), (right, other), (left, new)):
        assert scheduler.fetch(owner, job) is None
    gate.set()
    qtbot.waitUntil(lambda: scheduler.is_idle)
    assert (left.has(old), left.has(new), right.has(other)) == (False, True, True)


def test_the_policy_and_not_the_name_says_what_waits_and_what_may_be_stopped(scheduler, qtbot):
    gate, owner, begun = threading.Event(), Memo(), []
    urgent = held_job("a", 1, gate, urgency=Urgency.URGENT)
    optional = held_job("b", 2, gate, is_optional=True)
    waiting = Job("c", 3, begun.append, Policy(urgency=Urgency.BACKGROUND))
    ordinary = Job("d", 4, lambda progress: "done")
    for job in (urgent, optional, waiting, ordinary):
        scheduler.fetch(owner, job)
    qtbot.waitUntil(lambda: owner.has(ordinary))
    assert not begun
    scheduler.stop()
    gate.set()
    qtbot.waitUntil(lambda: scheduler.is_idle)
    assert [owner.has(job) for job in (urgent, optional, waiting)] == [True, False, True]
    assert scheduler.is_stopped(owner, optional)


def test_a_job_that_trails_is_finished_and_one_with_a_delay_is_never_begun(scheduler, qtbot):
    gate, owner, begun = threading.Event(), Memo(), []
    old, new = (held_job("ghosts", result, gate, trails=True) for result in ("old", "new"))
    for job in (old, new):
        assert scheduler.fetch(owner, job) is None
    scheduler.fetch(owner, Job("truth", 1, begun.append, Policy(delay=600)), small=True)
    last = Job("truth", 2, lambda progress: "last", Policy(delay=0.01))
    assert scheduler.fetch(owner, last, small=True) is None
    gate.set()
    qtbot.waitUntil(lambda: scheduler.is_idle)
    assert scheduler.fetch(owner, new) == "old" and owner.has(last) and not begun
    qtbot.waitUntil(lambda: scheduler.fetch(owner, new) == "new")


def test_a_second_pane_keeps_its_own_results_beside_the_windows(start, qtbot):
    user = start("sample:iris")
    panes = user.state.pane, Pane(user.state.scheduler)
    panes[1].show(set_settings(user.scene, k=1), user.state.theme)

    def errors():
        results = [pane.fetch(pane.picture.analysis.test_job()) for pane in panes]
        return [result and result.errors.item() for result in results]

    qtbot.waitUntil(lambda: errors() == [5, 6], timeout=PATIENCE)
