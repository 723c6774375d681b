"""Labelled points, and their classes, each with the colour and marker that it keeps for life."""

import colorsys
import itertools
import string
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from knn_gui.core.arrays import Codes, Counts, Flags, Floats, Rows, frozen
from knn_gui.core.inputs import sorted_labels
from knn_gui.core.limits import check_class_count, check_shape
from knn_gui.messages import KnnError, _
from knn_gui.scene.generated.recipe import Recipe
from knn_gui.scene.images.format import ImageFormat, ImageSize, chosen_format, guessed_format
from knn_gui.scene.variables import Variable, owners_of, variables_among


class Marker(StrEnum):
    CIRCLE = "circle"
    SQUARE = "square"
    TRIANGLE = "triangle"
    DIAMOND = "diamond"
    DOWN = "triangle-down"
    PLUS = "plus"
    CROSS = "cross"
    PENTAGON = "pentagon"
    LEFT = "triangle-left"
    RIGHT = "triangle-right"


# Okabe and Ito's colour-blind-safe set, then four of Paul Tol's muted set.
PALETTE = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9"),
    *("#332288", "#999933", "#882255", "#44aa99"),
)
_GOLDEN_TURN = 0.381966


@dataclass(frozen=True)
class PointClass:
    name: str
    colour: str
    """As #rrggbb."""
    marker: Marker


def new_classes(names: Iterable[str], beside: Sequence[PointClass] = ()) -> list[PointClass]:
    """Classes for `names`, each with a look that no class `beside` them has."""
    colours = {other.colour for other in beside}
    free_colours = (c for c in map(_colour, itertools.count()) if c not in colours)
    markers = [other.marker for other in beside]
    classes = []
    for name, colour in zip(names, free_colours, strict=False):
        markers.append(min(Marker, key=markers.count))
        classes.append(PointClass(name, colour, markers[-1]))
    return classes


def unused_name(classes: Sequence[PointClass]) -> str:
    """A name for one more class: the next number among numbers, else the first free letter."""
    taken = {point_class.name for point_class in classes}
    if taken and all(name.isdecimal() and len(name) < 10 for name in taken):
        return str(max(map(int, taken)) + 1)
    rounds = itertools.chain([""], map(str, itertools.count(2)))
    names = (letter + suffix for suffix in rounds for letter in string.ascii_uppercase)
    return next(name for name in names if name not in taken)


def _colour(slot: int) -> str:
    if slot < len(PALETTE):
        return PALETTE[slot]
    channels = colorsys.hls_to_rgb(slot * _GOLDEN_TURN % 1, 0.36 + 0.08 * (slot % 3), 0.62)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)


