"""The labelled points, from a handful to millions."""

from dataclasses import dataclass

import numpy as np
from matplotlib.colors import to_rgba_array

from knn_gui.core.arrays import Codes, Floats, Rows
from knn_gui.figures.layers.markers import OPACITIES, MarkerStyle, draw_class_markers
from knn_gui.figures.markers import RING
from knn_gui.figures.pen import Pen, Pixels
from knn_gui.figures.picture import Picture
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.depths import depths_job
from knn_gui.scene.jobs import Job, Same
from knn_gui.scene.scene import Layer

MOST_MARKERS = 12_000
"""With more points than this in sight, each is a dot in an image."""

_RADIUS_AT_SPACING = ((4, 8, 17, 38, 70, 200), (1.1, 1.6, 2.6, 3.7, 4.5, 5.6))
_DOT_ROUNDS, _FEW_POINTS = 256, 3000


@dataclass(frozen=True, eq=False)
class Placed:
    """The points that are in sight."""

    rows: Rows
    pixels: Floats
    codes: Codes
    radius: float
    """Markers shrink as points crowd."""


def placed(pen: Pen, picture: Picture) -> Placed:
    data = picture.scene.data

    def place() -> Placed:
        pixels = pen.to_pixels(picture.analysis.places)
        rows = np.flatnonzero(pen.in_sight(pixels, margin=6))
        area = np.prod(pen.corners[1] - pen.corners[0]) / pen.unit**2
        codes = data.codes
        if len(rows) < len(data):
            pixels, codes = pixels.take(rows, axis=0), codes.take(rows)
        # A stack takes the room of one point.
        spots = np.unique(pixels @ (1, 1j)) if len(rows) <= _FEW_POINTS else rows
        spacing = np.sqrt(area * _evenness(pen, pixels) / max(len(spots), 1))
        return Placed(
            rows, pixels, codes, round(4 * float(np.interp(spacing, *_RADIUS_AT_SPACING))) / 4
        )

    frame = pen.axes.viewLim.bounds, pen.corners.tobytes(), pen.unit, pen.image_size
    scales = pen.is_linear or (pen.axes.xaxis.get_transform(), pen.axes.yaxis.get_transform())
    inputs = Same(data), Same(picture.plane), frame, scales
    return picture.analysis.result(Job("placed", inputs, lambda progress: place()))


