"""A scene's plane in a scene file: the user's choice, and the directions that were fitted."""

from dataclasses import replace

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.core.limits import check_values
from knn_gui.files.scene_file.fields import Field
from knn_gui.messages import _
from knn_gui.scene.planes import Basis, PlaneKind
from knn_gui.scene.scene import Scene
from knn_gui.scene.variables import features_of

_UNCHOSEN = "auto"
_STEEPEST = 1e250


def plane_members(scene: Scene) -> dict[str, object]:
    """No members mean the pair, which is all that version 1 knew."""
    members: dict[str, object] = {}
    if not scene.is_cut:
        return members
    if scene.plane is not PlaneKind.PAIR:
        members["plane"] = scene.plane or _UNCHOSEN
    if basis := scene.basis:
        members["basis"] = {
            name: value.tolist() if isinstance(value, np.ndarray) else value
            for name, value in vars(basis).items()
            if isinstance(value, np.ndarray) or value
        }
    return members


def with_plane(scene: Scene, field: Field) -> Scene:
    """The scene that was read from `field`, with its plane."""
    if not scene.is_cut:
        for key in ("plane", "basis"):
            if field[key] and field[key].value != PlaneKind.PAIR:
                field[key].refuse(_("It needs more than two features to vote."))
        return scene
    plane: PlaneKind | None = PlaneKind.PAIR
    if field["plane"]:
        plane = None if field["plane"].value == _UNCHOSEN else field["plane"].choice(PlaneKind)
    return replace(
        scene, plane=plane, basis=_basis(field["basis"], scene) if field["basis"] else None
    )


def _basis(field: Field, scene: Scene) -> Basis:
    kind, width = field["kind"].choice(PlaneKind), len(scene.data.features)
    is_pair = kind is PlaneKind.PAIR
    facts = {PlaneKind.COMPONENTS: "shares", PlaneKind.CLOSE_UP: "classes"}.get(kind)
    field.allow("kind", "directions", "is_rough", *(["centre", "units", facts] if facts else []))
    rows = field["directions"].exactly(len(scene.axes) if is_pair else 2)
    directions = np.array([_numbers(row, width) for row in rows])
    basis = Basis(kind, directions, is_rough=bool(field["is_rough"]) and field["is_rough"].flag())
    if directions[:, features_of(scene.data.categories)].any():
        field["directions"].refuse(_("Planes span only numbers."))
    if is_pair:
        is_steep = abs(directions).max() > _STEEPEST
        if is_steep or not np.array_equal(directions[:, scene.axes], np.eye(len(rows))):
            field["directions"].refuse(_("They are not the directions of these axes."))
        return basis
    centre, units = _numbers(field["centre"], width), _numbers(field["units"], width)
    with field.blamed():
        check_values(np.array([centre, units / 2]))
    with np.errstate(all="ignore"):
        axes = directions / units
        if not (units.min() > 1e-308 and np.allclose(axes @ axes.T, np.eye(2), atol=1e-6)):
            field["directions"].refuse(_("They are not perpendicular, and of length 1."))
    basis = replace(basis, centre=centre, units=units)
    if kind is PlaneKind.COMPONENTS:
        return replace(basis, shares=tuple(_numbers(field["shares"], 2).clip(0, 1).tolist()))
    return replace(basis, classes=tuple(each.text() for each in field["classes"].exactly(2)))


def _numbers(field: Field, count: int) -> Floats:
    return np.array([item.number() for item in field.exactly(count)])
