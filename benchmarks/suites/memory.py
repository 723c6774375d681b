"""The window's peak memory at 1,000,000 points, over 200 edits with all their background work."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Row, peak_megabytes

POINTS, EDITS = 1_000_000, 200
LIMIT_MB = 1000

_EDITING = f"""
from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest

import knn_gui
from knn_gui.scene.generated.recipe import Recipe, Shape
from knn_gui.scene.generated.sampling import generate

def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()

scene = knn_gui.Scene.of(generate(Recipe(Shape.MOONS, {POINTS})))
window = knn_gui.show(scene.overridden(k=15, queries=[(5, 4)]), block=False)
window.resize(1280, 820)
QTest.qWaitForWindowActive(window)
canvas = window.contents.canvas
QTest.keyClick(canvas, Qt.Key.Key_P)
for edit in range({EDITS}):
    QTest.mouseClick(canvas, Qt.MouseButton.LeftButton, pos=QPoint(200 + 2 * edit, 300))
    # Now and then there is a pause, in which the index and the curve get under way.
    wait(20 if edit % 20 else 1500)
while not window.state.scheduler.is_idle:
    wait(50)
assert len(window.state.scene.data) == {POINTS + EDITS}
"""


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        variables = {"QT_QPA_PLATFORM": "offscreen", "XDG_STATE_HOME": folder}
        peak = peak_megabytes(_EDITING, Path(folder), variables)
    if peak:
        work = f"The window, {POINTS:,} points and {EDITS} edits, peak memory"
        yield Row(work, peak, "the limit", LIMIT_MB, 1, agrees=True, unit="MB")
