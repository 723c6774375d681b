"""The table of the k neighbours, and of the first points left out."""

from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QColor

from knn_gui.core.arrays import Floats
from knn_gui.figures.theme import mixed
from knn_gui.gui.panels.base import Panel, icon_of
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import column, named
from knn_gui.gui.widgets.style import surround
from knn_gui.gui.widgets.table import Cell, TableView
from knn_gui.messages import _, shortened
from knn_gui.messages.numbers import column_format
from knn_gui.scene.neighbourhood import LEFT_OUT_SHOWN
from knn_gui.scene.scene import Scene
from knn_gui.scene.view import STRIP, View
from knn_gui.scene.vote import Vote

_LONG_NAME = 7


class _Numbers(NamedTuple):
    """A column of the table. Its width is in digits."""

    title: str
    values: Floats
    style: str
    width: float

    def text(self, rank: int) -> str:
        return format(self.values[rank], self.style)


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
        name_width = min(self._table.digits_in(max(data.names, key=len, default="")) + 2.5, 11.5)
        numbers = _numbers(scene, vote)
        # With a column of weights there is no room for both long names and coordinates.
        if not scene.settings.by_distance or name_width < _LONG_NAME:
            numbers = _coordinates(scene, picture.plane.features, vote) + numbers
        headers = [Cell("#"), Cell(_("class"), left=True), *(Cell(each.title) for each in numbers)]
        widths = [len(str(scene.settings.k + LEFT_OUT_SHOWN)) + 0.5, max(name_width, 4)]
        widths += [max(each.width, self._table.digits_in(each.title)) for each in numbers]
        k, listed = (vote.k, vote.table_length) if vote else (0, 0)
        codes = vote.codes if vote else data.codes
        grey, shade = QColor(mixed(theme.paper, theme.muted, 0.85)), QColor(surround(theme))

        def make(rank: int, column: int) -> Cell:
            ink, paper = (None, None) if rank < k else (grey, shade)
            if column == 1:
                name, icon = shortened(data.names[codes[rank]]), icon_of(picture, codes[rank])
                return Cell(name, left=True, ink=ink, paper=paper, icon=icon)
            text = numbers[column - 2].text(rank) if column else str(rank + 1)
            return Cell(text, ink=ink, paper=paper)

        self._table.show_cells(headers, widths, listed, make)
        marked = self.state.mode.marked
        self._table.show_choice(marked if marked is not None and marked < listed else None)

    def _mark(self, rank: int) -> None:
        self.state.set_mode(marked=None if rank < 0 else rank)


def _coordinates(scene: Scene, features: tuple[int, ...], vote: Vote | None) -> list[_Numbers]:
    """With the decimals that the view can show, so that columns hold still during a drag."""
    view = scene.view or View(STRIP, STRIP)
    spans = [view.x, view.y][: len(features)]
    resolutions = [(high - low) / 300 for low, high in spans]
    if view.unit_ratio == 1 and features:
        resolutions = [max(resolutions)] * len(spans)
    titles = [scene.data.features[feature] for feature in features]
    # Long names, cut to fit these narrow columns, would often look alike.
    if any(shortened(title, 6) != title for title in titles):
        titles = ["x", "y"]
    rows = vote.rows[: vote.table_length] if vote else np.empty(0, np.intp)
    columns = []
    for feature, title, span, resolution in zip(features, titles, spans, resolutions, strict=False):
        style = column_format(span, resolution)
        width = max(len(format(end, style)) for end in span) - 0.4
        columns.append(_Numbers(title, scene.data.points[rows, feature], style, width))
    return columns


def _numbers(scene: Scene, vote: Vote | None) -> list[_Numbers]:
    """The distances, and the weights if they differ."""
    distances = vote.distances[: vote.table_length] if vote else np.empty(0)
    farthest = float(distances.max(initial=0))
    style = column_format([farthest], farthest / 1000)
    columns = [_Numbers(_("distance"), distances, style, max(len(format(farthest, style)), 6))]
    if scene.settings.by_distance:
        shares = np.zeros(len(distances))
        if vote:
            shares[: vote.k] = vote.weights / vote.weights.sum()
        columns.append(_Numbers(_("weight"), shares, ".0%", 4.5))
    return columns
