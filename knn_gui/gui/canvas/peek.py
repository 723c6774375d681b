"""The image or the name of the point or the query under the pointer."""

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.figures.montage.painting import tile_colours
from knn_gui.figures.pen import Pen, rectangle
from knn_gui.figures.picture import Picture
from knn_gui.messages import shortened
from knn_gui.scene.images.montage import Tile

# In points.
_SIDE, _AWAY, _NAME, _CARD = 54.0, 13.0, 9.0, 10.0


def draw_peek(pen: Pen, picture: Picture, tile: Tile, pixel: Floats) -> None:
    """Beside `pixel`, on the side away from the query, so that it hides no neighbour."""
    data, theme, subject = picture.scene.data, picture.theme, picture.scene.subject
    if data.image is None:
        return
    sides = np.array([data.image.width, data.image.height])
    size = sides / sides.max() * min(_SIDE * pen.unit, np.ptp(pen.corners, axis=0).min() / 3)
    reach = size / 2 + _AWAY * pen.unit
    way = np.ones(2)
    if subject is not None:
        way[pixel < pen.to_pixels(picture.plane.to_plane(subject[None]))[0] - 1] = -1
    farthest = pixel + way * (reach + size / 2 + np.array([0, 2 * _NAME * pen.unit]))
    way[(farthest < pen.corners[0]) | (farthest > pen.corners[1])] *= -1
    middle = (pixel + way * reach).clip(
        pen.corners[0] + size / 2 + 4, pen.corners[1] - size / 2 - 4
    )
    corners = np.array([middle - size / 2, middle + size / 2]).round()
    colour = theme.ink if tile.code is None else picture.strokes[tile.code]
    pen.path(rectangle(*corners.flat), edge=theme.paper, width=5, crisp=True)
    pen.stretched(tile_colours(tile, data.image), corners)
    pen.path(rectangle(*corners.flat), edge=colour, width=1.8, crisp=True)
    if tile.code is not None:
        place = middle[0], middle[1] + way[1] * (size[1] / 2 + _NAME * pen.unit)
        name = shortened(data.names[tile.code])
        pen.text(place, name, _NAME, theme.lettering(colour), bold=True, halo=theme.paper)


def draw_name(pen: Pen, picture: Picture, name: str, pixel: Floats) -> None:
    """On a card above `pixel`, or below it at the top of the plot."""
    name, theme = shortened(name, 60), picture.theme
    half = np.array([pen.text_width(name, _CARD) / 2 + 5 * pen.unit, _CARD * pen.unit])
    rise = half[1] + _AWAY * pen.unit
    middle = pixel + np.array([0, rise if pixel[1] + rise + half[1] < pen.corners[1, 1] else -rise])
    middle = np.maximum(np.minimum(middle, pen.corners[1] - half - 1), pen.corners[0] + half + 1)
    card = rectangle(*(middle - half), *(middle + half))
    pen.path(card, fill=theme.paper, edge=theme.accent, width=0.9, crisp=True)
    pen.text(middle, name, _CARD, theme.ink)
