import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knn_gui.core.splits import Method, Plan
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.scene import Scene
from knn_gui.teaching.explain import current_step, explain, is_decided
from tests import oracle

FOUR = [(1.0, 2.0), (1.2, 0.1), (0.1, 1.4), (0.3, 3.5)]


def scene_of(points=FOUR, labels="AABB", query=(1.1, 0.3), **options):
    return Scene.from_arrays(points, list(labels), queries=[query], **options)


def steps_of(scene):
    return list(explain(Analysis(scene)))


def step_of(scene, kind):
    return next(step for step in steps_of(scene) if step.kind == kind)


def column(step, header):
    place = step.table.headers.index(header)
    return [row.cells[place] for row in step.table.rows]


def assert_shows(text, value):
    """The text is the value, to the last digit that it gives."""
    if "e" in text:
        assert float(text) == pytest.approx(value, rel=1e-3)
    else:
        last_digit = 10.0 ** -len(text.partition(".")[2])
        assert float(text) == pytest.approx(value, abs=0.51 * last_digit + 1e-6, rel=1e-3)


def run(scene):
    """Run every step's code in order, checking each table on the way. Returns the variables."""
    analysis = Analysis(scene)
    vote, model = analysis.vote, analysis.vote.model
    own_row = dict(zip(vote.rows.tolist(), vote.ranking.rows[0].tolist(), strict=True))
    labels = np.array(scene.data.names)[model.target.values]
    names = {"np": np, "X": model.points, "labels": labels, "query": vote.place, "k": vote.k}
    for step in explain(analysis):
        exec(step.code, names)
        table = step.table
        rows = [row for row in table.rows if row.code is not None]
        assert rows and all(len(row.cells) == len(table.headers) for row in table.rows)
        for row in rows:
            first, new = row.cells[0], row.cells[table.first_new :]
            if step.kind == "decide":
                assert_shows(new[0], names["votes"][first])
                assert row.highlighted == (first == names["winner"])
            elif step.kind in ("sort", "take"):
                found = names["order"][int(first) - 1]
                assert (own_row[int(new[0])], row.cells[1]) == (found, labels[found])
                assert_shows(row.cells[2], names["distances"][found])
                assert step.kind == "sort" or row.highlighted == (found in names["nearest"])
            elif step.kind == "weigh":
                assert_shows(new[0], names["weights"][int(first) - 1])
            elif step.kind == "count":
                if int(first) == step.marks.counted:
                    for name, text in zip(table.headers[table.first_new :], new[:4], strict=False):
                        assert_shows(text, names["votes"].get(name, 0))
            else:
                made = "X" if step.kind == "scale" else re.findall(r"(?m)^(\w+) =", step.code)[-1]
                values = np.atleast_1d(names[made][own_row[int(first)]])
                if len(values) > 4:  # Each header holds the name of its feature.
                    shown = [re.search(r"x(\d+)", name)[1] for name in table.headers[-5:-1]]
                    values = values[[int(number) - 1 for number in shown]]
                for text, value in zip(new[:4], values, strict=False):
                    assert_shows(text, value)
    assert names["nearest"].tolist() == vote.ranking.rows[0, : vote.k].tolist()
    assert names["winner"] == scene.data.names[vote.winner]
    return names


def test_the_four_points_give_the_textbook_numbers():
    subtract, square, add, root, sort, take, *counts, decide = steps_of(scene_of(k=3))
    assert column(subtract, "Δx") == ["0.1", "-0.1", "1.0", "0.8"]
    assert column(subtract, "Δy") == ["-1.7", "0.2", "-1.1", "-3.2"]
    assert column(square, "Δy²") == ["2.89", "0.04", "1.21", "10.24"]
    assert column(add, "sum") == ["2.90", "0.05", "2.21", "10.88"]
    assert column(root, "distance") == ["1.703", "0.224", "1.487", "3.298"]
    assert column(sort, "index") == ["1", "2", "0", "3"]
    assert sort.code == "order = distances.argsort()"
    assert [row.highlighted for row in take.table.rows] == [True, True, True, False]
    tallies = [" ".join(step.sentence.partition("makes it ")[2].split()) for step in counts]
    assert tallies == ["A 1.", "A 1 : B 1.", "A 2 : B 1."]
    assert decide.sentence.endswith("A wins, 2 of 3.")
    assert run(scene_of(k=3))["votes"] == {"A": 2, "B": 1}


@pytest.mark.parametrize(
    ("options", "titles"),
    [
        ({"metric": "manhattan"}, ["Subtract", "Drop the signs", "Sum", "Sort"]),
        ({"metric": "chebyshev"}, ["Subtract", "Drop the signs", "Take the largest", "Sort"]),
        ({"p": 2.5}, ["Subtract", "Raise to the power p", "Sum", "Take the root"]),
        ({"scaling": "zscore"}, ["Scale", "Subtract", "Square", "Sum"]),
    ],
)
def test_the_steps_follow_the_settings(options, titles):
    scene = scene_of(k=3, **options)
    assert [step.title for step in steps_of(scene)[:4]] == titles
    run(scene)


