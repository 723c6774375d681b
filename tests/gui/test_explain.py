"""The Explain panel and the worksheet dialog, in the real window."""

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from knn_gui.cli import main
from knn_gui.files.sources import open_source
from knn_gui.gui.app import open_window
from knn_gui.gui.storage import preferences

Key, LEFT = Qt.Key, Qt.MouseButton.LeftButton


@pytest.fixture
def window(qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(preferences, "folder", lambda: tmp_path / "state")
    window = open_window(open_source("sample:four-points"))
    window.resize(1366, 768)
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    yield window
    window.state.document.mark_saved(tmp_path / "unused.knn.json", None)
    window.close()


def part(window, name):
    return next(w for w in window.findChildren(QWidget, name) if w.isVisible())


def press(qtbot, window, *keys):
    for key in keys:
        qtbot.keyClick(part(window, "canvas"), key)
    QApplication.processEvents()


def last_column(window):
    return [row.cells[-1] for row in part(window, "step_table").table.rows]


def test_keys_and_buttons_go_through_the_steps(qtbot, window):
    press(qtbot, window, Key.Key_X, Key.Key_PageDown)
    qtbot.mouseClick(part(window, "forward_button"), LEFT)
    assert part(window, "step_title").text() == "Sum"
    assert part(window, "step_number").text() == "3 of 10"
    assert last_column(window) == ["2.90", "0.05", "2.21", "10.88"]
    assert "10.88" in part(window, "step_table").accessibleDescription()
    qtbot.mouseClick(part(window, "back_button"), LEFT)
    assert part(window, "step_code").code == "squares = diff ** 2"
    press(qtbot, window, *[Key.Key_PageDown] * 7)
    assert "A wins" not in part(window, "verdict").text()
    press(qtbot, window, Key.Key_PageDown)
    assert part(window, "verdict").text() == "A wins, 2 of 3"
    press(qtbot, window, Key.Key_Left, Key.Key_Left)
    assert part(window, "step_number").text() == "8 of 8"


def test_the_numbers_follow_a_drag(qtbot, window):
    press(qtbot, window, Key.Key_X, *[Key.Key_PageDown] * 3)
    canvas = part(window, "canvas")

    def at(*place):
        x, y = canvas.figure.axes[0].transData.transform(place)
        return QPoint(round(x), round(canvas.height() - y))

    qtbot.mousePress(canvas, LEFT, pos=at(1.1, 0.3))
    qtbot.mouseMove(canvas, at(1.0, 3.0))
    assert part(window, "step_title").text() == "Take the root"
    assert float(last_column(window)[0]) == pytest.approx(1.0, abs=0.03)
    qtbot.mouseRelease(canvas, LEFT, pos=at(1.0, 3.0))


def test_the_code_can_be_selected_and_copied_as_it_runs(qtbot, window):
    press(qtbot, window, Key.Key_X, *[Key.Key_PageDown] * 6)
    box = part(window, "step_code")
    qtbot.mousePress(box, LEFT, pos=QPoint(3, 3))
    qtbot.mouseMove(box, box.rect().bottomRight() - QPoint(3, 3))
    qtbot.mouseRelease(box, LEFT, pos=box.rect().bottomRight() - QPoint(3, 3))
    qtbot.keyClick(box, Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert QApplication.clipboard().text() == box.code != ""


def test_ask_first_hides_the_numbers(qtbot, window):
    press(qtbot, window, Key.Key_X, *[Key.Key_PageDown] * 9, Key.Key_A)
    assert not window.findChild(QWidget, "step_table").isVisible()
    assert "hidden" in part(window, "step_sentence").text()
    press(qtbot, window, Key.Key_R)
    assert "A wins" in part(window, "step_sentence").text()


def test_every_step_fits_the_screen_in_present(qtbot, window):
    press(qtbot, window, Key.Key_X, Key.Key_F5)
    for _ in range(10):
        table, code = part(window, "step_table"), part(window, "step_code")
        assert table.geometry().bottom() < code.y()
        assert window.rect().contains(code.mapTo(window, code.rect().bottomRight()))
        press(qtbot, window, Key.Key_PageDown)


def make_worksheet(qtbot, window, monkeypatch, sheet, replace_key=None):
    """Ask for one question with seed 12, and answer any question about the key."""

    def fill_in():
        dialog = QApplication.activeModalWidget()
        for name, text in (("questions", "1"), ("seed", "12")):
            part(dialog, name).selectAll()
            qtbot.keyClicks(part(dialog, name), text)
        qtbot.keyClick(dialog, Key.Key_Return)

    def choose_file(*_):
        if replace_key:
            QTimer.singleShot(0, lambda: part(window, "message").button(replace_key).click())
        return str(sheet), ""

    monkeypatch.setattr(QFileDialog, "getSaveFileName", choose_file)
    QTimer.singleShot(0, fill_in)
    window.findChild(QAction, "worksheet").trigger()


def test_the_menu_makes_the_worksheet_that_the_command_does(qtbot, window, monkeypatch, tmp_path):
    make_worksheet(qtbot, window, monkeypatch, tmp_path / "week.pdf")
    sheet, key = tmp_path / "s.pdf", tmp_path / "k.pdf"
    main(["worksheet", "-o", str(sheet), "--key", str(key), "--seed", "12", "--questions", "1"])
    assert (tmp_path / "week.pdf").read_bytes() == sheet.read_bytes()
    assert (tmp_path / "week-key.pdf").read_bytes() == key.read_bytes()


def test_an_existing_key_is_not_replaced_unasked(qtbot, window, monkeypatch, tmp_path):
    key = tmp_path / "week-key.pdf"
    key.write_bytes(b"mine")
    make_worksheet(qtbot, window, monkeypatch, tmp_path / "week.pdf", QMessageBox.StandardButton.No)
    assert key.read_bytes() == b"mine" and not (tmp_path / "week.pdf").exists()
