import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_gui import Scene, load
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.view import View, is_drawable
from tests.scenes import ANY_VALUE, LATTICE, scenes

sizes = st.integers(50, 4000)


@given(scenes(LATTICE | ANY_VALUE), sizes, sizes)
def test_a_fitted_view_holds_everything_and_can_be_drawn(scene, width, height):
    analysis = Analysis(scene)
    view = analysis.fitted_view().filling(width, height)
    assert is_drawable(view.x)
    assert is_drawable(view.y)
    rows = np.vstack([scene.data.points, scene.queries])
    if analysis.plane.basis.kind == "close-up":
        rows = np.vstack([scene.subject, scene.data.points[analysis.vote.rows[: analysis.vote.k]]])
    places = analysis.plane.to_plane(rows)[:, : len(analysis.plane.names)]
    for values, (low, high) in zip(places.T, (view.x, view.y), strict=False):
        assert ((low < values) & (values < high)).all()


@given(st.floats(0.01, 100), sizes, sizes)
def test_filling_keeps_the_ratio_of_the_units(ratio, width, height):
    view = View((0, 3), (1, 2), ratio).filling(width, height)
    assert np.ptp(view.y) / height == pytest.approx(ratio * np.ptp(view.x) / width)


@given(st.floats(0.1, 10), st.floats(0, 4), st.floats(0, 2))
def test_the_place_under_the_pointer_stays_while_zooming(factor, x, y):
    view = View((0, 4), (0, 2)).zoomed(factor, x, y)
    assert (x - view.x[0]) / np.ptp(view.x) == pytest.approx(x / 4, abs=1e-9)
    assert (y - view.y[0]) / np.ptp(view.y) == pytest.approx(y / 2, abs=1e-9)


@pytest.mark.parametrize("factor", [10, 0.1])
def test_zooming_stops_while_the_view_can_be_drawn(factor):
    view = View((0, 4), (0, 2))
    for _ in range(400):
        view = view.zoomed(factor, 1, 1)
    assert is_drawable(view.x)
    assert is_drawable(view.y)


@pytest.mark.parametrize("spread", [1e-164, 1e-300])
def test_units_too_unlike_to_draw_are_stretched(spread):
    scene = Scene.from_arrays([(0, 0), (0, spread)], ["A", "B"], scaling="minmax")
    assert Analysis(scene).fitted_view().unit_ratio is None


def test_axes_are_equal_where_distance_is_measured_unless_that_is_useless():
    assert Analysis(load("sample:moons")).fitted_view().unit_ratio == 1
    assert Analysis(load("sample:units")).fitted_view().unit_ratio is None
    scaled = load("sample:units", scaling="minmax")
    across, up = np.ptp(scaled.data.points[:, scaled.axes], axis=0)
    assert Analysis(scaled).fitted_view().unit_ratio == pytest.approx(up / across)
