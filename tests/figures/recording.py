"""What a layer draws, written down in the data's own units instead of being painted."""

from types import SimpleNamespace

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from knn_gui.figures.pen import Pen
from knn_gui.figures.picture import Picture
from knn_gui.figures.plot import Plot
from knn_gui.scene.analysis import Analysis


class RecordingPen(Pen):
    """Each stroke has its `kind`, its `places`, and the rest of its call by name."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.strokes = []

    def markers(self, places, outline, radius, fill, edge=None, width=0.0, opacity=1.0):
        style = {"outline": outline, "radius": radius, "fill": fill, "edge": edge}
        self._record("markers", places, **style, opacity=opacity)

    def path(self, path, *, fill=None, edge=None, dashes=(), **style):
        self._record("path", path.vertices, fill=fill, edge=edge, dashed=bool(dashes))

    def segments(self, ends, colour, width, opacity=1.0):
        self._record("segments", ends.reshape(-1, 2), edge=colour)

    def text(self, place, text, *style, **more_style):
        self._record("text", [place], text=text)

    def drawn(self, kind, **style):
        return [
            stroke
            for stroke in self.strokes
            if stroke.kind == kind and all(getattr(stroke, n) == v for n, v in style.items())
        ]

    def places(self, kind, **style):
        """Of all the strokes of one kind and style."""
        return np.vstack([np.empty((0, 2)), *(each.places for each in self.drawn(kind, **style))])

    def _record(self, kind, pixels, **style):
        places = self.axes.transData.inverted().transform(np.reshape(pixels, (-1, 2)))
        self.strokes.append(SimpleNamespace(kind=kind, places=places, **style))


def recorded(scene, painter):
    """The pen with which one layer has drawn the scene."""
    figure, picture = Figure((7, 6), 100), Picture(Analysis(scene))
    axes = figure.add_axes((0, 0, 1, 1))
    Plot(axes, picture).look_at(picture.analysis.fitted_view())
    pen = RecordingPen(FigureCanvasAgg(figure).get_renderer(), axes, 1.0)
    painter(pen, picture)
    return pen


def as_set(places):
    return {tuple(place) for place in np.round(places, 6).tolist()}
