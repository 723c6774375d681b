"""The files that `knn_gui.render` writes."""

import re
import subprocess
import sys
from dataclasses import replace
from unittest.mock import Mock
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib.colors import to_rgb
from PIL import Image, ImageSequence

import knn_gui
from knn_gui import KnnError, Scene
from knn_gui.figures import fonts
from knn_gui.figures.export.options.request import Format
from knn_gui.figures.theme import GREYSCALE, LIGHT, luminance
from knn_gui.messages import Cancelled
from knn_gui.scene import analysis
from tests.figures.export.support import figures, odd_scene, pixels, words

SVG = "{http://www.w3.org/2000/svg}"
SMALL = "400x300"


@pytest.fixture
def scene():
    return knn_gui.load("sample:four-points")


@pytest.fixture
def written(tmp_path):
    def write(scene, name, **options):
        knn_gui.render(scene, tmp_path / name, **{"size": SMALL} | options)
        return (tmp_path / name).read_bytes()

    return write


def test_sizes_are_exact(scene, written, tmp_path):
    written(scene, "f.png", size=(1001, 333))
    assert pixels(tmp_path / "f.png").shape == (333, 1001, 3)
    assert b'width="360pt" height="216pt"' in written(scene, "f.svg", size="1000x600")
    assert b"/MediaBox [ 0 0 360 216 ]" in written(scene, "f.pdf", size="1000x600")


@pytest.mark.parametrize("format", list(Format))
def test_the_same_scene_gives_the_same_bytes_whatever_the_callers_style(written, format, tmp_path):
    first = written(odd_scene(), f"first.{format}")
    style = {"font.size": 30, "savefig.bbox": "tight", "text.usetex": True, "axes.grid": True}
    with matplotlib.rc_context(style | {"svg.fonttype": "none", "xtick.top": True}):
        before = dict(matplotlib.rcParams.copy())
        assert written(odd_scene(), f"second.{format}") == first
        assert dict(matplotlib.rcParams.copy()) == before
    assert tmp_path.name.encode() not in first


