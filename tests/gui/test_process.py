"""The real command in a process of its own: under X, without a display, interrupted and killed."""

import os
import shutil
import signal
import subprocess
import sys
import time
from functools import partial

import numpy as np
import pytest

import knn_gui
from knn_gui.files.scene_file import read_lesson, write_lesson
from knn_gui.gui.app import open_window
from knn_gui.gui.dialogs.recovery import offer_recovery
from knn_gui.gui.storage import preferences
from knn_gui.gui.storage.recovery import abandoned_copies
from knn_gui.scene.generated.recipe import Recipe, Shape
from knn_gui.scene.generated.sampling import generate
from knn_gui.scene.scene import Lesson
from tests.gui.user import button, file_named
from tests.images import as_zip, digit_bitmaps

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs X11 and signals")


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.002)
    return result


class Desktop:
    """An X server of its own, on which the real command is worked with xdotool."""

    def __init__(self, folder):
        self.folder, self.processes = folder, []
        command = [
            "Xvfb",
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1366x768x24",
            "-noreset",
            "-nolisten",
            "tcp",
        ]
        server = self.spawn(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.environment = {
            **os.environ,
            "DISPLAY": f":{int(server.stdout.readline())}",
            "QT_QPA_PLATFORM": "xcb",
            "XDG_STATE_HOME": str(folder),
        }

    def spawn(self, command, **options):
        self.processes.append(subprocess.Popen(command, text=True, **options))
        return self.processes[-1]

    def start(self, *arguments):
        command = [sys.executable, "-m", "knn_gui", *map(str, arguments)]
        program = self.spawn(command, env=self.environment, stderr=subprocess.PIPE)
        search = "search", "--all", "--onlyvisible", "--pid", program.pid, "--name", "knn-gui"
        self.window = wait_for(partial(self.xdotool, *search)).split()[0]
        self.xdotool("windowraise", self.window, "windowfocus", "--sync", self.window)
        return program

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True).stdout

    def click(self, x, y):
        self.xdotool("mousemove", "--window", self.window, x, y, "click", 1)
        wait_for(self.is_modified)

    def is_modified(self):
        return "*" in self.xdotool("getwindowname", self.window)

    def copies(self):
        return list(self.folder.glob("knn-gui/unsaved/*.knn.json"))

    def close(self):
        server, *programs = self.processes
        for program in programs:
            program.kill()
            program.communicate()
        server.terminate()
        server.communicate()


@pytest.fixture
def desktop(tmp_path, monkeypatch):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    monkeypatch.setattr(preferences, "folder", lambda: tmp_path / "knn-gui")
    desktop = Desktop(tmp_path)
    yield desktop
    desktop.close()


def scene_file(path, scene):
    write_lesson(path, Lesson((scene,)))
    return path


def restore(user, *answers):
    with user.answering(*map(button, answers)):
        offer_recovery(user.window, open_window, spare=True)


def test_the_window_comes_up_while_a_wide_tables_plane_is_being_fitted(desktop, tmp_path):
    program = desktop.start(as_zip(tmp_path / "bitmaps", digit_bitmaps()))
    desktop.xdotool("key", "ctrl+q")
    assert "1,797 images" in program.communicate(timeout=90)[1] and program.returncode == 0


def test_a_real_click_classifies(desktop, tmp_path):
    path = scene_file(tmp_path / "four.knn.json", knn_gui.load("sample:four-points"))
    program = desktop.start(path)
    desktop.click(250, 150)
    desktop.xdotool("key", "Left", "Left", "ctrl+s", "ctrl+q")
    assert (program.communicate(timeout=90)[1], program.returncode) == ("", 0)
    saved = knn_gui.load(path)
    x, y = saved.queries[1]
    assert x < 0 and y > 2.5 and saved.settings.k == 1
    said = subprocess.check_output([sys.executable, "-m", "knn_gui", "classify", path], text=True)
    assert "B wins, 1 of 1" in said and not desktop.copies()


@pytest.mark.parametrize("display", ["", ":4321"])
def test_with_no_display_it_says_so(display):
    environment = {**os.environ, "DISPLAY": display, "WAYLAND_DISPLAY": "", "QT_QPA_PLATFORM": ""}
    command = [sys.executable, "-m", "knn_gui"]
    ended = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=90)
    assert (
        ended.returncode == 2 and "no display" in ended.stderr and "Traceback" not in ended.stderr
    )


def test_ctrl_c_ends_it_cleanly_and_keeps_the_work(desktop, start):
    program = desktop.start("sample:two-pairs")
    desktop.click(400, 300)
    program.send_signal(signal.SIGINT)
    assert (program.communicate(timeout=90)[1], program.returncode) == ("", 130)
    user = start()
    restore(user, "next time")
    restore(user, "Discard")
    assert len(user.scene.data) == 60 and not desktop.copies()


