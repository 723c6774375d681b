"""The steps that lead to a distance for every point."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from knn_gui.core.scaling import Scaling
from knn_gui.core.spaces.space import Operation
from knn_gui.messages import _
from knn_gui.scene.table import Column, Row, texts
from knn_gui.teaching.explain.excerpt import Excerpt
from knn_gui.teaching.explain.steps import Marks, PendingStep, Step


def steps(excerpt: Excerpt) -> Iterator[PendingStep]:
    if excerpt.settings.scaling is not Scaling.NONE:
        yield partial(_scale, excerpt)
    operations = excerpt.vote.model.space.operations(excerpt.vote.place, excerpt.points)
    for number in range(len(operations)):
        yield partial(_operate, excerpt, operations, number)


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

    # The query goes last, where the table does not look, and is then put on top.
    places = np.vstack([excerpt.points, excerpt.vote.place])
    old = excerpt.by_feature("{}", places)
    new = excerpt.by_feature("{}′", model.space.scaler.transform(places))
    table = excerpt.unsorted_table(old, new)
    kept = [*old, *new][2 - len(table.headers) :]
    query = Row(("", _("query"), *(cells[-1] for _header, cells in kept)), highlighted=True)
    table = replace(table, rows=(query, *table.rows))
    marks = Marks(excerpt.ranks, excerpt.tags(new), unit_box=ends)
    return Step("scale", _("Scale"), sentence, "\n".join(lines), table, marks)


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
    return Step(operation.kind, operation.title, operation.sentence, operation.code, table, marks)


def _columns(excerpt: Excerpt, operation: Operation) -> list[Column]:
    if operation.values.ndim == 2:
        return excerpt.by_feature(operation.header, operation.values)
    return [(operation.header, texts(operation.values))]
