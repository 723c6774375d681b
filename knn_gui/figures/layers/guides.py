"""Thin lines under the points: the grid and the Voronoi diagram."""

import numpy as np
from matplotlib.axes import Axes

from knn_gui.core.arrays import Floats
from knn_gui.figures.pen import Pen
from knn_gui.figures.picture import Picture
from knn_gui.scene.maps import has_voronoi, voronoi_job
from knn_gui.scene.scene import Layer

_GRID_CELLS = 24
"""The most cells that the grid has along the longer side of a plot."""


def grid_steps(axes: Axes) -> Floats:
    """The round spacing of the grid along x and y. Snapping uses it too."""
    cell = max(axes.bbox.size) / _GRID_CELLS
    least = np.abs(axes.viewLim.size) / axes.bbox.size * cell
    decade = 10.0 ** np.floor(np.log10(least))
    multiples = np.array([1, 2, 5, 10])
    return np.asarray(decade * multiples[np.searchsorted(multiples, (least / decade).round(6))])


def draw_grid(pen: Pen, picture: Picture) -> None:
    if not picture.scene.shows(Layer.GRID):
        return
    x, y = pen.axes.get_xlim(), pen.axes.get_ylim()
    lines = []
    for axis, step in enumerate(grid_steps(pen.axes)[: len(picture.plane.names)]):
        along, other = (x, y) if axis == 0 else (y, x)
        values = np.arange(np.ceil(min(along) / step), np.floor(max(along) / step) + 1) * step
        ends = np.stack(np.broadcast_arrays(values[:, None], np.array(other)), axis=-1)
        lines.append(ends if axis == 0 else ends[:, :, ::-1])
    _draw_lines(pen, np.concatenate(lines), picture.theme.muted, 0.5, 0.3)


def draw_voronoi(pen: Pen, picture: Picture) -> None:
    if picture.scene.shows(Layer.VORONOI) and has_voronoi(picture.analysis):
        borders = picture.fetch(voronoi_job(picture.analysis))
        if borders is not None:
            _draw_lines(pen, borders, picture.theme.muted, 0.6, 0.65)


def _draw_lines(pen: Pen, ends: Floats, colour: str, width: float, opacity: float) -> None:
    pen.segments(pen.along(ends), colour, width, opacity)
