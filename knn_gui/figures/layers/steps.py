"""The marks of a step of an explanation."""

from collections.abc import Mapping

import numpy as np

from knn_gui.core.arrays import Codes, Flags, Floats
from knn_gui.figures.layers.labels import draw_ranks, draw_tags
from knn_gui.figures.layers.points import draw_markers, placed, point_pixels
from knn_gui.figures.layers.vote import (
    STAR_RADIUS,
    centre_of,
    draw_links,
    draw_outline,
    draw_star,
    neighbour_radius,
)
from knn_gui.figures.markers import RING
from knn_gui.figures.pen import Pen, rectangle
from knn_gui.figures.picture import Picture
from knn_gui.scene.vote import Vote

_MOST_BYSTANDERS = 400
_NO_LINES = np.empty((0, 2, 2))
_BEYOND = np.array([[-99], [99]])
"""Pixels past the corners of the plot, where what is out of sight can safely be put."""


def draw_step(pen: Pen, picture: Picture) -> None:
    marks, vote, plane = picture.marks, picture.analysis.vote, picture.plane
    if marks is None or vote is None:
        return
    ranks, lit = marks.ranks, marks.counted or len(marks.ranks)
    centre = centre_of(pen, picture, vote)
    pixels = point_pixels(pen, picture, picture.scene.data, vote.rows[ranks])
    codes, radius = vote.codes[ranks], neighbour_radius(pen, picture, len(ranks))

    lines = _NO_LINES
    if marks.outlined:
        draw_outline(pen, picture)
    if marks.unit_box:
        _draw_unit_box(pen, picture, vote, marks.unit_box)
    elif marks.legs is not None and len(plane.features) == 2:
        bold = marks.legs if plane.hides_nothing else np.ones((len(ranks), 2), bool)
        lines = _draw_legs(pen, picture, bold, centre, pixels, codes)
    else:
        lines = np.stack(np.broadcast_arrays(centre, pixels), axis=1)
        if not plane.is_strip:
            pen.segments(lines[lit:][:100], picture.theme.muted, 0.7, 0.5)
        draw_links(pen, picture, centre, pixels[:lit], codes[:lit])
    draw_star(pen, picture, centre, None)
    draw_markers(pen, picture, pixels[:lit], codes[:lit], radius, ringed=True)

    if marks.singled_out is not None:
        radius *= 1.7
        single = pixels[ranks == marks.singled_out]
        pen.markers(single, RING, radius * 1.15, None, picture.theme.accent, 1.8)
    if marks.numbered:
        in_a_row = ranks == np.arange(len(ranks))
        draw_ranks(pen, picture, centre, STAR_RADIUS, pixels[in_a_row], radius)
    else:
        _draw_numbers(pen, picture, vote, marks.tags, centre, lines[:25], radius)


def _draw_unit_box(pen: Pen, picture: Picture, vote: Vote, ends: tuple[int, int]) -> None:
    """The edges where the scaled features have the values at the `ends`."""
    voting, theme, scaler = picture.scene.voting, picture.theme, vote.model.space.scaler
    features = picture.plane.features
    if not (features and set(features) <= set(voting)):
        return
    shown = [voting.index(feature) for feature in features]
    corners = scaler.shift[shown] + np.outer(ends, scaler.divisor[shown])
    if len(shown) == 1:
        corners = np.column_stack([corners, (-0.85, 0.85)])
    (left, bottom), (right, top) = pen.to_pixels(corners).clip(*(pen.corners + _BEYOND))
    pen.path(rectangle(left, bottom, right, top), edge=theme.accent, width=1.1, dashes=(4, 2.6))
    gap = 8 * pen.unit
    for end, x, y in zip(ends, (left, right), (bottom, top), strict=True):
        places = [(x, bottom - gap), (left - gap, y)][: len(shown)]
        for place in places:
            pen.text(place, str(end), 9.5, theme.accent, bold=True, halo=theme.paper)


def _draw_legs(
    pen: Pen, picture: Picture, bold: Flags, centre: Floats, pixels: Floats, codes: Codes
) -> Floats:
    """Each difference as a leg: across from the point, then up or down to the query."""
    bends = np.column_stack([np.full(len(pixels), centre[0]), pixels[:, 1]])
    across = np.stack([pixels, bends], axis=1)
    upright = np.stack(np.broadcast_arrays(bends, centre), axis=1)
    # Upright legs would hide each other, so each is moved aside a little, towards its point.
    sides = np.where(pixels[:, 0] < centre[0], -1, 1)
    quarters, lengths = sides + 3 * (pixels[:, 1] < centre[1]), abs(pixels[:, 1] - centre[1])
    longer = ((quarters[:, None] == quarters) & (lengths[:, None] < lengths)).sum(axis=1)
    aside = sides * np.minimum((longer + 0.5) * 2.4 * pen.unit, abs(pixels[:, 0] - centre[0]))
    across[:, 1, 0] += aside
    upright[:, :, 0] += aside[:, None]

    legs = np.stack([across, upright], axis=1)
    pen.segments(legs[~bold], picture.theme.muted, 0.7, 0.5)
    for code in np.unique(codes):
        pen.segments(legs[bold & (codes == code)[:, None]], picture.strokes[code], 1.5)
    return legs.reshape(-1, 2, 2)


def _draw_numbers(
    pen: Pen,
    picture: Picture,
    vote: Vote,
    tags: Mapping[int, str],
    centre: Floats,
    lines: Floats,
    radius: float,
) -> None:
    """The step's own numbers, each beside its point."""
    theme, ranks = picture.theme, np.array(list(tags), np.intp)
    pixels = point_pixels(pen, picture, picture.scene.data, vote.rows[ranks])
    others = placed(pen, picture).pixels
    if len(others) > 20 * _MOST_BYSTANDERS:
        others = pixels
        if np.ptp(np.vstack([pixels, centre]), axis=0).max() < 8 * STAR_RADIUS * pen.unit:
            return
    elif len(others) > _MOST_BYSTANDERS:
        others = others[abs(others - centre).max(axis=1).argsort()[:_MOST_BYSTANDERS]]
    colours = [theme.lettering(picture.strokes[code]) for code in vote.codes[ranks]]
    draw_tags(
        pen,
        theme,
        pixels,
        list(tags.values()),
        colours,
        centre=centre,
        obstacles=others,
        lines=lines,
        radius=radius,
    )
