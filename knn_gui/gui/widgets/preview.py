"""A picture of a file that is yet to be written, or the reason why there can be none."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from knn_gui.figures.theme import Theme, mixed
from knn_gui.gui.widgets.style import faint

_MARGIN, _CHEQUER = 14, 8
_STALE_OPACITY = 0.45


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
