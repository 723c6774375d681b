"""Narrowing down which points can be neighbours within a box: singly, or many by the bundle."""

import math
from functools import singledispatch
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_gui.core.arrays import Floats
from knn_gui.core.fast.regions.boxes import (
    BUNDLE,
    LEVEL,
    NO_ANCHOR,
    NOISE,
    ROUNDING,
    Args,
    Members,
    Scratch,
    margin,
)
from knn_gui.core.fast.regions.geometry import (
    Edges,
    Rect,
    at_power,
    blur_of,
    bound,
    lag,
    pivot_among,
    profile,
    same_place,
    size_of,
    total_at_centre,
    total_range,
)
from knn_gui.core.fast.sites import ROW_BITS
from knn_gui.core.spaces.minkowski import term
from knn_gui.messages import Progress

_SAMPLES = 9
_SHORT = 20
"""Up to here, comparing all pairs is quicker than quickselect."""


def narrow(
    args: Args, scratch: Scratch, rect: Rect, start: int, end: int, anchor: int
) -> tuple[int, int]:
    """Sort out the candidates `scratch.rows[start:end]`, and return the range of those in doubt.

    Those before it are neighbours everywhere in the box, and those after it nowhere. They are
    compared with the row `anchor`, or with NO_ANCHOR a place in their midst.
    """
    for by_row in (True, False):
        rows = scratch.rows[start:end]
        lows, highs = scratch.by_candidate[0][: len(rows)], scratch.by_candidate[1][: len(rows)]
        if not by_row:
            bound(rect, args, scratch, rows, anchor)
        elif not _bound_by_row(args, rect, rows, lows, highs, anchor):
            continue
        certain, doubtful = _sift(scratch, rows, lows, highs, args.k - start)
        start, end = start + certain, start + certain + doubtful
        if end == args.k:
            return end, end
    return start, end


def is_stuck(before: int, after: int) -> bool:
    """Whether narrowing has left a long list much as it was."""
    return after > _SHORT and after > 0.9 * before


