"""60,000 images of 28×28, with 10,000 more to test on: the command, and the window."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

import pandas as pd
from PIL import Image

from benchmarks.data import large_digits
from benchmarks.harness import Row, peak_megabytes, timed

TRAINING, TEST = 60_000, 10_000
LIMIT_MB = 1500
LONGEST_PAUSE, SLOWEST_FRAME = 0.5, 0.1

_OURS = """
import contextlib
from knn_gui.cli import main
with open("ours.json", "w") as file, contextlib.redirect_stdout(file):
    assert main("evaluate train.csv --test test.csv -k 5 --ties lowest --json".split()) == 0
"""
_PEER = """
import pathlib
import pandas as pd
from sklearn.neighbors import KNeighborsClassifier

train, test = pd.read_csv("train.csv"), pd.read_csv("test.csv")
y, truth = train.pop("label"), test.pop("label")
wrong = (KNeighborsClassifier(5, n_jobs=-1).fit(train, y).predict(test) != truth).sum()
pathlib.Path("peer.json").write_text(str(wrong))
"""
_DRAWING = """
import json, os, pathlib, time
from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

import knn_gui
from knn_gui.gui.storage.opening import open_file

def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()

window = knn_gui.show(knn_gui.load("sample:four-points"), block=False)
window.resize(1280, 820)
wait(3000)
ticks, frames = [time.perf_counter()], []
clock = QTimer(interval=5)
clock.timeout.connect(lambda: ticks.append(time.perf_counter()))
clock.start()
open_file(window, window.state, pathlib.Path(os.environ["SOURCE"]))
opening = time.perf_counter() - ticks[0]
wait(3000)

pad = window.findChild(QWidget, "pad")
QTest.mousePress(pad, Qt.MouseButton.LeftButton, pos=QPoint(20, 20))
for step in range(1, 61):  # A 7.
    started = time.perf_counter()
    spot = QPoint(20 + 2 * min(step, 25) - max(step - 25, 0), 20 + 2 * max(step - 25, 0))
    QTest.mouseMove(pad, spot)
    QApplication.processEvents()
    frames.append(time.perf_counter() - started)
    wait(5)
QTest.mouseRelease(pad, Qt.MouseButton.LeftButton, pos=spot)
wait(10_000)
pause = max(after - before for before, after in zip(ticks, ticks[1:]))
vote = window.state.scene.data.names[window.state.analysis.vote.winner]
pathlib.Path("window.json").write_text(json.dumps([opening, pause, sorted(frames)[30], vote]))
"""


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _write(folder)
        yield _evaluating(folder)
        for kind, source in (("a CSV", "train.csv"), ("a zip of PNGs", "images.zip")):
            yield from _drawing(folder, f"The window, {TRAINING:,} images from {kind}", source)


def _write(folder: Path) -> None:
    images, labels = large_digits(TRAINING + TEST)
    with ZipFile(folder / "images.zip", "w") as archive:
        for name, rows in (("train", range(TRAINING)), ("test", range(TRAINING, len(images)))):
            table = pd.DataFrame(images[rows].reshape(len(rows), -1)).add_prefix("pixel")
            table.insert(0, "label", labels[rows])
            table.to_csv(folder / f"{name}.csv", index=False)
            for row in rows:
                with archive.open(f"{name}/{labels[row]}/{row}.png", "w") as file:
                    Image.fromarray(images[row]).save(file, "PNG")


def _evaluating(folder: Path) -> Row:
    ours = timed(lambda: peak_megabytes(_OURS, folder, {}), budget=15)
    peer = timed(lambda: peak_megabytes(_PEER, folder, {}), budget=30)
    report, wrong = (json.loads((folder / f"{who}.json").read_text()) for who in ("ours", "peer"))
    agrees = report["results"][0]["errors"] == wrong
    work = f"`evaluate` on a CSV of {TRAINING:,} × 784 with {TEST:,} test rows, whole process"
    return Row(work, ours.seconds, "pandas and scikit-learn", peer.seconds, 2, agrees)


def _drawing(folder: Path, work: str, source: str) -> Iterator[Row]:
    variables = {"QT_QPA_PLATFORM": "offscreen", "XDG_STATE_HOME": str(folder), "SOURCE": source}
    peak = peak_megabytes(_DRAWING, folder, variables)
    opening, pause, frame, vote = json.loads((folder / "window.json").read_text())
    is_right = vote == "7"
    yield Row(
        f"{work}, longest pause ({opening:.1f} s to open)",
        pause,
        "the limit",
        LONGEST_PAUSE,
        1,
        is_right,
    )
    yield Row(f"{work}, frame of a stroke", frame, "the limit", SLOWEST_FRAME, 1, is_right)
    if peak:
        yield Row(f"{work}, peak memory", peak, "the limit", LIMIT_MB, 1, is_right, "MB")
