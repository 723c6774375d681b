"""Exporting and copying figures from the real window."""

import threading

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox

import knn_gui
from knn_gui.figures.export import formats, saving
from tests.gui.user import LEFT, PATIENCE, file_named


def tick(user, name):
    box = user.part(name)
    QTest.mouseClick(box, LEFT, pos=QPoint(8, box.height() // 2))


def enter(user, name, text):
    field = user.part(name)
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key_Tab)


def previewed(user, dialog):
    user.qtbot.waitUntil(lambda: dialog.is_settled, timeout=PATIENCE)
    return user.part("preview").image.copy()


def export_button(dialog):
    return dialog.buttons.button(QDialogButtonBox.Ok)


def export(user, path, choose=lambda dialog: None):
    def reply(dialog):
        choose(dialog)
        QTest.mouseClick(export_button(dialog), LEFT)

    with user.answering(reply, file_named(path)):
        user.keys("Ctrl+E")


def in_dialog(user, look):
    def reply(dialog):
        look(dialog)
        dialog.reject()

    with user.answering(reply):
        user.menu("export_figure")


def test_the_file_is_the_one_that_python_writes(user, tmp_path):
    def choose(dialog):
        user.choose("format", "SVG")
        user.choose("preset", "Greyscale")
        for name in ("automatic_size", "transparent", "layer_grid", "layer_legend"):
            tick(user, name)
        enter(user, "width", "900")
        enter(user, "height", "500")
        enter(user, "caption", "<b>$5</b>")

    before = user.scene
    export(user, tmp_path / "ours", choose)
    options = {"preset": "greyscale", "transparent": True, "show": "grid", "hide": "legend"}
    knn_gui.render(before, "theirs.svg", size=(900, 500), caption="<b>$5</b>", **options)
    assert (tmp_path / "ours.svg").read_bytes() == (tmp_path / "theirs.svg").read_bytes()
    assert user.scene == before

    def remembered(dialog):
        assert user.part("preset").currentText() == "Greyscale"
        assert user.part("width").value() == 900

    in_dialog(user, remembered)


def test_every_kind_of_figure_has_its_own_preview(start):
    user = start("lesson:choosing-k")

    def look(dialog):
        kinds, seen = user.part("figure"), []
        assert kinds.count() == 9
        for _kind in range(kinds.count()):
            if user.part("figure").currentText().startswith("One step"):
                user.part("step").setCurrentIndex(2)
            seen.append(previewed(user, dialog))
            assert not seen[-1].isNull()
            assert seen[-1] not in seen[:-1]
            QTest.keyClick(kinds, Qt.Key_Down)
        QTest.keyClick(user.part("page"), Qt.Key_Right)
        assert previewed(user, dialog) != seen[-1]
        assert "page 2 of" in user.text("facts")

    user.click(*np.reshape(user.limits(), (2, 2)).mean(axis=1))
    in_dialog(user, look)


def test_a_wrong_choice_is_explained_in_place_of_the_preview(user):
    def look(dialog):
        user.choose("figure", "Comparison, side by side")
        enter(user, "compared_ks", "1, 9")
        assert previewed(user, dialog).isNull()
        assert "k is 9" in user.part("preview").message
        assert not export_button(dialog).isEnabled()
        user.choose("compared", "Distance")
        assert not previewed(user, dialog).isNull()
        assert export_button(dialog).isEnabled()

    in_dialog(user, look)


def test_an_animation(user, tmp_path):
    def choose(dialog):
        user.choose("figure", "Animation over k")
        enter(user, "swept_ks", "1,3")
        enter(user, "pace", "1")

    export(user, tmp_path / "k.gif", choose)
    with Image.open(tmp_path / "k.gif") as gif:
        assert (gif.n_frames, gif.info["duration"]) == (2, 1000)


@pytest.fixture
def held(monkeypatch):
    """Holds up all drawing until it is set, where matplotlib has the lock that figures share."""
    release, waits = threading.Event(), []
    release.reached = False

    def slowly(figure):
        draw_paper = figure.patch.draw

        def wait(renderer):
            release.reached = True
            waits.append(release.wait(PATIENCE / 1000))
            draw_paper(renderer)

        figure.patch.draw = wait
        return formats.pixels_of(figure)

    monkeypatch.setattr(saving, "pixels_of", slowly)
    yield release
    release.set()
    assert all(waits), "the window waited for the drawing"


def test_the_window_lives_while_a_preview_is_drawn(user, held):
    def look(dialog):
        user.choose("preset", "Dark")
        user.qtbot.waitUntil(lambda: held.reached, timeout=PATIENCE)
        user.canvas.draw()
        assert user.pixels().any()
        assert not dialog.is_settled
        held.set()
        assert previewed(user, dialog).pixelColor(1, 1).lightness() < 60

    in_dialog(user, look)


def test_cancelling_writes_nothing_and_keeps_the_choices(user, held, tmp_path):
    def cancel():
        for progress in user.window.findChildren(QDialog, "progress"):
            progress.reject()
            threading.Timer(0.1, held.set).start()

    def look(dialog):
        user.choose("figure", "Animation over k")
        QTest.mouseClick(export_button(dialog), LEFT)
        still_open.append(dialog.isVisible() and user.part("format").currentText())
        dialog.reject()

    still_open, timer = [], QTimer(interval=20)
    timer.timeout.connect(cancel)
    timer.start()
    with user.answering(look, file_named(tmp_path / "k.gif")):
        user.menu("export_figure")
    timer.stop()
    assert still_open == ["GIF"]
    assert not list(tmp_path.glob("*gif*"))


def test_copy_picture(user):
    user.keys("Ctrl+Shift+C")
    image = QApplication.clipboard().image()
    assert (image.width(), image.height()) == (1600, 1200)
    assert image.text("Description").startswith("A wins, 2 of 3")


def test_copy_as_python(user):
    user.click(0.2, 3.0)
    user.menu("copy_python")
    names = {}
    exec(QApplication.clipboard().text(), names)
    assert names["predictions"] == ["A", "B"]


def test_a_screenshot_of_the_whole_window(user, tmp_path):
    with user.answering(file_named(tmp_path / "shot.png")):
        user.menu("save_screenshot")
    with Image.open(tmp_path / "shot.png") as image:
        assert image.size == user.window.size().toTuple()
        assert len(image.getcolors(10**6)) > 100
