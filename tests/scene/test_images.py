"""Which tables are images, what a drawing becomes, and which images stand beside a vote."""

import json

import numpy as np
import pytest
from scipy.ndimage import zoom
from sklearn.datasets import load_digits

from knn_gui import KnnError, Scene, load
from knn_gui.figures.picture import Picture
from knn_gui.files.scene_file import read_lesson, write_lesson
from knn_gui.scene import edits
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.images import montage
from knn_gui.scene.images.drawing import Handwriting, traced
from knn_gui.scene.scene import Lesson
from knn_gui.teaching.explain import explain
from tests import oracle
from tests.handwriting import written

X, Y = load_digits(return_X_y=True)
RANDOM = np.random.default_rng(0)


def image_of(points, **options):
    return Scene.from_arrays(points, Y[: len(points)], **options).data.image


def test_the_sample_is_the_uci_digits():
    data = load("sample:digits").data
    assert np.array_equal(data.points, X) and np.array_equal(np.int_(data.names)[data.codes], Y)
    assert (str(data.image), data.image.black, data.image.white) == ("8×8", 16, 0)


@pytest.mark.parametrize("side", [8, 16, 28, 32])
@pytest.mark.parametrize("shade", [np.round, lambda x: x / 16, lambda x: x / 8 - 1])
def test_a_table_of_pixels_is_shown_as_images(side, shade):
    large = zoom(X[:200].reshape(-1, 8, 8), (1, side / 8, side / 8), order=1)
    assert image_of(shade(large).reshape(200, -1)).shape == (side, side, 1)


@pytest.mark.parametrize(
    "points",
    [
        RANDOM.normal(size=(200, 64)),
        RANDOM.integers(1, 6, (200, 64)),
        RANDOM.normal(size=(200, 256)).cumsum(axis=1),
        (100 + 30 * np.sin(np.arange(256) / 20 + RANDOM.uniform(0, 7, (200, 1)))).round(),
        X[:200, RANDOM.permutation(64)],
        X[:200, :63],
    ],
    ids=["noise", "survey", "walk", "signal", "shuffled", "63 columns"],
)
def test_other_tables_are_not(points):
    assert image_of(points) is None


def test_a_size_can_be_given_cleared_or_taken_from_the_array():
    assert image_of(X, image=False) is None and image_of(X, image="none") is None
    assert image_of(X, image="16x4").shape == image_of(X.reshape(-1, 4, 16)).shape == (4, 16, 1)
    assert image_of(X[:, :48], image=(4, 4)).shape == (4, 4, 3)
    with pytest.raises(KnnError, match=r"64 features is no image of 5×5.*8x8"):
        image_of(X, image="5x5")
    with pytest.raises(KnnError, match="such as 28x28"):
        image_of(X, image="large")


@pytest.mark.parametrize("size", ["8x8", "16x4", False])
def test_the_choice_is_saved_and_survives_edits(tmp_path, size):
    scene = Scene.from_arrays(X[:50], Y[:50], image=size, queries=X[50:51])
    edited = edits.add_points(scene, X[60:61], "3")
    write_lesson(path := tmp_path / "a.knn.json", Lesson((edited,)))
    assert read_lesson(path).scenes == (edited,) and edited.data.image == scene.data.image


@pytest.mark.parametrize("fault", [{"width": 7}, {"height": "8"}, {"black": 0}, {"white": None}])
def test_a_file_with_an_impossible_image_is_refused(tmp_path, fault):
    write_lesson(path := tmp_path / "a.knn.json", Lesson((Scene.from_arrays(X[:50], Y[:50]),)))

    def spoil(entry):
        return entry | fault if "black" in entry else entry

    path.write_text(json.dumps(json.loads(path.read_text("utf-8"), object_hook=spoil)))
    with pytest.raises(KnnError, match="image"):
        read_lesson(path)


def test_a_drawing_is_the_same_at_any_size_and_place_and_is_like_the_training_images():
    data = load("sample:digits").data
    hand = Handwriting.of(data.points, data.image)
    large, small = (hand.row(traced(written("5", *how))) for how in [(1, (0, 0)), (0.25, (3, 8))])
    assert abs(large - small).max() <= 1 and set(large) <= set(range(17))
    assert X.sum(axis=1).min() < large.sum() < X.sum(axis=1).max()


@pytest.mark.parametrize("stroke", [[(0, 0)], [(0, 0), (1, 0)], [(0, 0), (0, 1)], [(1, 1)] * 3])
def test_a_dot_or_a_line_is_an_image_too(stroke):
    hand = Handwriting.of(X, image_of(X))
    row = hand.row(traced([np.array(stroke, float)]))
    assert 0 < row.max() <= 16 and row.min() == 0


def test_no_pen_draws_a_photograph():
    photographs = RANDOM.integers(256, size=(30, 48)).astype(float)
    assert Handwriting.of(photographs, image_of(photographs, image="4x4")) is None


def test_the_montage_has_the_true_neighbours_and_the_difference_from_the_chosen_one():
    scene = Scene.from_arrays(X[1:300], Y[1:300], k=4, queries=X[:1])
    shown = Picture(Analysis(scene)).montage(chosen=2)
    rows = oracle.classify(scene.data.points, scene.data.codes, X[0], scene.settings).rows
    tiles = [shown.tile(index) for index in range(shown.count)]
    assert np.array_equal([tile.values for tile in tiles], X[1:][rows])
    assert [tile.title for tile in tiles] == ["#1", "#2", "#3", "#4"]
    assert [tile.code for tile in tiles] == scene.data.codes[rows].tolist()
    distances = np.linalg.norm(X[1:][rows] - X[0], axis=1)
    assert [float(tile.note) for tile in tiles] == pytest.approx(distances, abs=0.006)
    assert np.array_equal(shown.last.values, X[0] - X[1:][rows[2]])


def test_the_mistakes_are_those_of_brute_force():
    scene = Scene.from_arrays(X[:150, 8:56], Y[:150], k=15, image="8x6")
    data, analysis = scene.data, Analysis(scene)
    shown = montage.tested_images(scene, analysis.result(analysis.test_job()))
    votes = [
        oracle.classify(data.points, data.codes, point, scene.settings, row).winner
        for row, point in enumerate(data.points)
    ]
    wrong = {(row, vote) for row, vote in enumerate(votes) if vote != data.codes[row]}
    tiles = map(shown.tile, range(shown.count))
    assert wrong and {(tile.row, tile.taken_for) for tile in tiles} == wrong


def test_explain_shows_the_subtraction_as_images():
    scene = Scene.from_arrays(X[1:300], Y[1:300], k=3, queries=X[:1])
    step = next(step for step in explain(Analysis(scene)) if step.kind == "subtract")
    query, point, difference = (step.montage.tile(index) for index in range(3))
    assert (point.sign, difference.sign) == ("−", "=") and np.array_equal(query.values, X[0])
    assert np.array_equal(difference.values, query.values - point.values)
