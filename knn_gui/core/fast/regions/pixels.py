"""Counting the votes on each pixel of a small box.

The innermost loops run over the pixels and have no branches, so the processor takes several pixels
at a time. Totals of terms stand in for distances wherever only their order matters.
"""

import math
from functools import singledispatch
from typing import Any

from knn_gui.core.arrays import Floats
from knn_gui.core.fast.regions.boxes import (
    LEVEL,
    UNDECIDED,
    UNDERFLOW,
    Args,
    Members,
    PixelBox,
    Scratch,
    degree,
    margin,
)
from knn_gui.core.fast.votes import inverse_distance, leads
from knn_gui.core.spaces.minkowski import joined, root, term

X, Y, TOTALS, DOUBTS, TOP, LEADERS, WINNERS, FIRST, SECOND, FIRST_SITE, LAST_SITE = range(11)
"""The lines of `Scratch.by_pixel`. The last four are for any step's own use."""


def paint_pixels(args: Args, scratch: Scratch, box: PixelBox, start: int, end: int) -> int:
    """Paint each pixel of the box, and return how many are left UNDECIDED."""
    width = box.right - box.left
    size = width * (box.top - box.bottom)
    lines = scratch.by_pixel
    xs = args.xs[box.left : box.right]
    for line in range(box.top - box.bottom):
        across, up = lines[X][line * width :], lines[Y][line * width :]
        y = args.ys[box.bottom + line]
        for i in range(width):
            across[i], up[i] = xs[i], y
    locate(args.cut, scratch, size)
    fill(lines[DOUBTS], size, 0.0)
    for code in range(len(scratch.certain)):
        if scratch.certain[code] + scratch.possible[code]:
            fill(scratch.votes[code], size, 0.0 if args.weighted else float(scratch.certain[code]))

    if args.weighted:
        fill(lines[SECOND], size, 1.0)
        totals = lines[TOTALS][:size]
        for row in scratch.rows[:start]:
            measure(args.cut, args, scratch, row, totals)
            _cast(args, scratch, row, totals, lines[SECOND])
    if end > start:
        _seat_candidates(args, scratch, scratch.rows[start:end], args.k - start, size)
    if _count(args, scratch, size) and args.nearest_wins:
        _settle_by_nearest(args, scratch, scratch.rows[:end], size)
    if args.weighted:
        doubt_weights(args.cut, scratch, size)
    return _copy_out(args, scratch, box)


def fill(values: Floats, size: int, value: float) -> None:
    for i in range(size):
        values[i] = value


@singledispatch
def locate(cut: Any, scratch: Scratch, size: int) -> None:
    """Get ready to `measure` from the pixels. Two features are ready as they are."""


@singledispatch
def doubt_order(
    cut: Any, args: Args, scratch: Scratch, rows: Members, marks: Floats, rivals: Floats
) -> None:
    """Where `measure` is rougher than the model, doubt the pixels that have rows near a mark.

    Past the row that has the mark, the next total is no less than `rivals`.
    """


@singledispatch
def doubt_weights(cut: Any, scratch: Scratch, size: int) -> None:
    """The same for weighted votes near the top one."""


@singledispatch
def measure(cut: Any, args: Args, scratch: Scratch, row: int, totals: Floats) -> None:
    """Find the total from each pixel to one point."""
    xs, ys = scratch.by_pixel[X], scratch.by_pixel[Y]
    x, y, power = args.points[row, 0], args.points[row, 1], args.power
    for i in range(len(totals)):
        across, up = (xs[i] - x) * args.x_scale, (ys[i] - y) * args.y_scale
        totals[i] = joined(term(across, power), term(up, power), power)


def _cast(args: Args, scratch: Scratch, row: int, totals: Floats, seated: Floats) -> None:
    """Add a point's vote on the pixels where `seated` is 1."""
    votes, doubts = scratch.votes[args.codes[row]], scratch.by_pixel[DOUBTS]
    if args.weighted:
        for i in range(len(totals)):
            votes[i] += seated[i] * inverse_distance(root(totals[i], args.power), 1.0)
            doubts[i] += totals[i] < UNDERFLOW  # At distance 0 the others lose their votes.
    else:
        for i in range(len(totals)):
            votes[i] += seated[i]


def _compared(total: float, mark: float, power: float) -> tuple[bool, bool]:
    """Whether a total is level with the mark, and whether it is too close to call."""
    gap = abs(total - mark)
    level = gap <= LEVEL * degree(power) * mark
    return level, (not level) & (gap <= margin(mark, power))


