"""A seeded walk through random use of the real window, checked against brute force at each step.

KNN_GUI_WALK_STEPS makes the walk longer; with `-s` it prints the memory in use as it goes.
"""

import os
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtWidgets import QApplication

import knn_gui
from knn_gui.files.scene_file import read_lesson, write_lesson
from knn_gui.scene.scene import Lesson
from tests.gui.user import MIDDLE, button
from tests.tables import FILMS, PICNIC, saved, voyage

STEPS = int(os.environ.get("KNN_GUI_WALK_STEPS", "150"))
CHOICES = ("metric", "weights", "scaling", "ties")


class Walk:
    def __init__(self, user, seed, file):
        self.user, self.random, self.file = user, random.Random(seed), file
        self.first = self.opening = user.scene
        user.save_as(file)

    def place(self):
        left, right, bottom, top = self.user.limits()
        across, up = self.random.uniform(0.02, 0.98), self.random.uniform(0.02, 0.98)
        return left + (right - left) * across, bottom + (top - bottom) * up

    def click(self):
        self.user.keys(self.random.choice("QQQP123"))
        self.user.click(*self.place())

    def drag(self):
        scene = self.user.scene
        rows = np.vstack([scene.data.points, scene.queries])
        things = self.user.state.analysis.plane.to_plane(rows).tolist()
        left, right, bottom, top = self.user.limits()
        seen = [(x, y) for x, y in things if left < x < right and bottom < y < top]
        self.user.keys("Q")
        self.user.drag(self.random.choice(seen or [self.place()]), self.place(), self.place())

    def stroke(self):
        self.user.keys("E" if len(self.user.scene.data) > self.random.randrange(250) else "B")
        self.user.drag(self.place(), self.place())

    def scribble(self):
        if (pad := self.user.part("pad")).isVisible():
            first, second = (QPoint(*self.random.sample(range(1, 60), 2)) for _ in range(2))
            with self.user.dragging(first, widget=pad) as move:
                move(second)

    def key(self):
        self.user.keys(
            self.random.choice(["Left", "Right", "Right", "S", "N", "Del", "M", "V", "0"])
        )

    def setting(self):
        box = self.user.part(self.random.choice(CHOICES))
        box.setCurrentIndex(self.random.randrange(box.count()))

    def plane(self):
        self.user.keys(self.random.choice(["F6", "F7", "F8", "F9"]))
        slider = self.user.part("hidden_0")
        if slider.isVisible() and slider.isEnabled():
            slider.setValue(self.random.randrange(slider.maximum() + 1))

    def vote_with(self):
        """Tick or untick a feature, and choose a value of a category."""
        self.user.menu("tab_3")
        table = self.user.part("feature_table")
        cells = table.model()
        ticked = {i for i in range(cells.rowCount()) if cells.at(i, 0).ticked}
        if table.isVisible() and ticked - {line := self.random.randrange(cells.rowCount())}:
            cells.edited.emit(line, 0, line not in ticked)
        choice = self.user.part("hidden_choice_0")
        if choice.isVisible() and choice.isEnabled():
            choice.setCurrentIndex(self.random.randrange(choice.count()))

    def dismiss_refusal(self):
        """No other message may come up."""
        if QApplication.activeModalWidget():
            assert "Mahalanobis distance needs" in self.user.message()

    def classes(self):
        self.user.menu("add_class" if len(self.user.scene.data.classes) < 4 else "delete_class")

    def look(self):
        self.user.wheel(*self.place(), self.random.choice([-1, 1]))
        self.user.drag(self.place(), self.place(), button=MIDDLE)
        self.user.tab(self.random.choice(["Neighbours", "Test", "Data", "Features"]))
        self.user.canvas.setFocus()

    def undo(self):
        self.user.keys(*self.random.choices(["Ctrl+Z", "Ctrl+Z", "Ctrl+Y"], k=3))

    def save_and_reopen(self):
        kept = self.user.scene
        self.user.menu("save")
        assert not self.user.window.isWindowModified()
        self.undo_everything()
        # Clicks in the margin widen each fitted view, and would reach the limit on values.
        if np.abs(kept.data.points).max(initial=0) > 1e12:
            kept = self.opening
            write_lesson(self.file, Lesson((kept,)))
        self.user.open(self.file, *[button("Discard")] * self.user.window.isWindowModified())
        assert self.user.scene == kept
        self.first = kept

    def undo_everything(self):
        while self.user.action("undo").isEnabled():
            self.user.menu("undo")
        assert same(self.user.scene, self.first)

    def step(self):
        usual = [self.click, self.drag, self.stroke, self.key, self.setting, self.look, self.undo]
        moves = [*usual, self.plane, self.classes, self.save_and_reopen]
        self.random.choices(moves, [8, 6, 2, 8, 4, 2, 3, 3, 1, 0.5])[0]()
        QApplication.processEvents()
        self.dismiss_refusal()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def check(self):
        user, scene = self.user, self.user.scene
        assert QApplication.activeModalWidget() is None, user.message()
        if len(scene.data) == 0 or scene.active is None:
            assert "wins" not in user.verdict
            return
        truth = user.brute_force()
        name, k = scene.data.names[truth.winner], len(truth.rows)
        assert user.part("k_box").value() == k
        assert user.state.analysis.vote.rows[:k].tolist() == truth.rows
        if truth.tied:
            assert user.verdict.startswith("Tie") and f". {name} wins" in user.verdict
        elif scene.settings.weights == "uniform":
            assert user.verdict == f"{name} wins, {round(truth.shares[truth.winner] * k)} of {k}"
        else:
            assert user.verdict.startswith(f"{name} wins, ")
            shown = float(user.verdict.split()[2].rstrip("%"))
            assert shown == pytest.approx(100 * truth.shares[truth.winner], abs=0.501)


