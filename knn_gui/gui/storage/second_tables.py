"""Bringing in test rows or queries, from a table or from images."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QWidget

from knn_gui.files.source_kinds import images_like
from knn_gui.gui.dialogs.base import run_task
from knn_gui.gui.dialogs.files import ask_for_folder, ask_what_to_open
from knn_gui.gui.state.origin import Origin
from knn_gui.gui.state.shared import SharedState
from knn_gui.messages import N_, Cancelled, KnnError, _
from knn_gui.scene import edits

if TYPE_CHECKING:
    from knn_gui.files.images.reading import MatchedImages


def choose_test_file(parent: QWidget, state: SharedState, *, folder: bool = False) -> None:
    from knn_gui.files.tables import extract_like

    title = _("Choose a test file")
    path = ask_for_folder(parent, title) if folder else ask_what_to_open(parent, title)
    if images := _images(parent, state, path):
        tested, notes = images.as_test(state.scene.data)
    else:
        imported = _matched(parent, state, path, extract_like)
        tested, notes = imported.data, imported.notes
    state.document.add_table(path)
    state.edit(N_("Change the test"), edits.set_test_data(state.scene, tested))
    state.tell(notes, tested)


def choose_queries_file(parent: QWidget, state: SharedState) -> None:
    add_queries(parent, state, ask_what_to_open(parent, _("Add queries from a table")))


def add_queries(parent: QWidget, state: SharedState, path: Path) -> None:
    from knn_gui.files.tables import extract_queries

    if images := _images(parent, state, path):
        queries, names, notes = images.rows, [], images.notes
    else:
        rows = _matched(parent, state, path, extract_queries)
        names = [
            name for name, is_usable in zip(rows.names, rows.usable, strict=False) if is_usable
        ]
        queries, notes = rows.points[rows.usable], rows.notes
    state.document.add_table(path)
    if len(queries):
        state.edit(N_("Add queries"), edits.add_queries(state.scene, queries, names))
    state.tell(notes, state.scene.data)


def _images(parent: QWidget, state: SharedState, path: Path) -> "MatchedImages | None":
    scene = state.scene
    return run_task(parent, _("Opening…"), lambda progress: images_like(path, scene, progress))


def _matched(parent: QWidget, state: SharedState, path: Path, extract: Callable[..., Any]) -> Any:
    """A table that cannot be matched as it is goes to the dialog that has the remedies."""
    from knn_gui.gui.dialogs.table_format import TableDialog

    data, layout, origin = state.scene.data, state.origin.layout, Origin(path, for_test=True)

    def interpret(table: object) -> Any:
        return extract(table, data, layout)

    try:
        return run_task(parent, _("Opening…"), lambda progress: interpret(origin.read(progress)))
    except KnnError:
        if not path.is_file():
            raise
    dialog = TableDialog(parent, state.theme, origin, interpret)
    if not dialog.ask():
        raise Cancelled
    if labels := dialog.origin.format.labels:
        state.document.add_table(labels)
    return dialog.outcome
