"""Saving scenes, and making sure that none is lost."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMessageBox, QWidget

from knn_gui.files.disk import fingerprint
from knn_gui.files.scene_file import write_lesson
from knn_gui.files.sources import SCENE_SUFFIX
from knn_gui.gui import preferences
from knn_gui.gui.dialogs.files import ask_where_to_write
from knn_gui.gui.dialogs.messages import message_box
from knn_gui.gui.tasks import run_task
from knn_gui.gui.workbench import Workbench
from knn_gui.messages import Cancelled, Progress, _
from knn_gui.scene.wording import shortened

_Button, _Role = QMessageBox.StandardButton, QMessageBox.ButtonRole


def save(parent: QWidget, bench: Workbench) -> None:
    files = bench.document.files
    if files.path is None:
        save_as(parent, bench)
    else:
        _write(parent, bench, files.path)


def save_as(parent: QWidget, bench: Workbench) -> None:
    kinds = {SCENE_SUFFIX: _("Scenes and lessons")}
    _write(parent, bench, ask_where_to_write(parent, bench, _("Save"), kinds))


def settle_unsaved_work(parent: QWidget, bench: Workbench) -> None:
    """Return once the open scenes may be dropped; raise `Cancelled` if the user keeps them."""
    document = bench.document
    document.end_gesture()
    if not document.modified:
        return
    name = shortened(document.name or _("Untitled"), 60)
    box = message_box(
        parent,
        _("Save the changes to “{name}”?").format(name=name),
        _("They will be lost if you do not."),
        QMessageBox.Icon.Question,
    )
    box.setStandardButtons(_Button.Save | _Button.Discard | _Button.Cancel)
    box.setDefaultButton(_Button.Save)
    answer = box.exec()
    if answer == _Button.Save:
        save(parent, bench)
    elif answer != _Button.Discard:
        raise Cancelled


def _write(parent: QWidget, bench: Workbench, path: Path) -> None:
    files, lesson = bench.document.files, bench.document.lesson

    def write(progress: Progress) -> str | None:
        write_lesson(path, lesson, progress)
        return fingerprint(path)

    if files.path and path.resolve() == files.path.resolve():
        present = run_task(parent, _("Saving…"), partial(fingerprint, path))
        if present not in (None, files.fingerprint) and not _may_replace_changed(parent, path):
            save_as(parent, bench)
            return
    bench.document.mark_saved(path, run_task(parent, _("Saving…"), write))
    preferences.remember_file(path)
    bench.announced.emit(_("Saved {name}.").format(name=path.name))


def _may_replace_changed(parent: QWidget, path: Path) -> bool:
    """False if the user would rather save under another name."""
    headline = _("Another window or program has changed “{name}”.")
    box = message_box(
        parent,
        headline.format(name=shortened(path.name, 60)),
        _("Replacing it loses those changes. Save under another name to keep both."),
    )
    box.setDefaultButton(box.addButton(_("Save &as…"), _Role.AcceptRole))
    box.addButton(_("&Replace"), _Role.DestructiveRole)
    box.addButton(_Button.Cancel)
    box.exec()
    answer = box.buttonRole(box.clickedButton())
    if answer not in (_Role.AcceptRole, _Role.DestructiveRole):
        raise Cancelled
    return answer == _Role.DestructiveRole
