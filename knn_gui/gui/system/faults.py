"""Unexpected exceptions: each is logged and shown once, and the window lives on."""

import logging
import traceback
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from knn_gui.gui.dialogs.base import message_box
from knn_gui.gui.storage import preferences
from knn_gui.messages import KnnError, _, shortened

_LOG_BYTES = 500_000


class FaultReporter:
    """Stands in for `sys.excepthook`, through which Qt reports what a slot raised."""

    def __init__(self) -> None:
        self._seen: set[object] = set()
        self._log = preferences.folder() / "faults.log"

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if isinstance(error, KnnError):
            self._show_soon(error.headline, error.remedy, "")
            return
        # A fault in painting comes again with every frame.
        place = kind, *((each.filename, each.lineno) for each in traceback.extract_tb(trace)[-1:])
        if place in self._seen:
            return
        self._seen.add(place)
        report = "".join(traceback.format_exception(kind, error, trace))
        with suppress(OSError):
            self._log.parent.mkdir(parents=True, exist_ok=True)
            handler = RotatingFileHandler(self._log, "a", _LOG_BYTES, 1, "utf-8")
            handler.setFormatter(logging.Formatter("%(asctime)s\n%(message)s"))
            handler.emit(logging.makeLogRecord({"msg": report}))
            handler.close()
        self._show_soon(
            _("Something went wrong: {fault}").format(
                fault=shortened(f"{kind.__name__}: {error}", 200)
            ),
            _("Your work is still here, and can be saved. The details are in {log}.").format(
                log=self._log
            ),
            report,
        )

    def _show_soon(self, headline: str, detail: str, report: str) -> None:
        """Not at once, since the fault may have come in the middle of painting."""

        def show() -> None:
            windows = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
            box = message_box(
                QApplication.activeWindow() or next(iter(windows), None), headline, detail
            )
            box.setDetailedText(report)
            box.open()

        QTimer.singleShot(0, show)
