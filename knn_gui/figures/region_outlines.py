"""Decision regions as shapes and lines, for SVG and PDF."""

import math

import numpy as np
from matplotlib.path import Path

from knn_gui.core.arrays import Floats
from knn_gui.core.fast.regions import RegionMap
from knn_gui.figures.pen import Pen, rectangle
from knn_gui.figures.region_colours import HATCH_SPACING, HATCH_WIDTH, RegionColours
from knn_gui.figures.theme import mixed
from knn_gui.figures.tracing import outlines

_TRACED_PIXELS = 1000
"""Outlines are traced on at least this many pixels along a plot's longer side."""
_MOST_CORNERS = 220_000
"""In a whole figure. At 17 bytes each, they leave room for the points in an SVG of 5 MB."""
_BOUNDARY_WIDTH, _SEAM_WIDTH = 0.6, 0.3
_SHADES = 16


def tracing_size(pen: Pen) -> tuple[int, int]:
    width, height = pen.image_size
    factor = math.ceil(_TRACED_PIXELS / max(width, height))
    return width * factor, height * factor


def draw_region_outlines(pen: Pen, votes: RegionMap, colours: RegionColours) -> bool:
    """Returns False, with nothing drawn, if the regions are too intricate for a file to hold."""
    pixel = (pen.corners[1] - pen.corners[0]) / votes.winners.shape[::-1]
    margin = math.ceil(_BOUNDARY_WIDTH * pen.unit / pixel.min()) + 2

    def placed(places: Floats) -> Floats:
        # A hundredth of a point is too fine to see, and each further digit is in the file.
        return np.asarray((pen.corners[0] + places * pixel).round(2))

    classes, ground = _shapes(votes.winners, margin)
    shades: dict[int, Path] = {}
    if votes.shares is not None:
        depths = (votes.shares - colours.least_share) / (1 - colours.least_share) * (_SHADES - 1)
        labels = votes.winners * np.int16(_SHADES) + depths.round().clip(0).astype(np.int16)
        shades, ground = _shapes(labels, margin)
    hatches, hatched = _hatches(votes, round(HATCH_SPACING * pen.unit / pixel[0]))
    corners = sum(len(path) for path in (*classes.values(), *shades.values())) + 2 * len(hatches)
    plots = sum(axes.axison for axes in pen.axes.figure.axes)
    if corners * max(plots, 1) > _MOST_CORNERS:
        return False

    def draw(path: Path, fill: str | None, edge: str, width: float) -> None:
        shape = Path(placed(np.asarray(path.vertices)), path.codes)
        pen.path(shape, fill=fill, edge=edge, width=width)

    plain = votes.shares is None
    pen.path(
        rectangle(*pen.corners.flat),
        fill=colours.tints[ground] if plain else _shade(colours, ground),
    )
    for label, path in shades.items():
        draw(path, _shade(colours, label), _shade(colours, label), _SEAM_WIDTH)
    # Two classes have the very same border, and the line along it covers the seam.
    for code, path in classes.items():
        draw(path, colours.tints[code] if plain else None, colours.boundary, _BOUNDARY_WIDTH)
    for code in np.unique(hatched):
        lines = placed(hatches[hatched == code])
        pen.segments(lines, colours.hatches[code], HATCH_WIDTH / math.sqrt(2))
    return True


def _shapes(labels: np.ndarray, margin: int) -> tuple[dict[int, Path], int]:
    """The outlines but for the most intricate, and its label: it can simply lie under the rest."""
    paths = outlines(labels, margin)
    ground = max(paths, key=lambda label: len(paths[label]))
    return {label: path for label, path in paths.items() if label != ground}, ground


def _shade(colours: RegionColours, label: int) -> str:
    code, depth = divmod(label, _SHADES)
    return mixed(colours.palest[code], colours.deepest[code], depth / (_SHADES - 1))


def _hatches(votes: RegionMap, spacing: int) -> tuple[Floats, np.ndarray]:
    """The stretches of rising diagonals that cross tied votes, in pixels, and who wins there."""
    height, width = votes.winners.shape
    # Each diagonal takes a step outside the map at both ends, so that no stretch runs on.
    y = np.arange(-1, height + 1)
    x = np.arange(-height, width, max(spacing, 3))[:, None] + y
    inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
    at = y.clip(0, height - 1), x.clip(0, width - 1)
    marks = np.where(inside & votes.tied[at], votes.winners[at].astype(np.int16), -1).ravel()
    changes = np.flatnonzero(np.diff(marks)) + 1
    runs = np.column_stack([changes[:-1], changes[1:]])[marks[changes[:-1]] >= 0]
    places = np.stack([x.ravel()[runs], y[runs % len(y)]], axis=-1)
    return places.astype(np.float64), marks[runs[:, 0]]
