"""The options that commands share. Their values make up a `Choices`.

Values are checked where Python's are, so that both say the same, and help needs no NumPy.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from knn_gui.messages import N_
from knn_gui.messages.text import comma_items

Function = TypeVar("Function", bound=Callable[..., Any])


def option(usage: str, help: str, *parameter: str, **more: Any) -> Callable[[Function], Function]:
    """An option written as in the help, such as "-o --output FILE". With no value it is a flag."""
    *names, value = usage.split()
    if "/--" in value:  # On or off, and None if neither is given.
        return click.option(value, *parameter, default=None, help=help)
    if value.startswith("-"):
        return click.option(value, *parameter, is_flag=True, help=help)
    return click.option(*names, *parameter, metavar=value, help=help, **more)


def _together(*options: Callable[[Function], Function]) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        for each in reversed(options):
            function = each(function)
        return function

    return decorate


def _queries(
    _context: object, _option: object, texts: tuple[str, ...]
) -> list[list[float | str] | Path] | None:
    return [_point(text) for text in texts] or None


def _point(text: str) -> list[float | str] | Path:
    """Words may be the values of categories, which only the data can tell."""
    items = comma_items(text.strip().strip("()[]"))
    try:
        return [float(item) for item in items]
    except ValueError:
        from knn_gui.files.source_kinds import holds_images

        return Path(text) if holds_images(text) or text.lower().endswith(".txt") else [*items]


def _columns(_context: object, _option: object, text: str | None) -> list[str] | None:
    return None if text is None else comma_items(text)


query_option = option(
    "--query X,Y",
    N_(
        "A point or an image file to classify, in place of the scene's queries. It can be repeated."
    ),
    "queries",
    multiple=True,
    callback=_queries,
)
k_option = option(
    "-k N", N_("How many neighbours vote. The default is the scene's, or 5."), type=int
)
all_vote_option = option(
    "--all-vote", N_("Let every feature vote, whichever a scene file or lesson chose.")
)
plane_option = option(
    "--plane NAME",
    N_("The cut through more than two features: pair, components, or close-up of the query."),
)
compare_option = option(
    "--compare NAME=LIST",
    N_("Panels side by side over k, metric, weights or scaling, such as k=1,15,101."),
)
json_option = option("--json", N_("Print the result as JSON."), "as_json")

# All of the classifier's settings but k.
setting_options = _together(
    option(
        "--metric NAME",
        N_(
            "The distance: euclidean (the default), manhattan, chebyshev, minkowski, cosine or "
            "mahalanobis."
        ),
    ),
    option(
        "--p P", N_("The power of minkowski distance, from 1 to 10. The default is 3."), type=float
    ),
    option("--weights NAME", N_("The votes: uniform (the default), or distance for 1 / distance.")),
    option("--scaling NAME", N_("How features are scaled: none (the default), minmax or zscore.")),
    option(
        "--ties NAME",
        N_(
            "Who wins a tied vote: nearest (the default), the class with the nearest point, "
            "or lowest, the first class in sorted order."
        ),
    ),
)

# How the error is measured.
plan_options = _together(
    option(
        "--leave-one-out",
        N_("Test each point on all the others. This is the default, unless a scene has its own."),
    ),
    option("--test FILE", N_("Test on this table, or folder or zip of images."), "second_table"),
    option("--test-labels FILE", N_("A second file, with the class of each row of the test.")),
    option("--test-column COLUMN", N_("Test on the rows that this column marks as the test.")),
    option("--folds N", N_("Test on N stratified folds."), type=int),
    option("--holdout SHARE", N_("Test on a share of the rows, such as 0.1."), type=float),
    option("--seed N", N_("How folds or a hold-out are drawn. The default is 0."), type=int),
    option("--no-shuffle", N_("Keep the rows in order: the first ones are held out.")),
)

# Which scene and columns of SOURCE to use, and how its table is written.
source_options = _together(
    option("--scene N", N_("Which scene of a lesson or scene file, counted from 1."), type=int),
    option(
        "--generate NAME=VALUE,...",
        N_(
            "Make generated data anew with another size, noise, classes, seed or shape, or with "
            "extra features: extra=100 adds noise, and extra_as=turned turns the plane instead."
        ),
    ),
    option("--label COLUMN", N_("The column of classes, by name or by number, counted from 1.")),
    option(
        "--features COLUMN,...",
        N_("The columns that vote, in the order in which a query gives them."),
        callback=_columns,
    ),
    option("--categories", N_("Let columns of text with few values vote too.")),
    option("--labels FILE", N_("A second file, with the class of each row.")),
    option("--names COLUMN", N_("The column that names the points, or none.")),
    option("--merge-case", N_("Merge labels that differ only by case.")),
    option("--image WxH", N_("Show rows as images of this size, such as 28x28, or none.")),
    option("--sheet NAME", N_("Which sheet of a workbook, table in a zip, or array.")),
    option("--header/--no-header", N_("Whether the first row of a table names its columns.")),
    option(
        "--totals/--no-totals", N_("Whether last rows that read as totals or means are left out.")
    ),
    option("--separator TEXT", N_("What parts a table's cells: one character, tab, space or gap.")),
    option("--decimal MARK", N_("The decimal mark: point or comma.")),
    option("--encoding NAME", N_("A table's encoding, such as utf-8 or gbk.")),
)
