"""What the program says to people: errors, progress and translation."""

from knn_gui.messages.errors import KnnError
from knn_gui.messages.progress import Cancelled, Progress, part_of, unwatched
from knn_gui.messages.text import first_few, printable, shortened
from knn_gui.messages.translation import LANGUAGES, N_, _, language, listed, ngettext, set_language

__all__ = [
    "LANGUAGES",
    "N_",
    "Cancelled",
    "KnnError",
    "Progress",
    "_",
    "first_few",
    "language",
    "listed",
    "ngettext",
    "part_of",
    "printable",
    "set_language",
    "shortened",
    "unwatched",
]
