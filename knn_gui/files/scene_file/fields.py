"""A scene file's JSON as values that know their place, and are given only as the kind asked for."""

import itertools
import json
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NoReturn, TypeVar

from knn_gui.core import limits
from knn_gui.messages import KnnError, Progress, _, listed, unwatched

FORMAT = "knn-gui"
VERSION = 2
BATCH_VALUES = 30_000

_PIECE = 1 << 24
_LISTS = '"points"', '"queries"'
_Choice = TypeVar("_Choice", bound=StrEnum)
_SURROGATE = re.compile("[\ud800-\udfff]")


class Damaged(Exception):
    """What is wrong with a file, as a sentence."""


def parse(data: bytes | memoryview, progress: Progress = unwatched) -> object:
    """The file's values. orjson cannot be cancelled, and takes a repeated key without a word."""
    try:
        text = str(data, "utf-8-sig")
    except UnicodeDecodeError:
        raise Damaged(_("It is not UTF-8 text.")) from None
    del data
    _check_rows(text, progress)
    values, counter = _count(",", text, progress) + 1, itertools.count(1)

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
            text,
            parse_float=number,
            parse_int=whole_number,
            parse_constant=_no_number,
            object_pairs_hook=_without_repeats,
        )
    except json.JSONDecodeError as error:
        problem = _("Line {line} is not valid JSON, or is cut short.").format(line=error.lineno)
        raise Damaged(problem) from None
    except RecursionError:
        raise Damaged(_("Its brackets are nested too deeply.")) from None


def _check_rows(text: str, progress: Progress) -> None:
    """Parsed rows take ten times an array's memory, so a file far past the limit stops here."""
    most, rows = limits.MAX_ROWS, _count("],", text, progress) / 2
    if rows > most and rows > most * sum(_count(key, text, progress) for key in _LISTS):
        raise Damaged(_("It has more rows than the limit of {limit:,}.").format(limit=most))


def _count(word: str, text: str, progress: Progress) -> int:
    found = 0
    for start in range(0, len(text), _PIECE):
        progress(0.0)
        found += text.count(word, start, start + _PIECE + len(word) - 1)
    return found


def _no_number(word: str) -> NoReturn:
    raise Damaged(_("It holds NaN or Infinity, where a finite number should be."))


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members: dict[str, object] = {}
    for key, value in pairs:
        if key in members:
            raise Damaged(_("The key {key} is given twice.").format(key=json.dumps(key[:40])))
        members[key] = value
    return members


@dataclass(frozen=True)
class Field:
    value: object
    place: str
    """Such as scenes[0].settings.k."""

    def __bool__(self) -> bool:
        """Whether it is given. A null is as good as a key left out."""
        return self.value is not None

    def __getitem__(self, key: str) -> "Field":
        return Field(self._members().get(key), f"{self.place}.{key}".lstrip("."))

    def given(self) -> list[str]:
        """The keys of an object, with those whose value is null."""
        return [Field(key, self.place).text() for key in self._members()]

    def allow(self, *keys: str) -> None:
        """Refuse other keys, since a mistyped one would otherwise change nothing, unnoticed."""
        for key in self._members():
            if key not in keys:
                sentence = _("The key {key} is not one of: {choices}.")
                self.refuse(sentence.format(key=json.dumps(key[:40]), choices=listed(keys)))

    def items(self) -> list["Field"]:
        if not isinstance(self.value, list):
            self.refuse(_("A list is needed."))
        return [Field(item, f"{self.place}[{index}]") for index, item in enumerate(self.value)]

    def exactly(self, count: int) -> list["Field"]:
        """The items of a list that must have so many."""
        if len(self.items()) != count:
            self.refuse(_("A list of {count} items is needed.").format(count=count))
        return self.items()

    def rows(self) -> list[list[Any]]:
        if not isinstance(self.value, list) or not set(map(type, self.value)) <= {list}:
            self.refuse(_("A list of rows is needed, each a flat list of values."))
        return self.value

    def text(self) -> str:
        if not isinstance(self.value, str):
            self.refuse(_("Text is needed."))
        if _SURROGATE.search(self.value):
            self.refuse(_("The text holds half of a Unicode character."))
        return self.value

    def texts(self) -> list[str]:
        texts: list[Any] = self.value if isinstance(self.value, list) else [None]
        if set(map(type, texts)) <= {str} and not _SURROGATE.search("".join(texts)):
            return texts
        return [item.text() for item in self.items()]

    def flag(self) -> bool:
        if not isinstance(self.value, bool):
            self.refuse(_("Either true or false is needed."))
        return self.value

    def number(self) -> float:
        value = self.value
        if isinstance(value, bool) or not isinstance(value, int | float) or abs(value) > 1.7e308:
            self.refuse(_("A finite number is needed."))
        return float(value)

    def whole(self) -> int:
        if isinstance(self.value, bool) or not isinstance(self.value, int):
            self.refuse(_("A whole number is needed."))
        return self.value

    def index(self, count: int) -> int:
        """A place among `count` things, counted from 0."""
        if count == 0:
            self.refuse(_("There is nothing for it to refer to."))
        if not 0 <= self.whole() < count:
            self.refuse(_("A number from 0 to {last} is needed.").format(last=count - 1))
        return self.whole()

    def indexes(self, count: int) -> list[int]:
        """One or more different places among `count` things."""
        places = self.value if isinstance(self.value, list) else []
        # A long list is looked at item by item only to say which one is at fault.
        if not (set(map(type, places)) == {int} and 0 <= min(places) <= max(places) < count):
            places = [item.index(count) for item in self.items()]
        if not places:
            self.refuse(_("At least one is needed."))
        self.check_distinct(places)
        return places

    def choice(self, kind: type[_Choice]) -> _Choice:
        if self.value not in list(kind):
            self.refuse(_("Choose one of: {choices}.").format(choices=listed(kind)))
        return kind(self.text())

    def check_distinct(self, values: Collection[object]) -> None:
        if len(set(values)) < len(values):
            self.refuse(_("An item is given twice."))

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Lays at this place what the rest of the program refuses."""
        try:
            yield
        except KnnError as error:
            self.refuse(str(error))

    def refuse(self, problem: str) -> NoReturn:
        sentence = _("At {place}: {problem}").format(place=self.place, problem=problem)
        raise Damaged(sentence if self.place else problem)

    def _members(self) -> dict[str, object]:
        if self.value is None:
            return {}
        if not isinstance(self.value, dict):
            self.refuse(_("An object in braces is needed."))
        return self.value
