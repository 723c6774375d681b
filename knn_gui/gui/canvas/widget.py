"""The picture in the window, redrawn from the highest layer that changed."""

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from PySide6 import QtGui
from PySide6.QtCore import QEvent, Qt

from knn_gui.figures.layers.regions import shown_regions
from knn_gui.figures.pen import Pen, rectangle
from knn_gui.figures.picture import Picture
from knn_gui.figures.plot import Plot, style_axes
from knn_gui.figures.stamps import StampingPen
from knn_gui.gui.canvas.area import PlotArea
from knn_gui.gui.canvas.pointer import Pointer
from knn_gui.gui.dialogs.base import reported
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.agg_canvas import AggCanvas
from knn_gui.gui.widgets.controls import named
from knn_gui.messages import _
from knn_gui.scene.jobs import Same
from knn_gui.scene.wording import stretch_note, true_ratio

_FRAME = np.array([(74, 46), (-14, -22)]), 22
"""The margins, left and bottom and then right and top, and where the name of y ends.

They are fixed, so a longer tick label moves nothing.
"""
_TIGHT_FRAME = np.array([(62, 44), (-8, -22)]), 15


class SceneCanvas(AggCanvas):
    """Keeps the pixels of the frame and of the ground, so that a dragged query redraws neither."""

    def __init__(self, state: SharedState, place: int) -> None:
        """`place` is that of its pane, from 0."""
        super().__init__()
        name = f"canvas_{place + 1}" if place else "canvas"
        named(self, name, _("Plot of the points and the query"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setMinimumSize(100, 100)
        self._state, self._place = state, place
        self._pane = pane = state.all_panes[place]
        self._ground_jobs: set[str] = set()
        self._plot = Plot(self._axes, pane.picture)
        self.area = PlotArea(self, self._plot, state, pane)
        self.pointer = Pointer(self.area)
        self._plot.ground.painters += [_draw_frame]
        self._plot.ground.pen_type = StampingPen
        self._plot.overlay.painters += [draw_hints, self.pointer.draw]
        self._plot.ground.set_animated(True)
        self._plot.overlay.set_animated(True)
        self._dressing: object = None
        self._framing: object = None
        state.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        picture = self._pane.picture
        scene, theme = picture.scene, picture.theme
        self._plot.show(picture)
        margins, name_edge = _TIGHT_FRAME if scene.other_panes else _FRAME
        dressing = theme, picture.plane.names, picture.plane.features
        if dressing != self._dressing:
            self._dressing = dressing
            self.figure.set_facecolor(theme.paper)
            style_axes(self._axes, theme)
            self._axes.ticklabel_format(scilimits=(-3, 6))
            self._axes.spines[:].set_visible(False)
        size, scale = np.array(self.figure.bbox.size, int), self.device_pixel_ratio * theme.scale
        framing = dressing, scene.view, tuple(size), scale, name_edge
        if framing != self._framing and scene.view is not None:
            self._framing = framing
            corners = np.array([(0, 0), size]) + (margins * scale).round()
            low, high = corners[0], np.maximum(corners[1], corners[0] + 8)
            whole = np.maximum(self.figure.bbox.size, 1)
            self._axes.set_position((*(low / whole), *((high - low) / whole)))
            self._axes.yaxis.set_label_coords((name_edge * scale - low[0]) / (high - low)[0], 0.5)
            # A name is centred on the plot, and may reach to the nearer edge of the canvas.
            self._plot.name_axes(
                np.minimum(high + low, 2 * size - high - low) * 72 / self.figure.dpi
            )
            self.area.view = self._plot.look_at(scene.view)
        # The panels take as long to refresh as the regions do to compute.
        if self.isVisible() and (job := shown_regions(self.area.pen, picture)):
            self._pane.begin(job)
        self.redraw()

    def compose(self, renderer: RendererAgg) -> None:
        def draw_ground() -> None:
            self.draw_or_restore("frame", self._framing, lambda: self.draw_axes(renderer))
            with self._pane.noting(self._ground_jobs):
                self._plot.ground.draw(renderer)

        arrivals = self._pane.arrivals(self._ground_jobs)
        ground = self._framing, _ground_of(self._plot.picture), arrivals
        self.draw_or_restore("ground", ground, draw_ground)
        self._plot.overlay.draw(renderer)

    def resizeEvent(self, event: QtGui.QResizeEvent) -> None:
        super().resizeEvent(event)  # type: ignore[no-untyped-call]
        self.refresh()

    def mousePressEvent(self, event: QtGui.QMouseEvent) -> None:
        if not self._state.document.in_gesture:
            self._state.choose_pane(self._place)
        self.pointer.press(event)

    def mouseDoubleClickEvent(self, event: QtGui.QMouseEvent) -> None:
        self.pointer.press(event)

    def mouseMoveEvent(self, event: QtGui.QMouseEvent) -> None:
        self.pointer.move(event)

    def mouseReleaseEvent(self, event: QtGui.QMouseEvent) -> None:
        self.pointer.release(event)

    def wheelEvent(self, event: QtGui.QWheelEvent) -> None:
        self.pointer.wheel(event)

    def enterEvent(self, event: QtGui.QEnterEvent) -> None:
        self.pointer.enter()

    def leaveEvent(self, event: QEvent) -> None:
        self.pointer.leave()

    def focusOutEvent(self, event: QtGui.QFocusEvent) -> None:
        self.pointer.hold_space(False)

    def keyPressEvent(self, event: QtGui.QKeyEvent) -> None:
        with reported(self):
            event.setAccepted(self.pointer.key(event))

    def keyReleaseEvent(self, event: QtGui.QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self.pointer.hold_space(False)


def _ground_of(picture: Picture) -> object:
    """All of a scene that the ground layers look at."""
    scene, anchor = picture.scene, picture.analysis.anchor
    return (
        *(Same(scene.data), Same(scene.test_data), Same(picture.plane), scene.settings, scene.plan),
        *(scene.layers, scene.concealed, picture.is_decided, scene.fold, scene.ghosts),
        *(Same(anchor), None if anchor is None else scene.examined),
    )


def _draw_frame(pen: Pen, picture: Picture) -> None:
    (left, bottom), (right, top) = pen.corners
    frame = rectangle(left - 0.5, bottom + 0.5, right - 0.5, top + 0.5)
    pen.unclipped().path(frame, edge=picture.theme.rule, width=0.75, crisp=True)


def draw_hints(pen: Pen, picture: Picture) -> None:
    scene, theme = picture.scene, picture.theme
    width = pen.corners[1, 0] - pen.corners[0, 0]

    def fitted(text: str, size: float, bold: bool = False) -> float:
        return size * min(1.0, 0.96 * width / pen.text_width(text, size, bold))

    if len(scene.data) == 0:
        x, y = pen.corners.mean(axis=0)
        title = _("Add some points")
        pen.text((x, y + 26 * pen.unit), title, fitted(title, 17, True), theme.ink, bold=True)
        for text, drop in (
            (_("Choose a class above, then click with Point or drag with Brush."), 0),
            (_("Or drop a table here, or open a sample from the Data menu."), 18),
        ):
            pen.text((x, y - drop * pen.unit), text, fitted(text, 10.5), theme.muted)
        return
    # A stretched neighbourhood needs no excuse while none is drawn.
    with_vote = picture.is_decided and picture.analysis.vote is not None
    if (view := scene.view) is None:
        return
    # One view can be true to only one of the panes' scalings.
    ratio = true_ratio(picture.analysis, view) if scene.other_panes else view.unit_ratio
    note = stretch_note(picture.plane, ratio, with_vote)
    if note and (with_vote or not picture.plane.hides_nothing):
        right, top = pen.corners[1]
        pen.unclipped().text(
            (right, top + 8 * pen.unit), note, fitted(note, 8.5), theme.muted, align=1
        )
