"""Breaking text into lines, in any script. The caller says how wide a piece of text is."""

import re
from collections.abc import Callable, Iterable

_HAN = "\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef"
_OPENING, _CLOSING = "（《「【“‘(", "，。、；：？！）》」】”’…,.;:?!)%"
_WHOLE = rf"\w+ [=≈] [^\s{_HAN}]+|[-−\d.]+, [-−\d.]+\)"
"""Such as "k = 3", or a pair of coordinates."""
# Chinese may break after any character, but punctuation stays with what it belongs to.
_WORD = re.compile(
    rf" *[{_OPENING}]*(?:{_WHOLE}|[{_HAN}]|[^ {_HAN}]+)[{_CLOSING}]*(?: ·)?", re.ASCII
)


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
