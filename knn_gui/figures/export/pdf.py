"""Writing figures as the pages of a PDF, with the same bytes each time."""

from collections.abc import Sequence
from typing import BinaryIO

import matplotlib
from matplotlib.figure import Figure
from matplotlib.text import Text

from knn_gui.figures.style import CREATOR, DPI, house_style
from knn_gui.messages import Progress, unwatched


def write_pdf(
    file: BinaryIO, pages: Sequence[Figure], title: str = "", progress: Progress = unwatched
) -> None:
    from matplotlib.backends.backend_pdf import PdfPages

    metadata = {"Title": title or None, "Creator": CREATOR, "Producer": None, "CreationDate": None}
    with (
        house_style(),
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
