"""Chinese class names are drawn with their own glyphs, or the user learns what to install."""

import shutil
import subprocess
from pathlib import Path

import pytest

from knn_gui import Scene, render
from knn_gui.figures import fonts
from tests.figures.export.support import pixels
from tests.messages.support import needs_chinese_font


def drawn(name, suffix):
    """What is seen of a figure with a class of this name, leaving out the file's own text."""
    path = Path(f"figure.{suffix}")
    scene = Scene.from_arrays([(0, 0), (1, 1)], ["A", name], k=1, queries=[(1, 0.8)])
    assert render(scene, path, size=(640, 480)) is None
    if suffix == "svg":
        lines = path.read_text("utf-8").splitlines()
        return [line for line in lines if line.lstrip().startswith(("M ", "L ", "Q ", "C "))]
    if suffix == "pdf":
        if not shutil.which("pdftoppm"):
            pytest.skip("needs poppler")
        subprocess.run(["pdftoppm", "-png", "-singlefile", path, "figure"], check=True)
    return pixels("figure.png").tobytes()


@needs_chinese_font
@pytest.mark.parametrize("suffix", ["png", "svg", "pdf"])
def test_names_have_real_glyphs(suffix):
    # Boxes or blanks in place of glyphs would make names of one length look alike.
    iris, again, penguin = (drawn(name, suffix) for name in ("山鸢尾", "山鸢尾", "帝企鹅"))
    assert iris == again and iris != penguin


@pytest.fixture
def no_chinese_font(monkeypatch):
    monkeypatch.setattr(fonts, "_chinese_family", lambda: None)


@pytest.mark.parametrize(
    "line",
    [
        "render names.csv -o figure.png",
        "render sample:four-points -o figure.svg --lang zh",
        "worksheet -o sheet.pdf --key key.pdf --lang zh",
    ],
)
def test_without_a_font_commands_say_what_to_install(knn_gui, no_chinese_font, line):
    Path("names.csv").write_text("x,y,label\n0,0,山鸢尾\n1,1,帝企鹅\n", "utf-8")
    assert "fonts-noto-cjk" in knn_gui(line).err


def test_without_a_font_the_window_says_what_to_install(start, no_chinese_font):
    user = start(Scene.from_arrays([(0, 0), (1, 1)], ["山鸢尾", "帝企鹅"], k=1))
    assert any("fonts-noto-cjk" in note for note in user.state.mode.notes)
