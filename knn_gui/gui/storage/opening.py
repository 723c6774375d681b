"""Bringing files, samples, lessons and pasted cells into the window, and saving scenes.

New scenes are read first and unsaved work is asked about, so nothing that is open is lost.
"""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMessageBox, QWidget

from knn_gui.core.arrays import Floats
from knn_gui.core.fast.threads import stoppable
from knn_gui.figures.fonts import font_advice
from knn_gui.files.disk import IMAGE_SUFFIXES, fingerprint
from knn_gui.files.scene_file import write_lesson
from knn_gui.files.sources import SCENE_SUFFIX, Opened, images_like, is_table, open_source
from knn_gui.gui.dialogs.base import message_box, run_task
from knn_gui.gui.dialogs.files import ask_for_folder, ask_what_to_open, ask_where_to_write
from knn_gui.gui.state.document import Files
from knn_gui.gui.state.shared import Origin, SharedState
from knn_gui.gui.storage import preferences
from knn_gui.messages import N_, Cancelled, KnnError, Progress, _, shortened
from knn_gui.scene import edits
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.jobs import Memo, is_vast
from knn_gui.scene.scene import Scene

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
    read = (opened.file,) if opened.file and not opened.path else ()
    files = files or Files(opened.path, opened.fingerprint, read)
    data = opened.scene.data
    advice = font_advice([*data.names, *data.features, _("Untitled")])
    state.pane.forget()
    state.drawings.clear()
    state.mode = replace(
        state.mode,
        origin=Origin(table, pasted, opened.format, opened.layout),
        notes=(*opened.notes, *filter(None, [advice])),
        class_name="",
        follower=None,
        marked=None,
    )
    state.document.load(opened.lesson, opened.name, files, index=opened.index, saved=saved)
    if opened.file:
        preferences.remember_file(opened.file)


def open_file(parent: QWidget, state: SharedState, source: Path | str) -> None:
    """Open any source. A table that cannot be read as it is goes to the columns dialog.

    One image, opened among others, is a query.
    """
    if state.scene.data.image and Path(source).suffix.lower() in IMAGE_SUFFIXES:
        _add_queries(parent, state, Path(source))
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
        state.pane.results.adopt(results)
        show_opened(state, opened)


def _ready_to_draw(scene: Scene, results: Memo, progress: Progress) -> Scene:
    """Make the passes over the table that the first frame would otherwise wait for."""
    scene.check_size()
    if not (scene.basis or scene.hides_nothing):
        job = Analysis(scene, results).basis_job()
        scene = replace(scene, basis=results.result(job, progress))
    analysis = Analysis(scene, results)
    stoppable(lambda: (analysis.places, analysis.anchor), scene.data.points.size, progress)
    return scene


def choose_columns(parent: QWidget, state: SharedState, origin: Origin) -> None:
    """Open a table or pasted cells, with the label and the features that the user picks."""
    from knn_gui.gui.dialogs.columns import ColumnsDialog

    dialog = ColumnsDialog(parent, state.theme, origin)
    if dialog.ask() and dialog.opened:
        opened = dialog.opened
        settle_unsaved_work(parent, state)
        show_opened(state, opened, pasted=origin.text, saved=not origin.text)


def choose_test_file(parent: QWidget, state: SharedState, *, folder: bool = False) -> None:
    from knn_gui.files.tables import extract_like, read_table

    scene, data, title = state.scene, state.scene.data, _("Choose a test file")
    path = ask_for_folder(parent, title) if folder else ask_what_to_open(parent, title)

    def read(progress: Progress) -> tuple[Dataset, tuple[str, ...]]:
        if images := images_like(path, scene, progress):
            return images.as_test(data)
        layout = state.mode.origin.layout_of(data)
        imported = extract_like(read_table(path, progress=progress), data, layout)
        return imported.data, imported.notes

    tested, notes = run_task(parent, _("Opening…"), read)
    state.document.add_table(path)
    state.edit(N_("Change the test"), edits.set_test_data(state.scene, tested))
    state.set_mode(notes=notes)


def choose_queries_file(parent: QWidget, state: SharedState) -> None:
    _add_queries(parent, state, ask_what_to_open(parent, _("Add queries from a table")))


def _add_queries(parent: QWidget, state: SharedState, path: Path) -> None:
    from knn_gui.files.tables import extract_queries, read_table

    scene = state.scene

    def read(progress: Progress) -> tuple[Floats, tuple[str, ...]]:
        if images := images_like(path, scene, progress):
            return images.rows, images.notes
        layout = state.mode.origin.layout_of(scene.data)
        rows = extract_queries(read_table(path, progress=progress), scene.data, layout)
        return rows.points[rows.usable], rows.notes

    queries, notes = run_task(parent, _("Opening…"), read)
    state.document.add_table(path)
    if len(queries):
        state.edit(N_("Add queries"), edits.add_queries(state.scene, queries))
    state.set_mode(notes=notes)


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
