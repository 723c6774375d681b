"""Image files and text bitmaps, written as people keep them."""

import io
from pathlib import Path
from zipfile import ZipFile

import numpy as np
from PIL import Image
from scipy.ndimage import zoom
from sklearn.datasets import load_digits


def encoded(pixels, format="PNG", **options):
    image = pixels if isinstance(pixels, Image.Image) else Image.fromarray(np.uint8(pixels))
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def flat(shade, size=(4, 3), format="PNG"):
    """One grey, or one colour, all over."""
    return encoded(Image.new("L" if isinstance(shade, int) else "RGB", size, shade), format)


def bitmap(bits):
    return "".join("".join(map(str, line)) + "\r\n" for line in np.int_(bits)).encode()


def as_folder(path, files):
    for name, content in files.items():
        (Path(path) / name).parent.mkdir(parents=True, exist_ok=True)
        (Path(path) / name).write_bytes(content)
    return Path(path)


def as_zip(path, files):
    with ZipFile(path := Path(path).with_suffix(".zip"), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def digit_bitmaps(count=1797):
    """Files like Harrington's, from the small digits enlarged to 32×32."""
    digits = load_digits()
    large = zoom(digits.images[:count], (1, 4, 4), order=1, grid_mode=True, mode="nearest") > 7
    return {f"{digits.target[row]}_{row}.txt": bitmap(bits) for row, bits in enumerate(large)}
