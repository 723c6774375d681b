"""Bringing files, samples, lessons and pasted cells into the window.

The new scenes are read first, so a failure leaves the open ones alone.
"""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from knn_gui.figures.fonts import font_advice
from knn_gui.files.disk import fingerprint
from knn_gui.files.sources import Opened, is_table, open_source
from knn_gui.gui import preferences
from knn_gui.gui.dialogs.files import ask_what_to_open
from knn_gui.gui.document import Files
from knn_gui.gui.saving import settle_unsaved_work
from knn_gui.gui.tasks import run_task
from knn_gui.gui.workbench import Origin, Workbench
from knn_gui.messages import N_, KnnError, Progress, _
from knn_gui.scene import edits

if TYPE_CHECKING:
    from knn_gui.files.tables import ImportedPoints


def show_opened(
    bench: Workbench,
    opened: Opened,
    *,
    pasted: str = "",
    saved: bool = True,
    files: Files | None = None,
) -> None:
    """Put new scenes in place of the open ones, without asking. Restored work brings `files`."""
    table = opened.file if opened.layout else None
    files = files or Files(opened.path, opened.fingerprint, (table,) if table else ())
    data = opened.scene.data
    advice = font_advice([*data.names, *data.features, _("Untitled")])
    bench.pane.forget()
    bench.mode = replace(
        bench.mode,
        origin=Origin(table, pasted, opened.format, opened.layout),
        notes=(*opened.notes, *filter(None, [advice])),
        class_name="",
        follower=None,
        marked=None,
    )
    bench.document.load(opened.lesson, opened.name, files, index=opened.index, saved=saved)
    if opened.file:
        preferences.remember_file(opened.file)


def open_file(parent: QWidget, bench: Workbench, source: Path | str) -> None:
    """Open any source. A table that cannot be read as it is goes to the columns dialog."""

    def read() -> Opened:
        return run_task(
            parent, _("Opening…"), lambda progress: open_source(source, progress=progress)
        )

    try:
        opened = read()
    except KnnError:
        if not (is_table(source) and Path(source).is_file()):
            raise
        choose_columns(parent, bench, Origin(Path(source)))
    else:
        was_modified = bench.document.modified
        settle_unsaved_work(parent, bench)
        # The answer may have been to save, and to this very file.
        if was_modified and opened.path and fingerprint(opened.path) != opened.fingerprint:
            opened = read()
        show_opened(bench, opened)


def choose_columns(parent: QWidget, bench: Workbench, origin: Origin) -> None:
    """Open a table or pasted cells, with the label and the features that the user picks."""
    from knn_gui.gui.dialogs.columns import ColumnsDialog

    dialog = ColumnsDialog(parent, bench.theme, origin)
    if dialog.ask() and dialog.opened:
        opened = dialog.opened
        settle_unsaved_work(parent, bench)
        show_opened(bench, opened, pasted=origin.text, saved=not origin.text)


def choose_test_file(parent: QWidget, bench: Workbench) -> None:
    from knn_gui.files.tables import extract_like, read_table

    path, data = ask_what_to_open(parent, _("Choose a test file")), bench.scene.data

    def read(progress: Progress) -> "ImportedPoints":
        return extract_like(
            read_table(path, progress=progress), data, bench.mode.origin.layout_of(data)
        )

    imported = run_task(parent, _("Opening…"), read)
    bench.document.add_table(path)
    bench.edit(N_("Change the test"), edits.set_test_data(bench.scene, imported.data))
    bench.set_mode(notes=imported.notes)


def choose_queries_file(parent: QWidget, bench: Workbench) -> None:
    from knn_gui.files.tables import extract_queries, read_table

    path, data = ask_what_to_open(parent, _("Add queries from a table")), bench.scene.data
    table = run_task(parent, _("Opening…"), lambda progress: read_table(path, progress=progress))
    rows = extract_queries(table, data, bench.mode.origin.layout_of(data))
    bench.document.add_table(path)
    if rows.usable.any():
        bench.edit(N_("Add queries"), edits.add_queries(bench.scene, rows.points[rows.usable]))
    bench.set_mode(notes=rows.notes)
