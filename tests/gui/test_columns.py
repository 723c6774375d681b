"""Rivals, categories and names in the window, and what its messages point to."""

import re

import pytest
from babel.messages import pofile
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox

from knn_gui.gui.dialogs.control_names import with_controls
from scripts.translate import po_file
from tests.files.tables.test_roles import table
from tests.gui.user import file_named, typing
from tests.tables import FILMS, PICNIC, saved, voyage


def test_a_rival_is_one_click_away_and_so_is_the_way_back(start, tmp_path):
    user = start(saved(tmp_path, table("real real bit bit", "a,b,R&D,Moved")))
    assert user.text("rival_0") == "Use R&&D as the label" and not user.part("rival_1").isVisible()
    user.press("rival_0")
    assert (user.scene.data.label_column, user.scene.data.features[2]) == ("R&D", "Moved")
    user.press("rival_0")
    assert user.scene.data.label_column == "Moved"


def test_the_marked_rows_become_the_test(start, tmp_path):
    user = start(saved(tmp_path, "is_test,a,b,pet\n0,0,0,x\n1,1,1,y\n0,9,9,y\n0,0,1,x\n"))
    user.press("test_on_marked")
    assert user.scene.held_out.tolist() == [False, True, False, False]
    assert not user.part("test_on_marked").isVisible()


def test_categories_are_words_wherever_they_are_shown_or_changed(start, tmp_path):
    user = start(saved(tmp_path, voyage()))
    user.press("use_categories")
    user.canvas.setFocus()
    user.keys("Return")
    sex = user.scene.data.variables[0]
    for word in ("male", "female"):
        user.choose("hidden_choice_0", word)
        assert user.text("hidden_label_0") == f"Sex: {word}"
        assert sex.texts(user.scene.queries) == [word]
        assert user.state.analysis.vote.winner == user.brute_force().winner

    user.tab("Features")
    assert [row[0] for row in user.table("feature_table")] == ["Sex", "Age", "Kin", "Fare", "Port"]
    user.click_cell("feature_table", 0, 1)
    user.part("feature_table").setFocus()
    user.keys("F2")
    QTest.keyClick(user.part("feature_table").findChild(QComboBox), Qt.Key_Down)
    assert user.table("feature_table")[0][:2] == ["Sex", "male"]

    def reply(dialog):
        user.choose("coordinate_4", "Q")
        dialog.accept()

    with user.answering(reply):
        user.menu("coordinates")
    assert user.scene.queries[0, -3:].tolist() == [0, 1, 0]
    user.tab("Data")
    assert user.table("data_table")[0][2:4] == voyage().splitlines()[1].split(",")[2:4]


def test_categories_alone_show_neighbours_and_no_regions(start, tmp_path):
    user = start(saved(tmp_path, PICNIC))
    user.click(0.5, 0.5)
    user.choose("hidden_choice_0", "rainy")
    assert user.table("neighbour_table")[0] == ["1", "no", "rainy", "calm", "0.000"]
    assert user.colour_at(0.5, -0.9) == user.state.theme.paper
    assert not user.action("show_regions").isEnabled()


def test_names_are_shown_changed_and_exported(start, tmp_path):
    user = start(saved(tmp_path, FILMS))
    assert "小雨" in user.table("neighbour_table")[0]
    user.menu("show_names")
    before = user.pixels()
    user.hover(95, 5)
    above = user.spot(95, 5)
    changed = (user.pixels() != before).any(axis=2)
    assert changed[above.y() - 40 : above.y() - 20].any()

    with user.answering(typing("首映")):
        user.menu("rename")
    user.tab("Data")
    user.type_in_cell("data_table", 1, 2, "Rain")
    assert user.scene.data.name_of(1) == "Rain"
    with user.answering(file_named(tmp_path / "out.csv")):
        user.menu("export_predictions")
    assert (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()[1] == "首映,25.0,75.0,爱情"


def test_renamed_features_name_the_axes_and_still_match_their_files(start, tmp_path):
    user = start(saved(tmp_path, "id,a,b,pet\n1,0,0,x\n2,1,1,x\n3,9,8,y\n4,8,9,y\n"))
    with user.answering(typing("miles", "games")):
        user.menu("rename_features")
    user.tab("Features")
    user.type_in_cell("feature_table", 1, 0, "hours")
    axes = user.canvas.figure.axes[0]
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("miles", "hours")
    for text in ("b,a\n2,1\n", "hours,miles\n2,1\n"):
        with user.answering(file_named(saved(tmp_path, text, "new.csv"))):
            user.menu("queries_file")
        assert user.scene.queries[-1].tolist() == [1, 2]


def test_the_banner_goes_and_comes_back_with_its_data(start, tmp_path):
    user = start(saved(tmp_path, voyage()))
    user.keys("P")
    user.click(*user.state.analysis.places.mean(axis=0) + 0.123)
    assert user.part("notes").isVisible()
    user.menu("generate")
    assert not user.part("notes").isVisible() and not user.action("columns").isEnabled()
    user.menu("undo")
    assert user.part("notes").isVisible() and user.action("columns").isEnabled()


def test_labels_come_from_a_file_that_the_message_points_to(user, tmp_path):
    def reply(dialog):
        assert "with “Label”, or a file of classes with “Labels file”" in user.text("import_notes")
        user.choose("labels", "Choose…")
        dialog.accept()

    labels = saved(tmp_path, "a\nb\na\nb\n", "y.txt")
    points = saved(tmp_path, "0.5,1.5\n2.5,3.5\n4.5,5.5\n6.5,7.5\n")
    user.open(points, reply, file_named(labels))
    assert user.scene.data.names == ("a", "b") and labels in user.state.document.files.tables


def test_an_unclear_test_file_gets_the_controls_that_settle_it(user, tmp_path):
    def reply(dialog):
        assert "“Decimal mark" in user.text("import_notes")
        user.choose("decimal", "Comma, as in 1,5")
        dialog.accept()

    path = saved(tmp_path, "x\ty\tclass\n1,250\t2,500\tA\n")
    with user.answering(file_named(path), reply):
        user.menu("test_file")
    assert user.scene.test_data.points.tolist() == [[1.25, 2.5]]


def test_one_class_has_no_error_rate(start, tmp_path):
    user = start(saved(tmp_path, "a,b,class\n1,2,x\n2,3,x\n3,5,x\n"))
    user.tab("Test")
    QApplication.processEvents()
    assert user.text("error_rate") == "A test needs points of two classes."


@pytest.mark.parametrize("translated", [False, True])
def test_no_message_that_the_window_can_show_names_an_option(translated):
    with po_file("zh").open("rb") as file:
        messages = [each for each in pofile.read_po(file) if each.id]
    only_typed = ("cli/", "files/sources.py")
    shown = [
        m for m in messages if not all(place.startswith(only_typed) for place, _ in m.locations)
    ]
    texts = [str(each.string if translated else each.id) for each in shown]
    assert sum("--" in text for text in texts) > 20
    assert [text for text in texts if re.search("--[a-z]", with_controls(text))] == []
