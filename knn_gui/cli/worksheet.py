"""`knn-gui worksheet`."""

import click

from knn_gui.cli.command import COMMANDS, command
from knn_gui.cli.terminal import note, watched
from knn_gui.messages import N_, _
from knn_gui.teaching.worksheet import DEFAULT_QUESTIONS


@command(COMMANDS["worksheet"], example="-o sheet.pdf --key key.pdf --seed 7")
@click.option("-o", "--output", required=True, metavar="SHEET.pdf", help=N_("The worksheet."))
@click.option("--key", required=True, metavar="KEY.pdf", help=N_("The answers, with the working."))
@click.option(
    "--seed",
    type=int,
    default=0,
    metavar="N",
    help=N_("The same seed gives the same questions. The default is 0."),
)
@click.option(
    "--questions",
    type=int,
    default=DEFAULT_QUESTIONS,
    metavar="N",
    help=N_("How many questions, at two a page. The default is 6."),
)
def worksheet(output: str, key: str, seed: int, questions: int) -> None:
    from knn_gui.figures.export.worksheet import write_worksheet

    with watched(_("Making the worksheet")) as progress:
        write_worksheet(output, key, seed=seed, questions=questions, progress=progress)
    note(_("Wrote the worksheet to {sheet} and its key to {key}.").format(sheet=output, key=key))
