"""Offering the work that a crash or a kill left unsaved."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QDateTime
from PySide6.QtWidgets import QMessageBox

from knn_gui.files.disk import delete_dead_drafts
from knn_gui.files.scene_file import read_lesson
from knn_gui.files.sources import Opened
from knn_gui.gui.dialogs.base import message_box, reported, run_task
from knn_gui.gui.storage.opening import show_opened
from knn_gui.gui.storage.recovery import Copy, abandoned_copies
from knn_gui.gui.window import Window
from knn_gui.messages import _, shortened

_Role = QMessageBox.ButtonRole


def offer_recovery(window: Window, open_window: Callable[[Opened], Window], *, spare: bool) -> None:
    """Ask about each copy in turn. A `spare` window holds nothing that the user asked for."""
    for copy in abandoned_copies():
        if path := copy.description().files.path:
            delete_dead_drafts(path.parent)  # The end may have come in the middle of a save.
        answer = _ask(window, copy)
        if answer == _Role.DestructiveRole:
            copy.delete()
            continue
        if answer == _Role.AcceptRole:
            with reported(window):
                opened = _read(window, copy)
                home = window if spare else open_window(opened)
                show_opened(home.state, opened, saved=False, files=copy.description().files)
                home.autosave.adopt(copy)
                spare = False
                continue
        copy.release()


def _ask(window: Window, copy: Copy) -> QMessageBox.ButtonRole:
    name = shortened(copy.description().name or _("Untitled"), 60)
    time = QDateTime.fromSecsSinceEpoch(int(copy.file.stat().st_mtime)).toString("yyyy-MM-dd HH:mm")
    box = message_box(
        window,
        _("Restore the unsaved work on “{name}”?").format(name=name),
        _("The program ended at {time} before it was saved.").format(time=time),
        QMessageBox.Icon.Question,
    )
    box.setDefaultButton(box.addButton(_("&Restore"), _Role.AcceptRole))
    box.addButton(_("&Discard"), _Role.DestructiveRole)
    box.addButton(_("Ask &next time"), _Role.RejectRole)
    box.exec()
    return box.buttonRole(box.clickedButton())


def _read(window: Window, copy: Copy) -> Opened:
    lesson = run_task(window, _("Opening…"), partial(read_lesson, copy.file))
    name, _files, index = copy.description()
    return Opened(lesson, None, name, index=min(index, len(lesson.scenes) - 1))
