"""Proving that one result holds over a whole box, whichever candidates take the open seats."""

import math

from knn_gui.core.fast.regions.arguments import (
    CLEARLY,
    NOISE,
    ROUNDING,
    UNDECIDED,
    Arguments,
    Members,
    Scratch,
)
from knn_gui.core.fast.regions.bounds import (
    ScaledBox,
    edges_of,
    lag,
    margin,
    place,
    same_place,
    size_of,
    total_range,
)
from knn_gui.core.fast.votes import inverse_distance
from knn_gui.core.knn import as_near
from knn_gui.core.spaces.minkowski import joined, root, term


def proven(
    args: Arguments, scratch: Scratch, scaled: ScaledBox, start: int, end: int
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
        _weigh(args, scratch, scaled, start, end)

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
        favourite = _nearest_leader(args, scratch, scaled, scratch.rows[:end], top)
    return favourite, True, top / args.k


def _weigh(args: Arguments, scratch: Scratch, scaled: ScaledBox, start: int, end: int) -> None:
    """Turn the least and most neighbours of each class into its least and most weight."""
    least, most = scratch.by_class[0], scratch.by_class[1]
    lightest, heaviest = scratch.by_class[2], scratch.by_class[3]
    for code in range(len(least)):
        lightest[code], heaviest[code] = 1e300, 0.0
    for row in scratch.rows[start:end]:
        code = args.codes[row]
        light, heavy = _weight_range(args, scaled, row)
        lightest[code], heaviest[code] = min(lightest[code], light), max(heaviest[code], heavy)
    for code in range(len(least)):
        least[code] = (least[code] - scratch.certain[code]) * lightest[code]
        most[code] = (most[code] - scratch.certain[code]) * heaviest[code]
    for row in scratch.rows[:start]:
        light, heavy = _weight_range(args, scaled, row)
        least[args.codes[row]] += light
        most[args.codes[row]] += heavy


def _weight_range(args: Arguments, scaled: ScaledBox, row: int) -> tuple[float, float]:
    """A point inside the box can outweigh all others, just as it does at distance 0."""
    x, y = place(args, scaled, row)
    near, far = total_range(x, y, scaled)
    near, far = root(near, args.power), root(far, args.power)
    near = max(0.0, near - CLEARLY * far)
    return inverse_distance(far, 1.0), inverse_distance(near, 1.0)


def _nearest_leader(
    args: Arguments, scratch: Scratch, scaled: ScaledBox, rows: Members, top: float
) -> int:
    """The tied class that has the nearest point throughout the box, or UNDECIDED."""
    votes = scratch.by_class[1]
    champion, nearest = rows[0], math.inf
    for row in rows:
        if votes[args.codes[row]] == top:
            x, y = place(args, scaled, row)
            across, up = (
                term(x - scaled.width / 2, args.power),
                term(y - scaled.height / 2, args.power),
            )
            total = joined(across, up, args.power)
            if as_near(total, nearest) and (row < champion or not as_near(nearest, total)):
                champion, nearest = row, total

    x, y = place(args, scaled, champion)
    pivot, rounding = edges_of(x, y, scaled), NOISE * total_range(x, y, scaled)[0]
    winner: int = args.codes[champion]
    for row in rows:
        if args.codes[row] != winner and votes[args.codes[row]] == top:
            x, y = place(args, scaled, row)
            rival = edges_of(x, y, scaled)
            behind, size = lag(pivot, rival, scaled), size_of(pivot, rival)
            never_behind = behind + ROUNDING * size < rounding or same_place(args, row, champion)
            if not (behind < -margin(size, args.power) or (never_behind and champion < row)):
                return UNDECIDED
    return winner
