"""A pen for the window, where Agg would take a quarter of a frame over the points' markers."""

import math

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path

from knn_gui.core.arrays import Floats
from knn_gui.core.fast.compiled import kernel, load_kernels
from knn_gui.figures.pen import Pen, Pixels
from knn_gui.messages import Progress

_MITRE_ROOM = 3
"""A sharp corner of an edge sticks out by up to this many widths."""
_MOST_KEPT = 1000
_DRAWN: dict[object, Pixels] = {}


class StampingPen(Pen):
    """Has Agg draw each kind of marker once, and copies that. The sheet must be opaque."""

    def markers(
        self,
        places: Floats,
        outline: Path,
        radius: float,
        fill: str | None,
        edge: str | None = None,
        width: float = 0.0,
        opacity: float = 1.0,
    ) -> None:
        if not (_STAMP.is_loaded() and isinstance(self.renderer, RendererAgg) and self._clip):
            super().markers(places, outline, radius, fill, edge, width, opacity)
            return
        style = outline, radius, fill, edge, width, opacity
        if (key := (self.unit, style)) not in _DRAWN:
            if len(_DRAWN) > _MOST_KEPT:
                _DRAWN.clear()
            half = math.ceil((2 * radius + _MITRE_ROOM * width) * self.unit) + 2
            paper = RendererAgg(2 * half + 1, 2 * half + 1, self.renderer.dpi)
            pen = Pen(paper, self.axes, self._scale, clipped=False)
            pen.corners = np.array([[0.0, 0.0], [2 * half, 2 * half]])
            pen.markers(pen.corners.mean(axis=0)[None], *style)
            _DRAWN[key] = _trimmed(np.asarray(paper.buffer_rgba()))
        sheet = np.asarray(self.renderer.buffer_rgba())
        _STAMP(sheet, _DRAWN[key], np.ascontiguousarray(places), self.corners)


def _trimmed(square: Pixels) -> Pixels:
    """Without its blank rim, and with the same middle."""
    inked = np.argwhere(square[..., 3])
    rim = int(np.minimum(inked, len(square) - 1 - inked).min(initial=len(square) // 2))
    return square[rim : len(square) - rim, rim : len(square) - rim].copy()


def _stamp(sheet: Pixels, stamp: Pixels, places: Floats, corners: Floats) -> None:
    """Both images have their top row first. Places are rounded as Agg rounds them."""
    height, size, half = sheet.shape[0], stamp.shape[0], stamp.shape[0] // 2
    left, right = max(int(corners[0, 0] + 0.5), 0), min(int(corners[1, 0] + 0.5), sheet.shape[1])
    top = max(int(height - corners[1, 1] + 0.5), 0)
    bottom = min(int(height - corners[0, 1] + 0.5), height)
    for index in range(len(places)):
        across, down = places[index, 0] + 0.5, height + 0.5 - places[index, 1]
        if not (left - size < across < right + size and top - size < down < bottom + size):
            continue
        x, y = math.floor(across) - half, math.floor(down) - half - 1
        for line in range(max(top - y, 0), min(bottom - y, size)):
            for column in range(max(left - x, 0), min(right - x, size)):
                cover = int(stamp[line, column, 3])
                if cover:
                    for channel in range(3):
                        old = int(sheet[y + line, x + column, channel]) * (255 - cover)
                        new = int(stamp[line, column, channel]) * cover
                        sheet[y + line, x + column, channel] = (old + new + 127) // 255


_STAMP = kernel(_stamp)


def warm_up(progress: Progress) -> None:
    load_kernels([_STAMP], _rehearse, progress)


def _rehearse() -> None:
    pixel = np.zeros((1, 1, 4), np.uint8)
    _STAMP(pixel, pixel, np.zeros((1, 2)), np.zeros((2, 2)))
