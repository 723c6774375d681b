"""The open scenes, with their file, and their undo history of snapshots that share arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from knn_gui.scene.analysis import Analysis
from knn_gui.scene.jobs import Memo
from knn_gui.scene.planes.choice import quick_basis
from knn_gui.scene.scene import Lesson, Scene

UNDO_BYTES = 150_000_000
"""The oldest steps are forgotten when their arrays take more than this. The last always stays."""


@dataclass(frozen=True, eq=False)
class Snapshot:
    lesson: Lesson
    index: int
    starts: tuple[Scene, ...]
    """Each scene as it was before anybody played with it."""
    revision: object = field(default_factory=object)
    """The same for states that differ only in where one is looking."""

    @property
    def scene(self) -> Scene:
        return self.lesson.scenes[self.index]


@dataclass(frozen=True)
class UndoStep:
    label: str
    """Untranslated, since the language may change."""
    snapshot: Snapshot
    """The snapshot on the other side of the step."""
    moves_view: bool
    size: int
    """The bytes of the arrays that the step replaced."""


class History:
    def __init__(self) -> None:
        self.past: list[UndoStep] = []
        self.future: list[UndoStep] = []
        self._size = 0

    def record(self, label: str, before: Snapshot, after: Snapshot, moves_view: bool) -> None:
        kept = _arrays(after)
        size = sum(size for key, size in _arrays(before).items() if key not in kept)
        self._size += size - sum(step.size for step in self.future)
        self.future.clear()
        self.past.append(UndoStep(label, before, moves_view, size))
        while self._size > UNDO_BYTES and len(self.past) > 1:
            self._size -= self.past.pop(0).size

    def cross(self, present: Snapshot, *, backwards: bool) -> UndoStep:
        """Take the last or the next step, and leave the way back to `present`."""
        source, target = (self.past, self.future) if backwards else (self.future, self.past)
        step = source.pop()
        target.append(UndoStep(step.label, present, step.moves_view, step.size))
        return step


def _arrays(snapshot: Snapshot) -> dict[int, int]:
    """The size of each array in a snapshot, by its identity."""
    scenes = snapshot.lesson.scenes
    tables = [data for scene in scenes for data in (scene.data, scene.test_data) if data]
    arrays = [array for data in tables for array in (data.points, data.codes)]
    return {id(array): array.nbytes for array in [*arrays, *(scene.queries for scene in scenes)]}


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
    start: Snapshot
    label: str = ""
    """That of its first edit."""
    moves_view: bool = False


class Document(QObject):
    """The one truth that all widgets show. Its current scene always has a view and a plane."""

    changed = Signal()

    def __init__(self, results: Memo) -> None:
        """`results` are those of the pane that shows it, which needs the same ones next."""
        super().__init__()
        self._results = results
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
        snapshot = self._fitted(Snapshot(lesson, index, lesson.scenes))
        self.name, self.files = name, files or Files()
        self.history = History()
        self._saved_revision = snapshot.revision if saved else None
        self._gesture: _Gesture | None = None
        self._set(snapshot)

    @property
    def scene(self) -> Scene:
        return self.snapshot.scene

    @property
    def lesson(self) -> Lesson:
        return self.snapshot.lesson

    @property
    def modified(self) -> bool:
        return self.snapshot.revision is not self._saved_revision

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
        self._saved_revision = self.snapshot.revision
        self._set(replace(self.snapshot, starts=self.lesson.scenes))

    # Changes that are neither undo steps nor unsaved work

    def look(self, scene: Scene) -> None:
        """Change the view, the selection or the step of the explanation."""
        self._set(self._fitted(_holding(self.snapshot, scene)))

    def go_to(self, index: int) -> None:
        self.end_gesture()
        self._set(self._fitted(replace(self.snapshot, index=index)))

    # Edits

    def edit(self, label: str, scene: Scene) -> None:
        """One undo step, unless a gesture is under way. `label` is marked with `N_`."""
        if scene != self.scene:
            self._change(label, _holding(self.snapshot, scene))

    def edit_lesson(self, label: str, lesson: Lesson, starts: Sequence[Scene], index: int) -> None:
        if lesson != self.lesson:
            self._change(label, Snapshot(lesson, index, tuple(starts)))

    def begin_gesture(self) -> None:
        """All edits up to `end_gesture` make one undo step."""
        self.end_gesture()
        self._gesture = _Gesture(self.snapshot)

    def end_gesture(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture is None:
            return
        untouched = gesture.start.revision is self.snapshot.revision
        if untouched or replace(gesture.start.scene, view=self.scene.view) == self.scene:
            self._set(replace(self.snapshot, revision=gesture.start.revision))
        else:
            self.history.record(gesture.label, gesture.start, self.snapshot, gesture.moves_view)
            self.changed.emit()

    def cancel_gesture(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture is not None:
            self._set(gesture.start)

    def undo(self) -> None:
        self._cross(backwards=True)

    def redo(self) -> None:
        self._cross(backwards=False)

    def _change(self, label: str, snapshot: Snapshot) -> None:
        before, after = self.snapshot, self._fitted(replace(snapshot, revision=object()))
        moves_view = after.index != before.index or snapshot.scene.view != before.scene.view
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
        step = self.history.cross(self.snapshot, backwards=backwards)
        snapshot, now = step.snapshot, self.scene
        is_same_picture = (
            snapshot.index == self.snapshot.index and snapshot.scene.basis is now.basis
        )
        if not step.moves_view and is_same_picture:
            snapshot = _holding(snapshot, replace(snapshot.scene, view=now.view, step=now.step))
        self._set(snapshot)

    def _fitted(self, snapshot: Snapshot) -> Snapshot:
        """A plane and a view are fitted once and then stay, so that no edit moves the picture."""
        scene = snapshot.scene
        scene.check_size()
        if scene.basis is None and scene.is_cut:
            vote = Analysis(scene, self._results).plane_vote
            scene = replace(scene, basis=quick_basis(scene, vote))
        if scene.view is None:
            scene = replace(scene, view=Analysis(scene, self._results).fitted_view())
        return snapshot if scene is snapshot.scene else _holding(snapshot, scene)

    def _set(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.changed.emit()


def _holding(snapshot: Snapshot, scene: Scene) -> Snapshot:
    scenes = list(snapshot.lesson.scenes)
    scenes[snapshot.index] = scene
    return replace(snapshot, lesson=replace(snapshot.lesson, scenes=tuple(scenes)))