@dataclass(frozen=True, eq=False)
class Dataset:
    """Points and their classes. The classes stand in sorted order, and may have no points."""

    points: Floats
    codes: Codes
    classes: tuple[PointClass, ...]
    features: tuple[str, ...]
    label_column: str = "class"
    image: ImageFormat | None = None
    """How a row is shown as an image, if it is. It changes no result."""
    categories: tuple[Variable, ...] = ()
    """Those variables that are not numbers."""
    point_names: NDArray[np.object_] | None = None
    """Text for each point, which is empty if it has no name. None if no point has one."""
    name_column: str = "name"
    recipe: Recipe | None = None
    """How it was generated, if it was. Edits leave that, and so the distribution, as it is."""
    lineage: object = field(default_factory=object, compare=False)
    """The same through all edits, and another for data that takes this data's place."""

    def __post_init__(self) -> None:
        check_shape(*self.points.shape)
        check_class_count(len(self.classes))
        if self.point_names is not None and len(self.point_names) != len(self):
            headline = _("There are {points:,} points but {names:,} names.")
            raise KnnError(
                headline.format(points=len(self), names=len(self.point_names)),
                _("Give one name for each point."),
            )
        frozen(self.points)
        frozen(self.codes)
        if self.point_names is not None:
            frozen(self.point_names)

    @classmethod
    def from_codes(
        cls,
        points: Floats,
        codes: Codes | Rows,
        class_names: Sequence[str],
        features: Sequence[str] = ("x", "y"),
        label_column: str = "class",
    ) -> Self:
        """Data whose `codes` index `class_names`, which may be in any order. It keeps `points`."""
        check_class_count(len(class_names))
        classes = tuple(new_classes(sorted_labels(class_names)))
        return cls(
            np.ascontiguousarray(points, dtype=np.float64),
            _recoded(codes, class_names, classes),
            classes,
            tuple(features),
            label_column,
        )

    def __len__(self) -> int:
        return len(self.codes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dataset) and same_fields(self, other)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(point_class.name for point_class in self.classes)

    @cached_property
    def counts(self) -> Counts:
        """How many points each class has."""
        return np.bincount(self.codes, minlength=len(self.classes))

    @property
    def is_one_class(self) -> bool:
        """Then no vote can go another way, and a test would say nothing."""
        return int(np.count_nonzero(self.counts)) == 1

    @cached_property
    def medians(self) -> Floats:
        """A typical value of each feature."""
        if len(self) == 0:
            return frozen(self.with_commonest(np.zeros(len(self.features))))
        # Half way between 1.86 and 1.87 is shown to users, and should read 1.865.
        medians = np.array([float(f"{np.median(column):.15g}") for column in self.points.T])
        return frozen(self.with_commonest(medians))

    def with_commonest(self, row: Floats) -> Floats:
        """A row in which each category has its commonest value."""
        row = row.copy()
        for category in self.categories:
            row[category.features] = category.commonest(self.points)
        return row

    @property
    def variables(self) -> tuple[Variable, ...]:
        return self.variables_of(range(len(self.features)))

    def variables_of(self, features: tuple[int, ...] | range) -> tuple[Variable, ...]:
        return variables_among(self.features, self.categories, features)

    def numeric(self, features: Iterable[int]) -> tuple[int, ...]:
        """Those of the features that belong to no category."""
        if not self.categories:
            return tuple(features)
        owners = owners_of(self.features, self.categories)
        return tuple(feature for feature in features if not owners[feature].values)

    def with_variables(self, variables: Sequence[Variable]) -> Self:
        """The same points under other names."""
        features = tuple(name for variable in variables for name in variable.feature_names)
        categories = tuple(variable for variable in variables if variable.values)
        return replace(self, features=features, categories=categories)

    def name_of(self, row: int) -> str:
        return "" if self.point_names is None else str(self.point_names[row])

    def with_image(self, size: ImageSize | None) -> Self:
        """Shown as images of a size that a user gave. With None, if it plainly holds pixels."""
        if size is None:
            guessed = None if self.categories else self.image or guessed_format(self.points)
            return replace(self, image=guessed)
        return replace(self, image=chosen_format(self.points, size, self.image))

    def subset(self, rows: Rows | Flags) -> Self:
        names = None if self.point_names is None else self.point_names[rows]
        return replace(self, points=self.points[rows], codes=self.codes[rows], point_names=names)

    def with_classes(
        self, classes: Iterable[PointClass], renamed: Sequence[str] | None = None
    ) -> Self:
        """The same points among other classes, matched by name. `renamed` replaces `names`."""
        by_name = {point_class.name: point_class for point_class in classes}
        ordered = tuple(by_name[name] for name in sorted_labels(by_name))
        renamed = self.names if renamed is None else renamed
        codes = _recoded(self.codes, renamed, ordered)
        kept = {old: new for old, new in zip(self.names, renamed, strict=True) if new in by_name}
        # Keeping the old array lets every result that depends on it stand.
        codes = self.codes if np.array_equal(codes, self.codes) else codes
        recipe = self.recipe and self.recipe.renamed(kept)
        return replace(self, classes=ordered, codes=codes, recipe=recipe)


def same_fields(first: Any, second: Any) -> bool:
    """Whether two dataclasses of one kind, which may hold arrays, are equal."""
    pairs = ((getattr(first, f.name), getattr(second, f.name)) for f in fields(first) if f.compare)
    return all(
        a is b or (np.array_equal(a, b) if np.ndarray in (type(a), type(b)) else a == b)
        for a, b in pairs
    )


def _recoded(codes: Codes | Rows, names: Sequence[str], classes: Sequence[PointClass]) -> Codes:
    """Codes into `names` as codes into `classes`, which lack only names that no point has."""
    check_class_count(len(classes))
    position = {point_class.name: code for code, point_class in enumerate(classes)}
    recoding = [position.get(name, 0) for name in names]
    if recoding == list(range(len(names))):
        return np.array(codes, np.uint8)
    return np.array(recoding, np.uint8)[codes]
