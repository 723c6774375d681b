"""`knn-gui worksheet`."""

from knn_gui.cli.command import COMMANDS, command
from knn_gui.cli.options import option
from knn_gui.cli.terminal import note, watched
from knn_gui.messages import N_, _
from knn_gui.teaching.worksheet import DEFAULT_QUESTIONS


@command(COMMANDS["worksheet"], example="-o sheet.pdf --key key.pdf --seed 7")
@option("-o --output SHEET.pdf", N_("The worksheet."), required=True)
@option("--key KEY.pdf", N_("The answers, with the working."), required=True)
@option(
    "--seed N", N_("The same seed gives the same questions. The default is 0."), type=int, default=0
)
@option(
    "--questions N",
    N_("How many questions, at two a page. The default is 6."),
    type=int,
    default=DEFAULT_QUESTIONS,
)
def worksheet(output: str, key: str, seed: int, questions: int) -> None:
    from knn_gui.figures.export.worksheet import write_worksheet

    with watched(_("Making the worksheet")) as progress:
        write_worksheet(output, key, seed=seed, questions=questions, progress=progress)
    note(_("Wrote the worksheet to {sheet} and its key to {key}.").format(sheet=output, key=key))
