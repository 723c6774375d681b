"""JSON text to values, leaving long lists of rows to be parsed a batch at a time.

A point takes about ten times as much memory in Python lists as in an array, so a large file is
never parsed whole.
"""

import codecs
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NoReturn

from knn_gui.messages import Progress, _, unwatched

FORMAT = "knn-gui"
VERSION = 2
BATCH_VALUES = 30_000

_MOST_VALUES_AT_ONCE = 5_000_000
_GAP = rb"[ \t\r\n]*+"
_ROW = rb'\[[^][{"]*+(?:"[^"\\]*+(?:\\.[^"\\]*+)*+"[^][{"]*+)*+\]'
_NEXT_ROW = rb"(?:%b,%b%b)" % (_GAP, _GAP, _ROW)
_LIST_START = re.compile(rb'"(?:points|queries)"%b:%b(\[)%b(%b)?' % (_GAP, _GAP, _GAP, _ROW))
_MORE_ROWS = re.compile(rb"%b{1,1000}+" % _NEXT_ROW)
_LIST_END = re.compile(rb"%b\]" % _GAP)


class Damaged(Exception):
    """What is wrong with a file, as a sentence."""


@dataclass(frozen=True)
class RowList:
    """A list of flat lists, not yet parsed."""

    text: bytes
    start: int
    end: int

    def batches(self, width: int) -> Iterator[tuple[list[list[Any]], float]]:
        """Rows of about `width` values, with numbers as floats, and the share of the file read."""
        pattern = re.compile(rb"%b%b{0,%d}+" % (_ROW, _NEXT_ROW, BATCH_VALUES // width))
        for batch in pattern.finditer(self.text, self.start + 1, self.end):
            try:
                rows = _loads(b"[%b]" % batch[0], parse_int=float, parse_constant=_no_number)
            except json.JSONDecodeError as error:
                raise _syntax_error(
                    error.lineno + self.text.count(b"\n", 0, batch.start())
                ) from None
            yield rows, batch.end() / len(self.text)


def parse(text: bytes, progress: Progress = unwatched) -> object:
    """The file's values, with a `RowList` for each list of points or queries."""
    lists = list(_row_lists(text, progress))
    pieces, done = [], 0
    for rows in lists:
        # NaN is not JSON, so it is free to hold the place. Later lines keep their numbers.
        pieces += [text[done : rows.start], b"NaN", b"\n" * text.count(b"\n", rows.start, rows.end)]
        done = rows.end
    outline = b"".join([*pieces, text[done:]]).removeprefix(codecs.BOM_UTF8)
    waiting = iter(lists)
    try:
        return _loads(outline, _whole_number, lambda word: next(waiting, None) or _no_number(word))
    except json.JSONDecodeError as error:
        raise _syntax_error(error.lineno) from None


def _row_lists(text: bytes, progress: Progress) -> Iterator[RowList]:
    position = 0
    while start := _LIST_START.search(text, position):
        position = start.end()
        while start[2] and (more := _MORE_ROWS.match(text, position)):
            progress(0.0)
            position = more.end()
        if end := _LIST_END.match(text, position):
            yield RowList(text, start.start(1), end.end())


def _loads(
    text: bytes, parse_int: Callable[[str], object], parse_constant: Callable[[str], object]
) -> Any:
    if text.count(b",") > _MOST_VALUES_AT_ONCE:
        raise Damaged(_("It is cut short, or its long lists are not lists of points."))
    try:
        return json.loads(
            text.decode(),
            parse_int=parse_int,
            parse_constant=parse_constant,
            object_pairs_hook=_without_repeats,
        )
    except UnicodeDecodeError:
        raise Damaged(_("It is not UTF-8 text.")) from None
    except RecursionError:
        raise Damaged(_("Its brackets are nested too deeply.")) from None


def _whole_number(digits: str) -> int | float:
    """Python refuses to make an int of thousands of digits, and nothing here needs one."""
    return int(digits) if len(digits) < 100 else float(digits)


def _no_number(word: str) -> NoReturn:
    raise Damaged(_("It holds NaN or Infinity, where a finite number should be."))


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members: dict[str, object] = {}
    for key, value in pairs:
        if key in members:
            raise Damaged(_("The key {key} is given twice.").format(key=json.dumps(key[:40])))
        members[key] = value
    return members


def _syntax_error(line: int) -> Damaged:
    return Damaged(_("Line {line} is not valid JSON, or is cut short.").format(line=line))
