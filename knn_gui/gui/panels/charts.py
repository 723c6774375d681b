"""The charts of the side column, under their titles, and the controls of the large error curve."""

from dataclasses import replace
from typing import Any

from matplotlib.backends.backend_agg import RendererAgg
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QCheckBox

from knn_gui.core.limits import MAX_K
from knn_gui.figures.distances import draw_distances
from knn_gui.gui.panels.base import Panel
from knn_gui.gui.panels.curve import ChartCanvas, CurveCanvas
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import (
    boxed,
    close_button,
    column,
    link_button,
    named,
    row,
    show_number,
    whole_box,
)
from knn_gui.gui.widgets.labels import FittedLabel, plain_label
from knn_gui.gui.widgets.style import surround
from knn_gui.messages import N_, _
from knn_gui.scene.scene import Layer
from knn_gui.scene.wording import LAYER_NAMES


class CurvePanel(Panel):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._title = FittedLabel(1.2, 0.95, headline=True)
        self._first = named(whole_box(1, MAX_K - 1, self._set_first), "curve_from", _("First k"))
        self._last = named(whole_box(2, MAX_K, self._set_last), "curve_to", _("Last k"))
        self._inverse = named(QCheckBox("1/k"), "curve_inverse", _("An axis of 1/k"))
        self._inverse.setStatusTip(_("As in textbooks: the more flexible model is on the right."))
        self._inverse.clicked.connect(lambda inverse: self._change(inverse=inverse))
        self._automatic = link_button(
            "curve_automatic", _("Automatic"), lambda: self._change(span=None)
        )
        close = close_button(
            "close_curve", state.theme.muted, lambda: state.show_layer(Layer.CURVE, False)
        )
        span = self._first, plain_label("–"), self._last, self._automatic
        self._controls = boxed(row(*span, self._inverse, close, spacing=4))
        heading = row(self._title, self._controls, grow=0)
        self.setLayout(column(heading, CurveCanvas(state), spacing=0, grow=1))
        self._controls.hide()

    def refresh(self) -> None:
        state, scene = self.state, self.state.scene
        self._title.show_text(_("Error against k"), state.theme.muted)
        self._controls.setVisible(Layer.CURVE in scene.layers and not state.mode.presenting)
        if not self._controls.isHidden():
            first, last = self._span
            show_number(self._first, first)
            show_number(self._last, last)
            self._inverse.setChecked(scene.k_axis.inverse)
            self._automatic.setEnabled(scene.k_axis.span is not None)

    @property
    def _span(self) -> tuple[int, int]:
        ks = self.state.analysis.curve_ks if self.state.analysis.testable_k > 1 else [1, 2]
        return ks[0], ks[-1]

    def _set_first(self, k: int) -> None:
        self._change(span=(k, max(self._span[1], k + 1)))

    def _set_last(self, k: int) -> None:
        self._change(span=(min(self._span[0], k - 1), k))

    def _change(self, **changes: Any) -> None:
        scene = self.state.scene
        changed = replace(scene, k_axis=replace(scene.k_axis, **changes))
        self.state.edit(N_("Change the curve"), changed)


class DistancesPanel(Panel):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._title = FittedLabel(1.2, 0.95, headline=True)
        self._chart = named(
            _DistancesCanvas(state),
            "distances_chart",
            _(LAYER_NAMES[Layer.DISTANCES]),
            _("How many points of each class lie at each distance. The line marks the k-th."),
        )
        self.setLayout(column(self._title, self._chart, spacing=0, grow=1))

    def refresh(self) -> None:
        self._title.show_text(_(LAYER_NAMES[Layer.DISTANCES]), self.state.theme.muted)
        self._chart.redraw()


class _DistancesCanvas(ChartCanvas):
    def sizeHint(self) -> QSize:
        return QSize(100, 190)

    def compose(self, renderer: RendererAgg) -> None:
        self.figure.set_facecolor(surround(self._state.theme))
        self.figure.patch.draw(renderer)
        draw_distances(self._pen(), self._state.picture)
