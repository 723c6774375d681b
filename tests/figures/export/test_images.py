"""Figures of images."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_digits

import knn_gui
from knn_gui.figures.box import Box
from knn_gui.figures.export.options.request import Format
from knn_gui.figures.montage.layout import arranged
from knn_gui.scene.images.montage import Montage, Tile
from tests.figures.export.support import ODD_NAMES, check_tidy, figures, pixels, words

X, Y = load_digits(return_X_y=True)


def digits(k=5, labels=Y):
    return knn_gui.Scene.from_arrays(X[1:300], labels[1:300], k=k, queries=X[:1])


@pytest.mark.parametrize(
    "options",
    [
        *({}, {"preset": "slide"}, {"preset": "greyscale"}),
        *({"figure": kind} for kind in ("neighbours", "mistakes", "confusion")),
        {"figure": "neighbours", "compare": "metric=euclidean,cosine"},
        {"format": Format.PDF, "figure": "steps"},
    ],
    ids=str,
)
@pytest.mark.parametrize("k", [3, 60])
def test_no_words_collide_or_are_cut_off(options, k):
    for figure in figures(digits(k), **options):
        check_tidy(figure)


def test_class_names_stay_text_and_give_way():
    labels = np.array(ODD_NAMES)[Y % len(ODD_NAMES)]
    for kind in ("neighbours", "mistakes"):
        check_tidy(*figures(digits(9, labels), figure=kind))


def test_each_neighbour_has_its_rank_and_distance():
    [figure] = figures(digits(3), figure="neighbours")
    distances = np.sort(np.linalg.norm(X[1:300] - X[0], axis=1))
    for rank in (1, 2, 3):
        assert f"#{rank} 0 {distances[rank - 1]:.2f}" in words(figure)


def test_a_colour_image_keeps_its_colours_and_its_way_up(tmp_path):
    images = np.zeros((4, 2, 2, 3))
    images[:, 0], images[:, 1] = (255, 0, 255), (0, 255, 0)
    scene = knn_gui.Scene.from_arrays(images, list("abab"), k=1, queries=images[:1].reshape(1, -1))
    knn_gui.render(scene, tmp_path / "a.png", figure="neighbours")
    found = pixels(tmp_path / "a.png")
    top, bottom = (np.nonzero((found == line[0]).all(axis=2))[0] for line in images[0])
    assert len(top) > 1000 and top.max() < bottom.min()


@given(
    st.integers(1, 500),
    st.tuples(st.integers(300, 1900), st.integers(70, 900)),
    st.sampled_from([0.5, 1.0, 1.8]),
    st.integers(0, 2),
)
def test_tiles_stay_in_their_room_and_apart_and_pages_reach_them_all(count, size, aspect, ends):
    end, room, seen = Tile(np.empty(0)), Box(5, 7, *size), []
    montage = Montage(count, lambda index: end, "", *[end] * ends)
    while len(seen) < count:
        page = arranged(montage, room, 14, aspect, len(seen))
        assert page.shown.start == len(seen) and len(page.shown)
        seen += page.shown
    boxes = [each.box for each in arranged(montage, room, 14, aspect, 0).tiles[:40]]
    for box in boxes:
        assert room.left - 1e-6 <= box.left and box.right <= room.right + 1e-6
        assert room.top <= box.top and box.bottom <= room.bottom
    for a, b in combinations(boxes, 2):
        assert a.right < b.left or b.right < a.left or a.bottom < b.top or b.bottom < a.top


@pytest.mark.parametrize("preset", ["paper", "slide", "greyscale", "dark"])
def test_all_five_neighbours_show_in_every_preset(preset):
    assert "#5" in words(*figures(knn_gui.load("lesson:digits", scene=4), preset=preset))
