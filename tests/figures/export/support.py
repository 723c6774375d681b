"""Figures as the exporter builds them, so that tests can look at artists as well as files."""

from itertools import combinations

import numpy as np
from matplotlib.text import Text
from PIL import Image

import knn_gui
from knn_gui.figures.export.formats import pixels_of
from knn_gui.figures.export.options.request import Format, Request
from knn_gui.figures.export.pages.sequence import PageSequence
from knn_gui.figures.style import house_style

ODD_NAMES = ["$5 to $9", "_other", "<b>R&D</b>", 'it\'s "x"', "山鸢尾", "long" * 50, "a\x00--\n\\b"]


def odd_scene():
    rng = np.random.default_rng(0)
    codes = np.arange(70) % len(ODD_NAMES)
    points = rng.normal(size=(70, 2)) + 2 * np.column_stack([np.cos(codes), np.sin(codes)])
    labels, features = [ODD_NAMES[code] for code in codes], [r"$\frac$", "w" * 200]
    return knn_gui.Scene.from_arrays(points, labels, k=4, queries=[(0, 0)], features=features)


def figures(scene, format=Format.PNG, **options):
    with house_style():
        made = list(PageSequence([scene], Request.checked(format, **options)).figures())
        for figure in made:
            pixels_of(figure)
    return made


def shown_texts(figure):
    texts = [artist for artist in figure.artists if isinstance(artist, Text)]
    for axes in filter(lambda axes: axes.axison, figure.axes):
        texts += axes.get_xticklabels() + axes.get_yticklabels()
    return [text for text in texts if text.get_visible() and text.get_text().strip()]


def words(figure):
    return " ".join(text.get_text() for text in shown_texts(figure))


def check_tidy(figure):
    """No text is cut off, or lies on other text or on a plot."""
    with house_style():
        boxes = [(text.get_text(), text.get_window_extent()) for text in shown_texts(figure)]
    # A text's box is taller than its letters.
    boxes = [(name, box.expanded(0.98, 0.7)) for name, box in boxes]
    for name, box in boxes:
        assert figure.bbox.padded(1).count_contains(box.corners()) == 4, name
        assert not any(axes.axison and box.overlaps(axes.bbox) for axes in figure.axes), name
    for (first, one), (second, other) in combinations(boxes, 2):
        assert not one.overlaps(other), (first, second)


def pixels(path, mode="RGB"):
    with Image.open(path) as image:
        return np.asarray(image.convert(mode))
