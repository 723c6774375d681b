"""A button for each class, with its count. It is the legend too."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QToolBar

from knn_gui.gui.commands.classes import ClassCommands
from knn_gui.gui.panels.base import icon_of
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import named
from knn_gui.gui.widgets.labels import as_caption, as_tooltip
from knn_gui.messages import _, shortened

_NAME_ROOM = 15


class ClassBar(QToolBar):
    """Classes that do not fit go into the toolbar's own overflow menu."""

    def __init__(self, state: SharedState, commands: ClassCommands) -> None:
        super().__init__()
        named(self, "class_bar", _("Classes"))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_menu)
        self._state, self._commands = state, commands
        self._group = QActionGroup(self)
        self._buttons: list[QAction] = []
        self._shown: object = None
        self.addAction(commands.add_class)
        state.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        picture, chosen = self._state.picture, self._state.chosen_class
        data = picture.scene.data
        shown = data.classes, data.counts.tobytes(), chosen
        if shown == self._shown:
            return
        self._shown = shown
        while len(self._buttons) > len(data.classes):
            button = self._buttons.pop()
            self.removeAction(button)
            button.deleteLater()
        while len(self._buttons) < len(data.classes):
            self._buttons.append(self._new_button(len(self._buttons)))
        for code, (button, name) in enumerate(zip(self._buttons, data.names, strict=True)):
            text = as_caption(f"{shortened(name, _NAME_ROOM)} ({data.counts[code]:,})")
            look = picture.fills[code] + data.classes[code].marker
            if (button.text(), button.data()) != (text, look):
                button.setData(look)
                button.setIcon(icon_of(picture, code))
                button.setText(text)
                button.setIconText(text)
            shortcut = f" ({code + 1})" if code < 9 else ""
            button.setToolTip(as_tooltip(shortened(name, 200) + shortcut))
            button.setChecked(name == chosen)

    def _new_button(self, code: int) -> QAction:
        button = QAction(self._group, checkable=True)
        button.setObjectName(f"class_{code}")
        button.setStatusTip(
            _("The class of new points. Right-click to rename, recolour or delete it.")
        )
        button.triggered.connect(partial(self._choose, code))
        self.insertAction(self._commands.add_class, button)
        return button

    def _choose(self, code: int, _checked: bool = False) -> None:
        self._commands.choose(code)

    def _show_menu(self, place: QPoint) -> None:
        button = self.actionAt(place)
        if button in self._buttons:
            self._state.set_mode(
                class_name=self._state.scene.data.names[self._buttons.index(button)]
            )
        self._commands.menu.popup(self.mapToGlobal(place))
