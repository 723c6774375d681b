"""The walk over ever smaller boxes. It pauses often, so that it can be cancelled."""

from typing import NamedTuple

from knn_gui.core.compiled import kernel
from knn_gui.core.regions.bounds import frame_of
from knn_gui.core.regions.boxes import PARTS, paint, put, put_halves
from knn_gui.core.regions.bundles import narrow_bundles, unpack
from knn_gui.core.regions.candidates import NO_ANCHOR, at_the_cut, is_blurred, is_stuck, narrow
from knn_gui.core.regions.job import MOST_SEATS, SMALL_BOX, UNDECIDED, Box, Desk, Job
from knn_gui.core.regions.pixels import paint_pixels
from knn_gui.core.regions.proofs import proven

_LARGE_BOXES = 64
"""Up to the depth where the grid has this many, any list may stand still."""
_BUNDLED = -1
"""In place of a start: the box's list is of bundles, not of points."""


class Position(NamedTuple):
    """How far a walk has come."""

    waiting: int
    """The boxes on the stack."""
    counted: int
    """How many of the leading rows are counted in `Desk.certain`."""
    painted: int
    undecided: int


def begin(job: Job, desk: Desk) -> Position:
    """Put the whole grid on the stack, with every point a candidate unless all must vote."""
    start, end = job.k if job.k == len(job.rows) else 0, len(job.rows)
    if len(job.extents):
        start, end = _BUNDLED, len(job.extents)
    put(desk, 0, Box(0, len(job.xs), 0, len(job.ys)), start, end, 1)
    return Position(1, 0, 0, 0)


@kernel
def walk(job: Job, desk: Desk, position: Position, backwards: bool, effort: int) -> Position:
    """Go on for about `effort` visits to a point.

    Two threads walk the same boxes from opposite ends, and each stops where it meets the other.
    A box's path is 1 for the whole grid, and gains a binary digit with each halving.
    """
    waiting, counted, painted, undecided = position
    while waiting and effort > 0:
        waiting -= 1
        entry = desk.stack[waiting]
        box = Box(entry[0], entry[1], entry[2], entry[3])
        start, end, path = entry[4], entry[5], entry[6]
        if PARTS <= path < 2 * PARTS:
            if job.claimed[path - PARTS]:
                return Position(0, counted, painted, undecided)
            job.claimed[path - PARTS] = True
        frame = frame_of(job, box)
        area = (box.right - box.left) * (box.top - box.bottom)
        counted = _recount(job, desk, counted, max(start, 0))

        if start == _BUNDLED:
            effort -= 3 * end
            end, bundles_pay = narrow_bundles(job, desk, frame, end)
            if area > 1 and bundles_pay:
                waiting = put_halves(desk, waiting, box, frame, start, end, path, backwards)
                continue
            start, end = 0, unpack(job, desk, end)

        before = end - start
        effort -= 64 + (end if job.weighted else before)
        anchor = NO_ANCHOR
        while end > start:
            start, end = narrow(job, desk, frame, start, end, anchor)
            if anchor != NO_ANCHOR or path < _LARGE_BOXES or not is_stuck(before, end - start):
                break
            # One far point makes the midst of the candidates a poor place to compare them with.
            anchor = at_the_cut(job, desk, frame, desk.rows[start:end], job.k - start)
            effort -= 2 * before
        counted = _recount(job, desk, counted, start)
        _count_candidates(job, desk, start, end)
        winner, tied, share = proven(job, desk, frame, start, end)
        is_hopeless = winner == UNDECIDED and anchor != NO_ANCHOR and is_stuck(before, end - start)
        if is_hopeless and is_blurred(job, frame, desk.rows[start:end], anchor):
            paint(job, box, UNDECIDED, False, 0.0)
            undecided += area
        elif winner == UNDECIDED and _pixels_pay(area, end - start, job.k - start):
            undecided += paint_pixels(job, desk, box, start, end)
            effort -= area * (8 + end) // 8
        elif winner == UNDECIDED and area > 1:
            waiting = put_halves(desk, waiting, box, frame, start, end, path, backwards)
            continue
        elif winner == UNDECIDED and end - start < before:
            put(desk, waiting, box, start, end, 2 * PARTS)  # Those that remain may be level.
            waiting += 1
            continue
        else:
            paint(job, box, winner, tied, share)
            undecided += winner == UNDECIDED
        painted += area
    return Position(waiting, counted, painted, undecided)


def _recount(job: Job, desk: Desk, counted: int, start: int) -> int:
    """Bring `Desk.certain` from the first `counted` rows to the first `start`."""
    for row in desk.rows[min(counted, start) : max(counted, start)]:
        desk.certain[job.codes[row]] += 1 if start > counted else -1
    return start


def _count_candidates(job: Job, desk: Desk, start: int, end: int) -> None:
    for code in range(len(desk.possible)):
        desk.possible[code] = 0
    for row in desk.rows[start:end]:
        desk.possible[job.codes[row]] += 1


def _pixels_pay(area: int, candidates: int, seats: int) -> bool:
    """Whether counting each pixel is likely to be quicker than halving again."""
    fits = area <= SMALL_BOX and seats <= MOST_SEATS
    return fits and candidates * (seats + 4) <= 16 * area + 32
