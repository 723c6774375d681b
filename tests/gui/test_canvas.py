"""Clicking, dragging and looking around."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import knn_gui
from knn_gui.gui.state.items import PointOrQuery
from tests.gui.user import MIDDLE, RIGHT, typing

NEAR = {"abs": 0.02}


def context_item(user, place, *texts):
    user.click(*place, RIGHT)
    menu = QApplication.activePopupWidget()
    for text in texts:
        (item,) = [each for each in menu.actions() if each.iconText() == text]
        submenu = item.menu()
        menu = submenu or menu
    QApplication.activePopupWidget().close()
    item.trigger()


def test_the_worked_example_is_shown(user):
    assert user.verdict == "A wins, 2 of 3"
    assert user.part("k_box").value() == 3
    assert user.table("neighbour_table") == [
        ["1", "A", "1.20", "0.10", "0.224"],
        ["2", "B", "0.10", "1.40", "1.487"],
        ["3", "A", "1.00", "2.00", "1.703"],
        ["4", "B", "0.30", "3.50", "3.298"],
    ]
    assert [bar.score for bar in user.part("vote_bars").bars] == ["2", "1"]


def test_the_first_sight_has_three_classes_and_a_query(qtbot, start):
    user = start()
    assert user.scene.data.names == ("A", "B", "C")
    assert user.verdict == "A wins, 4 of 7"
    assert not user.window.isWindowModified()


def test_a_click_adds_a_query_and_the_earlier_one_stays(user):
    user.click(0, 3)
    assert user.scene.queries == pytest.approx(np.array([(1.1, 0.3), (0, 3)]), **NEAR)
    assert user.verdict == "B wins, 2 of 3"
    user.click(1.1, 0.3)
    assert (len(user.scene.queries), user.verdict) == (2, "A wins, 2 of 3")


def test_a_click_on_a_point_adds_a_query_there(user):
    user.click(0.3, 3.5)
    assert (len(user.scene.data), len(user.scene.queries)) == (4, 2)


def test_a_click_outside_the_plot_adds_nothing(user):
    QTest.mouseClick(user.canvas, Qt.LeftButton, pos=QPoint(5, 5))
    assert not user.window.isWindowModified()


def test_the_verdict_follows_a_drag_which_is_one_undo_step(user):
    before, limits = user.scene, user.limits()
    with user.dragging((1.1, 0.3)) as move:
        move((0.5, 1))
        move((0, 3))
        assert user.verdict == "B wins, 2 of 3"
        assert user.table("neighbour_table")[0][2:4] == ["0.30", "3.50"]
    assert user.limits() == limits
    user.keys("Ctrl+Z")
    assert user.scene == before
    assert not user.window.isWindowModified()
    user.keys("Ctrl+Shift+Z")
    assert user.verdict == "B wins, 2 of 3"


def test_dragging_moves_the_point_that_hovering_shows(user):
    user.hover(0.3, 3.52)
    assert user.canvas.pointer.hovered == PointOrQuery(3, is_query=False)
    user.drag((0.3, 3.5), (1, 1), (1.5, 0.5))
    assert user.scene.data.points[3] == pytest.approx((1.5, 0.5), **NEAR)
    assert user.verdict == "B wins, 2 of 3"


def test_escape_calls_a_drag_off(user):
    before = user.scene
    with user.dragging((1, 2)) as move:
        move((2, 2))
        user.keys("Esc")
        move((3, 2))
    assert user.scene == before


def test_k_steps_in_mid_drag_but_undo_ends_the_drag(user):
    with user.dragging((2, 2)) as move:
        user.keys("Left")
        move((3, 2))
        assert user.scene.queries[1] == pytest.approx((3, 2), **NEAR)
        user.keys("Ctrl+Z")
        move((3, 3))
    assert len(user.scene.queries) == 1


def test_keys_choose_the_class_of_new_points(user):
    user.keys("2")
    user.click(2, 1)
    assert user.scene.data.counts.tolist() == [2, 3]
    assert user.action("class_1").text() == "B (3)"


def test_a_brush_stroke_and_an_eraser_stroke_are_one_step_each(user):
    user.keys("B")
    user.drag((2.5, 1), (2.5, 2), (2.5, 3))
    painted = user.scene.data.points[4:]
    assert len(painted) > 10 and (abs(painted[:, 0] - 2.5) < 0.4).all()
    user.keys("E")
    user.drag((1.1, 0.3), (1.2, 0.1), (1, 2))
    assert len(user.scene.queries) == 0
    assert user.scene.data.points[:2].tolist() == [[0.1, 1.4], [0.3, 3.5]]
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert (len(user.scene.data), len(user.scene.queries)) == (4, 1)


def test_snapping_gives_round_numbers(user):
    user.keys("S")
    user.click(2.07, 2.93)
    assert user.scene.queries[-1].tolist() == [2, 3]


def test_a_following_query_is_no_edit(user):
    user.keys("F")
    user.hover(0, 3)
    assert user.verdict == "B wins, 2 of 3"
    assert len(user.scene.queries) == 1 and not user.window.isWindowModified()
    user.slide(user.part("k_box"), QPoint(3, 3))
    assert user.verdict == "A wins, 2 of 3"


def test_the_right_click_menu(user):
    context_item(user, (1, 2), "Change class", "B")
    assert user.verdict == "B wins, 2 of 3"
    with user.answering(typing("0.123456789012", "-1,5")):
        context_item(user, (1, 2), "Type coordinates")
    assert user.scene.data.points[0].tolist() == [0.123456789012, -1.5]
    context_item(user, (0.3, 3.5), "Delete")
    assert len(user.scene.data) == 3


@pytest.mark.parametrize("text", ["two", "nan", "1e26", "1,234", ""])
def test_a_bad_coordinate_keeps_the_dialog_open(user, text):
    def reply(dialog):
        typing(text, "1")(dialog)
        assert dialog.isVisible()
        dialog.reject()

    with user.answering(reply):
        user.keys("Ctrl+K")
    assert len(user.scene.queries) == 1


def test_zoom_and_pan_are_no_edits_and_undo_keeps_the_view(user):
    fitted = user.limits()
    user.click(2, 2)
    spot = user.spot(1, 2)
    user.wheel(1, 2, 3)
    assert (user.spot(1, 2) - spot).manhattanLength() <= 2
    zoomed = user.limits()
    assert (zoomed[1] - zoomed[0]) * 1.2**3 == pytest.approx(fitted[1] - fitted[0])
    user.drag((1, 2), (1.5, 2), button=MIDDLE)
    QTest.keyPress(user.canvas, Qt.Key_Space)
    user.drag((1, 2), (1.5, 2))
    QTest.keyRelease(user.canvas, Qt.Key_Space)
    panned = user.limits()
    assert panned[0] == pytest.approx(zoomed[0] - 1, **NEAR)
    user.keys("Ctrl+Z")
    assert user.limits() == panned and not user.window.isWindowModified()
    user.menu("fit")
    assert user.limits() == pytest.approx(fitted)


@pytest.mark.parametrize("notches", [50, -50])
def test_zooming_without_end_stops_at_a_limit(user, notches):
    for _ in range(30):
        user.wheel(*np.reshape(user.limits(), (2, 2)).mean(axis=1), notches)
    user.settle()
    assert np.isfinite(user.limits()).all() and user.limits()[0] < user.limits()[1]


@pytest.mark.parametrize("scaling", ["None", "Min–max"])
def test_axes_are_equal_where_distance_is_measured(user, scaling):
    user.choose("scaling", scaling)
    user.window.resize(1000, 900)
    QApplication.processEvents()
    divisor = user.state.analysis.model.space.scaler.divisor
    step = np.diff(user.canvas.figure.axes[0].transData.transform([(0, 0), divisor]), axis=0)[0]
    assert step[0] == pytest.approx(step[1])


def test_a_query_is_placed_and_moved_by_keys_alone(user):
    user.keys("Return")
    x, y = user.scene.queries[1]
    user.keys("Shift+Right")
    assert user.scene.queries[1][1] == y
    user.keys("Shift+Up")
    assert user.scene.queries[1][0] > x and user.scene.queries[1][1] > y
    assert user.scene.settings.k == 3
    user.keys("N")
    assert user.scene.active == 0
    user.keys("Del")
    assert user.scene.queries.shape == (1, 2)
    user.menu("clear_queries")
    assert user.verdict == "Click to classify"


def test_from_no_points_to_one_class(user):
    user.keys("Ctrl+N")
    user.settle()
    assert user.verdict == "No points yet"
    user.keys("Q")
    user.click(5, 5)
    user.keys("P")
    user.click(2, 2)
    assert user.verdict == "A wins, 1 of 1"
    assert "capped from 5 to 1" in user.text("vote_notes")
    for x in range(3, 9):
        user.click(x, 2)
    user.settle()
    assert (user.verdict, user.text("vote_notes")) == ("A wins, 5 of 5", "")


def test_one_feature_is_a_strip(start):
    user = start(knn_gui.Scene.from_arrays([[1], [2], [8], [9]], list("AABB"), k=1))
    user.click(7, 0.5)
    user.settle()
    assert user.scene.queries.shape == (1, 1) and user.verdict == "B wins, 1 of 1"
    assert user.colour_at(4, 0.9) != user.colour_at(6, 0.9)
