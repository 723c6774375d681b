"""The choices of the export dialog. Only those that apply to the chosen figure are shown."""

from dataclasses import replace
from enum import Enum
from typing import Any, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QDoubleSpinBox,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QWidget,
)

from knn_gui.core.limits import MAX_FRAMES
from knn_gui.core.splits import Method
from knn_gui.figures.export.options.request import (
    MAX_PACE,
    MAX_SIDE,
    MIN_PACE,
    MIN_SIDE,
    Format,
    Preset,
    Request,
    Subject,
)
from knn_gui.figures.export.options.scenes import captioned, why_not_shown
from knn_gui.figures.style import Size
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import Choice, boxed, column, named, row, show_number, whole_box
from knn_gui.gui.widgets.labels import as_tooltip, plain_label
from knn_gui.messages import N_, _
from knn_gui.scene import wording
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.comparison import Comparison
from knn_gui.scene.generated.recipe import MAX_GHOSTS
from knn_gui.scene.scene import Layer, Lesson, in_language
from knn_gui.teaching.explain import explain

_Widget = TypeVar("_Widget", bound=QWidget)


class FigureKind(Enum):
    PICTURE = N_("Picture")
    COMPARISON = N_("Comparison, side by side")
    SWEEP = N_("Animation over k")
    STEP = N_("One step of Explain")
    STEPS = N_("All steps of Explain")
    SAMPLES = N_("Animation of drawing again")
    FOLDS = N_("Each fold in turn")
    CURVE = N_("Error curve")
    DISTANCES = N_("Distances from the query")
    CONFUSION = N_("Confusion matrix")
    NEIGHBOURS = N_("Images of the neighbours")
    MISTAKES = N_("Images of the mistakes")
    LESSON = N_("Whole lesson, a page a scene")


_SUBJECTS = {
    FigureKind.STEPS: Subject.STEPS,
    FigureKind.FOLDS: Subject.FOLDS,
    FigureKind.CURVE: Subject.CURVE,
    FigureKind.DISTANCES: Subject.DISTANCES,
    FigureKind.CONFUSION: Subject.CONFUSION,
    FigureKind.NEIGHBOURS: Subject.NEIGHBOURS,
    FigureKind.MISTAKES: Subject.MISTAKES,
}
_STILL = (Format.PNG, Format.SVG, Format.PDF)
_FORMATS = {
    FigureKind.SWEEP: (Format.GIF,),
    FigureKind.SAMPLES: (Format.GIF,),
    FigureKind.FOLDS: (Format.GIF, Format.PDF),
    FigureKind.STEPS: (Format.GIF, Format.PDF),
    FigureKind.LESSON: (Format.PDF,),
}
_PRESETS = {
    Preset.PAPER: N_("Paper"),
    Preset.SLIDE: N_("Slide"),
    Preset.GREYSCALE: N_("Greyscale"),
    Preset.DARK: N_("Dark"),
}
_COMPARED = {"metric": N_("Distance"), "weights": N_("Weights"), "scaling": N_("Scaling")}
_SWEPT_TO = 25
_WITHOUT_CHARTS = FigureKind.COMPARISON, FigureKind.STEP, FigureKind.STEPS


