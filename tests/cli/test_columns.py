"""Categories, names, markers and labels in a second file, on the command line."""

import pytest

from tests.tables import FILMS, PICNIC, saved, voyage


def test_categories_are_offered_and_then_vote(knn_gui, tmp_path):
    saved(tmp_path, voyage())
    assert "add --categories" in knn_gui("evaluate table.csv").err
    result = knn_gui("evaluate table.csv --categories --json").json
    assert result["features"][:2] == ["Sex=male", "Age"]
    assert result["categories"] == {"Sex": ["female", "male"], "Port": ["C", "Q", "S"]}


def test_a_query_in_words(knn_gui, tmp_path):
    saved(tmp_path, PICNIC)
    out = knn_gui("classify table.csv -k 1 --query Rainy,gale --explain").out
    assert "Query (sky: rainy, wind: gale): no wins, 1 of 1" in out
    assert "1      4  no     rainy  gale" in out and "Encode" in out
    assert "needs 2 values" in knn_gui("classify table.csv --query rainy").err


def test_predictions_keep_names_and_words(knn_gui, tmp_path):
    saved(tmp_path, PICNIC)
    saved(tmp_path, "day,wind,sky\n=Mon,gale,rainy\nTue,calm,foggy\n", "new.csv")
    result = knn_gui("classify table.csv -k 1 --queries new.csv")
    assert result.out == "day,sky,wind,prediction\n'=Mon,rainy,gale,no\nTue,foggy,calm,yes\n"
    assert "match none: foggy" in result.err


def test_names_in_every_result(knn_gui, tmp_path):
    saved(tmp_path, FILMS)
    [query] = knn_gui("classify table.csv -k 1 --json").json["queries"]
    assert (query["name"], query["neighbours"][0]["name"]) == ("待映", "小雨")
    head, *steps = knn_gui("classify table.csv -k 1 --explain").out.split("Step ")
    assert "Query 待映 (25, 75)" in head and "小雨" in head and "小雨" in steps[0]
    knn_gui("classify table.csv -k 1 -o out.csv")
    assert "待映,25.0,75.0,爱情" in (tmp_path / "out.csv").read_text(encoding="utf-8")


def test_a_marker_as_the_test(knn_gui, tmp_path):
    saved(tmp_path, "set,a,b,pet\ntrain,0,0,x\ntest,1,1,y\ntrain,9,9,y\ntest,8,8,y\ntrain,0,1,x\n")
    assert "--test-column set" in knn_gui("evaluate table.csv -k 1").err
    result = knn_gui("evaluate table.csv -k 1 --test-column set --json").json
    assert (result["tested"], result["results"][0]["errors"]) == (2, 1)
    for more, message in (("--folds 2", "different tests"), ("--features set,a", "no other part")):
        assert message in knn_gui(f"evaluate table.csv --test-column set {more}").err
    assert "does not part" in knn_gui("evaluate table.csv --test-column a").err


def test_labels_in_second_files_which_no_output_replaces(knn_gui, tmp_path):
    for name, text in {"X": "0 0\n1 1\n9 9\n", "y": "a\na\nb\n", "T": "8 8\n", "u": "a\n"}.items():
        saved(tmp_path, text, f"{name}.csv")
    line = "evaluate X.csv --labels y.csv --test T.csv --test-labels u.csv -k 1 --json"
    assert knn_gui(line).json["results"][0]["confusion"] == [[0, 1], [0, 0]]
    assert "overwrite" in knn_gui("classify X.csv --labels y.csv --query 1,1 -o y.csv").err


def test_a_test_of_one_class_is_refused(knn_gui, tmp_path):
    saved(tmp_path, "a,b,class\n1,2,x\n2,3,x\n3,5,x\n")
    result = knn_gui("evaluate table.csv -k 1")
    assert (result.code, result.out) == (2, "") and "Every point is of the class “x”" in result.err


@pytest.mark.parametrize(
    "options", ["--query sunny,calm --figure steps -o a.pdf", "--compare k=1,3 -o a.svg"]
)
def test_figures_of_categories_alone(knn_gui, tmp_path, options):
    saved(tmp_path, PICNIC)
    assert knn_gui(f"render table.csv {options}").code == 0
    assert (tmp_path / options.split()[-1]).stat().st_size > 5_000
    assert "only numbers" in knn_gui("render table.csv --show regions -o b.png").err


def test_the_offer_of_scaling_quotes_the_error_at_the_k_asked_for(knn_gui):
    result = knn_gui("evaluate sample:wine -k 1")
    assert "23.0% wrong, against" in result.err and "23.0% wrong, 41 of 178" in result.out
