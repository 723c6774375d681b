"""Classifying a grid: by the kernel on two threads, and by the model where that is better."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from knn_gui.core.arrays import Codes, Flags, Floats, frozen
from knn_gui.core.fast.compiled import load_kernels
from knn_gui.core.fast.regions.boxes import PARTS, UNDECIDED, Args, Members, PixelBox, Scratch
from knn_gui.core.fast.regions.candidates import bundled
from knn_gui.core.fast.regions.near_ties import Trees, begin_settling, settle
from knn_gui.core.fast.regions.walk import begin, walk
from knn_gui.core.fast.sites import Sites
from knn_gui.core.fast.threads import blocks, checkpoint, side_by_side
from knn_gui.core.model import Model
from knn_gui.core.neighbours import Neighbours
from knn_gui.core.settings import Settings, check_k_fits
from knn_gui.core.target import Classes
from knn_gui.messages import Progress, part_of, unwatched

_EFFORT = 1_000_000
"""About 10 ms of the kernel's work."""
_NOT_WORTH_LOADING = 500_000
"""Plain prediction finds this many neighbours in less time than numba takes to import."""
_FEW_POINTS = 4000
_FEW_PIXELS, _FEW_DISTANCES = 64, 2_000_000
_PIXELS_AT_ONCE = 1 << 18


class RegionMap(NamedTuple):
    """The vote on each pixel, shaped (len(ys), len(xs))."""

    winners: Codes
    tied: Flags
    shares: NDArray[np.float32] | None
    """The winner's share of the vote, if asked for."""


def classify_grid(
    model: Model[Classes],
    xs: Floats,
    ys: Floats,
    *,
    shares: bool = False,
    progress: Progress = unwatched,
) -> RegionMap:
    """What the model predicts on every pixel. Each axis must ascend or descend throughout.

    A model with one feature ignores the values of `ys`.
    """
    check_k_fits(1, len(model.points))
    if model.points.shape[1] == 1 and len(ys) > 1:
        line = classify_grid(model, xs, ys[:1], shares=shares, progress=progress)
        winners, tied = line.winners.repeat(len(ys), axis=0), line.tied.repeat(len(ys), axis=0)
        return RegionMap(
            winners, tied, None if line.shares is None else line.shares.repeat(len(ys), axis=0)
        )
    regions = _blank(xs, ys, shares)
    work = regions.winners.size * (model.k + 4)
    if model.space.power is None or work <= (0 if is_warm() else _NOT_WORTH_LOADING):
        regions.winners.fill(UNDECIDED)
    else:
        warm_up(progress)
        args = _arguments(model, xs, ys, regions, progress)
        undecided = _walk(args, model.target.count, progress)
        if not undecided:
            return regions
        progress = _finishing(progress)
        if settle.is_loaded() or _are_many(undecided, model):
            load_near_ties(progress)
            _settle(args, model.target.count, progress)
    bands = blocks(regions.winners.size, _PIXELS_AT_ONCE)
    for number, band in enumerate(bands):
        _predict_undecided(model, xs, ys, regions, band, part_of(progress, number, len(bands)))
    return regions


def is_warm() -> bool:
    """Whether `classify_grid` will start at once."""
    return walk.is_loaded()


def warm_up(progress: Progress = unwatched) -> None:
    """Load the kernel, which on the first run means waiting some seconds for it to compile."""
    load_kernels([walk], _rehearse, progress)


def load_near_ties(progress: Progress = unwatched) -> None:
    """Load the second kernel, which most data never needs."""
    load_kernels([settle], _rehearse_settling, progress)


def _are_many(pixels: int, model: Model[Classes]) -> bool:
    """Whether the model would take long over them. It may have to measure every point for each."""
    return pixels > _FEW_PIXELS and pixels * (len(model.points) + 100) > _FEW_DISTANCES


def _rehearse() -> None:
    _walk(_least_arguments(), 1, unwatched)


def _rehearse_settling() -> None:
    _settle(_least_arguments(), 1, unwatched)


def _least_arguments() -> Args:
    axis = np.zeros(1)
    model = Model(np.zeros((1, 2)), Classes(np.zeros(1, np.uint8), 1), Settings())
    return _arguments(model, axis, axis, _blank(axis, axis, shares=False), unwatched)


def _finishing(progress: Progress) -> Progress:
    """The progress of last touches. It stays short of 1, at which a frame would wait for them."""
    return progress if progress is unwatched else lambda _fraction: progress(0.99)


