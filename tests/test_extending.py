"""A new metric, plane, target or explanation is one class or function, and a line that lists it."""

from dataclasses import dataclass, replace

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

import knn_gui
from knn_gui.core.model import Model
from knn_gui.core.settings import Settings
from knn_gui.core.spaces.space import Operation, Space
from knn_gui.figures.layers.points import draw_points
from knn_gui.figures.layers.steps import draw_step
from knn_gui.figures.layers.vote import draw_vote
from knn_gui.scene import planes
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.maps import Grid, regions_job
from knn_gui.scene.vote import Vote
from knn_gui.scene.wording import metric_phrase
from knn_gui.teaching.explain import EXPLANATIONS, explain
from knn_gui.teaching.explain.steps import Marks, Step
from tests.figures.recording import as_set, recorded

RANDOM = np.random.default_rng(0)
POINTS, CODES = RANDOM.normal(size=(900, 3)), RANDOM.integers(0, 2, 900)
SHEAR = np.array([[1.0, 0.0], [2.0, 1.0]])


class Sheared(Space):
    """No power bounds it, so nothing quick may be taken for granted."""

    title, phrase = "Sheared", "sheared distance"

    def distances(self, queries, points):
        return np.linalg.norm((queries[:, None] - points) @ SHEAR, axis=-1)

    def operations(self, query, points):
        code = f"distances = np.linalg.norm((query - X) @ {SHEAR.tolist()}, axis=1)"
        return [Operation("shear", "Shear", "Lean.", code, self.distances(query[None], points)[0])]

    def feature_parts(self, query, points):
        return np.full(points.shape, 0.5)


class ShearedMetric(str):
    """In place of a line of `Metric`."""

    space = Sheared


def test_a_new_metric_has_its_vote_regions_outline_steps_and_figure(tmp_path):
    points = POINTS[:, :2]
    scene = knn_gui.Scene.from_arrays(points, CODES, queries=[(0.2, 0.1)])
    scene = replace(scene, settings=Settings(metric=ShearedMetric("sheared")))
    analysis, grid = Analysis(scene), Grid((-2, 2), (-2, 2), 40, 30)
    peer = KNeighborsClassifier().fit(points @ SHEAR, CODES)
    pixels = np.stack(np.meshgrid(grid.xs, grid.ys), axis=-1).reshape(-1, 2)
    regions = analysis.result(regions_job(analysis, grid)).votes.winners
    assert regions.ravel().tolist() == peer.predict(pixels @ SHEAR).tolist()

    [distances], [rows] = peer.kneighbors(scene.queries @ SHEAR)
    assert analysis.vote.rows[:5].tolist() == rows.tolist()
    [outline] = recorded(scene, draw_vote).drawn("path", dashed=True)
    reach = np.linalg.norm((outline.places - scene.queries) @ SHEAR, axis=1)
    assert reach == pytest.approx(distances[-1])

    names = {"np": np, "X": points, "labels": CODES, "query": scene.queries[0], "k": 5}
    for step in explain(analysis):
        exec(step.code, names)
    assert names["winner"] == analysis.vote.winner
    assert metric_phrase(scene.settings) == "sheared distance"
    knn_gui.render(replace(scene, step=0), tmp_path / "step.svg")
    assert "Step 1 of 9: Shear" in (tmp_path / "step.svg").read_text()


class Slanted(planes.Plane):
    title, names, description = "Slanted", ("a + b", "c"), "A slant through {place}."
    AXES = np.array([[0.5**0.5, 0.5**0.5, 0], [0, 0, 1]])

    @classmethod
    def fit(cls, scene, vote, progress):
        return planes.Basis("slanted", cls.AXES, centre=np.zeros(3), units=np.ones(3))


def test_a_new_plane_has_its_places_regions_and_words(monkeypatch, tmp_path):
    monkeypatch.setitem(planes.PLANES, "slanted", Slanted)
    points, codes, query = POINTS[:50], CODES[:50], np.array([0.3, 0.1, 0.2])
    scene = knn_gui.Scene.from_arrays(points, codes, queries=[query]).on_plane("slanted")
    places = recorded(scene, draw_points).places("markers")
    assert as_set(places) == as_set(points @ Slanted.AXES.T)

    analysis, grid = Analysis(scene), Grid((-2, 2), (-2, 2), 40, 30)
    pixels = np.stack(np.meshgrid(grid.xs, grid.ys), axis=-1).reshape(-1, 2)
    rows = query + (pixels - Slanted.AXES @ query) @ Slanted.AXES
    regions = analysis.result(regions_job(analysis, grid)).votes.winners
    assert (
        regions.ravel().tolist() == KNeighborsClassifier().fit(points, codes).predict(rows).tolist()
    )

    knn_gui.render(scene, tmp_path / "plane.svg")
    text = (tmp_path / "plane.svg").read_text()
    assert "A plot of c against a + b." in text and "A slant through the query." in text


@dataclass(frozen=True)
class Amounts:
    values: np.ndarray

    def on(self, rows):
        return Amounts(self.values[rows])

    def predict(self, neighbours, settings):
        return self.values[neighbours.rows].mean(axis=1)


def test_the_model_predicts_any_target():
    rows = np.arange(600)
    model = Model(POINTS[:, :2], Amounts(POINTS[:, 2]), Settings()).on(rows)
    peer = KNeighborsRegressor().fit(POINTS[rows, :2], POINTS[rows, 2])
    assert model.predict(POINTS[600:, :2]) == pytest.approx(peer.predict(POINTS[600:, :2]))


def test_new_steps_bring_their_own_words_table_and_marks(monkeypatch):
    def steps(excerpt):
        table = excerpt.ranked_table([], [excerpt.distance_column])
        marks = Marks(np.array([1]), tags={1: "second"})
        yield lambda: Step("look", "Look", "At the second.", "", table, marks)

    monkeypatch.setitem(EXPLANATIONS, Vote, [steps, *EXPLANATIONS[Vote]])
    scene = replace(knn_gui.load("sample:four-points"), step=0)
    assert explain(Analysis(scene))[0].title == "Look"
    pen = recorded(scene, draw_step)
    assert [stroke.text for stroke in pen.drawn("text")] == ["second"]
    assert as_set(pen.places("segments")) == {(1.1, 0.3), (0.1, 1.4)}
