"""Making a drawing like the training images, since pixel distance forgives no size or offset."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.scene.images.format import ImageFormat, plain_background, sample_of

_FINE_SIDE = 56
"""A drawing is thickened on a grid of at least this many cells a side, and then averaged down."""
_PLACES_ACROSS = 150
# The versions of a drawing that are tried. Radii and shifts are shares of the usual height.
_LEANS, _RADII, _SHIFTS = (0, -0.15, 0.15, -0.3, 0.3), (0.08, 0.055, 0.11, 0.15), (0, -0.05, 0.05)
_MOST_WIDENED, _MOST_NARROWED = 1.3, 1.6
_COMPARED_WITH = 3
_SOME_INK = 0.25
_NEARLY_ALL = 0.97
"""A few points may have been clicked in, with any values."""


@dataclass(frozen=True, eq=False)
class Handwriting:
    """What images of ink on a plain background are like. Their classes play no part."""

    image: ImageFormat
    paper: Floats
    ink: Floats
    """Like `paper`, a shade for each channel."""
    examples: Floats
    """Shape (images, height, width): how much ink each pixel has, from 0 to 1."""

    is_whole: bool
    """Whether their values are whole numbers."""

    @classmethod
    def of(cls, points: Floats, image: ImageFormat) -> Self | None:
        """None for images that no pen could draw, such as photographs."""
        shades = image.shades(sample := sample_of(points))
        paper = plain_background(shades) if len(shades) else None
        if paper is None or not (contrast := abs(shades - paper).max(axis=-1)).any():
            return None
        strong = contrast >= np.quantile(contrast[contrast > 0], 0.9)
        ink = np.quantile(shades[strong], 0.5, axis=0, method="nearest")
        if not (mark := ink - paper).any():
            return None
        amounts = ((shades - paper) @ mark / (mark @ mark)).clip(0, 1)
        if np.median(np.ptp(amounts, axis=(1, 2))) < _SOME_INK:
            return None
        is_whole = bool((sample == sample.round()).mean() > _NEARLY_ALL)
        return cls(image, paper, ink, amounts[amounts.any(axis=(1, 2))], is_whole)

    def row(self, places: Floats) -> Floats:
        """A drawing as a row. Its inked `places` have the shape (n, 2): x rightwards, y downwards.

        It is centred and scaled, and then tried with a few leans, thicknesses and shifts. The
        version that comes nearest to some of the examples is taken.
        """
        versions = np.concatenate([self._versions(self._placed(places, lean)) for lean in _LEANS])
        if self._is_two_tone:
            versions = versions.round()
        flat = versions.reshape(len(versions), -1).astype(np.float32)
        examples, squares = self._compared
        gaps = (flat**2).sum(axis=1)[:, None] + squares - 2 * flat @ examples.T
        nearest = np.partition(gaps, min(_COMPARED_WITH, len(examples)) - 1)[:, :_COMPARED_WITH]
        best = versions[nearest.sum(axis=1).argmin()]
        row = self.image.row(self.paper + best[..., None] * (self.ink - self.paper))
        return row.round() if self.is_whole else row

    def _placed(self, places: Floats, lean: float) -> Floats:
        """In pixels: as tall as the examples, nearer to their width, and round their centre."""
        places = np.asfortranarray(places @ [[1, 0], [-lean, 1]])  # NumPy is slow along short rows.
        low, high = places.min(axis=0), places.max(axis=0)
        span, margin = np.maximum(high - low, 1e-9), _RADII[0] * self._size[1]
        across, down = np.maximum(self._size - 2 * margin, 0.1) / span
        down = min(down, across * _MOST_NARROWED)
        scale = np.array([min(across, down * _MOST_WIDENED), down])
        places, half = (places - (low + high) / 2) * scale, span * scale / 2 + margin
        middle = np.array([self.image.width, self.image.height]) / 2
        slack = np.maximum(middle - half, 0)
        centre = (self._centre - places.mean(axis=0)).clip(middle - slack, middle + slack)
        return np.asarray(places + centre)

    def _versions(self, places: Floats) -> Floats:
        """The images of those places at each thickness and shift."""
        from scipy.ndimage import distance_transform_edt

        width, height, usual = self.image.width, self.image.height, self._size[1]
        fine = math.ceil(_FINE_SIDE / max(width, height))
        blank = np.ones((height * fine, width * fine), bool)
        columns, lines = (places * fine).astype(int).clip(0, np.array(blank.shape[::-1]) - 1).T
        blank[lines, columns] = False
        radii = np.array(_RADII)[:, None, None] * usual * fine
        thick = _averaging(height, fine) @ (radii + 0.5 - distance_transform_edt(blank)).clip(0, 1)
        shifts = (round(shift * usual * fine) for shift in _SHIFTS)
        return np.concatenate([thick @ _averaging(width, fine, shift).T for shift in shifts])

    @cached_property
    def _size(self) -> Floats:
        """The usual width and height of the ink."""
        return np.array([np.median(self.examples.max(axis=way).sum(axis=1)) for way in (1, 2)])

    @cached_property
    def _centre(self) -> Floats:
        profiles = (self.examples.sum(axis=(0, way)) for way in (1, 2))
        return np.array([np.average(np.arange(len(each)) + 0.5, 0, each) for each in profiles])

    @cached_property
    def _is_two_tone(self) -> bool:
        return bool((self.examples == self.examples.round()).mean() > _NEARLY_ALL)

    @cached_property
    def _compared(self) -> tuple[np.ndarray, np.ndarray]:
        flat = self.examples.reshape(len(self.examples), -1).astype(np.float32)
        return flat, (flat**2).sum(axis=1)


def traced(strokes: Sequence[Floats]) -> Floats:
    """Places at short, even steps along some strokes, however fast those were drawn."""
    extent, parts = np.ptp(np.vstack(strokes), axis=0).max() or 1.0, []
    for stroke in strokes:
        along = np.append(0, np.hypot(*np.diff(stroke, axis=0).T).cumsum())
        steps = np.linspace(0, along[-1], 1 + math.ceil(along[-1] / extent * _PLACES_ACROSS))
        parts.append(np.column_stack([np.interp(steps, along, values) for values in stroke.T]))
    return np.vstack(parts)


def shifted(
    row: Floats, image: ImageFormat, right: int, down: int, hand: Handwriting | None = None
) -> Floats:
    """An image moved by whole pixels. What comes in is the `hand`'s paper, or the edge again.

    >>> shifted(np.array([1.0, 2, 3, 4, 5, 6]), ImageFormat(3, 2), 1, 0).tolist()
    [1.0, 1.0, 2.0, 4.0, 4.0, 5.0]
    """
    pixels = image.images(row)
    lines, columns = np.arange(image.height) - down, np.arange(image.width) - right
    moved = pixels.take(lines, axis=0, mode="clip").take(columns, axis=1, mode="clip")
    if hand:
        paper = image.row(hand.paper)
        moved[(lines < 0) | (lines >= image.height)] = paper
        moved[:, (columns < 0) | (columns >= image.width)] = paper
    return moved.ravel()


@lru_cache
def _averaging(pixels: int, fine: int, shift: int = 0) -> Floats:
    """The matrix that averages the `fine` cells of each pixel, once they are shifted."""
    cells = np.arange(pixels * fine) + shift
    return np.asarray((cells // fine == np.arange(pixels)[:, None]) / fine)
