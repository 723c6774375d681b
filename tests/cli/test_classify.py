from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, assume, given, settings

from knn_gui import KNNClassifier, Scene, load
from knn_gui.cli.terminal import width_of
from knn_gui.files.scene_file import write_lesson
from knn_gui.files.sources import lesson_names, open_source
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.edits import set_plan
from knn_gui.scene.scene import Lesson
from tests.scenes import scenes


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def test_text(knn_gui):
    assert knn_gui("classify sample:four-points").out.splitlines() == [
        "k = 3 · Euclidean distance · equal votes · no scaling · ties to the nearest",
        "2 of 2 features vote: x, y",
        "",
        "Query (1.1, 0.3): A wins, 2 of 3",
        "  Votes: A 2 : B 1",
        "",
        "  rank  index  class    x    y  distance",
        "     1      1  A      1.2  0.1     0.224",
        "     2      2  B      0.1  1.4     1.487",
        "     3      0  A      1.0  2.0     1.703",
    ]


def test_json(knn_gui):
    result = knn_gui("classify sample:four-points --query 1.1,0.3 --query -1,2 --json").json
    first, second = result.pop("queries")
    assert result.items() >= {"rows": 4, "skipped_rows": 0, "k": 3, "classes": ["A", "B"]}.items()
    assert (result["features"], result["label_column"]) == (["x", "y"], "class")
    assert first == {
        "point": [1.1, 0.3],
        "prediction": "A",
        "votes": {"A": 2, "B": 1},
        "shares": pytest.approx({"A": 2 / 3, "B": 1 / 3}),
        "vote_tie": False,
        "distance_tie": False,
        "neighbours": [
            {"index": index, "label": label, "distance": pytest.approx(square**0.5)}
            for index, label, square in [(1, "A", 0.05), (2, "B", 2.21), (0, "A", 2.9)]
        ],
    }
    assert (second["point"], second["prediction"]) == ([-1, 2], "B")


@pytest.mark.parametrize(
    ("rows", "options", "prediction", "ties"),
    [
        ("1,B 2,A", "--query 0 -k 2", "B", (True, False)),
        ("1,B 2,A", "--query 0 -k 2 --ties lowest", "A", (True, False)),
        ("1,10 2,2", "--query 0 -k 2 --ties lowest", "2", (True, False)),
        ("0.5,A 0.1,B", "--query 0.3 -k 1", "A", (False, True)),
        ("100.5,A 100.1,B", "--query 100.3 -k 1", "A", (False, True)),
        ("0,A 0.1,B 0.2,B", "--query 0 -k 3 --weights distance", "A", (False, False)),
        ("1700000000,A 1700000003,B", "--query 1700000002 -k 1", "B", (False, False)),
    ],
)
def test_worked_examples(knn_gui, rows, options, prediction, ties):
    write("a.csv", "\n".join(["x,label", *rows.split()]))
    [query] = knn_gui(f"classify a.csv --json {options}").json["queries"]
    assert (query["prediction"], query["vote_tie"], query["distance_tie"]) == (prediction, *ties)


def test_the_command_and_python_agree(knn_gui):
    data = load("sample:wine").data
    queries = data.points[::3] * 1.04
    np.savetxt("q.csv", queries, delimiter=",")
    model = KNNClassifier(k=6, p=4, weights="distance", scaling="zscore").fit(
        data.points, data.codes
    )
    line = "classify sample:wine --queries q.csv -k 6 --p 4 --weights distance --scaling zscore"
    entries = knn_gui(line, "--json").json["queries"]
    assert [list(e["shares"].values()) for e in entries] == model.predict_proba(queries).tolist()
    predictions = [row.split(",")[-1] for row in knn_gui(line).out.splitlines()[1:]]
    assert predictions == [data.names[code] for code in model.predict(queries)]


def test_ties_and_a_capped_k_are_said(knn_gui):
    write("a.csv", "x,label\n0.5,A\n0.1,B\n")
    out = knn_gui("classify a.csv --query 0.3 -k 1").out
    assert "Distance tie" in out
    assert out.endswith("left out\n")
    _code, out, err = knn_gui("classify a.csv --query 0")
    assert "Tie, 1 : 1. B wins" in out
    assert "capped from 5 to 2" in err
    assert "capped" not in out
    outcome = knn_gui("classify a.csv --query 0 --json")
    assert outcome.json["k"] == 2
    assert "capped from 5 to 2" in outcome.err


