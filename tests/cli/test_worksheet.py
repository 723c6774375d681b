import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from knn_gui.cli import main
from knn_gui.figures.export.worksheet import write_worksheet
from knn_gui.messages import Cancelled


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def worksheet(*options, sheet="sheet.pdf", key="key.pdf"):
    return main(["worksheet", "-o", sheet, "--key", key, "--questions", "1", *options])


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


def test_a_seed_gives_the_same_bytes_and_another_gives_others(folder):
    made = []
    for seed in ("3", "3", "4"):
        assert worksheet("--seed", seed) == 0
        made.append(contents(folder))
    assert made[0] == made[1] and made[0].keys() == {"sheet.pdf", "key.pdf"}
    assert all(made[0][name] != made[2][name] for name in made[0])


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_the_pages_are_a4_and_only_the_key_has_answers(folder):
    assert worksheet("--questions", "7") == 0
    sheet, key = (
        subprocess.check_output(["pdftotext", "-layout", name, "-"], encoding="utf-8")
        for name in ("sheet.pdf", "key.pdf")
    )
    for text in (sheet, key):
        assert re.findall(r"^(\d)\. ", text, re.MULTILINE) == list("1234567")
        assert "page 4 of 4" in text
    assert "wins" in key and "wins" not in sheet
    assert re.search(r"−\d", key) and not re.search(r"−\d", sheet)
    assert re.search(rb"/MediaBox \[ 0 0 595\.\d+ 842\.\d+ \]", contents(folder)["sheet.pdf"])


@pytest.mark.parametrize(
    ("options", "names", "cause"),
    [
        (["--questions", "0"], {}, "cannot have 0 questions"),
        (["--questions", "51"], {}, "from 1 to 50"),
        (["--seed", "-1"], {}, "seed cannot be -1"),
        ([], {"key": "./sheet.pdf"}, "cannot both be"),
        ([], {"key": "key.csv"}, "ends in .pdf"),
        ([], {"key": "nowhere/key.pdf"}, "does not exist"),
        ([], {"sheet": "nowhere/sheet.pdf"}, "does not exist"),
    ],
)
def test_a_refusal_leaves_both_files_as_they_were(folder, capsys, options, names, cause):
    old = {"sheet.pdf": b"old sheet", "key.pdf": b"old key"}
    for name, content in old.items():
        (folder / name).write_bytes(content)
    assert worksheet(*options, **names) == 2
    assert cause in capsys.readouterr().err
    assert contents(folder) == old


@pytest.mark.parametrize("held", ["sheet.pdf", "key.pdf"])
@pytest.mark.parametrize("has_other", [True, False])
def test_if_a_viewer_holds_either_file_neither_is_replaced(folder, monkeypatch, held, has_other):
    def as_on_windows(draft, target):
        if target.name == held:
            raise PermissionError(13, "Access is denied")
        os.replace(draft, target)  # noqa: PTH105

    names = ["sheet.pdf", "key.pdf"] if has_other else [held]
    old = {name: name.encode() for name in names}
    for name, content in old.items():
        (folder / name).write_bytes(content)
    monkeypatch.setattr(Path, "replace", as_on_windows)
    assert worksheet("--questions", "1") == 2
    assert contents(folder) == old


def test_cancelling_during_the_key_writes_neither(folder):
    def cancel_late(fraction):
        if fraction >= 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        write_worksheet("sheet.pdf", "key.pdf", questions=1, progress=cancel_late)
    assert contents(folder) == {}
