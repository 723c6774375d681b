"""The live curve of error against k. A click on it sets k."""

from matplotlib.backends.backend_agg import RendererAgg
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QSizePolicy

from knn_gui.figures.curve import Chart, curves_of, draw_curve, draw_marks, draw_rates, draw_scales
from knn_gui.figures.pen import Pen
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.agg_canvas import AggCanvas
from knn_gui.gui.widgets.controls import named
from knn_gui.gui.widgets.style import surround
from knn_gui.messages import _
from knn_gui.scene.jobs import Same
from knn_gui.scene.scene import Layer

_LARGE_SCALE = 1.25
_LEAST_HEIGHT = 135


class ChartCanvas(AggCanvas):
    """A chart that draws its own scales."""

    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._state = state

    def minimumSizeHint(self) -> QSize:
        return QSize(100, _LEAST_HEIGHT)

    def _pen(self) -> Pen:
        """Marks grow in a large chart, as far as its width allows."""
        scale = max(self._state.theme.scale, min(self.height() / 280, _LARGE_SCALE))
        return Pen(self.sized_renderer(), self._axes, min(scale, self.width() / 265))


class CurveCanvas(ChartCanvas):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        named(
            self,
            "error_curve",
            _("Error against k"),
            _("Error against k, with a band of one standard error. Click to set k. C enlarges it."),
        )
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._shown: object = None
        self._height = 0
        self._jobs: set[str] = set()
        self._chart: Chart | None = None
        state.changed.connect(self.refresh)

    def refresh(self) -> None:
        state, scene = self._state, self._state.picture.scene
        tested = state.analysis.model_inputs, scene.plan, Same(scene.test_data)
        truth = scene.shows(Layer.TRUTH) and scene.data.recipe
        look = state.theme, scene.k_axis, scene.other_panes, scene.pane
        shown = tested, truth, look, state.pane.arrivals(self._jobs)
        if self._height != self.sizeHint().height():
            self._height = self.sizeHint().height()
            self.updateGeometry()
        if shown != self._shown:
            self._shown = shown
            self.redraw()

    def compose(self, renderer: RendererAgg) -> None:
        picture, pen = self._state.picture, self._pen()
        with self._state.pane.noting(self._jobs):
            curves, theme = curves_of(picture), picture.theme
        self.figure.set_facecolor(surround(theme))
        if curves is None:
            self.figure.patch.draw(renderer)
            draw_curve(pen, picture)
            return
        chart = Chart.of(pen, picture, curves)
        scales = chart, theme, picture.scene.plan, picture.scene.shows(Layer.TRUTH)

        def draw_paper() -> None:
            self.figure.patch.draw(renderer)
            draw_scales(pen, picture, chart)

        def draw_lines() -> None:
            self.draw_or_restore("scales", scales, draw_paper)
            draw_rates(pen, theme, chart, curves)

        self.draw_or_restore("rates", (scales, curves), draw_lines)
        draw_marks(pen, picture, chart, curves)

    def sizeHint(self) -> QSize:
        """The truth has more lines, and a longer key."""
        return QSize(100, 180 if self._state.scene.shows(Layer.TRUTH) else _LEAST_HEIGHT)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        curves = curves_of(self._state.picture)
        if curves is not None and event.button() == Qt.MouseButton.LeftButton:
            # The scale may change with k, but must not change under the pointer.
            self._chart = Chart.of(self._pen(), self._state.picture, curves)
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
