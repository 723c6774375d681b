"""Bounds on the distance from a point to a box of pixels, where the pixels are two features.

Bounds are totals of terms, which order points as their distances do and need no root. Places are in
scaled units from a box's first corner, so that large offsets cost no precision.

The walks know no more of geometry than the `singledispatch` functions here and in `pixels`. `cuts`
gives each a second form, for a plane through more features.
"""

import math
from functools import singledispatch
from typing import Any, NamedTuple

from knn_gui.core.arrays import Floats
from knn_gui.core.fast.regions.boxes import NO_ANCHOR, Args, Members, PixelBox, Scratch, margin
from knn_gui.core.spaces.minkowski import joined, term


class Rect(NamedTuple):
    """A box in the space where distance is measured. Its corner is in the data's own units."""

    x: float
    y: float
    width: float
    height: float
    power: float


class Edges(NamedTuple):
    """A place's terms to the four edges of a box."""

    left: float
    right: float
    bottom: float
    top: float


@singledispatch
def rect_of(cut: Any, args: Args, box: PixelBox) -> Any:
    x, y = args.xs[box.left], args.ys[box.bottom]
    width, height = args.xs[box.right - 1] - x, args.ys[box.top - 1] - y
    return Rect(x, y, width * args.x_scale, height * args.y_scale, args.power)


@singledispatch
def same_place(cut: Any, args: Args, row: int, other: int) -> bool:
    points = args.points
    return bool(points[row, 0] == points[other, 0] and points[row, 1] == points[other, 1])


@singledispatch
def profile(rect: Any, args: Args, row: int) -> Any:
    """How a point's total varies over the box, in the form that `lag` compares."""
    x, y = _place(args, rect, row)
    return edges_of(x, y, rect)


@singledispatch
def total_at_centre(rect: Any, args: Args, row: int) -> float:
    x, y = _place(args, rect, row)
    across, up = term(x - rect.width / 2, rect.power), term(y - rect.height / 2, rect.power)
    return float(joined(across, up, rect.power))


@singledispatch
def total_range(rect: Any, args: Args, row: int) -> tuple[float, float]:
    """The least and the greatest total from a point to the box."""
    x, y = _place(args, rect, row)
    near_x, near_y = max(-x, x - rect.width, 0.0), max(-y, y - rect.height, 0.0)
    far_x, far_y = max(x, rect.width - x), max(y, rect.height - y)
    return (
        joined(term(near_x, rect.power), term(near_y, rect.power), rect.power),
        joined(term(far_x, rect.power), term(far_y, rect.power), rect.power),
    )


@singledispatch
def blur_of(rect: Any, args: Args, total: float) -> float:
    """The error in a total that no smaller box would be rid of, beyond its last digits."""
    return 0.0


@singledispatch
def lag(one: Any, other: Any, rect: Any) -> float:
    """The most by which one place's total exceeds the other's, anywhere in the box.

    Moving across the box changes both totals much alike, so their difference is bounded far more
    tightly than either. Terms are convex, so along each axis its extremes are at the edges.
    """
    across: float = max(one.left - other.left, one.right - other.right)
    up: float = max(one.bottom - other.bottom, one.top - other.top)
    if rect.power != math.inf:
        return across + up
    # Chebyshev: whichever of its terms counts, it must exceed both of the other's.
    other_across = max(other.left + other.right - rect.width, 0.0) / 2
    other_up = max(other.bottom + other.top - rect.height, 0.0) / 2
    return float(
        max(
            min(across, max(one.left, one.right) - other_up),
            min(up, max(one.bottom, one.top) - other_across),
        )
    )


@singledispatch
def size_of(one: Any, other: Any) -> float:
    """More than either total ever is."""
    size = max(one.left, one.right) + max(one.bottom, one.top)
    return float(size + (max(other.left, other.right) + max(other.bottom, other.top)))


@singledispatch
def bound(rect: Any, args: Args, scratch: Scratch, rows: Members, anchor: int) -> None:
    """Bound each row's total, less a pivot's, in the first two lines of `Scratch.by_candidate`."""
    lows, highs = scratch.by_candidate[0][: len(rows)], scratch.by_candidate[1][: len(rows)]
    left = bottom = math.inf
    right = top = -math.inf
    for i in range(len(rows)):
        x, y = _place(args, rect, rows[i])
        lows[i], highs[i] = x, y
        left, right, bottom, top = min(left, x), max(right, x), min(bottom, y), max(top, y)
    pivot = pivot_among(left, right, bottom, top, rect)
    if anchor != NO_ANCHOR:
        pivot = profile(rect, args, anchor)
    if rect.power == 2:
        _places_to_bounds(lows, highs, pivot, at_power(rect, 2.0))
    elif rect.power == 1:
        _places_to_bounds(lows, highs, pivot, at_power(rect, 1.0))
    elif rect.power == math.inf:
        _places_to_bounds(lows, highs, pivot, at_power(rect, math.inf))
    else:
        _places_to_bounds(lows, highs, pivot, rect)


def at_power(rect: Rect, power: float) -> Rect:
    """The same box. Given a constant, the compiler drops the other metrics from a hot loop."""
    return Rect(rect.x, rect.y, rect.width, rect.height, power)


def edges_of(x: float, y: float, rect: Rect) -> Edges:
    power = rect.power
    return Edges(
        term(x, power), term(x - rect.width, power), term(y, power), term(y - rect.height, power)
    )


def pivot_among(left: float, right: float, bottom: float, top: float, rect: Rect) -> Edges:
    """A good place to compare candidates with: within their extent, nearest the box's centre."""
    x, y = min(max(rect.width / 2, left), right), min(max(rect.height / 2, bottom), top)
    return edges_of(x, y, rect)


def _place(args: Args, rect: Rect, row: int) -> tuple[float, float]:
    x, y = args.points[row, 0], args.points[row, 1]
    return (x - rect.x) * args.x_scale, (y - rect.y) * args.y_scale


def _places_to_bounds(lows: Floats, highs: Floats, pivot: Edges, rect: Rect) -> None:
    for i in range(len(lows)):
        edges = edges_of(lows[i], highs[i], rect)
        slack = margin(size_of(edges, pivot), rect.power)
        lows[i], highs[i] = -lag(pivot, edges, rect) - slack, lag(edges, pivot, rect) + slack
