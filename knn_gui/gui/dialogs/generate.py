"""Making up points, with controls whose effect shows in the window at once."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFormLayout, QSlider, QWidget

from knn_gui.core.limits import MAX_CLASSES
from knn_gui.core.splits import Method
from knn_gui.gui.dialogs.base import Dialog, reported
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import Choice, named, show_number, whole_box
from knn_gui.messages import N_, _
from knn_gui.scene.generators import SHAPE_NAMES, Recipe, Shape, generate
from knn_gui.scene.scene import Scene

_MOST_POINTS = 1_000_000


def generate_points(parent: QWidget, state: SharedState) -> None:
    """All that is tried in the dialog makes one undo step, or none if it is cancelled."""
    state.document.begin_gesture()
    if _Generator(parent, state).ask():
        state.document.end_gesture()
    else:
        state.document.cancel_gesture()


class _Generator(Dialog):
    def __init__(self, parent: QWidget, state: SharedState) -> None:
        super().__init__(parent, "generate_dialog", _("Generate points"))
        self._state, self._start = state, state.scene
        self._recipe = recipe = Recipe(Shape.MOONS)
        shapes = [(shape, _(name)) for shape, name in SHAPE_NAMES.items()]
        shape = Choice(lambda shape: self._change(shape=shape), shapes)
        shape.show_value(recipe.shape)
        size = whole_box(1, _MOST_POINTS, lambda size: self._change(size=size))
        size.setStepType(size.StepType.AdaptiveDecimalStepType)
        classes = whole_box(1, MAX_CLASSES, lambda classes: self._change(classes=classes))
        seed = whole_box(0, 999_999, lambda seed: self._change(seed=seed))
        for box, value in ((size, recipe.size), (classes, recipe.classes), (seed, recipe.seed)):
            show_number(box, value)
        noise = QSlider(Qt.Orientation.Horizontal)
        noise.setMaximum(100)
        noise.setValue(round(recipe.noise * 100))
        noise.valueChanged.connect(lambda percent: self._change(noise=percent / 100))
        form = QFormLayout()
        for name, title, control in (
            ("shape", _("Shape"), shape),
            ("size", _("Number of points"), size),
            ("noise", _("Noise"), noise),
            ("classes", _("Number of classes"), classes),
            ("seed", _("Seed"), seed),
        ):
            form.addRow(title, named(control, name, title))
        self.lay_out(form)
        self.setMinimumWidth(300)
        # Beside the picture, not over it.
        self.move(parent.mapToGlobal(parent.rect().topRight()) + QPoint(-320, 220))
        self._show(refit=True)

    def _change(self, **changes: Any) -> None:
        self._recipe = replace(self._recipe, **changes)
        self._show(refit="shape" in changes or "classes" in changes)

    def _show(self, refit: bool) -> None:
        start = self._start
        method = start.plan.method if start.test_data is None else Method.LEAVE_ONE_OUT
        scene = replace(
            Scene.of(generate(self._recipe)),
            settings=start.settings,
            plan=replace(start.plan, method=method, held=None),
            layers=start.layers,
            caption=start.caption,
            view=None if refit else self._state.scene.view,
        )
        with reported(self):
            self._state.edit(N_("Generate points"), scene)
