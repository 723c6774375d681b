"""The column beside the picture: the vote, then the tabs and the curve, or else the explanation."""

from PySide6.QtWidgets import QTabWidget

from knn_gui.core.limits import MAX_K
from knn_gui.gui.commands.teaching import TeachingCommands
from knn_gui.gui.panels.base import Panel
from knn_gui.gui.panels.curve import CurveCanvas
from knn_gui.gui.panels.data import DataPanel
from knn_gui.gui.panels.explain import ExplainPanel
from knn_gui.gui.panels.features import FeaturesPanel, Notices
from knn_gui.gui.panels.neighbours import NeighboursPanel
from knn_gui.gui.panels.testing import TestPanel
from knn_gui.gui.panels.vote import VotePanel
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import boxed, column, named
from knn_gui.gui.widgets.labels import FittedLabel
from knn_gui.messages import _
from knn_gui.scene import wording
from knn_gui.scene.scene import Layer


class SidePanel(Panel):
    def __init__(self, state: SharedState, teaching: TeachingCommands) -> None:
        super().__init__(state)
        self._huge_k = FittedLabel(3.4, 3.4, headline=True, name="huge_k")
        self._settings = FittedLabel(1.9, 0.9)
        self._notices = Notices(state)
        self.tabs = named(QTabWidget(usesScrollButtons=False), "tabs", _("Details"))
        self.tabs.addTab(NeighboursPanel(state), _("Neighbours"))
        self.tabs.addTab(TestPanel(state), _("Test"))
        self.tabs.addTab(DataPanel(state), _("Data"))
        self.tabs.addTab(FeaturesPanel(state), _("Features"))
        self._explain = ExplainPanel(state, teaching.back, teaching.forward)
        self._curve_title = FittedLabel(1.2, 0.95, headline=True)
        self._curve = boxed(column(self._curve_title, CurveCanvas(state), spacing=0, grow=1))
        self._vote = VotePanel(state)
        parts = self._huge_k, self._settings, self._vote, self._notices, self.tabs
        self._layout = column(*parts, self._explain, None, self._curve, spacing=4)
        for roomy in (self.tabs, self._explain):
            self._layout.setStretchFactor(roomy, 1000)
        self.setLayout(self._layout)

    def refresh(self) -> None:
        scene, theme, presenting = self.state.scene, self.state.theme, self.state.mode.presenting
        explaining = scene.step is not None
        if presenting:
            k = min(scene.settings.k, scene.voter_count or MAX_K)
            self._huge_k.show_text(f"k = {k}", theme.ink)
            self._settings.show_text(wording.settings_summary(scene), theme.muted)
        self._huge_k.setVisible(presenting and not explaining)
        self._settings.setVisible(presenting and not explaining)
        # Until votes are counted the bars are empty, and a hall needs the room for the table.
        marks = self.state.picture.marks
        with_curve = not explaining and (not presenting or Layer.CURVE in scene.layers)
        is_idle = (marks and not marks.counted) or (with_curve and not self.state.analysis.vote)
        self._vote.setVisible(not (presenting and is_idle))
        self._notices.setVisible(not (presenting or explaining))
        self.tabs.setVisible(not (presenting or explaining))
        self._explain.setVisible(explaining)
        self._curve.setVisible(with_curve)
        self._layout.setStretchFactor(self._curve, 1000 if presenting else 0)
        self._curve_title.show_text(_("Error against k"), theme.muted)
        margin = round(12 * theme.scale)
        if self.contentsMargins().left() != margin:
            self.setContentsMargins(margin, margin * 3 // 4, margin, margin // 2)
