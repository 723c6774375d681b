"""The column beside the picture: the vote, then the tabs and the curve, or else the explanation."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTabWidget

from knn_gui.core.limits import MAX_K
from knn_gui.gui.commands.teaching import TeachingCommands
from knn_gui.gui.panels.base import Panel
from knn_gui.gui.panels.confusion import ConfusionPanel
from knn_gui.gui.panels.curve import CurveCanvas
from knn_gui.gui.panels.data import DataPanel
from knn_gui.gui.panels.explain import ExplainPanel
from knn_gui.gui.panels.features import FeaturesPanel, Notices
from knn_gui.gui.panels.neighbours import NeighboursPanel
from knn_gui.gui.panels.testing import TestPanel, show_error_rate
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
        self._test = TestPanel(state)
        self.tabs.addTab(self._test, _("Test"))
        self.tabs.addTab(DataPanel(state), _("Data"))
        self.tabs.addTab(FeaturesPanel(state), _("Features"))
        self._explain = ExplainPanel(state, teaching.back, teaching.forward)
        self._curve_title = FittedLabel(1.2, 0.95, headline=True)
        self._curve = boxed(column(self._curve_title, CurveCanvas(state), spacing=0, grow=1))
        self._vote = VotePanel(state)
        self._rate = FittedLabel(1.5, 1.1, headline=True)
        self._mistakes = boxed(column(self._rate, ConfusionPanel(state), spacing=0, grow=1))
        parts = self._huge_k, self._settings, self._vote, self._notices, self.tabs, self._mistakes
        self._layout = column(*parts, self._explain, None, self._curve, spacing=4)
        for roomy in (self.tabs, self._mistakes, self._explain):
            self._layout.setStretchFactor(roomy, 1000)
        self.setLayout(self._layout)
        self._mistakes.hide()
        self.tabs.currentChanged.connect(self.refresh)

    def refresh(self) -> None:
        scene, theme, presenting = self.state.scene, self.state.theme, self.state.mode.presenting
        explaining = scene.step is not None
        if presenting:
            k = min(scene.settings.k, scene.voter_count or MAX_K)
            self._huge_k.show_text(f"k = {k}", theme.ink)
            self._settings.show_text(wording.settings_summary(scene), theme.muted)
        # Images that are marked as mistakes come with their matrix, which opens them.
        with_matrix = (
            presenting and not explaining and bool(scene.data.image) and scene.shows(Layer.ERRORS)
        )
        self._mistakes.setVisible(with_matrix)
        if with_matrix:
            show_error_rate(self._rate, self.state)
        self._huge_k.setVisible(presenting and not (explaining or with_matrix))
        self._settings.setVisible(presenting and not explaining)
        # Until votes are counted the bars are empty, and a hall needs the room for the table.
        marks = self.state.picture.marks
        with_curve = not explaining and (not presenting or Layer.CURVE in scene.layers)
        with_curve &= not (with_matrix or (not presenting and self._matrix_needs_room()))
        is_crowded = with_curve or with_matrix
        is_idle = (marks and not marks.counted) or (is_crowded and not self.state.analysis.vote)
        self._vote.make_room(alone=presenting and not (explaining or is_crowded))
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

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def _matrix_needs_room(self) -> bool:
        """Whether the curve would keep the whole matrix out of sight."""
        if self.tabs.currentWidget() is not self._test:
            return False
        matrix = self._test.matrix
        room = self.contentsRect().bottom() - matrix.mapTo(self, QPoint()).y()
        return room - self._curve.sizeHint().height() < matrix.wanted_height
