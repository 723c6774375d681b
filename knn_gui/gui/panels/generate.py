"""The recipe of generated data, beside the picture. Every control acts at once."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QDoubleSpinBox,
    QPushButton,
    QSlider,
    QSpinBox,
    QWidget,
)

from knn_gui.core.limits import MAX_CLASSES
from knn_gui.gui.commands.generating import GeneratingCommands
from knn_gui.gui.dialogs.base import reported
from knn_gui.gui.panels.base import Panel
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import (
    Choice,
    boxed,
    close_button,
    column,
    link_button,
    named,
    row,
    show_number,
    whole_box,
)
from knn_gui.gui.widgets.labels import plain_label
from knn_gui.messages import N_, _
from knn_gui.scene.generated.recipe import MAX_EXTRA, SEEDS, SHAPE_NAMES, Extra
from knn_gui.scene.generated.scenes import known_recipe, resampled
from knn_gui.scene.scene import Layer

_MOST_POINTS, _MOST_CELLS = 1_000_000, 5_000_000
"""A sample is made while the window waits."""
_ROUND = (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)
_SIZES = [*(each * 10**power for power in range(4) for each in _ROUND), 100_000]
_EXTRAS = [0, 1, 2, 3, 4, 5, 6, 8, *_SIZES[:21]]
_NOISES = [percent / 100 for percent in range(101)]
_WIDTH = 22
"""In digits."""


class GeneratePanel(Panel):
    def __init__(self, state: SharedState, commands: GeneratingCommands) -> None:
        super().__init__(state)
        shapes = [(shape, _(name)) for shape, name in SHAPE_NAMES.items()]
        kinds = [(Extra.NOISE, _("of pure noise")), (Extra.TURNED, _("by turning the plane"))]
        self._choices = {
            "shape": named(Choice(partial(self._set, "shape"), shapes), "", _("Shape")),
            "extra_as": named(
                Choice(partial(self._set, "extra_as"), kinds),
                "",
                _("Kind of extra features"),
                _("Noise drowns the distances. Turning the plane leaves them as they are."),
            ),
        }
        noise = QDoubleSpinBox(maximum=1, singleStep=0.05)
        noise.setKeyboardTracking(False)
        noise.valueChanged.connect(partial(self._set, "noise"))
        self._boxes: dict[str, QSpinBox | QDoubleSpinBox] = {"noise": noise}
        for name, low, high in (
            *(("size", 1, _MOST_POINTS), ("extra", 0, MAX_EXTRA)),
            *(("classes", 1, MAX_CLASSES), ("seed", 0, SEEDS - 1)),
        ):
            self._boxes[name] = whole_box(low, high, partial(self._set, name))
        self._sliders: dict[str, _SteppedSlider] = {}
        for name, control in (*self._choices.items(), *self._boxes.items()):
            control.setObjectName(f"generate_{name}")
        self._seldom = boxed(
            column(self._line("classes", _("Classes")), self._line("seed", _("Seed")))
        )

        again = named(QPushButton(), "draw_again_button", commands.again.iconText())
        again.setText(commands.again.toolTip())
        again.setStatusTip(commands.again.statusTip())
        again.setAutoRepeat(True)
        again.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        again.clicked.connect(commands.again.trigger)
        self._clear = link_button(
            "clear_ghosts_button", commands.clear.iconText(), commands.clear.trigger
        )
        self._truth = named(QCheckBox(_("Show the truth")), "generate_truth", _("Show the truth"))
        self._truth.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._truth.clicked.connect(partial(state.show_layer, Layer.TRUTH))
        close = close_button("close_generate", state.theme.muted, commands.generate.trigger)
        parts = (
            row(self._choices["shape"], close, spacing=2, grow=0),
            self._line("size", _("Points"), _SIZES),
            self._line("noise", _("Noise"), _NOISES),
            column(self._line("extra", _("Extra features"), _EXTRAS), self._choices["extra_as"]),
            self._seldom,
            self._truth,
            column(again, self._clear, spacing=2),
        )
        self.setLayout(column(*parts, None, spacing=12))
        self.setContentsMargins(12, 10, 10, 6)

    def refresh(self) -> None:
        scene = self.state.scene
        if (recipe := scene.data.recipe) is None:
            return
        digit = self.fontMetrics().horizontalAdvance("0")
        self.setFixedWidth(_WIDTH * digit + 22)
        for name, choice in self._choices.items():
            choice.show_value(getattr(recipe, name))
        for name, box in self._boxes.items():
            box.setFixedWidth((6 if name == "extra" else 8) * digit + 8)
            show_number(box, min(getattr(recipe, name), box.maximum()))
        for name, slider in self._sliders.items():
            slider.show_value(getattr(recipe, name))
        self._seldom.setVisible(not self.state.mode.presenting)
        self._truth.setChecked(Layer.TRUTH in scene.layers)
        self._clear.setEnabled(bool(scene.ghosts))

    def _line(self, name: str, title: str, steps: Sequence[float] = ()) -> QWidget:
        box = named(self._boxes[name], f"generate_{name}", title)
        box.setAlignment(Qt.AlignmentFlag.AlignRight)
        lines = column(row(plain_label(title, self.state.theme.muted), box, grow=0), spacing=1)
        if steps:
            box.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
            slider = _SteppedSlider(self.state, steps, partial(self._set, name))
            self._sliders[name] = named(slider, f"generate_{name}_slider", title)
            lines.addWidget(slider)
        return boxed(lines)

    def _set(self, name: str, value: Any) -> None:
        scene, recipe = self.state.scene, known_recipe(self.state.scene)
        most = {
            "size": _MOST_CELLS // (2 + recipe.extra),
            "extra": max(_MOST_CELLS // max(recipe.size, 1) - 2, 0),
        }
        if name in most and value > most[name]:
            value, note = most[name], _("Points times features can be at most {limit:,} here.")
            self.state.announced.emit(note.format(limit=_MOST_CELLS))
        if value != getattr(recipe, name):
            with reported(self):
                changed = resampled(scene, recipe.changed(**{name: value}))
                self.state.edit(N_("Generate points"), changed)
        self.refresh()


class _SteppedSlider(QSlider):
    """It goes through some ascending values. One drag is one undo step."""

    def __init__(
        self, state: SharedState, steps: Sequence[float], chosen: Callable[[float], None]
    ) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._steps = steps
        self.setMaximum(len(steps) - 1)
        self.setPageStep(len(steps) // 10)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.valueChanged.connect(lambda place: chosen(steps[place]))
        self.sliderPressed.connect(state.document.begin_gesture)
        self.sliderReleased.connect(state.document.end_gesture)

    def show_value(self, value: float) -> None:
        with QSignalBlocker(self):
            self.setValue(bisect_left(self._steps, value))