class ExportForm(QWidget):
    changed = Signal()

    def __init__(self, state: SharedState, last: Request) -> None:
        super().__init__()
        self._scene, self._lesson = state.settled_scene, state.document.lesson
        self._analysis = state.analysis.following(self._scene)
        self._form = QFormLayout()
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._add_figure_rows()
        self._add_file_rows(last)
        self._layers = {
            layer: self._tick(f"layer_{layer}", _(name), layer in self._scene.layers)
            for layer, name in wording.LAYER_NAMES.items()
        }
        heading = plain_label(_("Layers"), state.theme.muted)
        self._layer_group = boxed(column(heading, _in_pairs(list(self._layers.values()))))
        # The room stays when the layers go, so that the preview does not jump.
        policy = self._layer_group.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._layer_group.setSizePolicy(policy)
        self.setLayout(column(self._form, self._layer_group, None, spacing=12))
        self._change_kind()

    def chosen(self) -> tuple[Lesson, Request]:
        """What to export and how, or a KnnError that says what is wrong with the choices."""
        kind, setting = self._kind.value, self._setting.value
        ticked = [value for value, box in self._values.get(setting, {}).items() if box.isChecked()]
        compared = {setting: self._compared_ks.text() if setting == "k" else ticked}
        request = Request.checked(
            self._format.value,
            figure=_SUBJECTS.get(kind),
            size=None if self._automatic.isChecked() else [box.value() for box in self._sides],
            preset=self._preset.value,
            transparent=self._transparent.isChecked() and not self._is_animated,
            compare=compared if kind is FigureKind.COMPARISON else None,
            sweep=self._swept_ks.text() if kind is FigureKind.SWEEP else None,
            pace=self._pace.value() if self._is_animated else None,
            draw_again=self._draws.value() if kind is FigureKind.SAMPLES else None,
        )
        if kind is FigureKind.LESSON:
            return self._lesson, request
        return Lesson((self._chosen_analysis().scene,)), request

    def show_size(self, size: Size) -> None:
        """The size that suits the figure, which is where a size of one's own starts from."""
        if self._automatic.isChecked():
            for box, side in zip(self._sides, size, strict=True):
                show_number(box, side)

    @property
    def _is_animated(self) -> bool:
        return self._format.value is Format.GIF

    def _chosen_analysis(self) -> Analysis:
        layers = frozenset(layer for layer, box in self._layers.items() if box.isChecked())
        scene = replace(captioned(self._scene, self._caption.text()), layers=layers, step=None)
        if self._kind.value in (FigureKind.STEP, FigureKind.STEPS):
            scene = replace(scene, step=self._step.value, concealed=False)
        if self._kind.value is FigureKind.SAMPLES:
            scene = replace(scene, ghosts=0)
        return self._analysis.following(scene)

    def _add_figure_rows(self) -> None:
        scene, steps = self._scene, explain(self._analysis)
        rows, testable = scene.voter_count, self._analysis.testable_k
        possible = {
            FigureKind.COMPARISON: rows > 1,
            FigureKind.SWEEP: rows > 1,
            FigureKind.STEP: steps,
            FigureKind.STEPS: steps,
            FigureKind.SAMPLES: scene.data.recipe,
            FigureKind.FOLDS: testable and scene.plan.method is Method.FOLDS,
            FigureKind.CURVE: testable,
            FigureKind.DISTANCES: self._analysis.vote,
            FigureKind.CONFUSION: testable,
            FigureKind.NEIGHBOURS: scene.data.image and steps,
            FigureKind.MISTAKES: scene.data.image and testable,
            FigureKind.LESSON: len(self._lesson.scenes) > 1,
        }
        kinds = [(kind, _(kind.value)) for kind in FigureKind if possible.get(kind, True)]
        self._kind = self._add("figure", _("Figure"), Choice(self._change_kind, kinds))
        settings = [("k", "k"), *((name, _(title)) for name, title in _COMPARED.items())]
        self._setting = self._add("compared", _("Compare"), Choice(self._change, settings))
        ks = Comparison.usual("k", rows).values
        self._compared_ks = self._add_ks("compared_ks", ", ".join(map(str, ks)))
        self._values: dict[str, dict[Any, QCheckBox]] = {}
        self._value_rows = {}
        for setting, title in _COMPARED.items():
            usual = Comparison.usual(setting, rows).values
            boxes = self._values[setting] = {
                value: self._tick(f"compare_{value}", _(name), value in usual)
                for value, name in wording.CHOICE_NAMES[setting].items()
            }
            group = named(boxed(_in_pairs(list(boxes.values()))), f"{setting}_values", _(title))
            self._form.addRow("", group)
            self._value_rows[setting] = group
        self._swept_ks = self._add_ks("swept_ks", f"1..{min(rows, _SWEPT_TO)}")
        self._draws = self._add(
            "draws", _("New samples"), whole_box(1, MAX_FRAMES - 1, self._change)
        )
        show_number(self._draws, MAX_GHOSTS)
        titles = [(step.index, f"{step.index + 1}. {step.title}") for step in steps]
        self._step = self._add("step", _("Step"), Choice(self._change, titles))
        if steps and scene.step is not None and not scene.concealed:
            self._kind.show_value(FigureKind.STEP)
            self._step.show_value(min(scene.step, len(steps) - 1))
        pace = QDoubleSpinBox(minimum=MIN_PACE, maximum=MAX_PACE, singleStep=0.1)
        self._pace = self._add("pace", _("Seconds a frame"), pace)

    def _add_file_rows(self, last: Request) -> None:
        self._format = self._add("format", _("Format"), Choice(self._change, [(last.format, "")]))
        presets = [(preset, _(name)) for preset, name in _PRESETS.items()]
        self._preset = self._add("preset", _("Look"), Choice(self._change, presets))
        self._preset.show_value(last.preset)
        self._sides = [
            named(whole_box(MIN_SIDE, MAX_SIDE, self._change), name, title)
            for name, title in (("width", _("Width")), ("height", _("Height")))
        ]
        for box, side in zip(self._sides, last.size or last.preset.size, strict=True):
            box.setKeyboardTracking(True)
            show_number(box, side)
        self._automatic = self._tick("automatic_size", _("Automatic"), last.size is None)
        width, height = self._sides
        self._form.addRow(_("Size"), row(width, plain_label("×"), height, self._automatic, None))
        self._transparent = self._tick("transparent", _("Transparent background"), last.transparent)
        self._form.addRow("", self._transparent)
        self._caption = self._add(
            "caption", _("Caption"), QLineEdit(in_language(self._scene.caption))
        )
        self._caption.setCursorPosition(0)
        self._caption.textEdited.connect(self._change)

    def _add(self, name: str, title: str, control: _Widget) -> _Widget:
        self._form.addRow(title, named(control, name, title))
        return control

    def _add_ks(self, name: str, text: str) -> QLineEdit:
        edit = QLineEdit(text)
        edit.textEdited.connect(self._change)
        return self._add(name, _("Values of k"), edit)

    def _tick(self, name: str, text: str, checked: bool) -> QCheckBox:
        box = named(QCheckBox(text), name, text)
        box.setChecked(checked)
        box.toggled.connect(self._change)
        return box

    def _change_kind(self, _value: object = None) -> None:
        kind, before = self._kind.value, self._format.value
        formats = _FORMATS.get(kind, _STILL)
        self._format.offer((format, format.upper()) for format in formats)
        self._format.show_value(before if before in formats else formats[0])
        self._pace.setValue(_SUBJECTS.get(kind, Subject.PICTURE).usual_pace)
        self._change()

    def _change(self, _value: object = None) -> None:
        kind = self._kind.value
        compared = self._setting.value if kind is FigureKind.COMPARISON else None
        for control, applies in (
            (self._setting, compared is not None),
            (self._compared_ks, compared == "k"),
            *((group, compared == setting) for setting, group in self._value_rows.items()),
            (self._swept_ks, kind is FigureKind.SWEEP),
            (self._draws, kind is FigureKind.SAMPLES),
            (self._step, kind is FigureKind.STEP),
            (self._pace, self._is_animated),
            (self._caption, kind is not FigureKind.LESSON),
            (self._transparent, not self._is_animated),
        ):
            self._form.setRowVisible(control, applies)
        for side in self._sides:
            side.setEnabled(not self._automatic.isChecked())
        has_plot = _SUBJECTS.get(kind, Subject.PICTURE).has_plot
        self._layer_group.setVisible(has_plot and kind is not FigureKind.LESSON)
        analysis = self._chosen_analysis()
        for layer, box in self._layers.items():
            reason = why_not_shown(analysis, layer)
            has_room = layer not in (Layer.CURVE, Layer.DISTANCES) or kind not in _WITHOUT_CHARTS
            box.setEnabled(has_room and not reason)
            box.setToolTip(as_tooltip(reason or ""))
        self.changed.emit()


def _in_pairs(boxes: list[QCheckBox]) -> QGridLayout:
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setVerticalSpacing(3)
    rows = -(-len(boxes) // 2)
    for index, box in enumerate(boxes):
        grid.addWidget(box, index % rows, index // rows)
    return grid
