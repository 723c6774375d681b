"""The names of points and queries, where there is room: the vote's own first."""

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.figures.layers.labels import Obstacles, Tag, place_tags
from knn_gui.figures.layers.points import placed, point_pixels
from knn_gui.figures.pen import Pen
from knn_gui.figures.picture import Picture
from knn_gui.messages import shortened
from knn_gui.scene.scene import Layer

NAME_SIZE = 8.5
_MOST_NAMES, _MOST_NEIGHBOURS, _MOST_BYSTANDERS = 40, 15, 2_000
_STAR, _RANK = 8.0, 5.0
_RIGHT = np.array([1.0, 0.1])


def draw_names(pen: Pen, picture: Picture, centre: Floats | None, ranks: Floats) -> None:
    """The vote is at `centre`, and its numbers at `ranks`. In a crowd only its points are named."""
    scene, theme, vote = picture.scene, picture.theme, picture.analysis.vote
    if not (scene.has_names and scene.shows(Layer.NAMES)):
        return
    shown, tags, links = placed(pen, picture), dict[int, Tag](), np.empty((0, 2, 2))
    if len(shown.rows) > _MOST_BYSTANDERS:
        return

    def add(key: int, name: str, pixel: Floats, radius: float, away: Floats | None = None) -> None:
        if name and key not in tags:
            colour = theme.muted if away is None else theme.ink
            tags[key] = Tag(
                shortened(name), colour, pixel, radius, _RIGHT if away is None else away
            )

    # Queries are counted down from -1, and test rows go after the points.
    stars = pen.to_pixels(picture.plane.to_plane(scene.queries[-_MOST_BYSTANDERS:]))
    stars = stars if scene.shows(Layer.QUERIES) else stars[:0]
    if vote and centre is not None and scene.shows(Layer.QUERIES):
        stars = np.vstack([stars, centre]) if scene.examined is not None else stars
        key = -1 - (scene.active or 0) if scene.examined is None else scene.examined
        add(key, scene.subject_name, centre, _STAR, _RIGHT)
        if scene.shows(Layer.NEIGHBOURS):
            rows = vote.rows[: min(vote.k, _MOST_NEIGHBOURS)]
            pixels = point_pixels(pen, picture, scene.data, rows)
            links = np.stack(np.broadcast_arrays(centre, pixels), axis=1)
            for row, pixel in zip(rows.tolist(), pixels, strict=True):
                add(row, scene.point_name(row), pixel, 1.25 * shown.radius, pixel - centre)
    tested = pen.to_pixels(picture.analysis.test_places[:_MOST_BYSTANDERS])
    if len(shown.rows) + len(tested) + len(stars) <= _MOST_NAMES:
        for index, pixel in enumerate(stars[: len(scene.queries)]):
            add(-1 - index, scene.query_name(index), pixel, 0.7 * _STAR)
        every = [*shown.rows.tolist(), *range(len(scene.data), len(scene.data) + len(tested))]
        for row, pixel in zip(every, np.vstack([shown.pixels, tested]), strict=True):
            add(row, scene.point_name(row) * scene.shows(Layer.POINTS), pixel, shown.radius)

    points = np.vstack([shown.pixels, tested])
    obstacles = Obstacles.of(pen, links, (points, shown.radius), (stars, _STAR), (ranks, _RANK))
    for tag, spot in place_tags(
        pen, tags.values(), obstacles, NAME_SIZE, bold=False, over_lines=True
    ):
        pen.text(spot, tag.text, NAME_SIZE, tag.colour, halo=theme.paper)
