"""The chart of error against k. It draws its own scales, so that it can follow a drag."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from matplotlib.path import Path
from numpy.typing import ArrayLike

from knn_gui.core.arrays import Floats
from knn_gui.core.evaluation import Evaluation
from knn_gui.figures.legend import LegendEntry, draw_key, key_lines, line_symbol, marker_symbol
from knn_gui.figures.markers import RING
from knn_gui.figures.pen import Pen
from knn_gui.figures.picture import Picture
from knn_gui.figures.theme import BAYES_DASHES, Theme
from knn_gui.messages import _
from knn_gui.scene.generated.true_error import TrueError, curve_truth_job
from knn_gui.scene.k_scale import KScale
from knn_gui.scene.scene import Layer
from knn_gui.scene.wording import plan_phrase, untested_note

_SIZE = 8.0
_MARGINS = np.array([(27.0, 14.0), (-13.0, -19.0)])
"""From the corners of the Axes in to those of the chart."""
_TOP_PERCENTS = (2, 5, 10, 20, 30, 40, 60, 80)
"""Few choices keep the scale from flickering during a drag."""
_PERCENT_STEPS = (1, 2, 5, 10, 20, 25, 50)
_LEVEL_SPACING = 15.0
_TRAINING_DASHES, _LIMIT_DASHES = (3.0, 2.0), (1.0, 2.0)
_TRUE_WIDTH = 2.2
_KEY_INDENT, _KEY_LINE, _INVERSE_NAME_ROOM = 4.0, 11.0, 8.0


class Curves(NamedTuple):
    tested: Evaluation
    true: TrueError | None
    """Where it is on show, and known."""


@dataclass(frozen=True)
class Chart:
    """Where k and error rates fall, in pixels."""

    left: float
    bottom: float
    right: float
    top: float
    scale: KScale
    percents: range

    @classmethod
    def of(cls, pen: Pen, picture: Picture, curves: Curves) -> Self:
        tested, true = curves
        rates = [tested.error_rates + tested.standard_errors, tested.training_error_rates]
        rates += [true.error_rates] if true else []
        highest = max(each.max() for each in rates if each is not None)
        highest = max(highest, _twice_the_floor(picture, curves) or 0)
        top = next((top for top in _TOP_PERCENTS if top >= 100 * highest), 100)
        (x0, y0), (x1, y1) = pen.corners + _MARGINS * pen.unit
        y1 -= (len(_key(pen, picture)) - 1) * _KEY_LINE * pen.unit
        is_inverse = picture.scene.k_axis.inverse
        x1 -= is_inverse * _INVERSE_NAME_ROOM * pen.unit
        levels = min(max((y1 - y0) / (_LEVEL_SPACING * pen.unit), 2), 6)
        step = next(
            (step for step in _PERCENT_STEPS if top % step == 0 and top / step <= levels), top
        )
        scale = KScale(int(tested.ks[0]), int(tested.ks[-1]), is_inverse)
        return cls(x0, y0, x1, y1, scale, range(0, top + 1, step))

    def x(self, ks: ArrayLike) -> Floats:
        return self.left + self.scale.positions(ks) * (self.right - self.left)

    def y(self, rates: ArrayLike) -> Floats:
        shares = np.clip(np.asarray(rates, dtype=np.float64) * 100 / self.percents[-1], 0, 1)
        return self.bottom + shares * (self.top - self.bottom)

    def k_at(self, x: float) -> int:
        return self.scale.k_at((x - self.left) / (self.right - self.left))

    def level(self, rate: float) -> Path:
        return Path([(x, float(self.y(rate))) for x in (self.left, self.right)])


def curves_of(picture: Picture) -> Curves | None:
    analysis = picture.analysis
    tested = picture.fetch(analysis.curve_job()) if analysis.testable_k else None
    if tested is None:
        return None
    is_true_shown = picture.scene.shows(Layer.TRUTH)
    return Curves(tested, picture.fetch(curve_truth_job(analysis)) if is_true_shown else None)


def draw_curve(pen: Pen, picture: Picture) -> None:
    """Fills the whole of an Axes whose own frame and ticks are off."""
    curves = curves_of(picture)
    if curves is None:
        waiting = _("Measuring…") if picture.analysis.testable_k else untested_note(picture.scene)
        pen.text(pen.corners.mean(axis=0), waiting, _SIZE, picture.theme.muted)
        return
    chart = Chart.of(pen, picture, curves)
    draw_scales(pen, picture, chart)
    draw_rates(pen, picture.theme, chart, curves)
    draw_marks(pen, picture, chart, curves)


def draw_marks(pen: Pen, picture: Picture, chart: Chart, curves: Curves) -> None:
    """What follows k: its line, and at k = 1 the limit that Cover and Hart proved."""
    scene, theme = picture.scene, picture.theme
    ks = {settings.k: theme.rule for settings in scene.other_panes} | {
        scene.settings.k: theme.accent
    }
    for k, colour in ks.items():
        if chart.scale.first <= (k := min(k, picture.analysis.testable_k)) <= chart.scale.last:
            x = float(chart.x(k))
            pen.segments(np.array([[(x, chart.bottom), (x, chart.top)]]), colour, 1.2)
    if limit := _twice_the_floor(picture, curves):
        pen.path(chart.level(limit), edge=theme.truth, width=0.8, dashes=_LIMIT_DASHES)
        side = float(chart.scale.inverse)
        x = chart.left + (0.04 + 0.92 * side) * (chart.right - chart.left)
        place, name = (x, float(chart.y(limit)) + 5.5 * pen.unit), _("twice the Bayes error")
        pen.text(place, name, _SIZE - 0.5, theme.truth, align=side, halo=theme.paper)


def draw_rates(pen: Pen, theme: Theme, chart: Chart, curves: Curves) -> None:
    curve, true = curves
    xs, ys = chart.x(curve.ks), chart.y(curve.error_rates)
    above, below = (chart.y(curve.error_rates + way * curve.standard_errors) for way in (1, -1))
    band = np.column_stack([np.append(xs, xs[::-1]), np.append(above, below[::-1])])
    pen.path(Path(band), fill=theme.muted, opacity=0.18)
    if curve.training_error_rates is not None:
        training = Path(np.column_stack([xs, chart.y(curve.training_error_rates)]))
        pen.path(training, edge=theme.muted, width=1.0, dashes=_TRAINING_DASHES)
    if true:
        pen.path(chart.level(true.bayes_error), edge=theme.truth, width=1.1, dashes=BAYES_DASHES)
        # An older result, which stands in for a moment, may be of another range.
        seen = (true.ks >= curve.ks[0]) & (true.ks <= curve.ks[-1])
        line = np.column_stack([chart.x(true.ks[seen]), chart.y(true.error_rates[seen])])
        pen.path(Path(line), edge=theme.truth, width=_TRUE_WIDTH)
    line = np.column_stack([xs, ys])
    pen.path(Path(line), edge=theme.ink, width=1.3)

    # Every k that shares the lowest error is marked: none of them is the one best k.
    pen.markers(line[curve.errors == curve.errors.min()], RING, 2.3, theme.paper, theme.ink, 1.0)


def draw_scales(pen: Pen, picture: Picture, chart: Chart) -> None:
    theme, (left, _bottom, _right, top) = picture.theme, pen.corners.flat
    for number, entries in enumerate(_key(pen, picture)):
        y = top - (7 + number * _KEY_LINE) * pen.unit
        draw_key(pen, theme, entries, left + _KEY_INDENT * pen.unit, y)
    levels = chart.y(np.array(chart.percents) / 100).round() + 0.5
    rules = np.array([[(chart.left, y), (chart.right, y)] for y in levels])
    pen.segments(rules, theme.rule, 0.5)
    for percent, y in zip(chart.percents, levels, strict=True):
        pen.text((chart.left - 3 * pen.unit, y), f"{percent}%", _SIZE - 0.5, theme.muted, align=1)
    line = chart.bottom - 8 * pen.unit
    gap = (19 if chart.scale.inverse else 26) * pen.unit
    for k, label in chart.scale.ticks(gap / max(chart.right - chart.left, 1)).items():
        pen.text((float(chart.x(k)), line), label, _SIZE - 0.5, theme.muted)
    name, place = "1/k" if chart.scale.inverse else "k", (chart.right + 5 * pen.unit, chart.bottom)
    pen.text(place, name, _SIZE, theme.ink, bold=True, align=0)


def _twice_the_floor(picture: Picture, curves: Curves) -> float | None:
    """What the error at k = 1 stays under, once there are points enough."""
    is_at_one = picture.scene.settings.k == curves.tested.ks[0] == 1
    limit = 2 * curves.true.bayes_error if curves.true and is_at_one else 0
    return limit if 0.01 < limit < 0.9 else None


def _key(pen: Pen, picture: Picture) -> list[list[LegendEntry]]:
    theme = picture.theme
    entries = [
        LegendEntry(plan_phrase(picture.scene.plan), line_symbol(theme.ink, 1.3)),
        LegendEntry(_("training"), line_symbol(theme.muted, 1.0, _TRAINING_DASHES)),
        LegendEntry(_("lowest"), marker_symbol(RING, 2.3, theme.paper, theme.ink, 1.0)),
    ]
    if picture.scene.shows(Layer.TRUTH):
        entries += [
            LegendEntry(_("true error"), line_symbol(theme.truth, _TRUE_WIDTH)),
            LegendEntry(_("Bayes error"), line_symbol(theme.truth, 1.1, BAYES_DASHES)),
        ]
    return key_lines(pen, entries, np.ptp(pen.corners[:, 0]) - _KEY_INDENT * pen.unit)
