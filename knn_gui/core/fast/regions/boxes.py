"""The stack of boxes that wait their turn, and filling a box."""

from knn_gui.core.fast.regions.arguments import Arguments, PixelBox, Scratch
from knn_gui.core.fast.regions.bounds import ScaledBox

PARTS = 1 << 12
"""Threads claim boxes at the depth where the grid has this many."""


def put(scratch: Scratch, place: int, box: PixelBox, start: int, end: int, path: int) -> None:
    entry = scratch.stack[place]
    entry[0], entry[1], entry[2], entry[3] = box
    entry[4], entry[5], entry[6] = start, end, path


def put_halves(
    scratch: Scratch,
    waiting: int,
    box: PixelBox,
    scaled: ScaledBox,
    start: int,
    end: int,
    path: int,
    backwards: bool,
) -> int:
    """Halve the side that is longer in distance, which need not be the longer in pixels."""
    left, right, bottom, top = box
    if top - bottom == 1 or (scaled.width >= scaled.height and right - left > 1):
        middle = (left + right) // 2
        lower, upper = PixelBox(left, middle, bottom, top), PixelBox(middle, right, bottom, top)
    else:
        middle = (bottom + top) // 2
        lower, upper = PixelBox(left, right, bottom, middle), PixelBox(left, right, middle, top)
    path = 2 * min(path, PARTS)
    put(scratch, waiting + (not backwards), lower, start, end, path)
    put(scratch, waiting + backwards, upper, start, end, path + 1)
    return waiting + 2


def paint(args: Arguments, box: PixelBox, winner: int, tied: bool, share: float) -> None:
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
