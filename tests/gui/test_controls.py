"""k, the other settings, and the classes."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox

import knn_gui
from tests.gui.user import typing


def slider_spot(user, k):
    return QPoint(round(float(user.part("k_slider").x_of(k))), 10)


def test_left_and_right_step_k_within_the_points(user):
    user.keys("Right", "Right", "Right")
    assert user.part("k_box").value() == 4
    user.keys("Left", "Left")
    assert user.verdict == "Tie, 1 : 1. A wins: it has the nearest point"


def test_arrows_and_digits_belong_to_a_field_that_is_being_edited(user):
    user.part("k_box").setFocus()
    user.keys("Left", "Right", "Left")
    assert user.scene.settings.k == 3
    user.type("1")
    assert user.verdict == "A wins, 1 of 1"
    assert user.action("query_tool").isChecked()
    user.keys("Right")
    assert user.scene.settings.k == 2


def test_a_slide_is_one_undo_step(start):
    user = start()
    with user.dragging(slider_spot(user, 3), widget=user.part("k_slider")) as move:
        for k in (10, 25, 41):
            move(slider_spot(user, k))
            assert user.part("k_box").value() == k
    user.keys("Ctrl+Z")
    assert user.part("k_box").value() == 7 and not user.action("undo").isEnabled()


def test_every_small_k_can_be_hit_on_a_slider_to_5000(start):
    random = np.random.default_rng(0)
    user = start(knn_gui.Scene.from_arrays(random.random((6000, 2)), random.integers(0, 2, 6000)))
    slider = user.part("k_slider")
    assert slider.maximum() == user.part("k_box").maximum() == 5000
    assert np.diff(slider.x_of(np.arange(1, 51))).min() > 5
    with user.dragging(QPoint(slider.width() - 1, 10), widget=slider):
        assert user.scene.settings.k == 5000


def test_the_ribbon_is_the_verdict_at_every_k(start):
    user = start()
    ribbon = user.part("k_slider").ribbon.tolist()
    expected = []
    for k in range(1, 61):
        user.part("k_box").setValue(k)
        truth = user.brute_force()
        expected.append(2 * truth.winner + truth.tied)
    assert ribbon == expected and len(set(ribbon)) > 3


def test_settings_change_the_verdict(user):
    user.part("k_box").setValue(1)
    with user.answering(typing("2.0", "3.2")):
        user.keys("Ctrl+K")
    assert user.verdict == "A wins, 1 of 1"
    user.choose("metric", "Manhattan")
    assert user.verdict == "B wins, 1 of 1"
    user.keys("Right")
    user.choose("ties", "First class")
    assert user.verdict == "Tie, 1 : 1. A wins: it comes first in sorted order"
    user.choose("weights", "By 1 / distance")
    assert user.verdict == "B wins, 52% of the weight"
    assert [row[-1] for row in user.table("neighbour_table")] == ["52%", "48%", "0%", "0%"]
    user.choose("metric", "Minkowski")
    user.part("p").setValue(2)
    assert user.verdict.startswith("A wins")


def test_a_distance_tie_is_said(start):
    user = start(
        knn_gui.Scene.from_arrays([(0.5, 0), (0.1, 0)], list("AB"), k=1, queries=[(0.3, 0)])
    )
    assert user.verdict == "A wins, 1 of 1"
    assert user.text("vote_notes").startswith("Distance tie")


def test_choosing_a_row_marks_its_point(user):
    user.settle()
    before = user.pixels()
    user.click_cell("neighbour_table", 3, 1)
    rows, columns = np.nonzero((user.pixels() != before).any(axis=2))
    spot = user.spot(0.3, 3.5)
    assert (columns.mean(), rows.mean()) == pytest.approx((spot.x(), spot.y()), abs=3)


def test_a_class_keeps_its_look_through_edits(user):
    def pick_red(dialog):
        dialog.setCurrentColor(QColor("#aa0000"))
        dialog.accept()

    user.menu("add_class")
    user.click(1.15, 0.6)
    with user.answering(typing("<b>R&D</b>")):
        user.menu("rename_class")
    with user.answering(pick_red):
        user.menu("recolour_class")
    user.keys("2")
    user.menu("delete_class")
    assert [(c.name, c.colour, c.marker) for c in user.scene.data.classes] == [
        ("<b>R&D</b>", "#aa0000", "triangle"),
        ("B", "#e69f00", "square"),
    ]
    user.part("k_box").setValue(1)
    assert user.verdict == "<b>R&D</b> wins, 1 of 1"
    assert user.action("class_0").text() == "<b>R&&D</b> (1)"


def test_a_name_that_is_taken_is_refused(user):
    with user.answering(typing("B")):
        user.menu("rename_class")
    assert "already a class called “B”" in user.message()
    assert user.scene.data.names == ("A", "B")


def test_a_point_can_be_added_after_every_class_is_deleted(user):
    user.menu("delete_class")
    user.menu("delete_class")
    user.settle()
    user.keys("P")
    user.click(2, 2)
    assert user.verdict == "A wins, 1 of 1"


def test_awkward_names_and_200_classes_do_not_stretch_the_window(start):
    names = ["$5 to $9", "_other", "x" * 200, "山鸢尾", "a\nb", *map(str, range(195))]
    points = np.random.default_rng(0).random((200, 2))
    user = start(
        knn_gui.Scene.from_arrays(points, names, k=1, queries=points[2:3], features=names[:2])
    )
    for tab in ("Test", "Data", "Features"):
        user.tab(tab)
        user.settle()
        user.window.grab()
    assert user.window.width() == 1280 and user.canvas.width() > 850
    assert user.verdict.endswith("xxx wins, 1 of 1")
    user.menu("add_class")
    assert "limit is 200" in user.message()


def test_controls_have_spoken_names_and_no_shortcut_is_shared(user):
    kinds = QAbstractSpinBox, QComboBox
    controls = [each for kind in kinds for each in user.window.findChildren(kind)]
    assert len(controls) > 8 and all(
        each.accessibleName() and each.objectName() for each in controls
    )
    keys = [
        key.toString() for action in user.window.contents.actions() for key in action.shortcuts()
    ]
    assert len(keys) == len(set(keys)) > 40
