"""Edits that apply alike to a point and to a query, wherever in the window they are asked for."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.gui.state.shared import SharedState
from knn_gui.messages import N_
from knn_gui.scene import edits
from knn_gui.scene.dataset import unused_name
from knn_gui.scene.scene import Scene
from knn_gui.scene.variables import Variable


@dataclass(frozen=True)
class PointOrQuery:
    """A point, or a query."""

    index: int
    is_query: bool

    def table_in(self, scene: Scene) -> Floats:
        """The rows that it is one of."""
        return scene.queries if self.is_query else scene.data.points

    def name_in(self, scene: Scene) -> str:
        return scene.query_name(self.index) if self.is_query else scene.point_name(self.index)


def subject_of(scene: Scene) -> PointOrQuery | None:
    """The examined point, or else the active query."""
    if scene.examined is not None:
        return PointOrQuery(scene.examined, False) if scene.examined < len(scene.data) else None
    return None if scene.active is None else PointOrQuery(scene.active, is_query=True)


def add(state: SharedState, rows: Floats, is_query: bool) -> PointOrQuery:
    """Add queries, or points of the chosen class, and return the last."""
    scene, name = state.scene, state.chosen_class
    if is_query:
        state.edit(N_("Add query"), edits.add_queries(scene, rows))
        return PointOrQuery(len(state.scene.queries) - 1, is_query)
    if name is None:
        name = unused_name(())
        scene = edits.add_class(scene, name)
    state.edit(N_("Add points"), edits.add_points(scene, rows, name))
    return PointOrQuery(len(state.scene.data) - 1, is_query)


def move(state: SharedState, item: PointOrQuery, features: Sequence[int], values: Floats) -> None:
    if item.is_query:
        state.edit(N_("Move query"), edits.move_query(state.scene, item.index, features, values))
    else:
        state.edit(N_("Move point"), edits.move_point(state.scene, item.index, features, values))


def choose_value(state: SharedState, item: PointOrQuery, category: Variable, code: int) -> None:
    move(state, item, category.features, category.encoded(np.array([code]))[0])


def rename(state: SharedState, item: PointOrQuery, name: str) -> None:
    renamed = edits.rename_query if item.is_query else edits.rename_point
    state.edit(N_("Rename"), renamed(state.scene, item.index, name))


def slide(state: SharedState, item: PointOrQuery, place: Floats) -> None:
    """Move to a place in the picture."""
    plane, row = state.analysis.plane, item.table_in(state.scene)[item.index]
    if item.is_query:
        [moved] = plane.from_plane(place[None], through=row)
    else:
        moved = plane.moved_point(row, place)
    move(state, item, range(len(row)), moved)


def relabel(state: SharedState, row: int, name: str) -> None:
    """A name that no class has yet makes a new class."""
    scene, name = state.scene, name if name in state.scene.data.names else name.strip()
    if name not in scene.data.names:
        scene = edits.add_class(scene, name)
    state.edit(N_("Change class"), edits.relabel_point(scene, row, name))


def delete(state: SharedState, item: PointOrQuery) -> None:
    if item.is_query:
        state.edit(N_("Delete query"), edits.remove_queries(state.scene, [item.index]))
    else:
        state.edit(N_("Delete point"), edits.remove_points(state.scene, [item.index]))
