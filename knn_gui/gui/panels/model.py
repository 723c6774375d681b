"""The controls for the settings. k has a slider, over a ribbon of the class that wins at each k."""

from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QDoubleSpinBox, QSizePolicy, QSlider, QWidget

from knn_gui.core.limits import MAX_K
from knn_gui.core.settings import MAX_P, MIN_P, Metric
from knn_gui.figures.picture import Picture
from knn_gui.gui.dialogs.base import reported
from knn_gui.gui.panels.base import Panel
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import Choice, named, row, show_number, whole_box
from knn_gui.gui.widgets.icons import paint_marker
from knn_gui.gui.widgets.labels import plain_label
from knn_gui.gui.widgets.style import base_font, faint, surround
from knn_gui.messages import N_, _
from knn_gui.scene import wording
from knn_gui.scene.k_scale import EVERY_K_UP_TO, k_at, k_position, k_ticks

_CHOICES = {
    "metric": (N_("Distance"), N_("What “near” means.")),
    "weights": (N_("Votes"), N_("Whether nearer neighbours count for more.")),
    "scaling": (N_("Scaling"), N_("Puts the features on a common scale.")),
    "ties": (N_("Ties"), N_("Which class wins a tied vote.")),
}
_TRACK, _RIBBON_TOP, _RIBBON_BOTTOM, _HEIGHT = 0.6, 1.25, 2.2, 3.25
"""Heights in lines of text."""
_MARGIN = 0.9


class KBar(Panel):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        hint = _("How many neighbours vote. Left and Right step it.")
        self._box = named(whole_box(1, MAX_K, state.set_k), "k_box", _("k"), hint)
        self._box.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._slider = named(
            KSlider(state.picture),
            "k_slider",
            _("k"),
            _("The ribbon shows the class that wins at each k. Hatching marks a tie."),
        )
        self._slider.valueChanged.connect(state.set_k)
        self._slider.sliderPressed.connect(state.document.begin_gesture)
        self._slider.sliderReleased.connect(state.document.end_gesture)
        self._letter = plain_label("k")
        font = base_font(1.5)
        self._box.setFont(font)
        self._box.setFixedWidth(self._box.sizeHint().width())
        font.setBold(True)
        self._letter.setFont(font)
        self.setLayout(row(self._letter, self._box, self._slider, grow=2))

    def refresh(self) -> None:
        scene, presenting = self.state.scene, self.state.mode.presenting
        top = self.state.largest_k
        for control in (self._box, self._slider):
            if (control.maximum(), control.value()) != (top, min(scene.settings.k, top)):
                with QSignalBlocker(control):
                    control.setMaximum(top)
                    control.setValue(scene.settings.k)
        self._letter.setVisible(not presenting)
        self._box.setVisible(not presenting)
        self._slider.show_picture(self.state.picture)


class SettingsBar(Panel):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._choices: dict[str, Choice] = {}
        self._p = QDoubleSpinBox(minimum=MIN_P, maximum=MAX_P, singleStep=0.5)
        self._p.setKeyboardTracking(False)
        self._p.setPrefix("p = ")
        named(
            self._p, "p", _("Minkowski exponent"), _("1 is Manhattan and 2 is Euclidean distance.")
        )
        self._p.valueChanged.connect(partial(self._set, "p"))
        metric, weights, scaling, ties = map(self._choice, _CHOICES)
        self.setLayout(row(*metric, self._p, None, *weights, None, *scaling, None, *ties))

    def refresh(self) -> None:
        settings = self.state.scene.settings
        for name, choice in self._choices.items():
            choice.show_value(getattr(settings, name))
        show_number(self._p, settings.p)
        self._p.setVisible(settings.metric is Metric.MINKOWSKI)

    def _choice(self, name: str) -> list[QWidget]:
        title, hint = map(_, _CHOICES[name])
        options = [(value, _(text)) for value, text in wording.CHOICE_NAMES[name].items()]
        choice = Choice(partial(self._set, name), options)
        choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self._choices[name] = named(choice, name, title, hint)
        return [plain_label(title, self.state.theme.muted), choice]

    def _set(self, name: str, value: object) -> None:
        with reported(self):
            self.state.set_settings(**{name: value})


