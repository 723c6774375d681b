"""The open scenes, with their undo history and their file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from knn_gui.gui.history import History, State
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.scene import Lesson, Scene


@dataclass(frozen=True)
class Files:
    """The files that a document stands on."""

    path: Path | None = None
    """Where Save may write, so never an imported table."""
    fingerprint: str | None = None
    """Of what `path` held when it was last opened or saved here."""
    tables: tuple[Path, ...] = ()
    """Those that gave points, queries or test rows, which no export may replace."""


@dataclass
class _Gesture:
    start: State
    label: str = ""
    """That of its first edit."""
    moves_view: bool = False


class Document(QObject):
    """The one truth that all widgets show. Its current scene always has a view."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.load(Lesson((Scene.blank(),)), "")

    def load(
        self,
        lesson: Lesson,
        name: str,
        files: Files | None = None,
        *,
        index: int = 0,
        saved: bool = True,
    ) -> None:
        """Start afresh."""
        self.name, self.files = name, files or Files()
        self.history = History()
        state = _with_view(State(lesson, index, lesson.scenes))
        self._saved_revision = state.revision if saved else None
        self._gesture: _Gesture | None = None
        self._set(state)

    @property
    def scene(self) -> Scene:
        return self.state.scene

    @property
    def lesson(self) -> Lesson:
        return self.state.lesson

    @property
    def modified(self) -> bool:
        return self.state.revision is not self._saved_revision

    @property
    def in_gesture(self) -> bool:
        return self._gesture is not None

    @property
    def can_undo(self) -> bool:
        return bool(self.history.past or (self._gesture and self._gesture.label))

    def add_table(self, path: Path) -> None:
        self.files = replace(self.files, tables=(*self.files.tables, path.absolute()))

    def mark_saved(self, path: Path, fingerprint: str | None) -> None:
        self.name, self.files = path.name, replace(self.files, path=path, fingerprint=fingerprint)
        self._saved_revision = self.state.revision
        self._set(replace(self.state, starts=self.lesson.scenes))

    # Changes that are neither undo steps nor unsaved work

    def look(self, scene: Scene) -> None:
        """Change the view, the selection or the step of the explanation."""
        self._set(_with_view(_holding(self.state, scene)))

    def go_to(self, index: int) -> None:
        self.end_gesture()
        self._set(_with_view(replace(self.state, index=index)))

    # Edits

    def edit(self, label: str, scene: Scene) -> None:
        """One undo step, unless a gesture is under way. `label` is marked with `N_`."""
        if scene != self.scene:
            self._change(label, _holding(self.state, scene))

    def edit_lesson(self, label: str, lesson: Lesson, starts: Sequence[Scene], index: int) -> None:
        if lesson != self.lesson:
            self._change(label, State(lesson, index, tuple(starts)))

    def begin_gesture(self) -> None:
        """All edits up to `end_gesture` make one undo step."""
        self.end_gesture()
        self._gesture = _Gesture(self.state)

    def end_gesture(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture is None:
            return
        untouched = gesture.start.revision is self.state.revision
        if untouched or replace(gesture.start.scene, view=self.scene.view) == self.scene:
            self._set(replace(self.state, revision=gesture.start.revision))
        else:
            self.history.record(gesture.label, gesture.start, self.state, gesture.moves_view)
            self.changed.emit()

    def cancel_gesture(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture is not None:
            self._set(gesture.start)

    def undo(self) -> None:
        self._cross(backwards=True)

    def redo(self) -> None:
        self._cross(backwards=False)

    def _change(self, label: str, state: State) -> None:
        before, after = self.state, _with_view(replace(state, revision=object()))
        moves_view = after.index != before.index or state.scene.view != before.scene.view
        if self._gesture is None:
            self.history.record(label, before, after, moves_view)
        else:
            self._gesture.label = self._gesture.label or label
            self._gesture.moves_view |= moves_view
        self._set(after)

    def _cross(self, *, backwards: bool) -> None:
        self.end_gesture()
        if not (self.history.past if backwards else self.history.future):
            return
        step = self.history.cross(self.state, backwards=backwards)
        state, now = step.state, self.scene
        if not step.moves_view and state.index == self.state.index:
            state = _holding(state, replace(state.scene, view=now.view, step=now.step))
        self._set(state)

    def _set(self, state: State) -> None:
        self.state = state
        self.changed.emit()


def _holding(state: State, scene: Scene) -> State:
    scenes = list(state.lesson.scenes)
    scenes[state.index] = scene
    return replace(state, lesson=replace(state.lesson, scenes=tuple(scenes)))


def _with_view(state: State) -> State:
    """A view is fitted once and then stays, so that the picture does not move under an edit."""
    if state.scene.view is not None:
        return state
    return _holding(state, replace(state.scene, view=Analysis(state.scene).fitted_view()))
