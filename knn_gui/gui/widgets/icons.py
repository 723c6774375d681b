"""Line icons in the theme's ink, class markers as icons, and the program's own icon."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPixmap, QPolygonF, QTransform

from knn_gui.figures.markers import OUTLINES
from knn_gui.scene.dataset import Marker

_PIXELS = 72
_STROKES = {
    "query": "M12 3.5l2.6 5.6 6.1.7-4.5 4.2 1.2 6-5.4-3-5.4 3 1.2-6L3.3 9.8l6.1-.7z",
    "point": "M14.5 14.5a5 5 0 1 1-10 0 5 5 0 0 1 10 0zM18 3v6M15 6h6",
    "brush": "M20.5 3.5c-3 1-7.5 5.5-10.5 9.5l2 2c4-3 7.5-8 8.5-11.5z"
    "M10 13.5c-4-.5-3.5 5-6.5 6 4 2 9 0 8.2-4.3",
    "erase": "M8 19l-4.5-4.5 10-10L20 11l-8 8zM8.5 9.5L15 16M8 19h12",
    "add": "M12 5v14M5 12h14",
    "undo": "M8.5 5L4 9.5 8.5 14M4 9.5h11a5 5 0 0 1 0 10h-4",
    "redo": "M15.5 5L20 9.5 15.5 14M20 9.5H9a5 5 0 0 0 0 10h4",
    "fit": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M10 10h4v4h-4z",
    "explain": "M4 19h5v-4.5h5V10h5V5",
    "present": "M3 4.5h18v12H3zM12 16.5V20M8 20h8M10.5 8v5l4-2.5z",
    "export": "M12 15V3.5M8 7.5l4-4 4 4M4.5 13v7h15v-7",
    "new": "M6 3h8l5 5v13H6zM14 3v5h5",
    "open": "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
    "save": "M4 4h13l3 3v13H4zM8 4v5h7V4M8 20v-6h8v6",
    "copy": "M9 9h11v11H9zM5 15H4V4h11v1",
    "paste": "M8 5H5v16h14V5h-3M8 3h8v4H8z",
    "delete": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
    "edit": "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
    "back": "M15 5l-7 7 7 7",
    "next": "M9 5l7 7-7 7",
    "reset": "M4.5 4v5h5M4.8 9A8 8 0 1 1 4.3 14",
    "close": "M6 6l12 12M18 6L6 18",
}


@lru_cache(maxsize=128)
def icon(name: str, ink: str) -> QIcon:
    drawing = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_PIXELS}" height="{_PIXELS}" '
        f'viewBox="0 0 24 24"><path d="{_STROKES[name]}" fill="none" stroke="{ink}" '
        'stroke-width="1.7" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    return QIcon(QPixmap.fromImage(QImage.fromData(drawing.encode())))


@lru_cache(maxsize=512)
def class_icon(marker: Marker, colour: str) -> QIcon:
    pixmap = QPixmap(_PIXELS, _PIXELS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        paint_marker(painter, marker, colour, QPointF(_PIXELS / 2, _PIXELS / 2), _PIXELS * 0.31)
    result = QIcon(pixmap)
    result.addPixmap(pixmap, QIcon.Mode.Selected)
    return result


def paint_marker(
    painter: QPainter, marker: Marker, colour: str, centre: QPointF, radius: float
) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.setTransform(QTransform(radius, 0, 0, -radius, centre.x(), centre.y()), combine=True)
    painter.drawPolygon(_polygon(marker))
    painter.restore()


def program_icon() -> QIcon:
    return QIcon(str(Path(__file__).with_name("icon.svg")))


@lru_cache
def _polygon(marker: Marker) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in np.asarray(OUTLINES[marker].vertices)])
