"""Many features in the window: the plane, its sliders, and the table of reasons."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

import knn_gui
from knn_gui.files.scene_file import read_lesson
from knn_gui.scene.analysis import Analysis

PLANE_KEYS = {"pair": "F6", "components": "F7", "close-up": "F8"}


def check_clicks_get_their_colour(user):
    left, right, bottom, top = user.limits()
    tints = user.state.theme.tints(user.scene.data)
    for layer in ("points", "queries", "neighbours", "neighbourhood"):
        user.menu(f"show_{layer}")
    user.settle()
    before, winners = user.pixels(), set()
    for across, up in np.random.default_rng(0).uniform(0.03, 0.97, (40, 2)):
        place = left + across * (right - left), bottom + up * (top - bottom)
        spot = user.spot(*place)
        colour = "#" + bytes(before[spot.y(), spot.x()]).hex()
        user.click(*place)
        if colour in tints:  # And not a boundary or hatching.
            assert (
                user.state.analysis.vote.winner == user.brute_force().winner == tints.index(colour)
            )
            winners.add(colour)
    user.settle()
    assert len(winners) > 1 and np.array_equal(user.pixels(), before)


@pytest.mark.parametrize("kind", PLANE_KEYS)
@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
def test_every_click_gets_the_colour_that_was_clicked(start, kind, metric):
    user = start(knn_gui.load("sample:wine", scaling="zscore", metric=metric, queries=[(4, 2)]))
    user.keys(PLANE_KEYS[kind])
    assert user.state.analysis.plane.basis.kind == kind
    check_clicks_get_their_colour(user)


@pytest.mark.parametrize("name", ["wine.data", "wdbc.data", "penguins.csv"])
def test_real_tables_are_one_click_from_a_true_picture(start, reference_data, name):
    user = start(str(reference_data / name))
    user.press("scale_features")
    user.settle()
    check_clicks_get_their_colour(user)


def test_the_control_appears_only_with_more_than_two_features(start):
    assert not start().part("plane").isVisible()
    user = start("sample:iris")
    assert user.part("plane").isVisible() and "through the mean" in user.text("plane_note")
    assert not user.action("plane_close_up").isEnabled()
    user.click(5, 1.7)
    user.settle()
    limits = user.limits()
    QTest.keyClick(user.part("plane"), Qt.Key_Down)
    assert user.canvas.figure.axes[0].get_xlabel() == "component 1 (92% of the spread)"
    assert "through the query" in user.text("plane_note")
    user.keys("Ctrl+Z")
    user.settle()
    assert user.part("plane").currentText() == "Pair of features" and user.limits() == limits


def test_a_slider_shifts_the_plane_and_one_click_brings_it_back(start):
    user = start("sample:iris")
    slider = user.part("hidden_0")
    assert not slider.isEnabled() and not user.part("hidden_2").isVisible()
    user.click(4.9, 1.6)
    user.settle()
    query, before, steps = (
        user.scene.queries[0],
        user.pixels(),
        len(user.state.document.history.past),
    )
    assert not user.part("plane_to_middle").isEnabled()
    handle = QPoint(round(slider.value() / slider.maximum() * slider.width()), slider.height() // 2)
    with user.dragging(handle, widget=slider) as move:
        for x in (100, 50, 0):
            move(QPoint(x, handle.y()))
            user.settle()
            assert not np.array_equal(user.pixels()[:60], before[:60])
    assert user.scene.queries[0].tolist() == [4.3, *query[1:]]
    assert user.text("hidden_label_0") == "sepal_length = 4.3"
    assert len(user.state.document.history.past) == steps + 1
    user.press("plane_to_middle")
    user.settle()
    assert user.scene.queries[0] == pytest.approx(query)
    assert np.array_equal(user.pixels()[:60], before[:60])


def test_a_point_is_dragged_parallel_to_the_plane_which_holds_still(start):
    user = start(knn_gui.load("sample:wine", scaling="zscore", plane="components"))
    analysis, points = user.state.analysis, user.scene.data.points
    row = analysis.places[:, 1].argmin()
    user.drag(analysis.places[row], (0, 0), (1, 2))
    moved = user.scene.data.points[row]
    assert user.scene.basis is analysis.scene.basis
    assert user.state.analysis.places[row] == pytest.approx((1, 2), abs=0.05)
    assert analysis.plane.holds(moved, points[row])


def test_show_a_mistake_opens_the_close_up_and_fits_it_to_each(start):
    user = start("sample:iris")
    user.tab("Test")
    user.settle()
    user.press("mistake_close_up")
    seen = []
    for _ in range(3):
        user.settle()
        row, analysis = user.scene.examined, user.state.analysis
        seen.append(row)
        assert analysis.places[row].tolist() == [0, 0] and "Wrong" in user.text("vote_notes")
        assert user.scene.data.names[analysis.vote.winner] in analysis.plane.names[0].split(",")[1]
        user.press("next_mistake")
    assert len(set(seen)) == 3


def test_the_table_gives_every_feature_if_they_fit_and_else_the_reasons(start):
    user = start(knn_gui.load("sample:iris", queries=[(6.0, 2.9, 4.9, 1.7)]))
    model = user.part("neighbour_table").model()
    headers = [model.headerData(column, Qt.Horizontal).replace("\n", "") for column in range(2, 6)]
    nearest = user.scene.data.points[user.brute_force().rows[0]]
    assert tuple(headers) == user.scene.data.features
    assert list(map(float, user.table("neighbour_table")[0][2:6])) == nearest.tolist()

    query = knn_gui.load("sample:wine").data.points[0] + np.eye(13)[4] * 2 + np.eye(13)[12]
    user = start(knn_gui.load("sample:wine", queries=[query]))
    assert user.table("neighbour_table")[0][2] == "magnesium 80%"


def test_too_few_points_for_mahalanobis_distance_are_refused_and_nothing_changes(user):
    user.choose("metric", "Mahalanobis")
    scene = user.scene
    user.keys("E")
    user.click(0.3, 3.5)
    assert "4, not 3" in user.message() and user.scene == scene
    user.choose("metric", "Euclidean")
    user.click(0.3, 3.5)
    user.choose("metric", "Mahalanobis")
    assert "4, not 3" in user.message() and user.part("metric").currentText() == "Euclidean"


def test_generating_too_few_points_is_refused_and_the_distance_stays(user):
    user.choose("metric", "Mahalanobis")
    user.menu("generate")
    user.part("generate_size").setValue(4)
    user.part("generate_size").setValue(3)
    assert "4, not 3" in user.message() and user.part("generate_size").value() == 4
    assert len(user.scene.data) == 4 and user.part("metric").currentText() == "Mahalanobis"


def test_a_plane_is_saved_as_it_stands(start, tmp_path):
    user = start(knn_gui.load("sample:wine", scaling="zscore", queries=[(4, 2)]))
    user.keys("F8")
    user.click(1, 1)
    user.save_as(tmp_path / "wine.knn.json")
    [saved] = read_lesson(tmp_path / "wine.knn.json").scenes
    assert np.array_equal(Analysis(saved).places, user.state.analysis.places)


def test_a_large_table_is_fitted_in_the_background_and_that_is_no_edit(start):
    X = np.random.default_rng(0).normal(size=(9000, 50)) * np.append((9, 5), np.ones(48))
    scene = knn_gui.Scene.from_arrays(X, X[:, 0] > 0, plane="components")
    user = start(scene)
    user.qtbot.waitUntil(lambda: not user.scene.basis.is_rough)
    assert user.scene.basis == Analysis(scene).plane.basis and not user.window.isWindowModified()
