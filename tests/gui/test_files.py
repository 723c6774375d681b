"""Opening, saving and exporting tables from the window."""

import errno
import os
import time
from pathlib import Path

import pytest
from PySide6.QtCore import QEventLoop, QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QDialogButtonBox

import knn_gui
from knn_gui.files.sources import open_source
from knn_gui.gui.dialogs import base as dialogs
from knn_gui.gui.storage import opening, preferences
from knn_gui.messages import Cancelled
from tests.gui.user import button, file_named

TABLE = "id,size,weight,age,kind\n1,1,1.5,30,cat\n2,2,1.5,31,cat\n3,8,9.5,30,狗\n4,9,8.5,31,狗\n"


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "pets.csv"
    path.write_text(TABLE, encoding="utf-8")
    return path


def test_save_and_reopen_to_the_last_bit(user, tmp_path):
    user.drag((1, 2), (2.345, 1.678))
    user.choose("metric", "Chebyshev")
    user.wheel(1, 1, 1)
    saved = user.scene
    user.save_as(tmp_path / "mine")
    assert not user.window.isWindowModified()
    user.keys("Ctrl+N")
    user.open(tmp_path / "mine.knn.json")
    assert user.scene == saved
    user.keys("Left", "Ctrl+S")
    assert knn_gui.load(tmp_path / "mine.knn.json").settings.k == 2
    assert preferences.recent_files() == [tmp_path / "mine.knn.json"]


def test_save_never_writes_to_an_imported_table(start, table):
    user = start(table)
    user.click(5, 5)
    with user.answering(file_named(table.with_suffix(""))):
        user.keys("Ctrl+S")
    assert table.read_text(encoding="utf-8") == TABLE
    assert len(knn_gui.load(table.with_name("pets.knn.json")).queries) == 1


def test_closing_with_unsaved_work_asks_first(user, tmp_path):
    user.click(2, 2)
    with user.answering(button("Cancel")):
        assert not user.window.close()
    with user.answering(button("Save"), lambda dialog: dialog.reject()):
        assert not user.window.close()
    with user.answering(button("Save"), file_named(tmp_path / "kept.knn.json")):
        assert user.window.close()
    assert len(knn_gui.load(tmp_path / "kept.knn.json").queries) == 2


def test_opening_a_sample_asks_about_unsaved_work(user):
    user.click(2, 2)
    with user.answering(button("Cancel")):
        user.menu("sample_iris")
    assert len(user.scene.data) == 4
    with user.answering(button("Discard")):
        user.menu("sample_iris")
    assert len(user.scene.data) == 150 and not user.action("undo").isEnabled()


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[:200], "damaged"),
        (lambda text: text.replace('"version": 1', '"version": 9'), "newer"),
    ],
)
def test_a_bad_scene_file_leaves_the_open_scene_alone(user, tmp_path, damage, words):
    user.save_as(tmp_path / "good.knn.json")
    (tmp_path / "bad.knn.json").write_text(damage((tmp_path / "good.knn.json").read_text()))
    user.click(2, 2)
    before = user.scene
    user.open(tmp_path / "bad.knn.json")
    assert words in user.message()
    assert user.scene is before and user.action("undo").isEnabled()


def test_a_full_disk_loses_neither_the_old_file_nor_the_scene(user, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "work.knn.json"
    user.save_as(path)
    old = path.read_bytes()
    user.click(2, 2)
    monkeypatch.setattr(os, "fsync", full)
    user.keys("Ctrl+S")
    assert "disk is full" in user.message()
    assert path.read_bytes() == old and user.window.isWindowModified()


def test_a_vanished_file_and_folder_are_named(user, tmp_path):
    path = tmp_path / "stick" / "work.knn.json"
    path.parent.mkdir()
    user.save_as(path)
    path.unlink()
    path.parent.rmdir()
    user.click(2, 2)
    user.keys("Ctrl+S")
    assert "does not exist" in user.message() and user.window.isWindowModified()


def test_a_dropped_table_opens_and_says_what_was_guessed(user, table):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(table))])
    how = Qt.CopyAction, mime, Qt.LeftButton, Qt.NoModifier
    QApplication.sendEvent(user.window, QDragEnterEvent(QPointF(300, 300), *how))
    QApplication.sendEvent(user.window, QDropEvent(QPointF(300, 300), *how))
    user.qtbot.waitUntil(lambda: user.scene.data.names == ("cat", "狗"))
    assert user.scene.data.features == ("size", "weight", "age")
    assert "kind" in user.text("notes") and user.text("features_note") == "3 of 3 features vote"


