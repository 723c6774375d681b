"""`knn-gui classify`."""

from typing import Any

import click

from knn_gui.cli import options
from knn_gui.cli.command import COMMANDS, command
from knn_gui.cli.options import option
from knn_gui.cli.terminal import note
from knn_gui.messages import N_, KnnError, _, ngettext

_NOT_CSV = (".xlsx", ".xls", ".ods", ".json", ".png", ".svg", ".pdf", ".gif")


@command(COMMANDS["classify"], example="sample:four-points --query 1.1,0.3 -k 3")
@click.argument("source")
@options.query_option
@option(
    "--queries FILE",
    N_("A table, or images, to classify. The result is CSV, with a row for each."),
    "second_table",
)
@option("-o --output OUT.csv", N_("Write the predictions to a CSV file."))
@option("--explain", N_("Work out each vote step by step, with NumPy."))
@options.json_option
@options.k_option
@options.setting_options
@options.source_options
def classify(output: str | None, explain: bool, as_json: bool, **given: Any) -> None:
    from knn_gui.cli import votes
    from knn_gui.cli.choices import Choices, analysed, capped_k
    from knn_gui.files.disk import check_not_input

    choices = Choices(**given)
    if choices.queries and choices.second_table is not None:
        raise KnnError(_("--query and --queries both give the queries."), _("Give only one."))
    if output is not None and output.lower().endswith(_NOT_CSV):
        headline = _("Predictions are written as CSV, which {path} is not named for.")
        raise KnnError(headline.format(path=output), _("Give a name that ends in .csv."))
    as_csv = output is not None or (choices.second_table is not None and not as_json)
    if explain and as_csv and not as_json:
        remedy = _("Add --json, or give the points with --query and leave out -o.")
        raise KnnError(_("CSV has no room for the steps of --explain."), remedy)
    opened = choices.open(pictured=False)
    if output is not None:
        check_not_input(output, *choices.inputs)
    queries = votes.chosen_queries(choices, opened)
    analysis = analysed(opened.scene)

    capped_k(opened.scene, opened.scene.voter_count)
    if held := len(opened.scene.data) - opened.scene.voter_count:
        sentence = ngettext(
            "The scene holds out {count:,} point, which does not vote.",
            "The scene holds out {count:,} points, which do not vote.",
            held,
        )
        note(sentence.format(count=held))
    if as_csv:
        votes.write_csv(analysis, queries, output)
    if as_json:
        votes.print_as_json(analysis, queries, opened.skipped_rows, explain)
    elif not as_csv:
        votes.print_as_text(analysis, queries, explain)
