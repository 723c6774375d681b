"""What only a real process shows: imports, encodings, pipes, terminals and signals."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

from knn_gui import Scene
from knn_gui.files.scene_file import write_lesson
from knn_gui.scene.scene import Lesson

COMMAND = [sys.executable, "-m", "knn_gui"]
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and terminals")


def modules_after(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    return set(done.stdout.decode().split())


def test_help_imports_nothing_heavy():
    lines = [["--help"], ["classify", "-h"], ["evaluate", "-h"]]
    assert "numpy" not in modules_after(f"from knn_gui.cli import main\n[*map(main, {lines})]")


def test_the_opening_sample_imports_nothing_heavy():
    code = "from knn_gui.cli.choices import *\nChoices('sample:three-classes').open(pictured=True)"
    assert not modules_after(code) & {"scipy", "numba", "matplotlib", "knn_gui.files.tables"}


def test_results_need_neither_qt_nor_matplotlib():
    lines = [["classify", "sample:two-pairs"], ["evaluate", "sample:iris"], ["lessons"]]
    loaded = modules_after(f"from knn_gui.cli import main\nassert not any(map(main, {lines}))")
    assert not loaded & {"PySide6", "matplotlib"}


def test_a_terminal_that_cannot_show_chinese(tmp_path):
    table = tmp_path / "a.csv"
    table.write_text("长,label\n1.5,山\n3,水\n", encoding="utf-8")

    def out(*options):
        command = [*COMMAND, "classify", table, "-k", "1", *options]
        environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
        return subprocess.run(command, env=environment, capture_output=True, check=True).stdout

    assert b"\\u5c71 wins" in out("--query", "1")
    assert json.loads(out("--query", "1", "--json"))["queries"][0]["prediction"] == "山"
    assert out("--queries", table).decode().split() == ["长,prediction", "1.5,山", "3.0,水"]


@on_posix
@pytest.mark.parametrize("line", ["samples", "classify sample:two-pairs --queries q.csv"])
def test_a_closed_pipe_ends_the_command_quietly(tmp_path, line):
    (tmp_path / "q.csv").write_text("x,y\n1,2\n")
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [*COMMAND, *line.split()],
        stdout=writing,
        stderr=subprocess.PIPE,
        cwd=tmp_path,
        env=os.environ | {"PYTHONUNBUFFERED": ""},
    )
    os.close(writing)
    assert done.returncode == 141
    assert b"Error" not in done.stderr


@on_posix
def test_a_terminal_shows_progress_and_ctrl_c_cancels(tmp_path):
    random = np.random.default_rng(0)
    scene = Scene.from_arrays(random.random((50_000, 2)), random.integers(3, size=50_000))
    write_lesson(tmp_path / "a.knn.json", Lesson((scene,)))
    screen, terminal = os.openpty()
    with subprocess.Popen(
        [*COMMAND, "evaluate", tmp_path / "a.knn.json", "-k", "1..5000"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        # A test run in the background would hand on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        shown = b""
        while b"Testing [" not in shown:
            shown += os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        while b"Cancelled." not in shown:
            shown += os.read(screen, 1000)
        assert (process.communicate()[0], process.returncode) == (b"", 130)
    os.close(screen)
    assert b"Traceback" not in shown


@on_posix
def test_a_terminated_export_leaves_no_file(tmp_path):
    command = [*COMMAND, "render", "sample:moons", "--sweep", "1..150", "-o", tmp_path / "k.gif"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not list(tmp_path.iterdir()):
            time.sleep(0.01)
        time.sleep(0.1)
        process.terminate()
    assert process.returncode == 130 and not list(tmp_path.iterdir())


AWKWARD_MOMENT = """
import contextlib, signal, sys
from knn_gui.cli import main
from knn_gui.files import sources

def from_samples(*arguments):
    {}
    return usual(*arguments)

usual, sources._open_stored = sources._open_stored, from_samples
sys.exit(main(["evaluate", "sample:iris"]))
"""


@on_posix
@pytest.mark.parametrize(
    "statement",
    [
        # As while a named tuple is made, and in a callback from the compiler.
        "exec('signal.raise_signal(signal.SIGTERM)')",
        "with contextlib.suppress(KeyboardInterrupt): signal.raise_signal(signal.SIGTERM)",
    ],
)
def test_a_kill_cancels_whatever_code_it_lands_in(tmp_path, statement):
    (tmp_path / "program.py").write_text(AWKWARD_MOMENT.format(statement))
    done = subprocess.run([sys.executable, "-m", "program"], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stdout) == (130, b"")


@on_posix
@pytest.mark.parametrize("options", ["--queries q.csv", "--query 1 --explain", "--query 1 --json"])
def test_names_cannot_steer_a_terminal(tmp_path, options):
    steering = "\x1b\x07\x9b\u202e\u2067"
    name = "a\x1b]0;title\x07\x9b2J\u202eb\u2067c"
    (tmp_path / "a.csv").write_text(f'"{name}",label\n1.5,"{name}"\n3,z\n', "utf-8-sig")
    (tmp_path / "q.csv").write_text("1\n")
    command = [*COMMAND, "classify", "a.csv", "-k", "1", *options.split()]
    screen, terminal = os.openpty()
    with subprocess.Popen(command, cwd=tmp_path, stdout=terminal, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError):
            while piece := os.read(screen, 1000):
                shown += piece
    os.close(screen)
    assert process.returncode == 0 and b"title" in shown
    assert not set(steering) & set(shown.decode())
    piped = subprocess.run(command, cwd=tmp_path, capture_output=True).stdout.decode()
    if "--json" in options:
        assert json.loads(piped)["queries"][0]["prediction"] == name
    assert (name in piped) == ("--queries" in options)
