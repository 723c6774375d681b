"""Work that the user waits for, with a progress dialog that can cancel it."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QProgressBar, QWidget

from knn_gui.gui.dialogs.base import Buttons, Dialog
from knn_gui.gui.widgets.labels import plain_label
from knn_gui.messages import Cancelled, Progress

_Result = TypeVar("_Result")
_PATIENCE = 0.25
"""Work that ends within this many seconds shows no dialog."""
_STEPS = 1000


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
