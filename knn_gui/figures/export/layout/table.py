"""A table on a sheet: between two rules, or in boxes for a student to fill in."""

from dataclasses import dataclass, replace

from knn_gui.figures.box import Box
from knn_gui.figures.export.layout.sheet import Align, Sheet, TextStyle
from knn_gui.figures.legend import class_symbol
from knn_gui.figures.theme import mixed
from knn_gui.messages import shortened
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.table import Table, TableCell, column_spans

# In units of the text's size.
_MARKER, _NARROWEST_BOX, _ROOM_TO_WRITE = 1.2, 1.5, 2.7


@dataclass(frozen=True)
class TableStyle:
    size: float
    """Of the text. The other lengths are in units of it."""
    row_height: float = 1.62
    padding: float = 0.55
    boxed: bool = False

    def width(self, table: Table) -> float:
        """The least that the table needs."""
        return sum(table.widths(self._cell_width))

    def height(self, table: Table) -> float:
        return len(table.lines) * self.row_height * self.size

    def draw(self, sheet: Sheet, box: Box, table: Table, data: Dataset) -> float:
        """Across the top of `box`, without the note. Returns the height."""
        theme, pitch = sheet.theme, self.row_height * self.size
        spans = column_spans(table.widths(self._cell_width), box.width)
        for line, cells in enumerate(table.lines):
            band = replace(box, top=box.top + line * pitch, height=pitch)
            if line and table.rows[line - 1].highlighted:
                sheet.fill(band, mixed(theme.paper, theme.accent, 0.13))
            for cell, (left, right) in zip(cells, spans, strict=True):
                self._draw_cell(sheet, band.inset(left=left, right=box.width - right), cell, data)
            if not self.boxed and line in (0, len(table.rows)):
                sheet.rule(band.left, band.bottom, band.width, theme.rule)
        return self.height(table)

    def _draw_cell(self, sheet: Sheet, box: Box, cell: TableCell, data: Dataset) -> None:
        theme, padding = sheet.theme, self.padding * self.size
        if self.boxed:
            shade = mixed(theme.paper, theme.ink, 0.06) if cell.is_header else None
            sheet.fill(box, shade, theme.rule)
        box = box.inset(left=padding, right=padding)
        if cell.code is not None:
            marker = class_symbol(data, cell.code, theme, 0.32 * self.size)
            sheet.symbol(replace(box, width=0.8 * self.size), marker)
            box = box.inset(left=_MARKER * self.size)
        align: Align = "center" if self.boxed else "left" if cell.is_left else "right"
        x = {"left": box.left, "center": box.centre_x, "right": box.right}[align]
        sheet.write(x, box.centre_y, shortened(cell.text), self._text_style(cell), align)

    def _text_style(self, cell: TableCell) -> TextStyle:
        if cell.is_header:
            return TextStyle(0.88 * self.size, bold=cell.is_new, muted=not cell.is_new)
        return TextStyle(0.95 * self.size, bold=cell.is_new)

    def _cell_width(self, cell: TableCell) -> float:
        width = self._text_style(cell).width(shortened(cell.text))
        if cell.code is not None:
            width += _MARKER * self.size
        if self.boxed:
            width = max(width, (_ROOM_TO_WRITE if cell.is_new else _NARROWEST_BOX) * self.size)
        return width + 2 * self.padding * self.size