def same(scene, other):
    """Apart from where one is looking, which undo leaves alone."""
    return replace(scene, view=other.view, active=other.active) == other


@pytest.mark.parametrize(("source", "seed"), [("sample:three-classes", 1), ("sample:iris", 2)])
def test_random_use(start, tmp_path, source, seed):
    walk = Walk(start(source), seed, tmp_path / "walk.knn.json")
    for step in range(STEPS):
        walk.step()
        walk.check()
        if step % 1000 == 999 and (status := Path("/proc/self/status")).exists():
            print(step + 1, *(line for line in status.read_text().splitlines() if "VmRSS" in line))
    walk.undo_everything()


AWKWARD = {
    "lesson": lambda: "lesson:whole-course",
    "digits": lambda: "lesson:digits",
    "mixed": lambda: knn_gui.load(saved(Path(), voyage()), categories=True),
    "words": lambda: knn_gui.load(saved(Path(), PICNIC)),
    "films": lambda: knn_gui.load(saved(Path(), FILMS)),
    "generated": lambda: knn_gui.generate("mixture", 40, classes=3, compare="k=1,9"),
    "turned": lambda: knn_gui.generate("moons", 12, extra=3, extra_as="turned"),
    "one point": lambda: knn_gui.Scene.from_arrays([[1.0]], ["a"]),
    "one place": lambda: knn_gui.Scene.from_arrays(np.zeros((8, 2)), list("abababab")),
    "far lattice": lambda: knn_gui.Scene.from_arrays(
        np.indices((3,) * 3).reshape(3, -1).T + 1.7e9, [0, 1, 2] * 9
    ),
}
WITHOUT_DIALOGS = (
    *("undo", "redo", "delete", "clear_queries", "snap", "follow", "wilson", "hart", "fit"),
    *("explain", "present", "ask_first", "reveal", "forward", "forward", "back", "leave"),
    *("reset_scene", "add_scene", "remove_scene", "move_later", "add_class", "delete_class"),
    *("show_shading", "show_voronoi", "show_errors", "show_curve", "tab_1", "tab_2", "tab_3"),
    *("shift_left", "shift_down", "clear_pad"),
    *("add_pane", "close_pane", "next_pane", "compare_by_scaling", "next_fold", "previous_fold"),
    *("draw_again", "clear_ghosts", "show_truth", "show_distances"),
)


@pytest.mark.parametrize("name", AWKWARD)
def test_any_order_of_commands_leaves_a_lesson_that_saves(start, tmp_path, name):
    user = start(AWKWARD[name]())
    walk = Walk(user, 3, tmp_path / "walk.knn.json")
    for _ in range(80):
        user.action(walk.random.choice(WITHOUT_DIALOGS)).trigger()
        walk.dismiss_refusal()
        user.canvas.setFocus()
        moves = walk.click, walk.setting, walk.key, walk.plane, walk.scribble, walk.vote_with
        walk.random.choice(moves)()
        QApplication.processEvents()
        walk.dismiss_refusal()
    user.focus()
    user.keys("Ctrl+S")
    assert read_lesson(walk.file) == user.state.document.lesson
