"""The part of the Data menu that makes up points, and draws them again."""

from dataclasses import replace

from PySide6.QtWidgets import QMenu, QWidget

from knn_gui.gui.commands.base import Commands
from knn_gui.gui.state.shared import SharedState
from knn_gui.messages import N_, _
from knn_gui.scene.generated.recipe import Recipe, Shape
from knn_gui.scene.generated.scenes import drawn_again, scene_of


class GeneratingCommands(Commands):
    def __init__(self, home: QWidget, state: SharedState, menu: QMenu) -> None:
        super().__init__(home, state, menu)
        self.generate = self.add(
            "generate",
            _("&Generate"),
            self._toggle_panel,
            _("Make up points in a classic shape."),
            keys="Ctrl+G",
            checked=lambda: state.is_generating,
        )
        self.again = self.add(
            "draw_again",
            _("Draw &again"),
            lambda: state.edit(N_("Draw again"), drawn_again(state.scene)),
            _("Draw another sample of generated data. Earlier boundaries stay as ghosts."),
            keys="O",
            enabled=lambda: state.scene.data.recipe,
        )
        self.clear = self.add(
            "clear_ghosts",
            _("Clear the gh&osts"),
            lambda: state.edit(N_("Clear the ghosts"), replace(state.scene, ghosts=0)),
            keys="Shift+O",
            enabled=lambda: state.scene.ghosts and state.scene.data.recipe,
        )

    def _toggle_panel(self) -> None:
        state, was_open = self.state, self.state.is_generating
        if state.scene.data.recipe is None:
            generated = scene_of(Recipe(Shape.MOONS), replace(state.scene, ghosts=0))
            state.edit(N_("Generate points"), generated)
        state.set_mode(generating=not was_open)
