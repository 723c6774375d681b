"""The table of commands, and click's Command with its help in the language in use.

To add a command, list it in `COMMANDS` and write a function of that name in a module of that
name, under `@command(...)`; `dispatch` lists the few that share a module. Mark help texts with
`N_`: they are translated when shown.
"""

from collections.abc import Callable, Sequence
from typing import Any

import click

from knn_gui.cli.terminal import width_of
from knn_gui.messages import LANGUAGES, N_, KnnError, _
from knn_gui.messages.text import wrapped

PROGRAM = "knn-gui"
COMMANDS = {
    "classify": N_("Classify queries, and show the neighbours that voted."),
    "evaluate": N_("Measure the error rate, for one k or many."),
    "render": N_("Make a figure: PNG, SVG, PDF or GIF."),
    "worksheet": N_("Make a printable worksheet and its answer key."),
    "samples": N_("List the sample data."),
    "lessons": N_("List the lessons."),
}
_TERM_ROOM = 22


class Command(click.Command):
    allow_extra_args = True

    def __init__(self, *args: Any, example: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.example = example

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if extra := super().parse_args(ctx, args):
            is_late = self.name == "window" and ctx.params["source"] in COMMANDS
            remedy = (
                _("Put the command first, before its options.")
                if is_late
                else _("Join a list with commas, and put quotes around a value with spaces.")
            )
            raise KnnError(_("“{word}” was not expected.").format(word=extra[0]), remedy)
        return extra

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Laid out here because click neither translates its headings nor wraps Chinese."""
        arguments = [p.make_metavar(ctx) for p in self.params if isinstance(p, click.Argument)]
        usage = " ".join([ctx.command_path, *arguments, "[OPTIONS]"])
        lines = [_("Usage: {usage}").format(usage=usage), ""]
        if self.help:
            lines += [*wrapped(_(self.help), formatter.width, width_of), ""]
        if any(parameter.name == "source" for parameter in self.params):
            about = _(
                "SOURCE is a table, a folder or zip of images, a scene file, sample:NAME or "
                "lesson:NAME."
            )
            lines += [*wrapped(about, formatter.width, width_of), ""]
        if self.name == "window":
            lines += [_("Commands, each with its own --help:")]
            lines += [*_definitions(list(COMMANDS.items()), formatter.width), ""]
        records = (parameter.get_help_record(ctx) for parameter in self.params)
        options = [
            (record[0], parameter.help)
            for parameter, record in zip(self.params, records, strict=True)
            if record and isinstance(parameter, click.Option) and parameter.help
        ]
        lines += [_("Options:"), *_definitions(options, formatter.width)]
        if self.example:
            lines += ["", _("Example:"), f"  {ctx.command_path} {self.example}"]
        formatter.write("\n".join(lines))


def command(help: str, example: str = "") -> Callable[[Callable[..., int | None]], Command]:
    """Make a command of a function, which may return an exit code. It gets --lang and --help."""

    def decorate(function: Callable[..., int | None]) -> Command:
        made = click.command(cls=Command, help=help, example=example, add_help_option=False)(
            function
        )
        # --lang is obeyed before click sees the line, and stands here to be listed.
        click.option(
            "--lang",
            metavar="|".join(LANGUAGES),
            expose_value=False,
            help=N_("The language. The default is the system's."),
        )(made)
        click.help_option("-h", "--help", help=N_("Show this help."))(made)
        return made

    return decorate


def _definitions(entries: Sequence[tuple[str, str]], width: int) -> list[str]:
    room = min(max(width_of(term) for term, _text in entries), _TERM_ROOM)
    lines = []
    for term, text in entries:
        said = wrapped(_(text), width - room - 4, width_of)
        if width_of(term) > room:
            said.insert(0, "")
        lines.append(f"  {term:{room}}  {said[0]}".rstrip())
        lines += [f"  {'':{room}}  {line}" for line in said[1:]]
    return lines
