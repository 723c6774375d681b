"""Figures as files, on a caller's Axes, and in a notebook.

A `Request` (options/) and some scenes make a `PageSequence` (pages/). A `Page` is words and a body,
which is laid out on a `Sheet` (layout/) and drawn through the same layers as the window's canvas.
"""

from knn_gui.figures.export.embedding import draw
from knn_gui.figures.export.saving import notebook_png, render

__all__ = ["draw", "notebook_png", "render"]
