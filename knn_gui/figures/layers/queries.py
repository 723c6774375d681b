"""Queries, as stars in the colour of the class that they are given."""

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.figures.layers.points import MOST_MARKERS, placed
from knn_gui.figures.markers import STAR
from knn_gui.figures.pen import Pen
from knn_gui.figures.picture import Picture
from knn_gui.scene.scene import Layer

STAR_RADIUS = 11.5
_EARLIER_RADIUS_AT_COUNT = ((30, 300, 3000), (7.0, 5.0, 2.5))


def draw_queries(pen: Pen, picture: Picture) -> None:
    """Every query but the active one."""
    scene, theme = picture.scene, picture.theme
    earlier = np.ones(len(scene.queries), bool)
    if scene.active is not None and scene.examined is None:
        earlier[scene.active] = False
    if not (scene.shows(Layer.QUERIES) and earlier.any()):
        return
    pixels = pen.to_pixels(picture.plane.to_plane(scene.queries))
    shown = np.flatnonzero(earlier & pen.in_sight(pixels, STAR_RADIUS))
    radius = float(np.interp(len(shown), *_EARLIER_RADIUS_AT_COUNT))
    radius *= star_radius(pen, picture) / STAR_RADIUS
    # More stars than this would only cover each other.
    shown = shown[:: len(shown) // MOST_MARKERS + 1]
    decided = len(scene.data) and picture.is_decided
    winners = picture.fetch(picture.analysis.queries_job()) if decided else None
    if winners is None:
        pen.markers(pixels[shown], STAR, radius, theme.paper, theme.ink, radius / 10)
        return
    pen.markers(pixels[shown], STAR, radius, None, theme.paper, radius / 3)
    for code in np.unique(winners[shown]):
        own = pixels[shown[winners[shown] == code]]
        pen.markers(own, STAR, radius, picture.fills[code], theme.ink, radius / 10)


def draw_star(
    pen: Pen, picture: Picture, place: Floats, winner: int | None, room: float = np.inf
) -> None:
    """The active query. With no `winner` it is blank."""
    theme = picture.theme
    fill = theme.paper if winner is None else picture.fills[winner]
    radius = star_radius(pen, picture, room)
    pen.markers(place[None], STAR, radius, None, theme.paper, 3.2)
    pen.markers(place[None], STAR, radius, fill, theme.ink, 1.2)


def star_radius(pen: Pen, picture: Picture, room: float = np.inf) -> float:
    """The active query shrinks with the markers, and with the `room` in its neighbourhood."""
    usual = float(np.interp(placed(pen, picture).radius, (2.5, 4.5), (8.5, STAR_RADIUS)))
    return min(usual, max(room / 2.5, 0.75 * usual))
