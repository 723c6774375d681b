"""Measuring and wrapping text, in any script. Widths are in the unit of the font size."""

import re
from collections.abc import Iterator
from functools import lru_cache

from matplotlib.textpath import text_to_path

from knn_gui.figures.fonts import BASE_FAMILY, drawable, font_for
from knn_gui.scene.wording import shortened

MONOSPACE = "DejaVu Sans Mono"

_HAN = "\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef"
_OPENING, _CLOSING = "（《「【“‘(", "，。、；：？！）》」】”’…,.;:?!)%"
_WHOLE = rf"\w+ [=≈] [^\s{_HAN}]+|[-−\d.]+, [-−\d.]+\)"
"""Such as "k = 3", or a pair of coordinates."""
# Chinese may break after any character, but punctuation stays with what it belongs to.
_PIECE = re.compile(
    rf" *[{_OPENING}]*(?:{_WHOLE}|[{_HAN}]|[^ {_HAN}]+)[{_CLOSING}]*(?: ·)?", re.ASCII
)


def text_width(text: str, size: float, bold: bool = False, base: str = BASE_FAMILY) -> float:
    """The width of one line."""
    return size * _width(text, bold, base)


def wrapped(
    text: str, width: float, size: float, bold: bool = False, base: str = BASE_FAMILY
) -> list[str]:
    """`text` as lines no wider than `width`. Its own line breaks stay.

    >>> wrapped("The nearest points vote, with k = 3.", 130, 10)
    ['The nearest points vote,', 'with k = 3.']
    >>> wrapped("", 130, 10)
    []
    """
    lines = []
    for paragraph in drawable(text).splitlines():
        line, used = "", 0.0
        for piece in _pieces(paragraph, width / size, bold, base):
            if line and used + text_width(piece, size, bold, base) > width:
                lines.append(line.removesuffix(" ·"))
                line, used, piece = "", 0.0, piece.lstrip()
            line, used = line + piece, used + text_width(piece, size, bold, base)
        lines.append(line)
    return lines


def fitted(text: str, width: float, size: float, bold: bool = False) -> str:
    """`text` on one line no wider than `width`, with an ellipsis in place of what is left out."""
    room = min(2 * len(text), int(4 * width / size))
    while room > 3 and text_width(shortened(text, room), size, bold) > width:
        room -= 1 + room // 20
    return shortened(text, max(room, 3))


def _pieces(paragraph: str, widest: float, bold: bool, base: str) -> Iterator[str]:
    """What a line may break between: words, or the letters of one that is longer than a line."""
    for piece in _PIECE.findall(paragraph):
        yield from [piece] if _width(piece, bold, base) <= widest else piece


@lru_cache(maxsize=8192)
def _width(text: str, bold: bool, base: str) -> float:
    def between_bars(inner: str) -> float:
        # The bars make spaces and side bearings count.
        return float(text_to_path.get_text_width_height_descent(f"|{inner}|", font, False)[0])

    text = drawable(text)
    font = font_for(text, 1, bold, base)
    return between_bars(text) - between_bars("")
