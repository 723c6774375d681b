"""The walk over ever smaller boxes, which fills each where one result is proven to hold.

It pauses often, so that it can be cancelled.
"""

import math
from typing import NamedTuple

from knn_gui.core.fast.regions.boxes import (
    CLEARLY,
    MOST_SEATS,
    NO_ANCHOR,
    NOISE,
    PARTS,
    ROUNDING,
    SMALL_BOX,
    UNDECIDED,
    Args,
    Members,
    PixelBox,
    Scratch,
    margin,
    paint,
    put,
    put_halves,
)
from knn_gui.core.fast.regions.candidates import (
    at_the_cut,
    is_blurred,
    is_stuck,
    narrow,
    narrow_bundles,
    unpack,
)
from knn_gui.core.fast.regions.geometry import (
    Rect,
    lag,
    profile,
    rect_of,
    same_place,
    size_of,
    total_at_centre,
    total_range,
)
from knn_gui.core.fast.regions.pixels import paint_pixels
from knn_gui.core.fast.votes import inverse_distance
from knn_gui.core.knn import as_near
from knn_gui.core.spaces.minkowski import root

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


def begin(args: Args, scratch: Scratch) -> Position:
    """Put the whole grid on the stack, with every point a candidate unless all must vote."""
    start, end = args.k if args.k == len(args.rows) else 0, len(args.rows)
    if len(args.extents):
        start, end = _BUNDLED, len(args.extents)
    put(scratch, 0, PixelBox(0, len(args.xs), 0, len(args.ys)), start, end, 1)
    return Position(1, 0, 0, 0)


