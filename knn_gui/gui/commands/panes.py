"""The Side by side menu: two to four pictures of one scene, under different settings."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from knn_gui.core.settings import Settings
from knn_gui.gui.commands.base import Commands
from knn_gui.gui.state.shared import SharedState
from knn_gui.messages import N_, _
from knn_gui.scene.comparison import MAX_PANES, Comparison
from knn_gui.scene.edits import set_panes

_COMPARED = {
    "k": N_("Compare values of &k"),
    "metric": N_("Compare &distances"),
    "weights": N_("Compare &weights"),
    "scaling": N_("Compare &scalings"),
}


class PaneCommands(Commands):
    def __init__(self, home: QWidget, state: SharedState, menu: QMenu) -> None:
        super().__init__(home, state, menu)
        for setting, text in _COMPARED.items():
            self.add(
                f"compare_by_{setting}",
                _(text),
                partial(self._compare, setting),
                enabled=lambda: state.scene.voter_count > 1,
            )
        menu.addSeparator()
        self.add(
            "add_pane",
            _("&Add a pane"),
            self._add,
            _("Put another picture beside this one. The controls act on the chosen pane."),
            keys="I",
            icon="add",
            enabled=lambda: self._count < MAX_PANES,
        )
        self.add(
            "close_pane",
            _("&Close this pane"),
            lambda: state.close_pane(state.scene.pane),
            keys="Shift+I",
            enabled=lambda: self._count > 1,
        )
        self.add(
            "next_pane",
            _("&Next pane"),
            lambda: state.choose_pane((state.scene.pane + 1) % self._count),
            keys="J",
            enabled=lambda: self._count > 1,
        )
        self.add(
            "one_pane",
            _("&Only this pane"),
            lambda: self._arrange([state.scene.settings], 0),
            enabled=lambda: self._count > 1,
        )

    @property
    def _count(self) -> int:
        return len(self.state.scene.panes)

    def _compare(self, setting: str) -> None:
        scene = self.state.scene
        compared = scene.comparing(Comparison.usual(setting, scene.voter_count))
        self.state.edit(N_("Change the panes"), compared)

    def _add(self) -> None:
        """With a k that no other pane has, if there is one, so that there is something to see."""
        scene = self.state.scene
        usual = reversed(Comparison.usual("k", scene.voter_count).values)
        taken = {settings.k for settings in scene.panes}
        ks = [1, *usual, 3, scene.settings.k]
        k = next((k for k in ks if k not in taken and k <= scene.voter_count), scene.settings.k)
        self._arrange([*scene.panes, replace(scene.settings, k=k)], self._count)

    def _arrange(self, panes: list[Settings], chosen: int) -> None:
        self.state.edit(N_("Change the panes"), set_panes(self.state.scene, panes, chosen))
