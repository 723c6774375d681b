"""The controls for k and for the other settings of the classifier."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from knn_gui.core.limits import MAX_K
from knn_gui.core.settings import MAX_P, MIN_P, Metric
from knn_gui.gui.panels.base import Panel
from knn_gui.gui.panels.k_slider import KSlider
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import Choice, named, row, show_number, whole_box
from knn_gui.gui.widgets.labels import plain_label
from knn_gui.gui.widgets.style import base_font
from knn_gui.messages import _
from knn_gui.scene import wording


class KBar(Panel):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        hint = _("How many neighbours vote. Left and Right step it.")
        self._box = named(whole_box(1, MAX_K, state.set_k), "k_box", _("k"), hint)
        self._box.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._slider = named(
            KSlider(state.picture),
            "k_slider",
            _("k"),
            _("The ribbon shows the class that wins at each k. Hatching marks a tie."),
        )
        self._slider.valueChanged.connect(state.set_k)
        self._slider.sliderPressed.connect(state.document.begin_gesture)
        self._slider.sliderReleased.connect(state.document.end_gesture)
        self._letter = plain_label("k")
        font = base_font(1.5)
        self._box.setFont(font)
        self._box.setFixedWidth(self._box.sizeHint().width())
        font.setBold(True)
        self._letter.setFont(font)
        self.setLayout(row(self._letter, self._box, self._slider, grow=2))

    def refresh(self) -> None:
        scene, presenting = self.state.scene, self.state.mode.presenting
        top = self.state.largest_k
        for control in (self._box, self._slider):
            if (control.maximum(), control.value()) != (top, min(scene.settings.k, top)):
                with QSignalBlocker(control):
                    control.setMaximum(top)
                    control.setValue(scene.settings.k)
        self._letter.setVisible(not presenting)
        self._box.setVisible(not presenting)
        self._slider.show_picture(self.state.picture)


class SettingsBar(Panel):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._choices: dict[str, Choice] = {}
        self._p = QDoubleSpinBox(minimum=MIN_P, maximum=MAX_P, singleStep=0.5)
        self._p.setKeyboardTracking(False)
        self._p.setPrefix("p = ")
        named(
            self._p, "p", _("Minkowski exponent"), _("1 is Manhattan and 2 is Euclidean distance.")
        )
        self._p.valueChanged.connect(partial(self._set, "p"))
        metric = self._choice(
            "metric", _("Distance"), wording.METRIC_NAMES, _("What “near” means.")
        )
        weights = self._choice(
            "weights",
            _("Votes"),
            wording.WEIGHTS_NAMES,
            _("Whether nearer neighbours count for more."),
        )
        scaling = self._choice(
            "scaling",
            _("Scaling"),
            wording.SCALING_NAMES,
            _("Puts the features on a common scale."),
        )
        ties = self._choice(
            "ties", _("Ties"), wording.TIES_NAMES, _("Which class wins a tied vote.")
        )
        self.setLayout(row(*metric, self._p, None, *weights, None, *scaling, None, *ties))

    def refresh(self) -> None:
        settings = self.state.scene.settings
        for name, choice in self._choices.items():
            choice.show_value(getattr(settings, name))
        show_number(self._p, settings.p)
        self._p.setVisible(settings.metric is Metric.MINKOWSKI)

    def _choice(self, name: str, title: str, names: Mapping[Any, str], hint: str) -> list[QWidget]:
        choice = Choice(
            partial(self._set, name), [(value, _(text)) for value, text in names.items()]
        )
        choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self._choices[name] = named(choice, name, title, hint)
        return [plain_label(title, self.state.theme.muted), choice]

    def _set(self, name: str, value: object) -> None:
        self.state.set_settings(**{name: value})
