"""Figures: the part of the File menu that exports and copies them."""

import time
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from knn_gui.files.disk import atomic_write
from knn_gui.gui.commands.base import Commands
from knn_gui.gui.dialogs.base import run_task
from knn_gui.gui.dialogs.files import ask_where_to_write
from knn_gui.gui.state.shared import SharedState
from knn_gui.messages import Progress, _

# The exporter is imported where it is used, so that the window starts without it.
if TYPE_CHECKING:
    from knn_gui.figures.export.options.request import Request


class ExportCommands(Commands):
    def __init__(self, home: QWidget, state: SharedState, menu: QMenu) -> None:
        super().__init__(home, state, menu)
        self._last: Request | None = None
        """The next figure starts with the look of the last, so that a set of them matches."""
        self.figure = self.add(
            "export_figure",
            _("&Export figure…"),
            self._export,
            _("Make a PNG, SVG, PDF or GIF for a slide or a paper."),
            keys="Ctrl+E",
            icon="export",
        )
        self.figure.setIconText(_("Export"))
        self.add(
            "copy_picture",
            _("&Copy picture"),
            self._copy_picture,
            _("Copy the picture, with its legend and vote."),
            keys="Ctrl+Shift+C",
            icon="copy",
        )
        self.add(
            "copy_python",
            _("Copy as P&ython"),
            self._copy_python,
            _("Copy a scikit-learn script that makes the same predictions."),
            enabled=lambda: len(state.scene.data),
        )
        self.add("save_screenshot", _("Save screenshot of the &window…"), self._save_screenshot)

    def _export(self) -> None:
        from knn_gui.gui.dialogs.export import ExportDialog

        dialog = ExportDialog(self.home, self.state, self._last)
        if dialog.ask():
            self._last = dialog.exported

    def _copy_picture(self) -> None:
        from knn_gui.figures.export.options.request import Request
        from knn_gui.figures.export.saving import png_of

        request = Request(preset=self._last.preset) if self._last else Request()
        png = run_task(self.home, _("Drawing…"), partial(png_of, self.state.settled_scene, request))
        QApplication.clipboard().setImage(QImage.fromData(png))
        self.state.announced.emit(_("Copied the picture."))

    def _copy_python(self) -> None:
        from knn_gui.files.script import python_script

        script = run_task(self.home, _("Classifying…"), partial(python_script, self.state.scene))
        QApplication.clipboard().setText(script)
        self.state.announced.emit(_("Copied a scikit-learn script."))

    def _save_screenshot(self) -> None:
        title, kinds = _("Save screenshot"), {".png": _("Pictures")}
        path = ask_where_to_write(self.home, self.state, title, kinds, "-window")
        run_task(self.home, _("Drawing…"), self._wait_for_exact_picture)
        png = QBuffer()
        self.home.window().grab().save(png, "png")
        with atomic_write(path) as file:
            file.write(png.data().data())
        self.state.announced.emit(_("Saved {name}.").format(name=path.name))

    def _wait_for_exact_picture(self, progress: Progress) -> None:
        """Meanwhile the window's events run on, and bring the results in."""
        while not self.state.scheduler.is_idle:
            progress(0.0)
            time.sleep(0.02)
