"""Which rows are tested, and which are left to train on."""

import math
from dataclasses import dataclass, field
from enum import StrEnum
from numbers import Real

import numpy as np

from knn_gui.core.arrays import Codes, Counts, Flags
from knn_gui.core.inputs import is_whole
from knn_gui.core.settings import choice
from knn_gui.messages import KnnError, _


class Method(StrEnum):
    LEAVE_ONE_OUT = "leave-one-out"
    FOLDS = "folds"
    HOLDOUT = "holdout"
    FILE = "test-file"


@dataclass(frozen=True)
class Plan:
    """How the error is measured. `folds` counts only for folds, and `fraction` for a hold-out."""

    method: Method = Method.LEAVE_ONE_OUT
    folds: int = 5
    fraction: float = 0.2
    seed: int = 0
    shuffle: bool = True
    held: bytes | None = field(default=None, repr=False)
    """For each row, 1 if it is held out. Edits set this, so that the rows are not drawn anew."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "method", choice(Method, "method", self.method, Plan.method))
        if not is_whole(self.folds, at_least=2):
            raise KnnError(
                _("The number of folds cannot be {folds!r}.").format(folds=self.folds),
                _("Give a whole number, 2 or more."),
            )
        if not (isinstance(self.fraction, Real) and 0 < self.fraction < 1):
            raise KnnError(
                _("The fraction held out cannot be {fraction!r}.").format(fraction=self.fraction),
                _("Give a number between 0 and 1, such as 0.2."),
            )
        if not is_whole(self.seed, at_least=0):
            raise KnnError(
                _("The seed cannot be {seed!r}.").format(seed=self.seed),
                _("Give a whole number, 0 or more."),
            )


def assign_folds(codes: Codes, plan: Plan) -> Counts:
    """The fold in which each row is tested, or -1. A hold-out is fold 0.

    Each class is spread as evenly as it can be, except that an unshuffled hold-out is simply the
    first rows.

    >>> assign_folds(np.array([0, 0, 1, 1], np.uint8), Plan(Method.FOLDS, 2, shuffle=False))
    array([0, 1, 0, 1])
    """
    rows = len(codes)
    if plan.method == Method.LEAVE_ONE_OUT:
        return np.arange(rows)
    folds = np.full(rows, -1)
    if plan.method == Method.FILE or not training_rows(codes, plan):
        return folds
    if plan.method == Method.HOLDOUT and plan.held:
        folds[np.frombuffer(plan.held, bool)] = 0
        return folds
    if plan.method == Method.HOLDOUT and not plan.shuffle:
        folds[: holdout_size(rows, plan)] = 0
        return folds
    order = np.random.default_rng(plan.seed).permutation(rows) if plan.shuffle else np.arange(rows)
    sizes = np.bincount(codes)
    classes = np.split(order[codes[order].argsort(kind="stable")], sizes.cumsum()[:-1])
    if plan.method == Method.HOLDOUT:
        for members, quota in zip(classes, _quotas(sizes, holdout_size(rows, plan)), strict=True):
            folds[members[:quota]] = 0
    else:
        for members, dealt in zip(classes, sizes.cumsum() - sizes, strict=True):
            folds[members] = np.sort((dealt + np.arange(len(members))) % plan.folds)
    return folds


def held_out_rows(codes: Codes, plan: Plan, fold: int | None = None) -> Flags | None:
    """Which rows a hold-out or one `fold` tests on; None with neither, or with too few rows."""
    if (plan.method != Method.HOLDOUT and fold is None) or not training_rows(codes, plan):
        return None
    return np.equal(assign_folds(codes, plan), fold or 0)


def training_rows(codes: Codes, plan: Plan) -> int:
    """The size of the smallest training set, and so the largest k; 0 if the points are too few."""
    rows = len(codes)
    match plan.method:
        case Method.LEAVE_ONE_OUT:
            return max(0, rows - 1)
        case Method.FOLDS:
            return rows - math.ceil(rows / plan.folds) if rows >= plan.folds else 0
        case Method.HOLDOUT if plan.held:
            return rows - int(np.count_nonzero(np.frombuffer(plan.held, bool)))
        case Method.HOLDOUT:
            return rows - holdout_size(rows, plan) if rows >= 2 else 0
        case Method.FILE:
            return rows


def holdout_size(rows: int, plan: Plan) -> int:
    """How many of the rows make up the plan's fraction."""
    return min(max(1, round(rows * plan.fraction)), rows - 1)


def _quotas(sizes: Counts, total: int) -> Counts:
    """`total` shared in proportion to the sizes, with the odd ones to the largest remainders."""
    quotas: Counts
    quotas, remainders = np.divmod(sizes * total, sizes.sum())
    quotas[np.argsort(-remainders, kind="stable")[: total - quotas.sum()]] += 1
    return quotas
