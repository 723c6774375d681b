"""A dialog with a field for each feature, which stays open while one of them is at fault."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtWidgets import QFormLayout, QFrame, QLineEdit, QScrollArea, QWidget

from knn_gui.figures.theme import Theme
from knn_gui.gui.dialogs.base import Dialog
from knn_gui.gui.widgets.controls import boxed
from knn_gui.gui.widgets.labels import plain_label
from knn_gui.messages import KnnError, printable, shortened

_MOST_ROWS_UNSCROLLED = 10
_Result = TypeVar("_Result")


class FieldsDialog(Dialog, Generic[_Result]):
    outcome: _Result
    """What `read` gave, once the dialog is accepted."""

    def __init__(
        self,
        parent: QWidget,
        name: str,
        title: str,
        theme: Theme,
        fields: Sequence[QWidget],
        read: Callable[[], _Result],
    ) -> None:
        """Each field stands beside its accessible name."""
        super().__init__(parent, name, title)
        self._read = read
        form = QFormLayout()
        form.setContentsMargins(0, 0, 0, 0)
        for field in fields:
            form.addRow(plain_label(shortened(field.accessibleName())), field)
        content = boxed(form)
        if len(fields) > _MOST_ROWS_UNSCROLLED:
            scroller = QScrollArea(widgetResizable=True)
            scroller.setFrameShape(QFrame.Shape.NoFrame)
            scroller.setWidget(content)
            content = scroller
        self._problem = plain_label(colour=theme.alarm, wrap=True)
        self.lay_out(content, self._problem, grow=0)
        self.setMinimumWidth(320)
        go_to(fields[0])

    def accept(self) -> None:
        try:
            self.outcome = self._read()
        except KnnError as error:
            self._problem.setText(printable(str(error)))
        else:
            super().accept()


def text_field(text: str) -> QLineEdit:
    field = QLineEdit(text)
    field.setCursorPosition(0)
    return field


def go_to(field: QWidget) -> None:
    if isinstance(field, QLineEdit):
        field.selectAll()
    field.setFocus()
