"""The live curve of error against k. A click on it sets k."""

from matplotlib.backends.backend_agg import RendererAgg
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QSizePolicy

from knn_gui.figures.curve import Chart, curve_of, draw_curve, draw_k_line, draw_rates, draw_scales
from knn_gui.figures.pen import Pen
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.agg_canvas import AggCanvas
from knn_gui.gui.widgets.controls import named
from knn_gui.gui.widgets.style import surround
from knn_gui.messages import _
from knn_gui.scene.jobs import Same


class CurveCanvas(AggCanvas):
    def __init__(self, state: SharedState) -> None:
        super().__init__()
        named(
            self,
            "error_curve",
            _("Error against k"),
            _("Error against k, with a band of one standard error. Click to set k."),
        )
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        self._state = state
        self._shown: object = None
        self._jobs: set[str] = set()
        self._chart: Chart | None = None
        state.changed.connect(self.refresh)

    def refresh(self) -> None:
        state, scene = self._state, self._state.scene
        shown = state.analysis.model_inputs, scene.plan, Same(scene.test_data), state.theme
        shown_now = shown, state.pane.arrivals(self._jobs)
        if shown_now != self._shown:
            self._shown = shown_now
            self.redraw()

    def compose(self, renderer: RendererAgg) -> None:
        picture, pen = self._state.picture, self._pen()
        with self._state.pane.noting(self._jobs):
            curve, theme = curve_of(picture), picture.theme
        self.figure.set_facecolor(surround(theme))
        if curve is None:
            self.figure.patch.draw(renderer)
            draw_curve(pen, picture)
            return
        chart = Chart.of(pen.corners, pen.unit, curve)
        scales = chart, theme, picture.scene.plan

        def draw_paper() -> None:
            self.figure.patch.draw(renderer)
            draw_scales(pen, picture, chart)

        def draw_lines() -> None:
            self.draw_or_restore("scales", scales, draw_paper)
            draw_rates(pen, theme, chart, curve)

        self.draw_or_restore("rates", (scales, curve), draw_lines)
        draw_k_line(pen, picture, chart)

    def sizeHint(self) -> QSize:
        return QSize(100, 135)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        curve, pen = curve_of(self._state.picture), self._pen()
        if curve is not None and event.button() == Qt.MouseButton.LeftButton:
            # The scale may change with k, but must not change under the pointer.
            self._chart = Chart.of(pen.corners, pen.unit, curve)
            self._state.document.begin_gesture()
            self.mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._chart:
            self._state.set_k(self._chart.k_at(self.pixel_at(event.position())[0]))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._chart = None
        self._state.document.end_gesture()

    def _pen(self) -> Pen:
        return Pen(
            self.sized_renderer(), self._axes, min(self._state.theme.scale, self.width() / 265)
        )
