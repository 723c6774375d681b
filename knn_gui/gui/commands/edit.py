"""The Edit menu."""

from functools import partial

import numpy as np
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from knn_gui.gui.commands.base import Commands
from knn_gui.gui.dialogs.coordinates import type_new, type_over
from knn_gui.gui.dialogs.names import rename_item
from knn_gui.gui.state import items
from knn_gui.gui.state.origin import Origin
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.storage import opening
from knn_gui.messages import N_, KnnError, _
from knn_gui.scene import edits

_Key = QKeySequence.StandardKey


class EditCommands(Commands):
    def __init__(self, home: QWidget, state: SharedState, menu: QMenu) -> None:
        super().__init__(home, state, menu)
        document = state.document
        self.undo = self.add(
            "undo",
            _("&Undo"),
            document.undo,
            keys=_Key.Undo,
            icon="undo",
            enabled=lambda: document.can_undo,
        )
        self.redo = self.add(
            "redo",
            _("&Redo"),
            document.redo,
            keys=("Ctrl+Shift+Z", "Ctrl+Y"),
            icon="redo",
            enabled=lambda: document.history.future,
        )
        menu.aboutToShow.connect(self._name_steps)
        menu.addSeparator()
        self.add(
            "paste",
            _("&Paste a table…"),
            self._paste,
            _("Open cells copied from a spreadsheet."),
            keys=_Key.Paste,
            icon="paste",
        )
        menu.addSeparator()
        self.add(
            "add_query",
            _("Add a &query at…"),
            partial(self._type_new, is_query=True),
            keys="Ctrl+K",
        )
        self.add(
            "add_point",
            _("Add a p&oint at…"),
            partial(self._type_new, is_query=False),
            keys="Ctrl+Shift+K",
        )
        hint = _("Applies to the active query, or to the point being examined.")
        self.add(
            "coordinates",
            _("Type &coordinates…"),
            self._type_over,
            hint,
            keys="Ctrl+L",
            enabled=self._subject,
        )
        self.add(
            "rename", _("Rena&me…"), self._rename, hint, keys="Ctrl+Shift+R", enabled=self._subject
        )
        self.add(
            "delete",
            _("&Delete"),
            self._delete,
            hint,
            keys=(_Key.Delete, "Backspace"),
            icon="delete",
            enabled=self._subject,
        )
        self.add(
            "next_query",
            _("&Next query"),
            self._next_query,
            _("Make another query the active one."),
            keys="N",
            enabled=lambda: len(state.scene.queries),
        )
        self.add(
            "clear_queries",
            _("C&lear queries"),
            self._clear_queries,
            keys="Shift+Del",
            enabled=lambda: len(state.scene.queries),
        )
        menu.addSeparator()
        self.add(
            "larger_k", _("L&arger k"), partial(self._step_k, 1), keys="Right", ends_drag=False
        )
        self.add(
            "smaller_k", _("&Smaller k"), partial(self._step_k, -1), keys="Left", ends_drag=False
        )

    def _name_steps(self) -> None:
        history = self.state.document.history
        for action, steps, plain, named in (
            (self.undo, history.past, _("&Undo"), _("&Undo: {step}")),
            (self.redo, history.future, _("&Redo"), _("&Redo: {step}")),
        ):
            action.setText(named.format(step=_(steps[-1].label)) if steps else plain)

    def _subject(self) -> items.PointOrQuery | None:
        return items.subject_of(self.state.scene)

    def _paste(self) -> None:
        text = QApplication.clipboard().text()
        if not text.strip():
            raise KnnError(
                _("There is no text to paste."), _("Copy some cells in a spreadsheet first.")
            )
        opening.choose_columns(self.home, self.state, Origin(text=text))

    def _type_new(self, is_query: bool) -> None:
        type_new(self.home, self.state, self.state.scene.data.medians, is_query)

    def _type_over(self) -> None:
        if subject := self._subject():
            type_over(self.home, self.state, subject)

    def _rename(self) -> None:
        if subject := self._subject():
            rename_item(self.home, self.state, subject)

    def _delete(self) -> None:
        if subject := self._subject():
            items.delete(self.state, subject)

    def _next_query(self) -> None:
        scene = self.state.scene
        following = 0 if scene.active is None else (scene.active + 1) % len(scene.queries)
        self.state.look(active=following, examined=None)

    def _clear_queries(self) -> None:
        scene = self.state.scene
        self.state.edit(
            N_("Clear queries"), edits.remove_queries(scene, np.arange(len(scene.queries)))
        )

    def _step_k(self, step: int) -> None:
        """From the k on show, which is capped at the number of points."""
        top = self.state.largest_k
        k = min(self.state.scene.settings.k, top) + step
        if 1 <= k <= top:
            self.state.set_k(k)
