"""The colours of decision regions, the same in an image and in a vector file."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from knn_gui.figures.theme import Theme, mixed
from knn_gui.scene.dataset import Dataset

HATCH_SPACING = 6.0
HATCH_WIDTH = 1.0
"""Both are measured along a row, in points."""

_PALEST, _DEEPEST = 0.03, 0.42


@dataclass(frozen=True)
class RegionColours:
    """One colour a class in each tuple."""

    tints: tuple[str, ...]
    palest: tuple[str, ...]
    """Shading runs from this, at `least_share` of the vote, to `deepest` at the whole vote."""
    deepest: tuple[str, ...]
    hatches: tuple[str, ...]
    boundary: str
    least_share: float
    """The smallest share of the vote that can win."""

    @classmethod
    def of(cls, data: Dataset, theme: Theme) -> Self:
        strokes = theme.strokes(data)
        return cls(
            tints=tuple(theme.tints(data)),
            palest=tuple(shade(theme, colour, 0) for colour in strokes),
            deepest=tuple(shade(theme, colour, 1) for colour in strokes),
            hatches=tuple(mixed(theme.paper, colour, 0.5) for colour in strokes),
            boundary=theme.boundary,
            least_share=1 / max(int(np.count_nonzero(data.counts)), 2),
        )


def shade(theme: Theme, colour: str, depth: float) -> str:
    """The shading of a region, from the narrowest win at `depth` 0 to a unanimous one at 1."""
    return mixed(theme.paper, colour, _PALEST + (_DEEPEST - _PALEST) * depth)
