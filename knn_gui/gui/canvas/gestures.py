"""What a press, a drag and a release mean with each tool. They propose edits and hold no data."""

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.gui.canvas.area import PlotArea
from knn_gui.gui.state import items
from knn_gui.gui.state.items import PointOrQuery
from knn_gui.gui.state.shared import Tool
from knn_gui.messages import N_
from knn_gui.scene import edits

BRUSH_RADIUS = 24.0
ERASER_RADIUS = 15.0
"""In points."""

_DRAG_FROM = 3.0
_BRUSH_SPACING = 7.0
_FIRST_DAB = 3


class Gesture:
    """Begins with a press at `start`."""

    def __init__(self, area: PlotArea, start: Floats) -> None:
        self.area, self.state, self.start = area, area.state, start

    def move(self, pixel: Floats) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """The button is released."""


class Pan(Gesture):
    def move(self, pixel: Floats) -> None:
        before, after = self.area.place_at(np.array([self.start, pixel]))
        across, up = (before - after).tolist()
        self.start = pixel
        is_strip = self.area.pane.picture.plane.is_strip
        self.state.look(view=self.area.view.panned(across, 0.0 if is_strip else up))


class Place(Gesture):
    """Query and Point: a click adds one, and a drag moves what it began on."""

    def __init__(self, area: PlotArea, start: Floats, item: PointOrQuery | None) -> None:
        super().__init__(area, start)
        self._adds_query = self.state.mode.tool is Tool.QUERY
        self._may_add = item is not None
        self._dragging = False
        self.item = item or self._add()
        self._grip = area.pixel_of(item) - start if item else np.zeros(2)

    def move(self, pixel: Floats) -> None:
        self._dragging |= bool(np.hypot(*(pixel - self.start)) > _DRAG_FROM * self.area.pen.unit)
        if self._dragging:
            # What is dragged stays in sight.
            pixel = (pixel + self._grip).clip(*self.area.pen.corners)
            items.slide(self.state, self.item, self.area.rounded_places_at(pixel)[0])

    def finish(self) -> None:
        if self._dragging or not self._may_add:
            return
        if self._adds_query and self.item.is_query:
            self.state.look(active=self.item.index, examined=None)
        else:
            self._add()

    def _add(self) -> PointOrQuery:
        return items.add(self.state, self.area.rows_at(self.start), self._adds_query)


class Stroke(Gesture):
    """A tool that dabs at even distances along the pointer's way, however fast that moves."""

    def __init__(self, area: PlotArea, start: Floats) -> None:
        super().__init__(area, start)
        self.dab(np.tile(start, (_FIRST_DAB, 1)))

    def move(self, pixel: Floats) -> None:
        spacing = _BRUSH_SPACING * self.area.pen.unit
        count = int(np.hypot(*(pixel - self.start)) / spacing)
        if count:
            self.dab(np.linspace(self.start, pixel, count + 1)[1:])
            self.start = pixel

    def dab(self, pixels: Floats) -> None:
        raise NotImplementedError


class Brush(Stroke):
    def dab(self, pixels: Floats) -> None:
        # The same stroke on the same scene paints the same points.
        pen, random = self.area.pen, np.random.default_rng(len(self.state.scene.data))
        reach = BRUSH_RADIUS * pen.unit * np.sqrt(random.random(len(pixels)))
        spray = reach * np.exp(2j * np.pi * random.random(len(pixels)))
        pixels = pixels + np.column_stack([spray.real, spray.imag])
        pixels = pixels[pen.in_sight(pixels)]
        if len(pixels):
            items.add(self.state, self.area.rows_at(pixels), is_query=False)


class Erase(Stroke):
    def dab(self, pixels: Floats) -> None:
        def under(queries: bool) -> np.ndarray:
            found = [self.area.within(pixel, ERASER_RADIUS, queries=queries) for pixel in pixels]
            return np.unique(np.concatenate(found))

        scene = edits.remove_points(self.state.scene, under(queries=False))
        self.state.edit(N_("Erase"), edits.remove_queries(scene, under(queries=True)))
