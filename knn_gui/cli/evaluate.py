"""`knn-gui evaluate`."""

from typing import Any

import click

from knn_gui.cli import options
from knn_gui.cli.command import COMMANDS, command
from knn_gui.cli.options import option
from knn_gui.cli.terminal import watched
from knn_gui.messages import N_, _


@command(COMMANDS["evaluate"], example="sample:wine -k 1..25 --scaling zscore")
@click.argument("source")
@option(
    "-k LIST",
    N_("The k to test, such as 3, 1,3,7 or 1..25. The default is the scene's, or 5."),
    "ks",
)
@options.plan_options
@option("--truth", N_("Of generated data: the error on its whole distribution, and Bayes's."))
@options.json_option
@options.setting_options
@options.source_options
def evaluate(ks: str | None, truth: bool, as_json: bool, **given: Any) -> None:
    from knn_gui.cli import error_rates, plans
    from knn_gui.cli.choices import Choices, analysed, capped_k
    from knn_gui.core.settings import k_values
    from knn_gui.core.splits import Method
    from knn_gui.scene.edits import set_settings
    from knn_gui.scene.wording import check_testable

    choices = Choices(**given)
    wanted = None if ks is None else k_values(ks)
    method = plans.chosen_method(choices, truth)
    opened = choices.open(pictured=False)
    scene, untested = plans.planned(choices, opened, method)
    # The offer of scaling quotes errors, which must be those of the k that was asked for.
    analysis = analysed(set_settings(scene, k=wanted[0]) if wanted and len(wanted) == 1 else scene)
    if truth:
        error_rates.print_truth(analysis, wanted or [capped_k(scene, scene.voter_count)], as_json)
        return
    check_testable(analysis)

    chosen = wanted or [capped_k(scene, analysis.testable_k)]
    by_fold = len(chosen) == 1 and scene.plan.method is Method.FOLDS
    job = analysis.evaluation_job("evaluate", chosen, keep_predictions=by_fold)
    with watched(_("Testing")) as progress:
        result = analysis.result(job, progress)
    if as_json:
        error_rates.print_as_json(scene, result, opened.skipped_rows, untested)
    else:
        error_rates.print_as_text(scene, result)
