"""The verdict, with the votes as bars and any tie in words."""

from PySide6.QtCore import Qt

from knn_gui.gui.panels.base import Panel
from knn_gui.gui.panels.vote_bars import VoteBars
from knn_gui.gui.style import base_font
from knn_gui.gui.widgets.controls import column, named
from knn_gui.gui.widgets.labels import FittedLabel
from knn_gui.gui.workbench import Workbench
from knn_gui.messages import _
from knn_gui.messages.numbers import coordinates
from knn_gui.scene import wording
from knn_gui.scene.scene import Layer

_VERDICT_LINES, _NOTE_LINES = 2.4, 2.0


class VotePanel(Panel):
    """Its parts keep their heights, so that nothing below jumps during a drag."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._place = FittedLabel(1.1, 0.95)
        self._verdict = FittedLabel(_VERDICT_LINES, 1.9, headline=True)
        self._bars = named(VoteBars(), "vote_bars", _("Votes of each class"))
        self._bars_scale = 0.0
        self._notes = FittedLabel(_NOTE_LINES, 0.92)
        self._notes.label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._verdict.label.setObjectName("verdict")
        self._notes.label.setObjectName("vote_notes")
        self.setLayout(column(self._place, self._verdict, self._bars, self._notes, spacing=2))

    def refresh(self) -> None:
        picture, theme = self.bench.picture, self.bench.theme
        scene, vote = picture.scene, picture.analysis.vote
        place, colour, notes = "", theme.muted, []
        if vote is None:
            verdict = _("Click to classify") if len(scene.data) else _("No points yet")
            if 0 < scene.voter_count < scene.settings.k:
                notes = [wording.capped_note(scene.settings.k, scene.voter_count)]
        else:
            where = (
                _("Vote at {place}") if vote.truth is None else _("Point {place}, without itself")
            )
            place = where.format(place=coordinates(vote.place))
            if picture.is_decided:
                verdict, notes = wording.verdict(scene, vote), wording.vote_notes(scene, vote)
                if vote.truth is None:
                    notes += filter(None, [wording.estimate_note(picture.analysis, vote.point)])
                colour = theme.lettering(picture.fills[vote.winner])
            else:
                verdict, colour = _("Which class wins?"), theme.ink
                notes = [_("Press R to reveal the answer.")] if scene.concealed else []
        self._make_room(
            self.bench.mode.presenting and scene.step is None and Layer.CURVE not in scene.layers
        )
        self._place.show_text(place, theme.muted)
        self._verdict.show_text(verdict, colour)
        self._notes.show_text(" ".join(notes), theme.ink)
        self._notes.setVisible(scene.step is None or (picture.is_decided and bool(notes)))
        self._bars.show_picture(picture)

    def _make_room(self, alone: bool) -> None:
        """In Present, with nothing below it, the vote takes the whole column."""
        self._verdict.set_lines(5.0 if alone else _VERDICT_LINES)
        self._notes.set_lines(4.0 if alone else _NOTE_LINES)
        scale = self.bench.theme.scale * (1.2 if alone else 1)
        if scale != self._bars_scale:
            self._bars_scale = scale
            self._bars.setFont(base_font(scale))
