"""How a command becomes a menu item with a shortcut, an icon and a hint."""

import re
from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from knn_gui.gui.dialogs.base import reported
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.icons import icon as line_icon

Keys = str | QKeySequence.StandardKey


class Commands(QObject):
    """A group of actions. Their shortcuts work all over the window, also with the menus hidden."""

    def __init__(self, home: QWidget, state: SharedState, menu: QMenu) -> None:
        super().__init__(home)
        self.home, self.state, self.menu = home, state, menu
        self._conditions: list[tuple[Callable[[bool], None], Callable[[], object]]] = []
        state.changed.connect(self.refresh)

    def add(
        self,
        name: str,
        text: str,
        run: Callable[[], object],
        hint: str = "",
        *,
        keys: Keys | Sequence[Keys] = (),
        icon: str = "",
        enabled: Callable[[], object] | None = None,
        checked: Callable[[], object] | None = None,
        menu: QMenu | None = None,
        ends_drag: bool = True,
    ) -> QAction:
        """`enabled` and `checked` are asked again at every change, so actions hold no truth."""

        def run_alone() -> None:
            if ends_drag:
                self.state.document.end_gesture()
            try:
                run()
            finally:
                self.refresh()

        action = add_item(menu or self.menu, text, run_alone)
        action.setObjectName(name)
        action.setStatusTip(hint)
        shortcuts = _shortcuts([keys] if isinstance(keys, Keys) else keys)
        action.setShortcuts(shortcuts)
        if shortcuts:
            self.home.addAction(action)
            shown = shortcuts[0].toString(QKeySequence.SequenceFormat.NativeText)
            action.setToolTip(f"{action.iconText()} ({shown})")
        if icon:
            action.setIcon(line_icon(icon, self.state.theme.ink))
        action.setCheckable(checked is not None)
        for setter, condition in ((action.setEnabled, enabled), (action.setChecked, checked)):
            if condition:
                self._conditions.append((setter, condition))
                setter(bool(condition()))
        return action

    def refresh(self) -> None:
        for setter, condition in self._conditions:
            setter(bool(condition()))


def add_item(menu: QMenu, text: str, run: Callable[[], object]) -> QAction:
    """A menu item whose failure is shown to the user."""

    def run_reported() -> None:
        with reported(owner):
            run()

    owner: QWidget | None = menu
    while isinstance(owner, QMenu):
        owner = owner.parentWidget()
    action = menu.addAction(text)
    action.triggered.connect(run_reported)
    # A button shows no mnemonic, whether plain or in brackets as in Chinese, and no ellipsis.
    action.setIconText(re.sub(r"\(&\w\)|&|…$", "", text))
    return action


def _shortcuts(keys: Sequence[Keys]) -> list[QKeySequence]:
    found = [[QKeySequence(k)] if isinstance(k, str) else QKeySequence.keyBindings(k) for k in keys]
    # One key listed twice would be ambiguous, and do nothing.
    return list({key.toString(): key for group in found for key in group}.values())
