"""The stack of boxes that wait their turn, and filling a box."""

from knn_gui.core.regions.bounds import Frame
from knn_gui.core.regions.job import Box, Desk, Job

PARTS = 1 << 12
"""Threads claim boxes at the depth where the grid has this many."""


def put(desk: Desk, place: int, box: Box, start: int, end: int, path: int) -> None:
    entry = desk.stack[place]
    entry[0], entry[1], entry[2], entry[3] = box
    entry[4], entry[5], entry[6] = start, end, path


def put_halves(
    desk: Desk,
    waiting: int,
    box: Box,
    frame: Frame,
    start: int,
    end: int,
    path: int,
    backwards: bool,
) -> int:
    """Halve the side that is longer in distance, which need not be the longer in pixels."""
    left, right, bottom, top = box
    if top - bottom == 1 or (frame.width >= frame.height and right - left > 1):
        middle = (left + right) // 2
        lower, upper = Box(left, middle, bottom, top), Box(middle, right, bottom, top)
    else:
        middle = (bottom + top) // 2
        lower, upper = Box(left, right, bottom, middle), Box(left, right, middle, top)
    path = 2 * min(path, PARTS)
    put(desk, waiting + (not backwards), lower, start, end, path)
    put(desk, waiting + backwards, upper, start, end, path + 1)
    return waiting + 2


def paint(job: Job, box: Box, winner: int, tied: bool, share: float) -> None:
    for y in range(box.bottom, box.top):
        winners = job.winners[y][box.left : box.right]
        for x in range(len(winners)):
            winners[x] = winner
        if tied:
            ties = job.tied[y][box.left : box.right]
            for x in range(len(ties)):
                ties[x] = True
        if job.with_shares:
            shares = job.shares[y][box.left : box.right]
            for x in range(len(shares)):
                shares[x] = share