def test_another_process_writes_the_same_bytes_without_qt_or_pyplot(scene, written, tmp_path):
    script = (
        "import sys, knn_gui\n"
        "for name in 'svg', 'pdf':\n"
        f"    knn_gui.render(knn_gui.load('sample:four-points'), 'other.' + name, size='{SMALL}')\n"
        "assert not {'PySide6', 'matplotlib.pyplot'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    for name in ("svg", "pdf"):
        assert written(scene, f"f.{name}") == (tmp_path / f"other.{name}").read_bytes()


def test_regions_in_a_png_are_the_classifiers(scene):
    scene = replace(scene, layers=frozenset({"regions"})).overridden(k=1)
    (figure,) = figures(scene, size=SMALL)
    image, axes = np.asarray(figure.canvas.buffer_rgba())[::-1, :, :3], figure.axes[0]
    tints = np.array([to_rgb(tint) for tint in LIGHT.tints(scene.data)]) * 255
    spots = np.random.default_rng(0).integers(axes.bbox.min + 3, axes.bbox.max - 3, (500, 2))
    model = knn_gui.KNNClassifier(k=1).fit(scene.data.points, scene.data.codes)
    wanted = model.predict(axes.transData.inverted().transform(spots + 0.5))
    drawn = abs(image[spots[:, 1], spots[:, 0]][:, None] - tints).max(axis=2) < 1
    assert drawn.any(axis=1).mean() > 0.95
    assert (drawn.argmax(axis=1) == wanted)[drawn.any(axis=1)].all()


def test_an_svg_has_vector_regions_and_describes_itself(written):
    root = ElementTree.fromstring(written(odd_scene(), "f.svg"))
    assert root.get("role") == "img"
    assert root.find(f".//{SVG}image") is None
    description = root.findtext(f"{SVG}desc")
    assert all(part in description for part in ("wins", "k = 4", "<b>R&D</b>", "山鸢尾"))


def test_a_vector_file_of_many_points_is_small(written):
    rng = np.random.default_rng(0)
    scene = Scene.from_arrays(rng.random((100_000, 2)), rng.integers(0, 2, 100_000), k=1)
    svg = written(scene, "f.svg", size=None)
    assert len(svg) < 5e6
    assert svg.count(b"<image") == 1, "only the dots are an image"


@pytest.mark.parametrize("format", ["png", "svg", "pdf"])
def test_a_concealed_scene_gives_nothing_away(written, format):
    # The points are the same in both, and only the tie rule decides.
    scene = Scene.from_arrays([(1, 0), (2, 1)], ["B", "A"], k=2, queries=[(3, 3), (0, 0)])
    files = [
        written(replace(scene.overridden(ties=ties), step=8), f"f.{format}", ask_first=asked)
        for asked in (True, False)
        for ties in ("nearest", "lowest")
    ]
    assert files[0] == files[1]
    assert files[2] != files[3]


def test_points_out_of_sight_and_hidden_features_are_not_in_the_file(written):
    def svg(far, hidden):
        rows = [(0, 0, hidden), (1, 1, 2), (far, far, 3)]
        scene = Scene.from_arrays(rows, list("ABB"), k=1)
        view = Scene.blank().view
        return written(replace(scene, axes=(0, 1), voting=(0, 1), view=view), "f.svg")

    assert svg(100, 5) == svg(200, 6)


def test_a_transparent_background(scene, written, tmp_path):
    written(scene, "f.png", transparent=True, hide="regions")
    assert (pixels(tmp_path / "f.png", "RGBA")[..., 3] == 0).mean() > 0.85


@pytest.mark.parametrize("count", [2, 3, 7])
def test_greyscale_keeps_regions_apart(written, tmp_path, count):
    scene = Scene.from_arrays(
        np.arange(2 * count).reshape(-1, 2), range(count), k=1, queries=[(0, 0)]
    )
    written(scene, "f.png", preset="greyscale", show="errors,curve")
    assert np.ptp(pixels(tmp_path / "f.png"), axis=2).max() == 0
    assert np.diff(sorted(map(luminance, GREYSCALE.tints(scene.data)))).min() > 0.04


def test_a_gif_shows_each_frame_at_the_pace(scene, written, tmp_path):
    written(scene, "f.gif", sweep=[1, 2, 2, 4], pace=0.3)
    drawn = figures(scene, Format.GIF, sweep=[1, 2, 2, 4], size=SMALL)
    with Image.open(tmp_path / "f.gif") as gif:
        assert gif.info["loop"] == 0
        durations = []
        for frame, figure in zip(ImageSequence.Iterator(gif), drawn, strict=True):
            durations.append(frame.info["duration"])
            wanted = np.asarray(figure.canvas.buffer_rgba())[..., :3].astype(int)
            assert abs(np.asarray(frame.convert("RGB")) - wanted).mean() < 0.5
    assert durations == [300, 300, 300, 900]


def test_repeated_frames_of_a_gif_stay_apart_at_the_slowest_pace(scene, written, tmp_path):
    written(scene, "f.gif", sweep=[1] * 12, pace=60, size="200x150")
    with Image.open(tmp_path / "f.gif") as gif:
        frames = [(f.info["duration"], f.convert("RGB")) for f in ImageSequence.Iterator(gif)]
    assert [duration for duration, _image in frames] == [60_000] * 11 + [180_000]
    assert len({image.tobytes() for _duration, image in frames}) == 1


@pytest.mark.parametrize("preset", ["paper", "dark"])
def test_a_gif_keeps_the_paper_and_the_tints_exact(scene, written, tmp_path, preset):
    options = {"sweep": [1, 3], "preset": preset}
    written(scene, "f.gif", **options)
    drawn = figures(scene, Format.GIF, size=SMALL, **options)
    with Image.open(tmp_path / "f.gif") as gif:
        for frame, figure in zip(ImageSequence.Iterator(gif), drawn, strict=True):
            wanted = np.asarray(figure.canvas.buffer_rgba())[..., :3].reshape(-1, 3)
            _colours, which, counts = np.unique(
                wanted, axis=0, return_inverse=True, return_counts=True
            )
            flat = counts[which] > len(wanted) / 100
            shown = np.asarray(frame.convert("RGB")).reshape(-1, 3)
            assert flat.mean() > 0.7 and np.array_equal(shown[flat], wanted[flat])


def test_the_steps_as_pages(scene, written):
    assert len(re.findall(rb"/Type /Page\b", written(scene, "f.pdf", figure="steps"))) == 10


@pytest.mark.parametrize(
    ("name", "options"), [("f.png", {}), ("f.pdf", {}), ("f.gif", {"sweep": "1..3"})]
)
def test_a_cancelled_export_leaves_the_old_file(scene, tmp_path, name, options):
    path, seen = tmp_path / name, []
    knn_gui.render(scene, path, size=SMALL, progress=seen.append, **options)
    assert seen == sorted(seen)
    assert seen[-1] == 1
    path.write_text("old")
    for limit in (0, seen[-2], 1):

        def cancel(fraction, limit=limit):
            if fraction >= limit:
                raise Cancelled

        with pytest.raises(Cancelled):
            knn_gui.render(scene, path, size=SMALL, progress=cancel, **options)
        assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("f.jpg", {}, "not the name of a figure"),
        ("f.png", {"size": (10_001, 10_000)}, "100 megapixels"),
        ("f.png", {"size": (0, 500)}, "0×500"),
        ("f.png", {"size": (500.5, 500)}, "size cannot be"),
        ("f.png", {"size": 500}, "size cannot be"),
        ("f.png", {"preset": "neon"}, "greyscale"),
        ("f.png", {"compare": {"k": [1]}}, "from 2 to 12"),
        ("f.png", {"compare": {"metric": 3}}, "not a choice"),
        ("f.png", {"compare": {"ties": ["nearest", "lowest"]}}, "one of: k, metric"),
        ("f.png", {"compare": {"k": [1, 5]}}, "k is 5"),
        ("f.gif", {"sweep": range(1, 10**9)}, "500 frames"),
        ("f.gif", {"sweep": "1..3", "pace": float("nan")}, "pace"),
        ("f.png", {"step": 11}, "from 1 to 10"),
        ("f.png", {"size": "100x100", "caption": "word " * 5000}, "does not fit"),
    ],
)
def test_refusals(scene, tmp_path, name, options, cause):
    with pytest.raises(KnnError, match=cause):
        knn_gui.render(scene, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_with_no_chinese_font_it_says_what_to_install(scene, tmp_path, monkeypatch):
    monkeypatch.setattr(fonts, "_chinese_family", lambda: None)
    assert knn_gui.render(scene, tmp_path / "f.png", size=SMALL) is None
    assert "Noto Sans CJK" in knn_gui.render(scene, tmp_path / "f.png", size=SMALL, caption="鸢")


def test_one_search_gives_each_panel_the_error_of_its_own_k(monkeypatch):
    scene, ks = knn_gui.load("sample:moons"), [15, 1, 4]
    rates = knn_gui.error_curve(scene.data.points, scene.data.codes, ks)
    evaluate = Mock(wraps=analysis.evaluate)
    monkeypatch.setattr(analysis, "evaluate", evaluate)
    [figure] = figures(scene, compare={"k": ks}, size="2400x1000")
    assert re.findall(r"([\d.]+%) wrong", words(figure)) == [f"{rate:.1%}" for rate in rates]
    assert evaluate.call_count == 1
