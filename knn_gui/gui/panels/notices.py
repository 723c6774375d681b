"""Things about the features that a user should know, each with its remedy one click away."""

from knn_gui.core.scaling import Scaling
from knn_gui.gui.panels.base import Panel
from knn_gui.gui.widgets.controls import boxed, column, link_button, row
from knn_gui.gui.widgets.labels import plain_label
from knn_gui.gui.workbench import Workbench
from knn_gui.messages import N_, _
from knn_gui.scene import edits, wording


class Notices(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._features, self._swamping = plain_label(wrap=True), plain_label(wrap=True)
        self._features.setObjectName("features_note")
        self._swamping.setObjectName("swamping_note")
        self._use_all = link_button("use_all_features", _("Use all"), self._vote_with_all)
        self._use_shown = link_button(
            "use_shown_features", _("Use these two"), self._vote_with_shown
        )
        scale = link_button("scale_features", _("Scale them"), self._scale)
        self._features_row = boxed(row(self._features, self._use_all, self._use_shown, grow=0))
        self._swamping_row = boxed(row(self._swamping, scale, grow=0))
        self.setLayout(column(self._features_row, self._swamping_row, spacing=2))

    def refresh(self) -> None:
        scene = self.bench.scene
        total, voting = len(scene.data.features), len(scene.voting)
        self._features.setText(wording.features_note(scene))
        self._features_row.setVisible(total > min(voting, 2))
        self._use_all.setVisible(voting < total)
        self._use_shown.setVisible(voting == total)
        if not self.bench.document.in_gesture:
            swamping = wording.swamping_note(self.bench.analysis)
            self._swamping.setText(swamping or "")
            self._swamping_row.setVisible(swamping is not None)

    def _vote_with_all(self) -> None:
        scene = self.bench.scene
        self.bench.edit(
            N_("Choose features"), edits.set_voting(scene, range(len(scene.data.features)))
        )

    def _vote_with_shown(self) -> None:
        scene = self.bench.scene
        self.bench.edit(N_("Choose features"), edits.set_voting(scene, scene.axes))

    def _scale(self) -> None:
        # Under min-max scaling only an outlier can make one feature swamp the rest.
        scaled = self.bench.scene.settings.scaling is Scaling.MINMAX
        self.bench.set_settings(scaling=Scaling.ZSCORE if scaled else Scaling.MINMAX)
