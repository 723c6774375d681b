"""A scene on an Axes of the caller's own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.legend_handler import HandlerBase

from knn_gui.core.arrays import Floats
from knn_gui.figures.export.layout.legend import LABEL, SWATCH_HEIGHT, SWATCH_WIDTH
from knn_gui.figures.export.layout.sheet import DETAIL, SymbolArtist, TextStyle
from knn_gui.figures.export.pages import words
from knn_gui.figures.export.pages.plots import mark_scale
from knn_gui.figures.export.runner import JobRunner
from knn_gui.figures.fonts import plain_text
from knn_gui.figures.legend import LegendEntry, entries_for, without_keys
from knn_gui.figures.picture import Picture
from knn_gui.figures.plot import Plot, style_axes
from knn_gui.figures.theme import LIGHT
from knn_gui.messages import KnnError, _
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.maps import Grid, regions_job
from knn_gui.scene.scene import Scene
from knn_gui.scene.view import View

_TITLE = TextStyle(12, bold=True)
_LEGEND_GAP, _TITLE_GAP = 6.0, 4.0


def draw(scene: Scene, ax: Axes) -> Axes:
    """Draw a scene on a matplotlib Axes, with its verdict as the title.

    The axes are the plane's: on a pair of features, the data's own units. No global setting
    changes. A caption, the error curve and a step's table are left out.

    Args:
        scene: What to draw, with the layers that it shows.
        ax: Not polar or 3D. As a colour bar does, the legend takes its room from it.

    Returns:
        The same Axes.

    >>> import knn_gui
    >>> from matplotlib.figure import Figure
    >>> ax = knn_gui.draw(knn_gui.load("sample:four-points"), Figure().subplots())
    >>> ax.get_title("left")
    'A wins, 2 of 3'
    """
    if ax.name != "rectilinear":
        headline = _("A scene cannot be drawn on {kind} axes.").format(kind=ax.name)
        raise KnnError(headline, _("Give it an ordinary Axes."))
    analysis = Analysis(scene)
    view = scene.view or analysis.fitted_view()
    theme = replace(LIGHT, scale=mark_scale(np.sqrt(np.prod(_points(ax)))))
    style_axes(ax, theme)
    plot = Plot(ax, Picture(without_keys(analysis), theme))
    plot.name_axes()
    entries = entries_for([analysis], theme)
    if entries and entries[-1].only_if_tied and not _has_ties(analysis, plot.look_at(view), ax):
        entries.pop()
    _add_title(ax, analysis, view, theme.scale)
    if entries:
        _add_legend(ax, entries, theme.scale)
    plot.look_at(view)
    # From these matplotlib learns how low a log axis can go.
    ax.update_datalim(analysis.places)
    if view.unit_ratio and ax.transData.is_affine:
        # The caller may yet resize the Axes, and a circle must stay one.
        ax.set_aspect(1 / view.unit_ratio, adjustable="box")
    return ax


def _points(ax: Axes) -> Floats:
    return np.asarray(np.multiply(ax.bbox.size, 72 / ax.figure.dpi))


def _has_ties(analysis: Analysis, view: View, ax: Axes) -> bool:
    width, height = (max(round(side), 1) for side in ax.bbox.size)
    grid = Grid(view.x, view.y, width, height)
    return bool(analysis.result(regions_job(analysis, grid)).votes.tied.any())


def _add_title(ax: Axes, analysis: Analysis, view: View, scale: float) -> None:
    title, details = words.heading(analysis, view, JobRunner())
    width = _points(ax)[0] / scale
    lines = [line for text in details for line in DETAIL.lines(text, width)]
    note = ax.annotate(
        "", (0, 1), (0, _TITLE_GAP * scale), xycoords="axes fraction", textcoords="offset points"
    )
    note.set(**plain_text("\n".join(lines), DETAIL.size * scale), color=LIGHT.muted, va="bottom")
    pad = (_TITLE_GAP + 2 + len(lines) * DETAIL.line_height) * scale
    keywords = plain_text("\n".join(_TITLE.lines(title, width)), _TITLE.size * scale, bold=True)
    ax.set_title("", loc="left", pad=pad).set(**keywords, color=LIGHT.ink)
    _make_room(ax, top=pad + (keywords["text"].count("\n") + 1) * _TITLE.line_height * scale - 24)


def _add_legend(ax: Axes, entries: Sequence[LegendEntry], scale: float) -> None:
    size = LABEL.size * scale
    rows = max(int(_points(ax)[1] / (2 * size)), 1)
    legend = ax.legend(
        cast(Any, entries),
        [""] * len(entries),
        handler_map={LegendEntry: _SwatchHandler(scale)},
        loc="upper left",
        bbox_to_anchor=(1, 1),
        ncols=-(-len(entries) // rows),
        frameon=False,
        fontsize=size,
        borderpad=0,
        borderaxespad=_LEGEND_GAP / LABEL.size,
        handlelength=SWATCH_WIDTH / LABEL.size,
        handleheight=SWATCH_HEIGHT / LABEL.size,
        handletextpad=0.4,
        labelspacing=0.45,
    )
    for text, entry in zip(legend.get_texts(), entries, strict=True):
        text.set(**plain_text(entry.label, size), color=LIGHT.ink)
    _make_room(ax, right=legend.get_window_extent().width * 72 / ax.figure.dpi + _LEGEND_GAP)


def _make_room(ax: Axes, *, top: float = 0, right: float = 0) -> None:
    """Give up some points of the Axes, unless the figure lays itself out."""
    figure = ax.get_figure(root=True)
    if figure and figure.get_layout_engine() is None:
        kept = np.clip(1 - np.array([right, top]) / _points(ax), 0.5, 1)
        ax.set_position(ax.get_position().shrunk(*kept))
        ax.set_in_layout(True)


class _SwatchHandler(HandlerBase):
    """Draws the symbol of a `LegendEntry` in one of matplotlib's legends."""

    def __init__(self, scale: float) -> None:
        super().__init__()
        self._scale = scale

    def legend_artist(self, legend: Any, orig_handle: Any, fontsize: float, handlebox: Any) -> Any:
        middle = np.array([handlebox.width / 2, handlebox.height / 2 - handlebox.ydescent])
        half = np.array([SWATCH_WIDTH, SWATCH_HEIGHT]) / 2 * self._scale
        symbol = orig_handle.symbol or (lambda pen, corners: None)
        swatch = SymbolArtist(symbol, [middle - half, middle + half], self._scale)
        swatch.set_figure(legend.figure)
        handlebox.add_artist(swatch)
        return swatch
