"""The result of `evaluate`: as text and as JSON."""

from knn_gui.cli import reports
from knn_gui.cli.terminal import aligned, say
from knn_gui.core.evaluation import Evaluation
from knn_gui.core.splits import Method, Plan
from knn_gui.messages import _
from knn_gui.scene import wording
from knn_gui.scene.scene import Scene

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
    columns = (
        result.ks,
        result.errors,
        result.error_rates,
        result.standard_errors,
        result.confusions,
    )
    keys = "k", "errors", "error_rate", "standard_error", "confusion"
    entries = (
        {key: value.tolist() for key, value in zip(keys, values, strict=True)}
        for values in zip(*columns, strict=True)
    )
    members = {"method": plan.method, **details[plan.method], "tested": result.tested}
    reports.print_json(scene, skipped_rows, members, "results", entries)


def print_as_text(scene: Scene, result: Evaluation) -> None:
    k = int(result.ks[0]) if len(result.ks) == 1 else None
    test = _("Test: {method}").format(method=" · ".join(_plan_parts(scene.plan)))
    say([*reports.heading(scene, k), test, ""])
    if k is None:
        say(_curve(result))
        return
    say([wording.error_phrase(result), ""])
    say(
        _matrix(scene, result, k)
        if len(scene.data.names) <= _WIDEST_MATRIX
        else _mistakes(scene, result, k)
    )


def _plan_parts(plan: Plan) -> list[str]:
    parts = [wording.plan_phrase(plan)]
    if plan.method in (Method.FOLDS, Method.HOLDOUT) and not plan.held:
        parts.append(_("seed {seed}").format(seed=plan.seed) if plan.shuffle else _("not shuffled"))
    return parts


def _curve(result: Evaluation) -> list[str]:
    rows = [["k", _("wrong"), _("error rate"), _("standard error"), ""]]
    lowest = result.errors.min()
    for k, errors, rate, spread in zip(
        result.ks, result.errors, result.error_rates, result.standard_errors, strict=True
    ):
        wrong = _("{errors:,} of {tested:,}").format(errors=errors, tested=result.tested)
        mark = _("lowest") if errors == lowest else ""
        rows.append([str(k), wrong, f"{rate:.1%}", f"{spread:.1%}", mark])
    return aligned(rows)


def _matrix(scene: Scene, result: Evaluation, k: int) -> list[str]:
    names = [wording.shortened(name) for name in scene.data.names]
    rows = [[name, *map(str, row)] for name, row in zip(names, result.confusion(k), strict=True)]
    return aligned([[_("true \\ predicted"), *names], *rows], left=(0,))


def _mistakes(scene: Scene, result: Evaluation, k: int) -> list[str]:
    """The commonest mistakes, where a whole matrix would not fit a terminal."""
    names, matrix = [wording.shortened(name) for name in scene.data.names], result.confusion(k)
    cells = [cell for cell in zip(*matrix.nonzero(), strict=True) if cell[0] != cell[1]]
    cells.sort(key=lambda cell: -int(matrix[cell]))
    rows = [[names[true], names[said], str(matrix[true, said])] for true, said in cells]
    table = aligned([[_("true"), _("predicted"), _("rows")], *rows[:_MISTAKES_SHOWN]], left=(0, 1))
    return [_("The commonest mistakes (--json has the whole matrix):"), *table] if rows else []
