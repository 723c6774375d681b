"""The confusion matrix, shrunk until it is whole. A cell opens its images, or one of its points."""

import numpy as np
from PySide6.QtGui import QColor, QFont, QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView

from knn_gui.core.arrays import Rows
from knn_gui.figures.theme import mixed
from knn_gui.gui.panels.base import Panel, icon_of
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import column, link_button, named, row
from knn_gui.gui.widgets.labels import FittedLabel
from knn_gui.gui.widgets.table import COLUMN_GAP, ROW_HEIGHT, Cell, TableView
from knn_gui.messages import _, shortened
from knn_gui.scene import edits
from knn_gui.scene.scene import Scene
from knn_gui.scene.table import CORNER_TITLE, SCORE_TITLES, Confusion

_STRENGTH = 0.42
"""The matrix is paler than in a figure, so that the picture dominates."""
_FEW_CLASSES, _MOST_WHOLE = 4, 16
_SMALLEST_POINTS, _COMFORTABLE = 6.0, 0.85
_HEADER_PIXELS, _CELL_PIXELS = 10, 10
"""What a header and a cell take beyond their text."""
_LEAST_ROW, _MOST_ROW = 1.05, 2.0
"""In lines of text."""


def next_among(scene: Scene, tested: Rows, skip_the_one_shown: bool = True) -> int:
    """The point to examine next, going round some rows of a test."""
    rows = tested + scene.first_tested
    first = 0 if scene.examined is None else scene.examined + skip_the_one_shown
    return int(rows[np.searchsorted(rows, first) % len(rows)])


class ConfusionPanel(Panel):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._codes: list[int] = []
        self._counted = 0
        """How many columns hold counts. Precision and recall may follow."""
        self._table = named(
            TableView(),
            "confusion",
            _("Confusion matrix"),
            _("Each row is a true class, and each column a predicted class. Click a cell."),
        )
        self._table.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self._table.cell_opened.connect(self._open)
        self._key = FittedLabel(1.1, 0.9, name="confusion_key")
        self._scores_alone = False
        self._switch = link_button("class_scores", _("Precision and recall"), self._switch_columns)
        self._switch.hide()
        heading = row(self._key, self._switch, grow=0)
        self.setLayout(column(heading, self._table, spacing=0, grow=1))

    @property
    def wanted_height(self) -> int:
        """In which the whole matrix is easy to read."""
        count = len(self.state.scene.data.classes)
        lines = _COMFORTABLE * (1 + 1.2 * min(count, _MOST_WHOLE)) + (count > _FEW_CLASSES)
        return round(lines * self.fontMetrics().height()) + _HEADER_PIXELS

    def refresh(self) -> None:
        picture, theme, chosen = self.state.picture, self.state.theme, self.state.mode.cell
        data, result = picture.scene.data, picture.test_result
        confusion = Confusion(data, result) if result else None
        # While the test runs, the classes keep their rows.
        codes = confusion.codes if confusion else np.flatnonzero(data.counts).tolist()
        names = [shortened(data.names[code]) for code in codes]

        # Beside a matrix of many classes there is no room for their scores.
        are_few = len(codes) <= _FEW_CLASSES
        with_scores = are_few or self._scores_alone
        self._counted = counted = len(codes) if are_few or not with_scores else 0

        def make(true: int, column: int) -> Cell:
            if column == 0:
                return Cell(names[true], left=True, icon=icon_of(picture, codes[true]))
            if confusion is None:
                return Cell()
            if column > counted:
                return Cell(confusion.scores[column - counted - 1][1][true])
            count = confusion.counts[true, column - 1]
            depth = confusion.depths.item(true, column - 1)
            hue = theme.accent if true == column - 1 else theme.alarm
            paper = QColor(mixed(theme.paper, hue, round(_STRENGTH * depth, 2)))
            ink = None if count else QColor(theme.rule)
            if (codes[true], codes[column - 1]) == chosen:
                ink, paper = QColor(theme.paper), QColor(hue)
            return Cell(str(count), left=True, ink=ink, paper=paper)

        # The header has room for a marker, but seldom for a name, and of many never for both.
        are_short = all(len(name) <= 3 for name in names)
        headers = [Cell(_(CORNER_TITLE) if are_few else "", left=True)]
        for code, name in zip(codes[:counted], names, strict=False):
            icon = icon_of(picture, code) if are_few or not are_short else None
            headers.append(Cell(name if are_short else "", left=True, icon=icon))
        self._key.setVisible(not are_few)
        self._key.show_text(
            _("Rows: true class. Columns: predicted.") if counted else "", theme.muted
        )
        self._switch.setVisible(not (are_few or self.state.mode.presenting))
        self._switch.setText(_("Precision and recall") if counted else _("Confusion matrix"))
        digits = max(len(str((picture.scene.test_data or data).counts.max(initial=0))), 2)
        first = max(self._table.digits_in(headers[0].text), 13)
        if not are_few:
            first = min(max(map(self._table.digits_in, names)), 9) + 2.5
        widths = [first] + [max(digits, 3.5) if are_few else digits] * counted
        if with_scores:
            headers += [Cell(_(title)) for title in SCORE_TITLES]
            widths += [max(self._table.digits_in(_(title)), 5) for title in SCORE_TITLES]
        self._table.show_cells(headers, self._fitted(widths, len(names)), len(names), make)
        self._codes = codes

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def _switch_columns(self) -> None:
        self._scores_alone = not self._scores_alone
        self.refresh()

    def _fitted(self, widths: list[float], count: int) -> list[float]:
        """Set the type and the rows so that all is in sight. Of too many classes, it scrolls."""
        metrics, font = self.fontMetrics(), QFont(self.font())
        height = (
            self.height()
            - _HEADER_PIXELS
            - max(
                each.sizeHint().height() * (not each.isHidden())
                for each in (self._key, self._switch)
            )
        )
        across = (self.width() - _CELL_PIXELS * len(widths)) / metrics.horizontalAdvance("0")
        share = min(
            height / metrics.height() / (1 + _LEAST_ROW * count), 0.96 * across / sum(widths), 1
        )
        is_whole = font.pointSizeF() * share >= _SMALLEST_POINTS
        if is_whole:
            font.setPointSizeF(font.pointSizeF() * share // 0.25 * 0.25)
        if font != self._table.font():
            self._table.setFont(font)
        line = QFontMetrics(font).height()
        pitch = min(
            (height - line) / max(count, 1), _MOST_ROW * line, ROW_HEIGHT * metrics.height()
        )
        self._table.set_row_height(int(pitch) if is_whole else None)
        if not is_whole:
            return widths
        # The table shares out the spare room, and must find no column too wide.
        margin = _CELL_PIXELS / QFontMetrics(font).horizontalAdvance("0")
        return [0.9 * (width + margin) - COLUMN_GAP for width in widths]

    def _open(self, line: int, column: int) -> None:
        state, result = self.state, self.state.picture.test_result
        cell = self._codes[line], self._codes[min(column, self._counted) - 1]
        if not (0 < column <= self._counted and result and len(rows := result.taken_for(*cell))):
            state.set_mode(cell=None)
        elif state.scene.data.image:
            state.set_mode(cell=None if cell == state.mode.cell else cell)
        else:
            state.document.look(edits.examining(state.scene, next_among(state.scene, rows)))
