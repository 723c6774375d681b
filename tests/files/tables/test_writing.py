import csv
import io
import unicodedata

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knn_gui.files.tables import write_points, write_predictions
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.variables import laid_out
from tests.files.tables.support import imported

AWKWARD = [
    *("=1+1", "+A1", "-x", "@SUM(1)", "'=1+1", "'", "'tis", "-1", "+", "-", "1.0", "007", "1,234"),
    *(
        "NA",
        "?",
        "none",
        "#1",
        "# a",
        "%",
        "a,b",
        "a;b",
        "a|b",
        'it\'s "x"',
        "a\nb",
        "a\tb",
        "山鸢尾",
    ),
    *("average", "Max", "合计", "other", "2", "2019", "2.50", "cm", "a ", " a", "e\u0301", "é", ""),
    *("```", "''", "'a '", "=a '"),
    *("total", "class", "id", "x", "c", "d", "0", "1", "C#x", "sep=;", "---", "```", "@relation a"),
]


def dataset(points, labels, features=("x", "y"), label_column="class"):
    names = list(dict.fromkeys(labels))
    codes = np.array([names.index(label) for label in labels], dtype=np.intp)
    return Dataset.from_codes(np.array(points, dtype=float), codes, names, features, label_column)


def test_a_file_is_plain_csv_with_the_mark_that_excel_needs(tmp_path):
    write_points(tmp_path / "out.csv", dataset([[0.1, 2], [3, 1e-7]], ["山鸢尾", "-1"]))
    expected = "\ufeffx,y,class\n0.1,2.0,山鸢尾\n3.0,1e-07,-1\n"
    assert (tmp_path / "out.csv").read_bytes() == expected.encode()


def test_no_cell_is_a_formula():
    stream = io.StringIO()
    write_points(stream, dataset([[1, 2]] * 4, ["=1+1", "+A1", "-x", "@A"], ("=a", "b"), "=c"))
    rows = list(csv.reader(stream.getvalue().splitlines()))
    assert rows[0] == ["'=a", "b", "'=c"]
    assert [row[2] for row in rows[1:]] == ["'=1+1", "'+A1", "'-x", "'@A"]


def test_columns_that_would_be_guessed_wrongly_are_flagged(tmp_path):
    data = dataset([[row, row % 2] for row in range(30)], "abc" * 10, ("id", "target"), "pet")
    write_points(tmp_path / "out.csv", data)
    assert (tmp_path / "out.csv").read_text("utf-8-sig").startswith("C#id,C#target,cD#pet\n")
    assert imported(tmp_path / "out.csv").data == data


def _tidy(text):
    return text == unicodedata.normalize("NFC", " ".join(text.split()))


words = st.text(st.characters(categories=("L", "N", "P", "S")), min_size=1, max_size=4)
texts = st.sampled_from(AWKWARD) | words.filter(_tidy)
values = st.floats(-1e25, 1e25) | st.integers(0, 3) | st.sampled_from([1.234, 12.5, 5e-324])


@settings(max_examples=200)
@given(st.data(), st.lists(texts.filter(_tidy).filter(bool), min_size=2, max_size=4, unique=True))
def test_points_read_back_the_same(tmp_path_factory, draw, names):
    labels = draw.draw(st.lists(texts, min_size=1, max_size=6))
    points = [[draw.draw(values) for _name in names[1:]] for _label in labels]
    data = dataset(points, labels, names[1:], names[0])
    check_round_trip(tmp_path_factory.getbasetemp() / "round trip.csv", data)


def check_round_trip(path, data):
    write_points(path, data)
    back = imported(path).data
    assert back == data
    assert back.points.tobytes() == data.points.tobytes()


@settings(max_examples=400)
@given(st.data(), st.lists(texts.filter(_tidy).filter(bool), min_size=2, max_size=3, unique=True))
def test_no_row_is_lost_whatever_its_class_is_called(tmp_path_factory, draw, names):
    random = np.random.default_rng(draw.draw(st.integers(0, 1000)))
    common = draw.draw(st.lists(texts | st.sampled_from("012"), min_size=1, max_size=3))
    count = draw.draw(st.sampled_from([2, 4, 60, 900]))
    labels = [common[index] for index in random.integers(len(common), size=count)]
    points = random.normal(5, 3, (count, len(names) - 1)).round(random.integers(4))
    summary = draw.draw(st.sampled_from([np.mean, np.sum, np.max]))(points, axis=0)
    first, last = draw.draw(texts), draw.draw(texts | st.sampled_from(["average", "Total"]))
    data = dataset([points[0], *points, summary], [first, *labels, last], names[1:], names[0])
    check_round_trip(tmp_path_factory.getbasetemp() / "round trip.csv", data)


@pytest.mark.parametrize(
    ("points", "labels"),
    [
        ([(1, 1), (2, 1), (8, 9), (9, 9), (5, 5)], ["low", "low", "high", "high", "average"]),
        (np.linspace(0.123, 9, 60)[:, None], ["other"] * 6 + ["1", "2"] * 27),
        (np.arange(2000.0)[:, None] / 7, [f"{row % 40 / 20:.2f}" for row in range(2000)]),
    ],
)
def test_classes_that_read_as_something_else(tmp_path, points, labels):
    data = dataset(points, labels, ("x", "y")[: len(points[0])])
    write_points(tmp_path / "out.csv", data)
    assert imported(tmp_path / "out.csv").data == data


def test_many_points_read_back_to_the_last_bit(tmp_path):
    random = np.random.default_rng(0)
    points = random.normal(size=(40_000, 2)) * 10.0 ** random.integers(-300, 24, (40_000, 2))
    data = Dataset.from_codes(points, random.integers(0, 3, 40_000), ["=1+1", "1.0", "a,b"])
    write_points(tmp_path / "out.csv", data)
    assert imported(tmp_path / "out.csv").data == data


def test_no_points():
    stream = io.StringIO()
    write_points(stream, dataset(np.empty((0, 2)), []))
    assert stream.getvalue() == "x,y,class\n"


@pytest.mark.parametrize(
    ("features", "header"),
    [(("a", "b"), "a,b,prediction"), (("a", "prediction"), "a,prediction,prediction (2)")],
)
def test_predictions(features, header):
    stream = io.StringIO()
    variables = laid_out((name, ()) for name in features)
    write_predictions(stream, variables, np.array([[1, 2.5], [np.nan, 3]]), ["=x", None])
    assert stream.getvalue() == f"{header}\n1.0,2.5,'=x\n,3.0,\n"
