import gettext
import re
import sys
from importlib import metadata
from pathlib import Path
from types import SimpleNamespace

import pytest

from knn_gui.cli.command import COMMANDS
from knn_gui.cli.terminal import width_of
from knn_gui.core.scaling import Scaling
from knn_gui.core.settings import Metric, Ties, Weights
from knn_gui.files.samples import SAMPLES
from knn_gui.files.sources import lesson_names
from knn_gui.messages import translation
from knn_gui.messages.text import wrapped


@pytest.fixture
def opened_in_window(monkeypatch):
    """What the window is handed. The window's own tests start it for real."""
    handed = []
    app = SimpleNamespace(run=lambda opened: handed.append(opened) or 7)
    monkeypatch.setitem(sys.modules, "knn_gui.gui.app", app)
    return handed


def test_the_window_is_the_default_command(knn_gui, opened_in_window):
    assert knn_gui("").code == 7
    for line in ("-k 9", "--query 5,2 sample:iris", "lesson:choosing-k --scene 2 -k 4"):
        knn_gui(line)
    plain, opening, iris, lesson = opened_in_window
    assert plain is None
    assert (opening.name, opening.scene.settings.k) == ("Three classes", 9)
    assert iris.scene.queries[0, 2:].tolist() == [5, 2] and iris.scene.voting == (0, 1, 2, 3)
    assert (lesson.index, lesson.scene.settings.k) == (1, 4)


def test_a_file_with_a_bare_name_is_no_mistyped_command(knn_gui, opened_in_window):
    Path("classes").write_text("x,label\n1.5,A\n2,B\n")
    knn_gui("classes")
    assert opened_in_window[0].name == "classes"


def test_help_and_version(knn_gui):
    out = knn_gui("--help").out
    assert all(word in out for word in [*COMMANDS, *Metric, *Weights, *Scaling, *Ties])
    assert knn_gui("--version").out == f"knn-gui {metadata.version('knn-gui')}\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(knn_gui, name):
    outcome = knn_gui(f"{name} -h")
    assert (outcome.code, outcome.err) == (0, "")
    assert outcome.out.startswith(f"Usage: knn-gui {name} ")


@pytest.mark.parametrize("line", ["--lang zh classify -h", "classify -h --lang=zh"])
def test_the_language_may_stand_anywhere_and_reaches_all_help(knn_gui, monkeypatch, line):
    class Stars(gettext.NullTranslations):
        def gettext(self, message):
            return "* {usage}" if "{usage}" in message else "*"

    catalogues = {"en": gettext.NullTranslations(), "zh": Stars()}
    monkeypatch.setattr(translation, "_catalogue", catalogues.get)
    lines = knn_gui(line).out.splitlines()
    assert all("*" in line for line in lines if line and not re.match(r"  (-|knn-gui)", line))


def test_chinese_is_wrapped_by_its_width():
    text = "投票的邻居个数，默认取场景中的 k 值。" * 5
    lines = wrapped(text, 21, width_of)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(width_of(line) <= 21 and line[0] not in "，。" for line in lines)


def test_no_standard_output(knn_gui, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert knn_gui("classify sample:four-points --json").code == 0


def test_lists(knn_gui):
    assert re.findall(r"sample:(\S+)", knn_gui("samples").out) == list(SAMPLES)
    assert re.findall(r"lesson:(\S+)", knn_gui("lessons").out) == lesson_names()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("clasify a.csv", "Did you mean classify"),
        ("iris", "Did you mean sample:iris"),
        ("zzz", "commands are: classify"),
        ("-k 3 classify a.csv", "command first"),
        ("--lang fr", "en, zh"),
        ("samples --lang", "lacks its value"),
        ("samples -k 3", "no option -k"),
        ("classify", "SOURCE is missing"),
        ("classify nothing.csv", "no file nothing.csv"),
        ("classify a.csv", "nothing to classify"),
        ("classify a.csv --query 1 2", "“2” was not expected"),
        ("classify a.csv --query 1,x", "not a query"),
        ("classify a.csv --query 1,nan", "not a finite number"),
        ("classify a.csv --query 1,2,3", "needs 2 values, but has 3"),
        ("classify a.csv --query 1,2 --queries a.csv", "only one"),
        ("classify a.csv --query 1,2 -o out.xlsx", "ends in .csv"),
        ("classify a.csv --query 1,2 -o no/out.csv", "does not exist"),
        ("classify a.csv --query 1,2 -k 4", "k is 4.* 3"),
        ("classify a.csv -k x", "whole number"),
        ("classify a.csv -k", "lacks its value"),
        ("classify a.csv --metrc manhattan", "Did you mean --metric"),
        ("classify a.csv --metric hamming", "euclidean, manhattan"),
        ("classify a.csv --metric manhattan --p 3", "minkowski"),
        ("classify a.csv --sheet one", "sheet"),
        ("classify a.csv --scene 2", "no scene 2"),
        ("classify lesson:ties --label 2", "--label"),
        ("classify sample:iris --no-header", "not a table"),
        ("classify sample:iris --queries a.csv", "a.csv: .*do not match"),
        ("evaluate a.csv --seed 1", "--seed does not apply"),
        ("evaluate a.csv --test a.csv --no-shuffle", "--no-shuffle does not apply"),
        ("evaluate a.csv --folds 2 --seed 1 --no-shuffle", "only one"),
        ("evaluate a.csv --folds 2 --holdout 0.5", "different tests"),
        ("evaluate a.csv --folds 4", "too few points"),
        ("evaluate a.csv --folds 1", "2 or more"),
        ("evaluate a.csv --holdout 10", "between 0 and 1"),
        ("evaluate a.csv --holdout nan", "between 0 and 1"),
        ("evaluate a.csv -k 3", "k is 3.* 2"),
        ("evaluate a.csv -k 5..1", "ascending"),
        ("evaluate a.csv -k 1,,2", "not a list of k"),
        ("evaluate a.csv -k 1..99999999999999", "5,000"),
    ],
)
def test_bad_input_exits_with_2_and_names_cause_and_remedy(knn_gui, line, cause):
    Path("a.csv").write_text("x,y,label\n0,0,A\n1,5,B\n2,4,B\n")
    outcome = knn_gui(line)
    assert (outcome.code, outcome.out) == (2, "")
    message = outcome.err[outcome.err.index("Error: ") :]
    assert re.search(cause, message)
    assert len(message.splitlines()) == 2
