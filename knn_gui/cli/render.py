"""`knn-gui render`."""

import atexit
import gc
from typing import Any

import click

from knn_gui.cli import options
from knn_gui.cli.command import COMMANDS, command
from knn_gui.cli.options import option
from knn_gui.cli.terminal import note, watched
from knn_gui.messages import N_, _

_REQUEST_OPTIONS = (
    "figure",
    "size",
    "preset",
    "transparent",
    "compare",
    "sweep",
    "pace",
    "draw_again",
)
_SCENE_OPTIONS = ("show", "hide", "caption", "step", "ask_first", "fold", "curve_k", "inverse_k")


@command(COMMANDS["render"], example="sample:moons -o moons.pdf --compare k=1,15,101")
@click.argument("source")
@option(
    "-o --output FILE", N_("The figure. Its name ends in .png, .svg, .pdf or .gif."), required=True
)
@option("--size WxH", N_("In pixels, such as 1600x1200. A vector file has 200 to the inch."))
@option("--preset NAME", N_("The look: paper (the default), slide, greyscale or dark."))
@option("--transparent", N_("Leave out the background."))
@option(
    "--figure NAME",
    N_(
        "What to draw: picture (the default), curve for the error against k, confusion for the "
        "confusion matrix, distances for those from the query, or as a GIF or PDF steps for the "
        "whole explanation and folds for each fold. Where rows are images, also neighbours or "
        "mistakes."
    ),
)
@option(
    "--show LAYER,...",
    N_(
        "Layers to add: shading, voronoi, grid, errors, curve, distances, truth, or any that "
        "--hide takes."
    ),
    multiple=True,
)
@option(
    "--hide LAYER,...",
    N_(
        "Layers to leave out: regions, points, neighbourhood, neighbours, ranks, names, queries, "
        "verdict, legend, or any that --show takes."
    ),
    multiple=True,
)
@option("--caption TEXT", N_("Words under the figure, in place of the scene's own."))
@option("--step N", N_("Show one step of the explanation, counted from 1."), type=int)
@option("--ask-first/--reveal", N_("Hide all that gives the answer away, or show it."))
@options.compare_option
@option("--sweep LIST", N_("A GIF with a frame for each k, such as 1..25."))
@option(
    "--draw-again N",
    N_("Draw generated data again N times, with ghosts of its boundaries. A GIF shows each."),
    type=int,
)
@option("--fold N", N_("Hold out one of the folds, counted from 1."), type=int)
@option("--curve-k RANGE", N_("The range of k on the error curve, such as 1..100."))
@option("--inverse-k/--plain-k", N_("Give the error curve an axis of 1/k, or of k."))
@option("--pace SECONDS", N_("How long each frame of a GIF stays."), type=float)
@option("--all-scenes", N_("A PDF with a page for each scene of a lesson."))
@options.query_option
@options.k_option
@options.setting_options
@options.all_vote_option
@options.plane_option
@options.plan_options
@options.source_options
def render(output: str, all_scenes: bool, **given: Any) -> None:
    from knn_gui.cli import figure_choices
    from knn_gui.cli.choices import Choices
    from knn_gui.figures import export
    from knn_gui.figures.export.options.request import Format, Request
    from knn_gui.files.disk import check_not_input

    # Python's last sweep through matplotlib's and numba's objects would take a quarter of the run.
    atexit.register(gc.freeze)
    asked = {name: given.pop(name) for name in _REQUEST_OPTIONS}
    shown = {name: given.pop(name) for name in _SCENE_OPTIONS}
    choices = Choices(**given)
    request = Request.checked(Format.of(output), **asked)
    figure_choices.check_they_apply(choices, request, all_scenes)
    check_not_input(output, *choices.inputs)

    lesson = figure_choices.chosen_scenes(
        choices, request, all_scenes, shown["show"], shown["fold"]
    )
    with watched(_("Drawing")) as progress:
        advice = export.render(lesson, output, **asked, **shown, progress=progress)
    if advice:
        note(advice)
