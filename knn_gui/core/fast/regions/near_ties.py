"""The second walk, for pixels where the tolerance for equal distances decides the neighbours.

Seen from far enough away, as beside one vast value, hundreds of points are within the tolerance of
each other, and no margin parts them. This walk restates the order of `core.knn` for bounds
on distance, so that it can follow that order through a whole box, or failing that on one pixel.
"""

import math
from functools import singledispatch
from typing import Any, NamedTuple, Self

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.core.fast.regions.boxes import (
    UNDECIDED,
    UNDERFLOW,
    Args,
    Members,
    PixelBox,
    Scratch,
    degree,
    paint,
    put,
    put_halves,
)
from knn_gui.core.fast.regions.candidates import at_the_cut, ranked
from knn_gui.core.fast.regions.geometry import Rect, lag, profile, rect_of, size_of, total_range
from knn_gui.core.fast.votes import inverse_distance, leads
from knn_gui.core.knn import TOLERANCE
from knn_gui.core.spaces.minkowski import joined, root, term

_LOWS, _HIGHS, _SPARE = range(3)
"""The lines of `Scratch.by_candidate`."""
_FEW_PIXELS, _FEW_VISITS = 32, 200_000
_SHORT_LIST = 64


class Trees(NamedTuple):
    """Binary trees over a list's bounds, in which each node holds the least value below it."""

    lows: Floats
    highs: Floats

    @classmethod
    def for_args(cls, args: Args) -> Self:
        return cls(np.empty(4 * len(args.rows)), np.empty(4 * len(args.rows)))


class _Reach(NamedTuple):
    """Turns a bound on the nearest into a bound on what is as near.

    The bounds are less a pivot's own total, which is from `near` to `far`.
    """

    near: float
    far: float
    factor: float


def begin_settling(args: Args, scratch: Scratch, box: PixelBox) -> Scratch:
    """Put a box on the stack. Its rows are in order, with room after them for shorter lists."""
    rows = np.empty(6 * len(args.rows) + 64 * _SHORT_LIST, np.uint32)
    rows[: len(args.rows)] = np.sort(args.rows)
    put(scratch, 0, box, 0, len(args.rows), 1)
    return scratch._replace(rows=rows)


def settle(args: Args, scratch: Scratch, trees: Trees, waiting: int, effort: int) -> int:
    """Paint UNDECIDED pixels for about `effort` visits to a point. How many boxes still wait?"""
    factor = (1 + TOLERANCE) ** degree(args.power)
    while waiting and effort > 0:
        waiting -= 1
        entry = scratch.stack[waiting]
        box, start, end = PixelBox(entry[0], entry[1], entry[2], entry[3]), entry[4], entry[5]
        width, height = box.right - box.left, box.top - box.bottom
        area = width * height
        effort -= 64 + area // 16
        if not _has_undecided(args, box):
            continue
        rect = rect_of(args.cut, args, box)
        near, far = _bound(args, scratch, rect, scratch.rows[start:end])
        reach = _Reach(near, far, factor)
        rows = scratch.rows[end : end + _shortlist(args, scratch, reach, start, end)]
        effort -= 4 * (end - start) + 8 * args.k
        is_known = _choose(args, scratch, trees, reach, rows)
        if not is_known and area > _FEW_PIXELS and min(width, height) == 1:
            # Along a line of pixels, rounding may swallow all that changes.
            is_known = _choose_by_distance(args, scratch, trees, box, rows)
        visits = area * (args.k if is_known else len(rows) + 8 * args.k)
        if is_known and not args.weighted:
            winner, tied, share = _vote(args, scratch, box.left, box.bottom)
            paint(args, box, winner, tied, share)
        elif area == 1 or (visits <= _FEW_VISITS and (is_known or area <= _FEW_PIXELS)):
            _paint_one_by_one(args, scratch, trees, box, rows, is_known)
            effort -= visits
        else:
            # Only a list that is much shorter is kept, which bounds the room that they all take.
            if len(rows) <= max(_SHORT_LIST, 0.75 * (end - start)):
                start, end = end, end + len(rows)
            waiting = put_halves(scratch, waiting, box, rect, start, end, 1, False)
    return waiting


def _has_undecided(args: Args, box: PixelBox) -> bool:
    found = False
    for y in range(box.bottom, box.top):
        winners = args.winners[y][box.left : box.right]
        for x in range(len(winners)):
            found |= winners[x] == UNDECIDED
        if found:
            break
    return found


def _bound(args: Args, scratch: Scratch, rect: Rect, rows: Members) -> tuple[float, float]:
    """Bound each row's total, less that of the centre's k-th nearest. Return that one's range."""
    lows, highs, power = scratch.by_candidate[_LOWS], scratch.by_candidate[_HIGHS], rect.power
    anchor = at_the_cut(args, scratch, rect, rows, args.k)
    pivot, totals = profile(rect, args, anchor), total_range(rect, args, anchor)
    for i in range(len(rows)):
        edges = profile(rect, args, rows[i])
        slack = 2 * args.grain * degree(power) * size_of(edges, pivot) + UNDERFLOW
        lows[i], highs[i] = -lag(pivot, edges, rect) - slack, lag(edges, pivot, rect) + slack
    return totals


def _as_far_as(bound: float, pivot: float, factor: float) -> float:
    return (bound + pivot) * factor - pivot


