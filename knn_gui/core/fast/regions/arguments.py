"""A model and a grid of pixels, in the one form that the region kernels take."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from knn_gui.core.arrays import Codes, Flags, Floats, frozen
from knn_gui.core.fast.regions.boxes import PARTS, ROUNDING, Args
from knn_gui.core.fast.regions.candidates import bundled
from knn_gui.core.fast.regions.sections import ACROSS, SCALE, UP, Cut, section
from knn_gui.core.fast.sites import Sites
from knn_gui.core.model import Model
from knn_gui.core.scaling import Scaler
from knn_gui.core.spaces.minkowski import FEW_FEATURES
from knn_gui.core.target import Classes
from knn_gui.messages import Progress

_FEW_POINTS = 4000


class RegionMap(NamedTuple):
    """The vote on each pixel, shaped (len(ys), len(xs))."""

    winners: Codes
    tied: Flags
    shares: NDArray[np.float32] | None
    """The winner's share of the vote, if asked for."""


def arguments(
    model: Model[Classes],
    xs: Floats,
    ys: Floats,
    cut: Cut | None,
    into: RegionMap,
    progress: Progress,
) -> Args:
    progress(0.0)
    points, space = model.points, model.space
    if cut is None:
        assert space.power is not None
        cut_args, power, grain, sites = None, space.power, ROUNDING, Sites.of(points)
        xs, ys = _within_range(space.scaler, xs, ys)
        units = np.append(space.scaler.divisor, 1)[:2]
        if points.shape[1] == 1:
            points, ys = np.pad(points, [(0, 0), (0, 1)]), np.zeros(1)
        scales = np.where([xs[-1] < xs[0], ys[-1] < ys[0]], -1, 1) / units
    else:
        points, cut_args, power, grain, sites = section(points, space, cut, xs, ys, progress)
        units, frame = np.ones(2), cut_args.frame
        scales = np.linalg.norm(frame[[ACROSS, UP]] * frame[SCALE], axis=1)
    rows = (sites.earliest(model.k) if sites else np.arange(len(points))).astype(np.uint32)
    extents = np.empty((0, 4))
    if cut is None and len(rows) > _FEW_POINTS + 8 * model.k:
        rows, extents = bundled(points, rows, progress)
    # Each type, layout or writability of array would be compiled anew, so there is only one.
    return Args(
        cut_args,
        frozen(points.view()),
        frozen(np.ascontiguousarray(model.target.values, np.uint8).view()),
        rows,
        extents,
        np.array(xs, np.float64),
        np.array(ys, np.float64),
        float(scales[0]),
        float(scales[1]),
        float(units[0]),
        float(units[1]),
        float(power),
        grain,
        _stray(power, model.points.shape[1], grain),
        int(model.k),
        model.settings.by_distance,
        model.settings.nearest_wins,
        into.shares is not None,
        into.winners,
        into.tied,
        np.empty((0, 0), np.float32) if into.shares is None else into.shares,
        np.zeros(PARTS, bool),
    )


def _stray(power: float, features: int, grain: float) -> float:
    """NumPy has a general power of its own, and adds many terms in another order."""
    is_exact = power == math.inf or (power in (1, 2) and features <= FEW_FEATURES)
    return 0.0 if is_exact else grain / 2


def _within_range(scaler: Scaler, xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
    """The model draws in a query that is too far out to measure, and so must the pixels be."""
    corners, features = np.array([[xs[0], ys[0]], [xs[-1], ys[-1]]]), len(scaler.divisor)
    corners[:, :features] = scaler.within_range(corners[:, :features])
    (left, bottom), (right, top) = np.sort(corners, axis=0)
    return xs.clip(left, right), ys.clip(bottom, top)
