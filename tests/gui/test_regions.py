"""Decision regions in the window: exact, live, and never in the way."""

import numpy as np
import pytest
from matplotlib.colors import to_rgb

import knn_gui
from knn_gui.gui.state import document
from knn_gui.scene.generated.recipe import Recipe, Shape
from knn_gui.scene.generated.sampling import generate
from tests.gui.user import MIDDLE


def moons(size):
    return knn_gui.Scene.of(generate(Recipe(Shape.MOONS, size))).overridden(k=15)


def check_every_tinted_pixel(user):
    """Each pixel that has a class's plain tint must be one where that class wins."""
    user.settle()
    scene, axes = user.scene, user.canvas.figure.axes[0]
    left, bottom, right, top = axes.bbox.extents.round().astype(int)
    pixels = user.pixels()[::-1][bottom:top, left:right]
    xs, ys = (
        np.linspace(*span, 2 * count + 1)[1::2]
        for span, count in zip((axes.get_xlim(), axes.get_ylim()), pixels.shape[1::-1], strict=True)
    )
    places = np.stack(np.meshgrid(xs[::3], ys[::3]), axis=-1)
    winners = user.state.analysis.model.predict(places.reshape(-1, 2)).reshape(places.shape[:2])
    tinted = 0
    for code, tint in enumerate(user.state.theme.tints(scene.data)):
        own = (pixels[::3, ::3] == np.multiply(to_rgb(tint), 255).round()).all(axis=2)
        assert (winners[own] == code).all()
        tinted += own.mean()
    assert tinted > 0.85


@pytest.mark.parametrize("size", [200, 30_000])
def test_regions_are_exact_after_every_kind_of_change(start, size):
    user = start(moons(size))
    user.menu("show_points")
    check_every_tinted_pixel(user)
    user.keys("Left", "Left")
    user.wheel(5, 4, 2)
    user.pixels()
    user.drag((5, 4), (6, 5), button=MIDDLE)
    user.pixels()
    user.choose("metric", "Manhattan")
    user.window.resize(1100, 700)
    user.qtbot.wait(1)
    check_every_tinted_pixel(user)


def test_regions_follow_a_dragged_point(user):
    user.part("k_box").setValue(1)
    user.settle()
    blue, orange = user.state.theme.tints(user.scene.data)
    assert user.colour_at(3.5, 2) == blue
    with user.dragging((0.3, 3.5)) as move:
        move((3, 2))
        user.settle()
        assert user.colour_at(3.5, 2) == orange


def test_tied_areas_are_hatched_and_shading_is_an_option(user):
    def colours():
        user.settle()
        spot = user.spot(-1.5, 0)
        return len(np.unique(user.pixels()[spot.y(), spot.x() : spot.x() + 20], axis=0))

    assert colours() == 1
    plain = user.colour_at(-1.5, 0)
    user.menu("show_shading")
    assert colours() == 1 and user.colour_at(-1.5, 0) != plain
    user.keys("Left")
    assert colours() == 2


def test_voronoi_is_offered_for_euclidean_distance_only(user):
    user.menu("show_regions")
    user.menu("clear_queries")
    # Half way between the two points of A, where no other point is nearer.
    on_the_border = 2.05, 1.15
    assert user.colour_at(*on_the_border) == "#ffffff"
    user.keys("V")
    user.settle()
    spot = user.spot(*on_the_border)
    assert (user.pixels()[spot.y() - 2 : spot.y() + 3, spot.x()] < 230).any()
    user.choose("metric", "Chebyshev")
    assert not user.action("show_voronoi").isEnabled()


def test_a_click_is_answered_and_closing_is_clean_while_work_is_under_way(start):
    user = start(moons(300_000))
    user.window.grab()
    assert not user.state.scheduler.is_idle
    user.click(5, 4)
    assert user.verdict.startswith(user.scene.data.names[user.brute_force().winner])
    user.keys("Ctrl+Z")
    assert user.window.close() and user.state.scheduler.is_idle


def test_the_error_curve_can_be_stopped_and_resumed(start):
    user = start(moons(300_000).overridden(k=3000))
    user.qtbot.waitUntil(user.part("stop_work").isVisible, timeout=120_000)
    user.press("stop_work")
    user.settle()
    user.press("resume_work")
    user.window.grab()
    assert not user.state.scheduler.is_idle


def test_undo_forgets_its_oldest_steps_beyond_its_memory(start, monkeypatch):
    user = start(moons(1000))
    monkeypatch.setattr(document, "UNDO_BYTES", 5.5 * user.scene.data.points.nbytes)
    user.keys("P")
    for step in range(20):
        user.click(3 + step / 4, 4)
    user.keys(*["Ctrl+Z"] * 20)
    assert len(user.scene.data) == 1015 and user.window.isWindowModified()
