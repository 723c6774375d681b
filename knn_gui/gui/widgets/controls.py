"""Controls that are named for tests and screen readers, and labels that never show markup."""

import html
import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction, QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QDoubleSpinBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from knn_gui.gui.widgets.style import set_ink
from knn_gui.messages.text import in_lines

_Widget = TypeVar("_Widget", bound=QWidget)
_Box = TypeVar("_Box", bound=QBoxLayout)


def named(widget: _Widget, name: str, spoken: str, hint: str = "") -> _Widget:
    widget.setObjectName(name)
    widget.setAccessibleName(spoken)
    widget.setStatusTip(hint)
    return widget


class Choice(QComboBox):
    """A drop-down list of values."""

    def __init__(
        self, chosen: Callable[[Any], None], options: Iterable[tuple[Any, str]] = ()
    ) -> None:
        super().__init__()
        self._options: list[tuple[Any, str]] = []
        self._chosen = chosen
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.offer(options)
        self.currentIndexChanged.connect(self._report)

    @property
    def value(self) -> Any:
        return self._options[self.currentIndex()][0] if self._options else None

    def offer(self, options: Iterable[tuple[Any, str]]) -> None:
        """Each option is a value with its text."""
        options = list(options)
        if options != self._options:
            self._options = options
            with QSignalBlocker(self):
                self.clear()
                self.addItems([text for _value, text in options])

    def show_value(self, value: object) -> None:
        if value != self.value:
            with QSignalBlocker(self):
                self.setCurrentIndex([option for option, _text in self._options].index(value))

    def _report(self) -> None:
        self._chosen(self.value)


def whole_box(low: int, high: int, changed: Callable[[int], None]) -> QSpinBox:
    box = QSpinBox(minimum=low, maximum=high)
    box.setKeyboardTracking(False)
    box.valueChanged.connect(changed)
    return box


def show_number(box: QSpinBox | QDoubleSpinBox, value: Any) -> None:
    if box.value() != value:
        with QSignalBlocker(box):
            box.setValue(value)


def action_button(action: QAction, *, with_text: bool = False) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    if with_text:
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return named(button, f"{action.objectName()}_button", action.iconText(), action.statusTip())


def link_button(name: str, text: str, clicked: Callable[[], object]) -> QToolButton:
    """A quiet button for the one-click remedy beside a note."""
    button = named(QToolButton(), name, text)
    button.setText(text)
    button.setProperty("link", True)
    button.clicked.connect(clicked)
    return button


def row(*parts: QWidget | QLayout | None, spacing: int = 6, grow: int | None = None) -> QHBoxLayout:
    """Parts side by side. None is stretchy space, and the part at index `grow` takes spare room."""
    return _filled(QHBoxLayout(), parts, spacing, grow)


def column(
    *parts: QWidget | QLayout | None, spacing: int = 6, grow: int | None = None
) -> QVBoxLayout:
    """Parts one below the other, as `row` puts them side by side."""
    return _filled(QVBoxLayout(), parts, spacing, grow)


def boxed(layout: QLayout) -> QWidget:
    """A widget round a layout, so that it can be hidden as one."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def _filled(
    box: _Box, parts: Iterable[QWidget | QLayout | None], spacing: int, grow: int | None
) -> _Box:
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(spacing)
    for index, part in enumerate(parts):
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QWidget):
            box.addWidget(part, int(index == grow))
        else:
            box.addLayout(part, int(index == grow))
    return box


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
