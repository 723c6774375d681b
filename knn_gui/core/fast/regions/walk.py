"""The walk over ever smaller boxes. It pauses often, so that it can be cancelled."""

from typing import NamedTuple

from knn_gui.core.fast.compiled import kernel
from knn_gui.core.fast.regions.arguments import (
    MOST_SEATS,
    SMALL_BOX,
    UNDECIDED,
    Arguments,
    PixelBox,
    Scratch,
)
from knn_gui.core.fast.regions.bounds import scaled_box
from knn_gui.core.fast.regions.boxes import PARTS, paint, put, put_halves
from knn_gui.core.fast.regions.bundles import narrow_bundles, unpack
from knn_gui.core.fast.regions.candidates import NO_ANCHOR, at_the_cut, is_blurred, is_stuck, narrow
from knn_gui.core.fast.regions.pixels import paint_pixels
from knn_gui.core.fast.regions.proofs import proven

_LARGE_BOXES = 64
"""Up to the depth where the grid has this many, any list may stand still."""
_BUNDLED = -1
"""In place of a start: the box's list is of bundles, not of points."""


class Position(NamedTuple):
    """How far a walk has come."""

    waiting: int
    """The boxes on the stack."""
    counted: int
    """How many of the leading rows are counted in `Scratch.certain`."""
    painted: int
    undecided: int


def begin(args: Arguments, scratch: Scratch) -> Position:
    """Put the whole grid on the stack, with every point a candidate unless all must vote."""
    start, end = args.k if args.k == len(args.rows) else 0, len(args.rows)
    if len(args.extents):
        start, end = _BUNDLED, len(args.extents)
    put(scratch, 0, PixelBox(0, len(args.xs), 0, len(args.ys)), start, end, 1)
    return Position(1, 0, 0, 0)


@kernel
def walk(
    args: Arguments, scratch: Scratch, position: Position, backwards: bool, effort: int
) -> Position:
    """Go on for about `effort` visits to a point.

    Two threads walk the same boxes from opposite ends, and each stops where it meets the other.
    A box's path is 1 for the whole grid, and gains a binary digit with each halving.
    """
    waiting, counted, painted, undecided = position
    while waiting and effort > 0:
        waiting -= 1
        entry = scratch.stack[waiting]
        box = PixelBox(entry[0], entry[1], entry[2], entry[3])
        start, end, path = entry[4], entry[5], entry[6]
        if PARTS <= path < 2 * PARTS:
            if args.claimed[path - PARTS]:
                return Position(0, counted, painted, undecided)
            args.claimed[path - PARTS] = True
        scaled = scaled_box(args, box)
        area = (box.right - box.left) * (box.top - box.bottom)
        counted = _recount(args, scratch, counted, max(start, 0))

        if start == _BUNDLED:
            effort -= 3 * end
            end, bundles_pay = narrow_bundles(args, scratch, scaled, end)
            if area > 1 and bundles_pay:
                waiting = put_halves(scratch, waiting, box, scaled, start, end, path, backwards)
                continue
            start, end = 0, unpack(args, scratch, end)

        before = end - start
        effort -= 64 + (end if args.weighted else before)
        anchor = NO_ANCHOR
        while end > start:
            start, end = narrow(args, scratch, scaled, start, end, anchor)
            if anchor != NO_ANCHOR or path < _LARGE_BOXES or not is_stuck(before, end - start):
                break
            # One far point makes the midst of the candidates a poor place to compare them with.
            anchor = at_the_cut(args, scratch, scaled, scratch.rows[start:end], args.k - start)
            effort -= 2 * before
        counted = _recount(args, scratch, counted, start)
        _count_candidates(args, scratch, start, end)
        winner, tied, share = proven(args, scratch, scaled, start, end)
        is_hopeless = winner == UNDECIDED and anchor != NO_ANCHOR and is_stuck(before, end - start)
        if is_hopeless and is_blurred(args, scaled, scratch.rows[start:end], anchor):
            paint(args, box, UNDECIDED, False, 0.0)
            undecided += area
        elif winner == UNDECIDED and _pixels_pay(area, end - start, args.k - start):
            undecided += paint_pixels(args, scratch, box, start, end)
            effort -= area * (8 + end) // 8
        elif winner == UNDECIDED and area > 1:
            waiting = put_halves(scratch, waiting, box, scaled, start, end, path, backwards)
            continue
        elif winner == UNDECIDED and end - start < before:
            put(scratch, waiting, box, start, end, 2 * PARTS)  # Those that remain may be level.
            waiting += 1
            continue
        else:
            paint(args, box, winner, tied, share)
            undecided += winner == UNDECIDED
        painted += area
    return Position(waiting, counted, painted, undecided)


def _recount(args: Arguments, scratch: Scratch, counted: int, start: int) -> int:
    """Bring `Scratch.certain` from the first `counted` rows to the first `start`."""
    for row in scratch.rows[min(counted, start) : max(counted, start)]:
        scratch.certain[args.codes[row]] += 1 if start > counted else -1
    return start


def _count_candidates(args: Arguments, scratch: Scratch, start: int, end: int) -> None:
    for code in range(len(scratch.possible)):
        scratch.possible[code] = 0
    for row in scratch.rows[start:end]:
        scratch.possible[args.codes[row]] += 1


def _pixels_pay(area: int, candidates: int, seats: int) -> bool:
    """Whether counting each pixel is likely to be quicker than halving again."""
    fits = area <= SMALL_BOX and seats <= MOST_SEATS
    return fits and candidates * (seats + 4) <= 16 * area + 32
