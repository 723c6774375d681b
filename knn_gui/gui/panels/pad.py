"""The pad on which a query is drawn, with its two buttons."""

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from knn_gui.gui.commands.images import ImageCommands
from knn_gui.gui.dialogs.base import reported
from knn_gui.gui.panels.base import Panel
from knn_gui.gui.state import pad
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import column, link_button, named, row
from knn_gui.gui.widgets.style import surround
from knn_gui.messages import _

_PEN_WIDTH = 0.045
"""As a share of the pad's side."""


class PadPanel(Panel):
    """As wide as it takes to make the pad square."""

    def __init__(self, state: SharedState, commands: ImageCommands) -> None:
        super().__init__(state)
        self._commands = commands
        self._pad = named(
            Pad(state),
            "pad",
            _("Drawing pad"),
            _("Draw a query here. Alt+arrows shift it by a pixel."),
        )
        self._clear = link_button("clear_pad_button", _("Clear"), commands.clear.trigger)
        self._add = link_button("add_drawing", _("Add to…"), self._offer_classes)
        self._add.setStatusTip(commands.classes.menuAction().statusTip())
        for button in (self._clear, self._add):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(column(self._pad, row(self._clear, None, self._add, spacing=0), spacing=0))
        self._strokes: object = None

    def refresh(self) -> None:
        pad.warm_up(self.state)
        self._clear.setEnabled(self._commands.clear.isEnabled())
        self._add.setEnabled(self._commands.classes.isEnabled())
        if (strokes := pad.strokes_on_show(self.state)) is not self._strokes:
            self._strokes = strokes
            self._pad.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._pad.setMinimumWidth(self._pad.height())

    def _offer_classes(self) -> None:
        self._commands.classes.popup(self._add.mapToGlobal(self._add.rect().bottomLeft()))


class Pad(QWidget):
    """Qt hands it a tablet's pen as a mouse. Places are in units of its height."""

    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self._state = state
        self._stroke: pad.Stroke | None = None
        self._is_painted, self._is_behind = True, False
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hand = pad.handwriting(self._state)
        if hand and event.button() == Qt.MouseButton.LeftButton:
            self._hold(pad.Stroke(self._state, hand))
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if stroke := self._live_stroke():
            place = event.position() / self.height()
            right = self.width() / self.height()
            stroke.extend(min(max(place.x(), 0), right), min(max(place.y(), 0), 1))
            self._catch_up()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (stroke := self._live_stroke()):
            self._hold(None)
            with reported(self):
                stroke.finish()

    def _catch_up(self) -> None:
        """Every place of the pen counts, but the vote is taken only once a frame."""
        self._is_behind = not self._is_painted
        if self._is_painted and (stroke := self._live_stroke()):
            self._is_painted = False
            with reported(self):
                stroke.classify()
            self.update()

    def _live_stroke(self) -> pad.Stroke | None:
        """Undo, or any other command, ends a stroke in the middle."""
        if self._stroke and not self._state.document.in_gesture:
            self._hold(None)
        return self._stroke

    def _hold(self, stroke: pad.Stroke | None) -> None:
        # Otherwise Qt drops the moves that come during a slow frame, and a curve gets corners.
        QApplication.setAttribute(
            Qt.ApplicationAttribute.AA_CompressHighFrequencyEvents, not stroke
        )
        self._stroke, self._is_painted = stroke, True
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._is_painted = True
        if self._is_behind:
            QTimer.singleShot(0, self, self._catch_up)
        theme, side = self._state.theme, self.height()
        strokes = self._stroke.strokes if self._stroke else pad.strokes_on_show(self._state)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.accent if strokes else theme.rule), 1))
            painter.setBrush(QColor(surround(theme)))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            if not strokes:
                painter.setPen(QColor(theme.muted))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, _("Draw here"))
            pen = QPen(QColor(theme.ink), _PEN_WIDTH * side)
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            painter.setPen(pen)
            for stroke in strokes:
                places = [QPointF(x, y) for x, y in (stroke * side).tolist()]
                painter.drawPoint(places[0])
                painter.drawPolyline(places)
