"""Figures as PNG, GIF, SVG and PDF: in `house_style`, the same bytes each time."""

import io
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from html import escape
from typing import BinaryIO

import matplotlib
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from numpy.typing import NDArray
from PIL import Image, PngImagePlugin

from knn_gui.core.fast.threads import stoppable
from knn_gui.figures.style import CREATOR, DPI
from knn_gui.messages import Progress, shortened

RgbaImage = NDArray[np.uint8]
"""An RGBA image, shape (height, width, 4), with its top row first."""

_UNCHANGED = 255
"""The entry of a GIF's palette through which the frame before shows."""
_EXACT_COLOURS = 64
"""So many of a frame's commonest colours are kept as they are: the paper, the tints, the inks."""
_KEEP_UNDER_THE_NEXT = 1

_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))


def pixels_of(figure: Figure) -> RgbaImage:
    canvas = FigureCanvasAgg(figure)
    figure.draw(canvas.get_renderer())
    return np.asarray(canvas.get_renderer().buffer_rgba())


def frames_of(figures: Iterable[Figure]) -> Iterator[RgbaImage]:
    """Figures of one size share a renderer, since each would hold its own until it is collected."""
    renderer = None
    for figure in figures:
        canvas = FigureCanvasAgg(figure)
        renderer = renderer or canvas.get_renderer()
        renderer.clear()
        figure.draw(renderer)
        yield np.array(renderer.buffer_rgba())


def write_png(file: BinaryIO, pixels: RgbaImage, description: str, progress: Progress) -> None:
    file.write(stoppable(partial(_png, pixels, description), pixels.size, progress))


def _png(pixels: RgbaImage, description: str) -> bytes:
    image, file = Image.fromarray(pixels), io.BytesIO()
    notes = PngImagePlugin.PngInfo()
    notes.add_itxt("Description", shortened(description, None))
    opaque = pixels[..., 3].min() == 255
    (image.convert("RGB") if opaque else image).save(file, "png", dpi=(DPI, DPI), pnginfo=notes)
    return file.getvalue()


def write_gif(file: BinaryIO, frames: Iterable[RgbaImage], seconds: Sequence[float]) -> None:
    """A loop in which each frame stays for its `seconds`. Pillow writes each as it is drawn."""
    images = _changes(frames)
    next(images).save(
        file,
        "gif",
        append_images=images,
        save_all=True,
        duration=[round(each * 100) * 10 for each in seconds],
        loop=0,
        disposal=_KEEP_UNDER_THE_NEXT,
        interlace=False,
        optimize=False,
    )


def _changes(frames: Iterable[RgbaImage]) -> Iterator[Image.Image]:
    """Only changed pixels get a palette, so the others neither flicker nor take up room."""
    before = None
    for index, frame in enumerate(frames):
        colours = frame.view(np.uint32)[..., 0]
        changed = np.ones(colours.shape, bool) if before is None else colours != before
        if not changed.any():
            # Pillow would join repeats into one frame, whose time could pass a GIF's limit.
            changed[0, index % 2] = True
        entries = np.full(colours.shape, _UNCHANGED, np.uint8)
        entries[changed], palette = _in_palette(colours[changed])
        image = Image.fromarray(entries)
        image.putpalette(palette.ljust(3 * 256, b"\0"))
        if before is not None:
            image.info["transparency"] = _UNCHANGED
        yield image
        before = colours


def _in_palette(colours: NDArray[np.uint32]) -> tuple[NDArray[np.intp], bytes]:
    """Each colour's entry, and the palette. Pillow's own would average white with near-whites."""
    distinct, counts = np.unique(colours, return_counts=True)
    exact = np.sort(distinct[np.argsort(-counts, kind="stable")[:_EXACT_COLOURS]])
    entries = np.searchsorted(exact, colours)
    palette = exact.view(np.uint8).reshape(-1, 4)[:, :3].tobytes()
    rare = exact.take(entries, mode="clip") != colours
    if rare.any():
        image = Image.fromarray(colours[rare].view(np.uint8).reshape(1, -1, 4)).convert("RGB")
        reduced = image.quantize(_UNCHANGED - len(exact))
        entries[rare] = len(exact) + np.asarray(reduced)[0]
        palette += bytes(reduced.getpalette() or [])
    return entries, palette


def write_svg(file: BinaryIO, figure: Figure, title: str, description: str) -> None:
    """With the words by which a screen reader describes it."""
    drawing = io.StringIO()
    figure.savefig(drawing, format="svg", dpi=DPI, metadata=_NO_METADATA)
    root, body = drawing.getvalue().split("<svg ", 1)[1].split(">", 1)
    title, description = (escape(shortened(text, None), False) for text in (title, description))
    head = (
        '<?xml version="1.0" encoding="utf-8"?>\n'
        f'<svg {root} role="img">\n <title>{title}</title>\n <desc>{description}</desc>'
    )
    file.write((head + body).encode())


def write_pdf(file: BinaryIO, pages: Sequence[Figure], title: str, progress: Progress) -> None:
    from matplotlib.backends.backend_pdf import PdfPages

    metadata = {"Title": title or None, "Creator": CREATOR, "Producer": None, "CreationDate": None}
    with (
        matplotlib.rc_context({"pdf.fonttype": _font_type(pages)}),
        PdfPages(file, metadata=metadata) as document,
    ):
        for done, page in enumerate(pages):
            progress(done / len(pages))
            document.savefig(page, dpi=DPI)


def _font_type(pages: Sequence[Figure]) -> int:
    """Publishers ask for TrueType, but the usual Chinese fonts cannot be embedded as that."""
    texts = (text for page in pages for text in page.findobj(Text))
    return 3 if any(len(text.get_fontfamily()) > 1 for text in texts) else 42
