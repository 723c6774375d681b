from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

from knn_gui.core.classifier import KNNClassifier
from knn_gui.core.fast.regions import Cut, classify_grid, is_warm, needs_cut, warm_up
from knn_gui.core.fast.regions.grid import load_near_ties
from knn_gui.core.model import Model
from knn_gui.core.scaling import Scaling
from knn_gui.core.settings import Metric, Settings
from knn_gui.core.target import Classes
from knn_gui.messages import Cancelled, KnnError
from tests import oracle
from tests.core.cases import SHAPES, random_model, randoms


@pytest.fixture(autouse=True, scope="module")
def kernel_in_use():
    """Otherwise small grids would be predicted plainly."""
    for on_cut in (False, True):
        warm_up(on_cut=on_cut)
        load_near_ties(on_cut=on_cut)
        assert is_warm(on_cut)


def check_every_pixel(model, xs, ys, shares=False, cut=None):
    regions = classify_grid(model, xs, ys, cut, shares=shares)
    pixels = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    if cut:
        pixels = np.array([cut.origin + x * cut.across + y * cut.up for x, y in pixels])
    pixels = pixels[:, : model.points.shape[1]]
    tally = model.target.tally(model.index.neighbours(pixels, model.k), model.settings)
    assert regions.winners.shape == (len(ys), len(xs))
    assert np.array_equal(regions.winners.ravel(), tally.winners)
    assert np.array_equal(regions.tied.ravel(), tally.tied)
    if shares:
        # On a cut, a weight is left to the model only if rounding may move it by more than this.
        rtol = 1e-3 if model.settings.by_distance and (cut or needs_cut(model)) else 1e-6
        np.testing.assert_allclose(regions.shares.ravel(), tally.shares.max(axis=1), rtol=rtol)
    return regions


def random_view(model, random, sizes=(1, 2, 17, 33, 49)):
    """Axes that fit the points, or zoom far in between two of them, or far out."""
    points = model.points[:, [0, -1]]
    low, high = points.min(axis=0), points.max(axis=0)
    centre, reach = (low + high) / 2, np.where(high > low, high - low, 1.0)
    zoom = random.choice([0.5, 0.5, 1, 1, 1e-2, 1e-6, 1e-11, 1e-15, 1e3])
    if zoom < 0.5:
        centre = points[random.integers(len(points), size=2)].mean(axis=0)
    return map(np.linspace, centre - zoom * reach, centre + zoom * reach, random.choice(sizes, 2))


@given(randoms)
@settings(max_examples=400)
def test_regions_equal_prediction_on_every_pixel(random):
    model = random_model(random, features=(1, 2, 2, 2, 2))
    check_every_pixel(model, *random_view(model, random), shares=random.random() < 0.3)


@given(randoms)
@settings(max_examples=25)
def test_many_points_and_pixels(random):
    model = random_model(random, [2], [3000, 30_000], ["scattered", "lattice", "unlike units"])
    model = model.with_settings(replace(model.settings, k=int(random.choice([1, 4, 15, 40]))))
    check_every_pixel(model, *random_view(model, random, [65, 129]))


@given(randoms)
@settings(max_examples=40)
def test_regions_equal_brute_force(random):
    model = random_model(random, [2], [5, 12])
    xs, ys = random_view(model, random, [7])
    expected = [
        [
            oracle.classify(model.points, model.target.values, (x, y), model.settings).winner
            for x in xs
        ]
        for y in ys
    ]
    assert classify_grid(model, xs, ys).winners.tolist() == expected


@pytest.mark.parametrize("metric", Metric)
def test_descending_and_uneven_axes(metric):
    random = np.random.default_rng(0)
    codes = random.integers(0, 3, 50).astype(np.uint8)
    model = Model(random.random((50, 2)), Classes(codes, 3), Settings(4, metric))
    xs, ys = np.sort(random.random((2, 90)).round(2))
    check_every_pixel(model, xs[::-1], ys)
    check_every_pixel(model, xs, ys[::-1])


def test_a_view_so_wide_that_all_points_tie():
    model = random_model(np.random.default_rng(1), [2], [12], ["scattered"])
    for reach in (1e11, 1e25):
        check_every_pixel(model, np.linspace(-reach, reach, 21), np.linspace(-reach, reach, 21))


