"""Present, Ask first, and making and giving lessons."""

import pytest
from PySide6.QtWidgets import QApplication

from knn_gui.files.scene_file import read_lesson
from knn_gui.files.sources import lesson_names


def captioned(user, text):
    def reply(dialog):
        user.part("caption_en").setPlainText(text)
        dialog.accept()

    with user.answering(reply):
        user.menu("edit_caption")


def test_present_fills_the_screen_and_stays_live(user):
    size = user.window.size()
    user.keys("F5")
    QApplication.processEvents()
    assert user.window.isFullScreen() and not user.window.menuBar().isVisible()
    user.click(0, 3)
    user.keys("Left", "Left")
    assert (user.text("huge_k"), user.verdict) == ("k = 1", "B wins, 1 of 1")
    user.keys("Esc")
    user.qtbot.waitUntil(lambda: user.window.size() == size)
    assert user.window.menuBar().isVisible() and not user.part("huge_k").isVisible()


def test_ask_first_gives_nothing_away_until_one_key(user):
    def is_hidden():
        user.settle()
        return [
            "wins," not in user.verdict,
            user.table("neighbour_table") == [],
            len(user.part("k_slider").ribbon) == 0,
            not any(bar.share for bar in user.part("vote_bars").bars),
            user.colour_at(3, 3) == "#ffffff",
            user.colour_at(*user.scene.queries[0]) == "#ffffff",
        ]

    user.keys("A")
    assert all(is_hidden())
    user.keys("R")
    assert not any(is_hidden())
    user.click(0, 2.5)
    assert all(is_hidden())
    user.keys("PgDown")
    assert not any(is_hidden())


def test_a_teacher_makes_a_lesson(user, tmp_path):
    captioned(user, "Three <b>neighbours</b>")
    user.menu("add_scene")
    user.keys("Left", "Left")
    captioned(user, "One")
    user.menu("add_scene")
    user.menu("remove_scene")
    user.menu("move_earlier")
    assert (user.text("caption"), user.text("scene_number")) == ("One", "1 / 2")
    user.save_as(tmp_path / "mine.knn.json")
    scenes = read_lesson(tmp_path / "mine.knn.json").scenes
    assert [(s.settings.k, s.caption["en"]) for s in scenes] == [
        (1, "One"),
        (3, "Three <b>neighbours</b>"),
    ]
    user.keys(*["Ctrl+Z"] * 8)
    assert len(user.state.document.lesson.scenes) == 1 and not user.part("caption").isVisible()


def test_one_step_resets_a_scene_after_playing(start):
    user = start("lesson:choosing-k")
    user.keys("PgDown")
    before = user.scene
    user.keys("Right", "P")
    user.click(5, 4)
    user.wheel(5, 4, 2)
    user.press("reset_scene_button")
    assert user.scene == before


@pytest.mark.parametrize("name", lesson_names())
def test_a_clicker_goes_through_a_lesson_and_back(start, name):
    user = start(f"lesson:{name}")
    count, captions = len(user.state.document.lesson.scenes), set()
    user.keys("F5")
    while user.action("forward").isEnabled():
        captions.add(user.text("caption"))
        user.keys("PgDown")
        user.window.grab()
    assert len(captions | {user.text("caption")}) == count
    while user.action("back").isEnabled():
        user.keys("PgUp")
    assert user.text("scene_number") == f"1 / {count}" and not user.window.isWindowModified()