def test_the_columns_can_be_changed_over_a_preview(start, table):
    def reply(dialog):
        assert user.table("preview")[2] == ["3", "8", "9.5", "30", "狗"]
        user.choose("label_column", "age")
        user.part("feature_columns").item(4).setCheckState(Qt.Checked)
        assert "features are size, weight, kind" in user.text("import_notes")
        for index in (1, 2, 4):
            user.part("feature_columns").item(index).setCheckState(Qt.Unchecked)
        assert "“Features”" in user.text("import_notes")
        assert not dialog.buttons.button(QDialogButtonBox.Ok).isEnabled()
        for index in (1, 2):
            user.part("feature_columns").item(index).setCheckState(Qt.Checked)
        dialog.accept()

    user = start(table)
    with user.answering(reply):
        user.press("change_columns")
    assert (user.scene.data.names, user.scene.data.features) == (("30", "31"), ("size", "weight"))


def test_an_ambiguous_table_is_settled_in_the_dialog(user, tmp_path):
    def reply(dialog):
        assert "“Decimal mark > Point" in user.text("import_notes")
        user.choose("decimal", "Comma, as in 1,5")
        dialog.accept()

    (tmp_path / "unclear.tsv").write_text("x\ty\tkind\n1,250\t2,500\ta\n3,750\t4,125\tb\n")
    user.open(tmp_path / "unclear.tsv", reply)
    assert user.scene.data.points.tolist() == [[1.25, 2.5], [3.75, 4.125]]


def test_pasted_cells_are_unsaved_work_and_their_case_can_be_merged(user):
    QApplication.clipboard().setText(
        "x\ty\tpet\n1\t1\tcat\n2\t1.5\tcat\n3\t1\tCat\n9\t9\tdog\n5\t5\t\n"
    )
    with user.answering(lambda dialog: dialog.accept()):
        user.keys("Ctrl+V")
    assert user.window.isWindowModified() and user.scene.queries.tolist() == [[5, 5]]
    user.press("merge_case")
    assert user.scene.data.names == ("cat", "dog") and user.verdict == "cat wins, 3 of 4"


def test_points_and_predictions_are_exported(start, table):
    user = start(table)
    Path("ask.csv").write_text("age,weight,size\n30,9,9\n30,1,1\n")
    user.part("k_box").setValue(1)
    for command, name in [
        ("queries_file", "ask.csv"),
        ("export_points", "p"),
        ("export_predictions", "q"),
    ]:
        with user.answering(file_named(Path(name).absolute())):
            user.menu(command)
    assert knn_gui.load("p.csv").data == user.scene.data
    lines = Path("q.csv").read_text(encoding="utf-8-sig").splitlines()
    assert [line.split(",")[-1] for line in lines] == ["prediction", "狗", "cat"]
    with user.answering(file_named(table.with_suffix("")), button("Yes")):
        user.menu("export_points")
    assert "would overwrite" in user.message() and table.read_text(encoding="utf-8") == TABLE


def test_opening_the_file_that_is_then_saved_shows_the_new_work(user, tmp_path):
    path = tmp_path / "work.knn.json"
    user.save_as(path)
    user.keys("P")
    user.click(2, 2)
    user.open(path, button("Save"))
    assert len(user.scene.data) == 5 and not user.window.isWindowModified()
    user.keys("Left", "Ctrl+S")
    assert len(knn_gui.load(path).data) == 5


