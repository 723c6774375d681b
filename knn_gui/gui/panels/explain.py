"""The step of the explanation that is on show: its sentence, its numbers and its NumPy."""

import html

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QFontDatabase, QFontMetricsF, QResizeEvent
from PySide6.QtWidgets import QLabel, QProgressBar, QSizePolicy

from knn_gui.figures.theme import Theme
from knn_gui.gui.panels.base import Panel
from knn_gui.gui.panels.step_table import StepTable
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import action_button, boxed, column, named, row
from knn_gui.gui.widgets.labels import FittedLabel, plain_label
from knn_gui.gui.widgets.style import faint
from knn_gui.messages import _

_LARGEST, _SMALLEST = 1.05, 0.55
_PADDING = 0.4
"""In units of the font's height."""


class ExplainPanel(Panel):
    def __init__(self, state: SharedState, back: QAction, forward: QAction) -> None:
        super().__init__(state)
        self._title = FittedLabel(1.6, 1.3, headline=True, name="step_title")
        self._sentence = FittedLabel(3.5, 1.1, name="step_sentence")
        self._place = plain_label(colour=state.theme.muted, name="step_number")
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
        number, count = step.index + 1, step.count
        self._place.setText(_("{number} of {count}").format(number=number, count=count))
        self._progress.setMaximum(count)
        self._progress.setValue(number)
        self._sentence.show_text(step.sentence, theme.ink)
        self._table.show_table(step.table, picture)
        self._code.show_code(step.code)


class CodeBox(QLabel):
    """The type shrinks so that no line of code breaks. Comments may."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.code = ""
        self._theme = theme
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setCursor(Qt.CursorShape.IBeamCursor)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setStyleSheet(
            f"QLabel {{ background: {theme.paper}; color: {theme.ink}; "
            f"border: 1px solid {faint(theme)}; border-radius: 6px; }}"
        )

    def show_code(self, code: str) -> None:
        if code != self.code:
            self.code = code
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def _fit(self) -> None:
        self.setMargin(round(_PADDING * self.fontMetrics().height()))
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(self.font().pointSizeF())
        lines = self.code.splitlines()
        longest = max((line for line in lines if not line.startswith("#")), key=len, default="")
        room = self.width() - 2 * self.margin() - 4
        # Type is set in whole pixels, which may round it up.
        fit = 0.93 * room / max(QFontMetricsF(font).horizontalAdvance(longest), 1)
        size = font.pointSizeF() * min(max(fit, _SMALLEST), _LARGEST)
        marked = (
            f'<span style="color: {self._theme.muted}">{html.escape(line)}</span>'
            if line.startswith("#")
            else html.escape(line)
            for line in lines
        )
        style = f"white-space: pre-wrap; font-family: '{font.family()}'; font-size: {size:.1f}pt"
        self.setText(f'<div style="{style}">{"<br>".join(marked)}</div>')
