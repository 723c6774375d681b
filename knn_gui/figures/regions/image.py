"""The colours of decision regions, and a map of winners as pixels, in one compiled pass."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np
from matplotlib.colors import to_rgba_array
from numpy.typing import NDArray

from knn_gui.core.arrays import Codes, Flags, Rows
from knn_gui.core.fast.compiled import kernel, load_kernels
from knn_gui.core.fast.regions import RegionMap
from knn_gui.figures.pen import Pixels
from knn_gui.figures.theme import Theme, mixed
from knn_gui.messages import Progress, unwatched
from knn_gui.scene.dataset import Dataset

HATCH_SPACING = 6.0
HATCH_WIDTH = 1.0
"""Both are measured along a row, in points."""

_PALEST, _DEEPEST = 0.03, 0.42
Packed = NDArray[np.uint32]
"""RGBA colours of four bytes each."""
Shares = NDArray[np.float32]
Cover = tuple[Rows, NDArray[np.uint8]]
"""The pixels that lines touch, counted row by row, and how much of each they cover."""

_SHADES = 64
_DARKEST_LINE = 0.75
_NO_SHARES = np.empty((0, 0), np.float32)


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


def region_image(votes: RegionMap, colours: RegionColours, unit: float) -> Pixels:
    """`unit` is the pixels to a point, which sets the width of lines."""
    warm_up(unwatched)
    return _painted(votes, colours, unit)


def _painted(votes: RegionMap, colours: RegionColours, unit: float) -> Pixels:
    height, width = votes.winners.shape
    image = np.empty((height, width), np.uint32)
    tints, shades, hatches, boundary = _palettes(colours)
    spacing = max(round(HATCH_SPACING * unit), 3)
    stripes = (np.arange(width + spacing) % spacing) < max(round(HATCH_WIDTH * unit), 1)
    shares = _NO_SHARES if votes.shares is None else votes.shares
    winners = np.require(votes.winners, requirements=("C", "W"))
    _fill(
        image,
        winners,
        np.require(votes.tied, requirements=("C", "W")),
        np.require(shares, requirements=("C", "W")),
        tints,
        shades,
        hatches,
        stripes,
        colours.least_share,
    )
    _trace(image.view(np.uint8), winners, boundary, _blur(unit))
    return image.view(np.uint8).reshape(height, width, 4)


def boundary_cover(winners: Codes, unit: float) -> Cover:
    """The lines of `region_image` alone."""
    warm_up(unwatched)
    image = np.zeros(winners.shape, np.uint32)
    white = np.full(4, 254 / _DARKEST_LINE, np.float32)
    _trace(image.view(np.uint8), np.require(winners, requirements=("C", "W")), white, _blur(unit))
    pixels = np.flatnonzero(image != 0)
    return pixels, image.view(np.uint8).take(4 * pixels)


def warm_up(progress: Progress) -> None:
    """Compile the passes, or load them from the cache."""
    load_kernels([_fill, _trace], _paint_example, progress)


def _paint_example() -> None:
    black = ("#000000",)
    votes = RegionMap(np.zeros((2, 2), np.uint8), np.zeros((2, 2), bool), None)
    _painted(votes, RegionColours(black, black, black, black, "#000000", 0.5), 1.0)


@lru_cache(maxsize=8)
def _palettes(colours: RegionColours) -> tuple[Packed, Packed, Packed, NDArray[np.float32]]:
    def packed(rgba: np.ndarray) -> Packed:
        return np.array((rgba * 255).round().astype(np.uint8).view(np.uint32)[..., 0])

    palest, deepest = to_rgba_array(colours.palest), to_rgba_array(colours.deepest)
    return (
        packed(to_rgba_array(colours.tints)),
        packed(np.ascontiguousarray(np.linspace(palest, deepest, _SHADES, axis=1))),
        packed(to_rgba_array(colours.hatches)),
        (to_rgba_array(colours.boundary)[0] * 255).astype(np.float32),
    )


def _blur(unit: float) -> NDArray[np.float32]:
    """A bell of weights that sum to 1."""
    radius = min(round(1.5 * unit), 6) or 1
    weights = [math.comb(2 * radius, i) / 4**radius for i in range(2 * radius + 1)]
    return np.array(weights, np.float32)


@kernel
def _fill(
    image: Packed,
    winners: Codes,
    tied: Flags,
    shares: Shares,
    tints: Packed,
    shades: Packed,
    hatches: Packed,
    stripes: Flags,
    least_share: float,
) -> None:
    height, width = winners.shape
    spacing = len(stripes) - width
    per_share = (_SHADES - 1) / (1 - least_share)
    for y in range(height):
        row, own, ties = image[y], winners[y], tied[y]
        if len(shares):
            for x in range(width):
                depth = int((shares[y, x] - least_share) * per_share + 0.5)
                row[x] = shades[own[x], min(max(depth, 0), _SHADES - 1)]
        else:
            for x in range(width):
                row[x] = tints[own[x]]
        for first in range(spacing):
            if stripes[first]:
                for x in range((first + y) % spacing, width, spacing):
                    if ties[x]:
                        row[x] = hatches[own[x]]


@kernel
def _trace(
    image: Pixels, winners: Codes, colour: NDArray[np.float32], blur: NDArray[np.float32]
) -> None:
    """Darken each pixel by how much of its surroundings another class has: a smooth line."""
    height, width = winners.shape
    radius = len(blur) // 2
    reach = (radius + 1) // 2
    traced = np.zeros((height, width), np.bool_)
    for y in range(height):
        own, above = winners[y], winners[min(y + 1, height - 1)]
        for block in range(0, width, 64):
            # Most blocks hold no boundary, and this loop finds that out many pixels at a time.
            part, part_above = own[block : block + 65], above[block : block + 65]
            differs = False
            for x in range(len(part)):
                differs |= (part[x] != part[0]) | (part_above[x] != part[0])
            for x in range(block, min(block + 64, width) if differs else block):
                if own[x] == above[x] and own[x] == own[min(x + 1, width - 1)]:
                    continue
                for v in range(max(y - reach + 1, 0), min(y + reach + 1, height)):
                    for u in range(max(x - reach + 1, 0), min(x + reach + 1, width)):
                        if traced[v, u]:
                            continue
                        traced[v, u] = True
                        foreign = np.float32(0)
                        for j in range(len(blur)):
                            line = winners[min(max(v + j - radius, 0), height - 1)]
                            for i in range(len(blur)):
                                other = line[min(max(u + i - radius, 0), width - 1)]
                                foreign += blur[i] * blur[j] * (other != winners[v, u])
                        cover = min(max((foreign - 0.1) * 2.1, 0.0), _DARKEST_LINE)
                        for channel in range(3):
                            old = image[v, 4 * u + channel]
                            image[v, 4 * u + channel] = old + (colour[channel] - old) * cover
