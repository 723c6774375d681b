"""Scenes of generated data, and edits that put another sample in a scene."""

from dataclasses import replace
from typing import Any

import numpy as np

from knn_gui.core.splits import Method
from knn_gui.messages import KnnError, _
from knn_gui.scene import edits
from knn_gui.scene.generated import sampling
from knn_gui.scene.generated.recipe import MAX_GHOSTS, Recipe
from knn_gui.scene.planes import PlaneKind
from knn_gui.scene.scene import Layer, Scene

_QUERIES_SEED = (1, 3)
"""No sample's."""


def generate(
    shape: str,
    size: int = 200,
    noise: float = 0.3,
    classes: int = 2,
    seed: int = 0,
    *,
    extra: int = 0,
    extra_as: str = "noise",
    **settings: Any,
) -> Scene:
    """A scene of made-up points, which knows their distribution and shows its Bayes boundary.

    Args:
        shape: "blobs", "moons", "circles", "spirals", "checkerboard", "imbalanced" or "mixture".
        size: The number of points.
        noise: From 0, where the classes stand apart, to 1, where the shape is nearly lost.
        classes: Their number.
        seed: Which sample is drawn. It makes no difference to the distribution.
        extra: Up to 1,000 features beyond the two of the plane.
        extra_as: "noise" makes those useless. "turned" turns the plane into so many more
            dimensions, which leaves every Euclidean distance as it is.
        **settings: `queries`, `compare` and the rest, as for `Scene.overridden`.

    >>> generate("mixture", size=100, extra=8, k=7)
    <Scene: 100 points, 10 features, 2 classes, 0 queries, k=7>
    """
    given: Any = shape, size, noise, classes, seed, extra, extra_as
    return scene_of(Recipe(*given), Scene.blank()).overridden(**settings)


def scene_of(recipe: Recipe, before: Scene) -> Scene:
    """A sample in the place of any data, under the same settings and with the truth on show."""
    return edits.show_layer(_with_new_features(before, recipe), Layer.TRUTH, True)


def known_recipe(scene: Scene) -> Recipe:
    if scene.data.recipe is None:
        raise KnnError(
            _("The distribution of these points is not known."),
            _("It needs generated data, such as sample:mixture."),
        )
    return scene.data.recipe


def drawn_again(scene: Scene, times: int = 1) -> Scene:
    """With a later sample. Those before it become ghosts."""
    scene = resampled(scene, known_recipe(scene).later(times))
    return replace(scene, ghosts=min(scene.ghosts + times, MAX_GHOSTS))


def resampled(scene: Scene, recipe: Recipe) -> Scene:
    """Generated data, made anew. The picture holds still as far as the recipe allows."""
    old, before = scene.data, known_recipe(scene)
    if (recipe.extra, recipe.extra_as) == (before.extra, before.extra_as):
        fresh = sampling.generate(recipe)
        fresh = replace(fresh, features=old.features, image=old.image)
        changed = edits.with_data(scene, fresh)
    else:
        changed = _in_other_dimensions(scene, recipe)
    if recipe.classes == before.classes:
        data = changed.data.with_classes(old.classes)
        data = replace(data, label_column=old.label_column, lineage=old.lineage)
        changed = replace(changed, data=data)
    elif scene.test_data is not None:
        changed = edits.set_plan(changed, method=Method.LEAVE_ONE_OUT)
    is_alike = (recipe.shape, recipe.classes) == (before.shape, before.classes)
    return changed if is_alike else edits.refitted(changed)


def _with_new_features(scene: Scene, recipe: Recipe) -> Scene:
    """All of them vote, and the first two are shown."""
    if scene.plan.method is Method.FILE:
        scene = edits.set_plan(scene, method=Method.LEAVE_ONE_OUT)
    width = 2 + recipe.extra
    return replace(
        edits.refitted(edits.with_data(scene, sampling.generate(recipe))),
        voting=tuple(range(width)),
        axes=(0, 1),
        plane=PlaneKind.PAIR if recipe.extra else None,
        queries=np.empty((0, width)),
        query_names=(),
        active=None,
    )


def _in_other_dimensions(scene: Scene, recipe: Recipe) -> Scene:
    """Queries keep their places in the plane, and get noise as any new point would."""
    before, after = (sampling.directions_of(r).diagonal() for r in (known_recipe(scene), recipe))
    places, random = scene.queries[:, :2] / before, np.random.default_rng(_QUERIES_SEED)
    queries = sampling.with_extra(places, recipe, random)
    changed = _with_new_features(scene, recipe)
    changed = replace(changed, queries=queries, query_names=scene.query_names, active=scene.active)
    kind = scene.basis.kind if scene.basis else scene.plane
    if recipe.extra and kind not in (None, PlaneKind.PAIR):
        return replace(changed, plane=kind)
    if scene.view and scene.axes == (0, 1) and kind in (None, PlaneKind.PAIR):
        return replace(changed, view=scene.view.stretched(*(after / before).tolist()))
    return changed
