"""The Bayes boundary of generated data, and the ghosts of its earlier samples' boundaries."""

from functools import partial

import numpy as np
from matplotlib.colors import to_rgba_array
from matplotlib.path import Path

from knn_gui.core.arrays import Codes
from knn_gui.figures.layers.regions import grid_of, on_plot
from knn_gui.figures.legend import draw_key, key_lines, truth_entries
from knn_gui.figures.pen import Pen, Pixels
from knn_gui.figures.picture import Picture
from knn_gui.figures.regions.image import Cover, boundary_cover
from knn_gui.figures.regions.outlines import outlines
from knn_gui.figures.theme import BAYES_DASHES, BAYES_WIDTH, GHOST_OPACITY, GHOST_WIDTH
from knn_gui.scene.generated.maps import Ghosts, bayes_job, ghosts_job, shows_bayes_boundary
from knn_gui.scene.jobs import Job, Same
from knn_gui.scene.scene import Layer

_OUT_OF_SIGHT = 8
"""In pixels of the grid: where outlines close, beyond the plot's edge."""
_LEVELS_A_LINE = 32


def draw_bayes(pen: Pen, picture: Picture) -> None:
    scene, theme = picture.scene, picture.theme
    if not picture.is_decided:
        return
    if shows_bayes_boundary(scene):
        grid = grid_of(pen)
        corners = picture.fetch(bayes_job(picture.analysis, grid.x, grid.y))
        if corners is not None and len(corners):
            line = _broken_line(pen.to_pixels(corners))
            pen.path(line, edge=theme.paper, width=BAYES_WIDTH + 1.4, opacity=0.7)
            pen.path(line, edge=theme.truth, width=BAYES_WIDTH, dashes=BAYES_DASHES)
    if scene.shows(Layer.LEGEND) and (entries := truth_entries([scene], theme)):
        (left, _bottom), (right, top) = pen.corners
        fitting = key_lines(pen, entries, right - left)[0]
        draw_key(pen.unclipped(), theme, fitting, left, top + 8 * pen.unit)


def draw_ghosts(pen: Pen, picture: Picture) -> None:
    if not (picture.scene.shows_ghosts and picture.is_decided):
        return
    analysis, grid, ink = picture.analysis, grid_of(pen), picture.theme.ink
    if pen.is_vector:
        shapes = picture.fetch(ghosts_job(analysis, grid, _borders, "shapes"))
        pixel = (pen.corners[1] - pen.corners[0]) / (grid.width, grid.height)
        for path in shapes.traces if shapes else ():
            placed = Path((pen.corners[0] + path.vertices * pixel).round(2), path.codes)
            pen.path(placed, edge=ink, width=GHOST_WIDTH, opacity=GHOST_OPACITY)
        return
    trace = partial(boundary_cover, unit=pen.unit)
    if ghosts := picture.fetch(ghosts_job(analysis, grid, trace, pen.unit)):
        laid = Job("ghost image", (Same(ghosts), ink), lambda progress: _laid_over(ghosts, ink))
        pen.image(on_plot(analysis.result(laid), ghosts.grid, pen, pen.image_size))


def _broken_line(pixels: np.ndarray) -> Path:
    """A line that starts again after each NaN."""
    is_known = np.isfinite(pixels).all(axis=1)
    codes = np.where(np.roll(is_known, 1), Path.LINETO, Path.MOVETO).astype(np.uint8)
    return Path(pixels[is_known].round(2), codes[is_known])


def _borders(winners: Codes) -> Path:
    """Each border lies on two classes' outlines, so one class's can be left out."""
    return Path.make_compound_path(*list(outlines(winners, _OUT_OF_SIGHT).values())[1:])


def _laid_over(ghosts: Ghosts[Cover], colour: str) -> Pixels:
    """Where boundaries agree, they add up to a dark line."""
    depths = np.zeros((ghosts.grid.height, ghosts.grid.width), np.uint16)
    for pixels, cover in ghosts.traces:
        depths.reshape(-1)[pixels] += cover // (256 // _LEVELS_A_LINE)
    lines = np.arange(_LEVELS_A_LINE * (len(ghosts.traces) + 1)) / _LEVELS_A_LINE
    palette = to_rgba_array([colour]).repeat(len(lines), axis=0)
    palette[:, 3] = 1 - (1 - GHOST_OPACITY) ** lines
    packed = (palette * 255).round().astype(np.uint8).view(np.uint32)[:, 0]
    return np.asarray(packed.take(depths).view(np.uint8).reshape(*depths.shape, 4))
