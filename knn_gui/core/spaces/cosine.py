"""Cosine distance: 1 - cos of the angle between two rows, seen from the origin after scaling.

It is worked out as half the squared distance between rows of length 1. That is the same number,
without the cancellation that 1 - cos suffers at small angles.
"""

import math

import numpy as np

from knn_gui.core.arrays import Flags, Floats
from knn_gui.core.scaling import Scaler
from knn_gui.core.spaces.space import ENDLESS, Mapped, Operation, shares_of
from knn_gui.messages import N_, _
from knn_gui.messages.numbers import coordinates

SAME_DIRECTION = 1e-24
"""A distance below this is rounding, and counts as 0."""
_THINNEST_WEDGE = 1e-7


def unit_rows(rows: Floats) -> Floats:
    """Each row divided by its length. A row of zeros stays as it is."""
    # Dividing by the largest value first gives multiples of one row the very same digits.
    largest = np.abs(rows).max(axis=-1, keepdims=True)
    rows = rows / np.where(largest > 0, largest, 1)
    return np.asarray(rows / np.sqrt(np.maximum((rows * rows).sum(axis=-1, keepdims=True), 1)))


class Cosine(Mapped):
    """
    >>> from knn_gui.core.scaling import Scaling
    >>> points = np.array([[3.0, 3.0], [-1.0, 1.0], [0.0, 0.0]])
    >>> space = Cosine(points, Scaler.fit(points, Scaling.NONE), 0)
    >>> space.distances(np.array([[2.0, 2.0]]), points).round(9).tolist()
    [[0.0, 1.0, 1.0]]
    """

    title, phrase = N_("Cosine"), N_("cosine distance")

    def __init__(self, points: Floats, scaler: Scaler, p: float) -> None:
        super().__init__(points, scaler, p)
        self._points = points

    def places(self, rows: Floats) -> Floats:
        return unit_rows(self.scaler.transform(rows)) * self._has_direction(rows)[..., None]

    def _has_direction(self, rows: Floats) -> Flags:
        """By hand, a row at the mean has z-scores of 0. It must not take one from rounding."""
        return np.asarray((abs(rows - self.scaler.shift) > self.scaler.noise).any(axis=-1))

    def least_distance(self, lengths: Floats, queries: Floats) -> Floats:
        distances = np.maximum(lengths - 1e-15, 0) ** 2 / 2
        return np.where(distances < 2 * SAME_DIRECTION, 0, distances)

    def distances(self, queries: Floats, points: Floats) -> Floats:
        ours, theirs = self.places(queries)[:, None, :], self.places(points)
        distances = ((ours - theirs) ** 2).sum(axis=-1) / 2
        distances[distances < SAME_DIRECTION] = 0
        return np.where(ours.any(axis=-1) & theirs.any(axis=-1), distances, 1.0)

    def feature_parts(self, query: Floats, points: Floats) -> Floats:
        return shares_of((self.places(query) - self.places(points)) ** 2)

    def operations(self, query: Floats, points: Floats) -> list[Operation]:
        ours, theirs = self.places(self.scaler.within_range(query)), self.places(points)
        distances = self.distances(self.scaler.within_range(query)[None], points)[0]
        dividing = [
            "lengths = np.linalg.norm(X, axis=1)",
            "length = np.linalg.norm(query)",
            "unit = query / length",
            "units = X / lengths[:, None]",
        ]
        halving = ["distances = squares.sum(axis=1) / 2"]
        if not distances.all():
            halving.append(f"distances[distances < {SAME_DIRECTION:g}] = 0")
        if not (ours.any() and self._has_direction(self._points).all()):
            is_zero = "< 1e-12" if np.any(self.scaler.noise) else "== 0"
            dividing[2:] = [
                f"zeros = (lengths {is_zero}) | (length {is_zero})",
                "unit = query / (length or 1)",
                "units = X / np.where(lengths, lengths, 1)[:, None]",
            ]
            halving += ["# " + _("A row of zeros has no direction."), "distances[zeros] = 1"]
        shorten = _("Divide each point, and the query, by its length: only its direction is left.")
        subtract = _("Subtract every point from the query {query}, feature by feature.")
        square = _("Square each difference, so that its sign no longer matters.")
        halve = _("Half the sum of each row is 1 − cos of the angle: the cosine distance.")
        return [
            Operation("unit", _("Make length 1"), shorten, "\n".join(dividing), theirs, "{}/‖·‖"),
            Operation(
                "subtract",
                _("Subtract"),
                subtract.format(query=coordinates(ours)),
                "diff = unit - units",
                ours - theirs,
                "Δ{}",
            ),
            Operation(
                "power", _("Square"), square, "squares = diff ** 2", (ours - theirs) ** 2, "Δ{}²"
            ),
            Operation("combine", _("Halve the sum"), halve, "\n".join(halving), distances),
        ]

    def outline(self, centre: Floats, radius: float, directions: Floats, corners: int) -> Floats:
        """Where a plane meets a cone: a wedge if it holds the origin, and else a conic section."""
        query = self.scaler.transform(centre)
        towards = self.places(centre)
        frame, sides = np.linalg.qr((directions / self.scaler.divisor).T)
        if radius >= 2 or not towards.any() or len(frame.T) < len(directions):
            return np.empty((0, len(directions)))
        angle = max(2 * math.asin(math.sqrt(radius / 2)), _THINNEST_WEDGE)
        outwards = towards @ frame
        rays = np.array([[-1.0], [1.0]]) if len(outwards) == 1 else _rays(outwards, angle, corners)
        along = rays @ outwards
        aside = np.linalg.norm(rays @ frame.T - along[:, None] * towards, axis=1)
        # By the law of sines. A ray that never turns so far from the query has no end.
        turning = aside * math.cos(angle) - along * math.sin(angle)
        reach = math.sin(angle) / np.maximum(turning, math.sin(angle) / ENDLESS)
        return np.asarray((rays * reach[:, None] * (query @ towards)) @ np.linalg.pinv(sides).T)


def _rays(outwards: Floats, angle: float, corners: int) -> Floats:
    """Directions round a circle. They include the two that run along the cone, and straight in."""
    lean = float(np.hypot(*outwards))
    endless = math.acos(np.clip(math.cos(angle) / lean, -1, 1)) if lean > 0 else 0.0
    ending = np.linspace(endless, 2 * np.pi - endless, corners + 1)
    turns = np.append(ending, np.linspace(-endless, endless, 9)) + math.atan2(*outwards[::-1])
    return np.column_stack([np.cos(turns), np.sin(turns)])
