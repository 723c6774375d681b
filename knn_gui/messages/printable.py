"""Users' text, without the characters that would steer whatever shows it."""

import re

UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029"  # Escapes for a terminal, and line ends.
    "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"  # Marks that turn the text after them round.
    "\ud800-\udfff\ufffe\uffff]"  # Not characters at all.
)


def printable(text: str) -> str:
    r"""The text on one line, with a space for each such character.

    >>> printable("a\x1b[2J\u202eb")
    'a [2J b'
    """
    return UNPRINTABLE.sub(" ", text)