def test_with_four_points_and_k_two_most_of_the_plot_is_tied():
    X = [[1.0, 2.0], [1.2, 0.1], [0.1, 1.4], [0.3, 3.5]]
    classifier = KNNClassifier(k=2).fit(X, list("AABB"))
    xs, ys = np.linspace(-1, 2.5, 400), np.linspace(-0.5, 4, 300)
    regions = check_every_pixel(classifier.model, xs, ys)
    assert regions.tied.mean() > 0.5
    assert np.array_equal(classifier.regions(xs, ys), regions.winners)
    assert classifier.regions([], ys).shape == (300, 0)


def test_long_work_reports_progress_and_can_be_cancelled():
    random = np.random.default_rng(0)
    codes = random.integers(0, 2, 100_000).astype(np.uint8)
    model = Model(random.random((100_000, 2)), Classes(codes, 2), Settings(15))
    seen = []

    def cancel(fraction):
        seen.append(fraction)
        if fraction > 0:
            raise Cancelled

    with pytest.raises(Cancelled):
        classify_grid(model, np.linspace(0, 1, 2000), np.linspace(0, 1, 2000), progress=cancel)
    assert 0 < seen[-1] < 0.5


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("metric", Metric)
def test_bundles_of_awkward_points(shape, metric):
    random = np.random.default_rng(0)
    points = SHAPES[shape](random, (6000, 2))
    points[::7] += random.integers(-40, 40, points[::7].shape)
    points[1::2] += random.random(points[1::2].shape)
    codes = random.integers(0, 3, len(points)).astype(np.uint8)
    model = Model(points, Classes(codes, 3), Settings(6, metric))
    xs, ys = np.linspace(*np.percentile(points, [2, 98], axis=0), 24).T
    check_every_pixel(model, xs, ys)


def test_a_view_whose_scaled_distances_would_overflow():
    codes = np.array([0, 1, 1, 0], np.uint8)
    model = Model(np.eye(4, 2) * 1e-200, Classes(codes, 2), Settings(2, scaling=Scaling.MINMAX))
    check_every_pixel(model, np.linspace(-1, 1, 9), np.linspace(-1, 1, 9))


@pytest.mark.parametrize("metric", [Metric.MANHATTAN, Metric.CHEBYSHEV])
def test_thousands_of_distinct_points_that_are_equally_near(metric):
    random = np.random.default_rng(0)
    along = random.random(6000)
    across = along if metric == Metric.MANHATTAN else random.integers(0, 2, 6000)
    codes = random.integers(0, 3, 6000).astype(np.uint8)
    model = Model(np.column_stack([across, along]), Classes(codes, 3), Settings(6, metric))
    check_every_pixel(model, np.linspace(0, 1, 30), np.linspace(0, 1, 30))


@given(randoms)
@settings(max_examples=150)
def test_near_ties_equal_prediction_on_every_pixel(random):
    shapes = ["outlier near the tolerance", "discrete and a millionfold larger", "almost equal"]
    model = random_model(random, [1, 2, 2, 2], [12, 60, 300], shapes)
    model = model.with_settings(replace(model.settings, k=min(model.k, 40)))
    xs, ys = random_view(model, random, [9, 40])
    if random.random() < 0.4:
        ys = np.linspace(xs[0], xs[-1], len(ys))
    check_every_pixel(model, xs, ys, shares=random.random() < 0.3)


@pytest.mark.parametrize("metric", [Metric.EUCLIDEAN, Metric.MANHATTAN, Metric.CHEBYSHEV])
@pytest.mark.parametrize("rows", [2000, 6000])
def test_one_vast_value_leaves_no_pixel_to_plain_prediction(metric, rows, monkeypatch):
    random = np.random.default_rng(0)
    points = np.vstack([random.normal(size=(rows, 2)), (1e12, 0)])
    model = Model(
        points, Classes(random.integers(0, 3, rows + 1).astype(np.uint8), 3), Settings(5, metric)
    )
    xs, ys = np.linspace(-7e10, 1.07e12, 1024), np.linspace(-4, 4, 768)
    columns, lines = random.integers(1024, size=200), random.integers(768, size=200)
    expected = model.predict(np.column_stack([xs[columns], ys[lines]]))
    monkeypatch.setattr(model.index, "nearest", None)
    assert np.array_equal(classify_grid(model, xs, ys).winners[lines, columns], expected)


