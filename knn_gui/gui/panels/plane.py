"""Where more than two features vote: the choice of plane, and sliders for the hidden values."""

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QGridLayout, QSlider, QWidget

from knn_gui.core.arrays import Floats
from knn_gui.gui.commands.planes import PlaneCommands
from knn_gui.gui.dialogs.coordinates import show_category
from knn_gui.gui.panels.base import Panel
from knn_gui.gui.state import items
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import Choice, column, link_button, named, row
from knn_gui.gui.widgets.labels import FittedLabel
from knn_gui.messages import _, shortened
from knn_gui.scene import wording
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.jobs import Job, Same
from knn_gui.scene.planes import PLANES, PlaneKind
from knn_gui.scene.variables import Variable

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
        for control in (self._choice, self._middle):
            control.setVisible(analysis.scene.is_cut)
        if analysis.basis:
            self._choice.show_value(analysis.basis.kind)
        for kind, action in self._commands.kinds.items():
            self._choice.allow(kind, action.isEnabled())
        self._note.set_lines(2.2 if self.state.mode.presenting else 1.3)
        self._note.show_text(wording.plane_note(analysis) or "", self.state.theme.muted)
        self._middle.setEnabled(self._commands.middle.isEnabled())

    def _choose(self, kind: PlaneKind) -> None:
        self._commands.kinds[kind].trigger()


def hidden_variables(analysis: Analysis) -> list[Variable]:
    """Those that vote but are on no axis, unless they are too many."""
    voting, shown = analysis.scene.voting_variables, analysis.plane.features
    hidden = [each for each in voting[: _MOST_SLIDERS + 3] if each.first not in shown]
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
        scene, variables = analysis.scene, hidden_variables(analysis)
        features = [each.first for each in variables]
        if len(features) != self._count:
            self._lay_out(len(features))
        if not features:
            return
        points = scene.data.points
        inputs = Same(points), tuple(features)
        spans = analysis.result(Job("spans", inputs, lambda progress: _spans(points[:, features])))
        values = analysis.plane.middle if scene.subject is None else scene.subject
        for slider, variable, span in zip(self._sliders, variables, spans, strict=False):
            slider.show_value(variable, values, span)

    def _lay_out(self, count: int) -> None:
        self._count: int = count
        across = max(count, 1) if count <= _SLIDERS_A_LINE else (count + 1) // 2
        for place, slider in enumerate(self._sliders):
            self._grid.addWidget(slider, *divmod(place, across))
            self._grid.setColumnStretch(place, int(place < across))
            slider.setVisible(place < count)


def _spans(values: Floats) -> Floats:
    """The least and the greatest of each column."""
    if not len(values):
        return np.tile((0.0, 10.0), (values.shape[1], 1))
    return np.column_stack([values.min(axis=0), values.max(axis=0)])


class _Slider(QWidget):
    """It runs over the data's own range, in round steps. A category has a list in its place."""

    def __init__(self, state: SharedState, place: int) -> None:
        super().__init__()
        self._state, self._variable = state, Variable("", 0)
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
        self._choice = named(
            Choice(self._choose),
            f"hidden_choice_{place}",
            _("Hidden value"),
            self._slider.statusTip(),
        )
        self._choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(column(self._label, self._slider, self._choice, None, spacing=0))

    def show_value(self, variable: Variable, row: Floats, span: Floats) -> None:
        scene, theme, self._variable = self._state.scene, self._state.theme, variable
        is_free = scene.active is not None and scene.examined is None
        name = shortened(variable.name)
        control = self._choice if variable.values else self._slider
        for each in (self._choice, self._slider):
            each.setVisible(each is control)
        control.setEnabled(is_free)
        control.setAccessibleName(name)
        if variable.values:
            show_category(self._choice, variable, row)
            text = wording.category_text(variable, row)
        else:
            self._place(float(row[variable.first]), span)
            text = f"{name} = {variable.texts(row[None])[0]}"
        self._label.show_text(text, theme.ink if is_free else theme.muted)

    def _place(self, value: float, span: Floats) -> None:
        low, high = span if span[1] - span[0] > 1e-100 else span + (-1, 1) * (1 + abs(span) / 2)
        self._decimals = -int(np.floor(np.log10((high - low) / _LEAST_STEPS)))
        step = 10.0**-self._decimals
        self._first = float(np.floor(low / step))
        last = int(np.ceil(high / step) - self._first)
        with QSignalBlocker(self._slider):
            self._slider.setRange(0, last)
            self._slider.setPageStep(max(last // 10, 1))
            self._slider.setValue(round(min(max(value / step - self._first, 0), last)))

    def _set(self, position: int) -> None:
        value = round((self._first + position) * 10.0**-self._decimals, self._decimals) + 0.0
        if query := items.subject_of(self._state.scene):
            items.move(self._state, query, self._variable.features, np.array([value]))

    def _choose(self, code: int) -> None:
        if query := items.subject_of(self._state.scene):
            items.choose_value(self._state, query, self._variable, code)
