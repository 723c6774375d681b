"""The names of points and queries, where there is room: the vote's own first."""

from collections.abc import Iterator

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.figures.layers.labels import Obstacles, Tag, place_tags
from knn_gui.figures.layers.points import Placed, placed, point_pixels
from knn_gui.figures.pen import Pen
from knn_gui.figures.picture import Picture
from knn_gui.messages import shortened
from knn_gui.scene.scene import Layer

_SIZE = 8.5
_MOST_NAMES, _MOST_NEIGHBOURS, _MOST_IN_SIGHT = 40, 15, 2_000
_STAR, _RANK = 8.0, 5.0
_RIGHT = np.array([1.0, 0.1])


def draw_names(pen: Pen, picture: Picture, centre: Floats | None, ranks: Floats) -> None:
    """The vote is at `centre`, and its numbers at `ranks`. In a crowd only its points are named."""
    scene, theme, vote = picture.scene, picture.theme, picture.analysis.vote
    if not (scene.has_names and scene.shows(Layer.NAMES)):
        return
    shown, tested = placed(pen, picture), picture.analysis.test_places
    count = len(shown.rows) + len(tested) + len(scene.queries)
    if count > _MOST_IN_SIGHT:
        return
    points = np.vstack([shown.pixels, pen.to_pixels(tested)])
    stars = pen.to_pixels(picture.plane.to_plane(scene.queries))
    rows = np.empty(0, np.intp)
    if vote and scene.shows(Layer.NEIGHBOURS):
        rows = vote.rows[: min(vote.k, _MOST_NEIGHBOURS)]
    neighbours = point_pixels(pen, picture, scene.data, rows)

    tags, links = [], np.empty((0, 2, 2))
    if centre is not None:
        if scene.shows(Layer.QUERIES):
            tags.append(Tag(shortened(scene.subject_name), theme.ink, centre, _STAR, _RIGHT))
        for rank, (row, pixel) in enumerate(zip(rows.tolist(), neighbours, strict=True), 1):
            name = shortened(scene.point_name(row))
            # Among many points, only its rank says whose a name is.
            name = f"{rank}: {name}" if name and count > _MOST_NAMES else name
            tags.append(Tag(name, theme.ink, pixel, 1.25 * shown.radius, pixel - centre))
        links = np.stack(np.broadcast_arrays(centre, neighbours), axis=1)
    if count <= _MOST_NAMES:
        tags += _bystanders(picture, shown, points, stars, {*rows.tolist(), scene.examined})

    stars = stars if centre is None else np.vstack([stars, centre])
    obstacles = Obstacles.of(pen, links, (points, shown.radius), (stars, _STAR), (ranks, _RANK))
    named = [tag for tag in tags if tag.text]
    for tag, spot in place_tags(pen, named, obstacles, _SIZE, bold=False, over_lines=True):
        pen.text(spot, tag.text, _SIZE, tag.colour, halo=theme.paper)


def _bystanders(
    picture: Picture, shown: Placed, points: Floats, stars: Floats, named: set[int | None]
) -> Iterator[Tag]:
    """They keep to one side, so that they hold still while the query moves."""
    scene, colour = picture.scene, picture.theme.muted
    subject = scene.active if scene.examined is None and picture.analysis.vote else None
    for index, pixel in enumerate(stars):
        if index != subject and scene.shows(Layer.QUERIES):
            yield Tag(shortened(scene.query_name(index)), colour, pixel, _STAR, _RIGHT)
    tested = len(scene.data) + np.arange(len(points) - len(shown.rows))
    for row, pixel in zip(np.append(shown.rows, tested).tolist(), points, strict=True):
        if row not in named and scene.shows(Layer.POINTS):
            yield Tag(shortened(scene.point_name(row)), colour, pixel, shown.radius, _RIGHT)
