"""The column beside the picture: the vote, then the tabs and the curve, or else the explanation."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTabWidget

from knn_gui.core.limits import MAX_K
from knn_gui.gui.commands.teaching import TeachingCommands
from knn_gui.gui.panels.base import Panel
from knn_gui.gui.panels.charts import CurvePanel, DistancesPanel
from knn_gui.gui.panels.confusion import ConfusionPanel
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
        self._curve, self._distances = CurvePanel(state), DistancesPanel(state)
        self._truth = FittedLabel(1.3, 1.3, name="true_error")
        self._vote = VotePanel(state)
        self._rate = FittedLabel(1.5, 1.1, headline=True)
        self._mistakes = boxed(column(self._rate, ConfusionPanel(state), spacing=0, grow=1))
        parts = self._huge_k, self._settings, self._vote, self._truth, self._notices, self.tabs
        charts = self._distances, self._curve
        self._layout = column(*parts, self._mistakes, self._explain, None, *charts, spacing=4)
        for roomy in (self.tabs, self._mistakes, self._explain):
            self._layout.setStretchFactor(roomy, 1000)
        self.setLayout(self._layout)
        for optional in (self._mistakes, self._distances, self._truth):
            optional.hide()
        self.tabs.currentChanged.connect(self.refresh)

    @property
    def is_needed(self) -> bool:
        """Panes have their own votes, and in Present they take the room that this would."""
        scene = self.state.scene
        has_own_part = scene.step is not None or scene.layers & {Layer.CURVE, Layer.DISTANCES}
        return bool(has_own_part or not (self.state.mode.presenting and scene.other_panes))

    def refresh(self) -> None:
        scene, theme, presenting = self.state.scene, self.state.theme, self.state.mode.presenting
        explaining, picture = scene.step is not None, self.state.picture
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
        with_distances = Layer.DISTANCES in scene.layers and not (explaining or with_matrix)
        is_large = Layer.CURVE in scene.layers
        is_small = not (presenting or with_distances or self._matrix_needs_room())
        with_curve = (is_large or is_small) and not (explaining or with_matrix)
        is_crowded = with_curve or with_matrix or with_distances
        is_told_above = presenting and bool(scene.other_panes)
        self._huge_k.set_lines(2.2 if is_crowded else 3.4)
        self._huge_k.setVisible(presenting and not (explaining or with_matrix or is_told_above))
        self._settings.setVisible(
            presenting and not (explaining or is_told_above or with_distances)
        )
        # Until votes are counted the bars are empty, and a hall needs the room for the table.
        marks = picture.marks
        is_idle = (marks and not marks.counted) or (is_crowded and not self.state.analysis.vote)
        is_idle = is_idle or (with_distances and with_curve) or (is_told_above and not explaining)
        is_alone = presenting and not (explaining or is_crowded)
        self._vote.make_room(alone=is_alone and not picture.scene.shows(Layer.TRUTH))
        self._vote.setVisible(not ((presenting or is_large) and is_idle))
        with_truth = picture.scene.shows(Layer.TRUTH) and not (explaining or scene.other_panes)
        self._truth.setVisible(with_truth)
        if with_truth:
            self._truth.set_lines(2.9 if is_alone else 1.45)
            notes = filter(None, picture.truth_notes)
            self._truth.show_text(("\n" if is_alone else " · ").join(notes), theme.truth)
        self._notices.setVisible(not (presenting or explaining))
        self.tabs.setVisible(not (presenting or explaining or is_large))
        self._explain.setVisible(explaining)
        for chart, is_shown in ((self._curve, with_curve), (self._distances, with_distances)):
            chart.setVisible(is_shown)
            self._layout.setStretchFactor(chart, 1000 if presenting or is_large else 0)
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
