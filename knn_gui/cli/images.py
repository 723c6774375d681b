"""A query beside its neighbours, drawn in characters."""

import numpy as np

from knn_gui.cli.terminal import width_of
from knn_gui.messages import shortened
from knn_gui.scene.images.montage import Tile, neighbour_images
from knn_gui.scene.scene import Scene
from knn_gui.scene.vote import Vote

_SHADES = " .:+#@"
_ACROSS, _MOST_LINES, _MOST_NEIGHBOURS = 14, 10, 5


def image_lines(scene: Scene, vote: Vote) -> list[str]:
    """Nothing unless rows are images."""
    if scene.data.image is None:
        return []
    montage = neighbour_images(scene, vote, range(min(vote.k, _MOST_NEIGHBOURS)))
    tiles = filter(None, [montage.first, *map(montage.tile, range(montage.count))])
    return [
        "",
        *(" ".join(parts) for parts in zip(*(_block(scene, each) for each in tiles), strict=True)),
    ]


def _block(scene: Scene, tile: Tile) -> list[str]:
    from PIL import Image

    image = scene.data.image
    assert image is not None
    shades = image.shades(tile.values).mean(axis=2)
    # Ink is whatever differs from the border, so that it reads in a light terminal and a dark one.
    ink = shades if np.median(shades[:, [0, -1]]) < 0.5 else 1 - shades
    # A character is twice as tall as it is wide.
    lines = min(max(round((_ACROSS + 2) * image.height / image.width / 2), 1), _MOST_LINES)
    small = Image.fromarray(ink.astype(np.float32)).resize((_ACROSS, lines), Image.Resampling.BOX)
    steps = (np.asarray(small) * (len(_SHADES) - 1)).round().astype(int)
    name = "" if tile.code is None else f": {shortened(scene.data.names[tile.code], _ACROSS - 5)}"
    title = tile.title + name
    return [
        title + " " * (_ACROSS - width_of(title)),
        *("".join(_SHADES[step] for step in line) for line in steps),
    ]
