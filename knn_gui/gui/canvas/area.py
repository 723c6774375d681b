"""The canvas as the tools see it: what is at a pixel, and where a pixel is in the data."""

import numpy as np

from knn_gui.core.arrays import Floats, Rows
from knn_gui.figures.layers.guides import grid_steps
from knn_gui.figures.layers.points import MOST_MARKERS, placed
from knn_gui.figures.pen import Pen
from knn_gui.figures.plot import Plot
from knn_gui.gui.state.items import PointOrQuery, subject_of
from knn_gui.gui.state.pane import Pane
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.agg_canvas import AggCanvas
from knn_gui.scene.images.montage import Tile
from knn_gui.scene.scene import Layer
from knn_gui.scene.view import View

_REACH = 7.0
"""How near the pointer must be to take hold of something, in points."""


class PlotArea:
    view: View
    """The view as it is shown, widened to fill the plot."""

    def __init__(self, canvas: AggCanvas, plot: Plot, state: SharedState, pane: Pane) -> None:
        self.canvas = canvas
        self.state = state
        self.pane = pane
        self._axes = plot.axes

    @property
    def pen(self) -> Pen:
        return Pen(self.canvas.sized_renderer(), self._axes, self.state.theme.scale)

    @property
    def is_crowded(self) -> bool:
        """Whether points are mere dots, so that there is one under the pointer nearly anywhere."""
        return len(placed(self.pen, self.pane.picture).rows) > MOST_MARKERS

    def holds(self, pixel: Floats) -> bool:
        return bool(self.pen.in_sight(pixel))

    def place_at(self, pixels: Floats) -> Floats:
        return self._axes.transData.inverted().transform(pixels)

    def rounded_places_at(self, pixels: Floats) -> Floats:
        """The places at some pixels, with no more digits than a pixel can tell."""
        places = self.place_at(pixels.reshape(-1, 2))
        steps = np.divide(self._axes.viewLim.size, self._axes.bbox.size)
        if self.state.mode.snap:
            steps = grid_steps(self._axes)
            places = (places / steps).round() * steps
        digits = [1 - int(np.floor(np.log10(step))) for step in steps]
        rounded = [
            [round(x, digits[0]) + 0.0, round(y, digits[1]) + 0.0] for x, y in places.tolist()
        ]
        return np.array(rounded).reshape(-1, 2)

    def rows_at(self, pixels: Floats) -> Floats:
        """Whole new rows for some pixels. They lie on the plane that is shown."""
        analysis = self.pane.picture.analysis
        return analysis.plane.from_plane(self.rounded_places_at(pixels), analysis.anchor)

    def pixel_of(self, item: PointOrQuery) -> Floats:
        codes = None if item.is_query else self.state.scene.data.codes[[item.index]]
        places = self.pane.picture.plane.to_plane(
            item.table_in(self.state.scene)[[item.index]], codes
        )
        pixel: Floats = self.pen.to_pixels(places)[0]
        return pixel

    def grid_step(self) -> Floats:
        """The spacing of the grid, in pixels."""
        return np.asarray(grid_steps(self._axes) / self._axes.viewLim.size * self._axes.bbox.size)

    def item_at(self, pixel: Floats) -> PointOrQuery | None:
        """What a press here would take hold of. A query goes before a point."""
        for is_query, reach in ((True, 1.35 * _REACH), (False, _REACH)):
            near = self.within(pixel, reach, queries=is_query)
            if len(near):
                return PointOrQuery(int(near[0]), is_query)
        return None

    def within(self, pixel: Floats, reach: float, *, queries: bool) -> Rows:
        """The visible points, or queries, within `reach` points of a pixel, nearest first."""
        pen, scene, picture = self.pen, self.state.scene, self.pane.picture
        if not scene.shows(Layer.QUERIES if queries else Layer.POINTS):
            return np.empty(0, np.intp)
        if queries:
            rows = np.arange(len(scene.queries))
            pixels = pen.to_pixels(picture.plane.to_plane(scene.queries))
        else:
            shown = placed(pen, picture)
            rows, pixels = shown.rows, shown.pixels
        return np.asarray(rows[_near(pixels, pixel, reach * pen.unit)])

    def image_at(self, pixel: Floats) -> tuple[Tile, Floats] | None:
        """The image of a query here, or else of the nearest point of any kind, and its pixel."""
        scene = self.state.scene
        if scene.data.image is None or not (found := self._anything_at(pixel)):
            return None
        item, place = found
        if item.is_query:  # The active one's is on show already.
            return None if item == subject_of(scene) else (Tile(scene.queries[item.index]), place)
        values, code = scene.labelled(item.index)
        return Tile(values, code=code, row=item.index), place

    def name_at(self, pixel: Floats) -> tuple[str, Floats] | None:
        """The same for a name."""
        found = self._anything_at(pixel) if self.state.scene.has_names else None
        name = found[0].name_in(self.state.scene) if found else ""
        return (name, found[1]) if found and name else None

    def _anything_at(self, pixel: Floats) -> tuple[PointOrQuery, Floats] | None:
        """As `item_at`, with its pixel, but test rows count too. They go last."""
        pen, scene, picture = self.pen, self.state.scene, self.pane.picture
        if (item := self.item_at(pixel)) and item.is_query:
            return item, self.pixel_of(item)
        if not scene.shows(Layer.POINTS):
            return None
        shown = placed(pen, picture)
        rows, pixels = shown.rows, shown.pixels
        if scene.test_data:
            rows = np.append(rows, len(scene.data) + np.arange(len(scene.test_data)))
            pixels = np.vstack([pixels, pen.to_pixels(picture.analysis.test_places)])
        for nearest in _near(pixels, pixel, _REACH * pen.unit)[:1]:
            return PointOrQuery(int(rows[nearest]), is_query=False), pixels[nearest]
        return None


def _near(pixels: Floats, pixel: Floats, reach: float) -> Rows:
    """Which of some `pixels` are within reach of one, nearest first."""
    band = np.flatnonzero((pixels[:, 0] >= pixel[0] - reach) & (pixels[:, 0] <= pixel[0] + reach))
    # Of two on one spot, the later is drawn on top.
    band = band[::-1]
    gaps = np.hypot(*(pixels[band] - pixel).T)
    near = np.flatnonzero(gaps <= reach)
    return band[near[np.argsort(gaps[near], kind="stable")]]
