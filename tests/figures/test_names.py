"""Names on the picture."""

from dataclasses import replace

import numpy as np

import knn_gui
from knn_gui.figures.layers.vote import draw_vote
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.edits import show_layer
from knn_gui.scene.scene import Layer
from tests.figures.recording import recorded


def scene_of(count):
    points = np.random.default_rng(1).uniform(0, 10, (count, 2))
    names = [f"p{row}" for row in range(count)]
    scene = knn_gui.Scene.from_arrays(points, points[:, 0] > 5, names=names, queries=[(5, 5)], k=3)
    return replace(scene, query_names=("new",))


def names_in(scene):
    texts = recorded(scene, draw_vote).drawn("text")
    return {each.text: each.places[0] for each in texts if not each.text.isdigit()}


def test_a_few_points_all_bear_their_own_names():
    scene = scene_of(12)
    shown = names_in(scene)
    assert set(shown) == {"new", *scene.data.point_names}
    places = np.array([shown[name] for name in scene.data.point_names])
    assert np.hypot(*(places - scene.data.points).T).max() < 0.6
    assert names_in(show_layer(scene, Layer.NAMES, False)) == {}


def test_in_a_crowd_only_the_vote_is_named_and_asking_first_does_not_tell_it():
    scene = scene_of(60)
    nearest = {f"{rank}: p{row}" for rank, row in enumerate(Analysis(scene).vote.rows[:3], 1)}
    assert set(names_in(scene)) == {"new", *nearest}
    assert set(names_in(replace(scene, concealed=True))) == {"new"}


def test_a_name_stays_text_in_a_figure(tmp_path):
    names = ["$x^2$ <b>&", "plain"]
    knn_gui.render(
        knn_gui.Scene.from_arrays([(0, 0), (1, 1)], ["a", "b"], names=names), tmp_path / "a.svg"
    )
    assert "$x^2$ &lt;b&gt;&amp;" in (tmp_path / "a.svg").read_text(encoding="utf-8")
