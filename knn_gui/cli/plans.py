"""Which test the options ask for."""

from typing import Any

from knn_gui.cli.choices import Choices
from knn_gui.core.splits import Method, Plan
from knn_gui.files.sources import Opened
from knn_gui.messages import KnnError, _, listed
from knn_gui.scene import wording
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.edits import set_plan
from knn_gui.scene.scene import Scene


def chosen_method(choices: Choices) -> dict[str, Any]:
    """The changes to a scene's plan; none if no test is named."""
    plans: dict[str, dict[str, Any]] = {}
    if choices.leave_one_out:
        plans["--leave-one-out"] = {"method": Method.LEAVE_ONE_OUT}
    if choices.second_table is not None:
        plans["--test"] = {"method": Method.FILE}
    if choices.folds is not None:
        plans["--folds"] = {"method": Method.FOLDS, "folds": choices.folds}
    if choices.holdout is not None:
        plans["--holdout"] = {"method": Method.HOLDOUT, "fraction": choices.holdout}
    if len(plans) > 1:
        headline = _("These are different tests: {options}.").format(options=listed(plans))
        raise KnnError(headline, _("Give only one."))
    return next(iter(plans.values()), {})


def planned(choices: Choices, opened: Opened, method: dict[str, Any]) -> tuple[Scene, int]:
    """The scene under the test that was chosen, and how many rows of a test file were skipped."""
    scene = set_plan(opened.scene, **method)
    scene = set_plan(scene, **chosen_order(scene.plan, choices.seed, choices.no_shuffle))
    if choices.second_table is None:
        return scene, 0
    from knn_gui.cli.second_table import with_test_rows

    return with_test_rows(choices, opened)


def chosen_order(plan: Plan, seed: int | None, no_shuffle: bool) -> dict[str, Any]:
    """The changes to how a plan draws its rows."""
    if seed is None and not no_shuffle:
        return {}
    if seed is not None and no_shuffle:
        raise KnnError(
            _("--seed shuffles the rows, and --no-shuffle does not."), _("Give only one.")
        )
    if plan.method not in (Method.FOLDS, Method.HOLDOUT):
        raise KnnError(
            _("{option} does not apply to this test ({method}), which draws no rows.").format(
                option="--no-shuffle" if no_shuffle else "--seed", method=wording.plan_phrase(plan)
            ),
            _("Leave it out, or test with --folds or --holdout."),
        )
    return {"shuffle": False} if no_shuffle else {"shuffle": True, "seed": seed}


def check_testable(analysis: Analysis) -> None:
    scene = analysis.scene
    if analysis.testable_k:
        return
    if scene.plan.method is Method.FILE and not scene.test_data:
        raise KnnError(_("There are no rows to test."), _("Choose a test file with rows."))
    headline = _("There are too few points ({count}) for this test ({method}).")
    raise KnnError(
        headline.format(count=len(scene.data), method=wording.plan_phrase(scene.plan)),
        _("Add points, or test another way."),
    )
