"""Starting the window, from the command line or from Python."""

import signal
import sys
from functools import partial

from PySide6.QtCore import QCoreApplication, QLocale, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMenuBar
from shiboken6 import isValid

from knn_gui.files.samples import OPENING_SAMPLE
from knn_gui.files.source_kinds import SAMPLE_PREFIX
from knn_gui.files.sources import Opened, open_source
from knn_gui.gui.dialogs.recovery import offer_recovery
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.storage import preferences
from knn_gui.gui.storage.opening import show_opened
from knn_gui.gui.system.display import check_display
from knn_gui.gui.system.faults import FaultReporter
from knn_gui.gui.widgets.style import base_font
from knn_gui.gui.window import Window
from knn_gui.messages import KnnError, _
from knn_gui.messages.translation import prefer_language
from knn_gui.scene.scene import Lesson, Scene

_INTERRUPTED = 130
_SIGNAL_POLL_MILLISECONDS = 150

_windows: list[Window] = []
"""Keeps open windows alive, whatever their callers keep."""


def run(opened: Opened | None) -> int:
    """Run the program until its last window closes, and return the exit status."""
    application = _application()
    sys.excepthook = FaultReporter()
    window = open_window(opened)
    QTimer.singleShot(0, window, partial(offer_recovery, window, open_window, spare=opened is None))
    return _run_until_closed(application)


def show(scene: Scene | None = None, *, block: bool = True) -> Window:
    """Open a window, and return it. Its `scene` is the scene as it stands there.

    Args:
        scene: By default the opening sample.
        block: Return only once the window is closed. With False something else must run Qt's
            events, as IPython does after `%gui qt`.

    >>> window = show(Scene.from_arrays([(0, 0), (1, 1)], ["A", "B"]), block=False)
    >>> window.close()
    True
    """
    if not isinstance(scene, Scene | None):
        raise KnnError(_("show needs a Scene."), _("Make one with load or Scene.from_arrays."))
    application = _application()
    window = open_window(None if scene is None else Opened(Lesson((scene,)), None, ""))
    if block and _run_until_closed(application) == _INTERRUPTED:
        raise KeyboardInterrupt
    return window


def open_window(opened: Opened | None) -> Window:
    state = SharedState()
    show_opened(state, opened or open_source(SAMPLE_PREFIX + OPENING_SAMPLE))
    window = Window(state)
    _windows[:] = [*(each for each in _windows if isValid(each) and each.isVisible()), window]
    window.show()
    return window


def _application() -> QCoreApplication:
    application = QApplication.instance()
    if application is None:
        check_display()
        application = QApplication(["knn-gui"])
        QApplication.setStyle("Fusion")
        QApplication.setFont(base_font())
        # The first menu bar has D-Bus fork, which hangs for good if a job is inside OpenBLAS.
        QMenuBar()
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
    is_chinese = QLocale.system().language() == QLocale.Language.Chinese
    prefer_language(preferences.language() or ("zh" if is_chinese else None))
    return application


def _run_until_closed(application: QCoreApplication) -> int:
    """Ctrl-C ends the program at once. Unsaved work is kept, and offered at the next start."""
    stops = signal.SIGINT, signal.SIGTERM
    earlier = [
        signal.signal(stop, lambda number, frame: application.exit(_INTERRUPTED)) for stop in stops
    ]
    # Python sees a signal only when it gets to run.
    heartbeat = QTimer(interval=_SIGNAL_POLL_MILLISECONDS)
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
    try:
        return application.exec()
    finally:
        for window in _windows:
            if isValid(window) and window.isVisible():
                window.autosave.flush()
                window.state.scheduler.close()
                window.hide()
        for stop, handler in zip(stops, earlier, strict=True):
            signal.signal(stop, handler)
