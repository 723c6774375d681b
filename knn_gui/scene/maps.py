"""Maps of the plane: decision regions on the pixels of a plot, and the Voronoi diagram."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.core.fast.regions import Cut, RegionMap, classify_grid
from knn_gui.core.model import Model
from knn_gui.core.target import Classes
from knn_gui.messages import N_, Progress
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.jobs import Job, Policy, Same, Urgency, is_vast
from knn_gui.scene.scene import Layer
from knn_gui.scene.view import Span

MAX_VORONOI_POINTS = 20_000
"""Past this the cells are smaller than the markers."""

_SKETCH_PIXELS = 5
_PAINTING = Policy(N_("Sharpening the regions…"), Urgency.URGENT, needs_kernels=True)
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


def regions_job(analysis: Analysis, grid: Grid) -> Job[Regions]:
    """The vote on every pixel. It needs a point."""
    scene, anchor = analysis.scene, analysis.anchor
    shares = Layer.SHADING in scene.layers
    # A plane through a point shows the vote that the point gets, so it takes no part itself.
    tested = analysis.vote if anchor is not None and scene.examined is not None else None
    model, without = (tested.model, tested.without) if tested else (analysis.model, None)
    plane = cut_of(analysis)

    def run(pixels: Grid, progress: Progress) -> Regions:
        voters = model if without is None else model.without(without)
        return Regions.of(voters, pixels, plane, shares, progress)

    cut = Same(analysis.basis), Same(anchor), tested and (scene.examined, scene.plan)
    return Job(
        "regions",
        (analysis.model_inputs, cut, grid, shares),
        partial(run, grid),
        replace(_PAINTING, waits_for_calm=is_vast(model.points)),
        layout=(analysis.plane.features, Same(analysis.basis), scene.data.names),
        sketch=partial(run, grid.coarser(_SKETCH_PIXELS)),
    )


def cut_of(analysis: Analysis) -> tuple[Cut, Floats] | None:
    """The plane on show, for `Regions.of`."""
    anchor, plane = analysis.anchor, analysis.plane
    if anchor is None:
        return None
    rows = analysis.scene.voting_part(np.vstack([anchor, plane.directions, 0 * anchor]))
    return Cut(*rows[:3]), plane.to_plane(anchor[None])[0]


def has_voronoi(analysis: Analysis) -> bool:
    """Whether the Voronoi diagram is true of this scene, and coarse enough to see."""
    is_drawable = analysis.plane.hides_nothing and len(analysis.scene.data) <= MAX_VORONOI_POINTS
    return is_drawable and not analysis.plane.is_strip and analysis.model.space.power == 2


def voronoi_job(analysis: Analysis) -> Job[Floats]:
    model = analysis.model
    return Job(
        "voronoi",
        analysis.geometry,
        lambda progress: voronoi_borders(model.points, model.space.scaler.divisor),
        Policy(may_import=True),
        layout=analysis.plane.features,
    )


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
