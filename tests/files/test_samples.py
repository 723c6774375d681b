import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn import datasets

from knn_gui import error_curve, load
from knn_gui.files.samples import OPENING_SAMPLE, SAMPLES
from knn_gui.scene import wording
from knn_gui.scene.analysis import Analysis
from tests.scenes import check_promises


@pytest.mark.parametrize("name", SAMPLES)
def test_every_sample_opens_and_is_described(name):
    sample = SAMPLES[name]
    check_promises(sample.scene())
    assert len(sample.scene().voting) == len(sample.data().features)
    assert all([sample.title, sample.description, sample.credit])


@pytest.mark.parametrize(
    ("name", "verdict"),
    [
        ("four-points", "A wins, 2 of 3"),
        ("two-pairs", "B wins, 2 of 3"),
        (OPENING_SAMPLE, "A wins, 4 of 7"),
    ],
)
def test_samples_with_a_query(name, verdict):
    scene = SAMPLES[name].scene()
    vote = Analysis(scene).vote
    assert (wording.verdict(scene, vote), wording.vote_notes(scene, vote)) == (verdict, [])


def test_the_opening_sample_shows_that_k_matters():
    scene = SAMPLES[OPENING_SAMPLE].scene()
    assert set(Analysis(scene).vote.by_k[0][:25]) == {0, 1, 2}
    assert pdist(scene.data.points).min() > 0.5


@pytest.mark.parametrize("name", ["iris", "wine"])
def test_copies_are_scikit_learns(name):
    original, data = getattr(datasets, f"load_{name}")(), SAMPLES[name].data()
    assert np.array_equal(data.points, original.data)
    assert np.array_equal(data.codes, original.target)


def test_penguins_are_the_published_ones(reference_data):
    data = SAMPLES["penguins"].data()
    assert load(reference_data / "penguins.csv", features=data.features).data == data


def test_mixed_units_need_scaling():
    data = SAMPLES["units"].data()
    plain, scaled = (
        error_curve(data.points, data.codes, ks=[5], scaling=scaling)[0]
        for scaling in ("none", "minmax")
    )
    assert plain > 4 * scaled