def test_save_asks_before_it_replaces_another_windows_changes(user, start, tmp_path):
    path, other_name = tmp_path / "work.knn.json", tmp_path / "mine.knn.json"
    user.save_as(path)
    other = start(path)
    other.keys("Left", "Ctrl+S")
    user.focus()
    user.keys("Right")
    with user.answering(button("Cancel")):
        user.keys("Ctrl+S")
    assert knn_gui.load(path).settings.k == 2 and user.window.isWindowModified()
    with user.answering(button("Replace")):
        user.keys("Ctrl+S")
    assert knn_gui.load(path).settings.k == 4

    other.focus()
    other.keys("Left")
    with other.answering(button("Save as"), file_named(other_name)):
        other.keys("Ctrl+S")
    assert [knn_gui.load(each).settings.k for each in (path, other_name)] == [4, 1]


def test_a_file_that_was_only_touched_is_saved_without_a_question(user, tmp_path):
    path = tmp_path / "work.knn.json"
    user.save_as(path)
    path.write_bytes(path.read_bytes())
    with user.answering():
        user.keys("Left", "Ctrl+S")
    assert knn_gui.load(path).settings.k == 2


@pytest.mark.parametrize("command", ["queries_file", "test_file"])
@pytest.mark.parametrize("export", ["export_points", "export_predictions"])
def test_no_export_replaces_a_second_table(user, tmp_path, command, export):
    path, text = tmp_path / "second.csv", "name,x,y,class\nfirst,1,1,A\nsecond,0,3,B\n"
    path.write_text(text)
    with user.answering(file_named(path)):
        user.menu(command)
    with user.answering(file_named(path.with_suffix("")), button("Yes")):
        user.menu(export)
    assert "would overwrite" in user.message() and path.read_text() == text


def test_the_progress_dialog_does_not_come_back_over_the_save_prompt(user, table, monkeypatch):
    def slowly(source, progress):
        time.sleep(0.03)
        return opened

    def reply(box):
        # A QProgressDialog that was open only briefly shows itself again after 4 s.
        waiting = QEventLoop()
        QTimer.singleShot(4400, waiting.quit)
        waiting.exec()
        assert QApplication.activeModalWidget() is box
        button("Discard")(box)

    opened = open_source(table)
    monkeypatch.setattr(dialogs, "_PATIENCE", 0)
    monkeypatch.setattr(opening, "open_source", slowly)
    user.keys("Left")
    # Only inside a running loop does the dialog outlive its work, as it does in the program.
    loop = QEventLoop()
    QTimer.singleShot(0, lambda: (user.action("open").trigger(), loop.quit()))
    with user.answering(file_named(table), reply):
        loop.exec()
    assert user.scene.data.names == ("cat", "狗")


def test_a_long_task_is_cancelled_from_its_dialog(user):
    def endless(progress):
        while True:
            progress(0.5)
            time.sleep(0.01)

    def cancel():
        if dialog := QApplication.activeModalWidget():
            dialog.buttons.button(QDialogButtonBox.Cancel).click()

    timer = QTimer(interval=20, timeout=cancel)
    timer.start()
    with pytest.raises(Cancelled):
        dialogs.run_task(user.window, "Working", endless)
    timer.stop()
    assert QApplication.activeModalWidget() is None


def test_a_row_that_could_be_a_total_is_settled_in_the_dialog(user, tmp_path):
    def reply(dialog):
        assert "average" in user.text("import_notes")
        user.choose("totals", "Keep")
        dialog.accept()

    (tmp_path / "a.csv").write_text("x,y,kind\n1,1,a\n2,1,a\n8,9,b\n9,9,b\n5,5,average\n")
    user.open(tmp_path / "a.csv", reply)
    assert user.scene.data.names == ("a", "average", "b")
