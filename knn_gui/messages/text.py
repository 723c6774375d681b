"""Users' text in any script: made safe to show, cut short, or broken into lines."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

NAME_ROOM = 24
"""How many characters of a name fit in a label."""

UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029"  # Escapes for a terminal, and line ends.
    "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"  # Marks that turn the text after them round.
    "\ud800-\udfff\ufffe\uffff]"  # Not characters at all.
)
_HAN = "\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef"
_OPENING, _CLOSING = "（《「【“‘(", "，。、；：？！）》」】”’…,.;:?!)%"
_WHOLE = rf"\w+ [=≈] [^\s{_HAN}]+|[-−\d.]+, [-−\d.]+\)"
"""Such as "k = 3", or a pair of coordinates."""
# Chinese may break after any character, but punctuation stays with what it belongs to.
_WORD = re.compile(
    rf" *[{_OPENING}]*(?:{_WHOLE}|[{_HAN}]|[^ {_HAN}]+)[{_CLOSING}]*(?: ·)?", re.ASCII
)


def printable(text: str) -> str:
    r"""The text on one line, with a space for each such character.

    >>> printable("a\x1b[2J\u202eb")
    'a [2J b'
    """
    return UNPRINTABLE.sub(" ", text)


def shortened(text: str, room: int | None = NAME_ROOM) -> str:
    """A user's text on one line, without control characters, cut to `room` with an ellipsis.

    >>> shortened("Iris-versicolor", 10)
    'Iris-…olor'
    """
    text = printable(text)
    widths = [1 + (unicodedata.east_asian_width(character) in "WF") for character in text]
    if room is None or sum(widths) <= room:
        return text
    # Names often differ only at the end, so both ends stay.
    kept = max(min(room, len(text)) - 1, 2)
    while kept > 2 and sum(widths[: kept - kept // 2] + widths[-(kept // 2) :]) >= room:
        kept -= 1
    return f"{text[: kept - kept // 2]}…{text[-(kept // 2) :]}"


def comma_items(text: str) -> list[str]:
    """The items of a list with commas, which a Chinese keyboard types wide."""
    return [item.strip() for item in re.split("[,，]", text)]


def first_few(items: Sequence[str], most: int) -> list[str]:
    """No more than `most` items, and an ellipsis for any others."""
    return list(items) if len(items) <= most else [*items[:most], "…"]


def wrapped(text: str, width: float, width_of: Callable[[str], float]) -> list[str]:
    """`text` as lines no wider than `width`. Its own line breaks stay.

    >>> wrapped("The nearest points vote, with k = 3.", 32, len)
    ['The nearest points vote, with', 'k = 3.']
    >>> wrapped("", 32, len)
    []
    """
    lines = []
    for paragraph in text.splitlines():
        pieces = []
        for word in _WORD.findall(paragraph):
            # A word that is longer than a line breaks between its letters.
            pieces += [word] if width_of(word) <= width else list(word)
        lines += [line.removesuffix(" ·") for line in in_lines(pieces, width, width_of)]
    return lines


def in_lines(pieces: Iterable[str], width: float, width_of: Callable[[str], float]) -> list[str]:
    """As many pieces to a line as fit. One that starts a new line loses the space before it."""
    lines, used = [""], 0.0
    for piece in pieces:
        if lines[-1] and used + width_of(piece) > width:
            lines.append("")
            used, piece = 0.0, piece.lstrip()
        lines[-1] += piece
        used += width_of(piece)
    return lines


def in_two(header: str) -> str:
    """Broken at the space or underscore nearest its middle.

    >>> in_two("bill_length_mm").splitlines()
    ['bill_', 'length_mm']
    """
    breaks = [found.end() for found in re.finditer("[ _…](?=.)", header)]
    cut = min(breaks, key=lambda place: abs(2 * place - len(header)), default=0)
    return f"{header[:cut].rstrip()}\n{header[cut:]}" if cut else header
