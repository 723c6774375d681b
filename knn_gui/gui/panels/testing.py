"""The test: how it is made, its error rate and its confusion matrix."""

from PySide6.QtWidgets import QCheckBox

from knn_gui.core.splits import Method
from knn_gui.gui.dialogs.base import reported
from knn_gui.gui.panels.base import Panel
from knn_gui.gui.panels.confusion import ConfusionPanel, next_among
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.storage.second_tables import choose_test_file
from knn_gui.gui.widgets.controls import (
    Choice,
    column,
    link_button,
    named,
    row,
    show_number,
    whole_box,
)
from knn_gui.gui.widgets.labels import FittedLabel
from knn_gui.messages import N_, _
from knn_gui.scene import edits, wording
from knn_gui.scene.planes import PlaneKind
from knn_gui.scene.scene import Layer

_MOST_FOLDS = 1000
_IN_ORDER = -1
"""The seed box's value for no shuffling."""


class TestPanel(Panel):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        methods = [(method, _(name)) for method, name in wording.METHOD_NAMES.items()]
        self._method = named(Choice(self._choose_method, methods), "test_method", _("Test method"))
        self._folds = named(
            whole_box(2, _MOST_FOLDS, self._set_folds), "folds", _("Number of folds")
        )
        self._percent = named(whole_box(1, 99, self._set_percent), "holdout", _("Share held out"))
        self._percent.setSuffix("%")
        self._seed = named(
            whole_box(_IN_ORDER, 2**31 - 1, self._set_seed),
            "test_seed",
            _("Seed"),
            _("The seed of the shuffle. Step below 0 to take the rows in order."),
        )
        self._seed.setPrefix(_("seed") + " ")
        self._seed.setSpecialValueText(_("in order"))
        self._seed.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 12)
        self._other_file = link_button("test_file", _("Choose…"), self._choose_file)
        self._each_fold = link_button("show_folds", _("Show each"), self._show_folds)
        self._each_fold.setStatusTip(
            _("Hold out one fold after another, and see its points, regions and error.")
        )
        self._rate = FittedLabel(1.5, 1.1, headline=True, name="error_rate")
        self._marks = named(QCheckBox(_("Mark mistakes")), "mark_errors", _("Mark mistakes"))
        self._marks.clicked.connect(lambda shown: state.show_layer(Layer.ERRORS, shown))
        self._next = link_button("next_mistake", _("Show a mistake"), self._examine_next)
        self._close_up = link_button("mistake_close_up", _("Close-up"), self._open_close_up)
        self._close_up.setStatusTip(
            _("Show the mistake between the two classes that contend for it.")
        )
        self.matrix = ConfusionPanel(state)
        plan = row(self._method, self._folds, self._percent, self._seed, self._other_file, grow=0)
        for optional in (self._folds, self._percent, self._seed, self._other_file, self._each_fold):
            optional.hide()
        plan.setContentsMargins(0, 6, 0, 0)
        marks = row(self._marks, None, self._next, self._close_up, spacing=0)
        self.setLayout(
            column(
                plan,
                row(self._rate, self._each_fold, grow=0),
                marks,
                self.matrix,
                spacing=3,
                grow=3,
            )
        )

    def refresh(self) -> None:
        state, scene = self.state, self.state.scene
        plan = scene.plan
        self._method.show_value(plan.method)
        show_number(self._folds, plan.folds)
        show_number(self._percent, round(plan.fraction * 100))
        show_number(self._seed, min(plan.seed, self._seed.maximum()) if plan.shuffle else _IN_ORDER)
        self._folds.setVisible(plan.method is Method.FOLDS)
        self._percent.setVisible(plan.method is Method.HOLDOUT)
        self._seed.setVisible(plan.method in (Method.FOLDS, Method.HOLDOUT))
        self._other_file.setVisible(plan.method is Method.FILE)
        self._each_fold.setVisible(plan.method is Method.FOLDS and scene.fold is None)
        self._each_fold.setEnabled(bool(state.analysis.testable_k))
        self._marks.setChecked(Layer.ERRORS in scene.layers)

        result = state.picture.test_result
        show_error_rate(self._rate, state)
        self._next.setEnabled(bool(result and result.errors[0]))
        self._close_up.setVisible(not scene.hides_nothing)
        self._close_up.setEnabled(self._next.isEnabled())

    def _choose_method(self, method: Method) -> None:
        if method is Method.FILE:
            self._choose_file()
        else:
            self._set_plan(method=method)

    def _choose_file(self) -> None:
        with reported(self):
            choose_test_file(self, self.state)
        self.refresh()

    def _show_folds(self) -> None:
        with reported(self):
            self.state.show_fold(0)

    def _set_folds(self, folds: int) -> None:
        self._set_plan(folds=folds)

    def _set_percent(self, percent: int) -> None:
        self._set_plan(fraction=percent / 100)

    def _set_seed(self, seed: int) -> None:
        self._set_plan(seed=max(seed, 0), shuffle=seed != _IN_ORDER)

    def _set_plan(self, **changes: object) -> None:
        with reported(self):
            self.state.edit(N_("Change the test"), edits.set_plan(self.state.scene, **changes))

    def _examine_next(self) -> None:
        """Go round the misclassified points, one a click."""
        if (row := self._mistake(skip_the_one_shown=True)) is not None:
            self.state.document.look(edits.examining(self.state.scene, row))

    def _open_close_up(self) -> None:
        if (row := self._mistake(skip_the_one_shown=False)) is not None:
            with reported(self):
                scene = edits.examining(self.state.scene, row).on_plane(PlaneKind.CLOSE_UP)
                self.state.edit(N_("Choose the plane"), scene)

    def _mistake(self, skip_the_one_shown: bool) -> int | None:
        result = self.state.picture.test_result
        if result is None:
            return None
        return next_among(self.state.scene, result.mistakes, skip_the_one_shown)


def show_error_rate(label: FittedLabel, state: SharedState) -> None:
    result, analysis = state.picture.test_result, state.analysis
    if result:
        text = _("{test}: {error}").format(
            test=f"k = {result.ks[0]}", error=wording.error_phrase(result)
        )
    elif analysis.testable_k:
        text = _("Stopped.") if state.pane.is_stopped(analysis.test_job()) else _("Measuring…")
    else:
        text = wording.untested_note(state.scene)
    label.show_text(text, state.theme.ink if result else state.theme.muted)
