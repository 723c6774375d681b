"""A montage on any surface that can take an image, a frame, a marker and a line of text."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

import numpy as np
from matplotlib.colors import to_rgb
from numpy.typing import NDArray

from knn_gui.core.arrays import Floats
from knn_gui.figures.box import Box
from knn_gui.figures.montage.layout import HEADING, Arrangement, Placed, arranged
from knn_gui.figures.theme import LIGHT, Theme, mixed
from knn_gui.messages import _, shortened
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.images.format import ImageFormat
from knn_gui.scene.images.montage import Montage, Tile

Colours = NDArray[np.uint8]
"""An RGB image, top row first."""

# Images keep their own black and white in every theme, so these must show on white.
_MORE, _LESS, _AMOUNT = LIGHT.accent, LIGHT.alarm, "#4b2a86"
_GREY_GROUND = "#a0a0a0"
_BEHIND, _FAINT = 0.12, 0.3
_BOOST = 0.75
"""The power that brings out slight differences."""
# In lines of text.
_TO_WORDS, _MARKER, _FRAME = 0.66, 0.75, 0.15


class Surface(Protocol):
    line: float
    """The height of a line of text."""

    def image(self, box: Box, colours: Colours) -> None: ...

    def frame(self, box: Box, colour: str, width: float) -> None: ...

    def marker(self, x: float, y: float, code: int) -> None: ...

    def text(self, left: float, middle: float, text: str, colour: str, bold: bool) -> None: ...

    def width_of(self, text: str, bold: bool) -> float: ...


def tile_colours(tile: Tile, image: ImageFormat, greyscale: bool = False) -> Colours:
    if tile.strongest is None:
        shades = image.shades(tile.values)
        if greyscale:
            shades = shades @ _lightness(image)
    else:
        values = image.images(tile.values)
        strength = (abs(values).max(axis=2, keepdims=True) / tile.strongest).clip(max=1) ** _BOOST
        ground, more, less = map(_rgb, _difference_colours(tile, greyscale))
        if tile.behind is not None and not greyscale:
            ground = ground - _BEHIND * (1 - image.shades(tile.behind) @ _lightness(image))
        colour = np.where(values.sum(axis=2, keepdims=True) < 0, less, more)
        shades = ground + strength * (colour - ground)
    if tile.is_faint:
        shades = 1 - _FAINT * (1 - shades)
    return np.broadcast_to(shades * 255 + 0.5, (image.height, image.width, 3)).astype(np.uint8, "C")


def _difference_colours(tile: Tile, greyscale: bool) -> tuple[str, str, str]:
    """Of 0, of what is above it, and of what is below."""
    if not tile.is_signed:
        return "#ffffff", "#000000" if greyscale else _AMOUNT, "#ffffff"
    return (_GREY_GROUND, "#000000", "#ffffff") if greyscale else ("#ffffff", _MORE, _LESS)


def _lightness(image: ImageFormat) -> Floats:
    return np.array([[0.299], [0.587], [0.114]] if image.channels == 3 else [[1.0]])


@lru_cache
def _rgb(colour: str) -> Floats:
    return np.array(to_rgb(colour))


@dataclass(frozen=True)
class MontagePainter:
    surface: Surface
    data: Dataset
    theme: Theme
    room: Box

    def paint(self, montage: Montage, start: int = 0) -> Arrangement:
        """From the tile at `start` on, if not all fit. Returns where everything went."""
        image, line, room = self.data.image, self.surface.line, self.room
        assert image is not None
        arrangement = arranged(montage, room, line, image.width / image.height, start)
        heading = self._fitted(montage.heading, room.width)
        self.surface.text(
            room.left, room.top + HEADING * line * 0.4, heading, self.theme.muted, False
        )
        strokes = self.theme.strokes(self.data)
        for placed in arrangement.tiles:
            self.surface.image(placed.box, tile_colours(placed.tile, image, self.theme.greyscale))
            self._paint_frame(placed, strokes)
            self._paint_title(placed)
            self._paint_note(placed)
        if box := arrangement.more:
            left_out = montage.count - arrangement.shown.stop
            text = f"+{left_out:,}" if left_out else "↺"
            self._centred(box.centre_x, box.centre_y, text, self.theme.accent, math.inf, True)
        return arrangement

    def _paint_frame(self, placed: Placed, strokes: list[str]) -> None:
        tile, box, theme, line = placed.tile, placed.box, self.theme, self.surface.line
        if tile.code is None:
            is_image = tile.strongest is None
            self.surface.frame(box, theme.ink if is_image else theme.rule, _FRAME * line / 2)
        else:
            colour = mixed(theme.paper, strokes[tile.code], _FAINT if tile.is_faint else 1)
            self.surface.frame(box, colour, _FRAME * line * (0.5 if theme.greyscale else 1))
        if tile.sign:
            self._centred(
                box.centre_x - placed.room / 2, box.centre_y, tile.sign, theme.ink, math.inf, True
            )

    def _paint_title(self, placed: Placed) -> None:
        tile, box, surface, theme = placed.tile, placed.box, self.surface, self.theme
        y, ink = box.top - _TO_WORDS * surface.line, theme.muted if tile.is_faint else theme.ink
        if tile.code is None:
            self._centred(box.centre_x, y, tile.title, ink, placed.room)
            return
        marker = _MARKER * surface.line
        taken = surface.width_of(tile.title, tile.is_chosen) + marker / 2 if tile.title else 0
        name = self._fitted(self.data.names[tile.code], placed.room - taken - 1.4 * marker, True)
        left = box.centre_x - (taken + marker + surface.width_of(name, True)) / 2
        if taken:
            surface.text(
                left, y, tile.title, theme.accent if tile.is_chosen else theme.muted, tile.is_chosen
            )
            left += taken
        surface.marker(left + 0.35 * marker, y, tile.code)
        surface.text(left + marker, y, name, ink, True)

    def _paint_note(self, placed: Placed) -> None:
        tile, box, theme = placed.tile, placed.box, self.theme
        y, room = box.bottom + _TO_WORDS * self.surface.line, placed.room
        if tile.taken_for is not None:
            name = self._fitted(self.data.names[tile.taken_for], placed.room - self.surface.line)
            self._centred(box.centre_x, y, f"→ {name}", theme.ink, math.inf)
        elif tile.note or not tile.is_signed:
            self._centred(
                box.centre_x, y, tile.note, theme.muted if tile.is_faint else theme.ink, room
            )
        elif theme.greyscale:
            self._centred(box.centre_x, y, _("dark +, light −"), theme.muted, room)
        else:
            for text, colour, side in (("■ +", theme.accent, -1), ("■ −", theme.alarm, 1)):
                self._centred(box.centre_x + side * 1.15 * self.surface.line, y, text, colour, room)

    def _centred(
        self, x: float, y: float, text: str, colour: str, room: float, bold: bool = False
    ) -> None:
        """What does not fit is left out: half a number would mislead."""
        if text and (width := self.surface.width_of(text, bold)) <= room:
            left = max(min(x - width / 2, self.room.right - width), self.room.left)
            self.surface.text(left, y, text, colour, bold)

    def _fitted(self, text: str, room: float, bold: bool = False) -> str:
        """Shortened until it fits, or else nothing."""
        cuts = (shortened(text, length) for length in (None, *range(min(2 * len(text), 90), 2, -1)))
        return next((cut for cut in cuts if self.surface.width_of(cut, bold) <= room), "")
