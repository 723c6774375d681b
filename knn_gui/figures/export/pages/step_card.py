"""One step of an explanation in print: its sentence, its table and its NumPy."""

from dataclasses import dataclass, replace

from knn_gui.figures.export.layout.sheet import Box, Sheet, TextStyle, height_of
from knn_gui.figures.export.layout.text import MONOSPACE
from knn_gui.figures.markers import OUTLINES
from knn_gui.figures.pen import Pen
from knn_gui.figures.theme import mixed
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.explain import Step
from knn_gui.scene.wording import shortened

_SIZE = 11.0
_SHRINK = 0.95
_ROW, _GAP, _PAD, _MARKER = 1.62, 0.9, 0.55, 1.2
"""In units of the text's size."""


@dataclass(frozen=True)
class _Card:
    """A step, set in text of one size to one width."""

    step: Step
    data: Dataset
    width: float
    size: float

    @property
    def fits_across(self) -> bool:
        lines = [line for line in self.step.code.splitlines() if not line.startswith("#")]
        widest = max(map(self._code_type.width, lines))
        return max(sum(self._column_widths), widest + 2 * _PAD * self.size) <= self.width

    @property
    def height(self) -> float:
        paragraphs = height_of([*self._sentence, *self._note], self.width)
        table = (len(self.step.table.rows) + 1) * _ROW * self.size
        return paragraphs + table + self._code_height + 2 * _GAP * self.size

    def draw(self, sheet: Sheet, box: Box) -> None:
        box = box.inset(top=sheet.write_paragraphs(box, self._sentence) + _GAP * self.size)
        box = box.inset(top=self._draw_table(sheet, box))
        box = box.inset(top=sheet.write_paragraphs(box, self._note) + _GAP * self.size)
        theme, pad = sheet.theme, _PAD * self.size
        sheet.fill(replace(box, height=self._code_height), mixed(theme.paper, theme.muted, 0.1))
        sheet.write_paragraphs(box.inset(pad, pad), self._code)

    @property
    def _sentence(self) -> list[tuple[str, TextStyle]]:
        return [(self.step.sentence, TextStyle(self.size * 1.05))]

    @property
    def _note(self) -> list[tuple[str, TextStyle]]:
        return [(self.step.table.note, TextStyle(self.size * 0.85, muted=True))]

    @property
    def _code_type(self) -> TextStyle:
        return TextStyle(self.size * 0.9, family=MONOSPACE)

    @property
    def _code(self) -> list[tuple[str, TextStyle]]:
        """Code is never broken. A comment is, into more comments."""
        style, lines = self._code_type, []
        room = self.width - 2 * _PAD * self.size - style.width("# ")
        for line in self.step.code.splitlines():
            if line.startswith("# "):
                comment = replace(style, muted=True)
                lines += [(f"# {part}", comment) for part in style.lines(line[2:], room)]
            else:
                lines.append((line, style))
        return lines

    @property
    def _code_height(self) -> float:
        return len(self._code) * self._code_type.line_height + 2 * _PAD * self.size

    @property
    def _lines(self) -> list[list[str]]:
        table = self.step.table
        cells = [table.headers, *(row.cells for row in table.rows)]
        return [[shortened(cell) for cell in line] for line in cells]

    def _type(self, line: int, column: int) -> TextStyle:
        is_new = column >= self.step.table.first_new
        return TextStyle(
            self.size * (0.95 if line else 0.88), bold=is_new, muted=not (line or is_new)
        )

    @property
    def _column_widths(self) -> list[float]:
        return [
            max(self._type(line, column).width(cell) for line, cell in enumerate(cells))
            + (2 * _PAD + _MARKER * (column == self.step.table.class_column)) * self.size
            for column, cells in enumerate(zip(*self._lines, strict=True))
        ]

    def _draw_table(self, sheet: Sheet, box: Box) -> float:
        table, theme, pitch = self.step.table, sheet.theme, _ROW * self.size
        widths = self._column_widths
        spare = (box.width - sum(widths)) / len(widths)
        for line, cells in enumerate(self._lines):
            band = Box(box.left, box.top + line * pitch, box.width, pitch)
            row, y = table.rows[line - 1] if line else None, band.top + pitch / 2
            if row and row.highlighted:
                sheet.fill(band, mixed(theme.paper, theme.accent, 0.13))
            left = box.left + spare / 2
            for column, (cell, width) in enumerate(zip(cells, widths, strict=True)):
                style, pad = self._type(line, column), _PAD * self.size
                if column == table.class_column:
                    sheet.write(left + pad + _MARKER * self.size * bool(line), y, cell, style)
                    if row and row.code is not None:
                        self._mark(sheet, left + pad + 0.4 * self.size, y, row.code)
                else:
                    sheet.write(left + width - pad, y, cell, style, "right")
                left += width + spare
        height = (len(table.rows) + 1) * pitch
        for rule in (pitch, height):
            sheet.fill(Box(box.left, box.top + rule, box.width, 0), None, theme.rule)
        return height

    def _mark(self, sheet: Sheet, x: float, y: float, code: int) -> None:
        theme, outline = sheet.theme, OUTLINES[self.data.classes[code].marker]
        fill, edge = theme.fills(self.data)[code], theme.ink if theme.greyscale else None

        def paint(pen: Pen) -> None:
            pen.shape(sheet.pixels((x, y))[0], outline, 0.32 * self.size, fill, edge, 0.6)

        sheet.paint(paint)


def text_size(steps: list[Step], data: Dataset, box: Box) -> float:
    """The largest size at which every one of the steps fits."""
    size = _SIZE
    for step in steps:
        while (
            not (card := _Card(step, data, box.width, size)).fits_across or card.height > box.height
        ):
            size *= _SHRINK
    return size


def draw_step_card(step: Step, data: Dataset, size: float, sheet: Sheet, box: Box) -> None:
    _Card(step, data, box.width, size).draw(sheet, box)
