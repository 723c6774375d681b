"""What is drawn of the truth, the ghosts, the folds and the distances."""

from dataclasses import replace

import numpy as np
import pytest

import knn_gui
from knn_gui.figures.curve import Chart, curves_of, draw_curve
from knn_gui.figures.distances import draw_distances
from knn_gui.figures.export.options.request import Format
from knn_gui.figures.layers.points import draw_errors
from knn_gui.figures.layers.truth import draw_bayes
from knn_gui.figures.picture import Picture
from knn_gui.figures.theme import LIGHT
from knn_gui.files.sources import open_source
from knn_gui.scene import edits
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.k_scale import KAxis
from knn_gui.scene.scene import Layer
from tests.figures.export.support import check_tidy, figures, words
from tests.figures.recording import as_set, recorded


def test_the_bayes_boundary_of_two_blobs_is_dashed_and_halfway_between_them():
    scene = knn_gui.generate("blobs", noise=0.7)
    [line] = recorded(scene, draw_bayes).drawn("path", edge=LIGHT.truth, dashed=True)[:1]
    assert line.places[:, 0] == pytest.approx(5, abs=0.01) and np.ptp(line.places[:, 1]) > 6
    for hidden in (edits.set_voting(scene, [0]), replace(scene, concealed=True)):
        assert not recorded(hidden, draw_bayes).strokes


@pytest.mark.parametrize("axis", [KAxis(), KAxis((4, 90), inverse=True)])
def test_the_curve_has_the_true_error_at_each_k_and_the_floor(axis):
    scene = replace(knn_gui.generate("mixture"), k_axis=axis)
    pen, picture = recorded(scene, draw_curve), Picture(Analysis(scene))
    chart, ks = Chart.of(pen, picture, curves_of(picture)), picture.analysis.curve_ks
    expected = knn_gui.true_error(scene, ks)
    floor, line = (pen.to_pixels(each.places) for each in pen.drawn("path", edge=LIGHT.truth)[-2:])
    rate = chart.percents[-1] / 100 / (chart.top - chart.bottom)
    assert (line[:, 1] - chart.bottom) * rate == pytest.approx(expected.error_rates)
    assert (floor[:, 1] - chart.bottom) * rate == pytest.approx(expected.bayes_error)
    assert (ks[0], ks[-1]) == (axis.span or (1, 50))
    along = -np.log(ks) if axis.inverse else ks
    assert np.corrcoef(line[:, 0], along)[0, 1] == pytest.approx(1)


def test_only_the_mistakes_of_the_fold_on_show_are_ringed():
    scene = edits.show_fold(edits.show_layer(knn_gui.generate("mixture"), Layer.ERRORS, True), 2)
    trained, tested = scene.training_data, scene.data.subset(scene.held_out)
    model = knn_gui.KNNClassifier().fit(trained.points, trained.codes)
    wrong = tested.points[model.predict(tested.points) != tested.codes]
    assert len(wrong) and as_set(recorded(scene, draw_errors).places("markers")) == as_set(wrong)


def test_the_distance_chart_marks_the_kth_and_gives_the_ratio():
    scene = knn_gui.Scene.from_arrays([[1], [2], [4], [8]], list("ABAB"), k=3, queries=[[0]])
    pen = recorded(scene, draw_distances)
    texts = {each.text: each.places[0, 0] for each in pen.drawn("text")}
    assert {"nearest ÷ farthest = 1 ÷ 8 = 0.12", "no. 3, at 4", "A", "B"} <= set(texts)
    assert pen.places("segments", edge=LIGHT.accent)[:, 0] == pytest.approx(texts["4"])
    for fill, distances in zip(LIGHT.fills(scene.data), ([1, 4], [2, 8]), strict=True):
        bars = pen.drawn("path", fill=fill)[-1].places
        tops = bars[bars[:, 1] > bars[0, 1] + 1e-9, 0].reshape(-1, 2).mean(axis=1)
        found = 8 * (tops - texts["0"]) / (texts["8"] - texts["0"])
        assert found == pytest.approx(distances, abs=0.1)


@pytest.mark.parametrize("name", ["bias-and-variance", "bayes-limit", "cross-validation"])
def test_each_scene_of_a_lesson_makes_a_tidy_figure(name):
    for scene in open_source(f"lesson:{name}").lesson.scenes:
        [figure] = figures(scene)
        check_tidy(figure)
        assert ("true error" in words(figure)) == scene.shows(Layer.TRUTH)
        assert ("earlier samples" in words(figure)) == bool(scene.ghosts)


def test_ghosts_are_shapes_in_a_vector_file(tmp_path):
    scene, paths = knn_gui.generate("moons", 40), []
    for draws in (1, 4):
        knn_gui.render(scene, tmp_path / "a.svg", draw_again=draws, hide="points,regions,truth")
        text = (tmp_path / "a.svg").read_text()
        assert "<image" not in text
        paths.append(text.count("stroke-opacity: 0.3"))
    assert paths == [1, 4]


def test_the_view_and_the_legend_hold_still_while_samples_are_drawn():
    frames = figures(knn_gui.generate("mixture"), Format.GIF, draw_again=3)
    assert len({(f.axes[0].viewLim.bounds, f.axes[0].bbox.bounds) for f in frames}) == 1
    assert all("earlier samples" in words(frame) for frame in frames)


@pytest.mark.parametrize("chosen", [0, 1])
def test_the_chart_beside_exported_panes_is_the_chosen_ones_as_in_the_window(chosen):
    scene = knn_gui.load("sample:three-classes", compare="metric=euclidean,manhattan")
    scene = edits.show_layer(scene.with_panes(scene.panes, chosen), Layer.DISTANCES, True)
    [chart] = [axes for axes in figures(scene)[0].axes if not axes.axison]
    assert chart.artists[0].picture.scene.settings == scene.settings
