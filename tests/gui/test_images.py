"""Images in the window: the band, the pad and the confusion matrix."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from knn_gui import load
from knn_gui.scene.planes import PlaneKind
from tests.gui.user import LEFT, file_named
from tests.handwriting import written
from tests.images import as_folder, as_zip, digit_bitmaps, encoded, flat


@pytest.fixture
def user(start):
    return start("sample:digits")


def draw(user, digit, size=0.8, corner=(0.1, 0.1), random=None):
    pad = user.part("pad")
    for stroke in written(digit, size, corner, random):
        first, *rest = (QPoint(*spot) for spot in (stroke * pad.height()).astype(int).tolist())
        with user.dragging(first, widget=pad) as move:
            for spot in rest:
                move(spot)
    QApplication.processEvents()


def tiles(user):
    user.part("images").repaint()
    return user.part("images").arrangement.tiles


def titled(user, title):
    return next(each for each in tiles(user) if each.tile.title == title)


def click(user, box):
    QTest.mouseClick(user.part("images"), LEFT, pos=QPoint(int(box.centre_x), int(box.centre_y)))


def choose(user, menu, text):
    menu = user.window.findChildren(QMenu, menu)[-1]
    menu.aboutToShow.emit()
    next(item for item in menu.actions() if item.text() == text).trigger()
    QApplication.processEvents()


def winner(user):
    return user.scene.data.names[user.brute_force().winner]


@pytest.mark.parametrize("source", ["sample", "bitmaps", "Harrington"])
def test_digits_drawn_large_small_and_off_centre_are_recognised(start, request, source):
    if source == "Harrington":
        user = start(request.getfixturevalue("reference_data") / "digits.zip")
    else:
        user = start("sample:digits" if source == "sample" else as_zip("bits", digit_bitmaps()))
    random = np.random.default_rng(0)
    for size, corner in [(0.85, (0.07, 0.07)), (0.35, (0.05, 0.6)), (0.5, (0.48, 0.03))]:
        right = 0
        for digit in "0123456789":
            user.keys("W")
            draw(user, digit, size, corner, random)
            right += f"{digit} wins" in user.verdict
        assert right >= 8


def test_the_vote_follows_the_pen_and_the_band_shows_what_the_classifier_gets(user):
    pad, rows = user.part("pad"), set()
    with user.dragging(QPoint(20, 15), widget=pad) as move:
        for spot in (QPoint(80, 15), QPoint(60, 50), QPoint(45, 90)):
            pad.repaint()
            move(spot)
            query = titled(user, "query").tile
            assert np.array_equal(query.values, user.scene.queries[0])
            assert f"{winner(user)} wins" in user.verdict
            rows.add(query.values.tobytes())
    assert len(rows) == 3 and titled(user, "query").tile.note == "what kNN gets"


def test_each_stroke_is_one_undo_step_and_clearing_takes_the_query_away(user):
    draw(user, "4")
    four = user.scene.queries
    user.keys("Ctrl+Z")
    assert len(user.scene.queries) == 1 and not np.array_equal(user.scene.queries, four)
    user.keys("Ctrl+Y")
    user.press("clear_pad_button")
    assert len(user.scene.queries) == 0 and not user.part("clear_pad_button").isEnabled()
    user.keys("Ctrl+Z")
    assert np.array_equal(user.scene.queries, four) and user.part("clear_pad_button").isEnabled()


def test_keys_shift_the_image_by_a_pixel_and_back_without_loss(user):
    draw(user, "3")
    image = user.scene.queries[0].reshape(8, 8)
    user.keys("Alt+Right", "Alt+Down")
    assert np.array_equal(user.scene.queries[0].reshape(8, 8), np.pad(image, (1, 0))[:8, :8])
    assert titled(user, "query").tile.note == "shifted 1→ 1↓"
    user.keys("Alt+Left", "Alt+Up")
    assert np.array_equal(user.scene.queries, [image.ravel()])


def test_a_drawing_added_to_a_class_is_its_own_nearest_neighbour_and_is_saved(user, tmp_path):
    draw(user, "7")
    choose(user, "drawing_classes", "2")
    nearest = titled(user, "#1").tile
    assert (len(user.scene.data), nearest.code, float(nearest.note)) == (1798, 2, 0)
    user.save_as(tmp_path / "mine.knn.json")
    assert load(tmp_path / "mine.knn.json") == user.scene


def test_choosing_a_neighbour_in_the_band_or_the_table_shows_where_it_differs(user):
    draw(user, "8")
    points, query = user.scene.data.points[user.brute_force().rows], user.scene.queries[0]
    click(user, titled(user, "#3").box)
    assert np.array_equal(titled(user, "query − #3").tile.values, query - points[2])
    user.click_cell("neighbour_table", 1, 1)
    assert np.array_equal(titled(user, "query − #2").tile.values, query - points[1])


def test_neighbours_that_do_not_fit_are_a_click_away(start):
    user = start(load("sample:digits", k=200, queries=[np.arange(64) % 16]))
    ranks = {each.tile.rank for each in tiles(user)} - {None}
    click(user, user.part("images").arrangement.more)
    assert titled(user, f"#{len(ranks) + 1}").tile.rank == max(ranks) + 1


def test_hovering_over_a_point_shows_its_image(user):
    def black():
        return (user.pixels().max(axis=2) < 20).sum()

    user.settle()
    before = black()
    user.hover(*user.state.analysis.places[0])
    assert black() > before + 100


def test_dragging_across_the_close_up_turns_a_one_into_a_six(start):
    user, goal = start(load("lesson:digits", scene=5)), load("lesson:digits", scene=6).queries
    assert user.scene.plane is PlaneKind.CLOSE_UP and user.verdict.startswith("1 wins")
    user.drag(*user.state.analysis.plane.to_plane(np.vstack([user.scene.queries, goal])))
    assert user.verdict.startswith("6 wins")
    assert titled(user, "query").tile.values == pytest.approx(goal[0], abs=0.3)


def check_whole(matrix):
    corner = matrix.visualRect(matrix.model().index(9, 10))
    assert matrix.isVisible() and matrix.viewport().rect().contains(corner)


@pytest.mark.parametrize("size", [(1280, 760), (1100, 680)])
def test_the_whole_matrix_is_in_sight_and_a_cell_opens_its_images(user, size):
    user.window.resize(*size)
    user.tab("Test")
    user.settle()
    QApplication.processEvents()
    check_whole(user.part("confusion"))
    count = int(user.table("confusion")[8][2])
    user.click_cell("confusion", 8, 2)
    assert count and [each.tile.code for each in tiles(user)] == [8] * count
    click(user, tiles(user)[-1].box)
    assert "1 wins" in user.verdict and titled(user, "query").tile.code == 8


def test_present_has_the_pad_and_the_matrix(user):
    user.keys("F5")
    user.window.setWindowState(Qt.WindowNoState)  # The screen of the tests is 800 wide.
    user.window.resize(1366, 768)
    user.focus()
    user.keys("M")
    user.settle()
    QApplication.processEvents()
    check_whole(user.part("confusion"))
    draw(user, "0")
    assert "0 wins" in user.verdict and titled(user, "#1").tile.code == 0


def test_the_data_menu_clears_and_sets_the_size(user):
    choose(user, "image_sizes", "No")
    assert not user.part("images_band").isVisible()
    choose(user, "image_sizes", "16×4")
    assert tiles(user)[0].box.width == pytest.approx(4 * tiles(user)[0].box.height)
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert str(user.scene.data.image) == "8×8"


def test_a_folder_of_photographs_opens_without_a_pad_and_a_damaged_one_loses_nothing(user):
    photographs = np.random.default_rng(0).integers(256, size=(6, 9, 12, 3))
    files = {f"{'ab'[row % 2]}/{row}.png": encoded(each) for row, each in enumerate(photographs)}
    with user.answering(file_named(as_folder("photographs", files).absolute())):
        user.menu("open_folder")
    assert user.scene.data.image.shape == (9, 12, 3) and not user.part("pad").isVisible()
    user.open(
        as_zip("bad", files | {"a/cut.png": flat(1)[:45]}).absolute(), lambda box: box.accept()
    )
    assert len(user.scene.data) == 6


def test_one_image_opened_among_others_is_a_query(user, tmp_path):
    row = user.scene.data.points[4]
    (tmp_path / "four.png").write_bytes(encoded(255 - row.reshape(8, 8) * 255 / 16))
    user.open(tmp_path / "four.png")
    assert "4 wins" in user.verdict and user.scene.queries[0] == pytest.approx(row, abs=0.07)
