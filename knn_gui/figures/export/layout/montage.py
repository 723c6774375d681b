"""A montage on a sheet."""

from knn_gui.figures.box import Box
from knn_gui.figures.export.layout.sheet import Sheet, TextStyle
from knn_gui.figures.legend import class_symbol
from knn_gui.figures.montage.painting import Colours, MontagePainter
from knn_gui.figures.pen import rectangle
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.images.montage import Montage

_STYLES = TextStyle(8.5), TextStyle(8.5, bold=True)
_LEAST_ROOM = 150.0, 52.0


def draw_montage(sheet: Sheet, box: Box, montage: Montage, data: Dataset) -> None:
    box = box.at_least(*_LEAST_ROOM)
    sheet.axes(box).set_axis_off()
    MontagePainter(_Surface(sheet, data), data, sheet.theme, box).paint(montage)


class _Surface:
    line = _STYLES[0].line_height

    def __init__(self, sheet: Sheet, data: Dataset) -> None:
        self._sheet, self._data = sheet, data

    def image(self, box: Box, colours: Colours) -> None:
        self._sheet.symbol(box, lambda pen, corners: pen.stretched(colours, corners))

    def frame(self, box: Box, colour: str, width: float) -> None:
        self._sheet.symbol(
            box,
            lambda pen, corners: pen.path(
                rectangle(*corners.flat), edge=colour, width=width, crisp=True
            ),
        )

    def marker(self, x: float, y: float, code: int) -> None:
        marker = class_symbol(self._data, code, self._sheet.theme, 0.22 * self.line)
        self._sheet.symbol(Box(x, y, 0, 0), marker)

    def text(self, left: float, middle: float, text: str, colour: str, bold: bool) -> None:
        if text:
            self._sheet.write(left, middle, text, _STYLES[bold], colour=colour)

    def width_of(self, text: str, bold: bool) -> float:
        return _STYLES[bold].width(text)
