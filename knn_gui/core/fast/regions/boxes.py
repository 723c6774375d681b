"""What the region kernel works on: its arguments, each thread's memory, and boxes of pixels."""

import math
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from knn_gui.core.arrays import Codes, Counts, Flags, Floats
from knn_gui.core.knn import TOLERANCE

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
NO_ANCHOR = -1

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
    cut: Any
    """None where the pixels are the points' two features, and else a `sections.CutArgs`."""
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
    grain: float
    """`ROUNDING`, or more for sums over many features."""
    stray: float
    """The fraction by which a distance that is worked out as the model does may still differ."""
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
    by_feature: Floats
    """On a cut, the coordinates of each pixel."""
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
            np.empty((11, SMALL_BOX)),
            np.empty((args.points.shape[1] + 1, SMALL_BOX)),
            np.empty((class_count, SMALL_BOX)),
            np.empty((MOST_SEATS + 1, SMALL_BOX)),
            np.empty((64, 7), np.intp),
        )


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
    rect: Any,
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
