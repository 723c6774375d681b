"""`knn_gui.draw`, and a Scene in a notebook."""

import io
from dataclasses import replace

import matplotlib
import numpy as np
import pytest
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from PIL import Image

import knn_gui
from knn_gui.figures.export.formats import pixels_of
from knn_gui.figures.theme import LIGHT
from knn_gui.scene.scene import Layer
from tests.figures.export.support import odd_scene


@pytest.mark.parametrize("layout", [None, "constrained"])
def test_it_keeps_to_its_own_axes_and_changes_no_setting(layout):
    before = dict(matplotlib.rcParams.copy())
    figure = Figure((9, 4), layout=layout)
    ours, theirs = figure.subplots(1, 2)
    assert knn_gui.draw(knn_gui.load("sample:four-points", k=2), ours) is ours
    figure.savefig(io.BytesIO())
    assert dict(matplotlib.rcParams.copy()) == before
    assert figure.axes == [ours, theirs]
    assert ours.get_title("left").startswith("Tie, 1 : 1. A wins")
    legend = ours.get_legend()
    assert [text.get_text() for text in legend.get_texts()] == ["A", "B", "query", "tied vote"]
    box = legend.get_window_extent()
    assert ours.bbox.x1 < box.x0 < box.x1 < theirs.bbox.x0


def test_distances_stay_true_when_the_figure_is_resized():
    figure = Figure()
    axes = knn_gui.draw(knn_gui.load("sample:four-points"), figure.add_subplot())
    figure.set_size_inches(12, 3)
    figure.savefig(io.BytesIO())
    (x0, y0), (x1, y1) = axes.transData.transform([(0, 0), (1, 1)])
    assert x1 - x0 == pytest.approx(y1 - y0)


@pytest.mark.parametrize("format", ["png", "svg", "pdf"])
def test_odd_names_survive_the_callers_savefig(format):
    figure = Figure()
    axes = knn_gui.draw(odd_scene(), figure.add_subplot())
    figure.savefig(io.BytesIO(), format=format, bbox_inches="tight")
    assert {"$5 to $9", "_other"} <= {text.get_text() for text in axes.get_legend().get_texts()}


def test_a_scene_shows_itself():
    with Image.open(io.BytesIO(knn_gui.load("sample:four-points")._repr_png_())) as image:
        assert image.format == "PNG"
        assert image.info["Description"].startswith("A wins, 2 of 3.")


@pytest.mark.parametrize("scales", [("log", "linear"), ("log", "log"), ("symlog", "log")])
@pytest.mark.parametrize("limits", [(0.05, 20), (20, 0.05)])
def test_regions_follow_the_points_onto_other_scales(scales, limits):
    points = np.exp(np.random.default_rng(0).normal(size=(30, 2)))
    labels = points[:, 0] > points[:, 1]
    scene = replace(knn_gui.Scene.from_arrays(points, labels, k=1), layers={Layer.REGIONS})
    figure = Figure()
    axes = knn_gui.draw(scene, figure.add_subplot())
    axes.set(xlim=limits, ylim=(0.05, 20), aspect="auto")
    pixels_of(figure)
    axes.set(xscale=scales[0], yscale=scales[1])
    image = pixels_of(figure)[::-1, :, :3]

    spots = np.random.default_rng(1).uniform(*axes.bbox.padded(-3).get_points(), (500, 2)) // 1
    places = axes.transData.inverted().transform(spots + 0.5)
    expected = knn_gui.KNNClassifier(k=1).fit(points, labels).predict(places)
    tints = (to_rgba_array(LIGHT.tints(scene.data))[:, :3] * 255).round()
    colours = image[spots[:, 1].astype(int), spots[:, 0].astype(int)]
    is_tint = (colours[:, None] == tints).all(axis=2)
    off_the_line = is_tint.any(axis=1)
    assert off_the_line.mean() > 0.95
    assert np.array_equal(is_tint.argmax(axis=1)[off_the_line], expected[off_the_line])


def test_axes_that_cannot_show_the_scene_are_refused():
    scene, figure = knn_gui.load("sample:four-points"), Figure()
    knn_gui.draw(scene, figure.add_subplot()).set_xscale("log")
    with pytest.raises(knn_gui.KnnError, match=r"log axis cannot run from -.*set_xlim"):
        figure.savefig(io.BytesIO())
    with pytest.raises(knn_gui.KnnError, match="polar"):
        knn_gui.draw(scene, Figure().add_subplot(projection="polar"))