def walk(
    args: Args, scratch: Scratch, position: Position, backwards: bool, effort: int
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
        rect = rect_of(args.cut, args, box)
        area = (box.right - box.left) * (box.top - box.bottom)
        counted = _recount(args, scratch, counted, max(start, 0))

        if start == _BUNDLED:
            effort -= 3 * end
            end, bundles_pay = narrow_bundles(rect, args, scratch, end)
            if area > 1 and bundles_pay:
                waiting = put_halves(scratch, waiting, box, rect, start, end, path, backwards)
                continue
            start, end = 0, unpack(args, scratch, end)

        before = end - start
        effort -= 64 + (end if args.weighted else before)
        anchor = NO_ANCHOR
        while end > start:
            start, end = narrow(args, scratch, rect, start, end, anchor)
            if anchor != NO_ANCHOR or path < _LARGE_BOXES or not is_stuck(before, end - start):
                break
            # One far point makes the midst of the candidates a poor place to compare them with.
            anchor = at_the_cut(args, scratch, rect, scratch.rows[start:end], args.k - start)
            effort -= 2 * before
        counted = _recount(args, scratch, counted, start)
        _count_candidates(args, scratch, start, end)
        winner, tied, share = proven(args, scratch, rect, start, end)
        is_hopeless = winner == UNDECIDED and anchor != NO_ANCHOR and is_stuck(before, end - start)
        if is_hopeless and is_blurred(args, rect, scratch.rows[start:end], anchor):
            paint(args, box, UNDECIDED, False, 0.0)
            undecided += area
        elif winner == UNDECIDED and _pixels_pay(area, end - start, args.k - start):
            undecided += paint_pixels(args, scratch, box, start, end)
            effort -= area * (8 + end) // 8
        elif winner == UNDECIDED and area > 1:
            waiting = put_halves(scratch, waiting, box, rect, start, end, path, backwards)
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


def _recount(args: Args, scratch: Scratch, counted: int, start: int) -> int:
    """Bring `Scratch.certain` from the first `counted` rows to the first `start`."""
    for row in scratch.rows[min(counted, start) : max(counted, start)]:
        scratch.certain[args.codes[row]] += 1 if start > counted else -1
    return start


def _count_candidates(args: Args, scratch: Scratch, start: int, end: int) -> None:
    for code in range(len(scratch.possible)):
        scratch.possible[code] = 0
    for row in scratch.rows[start:end]:
        scratch.possible[args.codes[row]] += 1


def _pixels_pay(area: int, candidates: int, seats: int) -> bool:
    """Whether counting each pixel is likely to be quicker than halving again."""
    fits = area <= SMALL_BOX and seats <= MOST_SEATS
    return fits and candidates * (seats + 4) <= 16 * area + 32


def proven(
    args: Args, scratch: Scratch, rect: Rect, start: int, end: int
) -> tuple[int, bool, float]:
    """The winner, the tie and the winner's share throughout the box; else the winner is UNDECIDED.

    `scratch.rows[:start]` are neighbours everywhere, and `scratch.rows[start:end]` the candidates.
    """
    seats, candidates = args.k - start, end - start
    least, most = scratch.by_class[0], scratch.by_class[1]
    for code in range(len(least)):
        certain, possible = scratch.certain[code], scratch.possible[code]
        if certain + possible == end:
            return code, False, 1.0
        least[code] = certain + max(0, seats - (candidates - possible))
        most[code] = certain + min(seats, possible)
    if args.weighted:
        if args.with_shares or candidates > 2 * args.k + 8:
            return UNDECIDED, False, 0.0
        _weigh(args, scratch, rect, start, end)

    favourite = 0
    for code in range(len(least)):
        if least[code] > least[favourite]:
            favourite = code
    top = least[favourite]
    contenders, settled = 0, True
    for code in range(len(least)):
        if most[code] >= top:
            contenders += 1
            settled &= least[code] == most[code]
    if contenders == 1 and (settled or not args.with_shares):
        return favourite, False, top / args.k
    if args.weighted or not settled:
        return UNDECIDED, False, 0.0
    if args.nearest_wins:
        favourite = _nearest_leader(args, scratch, rect, scratch.rows[:end], top)
    return favourite, True, top / args.k


def _weigh(args: Args, scratch: Scratch, rect: Rect, start: int, end: int) -> None:
    """Turn the least and most neighbours of each class into its least and most weight."""
    least, most = scratch.by_class[0], scratch.by_class[1]
    lightest, heaviest = scratch.by_class[2], scratch.by_class[3]
    for code in range(len(least)):
        lightest[code], heaviest[code] = 1e300, 0.0
    for row in scratch.rows[start:end]:
        code = args.codes[row]
        light, heavy = _weight_range(args, rect, row)
        lightest[code], heaviest[code] = min(lightest[code], light), max(heaviest[code], heavy)
    for code in range(len(least)):
        least[code] = (least[code] - scratch.certain[code]) * lightest[code]
        most[code] = (most[code] - scratch.certain[code]) * heaviest[code]
    for row in scratch.rows[:start]:
        light, heavy = _weight_range(args, rect, row)
        least[args.codes[row]] += light
        most[args.codes[row]] += heavy


def _weight_range(args: Args, rect: Rect, row: int) -> tuple[float, float]:
    """A point inside the box can outweigh all others, just as it does at distance 0."""
    near, far = total_range(rect, args, row)
    near, far = root(near, args.power), root(far, args.power)
    near = max(0.0, near - CLEARLY * far)
    return inverse_distance(far, 1.0), inverse_distance(near, 1.0)


def _nearest_leader(args: Args, scratch: Scratch, rect: Rect, rows: Members, top: float) -> int:
    """The tied class that has the nearest point throughout the box, or UNDECIDED."""
    votes = scratch.by_class[1]
    champion, nearest = rows[0], math.inf
    for row in rows:
        if votes[args.codes[row]] == top:
            total = total_at_centre(rect, args, row)
            if as_near(total, nearest) and (row < champion or not as_near(nearest, total)):
                champion, nearest = row, total

    pivot, rounding = profile(rect, args, champion), NOISE * total_range(rect, args, champion)[0]
    winner: int = args.codes[champion]
    for row in rows:
        if args.codes[row] != winner and votes[args.codes[row]] == top:
            rival = profile(rect, args, row)
            behind, size = lag(pivot, rival, rect), size_of(pivot, rival)
            is_twin = same_place(args.cut, args, row, champion)
            never_behind = behind + ROUNDING * size < rounding or is_twin
            if not (behind < -margin(size, args.power) or (never_behind and champion < row)):
                return UNDECIDED
    return winner
