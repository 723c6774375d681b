"""A matplotlib canvas that draws only when painted, and only what its subclass says is stale."""

from collections.abc import Callable
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.figure import Figure
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QImage, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from knn_gui.figures.style import house_style

_DPI = 96


class AggCanvas(FigureCanvasQTAgg):
    def __init__(self) -> None:
        # Artists take the user's settings when they are made, and later ticks copy the first.
        with house_style():
            super().__init__(Figure(dpi=_DPI))  # type: ignore[no-untyped-call]
            self._axes = self.figure.add_axes((0, 0, 1, 1))
            for axis in (self._axes.xaxis, self._axes.yaxis):
                axis.get_major_ticks(1)
        self.figure.set_layout_engine("none")
        self._stale = True
        self._kept: dict[str, tuple[object, Any]] = {}
        self._drawn_on: RendererAgg | None = None

    def compose(self, renderer: RendererAgg) -> None:
        """Draw a whole frame."""
        raise NotImplementedError

    def draw_axes(self, renderer: RendererAgg) -> None:
        """`Figure.draw` would wait for any export on another thread: all figures share one lock."""
        self.figure.patch.draw(renderer)
        self._axes.draw(renderer)

    def draw_or_restore(self, name: str, inputs: object, draw: Callable[[], None]) -> None:
        """Draw the lower part of a frame, or put its pixels back if its inputs are as they were."""
        renderer = self.sized_renderer()
        if name in self._kept and self._kept[name][0] == inputs:
            renderer.restore_region(self._kept[name][1])
        else:
            draw()
            self._kept[name] = inputs, renderer.copy_from_bbox(self.figure.bbox)

    def redraw(self) -> None:
        """Ask for a frame. Many requests before the next paint cost one."""
        self._stale = True
        self.update()

    def draw(self) -> None:
        self._kept.clear()
        self._compose()
        self.update()

    def draw_idle(self, *args: Any, **kwargs: Any) -> None:
        self.redraw()

    def sized_renderer(self) -> RendererAgg:
        """The renderer for the canvas's present size."""
        renderer: RendererAgg = FigureCanvasAgg.get_renderer(self)
        return renderer

    def pixel_at(self, position: QPointF) -> tuple[float, float]:
        """A position in the widget as the renderer's pixels, which count from the bottom."""
        ratio = self.device_pixel_ratio
        return position.x() * ratio, int(self.figure.bbox.height) - position.y() * ratio

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._stale:
            self._compose()
        pixels = self.renderer.buffer_rgba()
        height, width, _channels = pixels.shape
        image = QImage(pixels, width, height, QImage.Format.Format_RGBX8888)
        image.setDevicePixelRatio(self.device_pixel_ratio)
        with QPainter(self) as painter:
            if self.device_pixel_ratio % 1:
                # Half a pixel may be left over at the right and the bottom.
                painter.fillRect(self.rect(), image.pixelColor(width - 1, height - 1))
            painter.drawImage(0, 0, image)

    # matplotlib's own handlers would swallow keys and exceptions.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        QWidget.keyPressEvent(self, event)

    def leaveEvent(self, event: QEvent) -> None:
        QWidget.leaveEvent(self, event)

    def _compose(self) -> None:
        self._stale = False
        renderer = self.sized_renderer()
        if renderer is not self._drawn_on:
            self._drawn_on = renderer
            self._kept.clear()
        self.compose(renderer)