def _blank(xs: Floats, ys: Floats, shares: bool) -> RegionMap:
    shape = len(ys), len(xs)
    return RegionMap(
        np.empty(shape, np.uint8),
        np.zeros(shape, bool),
        np.empty(shape, np.float32) if shares else None,
    )


def _walk(args: Args, class_count: int, progress: Progress) -> int:
    """Paint what is clear, and return about how many pixels are left UNDECIDED."""
    painted, undecided = [0, 0], [0, 0]

    def walk_from(end: int) -> None:
        scratch = Scratch.for_args(args, class_count)
        position = begin(args, scratch)
        while position.waiting:
            position = walk(args, scratch, position, end == 1, _EFFORT)
            painted[end], undecided[end] = position.painted, position.undecided
            checkpoint()

    side_by_side(walk_from, 2, lambda: progress(min(1.0, sum(painted) / args.winners.size)))
    return sum(undecided)


def _settle(args: Args, class_count: int, progress: Progress) -> None:
    args.tied[args.winners == UNDECIDED] = False
    height, width = args.winners.shape
    bands = blocks(height, -(-height // 2))

    def settle_band(number: int) -> None:
        band = PixelBox(0, width, bands[number].start, bands[number].stop)
        scratch, trees = (
            begin_settling(args, Scratch.for_args(args, class_count), band),
            Trees.for_args(args),
        )
        waiting = 1
        while waiting:
            waiting = settle(args, scratch, trees, waiting, _EFFORT)
            checkpoint()

    side_by_side(settle_band, len(bands), lambda: progress(0.0))


def _arguments(
    model: Model[Classes], xs: Floats, ys: Floats, into: RegionMap, progress: Progress
) -> Args:
    progress(0.0)
    assert model.space.power is not None
    points, divisor = model.points, model.space.scaler.divisor
    # The model draws in a query that is too far out to measure, and so must the pixels be.
    corners = np.array([[xs[0], ys[0]], [xs[-1], ys[-1]]])
    corners[:, : len(divisor)] = model.space.scaler.within_range(corners[:, : len(divisor)])
    xs, ys = (
        axis.clip(min(ends), max(ends)) for axis, ends in zip((xs, ys), corners.T, strict=True)
    )
    if points.shape[1] == 1:
        points, divisor, ys = np.pad(points, [(0, 0), (0, 1)]), np.append(divisor, 1), np.zeros(1)
    x_scale, y_scale = (np.where([xs[-1] < xs[0], ys[-1] < ys[0]], -1, 1) / divisor).tolist()
    rows, extents = _possible_neighbours(model), np.empty((0, 4))
    if len(rows) > _FEW_POINTS + 8 * model.k:
        rows, extents = bundled(points, rows, progress)
    # Each type, layout or writability of array would be compiled anew, so there is only one.
    return Args(
        frozen(points.view()),
        frozen(np.ascontiguousarray(model.target.values, np.uint8).view()),
        rows,
        extents,
        np.array(xs, np.float64),
        np.array(ys, np.float64),
        x_scale,
        y_scale,
        float(divisor[0]),
        float(divisor[1]),
        float(model.space.power),
        int(model.k),
        model.settings.by_distance,
        model.settings.nearest_wins,
        into.shares is not None,
        into.winners,
        into.tied,
        np.empty((0, 0), np.float32) if into.shares is None else into.shares,
        np.zeros(PARTS, bool),
    )


def _possible_neighbours(model: Model[Classes]) -> Members:
    sites = Sites.of(model.points)
    if sites:
        return sites.earliest(model.k).astype(np.uint32)
    return np.arange(len(model.points), dtype=np.uint32)


def _predict_undecided(
    model: Model[Classes], xs: Floats, ys: Floats, into: RegionMap, band: slice, progress: Progress
) -> None:
    pixels = np.flatnonzero(into.winners.reshape(-1)[band] == UNDECIDED) + band.start
    lines, columns = np.divmod(pixels, len(xs))
    queries = np.column_stack([xs[columns], ys[lines]][: model.points.shape[1]])

    def keep(part: slice, neighbours: Neighbours) -> None:
        tally = model.target.tally(neighbours, model.settings)
        into.winners.put(pixels[part], tally.winners)
        into.tied.put(pixels[part], tally.tied)
        if into.shares is not None:
            into.shares.put(pixels[part], tally.shares.max(axis=1))

    model.index.for_each(queries, model.k, keep, progress)
