"""A scene file's JSON to values, refusing what the parser would let pass."""

import itertools
import json
from typing import NoReturn

from knn_gui.messages import Progress, _, unwatched

FORMAT = "knn-gui"
VERSION = 2
BATCH_VALUES = 30_000


class Damaged(Exception):
    """What is wrong with a file, as a sentence."""


def parse(text: bytes, progress: Progress = unwatched) -> object:
    """The file's values. orjson cannot be cancelled, and takes a repeated key without a word."""
    values, counter = text.count(b",") + 1, itertools.count(1)

    def number(digits: str) -> float:
        if (count := next(counter)) % BATCH_VALUES == 0:
            progress(count / values)
        return float(digits)

    def whole_number(digits: str) -> int | float:
        # Python refuses to make an int of thousands of digits, and nothing here needs one.
        value = number(digits)
        return int(digits) if len(digits) < 100 else value

    try:
        return json.loads(
            text.decode("utf-8-sig"),
            parse_float=number,
            parse_int=whole_number,
            parse_constant=_no_number,
            object_pairs_hook=_without_repeats,
        )
    except json.JSONDecodeError as error:
        problem = _("Line {line} is not valid JSON, or is cut short.").format(line=error.lineno)
        raise Damaged(problem) from None
    except UnicodeDecodeError:
        raise Damaged(_("It is not UTF-8 text.")) from None
    except RecursionError:
        raise Damaged(_("Its brackets are nested too deeply.")) from None


def _no_number(word: str) -> NoReturn:
    raise Damaged(_("It holds NaN or Infinity, where a finite number should be."))


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members: dict[str, object] = {}
    for key, value in pairs:
        if key in members:
            raise Damaged(_("The key {key} is given twice.").format(key=json.dumps(key[:40])))
        members[key] = value
    return members
