"""Exporting a figure, with a preview that follows every choice."""

from functools import partial

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, QSize, QSizeF, Qt, QTimer
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSlider, QWidget

from knn_gui.figures.export.options.request import Format, Request
from knn_gui.figures.export.pages.sequence import usual_size
from knn_gui.figures.export.saving import Preview, preview, save
from knn_gui.figures.style import DPI, Size
from knn_gui.figures.theme import Theme, mixed
from knn_gui.gui.dialogs.base import Buttons, Dialog, reported, run_task
from knn_gui.gui.dialogs.export_form import ExportForm
from knn_gui.gui.dialogs.files import ask_where_to_write
from knn_gui.gui.state.scheduler import Scheduler
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import column, named, row
from knn_gui.gui.widgets.labels import plain_label
from knn_gui.gui.widgets.style import faint
from knn_gui.messages import KnnError, Progress, _
from knn_gui.scene.jobs import Job, Memo

_FIRST_SIZE = (1180, 640)
_PREVIEW = Size(1400, 1100)
_FADE_AFTER_MILLISECONDS = 350
_CM_TO_THE_INCH = 2.54
_MARGIN, _CHEQUER = 14, 8
_STALE_OPACITY = 0.45


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, state: SharedState, last: Request | None) -> None:
        super().__init__(parent, "export_dialog", _("Export figure"))
        self.exported: Request | None = None
        self._state = state
        self._scheduler, self._previews, self._results = Scheduler(), Memo(), Memo()
        self._job: Job[Preview | KnnError] | None = None
        self._request = last or Request()
        self._form = ExportForm(state, self._request)
        self._pane = named(PreviewPane(state.theme), "preview", _("Preview"))
        self._page = named(QSlider(Qt.Orientation.Horizontal), "page", _("Page or frame"))
        self._page.setRange(0, 0)
        self._page.setPageStep(1)
        self._page.hide()
        self._facts = named(plain_label(colour=state.theme.muted), "facts", _("Size of the file"))
        self._advice = named(plain_label(colour=state.theme.alarm, wrap=True), "advice", _("Note"))
        self._advice.hide()
        self._export = self.buttons.button(Buttons.Ok)
        self._export.setText(_("Export…"))
        self._fading = QTimer(self, singleShot=True, interval=_FADE_AFTER_MILLISECONDS)

        self._page.setFixedWidth(220)
        under = row(self._facts, None, self._page)
        beside = column(self._pane, under, self._advice, grow=0)
        self.lay_out(row(self._form, beside, spacing=18, grow=1), grow=0)
        self.resize(QSize(*_FIRST_SIZE).boundedTo(self.screen().availableSize() * 0.94))
        self._pane.show_message(_("Drawing…"))
        self._fading.timeout.connect(self._pane.fade)
        self._form.changed.connect(self._start_preview)
        self._page.valueChanged.connect(self._start_preview)
        self._scheduler.arrived.connect(self._show_preview)
        self._scheduler.progressed.connect(self._show_progress)
        self.finished.connect(self._scheduler.close)
        self._start_preview()

    @property
    def is_settled(self) -> bool:
        """Whether the preview is that of the choices."""
        return self._scheduler.is_idle

    def accept(self) -> None:
        """The dialog stays open, with its choices, if the file is not written."""
        with reported(self):
            lesson, request = self._form.chosen()
            kind = _("Animations") if request.format is Format.GIF else _("Figures")
            path = ask_where_to_write(
                self, self._state, self.windowTitle(), {f".{request.format}": kind}
            )
            # A preview that is still on its way would keep the file waiting.
            self._scheduler.forget(self._previews)
            try:
                run_task(self, _("Drawing…"), partial(save, lesson, request, path))
            except Exception:
                self._start_preview()
                raise
            self._state.announced.emit(_("Saved {name}.").format(name=path.name))
            self.exported = request
            super().accept()

    def _start_preview(self) -> None:
        try:
            lesson, request = self._form.chosen()
        except KnnError as error:
            self._scheduler.forget(self._previews)
            self._show_refusal(error)
            return
        self._form.show_size(usual_size(lesson.scenes, request))
        page, results = self._page.value(), self._results

        def draw(progress: Progress) -> Preview | KnnError:
            try:
                return preview(lesson.scenes, request, page, _PREVIEW, progress, results)
            except KnnError as error:
                return error

        self._job, self._request = Job("preview", object(), draw), request
        self._export.setEnabled(True)
        self._fading.start()
        self._scheduler.fetch(self._previews, self._job)

    def _show_preview(self) -> None:
        self._fading.stop()
        result = self._job and self._scheduler.fetch(self._previews, self._job)
        if isinstance(result, KnnError):
            self._show_refusal(result)
        elif result:
            self._pane.show_pixels(result.pixels, self._request.preset.theme)
            with QSignalBlocker(self._page):
                self._page.setMaximum(result.pages - 1)
            self._page.setVisible(result.pages > 1)
            self._facts.setText(self._facts_of(result))
            self._advice.setText(result.advice or "")
            self._advice.setVisible(bool(result.advice))

    def _show_progress(self) -> None:
        for _job, done in self._scheduler.progress(longer_than=1.0):
            self._facts.setText(_("Drawing… {done:.0%}").format(done=done))

    def _show_refusal(self, error: KnnError) -> None:
        self._pane.show_message(f"{error.headline}\n{error.remedy}")
        self._export.setEnabled(False)
        self._facts.clear()
        self._page.hide()

    def _facts_of(self, shown: Preview) -> str:
        format, (width, height) = self._request.format, shown.size
        facts = [_("{width} × {height} pixels").format(width=width, height=height)]
        if format in (Format.SVG, Format.PDF):
            across, down = (side / DPI * _CM_TO_THE_INCH for side in shown.size)
            facts = [_("{width:.1f} × {height:.1f} cm").format(width=across, height=down)]
        if shown.pages > 1:
            place = (
                _("frame {number} of {count}")
                if format is Format.GIF
                else _("page {number} of {count}")
            )
            facts.append(place.format(number=self._page.value() + 1, count=shown.pages))
        return " · ".join(facts)


