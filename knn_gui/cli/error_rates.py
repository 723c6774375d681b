"""The result of `evaluate`: as text and as JSON."""

import numpy as np

from knn_gui.cli import reports
from knn_gui.cli.terminal import say, table_lines
from knn_gui.core.evaluation import Evaluation
from knn_gui.core.splits import Method, Plan
from knn_gui.messages import _
from knn_gui.scene import wording
from knn_gui.scene.scene import Scene
from knn_gui.scene.table import Confusion, Table

_WIDEST_MATRIX = 12
_MISTAKES_SHOWN = 10


def print_as_json(scene: Scene, result: Evaluation, skipped_rows: int, untested: int) -> None:
    plan = scene.plan
    order = {"seed": plan.seed if plan.shuffle and not plan.held else None}
    share = result.tested / len(scene.data) if plan.held else plan.fraction
    details: dict[Method, dict[str, object]] = {
        Method.LEAVE_ONE_OUT: {},
        Method.FOLDS: {"folds": plan.folds, **order},
        Method.HOLDOUT: {"holdout": share, **order},
        Method.FILE: {"skipped_test_rows": untested},
    }
    entries = (
        {
            "k": k,
            "errors": result.errors.item(index),
            "error_rate": result.error_rates.item(index),
            "standard_error": result.standard_errors.item(index),
            "confusion": result.confusions[index].tolist(),
        }
        for index, k in enumerate(result.ks.tolist())
    )
    members = {"method": plan.method, **details[plan.method], "tested": result.tested}
    reports.print_json(scene, skipped_rows, members, "results", entries)


def print_as_text(scene: Scene, result: Evaluation) -> None:
    k = int(result.ks[0]) if len(result.ks) == 1 else None
    test = _("Test: {method}").format(method=" · ".join(_plan_parts(scene.plan)))
    say([*reports.heading(scene, k), test, ""])
    if k is None:
        say(table_lines(_curve(result), _("lowest")))
        return
    say([wording.error_phrase(result), ""])
    confusion = Confusion(scene.data, result)
    if len(confusion.codes) <= _WIDEST_MATRIX:
        say(table_lines(confusion.table()))
    elif result.errors[0]:
        heading = _("The commonest mistakes (--json has the whole matrix):")
        say([heading, *table_lines(confusion.mistakes(_MISTAKES_SHOWN))])


def _plan_parts(plan: Plan) -> list[str]:
    parts = [wording.plan_phrase(plan)]
    if plan.method in (Method.FOLDS, Method.HOLDOUT) and not plan.held:
        parts.append(_("seed {seed}").format(seed=plan.seed) if plan.shuffle else _("not shuffled"))
    return parts


def _curve(result: Evaluation) -> Table:
    wrong = _("{errors:,} of {tested:,}")
    columns = [
        ("k", [str(k) for k in result.ks]),
        (_("wrong"), [wrong.format(errors=each, tested=result.tested) for each in result.errors]),
        (_("error rate"), [f"{rate:.1%}" for rate in result.error_rates]),
        (_("standard error"), [f"{spread:.1%}" for spread in result.standard_errors]),
    ]
    return Table.of(columns, np.flatnonzero(result.errors == result.errors.min()).tolist())