def _seat_candidates(args: Args, scratch: Scratch, rows: Members, seats: int, size: int) -> None:
    """Give the open seats on each pixel to the nearest candidates, and add their votes."""
    totals = scratch.by_pixel[TOTALS][:size]
    for rank in range(seats + 1):
        fill(scratch.shortest[rank], size, math.inf)
    for seen in range(len(rows)):
        measure(args.cut, args, scratch, rows[seen], totals)
        for rank in range(min(seen, seats) + 1):  # An insertion sort on every pixel at once.
            held = scratch.shortest[rank]
            for i in range(size):
                held[i], totals[i] = min(held[i], totals[i]), max(held[i], totals[i])

    # Those level with the last one seated share the seats that the nearer ones leave, by row.
    last, runner_up = scratch.shortest[seats - 1], scratch.shortest[seats]
    left, seated, doubts = (
        scratch.by_pixel[FIRST],
        scratch.by_pixel[SECOND],
        scratch.by_pixel[DOUBTS],
    )
    doubt_order(args.cut, args, scratch, rows, last[:size], runner_up)
    contested = 0
    for i in range(size):
        contested += runner_up[i] <= last[i] + margin(last[i], args.power)
    if contested:
        _sort(rows)
        fill(left, size, 0.0)
        for rank in range(seats):
            held = scratch.shortest[rank]
            for i in range(size):
                left[i] += _compared(held[i], last[i], args.power)[0]
    for row in rows:
        measure(args.cut, args, scratch, row, totals)
        if contested:
            for i in range(size):
                level, close = _compared(totals[i], last[i], args.power)
                seated[i] = (level & (left[i] > 0)) | ((not level) & (totals[i] < last[i]))
                left[i] -= level
                doubts[i] += close
        else:
            for i in range(size):
                seated[i] = totals[i] <= last[i]
        _cast(args, scratch, row, totals, seated)


def _sort(rows: Members) -> None:
    """Shell sort, which takes a fraction of the time to compile that numba's own sort does."""
    gap = len(rows)
    while gap > 1:
        gap = (gap + 1) // 3
        for i in range(gap, len(rows)):
            row, hole = rows[i], i
            while hole >= gap and rows[hole - gap] > row:
                rows[hole] = rows[hole - gap]
                hole -= gap
            rows[hole] = row


def _count(args: Args, scratch: Scratch, size: int) -> bool:
    """Find each pixel's top vote, its leaders and the lowest of them. Is any pixel tied?"""
    lines = scratch.by_pixel
    top, leaders, winners, doubts = lines[TOP], lines[LEADERS], lines[WINNERS], lines[DOUBTS]
    for i in range(size):
        top[i], leaders[i], winners[i] = 0.0, 0.0, math.inf
    for code in range(len(scratch.certain)):
        if scratch.certain[code] + scratch.possible[code]:
            votes = scratch.votes[code]
            for i in range(size):
                top[i] = max(top[i], votes[i])
    for code in range(len(scratch.certain)):
        if scratch.certain[code] + scratch.possible[code]:
            votes = scratch.votes[code]
            for i in range(size):
                leaders[i] += leads(votes[i], top[i])
            for i in range(size):
                winners[i] = min(winners[i], float(code) if leads(votes[i], top[i]) else math.inf)
            for i in range(size if args.weighted else 0):
                doubts[i] += _compared(votes[i], top[i], 1.0)[1]
    ties = 0
    for i in range(size):
        ties += leaders[i] > 1
    return ties > 0


def _settle_by_nearest(args: Args, scratch: Scratch, rows: Members, size: int) -> None:
    """Give each pixel to the leader that has the nearest point."""
    lines = scratch.by_pixel
    top, winners, doubts = lines[TOP], lines[WINNERS], lines[DOUBTS]
    totals, nearest, earliest = lines[TOTALS][:size], lines[FIRST], lines[SECOND]
    fill(nearest, size, math.inf)
    fill(earliest, size, math.inf)
    for row in rows:
        measure(args.cut, args, scratch, row, totals)
        votes = scratch.votes[args.codes[row]]
        for i in range(size):
            nearest[i] = min(nearest[i], totals[i] if leads(votes[i], top[i]) else math.inf)
    for row in rows:
        measure(args.cut, args, scratch, row, totals)
        votes = scratch.votes[args.codes[row]]
        for i in range(size):
            level, close = _compared(totals[i], nearest[i], args.power)
            first = level & leads(votes[i], top[i])
            earliest[i] = min(earliest[i], float(row) if first else math.inf)
            doubts[i] += close
    doubt_order(args.cut, args, scratch, rows, nearest[:size], nearest)
    for i in range(size):
        winners[i] = args.codes[int(earliest[i])]


def _copy_out(args: Args, scratch: Scratch, box: PixelBox) -> int:
    lines = scratch.by_pixel
    width = box.right - box.left
    size = width * (box.top - box.bottom)
    top, winners, doubts, cast = lines[TOP], lines[WINNERS], lines[DOUBTS], lines[FIRST]
    undecided = 0
    for i in range(size):
        winners[i] = UNDECIDED if doubts[i] else winners[i]
        undecided += doubts[i] > 0
    if args.with_shares:
        fill(cast, size, 0.0)
        for code in range(len(scratch.certain)):
            if scratch.certain[code] + scratch.possible[code]:
                votes = scratch.votes[code]
                for i in range(size):
                    cast[i] += votes[i]
        for i in range(size):
            top[i] /= cast[i]
    for line in range(box.top - box.bottom):
        y, first = box.bottom + line, line * width
        won, leaders = winners[first:], lines[LEADERS][first:]
        classes, tied = args.winners[y][box.left :], args.tied[y][box.left :]
        for i in range(width):
            classes[i], tied[i] = int(won[i]), leaders[i] > 1
        if args.with_shares:
            shares, share = args.shares[y][box.left :], top[first:]
            for i in range(width):
                shares[i] = share[i]
    return undecided
