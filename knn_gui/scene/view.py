"""The part of the plane that a picture shows."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.core.limits import MAX_VALUE

Span = tuple[float, float]

STRIP: Span = (-1.0, 1.0)
"""The made-up vertical span of a picture of one feature."""

_MARGIN = 0.07
_MOST_GROWTH = 2.0
_MOST_LOPSIDED = 8.0
"""Data that is this many times longer than wide is no use on equal axes."""
_FINEST = 1e-10
"""The narrowest span beside its own offset in which pixels still differ in float64."""


@dataclass(frozen=True)
class View:
    """A rectangle that must be in sight, in the data's own units."""

    x: Span
    y: Span
    unit_ratio: float | None = 1.0
    """How many units of y are drawn as long as one of x. None stretches both to fill."""

    @classmethod
    def around(cls, places: Floats, divisors: Floats) -> Self:
        """A view of all `places` (one or two columns), true to distance where that is useful."""
        spans = [_padded(column) for column in places.T]
        if len(spans) == 1:
            return cls(spans[0], STRIP, None)
        # Plain floats overflow without a warning.
        across, up = divisors.tolist()
        width, height = np.ptp(places, axis=0).tolist() if len(places) else (0, 0)
        width, height = width / across, height / up
        # A few points that happen to lie near a line say nothing about the units.
        stretch = 0 < min(width, height) < max(width, height) / _MOST_LOPSIDED and (
            len(places) > 5 or max(width, height) > 100 * min(width, height)
        )
        return cls(spans[0], spans[1], None if stretch else up / across).drawable()

    def drawable(self) -> Self:
        """This view, stretched if its units are so unlike that no plot could be true to them."""
        square = self.filling(1, 1) if 1e-100 < (self.unit_ratio or 0) < 1e100 else None
        is_true = square and is_drawable(square.x) and is_drawable(square.y)
        return self if is_true else replace(self, unit_ratio=None)

    def including(self, centre: Floats, reach: Floats) -> Self:
        """This view with a box around `centre` in sight too, unless that would dwarf the rest."""
        spans = [self.x, self.y]
        for axis, (middle, half) in enumerate(zip(centre, reach * 1.06, strict=True)):
            low, high = spans[axis]
            spans[axis] = float(min(low, middle - half)), float(max(high, middle + half))
        room_x, room_y = _length(self.x), _length(self.y)
        if self.unit_ratio is not None:
            room_x = max(room_x, room_y / self.unit_ratio)
            room_y = room_x * self.unit_ratio
        if _length(spans[0]) > _MOST_GROWTH * room_x or _length(spans[1]) > _MOST_GROWTH * room_y:
            return self
        return replace(self, x=spans[0], y=spans[1])

    def filling(self, width: float, height: float) -> Self:
        """This view, widened one way to fill a plot of the given size."""
        if self.unit_ratio is None or width <= 0 or height <= 0:
            return self
        excess = _length(self.y) / self.unit_ratio / height / (_length(self.x) / width)
        if excess > 1:
            return replace(self, x=_scaled(self.x, excess, sum(self.x) / 2))
        return replace(self, y=_scaled(self.y, 1 / excess, sum(self.y) / 2))

    def panned(self, dx: float, dy: float) -> Self:
        x, y = (self.x[0] + dx, self.x[1] + dx), (self.y[0] + dy, self.y[1] + dy)
        return self._moved_to(x, y)

    def zoomed(self, factor: float, x: float, y: float) -> Self:
        """This view magnified about a place that stays where it is."""
        return self._moved_to(_scaled(self.x, 1 / factor, x), _scaled(self.y, 1 / factor, y))

    def stretched(self, across: float, up: float) -> Self:
        """The view of the same places, once their coordinates are multiplied."""
        return self._moved_to(_scaled(self.x, across, 0), _scaled(self.y, up, 0))

    def _moved_to(self, x: Span, y: Span) -> Self:
        return replace(self, x=x, y=y) if is_drawable(x) and is_drawable(y) else self


def is_drawable(span: Span) -> bool:
    """Whether a span ascends, is not absurdly far out, and is wide enough to have pixels."""
    reach = max(abs(span[0]), abs(span[1]))
    return reach <= MAX_VALUE**2 and _length(span) >= max(reach * _FINEST, 1e-100) / 2


def _length(span: Span) -> float:
    return span[1] - span[0]


def _scaled(span: Span, factor: float, fixed: float) -> Span:
    return fixed + (span[0] - fixed) * factor, fixed + (span[1] - fixed) * factor


def _padded(values: Floats) -> Span:
    if len(values) == 0:
        return 0.0, 10.0
    low, high = float(values.min()), float(values.max())
    margin = max((high - low) * _MARGIN or 1.0, abs(low) * _FINEST, 1e-100)
    return low - margin, high + margin
