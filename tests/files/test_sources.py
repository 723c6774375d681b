from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from knn_gui import KnnError, Scene, load
from knn_gui.files.scene_file import write_lesson
from knn_gui.files.source_kinds import is_scene_file
from knn_gui.files.sources import lesson_names, lesson_title, open_source
from knn_gui.scene.scene import Lesson

TABLE = "a,b,c,kind\n1.5,2,3,cat\n4,5.5,6,Cat\n7,8,9.5,cat\n2,?,1,dog\n3,1,2,dog\n9,9,9,\n"


@pytest.fixture
def table(tmp_path):
    (tmp_path / "pets.csv").write_text(TABLE)
    return tmp_path / "pets.csv"


@pytest.fixture
def scene_file(tmp_path):
    scenes = (load("sample:four-points"), load("sample:iris", k=9, all_vote=False))
    write_lesson(tmp_path / "two.knn.json", Lesson(scenes))
    return tmp_path / "two.knn.json"


def test_only_a_users_scene_file_may_be_saved_over(table, scene_file):
    assert open_source(scene_file).path == scene_file
    for source in (table, "sample:iris", f"lesson:{lesson_names()[0]}"):
        assert open_source(source).path is None


def test_a_table_reports_what_it_left_and_offers_queries(table):
    opened = open_source(table)
    assert (opened.name, len(opened.scene.data), opened.skipped_rows) == ("pets.csv", 4, 1)
    assert (opened.scene.queries.tolist(), opened.scene.active) == ([[9, 9, 9]], 0)
    assert "line 5" in " ".join(opened.notes)


def test_which_features_vote(table, scene_file):
    assert load(table).voting == load(table, features=["c", "b", "a"]).voting == (0, 1, 2)
    assert load("sample:iris").voting == (0, 1, 2, 3)
    assert Scene.from_arrays(np.eye(3), list("abc")).voting == (0, 1, 2)
    assert len(load(table, all_vote=False).voting) == 2
    assert load(scene_file, scene=2).voting == load("sample:iris", all_vote=False).voting == (2, 3)
    assert load(scene_file, scene=2, all_vote=True).voting == (0, 1, 2, 3)
    assert load(scene_file, scene=2, features=["sepal_width", 1]).axes == (1, 0)


@pytest.mark.parametrize("features", [[4, 1], [4, 1, 2], [4, 3, 2, 1]])
def test_a_query_follows_the_order_of_the_features_named(features):
    query = [10.0 * feature for feature in features]
    scene = load("sample:iris", features=features, queries=[query])
    assert [scene.queries[0, feature - 1] for feature in features] == query


@pytest.mark.parametrize("features", [None, ["y", "x"]])
def test_a_data_frame_of_queries_goes_by_its_names(features):
    scene = load("sample:moons", features=features, queries=pd.DataFrame({"y": [1], "x": [2]}))
    assert scene.queries.tolist() == [[2, 1]]


@pytest.mark.parametrize("features", [None, [4, 3, 2, 1], [4, 1, 2]])
def test_a_query_of_two_values_is_the_pair_on_show_and_the_rest_follow(features):
    scene = load("sample:penguins", features=features, queries=[(48.0, 15.0)])
    points = scene.data.points
    design = np.column_stack([np.ones(len(points)), points[:, scene.axes]])
    expected = (1, 48, 15) @ np.linalg.lstsq(design, points)[0]
    assert set(scene.axes) < set(scene.voting)
    assert scene.queries[0, scene.axes].tolist() == [48, 15]
    np.testing.assert_allclose(scene.queries[0], expected, rtol=1e-9)


def test_a_data_frame_that_lacks_features_is_never_read_by_position():
    petals = pd.DataFrame({"petal_width": [1.6], "petal_length": [4.9]})
    assert load("sample:iris", queries=petals) == load("sample:iris", queries=[(4.9, 1.6)])
    sepals = pd.DataFrame({"sepal_length": [5], "sepal_width": [3]})
    for all_vote in (True, False):
        with pytest.raises(KnnError, match="Give one for each of"):
            load("sample:iris", all_vote=all_vote, queries=sepals)


def test_one_query_needs_no_outer_list():
    assert load("sample:moons", queries=(2, 1)).queries.tolist() == [[2, 1]]


def test_merging_case_takes_the_commonest_spelling_and_replaces_the_warning(table):
    plain, merged = open_source(table), open_source(table, merge_case=True)
    assert merged.scene.data.names == ("cat", "dog")
    assert "separate classes" in plain.notes[-1]
    assert merged.notes == (*plain.notes[:-1], "Merged labels that differ only by case: Cat → cat.")


def test_choices_reach_only_the_scene_that_was_picked(scene_file):
    opened = open_source(scene_file, scene=2).overridden(k=11)
    assert (opened.index, [scene.settings.k for scene in opened.lesson.scenes]) == (1, [3, 11])


def test_lessons_are_listed_in_order_with_titles():
    assert lesson_names()[0] == "four-points"
    for name in lesson_names():
        assert lesson_title(name) == open_source(f"lesson:{name}").name


def test_scene_files_are_known_by_name():
    assert is_scene_file("A.KNN.JSON")
    assert is_scene_file("a.knn (1).json")
    assert not is_scene_file("a.json.csv")


@pytest.mark.parametrize(
    ("source", "choices", "cause"),
    [
        ("sample:nothing", {}, "no sample.*iris"),
        ("lesson:../x", {}, "no lesson.*four-points"),
        (r"C:\nothing.csv", {}, "no file"),
        (Path("sample:iris"), {}, "sample:iris"),
        ("sample:iris", {"scene": 2}, "no scene 2"),
        ("sample:iris", {"scene": 0}, "no scene 0"),
        ("sample:iris", {"label": "sepal_width"}, "already settled"),
        ("sample:iris", {"sheet": "a"}, "not a table"),
        ("sample:iris", {"features": ["stem"]}, "no column “stem”"),
        ("sample:iris", {"features": [1, 1]}, "twice"),
        ("sample:iris", {"features": []}, "No feature"),
        ("sample:iris", {"features": [1], "all_vote": True}, "only one"),
        ("sample:iris", {"k": 151}, "151.*150"),
    ],
)
def test_refusals(source, choices, cause):
    with pytest.raises(KnnError, match=cause):
        load(source, **choices)
