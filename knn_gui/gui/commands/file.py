"""The File menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from knn_gui.files.sources import Opened
from knn_gui.gui.commands.base import Commands, add_item
from knn_gui.gui.commands.export import ExportCommands
from knn_gui.gui.dialogs.base import run_task
from knn_gui.gui.dialogs.files import ask_for_folder, ask_what_to_open, ask_where_to_write
from knn_gui.gui.state.shared import SharedState, Tool
from knn_gui.gui.storage import opening, preferences
from knn_gui.gui.widgets.labels import as_caption
from knn_gui.messages import Progress, _, part_of, shortened
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.scene import Lesson, Scene

_Key = QKeySequence.StandardKey


class FileCommands(Commands):
    def __init__(self, home: QWidget, state: SharedState, menu: QMenu) -> None:
        super().__init__(home, state, menu)
        self.add(
            "new", _("&New"), self._new, _("Start with an empty canvas."), keys=_Key.New, icon="new"
        )
        self.add(
            "open",
            _("&Open…"),
            self._open,
            _("Open a table, a zip of images, a scene or a lesson."),
            keys=_Key.Open,
            icon="open",
        )
        self.add(
            "open_folder",
            _("Open a &folder of images…"),
            lambda: opening.open_file(home, state, ask_for_folder(home, _("Open"))),
            _("With a folder for each class, or the class before _ in each name."),
        )
        self._recent = menu.addMenu(_("Open &recent"))
        self._recent.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        self.add(
            "save",
            _("&Save"),
            partial(opening.save, home, state),
            _("Save everything as a .knn.json file."),
            keys=_Key.Save,
            icon="save",
        )
        self.add(
            "save_as", _("Save &as…"), partial(opening.save_as, home, state), keys="Ctrl+Shift+S"
        )
        menu.addSeparator()
        self.exports = ExportCommands(home, state, menu)
        menu.addSeparator()
        self.add(
            "export_points",
            _("Export poin&ts as CSV…"),
            self._export_points,
            enabled=lambda: len(state.scene.data),
        )
        self.add(
            "export_predictions",
            _("Export pre&dictions as CSV…"),
            self._export_predictions,
            _("Write each query with the class that it is given."),
            enabled=lambda: len(state.scene.data) and len(state.scene.queries),
        )
        menu.addSeparator()
        self.add("quit", _("&Quit"), lambda: home.window().close(), keys=("Ctrl+Q", "Ctrl+W"))

    def _new(self) -> None:
        opening.settle_unsaved_work(self.home, self.state)
        opening.show_opened(self.state, Opened(Lesson((Scene.blank(),)), None, ""))
        self.state.set_mode(tool=Tool.POINT)

    def _open(self) -> None:
        opening.open_file(
            self.home, self.state, ask_what_to_open(self.home, _("Open"), scenes=True)
        )

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in preferences.recent_files():
            text = as_caption(shortened(path.name, 60))
            item = add_item(
                self._recent, text, partial(opening.open_file, self.home, self.state, path)
            )
            item.setStatusTip(str(path))
        if self._recent.isEmpty():
            self._recent.addAction(_("No recent files")).setEnabled(False)

    def _export_points(self) -> None:
        from knn_gui.files.tables import write_points

        data = self.state.scene.data
        self._export_table(
            _("Export points"), "-points", lambda path, progress: write_points(path, data, progress)
        )

    def _export_predictions(self) -> None:
        from knn_gui.files.tables import write_predictions

        scene = self.state.scene

        def write(path: Path, progress: Progress) -> None:
            winners = Analysis(scene).queries_job().run(part_of(progress, 0, 2))
            names = [scene.data.names[code] for code in winners]
            write_predictions(
                path,
                scene.data.variables,
                scene.queries,
                names,
                part_of(progress, 1, 2),
                names=(scene.data.name_column, scene.all_query_names),
            )

        self._export_table(_("Export predictions"), "-predictions", write)

    def _export_table(self, title: str, tag: str, write: Callable[[Path, Progress], None]) -> None:
        path = ask_where_to_write(self.home, self.state, title, {".csv": _("Tables")}, tag)
        run_task(self.home, _("Saving…"), partial(write, path))
        self.state.announced.emit(_("Saved {name}.").format(name=path.name))
