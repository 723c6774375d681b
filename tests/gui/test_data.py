"""Features, the Data and Test tabs, the error curve and the Data menu."""

from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

import knn_gui
from knn_gui.cli import main
from knn_gui.figures.curve import Chart, curves_of
from knn_gui.figures.pen import Pen
from tests.gui.user import LEFT, file_named


def test_fewer_or_more_features_vote_in_one_click(start):
    user = start("sample:iris")
    user.click(4, 1.2)
    assert user.text("features_note") == "4 of 4 features vote"
    user.press("use_shown_features")
    user.settle()
    assert user.text("features_note") == "2 of 4 features vote"
    assert user.colour_at(2.5, 2.5) != "#ffffff"
    user.press("use_all_features")
    user.settle()
    assert user.text("features_note") == "4 of 4 features vote"
    assert user.colour_at(2.5, 2.5) != "#ffffff" and user.part("plane").isVisible()
    user.tab("Features")
    user.type_in_cell("feature_table", 0, 1, "20")
    assert user.verdict.startswith("virginica wins")
    assert int(user.table("feature_table")[0][2].rstrip("%")) > 90


def test_a_clicked_or_dragged_query_is_like_the_points_around_it(start):
    user = start(knn_gui.load("sample:penguins", scaling="zscore"))
    data, axes = user.scene.data, user.scene.axes
    middles = [data.points[data.codes == code][:, axes].mean(axis=0) for code in range(3)]
    user.click(*middles[0])
    assert user.verdict.startswith("Adelie wins") and "estimated" in user.text("vote_notes")
    for name, start_at, end_at in zip(data.names[1:], middles, middles[1:], strict=False):
        user.drag(start_at, end_at)
        assert user.verdict.startswith(f"{name} wins") and len(user.scene.queries) == 1
    user.keys("Shift+Up")
    assert "estimated" in user.text("vote_notes")


def test_the_window_gives_the_error_of_evaluate_on_digits(start, reference_data, capsys):
    main(["evaluate", str(reference_data / "optdigits.tra")])
    user = start(reference_data / "optdigits.tra")
    user.tab("Test")
    user.settle()
    error = user.text("error_rate").removeprefix("k = 5: ")
    assert error in capsys.readouterr().out.splitlines() and error.startswith("1.")


def test_the_axes_that_are_chosen_vote_and_undo_brings_the_view_back(start):
    user = start(knn_gui.load("sample:iris", all_vote=False))
    limits = user.limits()
    user.tab("Features")
    user.choose("x_axis", "sepal_width")
    assert user.scene.voting == user.scene.axes == (1, 3)
    assert user.canvas.figure.axes[0].get_xlabel() == "sepal_width"
    table = user.part("feature_table")
    box = table.visualRect(table.model().index(0, 0)).topLeft() + QPoint(10, 9)
    QTest.mouseClick(table.viewport(), LEFT, pos=box)
    assert user.scene.voting == (0, 1, 3)
    user.keys("Ctrl+Z", "Ctrl+Z")
    user.qtbot.waitUntil(lambda: user.limits() == limits)


def test_swamping_is_said_and_scaled_away(start):
    user = start("sample:units")
    assert user.part("swamping_note").isVisible() and "swamp" in user.text("swamping_note")
    user.settle()
    points, codes = user.scene.data.points, user.scene.data.codes
    before, after = (
        knn_gui.error_curve(points, codes, [5], scaling=each)[0] for each in (None, "minmax")
    )
    assert f"{before:.1%} wrong, against {after:.1%} with min–max" in user.text("swamping_note")
    user.press("scale_features")
    assert user.scene.settings.scaling == "minmax" and not user.part("swamping_note").isVisible()


def test_the_data_tab_lists_and_edits(user):
    user.tab("Data")
    assert user.table("data_table")[1] == ["1", "A", "1.2", "0.1"]
    user.type_in_cell("data_table", 1, 3, "7.25")
    user.type_in_cell("data_table", 2, 1, "new")
    assert user.table("data_table")[1:3] == [["1", "A", "1.2", "7.25"], ["2", "new", "0.1", "1.4"]]
    user.type_in_cell("data_table", 0, 2, "abc")
    assert "not a number" in user.message()