def _shortlist(args: Args, scratch: Scratch, reach: _Reach, start: int, end: int) -> int:
    """Copy the rows that can matter to after `end`, keep their bounds, and count them.

    Those that may be among the k nearest set the reach. Any other is chosen only if it comes
    before the k-th of the rows that are sure to be in reach whenever it is.
    """
    count = end - start
    lows, highs = scratch.by_candidate[_LOWS], scratch.by_candidate[_HIGHS]
    kth = ranked(highs[:count], args.k - 1, scratch.by_candidate[_SPARE])
    nearest = kth
    for i in range(count):
        if _as_far_as(highs[i], reach.far, reach.factor) >= kth:
            nearest = min(nearest, lows[i])
    surely = _as_far_as(nearest, reach.near, reach.factor)
    perhaps = _as_far_as(kth, reach.far, reach.factor)
    kept = sure = 0
    for i in range(count):
        low, high = lows[i], highs[i]
        scratch.rows[end + kept], lows[kept], highs[kept] = scratch.rows[start + i], low, high
        kept += low <= (perhaps if sure < args.k else kth)
        sure += high <= surely
    return kept


def _choose(args: Args, scratch: Scratch, trees: Trees, reach: _Reach, rows: Members) -> bool:
    """Put the k neighbours in `Scratch.spare_rows`, in order, unless the bounds leave a doubt."""
    lows, highs = trees
    leaves = 1
    while leaves < len(rows):
        leaves *= 2
    for i in range(leaves):
        lows[leaves + i] = scratch.by_candidate[_LOWS, i] if i < len(rows) else math.inf
        highs[leaves + i] = scratch.by_candidate[_HIGHS, i] if i < len(rows) else math.inf
    for node in range(leaves - 1, 0, -1):
        _renew(trees, node)
    for rank in range(args.k):
        perhaps, node = _as_far_as(highs[1], reach.far, reach.factor), 1
        while node < leaves:  # Down to the earliest row that may be as near as the nearest.
            node = 2 * node + (lows[2 * node] > perhaps)
        scratch.spare_rows[rank], high = rows[node - leaves], highs[node]
        lows[node] = highs[node] = math.inf
        while node > 1:
            node //= 2
            _renew(trees, node)
        if high > _as_far_as(lows[1], reach.near, reach.factor):
            return False
    return True


def _renew(trees: Trees, node: int) -> None:
    trees.lows[node] = min(trees.lows[2 * node], trees.lows[2 * node + 1])
    trees.highs[node] = min(trees.highs[2 * node], trees.highs[2 * node + 1])


@singledispatch
def distance_range(cut: Any, args: Args, box: PixelBox, row: int) -> tuple[float, float]:
    """The least and the greatest distance that the model finds from a box's pixels to a point."""
    across = _gaps(args.xs[box.left], args.xs[box.right - 1], args.points[row, 0])
    up = _gaps(args.ys[box.bottom], args.ys[box.top - 1], args.points[row, 1])
    near = far = _length(args, across[0], up[0])
    if across[0] != across[1] or up[0] != up[1]:
        far = _length(args, across[1], up[1])
    return near, far


def _length(args: Args, across: float, up: float) -> float:
    terms = term(across / args.x_unit, args.power), term(up / args.y_unit, args.power)
    return float(root(joined(terms[0], terms[1], args.power), args.power))


def _distance(args: Args, x: int, y: int, row: int) -> float:
    return distance_range(args.cut, args, PixelBox(x, x + 1, y, y + 1), row)[0]


def _gaps(first: float, last: float, value: float) -> tuple[float, float]:
    """How near a value comes to a stretch of an axis, and how far it is from its other end."""
    low, high = min(first, last) - value, max(first, last) - value
    return max(low, -high, 0.0), max(-low, high)


def _choose_by_distance(
    args: Args, scratch: Scratch, trees: Trees, box: PixelBox, rows: Members
) -> bool:
    """`_choose`, from the very distances that the model finds, and so with no slack on a pixel."""
    lows, highs = scratch.by_candidate[_LOWS], scratch.by_candidate[_HIGHS]
    for i in range(len(rows)):
        near, far = distance_range(args.cut, args, box, rows[i])
        lows[i], highs[i] = near * (1 - args.stray), far * (1 + args.stray)
    return _choose(args, scratch, trees, _Reach(0.0, 0.0, 1 + TOLERANCE), rows)


def _paint_one_by_one(
    args: Args, scratch: Scratch, trees: Trees, box: PixelBox, rows: Members, is_known: bool
) -> None:
    for y in range(box.bottom, box.top):
        for x in range(box.left, box.right):
            pixel = PixelBox(x, x + 1, y, y + 1)
            if args.winners[y, x] == UNDECIDED and (
                is_known or _choose_by_distance(args, scratch, trees, pixel, rows)
            ):
                winner, tied, share = _vote(args, scratch, x, y)
                paint(args, pixel, winner, tied, share)


def _vote(args: Args, scratch: Scratch, x: int, y: int) -> tuple[int, bool, float]:
    """The winner, the tie and the winner's share among the chosen, as `core.knn` has them."""
    chosen, votes = scratch.spare_rows[: args.k], scratch.by_class[0]
    for row in chosen:
        votes[args.codes[row]] = 0.0
    nearest = _distance(args, x, y, chosen[0])
    top = cast = 0.0
    for row in chosen:
        weight = inverse_distance(_distance(args, x, y, row), nearest) if args.weighted else 1.0
        votes[args.codes[row]] += weight
        top, cast = max(top, votes[args.codes[row]]), cast + weight
    winner, tied = UNDECIDED, False
    for row in chosen:
        code = args.codes[row]
        if args.weighted and abs(votes[code] * (1 + TOLERANCE) - top) < 4 * args.stray * top:
            return UNDECIDED, False, 0.0
        if code != winner and leads(votes[code], top):
            tied |= winner != UNDECIDED
            if winner == UNDECIDED or (code < winner and not args.nearest_wins):
                winner = code
    return winner, tied, top / cast
