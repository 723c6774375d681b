"""The bar above the picture while one fold is shown: its error, and the way to the others."""

from functools import partial

from PySide6.QtWidgets import QToolButton

from knn_gui.gui.commands.folds import FoldCommands
from knn_gui.gui.dialogs.base import reported
from knn_gui.gui.panels.base import Panel
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import (
    action_button,
    close_button,
    column,
    named,
    row,
)
from knn_gui.gui.widgets.labels import FittedLabel
from knn_gui.messages import _
from knn_gui.scene import wording

_MOST_BUTTONS = 10


class FoldBar(Panel):
    def __init__(self, state: SharedState, commands: FoldCommands) -> None:
        super().__init__(state)
        self._note = FittedLabel(1.4, 1.15, headline=True, name="fold_note")
        self._folds = [
            named(QToolButton(), f"fold_{fold + 1}", f"{_('fold')} {fold + 1}")
            for fold in range(_MOST_BUTTONS)
        ]
        for fold, button in enumerate(self._folds):
            button.setCheckable(True)
            button.clicked.connect(partial(self._choose, fold))
        close = close_button("close_folds", state.theme.muted, partial(self._choose, None))
        steps = action_button(commands.back), *self._folds, action_button(commands.next)
        self.setLayout(
            column(row(self._note, close, grow=0), row(*steps, None, spacing=0), spacing=0)
        )
        self.setContentsMargins(14, 4, 8, 0)

    def refresh(self) -> None:
        picture, scene = self.state.picture, self.state.scene
        if scene.fold is None:
            return
        result = None if picture.scene.concealed else picture.test_result
        note = wording.fold_phrase(scene)
        if result:
            whole = _("all folds: {rate:.1%}").format(rate=result.error_rates[0])
            note = f"{wording.test_note(picture.analysis, result)} · {whole}"
        self._note.show_text(note, self.state.theme.ink)
        for fold, button in enumerate(self._folds):
            button.setVisible(fold < scene.plan.folds <= _MOST_BUTTONS)
            if not button.isHidden():
                rate = f"{result.of_fold(fold).error_rates[0]:.1%}" if result else "…"
                button.setText(rate)
                button.setChecked(fold == scene.fold)

    def _choose(self, fold: int | None, _checked: bool = False) -> None:
        with reported(self):
            self.state.show_fold(fold)
        self.refresh()
