"""From the words that were typed to a command, and from its end to an exit code."""

import io
import os
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module

import click

from knn_gui.cli.command import COMMANDS, PROGRAM
from knn_gui.cli.terminal import interruptible, note
from knn_gui.messages import LANGUAGES, Cancelled, KnnError, _, listed, set_language

BAD_INPUT = 2
# What a shell reports for a program that the signal itself ended.
INTERRUPTED, BROKEN_PIPE = 130, 141
_SHARED_MODULES = {"samples": "listings", "lessons": "listings"}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run `knn-gui`, and return its exit code."""
    # Under pythonw, or with the stream closed, there is no standard output.
    sys.stdout = sys.stdout or io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with interruptible():
            return _run(_without_language(sys.argv[1:] if arguments is None else arguments))
    except click.exceptions.Exit as request:
        return request.exit_code
    except click.UsageError as error:
        return _refuse(_explained(error))
    except KnnError as error:
        return _refuse(error)
    except MemoryError:
        return _refuse(KnnError(_("The memory ran out."), _("Use fewer rows or fewer features.")))
    except (KeyboardInterrupt, Cancelled):
        note(_("Cancelled."))
        return INTERRUPTED
    except BrokenPipeError:
        _drop_unwritten_output()
        return BROKEN_PIPE
    except OSError as error:
        # Files explain their own failures, so this is most likely a redirection to a full disk.
        _drop_unwritten_output()
        headline = _("The command could not finish: {reason}.")
        remedy = _("Check the place that its output goes to.")
        return _refuse(KnnError(headline.format(reason=error.strerror or error), remedy))


def _run(words: list[str]) -> int:
    if words and words[0] in COMMANDS:
        name, *words = words
        called = f"{PROGRAM} {name}"
    else:
        _check_for_mistyped_command(words)
        name, called = "window", PROGRAM
    module = import_module(f"knn_gui.cli.{_SHARED_MODULES.get(name, name)}")
    command: click.Command = getattr(module, name)
    with command.make_context(called, words) as context:
        exit_code: int | None = command.invoke(context)
    # Flushed here, where a failure can still be explained.
    click.echo(nl=False)
    return exit_code or 0


def _without_language(arguments: Sequence[str]) -> list[str]:
    """Obey --lang before anything else, since help and errors are said in that language."""
    kept, words = [], iter(arguments)
    for word in words:
        option, equals, value = word.partition("=")
        if word == "--":
            kept += [word, *words]
        elif option != "--lang":
            kept.append(word)
        elif (code := value if equals else next(words, "")) in LANGUAGES:
            set_language(code)
        elif not code:
            raise click.BadOptionUsage(option, "")
        else:
            raise KnnError(
                _("“{value}” is not a choice for {name}.").format(value=code, name=option),
                _("Choose one of: {choices}.").format(choices=listed(LANGUAGES)),
            )
    return kept


def _check_for_mistyped_command(words: Sequence[str]) -> None:
    if not words or not words[0].isalpha() or os.path.lexists(words[0]):
        return
    from knn_gui.files.samples import SAMPLES

    word = words[0]
    guesses = get_close_matches(word.lower(), COMMANDS, n=1)
    if word in SAMPLES:
        guesses = [f"sample:{word}"]
    remedy = _("Did you mean {guess}?") if guesses else _("The commands are: {commands}.")
    raise KnnError(
        _("There is no command or file “{name}”.").format(name=word),
        remedy.format(guess="".join(guesses), commands=listed(COMMANDS)),
    )


def _refuse(error: KnnError) -> int:
    note(_("Error: {headline}").format(headline=error.headline))
    if error.remedy:
        note(error.remedy)
    return BAD_INPUT


def _drop_unwritten_output() -> None:
    """Python would try to write it again on the way out, and complain."""
    if sys.__stdout__ and sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())


def _explained(error: click.UsageError) -> KnnError:
    """click's complaint as a cause and a remedy, in the language in use."""
    called = error.ctx.command_path if error.ctx else PROGRAM
    see_help = _("See {command} --help.").format(command=called)
    if isinstance(error, click.NoSuchOption):
        headline = _("{command} has no option {option}.")
        guess = _("Did you mean {guess}?").format(guess=listed(error.possibilities or ()))
        return KnnError(
            headline.format(command=called, option=error.option_name),
            guess if error.possibilities else see_help,
        )
    if isinstance(error, click.BadOptionUsage):
        headline = _("The option {option} lacks its value, or has one too many.")
        return KnnError(headline.format(option=error.option_name), see_help)
    if not isinstance(error, click.BadParameter) or error.param is None:
        return KnnError(error.format_message(), see_help)
    parameter = error.param
    is_option = isinstance(parameter, click.Option)
    name = "/".join(parameter.opts) if is_option else parameter.human_readable_name
    if isinstance(error, click.MissingParameter):
        return KnnError(_("{name} is missing.").format(name=name), see_help)
    headline = _("The value of {option} cannot be used.").format(option=name)
    return KnnError(headline, _wanted(parameter.type) or error.message)


def _wanted(kind: object) -> str | None:
    if isinstance(kind, click.Choice):
        choices = listed(map(str, kind.choices))
        return _("Choose one of: {choices}.").format(choices=choices)
    if kind is click.INT:
        return _("Give a whole number.")
    return _("Give a number.") if kind is click.FLOAT else None
