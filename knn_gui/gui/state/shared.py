"""What every part of the window shares: the document, its picture, and the tool in hand."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

from PySide6.QtCore import QObject, Signal

from knn_gui.core.arrays import Floats
from knn_gui.core.limits import MAX_K
from knn_gui.figures.picture import Picture
from knn_gui.figures.theme import LIGHT, Theme
from knn_gui.gui.state.document import Document
from knn_gui.gui.state.origin import Origin
from knn_gui.gui.state.pane import Pane
from knn_gui.gui.state.scheduler import Scheduler
from knn_gui.messages import N_, KnnError
from knn_gui.scene import edits
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.comparison import MAX_PANES
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.jobs import Same
from knn_gui.scene.planes import PlaneKind
from knn_gui.scene.scene import Layer, Scene


class Tool(Enum):
    QUERY = auto()
    POINT = auto()
    BRUSH = auto()
    ERASE = auto()


@dataclass(frozen=True, eq=False)
class Drawing:
    """Where a query's image came from: any strokes on the pad, their row, and a shift since."""

    strokes: tuple[Floats, ...]
    row: Floats
    right: int = 0
    down: int = 0


@dataclass(frozen=True, eq=False)
class Mode:
    """How the window is being used. None of it is saved or undone."""

    tool: Tool = Tool.QUERY
    class_name: str = ""
    snap: bool = False
    follow: bool = False
    follower: Floats | None = None
    """The query that follows the pointer, while that is over the plot."""
    marked: int | None = None
    """The rank, from 0, of the neighbour chosen in the table."""
    cell: tuple[int, int] | None = None
    """The true and the predicted class whose images are open."""
    revealed: bool = False
    """Whether the answer of an Ask first scene has been shown."""
    presenting: bool = False
    generating: bool | None = None
    """Whether the recipe of generated data is open. None opens it with the truth, if it fits."""
    theme: Theme = LIGHT
    origin: Origin = field(default_factory=Origin)
    notes: tuple[str, ...] = ()
    """What the user is told about a file that was just opened, until they close it."""
    notes_about: object = None
    """The lineage of the data that the notes are about, if they are about any."""


