"""A plane through any number of features, and the points as the region kernel sees them from it.

A point's Euclidean or Mahalanobis distance from a row of the plane depends only on the place
beneath it and its height. Its cosine distance depends only on its part in the three directions that
the plane's rows span. So one pass over the table leaves three numbers a point.
"""

from typing import NamedTuple

import numpy as np

from knn_gui.core.arrays import Floats, frozen
from knn_gui.core.fast.regions.boxes import ROUNDING, Members
from knn_gui.core.fast.sites import Sites
from knn_gui.core.scaling import row_blocks
from knn_gui.core.spaces.cosine import Cosine
from knn_gui.core.spaces.mahalanobis import Mahalanobis
from knn_gui.core.spaces.minkowski import lengths
from knn_gui.core.spaces.space import Space
from knn_gui.messages import Progress

WHOLE, HEIGHTS, ANGLES = range(3)
"""A point is its whole row; or a place and a squared height; or part of its row at length 1."""
ORIGIN, ACROSS, UP, SCALE = range(4)
"""The lines of `CutArgs.frame`."""
_LEAST_BLUR = 1e-150


class Cut(NamedTuple):
    """The place (x, y) is the row `origin + x * across + y * up`, in the data's own units."""

    origin: Floats
    across: Floats
    up: Floats

    def rows(self, xs: Floats, ys: Floats) -> Floats:
        return self.origin + xs[:, None] * self.across + ys[:, None] * self.up

    def corners(self, xs: Floats, ys: Floats) -> Floats:
        """The rows at the corners of a grid."""
        return self.rows(xs[[0, 0, -1, -1]], ys[[0, -1, 0, -1]])


class CutArgs(NamedTuple):
    form: int
    frame: Floats
    """The plane in the points' coordinates, and what a difference of each is multiplied by."""
    sites: Members
    """For each row, the first that is as far from everything as it is."""
    blur: float
    """How far rounding may take the root of a total from the model's, whatever its size."""
    whole_points: Floats
    """The model's own points, plane and scale, for the last word on near ties."""
    whole_frame: Floats
    units: Floats


class Section(NamedTuple):
    points: Floats
    cut: CutArgs
    power: float
    grain: float
    """As `ROUNDING`, for sums over this many features."""
    sites: Sites | None


def has_section(space: Space) -> bool:
    return space.power is not None or isinstance(space, Cosine | Mahalanobis)


def section(
    points: Floats, space: Space, cut: Cut, xs: Floats, ys: Floats, progress: Progress
) -> Section:
    grain = ROUNDING * (1 + points.shape[1] ** 0.5 / 4)
    # A pixel's row is rounded before the model sees it, by a fraction of these.
    sizes = abs(cut.origin) + abs(xs).max() * abs(cut.across) + abs(ys).max() * abs(cut.up)
    whole = frozen(points.view()), np.array(cut), space.scaler.divisor.copy()
    if isinstance(space, Cosine):
        points, form, power = space.all_places(points, progress), ANGLES, 1.0
        seen, frame = _by_angle(points, space, cut)
        errors = grain * (sizes + abs(space.scaler.shift)) + space.scaler.noise
        blur = 2 * np.linalg.norm(space.straightened(errors))
    elif space.power is None or space.power == 2:
        form, power = HEIGHTS, 2.0
        seen, frame = _by_height(points, space, cut, progress)
        blur = grain * np.linalg.norm(_straightened_sizes(points, space, sizes))
    else:
        form, power = WHOLE, space.power
        seen, frame = points, np.vstack([*cut, 1 / space.scaler.divisor])
        blur = ROUNDING * lengths(space.straightened(sizes), power)
    sites = Sites.of(points, small_pile=1)
    firsts = sites.firsts() if sites else np.arange(len(points))
    if sites and form != WHOLE:  # A matrix product may round equal rows differently.
        seen = seen[firsts]
    arguments = CutArgs(form, frame, firsts.astype(np.uint32), float(blur) + _LEAST_BLUR, *whole)
    return Section(seen, arguments, float(power), grain, sites)


def _by_height(points: Floats, space: Space, cut: Cut, progress: Progress) -> tuple[Floats, Floats]:
    axes, frame = _axes(space.straightened(np.array([cut.across, cut.up])))
    seen = np.empty((len(points), 3))
    for part in row_blocks(points):
        progress(0.0)
        offsets = space.straightened(points[part] - cut.origin)
        seen[part, :2] = beneath = offsets @ axes
        # Taking the place's square from the whole would lose a small height to cancellation.
        offsets -= beneath @ axes.T
        seen[part, 2] = np.einsum("ij,ij->i", offsets, offsets)
    return seen, np.vstack([np.zeros(3), frame, np.ones(3)])


def _by_angle(units: Floats, space: Cosine, cut: Cut) -> tuple[Floats, Floats]:
    origin = space.scaler.transform(cut.origin)
    axes, frame = _axes(np.vstack([origin, space.straightened(np.array([cut.across, cut.up]))]))
    return units @ axes, np.vstack([frame, np.ones(3)])


def _axes(vectors: Floats) -> tuple[Floats, Floats]:
    """Perpendicular columns that span some vectors, and each vector's three coordinates."""
    found, coordinates = np.linalg.qr(vectors.T)
    axes, frame = np.zeros(vectors.T.shape), np.zeros((len(vectors), 3))
    axes[:, : len(coordinates)], frame[:, : len(coordinates)] = found, coordinates.T
    return axes, frame


def _straightened_sizes(points: Floats, space: Space, sizes: Floats) -> Floats:
    """What errors of these sizes may come to. Whitening also magnifies those of the points."""
    if isinstance(space, Mahalanobis):
        return np.asarray((sizes + np.ptp(points, axis=0)) @ abs(space.whitening))
    return space.straightened(sizes)