def _evenness(pen: Pen, pixels: Floats) -> float:
    """1 for points spread all over the plot, and less the more they huddle."""
    sample = pixels[:: len(pixels) // 2000 + 1]
    if len(sample) < 30:
        return 1.0
    cells = ((sample - pen.corners[0]) / (pen.corners[1] - pen.corners[0]) * 10).astype(int)
    taken = np.count_nonzero(np.bincount(cells.clip(0, 9) @ (10, 1)))
    return min(1.0, float(1.5 * taken / (100 * -np.expm1(-len(sample) / 100))))


def draw_points(pen: Pen, picture: Picture) -> None:
    """Points that are only tested on, and never trained on, are hollow."""
    scene = picture.scene
    if not scene.shows(Layer.POINTS):
        return
    shown, held_out = placed(pen, picture), picture.analysis.held_out
    all_depths = _depths(picture, scene.data)
    pixels, codes, radius = shown.pixels, shown.codes, shown.radius
    depths = None if all_depths is None else all_depths[shown.rows]
    if len(codes) > MOST_MARKERS:
        # The regions under the dots change far more often than the dots do.
        inputs = Same(shown), Same(all_depths), tuple(picture.fills)
        dots = Job(
            "dots", inputs, lambda progress: _dots(pen, pixels, codes, picture.fills, depths)
        )
        pen.image(picture.analysis.result(dots))
    elif held_out is None:
        draw_markers(pen, picture, pixels, codes, radius, depths=depths)
    else:
        for hollow in (False, True):
            own = held_out[shown.rows] == hollow
            deep = None if depths is None else depths[own]
            draw_markers(pen, picture, pixels[own], codes[own], radius, depths=deep, hollow=hollow)
    if tested := scene.test_data:
        pixels, depths = pen.to_pixels(picture.analysis.test_places), _depths(picture, tested)
        draw_markers(pen, picture, pixels, tested.codes, radius, depths=depths, hollow=True)


def _depths(picture: Picture, data: Dataset) -> Codes | None:
    return picture.fetch(depths_job(picture.analysis, data)) if picture.scene.is_cut else None


def draw_errors(pen: Pen, picture: Picture) -> None:
    """A ring on each point that the test gets wrong."""
    scene, analysis = picture.scene, picture.analysis
    if not (scene.shows(Layer.ERRORS) and analysis.testable_k and picture.is_decided):
        return
    result = picture.fetch(analysis.test_job())
    if result is None:
        return
    if scene.fold is not None:
        result = result.of_fold(scene.fold)
    pixels = point_pixels(pen, picture, scene.test_data or scene.data, result.mistakes)
    radius = placed(pen, picture).radius
    pixels = pixels[pen.in_sight(pixels, 2 * radius)]
    if len(pixels) > MOST_MARKERS:
        pen.image(_dots(pen, pixels, np.zeros(len(pixels), np.uint8), [picture.theme.alarm]))
    else:
        pen.markers(pixels, RING, radius * 1.5 + 1, None, picture.theme.alarm, radius / 4 + 0.2)


def point_pixels(pen: Pen, picture: Picture, data: Dataset, rows: Rows | slice) -> Floats:
    return pen.to_pixels(picture.plane.to_plane(data.points[rows], data.codes[rows]))


def draw_markers(
    pen: Pen,
    picture: Picture,
    pixels: Floats,
    codes: Codes,
    radius: float,
    *,
    depths: Codes | None = None,
    hollow: bool = False,
    ringed: bool = False,
) -> None:
    """Each class's own marker, or a dot if they are too many. With no `depths` none is faint."""
    if len(codes) > MOST_MARKERS:
        pen.image(_dots(pen, pixels, codes, picture.fills, depths))
    else:
        depths = np.zeros(len(codes), np.uint8) if depths is None else depths
        draw_class_markers(pen, picture, pixels, codes, depths, MarkerStyle(radius, hollow, ringed))


def _dots(
    pen: Pen, pixels: Floats, codes: Codes, colours: list[str], depths: Codes | None = None
) -> Pixels:
    width, height = pen.image_size
    (left, bottom), (right, top) = pen.corners
    magnification = width / (right - left)
    # A border of one pixel takes whatever is out of sight.
    columns = ((pixels[:, 0] - left) * magnification + 1).clip(0, width + 1).astype(np.int32)
    rows = ((pixels[:, 1] - bottom) * (height / (top - bottom)) + 1).clip(0, height + 1)
    cells = rows.astype(np.int32) * (width + 2) + columns
    size = max(1, round(pen.unit * magnification * (1.5 if len(codes) < 150_000 else 0.8)))
    dots = np.zeros((height + 2 + size) * (width + 2), np.uint16)
    cells, marks = _taking_turns(cells), _taking_turns(codes).astype(np.uint16) + 1
    if depths is not None:
        depths = _taking_turns(depths)
        order = depths.argsort(kind="stable")[::-1]
        cells, marks = cells[order], (marks + depths * np.uint16(len(colours)))[order]
    for across in range(size):
        for up in range(size):
            dots[up * (width + 2) + across :][cells] = marks
    # A dot on the border must not spill into the picture.
    dots = dots.reshape(-1, width + 2)[1 : height + 1, 1:-1]
    dots[: size - 1] = dots[:, : size - 1] = 0
    shades = [np.zeros((1, 4)), *(to_rgba_array(colours, each) for each in OPACITIES)]
    palette = (np.vstack(shades) * 255).round().astype(np.uint8)
    image: Pixels = palette.view(np.uint32)[:, 0].take(dots).view(np.uint8)
    return image.reshape(height, width, 4)


def _taking_turns(values: np.ndarray) -> np.ndarray:
    """The values in an order in which every part of the table comes up again and again."""
    whole = len(values) - len(values) % _DOT_ROUNDS
    return np.concatenate([values[whole:], values[:whole].reshape(-1, _DOT_ROUNDS).T.ravel()])
