"""Scenes with categories and names."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import knn_gui
from knn_gui.files.scene_file import read_lesson, write_lesson
from knn_gui.messages import KnnError, unwatched
from knn_gui.scene import edits, wording
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.maps import Grid, regions_job
from knn_gui.scene.planes import PlaneKind
from knn_gui.scene.scene import Layer, Lesson
from knn_gui.teaching.explain import explain
from tests import oracle
from tests.scenes import pinned, settings
from tests.tables import FILMS, PICNIC, saved, voyage

COLUMNS = ["Sex", "Age", "Kin", "Fare", "Port"]
QUERY = {"Sex": "male", "Age": 30, "Kin": 1, "Fare": 12.5, "Port": "Q"}


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return saved(tmp_path_factory.mktemp("voyage"), voyage(30))


def by_hand(row, columns):
    words = {"Sex": ["male"], "Port": list("CQS")}
    each = ([row[c] == word for word in words[c]] if c in words else [row[c]] for c in columns)
    return np.hstack(list(each)).astype(float)


@given(st.lists(st.sampled_from(COLUMNS), min_size=1, unique=True), settings, st.data())
def test_any_mixture_votes_as_brute_force_and_is_drawn_true(path, columns, chosen, data):
    scene = knn_gui.load(path, features=columns, queries=[[QUERY[each] for each in columns]])
    scene = replace(scene, settings=chosen)
    kinds = [kind for kind in PlaneKind if not scene.lacks_for(kind)]
    scene = pinned(scene.on_plane(data.draw(st.sampled_from(kinds))) if kinds else scene)
    frame, analysis = pd.read_csv(path), Analysis(scene)
    points = np.array([by_hand(row, columns) for _index, row in frame.iterrows()])
    truth = oracle.classify(points, frame.Survived.to_numpy(), by_hand(QUERY, columns), chosen)
    assert analysis.vote.winner == truth.winner
    assert all(step.table.rows for step in explain(analysis))

    view, plane = analysis.fitted_view(), analysis.plane
    grid = Grid(view.x, view.y, 5, 4)
    places = np.array([(x, y) for y in grid.ys for x in grid.xs])
    rows = plane.from_plane(places, analysis.anchor)
    for category in scene.data.categories:
        assert set(category.texts(rows)) == {QUERY[category.name]}
        assert set(rows[:, category.features].flat) <= {0, 1}
    assert scene.shows(Layer.REGIONS) == bool(set(columns) - {"Sex", "Port"})
    if scene.axes:
        winners = regions_job(analysis, grid).run(unwatched).votes.winners
        assert winners.ravel().tolist() == analysis.model.predict(scene.voting_part(rows)).tolist()

    write_lesson(file := path.with_name("a.knn.json"), Lesson((scene,)))
    assert read_lesson(file).scenes == (scene,)


def test_a_click_starts_from_the_commonest_values(tmp_path):
    scene = knn_gui.load(saved(tmp_path, PICNIC))
    analysis = Analysis(scene)
    row = analysis.plane.from_plane(np.zeros((1, 2)))
    assert [each.texts(row) for each in scene.data.variables] == [["sunny"], ["calm"]]
    assert analysis.places[:4, 0] ** 2 == pytest.approx([0, 1, 2, 2])


def test_queries_give_categories_by_name(path):
    scene = knn_gui.load(path, categories=True)
    whole = [[1, 30, 1, 12.5, 0, 1, 0]]
    for queries in (list(QUERY.values()), pd.DataFrame([QUERY])[COLUMNS[::-1]], np.array(whole)):
        assert scene.overridden(queries=queries).queries.tolist() == whole
    unseen = scene.overridden(queries=[["other", 30, 1, 12.5, "Q"]])
    assert (
        "Its Sex is not in the training data"
        in wording.vote_notes(unseen, Analysis(unseen).vote)[0]
    )
    with pytest.raises(KnnError, match="“male” for Age"):
        scene.overridden(queries=[[30, "male", 1, 12.5, "Q"]])
    with pytest.raises(KnnError, match="needs 5 values, but has 3"):
        scene.overridden(queries=[["male", 30, 1]])


def test_a_data_frame_brings_its_categories(path):
    frame = pd.read_csv(path)
    data = knn_gui.Scene.from_arrays(frame[COLUMNS], frame.Survived, names=frame.Name).data
    read = knn_gui.load(path, categories=True).data
    assert replace(data, label_column="Survived", name_column="Name") == read
    written_out = knn_gui.Scene.from_arrays(frame[["Age", "Fare"]].astype(str), frame.Survived)
    assert np.array_equal(written_out.data.points, frame[["Age", "Fare"]])


def test_names_follow_their_points_and_queries_through_edits(tmp_path):
    scene = knn_gui.load(saved(tmp_path, FILMS))
    scene = edits.add_points(edits.remove_points(scene, [1]), np.zeros((1, 2)), "动作")
    assert scene.data.point_names.tolist() == ["远山", "夏夜", "快刀", "飞车", ""]
    scene = edits.add_queries(edits.add_queries(scene, np.ones((1, 2))), np.ones((1, 2)), ["新"])
    assert edits.remove_queries(scene, [0]).all_query_names == ["", "新"]
    assert scene.overridden(queries=[(1, 2)]).subject_name == ""


def test_renaming_a_category_renames_its_features(path):
    scene = knn_gui.load(path, features=["Sex", "Age"])
    assert edits.rename_variables(scene, ["性别", " Years "]).data.features == (
        "性别=male",
        "Years",
    )
    for names, message in ((["Age", "Age"], "already a column"), (["", "Age"], "needs a name")):
        with pytest.raises(KnnError, match=message):
            edits.rename_variables(scene, names)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"first": 0', '"first": 1', "named for its values"),
        ('"voting": [0, 1, 2, 3]', '"voting": [0, 3]', "all its features"),
        ('"voting": [0, 1, 2, 3]', '"voting": [0, 1, 2, 3], "axes": [3]', "only numbers"),
        ('"points": [', '"names": ["one"], "points": [', "list of 7 items"),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, old, new, message):
    write_lesson(file := tmp_path / "a.json", Lesson((knn_gui.load(saved(tmp_path, PICNIC)),)))
    file.write_text(file.read_text().replace(old, new))
    with pytest.raises(KnnError, match=message):
        read_lesson(file)


def test_names_outlast_their_points_in_a_file_of_version_2(tmp_path):
    scene = knn_gui.Scene.from_arrays([[0, 0], [1, 1]], ["a", "b"], names=["p", "q"])
    assert not scene.data.point_names.flags.writeable
    write_lesson(file := tmp_path / "a.json", Lesson((edits.remove_points(scene, [0, 1]),)))
    assert json.loads(file.read_text())["version"] == 2
    assert len(read_lesson(file).scenes[0].data) == 0
