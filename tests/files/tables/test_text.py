import locale
import subprocess
import sys

import pytest

from knn_gui.files.tables import TableFormat, parse_table, read_table
from knn_gui.messages import KnnError
from tests.files.tables.support import imported, refusal, rows_of

ROWS = [(1.5, 20.0, "cat"), (2.25, -3.0, "dog"), (0.5, 4.5, "cat"), (7.0, 8.5, "dog")]
BODY = "1.5,20,cat\n2.25,-3,dog\n0.5,4.5,cat\n7,8.5,dog\n"
CSV = "size,mass,pet\n" + BODY


def european(text, separator=";"):
    return text.replace(",", separator).replace(".", ",")


UNTIDY = {
    "plain": lambda text: text,
    "tabs": lambda text: text.replace(",", "\t"),
    "doubled tabs": lambda text: text.replace(",", "\t").replace("\t-3", "\t\t-3"),
    "semicolons": lambda text: text.replace(",", ";"),
    "bars": lambda text: text.replace(",", " | "),
    "full-width commas": lambda text: text.replace(",", "，"),
    "spaces": lambda text: text.replace(",", " "),
    "aligned": lambda text: "  " + text.replace(",", "    ").replace("\n", "\n "),
    "spaces and tabs": lambda text: text.replace(",", " ", 3).replace(",", "\t"),
    "decimal commas": european,
    "decimal commas and tabs": lambda text: european(text, "\t"),
    "decimal commas and spaces": lambda text: european(text, " "),
    "quoted decimal commas": lambda text: (
        '"' + european(text, '"|"').replace("|", ",").replace("\n", '"\n"')[:-1]
    ),
    "spaces after commas": lambda text: text.replace(",", ", "),
    "spaces around cells": lambda text: text.replace(",", " ,\xa0").replace("\n", " \n"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "CR CRLF": lambda text: text.replace("\n", "\r\r\n"),
    "no last line end": str.rstrip,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "last separator": lambda text: text.replace("\n", ",\n"),
    "empty rows": lambda text: text.replace("dog\n", "dog\n,,\n"),
    "empty margin": lambda text: ",,,\n," + text.replace("\n", "\n,"),
    "title": lambda text: "My pets\n" + text,
    "padded title": lambda text: "My pets,,\n,,\n" + text,
    "title with a comma": lambda text: "Pets, weighed in May\n\n" + text,
    "export details": lambda text: "Exported,2024-05-01\nRows,4\n\n" + text,
    "comments": lambda text: "# pets, 4 of them\n" + text.replace("-3,dog\n", "-3,dog\n#9,9,dog\n"),
    "long preamble": lambda text: "# a remark, and another\n" * 900 + text,
    "stated separator": lambda text: "sep=;\n" + text.replace(",", ";"),
    "code fence": lambda text: f"```csv\n{text}```\n",
    "total": lambda text: (
        "Item," + text.replace("\n", "\nbox,")[:-4] + "Total,11.25,30,\n"
        if text[0] == "s"
        else text
    ),
    "minus sign": lambda text: text.replace("-3", "−3"),
    "full-width digits": lambda text: text.replace("2.25", "２．２５"),
    "exponents": lambda text: text.replace("20", "2.0E+01").replace("0.5", "+.5"),
}


@pytest.mark.parametrize("has_header", [True, False])
@pytest.mark.parametrize("habit", UNTIDY)
def test_untidy_text_gives_the_same_points(habit, has_header):
    result = imported(UNTIDY[habit](CSV if has_header else BODY))
    assert rows_of(result.data) == ROWS
    assert result.data.features == (("size", "mass") if has_header else ("x1", "x2"))
    assert (result.skipped_rows, len(result.queries)) == (0, 0)


@pytest.mark.parametrize(
    "header",
    [
        "size,mass,pet\ncm,kg,\n",
        "size,mass,pet\n(cm),(kg),-\n",
        "size,mass,pet\n-,-,\n",
        "size,mass,pet\n[centimetres],[kilograms],[species name]\n",
        "Measurements,,Answer\nsize,mass,pet\n",
        "# size,mass,pet\n",
        '"size","mass","pet"\n',
        "size,mass,pet\n----,----,---\n",
    ],
)
def test_headers_of_many_kinds(header):
    result = imported(header + BODY)
    assert (rows_of(result.data), result.skipped_rows) == (ROWS, 0)
    assert (*result.data.features, result.data.label_column) == ("size", "mass", "pet")


@pytest.mark.parametrize(
    ("text", "features"),
    [
        ("2019,2020,class\n" + BODY, ("2019", "2020")),
        ("size,2020,pet\n" + BODY, ("size", "2020")),
        ("0,1,2\n0.5,1.5,0\n2.5,3.5,1\n", ("0", "1")),
        ("0,1,label\n0.5,1.5,0\n2.5,3.5,1\n", ("0", "1")),
        (",0,1,2\n0,0.5,1.5,0\n1,2.5,3.5,1\n", ("0", "1")),
        ('"a" "b" "pet"\n"1" 1.5 2 "cat"\n"2" 2.5 3 "big dog"\n', ("a", "b")),
        ("     a  b  pet\n0  1.5  2  cat\n1  2.5  3  dog\n", ("a", "b")),
        ("#,a,b,pet\n1,1.5,2,cat\n2,2.5,3,dog\n", ("a", "b")),
        ("# a b pet\n1.5e+00 2e+00 1.0e+00\n2.5e+00 3e+00 0.0e+00\n", ("a", "b")),
        ("| a | b | pet |\n|---|--:|:---:|\n| 1.5 | 2 | cat |\n| 2.5 | 3 | dog |\n", ("a", "b")),
        ("a,a,pet\n" + BODY, ("a", "a (2)")),
        ('"body\nsize",mass,pet\n' + BODY, ("body size", "mass")),
        ("leg length  mass  pet\n1.5  2  big cat\n2.5  3  dog\n", ("leg length", "mass")),
    ],
)
def test_the_header_is_found(text, features):
    data = imported(text).data
    assert data.features == features
    assert len(data) == (4 if BODY in text else 2)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("0,1,2\n3,1,0\n2,2,2\n", (0, 1, "2")),
        ("1.5,2,target\n3,4,decoy\n5,6,decoy\n", (1.5, 2, "target")),
        ("1,2,rare\n3,4,cat\n5,6,cat\n", (1, 2, "rare")),
        ("#f00,1,2\n#0f0,3,4\n#f00,5,7\n", (1, 2, "#f00")),
        ("1\t2\tclass 1\n3\t4\tclass 2\n", (1, 2, "class 1")),
        ("1,2,room 101\n3,4,room 102\n", (1, 2, "room 101")),
        ("1,2,a;b\n3,4,c;d\n", (1, 2, "a;b")),
        ('1,2,"a, ""b"""\n3,4,c\n', (1, 2, 'a, "b"')),
        ('1,2,5" disk\n3,4,c\n', (1, 2, '5" disk')),
        ("1.5 2 big cat\n2.5 3 dog\n3.5 4 dog\n", (1.5, 2, "big cat")),
        ("1.5 2 big cat\n2.5 3 big dog\n2.5 3 old dog\n3.5 4 dog\n", (1.5, 2, "big cat")),
        ("a b pet\n1.5 2 big cat\n2.5 3 big dog\n", (1.5, 2, "big cat")),
        ("1,2,cat\n", (1, 2, "cat")),
    ],
)
def test_a_first_row_of_data_is_kept(text, first):
    assert rows_of(imported(text).data)[0] == first


