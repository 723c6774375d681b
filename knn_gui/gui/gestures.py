"""What a press, a drag and a release mean with each tool. They propose edits and hold no data."""

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.gui import targets
from knn_gui.gui.surface import Surface
from knn_gui.gui.targets import Target
from knn_gui.gui.workbench import Tool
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

    def __init__(self, surface: Surface, start: Floats) -> None:
        self.surface, self.bench, self.start = surface, surface.bench, start

    def move(self, pixel: Floats) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """The button is released."""


class Pan(Gesture):
    def move(self, pixel: Floats) -> None:
        before, after = self.surface.place_at(np.array([self.start, pixel]))
        across, up = (before - after).tolist()
        self.start = pixel
        is_strip = self.surface.pane.picture.plane.is_strip
        self.bench.look(view=self.surface.view.panned(across, 0.0 if is_strip else up))


class Place(Gesture):
    """Query and Point: a click adds one, and a drag moves what it began on."""

    def __init__(self, surface: Surface, start: Floats, target: Target | None) -> None:
        super().__init__(surface, start)
        self._adds_query = self.bench.mode.tool is Tool.QUERY
        self._may_add = target is not None
        self._dragging = False
        self.target = target or self._add()
        self._grip = surface.pixel_of(target) - start if target else np.zeros(2)

    def move(self, pixel: Floats) -> None:
        self._dragging |= bool(np.hypot(*(pixel - self.start)) > _DRAG_FROM * self.surface.pen.unit)
        if self._dragging:
            # What is dragged stays in sight.
            pixel = (pixel + self._grip).clip(*self.surface.pen.corners)
            targets.slide(self.bench, self.target, self.surface.rounded_places_at(pixel)[0])

    def finish(self) -> None:
        if self._dragging or not self._may_add:
            return
        if self._adds_query and self.target.is_query:
            self.bench.look(active=self.target.index, examined=None)
        else:
            self._add()

    def _add(self) -> Target:
        return targets.add(self.bench, self.surface.rows_at(self.start), self._adds_query)


class Stroke(Gesture):
    """A tool that dabs at even distances along the pointer's way, however fast that moves."""

    def __init__(self, surface: Surface, start: Floats) -> None:
        super().__init__(surface, start)
        self.dab(np.tile(start, (_FIRST_DAB, 1)))

    def move(self, pixel: Floats) -> None:
        spacing = _BRUSH_SPACING * self.surface.pen.unit
        count = int(np.hypot(*(pixel - self.start)) / spacing)
        if count:
            self.dab(np.linspace(self.start, pixel, count + 1)[1:])
            self.start = pixel

    def dab(self, pixels: Floats) -> None:
        raise NotImplementedError


class Brush(Stroke):
    def dab(self, pixels: Floats) -> None:
        # The same stroke on the same scene paints the same points.
        pen, random = self.surface.pen, np.random.default_rng(len(self.bench.scene.data))
        reach = BRUSH_RADIUS * pen.unit * np.sqrt(random.random(len(pixels)))
        spray = reach * np.exp(2j * np.pi * random.random(len(pixels)))
        pixels = pixels + np.column_stack([spray.real, spray.imag])
        pixels = pixels[pen.in_sight(pixels)]
        if len(pixels):
            targets.add(self.bench, self.surface.rows_at(pixels), is_query=False)


class Erase(Stroke):
    def dab(self, pixels: Floats) -> None:
        def under(queries: bool) -> np.ndarray:
            found = [self.surface.within(pixel, ERASER_RADIUS, queries=queries) for pixel in pixels]
            return np.unique(np.concatenate(found))

        scene = edits.remove_points(self.bench.scene, under(queries=False))
        self.bench.edit(N_("Erase"), edits.remove_queries(scene, under(queries=True)))
