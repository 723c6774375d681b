from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from knn_gui import Scene, load
from knn_gui.core.splits import Method, assign_folds
from knn_gui.scene import edits
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.maps import Grid, regions_job
from knn_gui.scene.swamping import swamping_feature
from tests import oracle
from tests.scenes import scenes


def by_brute_force(scene, point, without=None, **changes):
    voting, settings = list(scene.voting), replace(scene.settings, **changes)
    voters = np.arange(len(scene.data))
    if scene.plan.method is Method.HOLDOUT:
        voters = voters[assign_folds(scene.data.codes, scene.plan) < 0]
    points, codes = scene.data.points[voters][:, voting], scene.data.codes[voters]
    verdict = oracle.classify(points, codes, point[voting], settings, without)
    return verdict._replace(rows=voters[verdict.rows].tolist())


@given(scenes(least=1))
def test_votes_are_those_of_brute_force(scene):
    analysis = Analysis(scene)
    winners = analysis.result(analysis.queries_job())
    assert len(winners) == len(scene.queries)
    for query, winner in zip(scene.queries, winners, strict=True):
        vote, right = analysis.vote_at(query), by_brute_force(scene, query)
        assert (winner, vote.winner, vote.vote_tie) == (right.winner, right.winner, right.tied)
        assert vote.rows[: vote.k].tolist() == right.rows
        assert vote.distances[: vote.k] == pytest.approx(right.distances)
        further = by_brute_force(scene, query, k=vote.k + 1).distances
        is_tied = len(further) > vote.k and further[-1] <= further[-2] * oracle.BOUND
        assert vote.distance_tie == is_tied


@given(scenes(least=1))
def test_the_ribbon_is_the_vote_at_every_k(scene):
    assume(scene.active is not None)
    query = scene.queries[scene.active]
    right = [by_brute_force(scene, query, k=k + 1)[:2] for k in range(scene.voter_count)]
    assert list(zip(*Analysis(scene).vote.by_k, strict=True)) == right


@given(scenes(least=2))
def test_leave_one_out_is_that_of_brute_force(scene):
    assume(not scene.data.is_one_class)
    scene = edits.set_plan(scene, method=Method.LEAVE_ONE_OUT)
    analysis = Analysis(scene)
    right = [by_brute_force(scene, p, row).winner for row, p in enumerate(scene.data.points)]
    assert analysis.result(analysis.test_job()).predictions[:, 0].tolist() == right


@given(scenes(least=1))
def test_an_examined_point_gets_the_prediction_that_the_test_gave_it(scene):
    analysis = Analysis(scene)
    assume(analysis.testable_k)
    result = analysis.result(analysis.test_job())
    first = len(scene.data) if scene.test_data else 0
    for row, truth, [predicted] in zip(result.rows, result.truth, result.predictions, strict=True):
        vote = analysis.following(replace(scene, examined=first + int(row))).vote
        assert (vote.winner, vote.truth) == (predicted, truth)
        assert first + row not in vote.rows
    curve = analysis.result(analysis.curve_job())
    assert curve.errors[curve.ks.tolist().index(result.ks[0])] == result.errors[0]


def is_large_enough(scene):
    return scene.settings.metric != "mahalanobis" or scene.voter_count >= len(scene.voting) + 2


@given(scenes(least=1), st.data())
def test_nothing_stale_is_reused(scene, data):
    def results(analysis):
        vote = analysis.vote
        return (
            vote and (vote.winner, vote.k, vote.rows.tolist(), vote.distances.tolist()),
            analysis.result(analysis.queries_job()).tolist(),
            analysis.testable_k and analysis.result(analysis.test_job()).predictions.tolist(),
            swamping_feature(analysis),
            analysis.places.round(9).tolist(),
        )

    before, other = Analysis(scene), data.draw(scenes())
    results(before)
    for edited in (
        replace(scene, settings=other.settings),
        edits.set_plan(scene, **{n: v for n, v in vars(other.plan).items() if n != "held"}),
        edits.move_point(scene, 0, scene.axes[:1], np.array([9.0])),
        edits.relabel_point(scene, 0, scene.data.names[-1]),
        edits.rename_class(scene, scene.data.names[0], "龟"),
        edits.set_voting(scene, [0]),
        edits.add_queries(scene, np.ones((1, len(scene.data.features)))),
    ):
        if is_large_enough(edited):
            assert results(before.following(edited)) == results(Analysis(edited))


@given(scenes(least=2))
def test_held_out_points_have_no_say_in_anything_but_their_test(scene):
    def results(scene):
        analysis, place = Analysis(scene), np.full((1, 2), 0.5)
        vote, grid = analysis.vote_at(np.ones(width)), Grid((-3, 3), (-3, 3), 6, 6)
        regions = analysis.result(regions_job(analysis, grid)).votes
        return (
            (vote.rows.tolist(), vote.distances.tolist(), swamping_feature(analysis)),
            (
                analysis.plane.from_plane(place).tolist(),
                scene.overridden(queries=place[:, : len(scene.axes)]).queries.tolist(),
            ),
            regions.winners.tolist(),
        )

    scene, width = edits.set_plan(scene, method=Method.HOLDOUT), len(scene.data.features)
    assume(is_large_enough(scene) and set(scene.axes) <= set(scene.voting))
    points = np.where(scene.held_out[:, None], 1000.0, scene.data.points)
    assert results(replace(scene, data=replace(scene.data, points=points))) == results(scene)


def test_a_held_out_mistake_lies_on_another_colour():
    scene = edits.set_plan(load("sample:moons", k=1), method=Method.HOLDOUT, fraction=0.3)
    analysis = Analysis(scene)
    mistakes = analysis.result(analysis.test_job()).mistakes
    assert len(mistakes)
    for row in np.flatnonzero(scene.held_out):
        x, y = scene.data.points[row]
        pixel = Grid((x - 1e-9, x + 1e-9), (y - 1e-9, y + 1e-9), 1, 1)
        colour = analysis.result(regions_job(analysis, pixel)).votes.winners.item()
        assert (colour != scene.data.codes[row]) == (row in mistakes)


def test_no_points_no_vote():
    analysis = Analysis(Scene.blank().overridden(queries=[(1, 1)]))
    assert (analysis.vote, analysis.testable_k, swamping_feature(analysis)) == (None, 0, None)


def test_scaling_ends_the_swamping():
    assert swamping_feature(Analysis(load("sample:units"))) == 0
    assert swamping_feature(Analysis(load("sample:units", scaling="minmax"))) is None
    assert swamping_feature(Analysis(load("sample:iris"))) is None