def test_the_header_can_be_stated():
    assert imported("1,2,3\n4,5,0\n6,7,1\n", header=True).data.features == ("1", "2")
    assert "“size”" in refusal(CSV, header=False)


def test_passing_over_lines_is_said():
    notes = imported("My pets\nsize,mass,pet\ncm,kg,\n" + BODY).notes
    assert "Lines 1, 3 were passed over" in notes[0]


def test_a_total_is_passed_over_only_if_it_adds_up_and_cannot_be_a_point():
    assert imported("kind,a\ncat,1\ncat,2\ndog,4\ntotal,9\n").data.names[-1] == "total"
    assert len(imported("id,kind,a\n1,cat,1\n2,cat,2\n3,dog,4\n,total,7\n").data) == 3


@pytest.mark.parametrize(
    "text",
    [
        "kind,a\ncat,1\ncat,2\ndog,4\ndog,0\ntotal,7\n",
        "x,y,kind\n1,1,low\n2,1,low\n8,9,high\n9,9,high\n5,5,average\n",
        "name,cm,sex\nAnn,160,f\nBea,165,f\nCal,170,m\nDan,175,m\nMax,176,m\n",
    ],
)
def test_a_last_row_that_could_be_a_point_or_a_total_is_asked_about(text):
    with pytest.raises(KnnError, match=r"Line 6, .*--totals.*--no-totals"):
        imported(text)
    assert [len(imported(text, totals=totals).data) for totals in (True, False)] == [4, 5]


