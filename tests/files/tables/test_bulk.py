from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knn_gui.files.tables import bulk, parse_table, read_table, structure, text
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
def test_the_quick_way_agrees_with_the_careful_one(insertions, separator, line_end, labels):
    rows = [["x", "n", "label"], *([str(i / 8), str(i % 3), labels[i % 2]] for i in range(60))]
    for place, row in insertions:
        rows.insert(place, row)
    source = "".join(separator.join(row) + line_end for row in rows)
    with patch.object(structure, "_SAMPLE_CELLS", 10):
        careful = contents(source)
        with patch.object(text, "BULK_BYTES", 0), patch.object(bulk, "BLOCK_BYTES", 60):
            assert contents(source) == careful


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
