"""Turns the canvas's mouse and key events into gestures, and shows what is under the pointer."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit

from knn_gui.core.arrays import Floats
from knn_gui.core.limits import MAX_VALUE
from knn_gui.figures.layers.points import point_pixels
from knn_gui.figures.markers import RING
from knn_gui.figures.pen import Pen
from knn_gui.figures.picture import Picture
from knn_gui.gui import gestures, targets
from knn_gui.gui.context_menu import show_context_menu
from knn_gui.gui.dialogs.messages import reported
from knn_gui.gui.surface import Surface
from knn_gui.gui.targets import Target
from knn_gui.gui.workbench import Tool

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
    def __init__(self, surface: Surface) -> None:
        self._surface, self._bench, self._canvas = surface, surface.bench, surface.canvas
        self._gesture: gestures.Gesture | None = None
        self._button = Qt.MouseButton.NoButton
        self._pixel: Floats | None = None
        """Where the pointer is, while it is over the plot."""
        self._space = False
        self.hovered: Target | None = None
        """What a drag from here would move."""

    def press(self, event: QMouseEvent) -> None:
        pixel, button = self._pixel_of(event), event.button()
        if self._is_dragging() or not self._surface.holds(pixel):
            return
        self._follow(None)
        if button == Qt.MouseButton.RightButton:
            target = self._surface.target_at(pixel)
            show_context_menu(self._surface, target, pixel, event.globalPosition().toPoint())
        elif button in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
            self._button = button
            self._bench.document.begin_gesture()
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
        self._bench.document.end_gesture()
        self._hover(self._pixel_of(event))

    def wheel(self, event: QWheelEvent) -> None:
        self.zoom(_ZOOM_A_NOTCH ** (event.angleDelta().y() / 120), self._pixel_of(event))

    def zoom(self, factor: float, pixel: Floats | None = None) -> None:
        """About a pixel, or else the middle."""
        surface = self._surface
        about = surface.pen.corners.mean(axis=0) if pixel is None else pixel
        view = surface.view.zoomed(factor, *surface.place_at(about).tolist())
        is_strip = surface.pane.picture.plane.is_strip
        self._bench.look(view=replace(view, y=surface.view.y) if is_strip else view)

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
        middle = self._surface.pen.corners.mean(axis=0)
        if key == Qt.Key.Key_Space:
            self.hold_space(True)
        elif key == Qt.Key.Key_Escape and self._is_dragging():
            self._bench.document.cancel_gesture()
        elif key in _ARROWS and modifiers & Qt.KeyboardModifier.ShiftModifier:
            self._nudge(np.array(_ARROWS[key]))
        elif key in _ARROWS and modifiers & Qt.KeyboardModifier.ControlModifier:
            gestures.Pan(self._surface, middle).move(middle - np.array(_ARROWS[key]) * middle / 5)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            targets.add(self._bench, self._surface.rows_at(middle), is_query=True)
        elif key == Qt.Key.Key_Menu:
            place = self._canvas.mapToGlobal(self._canvas.rect().center())
            show_context_menu(self._surface, targets.subject_of(self._bench.scene), middle, place)
        else:
            return False
        return True

    def draw(self, pen: Pen, picture: Picture) -> None:
        """A layer for the window alone: the chosen neighbour, the thing in reach, the brush."""
        theme, mode, vote = picture.theme, self._bench.mode, picture.analysis.vote
        if vote and mode.marked is not None and mode.marked < vote.listed and picture.is_decided:
            pixels = point_pixels(pen, picture, picture.scene.data, vote.rows[[mode.marked]])
            pen.markers(pixels, RING, 11, None, theme.paper, 4)
            pen.markers(pixels, RING, 11, None, theme.accent, 2.2)
        if self._pixel is None:
            return
        if mode.tool in _TOOL_RADII and not self._space:
            pen.markers(self._pixel[None], RING, _TOOL_RADII[mode.tool], None, theme.muted, 0.9)
        elif self.hovered and self.hovered.index < len(self.hovered.table_in(self._bench.scene)):
            pixel, radius = self._surface.pixel_of(self.hovered), 14 if self.hovered.is_query else 9
            pen.markers(pixel[None], RING, radius, None, theme.paper, 2.6)
            pen.markers(pixel[None], RING, radius, None, theme.accent, 1.3)

    def _begin(self, pixel: Floats, event: QMouseEvent) -> gestures.Gesture | None:
        tool, surface = self._bench.mode.tool, self._surface
        if self._space or event.button() == Qt.MouseButton.MiddleButton:
            return gestures.Pan(surface, pixel)
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            for row in surface.within(pixel, gestures.ERASER_RADIUS, queries=False)[:1]:
                self._bench.look(examined=int(row))
            return None
        if tool in _TOOL_RADII:
            return (gestures.Brush if tool is Tool.BRUSH else gestures.Erase)(surface, pixel)
        return gestures.Place(surface, pixel, self._in_reach(pixel))

    def _in_reach(self, pixel: Floats) -> Target | None:
        if self._bench.mode.tool is Tool.QUERY and self._surface.is_crowded:
            near = self._surface.within(pixel, gestures.ERASER_RADIUS / 1.5, queries=True)
            return Target(int(near[0]), is_query=True) if len(near) else None
        return self._surface.target_at(pixel)

    def _hover(self, pixel: Floats | None) -> None:
        mode, gesture = self._bench.mode, self._gesture
        self._pixel = pixel if pixel is not None and self._surface.holds(pixel) else None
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
        if self.hovered != before or mode.tool in _TOOL_RADII:
            self._canvas.redraw()

    def _follow(self, pixel: Floats | None) -> None:
        if pixel is not None:
            self._bench.set_mode(follower=self._surface.rows_at(pixel).clip(-MAX_VALUE, MAX_VALUE))
        elif self._bench.mode.follower is not None:
            self._bench.set_mode(follower=None)

    def _nudge(self, direction: Floats) -> None:
        surface, target = self._surface, targets.subject_of(self._bench.scene)
        if target:
            step = surface.grid_step() if self._bench.mode.snap else _NUDGE * surface.pen.unit
            scene = self._bench.scene
            values = surface.rounded_places_at(surface.pixel_of(target) + direction * step)[0]
            # The other coordinate may have been typed, and keeps every digit.
            [before] = surface.pane.picture.plane.to_plane(target.table_in(scene)[[target.index]])
            targets.slide(self._bench, target, np.where(direction, values, before))

    def _is_dragging(self) -> bool:
        """Undo, or any other command, ends a gesture in the middle."""
        if not self._bench.document.in_gesture:
            self._gesture = None
        return self._gesture is not None

    def _pixel_of(self, event: QMouseEvent | QWheelEvent) -> Floats:
        return np.array(self._canvas.pixel_at(event.position()))
