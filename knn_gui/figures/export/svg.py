"""Writing a figure as an SVG that a screen reader can describe."""

import io
from html import escape
from typing import BinaryIO

from matplotlib.figure import Figure

from knn_gui.figures.style import DPI
from knn_gui.scene.wording import shortened

_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))


def write_svg(file: BinaryIO, figure: Figure, title: str, description: str) -> None:
    drawing = io.StringIO()
    figure.savefig(drawing, format="svg", dpi=DPI, metadata=_NO_METADATA)
    root, body = drawing.getvalue().split("<svg ", 1)[1].split(">", 1)
    title, description = (escape(shortened(text, None), False) for text in (title, description))
    head = (
        '<?xml version="1.0" encoding="utf-8"?>\n'
        f'<svg {root} role="img">\n <title>{title}</title>\n <desc>{description}</desc>'
    )
    file.write((head + body).encode())
