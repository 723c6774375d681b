import csv
import io
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knn_gui.files.tables import TableFormat, delimited, parse_table, read_table, structure
from knn_gui.messages import Cancelled, KnnError
from tests.files.tables.support import imported, refusal

ODD_CELLS = [
    *("", " ", "NA", " NA", "nan", "inf", "1e999", "abc", " 1.5", "1.5 ", "+1.5", ".5", "1e3"),
    *("1,5", "0x1p3", "1_0", "−1", "#", "# a", '"1.5"', ' "a"', '"a,b"', '"a\nb"', 'a"b', '"', "é"),
    *("nan(1)", "a b", "a\tb", "---", "\0", "\ufeffa", "a\xa0b", '"a"b', '""'),
]
odd_rows = st.lists(st.sampled_from([*ODD_CELLS, *["2.5"] * 30]), min_size=3, max_size=3)
odd_lines = odd_rows | st.sampled_from([[], [""] * 3, ["# remark"], ["1", "2"], ["1"] * 4])


def contents(source):
    try:
        table = parse_table(source)
    except KnnError as error:
        return str(error)
    columns = [
        (repr(column.numbers().tolist()), column.non_number_rows().tolist(), column.is_numeric)
        for column in table.columns
    ]
    labels = [row[-1] for row in table.preview(table.row_count)]
    return table.names, table.lines.tolist(), table.non_data_rows.tolist(), columns, labels


@settings(max_examples=200)
@given(
    st.lists(st.tuples(st.integers(35, 60), odd_lines), max_size=3),
    st.sampled_from([",", ";", "\t", " ", "   ", " \t"]),
    st.sampled_from(["\n", "\r\n", "\r", " \n  "]),
    st.sampled_from([["a", "b"], ["a", "b c"], ['"a"', '"b"']]),
)
def test_whole_blocks_agree_with_single_rows(insertions, separator, line_end, labels):
    rows = [["x", "n", "label"], *([str(i / 8), str(i % 3), labels[i % 2]] for i in range(60))]
    for place, row in insertions:
        rows.insert(place, row)
    source = "".join(separator.join(row) + line_end for row in rows)
    with patch.object(structure, "_SAMPLE_CELLS", 10):
        with patch.object(delimited, "_LARGEST_BLOCK", 0):
            by_rows = contents(source)
        with patch.multiple(delimited, _BLOCK_BYTES=60, _SHORT_BLOCK=0, _LINES_AT_ONCE=7):
            assert contents(source) == by_rows


@given(
    st.lists(st.text(',;，7$\\" \r\nab', max_size=8), min_size=1, max_size=6),
    st.sampled_from(",;\t，7$\\"),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_quoted_cells_keep_their_text_and_rows_their_lines(texts, separator, line_end):
    file, labels, lines = io.StringIO(newline=""), [f"<{text}>" for text in texts], []
    writer = csv.writer(file, delimiter=separator, lineterminator=line_end, quoting=csv.QUOTE_ALL)
    writer.writerow(["x", "y", "label"])
    for index, label in enumerate(labels):
        lines.append(len(file.getvalue().splitlines()) + 1)
        writer.writerow([1.5, 2.5, label, ""] if index % 2 else [1.5, 2.5, label])
    with patch.object(delimited, "_LINES_AT_ONCE", 2):
        try:
            table = parse_table(file.getvalue(), TableFormat(header=True, separator=separator))
        except KnnError as error:  # A cell with a line of separators and numbers looks like a row.
            assert "does not end" in str(error) and "7" in "".join(texts)
            return
    assert [row[2] for row in table.preview(9)] == labels
    assert table.lines.tolist() == lines


def test_a_quote_may_follow_a_space_or_stay_open_at_the_end():
    assert imported('1, 2, "a, ""b"""\n3, 4, "c').data.names == ('a, "b"', "c")


def test_the_preview_spells_missing_values_as_the_file_does(lines):
    table = parse_table("\n".join([lines[0], "NA,?,a", *lines[1:1_000]]))
    assert table.preview(1) == [["NA", "?", "a"]]


def test_an_open_quote_in_a_long_table_names_its_line(lines):
    source = "\n".join([*lines[:9_000], '1,2,"a', *lines[9_000:]])
    assert "line 9001 does not end" in refusal(source)


@pytest.fixture(scope="module")
def points():
    return np.random.default_rng(0).normal(size=(120_000, 2))


@pytest.fixture(scope="module")
def lines(points):
    return ["x,y,label", *(f"{x!r},{y!r},{'ab'[x > y]}" for x, y in points.tolist())]


def test_decimal_commas_are_exact(lines, points):
    source = "\n".join(lines).replace(",", ";").replace(".", ",")
    assert np.array_equal(imported(source).data.points, points)


def test_a_late_stray_word_names_its_line(lines):
    source = "\n".join([*lines[:9_000], "", "# remark", *lines[9_000:], "1,oops,a"])
    assert "Line 120004 has “oops”" in refusal(source)


def test_reading_reports_progress_and_can_be_cancelled(lines, tmp_path):
    path = tmp_path / "many.csv"
    path.write_text("\n".join(lines))
    fractions = []
    read_table(path, progress=fractions.append)
    assert fractions == sorted(fractions)
    assert (fractions[0], fractions[-1], len(set(fractions)) > 2) == (0, 1, True)

    def cancel_midway(fraction):
        if fraction > 0.3:
            raise Cancelled

    with pytest.raises(Cancelled):
        read_table(path, progress=cancel_midway)
