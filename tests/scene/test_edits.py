from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from knn_gui import KnnError, Scene, load
from knn_gui.core.splits import Method
from knn_gui.scene import edits
from tests.scenes import check_promises, dressed_scenes, rows, scenes


def labels(data):
    return [data.names[code] for code in data.codes]


def possible_edits(scene, draw):
    width, names = len(scene.data.features), scene.data.names
    features = st.lists(st.integers(0, width - 1), min_size=1, unique=True)
    yield lambda: edits.add_queries(scene, draw(rows(width, least=1)))
    yield lambda: edits.set_voting(scene, draw(features))
    yield lambda: edits.set_axes(scene, draw(features)[:2])
    yield lambda: edits.set_plan(scene, method=draw(st.sampled_from(Method)))
    if "new" not in names:
        yield lambda: edits.add_class(scene, "new")
    if names:
        name = st.sampled_from(names)
        yield lambda: edits.add_points(scene, draw(rows(width)), draw(name))
        yield lambda: edits.remove_class(scene, draw(name))
        yield lambda: edits.merge_classes(scene, {draw(name): draw(name | st.just("1"))})
    if len(scene.data):
        yield lambda: edits.remove_points(scene, [draw(st.integers(0, len(scene.data) - 1))])
    if len(scene.queries):
        yield lambda: edits.remove_queries(scene, [draw(st.integers(0, len(scene.queries) - 1))])


@given(dressed_scenes(), st.data())
def test_edits_keep_a_scenes_promises_and_each_classs_look(scene, data):
    for _ in range(6):
        edited = data.draw(st.sampled_from(list(possible_edits(scene, data.draw))))()
        check_promises(edited)
        looks = {point_class.name: point_class for point_class in scene.data.classes}
        assert all(looks.get(c.name, c) == c for c in edited.data.classes)
        scene = edited


@given(scenes(least=2), st.data())
def test_edits_leave_each_point_on_its_side_of_a_hold_out(scene, data):
    scene = edits.set_plan(scene, method=Method.HOLDOUT)
    held, names, width = scene.held_out.tolist(), scene.data.names, len(scene.data.features)
    row = data.draw(st.integers(0, len(held) - 1))
    grown = edits.add_points(scene, np.zeros((20, width)), names[0])
    assert grown.held_out.tolist()[: len(held)] == held
    assert grown.held_out.sum() == round(len(grown.data) * scene.plan.fraction)
    assert edits.relabel_point(scene, row, names[-1]).held_out.tolist() == held
    assert edits.rename_class(scene, names[0], "龟").held_out.tolist() == held
    del held[row]
    assume(any(held) and not all(held))
    assert edits.remove_points(scene, [row]).held_out.tolist() == held


def test_points_keep_their_class_when_the_order_of_classes_changes():
    scene = Scene.from_arrays([0, 1, 2], ["10", "2", "10"])
    assert scene.data.names == ("2", "10")
    mixed = edits.add_class(scene, "a")
    assert (mixed.data.names, labels(mixed.data)) == (("10", "2", "a"), ["10", "2", "10"])
    renamed = edits.rename_class(scene, "2", " 30 ")
    assert labels(renamed.data) == ["10", "30", "10"]
    assert renamed.data.classes[1].colour == scene.data.classes[0].colour


def test_an_edit_leaves_the_old_scene_and_shares_what_it_can():
    scene = load("sample:four-points")
    moved = edits.move_point(scene, 1, [0], np.array([7.0]))
    assert (scene.data.points[1, 0], moved.data.points[1, 0]) == (1.2, 7.0)
    assert moved.data.codes is scene.data.codes
    assert edits.recolour_class(scene, "A", "#000000").data.points is scene.data.points


@pytest.mark.parametrize(("removed", "active"), [([0], 0), ([1], 1), ([2], 1), ([0, 1, 2], None)])
def test_the_active_query_stays_or_passes_to_the_latest(removed, active):
    scene = replace(load("sample:four-points", queries=[(0, 0), (1, 1), (2, 2)]), active=1)
    assert edits.remove_queries(scene, removed).active == active


def test_what_is_shown_votes_until_more_do():
    scene = load("sample:iris", all_vote=False)
    assert edits.set_axes(scene, (1, 0)).voting == (1, 0)
    assert edits.set_axes(edits.set_voting(scene, range(4)), (1, 0)).voting == (0, 1, 2, 3)


def test_bad_edits_are_refused():
    scene = load("sample:four-points")
    with pytest.raises(KnnError, match="already a class"):
        edits.rename_class(scene, "A", "B")
    with pytest.raises(KnnError, match="needs a name"):
        edits.add_class(scene, " ")
    with pytest.raises(KnnError, match="not a finite number"):
        edits.add_points(scene, np.array([[0, np.nan]]), "A")
