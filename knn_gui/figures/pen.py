"""Draws straight onto a matplotlib renderer, which is many times quicker than keeping artists."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, IdentityTransform
from numpy.typing import ArrayLike, NDArray

from knn_gui.core.arrays import Flags, Floats
from knn_gui.figures.fonts import Label, label_pixels, pixels_to_a_point

Pixels = NDArray[np.uint8]
"""An RGBA image, shape (height, width, 4), with its bottom row first."""

_AS_THEY_ARE = IdentityTransform()
_FARTHEST_PIXEL = 1e6
_STRAIGHT_PIXELS, _MOST_HALVINGS = 4, 40


class Pen:
    """Places are in the renderer's pixels. Sizes are in points, times the theme's scale."""

    def __init__(
        self, renderer: RendererBase, axes: Axes, scale: float, *, clipped: bool = True
    ) -> None:
        self.renderer = renderer
        self.axes = axes
        self.unit = scale * pixels_to_a_point(renderer)
        """Pixels to one unit of size."""
        self.corners: Floats = axes.bbox.get_points()
        """The plot's lower left and upper right."""
        self._scale = scale
        self._clip = axes.bbox.frozen() if clipped else None

    def unclipped(self) -> "Pen":
        """A pen that may draw outside the plot."""
        return Pen(self.renderer, self.axes, self._scale, clipped=False)

    @property
    def is_vector(self) -> bool:
        return not isinstance(self.renderer, RendererAgg)

    @property
    def image_size(self) -> tuple[int, int]:
        """The width and height of an image that covers the plot pixel for pixel."""
        size = (self.corners[1] - self.corners[0]) * self.renderer.get_image_magnification()
        return max(round(size[0]), 1), max(round(size[1]), 1)

    def to_pixels(self, places: ArrayLike) -> Floats:
        """Places in the data's units, as pixels."""
        return self.axes.transData.transform(places)

    @property
    def is_linear(self) -> bool:
        """Whether the axes keep lines straight. A caller's own may be logarithmic."""
        return self.axes.transData.is_affine

    def along(self, ends: Floats) -> Floats:
        """Lines that are straight in the data, shape (m, 2, 2), as segments in pixels."""
        if not self.is_linear:
            ends = _clipped(ends, np.sort(self.axes.viewLim.get_points(), axis=0))
            for _halving in range(_MOST_HALVINGS):
                long = np.ptp(self._pixel_pairs(ends), axis=1).max(axis=1) > _STRAIGHT_PIXELS
                first, second = ends[long], ends[long]
                first[:, 1] = second[:, 0] = first.mean(axis=1)
                ends = np.concatenate([ends[~long], first, second])
        return self._pixel_pairs(ends)

    def _pixel_pairs(self, ends: Floats) -> Floats:
        return self.to_pixels(ends.reshape(-1, 2)).reshape(-1, 2, 2)

    def in_sight(self, places: Floats, margin: float = 0.0) -> Flags:
        (left, bottom), (right, top) = self.corners.tolist()
        x, y, m = places[..., 0], places[..., 1], margin * self.unit
        return np.asarray((x >= left - m) & (x <= right + m) & (y >= bottom - m) & (y <= top + m))

    def markers(
        self,
        places: Floats,
        outline: Path,
        radius: float,
        fill: str | None,
        edge: str | None = None,
        width: float = 0.0,
        opacity: float = 1.0,
    ) -> None:
        places = places[self.in_sight(places, 1.5 * radius)]
        if len(places):
            size = Affine2D.from_values(radius * self.unit, 0, 0, radius * self.unit, 0, 0)
            face = None if fill is None else to_rgba(fill, opacity)
            context = self._context(edge, width, opacity)
            self.renderer.draw_markers(context, outline, size, Path(places), _AS_THEY_ARE, face)

    def shape(
        self,
        place: Floats,
        outline: Path,
        radius: float,
        fill: str | None,
        edge: str | None = None,
        width: float = 0.0,
    ) -> None:
        """One marker, which unlike `markers` may lie outside the plot."""
        placing = Affine2D().scale(radius * self.unit).translate(*place)
        self.path(placing.transform_path(outline), fill=fill, edge=edge, width=width)

    def segments(self, ends: Floats, colour: str, width: float, opacity: float = 1.0) -> None:
        """Separate straight lines; `ends` has the shape (m, 2, 2)."""
        ends = _clipped(ends, self.corners) if self._clip else ends
        if len(ends):
            moves = np.tile(np.array([Path.MOVETO, Path.LINETO], np.uint8), len(ends))
            self.path(Path(ends.reshape(-1, 2), moves), edge=colour, width=width, opacity=opacity)

    def path(
        self,
        path: Path,
        *,
        fill: str | None = None,
        edge: str | None = None,
        width: float = 0.0,
        opacity: float = 1.0,
        dashes: Sequence[float] = (),
        crisp: bool = False,
    ) -> None:
        """Any line or shape. `crisp` puts level and upright lines on whole pixels."""
        context = self._context(edge, width, opacity)
        context.set_snap(crisp)
        if dashes:
            context.set_dashes(0, [length * self._scale for length in dashes])
        face = None if fill is None else to_rgba(fill, opacity)
        self.renderer.draw_path(context, path, _AS_THEY_ARE, face)

    def text(
        self,
        place: ArrayLike,
        text: str,
        size: float,
        colour: str,
        *,
        bold: bool = False,
        align: float = 0.5,
        halo: str | None = None,
    ) -> None:
        """One line, centred upright on `place`. `align` is 0 to start there and 1 to end there."""
        label = Label(text, size * self.unit, bold, colour, halo)
        x, y = np.asarray(place, dtype=float).tolist()
        left = x - label.width * align
        if self.is_vector:
            label.trace(self.renderer, left, y, self._clip)
        elif max(abs(left), abs(y)) < _FARTHEST_PIXEL:
            pixels, margin = label_pixels(label)
            self.renderer.draw_image(
                self._graphics, round(left) - margin, round(y) - margin, pixels
            )

    def text_width(self, text: str, size: float, bold: bool = False) -> float:
        """In pixels."""
        return Label(text, size * self.unit, bold).width

    def image(self, pixels: Pixels) -> None:
        """An image of `image_size`, over the whole plot."""
        left, bottom = self.corners[0] if self.is_vector else self.corners[0].round().astype(int)
        self.renderer.draw_image(self._graphics, left, bottom, pixels)

    def stretched(self, colours: NDArray[np.uint8], corners: Floats) -> None:
        """A small RGB image, top row first, in blocks between a lower left and an upper right."""
        corners = corners if self.is_vector else corners.round()
        size = (corners[1] - corners[0]) * self.renderer.get_image_magnification()
        for axis, count in zip((1, 0), size.round().clip(1).astype(int), strict=True):
            picks = (2 * np.arange(count) + 1) * colours.shape[axis] // (2 * count)
            colours = colours.take(picks, axis)
        pixels = np.pad(colours[::-1], ((0, 0), (0, 0), (0, 1)), constant_values=255)
        left, bottom = corners[0] if self.is_vector else corners[0].astype(int)
        self.renderer.draw_image(self._graphics, left, bottom, pixels)

    def cover(self, pixels: Pixels) -> None:
        """An `image` with nothing transparent in it, so that copying can do for blending."""
        if isinstance(self.renderer, RendererAgg):
            left, bottom = self.corners[0].round().astype(int).tolist()
            sheet = np.asarray(self.renderer.buffer_rgba())[::-1]
            part = sheet[bottom : bottom + pixels.shape[0], left : left + pixels.shape[1]]
            if min(left, bottom) >= 0 and part.shape == pixels.shape:
                part[:] = pixels
                return
        self.image(pixels)

    @cached_property
    def _graphics(self) -> GraphicsContextBase:
        context = self.renderer.new_gc()
        context.set_clip_rectangle(self._clip)
        return context

    def _context(self, edge: str | None, width: float, opacity: float = 1.0) -> GraphicsContextBase:
        context = self._graphics
        context.set_foreground(to_rgba(edge or "none", opacity), isRGBA=True)
        context.set_linewidth(width * self._scale if edge else 0)
        context.set_dashes(0, None)
        context.set_snap(False)
        return context


def rectangle(left: float, bottom: float, right: float, top: float) -> Path:
    corners = [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]
    return Path(corners, closed=True)


def _clipped(ends: Floats, corners: Floats) -> Floats:
    """The parts of line segments that lie in a rectangle."""
    start, step = ends[:, 0], ends[:, 1] - ends[:, 0]
    if (ends >= corners[0]).all() and (ends <= corners[1]).all():
        return ends
    with np.errstate(divide="ignore", invalid="ignore"):
        crossings = (corners[:, None] - start) / step
    enters = np.fmax.reduce(np.fmin.reduce(crossings), axis=1, initial=0)
    leaves = np.fmin.reduce(np.fmax.reduce(crossings), axis=1, initial=1)
    seen = enters < leaves
    shares = np.stack([enters[seen], leaves[seen]], axis=1)[:, :, None]
    return np.asarray(start[seen, None] + shares * step[seen, None])