def test_a_word_among_numbered_classes_is_no_header():
    rows = "0.53,other\n1.7,other\n" + "".join(f"{x}.5,{x % 2}\n" for x in range(9))
    assert len(imported("size,kind\n" + rows).data) == len(imported(rows).data) == 11
    lone = rows.partition("\n")[2]
    assert len(imported("size,kind\n" + lone).data) == len(imported(lone, header=False).data) == 10
    with pytest.raises(KnnError, match=r"Line 1 could name the columns.*“other”.*--no-header"):
        imported(lone)


@pytest.mark.parametrize(
    ("cell", "other", "value"),
    [
        ("1,234.5", "2.5", 1234.5),
        ("1,234", "2.5", 1234),
        ("1,234", "2,5", 1.234),
        ("1.234,5", "2,5", 1234.5),
        ("1 234 567", "2", 1234567),
        ("1'234.5", "2", 1234.5),
        ("1.234", "2", 1.234),
        ("12.5%", "2%", 0.125),
        ("$1,200.50", "$2", 1200.5),
        ("0.1000000000000000055511151231257827", "2", 0.1),
        ("9007199254740993", "2", 9007199254740992),
        ("2.2250738585072011e-308", "2", 2.225073858507201e-308),
    ],
)
def test_numbers_as_people_write_them(cell, other, value):
    assert imported(f"x\tlabel\n{cell}\ta\n{other}\tb\n").data.points[0, 0] == value


def test_an_unclear_comma_is_asked_about():
    text = "x\tlabel\n7\tb\n1,234\ta\n"
    assert "“1,234” on line 3 could mean 1234 or 1.234" in refusal(text)
    assert "--decimal" in refusal(text)
    assert imported(text, decimal="point").data.points[1, 0] == 1234
    assert imported(text, decimal=",").data.points[1, 0] == 1.234


def test_an_unclear_point_among_semicolons_is_asked_about():
    assert "could mean 1.234 or 1234" in refusal("x;label\n870;b\n1.234;a\n12.500;a\n")


def test_mixed_decimal_marks_are_refused():
    assert "Line 4 has “3,5”" in refusal("x;label\n1.5;a\n2.5;b\n3,5;a\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rows"),
        ("\n \n", "no rows"),
        ("size,mass,pet\n", "no rows"),
        ("name,pet\nTom,cat\nRex,dog\n", "No column is left to be a feature"),
        ("size\n1.5\n2.5\n", "only one column"),
        (CSV + "1,5,2,cat\n", "Line 6 has 4 cells"),
        ("size,mass,pet\n1,5,2,5,cat\n3,5,4,5,dog\n", "Line 2 has 5 cells"),
        (CSV.replace("-3,dog", '-3,"dog'), "line 3 does not end"),
    ],
)
def test_refusals_name_the_cause(text, message):
    assert message in refusal(text)


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [
        *((name, ("山鸢尾", "é😀")) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32")),
        ("utf-16-le", ("cat", "dog")),
        ("ascii", ("+AGE-", "~{a~}")),
        ("ascii", ("\x1b[31mcat\x1b[0m", "dog")),
        ("gbk", ("是", "否")),
        ("gbk", ("山鸢尾", "变色鸢尾")),
        ("gbk", ("男", "女")),
        *(("gbk", tuple(pair)) for pair in ("猫狗", "红蓝", "优良", "鸡鸭", "黑白")),
        ("utf-8", ("é", "ë")),
        ("gbk", ("良性", "恶性")),
        ("big5", ("山鳶尾", "變色鳶尾")),
        ("shift_jis", ("ねこ", "いぬ")),
        ("cp1251", ("кошка", "собака")),
        ("cp1252", ("café", "thé")),
        ("cp1252", ("groß", "grün")),
        ("cp1252", ("niño", "mañana")),
    ],
)
def test_encodings(tmp_path, encoding, labels):
    path = tmp_path / "pets.csv"
    path.write_bytes(CSV.replace("cat", labels[0]).replace("dog", labels[1]).encode(encoding))
    data = imported(path).data
    assert (set(data.names), data.features) == (set(labels), ("size", "mass"))


def test_the_systems_own_code_page_is_tried_too(tmp_path, monkeypatch):
    monkeypatch.setattr(locale, "getencoding", lambda: "cp949")
    path = tmp_path / "pets.csv"
    path.write_bytes(CSV.replace("cat", "고양이").replace("dog", "강아지").encode("cp949"))
    assert set(imported(path).data.names) == {"고양이", "강아지"}


