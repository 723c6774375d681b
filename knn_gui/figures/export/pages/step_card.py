"""One step of an explanation in print: its sentence, its table and its NumPy."""

from collections.abc import Iterable
from dataclasses import replace

from knn_gui.figures.export.layout.sheet import Box, DoesNotFit, Sheet, TextStyle, height_of
from knn_gui.figures.export.layout.table import TableStyle
from knn_gui.figures.fonts import MONOSPACE
from knn_gui.figures.theme import mixed
from knn_gui.scene.dataset import Dataset
from knn_gui.teaching.explain import Step

_LARGEST_TEXT, _SMALLEST_TEXT, _SHRINK = 11.0, 7.0, 0.95


class StepCard:
    """A step, set in a box in text of one size."""

    def __init__(self, step: Step, box: Box, size: float) -> None:
        self._table, self._box, self._table_style = step.table, box, TableStyle(size)
        self._gap, self._padding = 0.9 * size, 0.55 * size
        self._sentence = [(step.sentence, TextStyle(1.05 * size))]
        self._note = [(step.table.note, TextStyle(0.85 * size, muted=True))]
        style = TextStyle(0.9 * size, family=MONOSPACE)
        self._code = _code_lines(step.code, style, box.width - 2 * self._padding)
        self._code_height = len(self._code) * style.line_height + 2 * self._padding

    @property
    def fits(self) -> bool:
        code_width = max(style.width(line) for line, style in self._code if not style.muted)
        width = max(self._table_style.width(self._table), code_width + 2 * self._padding)
        height = height_of([*self._sentence, *self._note], self._box.width) + 2 * self._gap
        height += self._table_style.height(self._table) + self._code_height
        return width <= self._box.width and height <= self._box.height

    def draw(self, sheet: Sheet, data: Dataset) -> None:
        box, theme = self._box, sheet.theme
        box = box.inset(top=sheet.write_paragraphs(box, self._sentence) + self._gap)
        box = box.inset(top=self._table_style.draw(sheet, box, self._table, data))
        box = box.inset(top=sheet.write_paragraphs(box, self._note) + self._gap)
        sheet.fill(replace(box, height=self._code_height), mixed(theme.paper, theme.muted, 0.1))
        sheet.write_paragraphs(box.inset(self._padding, self._padding), self._code)


def text_size(steps: Iterable[Step], box: Box) -> float:
    """The largest size at which every one of the steps fits."""
    size = _LARGEST_TEXT
    for step in steps:
        while not StepCard(step, box, size).fits:
            size *= _SHRINK
            if size < _SMALLEST_TEXT:
                raise DoesNotFit
    return size


def _code_lines(code: str, style: TextStyle, width: float) -> list[tuple[str, TextStyle]]:
    """Code is never broken. A comment is, into more comments."""
    lines = []
    for line in code.splitlines():
        if line.startswith("# "):
            parts = style.lines(line[2:], width - style.width("# "))
            lines += [(f"# {part}", replace(style, muted=True)) for part in parts]
        else:
            lines.append((line, style))
    return lines
