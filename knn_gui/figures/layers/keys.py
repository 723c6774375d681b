"""Small keys under the plot that say what hatching and shading mean."""

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.core.regions import RegionMap
from knn_gui.figures.pen import Pen, rectangle
from knn_gui.figures.picture import Picture
from knn_gui.figures.regions.colours import RegionColours, shade
from knn_gui.figures.theme import Theme
from knn_gui.messages import _

_SIZE = 8.0
_BELOW = 25.0
"""The keys share the line of the x axis's name."""
_HALF_HEIGHT = 4.5
_SHADES = 8


def draw_region_keys(pen: Pen, picture: Picture, colours: RegionColours, votes: RegionMap) -> None:
    line = pen.corners[0, 1] - _BELOW * pen.unit
    if votes.tied.any():
        _draw_tie_key(pen, picture, pen.corners[0, 0], line)
    if votes.shares is not None:
        _draw_share_key(pen, picture, colours.least_share, pen.corners[1, 0], line)


def draw_hatch_swatch(pen: Pen, theme: Theme, corners: Floats) -> None:
    """`corners` are its lower left and upper right, in pixels."""
    stripes = np.array([[(0, 1), (1, 2)], [(0, 0), (2, 2)], [(1, 0), (3, 2)], [(2, 0), (3, 1)]])
    pen.segments(corners[0] + stripes / (3, 2) * (corners[1] - corners[0]), theme.muted, 0.6)
    pen.path(rectangle(*corners.flat), edge=theme.rule, width=0.75, crisp=True)


def draw_shade_swatch(pen: Pen, theme: Theme, corners: Floats) -> None:
    (start, bottom), (end, top) = corners
    for step, left in enumerate(np.linspace(start, end, _SHADES, endpoint=False)):
        colour = shade(theme, theme.muted, step / (_SHADES - 1))
        pen.path(rectangle(left, bottom, end, top), fill=colour, crisp=True)
    pen.path(rectangle(*corners.flat), edge=theme.rule, width=0.75, crisp=True)


def _draw_tie_key(pen: Pen, picture: Picture, left: float, line: float) -> None:
    theme, half = picture.theme, _HALF_HEIGHT * pen.unit
    draw_hatch_swatch(pen, theme, np.array([(left, line - half), (left + 3 * half, line + half)]))
    pen.text((left + 4 * half, line), _("tied vote"), _SIZE, theme.muted, align=0)


def _draw_share_key(pen: Pen, picture: Picture, least: float, right: float, line: float) -> None:
    theme, half = picture.theme, _HALF_HEIGHT * pen.unit
    pen.text((right, line), "100%", _SIZE, theme.muted, align=1)
    end = right - pen.text_width("100%", _SIZE) - half
    start = end - _SHADES * half
    draw_shade_swatch(pen, theme, np.array([(start, line - half), (end, line + half)]))
    label = _("vote share {least:.0%}").format(least=least)
    pen.text((start - half, line), label, _SIZE, theme.muted, align=1)
