"""What the program's dialogs have in common, and message boxes in plain text."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLayout, QMessageBox, QWidget

from knn_gui.gui.widgets.controls import column
from knn_gui.messages import Cancelled, KnnError, printable

Buttons = QDialogButtonBox.StandardButton


class Dialog(QDialog):
    """Some content over a row of buttons. Read its fields after `ask`, before the next event."""

    def __init__(
        self, parent: QWidget, name: str, title: str, buttons: Buttons = Buttons.Ok | Buttons.Cancel
    ) -> None:
        super().__init__(parent.window())
        self.setObjectName(name)
        self.setWindowTitle(title)
        self.setPalette(parent.window().palette())
        self.buttons = QDialogButtonBox(self)
        self.buttons.setStandardButtons(buttons)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def lay_out(self, *parts: QWidget | QLayout, grow: int | None = None) -> None:
        layout = column(*parts, self.buttons, spacing=10, grow=grow)
        layout.setContentsMargins(16, 16, 16, 14)
        self.setLayout(layout)

    def ask(self) -> bool:
        """Show the dialog until it is closed, and say whether it was accepted."""
        accepted = self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        return accepted


def message_box(
    parent: QWidget | None,
    headline: str,
    detail: str = "",
    icon: QMessageBox.Icon = QMessageBox.Icon.Warning,
) -> QMessageBox:
    """A box that is not yet shown, and deletes itself once closed."""
    box = QMessageBox(parent and parent.window())
    box.setObjectName("message")
    box.setWindowTitle("knn-gui")
    box.setIcon(icon)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(printable(headline))
    box.setInformativeText(printable(detail))
    box.finished.connect(box.deleteLater)
    return box


@contextmanager
def reported(parent: QWidget | None) -> Iterator[None]:
    """Show any KnnError to the user. Work that was cancelled needs no comment."""
    try:
        yield
    except KnnError as error:
        message_box(parent, error.headline, error.remedy).open()
    except Cancelled:
        pass
