"""The Help menu. Its list of shortcuts is read from the window's own actions."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from knn_gui.gui.commands.base import Commands
from knn_gui.gui.dialogs.base import Buttons, Dialog, message_box
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import named
from knn_gui.gui.widgets.icons import program_icon
from knn_gui.gui.widgets.table import Cell, TableView
from knn_gui.messages import _


class HelpCommands(Commands):
    def __init__(self, home: QWidget, state: SharedState, menu: QMenu) -> None:
        super().__init__(home, state, menu)
        self.add("shortcuts", _("&Mouse and keys"), lambda: ShortcutsDialog(home).ask(), keys="F1")
        self.add("about", _("&About knn-gui"), self._about)

    def _about(self) -> None:
        from importlib.metadata import version

        from knn_gui.files.samples import SAMPLES

        box = message_box(
            self.home,
            f"knn-gui {version('knn-gui')}",
            _("See how k-nearest-neighbours classification works."),
        )
        box.setIconPixmap(program_icon().pixmap(64))
        box.setDetailedText("\n".join(f"{each.title}: {each.credit}" for each in SAMPLES.values()))
        box.open()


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
