from dataclasses import replace

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

from knn_gui.figures.pen import Pen
from knn_gui.figures.picture import Picture
from knn_gui.figures.plot import Plot
from knn_gui.files.sources import load
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.scene import Layer, Scene
from knn_gui.teaching.explain import explain

FOUR = load("sample:four-points")
WHITE = (255, 255, 255)


def drawn(scene):
    """The image, and a function that gives the colour at a place in the data's units."""
    figure = Figure((6, 6), 100)
    canvas, axes, analysis = FigureCanvasAgg(figure), figure.add_axes((0, 0, 1, 1)), Analysis(scene)
    axes.set_axis_off()
    Plot(axes, Picture(analysis)).look_at(analysis.fitted_view())
    canvas.draw()
    image = np.asarray(canvas.buffer_rgba())[::-1, :, :3]
    return image, lambda *place: tuple(
        image[tuple(axes.transData.transform(place).astype(int)[::-1])]
    )


def colour_of(code):
    return tuple(round(255 * channel) for channel in to_rgb(FOUR.data.classes[code].colour))


def test_every_step_has_its_own_picture_and_only_the_last_gives_the_answer():
    images = set()
    for step in range(10):
        image, colour_at = drawn(replace(FOUR, step=step))
        images.add(image.tobytes())
        assert colour_at(1.1, 0.33) == (colour_of(0) if step == 9 else WHITE)
        assert (colour_at(3, -1) == WHITE) == (step < 9)
    assert len(images) == 10
    np.testing.assert_array_equal(image, drawn(FOUR)[0])


@pytest.mark.parametrize(
    ("step", "texts"),
    [
        (0, ["(-0.1, 0.2)", "(1.0, -1.1)", "(0.1, -1.7)", "(0.8, -3.2)"]),
        (2, ["0.05", "2.21", "2.90", "10.88"]),
        (4, ["1", "2", "3", "4"]),
        (5, ["1", "2", "3"]),
        (7, ["+1", "+1"]),
    ],
)
def test_the_numbers_stand_beside_the_points(monkeypatch, step, texts):
    written = []
    monkeypatch.setattr(Pen, "text", lambda pen, place, text, *_, **__: written.append(text))
    drawn(replace(FOUR, step=step))
    assert written == texts


def test_ask_first_hides_the_steps_but_no_point():
    scene = replace(FOUR.overridden(queries=[(1.2, 0.1)]), concealed=True)
    image, colour_at = drawn(replace(scene, step=7))
    np.testing.assert_array_equal(image, drawn(scene)[0])
    assert colour_at(1.2, 0.1) == colour_of(0)


@pytest.mark.parametrize(
    ("size", "width", "options"),
    [
        (1, 2, {"k": 1, "scaling": "minmax"}),
        (30, 1, {"k": 8, "scaling": "zscore", "weights": "distance"}),
        (600, 5, {"k": 3, "metric": "chebyshev", "scaling": "minmax"}),
        (9000, 2, {"k": 400}),
    ],
)
def test_any_data_gets_a_picture_of_each_step(size, width, options):
    points = np.random.default_rng(0).normal(size=(size, width))
    scene = Scene.from_arrays(points, np.arange(size) % 3, queries=[[1.5] * width], **options)
    scene = replace(scene, layers=scene.layers - {Layer.REGIONS})
    bare = drawn(replace(scene, concealed=True))[0]
    for step in explain(Analysis(scene)):
        assert (drawn(replace(scene, step=step.index))[0] != bare).any()
