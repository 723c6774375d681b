"""The result of `evaluate`: as text and as JSON."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from knn_gui.cli import reports
from knn_gui.cli.terminal import say, table_lines, watched
from knn_gui.core.evaluation import Evaluation, precision_and_recall
from knn_gui.core.splits import Method, Plan
from knn_gui.messages import _
from knn_gui.scene import wording
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.generated.true_error import true_error_job
from knn_gui.scene.scene import Scene
from knn_gui.scene.table import Column, Confusion, Table

_WIDEST_MATRIX = 12
_MISTAKES_SHOWN = 10
_MOST_FOLDS_SHOWN = 20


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
            **_scores(result.confusions[index]),
        }
        for index, k in enumerate(result.ks.tolist())
    )
    members = {"method": plan.method, **details[plan.method], "tested": result.tested}
    if folds := _each_fold(scene, result):
        members["by_fold"] = [{"tested": f.tested, "errors": f.errors.item()} for f in folds]
    reports.print_json(scene, skipped_rows, members, "results", entries)


def print_as_text(scene: Scene, result: Evaluation) -> None:
    k = int(result.ks[0]) if len(result.ks) == 1 else None
    test = _("Test: {method}").format(method=" · ".join(_plan_parts(scene.plan)))
    say([*reports.heading(scene, k), test, ""])
    if k is None:
        say(table_lines(_curve(result), _("lowest")))
        return
    say([wording.error_phrase(result), ""])
    if 0 < len(folds := _each_fold(scene, result)) <= _MOST_FOLDS_SHOWN:
        numbers = [str(number) for number in range(1, len(folds) + 1)]
        columns = [(_("fold"), numbers), *_wrong_columns(folds)]
        say([*table_lines(Table.of(columns)), ""])
    confusion = Confusion(scene.data, result)
    if len(confusion.codes) <= _WIDEST_MATRIX:
        say([*table_lines(confusion.table()), "", *table_lines(confusion.score_table())])
    elif result.errors[0]:
        heading = _("The commonest mistakes (--json has the whole matrix):")
        say([heading, *table_lines(confusion.mistakes(_MISTAKES_SHOWN))])


def print_truth(analysis: Analysis, ks: Sequence[int], as_json: bool) -> None:
    scene = analysis.scene
    job = true_error_job(analysis, "evaluate", ks)
    with watched(_("Testing")) as progress:
        result = analysis.result(job, progress)
    rates = result.error_rates.tolist()
    if as_json:
        entries = ({"k": k, "error_rate": rate} for k, rate in zip(ks, rates, strict=True))
        members = {"method": "truth", "bayes_error": result.bayes_error}
        reports.print_json(scene, 0, members, "results", entries)
        return
    test = _("Test: {method}").format(method=_("the whole distribution"))
    say([*reports.heading(scene, ks[0] if len(ks) == 1 else None), test, ""])
    if len(ks) == 1:
        say([wording.truth_phrase(rates[0])])
    else:
        columns = [("k", list(map(str, ks))), (_("true error"), [f"{rate:.1%}" for rate in rates])]
        shown = result.error_rates.round(3)
        lowest = np.flatnonzero(shown == shown.min()).tolist()
        say([*table_lines(Table.of(columns, lowest), _("lowest")), ""])
    say([wording.bayes_phrase(result.bayes_error)])


def _each_fold(scene: Scene, result: Evaluation) -> list[Evaluation]:
    is_known = result.folds is not None and result.predictions is not None
    return [result.of_fold(fold) for fold in range(scene.plan.folds)] if is_known else []


def _scores(confusion: NDArray[np.int32]) -> dict[str, list[float | None]]:
    return {
        name: [None if np.isnan(share) else share for share in shares.tolist()]
        for name, shares in zip(
            ("precision", "recall"), precision_and_recall(confusion), strict=True
        )
    }


def _wrong_columns(results: Sequence[Evaluation]) -> list[Column]:
    """A row for each k of each result."""
    counts = [(errors, result.tested) for result in results for errors in result.errors]
    wrong = _("{errors:,} of {tested:,}")
    return [
        (_("wrong"), [wrong.format(errors=errors, tested=tested) for errors, tested in counts]),
        (_("error rate"), [f"{errors / tested:.1%}" for errors, tested in counts]),
    ]


def _plan_parts(plan: Plan) -> list[str]:
    parts = [wording.plan_phrase(plan)]
    if plan.method in (Method.FOLDS, Method.HOLDOUT) and not plan.held:
        parts.append(_("seed {seed}").format(seed=plan.seed) if plan.shuffle else _("not shuffled"))
    return parts


def _curve(result: Evaluation) -> Table:
    columns = [
        ("k", [str(k) for k in result.ks]),
        *_wrong_columns([result]),
        (_("standard error"), [f"{spread:.1%}" for spread in result.standard_errors]),
    ]
    return Table.of(columns, np.flatnonzero(result.errors == result.errors.min()).tolist())
