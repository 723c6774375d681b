"""Classifying a grid: by the kernel on two threads, and by the model where that is better."""

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.core.fast.compiled import kernel, load_kernels
from knn_gui.core.fast.regions import cuts  # noqa: F401  It gives the geometry its second form.
from knn_gui.core.fast.regions.arguments import RegionMap, arguments
from knn_gui.core.fast.regions.boxes import UNDECIDED, Args, PixelBox, Scratch
from knn_gui.core.fast.regions.near_ties import Trees, begin_settling, settle
from knn_gui.core.fast.regions.sections import Cut, has_section
from knn_gui.core.fast.regions.walk import begin, walk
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
_FEW_PIXELS, _FEW_DISTANCES = 64, 2_000_000
_CELLS_AT_ONCE = 1 << 20


_WALK, _WALK_CUT = kernel(walk), kernel(walk, "_cut")
_SETTLE, _SETTLE_CUT = kernel(settle), kernel(settle, "_cut")


def classify_grid(
    model: Model[Classes],
    xs: Floats,
    ys: Floats,
    cut: Cut | None = None,
    *,
    shares: bool = False,
    progress: Progress = unwatched,
) -> RegionMap:
    """What the model predicts on every pixel. Each axis must ascend or descend throughout.

    The pixels are rows of a `cut`, or with none they are the model's one or two features.
    """
    check_k_fits(1, len(model.points))
    on_cut = cut is not None or needs_cut(model)
    if cut is None:
        features = model.points.shape[1]
        cut = Cut(np.zeros(features), *np.eye(2, features))
    if len(ys) > 1 and not cut.up.any():
        line = classify_grid(
            model, xs, ys[:1], cut if on_cut else None, shares=shares, progress=progress
        )
        winners, tied = line.winners.repeat(len(ys), axis=0), line.tied.repeat(len(ys), axis=0)
        return RegionMap(
            winners, tied, None if line.shares is None else line.shares.repeat(len(ys), axis=0)
        )
    regions = _blank(xs, ys, shares)
    work = regions.winners.size * (model.k + 4)
    is_small = work <= (0 if is_warm(on_cut) else _NOT_WORTH_LOADING)
    if is_small or (on_cut and not _can_walk(model, cut, xs, ys)):
        regions.winners.fill(UNDECIDED)
    else:
        args = arguments(model, xs, ys, cut if on_cut else None, regions, progress)
        if _paint(args, model, progress):
            return regions
        progress = _finishing(progress)
    bands = blocks(regions.winners.size, _CELLS_AT_ONCE // len(cut.origin))
    for number, band in enumerate(bands):
        _predict_undecided(model, xs, ys, cut, regions, band, part_of(progress, number, len(bands)))
    return regions


def needs_cut(model: Model[Classes]) -> bool:
    """Whether the model's regions need the kernel for cuts."""
    return model.points.shape[1] > 2 or model.space.power is None


def is_warm(on_cut: bool = False) -> bool:
    """Whether `classify_grid` will start at once."""
    return (_WALK_CUT if on_cut else _WALK).is_loaded()


def warm_up(progress: Progress = unwatched, on_cut: bool = False) -> None:
    """Load a kernel, which on the first run means waiting some seconds for it to compile."""
    if on_cut:
        load_kernels([_WALK_CUT], _rehearse_cut, progress)
    else:
        load_kernels([_WALK], _rehearse, progress)


def load_near_ties(progress: Progress = unwatched, on_cut: bool = False) -> None:
    """Load the second kernel, which most data never needs."""
    if on_cut:
        load_kernels([_SETTLE_CUT], _rehearse_settling_cut, progress)
    else:
        load_kernels([_SETTLE], _rehearse_settling, progress)


def _can_walk(model: Model[Classes], cut: Cut, xs: Floats, ys: Floats) -> bool:
    """The model draws in a row that is too far out to measure, and so off the plane."""
    corners = cut.corners(xs, ys)
    return has_section(model.space) and (model.space.scaler.within_range(corners) == corners).all()


def _paint(args: Args, model: Model[Classes], progress: Progress) -> bool:
    """Paint by the kernels, and say whether that has surely left no pixel UNDECIDED."""
    on_cut = args.cut is not None
    warm_up(progress, on_cut)
    undecided = _walk(args, model.target.count, progress)
    # The second walk knows only Minkowski's arithmetic. Other metrics have no vast distances.
    if undecided and model.space.power is not None:
        is_loaded = (_SETTLE_CUT if on_cut else _SETTLE).is_loaded()
        if is_loaded or _are_many(undecided, model):
            load_near_ties(_finishing(progress), on_cut)
            _settle(args, model.target.count, _finishing(progress))
    return not undecided


def _are_many(pixels: int, model: Model[Classes]) -> bool:
    """Whether the model would take long over them. It may have to measure every point for each."""
    return pixels > _FEW_PIXELS and pixels * (len(model.points) + 100) > _FEW_DISTANCES


def _rehearse() -> None:
    _walk(_least_arguments(), 1, unwatched)


def _rehearse_settling() -> None:
    _settle(_least_arguments(), 1, unwatched)


def _rehearse_cut() -> None:
    _walk(_least_arguments(Cut(*np.eye(3, 2))), 1, unwatched)


def _rehearse_settling_cut() -> None:
    _settle(_least_arguments(Cut(*np.eye(3, 2))), 1, unwatched)


def _least_arguments(cut: Cut | None = None) -> Args:
    axis = np.zeros(1)
    model = Model(np.zeros((1, 2)), Classes(np.zeros(1, np.uint8), 1), Settings())
    return arguments(model, axis, axis, cut, _blank(axis, axis, shares=False), unwatched)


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
    go_on = _WALK if args.cut is None else _WALK_CUT

    def walk_from(end: int) -> None:
        scratch = Scratch.for_args(args, class_count)
        position = begin(args, scratch)
        while position.waiting:
            position = go_on(args, scratch, position, end == 1, _EFFORT)
            painted[end], undecided[end] = position.painted, position.undecided
            checkpoint()

    side_by_side(walk_from, 2, lambda: progress(min(1.0, sum(painted) / args.winners.size)))
    return sum(undecided)


def _settle(args: Args, class_count: int, progress: Progress) -> None:
    args.tied[args.winners == UNDECIDED] = False
    height, width = args.winners.shape
    go_on = _SETTLE if args.cut is None else _SETTLE_CUT
    bands = blocks(height, -(-height // 2))

    def settle_band(number: int) -> None:
        band = PixelBox(0, width, bands[number].start, bands[number].stop)
        scratch, trees = (
            begin_settling(args, Scratch.for_args(args, class_count), band),
            Trees.for_args(args),
        )
        waiting = 1
        while waiting:
            waiting = go_on(args, scratch, trees, waiting, _EFFORT)
            checkpoint()

    side_by_side(settle_band, len(bands), lambda: progress(0.0))


def _predict_undecided(
    model: Model[Classes],
    xs: Floats,
    ys: Floats,
    cut: Cut,
    into: RegionMap,
    band: slice,
    progress: Progress,
) -> None:
    pixels = np.flatnonzero(into.winners.reshape(-1)[band] == UNDECIDED) + band.start
    lines, columns = np.divmod(pixels, len(xs))
    queries = cut.rows(xs[columns], ys[lines])

    def keep(part: slice, neighbours: Neighbours) -> None:
        tally = model.target.tally(neighbours, model.settings)
        into.winners.put(pixels[part], tally.winners)
        into.tied.put(pixels[part], tally.tied)
        if into.shares is not None:
            into.shares.put(pixels[part], tally.shares.max(axis=1))

    model.index.for_each(queries, model.k, keep, progress)
