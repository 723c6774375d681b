"""The descriptions of a table and of the confusion matrix, which every medium shows."""

import pytest

from knn_gui import Scene
from knn_gui.cli.terminal import table_lines
from knn_gui.scene import edits
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.table import Confusion, Row, Table


def test_only_the_class_column_has_markers_and_stands_to_the_left():
    table = Table(("n", "class", "d"), (Row(("1", "B", "0.5"), code=1),), 1, first_new=2)
    headers, cells = table.lines
    assert [(cell.code, cell.is_left, cell.is_new) for cell in cells] == [
        (None, False, False),
        (1, True, False),
        (None, False, True),
    ]
    assert all(cell.is_header and cell.code is None for cell in headers)
    assert table.widths(lambda cell: len(cell.text)) == [1, 5, 3]


def test_a_terminal_lines_up_wide_characters_and_marks_rows():
    columns = [("class", ["山鸢尾", "b"]), ("n", ["1", "10"])]
    table = Table.of(columns, highlighted=[1], class_column=0, note="Two of many.")
    assert table_lines(table, "←") == ["class    n", "山鸢尾   1", "b       10  ←", "Two of many."]


@pytest.fixture
def confusion():
    """C is tested and never predicted, B is predicted and never tested, and A is neither."""
    scene = Scene.from_arrays([[0], [10], [20], [30]], list("ABCD"), k=1)
    rows = Scene.from_arrays([[11], [30], [9], [8], [31]], list("CCDDD")).data
    analysis = Analysis(edits.set_test_data(scene, rows))
    return Confusion(analysis.scene.data, analysis.result(analysis.test_job()))


def test_the_matrix_has_the_classes_that_were_tested_or_predicted(confusion):
    assert confusion.codes == [1, 2, 3]
    assert [line.split() for line in table_lines(confusion.table())] == [
        ["true", "\\", "predicted", "B", "C", "D"],
        ["B", "0", "0", "0"],
        ["C", "1", "0", "1"],
        ["D", "2", "0", "1"],
    ]
    assert [row.cells for row in confusion.mistakes(2).rows] == [("D", "B", "2"), ("C", "B", "1")]


def test_a_cell_is_as_deep_as_its_share_of_its_row(confusion):
    assert 0 == confusion.depths[0, 0] < confusion.depths[2, 2] < confusion.depths[1, 2] < 1
