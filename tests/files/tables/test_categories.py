"""Categories, names and units in tables, and in the files that follow them."""

import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import knn_gui
from knn_gui.files.tables import (
    extract_like,
    extract_queries,
    parse_table,
    write_points,
    write_predictions,
)
from knn_gui.messages import KnnError
from knn_gui.scene.variables import laid_out
from tests.files.tables.support import imported, refusal, rows_of
from tests.tables import FILMS, PICNIC, saved, voyage


def test_categories_vote_unasked_only_beside_fewer_than_two_numbers(tmp_path):
    data = imported(PICNIC).data
    assert data.features == ("sky=cloudy", "sky=rainy", "sky=sunny", "wind=gale")
    assert rows_of(data)[:2] == [(0, 0, 1, 0, "yes"), (0, 0, 1, 1, "no")]
    path = saved(tmp_path, voyage())
    assert "Left out as categories: Sex, Port." in imported(path).notes
    assert knn_gui.load(path, features=["Age", "sex"]).data.features == ("Age", "Sex=male")
    every = ("Sex=male", "Age", "Kin", "Fare", "Port=C", "Port=Q", "Port=S")
    assert knn_gui.load(path, categories=True).data.features == every


@pytest.mark.parametrize(
    "text",
    [
        PICNIC.replace(",", " "),
        PICNIC.replace(",", "\t"),
        "A week of weather\n\n" + PICNIC,
        PICNIC.replace("sunny,gale", "Sunny,GALE"),
        PICNIC.partition("\n")[2],
    ],
)
def test_a_table_of_words_alone(text):
    assert rows_of(imported(text, label="3").data) == rows_of(imported(PICNIC).data)


def test_open_ended_numbers_are_a_category_and_a_typo_is_not():
    text = "doors,class\n2,a\n3,a\n2,b\n3,b\n{},b\n2,a"
    assert imported(text.format("5more")).data.features == ("doors=2", "doors=3", "doors=5more")
    assert len(imported("5more,a\n2,a\n3,b\n2,b").data) == 4
    assert "“5o”" in refusal(text.format("5o"))


def test_a_missing_value_costs_its_row_and_too_many_values_are_refused():
    assert imported(PICNIC + "?,calm,yes\n").skipped_rows == 1
    assert "300 different values" in refusal(voyage(300), features=["Name"])


def test_nominal_attributes_are_categories():
    header = "@relation r\n@attribute size {1,2,3}\n@attribute class {a,b}\n@data\n"
    assert imported(header + "1,a\n2,b\n3,a\n").data.features == ("size=1", "size=2", "size=3")


def test_second_files_use_the_categories_of_the_first():
    train = imported(PICNIC)
    table = parse_table("wind,sky,go\ncalm,Rainy,no\nbreeze,foggy,yes\n")
    tested = extract_like(table, train.data, train.layout)
    queries = extract_queries(table, train.data, train.layout)
    for points, notes in ((tested.data.points, tested.notes), (queries.points, queries.notes)):
        assert points.tolist() == [[0, 1, 0, 0], [0, 0, 0, 0.5]]
        assert "sky are not in the training data, so match none: foggy" in " ".join(notes)
    assert tested.data.variables == train.data.variables


def test_distinct_text_names_points_and_queries(tmp_path):
    scene = knn_gui.load(saved(tmp_path, FILMS))
    assert scene.data.point_names.tolist() == ["远山", "小雨", "夏夜", "快刀", "飞车"]
    assert (scene.subject_name, scene.data.name_column) == ("待映", "片名")
    path = saved(tmp_path, voyage())
    assert knn_gui.load(path, names="TravellerId").data.name_of(2) == "3"
    assert knn_gui.load(path, names="none").data.point_names is None


