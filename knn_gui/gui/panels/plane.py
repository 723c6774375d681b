"""Where more than two features vote: the choice of plane, and sliders for the hidden values."""

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QGridLayout, QSlider, QWidget

from knn_gui.core.arrays import Floats
from knn_gui.gui.commands.planes import PlaneCommands
from knn_gui.gui.panels.base import Panel
from knn_gui.gui.state import items
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import Choice, column, link_button, named, row
from knn_gui.gui.widgets.labels import FittedLabel
from knn_gui.messages import _, shortened
from knn_gui.messages.numbers import number
from knn_gui.scene import wording
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.jobs import Job, Same
from knn_gui.scene.planes import PLANES, PlaneKind

_MOST_SLIDERS, _SLIDERS_A_LINE = 8, 5
_LEAST_STEPS = 100


class PlaneBar(Panel):
    """Its height never changes, so that the picture below holds still."""

    def __init__(self, state: SharedState, commands: PlaneCommands) -> None:
        super().__init__(state)
        self._commands = commands
        options = [(kind, _(plane.title)) for kind, plane in PLANES.items()]
        self._choice = named(
            Choice(self._choose, options, again=True),
            "plane",
            _("Plane"),
            _("Which flat cut through all the features is shown. Choose it again to refit it."),
        )
        self._choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self._choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._note = FittedLabel(1.3, 0.95, name="plane_note")
        self._middle = link_button("plane_to_middle", _("To the mean"), commands.middle.trigger)
        self._middle.setStatusTip(commands.middle.statusTip())
        self.setLayout(row(self._choice, self._note, self._middle, spacing=10, grow=1))
        self.setContentsMargins(14, 6, 8, 0)

    def refresh(self) -> None:
        analysis = self.state.analysis
        if analysis.plane.hides_nothing:
            return
        self._choice.show_value(analysis.plane.basis.kind)
        for kind, action in self._commands.kinds.items():
            self._choice.allow(kind, action.isEnabled())
        self._note.set_lines(2.2 if self.state.mode.presenting else 1.3)
        self._note.show_text(wording.plane_note(analysis) or "", self.state.theme.muted)
        self._middle.setEnabled(self._commands.middle.isEnabled())

    def _choose(self, kind: PlaneKind) -> None:
        self._commands.kinds[kind].trigger()


def slider_features(analysis: Analysis) -> list[int]:
    """The features that vote but are on no axis, unless they are too many."""
    hidden = [each for each in analysis.scene.voting if each not in analysis.plane.features]
    return hidden if len(hidden) <= _MOST_SLIDERS else []


class HiddenValues(Panel):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._sliders = [_Slider(state, number) for number in range(_MOST_SLIDERS)]
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(18)
        self._grid.setVerticalSpacing(0)
        self._grid.setContentsMargins(0, 0, 0, 4)
        self.setLayout(self._grid)
        self._lay_out(0)

    def refresh(self) -> None:
        analysis = self.state.analysis
        scene, features = analysis.scene, slider_features(analysis)
        if len(features) != self._count:
            self._lay_out(len(features))
        if not features:
            return
        points = scene.data.points
        inputs = Same(points), tuple(features)
        spans = analysis.result(Job("spans", inputs, lambda progress: _spans(points[:, features])))
        values = analysis.plane.middle if scene.subject is None else scene.subject
        for slider, feature, span in zip(self._sliders, features, spans, strict=False):
            slider.show_feature(feature, float(values[feature]), span)

    def _lay_out(self, count: int) -> None:
        self._count: int = count
        across = max(count, 1) if count <= _SLIDERS_A_LINE else (count + 1) // 2
        for place, slider in enumerate(self._sliders):
            self._grid.addWidget(slider, *divmod(place, across))
            slider.setVisible(place < count)


def _spans(values: Floats) -> Floats:
    """The least and the greatest of each column."""
    if not len(values):
        return np.tile((0.0, 10.0), (values.shape[1], 1))
    return np.column_stack([values.min(axis=0), values.max(axis=0)])


class _Slider(QWidget):
    """It runs over the data's own range, in round steps."""

    def __init__(self, state: SharedState, place: int) -> None:
        super().__init__()
        self._state, self._feature = state, 0
        self._first, self._decimals = 0.0, 0
        self._label = FittedLabel(1.1, 0.92, name=f"hidden_label_{place}")
        self._slider = named(
            QSlider(Qt.Orientation.Horizontal),
            f"hidden_{place}",
            _("Hidden value"),
            _("A value of the query that is on no axis. Changing it shifts the plane."),
        )
        self._slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._slider.valueChanged.connect(self._set)
        self._slider.sliderPressed.connect(state.document.begin_gesture)
        self._slider.sliderReleased.connect(state.document.end_gesture)
        self.setLayout(column(self._label, self._slider, spacing=0))

    def show_feature(self, feature: int, value: float, span: Floats) -> None:
        scene, theme = self._state.scene, self._state.theme
        low, high = span if span[1] - span[0] > 1e-100 else span + (-1, 1) * (1 + abs(span) / 2)
        self._feature, self._decimals = (
            feature,
            -int(np.floor(np.log10((high - low) / _LEAST_STEPS))),
        )
        step = 10.0**-self._decimals
        self._first = float(np.floor(low / step))
        last = int(np.ceil(high / step) - self._first)
        with QSignalBlocker(self._slider):
            self._slider.setRange(0, last)
            self._slider.setPageStep(max(last // 10, 1))
            self._slider.setValue(round(min(max(value / step - self._first, 0), last)))
        is_free = scene.active is not None and scene.examined is None
        self._slider.setEnabled(is_free)
        name = shortened(scene.data.features[feature])
        self._slider.setAccessibleName(name)
        self._label.show_text(f"{name} = {number(value)}", theme.ink if is_free else theme.muted)

    def _set(self, position: int) -> None:
        value = round((self._first + position) * 10.0**-self._decimals, self._decimals) + 0.0
        if query := items.subject_of(self._state.scene):
            items.move(self._state, query, [self._feature], np.array([value]))
