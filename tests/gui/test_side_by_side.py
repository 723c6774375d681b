import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import knn_gui
from tests import oracle
from tests.figures.export.support import figures, words
from tests.gui.user import LEFT


@pytest.fixture
def user(start):
    return start(knn_gui.load("sample:three-classes", compare="k=1,7,25"))


def canvases(user):
    return [each for each in user.window.contents.panes.canvases if each.isVisible()]


def spot(canvas, x, y):
    across, up = canvas.figure.axes[0].transData.transform((x, y))
    return QPoint(round(across), round(canvas.height() - up))


def check_headings(user):
    user.settle()
    scene, data = user.scene, user.scene.data
    for number, settings in enumerate(scene.panes, 1):
        vote = oracle.classify(data.points, data.codes, scene.queries[scene.active], settings)
        assert f"{data.names[vote.winner]} wins" in user.text(f"pane_verdict_{number}")
        tests = (
            oracle.classify(data.points, data.codes, p, settings, i)
            for i, p in enumerate(data.points)
        )
        wrong = sum(test.winner != code for test, code in zip(tests, data.codes, strict=True))
        assert user.text(f"pane_error_{number}").endswith(f" {wrong} of {len(data)}")


def test_a_drag_in_any_pane_moves_all_and_each_has_its_own_vote_and_error(user):
    check_headings(user)
    before = [np.array(each.buffer_rgba()) for each in canvases(user)]
    last, point = canvases(user)[2], user.scene.data.points[0]
    with user.dragging(spot(last, *point), widget=last) as move:
        move(spot(last, 5.3, 3.3))
        check_headings(user)
    assert user.scene.data.points[0] == pytest.approx((5.3, 3.3), abs=0.1)
    assert all(
        (np.array(c.buffer_rgba()) != old).any()
        for c, old in zip(canvases(user), before, strict=True)
    )
    assert (user.scene.pane, user.part("k_box").value()) == (2, 25)
    user.wheel(5, 4, 2)
    limits = [each.figure.axes[0].viewLim.bounds for each in canvases(user)]
    assert np.ptp(limits, axis=0).max() < 0.1 and user.part("canvas") is canvases(user)[0]


def test_each_pane_paints_the_regions_of_its_own_settings(user):
    user.menu("clear_queries")
    user.menu("show_points")
    user.settle()
    data, tints = user.scene.data, user.state.theme.tints(user.scene.data)
    for canvas, settings in zip(canvases(user), user.scene.panes, strict=True):
        pixels = np.array(canvas.buffer_rgba())[..., :3]
        spots = [spot(canvas, *point) for point in data.points]
        seen = ["#" + bytes(pixels[each.y(), each.x()]).hex() for each in spots]
        winners = [
            oracle.classify(data.points, data.codes, p, settings).winner for p in data.points
        ]
        plain = [(tints.index(c), w) for c, w in zip(seen, winners, strict=True) if c in tints]
        assert len(plain) > 40 and all(found == winner for found, winner in plain)


def test_the_controls_act_on_the_chosen_pane_and_choosing_is_no_edit(user):
    QTest.mouseClick(user.part("pane_2"), LEFT)
    assert user.part("k_box").value() == 7 and not user.window.isWindowModified()
    user.keys("Right")
    user.choose("metric", "Manhattan")
    assert [user.text(f"pane_name_{n}") for n in (1, 2, 3)] == [
        "k = 1 · Euclidean distance",
        "k = 8 · Manhattan distance",
        "k = 25 · Euclidean distance",
    ]
    check_headings(user)
    user.keys("J", "Ctrl+Z", "Ctrl+Z")
    assert [each.k for each in user.scene.panes] == [1, 7, 25]


def test_panes_come_and_go_between_one_and_four(start):
    user, counts = start(), []
    for key in ("I", "I", "I", "I", "Shift+I", "Shift+I"):
        user.keys(key)
        counts.append(len(canvases(user)))
        assert len(set(user.scene.panes)) == counts[-1]
    assert counts == [2, 3, 4, 4, 3, 2]
    user.press("close_pane_1")
    assert user.scene.panes == (user.scene.settings,) and user.scene.settings.k == 1
    assert not user.part("pane_1").isVisible()
    user.menu("compare_by_scaling")
    assert user.text("pane_name_1") == "No scaling"
    user.menu("one_pane")
    assert len(canvases(user)) == 1


def test_it_is_presented_saved_and_exported_as_it_stands(user, tmp_path):
    user.keys("J", "F5")
    QApplication.processEvents()
    assert sum(each.width() for each in canvases(user)) > 0.98 * user.window.width()
    check_headings(user)
    told = words(*figures(user.window.scene))
    for name in ("name", "verdict", "error"):
        assert all(user.text(f"pane_{name}_{number}") in told for number in (1, 2, 3))
    user.keys("Esc")
    user.focus()
    user.save_as(tmp_path / "three.knn.json")
    assert knn_gui.load(tmp_path / "three.knn.json") == user.scene and user.scene.pane == 1


def test_ask_first_hides_every_verdict(user):
    user.keys("A")
    assert {user.text(f"pane_verdict_{n}") for n in (1, 2, 3)} == {"Which class wins?"}
    user.keys("R")
    check_headings(user)
