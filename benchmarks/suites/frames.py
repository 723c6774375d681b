"""Frames of the real window, from a Qt event until every widget that it changed is painted."""

import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest import mock

import numpy as np
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget
from sklearn.datasets import load_digits
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.neighbors import KNeighborsClassifier

import knn_gui
from benchmarks.data import moons
from benchmarks.harness import Row, timed
from knn_gui.gui.storage import preferences
from knn_gui.scene.generated.scenes import drawn_again

ROUNDS, FRAMES = 5, 80
K = 15
PEER = "DecisionBoundaryDisplay, 200 points"


class Player:
    """A window on a scene with a query, once all first results are in."""

    def __init__(self, scene: knn_gui.Scene) -> None:
        self.window = knn_gui.show(scene, block=False)
        self.window.resize(1280, 820)
        self.window.activateWindow()
        self.state, self.canvas = self.window.state, self.window.contents.canvas
        self.settle()

    def settle(self) -> None:
        while True:
            _wait(0.03)
            if self.state.scheduler.is_idle:
                return

    def frames(self, send: Callable[[int], None]) -> float:
        """The median of the frames, in each of which the regions and the curve must be exact."""
        seconds = []
        while len(seconds) < FRAMES:
            started = time.perf_counter()
            send(len(seconds))
            QApplication.processEvents()
            while not self.state.scheduler.is_idle:
                _wait(0.001)
            seconds.append(time.perf_counter() - started)
        return statistics.median(seconds)

    def drag_query(self) -> float:
        return self.drag(self.state.scene.queries[0])

    def drag(self, row: np.ndarray) -> float:
        [place] = self.state.analysis.plane.to_plane(row[None])
        x, y = (
            self.canvas.figure.axes[0].transData.transform(place) / self.canvas.device_pixel_ratio
        )
        start = QPoint(round(x), round(self.canvas.height() - y))
        turns = 90 * np.exp(2j * np.pi * np.arange(1, FRAMES + 1) / FRAMES) - 90
        QTest.mousePress(self.canvas, Qt.MouseButton.LeftButton, pos=start)
        seconds = self.frames(
            lambda i: QTest.mouseMove(
                self.canvas, start + QPoint(int(turns[i].real), int(turns[i].imag))
            )
        )
        QTest.mouseRelease(self.canvas, Qt.MouseButton.LeftButton, pos=start)
        return seconds

    def draw(self) -> float:
        """Most of an 8, on a cleared pad."""
        pad = self.window.findChild(QWidget, "pad")
        turns = np.linspace(0, 2 * np.pi, FRAMES + 1)
        places = pad.height() * np.column_stack(
            [0.5 + np.sin(2 * turns) / 4, 0.5 - np.cos(turns) / 3]
        )
        spots = [QPoint(*place) for place in places.astype(int).tolist()]
        QTest.keyClick(self.canvas, Qt.Key.Key_W)
        QTest.mousePress(pad, Qt.MouseButton.LeftButton, pos=spots[0])
        self.settle()
        seconds = self.frames(lambda i: QTest.mouseMove(pad, spots[i + 1]))
        QTest.mouseRelease(pad, Qt.MouseButton.LeftButton, pos=spots[-1])
        return seconds

    def step_k(self) -> float:
        keys = Qt.Key.Key_Left, Qt.Key.Key_Right
        return self.frames(lambda i: QTest.keyClick(self.canvas, keys[(i + 5) // 10 % 2]))

    def draw_again(self) -> float:
        """A frame has its regions, its ghosts and its curve. The true error follows by itself."""
        seconds = []
        for _frame in range(FRAMES):
            started = time.perf_counter()
            QTest.keyClick(self.canvas, Qt.Key.Key_O)
            QApplication.processEvents()
            while any(
                job.name in ("regions", "ghosts", "curve")
                for job, _done in self.state.scheduler.progress(0)
            ):
                _wait(0.001)
            seconds.append(time.perf_counter() - started)
        return statistics.median(seconds)

    def agrees(self) -> bool:
        scene = self.state.scene
        peer = KNeighborsClassifier(scene.settings.k).fit(scene.data.points, scene.data.codes)
        return np.allclose(
            peer.predict_proba(scene.queries)[scene.active], self.state.analysis.vote.shares
        )

    def close(self) -> None:
        self.state.document.load(self.state.document.lesson, "")
        self.window.close()


def rows() -> Iterator[Row]:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.object(preferences, "folder", lambda: Path(folder)),
    ):
        yield from _rows()


def _rows() -> Iterator[Row]:
    def drag_point(player: Player) -> float:
        return player.drag(player.state.scene.data.points[0])

    yield _row("200 points, k steps", _moons(200), Player.step_k)
    yield _row("200 points, a point is dragged", _moons(200), drag_point)
    for count in (200, 10_000, 1_000_000):
        yield _row(f"{count:,} points, a query is dragged", _moons(count), Player.drag_query)
    panes = _moons(200).overridden(compare={"k": [1, K, 101]})
    yield _row("three panes, a point is dragged", panes, drag_point, 6, displays=3)
    haunted = drawn_again(knn_gui.generate("mixture", k=K, queries=[(5, 4)]), 20)
    yield _row("a new sample, with twenty ghosts", haunted, Player.draw_again, None)
    yield _row("twenty ghosts, k steps", haunted, Player.step_k, None)
    X, y = load_digits(return_X_y=True)
    digits = knn_gui.Scene.from_arrays(X, y, k=K, queries=[X.mean(axis=0)], plane="components")
    yield _row("digits, a query is dragged", digits, Player.drag_query, 4)
    yield _row("digits, a stroke on the pad", digits, Player.draw, 4)
    yield _row("digits, k steps", digits, Player.step_k, 4)


def _wait(seconds: float) -> None:
    """Qt's own wait holds the GIL, and so would stall the very threads that it waits for."""
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        time.sleep(0.001)
        QApplication.processEvents()


def _moons(count: int) -> knn_gui.Scene:
    return knn_gui.Scene.from_arrays(*moons(count), k=K, queries=[(0.5, 0.25)])


def _row(
    work: str,
    scene: knn_gui.Scene,
    play: Callable[[Player], float],
    target: float | None = 5,
    displays: int = 1,
) -> Row:
    """Ours and the peer take turns, since a machine's speed drifts from second to second."""
    player = Player(scene)
    rounds = [(play(player), displays * _peer_frame(player)) for _ in range(ROUNDS)]
    ours, peer = map(statistics.median, zip(*rounds, strict=True))
    agrees = player.agrees()
    player.close()
    return Row(
        f"Frame, {work}",
        ours,
        PEER if displays == 1 else f"{displays} × {PEER}",
        peer,
        target,
        agrees,
    )


def _peer_frame(player: Player) -> float:
    """The same canvas size, and the display's default grid of 100×100."""
    canvas = FigureCanvasQTAgg()
    canvas.resize(player.canvas.size())
    canvas.show()
    axes = canvas.figure.add_subplot()
    X, y = moons(200)

    def frame() -> None:
        axes.clear()
        model = KNeighborsClassifier(K, n_jobs=-1).fit(X, y)
        DecisionBoundaryDisplay.from_estimator(model, X, ax=axes, response_method="predict")
        axes.scatter(*X.T, c=y)
        canvas.draw()
        QApplication.processEvents()

    frame()
    seconds = timed(frame, budget=0.6).seconds
    canvas.close()
    player.window.activateWindow()
    player.settle()
    return seconds
