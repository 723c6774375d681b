"""The steps that pick the k nearest points."""

import math

import numpy as np

from knn_gui.core.arrays import Flags, Floats, Rows
from knn_gui.core.metrics import TOLERANCE, as_near
from knn_gui.messages import _, ngettext
from knn_gui.scene.explain.working import Content, Working
from knn_gui.scene.table import Column

_USUAL_DECIMALS = 9
_ROUNDING_NOISE = 1e-13
"""How far a distance may stray when the same sum is done in another order."""


def sort(working: Working) -> Content:
    vote = working.vote
    # A point that is not in the table still matters if it is about as near as one that is.
    in_reach = vote.distances <= vote.distances[working.ranks[-1]] * (1 + 1e-6)
    distances, rows = vote.distances[in_reach], vote.rows[in_reach]
    tied = _tied(distances)
    if tied.any():
        sentence = _(
            "Sort the points by distance, nearest first; where distances are equal, "
            "the earlier row goes first."
        )
        decimals = _decimals(distances, rows, tied)
        count = int(working.ranks[-1]) + 1 + (vote.without is not None)
        lines = _one_by_one(count) if decimals is None else _rounded_sort(decimals)
    else:
        sentence = _("Sort the points by distance, nearest first.")
        lines = ["order = distances.argsort()"]
    if vote.without is not None:
        lines += ["# " + _("A point does not vote on itself.")]
        lines += [f"order = order[order != {vote.without}]"]
    table = working.ranked_table(
        [working.distance_column], [_row_column(working)], set(np.flatnonzero(tied).tolist())
    )
    return Content(_("Sort"), sentence, "\n".join(lines), table)


def take(working: Working) -> Content:
    k = working.vote.k
    if working.vote.distance_tie:
        sentence = _(
            "Keep the first {k}; the next is just as near, but comes from a later row."
        ).format(k=k)
    else:
        sentence = ngettext(
            "Keep the {k} nearest point: it alone has a vote.",
            "Keep the {k} nearest points: they alone have a vote.",
            k,
        ).format(k=k)
    table = working.ranked_table([working.distance_column], [_row_column(working)], range(k))
    return Content(_("Take k"), sentence, "nearest = order[:k]", table)


def _rounded_sort(decimals: int) -> list[str]:
    return [
        "# " + _("Round away floating-point error, so that ties stay ties and keep their order."),
        f"rounded = distances.round({decimals})",
        'order = rounded.argsort(kind="stable")',
    ]


def _one_by_one(count: int) -> list[str]:
    return [
        "# " + _("No rounding can tell these ties from near misses, so pick one by one."),
        f"order, left = np.zeros({count}, int), distances.copy()",
        f"for i in range({count}):",
        f"    order[i] = np.argmax(left <= left.min() * (1 + {TOLERANCE:g}))",
        "    left[order[i]] = np.inf",
    ]


def _row_column(working: Working) -> Column:
    return _("index"), [str(row) for row in working.vote.rows[working.ranks]]


def _tied(distances: Floats) -> Flags:
    """Which of the distances, in the order of neighbours, equal the one before or after."""
    level = as_near(distances[1:], distances[:-1])
    return np.asarray(np.append(level, False) | np.append(False, level))


def _decimals(distances: Floats, rows: Rows, tied: Flags) -> int | None:
    """A rounding that joins the equal distances and no others, so that it keeps their order."""
    largest = distances.max()
    size = 0 if largest < 1e-200 or 1e-2 <= largest < 10 else math.floor(math.log10(largest))
    choices = [_USUAL_DECIMALS - size + more for more in (0, 1, -1, *range(2, 12))]

    def keeps_order(decimals: int) -> bool:
        low, high = ((distances * (1 + way * _ROUNDING_NOISE)).round(decimals) for way in (-1, 1))
        order = np.lexsort((rows, distances.round(decimals)))
        return bool((low == high)[tied].all() and (np.diff(order) == 1).all())

    return next(filter(keeps_order, choices), None)
