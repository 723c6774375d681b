"""The verdict, any tie in words, and a bar for each class: one cell a vote while they are few."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from knn_gui.core.arrays import Floats
from knn_gui.figures.picture import Picture
from knn_gui.figures.theme import LIGHT
from knn_gui.gui.panels.base import Panel
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import column, named
from knn_gui.gui.widgets.icons import paint_marker
from knn_gui.gui.widgets.labels import FittedLabel
from knn_gui.gui.widgets.style import base_font, faint
from knn_gui.messages import _, shortened
from knn_gui.messages.numbers import percent
from knn_gui.scene import wording
from knn_gui.scene.dataset import Marker
from knn_gui.scene.scene import Scene
from knn_gui.scene.vote import Vote

_VERDICT_LINES, _NOTE_LINES = 2.4, 2.0
_MOST_BARS = 5
_MOST_CELLS = 20
_LINE = 1.35
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class VotePanel(Panel):
    """Its parts keep their heights, so that nothing below jumps during a drag."""

    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._place = FittedLabel(1.1, 0.95)
        self._verdict = FittedLabel(_VERDICT_LINES, 1.9, headline=True, name="verdict")
        self._bars = named(VoteBars(), "vote_bars", _("Votes of each class"))
        self._bars_scale = 0.0
        self._notes = FittedLabel(_NOTE_LINES, 0.92, name="vote_notes")
        self._notes.label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(self._place, self._verdict, self._bars, self._notes, spacing=2))

    def refresh(self) -> None:
        picture, theme = self.state.picture, self.state.theme
        scene, vote = picture.scene, picture.analysis.vote
        place, colour, notes = "", theme.muted, []
        if vote is None:
            verdict = _("Click to classify") if len(scene.data) else _("No points yet")
            if 0 < scene.voter_count < scene.settings.k:
                notes = [wording.capped_note(scene.settings.k, scene.voter_count)]
        else:
            place = _where(scene, vote)
            if picture.is_decided:
                verdict, notes = wording.verdict(scene, vote), wording.vote_notes(scene, vote)
                if vote.truth is None:
                    notes += filter(None, [wording.estimate_note(picture.analysis, vote.point)])
                colour = theme.lettering(picture.fills[vote.winner])
            else:
                verdict, colour = _("Which class wins?"), theme.ink
                notes = [_("Press R to reveal the answer.")] if scene.concealed else []
        self._place.show_text(place, theme.muted)
        self._verdict.show_text(verdict, colour)
        self._notes.show_text(" ".join(notes), theme.ink)
        self._notes.setVisible(scene.step is None or (picture.is_decided and bool(notes)))
        self._bars.show_picture(picture)

    def make_room(self, alone: bool) -> None:
        """In Present, with nothing below it, the vote takes the whole column."""
        self._verdict.set_lines(5.0 if alone else _VERDICT_LINES)
        self._notes.set_lines(4.0 if alone else _NOTE_LINES)
        scale = self.state.theme.scale * (1.2 if alone else 1)
        if scale != self._bars_scale:
            self._bars_scale = scale
            self._bars.setFont(base_font(scale))


def _where(scene: Scene, vote: Vote) -> str:
    if scene.data.image:
        return _("Vote on the query’s image")
    where = _("Vote at {place}") if vote.truth is None else _("Point {place}, without itself")
    return where.format(place=wording.place_text(scene, vote, scene.subject_name))


@dataclass(frozen=True)
class Bar:
    name: str
    marker: Marker
    colour: str
    share: float
    score: str


class VoteBars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.bars: list[Bar] = []
        self._cells = 1
        self._names: tuple[str, ...] = ()
        self._theme = LIGHT
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_picture(self, picture: Picture) -> None:
        """With many classes, those with the most votes are shown, still in their usual order."""
        data, vote = picture.scene.data, picture.analysis.vote
        weighted = picture.scene.settings.by_distance
        shares = _counted_shares(picture)
        priority = np.zeros(len(data.classes)) if shares is None else shares.copy()
        if vote and picture.is_decided:
            priority[vote.winner] = 2
        bars = []
        for code in np.sort(np.argsort(-priority, kind="stable")[:_MOST_BARS]):
            share, score = 0.0, ""
            if vote and shares is not None:
                share = float(shares[code])
                score = percent(share) if weighted else str(round(share * vote.k))
            name, marker = shortened(data.names[code]), data.classes[code].marker
            bars.append(Bar(name, marker, picture.fills[code], share, score))
        cells = vote.k if vote and not weighted and vote.k <= _MOST_CELLS else 1
        if (bars, cells, picture.theme) != (self.bars, self._cells, self._theme):
            if len(bars) != len(self.bars):
                self.updateGeometry()
            self.bars, self._cells = bars, cells
            self._names, self._theme = data.names, picture.theme
            self.setAccessibleDescription(", ".join(f"{bar.name} {bar.score}" for bar in bars))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, round(len(self.bars) * _LINE * self.fontMetrics().height()) + 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = self.fontMetrics()
        em = metrics.height()
        longest = shortened(max(self._names, key=len, default=""))
        widths = [metrics.horizontalAdvance(n) for n in (longest, *(b.name for b in self.bars))]
        name_width = min(max(widths) + 2, round(self.width() * 0.36))
        left, right = 1.6 * em + name_width, self.width() - metrics.horizontalAdvance("100%") - 4
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, bar in enumerate(self.bars):
                line = QRectF(0, index * _LINE * em, self.width(), _LINE * em)
                middle = round(line.center().y())
                paint_marker(painter, bar.marker, bar.colour, QPointF(0.45 * em, middle), 0.3 * em)
                painter.setPen(QColor(self._theme.ink))
                name = metrics.elidedText(bar.name, Qt.TextElideMode.ElideMiddle, name_width)
                painter.drawText(line.adjusted(1.1 * em, 0, 0, 0), _LEFT, name)
                painter.drawText(line, _RIGHT, bar.score)
                half = round(0.45 * em)
                self._paint_bar(painter, bar, QRectF(left, middle - half, right - left, 2 * half))

    def _paint_bar(self, painter: QPainter, bar: Bar, track: QRectF) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        gap, corner = max(round(track.height() / 8), 2), track.height() / 5
        pitch, colour, empty = (track.width() + gap) / self._cells, bar.colour, faint(self._theme)
        if self._cells == 1:
            parts = [(0.0, track.width(), empty), (0.0, track.width() * bar.share, colour)]
        else:
            votes = round(bar.share * self._cells)
            parts = [
                (i * pitch, pitch - gap, colour if i < votes else empty) for i in range(self._cells)
            ]
        for start, width, fill in parts:
            painter.setBrush(QColor(fill))
            part = QRectF(track.left() + start, track.top(), width, track.height())
            painter.drawRoundedRect(part, corner, corner)


def _counted_shares(picture: Picture) -> Floats | None:
    """Each class's share of the vote, as far as an explanation has counted it."""
    vote, marks = picture.analysis.vote, picture.marks
    if vote and picture.is_decided:
        return vote.shares
    if not (vote and marks and marks.counted):
        return None
    return vote.votes_after(marks.counted) / float(vote.weights.sum())
