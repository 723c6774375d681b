"""The looks that a figure can have, and how large its marks are at any size."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from knn_gui.figures.style import DPI
from knn_gui.figures.theme import DARK, GREYSCALE, LIGHT, Theme


class Size(NamedTuple):
    """In pixels."""

    width: int
    height: int

    @property
    def points(self) -> tuple[float, float]:
        return self.width * 72 / DPI, self.height * 72 / DPI


class Preset(StrEnum):
    PAPER = "paper"
    SLIDE = "slide"
    GREYSCALE = "greyscale"
    DARK = "dark"


@dataclass(frozen=True)
class Look:
    theme: Theme
    size: Size
    """The size of a figure with one plot, unless told."""


_USUAL, _SCREEN = Size(1600, 1200), Size(1920, 1080)
LOOKS = {
    Preset.PAPER: Look(replace(LIGHT, scale=1.05), _USUAL),
    Preset.SLIDE: Look(replace(LIGHT, scale=1.28, tint=0.2), _SCREEN),
    Preset.GREYSCALE: Look(replace(GREYSCALE, scale=1.05), _USUAL),
    Preset.DARK: Look(replace(DARK, scale=1.28), _SCREEN),
}


def theme_at(preset: Preset, size: Size) -> Theme:
    """Marks grow in step with a large figure. In a small one they shrink less, to stay legible."""
    theme = LOOKS[preset].theme
    # The length of a long, thin figure gives no room for taller text.
    area = min(size) * min(max(size), 3 * min(size))
    ratio = math.sqrt(area / math.prod(_USUAL))
    return replace(theme, scale=theme.scale * max(ratio, ratio**0.66))
