"""What every part of the window shares: the document, its picture, and the tool in hand."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from knn_gui.core import regions
from knn_gui.core.arrays import Floats
from knn_gui.core.limits import MAX_K
from knn_gui.figures import region_image
from knn_gui.figures.picture import Picture
from knn_gui.figures.theme import LIGHT, Theme
from knn_gui.gui.document import Document
from knn_gui.gui.worker import Worker
from knn_gui.messages import N_, Progress
from knn_gui.scene import edits
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.jobs import Job, Memo, Result
from knn_gui.scene.scene import Layer, Scene

if TYPE_CHECKING:
    from knn_gui.files.tables import ColumnLayout, TableFormat

_SMALL_CELLS = 40_000
"""Jobs on more values than this never try to fit in a frame."""


class Tool(Enum):
    QUERY = auto()
    POINT = auto()
    BRUSH = auto()
    ERASE = auto()


@dataclass(frozen=True)
class Origin:
    """The table, or the pasted text, that the points came from, so that it can be read again."""

    file: Path | None = None
    text: str = ""
    format: "TableFormat | None" = None
    layout: "ColumnLayout | None" = None

    def layout_of(self, data: Dataset) -> "ColumnLayout | None":
        """The table's columns, unless other points have since taken the place of its own."""
        layout = self.layout
        names = layout and tuple(layout.names[column] for column in layout.roles.features)
        return layout if names == data.features else None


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
    revealed: bool = False
    """Whether the answer of an Ask first scene has been shown."""
    presenting: bool = False
    theme: Theme = LIGHT
    origin: Origin = field(default_factory=Origin)
    notes: tuple[str, ...] = ()
    """What the user is told about a file that was just opened, until they close it."""


def _load_kernels(progress: Progress) -> bool:
    region_image.warm_up(progress)
    regions.warm_up(progress)
    return True


_KERNELS = Job("kernels", "once", _load_kernels)


class Workbench(QObject):
    changed = Signal()
    """The picture or the mode is new."""
    announced = Signal(str)
    """A passing message for the status bar."""

    def __init__(self) -> None:
        super().__init__()
        self.mode = Mode()
        self.document = Document()
        self._memo = Memo()
        self.worker = Worker(self._memo)
        self.arrivals = Counter[str]()
        """Counts, by job name, the results that came late, after which a picture is stale."""
        self._subject: object = None
        self.document.changed.connect(self._refresh)
        self.worker.arrived.connect(self._result_arrived)
        self._refresh()

    @property
    def scene(self) -> Scene:
        """The scene to edit. `picture.scene` is the one on show, with any follower."""
        return self.document.scene

    @property
    def analysis(self) -> Analysis:
        return self.picture.analysis

    @property
    def theme(self) -> Theme:
        return self.mode.theme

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
        self.document.edit(label, scene)

    def look(self, **changes: Any) -> None:
        """Change the scene's view, selection or step, which is no edit."""
        self.document.look(replace(self.scene, **changes))

    def set_k(self, k: int) -> None:
        self.edit(N_("Change k"), edits.set_settings(self.scene, k=k))

    def set_settings(self, **changes: Any) -> None:
        self.edit(N_("Change settings"), edits.set_settings(self.scene, **changes))

    def show_layer(self, layer: Layer, shown: bool) -> None:
        self.edit(N_("Change the picture"), edits.show_layer(self.scene, layer, shown))

    def load_kernels(self) -> bool:
        """Start to load what draws the regions, and say whether that is done."""
        return bool(self.worker.fetch(_KERNELS, small=False))

    def fetch(self, job: Job[Result], /) -> Result | None:
        if job.name == "regions" and not self.load_kernels():
            return None
        return self.worker.fetch(job, small=self.is_small)

    @property
    def is_small(self) -> bool:
        """Whether jobs on this scene may fit in a frame."""
        scene = self.scene
        test_cells = scene.test_data.points.size if scene.test_data else 0
        return scene.data.points.size + scene.queries.size + test_cells <= _SMALL_CELLS

    def _result_arrived(self, name: str) -> None:
        self.arrivals[name] += 1
        self.changed.emit()

    def _refresh(self) -> None:
        document, scene = self.document, self.scene
        # Each new question is hidden again.
        subject = document.history, document.state.index, len(scene.queries), scene.concealed
        if subject != self._subject:
            self._subject, self.mode = subject, replace(self.mode, revealed=False)
        shown, follower = self.settled_scene, self.mode.follower
        if follower is not None and follower.shape[1] == len(scene.data.features):
            shown = edits.add_queries(shown, follower)
        if self.mode.snap:
            shown = edits.show_layer(shown, Layer.GRID, True)
        self.picture = Picture(Analysis(shown, self._memo), self.theme, self.fetch)
        if scene.data.points.size > _SMALL_CELLS:
            self.worker.hurry()
            self.fetch(self.analysis.index_job())
        self.changed.emit()
