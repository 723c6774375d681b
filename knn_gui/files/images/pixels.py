"""Many image files as rows of one size."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from knn_gui.core import limits
from knn_gui.core.arrays import Floats
from knn_gui.core.fast.threads import checkpoint, share_out
from knn_gui.files.entries import Entry
from knn_gui.files.images import decoding
from knn_gui.messages import Progress
from knn_gui.scene.images.drawing import Handwriting
from knn_gui.scene.images.format import ImageFormat, plain_background, sample_of

Size = tuple[int, int]
_LOOK = (64, 64)
"""As much of an image as it takes to tell whether it has colour."""
_DRAWING_SIZE = (256, 256)


@dataclass(frozen=True, eq=False)
class ImageFile:
    entry: Entry
    size: Size
    may_have_colour: bool
    kept: NDArray[np.uint8] | None
    """A small one is unpacked at once, since opening it costs more than keeping it."""

    @classmethod
    def of(cls, entry: Entry) -> Self | None:
        """None for text that is no bitmap."""
        with decoding.opened(entry) as image:
            if image is None:
                return None
            size, may_have_colour = decoding.upright_size(image), decoding.may_have_colour(image)
            kept = np.asarray(decoding.unpacked(image, size)) if _is_small(size) else None
            return cls(entry, size, may_have_colour, kept)

    def image(self, enough: Size) -> Image.Image:
        if self.kept is not None:
            return Image.fromarray(self.kept)
        with decoding.opened(self.entry) as image:
            assert image is not None
            return decoding.unpacked(image, enough)

    def values(self, format: ImageFormat) -> NDArray[np.uint8]:
        """From 0 for black to 255 for white, in the order of a row."""
        size = format.width, format.height
        if self.kept is not None and (self.size, self.kept.size) == (size, format.feature_count):
            return self.kept.ravel()
        image = self.image(size).convert("L" if format.channels == 1 else "RGB")
        return np.asarray(image.resize(size, Image.Resampling.BOX)).ravel()


def _is_small(size: Size) -> bool:
    return math.prod(size) <= limits.MAX_FEATURES


def common_format(files: Sequence[ImageFile], size: Size | None, progress: Progress) -> ImageFormat:
    """The `size` asked for, or the commonest, made smaller if it has too many features."""

    def has_colour(file: ImageFile) -> bool:
        progress(0.0)
        return file.may_have_colour and decoding.has_colour(file.image(_LOOK))

    channels = 3 if any(map(has_colour, files)) else 1
    usual = Counter(file.size for file in files).most_common(1)[0][0]
    width, height = size or usual
    if size is None and width * height * channels > limits.MAX_FEATURES:
        most = limits.MAX_FEATURES // channels
        sides = math.isqrt(most * width // height), math.isqrt(most * height // width)
        width, height = (min(max(side, 1), most) for side in sides)
    is_bitmap = files[0].entry.suffix == ".txt"
    black, white = (1.0, 0.0) if is_bitmap else (0.0, 255.0)
    return ImageFormat(width, height, channels, black, white, not _is_small(usual))


def rows_of(files: Sequence[ImageFile], format: ImageFormat, progress: Progress) -> Floats:
    limits.check_shape(len(files), format.feature_count)
    rows = np.empty((len(files), format.feature_count))

    def fill(part: slice) -> None:
        for index in range(len(files))[part]:
            checkpoint()
            rows[index] = files[index].values(format)
        # In this order, whole values stay whole.
        rows[part] = format.black + rows[part] * (format.white - format.black) / 255

    share_out(fill, len(files), 16 if files and files[0].kept is None else 2000, progress)
    return rows


def are_negatives(rows: Floats, hand: Handwriting) -> bool:
    """Whether they are light on dark where the `hand` is dark on light, or the other way round."""
    paper = plain_background(hand.image.shades(sample_of(rows)))
    return paper is not None and bool(abs(paper - hand.paper).min() > 0.5)


def as_drawing(file: ImageFile, hand: Handwriting) -> Floats | None:
    """A large image of writing, prepared as the pad prepares its strokes. None if it is blank."""
    image = file.image(_DRAWING_SIZE).convert("L")
    image.thumbnail(_DRAWING_SIZE)
    greys = np.asarray(image, np.float64)
    marks = abs(greys - np.median(greys))
    lines, columns = np.nonzero(marks > marks.max() / 2)
    return hand.row(np.column_stack([columns, lines]).astype(np.float64)) if len(lines) else None