class KSlider(QSlider):
    """Its value is k itself; only where that is drawn is logarithmic."""

    def __init__(self, picture: Picture) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMinimum(1)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._picture = picture
        self._shown: object = None
        self.ribbon = np.empty(0, np.intp)
        """For each k from 1: twice the winning class, plus 1 if it won a tie."""

    def show_picture(self, picture: Picture) -> None:
        vote = picture.analysis.vote if picture.is_decided else None
        winners, tied = vote.by_k if vote else (np.empty(0, np.uint8), np.empty(0, bool))
        self._picture, self.ribbon = picture, (2 * winners.astype(np.intp) + tied)[: self.maximum()]
        shown = self.ribbon.tobytes(), picture.scene.data.classes, picture.theme
        if shown != self._shown:
            self._shown = shown
            self.update()

    def x_of(self, ks: np.ndarray | float) -> np.ndarray:
        margin = _MARGIN * self.fontMetrics().height()
        return margin + k_position(ks, self.maximum()) * (self.width() - 2 * margin)

    def sizeHint(self) -> QSize:
        return QSize(200, round(_HEIGHT * self.fontMetrics().height()))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            left, right = self.x_of(np.array([0.5, self.maximum() + 0.5]))
            self.setValue(int(k_at((event.position().x() - left) / (right - left), self.maximum())))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def sliderChange(self, change: QSlider.SliderChange) -> None:
        """A new value moves only the handle."""
        if change == QSlider.SliderChange.SliderValueChange:
            self.update(0, 0, self.width(), round(_RIBBON_TOP * self.fontMetrics().height()))
        else:
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        em = self.fontMetrics().height()
        with QPainter(self) as painter:
            if event.rect().bottom() >= round(_RIBBON_TOP * em):
                self._paint_ribbon(painter, round(_RIBBON_TOP * em), round(_RIBBON_BOTTOM * em))
                self._paint_scale(painter, em)
            self._paint_handle(painter, em)

    def _paint_ribbon(self, painter: QPainter, top: int, bottom: int) -> None:
        picture, ribbon, height = self._picture, self.ribbon, bottom - top
        theme = picture.theme
        edges = self.x_of(np.arange(self.maximum() + 1) + 0.5).round().astype(int)
        painter.fillRect(edges[0], top, edges[-1] - edges[0], height, QColor(faint(theme)))
        # Where many k share a pixel, the last of them stands for all.
        seen = np.flatnonzero(np.diff(edges[: len(ribbon) + 1]))
        firsts = seen[np.flatnonzero(np.diff(ribbon[seen], prepend=-1))]
        bounds = [*edges[firsts].tolist(), int(edges[len(ribbon)])]
        for run, left, right in zip(ribbon[firsts].tolist(), bounds, bounds[1:], strict=False):
            code, tied = divmod(run, 2)
            painter.fillRect(left, top, right - left, height, QColor(picture.fills[code]))
            if tied:
                self._paint_hatching(painter, QRectF(left, top, right - left, height))
        gap = QColor(surround(theme))
        for edge in edges[1 : min(EVERY_K_UP_TO + 1, self.maximum())].tolist():
            painter.fillRect(edge, top, 1, height, gap)
        for first, left in zip(firsts.tolist(), bounds, strict=False):
            width, (code, tied) = edges[first + 1] - left, divmod(int(ribbon[first]), 2)
            if width >= 0.65 * height and not tied:
                marker = picture.scene.data.classes[code].marker
                centre = QPointF(left + (width + 1) / 2, top + height / 2)
                paint_marker(painter, marker, theme.paper, centre, 0.2 * height)

    def _paint_hatching(self, painter: QPainter, cell: QRectF) -> None:
        height = cell.height()
        spacing = height / 2.6
        painter.save()
        painter.setClipRect(cell)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(self._picture.theme.paper), height / 9))
        starts = np.arange((cell.left() - height) // spacing, cell.right() / spacing) * spacing
        painter.drawLines(
            [QLineF(x, cell.bottom(), x + height, cell.top()) for x in starts.tolist()]
        )
        painter.restore()

    def _paint_scale(self, painter: QPainter, em: int) -> None:
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 0.88)
        painter.setFont(font)
        painter.setPen(QColor(self._picture.theme.muted))
        ticks = k_ticks(self.maximum(), 3.2 * em / self.width())
        for k, x in zip(ticks, self.x_of(np.array(ticks)).tolist(), strict=True):
            box = QRectF(x - 2 * em, _RIBBON_BOTTOM * em, 4 * em, (_HEIGHT - _RIBBON_BOTTOM) * em)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(k))

    def _paint_handle(self, painter: QPainter, em: int) -> None:
        theme, y = self._picture.theme, round(_TRACK * em)
        left, x, right = self.x_of(np.array([0.5, self.value(), self.maximum() + 0.5])).tolist()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for end, colour in ((right, faint(theme)), (x, theme.muted)):
            painter.setPen(QPen(QColor(colour), em / 4, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(QLineF(left + em / 8, y, end - em / 8, y))
        painter.setPen(QPen(QColor(theme.accent if self.hasFocus() else theme.ink), em / 8))
        painter.drawLine(QLineF(x, y, x, _RIBBON_TOP * em - em / 16))
        painter.setBrush(QColor(theme.paper))
        painter.drawEllipse(QPointF(x, y), 0.42 * em, 0.42 * em)
