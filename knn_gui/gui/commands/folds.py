"""Stepping through the folds of the test."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from knn_gui.gui.commands.base import Commands
from knn_gui.gui.state.shared import SharedState
from knn_gui.messages import _


class FoldCommands(Commands):
    def __init__(self, home: QWidget, state: SharedState, menu: QMenu) -> None:
        super().__init__(home, state, menu)
        hint = _("Hold out one fold after another, and see its points, regions and error.")
        self.next = self.add(
            "next_fold",
            _("Next &fold"),
            partial(self._step, 1),
            hint,
            keys="]",
            icon="next",
            enabled=self._has_folds,
        )
        self.back = self.add(
            "previous_fold",
            _("Pre&vious fold"),
            partial(self._step, -1),
            hint,
            keys="[",
            icon="back",
            enabled=self._has_folds,
        )

    def _has_folds(self) -> bool:
        """One key must not throw away a test file, or rows that were marked as the test."""
        scene = self.state.scene
        return len(scene.data) >= scene.plan.folds and not (scene.test_data or scene.plan.held)

    def _step(self, way: int) -> None:
        fold = self.state.scene.fold
        fold = min(way, 0) if fold is None else fold + way
        self.state.show_fold(fold % self.state.scene.plan.folds)
