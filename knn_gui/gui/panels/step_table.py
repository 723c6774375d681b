"""A step's table, always whole: its text shrinks to fit, since a hall cannot scroll."""

import re
from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from knn_gui.figures.picture import Picture
from knn_gui.figures.theme import mixed
from knn_gui.gui.icons import paint_marker
from knn_gui.gui.style import faint
from knn_gui.scene.table import Table, TableCell, column_spans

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
        self.table = Table((), ())
        self._picture: Picture | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)

    def show_table(self, table: Table, picture: Picture) -> None:
        before = self._lines
        self.table, self._picture = table, picture
        if sum(map(len, table.headers)) > _LONGEST_HEADING:
            self.table = replace(table, headers=tuple(map(_in_two, table.headers)))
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
        em, widths = self.fontMetrics().height(), self.table.widths(self._width_of)
        scale = min(_LARGEST, self.width() / sum(widths), self.height() / (self._lines * em))
        # Rows keep their height when only the width is short.
        pitch = _ROW * self.height() / scale / self._lines
        band = QRectF(0, 0, self.width() / scale, self._heading * pitch)
        spans, theme = column_spans(widths, band.width()), self._picture.theme
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale, scale)
            painter.fillRect(band.adjusted(0, band.height() - em / 16, 0, 0), QColor(faint(theme)))
            painter.setBrush(QColor(mixed(theme.paper, theme.accent, 0.16)))
            for line, cells in enumerate(self.table.lines):
                if line and self.table.rows[line - 1].highlighted:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.drawRoundedRect(band.adjusted(0, em / 16, 0, -em / 48), em / 4, em / 4)
                for cell, (left, right) in zip(cells, spans, strict=True):
                    box = QRectF(left, band.top(), right - left, band.height())
                    self._paint_cell(painter, self._picture, cell, box)
                band = QRectF(0, band.bottom(), band.width(), pitch)
            if self.table.note:
                painter.setPen(QColor(theme.muted))
                self._paint_note(
                    painter, QRectF(_PADDING * em, band.top(), band.width(), _NOTE * em)
                )

    @property
    def _lines(self) -> float:
        """The height that the table would like."""
        return (self._heading + len(self.table.rows)) * _ROW + (_NOTE if self.table.note else 0)

    @property
    def _heading(self) -> float:
        """The height of the headers, in rows."""
        return 1.7 if any("\n" in header for header in self.table.headers) else 1.0

    def _font(self, cell: TableCell) -> QFont:
        font = QFont(self.font())
        font.setBold(cell.is_new)
        return font

    def _width_of(self, cell: TableCell) -> float:
        text = max(map(QFontMetricsF(self._font(cell)).horizontalAdvance, cell.text.split("\n")))
        marker = 0 if cell.code is None else _MARKER
        return text + (marker + 2 * _PADDING) * self.fontMetrics().height()

    def _paint_cell(
        self, painter: QPainter, picture: Picture, cell: TableCell, box: QRectF
    ) -> None:
        theme, em = picture.theme, self.fontMetrics().height()
        box.adjust(_PADDING * em, 0, -_PADDING * em, 0)
        if cell.code is not None:
            marker = picture.scene.data.classes[cell.code].marker
            centre = QPointF(box.left() + 0.3 * em, box.center().y())
            paint_marker(painter, marker, picture.fills[cell.code], centre, 0.26 * em)
            box.setLeft(box.left() + _MARKER * em)
        stands_out = not cell.is_header and (cell.is_new or cell.is_left)
        painter.setPen(QColor(theme.ink if stands_out else theme.muted))
        painter.setFont(self._font(cell))
        align = _LEFT if cell.is_left else _RIGHT
        painter.drawText(box, align | Qt.TextFlag.TextDontClip, cell.text)

    def _paint_note(self, painter: QPainter, box: QRectF) -> None:
        font, note = QFont(self.font()), self.table.note
        fit = box.width() * 0.95 / QFontMetricsF(font).horizontalAdvance(note)
        font.setPointSizeF(font.pointSizeF() * min(_NOTE_SIZE, fit))
        painter.setFont(font)
        painter.drawText(box, _LEFT, note)


def _in_two(header: str) -> str:
    """Broken at the space or underscore nearest its middle.

    >>> _in_two("bill_length_mm").splitlines()
    ['bill_', 'length_mm']
    """
    breaks = [found.end() for found in re.finditer("[ _…](?=.)", header)]
    cut = min(breaks, key=lambda place: abs(2 * place - len(header)), default=0)
    return f"{header[:cut].rstrip()}\n{header[cut:]}" if cut else header
