"""The Classes menu, which acts on the chosen class."""

from functools import partial

from PySide6.QtGui import QColor, QKeySequence, QShortcut
from PySide6.QtWidgets import QColorDialog, QInputDialog, QMenu, QWidget

from knn_gui.gui.commands.base import Commands, add_item
from knn_gui.gui.panels.base import icon_of
from knn_gui.gui.state.shared import SharedState, Tool
from knn_gui.gui.widgets.labels import as_caption
from knn_gui.messages import N_, _, shortened
from knn_gui.scene import edits
from knn_gui.scene.dataset import PALETTE, unused_name

_CLASS_KEYS = 9


class ClassCommands(Commands):
    def __init__(self, home: QWidget, state: SharedState, menu: QMenu) -> None:
        super().__init__(home, state, menu)
        self._list = menu.addMenu(_("&Choose"))
        self._list.aboutToShow.connect(self._list_classes)
        self.add_class = self.add(
            "add_class", _("&Add a class"), self._add, keys="Ctrl+Shift+N", icon="add"
        )
        self.add_class.setIconText(_("Class"))
        self.add(
            "rename_class",
            _("&Rename…"),
            self._rename,
            keys="Ctrl+R",
            icon="edit",
            enabled=self._has_any,
        )
        self.add("recolour_class", _("Rec&olour…"), self._recolour, enabled=self._has_any)
        self.add(
            "delete_class",
            _("&Delete with its points"),
            self._delete,
            icon="delete",
            enabled=self._has_any,
        )
        for code in range(_CLASS_KEYS):
            QShortcut(QKeySequence(str(code + 1)), home).activated.connect(
                partial(self.choose, code)
            )

    def choose(self, code: int) -> None:
        """A class is chosen in order to add points, so this takes up a tool that does."""
        names, tool = self.state.scene.data.names, self.state.mode.tool
        if code < len(names):
            self.state.document.end_gesture()
            tool = tool if tool is Tool.BRUSH else Tool.POINT
            self.state.set_mode(class_name=names[code], tool=tool, follower=None)

    def _has_any(self) -> bool:
        return self.state.chosen_class is not None

    @property
    def _chosen(self) -> str:
        return self.state.chosen_class or ""

    def _list_classes(self) -> None:
        self._list.clear()
        data = self.state.scene.data
        for code, name in enumerate(data.names):
            key = f"\t{code + 1}" if code < _CLASS_KEYS else ""
            text = f"{as_caption(shortened(name))} ({data.counts[code]:,}){key}"
            add_item(self._list, text, partial(self.choose, code)).setIcon(
                icon_of(self.state.picture, code)
            )

    def _add(self) -> None:
        name = unused_name(self.state.scene.data.classes)
        self.state.edit(N_("Add class"), edits.add_class(self.state.scene, name))
        self.choose(self.state.scene.data.names.index(name))

    def _rename(self) -> None:
        name, accepted = QInputDialog.getText(
            self.home, _("Rename class"), _("Name:"), text=self._chosen
        )
        if accepted:
            self.state.edit(
                N_("Rename class"), edits.rename_class(self.state.scene, self._chosen, name)
            )
            self.state.set_mode(class_name=name.strip())

    def _recolour(self) -> None:
        data = self.state.scene.data
        for slot, colour in enumerate(PALETTE):
            QColorDialog.setCustomColor(slot, QColor(colour))
        now = QColor(data.classes[data.names.index(self._chosen)].colour)
        chosen = QColorDialog.getColor(now, self.home, _("Recolour class"))
        if chosen.isValid():
            scene = edits.recolour_class(self.state.scene, self._chosen, chosen.name())
            self.state.edit(N_("Recolour class"), scene)

    def _delete(self) -> None:
        self.state.edit(N_("Delete class"), edits.remove_class(self.state.scene, self._chosen))
