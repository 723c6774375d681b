"""The distribution of each shape in the plane. It depends on neither the size nor the seed."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from knn_gui.core.arrays import Floats, Rows
from knn_gui.scene.generated.forms import Chance, Curves, Discs, Form, Rings, Spots, Squares, polar
from knn_gui.scene.generated.recipe import Shape

_CENTRE = (5.0, 4.0)
_RADIUS = 4.0
"""Shapes are laid out within about 1 of the origin, then enlarged to suit a blank canvas."""
_RARE_SHARE = 0.1
_LEAST_BLUR = 1e-5
"""With no noise at all, a curve would have no density."""
_MIXTURE_SEED, _SPOTS = 3, 10


@dataclass(frozen=True)
class Distribution:
    shape: Shape
    noise: float
    classes: int

    @property
    def priors(self) -> Floats:
        """Each class's share of the points."""
        rare = self.classes - 1
        if self.shape is not Shape.IMBALANCED or rare == 0:
            return np.full(self.classes, 1 / self.classes)
        share = min(_RARE_SHARE, 0.4 / rare)
        return np.array([1 - share * rare, *[share] * rare])

    def codes(self, size: int) -> Rows:
        """Classes for so many points, in their shares. Each has a point if it can."""
        rows, rare = np.arange(size), self.classes - 1
        if self.shape is not Shape.IMBALANCED or rare == 0:
            return rows % self.classes
        each = max(1, round(size * self.priors.item(1)))
        return np.where((rows > 0) & (rows <= each * rare), 1 + (rows - 1) % rare, 0)

    def sample(self, codes: Rows, chance: Chance) -> Floats:
        """A change of noise alone moves each point along its own line."""
        form, blur = self._layout
        places = form.sample(codes, chance)
        places += self.noise * blur * chance.standard_normal((len(codes), 2))
        return np.asarray(places * _RADIUS + _CENTRE)

    def log_density(self, places: Floats, code: int) -> Floats:
        """Of the points of one class."""
        form, blur = self._layout
        blur = max(self.noise * blur, _LEAST_BLUR)
        return form.log_density((places - _CENTRE) / _RADIUS, code, blur) - 2 * math.log(_RADIUS)

    @cached_property
    def _layout(self) -> tuple[Form, float]:
        return _LAYOUTS[self.shape](self.classes)


# Each layout gives the figures, and the standard deviation that a noise of 1 adds to them.


def _blobs(classes: int) -> tuple[Form, float]:
    """Round clouds, packed like the cells of a honeycomb."""
    across, up = np.mgrid[-10:11, -10:11].reshape(2, -1)
    cells = np.column_stack([across + up / 2, up * math.sqrt(3) / 2])
    centres = cells[np.argsort(np.hypot(*(cells - (0.3, 0.1)).T))[:classes]]
    centres -= centres.mean(axis=0)
    gap = 1 / (np.hypot(*centres.T).max() + 0.5)
    return Discs(gap * centres, np.full(classes, 0.3 * gap)), 0.65 * gap


def _moons(classes: int) -> tuple[Form, float]:
    """Pairs of half circles that hook into each other, set out in rows."""
    pairs = (classes + 1) // 2
    columns = math.ceil(math.sqrt(pairs * 0.75))
    rows = math.ceil(pairs / columns)
    scale = 0.75 / max(columns, rows * 0.8)

    def trace(codes: Rows, shares: Floats) -> Floats:
        row, column = np.divmod(codes // 2, columns)
        places = polar(1.0, math.pi * shares) - (0.5, 0.25)
        places[codes % 2 == 1] *= -1
        places += np.column_stack([column - (columns - 1) / 2, (rows - 1) / 2 - row]) * (3.5, 2.2)
        return places * scale

    return Curves(trace), 0.55 * scale


def _circles(classes: int) -> tuple[Form, float]:
    """One ring inside another."""
    gap = 0.9 / classes
    return Rings(gap * (np.arange(classes, dtype=np.float64) + 0.9)), 0.6 * gap


def _spirals(classes: int) -> tuple[Form, float]:
    """One arm for each class. The more arms, the less each winds."""
    turns = min(2.0, 2.6 / classes)

    def trace(codes: Rows, shares: Floats) -> Floats:
        along = np.sqrt(0.01 + 0.99 * shares)
        return polar(along, math.tau * (along * turns + codes / classes))

    return Curves(trace), 0.15


def _checkerboard(classes: int) -> tuple[Form, float]:
    """Squares, of which no two that share a side share a class."""
    stride = math.ceil(math.sqrt(classes)) if classes > 2 else 1
    count = max(4, stride)
    column, row = np.mgrid[:count, :count].reshape(2, -1)
    corners = np.column_stack([column, row]) * 2 / count - 1
    return Squares(corners, (column + row * stride) % classes, 2 / count), 0.4 / count


def _imbalanced(classes: int) -> tuple[Form, float]:
    """One large cloud, with small ones on its rim."""
    codes = np.arange(classes)
    angles = 0.4 + math.tau * (codes - 1) / max(classes - 1, 1)
    radii = np.where(codes > 0, min(0.16, 2.4 / classes), 0.7)
    return Discs(polar(np.where(codes > 0, 0.88, 0.0), angles), radii), 0.35


def _mixture(classes: int) -> tuple[Form, float]:
    """Ten Gaussians a class, in the manner of The Elements of Statistical Learning, section 2.3."""
    middles = polar(
        0.24 * math.sqrt(classes - 1), math.tau * (np.arange(classes) / classes - 1 / 8)
    )
    # NumPy promises that this older generator will always give the same numbers.
    scatter = np.random.RandomState(_MIXTURE_SEED).standard_normal((classes, _SPOTS, 2))
    shrink = (2 / max(classes, 2)) ** 0.35
    return Spots((middles[:, None] + scatter * (0.44, 0.34)) * shrink), 0.5 * shrink


_LAYOUTS: dict[Shape, Callable[[int], tuple[Form, float]]] = {
    Shape.BLOBS: _blobs,
    Shape.MOONS: _moons,
    Shape.CIRCLES: _circles,
    Shape.SPIRALS: _spirals,
    Shape.CHECKERBOARD: _checkerboard,
    Shape.IMBALANCED: _imbalanced,
    Shape.MIXTURE: _mixture,
}
