"""The steps that lead to a distance for every point."""

import math
from dataclasses import replace

import numpy as np

from knn_gui.core.settings import Scaling
from knn_gui.messages import _
from knn_gui.scene.explain.working import Content, Working
from knn_gui.scene.table import Column, Row, texts
from knn_gui.scene.wording import coordinates


def scale(working: Working) -> Content:
    model = working.vote.model
    if working.settings.scaling is Scaling.MINMAX:
        sentence = _(
            "Subtract each feature’s minimum and divide by its range, so that it runs from 0 to 1."
        )
        lines = ["shift = X.min(axis=0)", "spread = X.max(axis=0) - shift"]
    else:
        sentence = _(
            "Subtract each feature’s mean and divide by its standard deviation, "
            "so that all spread alike."
        )
        lines = ["shift = X.mean(axis=0)", "spread = X.std(axis=0)"]
    # Only a feature that the scaler does not divide can be constant.
    undivided = np.flatnonzero(model.scaler.divisor == 1)
    if any(np.ptp(model.points[:, feature]) == 0 for feature in undivided):
        lines += ["# A constant feature is not divided.", "spread[np.ptp(X, axis=0) == 0] = 1"]
    lines += ["X = (X - shift) / spread", "query = (query - shift) / spread"]

    # The query goes last, where the table does not look, and is then put on top.
    places = np.vstack([working.points, working.vote.place])
    old = working.by_feature("{}", places)
    new = working.by_feature("{}′", model.scaler.transform(places))
    table = working.unsorted_table(old, new)
    kept = [*old, *new][2 - len(table.headers) :]
    query = Row(("", _("query"), *(cells[-1] for _header, cells in kept)), highlighted=True)
    table = replace(table, rows=(query, *table.rows))
    return Content(_("Scale"), sentence, "\n".join(lines), table)


def subtract(working: Working) -> Content:
    scaler, scaled = working.vote.model.scaler, working.settings.scaling is not Scaling.NONE
    sentence = _("Subtract every point from the query {query}, feature by feature.")
    old = working.by_feature("{}′" if scaled else "{}", scaler.transform(working.points))
    return Content(
        _("Subtract"),
        sentence.format(query=coordinates(scaler.transform(working.vote.place))),
        "diff = query - X",
        working.unsorted_table(old, _difference_columns(working)),
    )


def raise_to_power(working: Working) -> Content:
    power = working.settings.power
    if power == 2:
        title, code = _("Square"), "squares = diff ** 2"
        sentence = _("Square each difference, so that its sign no longer matters.")
    elif power in (1, math.inf):
        title, code = _("Drop the signs"), "sizes = np.abs(diff)"
        sentence = _("Take the absolute value of each difference: only its size matters.")
    else:
        title, code = _("Raise to the power p"), f"powers = np.abs(diff) ** {_exact(power)}"
        sentence = _("Raise the size of each difference to the power {p:g}.").format(p=power)
    table = working.unsorted_table(_difference_columns(working), _term_columns(working))
    return Content(title, sentence, code, table)


def combine(working: Working) -> Content:
    power, title = working.settings.power, _("Sum")
    column = working.distance_column if power in (1, math.inf) else _sum_column(working)
    if power == math.inf:
        title, code = _("Take the largest"), "distances = sizes.max(axis=1)"
        sentence = _("Keep only the largest in each row: that is the Chebyshev distance.")
    elif power == 1:
        code = "distances = sizes.sum(axis=1)"
        sentence = _("Add up each row: that is the Manhattan distance.")
    elif power == 2:
        code = "sums = squares.sum(axis=1)"
        sentence = _("Add up the squares in each row, to get one number for each point.")
    else:
        code = "sums = powers.sum(axis=1)"
        sentence = _("Add up the powers in each row, to get one number for each point.")
    return Content(title, sentence, code, working.unsorted_table(_term_columns(working), [column]))


def take_root(working: Working) -> Content:
    power = working.settings.power
    if power == 2:
        code = "distances = sums ** 0.5"
        sentence = _("The square root of each sum is the Euclidean distance: a straight line.")
    else:
        code = f"distances = sums ** (1 / {_exact(power)})"
        sentence = _("Each sum to the power 1 / {p:g} is the Minkowski distance.").format(p=power)
    table = working.unsorted_table([_sum_column(working)], [working.distance_column])
    return Content(_("Take the root"), sentence, code, table)


def _difference_columns(working: Working) -> list[Column]:
    return working.by_feature("Δ{}", working.differences)


def _term_columns(working: Working) -> list[Column]:
    headers = {1: "|Δ{}|", 2: "Δ{}²", 3: "|Δ{}|³", math.inf: "|Δ{}|"}
    return working.by_feature(headers.get(working.settings.power, "|Δ{}|ᵖ"), working.terms)


def _sum_column(working: Working) -> Column:
    return _("sum"), texts(working.totals)


def _exact(power: float) -> str:
    return repr(float(power)).removesuffix(".0")
