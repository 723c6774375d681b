"""The table of the k neighbours, and of the first points left out."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QColor, QResizeEvent

from knn_gui.core.arrays import Floats
from knn_gui.figures.theme import mixed
from knn_gui.gui.panels.base import Panel, icon_of
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import column, named
from knn_gui.gui.widgets.style import surround
from knn_gui.gui.widgets.table import COLUMN_GAP, Cell, TableView
from knn_gui.messages import _, listed, shortened
from knn_gui.messages.numbers import column_format
from knn_gui.messages.text import in_two
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.jobs import Job, Same
from knn_gui.scene.neighbourhood import LEFT_OUT_SHOWN
from knn_gui.scene.scene import Scene
from knn_gui.scene.table import number_format
from knn_gui.scene.variables import Variable
from knn_gui.scene.view import STRIP, Span, View
from knn_gui.scene.vote import Vote
from knn_gui.scene.wording import distance_sources

_MOST_FEATURES = 8
_SHORT_NAME, _NAME_ROOM, _SOURCES_WIDTH = 6, 18, 17.0
_LEAST_CLASS, _MOST_CLASS, _MOST_WORDS = 2.2, 11.5, 15.0


class _Column(NamedTuple):
    """Its width is in digits."""

    title: str
    text: Callable[[int], str]
    width: float
    is_words: bool = False


def _numbers(title: str, values: Floats, style: str, width: float) -> _Column:
    return _Column(title, lambda rank: format(values[rank], style), width)


class NeighboursPanel(Panel):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._table = named(
            TableView(),
            "neighbour_table",
            _("Neighbours"),
            _("Nearest first. Grey rows just miss the vote. Choose a row to mark its point."),
        )
        self._table.row_chosen.connect(self._mark)
        self.setLayout(column(self._table))

    def refresh(self) -> None:
        picture, theme = self.state.picture, self.state.theme
        scene, data = picture.scene, picture.scene.data
        vote = picture.analysis.vote if picture.is_decided else None
        name_width = min(
            self._table.digits_in(max(data.names, key=len, default="")) + 2.5, _MOST_CLASS
        )
        widths = [len(str(scene.settings.k + LEFT_OUT_SHOWN)) + 0.5, max(name_width, 4)]
        columns = [self._titled(each) for each in _measures(scene, vote)]
        names = self._names(scene, vote)
        taken = sum(
            width + COLUMN_GAP for width in [*widths, *(each.width for each in names + columns)]
        )
        room = self._table.digits_across - taken
        reasons = self._reasons(picture.analysis, vote, room, max(widths[1] - _LEAST_CLASS, 0))
        # The names of classes give way, as their markers say the same.
        lack = sum(each.width + COLUMN_GAP for each in reasons) - room
        with_names = lack < COLUMN_GAP
        widths[1] = widths[1] - max(lack, 0) if with_names else _LEAST_CLASS
        columns = names + reasons + columns
        headers = [Cell("#"), Cell(_("class") if with_names else "", left=True)]
        headers += [Cell(each.title, left=each.is_words) for each in columns]
        widths += [each.width for each in columns]
        k, length = (vote.k, vote.table_length) if vote else (0, 0)
        codes = vote.codes if vote else data.codes
        grey, shade = QColor(mixed(theme.paper, theme.muted, 0.85)), QColor(surround(theme))

        def make(rank: int, column: int) -> Cell:
            ink, paper = (None, None) if rank < k else (grey, shade)
            if column == 1:
                name, icon = shortened(data.names[codes[rank]]), icon_of(picture, codes[rank])
                return Cell(name if with_names else "", left=True, ink=ink, paper=paper, icon=icon)
            if column == 0:
                return Cell(str(rank + 1), ink=ink, paper=paper)
            shown = columns[column - 2]
            return Cell(shown.text(rank), left=shown.is_words, ink=ink, paper=paper)

        self._table.show_cells(headers, widths, length, make)
        marked = self.state.mode.marked
        self._table.show_choice(marked if marked is not None and marked < length else None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def _reasons(
        self, analysis: Analysis, vote: Vote | None, room: float, give: float
    ) -> list[_Column]:
        """Why each is near: every feature if they fit, or else those that most of it is from."""
        scene, spare = analysis.scene, room + give
        if scene.data.image:  # The images say why.
            rows = vote.rows if vote else np.empty(0, np.intp)
            return [_Column(_("row"), lambda rank: str(rows[rank]), 7)]
        has_names = scene.data.point_names is not None
        if len(scene.voting_variables) <= _MOST_FEATURES:
            columns = [self._titled(each) for each in _features(analysis, vote, self._width)]
            fits = sum(each.width + COLUMN_GAP for each in columns) <= spare
            if fits or (scene.hides_nothing and not has_names):
                return columns
        if has_names and spare < _SOURCES_WIDTH * 0.8:  # A name says more.
            return []
        longest = shortened(max((each.name for each in scene.voting_variables), key=len)) + " 100%"
        width = max(
            room - COLUMN_GAP,
            min(self._table.digits_in(longest), spare - COLUMN_GAP),
            0 if has_names else _SOURCES_WIDTH,
        )

        def sources(rank: int) -> str:
            assert vote is not None
            named = distance_sources(scene, vote, rank)
            texts = (listed(named[:count]) for count in (3, 2, 1))
            fitting = (text for text in texts if self._table.digits_in(text) <= width)
            return next(fitting, None) or "".join(
                distance_sources(scene, vote, rank, int(width) - 4)[:1]
            )

        return [_Column(_("mostly from"), sources, width, is_words=True)]

    def _names(self, scene: Scene, vote: Vote | None) -> list[_Column]:
        data, rows = scene.data, vote.rows if vote else np.empty(0, np.intp)
        if data.point_names is None:
            return []
        title, width = shortened(data.name_column, _NAME_ROOM), self._width(data.point_names[:50])
        names = _Column(title, lambda rank: shortened(data.name_of(rows[rank]), 60), width, True)
        return [self._titled(names)]

    def _width(self, words: Iterable[str]) -> float:
        return min(self._table.digits_in(shortened(max(words, key=len, default=""))), _MOST_WORDS)

    def _titled(self, column: _Column) -> _Column:
        """Wide enough for its title, which takes two lines if it is long."""
        title = in_two(column.title) if len(column.title) > _SHORT_NAME else column.title
        needed = max(map(self._table.digits_in, title.split("\n")))
        return column._replace(title=title, width=max(column.width, needed))

    def _mark(self, rank: int) -> None:
        self.state.set_mode(marked=None if rank < 0 else rank)


def _features(
    analysis: Analysis, vote: Vote | None, width_of: Callable[[Iterable[str]], float]
) -> list[_Column]:
    """With decimals that suit the view or the data, so that columns hold still during a drag."""
    scene, points = analysis.scene, analysis.scene.data.points
    if scene.hides_nothing:
        view = scene.view or View(STRIP, STRIP)
        spans = [view.x, view.y][: len(scene.voting)]
        resolutions = [(high - low) / 300 for low, high in spans]
        if view.unit_ratio == 1:
            resolutions = [max(resolutions)] * len(spans)
        styles = list(map(column_format, spans, resolutions))
    else:
        job = Job("columns", (Same(points), scene.spanned), lambda progress: _formats(scene))
        spans, styles = analysis.result(job)
    rows = vote.rows[: vote.table_length] if vote else np.empty(0, np.intp)
    formats = dict(zip(scene.spanned, zip(spans, styles, strict=True), strict=True))

    def column(variable: Variable) -> _Column:
        title = shortened(variable.name, _NAME_ROOM)
        if variable.values:
            words = variable.texts(points[rows])
            return _Column(title, words.__getitem__, width_of(variable.values), is_words=True)
        span, style = formats[variable.first]
        width = max(len(format(end, style)) for end in span) - 0.4
        return _numbers(title, points[rows, variable.first], style, width)

    return list(map(column, scene.voting_variables))


def _formats(scene: Scene) -> tuple[list[Span], list[str]]:
    """The first rows of a table are as it was typed, whatever was clicked in later."""
    sample = scene.data.points[:: len(scene.data) // 500 + 1, list(scene.spanned)]
    spans = [(each.min(initial=0), each.max(initial=0)) for each in sample.T]
    return spans, [number_format(each[: len(each) // 2 + 1]) for each in sample.T]


def _measures(scene: Scene, vote: Vote | None) -> list[_Column]:
    """The distances, and the weights if they differ."""
    distances = vote.distances[: vote.table_length] if vote else np.empty(0)
    farthest, style = distances.max(initial=0), vote.distance_format if vote else ""
    columns = [_numbers(_("distance"), distances, style, max(len(format(farthest, style)), 6))]
    if scene.settings.by_distance:
        shares = np.zeros(len(distances))
        if vote:
            shares[: vote.k] = vote.weights / vote.weights.sum()
        columns.append(_numbers(_("weight"), shares, ".0%", 4.5))
    return columns
