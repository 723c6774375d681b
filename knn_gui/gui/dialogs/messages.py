"""Message boxes, in plain text."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from knn_gui.messages import Cancelled, KnnError, printable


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
