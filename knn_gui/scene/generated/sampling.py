"""Drawing a sample, repeatably from a seed."""

import math
from dataclasses import replace

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.scene.dataset import Dataset, PointClass, new_classes, unused_name
from knn_gui.scene.generated.forms import polar
from knn_gui.scene.generated.recipe import Extra, Recipe
from knn_gui.scene.generated.shapes import Distribution

NOISE_SPREAD = 2.0
"""The standard deviation of a feature of noise: about that of x and y."""


def generate(recipe: Recipe) -> Dataset:
    """Points in random order, which remember the recipe.

    >>> generate(Recipe("moons", size=7)).counts
    array([4, 3])
    """
    recipe = replace(recipe, names=recipe.names or tuple(_class_names(recipe.classes)))
    random, distribution = np.random.default_rng(recipe.seed), distribution_of(recipe)
    codes = random.permutation(distribution.codes(recipe.size))
    # Enough decimals that points seldom coincide, and few enough to read. Adding 0 drops -0.
    decimals = max(2, math.ceil(math.log10(recipe.size + 1)) - 1)
    places = distribution.sample(codes, random).round(decimals) + 0.0
    points = with_extra(places, recipe, random, decimals)
    names = [name for name in dict.fromkeys(recipe.names) if name is not None]
    codes = np.array([-1 if name is None else names.index(name) for name in recipe.names])[codes]
    if None in recipe.names:
        points, codes = points[codes >= 0], codes[codes >= 0]
    return replace(Dataset.from_codes(points, codes, names, _features(recipe)), recipe=recipe)


def distribution_of(recipe: Recipe) -> Distribution:
    return Distribution(recipe.shape, recipe.noise, recipe.classes)


def with_extra(
    places: Floats, recipe: Recipe, random: np.random.Generator, decimals: int = 2
) -> Floats:
    """Whole rows for places in the plane. More features of noise leave the first as they are."""
    if not recipe.has_noise_features:
        return places @ directions_of(recipe) if recipe.extra else places
    noise = random.normal(0, NOISE_SPREAD, (recipe.extra, len(places)))
    return np.hstack([places, noise.T.round(decimals) + 0.0])


def directions_of(recipe: Recipe) -> Floats:
    """Where x and y of the plane point among the features. They keep every distance as it is.

    If the plane is turned, each feature sees it from another angle: the first two along x and y.
    """
    if recipe.extra_as is not Extra.TURNED:
        return np.eye(2, 2 + recipe.extra)
    angles = math.pi * (np.arange(recipe.extra) + 0.5) / max(recipe.extra, 1)
    directions = np.vstack([np.eye(2), polar(1.0, angles)]).T
    return np.asarray(directions / np.linalg.norm(directions, axis=1, keepdims=True))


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


def _features(recipe: Recipe) -> list[str]:
    if recipe.extra and recipe.extra_as is Extra.TURNED:
        return [f"x{number}" for number in range(1, recipe.extra + 3)]
    return ["x", "y", *(f"noise{number}" for number in range(1, recipe.extra + 1))]


def _class_names(count: int) -> list[str]:
    classes: list[PointClass] = []
    while len(classes) < count:
        classes += new_classes([unused_name(classes)], classes)
    return [point_class.name for point_class in classes]
