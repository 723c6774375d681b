"""Copy as Python: every script is run."""

import re

import numpy as np
import pytest
from hypothesis import given, settings

import knn_gui
from knn_gui import Scene
from knn_gui.files.scene_file import write_lesson
from knn_gui.files.script import python_script
from knn_gui.files.tables import write_points
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.edits import set_plan
from knn_gui.scene.scene import Lesson
from tests.scenes import scenes


def run(script):
    names = {}
    exec(script, names)
    return names["predictions"]


def ours(scene):
    analysis = Analysis(scene)
    return [scene.data.names[code] for code in analysis.result(analysis.queries_job())]


@settings(max_examples=80)
@given(scenes(least=1).filter(lambda scene: len(scene.queries)))
def test_it_agrees_wherever_it_does_not_say_otherwise(scene):
    script = python_script(scene)
    named = {int(index) for index in re.findall(r"queries\[(\d+)\]", script)}
    pairs = enumerate(zip(run(script), ours(scene), strict=True))
    assert {index for index, (theirs, own) in pairs if theirs != own} <= named


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"p": 4, "scaling": "zscore"},
        {"weights": "distance", "scaling": "minmax"},
        {"metric": "cosine", "scaling": "zscore"},
        {"metric": "mahalanobis", "scaling": "minmax"},
    ],
)
def test_without_ties_it_agrees_on_all(options):
    queries = knn_gui.load("sample:wine").data.points[::9] * 1.03
    scene = knn_gui.load("sample:wine", queries=queries, ties="lowest", **options)
    script = python_script(scene)
    assert "No tie changes" in script
    assert run(script) == ours(scene)


def test_it_says_where_the_tie_rule_differs():
    script = python_script(Scene.from_arrays([[1], [2]], ["B", "A"], k=2, queries=[[3], [0]]))
    assert "queries[1] is 'A' here, but 'B' in the scene" in script
    assert "queries[0]" not in script
    assert run(script) == ["A", "A"]


def test_names_stay_text():
    names = ["'\"\nraise SystemExit", "b, "]
    scene = Scene.from_arrays(
        [[0], [1]], names, k=1, queries=[[0], [1]], features=["x\rraise OSError"]
    )
    assert run(python_script(scene)) == names


def test_many_points_are_read_from_a_file(tmp_path, monkeypatch):
    rng = np.random.default_rng(0)
    points, labels = rng.random((11_000, 3)), rng.choice(["=1+1", "b"], 11_000)
    scene = Scene.from_arrays(points, labels, queries=rng.random((20, 3)))
    monkeypatch.chdir(tmp_path)
    write_points("points.csv", scene.data)
    script = python_script(scene)
    assert len(script) < 3000
    assert run(script) == ours(scene)


def test_of_many_points_those_held_out_do_not_vote(tmp_path, monkeypatch):
    rng = np.random.default_rng(0)
    points, labels = rng.random((24_000, 2)), rng.integers(0, 2, 24_000)
    scene = Scene.from_arrays(points, labels, k=1, queries=points[:50])
    scene = set_plan(scene, method="holdout", fraction=0.5)
    monkeypatch.chdir(tmp_path)
    write_lesson("scene.knn.json", Lesson((scene,)))
    assert run(python_script(scene)) == ours(scene) != list(map(str, labels[:50]))
