import numpy as np
import pytest

from tests.files.tables.support import imported, refusal

ROWS = 60
random = np.random.default_rng(0)
COLUMNS = {
    "real": lambda: random.normal(size=ROWS).round(3),
    "text": lambda: random.choice(["a", "b", "c"], ROWS),
    "code": lambda: random.integers(1, 4, ROWS),
    "bit": lambda: random.integers(0, 2, ROWS),
    "score": lambda: random.integers(0, 10, ROWS),
    "miles": lambda: random.integers(0, 90_000, ROWS),
    "serial": lambda: random.integers(10**6, 10**7, ROWS),
    "counter": lambda: np.arange(ROWS) + 1,
    "shuffled": lambda: random.permutation(ROWS),
    "name": lambda: [f"item {row}" for row in range(ROWS)],
    "ticket": lambda: [f"PC {row}" if row % 5 < 2 else row * 7 for row in range(ROWS)],
    "date": lambda: [f"2024-05-{row % 28 + 1:02}" for row in range(ROWS)],
    "sparse": lambda: ["1.5"] + [""] * (ROWS - 1),
    "zero": lambda: [0] * ROWS,
    "half": lambda: random.choice([0.5, 1.5], ROWS),
}


def table(kinds, header=None):
    rows = zip(*(COLUMNS[kind]() for kind in kinds.split()), strict=True)
    return "\n".join([*([header] if header else []), *(",".join(map(str, row)) for row in rows)])


@pytest.mark.parametrize(
    ("kinds", "header", "label", "features"),
    [
        ("score score code", "x,y,label", "label", "x y"),
        ("code score score", "label,x,y", "label", "x y"),
        ("text score bit", "colour,x,y", "colour", "x y"),
        ("bit real score", "y,x1,x2", "y", "x1 x2"),
        ("real real code text", "a,b,target,species", "species", "a b"),
        ("real text text", "a,pet,notes", "pet", "a"),
        ("real text date", "a,pet,day", "pet", "a"),
        ("real text name", "a,pet,who", "pet", "a"),
        ("text real bit", "sex,income,bought", "bought", "sex=a sex=b sex=c income"),
        ("real real half", "a,b,dose", "dose", "a b"),
        (
            "counter bit code name text real ticket",
            "PassengerId,Survived,Pclass,Name,Sex,Age,Ticket",
            "Survived",
            "Pclass Age",
        ),
        ("counter real code", ",a,b", "b", "a"),
        ("shuffled real code", "Unnamed: 0,a,b", "b", "a"),
        ("real score text", "a,shop_id,b", "b", "a"),
        ("counter real text", "编号,密度,好瓜", "好瓜", "密度"),
        ("serial real text", "Sample code number,a,b", "b", "a"),
        ("serial real text", "price,a,b", "b", "price a"),
        ("miles real text", "number of visits,a,b", "b", "number of visits a"),
        ("counter real text", "x,y,b", "b", "x y"),
        ("counter text", "age,b", "b", "age"),
        ("score real text", "NO,grid,b", "b", "NO grid"),
        ("real sparse text", "a,extra,b", "b", "a"),
        ("real real code", None, "x3", "x1 x2"),
        ("code real miles", None, "x1", "x2 x3"),
        ("text score score", None, "x1", "x2 x3"),
        ("text bit bit", None, "x1", "x2 x3"),
        ("code score zero", None, "x1", "x2 x3"),
        ("miles real code", None, "x3", "x1 x2"),
        ("serial score code", None, "x3", "x2"),
        ("serial text real", None, "x2", "x3"),
        ("shuffled real code", None, "x3", "x2"),
        ("counter code real", None, "x2", "x3"),
        ("real real zero", None, "x3", "x1 x2"),
    ],
)
def test_guesses(kinds, header, label, features):
    data = imported(table(kinds, header)).data
    assert (data.label_column, " ".join(data.features)) == (label, features)
    assert len(data) == ROWS


def test_the_guess_is_said():
    assert imported(table("counter real real text text", "id,a,b,city,label")).notes == (
        "The label is label, and the 2 features are a, b.",
        "Left out as ids or row numbers: id.",
        "Left out as categories: city.",
    )


def test_measurements_alone_have_no_label():
    assert "--label" in refusal(table("real real real"))


def test_a_column_is_a_name_or_else_a_number():
    text = table("counter real real text text", "id,Body Size,1,city,label")
    data = imported(text, label="4", features=["1", "body_size", "id"]).data
    assert (data.label_column, data.features) == ("city", ("1", "Body Size", "id"))


def test_the_label_is_not_guessed_among_the_chosen_features():
    assert imported(table("code real code"), features=["2", "3"]).data.label_column == "x1"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"label": "pet"}, "no column “pet”. Give a number from 1 to 3, or one of: a, b, c"),
        ({"label": "0"}, "no column “0”"),
        ({"features": ["4"]}, "no column “4”"),
        ({"features": ["a", "1"]}, "twice"),
        ({"features": []}, "No column is left to be a feature"),
        ({"features": ["a", "b", "c"]}, "No column is left to be the label"),
        ({"label": "a", "features": ["a"]}, "both the label and a feature"),
    ],
)
def test_impossible_choices(options, message):
    assert message in refusal(table("real code text", "a,b,c"), **options)
