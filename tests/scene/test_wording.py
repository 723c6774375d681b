from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_gui import Scene, load
from knn_gui.cli.terminal import width_of
from knn_gui.messages.numbers import number
from knn_gui.scene import wording
from knn_gui.scene.analysis import Analysis


def said(points, labels, query, **settings):
    scene = Scene.from_arrays(points, list(labels), queries=[[query]], **settings)
    vote = Analysis(scene).vote
    return [wording.verdict(scene, vote), *wording.vote_notes(scene, vote)]


def test_verdicts():
    assert said([0, 1, 2], "ABA", 0, k=3) == ["A wins, 2 of 3"]
    assert said([1, 2], "BA", 0, k=2) == ["Tie, 1 : 1. B wins: it has the nearest point"]
    assert said([1, 2], "BA", 0, k=2, ties="lowest") == [
        "Tie, 1 : 1. A wins: it comes first in sorted order"
    ]
    assert said([2, 5], "AB", 0, k=2, weights="distance") == ["A wins, 71% of the weight"]


def test_a_close_or_nearly_whole_weight_is_not_rounded_away():
    assert said([100, 101], "AB", 0, k=2, weights="distance") == ["A wins, 50.2% of the weight"]
    assert said([1, 2499], "AB", 0, k=2, weights="distance") == ["A wins, 99.96% of the weight"]


def test_notes():
    assert said([0.5, 0.1], "AB", 0.3, k=1)[1].startswith("Distance tie")
    assert "distance 0" in said([0, 0.1, 0.2], "ABB", 0, k=3, weights="distance")[1]
    assert said([0], "A", 1)[1] == "k is capped from 5 to 1: only 1 point can vote."
    examined = replace(load("sample:four-points"), examined=0)
    assert wording.vote_notes(examined, Analysis(examined).vote) == ["Wrong: this point is A."]


def test_a_summary_says_which_features_vote():
    summary = wording.model_summary(load("sample:iris", scaling="zscore"), 5)
    assert summary == "k = 5 · Euclidean distance · z-score scaling · 4 of 4 features vote"


@given(st.text("a山\n\x1b\u2028$", max_size=80), st.integers(8, 30))
def test_a_shortened_name_is_one_line_within_its_room(name, room):
    text = wording.shortened(name, room)
    assert text.isprintable()
    assert width_of(text) <= room


@given(st.floats(-1e25, 1e25))
def test_a_number_keeps_four_digits(value):
    assert float(number(value)) == pytest.approx(value, rel=5.1e-4)