def test_work_survives_a_kill_with_two_windows_open(desktop, start):
    programs = []
    for sample in ("four-points", "iris"):
        programs.append(desktop.start(f"sample:{sample}"))
        desktop.click(300, 200)
    wait_for(lambda: len(desktop.copies()) == 2)
    assert abandoned_copies() == []
    for program, points in zip(programs, (4, 150), strict=True):
        program.kill()
        program.wait()
        user = start()
        restore(user, "Restore")
        assert len(user.scene.data) == points and user.scene.active is not None
        assert user.window.isWindowModified()


def test_a_kill_during_a_save_leaves_the_old_file_and_the_new_work(desktop, start, tmp_path):
    path = scene_file(
        tmp_path / "big.knn.json", knn_gui.Scene.of(generate(Recipe(Shape.BLOBS, 1_000_000)))
    )
    old = path.read_bytes()
    program = desktop.start(path)
    desktop.click(300, 200)
    wait_for(desktop.copies)
    desktop.xdotool("key", "ctrl+s")
    wait_for(lambda: list(tmp_path.glob(".big*")))
    program.kill()
    program.wait()
    assert path.read_bytes() == old
    user = start()
    restore(user, "Restore")
    assert not list(tmp_path.glob(".big*"))
    user.keys("Ctrl+S")
    assert len(read_lesson(path).scenes[0].queries) == 1 and not desktop.copies()


def test_unbroken_brushing_on_a_wide_table_is_copied_as_it_goes(desktop, start, tmp_path):
    table = tmp_path / "wide.csv"
    rows = np.random.default_rng(0).integers(0, 9, (1800, 65))
    rows[:, -1] %= 4
    np.savetxt(table, rows, "%d", ",")
    before = table.read_bytes()
    program = desktop.start(table)
    desktop.xdotool("mousemove", "--window", desktop.window, 300, 300, "key", "b", "mousedown", 1)
    stroke = [word for x in (340, 300) * 3000 for word in ("mousemove", x, 300, "sleep", 0.03)]
    command = ["xdotool", *map(str, stroke)]
    brushing = desktop.spawn(command, env=desktop.environment)
    [copy] = wait_for(desktop.copies)
    first = len(knn_gui.load(copy).data)
    wait_for(lambda: len(knn_gui.load(copy).data) > first)
    assert brushing.poll() is None
    program.kill()
    program.wait()

    user = start()
    restore(user, "Restore")
    assert len(user.scene.data) > first
    with user.answering(file_named(table.with_suffix("")), button("Yes")):
        user.menu("export_points")
    assert "would overwrite" in user.message() and table.read_bytes() == before


def test_restored_work_is_not_saved_over_a_later_change_unasked(desktop, start, tmp_path):
    path = scene_file(tmp_path / "four.knn.json", knn_gui.load("sample:four-points"))
    program = desktop.start(path)
    desktop.click(250, 150)
    wait_for(desktop.copies)
    program.kill()
    program.wait()
    scene_file(path, knn_gui.load("sample:iris"))
    user = start()
    restore(user, "Restore")
    with user.answering(button("Cancel")):
        user.keys("Ctrl+S")
    assert len(knn_gui.load(path).data) == 150


def test_a_script_may_end_with_its_window_open_and_work_under_way(tmp_path):
    script = """
import numpy as np, knn_gui
points = np.random.default_rng(0).random((300_000, 2))
knn_gui.show(knn_gui.Scene.from_arrays(points, points[:, 0] > 0.5), block=False).grab()
"""
    environment = {**os.environ, "XDG_STATE_HOME": str(tmp_path)}
    command = [sys.executable, "-c", script]
    ended = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=90)
    assert ended.returncode == 0 and "Traceback" not in ended.stderr


def test_the_first_start_is_usable_and_closes_while_the_kernels_compile(tmp_path):
    script = """
import knn_gui
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

window = knn_gui.show(knn_gui.load("sample:four-points"), block=False)
while not (notice := window.findChild(QLabel, "work_in_progress").text()):
    QTest.qWait(10)
QTest.keyClick(window, Qt.Key_Right)
print(notice.encode("ascii", "ignore").decode(), "/", window.findChild(QLabel, "verdict").text())
QTest.keyClick(window, Qt.Key_Z, Qt.ControlModifier)
window.close()
"""
    places = {"XDG_STATE_HOME": str(tmp_path), "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    command = [sys.executable, "-c", script]
    said = subprocess.check_output(command, env=os.environ | places, text=True, timeout=90)
    assert said.startswith("Decision regions are coming / Tie, 2 : 2.")
