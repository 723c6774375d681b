"""One fold on show, and the distances from a query, against brute force."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import knn_gui
from knn_gui.core.splits import assign_folds
from knn_gui.scene import edits
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.distances import distances_job
from knn_gui.scene.k_scale import KAxis, KScale
from tests import oracle
from tests.scenes import check_promises, scenes


@given(scenes(least=5), st.integers(0, 3))
def test_a_fold_is_a_hold_out_and_the_folds_add_up_to_the_test(scene, fold):
    assume(scene.settings.metric != "mahalanobis")
    scene = edits.show_fold(scene, fold := fold % scene.plan.folds)
    analysis, data, voting = Analysis(scene), scene.data, list(scene.voting)
    assume(analysis.testable_k)
    held = assign_folds(data.codes, scene.plan) == fold
    assert np.array_equal(analysis.held_out, held) and scene.voter_count == np.sum(~held)
    assert np.array_equal(analysis.model.points, data.points[~held][:, voting])

    whole = analysis.result(analysis.test_job())
    settings = replace(scene.settings, k=int(whole.ks[0]))
    trained = data.points[~held][:, voting], data.codes[~held]
    wrong = [
        row
        for row in np.flatnonzero(held)
        if oracle.classify(*trained, data.points[row, voting], settings).winner != data.codes[row]
    ]
    assert whole.of_fold(fold).mistakes.tolist() == wrong
    parts = [whole.of_fold(each) for each in range(scene.plan.folds)]
    assert np.array_equal(sum(part.confusions for part in parts), whole.confusions)


def test_edits_and_other_tests_leave_a_sound_scene():
    scene = edits.show_fold(knn_gui.load("sample:iris"), 4)
    for edited in (edits.remove_points(scene, [0]), edits.relabel_point(scene, 0, "virginica")):
        check_promises(edited)
        assert (edited.fold, edited.plan) == (4, scene.plan)
    assert edits.set_plan(scene, folds=3).fold == 2
    assert edits.set_plan(scene, method="holdout").fold is None
    few = edits.keep_points(scene, np.arange(4))
    assert few.held_out is None and few.voter_count == 4
    assert all(edits.examining(scene, row).held_out[row] for row in range(0, 150, 13))


@given(scenes(least=2), st.booleans())
def test_every_distance_is_counted_in_its_class(scene, is_examined):
    assume(scene.plan.method != "folds" and (is_examined or scene.active is not None))
    analysis = Analysis(replace(scene, examined=0) if is_examined else scene)
    assume(vote := analysis.vote)
    found, model = analysis.result(distances_job(analysis)), vote.model
    others = np.arange(len(model.points)) != vote.without
    distances = np.array(oracle.distances(model.points, vote.place, scene.settings))[others]
    assert (found.nearest, found.farthest) == pytest.approx(
        (min(distances), max(distances)), abs=1e-7
    )
    for code, counts in enumerate(found.counts):
        own = np.sort(distances[model.target.values[others] == code])
        middles = (np.repeat(np.arange(48), counts) + 0.5) / 48 * found.farthest
        assert own == pytest.approx(middles, abs=found.farthest / 95 + 1e-7)


@given(st.integers(1, 4999), st.integers(1, 4999), st.integers(1, 5000), st.booleans())
def test_any_range_of_k_has_its_ends_and_its_ticks_in_order(first, more, most, inverse):
    ks = KAxis((first, last := min(first + more, 5000)), inverse).ks(5, 1000, most)
    assert ks[-1] == min(last, most) and len(ks) <= 100 and (ks[0] == first or first >= most)
    scale = KScale(ks[0], ks[-1], inverse)
    positions = scale.positions(ks)
    assert ((positions >= 0) & (positions <= 1)).all() and (
        np.diff(positions) * (-1) ** inverse > 0
    ).all()
    assert [scale.k_at(each) for each in positions[::9]] == ks[::9]
    ticks = scale.ticks(0.1)
    assert ticks and all(ks[0] <= k <= ks[-1] for k in ticks)
