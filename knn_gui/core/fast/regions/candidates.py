"""Narrowing down which points can be neighbours within a box."""

import math

from knn_gui.core.arrays import Floats
from knn_gui.core.fast.regions.arguments import LEVEL, NOISE, ROUNDING, Args, Members, Scratch
from knn_gui.core.fast.regions.boxes import (
    Edges,
    ScaledBox,
    at_power,
    edges_of,
    lag,
    margin,
    pivot_among,
    place,
    same_place,
    size_of,
    total_range,
)
from knn_gui.core.spaces.minkowski import joined, term

NO_ANCHOR = -1
_SAMPLES = 9
_SHORT = 20
"""Up to here, comparing all pairs is quicker than quickselect."""


def narrow(
    args: Args, scratch: Scratch, scaled: ScaledBox, start: int, end: int, anchor: int
) -> tuple[int, int]:
    """Sort out the candidates `scratch.rows[start:end]`, and return the range of those in doubt.

    Those before it are neighbours everywhere in the box, and those after it nowhere. They are
    compared with the row `anchor`, or with NO_ANCHOR a place in their midst.
    """
    for by_row in (True, False):
        rows = scratch.rows[start:end]
        lows, highs = scratch.by_candidate[0][: len(rows)], scratch.by_candidate[1][: len(rows)]
        if not by_row:
            _bound(args, scaled, rows, lows, highs, anchor)
        elif not _bound_by_row(args, scaled, rows, lows, highs):
            continue
        certain, doubtful = _sift(scratch, rows, lows, highs, args.k - start)
        start, end = start + certain, start + certain + doubtful
        if end == args.k:
            return end, end
    return start, end


def is_stuck(before: int, after: int) -> bool:
    """Whether narrowing has left a long list much as it was."""
    return after > _SHORT and after > 0.9 * before


def is_blurred(args: Args, scaled: ScaledBox, rows: Members, anchor: int) -> bool:
    """Whether most candidates differ from one at the cut by too little for any box to part them."""
    x, y = place(args, scaled, anchor)
    edges, nearest = edges_of(x, y, scaled), total_range(x, y, scaled)[0]
    apart = unequal = 0
    for i in range(_SAMPLES):
        nearer, farther = _gaps(args, scaled, rows[i * len(rows) // _SAMPLES], anchor, edges)
        gap = max(nearer, farther)
        apart += gap > 4 * margin(nearest, scaled.power)
        unequal += gap > NOISE * nearest
    return 2 * apart < _SAMPLES and unequal > apart


def at_the_cut(args: Args, scratch: Scratch, scaled: ScaledBox, rows: Members, seats: int) -> int:
    """The row that takes the last seat at the box's centre."""
    totals, power = scratch.by_candidate[0][: len(rows)], scaled.power
    for i in range(len(rows)):
        x, y = place(args, scaled, rows[i])
        across, up = term(x - scaled.width / 2, power), term(y - scaled.height / 2, power)
        totals[i] = joined(across, up, power)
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


def _bound(
    args: Args, scaled: ScaledBox, rows: Members, lows: Floats, highs: Floats, anchor: int
) -> None:
    """Bound each candidate's total, less that of a pivot."""
    left = bottom = math.inf
    right = top = -math.inf
    for i in range(len(rows)):
        x, y = place(args, scaled, rows[i])
        lows[i], highs[i] = x, y
        left, right, bottom, top = min(left, x), max(right, x), min(bottom, y), max(top, y)
    pivot = pivot_among(left, right, bottom, top, scaled)
    if anchor != NO_ANCHOR:
        x, y = place(args, scaled, anchor)
        pivot = edges_of(x, y, scaled)
    if scaled.power == 2:
        _places_to_bounds(lows, highs, pivot, at_power(scaled, 2.0))
    elif scaled.power == 1:
        _places_to_bounds(lows, highs, pivot, at_power(scaled, 1.0))
    elif scaled.power == math.inf:
        _places_to_bounds(lows, highs, pivot, at_power(scaled, math.inf))
    else:
        _places_to_bounds(lows, highs, pivot, scaled)


def _places_to_bounds(lows: Floats, highs: Floats, pivot: Edges, scaled: ScaledBox) -> None:
    for i in range(len(lows)):
        edges = edges_of(lows[i], highs[i], scaled)
        slack = margin(size_of(edges, pivot), scaled.power)
        lows[i], highs[i] = -lag(pivot, edges, scaled) - slack, lag(edges, pivot, scaled) + slack


def _bound_by_row(
    args: Args, scaled: ScaledBox, rows: Members, lows: Floats, highs: Floats
) -> bool:
    """Among equally near points the earlier row comes first, which no bound on totals can show.

    If a sample finds such points, bound each candidate's place in their queue, and return true.
    """
    anchor, sample = rows[len(rows) // 3], rows[len(rows) // 3 + len(rows) // 16 + 1]
    x, y = place(args, scaled, anchor)
    edges, nearest = edges_of(x, y, scaled), total_range(x, y, scaled)[0]
    if max(_gaps(args, scaled, sample, anchor, edges)) > LEVEL * nearest:
        return False
    widest = 0.0
    for i in range(len(rows)):
        nearer, farther = _gaps(args, scaled, rows[i], anchor, edges)
        widest = max(widest, nearer, farther)
        lows[i] = rows[i] if nearer <= NOISE * nearest else -1.0
        highs[i] = rows[i] if max(nearer, farther) <= NOISE * nearest else math.inf
    if widest <= LEVEL * nearest:  # With no other candidate to come between, they need only tie.
        for i in range(len(rows)):
            lows[i] = highs[i] = rows[i]
    return True


def _gaps(
    args: Args, scaled: ScaledBox, row: int, anchor: int, edges: Edges
) -> tuple[float, float]:
    """The most by which a point is ever nearer than the anchor, and ever farther."""
    if same_place(args, row, anchor):
        return 0.0, 0.0
    x, y = place(args, scaled, row)
    own = edges_of(x, y, scaled)
    rounding = ROUNDING * size_of(own, edges)
    return lag(edges, own, scaled) + rounding, lag(own, edges, scaled) + rounding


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
