"""The three planes: their directions, what they pass through, and what holds them still."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given, settings
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from knn_gui import KnnError, Scene, load
from knn_gui.core.splits import Method
from knn_gui.scene import edits
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.maps import Grid, regions_job
from knn_gui.scene.planes import PlaneKind
from knn_gui.scene.planes.choice import quick_basis, share_on_own_colour
from tests import oracle
from tests.scenes import pinned, scenes

FLOWER = (6.0, 2.9, 4.9, 1.7)


def winner_under(analysis, place):
    x, y = place
    grid = Grid((x - 1, x + 1), (y - 1, y + 1), 1, 1, ((x,), (y,)))
    return analysis.result(regions_job(analysis, grid)).votes.winners.item()


@pytest.mark.parametrize(("rows", "features"), [(178, 13), (20, 150), (600, 400), (90, 1100)])
def test_the_components_are_scikit_learns(rows, features):
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, 6)) @ random.normal(size=(6, features))
    X += random.normal(size=X.shape)
    scene = Scene.from_arrays(X + 1e6, np.arange(rows) % 2, scaling="zscore", plane="components")
    analysis, peer = Analysis(scene), PCA(2, svd_solver="full")
    assert abs(analysis.places) == pytest.approx(abs(peer.fit_transform(scale(X))), abs=1e-6)
    assert analysis.plane.basis.shares == pytest.approx(peer.explained_variance_ratio_)


def test_the_axes_say_what_they_are():
    wine = Analysis(load("sample:wine", scaling="zscore", plane="components"))
    assert wine.plane.names[0] == "component 1 (36% of the spread)"
    flower = load("sample:iris", queries=[FLOWER], plane="close-up")
    assert Analysis(flower).plane.names[0] == "← more like versicolor, more like virginica →"
    renamed = edits.rename_class(pinned(flower), "virginica", "tall")
    assert Analysis(renamed).plane.names[0].endswith("more like tall →")
    assert "virginica" not in Analysis(replace(flower, concealed=True)).plane.names[0]


@pytest.mark.parametrize("query", [FLOWER, (5.0, 3.5, 1.4, 0.2)], ids=["contested", "unanimous"])
def test_the_close_up_runs_from_the_rival_to_the_winner_and_up_to_the_query(query):
    scene = load("sample:iris", queries=[query], scaling="zscore", plane="close-up")
    points, codes, plane = scene.data.points, scene.data.codes, Analysis(scene).plane
    order = oracle.classify(points, codes, query, replace(scene.settings, k=150)).rows
    winner = oracle.classify(points, codes, query, scene.settings).winner
    rival = next(code for code in codes[order] if code != winner)
    left, right = (points[order][codes[order] == code][:5].mean(axis=0) for code in (rival, winner))
    (x0, y0), (x1, y1), star = plane.to_plane(np.array([left, right, query]))
    assert star.tolist() == [0, 0] and y0 == pytest.approx(y1) and y0 < 0
    assert x1 - x0 == pytest.approx(np.linalg.norm((right - left) / points.std(axis=0)))
    assert plane.from_plane(np.array([(x0, y0)]), np.array(query))[0] == pytest.approx(left)


def test_a_query_in_line_with_both_classes_takes_the_widest_direction_that_is_left():
    X = [(-1, 0, 0), (2, 0, 0), (-9, 1, 30), (-9, 1, -30), (9, -1, 30), (9, -1, -30)]
    scene = Scene.from_arrays(X, list("ABAABB"), k=1, queries=[(0, 0, 0)], plane="close-up")
    assert Analysis(scene).plane.directions.round(9).tolist() == [[-1, 0, 0], [0, 0, 1]]


def test_one_class_has_no_close_up():
    with pytest.raises(KnnError, match="two classes"):
        Scene.from_arrays(np.eye(3), list("AAA"), queries=[(0, 0, 0)], plane="close-up")


@pytest.mark.parametrize(
    ("source", "scaling", "pair", "components", "shown"),
    [
        ("sample:iris", "none", 0.94, 0.97, "pair"),
        ("sample:penguins", "zscore", 0.94, 0.90, "pair"),
        ("sample:wine", "none", 0.57, 0.81, "components"),
        ("sample:wine", "zscore", 0.89, 0.94, "pair"),
        ("digits", "none", 0.35, 0.52, "components"),
    ],
)
def test_the_components_are_shown_only_where_they_are_clearly_better(
    source, scaling, pair, components, shown
):
    scene = Scene.from_arrays(*load_digits(return_X_y=True)) if source == "digits" else load(source)
    scene = scene.overridden(scaling=scaling)
    for kind, share in (("pair", pair), ("components", components)):
        basis = Analysis(scene.overridden(plane=kind)).plane.basis
        assert share_on_own_colour(scene, basis) == pytest.approx(share, abs=0.006)
    assert Analysis(scene).plane.basis.kind == shown


def test_a_query_of_two_values_opens_on_its_pair():
    scene = load("sample:wine", queries=[(5, 2)])
    assert Analysis(scene).plane.to_plane(scene.queries).tolist() == [[5, 2]]


@settings(max_examples=150)
@given(scenes(least=1))
def test_every_pixel_has_the_class_of_its_row_and_the_star_its_own(scene):
    assume(not scene.hides_nothing)
    analysis, grid = Analysis(scene), Grid((-3.13, 3.71), (-2.97, 3.39), 5, 4)
    data, plane = scene.training_data, analysis.plane
    pixels = np.stack(np.meshgrid(grid.xs, grid.ys), axis=-1).reshape(-1, 2)
    rows = scene.voting_part(plane.from_plane(pixels, analysis.anchor))
    points = scene.voting_part(data.points)
    expected = [oracle.classify(points, data.codes, row, scene.settings).winner for row in rows]
    assert analysis.result(regions_job(analysis, grid)).votes.winners.ravel().tolist() == expected
    if analysis.vote:
        [star] = plane.to_plane(analysis.vote.point[None])
        assert winner_under(analysis, star) == analysis.vote.winner


@pytest.mark.parametrize("method", [Method.LEAVE_ONE_OUT, Method.FOLDS, Method.HOLDOUT])
@pytest.mark.parametrize("kind", PlaneKind)
def test_a_mistake_on_show_lies_on_the_colour_that_it_was_given(kind, method):
    scene = edits.set_plan(load("sample:wine", k=1), method=method)
    test = Analysis(scene).result(Analysis(scene).test_job())
    for row in test.mistakes[:4].tolist():
        analysis = Analysis(replace(scene, examined=row).on_plane(kind))
        assert winner_under(analysis, analysis.places[row]) == analysis.vote.winner
        assert analysis.vote.winner != scene.data.codes[row]


@pytest.mark.parametrize("offset", [0, 1.7e9])
@pytest.mark.parametrize("kind", PlaneKind)
def test_regions_hold_still_within_the_plane_and_follow_a_hidden_value(kind, offset):
    iris = load("sample:iris").data
    scene = Scene.from_arrays(iris.points + offset, iris.codes, queries=[np.add(FLOWER, offset)])
    analysis = Analysis(pinned(scene.on_plane(kind)))
    scene, plane, grid = analysis.scene, analysis.plane, Grid((0, 1), (0, 1), 4, 4)
    before = regions_job(analysis, grid).inputs
    for place in analysis.places[::10]:
        [row] = plane.from_plane(place[None], scene.queries[0])
        scene = edits.move_query(scene, 0, range(4), row)
        assert regions_job(analysis.following(scene), grid).inputs == before
    shifted = edits.move_query(scene, 0, [1], scene.queries[0, [1]] + 0.01)
    assert regions_job(analysis.following(shifted), grid).inputs != before


def test_directions_hold_through_edits_but_not_through_scaling_or_a_hold_out():
    scene = pinned(load("sample:wine", plane="components"))
    for edited in (
        edits.remove_points(scene, np.arange(60)),
        edits.set_settings(scene, k=9, metric="cosine"),
        edits.set_plan(scene, method=Method.FOLDS),
    ):
        assert edited.basis is scene.basis
    for edited in (
        edits.set_settings(scene, scaling="zscore"),
        edits.set_plan(scene, method=Method.HOLDOUT),
        edits.set_voting(scene, range(5)),
    ):
        assert Analysis(edited).plane.basis != scene.basis and edited.plane == "components"


def test_a_large_table_gets_a_rough_plane_at_once():
    random = np.random.default_rng(0)
    X = random.normal(size=(9000, 50)) * np.append((9, 5), np.ones(48))
    scene = Scene.from_arrays(X, X[:, 0] > 0, plane="components")
    rough, exact = quick_basis(scene, None), Analysis(scene).plane.basis
    assert rough.is_rough and not exact.is_rough
    assert rough.directions == pytest.approx(exact.directions, abs=0.05)
