"""With many points, large boxes rule them out by the bundle, before any is looked at singly."""

import math

import numpy as np
from numpy.typing import NDArray

from knn_gui.core.arrays import Floats
from knn_gui.core.fast.regions.arguments import BUNDLE, Args, Members, Scratch
from knn_gui.core.fast.regions.boxes import (
    Edges,
    ScaledBox,
    at_power,
    lag,
    margin,
    pivot_among,
    size_of,
)
from knn_gui.core.fast.regions.candidates import ranked
from knn_gui.core.fast.sites import ROW_BITS
from knn_gui.core.spaces.minkowski import term
from knn_gui.messages import Progress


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


def narrow_bundles(args: Args, scratch: Scratch, scaled: ScaledBox, count: int) -> tuple[int, bool]:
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
        x, y, half_widths[i], half_heights[i] = _extent(args, scaled, bundles[i])
        lows[i], highs[i] = x, y
        left, right, bottom, top = min(left, x), max(right, x), min(bottom, y), max(top, y)
    pivot = pivot_among(left, right, bottom, top, scaled)
    if scaled.power == 2:
        _extents_to_bounds(scratch, count, pivot, at_power(scaled, 2.0))
    else:
        _extents_to_bounds(scratch, count, pivot, scaled)
    out_above = ranked(highs, enough - 1, scratch.by_candidate[2])
    kept = 0
    for i in range(count):
        bundles[kept], bundles[i] = bundles[i], bundles[kept]
        kept += lows[i] <= out_above
    is_long = kept * BUNDLE > 1500 + 4 * args.k
    # A list may also stand still at first, while the box spans much of the data.
    size = scaled.width + scaled.height
    gap = max(left - scaled.width, -right, bottom - scaled.height, -top)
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


def _extent(args: Args, scaled: ScaledBox, bundle: int) -> tuple[float, float, float, float]:
    """The place of a bundle's centre, and half its width and height."""
    extent = args.extents[bundle]
    left, right = (extent[0] - scaled.x) * args.x_scale, (extent[2] - scaled.x) * args.x_scale
    bottom, top = (extent[1] - scaled.y) * args.y_scale, (extent[3] - scaled.y) * args.y_scale
    return (left + right) / 2, (bottom + top) / 2, abs(right - left) / 2, abs(top - bottom) / 2


def _extents_to_bounds(scratch: Scratch, count: int, pivot: Edges, scaled: ScaledBox) -> None:
    lows, highs, lines = scratch.by_candidate[0], scratch.by_candidate[1], scratch.by_candidate
    for i in range(count):
        x, y, across, up = lows[i], highs[i], lines[2, i], lines[3, i]
        near, far = _edges(x, y, -across, -up, scaled), _edges(x, y, across, up, scaled)
        slack = margin(size_of(far, pivot), scaled.power)
        lows[i], highs[i] = -lag(pivot, near, scaled) - slack, lag(far, pivot, scaled) + slack


def _edges(x: float, y: float, across: float, up: float, scaled: ScaledBox) -> Edges:
    """A place's terms to the edges, were it so much farther from each."""
    return Edges(
        term(max(abs(x) + across, 0.0), scaled.power),
        term(max(abs(x - scaled.width) + across, 0.0), scaled.power),
        term(max(abs(y) + up, 0.0), scaled.power),
        term(max(abs(y - scaled.height) + up, 0.0), scaled.power),
    )
