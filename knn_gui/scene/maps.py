"""Maps of the plane: decision regions on the pixels of a plot, and the Voronoi diagram."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.core.fast.regions import Cut, RegionMap, classify_grid
from knn_gui.core.model import Model
from knn_gui.core.target import Classes
from knn_gui.messages import Progress
from knn_gui.scene.view import Span

MAX_VORONOI_POINTS = 20_000
"""Past this the cells are smaller than the markers."""

_FAR = 1e6
"""How far an endless border is drawn, in widths of the data."""


@dataclass(frozen=True)
class Grid:
    """A rectangle in the data's units, cut into pixels."""

    x: Span
    y: Span
    width: int
    height: int
    centres: tuple[tuple[float, ...], tuple[float, ...]] | None = None
    """Of the columns and of the rows, where they are not evenly spaced, as on a log axis."""

    @property
    def xs(self) -> Floats:
        """The centres of the columns."""
        return np.array(self.centres[0]) if self.centres else _centres(self.x, self.width)

    @property
    def ys(self) -> Floats:
        """The centres of the rows, from the bottom up."""
        return np.array(self.centres[1]) if self.centres else _centres(self.y, self.height)

    def coarser(self, factor: int) -> Self:
        centres = self.centres and (self.centres[0][::factor], self.centres[1][::factor])
        width, height = -(-self.width // factor), -(-self.height // factor)
        return replace(self, width=width, height=height, centres=centres)


@dataclass(frozen=True, eq=False)
class Regions:
    """The vote at the centre of every pixel of a grid."""

    grid: Grid
    votes: RegionMap

    @classmethod
    def of(
        cls,
        model: Model[Classes],
        grid: Grid,
        plane: tuple[Cut, Floats] | None,
        shares: bool,
        progress: Progress,
    ) -> Self:
        """`plane` is a cut with the place where its origin is drawn, unless nothing is hidden."""
        cut, (x, y) = plane or (None, (0.0, 0.0))
        votes = classify_grid(
            model, grid.xs - x, grid.ys - y, cut, shares=shares, progress=progress
        )
        return cls(grid, votes)


def _centres(span: Span, count: int) -> Floats:
    return span[0] + (np.arange(count, dtype=np.float64) + 0.5) * ((span[1] - span[0]) / count)


def voronoi_borders(points: Floats, divisors: Floats) -> Floats:
    """Line segments, shape (m, 2, 2), for Euclidean distance on `points / divisors`."""
    from scipy.spatial import QhullError

    if len(points) < 2:
        return np.empty((0, 2, 2))
    centre = points.mean(axis=0)
    units = divisors * (np.ptp(points / divisors, axis=0).max() or 1)
    sites = np.unique((points - centre) / units, axis=0)
    try:
        borders = _around_cells(sites)
    except QhullError:
        borders = _across_a_line(sites)
    return np.asarray(borders * units + centre)


def _around_cells(sites: Floats) -> Floats:
    from scipy.spatial import Voronoi

    diagram = Voronoi(sites)
    ends = np.sort(diagram.ridge_vertices, axis=1)
    borders: Floats = diagram.vertices[ends]
    # An endless border has -1 for one end, and runs away from the middle of the data.
    endless = ends[:, 0] < 0
    pairs = sites[diagram.ridge_points[endless]]
    normals = _normals(pairs[:, 1] - pairs[:, 0])
    outward = np.sign(((pairs.mean(axis=1) - sites.mean(axis=0)) * normals).sum(axis=1))
    borders[endless, 0] = borders[endless, 1] + normals * outward[:, None] * _FAR
    return borders


def _across_a_line(sites: Floats) -> Floats:
    sites = sites[np.argsort(sites[:, np.ptp(sites, axis=0).argmax()])]
    middles, reach = (sites[1:] + sites[:-1]) / 2, _normals(np.diff(sites, axis=0)) * _FAR
    return np.stack([middles - reach, middles + reach], axis=1)


def _normals(directions: Floats) -> Floats:
    turned = directions[:, ::-1] * (-1, 1)
    return np.asarray(turned / np.linalg.norm(turned, axis=1, keepdims=True))
