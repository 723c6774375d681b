"""The Plane menu, for scenes in which more than two features vote."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from knn_gui.gui.commands.base import Commands
from knn_gui.gui.state.shared import SharedState
from knn_gui.messages import N_, _
from knn_gui.scene import edits
from knn_gui.scene.planes import PLANES, PlaneKind


class PlaneCommands(Commands):
    def __init__(self, home: QWidget, state: SharedState, menu: QMenu) -> None:
        super().__init__(home, state, menu)
        self.kinds = {
            kind: self.add(
                f"plane_{kind.name.lower()}",
                _(plane.title),
                partial(self._choose, kind),
                keys=f"F{6 + number}",
                enabled=partial(self._can_show, kind),
                checked=partial(self._is_shown, kind),
            )
            for number, (kind, plane) in enumerate(PLANES.items())
        }
        menu.addSeparator()
        self.middle = self.add(
            "plane_middle",
            _("Return it to the &mean"),
            self._to_middle,
            _("Move the plane, and the query with it, back through the middle of the data."),
            keys="F9",
            enabled=self._is_off_middle,
        )

    def _can_show(self, kind: PlaneKind) -> bool:
        return self.state.scene.lacks_for(kind) is None

    def _is_shown(self, kind: PlaneKind) -> bool:
        basis = self.state.scene.basis
        return basis is not None and basis.kind is kind

    def _is_off_middle(self) -> bool:
        analysis = self.state.analysis
        return analysis.anchor is not None and not analysis.plane.holds(analysis.anchor)

    def _choose(self, kind: PlaneKind) -> None:
        self.state.edit(N_("Choose the plane"), self.state.scene.on_plane(kind))

    def _to_middle(self) -> None:
        scene, plane = self.state.scene, self.state.analysis.plane
        if scene.active is None:
            self.state.look(examined=None)
            return
        [moved] = plane.from_plane(plane.to_plane(scene.queries[[scene.active]]))
        self.state.edit(
            N_("Move query"), edits.move_query(scene, scene.active, range(len(moved)), moved)
        )
