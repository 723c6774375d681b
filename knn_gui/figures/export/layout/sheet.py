"""A figure laid out by hand, and a page of words and a body that is fitted onto it.

Lengths are in points divided by the theme's scale, from the top left corner.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.text import Text
from numpy.typing import ArrayLike

from knn_gui.core.arrays import Floats
from knn_gui.figures.box import Box, DoesNotFit
from knn_gui.figures.fonts import BASE_FAMILY, advance, drawable, plain_text
from knn_gui.figures.legend import Symbol
from knn_gui.figures.pen import Pen, rectangle
from knn_gui.figures.style import DPI, Size
from knn_gui.figures.theme import Theme
from knn_gui.messages import KnnError, _, shortened
from knn_gui.messages.text import wrapped

Align = Literal["left", "center", "right"]

_LEADING = 1.38
_MIDDLE_TO_BASELINE = 0.36

_MARGIN = 12.0
_GAP = 7.0
_SHRINK = 0.92
_SMALLEST_SCALE = 0.125
"""Below this the smallest text would be under 1 point, which matplotlib will not draw."""


@dataclass(frozen=True)
class TextStyle:
    size: float
    bold: bool = False
    muted: bool = False
    family: str = BASE_FAMILY

    @property
    def line_height(self) -> float:
        return self.size * _LEADING

    def width(self, text: str) -> float:
        return self.size * advance(text, self.bold, self.family)

    def lines(self, text: str, width: float) -> list[str]:
        return wrapped(drawable(text), width, self.width)

    def fitted(self, text: str, width: float) -> str:
        """`text` on one line no wider than `width`, with an ellipsis for what is left out."""
        room = min(2 * len(text), int(4 * width / self.size))
        while room > 3 and self.width(shortened(text, room)) > width:
            room -= 1 + room // 20
        return shortened(text, max(room, 3))


TITLE = TextStyle(14, bold=True)
DETAIL = TextStyle(9.5, muted=True)
CAPTION = TextStyle(10.5)

Paragraphs = Sequence[tuple[str, TextStyle]]
"""One under another."""


def height_of(paragraphs: Paragraphs, width: float) -> float:
    return sum(len(style.lines(text, width)) * style.line_height for text, style in paragraphs)


class Sheet:
    def __init__(self, size: Size, theme: Theme, transparent: bool = False) -> None:
        self.theme = theme
        self.paper = "none" if transparent else theme.paper
        self.figure = Figure((size.width / DPI, size.height / DPI), DPI, facecolor=self.paper)
        width, height = size.points
        self.box = Box(0, 0, width / theme.scale, height / theme.scale)
        self._pixels_to_a_unit = size.width / self.box.width

    def axes(self, box: Box) -> Axes:
        """An Axes on whole pixels, so that its regions are too."""
        left, top, right, bottom = (
            round(edge * self._pixels_to_a_unit) / self._pixels_to_a_unit
            for edge in (box.left, box.top, box.right, box.bottom)
        )
        (x0, y0), (x1, y1) = self._share(left, bottom), self._share(right, top)
        return self.figure.add_axes((x0, y0, x1 - x0, y1 - y0))

    def write(
        self,
        x: float,
        y: float,
        text: str,
        style: TextStyle,
        align: Align = "left",
        colour: str | None = None,
        turned: float = 0,
    ) -> Text:
        """One line, with its middle at `y`, or if it is `turned` by some degrees at (x, y)."""
        line = Text(
            *self._share(x, y if turned else y + style.size * _MIDDLE_TO_BASELINE),
            color=colour or (self.theme.muted if style.muted else self.theme.ink),
            horizontalalignment=align,
            verticalalignment="center" if turned else "baseline",
            rotation=turned,
            rotation_mode="anchor",
            **plain_text(text, style.size * self.theme.scale, style.bold, style.family),
        )
        self.figure.add_artist(line)
        return line

    def write_paragraphs(self, box: Box, paragraphs: Paragraphs) -> float:
        """Paragraphs from the top of `box` down. Returns their height."""
        y = box.top
        for text, style in paragraphs:
            for line in style.lines(text, box.width):
                self.write(box.left, y + style.line_height / 2, line, style)
                y += style.line_height
        return y - box.top

    def fill(self, box: Box, colour: str | None, edge: str | None = None) -> None:
        def paint(pen: Pen, corners: Floats) -> None:
            pen.path(rectangle(*corners.flat), fill=colour, edge=edge, width=0.6, crisp=True)

        self.symbol(box, paint)

    def rule(self, left: float, y: float, width: float, colour: str) -> None:
        self.fill(Box(left, y, width, 0), None, colour)

    def symbol(self, box: Box, symbol: Symbol) -> None:
        """Have `symbol` draw in `box`, after the plots and under the text."""
        corners = self._share(box.left, box.bottom), self._share(box.right, box.top)
        self.figure.add_artist(SymbolArtist(symbol, corners, self.theme.scale))

    def _share(self, x: float, y: float) -> tuple[float, float]:
        return x / self.box.width, 1 - y / self.box.height


class SymbolArtist(Artist):
    """A symbol between two corners, which become pixels only when it is drawn."""

    zorder = 2

    def __init__(self, symbol: Symbol, corners: ArrayLike, scale: float) -> None:
        super().__init__()
        self._symbol, self._corners, self._scale = symbol, corners, scale

    def draw(self, renderer: RendererBase) -> None:
        assert self.figure is not None
        pen = Pen(renderer, self.figure.axes[0], self._scale, clipped=False)
        self._symbol(pen, self.get_transform().transform(self._corners))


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
