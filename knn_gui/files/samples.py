"""The data that comes with the program."""

import csv
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from knn_gui.messages import N_, _
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.generated.recipe import SHAPE_NAMES, Recipe, Shape
from knn_gui.scene.generated.sampling import generate, mixed_units
from knn_gui.scene.scene import DEFAULT_LAYERS, Layer, Scene

OPENING_SAMPLE = "three-classes"
_FOLDER = Path(__file__).with_name("sample_data")
_OUR_OWN = N_("Made for this program.")


@dataclass(frozen=True)
class Sample:
    """Data with words about it, which are given in the language in use."""

    _title: str
    _description: str
    data: Callable[[], Dataset]
    _credit: str = _OUR_OWN
    k: int | None = None
    query: tuple[float, float] | None = None
    layers: frozenset[Layer] = DEFAULT_LAYERS

    @property
    def title(self) -> str:
        return _(self._title)

    @property
    def description(self) -> str:
        return _(self._description)

    @property
    def credit(self) -> str:
        return _(self._credit)

    @property
    def is_borrowed(self) -> bool:
        return self._credit != _OUR_OWN

    def scene(self) -> Scene:
        """The data with its query and k, if it has them."""
        return replace(Scene.of(self.data()), layers=self.layers).overridden(
            k=self.k, queries=self.query and [self.query]
        )


def _shipped(name: str) -> Dataset:
    """One of our own tidy tables, read without the weight of the general reader."""
    with (_FOLDER / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        (*features, label_column), *rows = csv.reader(file)
    names, codes = np.unique([row[-1] for row in rows], return_inverse=True)
    points = np.array([row[:-1] for row in rows], dtype=np.float64)
    return Dataset.from_codes(points, codes, names.tolist(), features, label_column).with_image(
        None
    )


_SHAPE_DESCRIPTIONS = {
    Shape.BLOBS: N_("Two round clouds that overlap a little."),
    Shape.MOONS: N_("Two half circles that no straight line can part."),
    Shape.CIRCLES: N_("One ring inside another."),
    Shape.SPIRALS: N_("Two winding arms, which a large k blurs together."),
    Shape.CHECKERBOARD: N_("Small squares that only a small k can follow."),
    Shape.IMBALANCED: N_("A rare class that a large k outvotes."),
}

SAMPLES = {
    OPENING_SAMPLE: Sample(
        N_("Three classes"),
        N_("Sixty points, and a query whose class depends on k."),
        partial(_shipped, OPENING_SAMPLE),
        k=7,
        query=(5.0, 3.6),
    ),
    "four-points": Sample(
        N_("Four points"),
        N_("Four points and one query, to work out by hand."),
        partial(_shipped, "four-points"),
        k=3,
        query=(1.1, 0.3),
    ),
    "two-pairs": Sample(
        N_("Two pairs"),
        N_("Two close pairs, and a query on top of a point."),
        partial(_shipped, "two-pairs"),
        N_("Harrington, Machine Learning in Action, chapter 2."),
        k=3,
        query=(0.0, 0.0),
    ),
    "iris": Sample(
        N_("Iris flowers"),
        N_("150 flowers of three species, with four lengths in cm."),
        partial(_shipped, "iris"),
        N_("Fisher (1936), UCI Machine Learning Repository, via scikit-learn. CC BY 4.0."),
    ),
    "wine": Sample(
        N_("Wines"),
        N_("178 wines of three cultivars, with 13 features that need scaling."),
        partial(_shipped, "wine"),
        N_("Forina et al., UCI Machine Learning Repository, via scikit-learn. CC BY 4.0."),
    ),
    "penguins": Sample(
        N_("Palmer penguins"),
        N_("342 penguins of three species, measured in mm and grams."),
        partial(_shipped, "penguins"),
        N_("Gorman and Palmer Station LTER, packaged by Horst, Hill and Gorman. CC0."),
    ),
    "digits": Sample(
        N_("Handwritten digits"),
        N_("1,797 handwritten digits, as images of 8×8 pixels."),
        partial(_shipped, "digits"),
        N_("Alpaydin and Kaynak, UCI Machine Learning Repository, via scikit-learn. CC BY 4.0."),
    ),
    "units": Sample(
        N_("Mixed units"),
        N_("Kilometres, hours and litres: one feature swamps the rest until they are scaled."),
        mixed_units,
    ),
    **{
        shape.value: Sample(SHAPE_NAMES[shape], description, partial(generate, Recipe(shape)))
        for shape, description in _SHAPE_DESCRIPTIONS.items()
    },
    "mixture": Sample(
        SHAPE_NAMES[Shape.MIXTURE],
        N_("Ten Gaussians a class, with the Bayes boundary and the true error."),
        partial(generate, Recipe(Shape.MIXTURE)),
        layers=DEFAULT_LAYERS | {Layer.TRUTH},
    ),
}
