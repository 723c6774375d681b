"""The claims of the lessons on generated data, checked with scikit-learn on large samples."""

import re
from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.special import logsumexp
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

import knn_gui
from knn_gui.core.splits import assign_folds
from knn_gui.scene.scene import Layer
from tests.teaching.test_lessons import says, scenes, wrong_rows


def sample(scene, **changes):
    recipe = vars(scene.data.recipe) | changes
    del recipe["names"]
    return knn_gui.generate(**recipe).data


def fitted(data, k):
    return KNeighborsClassifier(k, n_jobs=2).fit(data.points, data.codes)


def true_error(scene, k=None, size=200_000):
    new = sample(scene, size=size, seed=777)
    return 1 - fitted(scene.data, k or scene.settings.k).score(new.points, new.codes)


def bayes_guesses(scene, new):
    """The mixture's centres are its points without noise, and its spread is that of the noise."""
    clean = sample(scene, size=900, noise=0)
    spread = (sample(scene, size=900).points - clean.points).std().round(1)
    centres = (np.unique(clean.points[clean.codes == code], axis=0) for code in (0, 1))
    odds = [logsumexp(-((cdist(new.points, own) / spread) ** 2) / 2, axis=1) for own in centres]
    return np.argmax(odds, axis=0)


def bayes_error(scene):
    new = sample(scene, size=300_000, seed=777)
    return (bayes_guesses(scene, new) != new.codes).mean()


def quotes(scene, *rates, within=0.003):
    """The caption's percentages are these, give or take their rounding."""
    texts = re.findall(r"([\d.]+)%", scene.caption["en"])
    for text, rate in zip(texts, rates, strict=True):
        assert float(text) / 100 == pytest.approx(rate, abs=within + 0.005 * ("." not in text))


def ghost_guesses(scene, new):
    seeds = range(scene.data.recipe.seed - scene.ghosts, scene.data.recipe.seed)
    return [
        fitted(sample(scene, seed=seed), scene.settings.k).predict(new.points) for seed in seeds
    ]


def disagreement(guesses):
    return np.mean([(one != other).mean() for one, other in combinations(guesses, 2)])


def test_bias_and_variance():
    one, scattered, stiff, panes, curve = scenes("bias-and-variance")
    assert (len(one.data), one.settings.k, wrong_rows(one, leave_out=False)) == (200, 1, [])
    quotes(one, true_error(one))
    new = sample(one, size=10_000, seed=777)
    loose, tight = ghost_guesses(scattered, new), ghost_guesses(stiff, new)
    assert len(loose) == len(tight) == 20 and disagreement(tight) < 0.6 * disagreement(loose)
    quotes(scattered, disagreement(loose))
    quotes(stiff, disagreement(tight), true_error(stiff))
    # Bias: where most of the samples' classifiers are against Bayes's.
    biases = [
        (np.mean(each, axis=0).round() != bayes_guesses(one, new)).mean() for each in (loose, tight)
    ]
    assert biases[1] > 4 * biases[0]
    assert [each.k for each in panes.panes] == [1, 9, 75] and panes.pane == 1
    quotes(panes, best := true_error(panes))
    assert curve.k_axis.inverse and Layer.CURVE in curve.layers
    assert all(true_error(curve, k, 20_000) > best + 0.02 for k in curve.k_axis.span)


def test_bayes_limit():
    overlap, few, many, wide, noisy = scenes("bayes-limit")
    quotes(overlap, floor := bayes_error(overlap))
    quotes(few, floor, true_error(few))
    quotes(many, settled := true_error(many))
    assert (len(few.data), len(many.data), many.settings.k) == (200, 5000, 1)
    assert floor + 0.03 < settled < 2 * floor
    quotes(wide, close := true_error(wide))
    assert (len(wide.data), wide.settings.k) == (5000, 71) and close < floor + 0.005
    quotes(noisy, raised := bayes_error(noisy))
    assert all(true_error(noisy, k, 50_000) > raised > floor for k in (1, 15, 40))


def test_curse():
    plain, some, many, turned, own_turn = scenes("curse")
    for scene, width in ((plain, 2), (some, 12), (many, 102), (turned, 102)):
        distances = cdist(scene.queries, scene.data.points)
        assert len(scene.voting) == width and Layer.DISTANCES in scene.layers
        says(scene, f" {distances.min() / distances.max():.2f}")
        quotes(scene, true_error(scene, size=100_000), within=0.004)
    for kind, low, high in (("noise", 0.45, 0.51), ("turned", 0.11, 0.13)):
        most, new = (
            sample(own_turn, extra=1000, extra_as=kind, **more)
            for more in ({}, {"size": 9000, "seed": 777})
        )
        assert low < 1 - fitted(most, own_turn.settings.k).score(new.points, new.codes) < high


def test_cross_validation():
    blind, folds, chosen, checked = scenes("cross-validation")
    data, split = folds.data, PredefinedSplit(assign_folds(folds.data.codes, folds.plan))
    assert not blind.shows(Layer.TRUTH) and wrong_rows(blind, leave_out=False) == []
    wrong = {
        k: (
            cross_val_predict(KNeighborsClassifier(k), data.points, data.codes, cv=split)
            != data.codes
        ).sum()
        for k in range(1, 50, 2)
    }
    assert (folds.fold, folds.plan.folds, folds.voter_count) == (0, 5, 160)
    says(folds, f"{wrong[1]} are wrong at k = 1")
    best = min(wrong, key=wrong.get)
    says(chosen, f"k = {best}, with {wrong[best]} wrong")
    lowest = min(true_error(checked, k) for k in (11, 13, 15))
    quotes(checked, true_error(checked, best), true_error(checked, 1), lowest, within=0.004)
