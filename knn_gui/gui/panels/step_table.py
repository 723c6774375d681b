"""A step's table, always whole: its text shrinks to fit, since a hall cannot scroll."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from knn_gui.figures.picture import Picture
from knn_gui.figures.theme import mixed
from knn_gui.gui.widgets.icons import paint_marker
from knn_gui.gui.widgets.style import faint
from knn_gui.messages.text import in_two
from knn_gui.scene.table import Table, TableCell, column_spans

# In units of the font's height.
_ROW, _NOTE, _PADDING, _MARKER = 1.4, 1.2, 0.32, 0.95
_NOTE_SIZE, _LARGEST = 0.8, 1.15
_LONGEST_HEADING = 36
"""Headers with more characters than this between them take two lines."""
_UNCLIPPED = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
_LEFT, _RIGHT = _UNCLIPPED | Qt.AlignmentFlag.AlignLeft, _UNCLIPPED | Qt.AlignmentFlag.AlignRight


class StepTable(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.table = Table((), ())
        self._picture: Picture | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)

    def show_table(self, table: Table, picture: Picture) -> None:
        before = self._lines
        self.table, self._picture = table, picture
        if sum(map(len, table.headers)) > _LONGEST_HEADING:
            self.table = replace(table, headers=tuple(map(in_two, table.headers)))
        lines = (table.headers, *(row.cells for row in table.rows), (table.note,))
        self.setAccessibleDescription("\n".join(", ".join(cells) for cells in lines))
        if self._lines != before:
            self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, round(_LARGEST * self._lines * self.fontMetrics().height()))

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 3 * self.fontMetrics().height())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._picture is None:
            return
        painter = _TablePainter(self, self._picture)
        with painter:
            widths = self.table.widths(painter.width_of)
            tall = self._lines * painter.em
            scale = min(_LARGEST, self.width() / sum(widths), self.height() / tall)
            painter.scale(scale, scale)
            # Rows keep their height when only the width is short.
            pitch = _ROW * self.height() / scale / self._lines
            edges = [0, *((self._heading + row) * pitch for row in range(len(self.table.lines)))]
            painter.paint(self.table, column_spans(widths, self.width() / scale), edges)

    @property
    def _lines(self) -> float:
        """The height that the table would like."""
        return (self._heading + len(self.table.rows)) * _ROW + (_NOTE if self.table.note else 0)

    @property
    def _heading(self) -> float:
        """The height of the headers, in rows."""
        return 1.7 if any("\n" in header for header in self.table.headers) else 1.0


class _TablePainter(QPainter):
    def __init__(self, widget: QWidget, picture: Picture) -> None:
        super().__init__(widget)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.em = widget.fontMetrics().height()
        self._picture, self._theme = picture, picture.theme
        self._plain, self._bold = QFont(widget.font()), QFont(widget.font())
        self._bold.setBold(True)
        self._plain_width = QFontMetricsF(self._plain).horizontalAdvance
        self._bold_width = QFontMetricsF(self._bold).horizontalAdvance

    def width_of(self, cell: TableCell) -> float:
        text = max(
            map(self._bold_width if cell.is_new else self._plain_width, cell.text.split("\n"))
        )
        return text + (2 * _PADDING + (0 if cell.code is None else _MARKER)) * self.em

    def paint(self, table: Table, spans: list[tuple[float, float]], edges: list[float]) -> None:
        """`edges` are the top of each line, and the bottom of the last."""
        theme, em, width = self._theme, self.em, spans[-1][1]
        self.fillRect(QRectF(0, edges[1] - em / 16, width, em / 16), QColor(faint(theme)))
        self.setPen(Qt.PenStyle.NoPen)
        self.setBrush(QColor(mixed(theme.paper, theme.accent, 0.16)))
        for row, (top, bottom) in zip(table.rows, pairwise(edges[1:]), strict=True):
            if row.highlighted:
                band = QRectF(0, top + em / 16, width, bottom - top - em / 12)
                self.drawRoundedRect(band, em / 4, em / 4)
        for (left, right), cells in zip(spans, zip(*table.lines, strict=True), strict=True):
            self._paint_column(cells, left + _PADDING * em, right - _PADDING * em, edges)
        if table.note:
            font, fit = QFont(self._plain), width * 0.95 / self._plain_width(table.note)
            font.setPointSizeF(font.pointSizeF() * min(_NOTE_SIZE, fit))
            self.setFont(font)
            self.setPen(QColor(theme.muted))
            self.drawText(QRectF(_PADDING * em, edges[-1], width, _NOTE * em), _LEFT, table.note)

    def _paint_column(
        self, cells: Sequence[TableCell], left: float, right: float, edges: list[float]
    ) -> None:
        header, theme, em = cells[0], self._theme, self.em
        align = _LEFT if header.is_left else _RIGHT
        self.setFont(self._bold if header.is_new else self._plain)
        self.setPen(QColor(theme.muted))
        for cell, (top, bottom) in zip(cells, pairwise(edges), strict=True):
            box = QRectF(left, top, right - left, bottom - top)
            if cell.code is not None:
                marker = self._picture.scene.data.classes[cell.code].marker
                centre = QPointF(left + 0.3 * em, box.center().y())
                paint_marker(self, marker, self._picture.fills[cell.code], centre, 0.26 * em)
                box.setLeft(left + _MARKER * em)
            self.drawText(box, align, cell.text)
            if cell.is_header and (cell.is_new or cell.is_left):
                self.setPen(QColor(theme.ink))