def test_the_first_accent_may_come_late(tmp_path):
    path = tmp_path / "late.csv"
    path.write_bytes((CSV + BODY * 15_000 + "1,2,café\n").encode("cp1252"))
    assert "café" in imported(path).data.names


def test_a_wrong_encoding_is_refused(tmp_path):
    path = tmp_path / "pets.csv"
    path.write_bytes(CSV.replace("cat", "猫咪").encode("gbk"))
    assert "--encoding" in refusal(path, encoding="utf-8")
    assert "猫咪" in imported(path, encoding="gbk").data.names
    assert "--encoding" in imported(path).notes[0]


def test_a_picture_is_no_table(tmp_path):
    path = tmp_path / "pets.csv"
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4)
    assert "format is PNG" in refusal(path)


@pytest.mark.parametrize(
    "format", [{"separator": "ab"}, {"decimal": ";"}, {"encoding": "hex"}, {"encoding": "nope"}]
)
def test_impossible_formats(format):
    with pytest.raises(KnnError):
        TableFormat(**format)


def test_options_that_cannot_apply_are_refused():
    assert "--sheet" in refusal(CSV, sheet="1")


def test_the_format_that_was_found_reads_the_same_table(tmp_path):
    path = tmp_path / "pets.csv"
    path.write_text("Pets\n" + european(CSV))
    table = read_table(path)
    assert table.format == TableFormat(None, True, ";", ",", "ascii")
    assert read_table(path, table.format).preview(9) == table.preview(9)


def test_preview():
    table = parse_table(CSV)
    assert table.preview(2) == [["1.5", "20", "cat"], ["2.25", "-3", "dog"]]
    assert [table.is_numeric(column) for column in range(3)] == [True, True, False]
    assert (table.row_count, table.sheets) == (4, ())


@pytest.mark.parametrize("copies", [50, 20_000])
def test_a_csv_file_loads_no_large_library_but_its_reader(tmp_path, copies):
    path = tmp_path / "pets.csv"
    path.write_text(CSV + BODY * copies)
    script = (
        "import sys; from knn_gui.files.tables import read_table; read_table(sys.argv[1]);"
        "print(sorted({'pyarrow', 'pandas', 'scipy', 'python_calamine'} & set(sys.modules)))"
    )
    run = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)
    assert run.stdout.strip() == "['pyarrow']"


@pytest.mark.parametrize(
    ("label", "encoding", "noted"),
    [("猫", "gbk", 1), ("猫咪", "gbk", 1), ("猫", "utf-8", 0), ("thé", "utf-8", 0)],
)
def test_utf8_that_could_be_chinese_is_pointed_out(tmp_path, label, encoding, noted):
    path = tmp_path / "pets.csv"
    path.write_bytes(CSV.replace("cat", label).encode(encoding))
    assert sum("--encoding" in note for note in imported(path).notes) == noted


def test_the_film_of_unknown_kind_is_a_query():
    films = "电影名称,打斗,接吻,电影类型\n甲,3,104,爱情片\n乙,2,100,爱情片\n丙,99,5,动作片\n"
    result = imported(films + "?,18,90,未知\n")
    assert (result.data.names, result.queries.tolist()) == (("动作片", "爱情片"), [[18, 90]])


@pytest.mark.parametrize(
    "below",
    [
        ",,Total,673,243",
        ",合计,,673,243\n,,,,\n制表：教务处,,,,",
        "平均,,,168.3,60.8\n最大值,,,180,75\n最小值,,,158,48\n标准差,,,10.9,13.7",
    ],
)
def test_summaries_under_a_table_are_neither_points_nor_queries(below):
    rows = (
        "学号,姓名,性别,身高,体重\n1,甲,男,175,70\n2,乙,女,160,50\n3,丙,男,180,75\n4,丁,女,158,48\n"
    )
    result = imported(rows + below)
    assert (result.data.names, len(result.data), len(result.queries)) == (("女", "男"), 4, 0)


def test_a_class_called_average_is_no_summary():
    assert len(imported("grade,x\naverage,5\ngood,9\npoor,1\naverage,5\n").data) == 4


@pytest.mark.parametrize(
    "text", [",0,1,2\n0,1,2,7\n1,2,1,8\n2,3,5,8\n", "0,1,2\n1,2,a\n2,1,b\n3,5,b\n"]
)
def test_the_numbered_columns_of_pandas_above_whole_numbers(text):
    assert imported(text).data.points.tolist() == [[1, 2], [2, 1], [3, 5]]
