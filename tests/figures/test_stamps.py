import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from knn_gui.figures import stamps
from knn_gui.figures.markers import OUTLINES
from knn_gui.figures.pen import Pen
from knn_gui.messages import unwatched


@pytest.mark.parametrize("dpi", [96, 144, 192])
def test_stamped_markers_are_those_that_agg_draws_and_stop_at_the_frame(dpi):
    stamps.warm_up(unwatched)

    def drawn(pen_type):
        canvas = FigureCanvasAgg(Figure((4, 3), dpi))
        axes = canvas.figure.add_axes((0.25, 1 / 3, 0.5, 0.5))
        canvas.draw()
        pen, random = pen_type(canvas.get_renderer(), axes, 1.25), np.random.default_rng(0)
        for outline in OUTLINES.values():
            places = random.uniform(pen.corners[0] - 9, pen.corners[1] + 9, (12, 2))
            places[0] = 1e30, np.nan
            radius, opacity = random.uniform((1, 0.2), (6, 1))
            pen.markers(places, outline, radius, "#0072b2", "#ffeecc", 0.6, opacity)
        # Agg itself spills one pixel to the right and below.
        sheet = np.delete(np.array(canvas.buffer_rgba(), int), 3 * dpi, axis=1)
        return np.delete(sheet, 2 * dpi, axis=0)

    plain = drawn(Pen)
    assert (plain[..., 2] - plain[..., 0] > 50).sum() > 500
    assert abs(drawn(stamps.StampingPen) - plain).max() <= 5
