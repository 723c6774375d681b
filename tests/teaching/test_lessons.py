"""Each caption's claim, checked on the shipped files without the program's own classifier."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from scipy import ndimage
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import scale

from knn_gui.core.splits import assign_folds
from knn_gui.files import sources
from knn_gui.scene.scene import Layer
from knn_gui.teaching.lessons import FOLDER
from scripts.make_lessons import LESSONS, write_all
from tests import oracle


def scenes(name):
    return sources.open_source(f"lesson:{name}").lesson.scenes


def says(scene, *phrases):
    caption = scene.caption["en"].replace("\N{NO-BREAK SPACE}", " ")
    for phrase in phrases:
        assert phrase in caption


def vote(scene, place=None, without=None, **settings):
    data = scene.data
    place = scene.queries[scene.active, scene.voting] if place is None else place
    settings = replace(scene.settings, **settings)
    return oracle.classify(data.points[:, scene.voting], data.codes, place, settings, without)


def winner(scene, **options):
    return scene.data.names[vote(scene, **options).winner]


def tally(scene, **options):
    return Counter(scene.data.names[code] for code in scene.data.codes[vote(scene, **options).rows])


def wrong_rows(scene, leave_out=True, **settings):
    points, codes = scene.data.points[:, scene.voting], scene.data.codes
    votes = (vote(scene, p, row if leave_out else None, **settings) for row, p in enumerate(points))
    return [row for row, found in enumerate(votes) if found.winner != codes[row]]


def error_rate(scene):
    return f"{len(wrong_rows(scene)) / len(scene.data):.0%}"


def pixels(scene, count):
    xs, ys = np.meshgrid(np.linspace(*scene.view.x, count), np.linspace(*scene.view.y, count))
    return np.column_stack([xs.ravel(), ys.ravel()])


def patches(scene):
    """How many separate regions each class has in view."""
    settings, data = scene.settings, scene.data
    peer = KNeighborsClassifier(settings.k, weights=settings.weights.value)
    winners = peer.fit(data.points, data.codes).predict(pixels(scene, 120)).reshape(120, 120)
    touching = np.ones((3, 3))
    return {name: ndimage.label(winners == i, touching)[1] for i, name in enumerate(data.names)}


def test_the_shipped_files_are_what_the_script_makes(tmp_path):
    write_all(tmp_path)
    made, found = (
        {file.name: file.read_text("utf-8") for file in folder.glob("*.json")}
        for folder in (tmp_path, FOLDER)
    )
    assert made == found, "Run: python -m scripts.make_lessons"
    assert sources.lesson_names() == list(LESSONS)


@pytest.mark.parametrize("name", LESSONS)
def test_captions_are_short_and_give_the_same_numbers_in_both_languages(name):
    for scene in scenes(name):
        english, chinese = scene.caption["en"], scene.caption["zh"]
        assert len(english) <= 200 and len(chinese) <= 100 and re.search("[一-龥]", chinese)
        assert set(re.findall(r"[\d.]*\d", english)) == set(re.findall(r"[\d.]*\d", chinese))


def test_four_points():
    question, steps, own_turn, answer = scenes("four-points")
    assert question.concealed and own_turn.concealed and steps.step == 0
    assert (steps.settings.k, vote(steps).rows) == (3, [1, 2, 0])
    says(own_turn, str(tuple(own_turn.queries[0].tolist())))
    assert tally(own_turn) == tally(answer) == {"B": 2, "A": 1}
    says(answer, "B wins, 2 of 3")


def test_choosing_k():
    islands, left_out, smooth, everyone, curve = scenes("choosing-k")
    assert islands.settings.k == 1 and len(islands.data) == 100
    assert wrong_rows(islands, leave_out=False) == []
    assert sum(patches(islands).values()) > 2
    row = left_out.examined
    guess = winner(left_out, place=left_out.data.points[row], without=row)
    own = left_out.data.names[left_out.data.codes[row]]
    assert guess != own
    says(left_out, f"this {own} out", f"for {guess}", f"the {len(wrong_rows(left_out))} ringed")
    says(smooth, f"k = {smooth.settings.k}", f"from {error_rate(islands)} to {error_rate(smooth)}")
    says(everyone, f"A has {np.sum(everyone.data.codes == 0)} of them")
    assert patches(everyone) == {"A": 1, "B": 0}
    small, chosen, large = (len(wrong_rows(curve, k=k)) for k in (1, curve.settings.k, 50))
    assert small >= 2 * chosen <= large and Layer.CURVE in curve.layers


def test_ties():
    even, lowest, odd, three, level = scenes("ties")
    assert tally(even) == tally(lowest) == {"A": 1, "B": 1}
    assert winner(even) == winner(even, k=1) == "B"
    says(even, "to B")
    peer = KNeighborsClassifier(2).fit(lowest.data.points, lowest.data.codes)
    assert peer.predict(lowest.queries) == [0] and winner(lowest) == "A"
    says(lowest, "goes to A")
    assert {v.winner for v in (vote(lowest, p) for p in pixels(lowest, 15)) if v.tied} == {0}
    assert odd.settings.k == 3 and not any(vote(odd, place).tied for place in pixels(odd, 15))
    assert tally(three) == {"A": 1, "B": 1, "C": 1}
    says(three, f"{winner(three, k=1)} has the nearest point")
    assert vote(level, k=2).distances == pytest.approx([5**0.5] * 2)
    assert tally(level, k=2) == {"A": 1, "B": 1}
    says(level, f"earlier row, {winner(level)},")


def test_distance():
    question, *answers, angle, spread = scenes("distance")
    assert question.data.points.tolist() == [[-6, 0], [5, 2], [4, -4]]
    says(question, "A is at (−6, 0), B at (5, 2) and C at (4, −4)")
    assert [winner(scene) for scene in answers] == ["B", "A", "C"]
    for scene in answers:
        metric, distance = scene.settings.metric.title(), vote(scene).distances[0]
        says(scene, f"{metric} distance", f"{winner(scene)} is nearest", f" {distance:.3g}")
    for scene, metric in ((angle, "cosine"), (spread, "mahalanobis")):
        assert scene.settings.metric == metric
        assert winner(scene) != winner(scene, metric="euclidean")
    says(angle, f"it is {winner(angle)}", f"line are {winner(angle, metric='euclidean')}")
    says(spread, f"It says {winner(spread)}", f"distance says {winner(spread, metric='euclidean')}")


def test_units():
    question, grams, kilograms, scaled, wine, wine_scaled = scenes("units")
    assert question.data == grams.data == scaled.data and len(grams.voting) == 4
    np.testing.assert_allclose(kilograms.data.points * (1, 1, 1, 1000), grams.data.points)
    np.testing.assert_allclose(kilograms.queries * (1, 1, 1, 1000), scaled.queries)
    assert winner(grams) != winner(kilograms)
    for scene, mass_rules in ((grams, True), (kilograms, False)):
        *lengths, mass = scene.data.points.std(axis=0)
        assert mass > 5 * max(lengths) if mass_rules else 5 * mass < max(lengths)
        says(scene, winner(scene))
    assert winner(kilograms, scaling="minmax") == winner(scaled)
    says(scaled, winner(scaled), f"from {error_rate(grams)} in grams to {error_rate(scaled)}")

    raw, even = (PCA().fit(X) for X in (wine.data.points, scale(wine.data.points)))
    assert wine.plane == wine_scaled.plane == "components"
    assert wine.data.features[abs(raw.components_[0]).argmax()] == "proline"
    says(wine, f"{raw.explained_variance_ratio_[0]:.1%}", f"{error_rate(wine)} are wrong")
    says(wine_scaled, f"{even.explained_variance_ratio_[0]:.0%}", f"{error_rate(wine_scaled)} are")


def test_outliers():
    one, nine, rare, weighted, price = scenes("outliers")
    assert winner(one) == "B" and patches(one) == {"A": 1, "B": 2, "C": 1}
    assert tally(nine) == {"A": 8, "B": 1} and patches(nine) == {"A": 1, "B": 1, "C": 0}
    says(nine, "8 to 1")
    assert tally(rare) == {"A": 6, "C": 3} and rare.data.counts[2] == 3
    assert winner(weighted) == "C"
    says(weighted, "3 to 6", f"{vote(weighted).shares[2]:.0%} of the weight")
    assert patches(price) == {"A": 1, "B": 2, "C": 1}


def test_noise():
    *lesson, close = scenes("noise")
    clean, blind, some, many = lesson
    assert [len(scene.voting) for scene in lesson] == [2, 2, 2 + 8, 2 + 40]
    for scene in lesson:
        says(scene, f"is {error_rate(scene)}")
    assert len(wrong_rows(clean)) + 10 < len(wrong_rows(some)) < len(wrong_rows(many)) - 10
    reach = [abs(s.data.points[vote(s).rows, :2] - s.queries[0, :2]).max() for s in (clean, some)]
    assert 2 * reach[0] < reach[1]
    assert 40 <= len(wrong_rows(blind)) <= 60
    assert (some.plane, many.plane, close.plane) == ("pair", "pair", "close-up")
    away = oracle.distances(close.data.points, close.queries[0], close.settings)
    says(close, f"only {away.max() / away.min():.1f} times")


def test_whole_course():
    collect, aside, prepare, look, train, choose, test, mistake, use = scenes("whole-course")
    data = collect.data
    assert data == sources.load("sample:penguins").data
    says(collect, f"{len(data)} penguins")
    held = assign_folds(data.codes, test.plan) == 0
    known = data.subset(~held)
    assert (aside.data, aside.plan) == (test.data, test.plan) and test.data == use.data == data
    says(aside, f"put {held.sum()} penguins", f"other {len(known)}")

    assert look.data == train.data == choose.data == known
    spans = np.ptp(known.points, axis=0)
    says(prepare, f"{spans[3]:.0f} g", f"{spans[2]:.0f} mm")
    scaled = (known.points - known.points.min(axis=0)) / spans
    assert prepare.data == known and prepare.settings.scaling == "minmax"
    says(look, f"{PCA(2).fit(scaled).explained_variance_ratio_.sum():.0%} of their spread")
    first, gentoo = PCA(1).fit_transform(scaled), known.codes == 2
    assert first[gentoo].min() > first[~gentoo].max()
    says(train, f"k = {train.settings.k}", f"gets {len(wrong_rows(train))} wrong")

    k, curve = choose.settings.k, [len(wrong_rows(choose, k=k)) for k in range(1, 16)]
    assert curve[k - 1] == min(curve) < min(curve[k:]) and min(curve) < len(wrong_rows(train))
    says(choose, f"only {min(curve)} are wrong", f"k = {k}")

    assert (test.settings, test.voting) == (choose.settings, (0, 1, 2, 3))
    guesses = [vote(choose, point).winner for point in data.points[held]]
    wrong = np.count_nonzero(guesses != data.codes[held])
    says(test, f"the {held.sum()} that", f"{wrong} wrong", f"{wrong / held.sum():.0%}")
    guess, own = vote(choose, data.points[mistake.examined]), data.codes[mistake.examined]
    assert held[mistake.examined] and guess.winner != own and mistake.plane == "close-up"
    votes = round(guess.shares[guess.winner] * k)
    says(mistake, f"This {data.names[own]}", f"{votes} of its {k}", data.names[guess.winner])
    says(use, *(f"{value:g}" for value in use.queries[0]))
    says(use, f"{tally(use)[winner(use)]} of its {k} neighbours say {winner(use)}")


def test_which_points():
    noisy, judged, edited, condensed = scenes("which-points")
    wrong = wrong_rows(judged)
    assert judged.settings.k == 3
    says(noisy, f"all {len(noisy.data)} points")
    says(judged, f"rings {len(wrong)}")
    np.testing.assert_array_equal(edited.data.points, np.delete(noisy.data.points, wrong, axis=0))
    says(edited, f"{len(edited.data)} points remain")
    assert patches(edited) == {"A": 1, "B": 1} != patches(noisy)
    few = condensed.data
    assert set(map(tuple, few.points)) < set(map(tuple, edited.data.points))
    peer = KNeighborsClassifier(1).fit(few.points, few.codes)
    assert peer.score(edited.data.points, edited.data.codes) == 1
    says(condensed, f"just {len(few)}", f"all {len(edited.data)} rightly")


def test_digits():
    every, question, working, moved, one, six, marked, mistake, own_turn = scenes("digits")
    data = every.data
    says(every, f"{len(data):,} handwritten", f"{len(data.features)} features")
    assert question.concealed and winner(question) == "3" and working.step is not None
    drawn, shifted = (each.queries[0].reshape(8, 8) for each in (question, moved))
    assert np.array_equal(shifted[:, :-1], drawn[:, 1:]) and winner(moved) != "3"
    near, far = (
        np.linalg.norm(data.points - each.ravel(), axis=1).min() for each in (drawn, shifted)
    )
    says(moved, f"from {near:.0f} to {far:.0f}", f"“{winner(moved)}”")
    assert (winner(one), winner(six)) == ("1", "6")
    says(six, f"{tally(six)['6']} of its 5")
    squares = cdist(data.points, data.points, "sqeuclidean") + np.diag([np.inf] * len(data))
    nearest = data.codes[squares.argsort(kind="stable")[:, :5]].tolist()
    guesses = [max(codes, key=codes.count) for codes in nearest]
    wrong = Counter(pair for pair in zip(data.codes, guesses, strict=True) if pair[0] != pair[1])
    (true, taken), count = wrong.most_common(1)[0]
    says(marked, f"gets {wrong.total()} of", f"“{true}” for “{taken}”, {count} times")
    row = mistake.examined
    assert (data.codes[row], guesses[row]) == (true, taken)
    says(mistake, f"{nearest[row].count(taken)} of its 5")
    assert len(own_turn.queries) == 0 and own_turn.data.image