def test_chinese_lines_up_and_control_characters_stay_out(knn_gui):
    write("a.csv", "长,宽,label\n1.5,2,山鸢尾\n3,4.5,b\x07c\n")
    outcome = knn_gui("classify a.csv --query 1，2 -k 2")
    assert len(set(map(width_of, outcome.out.splitlines()[-3:]))) == 1
    assert "\x07" not in outcome.out + outcome.err


def test_a_scene_decides_which_features_vote(knn_gui):
    write_lesson("a.knn.json", Lesson((Scene.blank(), load("sample:iris", k=9, all_vote=False))))
    result = knn_gui("classify a.knn.json --scene 2 --query 4.9,1.6 --json").json
    assert (result["k"], result["features"]) == (9, ["petal_length", "petal_width"])
    write("q.csv", "petal_width,petal_length\n1.6,4.9\n")
    assert knn_gui("classify a.knn.json --scene 2 --queries q.csv --json").json == result
    write("all.csv", "1,1,4.9,1.6\n")
    assert knn_gui("classify a.knn.json --scene 2 --queries all.csv --json").json == result
    assert "2 of 4 features vote" in knn_gui("classify a.knn.json --scene 2 --query 1,1").out
    assert "no points" in knn_gui("classify a.knn.json --query 1,1").err


def test_swapped_axes_do_not_swap_a_query(knn_gui):
    write_lesson("a.knn.json", Lesson((load("sample:four-points", features=["y", "x"]),)))
    line = "--query 1.1,0.3 --json"
    assert knn_gui(f"classify a.knn.json {line}") == knn_gui(f"classify sample:four-points {line}")


def test_a_concealed_or_examining_scene_still_classifies_its_queries(knn_gui):
    scene = replace(load("sample:four-points"), concealed=True, examined=0)
    write_lesson("a.knn.json", Lesson((scene,)))
    assert knn_gui("classify a.knn.json") == knn_gui("classify sample:four-points")


def test_unlabelled_rows_are_the_queries(knn_gui):
    write("a.csv", "x,y,label\n0,0,A\n5,5,B\n4,4,\n")
    [query] = knn_gui("classify a.csv -k 1 --json").json["queries"]
    assert (query["point"], query["prediction"]) == ([4, 4], "B")


def test_a_row_out_for_each_row_in(knn_gui):
    write("q.csv", "y,x\n0.3,1.1\n?,2\n3.4,0.2\n")
    line = "classify sample:four-points --queries q.csv"
    outcome = knn_gui(line)
    assert outcome.out == "x,y,prediction\n1.1,0.3,A\n2.0,,\n0.2,3.4,B\n"
    assert "q.csv: 1 row lacks" in outcome.err
    assert knn_gui(line, "-o", "out.csv").out == ""
    assert Path("out.csv").read_text(encoding="utf-8-sig") == outcome.out
    assert knn_gui(line, "--json").json["queries"][1] == {"point": [2, None], "prediction": None}


def test_no_usable_row(knn_gui):
    write("q.csv", "x,y\n1,?\n?,2\n")
    assert knn_gui("classify sample:moons --queries q.csv").out == "x,y,prediction\n1.0,,\n,2.0,\n"


def test_table_options_describe_the_queries_of_a_sample(knn_gui):
    write("q.txt", "x~y\n1,1~0,3\n")
    line = "classify sample:four-points --queries q.txt --separator ~ --decimal comma"
    assert knn_gui(line).out.endswith("1.1,0.3,A\n")


@pytest.mark.parametrize("output", ["a.csv", "./q.csv"])
def test_an_output_never_overwrites_an_input(knn_gui, output):
    write("a.csv", "x,y,label\n0,0,A\n5,5,B\n")
    write("q.csv", "x,y\n1,1\n")
    before = Path(output).read_bytes()
    outcome = knn_gui("classify a.csv --queries q.csv -o", output)
    assert (outcome.code, Path(output).read_bytes()) == (2, before)
    assert "overwrite" in outcome.err


@pytest.mark.parametrize("name", lesson_names())
def test_the_command_agrees_with_the_picture_on_every_scene_of_a_lesson(knn_gui, name):
    for number, scene in enumerate(open_source(f"lesson:{name}").lesson.scenes, 1):
        analysis, source = (
            Analysis(replace(scene, examined=None)),
            f"lesson:{name} --scene {number}",
        )
        if vote := analysis.vote:
            said = knn_gui(f"classify {source} --json").json["queries"][scene.active]
            assert said["prediction"] == scene.data.names[vote.winner]
            assert (said["vote_tie"], said["distance_tie"]) == (vote.vote_tie, vote.distance_tie)
            assert [n["index"] for n in said["neighbours"]] == vote.rows[: vote.k].tolist()
        [tested] = knn_gui(f"evaluate {source} --json").json["results"]
        assert [tested["errors"]] == analysis.result(analysis.test_job()).errors.tolist()


