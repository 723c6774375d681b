"""Turns the canvas's mouse and key events into gestures, and shows what is under the pointer."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QMenu

from knn_gui.core.arrays import Floats
from knn_gui.core.limits import MAX_VALUE
from knn_gui.figures.layers.points import point_pixels
from knn_gui.figures.markers import RING
from knn_gui.figures.pen import Pen
from knn_gui.figures.picture import Picture
from knn_gui.gui.canvas import gestures
from knn_gui.gui.canvas.area import PlotArea
from knn_gui.gui.canvas.peek import draw_name, draw_peek
from knn_gui.gui.commands.base import add_item
from knn_gui.gui.dialogs.base import reported
from knn_gui.gui.dialogs.coordinates import type_new, type_over
from knn_gui.gui.dialogs.names import rename_item
from knn_gui.gui.state import items
from knn_gui.gui.state.items import PointOrQuery
from knn_gui.gui.state.shared import Tool
from knn_gui.gui.widgets.icons import class_icon
from knn_gui.gui.widgets.labels import as_caption
from knn_gui.messages import _, shortened
from knn_gui.scene.images.montage import Tile

_ZOOM_A_NOTCH = 1.2
_NUDGE = 6.0
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
_TOOL_RADII = {Tool.BRUSH: gestures.BRUSH_RADIUS, Tool.ERASE: gestures.ERASER_RADIUS}


class Pointer:
    def __init__(self, area: PlotArea) -> None:
        self._area, self._state, self._canvas = area, area.state, area.canvas
        self._gesture: gestures.Gesture | None = None
        self._button = Qt.MouseButton.NoButton
        self._pixel: Floats | None = None
        """Where the pointer is, while it is over the plot."""
        self._space = False
        self.hovered: PointOrQuery | None = None
        """What a drag from here would move."""
        self._peeked: object = None

    def press(self, event: QMouseEvent) -> None:
        pixel, button = self._pixel_of(event), event.button()
        if self._is_dragging() or not self._area.holds(pixel):
            return
        self._follow(None)
        if button == Qt.MouseButton.RightButton:
            item = self._area.item_at(pixel)
            show_context_menu(self._area, item, pixel, event.globalPosition().toPoint())
        elif button in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
            self._button = button
            self._state.document.begin_gesture()
            with reported(self._canvas):
                self._gesture = self._begin(pixel, event)
            self._hover(pixel)

    def move(self, event: QMouseEvent) -> None:
        pixel = self._pixel_of(event)
        if self._is_dragging() and self._gesture:
            gesture, self._gesture = self._gesture, None
            with reported(self._canvas):
                gesture.move(pixel)
                self._gesture = gesture
        self._hover(pixel)

    def release(self, event: QMouseEvent) -> None:
        if event.button() != self._button:
            return
        if self._is_dragging() and self._gesture:
            with reported(self._canvas):
                self._gesture.finish()
        self._gesture, self._button = None, Qt.MouseButton.NoButton
        self._state.document.end_gesture()
        self._hover(self._pixel_of(event))

    def wheel(self, event: QWheelEvent) -> None:
        self.zoom(_ZOOM_A_NOTCH ** (event.angleDelta().y() / 120), self._pixel_of(event))

    def zoom(self, factor: float, pixel: Floats | None = None) -> None:
        """About a pixel, or else the middle."""
        area = self._area
        about = area.pen.corners.mean(axis=0) if pixel is None else pixel
        view = area.view.zoomed(factor, *area.place_at(about).tolist())
        is_strip = area.pane.picture.plane.is_strip
        self._state.look(view=replace(view, y=area.view.y) if is_strip else view)

    def enter(self) -> None:
        # With the focus here, Space pans. Typing is not interrupted for that.
        if not isinstance(QApplication.focusWidget(), QLineEdit | QAbstractSpinBox):
            self._canvas.setFocus()

    def leave(self) -> None:
        self._hover(None)

    def hold_space(self, held: bool) -> None:
        self._space = held
        self._hover(self._pixel)

    def key(self, event: QKeyEvent) -> bool:
        """Whether the key meant something here."""
        key, modifiers = Qt.Key(event.key()), event.modifiers()
        middle = self._area.pen.corners.mean(axis=0)
        if key == Qt.Key.Key_Space:
            self.hold_space(True)
        elif key == Qt.Key.Key_Escape and self._is_dragging():
            self._state.document.cancel_gesture()
        elif key in _ARROWS and modifiers & Qt.KeyboardModifier.ShiftModifier:
            self._nudge(np.array(_ARROWS[key]))
        elif key in _ARROWS and modifiers & Qt.KeyboardModifier.ControlModifier:
            gestures.Pan(self._area, middle).move(middle - np.array(_ARROWS[key]) * middle / 5)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            items.add(self._state, self._area.rows_at(middle), is_query=True)
        elif key == Qt.Key.Key_Menu:
            place = self._canvas.mapToGlobal(self._canvas.rect().center())
            show_context_menu(self._area, items.subject_of(self._state.scene), middle, place)
        else:
            return False
        return True

    def draw(self, pen: Pen, picture: Picture) -> None:
        """A layer for the window alone: the chosen neighbour, the thing in reach, the brush."""
        theme, mode, vote = picture.theme, self._state.mode, picture.analysis.vote
        if (
            vote
            and mode.marked is not None
            and mode.marked < vote.table_length
            and picture.is_decided
        ):
            pixels = point_pixels(pen, picture, picture.scene.data, vote.rows[[mode.marked]])
            pen.markers(pixels, RING, 11, None, theme.paper, 4)
            pen.markers(pixels, RING, 11, None, theme.accent, 2.2)
        if self._pixel is None:
            return
        if mode.tool in _TOOL_RADII and not self._space:
            pen.markers(self._pixel[None], RING, _TOOL_RADII[mode.tool], None, theme.muted, 0.9)
        elif self.hovered and self.hovered.index < len(self.hovered.table_in(self._state.scene)):
            pixel, radius = self._area.pixel_of(self.hovered), 14 if self.hovered.is_query else 9
            pen.markers(pixel[None], RING, radius, None, theme.paper, 2.6)
            pen.markers(pixel[None], RING, radius, None, theme.accent, 1.3)
        if peeked := self._image_in_reach():
            draw_peek(pen, picture, *peeked)
        elif name := self._name_in_reach():
            draw_name(pen, picture, *name)

    def _name_in_reach(self) -> tuple[str, Floats] | None:
        return None if self._resting_at is None else self._area.name_at(self._resting_at)

    def _image_in_reach(self) -> tuple[Tile, Floats] | None:
        return None if self._resting_at is None else self._area.image_at(self._resting_at)

    @property
    def _resting_at(self) -> Floats | None:
        """Where the pointer is, unless it is busy."""
        return None if self._gesture or self._space or self._state.mode.follow else self._pixel

    def _begin(self, pixel: Floats, event: QMouseEvent) -> gestures.Gesture | None:
        tool, area = self._state.mode.tool, self._area
        if self._space or event.button() == Qt.MouseButton.MiddleButton:
            return gestures.Pan(area, pixel)
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            for row in area.within(pixel, gestures.ERASER_RADIUS, queries=False)[:1]:
                self._state.look(examined=int(row))
            return None
        if tool in _TOOL_RADII:
            return (gestures.Brush if tool is Tool.BRUSH else gestures.Erase)(area, pixel)
        return gestures.Place(area, pixel, self._in_reach(pixel))

    def _in_reach(self, pixel: Floats) -> PointOrQuery | None:
        if self._state.mode.tool is Tool.QUERY and self._area.is_crowded:
            near = self._area.within(pixel, gestures.ERASER_RADIUS / 1.5, queries=True)
            return PointOrQuery(int(near[0]), is_query=True) if len(near) else None
        return self._area.item_at(pixel)

    def _hover(self, pixel: Floats | None) -> None:
        mode, gesture = self._state.mode, self._gesture
        self._pixel = pixel if pixel is not None and self._area.holds(pixel) else None
        before, self.hovered = self.hovered, None
        is_free = self._pixel is not None and not (gesture or self._space)
        if is_free and pixel is not None and mode.tool not in _TOOL_RADII:
            self.hovered = self._in_reach(pixel)
        follows = is_free and mode.follow and mode.tool is Tool.QUERY
        self._follow(self._pixel if follows else None)
        if isinstance(gesture, gestures.Pan | gestures.Place):
            self._canvas.setCursor(Qt.CursorShape.ClosedHandCursor)
        elif self._space or self.hovered:
            self._canvas.setCursor(Qt.CursorShape.OpenHandCursor)
        else:
            outside = self._pixel is None
            self._canvas.setCursor(
                Qt.CursorShape.ArrowCursor if outside else Qt.CursorShape.CrossCursor
            )
        peeked = self._image_in_reach() or self._name_in_reach()
        peeked_before, self._peeked = self._peeked, peeked and tuple(peeked[1])
        if (self.hovered, self._peeked) != (before, peeked_before) or mode.tool in _TOOL_RADII:
            self._canvas.redraw()

    def _follow(self, pixel: Floats | None) -> None:
        if pixel is not None:
            self._state.set_mode(follower=self._area.rows_at(pixel).clip(-MAX_VALUE, MAX_VALUE))
        elif self._state.mode.follower is not None:
            self._state.set_mode(follower=None)

    def _nudge(self, direction: Floats) -> None:
        area, item = self._area, items.subject_of(self._state.scene)
        if item:
            step = area.grid_step() if self._state.mode.snap else _NUDGE * area.pen.unit
            scene = self._state.scene
            values = area.rounded_places_at(area.pixel_of(item) + direction * step)[0]
            # The other coordinate may have been typed, and keeps every digit.
            [before] = area.pane.picture.plane.to_plane(item.table_in(scene)[[item.index]])
            items.slide(self._state, item, np.where(direction, values, before))

    def _is_dragging(self) -> bool:
        """Undo, or any other command, ends a gesture in the middle."""
        if not self._state.document.in_gesture:
            self._gesture = None
        return self._gesture is not None

    def _pixel_of(self, event: QMouseEvent | QWheelEvent) -> Floats:
        return np.array(self._canvas.pixel_at(event.position()))


def show_context_menu(area: PlotArea, item: PointOrQuery | None, pixel: Floats, at: QPoint) -> None:
    state, canvas = area.state, area.canvas
    menu = QMenu(canvas)
    menu.setObjectName("context_menu")
    menu.aboutToHide.connect(menu.deleteLater)
    if item is None:
        here = area.rows_at(pixel)[0]
        add_item(menu, _("Add a &query at…"), partial(type_new, canvas, state, here, True))
        add_item(menu, _("Add a &point at…"), partial(type_new, canvas, state, here, False))
    else:
        add_item(menu, _("Type &coordinates…"), partial(type_over, canvas, state, item))
        add_item(menu, _("Rena&me…"), partial(rename_item, canvas, state, item))
        if not item.is_query:
            classes = menu.addMenu(_("Change c&lass"))
            for each, fill in zip(state.scene.data.classes, state.picture.fills, strict=True):
                relabel = partial(items.relabel, state, item.index, each.name)
                action = add_item(classes, as_caption(shortened(each.name)), relabel)
                action.setIcon(class_icon(each.marker, fill))
            examine = partial(state.look, examined=item.index)
            add_item(menu, _("Classify it &without itself"), examine)
        menu.addSeparator()
        add_item(menu, _("&Delete"), partial(items.delete, state, item))
    menu.popup(at)
