"""Boxes of pixels: how near and how far a point can be from one, halving it, and filling it.

Bounds are totals of terms, which order points as their distances do and need no root. Places are in
scaled units from the box's first corner, so that large offsets cost no precision.
"""

import math
from typing import NamedTuple

from knn_gui.core.fast.regions.arguments import CLEARLY, UNDERFLOW, Args, PixelBox, Scratch
from knn_gui.core.spaces.minkowski import joined, term

PARTS = 1 << 12
"""Threads claim boxes at the depth where the grid has this many."""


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


def rect_of(args: Args, box: PixelBox) -> Rect:
    x, y = args.xs[box.left], args.ys[box.bottom]
    width, height = args.xs[box.right - 1] - x, args.ys[box.top - 1] - y
    return Rect(x, y, width * args.x_scale, height * args.y_scale, args.power)


def at_power(rect: Rect, power: float) -> Rect:
    """The same box. Given a constant, the compiler drops the other metrics from a hot loop."""
    return Rect(rect.x, rect.y, rect.width, rect.height, power)


def place(args: Args, rect: Rect, row: int) -> tuple[float, float]:
    x, y = args.points[row, 0], args.points[row, 1]
    return (x - rect.x) * args.x_scale, (y - rect.y) * args.y_scale


def same_place(args: Args, row: int, other: int) -> bool:
    points = args.points
    return bool(points[row, 0] == points[other, 0] and points[row, 1] == points[other, 1])


def total_range(x: float, y: float, rect: Rect) -> tuple[float, float]:
    """The least and the greatest total from a place to the box."""
    near_x, near_y = max(-x, x - rect.width, 0.0), max(-y, y - rect.height, 0.0)
    far_x, far_y = max(x, rect.width - x), max(y, rect.height - y)
    return (
        joined(term(near_x, rect.power), term(near_y, rect.power), rect.power),
        joined(term(far_x, rect.power), term(far_y, rect.power), rect.power),
    )


def edges_of(x: float, y: float, rect: Rect) -> Edges:
    power = rect.power
    return Edges(
        term(x, power), term(x - rect.width, power), term(y, power), term(y - rect.height, power)
    )


def pivot_among(left: float, right: float, bottom: float, top: float, rect: Rect) -> Edges:
    """A good place to compare candidates with: within their extent, nearest the box's centre."""
    x, y = min(max(rect.width / 2, left), right), min(max(rect.height / 2, bottom), top)
    return edges_of(x, y, rect)


def lag(one: Edges, other: Edges, rect: Rect) -> float:
    """The most by which one place's total exceeds the other's, anywhere in the box.

    Moving across the box changes both totals much alike, so their difference is bounded far more
    tightly than either. Terms are convex, so along each axis its extremes are at the edges.
    """
    across = max(one.left - other.left, one.right - other.right)
    up = max(one.bottom - other.bottom, one.top - other.top)
    if rect.power != math.inf:
        return across + up
    # Chebyshev: whichever of its terms counts, it must exceed both of the other's.
    other_across = max(other.left + other.right - rect.width, 0.0) / 2
    other_up = max(other.bottom + other.top - rect.height, 0.0) / 2
    return max(
        min(across, max(one.left, one.right) - other_up),
        min(up, max(one.bottom, one.top) - other_across),
    )


def size_of(one: Edges, other: Edges) -> float:
    """More than either total ever is."""
    size = max(one.left, one.right) + max(one.bottom, one.top)
    return size + (max(other.left, other.right) + max(other.bottom, other.top))


def margin(size: float, power: float) -> float:
    """By how much totals of this size must differ to be clearly in order."""
    return size * (CLEARLY * degree(power)) + UNDERFLOW


def degree(power: float) -> float:
    """By how many per cent a total grows when its distance grows by one."""
    return 1.0 if power == math.inf else power


def put(scratch: Scratch, place: int, box: PixelBox, start: int, end: int, path: int) -> None:
    entry = scratch.stack[place]
    entry[0], entry[1], entry[2], entry[3] = box
    entry[4], entry[5], entry[6] = start, end, path


def put_halves(
    scratch: Scratch,
    waiting: int,
    box: PixelBox,
    rect: Rect,
    start: int,
    end: int,
    path: int,
    backwards: bool,
) -> int:
    """Halve the side that is longer in distance, which need not be the longer in pixels."""
    left, right, bottom, top = box
    if top - bottom == 1 or (rect.width >= rect.height and right - left > 1):
        middle = (left + right) // 2
        lower, upper = PixelBox(left, middle, bottom, top), PixelBox(middle, right, bottom, top)
    else:
        middle = (bottom + top) // 2
        lower, upper = PixelBox(left, right, bottom, middle), PixelBox(left, right, middle, top)
    path = 2 * min(path, PARTS)
    put(scratch, waiting + (not backwards), lower, start, end, path)
    put(scratch, waiting + backwards, upper, start, end, path + 1)
    return waiting + 2


def paint(args: Args, box: PixelBox, winner: int, tied: bool, share: float) -> None:
    for y in range(box.bottom, box.top):
        winners = args.winners[y][box.left : box.right]
        for x in range(len(winners)):
            winners[x] = winner
        if tied:
            ties = args.tied[y][box.left : box.right]
            for x in range(len(ties)):
                ties[x] = True
        if args.with_shares:
            shares = args.shares[y][box.left : box.right]
            for x in range(len(shares)):
                shares[x] = share
