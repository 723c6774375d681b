"""Which features are shown and which vote: their table, and notices with a one-click remedy."""

from PySide6.QtGui import QColor

from knn_gui.figures.theme import mixed
from knn_gui.gui.dialogs.base import reported
from knn_gui.gui.dialogs.coordinates import enter_value, value_cell
from knn_gui.gui.panels.base import Panel
from knn_gui.gui.state import items
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import Choice, boxed, column, link_button, named, row
from knn_gui.gui.widgets.labels import FittedLabel, plain_label
from knn_gui.gui.widgets.table import Cell, TableView
from knn_gui.messages import N_, KnnError, _, shortened
from knn_gui.messages.numbers import percent
from knn_gui.scene import edits, wording
from knn_gui.scene.swamping import offered_scaling, scaling_job, swamping_feature


class FeaturesPanel(Panel):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._variables: object = None
        self._across = named(Choice(self._choose_x), "x_axis", _("Feature along x"))
        self._up = named(Choice(self._choose_y), "y_axis", _("Feature along y"))
        self._table = named(
            TableView(),
            "feature_table",
            _("Features"),
            _("Tick the features that vote. Double-click a name or a value to change it."),
        )
        self._table.edited.connect(self._edit)
        axes = row(plain_label("x"), self._across, plain_label("y"), self._up)
        axes.setStretch(1, 1)
        axes.setStretch(3, 1)
        axes.setContentsMargins(0, 6, 0, 0)
        self._axes = boxed(axes)
        self.setLayout(column(self._axes, self._table, grow=1))

    def refresh(self) -> None:
        picture, theme = self.state.picture, self.state.theme
        scene, vote = picture.scene, picture.analysis.vote
        variables = scene.data.variables
        if variables is not self._variables:
            self._variables = variables
            options = [(each.first, shortened(each.name)) for each in variables if not each.values]
            self._across.offer(options)
            self._up.offer([*options, (None, _("nothing (a strip)"))])
        self._axes.setVisible(bool(scene.axes))
        if scene.axes:
            self._across.show_value(scene.axes[0])
            self._up.show_value(scene.axes[1] if len(scene.axes) == 2 else None)
        subject = items.subject_of(scene)
        values = vote.point if vote else subject.table_in(scene)[subject.index] if subject else None
        parts = wording.by_variable(scene, vote.feature_shares).tolist() if vote else []
        shares = dict(zip((each.first for each in scene.voting_variables), parts, strict=False))

        def make(line: int, column: int) -> Cell:
            name, feature = variables[line].name, variables[line].first
            if column == 0:
                return Cell(
                    shortened(name), left=True, editable=name, ticked=feature in scene.voting
                )
            if column == 1 and values is not None:
                return value_cell(variables[line], values, subject is not None)._replace(left=False)
            if column == 2 and feature in shares:
                paper = QColor(mixed(theme.paper, theme.accent, round(0.4 * shares[feature], 2)))
                return Cell(percent(shares[feature], 1.0), paper=paper)
            return Cell()

        headers = [Cell(_("voting"), left=True), Cell(_("value")), Cell(_("share of distance"))]
        self._table.show_cells(
            headers, [14, 10 if scene.data.categories else 6, 13], len(variables), make
        )

    def _choose_x(self, feature: int) -> None:
        axes = self.state.scene.axes
        self._set_axes(axes[::-1] if feature in axes else (feature, *axes[1:]))

    def _choose_y(self, feature: int | None) -> None:
        axes = self.state.scene.axes
        self._set_axes(
            axes[:1] if feature is None else axes[::-1] if feature in axes else (axes[0], feature)
        )

    def _set_axes(self, axes: tuple[int, ...]) -> None:
        self.state.edit(N_("Choose axes"), edits.set_axes(self.state.scene, axes))
        self.refresh()

    def _edit(self, line: int, column: int, entered: str | int) -> None:
        scene, variables = self.state.scene, self.state.scene.data.variables
        with reported(self):
            if isinstance(entered, bool):
                voting = set(scene.voting) ^ set(variables[line].features)
                if not voting:
                    raise KnnError(_("At least one feature must vote."), _("Tick another first."))
                self.state.edit(N_("Choose features"), edits.set_voting(scene, voting))
            elif column == 0:
                names = [str(entered) if i == line else v.name for i, v in enumerate(variables)]
                self.state.edit(N_("Rename features"), edits.rename_variables(scene, names))
            elif subject := items.subject_of(scene):
                enter_value(self.state, subject, variables[line], entered)


class Notices(Panel):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._features = plain_label(wrap=True, name="features_note")
        self._swamping = FittedLabel(3.0, name="swamping_note")
        self._fitting = plain_label(wrap=True, name="space_note")
        self._use_all = link_button("use_all_features", _("Use all"), self._vote_with_all)
        self._use_shown = link_button(
            "use_shown_features", _("Use these two"), self._vote_with_shown
        )
        scale = link_button("scale_features", _("Scale them"), self._scale)
        self._features_row = boxed(row(self._features, self._use_all, self._use_shown, grow=0))
        self._swamping_row = boxed(row(self._swamping, scale, grow=0))
        self.setLayout(column(self._features_row, self._swamping_row, self._fitting, spacing=2))

    def refresh(self) -> None:
        scene = self.state.scene
        total, voting = len(scene.data.features), len(scene.voting)
        self._features.setText(wording.features_note(scene))
        self._features_row.setVisible(voting < total or not scene.hides_nothing)
        self._use_all.setVisible(voting < total)
        self._use_shown.setVisible(voting == total and bool(self.state.analysis.plane.features))
        fitting = self.state.analysis.model.space.note
        self._fitting.setText(fitting or "")
        self._fitting.setVisible(fitting is not None)
        if not self.state.document.in_gesture:
            analysis = self.state.analysis
            is_offered = swamping_feature(analysis) is not None and analysis.testable_k
            rates = self.state.pane.fetch(scaling_job(analysis)) if is_offered else None
            swamping = wording.swamping_note(analysis, rates)
            self._swamping.show_text(swamping or "", self.state.theme.ink)
            self._swamping_row.setVisible(swamping is not None)

    def _vote_with_all(self) -> None:
        scene = self.state.scene
        with reported(self):
            everything = edits.set_voting(scene, range(len(scene.data.features)))
            self.state.edit(N_("Choose features"), everything)

    def _vote_with_shown(self) -> None:
        scene = self.state.scene
        self.state.edit(N_("Choose features"), edits.set_voting(scene, scene.axes))

    def _scale(self) -> None:
        self.state.set_settings(scaling=offered_scaling(self.state.scene))
