"""A step's table, always whole: its text shrinks to fit, since a hall cannot scroll."""

import re
from itertools import accumulate

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from knn_gui.figures.picture import Picture
from knn_gui.figures.theme import mixed
from knn_gui.gui.icons import paint_marker
from knn_gui.gui.style import faint
from knn_gui.scene.table import Table

# In units of the font's height.
_ROW, _NOTE, _PADDING, _MARKER = 1.4, 1.2, 0.32, 0.95
_NOTE_SIZE, _LARGEST = 0.8, 1.15
_LONGEST_HEADING = 36
"""Headers with more characters than this between them take two lines."""
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class StepTable(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.table = Table((), (), 0, 0)
        self._picture: Picture | None = None
        self._headers: list[str] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)

    def show_table(self, table: Table, picture: Picture) -> None:
        before = self._lines
        self.table, self._picture = table, picture
        is_wide = sum(map(len, table.headers)) > _LONGEST_HEADING
        self._headers = [_in_two(header) if is_wide else header for header in table.headers]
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
        em, widths = float(self.fontMetrics().height()), self._least_widths()
        scale = min(_LARGEST, self.width() / sum(widths), self.height() / (self._lines * em))
        spare = (self.width() / scale - sum(widths)) / len(widths)
        edges = [0.0, *accumulate(width + spare for width in widths)]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale, scale)
            # Rows keep their height when only the width is short.
            pitch = _ROW * self.height() / scale / self._lines
            self._paint(painter, self._picture, edges, pitch, em)

    @property
    def _lines(self) -> float:
        """The height that the table would like."""
        return (self._heading + len(self.table.rows)) * _ROW + _NOTE * bool(self.table.note)

    @property
    def _heading(self) -> float:
        """The height of the headers, in rows."""
        return 1.7 if any("\n" in header for header in self._headers) else 1.0

    def _font(self, column: int) -> QFont:
        """What the step has just worked out is bold."""
        font = QFont(self.font())
        font.setBold(column >= self.table.first_new)
        return font

    def _least_widths(self) -> list[float]:
        table, em, widths = self.table, self.fontMetrics().height(), []
        for column, header in enumerate(self._headers):
            width_of = QFontMetricsF(self._font(column)).horizontalAdvance
            cells = max(width_of(row.cells[column]) for row in table.rows)
            cells += _MARKER * em * (column == table.class_column)
            widths.append(max(cells, *map(width_of, header.splitlines())) + 2 * _PADDING * em)
        return widths

    def _paint(
        self, painter: QPainter, picture: Picture, edges: list[float], pitch: float, em: float
    ) -> None:
        table, theme = self.table, picture.theme
        # From here on the last line of the headers is line 0.
        extra = (self._heading - 1) * pitch
        painter.translate(0, extra)
        painter.fillRect(QRectF(0, pitch - em / 16, edges[-1], em / 16), QColor(faint(theme)))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(mixed(theme.paper, theme.accent, 0.16)))
        for line, row in enumerate(table.rows, 1):
            if row.highlighted:
                band = QRectF(0, line * pitch + em / 16, edges[-1], pitch - em / 12)
                painter.drawRoundedRect(band, em / 4, em / 4)

        for column, header in enumerate(self._headers):
            is_class = column == table.class_column
            left = edges[column] + _PADDING * em
            box = QRectF(left, 0, edges[column + 1] - _PADDING * em - left, pitch)
            align = _LEFT if column <= table.class_column else _RIGHT
            painter.setFont(self._font(column))
            painter.setPen(QColor(theme.muted))
            painter.drawText(box.adjusted(0, -extra, 0, 0), align, header)
            painter.setPen(
                QColor(theme.ink if is_class or column >= table.first_new else theme.muted)
            )
            for line, row in enumerate(table.rows, 1):
                cell = box.translated(0, line * pitch)
                if is_class and row.code is not None:
                    marker = picture.scene.data.classes[row.code].marker
                    centre = QPointF(cell.left() + 0.3 * em, cell.center().y())
                    paint_marker(painter, marker, picture.fills[row.code], centre, 0.26 * em)
                    cell.setLeft(cell.left() + _MARKER * em)
                painter.drawText(cell, align | Qt.TextFlag.TextDontClip, row.cells[column])

        if table.note:
            font = QFont(self.font())
            fit = edges[-1] * 0.95 / QFontMetricsF(font).horizontalAdvance(table.note)
            font.setPointSizeF(font.pointSizeF() * min(_NOTE_SIZE, fit))
            painter.setFont(font)
            painter.setPen(QColor(theme.muted))
            top = (len(table.rows) + 1) * pitch
            painter.drawText(QRectF(_PADDING * em, top, edges[-1], _NOTE * em), _LEFT, table.note)


def _in_two(header: str) -> str:
    """Broken at the space or underscore nearest its middle.

    >>> _in_two("bill_length_mm").splitlines()
    ['bill_', 'length_mm']
    """
    breaks = [found.end() for found in re.finditer("[ _…](?=.)", header)]
    cut = min(breaks, key=lambda place: abs(2 * place - len(header)), default=0)
    return f"{header[:cut].rstrip()}\n{header[cut:]}" if cut else header
