"""Short labels as outlines, or as ready-made pixels. matplotlib's Text is too slow for a frame."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, Bbox
from numpy.typing import NDArray

from knn_gui.figures.fonts import advance, drawable, font_for

_DIGIT_HEIGHT = 0.73
_HALO_WIDTH = 0.25
_NUMERALS = frozenset("0123456789.,+-() ")


class Label(NamedTuple):
    """One line of text. `em` is its size in pixels."""

    text: str
    em: float
    bold: bool = False
    colour: str = "#000000"
    halo: str | None = None

    @property
    def width(self) -> float:
        return _outline(self.text, self.bold)[1] * self.em

    def trace(self, renderer: RendererBase, left: float, middle: float, clip: Bbox | None) -> None:
        """Draw the outlines of the letters."""
        outline, em = _outline(self.text, self.bold)[0], self.em
        placing = Affine2D.from_values(em, 0, 0, em, left, middle - _DIGIT_HEIGHT / 2 * em)
        context = renderer.new_gc()
        context.set_clip_rectangle(clip)
        context.set_snap(False)
        if self.halo:
            context.set_foreground(self.halo)
            context.set_linewidth(_HALO_WIDTH * em / pixels_to_a_point(renderer))
            renderer.draw_path(context, outline, placing)
        context.set_linewidth(0)
        renderer.draw_path(context, outline, placing, to_rgba(self.colour))


def pixels_to_a_point(renderer: RendererBase) -> float:
    return float(np.asarray(renderer.points_to_pixels(1.0)))


@lru_cache(maxsize=256)
def label_pixels(label: Label) -> tuple[NDArray[np.uint8], int]:
    """A label's pixels, bottom row first, and how far in and up from their corner it starts."""
    margin = math.ceil(label.em)
    renderer = RendererAgg(math.ceil(label.width) + 2 * margin, 2 * margin, 72)
    renderer.clear()
    # A baseline between pixels would blur every letter.
    half = _DIGIT_HEIGHT / 2 * label.em
    label.trace(renderer, margin, round(margin - half) + half, None)
    return np.asarray(renderer.buffer_rgba())[::-1].copy(), margin


@lru_cache(maxsize=1024)
def _outline(text: str, bold: bool) -> tuple[Path, float]:
    """The letters at an em of 1, starting at x = 0, and their width."""
    text = drawable(text)
    if not text.strip():
        return Path(np.empty((0, 2))), 0.0
    if set(text) <= _NUMERALS:
        letters = _number_outline(text, bold)
    else:
        letters = TextPath((0, 0), text.replace("$", r"\$"), prop=font_for(text, 1, bold))
    corners = np.asarray(letters.vertices)
    xs = corners[np.asarray(letters.codes) != Path.CLOSEPOLY, 0]
    return Path(corners - (xs.min(), 0), letters.codes), float(np.ptp(xs))


def _number_outline(text: str, bold: bool) -> Path:
    """Numbers change with each frame of a drag, so they are put together from kept outlines."""
    corners, codes, x = [], [], 0.0
    for character in text:
        if character != " ":
            outline = _numeral(character, bold)
            corners.append(np.add(outline.vertices, (x, 0)))
            codes.append(np.asarray(outline.codes))
        x += advance(character, bold)
    return Path(np.concatenate(corners), np.concatenate(codes))


@lru_cache
def _numeral(character: str, bold: bool) -> Path:
    return TextPath((0, 0), character, prop=font_for(character, 1, bold))
