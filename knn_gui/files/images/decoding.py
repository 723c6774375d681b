"""One file's pixels: an image that Pillow reads, or lines of 0s and 1s as Harrington has them."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image, ImageOps

from knn_gui.core import limits
from knn_gui.files.entries import Entry
from knn_gui.files.tables.decoding import as_utf8, encoding_of
from knn_gui.messages import Cancelled, KnnError, _, shortened

# Not all that Pillow knows: some of those are opened by running another program.
_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "TIFF", "WEBP", "PPM")
_BETWEEN_BITS = b" \t,;\x1a"
_BITS = re.compile(rb"[01]{2,}")
_GREY_MODES = ("1", "L", "LA", "I", "F", "I;16", "I;16B", "I;16L")
_SIDEWAYS, _ORIENTATION = (5, 6, 7, 8), 0x0112
_NOISE = 6
"""Compression tints a grey image by up to about this much."""


@contextmanager
def opened(entry: Entry) -> Iterator[Image.Image | None]:
    """An image whose size is known, but which is not yet unpacked. None for other text."""
    name = shortened(entry.name, 120)
    try:
        with entry.open() as file:
            if entry.suffix == ".txt":
                _check_size(entry.size, name)
                yield _bitmap(memoryview(file.read()), name)
            else:
                with Image.open(file, formats=_FORMATS) as image:
                    _check_size(image.width * image.height, name)
                    yield image
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        _check_size(limits.MAX_IMAGE_PIXELS + 1, name)
    except (KnnError, Cancelled, MemoryError, PermissionError):
        raise
    except Exception as error:  # Damage makes decoders fail in every way.
        headline = _("The image {name} is damaged, or locked by a password.").format(name=name)
        raise KnnError(headline, _("Replace or remove it.")) from error


@contextmanager
def quietly() -> Iterator[None]:
    """Pillow warns of odd metadata, and of sizes that are refused here anyway."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="PIL")
        yield


def upright_size(image: Image.Image) -> tuple[int, int]:
    is_sideways = "exif" in image.info and image.getexif().get(_ORIENTATION) in _SIDEWAYS
    return (image.height, image.width) if is_sideways else image.size


def unpacked(image: Image.Image, enough: tuple[int, int]) -> Image.Image:
    """Upright, on white, in 8-bit grey or colour. A JPEG is unpacked only to `enough` pixels."""
    image.draft(None, (2 * max(enough),) * 2)
    is_grey = image.mode in _GREY_MODES
    if "exif" in image.info:
        image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):
        return Image.fromarray((np.asarray(image) / 257).round().clip(0, 255).astype(np.uint8))
    if image.has_transparency_data:
        white = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(white, image.convert("RGBA"))
    return image.convert("L" if is_grey else "RGB")


def may_have_colour(image: Image.Image) -> bool:
    return image.mode not in _GREY_MODES


def has_colour(image: Image.Image) -> bool:
    """Of an image that is `unpacked`. Grey is often saved as colour."""
    return image.mode == "RGB" and bool(np.ptp(np.asarray(image), axis=2).max() > _NOISE)


def _bitmap(data: memoryview, name: str) -> Image.Image | None:
    """1 is black. Text with no line of bits is no bitmap."""
    text = bytes(as_utf8(data, encoding_of(data)[0])).translate(None, _BETWEEN_BITS)
    lines = {number: line for number, line in enumerate(text.splitlines(), 1) if line}
    widths = [len(line) for line in lines.values() if _BITS.fullmatch(line)]
    if lines and not widths:
        return None
    width = int(np.bincount(widths).argmax())
    if len(widths) < len(lines) or min(widths) < max(widths):
        line = next(n for n, bits in lines.items() if len(bits) != width or bits.strip(b"01"))
        headline = _("Line {line} of the bitmap {name} is not {width} digits of 0 or 1.")
        raise KnnError(
            headline.format(line=line, name=name, width=width), _("Replace or remove it.")
        )
    bits = np.frombuffer(b"".join(lines.values()), np.uint8).reshape(-1, width)
    return Image.fromarray((bits == ord("0")) * np.uint8(255))


def _check_size(pixels: int, name: str) -> None:
    if pixels > limits.MAX_IMAGE_PIXELS:
        headline = _("The image {name} is larger than the limit of {limit} megapixels.")
        raise KnnError(
            headline.format(name=name, limit=limits.MAX_IMAGE_PIXELS // 10**6),
            _("Make it smaller, or remove it."),
        )
