"""Text in figures: fonts that can draw it, and short labels as outlines or ready-made pixels.

matplotlib's Text is too slow for a frame.
"""

import contextlib
import math
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties, findSystemFonts, fontManager, get_font
from matplotlib.path import Path
from matplotlib.textpath import TextPath, TextToPath
from matplotlib.transforms import Affine2D, Bbox
from numpy.typing import NDArray

from knn_gui.messages import _, shortened

BASE_FAMILY = "DejaVu Sans"
MONOSPACE = "DejaVu Sans Mono"
_CHINESE_FAMILIES = (
    *("Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "Source Han Sans CN"),
    *("Microsoft YaHei", "PingFang SC", "Hiragino Sans GB", "Heiti SC", "SimHei"),
    *("WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "Arial Unicode MS", "Droid Sans Fallback"),
    *("Noto Serif CJK SC", "Songti SC", "SimSun", "AR PL UMing CN"),
)
_UNDRAWABLE = "□"
_DIGIT_HEIGHT = 0.73
_HALO_WIDTH = 0.25
_NUMERALS = frozenset("0123456789.,+-() ")


def font_for(text: str, size: float, bold: bool = False, base: str = BASE_FAMILY) -> FontProperties:
    """A font for `text`. A Chinese one is added only when needed, since it is slow to load."""
    fallback = None if _covers(base, text) else _chinese_family()
    families = [base, fallback] if fallback else [base]
    return FontProperties(
        family=families,
        size=size,
        weight="bold" if bold and all(map(_has_bold, families)) else "normal",
        style="normal",
    )


def drawable(text: str) -> str:
    """`text` with a box for each character that no font has, and no control characters."""
    lines = (shortened(line, None) for line in text.split("\n"))
    return "\n".join("".join(c if _has_glyph(c) else _UNDRAWABLE for c in line) for line in lines)


def plain_text(
    text: str, size: float, bold: bool = False, base: str = BASE_FAMILY
) -> dict[str, Any]:
    """Keywords for a matplotlib Text that shows `text` as it is, never as mathematics."""
    text = drawable(text)
    font = font_for(text, size, bold, base)
    return {"text": text, "fontproperties": font, "parse_math": False, "usetex": False}


@lru_cache(maxsize=8192)
def advance(text: str, bold: bool = False, base: str = BASE_FAMILY) -> float:
    """How far one line moves the next letter along, at a size of 1."""
    text = drawable(text)
    font, measure = font_for(text, 1, bold, base), TextToPath().get_text_width_height_descent
    # The bars make spaces and side bearings count.
    return float(measure(f"|{text}|", font, False)[0] - measure("||", font, False)[0])


def font_advice(texts: Iterable[str]) -> str | None:
    """What to install, if `texts` hold Chinese that no installed font can draw."""
    if any("\u2e80" <= c <= "\u9fff" for text in texts for c in text) and not _chinese_family():
        return _(
            "No installed font has Chinese characters. Install Noto Sans CJK "
            "(on Debian and Ubuntu: sudo apt install fonts-noto-cjk)."
        )
    return None


def _has_glyph(character: str) -> bool:
    if _covers(BASE_FAMILY, character):
        return True
    fallback = _chinese_family()
    return fallback is not None and _covers(fallback, character)


@lru_cache(maxsize=4096)
def _covers(family: str, text: str) -> bool:
    if text.isascii():
        return True
    font = get_font(fontManager.findfont(FontProperties(family=[family], weight=_weight(family))))
    return all(character == "\n" or font.get_char_index(ord(character)) for character in text)


@cache
def _has_bold(family: str) -> bool:
    return any(font.name == family and font.weight == 700 for font in fontManager.ttflist)


@cache
def _weight(family: str) -> int | str:
    weights = [font.weight for font in fontManager.ttflist if font.name == family]
    return 400 if 400 in weights or not weights else weights[0]


@cache
def _chinese_family() -> str | None:
    if not known_chinese_family():
        # matplotlib lists fonts once, and so misses any that were installed later.
        known = {font.fname for font in fontManager.ttflist}
        for path in sorted(set(findSystemFonts()) - known):
            with contextlib.suppress(OSError, RuntimeError):
                fontManager.addfont(path)
    return known_chinese_family()


def known_chinese_family() -> str | None:
    """Of the fonts that matplotlib already knows. It makes no search, and so is quick."""
    names = {font.name for font in fontManager.ttflist}
    return next((family for family in _CHINESE_FAMILIES if family in names), None)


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
