"""The picture, or several side by side, each under a heading with its own vote and error."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from knn_gui.core.evaluation import Evaluation
from knn_gui.figures.picture import Picture
from knn_gui.figures.theme import mixed
from knn_gui.gui.canvas.widget import SceneCanvas
from knn_gui.gui.panels.base import Panel
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import boxed, close_button, column, named, row
from knn_gui.gui.widgets.labels import FittedLabel
from knn_gui.messages import _
from knn_gui.scene import wording
from knn_gui.scene.scene import Layer


class PanesArea(Panel):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self.canvases: list[SceneCanvas] = []
        """They are made when first needed, and hidden when not."""
        self._headings: list[_Heading] = []
        self._cells: list[QWidget] = []
        self._count = 0
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(1)
        self.setLayout(self._grid)
        self._lay_out(1)

    def refresh(self) -> None:
        panes = self.state.panes
        if len(panes) != self._count:
            self._lay_out(len(panes))
        if len(panes) > 1:
            names = wording.pane_names([pane.picture.analysis for pane in panes])
            for heading, pane, name in zip(self._headings, panes, names, strict=False):
                heading.show_picture(pane.picture, name, self._test_of(pane.picture))

    def _test_of(self, picture: Picture) -> Evaluation | None:
        """The chosen pane's curve has tested the panes that differ from it only in k."""
        chosen, scene = self.state.picture, picture.scene
        analysis, k = chosen.analysis, scene.settings.k
        is_alike = replace(chosen.scene.settings, k=k) == scene.settings and scene.fold is None
        if not (is_alike and analysis.testable_k and k in analysis.curve_ks):
            return picture.test_result
        curve = chosen.fetch(job := analysis.curve_job())
        return curve.at(k) if curve and analysis.memo.has(job) else None

    def _lay_out(self, count: int) -> None:
        self._count = count
        for place in range(len(self._cells), count):
            self.canvases.append(SceneCanvas(self.state, place))
            self._headings.append(_Heading(self.state, place))
            parts = column(self._headings[place], self.canvases[place], spacing=0, grow=1)
            self._cells.append(boxed(parts))
        across = count if count < 4 else 2
        for place, (cell, heading) in enumerate(zip(self._cells, self._headings, strict=True)):
            self._grid.addWidget(cell, *divmod(place, across))
            self._grid.setColumnStretch(place, int(place < across))
            self._grid.setRowStretch(place, int(place < count // across))
            if place >= count and self.canvases[place].hasFocus():
                self.canvases[0].setFocus()
            heading.setVisible(count > 1)
            cell.setVisible(place < count)


class _Heading(QWidget):
    """A click chooses its pane. It keeps its height, so that the picture below holds still."""

    def __init__(self, state: SharedState, place: int) -> None:
        super().__init__()
        self._state, self._place, self._is_chosen = state, place, False
        number = place + 1
        named(self, f"pane_{number}", _("Pane {number}").format(number=number))
        self.setStatusTip(_("Click to let the controls act on this pane."))
        self._name = FittedLabel(1.5, 1.35, headline=True, name=f"pane_name_{number}")
        self._verdict = FittedLabel(1.3, 1.15, headline=True, name=f"pane_verdict_{number}")
        self._error = FittedLabel(1.1, 0.95, name=f"pane_error_{number}")
        self._truth = FittedLabel(1.1, 0.95, name=f"pane_truth_{number}")
        self._close = close_button(
            f"close_pane_{number}", state.theme.muted, partial(state.close_pane, place)
        )
        first = row(self._name, self._close, spacing=0, grow=0)
        self.setLayout(column(first, self._verdict, self._error, self._truth, spacing=0))
        self.setContentsMargins(12, 5, 4, 3)

    def show_picture(self, picture: Picture, name: str, result: Evaluation | None) -> None:
        scene, theme, analysis = picture.scene, picture.theme, picture.analysis
        self._name.show_text(name, theme.ink)
        verdict, colour = _("Which class wins?"), theme.muted
        if analysis.vote and picture.is_decided:
            verdict = wording.verdict(scene, analysis.vote)
            colour = theme.lettering(picture.fills[analysis.vote.winner])
        self._verdict.show_text(verdict, colour)
        self._verdict.setVisible(analysis.vote is not None)
        error = _("Measuring…") if analysis.testable_k else wording.untested_note(scene)
        if result:
            error = wording.test_note(analysis, result)
        self._error.show_text(error, theme.muted)
        self._truth.show_text(" · ".join(filter(None, picture.truth_notes)), theme.truth)
        self._truth.setVisible(scene.shows(Layer.TRUTH))
        self._close.setVisible(not self._state.mode.presenting)
        if self._is_chosen != (self._state.scene.pane == self._place):
            self._is_chosen = not self._is_chosen
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._state.choose_pane(self._place)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._state.theme
        with QPainter(self) as painter:
            paper = mixed(theme.paper, theme.accent, 0.09 * self._is_chosen)
            painter.fillRect(self.rect(), QColor(paper))
            if self._is_chosen:
                painter.fillRect(QRect(0, 0, self.width(), 3), QColor(theme.accent))