def test_a_point_is_edited_by_keys_alone(user):
    user.keys("Ctrl+3", "Down", "Ctrl+Right", "Ctrl+Right", "F2")
    user.type("9")
    assert user.scene.data.points[1].tolist() == [9, 0.1]


def test_the_test_tab_agrees_with_error_curve_and_explains_each_mistake(start):
    user = start(knn_gui.load("sample:iris", k=3))
    data = user.scene.data
    user.tab("Test")
    user.settle()
    assert knn_gui.error_curve(data.points, data.codes, [3]) == [0.04]
    assert user.text("error_rate") == "k = 3: 4.0% wrong, 6 of 150"
    assert [row[1:] for row in user.table("confusion")] == [
        ["50", "0", "0", "100%", "100%"],
        ["0", "47", "3", "94%", "94%"],
        ["0", "3", "47", "94%", "94%"],
    ]
    seen = set()
    for _ in range(7):
        user.press("next_mistake")
        assert user.text("vote_notes").startswith("Wrong")
        seen.add(user.scene.examined)
    assert len(seen) == 6
    plain = user.pixels()
    QTest.mouseClick(user.part("mark_errors"), LEFT, pos=QPoint(8, 8))
    user.settle()
    assert (user.pixels() != plain).any()


def test_held_out_points_are_hollow(start):
    user = start()
    user.menu("clear_queries")
    user.tab("Test")
    user.choose("test_method", "Hold-out")
    user.settle()
    assert user.text("error_rate").endswith("of 12")
    hollow = [user.colour_at(*point) == "#ffffff" for point in user.scene.data.points]
    assert hollow == user.state.analysis.held_out.tolist()


@pytest.mark.parametrize("command", ["wilson", "hart"])
def test_thinning_leaves_the_held_out_points_and_their_test_alone(start, command):
    random = np.random.default_rng(0)
    user = start(knn_gui.Scene.from_arrays(random.random((600, 2)), random.integers(0, 2, 600)))
    user.tab("Test")
    user.choose("test_method", "Hold-out")
    tested = user.scene.data.subset(user.scene.held_out)
    user.menu(command)
    user.settle()
    assert len(user.scene.data) < 500 and user.scene.data.subset(user.scene.held_out) == tested
    wrong = int(user.text("error_rate").removesuffix(" of 120").split()[-1])
    assert 45 < wrong < 75 and "left the test" not in user.window.statusBar().currentMessage()
    assert user.part("k_box").maximum() == len(user.scene.data) - 120


def test_a_test_file(user):
    Path("test.csv").write_text("y,x,class\n0.2,1.2,A\n3,0,A\n")
    user.tab("Test")
    with user.answering(lambda dialog: dialog.reject()):
        user.choose("test_method", "Test file")
    assert user.part("test_method").currentText() == "Leave-one-out"
    with user.answering(file_named(Path("test.csv").absolute())):
        user.choose("test_method", "Test file")
    user.settle()
    assert user.text("error_rate") == "k = 3: 50.0% wrong, 1 of 2"
    user.press("next_mistake")
    assert user.verdict == "B wins, 2 of 3"


def test_shift_click_classifies_a_point_without_itself(user):
    user.part("k_box").setValue(1)
    user.click(1, 2, modifiers=Qt.ShiftModifier)
    assert (user.verdict, user.text("vote_notes")) == ("B wins, 1 of 1", "Wrong: this point is A.")
    user.keys("Esc")
    assert user.verdict == "A wins, 1 of 1"


def test_a_click_on_the_curve_sets_k(start):
    user = start()
    user.settle()
    canvas, picture = user.part("error_curve"), user.state.picture
    pen = Pen(canvas.sized_renderer(), canvas.figure.axes[0], 1.0)
    chart = Chart.of(pen, picture, curves_of(picture))
    QTest.mouseClick(canvas, LEFT, pos=QPoint(round(float(chart.x(17))), 60))
    assert user.part("k_box").value() == 17


@pytest.mark.parametrize("command", ["wilson", "hart"])
def test_thinning_reports_what_it_removed_and_is_undone(start, command):
    user = start()
    before = user.scene
    user.menu(command)
    removed = 60 - len(user.scene.data)
    assert (
        removed and f"removed {removed} of 60 points: " in user.window.statusBar().currentMessage()
    )
    user.keys("Ctrl+Z")
    assert user.scene == before