def is_blurred(args: Args, rect: Rect, rows: Members, anchor: int) -> bool:
    """Whether most candidates differ from one at the cut by too little for any box to part them."""
    edges, nearest = profile(rect, args, anchor), total_range(rect, args, anchor)[0]
    least_gap = 4 * (margin(nearest, rect.power) + blur_of(rect, args, nearest))
    apart = unequal = 0
    for i in range(_SAMPLES):
        nearer, farther = _gaps(args, rect, rows[i * len(rows) // _SAMPLES], anchor, edges)
        gap = max(nearer, farther)
        apart += gap > least_gap
        unequal += gap > NOISE * nearest
    return 2 * apart < _SAMPLES and unequal > apart


def at_the_cut(args: Args, scratch: Scratch, rect: Rect, rows: Members, seats: int) -> int:
    """The row that takes the last seat at the box's centre."""
    totals = scratch.by_candidate[0][: len(rows)]
    for i in range(len(rows)):
        totals[i] = total_at_centre(rect, args, rows[i])
    last, i = ranked(totals, seats - 1, scratch.by_candidate[2]), 0
    while totals[i] != last:
        i += 1
    return int(rows[i])


def _sift(
    scratch: Scratch, rows: Members, lows: Floats, highs: Floats, seats: int
) -> tuple[int, int]:
    """Arrange the rows as certain, doubtful and out, and count the first two kinds."""
    # A point is out if `seats` others are always nearer, and in if too few others ever can be.
    out_above = ranked(highs, seats - 1, scratch.by_candidate[2])
    is_long = len(rows) > 8 * seats + _SHORT  # Then hardly any will be in, so do not ask.
    in_below = -math.inf if is_long else ranked(lows, seats, scratch.by_candidate[2])
    spare = scratch.spare_rows
    certain = doubtful = 0
    last = len(rows) - 1
    for i in range(len(rows)):  # Writing to every pile is quicker than guessing a branch.
        row, is_in, is_out = rows[i], highs[i] < in_below, lows[i] > out_above
        rows[certain] = spare[doubtful] = spare[last] = row
        certain += is_in
        last -= is_out
        doubtful += not (is_in | is_out)
    others = rows[certain:]
    for i in range(doubtful):
        others[i] = spare[i]
    others, spare = others[doubtful:], spare[last + 1 :]
    for i in range(len(others)):
        others[i] = spare[i]
    return certain, doubtful


def _bound_by_row(
    args: Args, rect: Rect, rows: Members, lows: Floats, highs: Floats, anchor: int
) -> bool:
    """Among equally near points the earlier row comes first, which no bound on totals can show.

    If there is an anchor, or a sample finds such points, bound each candidate's place in their
    queue, and return true.
    """
    sample = anchor
    if anchor == NO_ANCHOR:
        anchor, sample = rows[len(rows) // 3], rows[len(rows) // 3 + len(rows) // 16 + 1]
    edges, nearest = profile(rect, args, anchor), total_range(rect, args, anchor)[0]
    if max(_gaps(args, rect, sample, anchor, edges)) > LEVEL * nearest:
        return False
    widest = 0.0
    for i in range(len(rows)):
        nearer, farther = _gaps(args, rect, rows[i], anchor, edges)
        widest = max(widest, nearer, farther)
        lows[i] = rows[i] if nearer <= NOISE * nearest else -1.0
        highs[i] = rows[i] if max(nearer, farther) <= NOISE * nearest else math.inf
    if widest <= LEVEL * nearest:  # With no other candidate to come between, they need only tie.
        for i in range(len(rows)):
            lows[i] = highs[i] = rows[i]
    return True


def _gaps(args: Args, rect: Rect, row: int, anchor: int, edges: Edges) -> tuple[float, float]:
    """The most by which a point is ever nearer than the anchor, and ever farther."""
    if same_place(args.cut, args, row, anchor):
        return 0.0, 0.0
    own = profile(rect, args, row)
    rounding = ROUNDING * size_of(own, edges)
    return lag(edges, own, rect) + rounding, lag(own, edges, rect) + rounding


def ranked(values: Floats, rank: int, scratch: Floats) -> float:
    """The value that sorting would put at `rank`, by quickselect."""
    while len(values) > _SHORT:
        count = len(values)
        pivot: float = values[count // 2]
        if count > 4 * rank + 4:  # The least of a sample lands a little above a low rank.
            for i in range(0, count, max(4 * rank + 4, count // 64)):
                pivot = min(pivot, values[i])
        below = above = 0
        for i in range(count):
            below += values[i] < pivot
            above += values[i] > pivot
        if below <= rank < count - above:
            return pivot
        sign = 1.0 if rank < below else -1.0
        kept = 0
        for i in range(count):
            value = values[i]
            scratch[kept] = value
            kept += sign * value < sign * pivot
        if rank >= below:
            rank -= count - above
        values = scratch[:kept]
    found = -math.inf
    for value in values:
        below = 0
        for i in range(len(values)):
            below += values[i] < value
        found = max(found, value if below <= rank else -math.inf)
    return found


def bundled(points: Floats, rows: Members, progress: Progress) -> tuple[Members, Floats]:
    """The rows, ordered so that each run of `BUNDLE` lies close together, and each run's extent.

    They are cut into upright strips by x, and each strip into bundles by y.
    """
    strip = BUNDLE * math.isqrt(len(rows) // BUNDLE)
    rows = _sorted_roughly(points[rows, 0], rows)
    extents = []
    for start in range(0, len(rows), strip):
        progress(0.0)
        members = rows[start : start + strip]
        members[:] = _sorted_roughly(points.take(members, axis=0)[:, 1], members)
        places = points.take(members, axis=0).T.copy()
        firsts = np.arange(0, len(members), BUNDLE)
        ends = [end.reduceat(places, firsts, axis=1) for end in (np.minimum, np.maximum)]
        extents.append(np.vstack(ends).T)
    return rows, np.ascontiguousarray(np.concatenate(extents))


@singledispatch
def narrow_bundles(rect: Any, args: Args, scratch: Scratch, count: int) -> tuple[int, bool]:
    """Bring forward those of the first `count` bundles that may hold a neighbour.

    Return how many they are, and whether smaller boxes should go on with bundles.
    """
    enough = (args.k - 1) // BUNDLE + 2  # One bundle may be nearly empty.
    bundles = scratch.bundles[:count]
    lows, highs = scratch.by_candidate[0][:count], scratch.by_candidate[1][:count]
    half_widths, half_heights = scratch.by_candidate[2], scratch.by_candidate[3]
    left = bottom = math.inf
    right = top = -math.inf
    for i in range(count):
        x, y, half_widths[i], half_heights[i] = _extent(args, rect, bundles[i])
        lows[i], highs[i] = x, y
        left, right, bottom, top = min(left, x), max(right, x), min(bottom, y), max(top, y)
    pivot = pivot_among(left, right, bottom, top, rect)
    if rect.power == 2:
        _extents_to_bounds(scratch, count, pivot, at_power(rect, 2.0))
    else:
        _extents_to_bounds(scratch, count, pivot, rect)
    out_above = ranked(highs, enough - 1, scratch.by_candidate[2])
    kept = 0
    for i in range(count):
        bundles[kept], bundles[i] = bundles[i], bundles[kept]
        kept += lows[i] <= out_above
    is_long = kept * BUNDLE > 1500 + 4 * args.k
    # A list may also stand still at first, while the box spans much of the data.
    size = rect.width + rect.height
    gap = max(left - rect.width, -right, bottom - rect.height, -top)
    spans_data = 8 * size > (right - left) + (top - bottom) and 4 * gap < size
    return kept, is_long and (kept < 0.9 * count or (spans_data and 8 * kept > len(args.extents)))


def unpack(args: Args, scratch: Scratch, count: int) -> int:
    """Make the points of the first `count` bundles the candidates. How many are there?"""
    end = 0
    for bundle in scratch.bundles[:count]:
        members, rows = args.rows[bundle * BUNDLE :][:BUNDLE], scratch.rows[end:]
        for i in range(len(members)):
            rows[i] = members[i]
        end += len(members)
    return end


def _sorted_roughly(values: Floats, rows: Members) -> Members:
    """Sorting with the row in place of the last digits is several times as quick as argsort."""
    bits = (values - values[0]).view(np.int64)
    # Negative floats count upwards in their bits as they go down, so turn those round.
    keys: NDArray[np.int64] = bits ^ (bits >> 63 & np.iinfo(np.int64).max)
    return (np.sort(keys & ~ROW_BITS | rows) & ROW_BITS).astype(np.uint32)


def _extent(args: Args, rect: Rect, bundle: int) -> tuple[float, float, float, float]:
    """The place of a bundle's centre, and half its width and height."""
    extent = args.extents[bundle]
    left, right = (extent[0] - rect.x) * args.x_scale, (extent[2] - rect.x) * args.x_scale
    bottom, top = (extent[1] - rect.y) * args.y_scale, (extent[3] - rect.y) * args.y_scale
    return (left + right) / 2, (bottom + top) / 2, abs(right - left) / 2, abs(top - bottom) / 2


def _extents_to_bounds(scratch: Scratch, count: int, pivot: Edges, rect: Rect) -> None:
    lows, highs, lines = scratch.by_candidate[0], scratch.by_candidate[1], scratch.by_candidate
    for i in range(count):
        x, y, across, up = lows[i], highs[i], lines[2, i], lines[3, i]
        near, far = _edges(x, y, -across, -up, rect), _edges(x, y, across, up, rect)
        slack = margin(size_of(far, pivot), rect.power)
        lows[i], highs[i] = -lag(pivot, near, rect) - slack, lag(far, pivot, rect) + slack


def _edges(x: float, y: float, across: float, up: float, rect: Rect) -> Edges:
    """A place's terms to the edges, were it so much farther from each."""
    return Edges(
        term(max(abs(x) + across, 0.0), rect.power),
        term(max(abs(x - rect.width) + across, 0.0), rect.power),
        term(max(abs(y) + up, 0.0), rect.power),
        term(max(abs(y - rect.height) + up, 0.0), rect.power),
    )
