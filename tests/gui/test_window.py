"""The window's language, colours, layout and faults."""

import sys

import matplotlib
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QMenu

from knn_gui.figures.theme import DARK
from knn_gui.gui.storage import preferences
from knn_gui.gui.system.faults import FaultReporter


def rebuilt(user, canvas):
    user.qtbot.waitUntil(lambda: user.canvas is not canvas)
    user.qtbot.wait(10)
    user.focus()


def test_the_language_changes_at_once_and_is_remembered(user):
    user.click(0, 3)
    canvas = user.canvas
    user.menu("language_zh")
    rebuilt(user, canvas)
    assert "获胜" in user.verdict and preferences.language() == "zh"
    user.keys("Ctrl+Z")
    assert user.verdict.startswith("A")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_menu_has_two_items_on_one_letter(user, language):
    user.menu(f"language_{language}")
    user.qtbot.wait(20)
    menus = [user.window.menuBar(), *user.window.menuBar().findChildren(QMenu)]
    assert len(menus) > 10
    for menu in menus:
        letters = [item.text().partition("&")[2][:1].lower() for item in menu.actions()]
        letters = list(filter(None, letters))
        assert len(letters) == len(set(letters)), [item.text() for item in menu.actions()]


def test_the_window_follows_the_system_into_the_dark(user):
    canvas, light = user.canvas, QApplication.palette()
    QApplication.setPalette(QPalette(QColor("#303030")))
    try:
        rebuilt(user, canvas)
        assert "#" + bytes(user.pixels()[2, 2]).hex() == DARK.paper
        assert user.verdict == "A wins, 2 of 3"
    finally:
        QApplication.setPalette(light)


def test_the_layout_is_remembered(user):
    user.window.contents.side_width = 444
    user.window.close()
    assert preferences.side_width() == 444 and not preferences.geometry().isEmpty()


def test_the_list_of_shortcuts_comes_from_the_menus(user):
    def reply(dialog):
        assert ["Present", "F5"] in user.table("shortcut_table")
        dialog.reject()

    with user.answering(reply):
        user.keys("F1")


def test_a_fault_is_logged_and_shown_once_and_the_window_lives_on(user, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", FaultReporter())
    for _ in range(3):
        QTimer.singleShot(0, lambda: 1 / 0)
    user.qtbot.wait(50)
    assert "ZeroDivisionError" in user.message()
    assert (preferences.folder() / "faults.log").read_text().count("Traceback") == 1
    user.click(0, 3)
    assert user.verdict == "B wins, 2 of 3"


def test_the_users_matplotlib_settings_do_not_reach_the_window(start):
    def zoomed_out():
        user = start("sample:four-points")
        user.wheel(1, 1, -3)
        user.settle()
        return user.pixels()

    plain = zoomed_out()
    settings = {"text.usetex": True, "path.sketch": (1, 9, 2), "xtick.labelbottom": False}
    with matplotlib.rc_context(settings):
        assert (zoomed_out() == plain).all()
