"""Decision regions as shapes and lines, with each border the same from both sides."""

import math
from typing import Any, cast

import numpy as np
from contourpy import LineType, contour_generator
from matplotlib.path import Path
from numpy.typing import NDArray

from knn_gui.core.arrays import Flags, Floats
from knn_gui.core.fast.regions import RegionMap
from knn_gui.figures.pen import Pen, rectangle
from knn_gui.figures.regions.image import HATCH_SPACING, HATCH_WIDTH, RegionColours
from knn_gui.figures.theme import mixed

_TRACED_PIXELS = 1000
"""Outlines are traced on at least this many pixels along a plot's longer side."""
_MOST_CORNERS = 220_000
"""In a whole figure. At 17 bytes each, they leave room for the points in an SVG of 5 MB."""
_BOUNDARY_WIDTH, _SEAM_WIDTH = 0.6, 0.3
_SHADES = 16

Corners = NDArray[np.int64]
"""Places in half pixels, shape (n, 2): whole numbers, so that both sides compute alike."""

_TOLERANCE = 1.7
"""How far an outline may stray, in half pixels: enough to make a straight line of a staircase."""
_OUTSIDE = -1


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


def outlines(labels: NDArray[np.integer], margin: int) -> dict[int, Path]:
    """A path round each label's pixels, in pixels from the map's corner.

    Areas run on for `margin` pixels past the map's edges. Each label is traced by itself: one
    contour through the labels as numbers would put a stripe of 1 between 0 and 2.

    >>> sorted(outlines(np.array([[0, 0, 2, 2]]), margin=1))
    [0, 2]
    """
    padded = np.pad(np.pad(labels.astype(np.int16), margin, "edge"), 1, constant_values=_OUTSIDE)
    junctions, paths = _junctions(padded), {}
    for label in np.flatnonzero(np.bincount(labels.ravel())).tolist():
        corners, fixed, first = _rings(padded == label, junctions)
        kept = _simplified(corners, fixed)
        codes = np.where(first[kept], Path.MOVETO, Path.LINETO)
        codes[np.roll(first[kept], -1)] = Path.CLOSEPOLY
        paths[label] = Path(corners[kept] / 2 - margin - 0.5, codes)
    return paths


def _junctions(labels: NDArray[np.int16]) -> Flags:
    """The blocks of 2 × 2 pixels in which borders meet or cross."""
    a, b, c, d = labels[:-1, :-1], labels[:-1, 1:], labels[1:, 1:], labels[1:, :-1]
    return np.asarray((a != b).astype(np.int8) + (b != c) + (c != d) + (d != a) > 2)


def _rings(inside: Flags, junctions: Flags) -> tuple[Corners, Flags, Flags]:
    """Closed rings end to end, which of their corners must stay, and which begin a ring."""
    rows, columns = np.flatnonzero(inside.any(axis=1)), np.flatnonzero(inside.any(axis=0))
    part = inside[rows[0] - 1 : rows[-1] + 2, columns[0] - 1 : columns[-1] + 2]
    tracer = contour_generator(z=part, line_type=LineType.ChunkCombinedOffset)
    (places,), (offsets,) = cast(Any, tracer.lines(0.5))
    corners = (2 * np.add(places, (columns[0] - 1, rows[0] - 1))).round().astype(np.int64)
    x, y = corners.T
    fixed = junctions[(y - 1) // 2, (x - 1) // 2] | junctions[y // 2, x // 2]

    # Each ring is turned to begin at a corner that its other side keeps too.
    starts, lengths = offsets[:-1].astype(np.intp), np.diff(offsets).astype(np.intp)
    ring = np.repeat(np.arange(len(starts)), lengths)
    turns = np.lexsort((_rank(corners), ~fixed, ring))[starts] - starts
    along = np.arange(len(ring)) - starts[ring]
    order = starts[ring] + (along + turns[ring]) % (lengths[ring] - 1)
    first = along == 0
    return corners[order], fixed[order] | first | np.roll(first, -1), first


def _simplified(corners: Corners, kept: Flags) -> Flags:
    """Douglas and Peucker's method on all stretches at once, the same in either direction."""
    kept, loose = kept.copy(), np.flatnonzero(~kept)
    while len(loose):
        ends = np.flatnonzero(kept)
        stretch = np.searchsorted(ends, loose)
        strays = _squared_gaps(corners[loose], corners[ends[stretch - 1]], corners[ends[stretch]])
        is_first = np.diff(stretch, prepend=-1) > 0
        firsts, group = np.flatnonzero(is_first), is_first.cumsum() - 1
        worst = np.maximum.reduceat(strays, firsts)[group]
        ranks = np.where(strays == worst, _rank(corners[loose]), -1)
        too_far = worst > _TOLERANCE**2
        farthest = too_far & (ranks == np.maximum.reduceat(ranks, firsts)[group])
        kept[loose[farthest]] = True
        loose = loose[too_far & ~farthest]
    return kept


def _rank(corners: Corners) -> NDArray[np.int64]:
    """An order of places that does not depend on the way round a ring."""
    return corners[:, 1] << 24 | corners[:, 0]


def _squared_gaps(places: Corners, starts: Corners, ends: Corners) -> Floats:
    """From each place to its line segment."""
    step, ahead, behind = ends - starts, places - starts, places - ends
    beside = ((ahead * step).sum(axis=1) > 0) & ((behind * step).sum(axis=1) < 0)
    cross = (ahead[:, 0] * step[:, 1] - ahead[:, 1] * step[:, 0]).astype(np.float64)
    to_an_end = np.minimum((ahead**2).sum(axis=1), (behind**2).sum(axis=1))
    to_the_line = cross**2 / np.maximum((step**2).sum(axis=1), 1)
    return np.asarray(np.where(beside, to_the_line, to_an_end))
