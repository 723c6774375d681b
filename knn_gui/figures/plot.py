"""A picture on a matplotlib Axes: the one way that the window and every export draw a scene."""

import math
from collections.abc import Iterable, Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.ticker import AutoLocator, NullLocator

from knn_gui.figures.fonts import BASE_FAMILY, advance, plain_text
from knn_gui.figures.layers import GROUND, OVERLAY
from knn_gui.figures.pen import Pen
from knn_gui.figures.picture import Painter, Picture
from knn_gui.figures.theme import Theme
from knn_gui.messages import KnnError, _, shortened
from knn_gui.scene.view import View

TICK_SIZE = 9.0
LABEL_SIZE = 10.0
AXIS_NAME_ROOM = 60
_SMALLEST_SIZE = 4.0


class Layers(Artist):
    """An artist that runs painters, bottom first, on whatever picture it holds."""

    def __init__(
        self, axes: Axes, picture: Picture, painters: Sequence[Painter], zorder: float
    ) -> None:
        super().__init__()
        self.picture = picture
        self.painters = list(painters)
        self.pen_type = Pen
        self._host = axes
        self.set_zorder(zorder)
        self.set_in_layout(False)
        axes.add_artist(self)

    def draw(self, renderer: RendererBase) -> None:
        pen = self.pen_type(renderer, self._host, self.picture.theme.scale)
        if not pen.is_linear:
            _check_limits(self._host)
        for paint in self.painters:
            self.picture.progress(0.0)
            paint(pen, self.picture)
        self.stale = False


class Plot:
    """The ground changes with the data and the model; the overlay also with the query."""

    def __init__(self, axes: Axes, picture: Picture) -> None:
        self.axes = axes
        self.ground = Layers(axes, picture, GROUND, zorder=0.4)
        self.overlay = Layers(axes, picture, OVERLAY, zorder=1.9)

    @property
    def picture(self) -> Picture:
        return self.ground.picture

    def show(self, picture: Picture) -> None:
        self.ground.picture = self.overlay.picture = picture

    def look_at(self, view: View) -> View:
        """Set the limits, for the size that the Axes has now. Returns the view as it is shown."""
        shown = view.filling(self.axes.bbox.width, self.axes.bbox.height)
        self.axes.set_xlim(shown.x)
        self.axes.set_ylim(shown.y)
        return shown

    def name_axes(self, room: Iterable[float] = (math.inf, math.inf)) -> None:
        """A name shrinks to its `room`, which is in points."""
        names = [shortened(name, AXIS_NAME_ROOM) for name in self.picture.plane.names]
        for axis, name, length in zip(
            (self.axes.xaxis, self.axes.yaxis), [*names, ""], room, strict=False
        ):
            size = min(LABEL_SIZE * self.picture.theme.scale, 0.97 * length / max(advance(name), 1))
            axis.label.set(**plain_text(name, max(size, _SMALLEST_SIZE)))
        self.axes.yaxis.set_major_locator(AutoLocator() if len(names) == 2 else NullLocator())


def _check_limits(axes: Axes) -> None:
    """matplotlib keeps the limits when the scale changes, even those that it cannot draw."""
    for name, axis in (("x", axes.xaxis), ("y", axes.yaxis)):
        limits = tuple(axis.get_view_interval())
        if tuple(axis.limit_range_for_scale(*limits)) != limits:
            headline = _("A {scale} axis cannot run from {low:g} to {high:g}.")
            raise KnnError(
                headline.format(scale=axis.get_scale(), low=limits[0], high=limits[1]),
                _("Choose other limits with {method}.").format(method=f"set_{name}lim"),
            )


def style_axes(axes: Axes, theme: Theme) -> None:
    """Quiet ticks and frame, so that the data stands out."""
    axes.set_facecolor(theme.paper)
    axes.grid(False)
    axes.spines[:].set(color=theme.rule, linewidth=0.75 * theme.scale)
    axes.tick_params(
        color=theme.rule,
        labelcolor=theme.muted,
        labelsize=TICK_SIZE * theme.scale,
        labelfontfamily=BASE_FAMILY,
        length=3 * theme.scale,
        width=0.75 * theme.scale,
        pad=3 * theme.scale,
    )
    for axis in (axes.xaxis, axes.yaxis):
        axis.label.set_color(theme.muted)
        axis.labelpad = (4 if axis is axes.xaxis else 7) * theme.scale
        axis.get_offset_text().set(color=theme.muted, fontsize=TICK_SIZE * theme.scale)
