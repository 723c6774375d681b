"""What the region kernel works on: its arguments, each thread's memory, and boxes of pixels.

Bounds on distance are totals of terms, which order points as their distances do and need no root.
Places are in scaled units from a box's first corner, so that large offsets cost no precision.
"""

import math
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from knn_gui.core.arrays import Codes, Counts, Flags, Floats
from knn_gui.core.knn import TOLERANCE
from knn_gui.core.spaces.minkowski import joined, term

UNDECIDED = 255
"""Stands in for a class where the kernel cannot tell the winner."""

CLEARLY = 3 * TOLERANCE
"""Distances that differ by this fraction keep their order, whatever lies between them."""
LEVEL = TOLERANCE / 4
"""Distances within this fraction of one distance are all equal to each other."""
NOISE = 2e-14
"""Distances within this fraction differ only by rounding."""
ROUNDING = 1e-15
"""The most error in a bound, as a fraction of the totals that went into it."""
UNDERFLOW = 1e-300

SMALL_BOX = 128
"""The most pixels that are counted side by side."""
MOST_SEATS = 32
"""The most open seats that are given out pixel by pixel."""

BUNDLE = 16
"""How many points make a bundle."""

Members = NDArray[np.uint32]
"""Rows. Being unsigned spares the kernel a test for negative indexes."""
PARTS = 1 << 12
"""Threads claim boxes at the depth where the grid has this many."""


class Args(NamedTuple):
    points: Floats
    codes: Codes
    rows: Members
    """The points that can be neighbours at all."""
    extents: Floats
    """Left, bottom, right and top of each bundle of those rows; none if the points are few."""
    xs: Floats
    ys: Floats
    x_scale: float
    """Turns a difference into scaled units, and is negative if the axis descends."""
    y_scale: float
    x_unit: float
    """What the model divides a difference by."""
    y_unit: float
    power: float
    k: int
    weighted: bool
    nearest_wins: bool
    with_shares: bool
    winners: Codes
    tied: Flags
    shares: NDArray[np.float32]
    claimed: Flags
    """Which parts of the grid a thread has started on."""


class PixelBox(NamedTuple):
    """The pixels `[bottom:top, left:right]`."""

    left: int
    right: int
    bottom: int
    top: int


class Scratch(NamedTuple):
    """One thread's working memory. The kernel allocates nothing."""

    rows: Members
    """Kept as [neighbours everywhere in the box | candidates | the rest]."""
    spare_rows: Members
    bundles: Members
    by_candidate: Floats
    certain: Counts
    """By class, the neighbours everywhere in the box."""
    possible: Counts
    """By class, the candidates."""
    by_class: Floats
    by_pixel: Floats
    votes: Floats
    """By class and pixel."""
    shortest: Floats
    """By rank and pixel."""
    stack: Counts
    """The boxes that wait their turn."""

    @classmethod
    def for_args(cls, args: Args, class_count: int) -> Self:
        return cls(
            args.rows.copy(),
            np.empty_like(args.rows),
            np.arange(len(args.extents), dtype=np.uint32),
            np.empty((4, len(args.rows))),
            np.zeros(class_count, np.intp),
            np.zeros(class_count, np.intp),
            np.empty((4, class_count)),
            np.empty((9, SMALL_BOX)),
            np.empty((class_count, SMALL_BOX)),
            np.empty((MOST_SEATS + 1, SMALL_BOX)),
            np.empty((64, 7), np.intp),
        )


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