def random_cut(model, random):
    """Through points, along features or between points, where ties abound; or anyhow."""
    points, features = model.points, model.points.shape[1]
    one, other, third = points[random.integers(len(points), size=3)]
    origin = [one, (one + other) / 2, points.mean(axis=0)][random.integers(3)]
    spans = np.where(np.ptp(points, axis=0) > 0, np.ptp(points, axis=0), 1)
    directions = [
        np.eye(features)[random.integers(features, size=2)] * spans,
        np.array([other - one, third - one]),
        random.integers(-1, 2, (2, features)) * spans,
        random.normal(size=(2, features)) * spans,
    ][random.integers(4)]
    return Cut(origin, *directions)


def random_steps(random, sizes=(1, 2, 17, 33, 49)):
    zoom = random.choice([0.5, 0.5, 1, 1, 1e-2, 1e-6, 1e-11, 1e-15, 1e3])
    return [np.linspace(-zoom, zoom, size) for size in random.choice(sizes, 2)]


@given(randoms)
@settings(max_examples=600)
def test_regions_on_any_plane_equal_prediction_on_every_pixel(random):
    """Of 40 features there are often more than rows."""
    model = random_model(random, features=(1, 2, 3, 3, 4, 12, 40))
    shares, cut = random.random() < 0.3, random_cut(model, random)
    check_every_pixel(model, *random_steps(random), shares, cut)


@given(randoms)
@settings(max_examples=25)
def test_a_plane_through_many_points(random):
    model = random_model(random, [3, 10], [3000], ["scattered", "lattice", "unlike units"])
    model = model.with_settings(replace(model.settings, k=int(random.choice([1, 4, 15, 40]))))
    xs, ys = np.linspace(-0.5, 0.5, 65), np.linspace(-0.5, 0.5, 49)
    check_every_pixel(model, xs, ys, cut=random_cut(model, random))


@given(randoms)
@settings(max_examples=60)
def test_regions_on_a_plane_equal_brute_force(random):
    model = random_model(random, [3, 5], [5, 12], ["scattered", "lattice", "constant feature"])
    plane, steps = random_cut(model, random), np.linspace(-1, 1, 5)
    origin, across, up = plane
    X, y, chosen = model.points, model.target.values, dict(vars(model.settings))
    chosen |= {"k": model.k, "p": model.settings.p if chosen["metric"] == "minkowski" else None}
    classifier = KNNClassifier(**chosen).fit(X, y)
    expected = [
        [oracle.classify(X, y, origin + a * across + b * up, model.settings).winner for a in steps]
        for b in steps
    ]
    assert classifier.classes_[classifier.regions(steps, steps, plane=plane)].tolist() == expected


@pytest.mark.parametrize(
    ("plane", "cause"),
    [
        (None, "Give plane="),
        (np.eye(3)[:2], "three rows"),
        (5, "three rows"),
        (np.ones((3, 2)), "number of features is 2"),
        ([(0, 0, np.nan), (1, 0, 0), (0, 1, 0)], "not a finite number"),
        ([(0, 0, 0), (1e25, 0, 0), (0, 1, 0)], "beyond the limit"),
    ],
)
def test_a_plane_that_is_none_is_refused(plane, cause):
    with pytest.raises(KnnError, match=cause):
        KNNClassifier().fit(np.eye(3), list("ABC")).regions([0, 2], [0, 1], plane=plane)


@given(randoms)
@settings(max_examples=150)
def test_near_ties_on_a_plane_equal_prediction_on_every_pixel(random):
    shapes = ["outlier near the tolerance", "discrete and a millionfold larger", "large offset"]
    model = random_model(random, [3, 5, 12], [12, 60, 300], shapes)
    model = model.with_settings(replace(model.settings, k=min(model.k, 40)))
    spans = np.ptp(model.points, axis=0)
    cut = Cut(model.points[0], spans, random.normal(size=len(spans)))
    check_every_pixel(model, np.linspace(0, 1, 40), np.linspace(-2, 2, 9), cut=cut)
