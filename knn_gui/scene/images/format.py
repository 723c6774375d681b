"""How the values of a row make an image, and whether a table plainly holds pixels."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from knn_gui.core.arrays import Floats, Rows
from knn_gui.messages import KnnError, _, listed

ImageSize = str | Sequence[int] | Literal[False]
"""As a user gives it: "28x28" or (28, 28). "none" or False means no images."""

LEAST_CONTRAST = 1e-200
_USUAL_SIDES = (8, 16, 28, 32)
_SAMPLE_CELLS = 400_000
_SMOOTH = 0.75
"""Pixels that touch differ by less than this share of what pixels far apart do."""
_PLAIN_BORDER, _SLIGHT = 0.55, 0.1


@dataclass(frozen=True)
class ImageFormat:
    """A row lists the pixels line by line from the top, each as a grey or as red, green and blue.

    >>> ImageFormat(2, 1, black=16, white=0).shades(np.array([0.0, 4.0])).tolist()
    [[[1.0], [0.75]]]
    """

    width: int
    height: int
    channels: int = 1
    black: float = 0.0
    white: float = 255.0
    """Below `black` where the values count ink."""
    is_reduced: bool = False
    """Whether the rows are large image files made smaller, as any other such file must then be."""

    def __str__(self) -> str:
        return f"{self.width}×{self.height}"

    @property
    def shape(self) -> tuple[int, int, int]:
        return self.height, self.width, self.channels

    @property
    def feature_count(self) -> int:
        return math.prod(self.shape)

    @property
    def feature_names(self) -> list[str]:
        """With the line before the column, as scikit-learn names them."""
        colours = ["_r", "_g", "_b"] if self.channels == 3 else [""]
        return [f"pixel_{y}_{x}{colours[channel]}" for y, x, channel in np.ndindex(self.shape)]

    def images(self, rows: Floats) -> Floats:
        """One row or several, each in the `shape`."""
        return rows.reshape(*rows.shape[:-1], *self.shape)

    def shades(self, rows: Floats) -> Floats:
        """The images from 0 for black to 1 for white. A value beyond those looks like them."""
        low, high = sorted((self.black, self.white))
        shades: Floats = self.images(rows).clip(low, high) - self.black
        return shades / (self.white - self.black)

    def row(self, shades: Floats) -> Floats:
        return np.ravel(self.black + shades * (self.white - self.black))


def sample_of(points: Floats) -> Floats:
    return points[sample_rows(np.arange(len(points)), points.shape[1])]


def sample_rows(rows: Rows, features: int) -> Rows:
    """Enough to judge images by, in whatever order the classes come."""
    count = min(len(rows), _SAMPLE_CELLS // features)
    return rows[np.sort(np.random.default_rng(0).choice(len(rows), count, replace=False))]


def plain_background(shades: Floats) -> Floats | None:
    """The colour round some images, if most of their border has it, as with handwriting."""
    is_border = np.ones(shades.shape[1:3], bool)
    is_border[1:-1, 1:-1] = False
    border = shades[:, is_border].reshape(-1, shades.shape[-1])
    colour: Floats = np.median(border, axis=0)
    return colour if (abs(border - colour) < _SLIGHT).all(axis=1).mean() >= _PLAIN_BORDER else None


def guessed_format(points: Floats) -> ImageFormat | None:
    """A square of a usual size, if the values are like pixels and change smoothly both ways."""
    side, sample = math.isqrt(points.shape[1]), sample_of(points)
    if side not in _USUAL_SIDES or side**2 != points.shape[1] or not len(points):
        return None
    low, high = sample.min(), sample.max()
    are_bytes = 0 <= low <= high <= 255 and (sample == sample.round()).all()
    reach_an_end = ((sample == low) | (sample == high)).any(axis=0).mean() >= 0.5

    def roughness(step: int) -> float:
        return float(abs(sample[:, step:] - sample[:, :-step]).mean())

    # A smooth signal passes along a line, but only in an image is the next line near too.
    is_smooth = max(roughness(1), roughness(side)) < _SMOOTH * roughness(side // 2)
    return _fitted(points, side, side) if is_smooth and (are_bytes or reach_an_end) else None


def chosen_format(
    points: Floats, size: ImageSize, former: ImageFormat | None
) -> ImageFormat | None:
    """The format of the size that a user gave. The shades of a `former` one stay."""
    count = points.shape[1]
    if (sides := checked_sides(size)) is None:
        return None
    (width, height), sizes = sides, possible_sizes(count)
    if count not in (width * height, 3 * width * height):
        headline = _("A row of {count:,} features is no image of {width}×{height} pixels.")
        remedy = _("Give a size with one feature for each pixel, or three for colour.")
        if sizes:
            remedy = _("Give a size that fits, such as {sizes}.")
        raise KnnError(
            headline.format(count=count, width=width, height=height),
            remedy.format(sizes=listed(f"{across}x{down}" for across, down in sizes[:3])),
        )
    if former:
        return replace(former, width=width, height=height, channels=count // (width * height))
    return _fitted(points, width, height)


def as_rows(X: ArrayLike) -> tuple[ArrayLike, tuple[int, int] | None]:
    """An array of images as rows, with their width and height. Any other comes back as it is."""
    with suppress(ValueError):  # Uneven rows are refused later, in better words.
        match np.shape(X):
            case (count, height, width, *channels) if channels in ([], [1], [3]):
                rows = np.reshape(X, (count, math.prod([height, width, *channels])))
                return rows, (width, height)
    return X, None


def possible_sizes(features: int) -> list[tuple[int, int]]:
    """Each width and height that so many features fill, in grey or in colour, squarest first.

    >>> possible_sizes(12)
    [(2, 2), (3, 4), (4, 3), (2, 6), (6, 2)]
    """
    areas = [features // channels for channels in (1, 3) if features % channels == 0]
    sizes = [(x, area // x) for area in areas for x in range(2, area // 2 + 1) if area % x == 0]
    return sorted(sizes, key=lambda size: max(size) / min(size))


def checked_sides(size: object) -> tuple[int, int] | None:
    """The width and the height in an `ImageSize`."""
    if size is False or (isinstance(size, str) and size.strip().lower() == "none"):
        return None
    if isinstance(size, str) and (found := re.fullmatch(r" *(\d{1,9}) *[xX×*] *(\d{1,9}) *", size)):
        size = tuple(map(int, found.groups()))
    match size:
        case (Integral() as width, Integral() as height) if min(int(width), int(height)) > 0:
            return int(width), int(height)
    raise KnnError(
        _("The size of an image cannot be {size!r}.").format(size=size),
        _("Give a width and a height in pixels, such as 28x28, or none."),
    )


def _fitted(points: Floats, width: int, height: int) -> ImageFormat:
    """A few stray values do not set the shades. Grey on a plain, lowest value counts ink."""
    channels, sample = points.shape[1] // (width * height), sample_of(points)
    if not len(sample):
        return ImageFormat(width, height, channels)
    ranges = [np.quantile(sample, (cut, 1 - cut), method="nearest").tolist() for cut in (0.001, 0)]
    low, high = next(((a, b) for a, b in ranges if b - a > LEAST_CONTRAST), (0.0, 255.0))
    image = ImageFormat(width, height, channels, low, high)
    background = plain_background(image.shades(sample))
    counts_ink = channels == 1 and background is not None and background[0] < _SLIGHT
    return ImageFormat(width, height, channels, high, low) if counts_ink else image
