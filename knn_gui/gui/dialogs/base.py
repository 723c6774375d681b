"""What dialogs have in common, message boxes in plain text, and progress that can be cancelled."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QLayout,
    QMessageBox,
    QProgressBar,
    QWidget,
)

from knn_gui.gui.dialogs.control_names import with_controls
from knn_gui.gui.widgets.controls import column
from knn_gui.gui.widgets.labels import plain_label
from knn_gui.messages import Cancelled, KnnError, Progress, printable

Buttons = QDialogButtonBox.StandardButton
_Result = TypeVar("_Result")
_PATIENCE = 0.25
"""Work that ends within this many seconds shows no dialog."""
_STEPS = 1000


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
    box.setInformativeText(printable(with_controls(detail)))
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


def run_task(parent: QWidget, label: str, work: Callable[[Progress], _Result]) -> _Result:
    """The result of `work`, or `Cancelled`. It runs on another thread, and must not touch Qt."""
    watch = _Watch(parent, label)
    try:
        with ThreadPoolExecutor(1) as pool:
            future = pool.submit(work, watch.report)
            while wait([future], timeout=0.015).not_done:
                watch.show()
            return future.result()
    finally:
        watch.close()


class _Watch:
    def __init__(self, parent: QWidget, label: str) -> None:
        self._parent, self._label = parent, label
        self._show_from = time.perf_counter() + _PATIENCE
        self._dialog: _ProgressDialog | None = None
        self._fraction = 0.0
        self._cancelled = False

    def report(self, fraction: float) -> None:
        """Safe on any thread."""
        self._fraction = fraction
        if self._cancelled:
            raise Cancelled

    def show(self) -> None:
        if time.perf_counter() < self._show_from:
            return
        if self._dialog is None:
            self._dialog = _ProgressDialog(self._parent, self._label)
            self._dialog.show()
        self._dialog.bar.setValue(min(int(self._fraction * _STEPS), _STEPS - 1))
        if not self._cancelled:
            QApplication.processEvents()
            self._cancelled = not self._dialog.isVisible()

    def close(self) -> None:
        if self._dialog is not None:
            self._dialog.hide()
            self._dialog.deleteLater()


class _ProgressDialog(Dialog):
    """Qt's own has a timer, by which it shows itself again after the work is done."""

    def __init__(self, parent: QWidget, label: str) -> None:
        super().__init__(parent, "progress", "knn-gui", Buttons.Cancel)
        self.bar = QProgressBar(maximum=_STEPS, textVisible=False)
        self.lay_out(plain_label(label), self.bar)
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.setMinimumWidth(340)
