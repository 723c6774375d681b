from pathlib import Path

import numpy as np
import pytest

from knn_gui import Scene, error_curve, load
from knn_gui.files.scene_file import write_lesson
from knn_gui.scene.edits import remove_points, set_plan
from knn_gui.scene.scene import Lesson

FIRST_TENTH = "-k 3 --holdout 0.1 --no-shuffle"


def errors(result):
    return [entry["errors"] for entry in result["results"]]


@pytest.mark.parametrize(
    ("file", "options", "tested", "published"),
    [
        ("datingTestSet.txt", f"{FIRST_TENTH} --scaling minmax", 100, [5]),
        ("datingTestSet2.txt", f"{FIRST_TENTH} --scaling minmax", 100, [5]),
        ("datingTestSet.txt", FIRST_TENTH, 100, [24]),
        ("datingTestSet2.txt", FIRST_TENTH, 100, [24]),
        (
            "optdigits.tra",
            "--test optdigits.tes -k 1..11 --ties lowest",
            1797,
            [36, 47, 39, 43, 38, 40, 42, 42, 41, 44, 38],
        ),
        (
            "optdigits.tra",
            "--test optdigits.tes -k 1..11",
            1797,
            [36, 36, 38, 32, 39, 33, 40, 37, 40, 38, 38],
        ),
        ("mixture.txt", "--test mixture.txt -k 1,3,7,15", 200, [0, 26, 29, 31]),
        ("mixture.txt", "-k 1,3,7,15", 200, [48, 37, 35, 38]),
        ("iris.data", "-k 1,3,5", 150, [6, 6, 5]),
    ],
)
def test_published_results(knn_gui, reference_data, monkeypatch, file, options, tested, published):
    monkeypatch.chdir(reference_data)
    result = knn_gui(f"evaluate {file} {options} --json").json
    assert (result["tested"], errors(result)) == (tested, published)


@pytest.mark.parametrize(
    "settings", [{}, {"scaling": "zscore", "ties": "lowest"}, {"p": 1.5, "weights": "distance"}]
)
def test_the_command_and_error_curve_agree(knn_gui, settings):
    data = load("sample:wine").data
    options = [f"--{name}={value}" for name, value in settings.items()]
    result = knn_gui("evaluate sample:wine -k 1..50 --json", *options).json
    rates = [entry["error_rate"] for entry in result["results"]]
    assert rates == error_curve(data.points, data.codes, ks=range(1, 51), **settings).tolist()


def test_json_rows_are_the_true_class_and_a_default_k_is_capped(knn_gui):
    Path("a.csv").write_text("x,label\n0,A\n0,B\n5,B\n?,A\n")
    result = knn_gui("evaluate a.csv -k 1 --json").json
    assert (result["method"], result["rows"], result["skipped_rows"]) == ("leave-one-out", 3, 1)
    assert result["results"][0]["confusion"] == [[0, 1], [2, 0]]
    outcome = knn_gui("evaluate a.csv --json")
    assert outcome.json["results"][0]["k"] == 2
    assert "capped from 5 to 2" in outcome.err


def test_text_for_one_k_and_for_many(knn_gui):
    assert knn_gui("evaluate sample:iris -k 3").out.splitlines()[2:] == [
        "Test: leave-one-out",
        "",
        "4.0% wrong, 6 of 150",
        "",
        "true \\ predicted  setosa  versicolor  virginica",
        "setosa                50           0          0",
        "versicolor             0          47          3",
        "virginica              0           3         47",
        "",
        "class       precision  recall",
        "setosa           100%    100%",
        "versicolor        94%     94%",
        "virginica         94%     94%",
    ]
    assert knn_gui("evaluate sample:iris -k 3,5").out.splitlines()[-3:] == [
        "k     wrong  error rate  standard error",
        "3  6 of 150        4.0%            1.6%",
        "5  5 of 150        3.3%            1.5%  lowest",
    ]


def test_many_classes_get_a_list_of_mistakes(knn_gui):
    scene = Scene.from_arrays([*np.arange(40) // 2 * 10, 11], [*np.arange(40) // 2, 7], k=1)
    write_lesson("a.knn.json", Lesson((scene,)))
    assert knn_gui("evaluate a.knn.json").out.splitlines()[-1].split() == ["7", "1", "1"]


def test_the_seed_is_0_unless_told(knn_gui):
    usual, zero, one = (
        errors(knn_gui(f"evaluate sample:wine -k 1..9 --folds 4 --json {seed}").json)
        for seed in ("", "--seed 0", "--seed 1")
    )
    assert usual == zero != one


def test_options_override_a_stored_test(knn_gui):
    scene = load("sample:iris", all_vote=False)
    scene = set_plan(scene, method="holdout", fraction=0.3, shuffle=False)
    write_lesson("a.knn.json", Lesson((scene,)))
    stored = knn_gui("evaluate a.knn.json --json").json
    assert (stored["tested"], stored["seed"], len(stored["features"])) == (45, None, 2)
    assert knn_gui("evaluate a.knn.json --json --seed 3").json["seed"] == 3
    assert knn_gui("evaluate a.knn.json --json --leave-one-out").json["tested"] == 150


def test_a_test_file_follows_the_training_files_columns(knn_gui):
    Path("a.csv").write_text("x,y,label\n0,9,cat\n9,0,dog\n")
    Path("t.csv").write_text("label,y,x\nCat,8,1\ndog,1,8\nant,0,9\ndog,?,1\n")
    result = knn_gui("evaluate a.csv --test t.csv -k 1 --merge-case --json").json
    assert (result["classes"], result["skipped_test_rows"]) == (["ant", "cat", "dog"], 1)
    assert result["results"][0]["confusion"] == [[0, 0, 1], [0, 1, 0], [0, 0, 1]]


def test_swamping_is_noted_with_its_remedy(knn_gui):
    assert "--scaling minmax" in knn_gui("evaluate sample:units").err
    assert knn_gui("evaluate sample:units --scaling minmax").err == ""


def test_an_edited_hold_out_is_stored_and_can_be_drawn_anew(knn_gui):
    scene = set_plan(load("sample:iris"), method="holdout", fraction=0.3)
    thinned = remove_points(scene, (~scene.held_out).nonzero()[0][:60])
    write_lesson("a.knn.json", Lesson((thinned,)))
    stored = knn_gui("evaluate a.knn.json --json").json
    assert (stored["tested"], stored["holdout"], stored["seed"]) == (45, 0.5, None)
    assert "Test: 45 held out\n" in knn_gui("evaluate a.knn.json").out
    assert knn_gui("evaluate a.knn.json --json --seed 0").json["tested"] == 27
