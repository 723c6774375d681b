"""What figures say, and that it all has room."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import knn_gui
from knn_gui.figures.export.layout.sheet import TextStyle
from knn_gui.figures.export.options.request import Format
from knn_gui.figures.export.pages.plots import ticks_along
from knn_gui.scene import edits
from knn_gui.scene.scene import Layer, Scene
from tests.figures.export.support import check_tidy, figures, odd_scene, words
from tests.scenes import dressed_scenes

CHINESE = "最近的 k 个邻居投票决定类别。当 k 为偶数时，可能出现平票（图中画有斜线的区域）。"


def said(scene, **options):
    (figure,) = figures(scene, **options)
    check_tidy(figure)
    return words(figure)


def test_a_figure_stands_alone():
    text = said(knn_gui.load("sample:iris", k=7, all_vote=False, queries=[(4.9, 1.6)]))
    for part in ("wins", "of 7", "k = 7", "Euclidean distance", "2 of 4 features vote"):
        assert part in text
    for part in ("petal_length", "petal_width", "setosa", "virginica", "query (4.9, 1.6)"):
        assert part in text


def test_ties_are_said_and_have_a_key_only_where_they_are_drawn():
    text = said(knn_gui.load("sample:four-points", k=2))
    assert "Tie, 1 : 1. A wins: it has the nearest point" in text
    assert "tied vote" in text
    assert "tied vote" not in said(knn_gui.load("sample:four-points"))
    assert "Distance tie" in said(
        Scene.from_arrays([[0.5], [0.1]], ["A", "B"], k=1, queries=[[0.3]])
    )


def test_marks_of_the_test_are_in_the_legend():
    scene = edits.set_plan(knn_gui.load("sample:iris"), method="holdout")
    text = said(edits.show_layer(scene, Layer.ERRORS, True))
    assert all(part in text for part in ("held out", "misclassified", "20% held out:", "of 30"))


def test_geometry_that_is_not_true_is_said():
    unlike = knn_gui.load("sample:units", all_vote=False, queries=[(30000, 5)])
    assert "not to the same scale" in said(unlike)
    assert "A cut through the mean" in said(knn_gui.load("sample:iris"))


@pytest.mark.parametrize("size", ["1600x1200", "400x300", "3000x500", "500x1500", "160x160"])
def test_odd_names_and_a_long_caption_have_room_at_any_size(size):
    text = said(replace(odd_scene(), caption={"en": CHINESE * 3}), size=size)
    assert all(name in text for name in ("$5 to $9", "_other", "<b>R&D</b>", 'it\'s "x"'))


@pytest.mark.parametrize("figure", ["picture", "curve", "confusion"])
def test_two_hundred_classes(figure):
    codes = np.arange(1000) % 200
    points = np.column_stack([codes % 20, codes // 20]) + np.linspace(0, 0.1, 1000)[:, None]
    scene = Scene.from_arrays(points, [f"c{code}" for code in codes], queries=[(7, 7)])
    text = said(scene, figure=figure, size="900x700")
    assert figure != "picture" or (text.count("c147") == 2 and "and 190 more classes" in text)


@settings(max_examples=25)
@given(dressed_scenes(), st.integers(300, 900), st.integers(300, 900))
def test_any_scene_at_any_size_is_tidy(scene, width, height):
    (figure,) = figures(scene, size=(width, height))
    check_tidy(figure)
    assert figure.canvas.get_width_height() == (width, height)


def test_a_circle_stays_a_circle():
    (figure,) = figures(knn_gui.load("sample:four-points"), size="1300x500")
    (x0, y0), (x1, y1) = figure.axes[0].transData.transform([(0, 0), (1, 1)])
    assert x1 - x0 == pytest.approx(y1 - y0)


def test_panels_share_their_axes_and_give_their_own_results():
    scene = knn_gui.load("sample:three-classes")
    (figure,) = figures(scene, compare="k=1,7,25")
    check_tidy(figure)
    limits = [axes.viewLim.bounds for axes in figure.axes]
    assert np.allclose(limits, [limits[0]] * 3, atol=0.03)
    labels = np.array(scene.data.names)[scene.data.codes]
    for k, rate in zip(
        (1, 7, 25), knn_gui.error_curve(scene.data.points, labels, [1, 7, 25]), strict=True
    ):
        (winner,) = knn_gui.KNNClassifier(k=k).fit(scene.data.points, labels).predict(scene.queries)
        after = words(figure).split(f"k = {k} ")[1]
        assert after.startswith(f"{winner} wins")
        assert after.split("leave-one-out: ")[1].startswith(f"{rate:.1%}")


@pytest.mark.parametrize("options", [{"sweep": [1, 2, 4, 30]}, {"figure": "steps"}])
def test_an_animation_holds_still(options):
    scene = edits.show_layer(knn_gui.load("sample:three-classes", k=2), Layer.CURVE, True)
    frames = figures(scene, Format.GIF, size="800x500", **options)
    assert len({(f.axes[0].bbox.bounds, f.axes[0].viewLim.bounds) for f in frames}) == 1
    assert len({words(frame) for frame in frames}) == len(frames) > 3
    for frame in frames:
        check_tidy(frame)


def test_a_step_shows_its_table_and_its_numpy_but_not_yet_the_answer():
    text = said(replace(knn_gui.load("sample:four-points"), step=2))
    assert all(part in text for part in ("Step 3 of", "2.90", "10.88", "sum(axis=1)"))
    assert "wins" not in text


def test_the_confusion_matrix_has_true_classes_in_rows():
    scene = Scene.from_arrays([[0], [1], [2], [9]], list("AAAB"), k=1)
    assert "3 0 1 0" in said(scene, figure="confusion")


@given(st.text(alphabet="ab cd,.=近邻，。（）", max_size=60), st.integers(40, 200))
def test_wrapping_loses_nothing_and_fits(text, width):
    lines = TextStyle(10).lines(text, width)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(TextStyle(10).width(line) <= width * 1.05 for line in lines)


def test_chinese_lines_do_not_start_with_closing_punctuation():
    for width in range(60, 200, 7):
        assert not any(line[0] in "，。）" for line in TextStyle(10).lines(CHINESE, width))


@given(st.sampled_from([0.0, 1.7e9, -3e20]), st.integers(-9, 3), st.floats(1, 9.9))
def test_tick_labels_are_the_values_they_stand_at(offset, power, mantissa):
    length = mantissa * 10.0**power * max(abs(offset), 1)
    ticks = ticks_along((offset - length / 3, offset + length), 400, level=False)
    read = [float(label.replace("−", "-")) for label in ticks.labels]
    assert len(read) >= 2
    assert read == pytest.approx(ticks.values, abs=length / 1000, rel=0)
