"""Decision regions: a tint for each class, a line on each boundary, hatching where votes tie."""

from dataclasses import replace
from functools import partial

import numpy as np

from knn_gui.core.fast.regions import RegionMap
from knn_gui.core.fast.threads import stoppable
from knn_gui.figures.legend import draw_key, share_entry, tie_entry
from knn_gui.figures.pen import Pen
from knn_gui.figures.picture import Picture
from knn_gui.figures.regions.image import RegionColours, region_image
from knn_gui.figures.regions.outlines import draw_region_outlines, tracing_size
from knn_gui.scene.jobs import Job
from knn_gui.scene.maps import Grid, Regions, regions_job
from knn_gui.scene.scene import Layer


def shown_regions(pen: Pen, picture: Picture) -> Job[Regions] | None:
    """The job that gives the regions of this plot, if it shows any."""
    scene = picture.scene
    if not (len(scene.data) and scene.shows(Layer.REGIONS) and picture.is_decided):
        return None
    return regions_job(picture.analysis, grid_of(pen))


def grid_of(pen: Pen) -> Grid:
    """The pixels on which this plot's regions are worked out."""
    (left, right), (bottom, top) = pen.axes.get_xlim(), pen.axes.get_ylim()
    x, y = (min(left, right), max(left, right)), (min(bottom, top), max(bottom, top))
    grid = Grid(x, y, *_grid_size(pen))
    if not pen.is_linear:
        grid = replace(grid, centres=(_centres(pen, 0, grid.width), _centres(pen, 1, grid.height)))
    return grid


def draw_regions(pen: Pen, picture: Picture) -> None:
    scene, job = picture.scene, shown_regions(pen, picture)
    regions = picture.fetch(job) if job else None
    if regions is None:
        return
    colours = RegionColours.of(scene.data, picture.theme)
    votes = _votes_on_plot(regions, pen, _grid_size(pen))
    if not (pen.is_vector and draw_region_outlines(pen, votes, colours)):
        unit = pen.unit * pen.renderer.get_image_magnification()
        pixels = _votes_on_plot(regions, pen, pen.image_size) if pen.is_vector else votes
        paint = partial(region_image, pixels, colours, unit)
        pen.cover(stoppable(paint, pixels.winners.size, picture.progress))
    if scene.shows(Layer.LEGEND):
        _draw_keys(pen.unclipped(), picture, colours, votes)


def _draw_keys(pen: Pen, picture: Picture, colours: RegionColours, votes: RegionMap) -> None:
    """What hatching and shading mean, on the line of the x axis's name."""
    (left, bottom), (right, _top) = pen.corners
    theme, y = picture.theme, bottom - 25 * pen.unit
    if votes.tied.any():
        draw_key(pen, theme, [tie_entry(theme)], left, y)
    if votes.shares is not None:
        draw_key(pen, theme, [share_entry(theme, colours)], right, y, align=1)


def _grid_size(pen: Pen) -> tuple[int, int]:
    return tracing_size(pen) if pen.is_vector else pen.image_size


def _centres(pen: Pen, axis: int, count: int) -> tuple[float, ...]:
    """The value at each pixel along an axis, from low to high."""
    pixels = np.linspace(pen.corners[0], pen.corners[1], 2 * count + 1)[1::2]
    return tuple(sorted(pen.axes.transData.inverted().transform(pixels)[:, axis].tolist()))


def on_plot(layer: np.ndarray, grid: Grid, pen: Pen, size: tuple[int, int]) -> np.ndarray:
    """A map on the pixels of this plot, if need be from another grid, as before a zoom."""
    plot = Grid(pen.axes.get_xlim(), pen.axes.get_ylim(), *size)
    if grid == plot:
        return layer
    columns, rows = (
        np.interp(centres, span, (0, count)).astype(np.intp).clip(max=count - 1)
        for centres, span, count in ((plot.xs, grid.x, grid.width), (plot.ys, grid.y, grid.height))
    )
    return layer.take(columns, axis=1).take(rows, axis=0)


def _votes_on_plot(regions: Regions, pen: Pen, size: tuple[int, int]) -> RegionMap:
    picked = partial(on_plot, grid=regions.grid, pen=pen, size=size)
    winners, tied, shares = regions.votes.winners, regions.votes.tied, regions.votes.shares
    return RegionMap(picked(winners), picked(tied), None if shares is None else picked(shares))
