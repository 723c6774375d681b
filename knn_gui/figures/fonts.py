"""Fonts that can draw a given text, Chinese included, found among those installed."""

import contextlib
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from matplotlib.font_manager import FontProperties, findSystemFonts, fontManager, get_font
from matplotlib.textpath import TextToPath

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
