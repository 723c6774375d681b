"""Bringing files, samples, lessons and pasted cells into the window, and saving scenes.

New scenes are read first and unsaved work is asked about, so nothing that is open is lost.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMessageBox, QWidget

from knn_gui.core.fast.threads import stoppable
from knn_gui.figures.fonts import font_advice
from knn_gui.files.disk import IMAGE_SUFFIXES, fingerprint
from knn_gui.files.scene_file import write_lesson
from knn_gui.files.source_kinds import SCENE_SUFFIX, is_table
from knn_gui.files.sources import Opened, open_source
from knn_gui.gui.dialogs.base import message_box, run_task
from knn_gui.gui.dialogs.files import ask_where_to_write
from knn_gui.gui.state.document import Files
from knn_gui.gui.state.origin import Origin
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.storage import preferences
from knn_gui.gui.storage.second_tables import add_queries
from knn_gui.messages import Cancelled, KnnError, Progress, _, shortened
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.jobs import Memo, is_vast
from knn_gui.scene.scene import Scene

if TYPE_CHECKING:
    from knn_gui.files.tables import ParsedTable, Roles

_Button, _Role = QMessageBox.StandardButton, QMessageBox.ButtonRole


def show_opened(
    state: SharedState,
    opened: Opened,
    *,
    pasted: str = "",
    saved: bool = True,
    files: Files | None = None,
) -> None:
    """Put new scenes in place of the open ones, without asking. Restored work brings `files`."""
    table = opened.file if opened.layout else None
    read = () if opened.path else opened.inputs
    files = files or Files(opened.path, opened.fingerprint, read)
    data = opened.scene.data
    point_names = map(data.name_of, range(min(len(data), 100)))
    advice = font_advice([*data.names, *data.features, *point_names, _("Untitled")])
    for pane in state.panes:
        pane.forget()
    state.drawings.clear()
    state.mode = replace(
        state.mode,
        origin=Origin(table, pasted, opened.format, opened.layout, data.lineage),
        notes=(*opened.notes, *filter(None, [advice])),
        notes_about=data.lineage if opened.notes else None,
        class_name="",
        follower=None,
        marked=None,
        generating=None,
    )
    state.document.load(opened.lesson, opened.name, files, index=opened.index, saved=saved)
    if opened.file:
        preferences.remember_file(opened.file)


def open_file(parent: QWidget, state: SharedState, source: Path | str) -> None:
    """Open any source. A table that cannot be read as it is goes to the columns dialog.

    One image, opened among others, is a query.
    """
    if state.scene.data.image and Path(source).suffix.lower() in IMAGE_SUFFIXES:
        add_queries(parent, state, Path(source))
        return

    results = Memo()

    def work(progress: Progress) -> Opened:
        opened = open_source(source, progress=progress)
        if is_vast(opened.scene.data.points):
            return opened.with_scene(_ready_to_draw(opened.scene, results, progress))
        return opened

    def read() -> Opened:
        return run_task(parent, _("Opening…"), work)

    try:
        opened = read()
    except KnnError:
        if not (is_table(source) and Path(source).is_file()):
            raise
        choose_columns(parent, state, Origin(Path(source)))
    else:
        was_modified = state.document.modified
        settle_unsaved_work(parent, state)
        # The answer may have been to save, and to this very file.
        if was_modified and opened.path and fingerprint(opened.path) != opened.fingerprint:
            opened = read()
        state.all_panes[opened.scene.pane].results.adopt(results)
        show_opened(state, opened)


def _ready_to_draw(scene: Scene, results: Memo, progress: Progress) -> Scene:
    """Make the passes over the table that the first frame would otherwise wait for."""
    scene.check_size()
    if scene.is_cut and not scene.basis:
        job = Analysis(scene, results).basis_job()
        scene = replace(scene, basis=results.result(job, progress))
    analysis = Analysis(scene, results)
    stoppable(lambda: (analysis.places, analysis.anchor), scene.data.points.size, progress)
    return scene


def choose_columns(parent: QWidget, state: SharedState, origin: Origin) -> None:
    """Open a table or pasted cells, with the label and the features that the user picks."""
    from knn_gui.gui.dialogs.columns import ColumnsDialog

    dialog = ColumnsDialog(parent, state.theme, origin)
    if dialog.ask() and (opened := dialog.outcome):
        settle_unsaved_work(parent, state)
        show_opened(state, opened, pasted=origin.text, saved=not origin.text)


def change_roles(
    parent: QWidget, state: SharedState, change: "Callable[[ParsedTable, Roles], Roles]"
) -> None:
    """Read the table again with other roles, as a link beside its notes offers. Settings stay."""
    origin, settings = state.origin, state.scene.settings

    def work(progress: Progress) -> Opened | None:
        """None if the file has changed, or the roles will not do. The dialog then says why."""
        with suppress(KnnError):
            table = origin.read(progress)
            if origin.layout and origin.layout.names == table.names:
                return origin.opened(table, change(table, origin.layout.roles))
        return None

    if (opened := run_task(parent, _("Opening…"), work)) is None:
        choose_columns(parent, state, origin)
    else:
        opened = opened.with_scene(replace(opened.scene, settings=settings))
        opened.scene.check_size()
        settle_unsaved_work(parent, state)
        show_opened(state, opened, pasted=origin.text, saved=not origin.text)


def save(parent: QWidget, state: SharedState) -> None:
    files = state.document.files
    if files.path is None:
        save_as(parent, state)
    else:
        _write(parent, state, files.path)


def save_as(parent: QWidget, state: SharedState) -> None:
    kinds = {SCENE_SUFFIX: _("Scenes and lessons")}
    _write(parent, state, ask_where_to_write(parent, state, _("Save"), kinds))


def settle_unsaved_work(parent: QWidget, state: SharedState) -> None:
    """Return once the open scenes may be dropped; raise `Cancelled` if the user keeps them."""
    document = state.document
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
        save(parent, state)
    elif answer != _Button.Discard:
        raise Cancelled


def _write(parent: QWidget, state: SharedState, path: Path) -> None:
    files, lesson = state.document.files, state.document.lesson

    def write(progress: Progress) -> str | None:
        write_lesson(path, lesson, progress)
        return fingerprint(path)

    if files.path and path.resolve() == files.path.resolve():
        present = run_task(parent, _("Saving…"), partial(fingerprint, path))
        if present not in (None, files.fingerprint) and not _may_replace_changed(parent, path):
            save_as(parent, state)
            return
    state.document.mark_saved(path, run_task(parent, _("Saving…"), write))
    preferences.remember_file(path)
    state.announced.emit(_("Saved {name}.").format(name=path.name))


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