class PreviewPane(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.image = QImage()
        self.message = ""
        self.is_stale = False
        self._theme = self._figure_theme = theme
        self.setMinimumSize(380, 300)

    def show_pixels(self, pixels: NDArray[np.uint8], theme: Theme) -> None:
        """RGBA rows, drawn in `theme`, whose paper the chequers behind them take after."""
        height, width = pixels.shape[:2]
        self.image = QImage(pixels.data, width, height, QImage.Format.Format_RGBA8888).copy()
        self.message, self.is_stale, self._figure_theme = "", False, theme
        self.update()

    def show_message(self, message: str) -> None:
        self.image, self.message = QImage(), message
        self.update()

    def fade(self) -> None:
        """Show that a newer picture is on its way."""
        self.is_stale = True
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        room = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(faint(self._theme)))
            painter.drawRoundedRect(self.rect(), 6, 6)
            if self.image.isNull():
                painter.setPen(QColor(self._theme.ink))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(room, flags, self.message)
                return
            size = QSizeF(self.image.size()).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
            place = QRectF(QPointF(), size)
            place.moveCenter(room.center())
            target, ratio = place.toRect(), self.devicePixelRatioF()
            painter.setOpacity(_STALE_OPACITY if self.is_stale else 1.0)
            painter.fillRect(target, self._chequers())
            smooth = Qt.TransformationMode.SmoothTransformation
            painter.drawImage(target, self.image.scaled(target.size() * ratio, mode=smooth))

    def _chequers(self) -> QBrush:
        theme, tile = self._figure_theme, QPixmap(2 * _CHEQUER, 2 * _CHEQUER)
        tile.fill(QColor(theme.paper))
        with QPainter(tile) as painter:
            for corner in (0, _CHEQUER):
                colour = QColor(mixed(theme.paper, theme.muted, 0.14))
                painter.fillRect(corner, corner, _CHEQUER, _CHEQUER, colour)
        return QBrush(tile)
