"""What generated data remembers: its distribution, and which sample of that it is."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from numbers import Real
from typing import Any, Self

from knn_gui.core.inputs import is_whole
from knn_gui.core.limits import check_class_count, check_shape
from knn_gui.core.settings import choice
from knn_gui.messages import N_, KnnError, _, listed
from knn_gui.messages.text import comma_items

MAX_EXTRA = 1000
MAX_GHOSTS = 20
SEEDS = 2**31
"""Drawing again goes round this many."""


class Shape(StrEnum):
    BLOBS = "blobs"
    MOONS = "moons"
    CIRCLES = "circles"
    SPIRALS = "spirals"
    CHECKERBOARD = "checkerboard"
    IMBALANCED = "imbalanced"
    MIXTURE = "mixture"


SHAPE_NAMES = {
    Shape.BLOBS: N_("Blobs"),
    Shape.MOONS: N_("Moons"),
    Shape.CIRCLES: N_("Circles"),
    Shape.SPIRALS: N_("Spirals"),
    Shape.CHECKERBOARD: N_("Checkerboard"),
    Shape.IMBALANCED: N_("Imbalanced classes"),
    Shape.MIXTURE: N_("Gaussian mixture"),
}


class Extra(StrEnum):
    """What the features beyond the first two are."""

    NOISE = "noise"
    TURNED = "turned"


CHOICES = ("shape", "size", "noise", "classes", "seed", "extra", "extra_as")


@dataclass(frozen=True)
class Recipe:
    shape: Shape
    size: int = 200
    noise: float = 0.3
    """From 0, where the classes stand apart, to 1, where the shape is nearly lost."""
    classes: int = 2
    seed: int = 0
    extra: int = 0
    """How many features there are beyond two."""
    extra_as: Extra = Extra.NOISE
    names: tuple[str | None, ...] = ()
    """What the data calls each class. Merged ones share a name, and a deleted one has none."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "shape", choice(Shape, "shape", str(self.shape), Shape.MOONS))
        object.__setattr__(self, "extra_as", choice(Extra, "extra_as", self.extra_as, Extra.NOISE))
        for name, least in (("size", 0), ("classes", 1), ("seed", 0), ("extra", 0)):
            if not is_whole(value := getattr(self, name), at_least=least):
                remedy = _("Give a whole number, {least} or more.").format(least=least)
                raise _refusal(name, value, remedy)
        if not (isinstance(self.noise, Real) and 0 <= self.noise <= 1):
            raise _refusal("noise", self.noise, _("Give a number from 0 to 1."))
        if self.extra > MAX_EXTRA:
            raise _refusal(
                "extra", self.extra, _("The limit is {limit:,}.").format(limit=MAX_EXTRA)
            )
        check_shape(self.size, 2 + self.extra)
        check_class_count(self.classes)

    @property
    def has_noise_features(self) -> bool:
        return bool(self.extra) and self.extra_as is Extra.NOISE

    def changed(self, **choices: Any) -> Self:
        """With another number of classes, they get their first names back."""
        is_recounted = choices.get("classes", self.classes) != self.classes
        return replace(self, **choices, names=() if is_recounted else self.names)

    def later(self, draws: int) -> Self:
        """The sample that so many draws lead to, or if they are negative came from."""
        return replace(self, seed=(self.seed + draws) % SEEDS)

    def renamed(self, names: Mapping[str, str]) -> Self | None:
        """A class that is not among the `names` leaves the distribution. None if all do."""
        kept = tuple(None if name is None else names.get(name) for name in self.names)
        return None if set(kept) == {None} else replace(self, names=kept)


def recipe_choices(text: str) -> dict[str, object]:
    """What a user typed, for `Recipe.changed`.

    >>> recipe_choices("size=500, noise=0.4, extra-as=turned")
    {'size': 500, 'noise': 0.4, 'extra_as': 'turned'}
    """
    choices: dict[str, object] = {}
    for item in comma_items(text):
        name, equals, value = (part.strip() for part in item.lower().partition("="))
        name = name.replace("-", "_")
        if not equals or name not in CHOICES or name in choices:
            remedy = _("Write it like size=500,noise=0.4, with each at most once: {choices}.")
            raise KnnError(
                _("“{text}” does not say how to generate points.").format(text=item),
                remedy.format(choices=listed(CHOICES)),
            )
        choices[name] = _number_or_text(value)
    return choices


def _number_or_text(text: str) -> float | str:
    try:
        number = float(text)
    except ValueError:
        return text
    return int(number) if math.isfinite(number) and number.is_integer() else number


def _refusal(name: str, value: object, remedy: str) -> KnnError:
    headline = _("Points cannot be generated with {name}={value!r}.")
    return KnnError(headline.format(name=name, value=value), remedy)
