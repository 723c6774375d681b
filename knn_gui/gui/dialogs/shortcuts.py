"""The list of gestures and shortcuts. The shortcuts are read from the window's own actions."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from knn_gui.gui.dialogs.base import Buttons, Dialog
from knn_gui.gui.widgets.controls import named
from knn_gui.gui.widgets.table import Cell, TableView
from knn_gui.messages import _


class ShortcutsDialog(Dialog):
    def __init__(self, home: QWidget) -> None:
        super().__init__(home, "shortcuts_dialog", _("Mouse and keys"), Buttons.Close)
        native = QKeySequence.SequenceFormat.NativeText
        rows = [
            (_("Add a query, or a point"), _("Click")),
            (_("Move a query or a point"), _("Drag; Esc calls it off")),
            (_("Delete, change class, type coordinates"), _("Right-click, or the Menu key")),
            (_("Classify a point without itself"), _("Shift+click")),
            (_("Zoom"), _("Wheel")),
            (_("Pan"), _("Middle-drag, Space+drag, Ctrl+arrows")),
            (_("Add a query in the middle"), "Enter"),
            (_("Move the active query"), _("Shift+arrows")),
            (_("Choose a class"), "1 – 9"),
        ]
        rows += [
            (action.toolTip().rpartition(" (")[0], action.shortcut().toString(native))
            for action in home.actions()
        ]
        table = named(TableView(), "shortcut_table", _("Mouse and keys"))
        headers = [Cell(_("Action"), left=True), Cell(_("How"), left=True)]
        table.show_cells(
            headers, [34, 32], len(rows), lambda row, column: Cell(rows[row][column], left=True)
        )
        self.lay_out(table, grow=0)
        self.resize(660, 600)