def test_units_in_cells():
    text = "length,width,class\n2.5 cm,1,a\n31cm,2,a\n{},3,b\n7.5 cm,4,b"
    train = imported(text.format("?"))
    assert rows_of(train.data) == [(2.5, 1, "a"), (31, 2, "a"), (7.5, 4, "b")]
    assert "Line 4 has “40 mm”" in refusal(text.format("40 mm"))
    queries = extract_queries(parse_table("length,width\n5 cm,1"), train.data, train.layout)
    assert queries.points.tolist() == [[5, 1]]
    with pytest.raises(KnnError, match="in mm here, but in cm"):
        extract_queries(parse_table("length,width\n50 mm,1"), train.data, train.layout)
    assert imported("a,班级,b\n1,1班,2.5\n2,2班,3.5\n3,1班,4.5").data.names == ("1班", "2班")


@pytest.mark.parametrize(
    ("text", "features"),
    [
        ("1.5,2,'oak'\n2.5,3,'elm'\n3.5,4,'oak'", ("x1", "x2")),
        ("'a','b','c'\n'1.5','2','oak'\n'2.5','3','elm'\n'3.5','4','oak'", ("a", "b")),
        ("3,2,oak,elm\n1.5,2,0\n2.5,3,1\n3.5,4,0", ("x1", "x2")),
        ("Trees\n\n3.0;2.0;oak;elm;\n1,5;2;0;\n2,5;3;1;\n3,5;4;0;", ("x1", "x2")),
        ("a;b;c\n1,5\xa0cm;2;oak\n2,5 cm;3;elm\n3,5 cm;4;oak", ("a", "b")),
        ('"a" "b" "c"\n"9" 1.5 2 "oak"\n"41" 2.5 3 "elm"\n"7" 3.5 4 "oak"', ("a", "b")),
        ('"a","b","c"\n"9",1.5,2,"oak"\n"41",2.5,3,"elm"\n"7",3.5,4,"oak"', ("a", "b")),
    ],
)
def test_the_layouts_of_other_programs(text, features):
    data = imported(text).data
    assert rows_of(data) == [(1.5, 2, "oak"), (2.5, 3, "elm"), (3.5, 4, "oak")]
    assert data.features == features


WORDS = st.sampled_from(
    ["a", "B", "1", "2", "007", "=x", "NA", "'q'", "train", "a,b", "名", "3 cm"]
)


@given(st.data())
def test_exported_points_read_back(data):
    count, numbers = data.draw(st.integers(1, 8)), data.draw(st.integers(0, 3))
    column = st.lists(WORDS, min_size=count, max_size=count)
    categories = data.draw(st.lists(column, min_size=1, max_size=2))
    columns = [*categories, *(np.arange(count) / (2 + each) for each in range(numbers))]
    labels, names = data.draw(column), data.draw(st.none() | column)
    table = {f"c{index}": cells for index, cells in enumerate(columns)}
    before = knn_gui.Scene.from_arrays(pd.DataFrame(table), labels, names=names).data
    write_points(stream := io.StringIO(), before)
    after = imported(stream.getvalue()).data
    assert (rows_of(after), after.variables) == (rows_of(before), before.variables)
    assert list(map(after.name_of, range(count))) == (names or [""] * count)


def test_the_names_of_a_table_that_is_read_in_blocks():
    rows = [
        f"tree {row // 2 if row == 99_999 else row},{row % 7}.5,{row % 3},ash"
        for row in range(10**5)
    ]
    data = imported("name,a,b,label\n" + "\n".join(rows)).data
    assert data.point_names.tolist() == [row.partition(",")[0] for row in rows]


def test_an_exported_category_of_numbers_stays_a_category():
    before = imported("D#size,a,b,cD#pet\n1,0,0,x\n2,1,1,y\n3,2,5,x", features=["size", "a", "b"])
    write_points(stream := io.StringIO(), before.data)
    assert imported(stream.getvalue()).data == before.data and before.data.categories


def test_predictions_give_a_category_of_numbers_plainly():
    variables = laid_out([("deck", ("1", "2", "3"))])
    write_predictions(file := io.StringIO(), variables, np.array([[0.0, 1, 0]]), ["a"])
    assert file.getvalue() == "deck,prediction\n2,a\n"
