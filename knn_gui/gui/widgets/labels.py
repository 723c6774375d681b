"""Labels that show text as it is, never as markup."""

import html
import re

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from knn_gui.gui.widgets.style import set_ink
from knn_gui.messages.text import in_lines


def plain_label(
    text: str = "", colour: str | None = None, *, wrap: bool = False, name: str = ""
) -> QLabel:
    label = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    label.setObjectName(name)
    label.setText(text)
    if colour:
        set_ink(label, colour)
    if wrap:
        # A long word must not widen the window.
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        label.setSizePolicy(policy)
    return label


def as_tooltip(text: str) -> str:
    """Tooltips guess whether they hold markup, so this makes sure of it."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def as_caption(text: str) -> str:
    """Text for a button or a menu, where a single & would mark a shortcut."""
    return text.replace("&", "&&")


class _Lines(QLabel):
    """Paints its text as the lines that it is given, and still reads as one sentence."""

    lines = ""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextWordWrap, self.lines)


class FittedLabel(QWidget):
    """A box some lines tall whose text shrinks to fit, so that new text never moves the layout."""

    def __init__(
        self, lines: float, largest: float = 1.0, *, headline: bool = False, name: str = ""
    ) -> None:
        """`lines` and `largest` are in units of this widget's own font.

        A `headline` is bold, and breaks only after punctuation, so that "3 of 5" is never split.
        """
        super().__init__()
        self._lines, self._largest, self._headline = lines, largest, headline
        self.label = _Lines(self, textFormat=Qt.TextFormat.PlainText)
        self.label.setObjectName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_text(self, text: str, colour: str) -> None:
        set_ink(self.label, colour)
        if text != self.label.text():
            self.label.setText(text)
            self.label.setAccessibleName(text)
            self._fit()

    def set_lines(self, lines: float) -> None:
        if lines != self._lines:
            self._lines = lines
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(100, round(self.fontMetrics().height() * self._lines))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.label.resize(self.size())
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self.updateGeometry()
            self._fit()

    def _fit(self) -> None:
        font = QFont(self.font())
        font.setBold(self._headline)
        room, size, text = self.rect(), font.pointSizeF(), self.label.text()
        for step in range(15):
            font.setPointSizeF(size * max(self._largest * 0.92**step, 0.6))
            metrics = QFontMetrics(font)
            lines = _by_phrase(text, metrics, room.width()) if self._headline else text
            wrapping = (
                0 if self._headline and font.pointSizeF() > size else Qt.TextFlag.TextWordWrap
            )
            needed = metrics.boundingRect(room, wrapping, lines)
            if needed.width() <= room.width() and needed.height() <= room.height():
                break
        self.label.lines = lines
        self.label.setFont(font)
        self.label.update()


def _by_phrase(text: str, metrics: QFontMetrics, width: int) -> str:
    phrases = re.split(r"(?<=[,.])(?= )|(?<=\S:)(?= )|(?<=[，。：])", text)
    return "\n".join(in_lines(phrases, width, metrics.horizontalAdvance))
