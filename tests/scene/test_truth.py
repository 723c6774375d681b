"""The densities against large samples, and the true error against scikit-learn on such samples."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from scipy.stats import norm
from sklearn.neighbors import KNeighborsClassifier

import knn_gui
from knn_gui import KnnError, generate, true_error
from knn_gui.core.fast.crossed import for_each_crossed
from knn_gui.messages import unwatched
from knn_gui.scene import edits
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.generated.bayes import Truth
from knn_gui.scene.generated.maps import bayes_job, ghosts_job
from knn_gui.scene.generated.recipe import Shape
from knn_gui.scene.generated.scenes import drawn_again, resampled
from knn_gui.scene.generated.shapes import Distribution
from knn_gui.scene.maps import Grid
from tests.scenes import check_promises

MANY = 400_000
"""An error rate on so many points has a standard error under 0.08 points in 100."""


def fresh(scene, size=MANY):
    return resampled(scene, scene.data.recipe.changed(size=size, seed=987)).data


def peer_error(scene, k, tested, **options):
    data, voting = scene.training_data, list(scene.voting)
    peer = KNeighborsClassifier(k, n_jobs=2, **options).fit(data.points[:, voting], data.codes)
    return 1 - peer.score(tested.points[:, voting], tested.codes)


@pytest.mark.parametrize("shape", Shape)
@pytest.mark.parametrize(("noise", "classes"), [(0.15, 2), (0.8, 5)])
def test_each_density_is_that_of_the_points(shape, noise, classes):
    data, code = generate(shape, MANY, noise, classes).data, classes - 1
    edges = np.linspace(-8, 16, 25)
    counts = np.histogram2d(*data.points[data.codes == code].T, (edges, edges))[0]
    fine = np.linspace(-8, 16, 24 * 32 + 1)[1::2]
    places = np.stack(np.meshgrid(fine, fine, indexing="ij"), -1).reshape(-1, 2)
    density = np.exp(Distribution(Shape(shape), noise, classes).log_density(places, code))
    shares = density.reshape(24, 16, 24, 16).mean(axis=(1, 3))
    assert shares.sum() == pytest.approx(1, abs=0.002)
    expected = shares * counts.sum()
    assert (abs(counts - expected) <= 5 * np.sqrt(expected) + 0.003 * expected + 3).all()


@pytest.mark.parametrize("shape", Shape)
def test_the_true_and_the_bayes_error_are_right_to_three_tenths_of_a_point(shape):
    scene = generate(shape, 150, 0.55, 2 + len(shape) % 2, seed=5, ties="lowest")
    tested, found = fresh(scene), true_error(scene, [1, 12])
    assert found.error_rates == pytest.approx(
        [peer_error(scene, k, tested) for k in (1, 12)], abs=0.003
    )
    best = Truth.of(scene.data).log_odds(tested.points, unwatched).argmax(axis=0)
    assert found.bayes_error == pytest.approx((best != tested.codes).mean(), abs=0.003)


def test_a_bayes_error_that_can_be_worked_out_by_hand():
    """Near an edge of the checkerboard, noise takes a point over it as in one dimension."""
    blur, edges = 4 * 0.1 * 0.05, 6 * 8
    crossing = 2 * edges * blur * norm.pdf(0) / 64
    assert true_error(generate("checkerboard", noise=0.05)).bayes_error == pytest.approx(
        crossing, abs=0.001
    )
    assert true_error(generate("moons", noise=0), [1]).bayes_error == 0


@pytest.mark.parametrize(
    ("recipe", "options"),
    [
        ({"extra": 3}, {}),
        (
            {"extra": 12, "metric": "manhattan", "weights": "distance"},
            {"p": 1, "weights": "distance"},
        ),
        ({"extra": 4, "metric": "cosine"}, {"metric": "cosine"}),
        ({"extra": 5, "extra_as": "turned", "metric": "chebyshev"}, {"metric": "chebyshev"}),
    ],
    ids=str,
)
def test_the_true_error_with_extra_features(recipe, options):
    scene = generate("mixture", 80, **recipe)
    expected = peer_error(scene, 5, fresh(scene), **options)
    assert true_error(scene, [5]).error_rates[0] == pytest.approx(expected, abs=0.003)


@pytest.mark.parametrize("voting", [(0,), (1, 3), (2, 3)])
def test_the_true_error_is_that_of_the_features_and_the_rows_that_vote(voting):
    scene = edits.set_voting(generate("moons", 120, extra=2), voting)
    scene = edits.set_plan(scene, method="holdout", fraction=0.5)
    # Along one feature of two decimals many distances tie, and scikit-learn has its own order.
    scene = replace(
        scene,
        data=replace(scene.data, points=scene.data.points + np.linspace(0, 1e-6, 120)[:, None]),
    )
    assert true_error(scene, [3]).error_rates[0] == pytest.approx(
        peer_error(scene, 3, fresh(scene)), abs=0.003
    )


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev", "minkowski", "cosine"])
@pytest.mark.parametrize("rows", [30, 90])
def test_queries_that_share_features_get_the_models_own_neighbours(metric, rows):
    random, is_own = np.random.default_rng(0), np.array([False, True, False, True, False])
    scene = knn_gui.Scene.from_arrays(
        random.normal(size=(rows, 5)), [0] * rows, metric=metric, scaling="minmax"
    )
    model, own, shared = (
        Analysis(scene).model,
        random.normal(size=(40, 2)),
        random.normal(size=(8, 3)),
    )
    queries = np.empty((40, 5))
    queries[:, is_own], queries[:, ~is_own] = own, np.tile(shared, (5, 1))
    expected, seen = model.index.neighbours(queries, 6), []

    def check(part, found):
        seen.extend(range(40)[part])
        assert np.array_equal(found.rows, expected.rows[part])
        assert found.distances == pytest.approx(expected.distances[part])

    for_each_crossed(model, own, shared, is_own, 6, check, unwatched)
    assert sorted(seen) == list(range(40))


def test_the_distribution_depends_on_neither_the_seed_nor_the_size():
    floors = {true_error(generate("mixture", n, seed=n), [1]).bayes_error for n in (10, 200, 3000)}
    assert len(floors) == 1
    assert knn_gui.load("sample:mixture") == generate("mixture")
    # A saved file names the shape, so its centres can never move.
    assert floors.pop() == pytest.approx(0.105, abs=0.001)
    assert generate("mixture", 2, noise=0).data.points.tolist() == [[7.23, 5.65], [5.63, 7.37]]


def test_the_nearest_neighbour_settles_under_twice_the_bayes_error():
    found = true_error(generate("mixture", 20_000), [1, 101])
    assert 1.3 * found.bayes_error < found.error_rates[0] < 2 * found.bayes_error
    assert found.bayes_error <= found.error_rates[1] < found.bayes_error + 0.004


@pytest.mark.parametrize("extra", [1, 2, 7, 1000])
def test_turning_keeps_every_distance_and_noise_keeps_the_plane(extra):
    plain = generate("spirals", 40)
    turned, noisy = (
        generate("spirals", 40, extra=extra, extra_as=kind) for kind in ("turned", "noise")
    )
    assert turned.data.points.shape == noisy.data.points.shape == (40, 2 + extra)
    assert pdist(turned.data.points) == pytest.approx(pdist(plain.data.points))
    assert turned.data.points.std(axis=0).min() > 0.01
    more = generate("spirals", 40, extra=1000).data.points
    assert np.array_equal(noisy.data.points, more[:, : 2 + extra])
    assert np.array_equal(more[:, :2], plain.data.points)


def test_the_regions_among_noise_are_not_flattered_by_chance_slopes():
    plane = Analysis(generate("mixture", extra=300)).plane
    assert np.array_equal(plane.directions, np.eye(2, 302))


def test_the_truth_follows_edits_of_points_and_classes():
    scene = generate("blobs", 90, 0.8, 3)
    floor = true_error(scene, [1]).bayes_error
    moved = edits.add_class(edits.remove_points(edits.rename_class(scene, "A", "z"), [0, 1]), "D")
    assert true_error(moved, [1]).bayes_error == pytest.approx(floor, abs=1e-6)
    for edited in (moved, edits.merge_classes(scene, {"C": "A"}), edits.remove_class(scene, "B")):
        tested, found = fresh(edited), true_error(edited, [1])
        assert tested.classes == edited.data.classes
        assert found.error_rates[0] == pytest.approx(peer_error(edited, 1, tested), abs=0.003)
    assert found.bayes_error < floor - 0.05
    emptied = edits.remove_class(edits.remove_class(edited, "A"), "C")
    assert emptied.data.recipe is None


@pytest.mark.parametrize(
    "options",
    [{}, {"extra": 3}, {"extra": 4, "extra_as": "turned", "plane": "components"}],
    ids=str,
)
def test_the_boundary_is_where_the_two_likeliest_classes_are_level_and_is_traced_once(options):
    analysis = Analysis(generate("circles", noise=0.5, classes=3, **options))
    view = analysis.fitted_view()
    places = analysis.result(bayes_job(analysis, view.x, view.y))
    rows = analysis.plane.from_plane(places, analysis.anchor)
    if options.get("extra_as"):
        flat, turned = (
            generate("circles", noise=0.5, classes=3).data.points,
            analysis.scene.data.points,
        )
        rows = rows @ np.linalg.lstsq(turned, flat)[0]
    radii = np.hypot(*(rows[:, :2] - (5, 4)).T)
    known = rows[np.isfinite(radii), :2]
    odds = np.sort(Truth.of(analysis.scene.data).log_odds(known, unwatched), axis=0)
    assert odds[-1] - odds[-2] == pytest.approx(0, abs=0.03)
    length = np.nansum(np.hypot(*np.diff(rows[:, :2], axis=0).T))
    assert length == pytest.approx(2 * np.pi * (np.nanmin(radii) + np.nanmax(radii)), rel=0.01)


@pytest.mark.parametrize("shape", Shape)
@pytest.mark.parametrize("span", [(5.0, 5.001), (4.999, 5.0), (-1e40, 1e40)])
def test_a_boundary_without_noise_is_traced_at_any_zoom(shape, span):
    analysis = Analysis(generate(shape, 5, noise=0))
    corners = analysis.result(bayes_job(analysis, span, span))
    assert not np.isinf(corners).any() and corners.shape[1] == 2


def test_ghosts_are_the_earlier_samples_under_the_settings_of_now():
    scene, grid = generate("moons", 60, k=1), Grid((0, 10), (0, 8), 40, 30)
    analysis = Analysis(scene)
    for draws, k in ((1, 1), (2, 1), (2, 9), (23, 9)):
        analysis = analysis.following(edits.set_settings(drawn_again(scene, draws), k=k))
        traces = analysis.result(ghosts_job(analysis, grid, np.copy, None)).traces
        seeds = range(draws)[-20:]
        assert len(traces) == len(seeds)
        for seed, winners in zip(seeds, traces, strict=True):
            data = generate("moons", 60, seed=seed).data
            pixels = np.stack(np.meshgrid(grid.xs, grid.ys), -1).reshape(-1, 2)
            expected = knn_gui.KNNClassifier(k).fit(data.points, data.codes).predict(pixels)
            assert np.array_equal(winners.ravel(), expected)


def test_a_sample_too_small_for_the_distance_leaves_no_ghost():
    scene = edits.add_points(drawn_again(generate("moons", 2)), np.eye(3, 2), "A")
    analysis = Analysis(scene.overridden(metric="mahalanobis"))
    assert analysis.result(ghosts_job(analysis, Grid((0, 9), (0, 9), 4, 4), len, None)).traces == []


def test_another_sample_keeps_all_that_the_user_chose():
    scene = generate("moons", 50, k=7, queries=[(3, 5)], compare="weights=uniform,distance")
    scene = edits.rename_variables(edits.recolour_class(scene, "A", "#123456"), ["wide", "tall"])
    scene = replace(scene, view=Analysis(scene).fitted_view())
    again = drawn_again(scene)
    assert replace(again, data=scene.data, ghosts=0) == scene
    assert (again.data.classes, again.data.features) == (scene.data.classes, ("wide", "tall"))
    for kind in ("turned", "noise"):
        wide = resampled(scene, scene.data.recipe.changed(extra=9, extra_as=kind))
        check_promises(wide)
        back = resampled(wide, scene.data.recipe)
        assert back.queries == pytest.approx(scene.queries)
        assert back.view.x == pytest.approx(scene.view.x) and back.panes == scene.panes


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: generate("moon"), "not a choice for shape"),
        (lambda: generate("moons", size=2.5), "size=2.5"),
        (lambda: generate("moons", noise="much"), "noise='much'"),
        (lambda: generate("moons", noise=float("nan")), "noise=nan"),
        (lambda: generate("moons", extra=1001), "limit is 1,000"),
        (lambda: generate("moons", size=10**6, extra=1000), "cells"),
        (lambda: generate("moons", extra_as="bent"), "not a choice for extra_as"),
        (lambda: true_error(knn_gui.load("sample:iris")), "not known"),
        (lambda: true_error(generate("moons", 9), [10]), "only 9"),
        (lambda: true_error(generate("moons", 0)), "too few points"),
    ],
)
def test_refusals_name_the_cause(call, cause):
    with pytest.raises(KnnError, match=cause):
        call()
