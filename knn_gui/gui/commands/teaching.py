"""The Teach menu: Explain, Present, Ask first, and the clicker's two keys."""

from dataclasses import replace

from PySide6.QtWidgets import QMenu, QWidget

from knn_gui.gui.commands.base import Commands
from knn_gui.gui.commands.folds import FoldCommands
from knn_gui.gui.dialogs.worksheet import make_worksheet
from knn_gui.gui.state.shared import SharedState
from knn_gui.messages import N_, _
from knn_gui.teaching.explain import explain


class TeachingCommands(Commands):
    def __init__(self, home: QWidget, state: SharedState, menu: QMenu) -> None:
        super().__init__(home, state, menu)
        self.explain = self.add(
            "explain",
            _("&Explain"),
            self._toggle_explain,
            _("Work out the vote step by step, as a textbook does."),
            keys="X",
            icon="explain",
            enabled=lambda: state.scene.step is not None or state.analysis.vote,
            checked=lambda: state.scene.step is not None,
        )
        self.present = self.add(
            "present",
            _("&Present"),
            lambda: state.set_mode(presenting=not state.mode.presenting),
            _("Fill the screen for a lecture hall. Esc leaves."),
            keys=("F5", "Shift+F5"),
            icon="present",
        )
        self.add(
            "ask_first",
            _("&Ask first"),
            lambda: state.edit(
                N_("Ask first"), replace(state.scene, concealed=not state.scene.concealed)
            ),
            _("Hide the answer to each new query until R reveals it."),
            keys="A",
            checked=lambda: state.scene.concealed,
        )
        self.add(
            "reveal",
            _("&Reveal the answer"),
            lambda: state.set_mode(revealed=not state.mode.revealed),
            keys="R",
            enabled=lambda: state.scene.concealed,
            checked=lambda: state.mode.revealed,
        )
        menu.addSeparator()
        self.forward = self.add(
            "forward",
            _("&Next"),
            self._forward,
            _("Reveal the answer, or go to the next step, fold or scene."),
            keys="PgDown",
            icon="next",
            enabled=lambda: state.picture.scene.concealed or self._can_step(1) or self._can_turn(1),
        )
        self.back = self.add(
            "back",
            _("&Back"),
            self._back,
            _("Go to the step or scene before."),
            keys="PgUp",
            icon="back",
            enabled=lambda: self._can_step(-1) or self._can_turn(-1),
        )
        self.add(
            "leave",
            _("&Leave"),
            self._leave,
            _("Leave Present, or Explain, or the point or the fold being examined."),
            keys="Esc",
            enabled=self._can_leave,
        )
        menu.addSeparator()
        self.folds = FoldCommands(home, state, menu)
        menu.addSeparator()
        self.add(
            "worksheet",
            _("&Worksheet…"),
            lambda: make_worksheet(home, state),
            _("Make a printable worksheet and its answer key."),
        )

    def _toggle_explain(self) -> None:
        self.state.look(step=0 if self.state.scene.step is None else None)
        # The explanation holds the answer back by itself.
        self.state.set_mode(
            revealed=self.state.scene.concealed and self.state.scene.step is not None
        )

    def _step_beside(self, way: int) -> int | None:
        """The next step that way, if the explanation has one."""
        step = self.state.scene.step
        if step is None:
            return None
        count = len(explain(self.state.analysis))
        beside = min(step, count - 1) + way
        return beside if 0 <= beside < count else None

    def _fold_beside(self, way: int) -> int | None:
        scene = self.state.scene
        is_there = scene.fold is not None and 0 <= scene.fold + way < scene.plan.folds
        return (scene.fold or 0) + way if is_there and scene.shows_fold else None

    def _can_step(self, way: int) -> bool:
        return (self._step_beside(way), self._fold_beside(way)) != (None, None)

    def _step(self, way: int) -> None:
        if (step := self._step_beside(way)) is not None:
            self.state.look(step=step)
        else:
            self.state.show_fold(self._fold_beside(way))

    def _can_turn(self, way: int) -> bool:
        document = self.state.document
        return 0 <= document.snapshot.index + way < len(document.lesson.scenes)

    def _forward(self) -> None:
        document = self.state.document
        if self.state.picture.scene.concealed:
            self.state.set_mode(revealed=True)
        elif self._can_step(1):
            self._step(1)
        else:
            document.go_to(document.snapshot.index + 1)
            start = document.snapshot.starts[document.snapshot.index]
            self.state.look(step=start.step)
            if start.fold is not None and start.plan == self.state.scene.plan:
                self.state.show_fold(start.fold)

    def _back(self) -> None:
        if self._can_step(-1):
            self._step(-1)
        else:
            self.state.document.go_to(self.state.document.snapshot.index - 1)

    def _can_leave(self) -> bool:
        """During a drag, Esc belongs to the canvas, which calls the drag off."""
        state = self.state
        inside = state.scene.step, state.scene.examined, state.mode.marked, state.mode.cell
        is_inside = any(each is not None for each in (*inside, state.scene.fold))
        return not state.document.in_gesture and (state.mode.presenting or is_inside)

    def _leave(self) -> None:
        if self.state.mode.cell:
            self.state.set_mode(cell=None)
        elif self.state.mode.presenting:
            self.state.set_mode(presenting=False)
        elif self.state.scene.step is not None:
            self._toggle_explain()
        elif self.state.scene.examined is None and self.state.mode.marked is None:
            self.state.show_fold(None)
        else:
            self.state.look(examined=None)
            self.state.set_mode(marked=None)
