"""What is drawn where more than two features vote, and where points lie in a stack."""

from dataclasses import replace

import numpy as np
import pytest

import knn_gui
from knn_gui.figures.export.options.request import Format
from knn_gui.figures.layers.points import draw_points
from knn_gui.figures.layers.vote import draw_vote
from knn_gui.figures.theme import LIGHT
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.planes import PlaneKind
from knn_gui.scene.scene import Layer, Scene
from tests import oracle
from tests.figures.export.support import check_tidy, figures, pixels, words
from tests.figures.recording import as_set, recorded


def wine_on(kind, **settings):
    query = knn_gui.load("sample:wine").data.points[[73, 130]].mean(axis=0)
    return knn_gui.load("sample:wine", queries=[query], scaling="zscore", plane=kind, **settings)


@pytest.mark.parametrize("kind", PlaneKind)
def test_points_are_fainter_the_farther_off_the_plane_and_neighbours_never(kind):
    scene = wine_on(kind)
    analysis, points = Analysis(scene), scene.data.points
    beneath = analysis.plane.from_plane(analysis.places, scene.queries[0])
    heights = np.linalg.norm((points - beneath) / points.std(axis=0), axis=1)
    opacities = {
        place: stroke.opacity
        for stroke in recorded(scene, draw_points).drawn("markers")
        for place in as_set(stroke.places)
    }
    by_height = map(tuple, analysis.places[heights.argsort()].round(6).tolist())
    faded = [opacities[place] for place in by_height if place in opacities]
    assert faded == sorted(faded, reverse=True) and faded[0] == 1 and 0.4 < faded[-1] < 0.6
    assert {stroke.opacity for stroke in recorded(scene, draw_vote).drawn("markers")} == {1}


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "mahalanobis"])
@pytest.mark.parametrize("kind", PlaneKind)
def test_only_the_close_up_has_an_outline_and_it_is_true(kind, metric):
    scene = wine_on(kind, metric=metric)
    outlines = recorded(scene, draw_vote).drawn("path", dashed=True)
    assert len(outlines) == (kind == "close-up")
    for outline in outlines:
        data, query = scene.data, scene.queries[0]
        rows = Analysis(scene).plane.from_plane(outline.places, query)
        radius = oracle.classify(data.points, data.codes, query, scene.settings).distances[-1]
        assert oracle.distances(data.points, query, scene.settings, to=rows) == pytest.approx(
            radius
        )


def test_stacked_neighbours_show_how_many_they_are_and_each_class():
    X = [(1, 1, 0), (1, 1, 1), (1, 1, 2), (3, 1, 0), (2, 3, 0), (9, 9, 9), (9, 9, 8)]
    scene = Scene.from_arrays(X, list("AABABBB"), queries=[(2, 2, 0)])
    scene = replace(scene, axes=(0, 1), plane=PlaneKind.PAIR, layers=scene.layers - {Layer.RANKS})
    pen = recorded(scene, draw_vote)
    assert [(text.text, *as_set(text.places)) for text in pen.drawn("text")] == [("3", (1, 1))]
    stack = [each for each in pen.drawn("markers") if as_set(each.places) == {(1, 1)}]
    assert [each.fill for each in stack] == LIGHT.fills(scene.data)[::-1]
    assert stack[0].radius > stack[1].radius
    counts = {
        (text.text, *as_set(text.places)) for text in recorded(scene, draw_points).drawn("text")
    }
    assert counts == {("3", (1, 1)), ("2", (9, 9))}


@pytest.mark.parametrize("kind", PlaneKind)
@pytest.mark.parametrize(
    "options",
    [
        {"preset": "slide"},
        {"compare": "scaling=none,zscore"},
        {"compare": "metric=euclidean,cosine,mahalanobis"},
        {"format": Format.GIF, "sweep": "1,30"},
        {"format": Format.PDF, "figure": "steps"},
    ],
    ids=str,
)
def test_every_export_is_tidy_and_keeps_to_one_plane(kind, options):
    made = figures(wine_on(kind, k=2), **options)
    plots = [axes for figure in made for axes in figure.axes if axes.axison]
    directions = [axes.artists[0].picture.plane.directions for axes in plots]
    assert all(np.array_equal(each, directions[0]) for each in directions)
    for figure in made:
        check_tidy(figure)
        assert "A cut through the query" in words(figure)


def test_dots_too_are_faint_off_the_plane(tmp_path):
    X = np.random.default_rng(0).uniform(size=(30_000, 3)) * (4, 3, 1)
    X[:, 2] *= 9 * (X[:, 0] > 1) * (X[:, 0] < 3) * np.sign(X[:, 1] % 0.02 - 0.01)
    scene = replace(Scene.from_arrays(X, np.zeros(len(X)), plane="pair"), axes=(0, 1))
    knn_gui.render(scene, tmp_path / "dots.png", hide="regions,legend", size=(1200, 1000))
    red = pixels(tmp_path / "dots.png")[400:600, :, 0]
    assert red[:, 250:350].mean() + 15 < red[:, 580:680].mean() < 250
