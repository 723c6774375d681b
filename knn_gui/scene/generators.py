"""Made-up data in the classic shapes, repeatable from a seed."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from knn_gui.core.arrays import Floats, Rows
from knn_gui.core.limits import check_class_count, check_shape
from knn_gui.messages import N_, KnnError, _
from knn_gui.scene.dataset import Dataset, PointClass, new_classes, unused_name


class Shape(StrEnum):
    BLOBS = "blobs"
    MOONS = "moons"
    CIRCLES = "circles"
    SPIRALS = "spirals"
    CHECKERBOARD = "checkerboard"
    IMBALANCED = "imbalanced"


SHAPE_NAMES = {
    Shape.BLOBS: N_("Blobs"),
    Shape.MOONS: N_("Moons"),
    Shape.CIRCLES: N_("Circles"),
    Shape.SPIRALS: N_("Spirals"),
    Shape.CHECKERBOARD: N_("Checkerboard"),
    Shape.IMBALANCED: N_("Imbalanced classes"),
}

_CENTRE = (5.0, 4.0)
_RADIUS = 4.0
"""Shapes are laid out within about 1 of the origin, then enlarged to suit a blank canvas."""
_RARE_SHARE = 0.1


@dataclass(frozen=True)
class Recipe:
    shape: Shape
    size: int = 200
    noise: float = 0.3
    """From 0, where the classes stand apart, to 1, where the shape is nearly lost."""
    classes: int = 2
    seed: int = 0

    def __post_init__(self) -> None:
        check_shape(self.size, 2)
        check_class_count(self.classes)
        if not (self.size >= 0 and self.classes >= 1 and 0 <= self.noise <= 1 and self.seed >= 0):
            raise KnnError(
                _("These points cannot be generated."),
                _("Give a size and seed of 0 or more, 1 class or more, and noise from 0 to 1."),
            )


def generate(recipe: Recipe) -> Dataset:
    """Points in random order. A change of noise alone moves each point along its own line.

    >>> generate(Recipe(Shape.MOONS, size=7)).counts
    array([4, 3])
    """
    random = np.random.default_rng(recipe.seed)
    codes = random.permutation(_codes(recipe))
    places, blur = _LAYOUTS[recipe.shape](codes, recipe.classes, random)
    places += recipe.noise * blur * random.standard_normal(places.shape)
    # Enough decimals that points seldom coincide, and few enough to read. Adding 0 drops -0.
    decimals = max(2, math.ceil(math.log10(recipe.size + 1)) - 1)
    points = (places * _RADIUS + _CENTRE).round(decimals) + 0.0
    return Dataset.from_codes(points, codes, _class_names(recipe.classes))


def mixed_units() -> Dataset:
    """Three features that all matter, in units so unlike that only one counts until scaled."""
    random = np.random.default_rng(0)
    codes = random.permutation(np.arange(300) % 3)
    typical = np.array([(46_000, 4.5, 0.7), (36_000, 11.0, 0.9), (17_000, 6.0, 1.3)])
    points = typical[codes] * random.lognormal(0, (0.3, 0.24, 0.3), (len(codes), 3))
    points = np.column_stack(
        [column.round(d) for column, d in zip(points.T, (0, 1, 2), strict=True)]
    )
    features = ("km_per_year", "gaming_hours", "ice_cream_litres")
    return Dataset.from_codes(points, codes, _class_names(3), features)


def _codes(recipe: Recipe) -> Rows:
    rows = np.arange(recipe.size)
    rare = recipe.classes - 1
    if recipe.shape is not Shape.IMBALANCED or rare == 0:
        return rows % recipe.classes
    each = max(1, round(recipe.size * min(_RARE_SHARE, 0.4 / rare)))
    return np.where((rows > 0) & (rows <= each * rare), 1 + (rows - 1) % rare, 0)


def _class_names(count: int) -> list[str]:
    classes: list[PointClass] = []
    while len(classes) < count:
        classes += new_classes([unused_name(classes)], classes)
    return [point_class.name for point_class in classes]


# Each layout gives the clean places, and the standard deviation that a noise of 1 adds to them.


def _blobs(codes: Rows, classes: int, random: np.random.Generator) -> tuple[Floats, float]:
    """Round clouds, packed like the cells of a honeycomb."""
    across, up = np.mgrid[-10:11, -10:11].reshape(2, -1)
    cells = np.column_stack([across + up / 2, up * math.sqrt(3) / 2])
    centres = cells[np.argsort(np.hypot(*(cells - (0.3, 0.1)).T))[:classes]]
    centres -= centres.mean(axis=0)
    gap = 1 / (np.hypot(*centres.T).max() + 0.5)
    return gap * (centres[codes] + _disc(len(codes), 0.3, random)), 0.65 * gap


def _moons(codes: Rows, classes: int, random: np.random.Generator) -> tuple[Floats, float]:
    """Pairs of half circles that hook into each other, set out in rows."""
    pairs = (classes + 1) // 2
    columns = math.ceil(math.sqrt(pairs * 0.75))
    rows = math.ceil(pairs / columns)
    row, column = np.divmod(codes // 2, columns)
    places = _polar(1.0, random.uniform(0, math.pi, len(codes))) - (0.5, 0.25)
    places[codes % 2 == 1] *= -1
    places += np.column_stack([column - (columns - 1) / 2, (rows - 1) / 2 - row]) * (3.5, 2.2)
    scale = 0.75 / max(columns, rows * 0.8)
    return places * scale, 0.55 * scale


def _circles(codes: Rows, classes: int, random: np.random.Generator) -> tuple[Floats, float]:
    """One ring inside another."""
    gap = 0.9 / classes
    return _polar(gap * (codes + 0.9), random.uniform(0, math.tau, len(codes))), 0.6 * gap


def _spirals(codes: Rows, classes: int, random: np.random.Generator) -> tuple[Floats, float]:
    """One arm for each class. The more arms, the less each winds."""
    turns = min(2.0, 2.6 / classes)
    along = np.sqrt(random.uniform(0.01, 1, len(codes)))
    return _polar(along, math.tau * (along * turns + codes / classes)), 0.15


def _checkerboard(codes: Rows, classes: int, random: np.random.Generator) -> tuple[Floats, float]:
    """Squares, of which no two that share a side share a class."""
    stride = math.ceil(math.sqrt(classes)) if classes > 2 else 1
    side = max(4, stride)
    column, row = np.mgrid[:side, :side].reshape(2, -1)
    owners = (column + row * stride) % classes
    owned = np.bincount(owners)
    firsts = owned.cumsum() - owned
    squares = np.argsort(owners, kind="stable")[firsts[codes] + random.integers(owned[codes])]
    places = np.column_stack([column, row])[squares] + random.random((len(codes), 2))
    return places * 2 / side - 1, 0.4 / side


def _imbalanced(codes: Rows, classes: int, random: np.random.Generator) -> tuple[Floats, float]:
    """One large cloud, with small ones on its rim."""
    rare = codes > 0
    centres = _polar(np.where(rare, 0.88, 0.0), 0.4 + math.tau * (codes - 1) / max(classes - 1, 1))
    radii = np.where(rare, min(0.16, 2.4 / classes), 0.7)
    return centres + _disc(len(codes), radii, random), 0.35


def _disc(count: int, radius: float | Floats, random: np.random.Generator) -> Floats:
    return _polar(radius * np.sqrt(random.random(count)), random.uniform(0, math.tau, count))


def _polar(radius: float | Floats, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


_LAYOUTS: dict[Shape, Callable[[Rows, int, np.random.Generator], tuple[Floats, float]]] = {
    Shape.BLOBS: _blobs,
    Shape.MOONS: _moons,
    Shape.CIRCLES: _circles,
    Shape.SPIRALS: _spirals,
    Shape.CHECKERBOARD: _checkerboard,
    Shape.IMBALANCED: _imbalanced,
}