def test_json_keeps_its_rows_in_step_across_batches(knn_gui, monkeypatch):
    monkeypatch.setattr("knn_gui.scene.vote._VALUES_AT_ONCE", 5)
    write("q.csv", "x,y\n1.1,0.3\n?,1\n?,2\n?,3\n0,3\n")
    said = knn_gui("classify sample:four-points --queries q.csv --json --explain").json["queries"]
    assert [entry["prediction"] for entry in said] == ["A", None, None, None, "B"]
    assert ["steps" in entry for entry in said] == [True, False, False, False, True]


def test_predictions_do_not_take_the_place_of_a_figure(knn_gui):
    assert knn_gui("classify sample:four-points -o f.png").code == 2
    assert not Path("f.png").exists()


def test_a_samples_label_may_be_given_by_number(knn_gui):
    assert knn_gui("classify sample:four-points --label 3 --json").json["label_column"] == "class"


@settings(max_examples=40, suppress_health_check=list(HealthCheck))
@given(scenes(least=1))
def test_the_command_agrees_with_python_on_any_scene_file(knn_gui, scene):
    assume(len(scene.queries))
    write_lesson("s.knn.json", Lesson((scene,)))
    said, analysis = knn_gui("classify s.knn.json --json").json, Analysis(load("s.knn.json"))
    columns = [scene.data.features.index(name) for name in said["features"]]
    assert sorted(columns) == sorted(scene.voting)
    for entry, query in zip(said["queries"], scene.queries, strict=True):
        vote = analysis.vote_at(query)
        assert entry["point"] == query[columns].tolist()
        assert entry["prediction"] == scene.data.names[vote.winner]
        assert (entry["vote_tie"], entry["distance_tie"]) == (vote.vote_tie, vote.distance_tie)
        typed = ",".join(map(str, entry["point"]))
        assert knn_gui("classify s.knn.json --json --query", typed).json["queries"] == [entry]


def test_without_a_picture_a_query_gives_every_feature_that_votes(knn_gui):
    assert "needs 4 values, but has 2" in knn_gui("classify sample:iris --query 4.9,1.6").err


def test_points_that_a_scene_holds_out_do_not_vote(knn_gui):
    scene = Scene.from_arrays([0, 1, 5, 6], list("ABBA"), k=1)
    write_lesson("a.knn.json", Lesson((set_plan(scene, method="holdout", shuffle=False),)))
    outcome = knn_gui("classify a.knn.json --query 0 --json")
    assert outcome.json["queries"][0]["neighbours"] == [{"index": 1, "label": "B", "distance": 1}]
    assert "holds out 1 point" in outcome.err
    assert "B wins" in knn_gui("classify a.knn.json --query 0").out
    assert knn_gui("classify a.knn.json --query 0 -k 4").code == 2


def test_an_output_that_cannot_be_looked_at_is_named(knn_gui):
    said = knn_gui("classify sample:four-points -o", "long" * 100 + ".csv").err
    assert "long.csv could not be written" in said


def test_of_many_features_those_that_make_up_the_distance_are_named(knn_gui):
    header = ",".join(f"f{number}" for number in range(8))
    Path("wide.csv").write_text(f"{header},label\n0,0,0,3,0,0,4,0,a\n9,8,9,8,9,8,9,7,b\n")
    outcome = knn_gui("classify wide.csv -k 1 --query 0,0,0,0,0,0,0,0")
    assert "mostly from" in outcome.out and "5.000  f6 64%" in outcome.out


def test_the_offer_of_scaling_gives_the_error_with_and_without_it(knn_gui):
    before, after = (
        knn_gui(f"evaluate sample:wine --json --scaling {each}").json["results"][0]["error_rate"]
        for each in ("none", "minmax")
    )
    assert f"{before:.1%} wrong, against {after:.1%}" in knn_gui("evaluate sample:wine").err


def test_mahalanobis_distance_says_what_it_leaves_out_and_what_it_lacks(knn_gui):
    Path("sum.csv").write_text("a,b,c,label\n1,2,3,p\n2,5,7,q\n4,1,5,p\n7,3,10,q\n5,9,14,p\n")
    assert "leaves out 1 direction" in knn_gui("evaluate sum.csv -k 1 --metric mahalanobis").err
    refusal = knn_gui("evaluate sum.csv -k 1 --metric mahalanobis --folds 2")
    assert refusal.code == 2 and "features: 5, not 2" in refusal.err
