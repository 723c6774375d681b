"""Edits that apply alike to a point and to a query, wherever in the window they are asked for."""

from collections.abc import Sequence
from dataclasses import dataclass

from knn_gui.core.arrays import Floats
from knn_gui.gui.workbench import Workbench
from knn_gui.messages import N_
from knn_gui.scene import edits
from knn_gui.scene.dataset import unused_name
from knn_gui.scene.scene import Scene


@dataclass(frozen=True)
class Target:
    """A point, or a query."""

    index: int
    is_query: bool

    def table_in(self, scene: Scene) -> Floats:
        """The rows that it is one of."""
        return scene.queries if self.is_query else scene.data.points


def subject_of(scene: Scene) -> Target | None:
    """The examined point, or else the active query."""
    if scene.examined is not None:
        return Target(scene.examined, False) if scene.examined < len(scene.data) else None
    return None if scene.active is None else Target(scene.active, is_query=True)


def add(bench: Workbench, rows: Floats, is_query: bool) -> Target:
    """Add queries, or points of the chosen class, and return the last."""
    scene, name = bench.scene, bench.chosen_class
    if is_query:
        bench.edit(N_("Add query"), edits.add_queries(scene, rows))
        return Target(len(bench.scene.queries) - 1, is_query)
    if name is None:
        name = unused_name(())
        scene = edits.add_class(scene, name)
    bench.edit(N_("Add points"), edits.add_points(scene, rows, name))
    return Target(len(bench.scene.data) - 1, is_query)


def move(bench: Workbench, target: Target, features: Sequence[int], values: Floats) -> None:
    if target.is_query:
        bench.edit(N_("Move query"), edits.move_query(bench.scene, target.index, features, values))
    else:
        bench.edit(N_("Move point"), edits.move_point(bench.scene, target.index, features, values))


def slide(bench: Workbench, target: Target, place: Floats) -> None:
    """Move to a place in the picture."""
    plane, row = bench.analysis.plane, target.table_in(bench.scene)[target.index]
    if target.is_query:
        [moved] = plane.from_plane(place[None], through=row)
    else:
        moved = plane.moved_point(row, place)
    move(bench, target, range(len(row)), moved)


def relabel(bench: Workbench, row: int, name: str) -> None:
    """A name that no class has yet makes a new class."""
    scene, name = bench.scene, name if name in bench.scene.data.names else name.strip()
    if name not in scene.data.names:
        scene = edits.add_class(scene, name)
    bench.edit(N_("Change class"), edits.relabel_point(scene, row, name))


def delete(bench: Workbench, target: Target) -> None:
    if target.is_query:
        bench.edit(N_("Delete query"), edits.remove_queries(bench.scene, [target.index]))
    else:
        bench.edit(N_("Delete point"), edits.remove_points(bench.scene, [target.index]))
