"""The chart of error against k. It draws its own scales, so that it can follow a drag."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from matplotlib.path import Path
from numpy.typing import ArrayLike

from knn_gui.core.arrays import Floats
from knn_gui.core.evaluation import Evaluation
from knn_gui.figures.legend import LegendEntry, draw_key, line_symbol, marker_symbol
from knn_gui.figures.markers import RING
from knn_gui.figures.pen import Pen
from knn_gui.figures.picture import Picture
from knn_gui.figures.theme import Theme
from knn_gui.messages import _
from knn_gui.scene.k_scale import k_at, k_position, k_ticks
from knn_gui.scene.wording import plan_phrase, untested_note

_SIZE = 8.0
_MARGINS = np.array([(27.0, 14.0), (-13.0, -19.0)])
"""From the corners of the Axes in to those of the chart."""
_TOP_PERCENTS = (2, 5, 10, 20, 30, 40, 60, 80)
"""Few choices keep the scale from flickering during a drag."""
_PERCENT_STEPS = (1, 2, 5, 10, 20, 25, 50)
_LEVEL_SPACING = 15.0
_TRAINING_DASHES = (3.0, 2.0)


@dataclass(frozen=True)
class Chart:
    """Where k and error rates fall, in pixels."""

    left: float
    bottom: float
    right: float
    top: float
    last_k: int
    percents: range

    @classmethod
    def of(cls, corners: Floats, unit: float, curve: Evaluation) -> Self:
        training = 0 if curve.training_error_rates is None else curve.training_error_rates.max()
        highest = 100 * max((curve.error_rates + curve.standard_errors).max(), training)
        top = next((top for top in _TOP_PERCENTS if top >= highest), 100)
        (x0, y0), (x1, y1) = corners + _MARGINS * unit
        levels = min(max((y1 - y0) / (_LEVEL_SPACING * unit), 2), 6)
        step = next(
            (step for step in _PERCENT_STEPS if top % step == 0 and top / step <= levels), top
        )
        return cls(x0, y0, x1, y1, int(curve.ks[-1]), range(0, top + 1, step))

    def x(self, ks: ArrayLike) -> Floats:
        return self.left + k_position(ks, self.last_k) * (self.right - self.left)

    def y(self, rates: ArrayLike) -> Floats:
        shares = np.clip(np.asarray(rates, dtype=np.float64) * 100 / self.percents[-1], 0, 1)
        return self.bottom + shares * (self.top - self.bottom)

    def k_at(self, x: float) -> int:
        return int(k_at((x - self.left) / (self.right - self.left), self.last_k))


def curve_of(picture: Picture) -> Evaluation | None:
    analysis = picture.analysis
    return picture.fetch(analysis.curve_job()) if analysis.testable_k else None


def draw_curve(pen: Pen, picture: Picture) -> None:
    """Fills the whole of an Axes whose own frame and ticks are off."""
    curve = curve_of(picture)
    if curve is None:
        waiting = _("Measuring…") if picture.analysis.testable_k else untested_note(picture.scene)
        pen.text(pen.corners.mean(axis=0), waiting, _SIZE, picture.theme.muted)
        return
    chart = Chart.of(pen.corners, pen.unit, curve)
    draw_scales(pen, picture, chart)
    draw_rates(pen, picture.theme, chart, curve)
    draw_k_line(pen, picture, chart)


def draw_k_line(pen: Pen, picture: Picture, chart: Chart) -> None:
    x = float(chart.x(min(picture.scene.settings.k, chart.last_k)))
    pen.segments(np.array([[(x, chart.bottom), (x, chart.top)]]), picture.theme.accent, 1.2)


def draw_rates(pen: Pen, theme: Theme, chart: Chart, curve: Evaluation) -> None:
    xs, ys = chart.x(curve.ks), chart.y(curve.error_rates)
    above, below = (chart.y(curve.error_rates + way * curve.standard_errors) for way in (1, -1))
    band = np.column_stack([np.append(xs, xs[::-1]), np.append(above, below[::-1])])
    pen.path(Path(band), fill=theme.muted, opacity=0.18)
    if curve.training_error_rates is not None:
        training = Path(np.column_stack([xs, chart.y(curve.training_error_rates)]))
        pen.path(training, edge=theme.muted, width=1.0, dashes=_TRAINING_DASHES)
    line = np.column_stack([xs, ys])
    pen.path(Path(line), edge=theme.ink, width=1.3)

    # Every k that shares the lowest error is marked: none of them is the one best k.
    pen.markers(line[curve.errors == curve.errors.min()], RING, 2.3, theme.paper, theme.ink, 1.0)


def draw_scales(pen: Pen, picture: Picture, chart: Chart) -> None:
    theme = picture.theme
    _draw_key(pen, picture)
    levels = chart.y(np.array(chart.percents) / 100).round() + 0.5
    rules = np.array([[(chart.left, y), (chart.right, y)] for y in levels])
    pen.segments(rules, theme.rule, 0.5)
    for percent, y in zip(chart.percents, levels, strict=True):
        pen.text((chart.left - 3 * pen.unit, y), f"{percent}%", _SIZE - 0.5, theme.muted, align=1)
    line = chart.bottom - 8 * pen.unit
    ticks = k_ticks(chart.last_k, 26 * pen.unit / max(chart.right - chart.left, 1))
    for k, x in zip(ticks, chart.x(ticks), strict=True):
        pen.text((x, line), str(k), _SIZE - 0.5, theme.muted)
    pen.text((chart.right + 8 * pen.unit, chart.bottom), "k", _SIZE, theme.ink, bold=True)


def _draw_key(pen: Pen, picture: Picture) -> None:
    theme, (left, _bottom, _right, top) = picture.theme, pen.corners.flat
    entries = [
        LegendEntry(plan_phrase(picture.scene.plan), line_symbol(theme.ink, 1.3)),
        LegendEntry(_("training"), line_symbol(theme.muted, 1.0, _TRAINING_DASHES)),
        LegendEntry(_("lowest"), marker_symbol(RING, 2.3, theme.paper, theme.ink, 1.0)),
    ]
    draw_key(pen, theme, entries, left + 4 * pen.unit, top - 7 * pen.unit)
