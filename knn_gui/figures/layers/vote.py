"""Queries as stars, and the active one's neighbours: ringed, linked and ranked in its outline."""

import math

import numpy as np
from matplotlib.path import Path

from knn_gui.core.arrays import Codes, Floats
from knn_gui.figures.layers.labels import draw_ranks
from knn_gui.figures.layers.names import draw_names
from knn_gui.figures.layers.points import MOST_MARKERS, draw_markers, placed, point_pixels
from knn_gui.figures.markers import OUTLINES, STAR
from knn_gui.figures.pen import Pen, rectangle
from knn_gui.figures.picture import Picture
from knn_gui.scene.scene import Layer
from knn_gui.scene.vote import Vote

_MOST_OVER_STAR = 5
_USUAL_CORNERS, _MOST_CORNERS, _VAST_RADIUS = 136, 8000, 1e6
_MOST_LINKS = 300
"""More links than this would fill the neighbourhood with colour, and show nothing."""
STAR_RADIUS = 11.5
_EARLIER_RADIUS_AT_COUNT = ((30, 300, 3000), (7.0, 5.0, 2.5))


def draw_vote(pen: Pen, picture: Picture) -> None:
    scene, vote = picture.scene, picture.analysis.vote
    if picture.marks:
        return
    ranks, centre = np.empty((0, 2)), None
    if vote:
        centre = centre_of(pen, picture, vote)
        ranks = _draw_neighbourhood(pen, picture, vote, centre)
    elif scene.active is not None and scene.shows(Layer.QUERIES):
        place = pen.to_pixels(picture.plane.to_plane(scene.queries[[scene.active]]))[0]
        draw_star(pen, picture, place, None)
    draw_names(pen, picture, centre, ranks)


def _draw_neighbourhood(pen: Pen, picture: Picture, vote: Vote, centre: Floats) -> Floats:
    """Gives the pixels at which it put ranks."""
    scene = picture.scene
    pixels = point_pixels(pen, picture, scene.data, vote.rows[: vote.k])
    codes = vote.codes[: vote.k]
    room = float(np.hypot(*(pixels - centre).T).max()) / pen.unit
    radius = neighbour_radius(pen, picture, vote.k, room)
    if scene.shows(Layer.NEIGHBOURHOOD):
        draw_outline(pen, picture)
    if scene.shows(Layer.NEIGHBOURS):
        draw_links(pen, picture, centre, pixels, codes)
    if scene.shows(Layer.QUERIES) and scene.concealed:
        draw_star(pen, picture, centre, None)
    elif scene.shows(Layer.QUERIES):
        draw_star(pen, picture, centre, vote.winner, room)
    if vote.truth is not None:
        outline = OUTLINES[scene.data.classes[vote.truth].marker]
        pen.markers(centre[None], outline, 3.8, picture.fills[vote.truth], picture.theme.paper, 1.1)
    # Neighbours go over the star, which is large enough to show round them.
    if scene.shows(Layer.NEIGHBOURS):
        draw_markers(pen, picture, pixels, codes, radius, ringed=True)
        if scene.shows(Layer.RANKS):
            return draw_ranks(pen, picture, centre, star_radius(pen, picture, room), pixels, radius)
    elif scene.shows(Layer.POINTS) and scene.shows(Layer.QUERIES):
        # Unmarked, the few that the star would cover must still be seen.
        shown = placed(pen, picture)
        near = abs(shown.pixels - centre).max(axis=1) < (STAR_RADIUS + shown.radius) * pen.unit
        if near.sum() <= _MOST_OVER_STAR:
            under = scene.data.codes[shown.rows[near]]
            draw_markers(pen, picture, shown.pixels[near], under, shown.radius)
    return np.empty((0, 2))


def centre_of(pen: Pen, picture: Picture, vote: Vote) -> Floats:
    """Where the vote is taken, in pixels."""
    lane = None if vote.truth is None else np.array([vote.truth], np.uint8)
    centre: Floats = pen.to_pixels(picture.plane.to_plane(vote.point[None], lane))[0]
    return centre


def neighbour_radius(pen: Pen, picture: Picture, k: int, room: float = np.inf) -> float:
    """Larger than other points, as far as the `room` out to the k-th neighbour allows."""
    usual = placed(pen, picture).radius
    roomy = max(usual * 1.25, float(np.interp(k, (10, 100), (3.9, 1.6))))
    return min(roomy, max(usual, room / (2.4 * math.sqrt(k))))


def draw_links(pen: Pen, picture: Picture, centre: Floats, pixels: Floats, codes: Codes) -> None:
    if len(codes) > _MOST_LINKS:
        return
    width, opacity = (np.interp(len(codes), (8, 120), ends) for ends in ((1.5, 0.5), (1.0, 0.55)))
    ends = np.stack(np.broadcast_arrays(centre, pixels), axis=1)
    if picture.plane.is_strip:
        # On a strip only the way along is distance, so links run level from the query's line.
        ends[:, 0, 1] = pixels[:, 1]
        upright = np.array([[centre, (centre[0], pixels[:, 1].min())]])
        pen.segments(upright, picture.theme.muted, 0.8)
    for code in np.unique(codes):
        pen.segments(ends[codes == code], picture.strokes[code], float(width), float(opacity))


def draw_outline(pen: Pen, picture: Picture) -> None:
    """The places that are as far as the k-th neighbour, such as a circle, a wedge or a band."""
    theme, plane, analysis = picture.theme, picture.plane, picture.analysis
    if not (plane.has_outline and len(outline := analysis.outline(_USUAL_CORNERS))):
        return
    if plane.is_strip:
        ends = pen.to_pixels(np.column_stack([outline, (0, 0)]))[:, 0]
        (left, bottom), (right, top) = pen.corners + np.array([[-9], [9]])
        shape = rectangle(max(ends.min(), left), bottom, min(ends.max(), right), top)
    else:
        corners = _MOST_CORNERS  # Axes that are not linear bend even a straight side.
        if pen.is_linear:
            radius = min(np.ptp(pen.to_pixels(outline), axis=0).max() / 2, _VAST_RADIUS)
            # On a slanted plane the outline's own corners fall anywhere between ours.
            corners = 8 * (4 + math.ceil(radius**0.5)) * (1 if plane.hides_nothing else 3)
        if corners > _USUAL_CORNERS:
            outline = analysis.outline(min(corners, _MOST_CORNERS))
        shape = Path(pen.to_pixels(outline), closed=True)
    if picture.scene.shows(Layer.REGIONS) and picture.scene.shows(Layer.NEIGHBOURS):
        pen.path(shape, fill=theme.paper, opacity=0.5)
    pen.path(shape, edge=theme.ink, width=1.0, dashes=(4, 2.6))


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
