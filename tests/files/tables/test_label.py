"""Which column is the label, and what must not vote beside it."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import knn_gui
from knn_gui.files.tables import choose_roles, extract, extract_like, extract_queries, parse_table
from tests.files.tables.support import imported, refusal
from tests.files.tables.test_roles import table
from tests.tables import saved, voyage


def read(text):
    result = imported(text)
    rivals = [result.layout.names[index] for index in result.layout.roles.rivals]
    return result.data.label_column, [each.name for each in result.data.variables], rivals


def lines(header, rows):
    return "\n".join([*filter(None, [header]), *(",".join(map(str, row)) for row in rows)])


@pytest.mark.parametrize(
    ("kinds", "header", "label", "rivals"),
    [
        ("bit real real text", "Diagnosis,a,b,ward", "Diagnosis", []),
        ("real code real text", "a,plantLabel,b,site", "plantLabel", []),
        ("real bit real text", "a,TARGET CLASS,b,site", "TARGET CLASS", []),
        ("real code real text", "a,肿瘤类别,b,地区", "肿瘤类别", []),
        ("real code real text", "a,class_id,b,site", "class_id", []),
        ("real code real text", "a,glass_type,b,site", "glass_type", ["site"]),
        ("bit real text real", "survived,a,class,b", "survived", ["class"]),
        ("real text real bit", "a,PainType,b,HeartDisease", "HeartDisease", []),
        ("real text text real bit", "a,work_type,home_type,b,ill", "ill", []),
        ("miles real text", "class_size,b,pet", "pet", []),
        ("real real bit bit bit", "a,b,Paid,Voted,Moved", "Moved", ["Paid", "Voted"]),
        ("text real real text", "colour,a,b,pet", "pet", ["colour"]),
        ("real text real code", "a,pet,b,grade", "pet", ["grade"]),
        ("real real code name", "a,b,pet,who", "pet", []),
        ("score real bit", "births,a,test", "test", ["births"]),
        ("real real text bit", "a,b,pet,test", "pet", []),
        ("text bit bit bit bit bit", None, "x1", []),
        ("bit bit bit bit code", None, "x5", []),
        ("bit bit bit bit bit", "fever,cough,rash,ache,flu", "flu", ["fever", "cough", "rash"]),
    ],
)
def test_the_evidence_is_weighed(kinds, header, label, rivals):
    found, _features, close = read(table(kinds, header))
    assert (found, close) == (label, rivals)


@pytest.mark.parametrize(
    ("kinds", "header", "message"),
    [
        ("bit bit bit bit bit", None, "--labels"),
        ("score score score score score", "q1,q2,q3,q4,q5", "No column looks like the classes."),
        ("real bit real real", "area,river,way,price", "the last, “price”, holds measurements"),
        ("real real bit", "target,area,river", "“target” holds measurements"),
        ("name real miles", "who,a,b", "the last, “b”, holds measurements"),
    ],
)
def test_nothing_looks_like_an_answer(kinds, header, message):
    assert message in refusal(table(kinds, header))


def test_a_last_column_of_a_few_words_is_a_rival_of_numbers_that_repeat():
    assert read("a,legs,pet\n1.5,4,cat\n2.5,2,hen\n0.5,4,dog") == ("legs", ["a"], ["pet"])


def test_the_answer_is_not_the_last_text():
    assert read(voyage()) == ("Survived", ["Age", "Kin", "Fare"], [])


def test_load_warns_of_a_close_choice_until_it_is_settled(tmp_path):
    path = saved(tmp_path, table("real real bit bit", "a,b,Paid,Moved"))
    with pytest.warns(
        UserWarning, match="taken to be Moved. The label could also be: Paid"
    ) as said:
        knn_gui.load(path)
    assert said[0].filename == __file__
    assert knn_gui.load(path, label="Paid").data.features == ("a", "b", "Moved")


def birds(count):
    return [(row % 2 + 1, row * 0.7, row % 5 / 3, ["tit", "jay"][row % 2]) for row in range(count)]


@pytest.mark.parametrize(
    ("header", "count", "features"),
    [
        ("bird_no,wing,tail,bird", 8, ["wing", "tail"]),
        ("鸟种代码,wing,tail,鸟种", 8, ["wing", "tail"]),
        ("ring,wing,tail,bird", 20, ["wing", "tail"]),
        ("ring,wing,tail,bird", 19, ["ring", "wing", "tail"]),
    ],
)
def test_a_twin_does_not_vote(header, count, features):
    assert read(lines(header, birds(count)))[1:] == (features, [])


def test_a_twin_votes_if_asked_and_is_named_if_not():
    text = lines("ring,wing,tail,bird", birds(30))
    assert "Left out as giving the label away: ring." in imported(text).notes
    assert imported(text, features=["ring", "wing"]).data.features == ("ring", "wing")


def test_a_twin_in_words_names_the_classes_and_never_votes():
    data = imported(lines("bird_label,wing,tail,bird_name", birds(8))).data
    assert (data.names, data.features) == (("jay", "tit"), ("wing", "tail"))
    parsed = parse_table(lines("label,wing,tail,alias", birds(30)))
    assert choose_roles(parsed, categories=True).features == (1, 2)


@pytest.mark.parametrize(
    ("name", "period", "votes"),
    [("subtype", 4, False), ("亚种", 4, False), ("subtype", 3, True), ("nest", 4, True)],
)
@pytest.mark.parametrize("values", ["1234", "pqrs"])
def test_finer_classes_do_not_vote(name, period, votes, values):
    rows = [(row % 2, values[row % period], row * 0.7) for row in range(24)]
    assert read(lines(f"label,{name},wing", rows))[:2] == ("label", [name] * votes + ["wing"])


def test_one_row_that_differs_makes_no_twin():
    rows = birds(3001)
    rows[1501] = (1, *rows[1501][1:])
    assert read(lines("ring,wing,tail,bird", rows))[1] == ["ring", "wing", "tail"]


def test_measurements_that_part_the_classes_stay():
    animals = [(int(row % 3 == 0), row % 7, ["bird", "fish", "cat"][row % 3]) for row in range(30)]
    assert read(lines("feathers,legs,animal", animals))[1] == ["feathers", "legs"]
    assert read("x,y,label\n1,1.1,A\n1,1,A\n0,0,B\n0,0.1,B")[1] == ["x", "y"]
    assert read("1,1,0\n1,1,0\n0,0,1\n0,0,1")[1] == ["x1", "x2"]


@given(st.integers(2, 5), st.integers(0, 99), st.booleans(), st.booleans())
def test_a_one_hot_set_is_the_label_or_else_left_out(count, seed, has_label, in_words):
    random = np.random.default_rng(seed)
    codes = random.permutation(np.arange(15) % count)
    bits = np.eye(count, dtype=bool if in_words else int)[codes].tolist()
    rows = [(*random.normal(size=2).round(3), *row) for row in bits]
    header = ["a", "b", *(f"pet_{chr(112 + code)}" for code in range(count))]
    if has_label:
        rows = [(*row, chr(112 + code)) for row, code in zip(rows, codes, strict=True)]
    parsed = parse_table(lines(",".join(header + ["pet"] * has_label), rows))
    data = extract(parsed, choose_roles(parsed, categories=True)).data
    assert (data.features, data.label_column) == (("a", "b"), "pet")
    assert data.codes.tolist() == codes.tolist() and data.names[0] == "p"


def test_a_test_file_follows_a_one_hot_label():
    rows = [(row / 7, row % 4 / 3, *np.eye(3, dtype=int)[row % 3]) for row in range(9)]
    train = imported(lines(None, rows))
    tested = extract_like(parse_table(lines(None, rows[1:3])), train.data, train.layout).data
    assert (train.data.names, tested.names) == (("0", "1", "2"), ("1", "2"))
    assert imported(lines(None, rows), label="5").data.features == ("x1", "x2")


@pytest.mark.parametrize(
    ("name", "training", "test"),
    [
        ("part", "train", "test"),
        ("usage", "Training", "Validation"),
        ("划分", "训练集", "测试集"),
        ("is_test", "0", "1"),
        ("isTrain", "True", "False"),
        ("train", "T", "F"),
        ("split", "1", "2"),
    ],
)
@pytest.mark.parametrize("is_last", [False, True])
def test_a_marker_is_neither_label_nor_feature_but_can_be_the_test(name, training, test, is_last):
    marks = [test if row in (2, 5) else training for row in range(8)]
    rows = [["a", "b", "pet"], *([row / 3, row % 3 / 7, "xy"[row % 2]] for row in range(8))]
    marked = zip(rows, [name, *marks], strict=True)
    parsed = parse_table(lines(None, ([*r, m] if is_last else [m, *r] for r, m in marked)))
    plain = extract(parsed, choose_roles(parsed, categories=True))
    assert (plain.data.label_column, plain.data.features) == ("pet", ("a", "b"))
    assert parsed.names[plain.layout.spare_marker] == name
    held = extract(parsed, choose_roles(parsed, test=name)).held_out
    assert np.flatnonzero(held).tolist() == [2, 5]


def test_words_that_only_look_like_a_marker():
    assert imported("a,b,by\n1,2,train\n2,1,bus\n3,3,train\n4,1,bus").data.names == ("bus", "train")
    assert read(table("bit real text", "test_passed,b,pet"))[1] == ["test_passed", "b"]


@pytest.mark.parametrize(
    ("labels", "classes", "note"),
    [
        ("NA NA EU EU", ("EU", "NA"), "“NA” is read as a class"),
        ("NA AS EU EU", ("AS", "EU", "NA"), "“NA” is read as a class"),
        ("NA cat dog dog", ("cat", "dog"), "“NA” is read as no label. If it is a class"),
    ],
)
def test_the_class_na(labels, classes, note):
    result = imported(lines("a,b,class", ((i, i / 3, x) for i, x in enumerate(labels.split()))))
    assert result.data.names == classes and note in " ".join(result.notes)


@pytest.mark.parametrize(
    ("training", "test", "classes"),
    [("NA NA EU EU", "NA", ("NA",)), ("cat dog cat dog", "NA NA cat", ("cat",))],
)
def test_a_test_file_reads_na_as_the_training_file_does(training, test, classes):
    train, tested = (
        lines("a,b,class", ((i, i / 3, x) for i, x in enumerate(labels.split())))
        for labels in (training, test)
    )
    train = imported(train)
    assert extract_like(parse_table(tested), train.data, train.layout).data.names == classes


def test_a_query_file_reads_na_as_the_training_file_does():
    train = imported("region,a,class\nNA,1.5,p\nEU,2.5,q\nNA,3.5,p\nEU,0.5,q")
    queries = extract_queries(parse_table("region,a\nNA,2"), train.data, train.layout)
    assert queries.points.tolist() == [[1, 2]]
