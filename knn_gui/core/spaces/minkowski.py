"""Minkowski distance, of which Manhattan, Euclidean and Chebyshev distance are cases.

Raise each feature's difference to a power (`term`), add the terms up (`joined`), and take the
`root`. Manhattan is power 1 and Euclidean is power 2. Chebyshev is the limit at infinity, where
only the largest difference counts.

Those three rules take numbers or arrays alike, and the region kernel compiles them as they stand.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from knn_gui.core.arrays import Flags, Floats
from knn_gui.core.knn import as_near
from knn_gui.core.scaling import Scaler
from knn_gui.core.spaces.space import Operation, Space, shares_of
from knn_gui.messages import N_, _
from knn_gui.messages.numbers import exact_text

FEW_FEATURES = 8
"""Up to here NumPy is quicker feature by feature than point by point."""


def term(difference: Any, power: float) -> Any:
    """What one feature's difference adds to the total."""
    if power == 2:
        return difference * difference
    size = abs(difference)
    if power == 1 or power == math.inf:
        return size
    if power == 3:  # The default p, at a tenth of the cost of a general power.
        return size * size * size
    return size**power


def joined(total: Any, addition: Any, power: float) -> Any:
    """The total after one more feature's term."""
    return np.maximum(total, addition) if power == math.inf else total + addition


def root(total: Any, power: float) -> Any:
    """The distance that a total of terms stands for."""
    if power == 2:
        return np.sqrt(total)
    if power == 1 or power == math.inf:
        return total
    return total ** (1 / power)


def lengths(differences: Floats, power: float) -> Floats:
    """The distance that each row of scaled differences spans.

    >>> [float(lengths(np.array([3.0, -4.0]), power)) for power in (1, 2, math.inf)]
    [7.0, 5.0, 4.0]
    """
    terms = term(differences, power)
    distances: Floats = root(terms.max(axis=-1) if power == math.inf else terms.sum(axis=-1), power)
    return distances


class Minkowski(Space):
    title, phrase = N_("Minkowski"), N_("Minkowski distance, p = {p:g}")
    fixed_power: float | None = None
    power: float

    def __init__(self, points: Floats, scaler: Scaler, p: float) -> None:
        super().__init__(points, scaler, p)
        self.power = self.fixed_power or p

    def distances(self, queries: Floats, points: Floats) -> Floats:
        divisor, power = self.scaler.divisor, self.power
        scaled = (divisor != 1).any()
        if len(divisor) > FEW_FEATURES:
            differences = queries[:, None, :] - points
            if scaled:
                differences /= divisor
            return lengths(differences, power)
        total = None
        for feature, unit in enumerate(divisor):
            difference = queries[:, feature, None] - points[..., feature]
            if scaled:
                difference /= unit
            addition = term(difference, power)
            total = addition if total is None else joined(total, addition, power)
        distances: Floats = root(total, power)
        return distances

    def feature_parts(self, query: Floats, points: Floats) -> Floats:
        sizes = np.abs(query - points) / self.scaler.divisor
        largest = sizes.max(axis=1, keepdims=True)
        if self.power == math.inf:
            return shares_of(1.0 * (as_near(largest, sizes) & (sizes > 0)))
        return shares_of(term(sizes / np.where(largest > 0, largest, 1), self.power))

    def operations(self, query: Floats, points: Floats) -> list[Operation]:
        subtract = self.subtraction(query, points)
        terms, every = term(subtract.values, self.power), np.ones(points.shape, bool)
        return [subtract, self._raise(terms, every), *self._combine(terms, every)]

    def _raise(self, terms: Floats, every: Flags) -> Operation:
        power = self.power
        if power == 2:
            title, code, header = _("Square"), "squares = diff ** 2", "Δ{}²"
            sentence = _("Square each difference, so that its sign no longer matters.")
        elif power in (1, math.inf):
            title, code, header = _("Drop the signs"), "sizes = np.abs(diff)", "|Δ{}|"
            sentence = _("Take the absolute value of each difference: only its size matters.")
        else:
            title, code = _("Raise to the power p"), f"powers = np.abs(diff) ** {exact_text(power)}"
            sentence = _("Raise the size of each difference to the power {p:g}.").format(p=power)
            header = "|Δ{}|³" if power == 3 else "|Δ{}|ᵖ"
        return Operation("power", title, sentence, code, terms, header, every)

    def _combine(self, terms: Floats, used: Flags) -> Iterator[Operation]:
        power, title, totals = self.power, _("Sum"), terms.sum(axis=1)
        if power == math.inf:
            title, code = _("Take the largest"), "distances = sizes.max(axis=1)"
            sentence = _("Keep only the largest in each row: that is the Chebyshev distance.")
            totals = terms.max(axis=1)
            used = terms == totals[:, None]
        elif power == 1:
            code = "distances = sizes.sum(axis=1)"
            sentence = _("Add up each row: that is the Manhattan distance.")
        elif power == 2:
            code = "sums = squares.sum(axis=1)"
            sentence = _("Add up the squares in each row, to get one number for each point.")
        else:
            code = "sums = powers.sum(axis=1)"
            sentence = _("Add up the powers in each row, to get one number for each point.")
        yield Operation("combine", title, sentence, code, totals, _("sum"), used)
        if power in (1, math.inf):
            return
        if power == 2:
            code = "distances = sums ** 0.5"
            sentence = _("The square root of each sum is the Euclidean distance: a straight line.")
        else:
            code = f"distances = sums ** (1 / {exact_text(power)})"
            sentence = _("Each sum to the power 1 / {p:g} is the Minkowski distance.")
        yield Operation(
            "root", _("Take the root"), sentence.format(p=power), code, root(totals, power)
        )


class Euclidean(Minkowski):
    title, phrase, fixed_power = N_("Euclidean"), N_("Euclidean distance"), 2.0


class Manhattan(Minkowski):
    title, phrase, fixed_power = N_("Manhattan"), N_("Manhattan distance"), 1.0


class Chebyshev(Minkowski):
    title, phrase, fixed_power = N_("Chebyshev"), N_("Chebyshev distance"), math.inf
