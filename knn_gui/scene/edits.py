"""Edits: plain functions from a Scene to a new one, which shares every unchanged array."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from knn_gui.core.arrays import Flags, Floats, Rows
from knn_gui.core.limits import check_values
from knn_gui.core.settings import Settings
from knn_gui.core.splits import Method, assign_folds, holdout_size
from knn_gui.messages import KnnError, _
from knn_gui.scene.dataset import Dataset, PointClass, new_classes
from knn_gui.scene.planes import PlaneKind
from knn_gui.scene.scene import Layer, Scene

# Points


def add_points(scene: Scene, rows: Floats, class_name: str) -> Scene:
    check_values(rows)
    data = scene.data
    codes = np.full(len(rows), data.names.index(class_name), np.uint8)
    names = None if data.point_names is None else np.append(data.point_names, [""] * len(rows))
    points, codes = np.vstack([data.points, rows]), np.append(data.codes, codes)
    data = replace(data, points=points, codes=codes, point_names=names)
    held = _hold_out_of(scene)
    if held is not None:
        lacking = holdout_size(len(data), scene.plan) - np.count_nonzero(held)
        held = np.append(held, np.arange(len(rows)) < lacking)
    return _holding_out(replace(scene, data=data, examined=None), held)


def move_point(scene: Scene, row: int, features: Sequence[int], values: Floats) -> Scene:
    points = _with_values(scene.data.points, row, features, values)
    return replace(scene, data=replace(scene.data, points=points))


def relabel_point(scene: Scene, row: int, class_name: str) -> Scene:
    codes = scene.data.codes.copy()
    codes[row] = scene.data.names.index(class_name)
    return _with_new_codes(scene, replace(scene.data, codes=codes))


def rename_point(scene: Scene, row: int, name: str) -> Scene:
    former = scene.data.point_names
    names = np.full(len(scene.data), "", object) if former is None else former.copy()
    names[row] = name.strip()
    return replace(scene, data=replace(scene.data, point_names=names if any(names) else None))


def keep_points(scene: Scene, rows: Rows) -> Scene:
    if len(rows) == len(scene.data):
        return scene
    held = _hold_out_of(scene)
    held = None if held is None else held[rows]
    return _holding_out(replace(scene, data=scene.data.subset(rows), examined=None), held)


def remove_points(scene: Scene, rows: Rows | Sequence[int]) -> Scene:
    if len(rows) == 0:
        return scene
    return keep_points(scene, np.delete(np.arange(len(scene.data)), rows))


def with_data(scene: Scene, data: Dataset) -> Scene:
    """Other points, among which any hold-out is drawn anew."""
    return replace(scene, data=data, examined=None, plan=replace(scene.plan, held=None))


# Queries


def add_queries(scene: Scene, rows: Floats, names: Sequence[str] = ()) -> Scene:
    """The last of them becomes the active query."""
    check_values(rows)
    queries = np.vstack([scene.queries, rows])
    if any(names):
        scene = _with_query_names(scene, [*scene.all_query_names, *names])
    return replace(scene, queries=queries, active=len(queries) - 1, examined=None)


def move_query(scene: Scene, index: int, features: Sequence[int], values: Floats) -> Scene:
    queries = _with_values(scene.queries, index, features, values)
    return replace(scene, queries=queries, active=index, examined=None)


def rename_query(scene: Scene, index: int, name: str) -> Scene:
    names = scene.all_query_names
    names[index] = name.strip()
    return _with_query_names(scene, names)


def remove_queries(scene: Scene, indexes: Rows | Sequence[int]) -> Scene:
    """If the active query goes, the latest one left takes its place."""
    if len(indexes) == 0:
        return scene
    kept = np.delete(np.arange(len(scene.queries)), indexes)
    place = np.flatnonzero(kept == scene.active)
    active = int(place[0]) if len(place) else len(kept) - 1 if len(kept) else None
    if scene.query_names:
        scene = _with_query_names(scene, list(map(scene.query_name, kept.tolist())))
    return replace(scene, queries=scene.queries[kept], active=active)


# Features


def rename_variables(scene: Scene, names: Sequence[str]) -> Scene:
    """A name for each of the data's variables."""
    data, names = scene.data, [" ".join(name.split()) for name in names]
    taken = Counter([*names, data.label_column])
    for variable, name in zip(data.variables, names, strict=True):
        if name != variable.name and not name:
            raise KnnError(_("A feature needs a name."), _("Type at least one character."))
        if name != variable.name and taken[name] > 1:
            headline = _("There is already a column called “{name}”.").format(name=name)
            raise KnnError(headline, _("Choose another name."))
    variables = [replace(each, name=name) for each, name in zip(data.variables, names, strict=True)]
    tested = None if scene.test_data is None else scene.test_data.with_variables(variables)
    return replace(scene, data=data.with_variables(variables), test_data=tested)


