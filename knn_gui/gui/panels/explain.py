"""The step of the explanation that is on show: its sentence, its numbers and its NumPy."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QProgressBar

from knn_gui.gui.panels.base import Panel
from knn_gui.gui.panels.step_table import StepTable
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.code import CodeBox
from knn_gui.gui.widgets.controls import action_button, boxed, column, named, row
from knn_gui.gui.widgets.labels import FittedLabel, plain_label
from knn_gui.messages import _
from knn_gui.teaching.explain import explain


class ExplainPanel(Panel):
    def __init__(self, state: SharedState, back: QAction, forward: QAction) -> None:
        super().__init__(state)
        self._title, self._sentence = FittedLabel(1.6, 1.3, headline=True), FittedLabel(3.5, 1.1)
        self._title.label.setObjectName("step_title")
        self._sentence.label.setObjectName("step_sentence")
        self._place = plain_label(colour=state.theme.muted)
        self._place.setObjectName("step_number")
        self._progress = named(QProgressBar(textVisible=False), "step_progress", _("Steps done"))
        self._table = named(StepTable(), "step_table", _("The numbers of this step"))
        self._code = named(
            CodeBox(state.theme),
            "step_code",
            _("This step in NumPy"),
            _("X holds the training points and labels their classes. Select the code to copy it."),
        )
        self._buttons = boxed(row(action_button(back), action_button(forward), spacing=0))
        heading = row(self._title, self._place, self._buttons, grow=0)
        parts = heading, self._progress, self._sentence, self._table, self._code
        self.setLayout(column(*parts, None, spacing=8))

    def refresh(self) -> None:
        picture, theme, step = self.state.picture, self.state.theme, self.state.picture.step
        self._buttons.setVisible(not self.state.mode.presenting)
        for part in (self._place, self._progress, self._table, self._code):
            part.setVisible(step is not None)
        self._title.show_text(step.title if step else _("Explain"), theme.ink)
        if step is None:
            waiting = (
                _("The steps are hidden until the answer is revealed.")
                if picture.analysis.vote
                else _("Place a query among some points to see its vote worked out.")
            )
            self._sentence.show_text(waiting, theme.muted)
            return
        number, count = step.index + 1, len(explain(picture.analysis))
        self._place.setText(_("{number} of {count}").format(number=number, count=count))
        self._progress.setMaximum(count)
        self._progress.setValue(number)
        self._sentence.show_text(step.sentence, theme.ink)
        self._table.show_table(step.table, picture)
        self._code.show_code(step.code)
