"""What a figure says and shows, and how that is fitted onto a sheet."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from matplotlib.figure import Figure

from knn_gui.figures.export.layout.sheet import (
    Box,
    DoesNotFit,
    Paragraphs,
    Sheet,
    TextStyle,
    height_of,
)
from knn_gui.figures.style import Size
from knn_gui.figures.theme import Theme
from knn_gui.messages import KnnError, _

TITLE = TextStyle(14, bold=True)
DETAIL = TextStyle(9.5, muted=True)
CAPTION = TextStyle(10.5)

_MARGIN = 12.0
_GAP = 7.0
_SHRINK = 0.92
_SMALLEST_SCALE = 0.125
"""Below this the smallest text would be under 1 point, which matplotlib will not draw."""


@dataclass(frozen=True)
class Page:
    title: str
    details: tuple[str, ...]
    """Lines under the title."""
    body: Callable[[Sheet, Box], None]
    """Fills the room that the words leave, or raises `DoesNotFit`."""
    contents: str
    """The body in words."""
    caption: str = ""

    @property
    def heading(self) -> Paragraphs:
        return [(self.title, TITLE), *((line, DETAIL) for line in self.details)]

    @property
    def description(self) -> str:
        """Alt text, which tells no more than the figure shows."""
        lines = (line for line in (self.title, *self.details, self.contents, self.caption) if line)
        ended = _("{sentence}.")
        return " ".join(
            line if line[-1] in ".?!。？！" else ended.format(sentence=line) for line in lines
        )


def composed(
    pages: Sequence[Page], size: Size, theme: Theme, transparent: bool = False, first: int = 0
) -> Iterator[Figure]:
    """A figure for each page from the `first`. They share one layout, as large as will fit."""
    while theme.scale >= _SMALLEST_SCALE:
        figures = _figures(pages, size, theme, transparent, first)
        with suppress(DoesNotFit):
            return itertools.chain([next(figures)], figures)
        theme = replace(theme, scale=theme.scale * _SHRINK)
    raise KnnError(
        _("The figure does not fit in {width}×{height} pixels.").format(**size._asdict()),
        _("Choose a larger size, or show less."),
    )


def _figures(
    pages: Sequence[Page], size: Size, theme: Theme, transparent: bool, first: int
) -> Iterator[Figure]:
    width, height = (length / theme.scale for length in size.points)
    room = Box(0, 0, width, height).inset(_MARGIN, _MARGIN - 2, _MARGIN, _MARGIN - 3)
    room.at_least(150, 120)
    above = max(height_of(page.heading, room.width) for page in pages)
    below = max(height_of([(page.caption, CAPTION)], room.width) for page in pages)
    body = room.inset(top=above + _GAP, bottom=below + _GAP if below else 0)
    body.at_least(0, room.height / 2)
    for page in pages[first:]:
        sheet = Sheet(size, theme, transparent)
        page.body(sheet, body)
        sheet.write_paragraphs(room, page.heading)
        sheet.write_paragraphs(room.inset(top=room.height - below), [(page.caption, CAPTION)])
        yield sheet.figure