# Classes


def add_class(scene: Scene, name: str) -> Scene:
    classes = scene.data.classes
    return _with_classes(scene, [*classes, *new_classes([_free_name(scene, name)], classes)])


def rename_class(scene: Scene, old: str, new: str) -> Scene:
    return scene if new.strip() == old else merge_classes(scene, {old: _free_name(scene, new)})


def merge_classes(scene: Scene, renames: Mapping[str, str]) -> Scene:
    """Rename classes. One that takes the name of another joins it, and takes its look."""
    renamed = [renames.get(name, name) for name in scene.data.names]
    classes = {c.name: c for c in scene.data.classes if c.name in renamed}
    for point_class, name in zip(scene.data.classes, renamed, strict=True):
        classes.setdefault(name, replace(point_class, name=name))
    if basis := scene.basis:
        named = tuple(renames.get(name, name) for name in basis.classes)
        scene = replace(scene, basis=replace(basis, classes=named))
    return _with_classes(scene, classes.values(), renamed)


def recolour_class(scene: Scene, name: str, colour: str) -> Scene:
    classes = scene.data.classes
    return _with_classes(
        scene, (replace(c, colour=colour) if c.name == name else c for c in classes)
    )


def remove_class(scene: Scene, name: str) -> Scene:
    """Its points go with it."""
    code = scene.data.names.index(name)
    data, test_data = scene.data, scene.test_data
    scene = replace(
        keep_points(scene, np.flatnonzero(data.codes != code)),
        test_data=None if test_data is None else test_data.subset(test_data.codes != code),
        examined=None,
    )
    return _with_classes(scene, (c for c in data.classes if c.name != name))


# The model, the test and the picture


def set_settings(scene: Scene, **changes: Any) -> Scene:
    """A change of scaling changes the geometry, so the plane and the view are fitted again."""
    changed = replace(scene, settings=replace(scene.settings, **changes))
    if not scene.axes and changed.settings.distance != scene.settings.distance:
        return refitted(changed)
    return changed if changed.settings.scaling is scene.settings.scaling else refitted(changed)


def set_panes(scene: Scene, panes: Sequence[Settings], chosen: int) -> Scene:
    """The view is fitted again if it may be true to a scaling that no pane has any longer."""
    changed = scene.with_panes(panes, chosen)
    is_alike = {each.scaling for each in scene.panes} == {each.scaling for each in panes}
    return changed if is_alike else refitted(changed)


def close_pane(scene: Scene, pane: int) -> Scene:
    panes = scene.panes[:pane] + scene.panes[pane + 1 :]
    return set_panes(scene, panes, min(scene.pane - (pane < scene.pane), len(panes) - 1))


def refitted(scene: Scene) -> Scene:
    return replace(scene, basis=None, view=None)


def examining(scene: Scene, row: int) -> Scene:
    """With a point's own vote on show. A close-up is fitted to it, and a fold is its own."""
    if scene.shows_fold:
        scene = show_fold(scene, int(assign_folds(scene.data.codes, scene.plan)[row]))
    return following_the_vote(replace(scene, examined=row))


def following_the_vote(scene: Scene) -> Scene:
    """A close-up shows nothing of a vote other than its own, so it is fitted anew."""
    return refitted(scene) if scene.plane is PlaneKind.CLOSE_UP else scene


def set_axes(scene: Scene, axes: Sequence[int]) -> Scene:
    """If what was shown voted, what is now shown votes. Otherwise this chooses the pair's plane."""
    axes = tuple(axes)
    if axes == scene.axes and _keeps_to_its_axes(scene):
        return scene
    if scene.hides_nothing:
        return replace(scene, axes=axes, voting=axes, view=None)
    return replace(scene, axes=axes).on_plane(PlaneKind.PAIR)


def set_voting(scene: Scene, features: Iterable[int]) -> Scene:
    """One or two numbers that vote become the axes, so that what is seen is what is computed."""
    voting = tuple(sorted(set(features)))
    numbers = scene.data.numeric(voting)
    if len(numbers) <= 2:
        axes = scene.axes if set(numbers) == set(scene.axes) else numbers
        return with_features(scene, axes if numbers == voting else voting, axes)
    return with_features(scene, voting, tuple(dict.fromkeys(scene.axes + numbers))[:2])


