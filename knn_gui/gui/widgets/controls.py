"""Controls that are named for tests and screen readers, and that speak only when a user acts."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QStandardItemModel
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QDoubleSpinBox,
    QHBoxLayout,
    QLayout,
    QSpinBox,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from knn_gui.gui.widgets.icons import icon
from knn_gui.messages import _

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
        self,
        chosen: Callable[[Any], None],
        options: Iterable[tuple[Any, str]] = (),
        *,
        again: bool = False,
    ) -> None:
        """With `again`, picking the value that is already shown counts too."""
        super().__init__()
        self._options: list[tuple[Any, str]] = []
        self._chosen = chosen
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.offer(options)
        (self.activated if again else self.currentIndexChanged).connect(self._report)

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

    def allow(self, value: object, is_allowed: bool) -> None:
        """An option that is not allowed is grey."""
        index = [option for option, _text in self._options].index(value)
        cast(QStandardItemModel, self.model()).item(index).setEnabled(is_allowed)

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


def close_button(name: str, colour: str, clicked: Callable[[], object]) -> QToolButton:
    button = link_button(name, _("Close"), clicked)
    button.setIcon(icon("close", colour))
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
