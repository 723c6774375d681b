"""The options that commands share. Their values make up a `Choices`.

Values are checked where Python's are, so that both say the same, and help needs no NumPy.
"""

import re
from collections.abc import Callable
from typing import Any, TypeVar

import click

from knn_gui.messages import N_, KnnError, _

Function = TypeVar("Function", bound=Callable[..., Any])


def _comma_items(text: str) -> list[str]:
    """The items of a list with commas, which a Chinese keyboard types wide."""
    return [item.strip() for item in re.split("[,，]", text)]


def _together(*options: Callable[[Function], Function]) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def _queries(_context: object, _option: object, texts: tuple[str, ...]) -> list[list[float]] | None:
    return [_point(text) for text in texts] or None


def _point(text: str) -> list[float]:
    try:
        return [float(value) for value in _comma_items(text.strip().strip("()[]"))]
    except ValueError:
        raise KnnError(
            _("“{text}” is not a query.").format(text=text),
            _("Give numbers with commas between them, such as --query 1.1,0.3."),
        ) from None


def _columns(_context: object, _option: object, text: str | None) -> list[str] | None:
    return None if text is None else _comma_items(text)


query_option = click.option(
    "--query",
    "queries",
    metavar="X,Y",
    multiple=True,
    callback=_queries,
    help=N_("A point to classify, in place of the scene's queries. It can be repeated."),
)
k_option = click.option(
    "-k",
    type=int,
    metavar="N",
    help=N_("How many neighbours vote. The default is the scene's, or 5."),
)
all_vote_option = click.option(
    "--all-vote",
    is_flag=True,
    help=N_("Let every feature vote, whichever a scene file or lesson chose."),
)
json_option = click.option("--json", "as_json", is_flag=True, help=N_("Print the result as JSON."))

# All of the classifier's settings but k.
setting_options = _together(
    click.option(
        "--metric",
        metavar="NAME",
        help=N_("The distance: euclidean (the default), manhattan, chebyshev or minkowski."),
    ),
    click.option(
        "--p",
        type=float,
        metavar="P",
        help=N_("The power of minkowski distance, from 1 to 10. The default is 3."),
    ),
    click.option(
        "--weights",
        metavar="NAME",
        help=N_("The votes: uniform (the default), or distance for 1 / distance."),
    ),
    click.option(
        "--scaling",
        metavar="NAME",
        help=N_("How features are scaled: none (the default), minmax or zscore."),
    ),
    click.option(
        "--ties",
        metavar="NAME",
        help=N_(
            "Who wins a tied vote: nearest (the default), the class with the nearest point, "
            "or lowest, the first class in sorted order."
        ),
    ),
)

# How the error is measured.
plan_options = _together(
    click.option(
        "--leave-one-out",
        is_flag=True,
        help=N_(
            "Test each point on all the others. This is the default, unless a scene has its own."
        ),
    ),
    click.option(
        "--test", "second_table", metavar="FILE", help=N_("Test on the rows of this table.")
    ),
    click.option("--folds", type=int, metavar="N", help=N_("Test on N stratified folds.")),
    click.option(
        "--holdout",
        type=float,
        metavar="SHARE",
        help=N_("Test on a share of the rows, such as 0.1."),
    ),
    click.option(
        "--seed",
        type=int,
        metavar="N",
        help=N_("How folds or a hold-out are drawn. The default is 0."),
    ),
    click.option(
        "--no-shuffle",
        is_flag=True,
        help=N_("Keep the rows in order: the first ones are held out."),
    ),
)

# Which scene and columns of SOURCE to use, and how its table is written.
source_options = _together(
    click.option(
        "--scene",
        type=int,
        metavar="N",
        help=N_("Which scene of a lesson or scene file, counted from 1."),
    ),
    click.option(
        "--label",
        metavar="COLUMN",
        help=N_("The column of classes, by name or by number, counted from 1."),
    ),
    click.option(
        "--features",
        metavar="COLUMN,...",
        callback=_columns,
        help=N_("The columns that vote, in the order in which a query gives them."),
    ),
    click.option("--merge-case", is_flag=True, help=N_("Merge labels that differ only by case.")),
    click.option("--sheet", metavar="NAME", help=N_("Which sheet of a workbook.")),
    click.option(
        "--header/--no-header",
        default=None,
        help=N_("Whether the first row of a table names its columns."),
    ),
    click.option(
        "--totals/--no-totals",
        default=None,
        help=N_("Whether last rows that read as totals or means are left out."),
    ),
    click.option(
        "--separator",
        metavar="TEXT",
        help=N_("What parts a table's cells: one character, tab, space or gap."),
    ),
    click.option("--decimal", metavar="MARK", help=N_("The decimal mark: point or comma.")),
    click.option(
        "--encoding", metavar="NAME", help=N_("A table's encoding, such as utf-8 or gbk.")
    ),
)