class SharedState(QObject):
    changed = Signal()
    """The picture or the mode is new."""
    announced = Signal(str)
    """A passing message for the status bar."""

    def __init__(self) -> None:
        super().__init__()
        self.mode = Mode()
        self.drawings: dict[bytes, Drawing] = {}
        """By the bytes of the query that each made, so that the pad follows undo."""
        self.scheduler = Scheduler()
        self.all_panes = [Pane(self.scheduler) for _place in range(MAX_PANES)]
        self.document = Document(self.all_panes[0].results)
        self._subject: object = None
        self._vote: object = None
        self.document.changed.connect(self._refresh)
        self.scheduler.arrived.connect(self._take_results)
        self._refresh()

    @property
    def scene(self) -> Scene:
        """The scene to edit. `picture.scene` is the one on show, with any follower."""
        return self.document.scene

    @property
    def panes(self) -> list[Pane]:
        """Those that are on show."""
        return self.all_panes[: 1 + len(self.scene.other_panes)]

    @property
    def pane(self) -> Pane:
        """The one that the controls act on, and that the panels are about."""
        return self.all_panes[self.scene.pane]

    @property
    def is_generating(self) -> bool:
        scene, mode = self.scene, self.mode
        is_called_for = (
            Layer.TRUTH in scene.layers and len(scene.panes) <= 2 and not mode.presenting
        )
        is_open = is_called_for if mode.generating is None else mode.generating
        return is_open and scene.data.recipe is not None

    @property
    def picture(self) -> Picture:
        return self.pane.picture

    @property
    def analysis(self) -> Analysis:
        return self.picture.analysis

    @property
    def theme(self) -> Theme:
        return self.mode.theme

    @property
    def origin(self) -> Origin:
        """Where the points came from, unless others have since taken their place."""
        origin = self.mode.origin
        return origin if origin.lineage is self.scene.data.lineage else Origin()

    @property
    def notes(self) -> tuple[str, ...]:
        """They go when their data does, and undo brings them back with it."""
        present = [data.lineage for data in (self.scene.data, self.scene.test_data) if data]
        return self.mode.notes if self.mode.notes_about in (None, *present) else ()

    def tell(self, notes: tuple[str, ...], about: Dataset | None = None) -> None:
        self.set_mode(notes=notes, notes_about=None if about is None else about.lineage)

    @property
    def chosen_class(self) -> str | None:
        """The class that new points get."""
        names = self.scene.data.names
        return self.mode.class_name if self.mode.class_name in names else next(iter(names), None)

    @property
    def largest_k(self) -> int:
        """Where the slider, the box and the keys stop."""
        return max(min(self.scene.voter_count, MAX_K), 1)

    @property
    def settled_scene(self) -> Scene:
        """The scene to export: as it is shown, but without the follower."""
        return replace(self.scene, concealed=False) if self.mode.revealed else self.scene

    def set_mode(self, **changes: Any) -> None:
        self.mode = replace(self.mode, **changes)
        self._refresh()

    def edit(self, label: str, scene: Scene) -> None:
        """If the edit is refused, every control goes back to showing the scene as it is."""
        try:
            self.document.edit(label, scene)
        except KnnError:
            self.changed.emit()
            raise

    def look(self, **changes: Any) -> None:
        """Change the scene's view, selection or step, which is no edit."""
        self.document.look(replace(self.scene, **changes))

    def set_k(self, k: int) -> None:
        self.edit(N_("Change k"), edits.set_settings(self.scene, k=k))

    def set_settings(self, **changes: Any) -> None:
        self.edit(N_("Change settings"), edits.set_settings(self.scene, **changes))

    def show_layer(self, layer: Layer, shown: bool) -> None:
        if layer is Layer.TRUTH:  # The recipe stays as it is, open or closed.
            self.mode = replace(self.mode, generating=self.is_generating)
        self.edit(N_("Change the picture"), edits.show_layer(self.scene, layer, shown))

    def choose_pane(self, place: int) -> None:
        if place != self.scene.pane:
            self.document.look(self.scene.with_panes(self.scene.panes, place))

    def close_pane(self, place: int) -> None:
        self.edit(N_("Change the panes"), edits.close_pane(self.scene, place))

    def show_fold(self, fold: int | None) -> None:
        """That is no edit, unless folds have first to become the test."""
        shown = edits.show_fold(self.scene, fold)
        if shown.plan == self.scene.plan:
            self.document.look(shown)
        else:
            self.edit(N_("Change the test"), shown)

    def _take_results(self) -> None:
        if not self._finish_plane():
            self.changed.emit()

    def _finish_plane(self) -> bool:
        """Have a large table's rough plane fitted on all its rows. Has that one just taken over?"""
        scene = self.scene
        if not (scene.basis and scene.basis.is_rough):
            return False
        job = Analysis(replace(scene, plane=scene.basis.kind)).basis_job()
        job = replace(job, inputs=Same(scene.basis), layout=Same(scene.basis))
        basis = self.scheduler.fetch(self.pane.results, job)
        # It must not change under the pointer.
        if basis is None or self.document.in_gesture:
            return False
        self.look(basis=basis, view=scene.view if basis.kind is PlaneKind.PAIR else None)
        return True

    def _refresh(self) -> None:
        if self._finish_plane():
            return
        document, scene = self.document, self.scene
        # Each new question is hidden again.
        subject = document.history, document.snapshot.index, len(scene.queries), scene.concealed
        if subject != self._subject:
            self._subject, self.mode = subject, replace(self.mode, revealed=False)
        # Another vote takes the place of a cell's images.
        vote = (
            subject,
            Same(scene.queries),
            scene.active,
            scene.examined,
            scene.step,
            scene.data.names,
        )
        if vote != self._vote:
            self._vote, self.mode = vote, replace(self.mode, cell=None)
        shown, follower = self.settled_scene, self.mode.follower
        if follower is not None and follower.shape[1] == len(scene.data.features):
            shown = edits.add_queries(shown, follower)
        if self.mode.snap:
            shown = edits.show_layer(shown, Layer.GRID, True)
        for place, pane in enumerate(self.all_panes):
            if place == scene.pane:
                pane.show(shown, self.theme)
            elif place < len(scene.panes):
                pane.show(replace(shown.with_panes(scene.panes, place), step=None), self.theme)
            else:
                pane.close()
        self.changed.emit()