def with_features(scene: Scene, voting: tuple[int, ...], axes: tuple[int, ...]) -> Scene:
    """The view stays where the same features are sure to be on show."""
    changed = replace(scene, voting=voting, axes=axes)
    if set(voting) == set(scene.voting) and axes == scene.axes:
        return changed
    if not changed.is_cut or (changed.plane is not PlaneKind.PAIR and len(changed.spanned) <= 2):
        changed = replace(changed, plane=None)
    stays = axes == scene.axes and _keeps_to_its_axes(scene) and _keeps_to_its_axes(changed)
    return replace(changed, basis=None, view=scene.view if stays else None)


def set_plan(scene: Scene, **changes: Any) -> Scene:
    """A change draws a hold-out anew. A test file's rows stay only while they are the test."""
    changed = replace(scene, plan=replace(scene.plan, **changes, held=None)) if changes else scene
    if scene.fold is not None and changed.plan != scene.plan:
        is_kept = changed.plan.method is Method.FOLDS
        fold = min(scene.fold, changed.plan.folds - 1) if is_kept else None
        changed = _among_new_voters(replace(changed, fold=fold))
    elif changed.plan != scene.plan and Method.HOLDOUT in (scene.plan.method, changed.plan.method):
        changed = _among_new_voters(changed)
    if changed.plan.method is Method.FILE or scene.test_data is None:
        return changed
    return replace(changed, test_data=None, examined=None)


def show_fold(scene: Scene, fold: int | None) -> Scene:
    """Hold one fold out, counted from 0, or none. Under another test, folds become the test."""
    if fold == scene.fold:
        return scene
    if scene.plan.method is not Method.FOLDS:
        scene = set_plan(scene, method=Method.FOLDS)
    return _among_new_voters(replace(scene, fold=fold, examined=None))


def hold_out(scene: Scene, rows: Flags) -> Scene:
    """Test on just these points."""
    return _holding_out(set_plan(scene, method=Method.HOLDOUT), rows)


def set_test_data(scene: Scene, test_data: Dataset) -> Scene:
    """Test on other rows. A class that only they have joins the scene, with no points."""
    known = scene.data.classes
    strangers = [name for name in test_data.names if name not in scene.data.names]
    scene = replace(set_plan(scene, method=Method.FILE), test_data=test_data, examined=None)
    return _with_classes(scene, [*known, *new_classes(strangers, known)])


def show_layer(scene: Scene, layer: Layer, shown: bool) -> Scene:
    return replace(scene, layers=scene.layers | {layer} if shown else scene.layers - {layer})


def _hold_out_of(scene: Scene) -> Flags | None:
    """The rows that stay held out through edits. Folds are dealt anew."""
    return scene.held_out if scene.fold is None else None


def _holding_out(scene: Scene, held: Flags | None) -> Scene:
    """Edited points stay on their side of a hold-out, unless that leaves a side empty.

    Drawn anew, it would move the regions at every click, and test on points that were thinned.
    """
    if held is None:
        return scene
    if held.any() and not held.all():
        return replace(scene, plan=replace(scene.plan, held=held.tobytes()))
    return _among_new_voters(replace(scene, plan=replace(scene.plan, held=None)))


def _among_new_voters(scene: Scene) -> Scene:
    """Rows that are now held out must have had no say in the plane."""
    return replace(scene, basis=None) if _keeps_to_its_axes(scene) else refitted(scene)


def _keeps_to_its_axes(scene: Scene) -> bool:
    """Whether a plane that is fitted anew will still show them, so that the view can stay."""
    return scene.hides_nothing or scene.plane is PlaneKind.PAIR


def _with_new_codes(scene: Scene, data: Dataset) -> Scene:
    """The same points in other classes, by which a hold-out would be drawn otherwise."""
    is_same = np.array_equal(data.codes, scene.data.codes)
    return _holding_out(replace(scene, data=data), None if is_same else _hold_out_of(scene))


def _with_query_names(scene: Scene, names: Sequence[str]) -> Scene:
    return replace(scene, query_names=tuple(names) if any(names) else ())


def _with_values(rows: Floats, row: int, features: Sequence[int], values: Floats) -> Floats:
    check_values(values)
    changed = rows.copy()
    changed[row, features] = values
    return changed


def _with_classes(
    scene: Scene, classes: Iterable[PointClass], renamed: Sequence[str] | None = None
) -> Scene:
    data = scene.data.with_classes(classes, renamed)
    if scene.test_data is None:
        return _with_new_codes(scene, data)
    return replace(scene, data=data, test_data=scene.test_data.with_classes(data.classes, renamed))


def _free_name(scene: Scene, name: str) -> str:
    name = name.strip()
    if not name:
        raise KnnError(_("A class needs a name."), _("Type at least one character."))
    if name in scene.data.names:
        headline = _("There is already a class called “{name}”.").format(name=name)
        raise KnnError(headline, _("Choose another name."))
    return name
