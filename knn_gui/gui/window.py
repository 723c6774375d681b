"""The main window: its title, its full screen, dropped files and closing."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QMenuBar

from knn_gui.gui.contents import WindowContents
from knn_gui.gui.dialogs.base import reported
from knn_gui.gui.panels.status import StatusBar
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.storage import opening, preferences
from knn_gui.gui.storage.recovery import Autosave
from knn_gui.gui.system.languages import translate_qt
from knn_gui.gui.widgets.icons import program_icon
from knn_gui.gui.widgets.style import palette_for, style_sheet, system_theme
from knn_gui.messages import _, language, shortened
from knn_gui.scene.scene import Scene

_FIRST_SIZE = (1280, 820)
_SETTLING_MILLISECONDS = 500
_LEAST_SIZE = (900, 560)
_PRESENTED_SIZE = (720, 420)
"""Present enlarges everything, as if the screen had only this many pixels."""
_PRESENTED_WITH_IMAGES = (880, 560)
_PRESENTED_PANES = 0.8


class Window(QMainWindow):
    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self.state = state
        self.autosave = Autosave(state)
        self._built_for: object = None
        self._presenting = False
        self._state_before = Qt.WindowState.WindowNoState
        self.setObjectName("window")
        self.setWindowIcon(program_icon())
        self.setAcceptDrops(True)
        # Else the large text of Present would leave the window larger than it found it.
        self.setMinimumSize(*_LEAST_SIZE)
        self._build(preferences.side_width())
        if not self.restoreGeometry(preferences.geometry()):
            self.resize(QSize(*_FIRST_SIZE).boundedTo(self.screen().availableSize() * 0.94))
        state.changed.connect(self._refresh)
        # Even a scene that shows no regions may be one key away from one that does.
        QTimer.singleShot(_SETTLING_MILLISECONDS, state, state.pane.load_kernels)
        self._refresh()

    @property
    def scene(self) -> Scene:
        """As it stands now, or stood when the window was closed."""
        return self.state.scene

    def _build(self, side_width: int | None) -> None:
        """Widgets hold no truth, so a new language or colour scheme simply makes them anew."""
        theme = system_theme()
        self._built_for = language(), theme.is_dark
        translate_qt()
        self.state.set_mode(theme=theme)
        self.setPalette(palette_for(theme))
        self.setStyleSheet(style_sheet(theme))
        self._menus, self._status = QMenuBar(), StatusBar(self.state)
        self.contents = WindowContents(self.state, self._menus, side_width)
        self.setMenuBar(self._menus)
        self.setStatusBar(self._status)
        self.setCentralWidget(self.contents)
        self.contents.canvas.setFocus()

    def _rebuild_if_stale(self) -> None:
        if self._built_for != (language(), system_theme().is_dark):
            for old in (self._menus, self._status, self.contents):
                old.hide()
                old.deleteLater()
            self._build(self.contents.side_width)
            self._refresh()

    def _refresh(self) -> None:
        document, presenting = self.state.document, self.state.mode.presenting
        name = shortened(document.name or _("Untitled"), 80).replace("[*]", "[*][*]")
        if self.windowTitle() != (title := f"{name}[*] – knn-gui"):
            self.setWindowTitle(title)
        self.setWindowModified(document.modified)
        self._menus.setVisible(not presenting)
        self._status.setVisible(not presenting)
        if presenting != self._presenting:
            self._presenting = presenting
            if presenting:
                self._state_before = self.windowState()
                self.contents.canvas.setFocus()
            self.setWindowState(
                Qt.WindowState.WindowFullScreen if presenting else self._state_before
            )
        self._fit_scale()
        if self._built_for != (language(), self.state.theme.is_dark):
            QTimer.singleShot(0, self, self._rebuild_if_stale)

    def _fit_scale(self) -> None:
        width, height = _PRESENTED_WITH_IMAGES if self.state.scene.data.image else _PRESENTED_SIZE
        room = min(self.width() / width, self.height() / height)
        if self.state.scene.other_panes:
            room *= _PRESENTED_PANES
        scale = max(round(room, 1), 1.0) if self._presenting else 1.0
        if scale != self.state.theme.scale:
            self.state.set_mode(theme=replace(self.state.theme, scale=scale))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.ApplicationPaletteChange, QEvent.Type.ThemeChange):
            QTimer.singleShot(0, self, self._rebuild_if_stale)
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scale()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        event.acceptProposedAction()
        # The program that the file came from waits until this returns.
        QTimer.singleShot(0, self, partial(self._open, path))

    def _open(self, path: Path) -> None:
        with reported(self):
            opening.open_file(self, self.state, path)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        with reported(self):
            opening.settle_unsaved_work(self, self.state)
            if not self._presenting:
                preferences.remember_layout(self.saveGeometry(), self.contents.side_width)
            self.autosave.discard()
            self.state.scheduler.close()
            event.accept()
