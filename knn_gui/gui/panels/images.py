"""Where rows are images: the query beside its neighbours, or the images of a test."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from knn_gui.figures.box import Box
from knn_gui.figures.montage.layout import Arrangement
from knn_gui.figures.montage.painting import Colours, MontagePainter
from knn_gui.figures.picture import Picture
from knn_gui.gui.commands.images import ImageCommands
from knn_gui.gui.panels.base import Panel
from knn_gui.gui.panels.pad import PadPanel
from knn_gui.gui.state import pad
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import named, row
from knn_gui.gui.widgets.icons import paint_marker
from knn_gui.messages import _
from knn_gui.scene import edits
from knn_gui.scene.images.montage import Montage, Tile, tested_images


class ImagesPanel(Panel):
    def __init__(self, state: SharedState, commands: ImageCommands) -> None:
        super().__init__(state)
        self._pad = PadPanel(state, commands)
        self._view = named(
            MontageView(state),
            "images",
            _("Images"),
            _("Click a neighbour to see where it differs, or another image to see its vote."),
        )
        self.setLayout(row(self._pad, self._view, spacing=8, grow=1))
        self.setContentsMargins(14, 8, 4, 2)

    def refresh(self) -> None:
        state, picture = self.state, self.state.picture
        self._pad.setVisible(picture.scene.step is None and pad.handwriting(state) is not None)
        montage = picture.montage(state.mode.marked or 0)
        if montage and state.mode.cell:
            montage = tested_images(picture.scene, picture.test_result, state.mode.cell)
        elif montage and montage.first and picture.scene.examined is None:
            montage = replace(montage, first=replace(montage.first, note=pad.treatment(state)))
        self._view.show_montage(montage, picture)


class MontageView(QWidget):
    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self._state, self._picture = state, state.picture
        self._montage: Montage | None = None
        self._start = 0
        self.arrangement = Arrangement([])
        """As it was last painted."""
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_montage(self, montage: Montage | None, picture: Picture) -> None:
        before = self._montage
        if not (
            montage
            and before
            and (montage.count, montage.heading) == (before.count, before.heading)
        ):
            self._start = 0
        self._montage, self._picture = montage, picture
        self.setAccessibleDescription(montage.heading if montage else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._montage:
            surface, picture = _Surface(self, self._picture), self._picture
            with surface:
                room = Box(0, 0, self.width(), self.height()).inset(left=2, right=4)
                painter = MontagePainter(surface, picture.scene.data, picture.theme, room)
                self.arrangement = painter.paint(self._montage, self._start)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_live = self._tile_at(event) or _holds(self.arrangement.more, event)
        self.setCursor(Qt.CursorShape.PointingHandCursor if is_live else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        state, tile = self._state, self._tile_at(event)
        if _holds(self.arrangement.more, event):
            self._start = self.arrangement.shown.stop
            self.update()
        elif tile and tile.row is not None:
            state.mode = replace(state.mode, cell=None)
            state.document.look(edits.examining(state.scene, tile.row))
        elif tile:
            state.set_mode(marked=tile.rank)

    def _tile_at(self, event: QMouseEvent) -> Tile | None:
        """One that a click would act on."""
        under = (each.tile for each in self.arrangement.tiles if _holds(each.box, event))
        return next((tile for tile in under if (tile.rank, tile.row) != (None, None)), None)


def _holds(box: Box | None, event: QMouseEvent) -> bool:
    return box is not None and _rectangle(box).contains(event.position())


def _rectangle(box: Box) -> QRectF:
    """On whole pixels, so that a frame is crisp."""
    return QRectF(round(box.left), round(box.top), round(box.width), round(box.height))


class _Surface(QPainter):
    def __init__(self, widget: QWidget, picture: Picture) -> None:
        super().__init__(widget)
        self._picture = picture
        self._fonts = QFont(widget.font()), QFont(widget.font())
        self._fonts[True].setBold(True)
        self._metrics = [QFontMetricsF(font) for font in self._fonts]
        self.line: float = self._metrics[0].height()

    def image(self, box: Box, colours: Colours) -> None:
        height, width, channels = colours.shape
        image = QImage(colours.data, width, height, width * channels, QImage.Format.Format_RGB888)
        self.drawImage(_rectangle(box), image)

    def frame(self, box: Box, colour: str, width: float) -> None:
        pen = QPen(QColor(colour), max(round(width), 1))
        pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
        self.setPen(pen)
        self.drawRect(_rectangle(box))

    def marker(self, x: float, y: float, code: int) -> None:
        shape, fill = self._picture.scene.data.classes[code].marker, self._picture.fills[code]
        paint_marker(self, shape, fill, QPointF(x, y), 0.24 * self.line)

    def text(self, left: float, middle: float, text: str, colour: str, bold: bool) -> None:
        self.setFont(self._fonts[bold])
        self.setPen(QColor(colour))
        self.drawText(QPointF(left, middle + self._metrics[0].capHeight() / 2), text)

    def width_of(self, text: str, bold: bool) -> float:
        return self._metrics[bold].horizontalAdvance(text)
