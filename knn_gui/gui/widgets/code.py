"""A few lines of code that can be selected and copied."""

import html

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFontDatabase, QFontMetricsF, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from knn_gui.figures.theme import Theme
from knn_gui.gui.widgets.style import faint

_LARGEST, _SMALLEST = 1.05, 0.55
_PADDING = 0.4
"""In units of the font's height."""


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
