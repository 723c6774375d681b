"""The steps that find the k nearest points: scale, measure, sort and take."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from knn_gui.core.arrays import Flags, Floats, Rows
from knn_gui.core.knn import TOLERANCE, as_near
from knn_gui.core.scaling import Scaling
from knn_gui.core.spaces.space import Operation
from knn_gui.messages import _, ngettext, shortened
from knn_gui.scene.table import GAP, Column, texts
from knn_gui.teaching.explain import images
from knn_gui.teaching.explain.steps import (
    MOST_COLUMNS,
    NAME_ROOM,
    Excerpt,
    Marks,
    PendingStep,
    Step,
)

_USUAL_DECIMALS = 9
_ROUNDING_NOISE = 1e-13
"""How far a distance may stray when the same sum is done in another order."""


def steps(excerpt: Excerpt) -> Iterator[PendingStep]:
    if excerpt.scene.spanned != excerpt.scene.voting:
        yield partial(_encode, excerpt)
    if excerpt.settings.scaling is not Scaling.NONE:
        yield partial(_scale, excerpt)
    operations = excerpt.vote.model.space.operations(excerpt.vote.place, excerpt.points)
    for number in range(len(operations)):
        yield partial(_operate, excerpt, operations, number)
    yield partial(_sort, excerpt)
    yield partial(_take, excerpt)


def _encode(excerpt: Excerpt) -> Step:
    scene, vote = excerpt.scene, excerpt.vote
    categories = [variable for variable in scene.voting_variables if variable.values]
    rows = np.vstack([scene.data.points[vote.rows[excerpt.ranks]], vote.point])
    shown = categories[: MOST_COLUMNS - 1]
    columns: list[Column] = [(shortened(each.name, NAME_ROOM), each.texts(rows)) for each in shown]
    if len(shown) < len(categories):
        columns.append((GAP, [GAP] * len(rows)))
    first = categories[0]
    sentence = _(
        "Words cannot be subtracted, so each category becomes features of 0s and 1s: "
        "{feature} is 1 where {name} is {value}, and otherwise 0."
    ).format(
        feature=shortened(first.feature_names[-1]),
        name=shortened(first.name),
        value=shortened(first.values[-1]),
    )
    code = "# " + _("X and query hold those 0s and 1s already.")
    table = excerpt.under_the_query([], columns)
    return Step("encode", _("Encode"), sentence, code, table, Marks(excerpt.ranks))


def _scale(excerpt: Excerpt) -> Step:
    model = excerpt.vote.model
    if excerpt.settings.scaling is Scaling.MINMAX:
        ends = 0, 1
        sentence = _(
            "Subtract each feature’s minimum and divide by its range, so that it runs from 0 to 1."
        )
        lines = ["shift = X.min(axis=0)", "spread = X.max(axis=0) - shift"]
    else:
        ends = -1, 1
        sentence = _(
            "Subtract each feature’s mean and divide by its standard deviation, "
            "so that all spread alike."
        )
        lines = ["shift = X.mean(axis=0)", "spread = X.std(axis=0)"]
    # Only a feature that the scaler does not divide can be constant.
    undivided = np.flatnonzero(model.space.scaler.divisor == 1)
    if any(np.ptp(model.points[:, feature]) == 0 for feature in undivided):
        lines += ["# A constant feature is not divided.", "spread[np.ptp(X, axis=0) == 0] = 1"]
    lines += ["X = (X - shift) / spread", "query = (query - shift) / spread"]

    places = np.vstack([excerpt.points, excerpt.vote.place])
    old = excerpt.by_feature("{}", places)
    new = excerpt.by_feature("{}′", model.space.scaler.transform(places))
    table = excerpt.under_the_query(old, new)
    marks = Marks(excerpt.ranks, excerpt.tags(new), unit_box=ends)
    return Step(
        "scale", _("Scale"), sentence, "\n".join(lines), table, marks, images.points(excerpt)
    )


def _operate(excerpt: Excerpt, operations: list[Operation], number: int) -> Step:
    """One of the space's operations, beside the results of the one before."""
    operation = operations[number]
    if number == 0:
        header = "{}" if excerpt.settings.scaling is Scaling.NONE else "{}′"
        old = excerpt.by_feature(header, excerpt.vote.model.space.scaler.transform(excerpt.points))
    else:
        old = _columns(excerpt, operations[number - 1])
    is_last = number == len(operations) - 1
    new = [excerpt.distance_column] if is_last else _columns(excerpt, operation)
    table = excerpt.unsorted_table(old, new)
    marks = Marks(excerpt.ranks, excerpt.tags(new), legs=operation.differences)
    montage = images.worked(excerpt, operations[: number + 1], new[0][1])
    sentence = operation.sentence
    if montage and operation.kind == "subtract":
        sentence = _("Subtract every image from the query, pixel by pixel.")
    return Step(operation.kind, operation.title, sentence, operation.code, table, marks, montage)


def _columns(excerpt: Excerpt, operation: Operation) -> list[Column]:
    if operation.values.ndim == 2:
        return excerpt.by_feature(operation.header, operation.values)
    return [(operation.header, texts(operation.values))]


def _sort(excerpt: Excerpt) -> Step:
    vote = excerpt.vote
    # A point that is not in the table still matters if it is about as near as one that is.
    in_reach = vote.distances <= vote.distances[excerpt.ranks[-1]] * (1 + 1e-6)
    distances, rows = vote.distances[in_reach], vote.rows[in_reach]
    tied = _tied(distances)
    if tied.any():
        sentence = _(
            "Sort the points by distance, nearest first; where distances are equal, "
            "the earlier row goes first."
        )
        decimals = _decimals(distances, rows, tied)
        count = int(excerpt.ranks[-1]) + 1 + (vote.without is not None)
        lines = _one_by_one(count) if decimals is None else _rounded_sort(decimals)
    else:
        sentence = _("Sort the points by distance, nearest first.")
        lines = ["order = distances.argsort()"]
    if vote.without is not None:
        lines += ["# " + _("A point does not vote on itself.")]
        lines += [f"order = order[order != {vote.without}]"]
    table = excerpt.ranked_table(
        [excerpt.distance_column], [_row_column(excerpt)], set(np.flatnonzero(tied).tolist())
    )
    marks = Marks(excerpt.ranks, numbered=True)
    return Step("sort", _("Sort"), sentence, "\n".join(lines), table, marks)


def _take(excerpt: Excerpt) -> Step:
    k = excerpt.vote.k
    if excerpt.vote.distance_tie:
        sentence = _(
            "Keep the first {k}; the next is just as near, but comes from a later row."
        ).format(k=k)
    else:
        sentence = ngettext(
            "Keep the {k} nearest point: it alone has a vote.",
            "Keep the {k} nearest points: they alone have a vote.",
            k,
        ).format(k=k)
    table = excerpt.ranked_table([excerpt.distance_column], [_row_column(excerpt)], range(k))
    marks = Marks(np.arange(k), numbered=True, outlined=True)
    return Step("take", _("Take k"), sentence, "nearest = order[:k]", table, marks)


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


def _row_column(excerpt: Excerpt) -> Column:
    return _("index"), [str(row) for row in excerpt.vote.rows[excerpt.ranks]]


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