@pytest.mark.parametrize("offset", [0, 100])
def test_equal_distances_are_rounded_before_a_stable_sort(offset):
    scene = scene_of([[offset + 0.5], [offset + 0.1]], "AB", [offset + 0.3], k=1)
    code = step_of(scene, "sort").code
    assert "round(9)" in code and "stable" in code and code.startswith("# Round away")
    assert "just as near" in step_of(scene, "take").sentence
    assert run(scene)["winner"] == "A"


def test_distances_that_nearly_tie_are_shown_apart():
    scene = scene_of([(50000, 1), (50000, 0)], "AB", (0, 0), k=1)
    assert column(step_of(scene, "sort"), "distance") == ["50000.00000", "50000.00001"]
    assert run(scene)["winner"] == "B"


def test_ties_that_no_rounding_can_keep_are_picked_one_by_one():
    scene = scene_of([[1e6 + 1e-6], [1e6], [1 + 1e-8], [1]], "ABAB", [0], k=3)
    assert "round(" not in step_of(scene, "sort").code
    assert run(scene)["order"].tolist() == [3, 2, 0, 1]


@pytest.mark.parametrize(("unit", "far", "p"), [(1e-12, 1e25, 10), (1e-310, 0, 1), (1e24, 0, 10)])
def test_extreme_values_do_not_overflow(unit, far, p):
    points = np.array([(1, 0), (0, 1), (3, 2), (0, 0)]) * unit
    for step in steps_of(scene_of(points, "ABAB", (far, 0), k=3, p=p, scaling="minmax")):
        assert not {"inf", "nan"} & {cell for row in step.table.rows for cell in row.cells}


def test_a_tie_between_numbered_classes_goes_to_the_lower_number():
    assert run(scene_of([[1], [2]], ["10", "2"], [0], k=2, ties="lowest"))["winner"] == "2"


def test_large_data_and_a_large_k_take_few_steps_and_rows():
    random = np.random.default_rng(0)
    points, labels = random.normal(size=(8000, 30)), random.integers(40, size=8000)
    scene = scene_of(points, labels, np.zeros(30), k=501, weights="distance")
    steps = steps_of(scene)
    assert len(steps) == 12
    assert all(len(step.table.rows) <= 11 and len(step.table.headers) <= 8 for step in steps)
    assert column(step_of(scene, "take"), "rank")[-5:] == ["…", "500", "501", "502", "503"]
    assert "8,000" in steps[0].table.note
    run(scene)


@pytest.mark.parametrize("method", [Method.LEAVE_ONE_OUT, Method.FOLDS, Method.HOLDOUT])
def test_an_examined_point_does_not_vote_on_itself(method):
    points = np.random.default_rng(0).normal(size=(40, 2))
    scene = replace(scene_of(points, "AB" * 20, scaling="minmax"), plan=Plan(method))
    for row in range(0, 40, 3):
        names = run(replace(scene, examined=row))
        assert names["distances"][names["nearest"]].min() > 0


def test_only_the_last_step_gives_the_answer():
    scene = scene_of(k=3)
    decided = [is_decided(Analysis(replace(scene, step=step))) for step in (None, 0, 8, 9, 99)]
    assert decided == [True, False, False, True, True]
    assert current_step(Analysis(replace(scene, step=99))).index == 9
    assert not is_decided(Analysis(replace(scene, concealed=True)))


def test_there_are_no_steps_without_a_vote():
    analysis = Analysis(replace(Scene.blank(), step=2))
    assert not explain(analysis) and current_step(analysis) is None


@st.composite
def lattices(draw):
    width, size = draw(st.sampled_from([1, 2, 2, 3, 10])), draw(st.integers(1, 25))
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    spacing = draw(st.sampled_from([1, 0.1, 1 / 1024, 1e-6, 12345.6]))
    offset = draw(st.sampled_from([0, 100, 1.7e9])) * (spacing >= 0.1)
    *points, query = random.integers(-3, 4, (size + 1, width)) * spacing + offset
    metrics = ["euclidean", "manhattan", "chebyshev", "minkowski"]
    if not offset:  # Else the plain formulas lose the digits that decide.
        metrics += ["cosine", *(["mahalanobis"] if size >= width + 2 else [])]
    return scene_of(
        points,
        random.choice(["2", "10", "7"], size),
        query,
        k=draw(st.integers(1, size)),
        metric=draw(st.sampled_from(metrics)),
        weights=draw(st.sampled_from(["uniform", "distance"])),
        scaling=draw(st.sampled_from(["none", "minmax", "zscore"])),
        ties=draw(st.sampled_from(["nearest", "lowest"])),
    )


@settings(max_examples=300)
@given(lattices())
def test_the_code_gives_the_numbers_shown_and_the_true_winner(scene):
    data = scene.data
    truth = oracle.classify(data.points, data.codes, scene.queries[0], scene.settings)
    names = run(scene)
    assert names["nearest"].tolist() == truth.rows
    assert names["winner"] == data.names[truth.winner]
