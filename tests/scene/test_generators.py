import numpy as np
import pytest

from knn_gui import KnnError, error_curve
from knn_gui.scene.generated.recipe import SHAPE_NAMES, Recipe, Shape
from knn_gui.scene.generated.sampling import generate

every_shape = pytest.mark.parametrize("shape", Shape)


def error_rate(recipe):
    data = generate(recipe)
    return error_curve(data.points, data.codes, ks=[1])[0]


@every_shape
@pytest.mark.parametrize("classes", [1, 2, 3, 9, 30])
def test_every_class_gets_points(shape, classes):
    data = generate(Recipe(shape, size=60, classes=classes))
    assert data.points.shape == (60, 2)
    assert len(data.classes) == classes
    assert data.counts.min() >= 1
    assert SHAPE_NAMES[shape]


@every_shape
@pytest.mark.parametrize("size", [0, 1])
def test_fewer_points_than_classes(shape, size):
    assert len(generate(Recipe(shape, size, classes=200))) == size


@every_shape
@pytest.mark.parametrize("classes", [2, 5, 9])
def test_noise_runs_from_clean_to_mixed(shape, classes):
    clean, usual, noisy = (error_rate(Recipe(shape, 1500, n, classes)) for n in (0, 0.3, 1))
    assert clean < 0.08
    assert clean <= usual < noisy
    assert noisy > 0.1


@every_shape
def test_the_seed_decides(shape):
    assert generate(Recipe(shape, seed=1)) == generate(Recipe(shape, seed=1))
    assert generate(Recipe(shape, seed=1)) != generate(Recipe(shape, seed=2))


@every_shape
def test_a_little_more_noise_moves_points_a_little(shape):
    before, after = (generate(Recipe(shape, noise=noise)) for noise in (0.3, 0.31))
    assert np.array_equal(before.codes, after.codes)
    assert 0 < np.abs(before.points - after.points).max() < 0.15


def test_small_sets_read_well():
    data = generate(Recipe(Shape.IMBALANCED, classes=3))
    assert data.names == ("A", "B", "C")
    assert data.counts.tolist() == [160, 20, 20]
    assert np.array_equal(data.points, data.points.round(2))


@pytest.mark.parametrize(
    "wrong",
    [{"size": -1}, {"size": 10**9}, {"noise": 2}, {"classes": 0}, {"classes": 201}, {"seed": -1}],
)
def test_impossible_recipes_are_refused(wrong):
    with pytest.raises(KnnError):
        Recipe(Shape.BLOBS, **wrong)
