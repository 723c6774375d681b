"""Round numbers along an axis, written in full, with room for each."""

import math
from typing import NamedTuple

from matplotlib.ticker import MaxNLocator

from knn_gui.figures.export.layout.sheet import TextStyle
from knn_gui.figures.plot import TICK_SIZE
from knn_gui.scene.view import Span

TICK = TextStyle(TICK_SIZE, muted=True)

_LEAST_PITCH = 34.0
_LEAST_GAP = 14.0
_MOST_OVERHANG = 4.0


class Ticks(NamedTuple):
    values: list[float]
    labels: list[str]

    @property
    def widest(self) -> float:
        return max(map(TICK.width, self.labels), default=0.0)


def ticks_along(span: Span, length: float, *, level: bool) -> Ticks:
    """Labels on a `level` axis stand side by side, and may not hang over its ends.

    >>> ticks_along((-0.3, 0.5), 200, level=True).labels
    ['−0.2', '0.0', '0.2', '0.4']
    """
    low, high = span
    per_unit = length / (high - low)
    for bins in range(min(max(int(length / _LEAST_PITCH), 2), 10), 0, -1):
        locator = MaxNLocator(bins, steps=[1, 2, 5, 10], min_n_ticks=min(bins, 2))
        # Counting from a round number nearby keeps the steps even at any offset and in any unit.
        decade = 10.0 ** math.ceil(math.log10(high - low))
        origin = math.floor(low / decade) * decade
        shares = locator.tick_values((low - origin) / decade, (high - origin) / decade)
        values, step = [origin + s * decade for s in shares], (shares[1] - shares[0]) * decade
        labels = [_label(value, step, max(abs(low), abs(high))) for value in values]
        if not level or Ticks(values, labels).widest + _LEAST_GAP <= step * per_unit:
            break
    kept = [
        (value, label)
        for value, label in zip(values, labels, strict=True)
        if min(value - low, high - value) * per_unit
        >= (max(TICK.width(label) / 2 - _MOST_OVERHANG, 0) if level else 0)
    ]
    return Ticks([value for value, _label in kept], [label for _value, label in kept])


def _label(value: float, step: float, largest: float) -> str:
    decade = math.floor(math.log10(step) + 1e-6)
    if -7 < decade < 7 or largest / step > 1e5:
        text = f"{value:z.{max(-decade, 0)}f}"
    else:
        text = f"{round(value / step) * step:z.6g}"
    return text.replace("-", "−")
