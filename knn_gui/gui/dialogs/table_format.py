"""Saying how a table is written, over a preview, until it gives what is wanted of it."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from knn_gui.figures.theme import Theme, mixed
from knn_gui.files import tables
from knn_gui.gui.dialogs.base import Buttons, Dialog, run_task
from knn_gui.gui.dialogs.control_names import with_controls
from knn_gui.gui.dialogs.files import ask_what_to_open
from knn_gui.gui.state.origin import Origin
from knn_gui.gui.widgets.controls import Choice, named, row
from knn_gui.gui.widgets.labels import plain_label
from knn_gui.gui.widgets.style import set_ink
from knn_gui.gui.widgets.table import Cell, TableView
from knn_gui.messages import Cancelled, KnnError, _, shortened

_PREVIEW_ROWS = 50
_ENCODINGS = (
    *("utf-8", "gb18030", "big5", "shift_jis", "euc-kr"),
    *("windows-1252", "windows-1251", "utf-16"),
)
_ANOTHER_FILE = Path()


class _Noted(Protocol):
    @property
    def notes(self) -> tuple[str, ...]: ...


_Result = TypeVar("_Result", bound=_Noted)


class TableDialog(Dialog, Generic[_Result]):
    """It can be accepted only while `interpret` makes an `outcome` of the table."""

    def __init__(
        self,
        parent: QWidget,
        theme: Theme,
        origin: Origin,
        interpret: Callable[[tables.ParsedTable], _Result],
        *beside: QLayout,
    ) -> None:
        super().__init__(parent, "columns_dialog", _("Columns of {name}").format(name=origin.name))
        self.origin = origin
        self.outcome: _Result | None = None
        self._theme, self._interpret = theme, interpret
        self._table: tables.ParsedTable | None = None
        self._preview = named(TableView(), "preview", _("Preview"))
        self._notes = plain_label(wrap=True, name="import_notes")
        self._notes.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._notes.setMinimumHeight(4 * self.fontMetrics().lineSpacing())
        self._formats: dict[str, Choice] = {}
        body = row(*beside, self._preview, spacing=12, grow=len(beside))
        self.lay_out(self._format_row(), body, self._notes, grow=1)
        self.resize(980, 600)

    def ask(self) -> bool:
        self._read()
        return super().ask()

    def _format_row(self) -> QGridLayout:
        names = {
            "comma": _("Comma"),
            "semicolon": _("Semicolon"),
            "tab": _("Tab"),
            "bar": _("Vertical bar"),
            "space": _("Any spaces"),
            "gap": _("Two spaces or more"),
        }
        separators = [(tables.SEPARATORS[key], text) for key, text in names.items()]
        decimals = [(".", _("Point, as in 1.5")), (",", _("Comma, as in 1,5"))]
        fields: dict[str, tuple[str, list[tuple[Any, str]]]] = {
            "sheet": (_("Sheet"), []),
            "header": (_("Header row"), [(True, _("Yes")), (False, _("No"))]),
            "totals": (_("Rows of totals"), [(True, _("Leave out")), (False, _("Keep"))]),
            "separator": (_("Separator"), separators),
            "decimal": (_("Decimal mark"), decimals),
            "encoding": (_("Encoding"), [(name, name.upper()) for name in _ENCODINGS]),
            "labels": (_("Labels file"), []),
        }
        grid = QGridLayout()
        for place, (name, (title, options)) in enumerate(fields.items()):
            given = getattr(self.origin.format, name)
            if given is not None and given not in dict(options):
                options.append((given, str(given)))
            choice = Choice(partial(self._set_format, name), [(None, _("Automatic")), *options])
            choice.show_value(given)
            self._formats[name] = named(choice, name, title)
            grid.addWidget(plain_label(title, self._theme.muted), 0, place)
            grid.addWidget(choice, 1, place)
        return grid

    def _set_format(self, name: str, value: Any) -> None:
        try:
            value = ask_what_to_open(self, _("Labels file")) if value is _ANOTHER_FILE else value
        except Cancelled:
            self._show_labels_file()
            return
        format = replace(self.origin.format, **{name: value})
        self.origin = replace(self.origin, given=format, layout=None)
        self._read()

    def _read(self) -> None:
        self._table = None
        self._show_labels_file()
        with self._explained():
            self._table = table = run_task(self, _("Opening…"), self.origin.read)
            sheet, chosen = self._formats["sheet"], self.origin.format.sheet
            sheet.offer([(None, _("Automatic")), *((s, shortened(s)) for s in table.sheets)])
            sheet.show_value(chosen if chosen in table.sheets else None)
            sheet.setEnabled(bool(table.sheets))
            for name in ("separator", "encoding"):
                self._formats[name].setEnabled(table.format.separator is not None)
            self._take(table)

    def _take(self, table: tables.ParsedTable) -> None:
        self.outcome = run_task(self, _("Opening…"), lambda progress: self._interpret(table))

    def _show_labels_file(self) -> None:
        file, choice = self.origin.format.labels, self._formats["labels"]
        chosen = [(file, shortened(file.name))] if file else []
        choice.offer([(None, _("No file")), *chosen, (_ANOTHER_FILE, _("Choose…"))])
        choice.show_value(file)
        choice.setEnabled(self.origin.file is not None)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Show what came of a change: the notes on the points, or why there are none."""
        self.outcome, problem = None, ""
        try:
            yield
        except KnnError as error:
            problem = str(error)
        except Cancelled:
            problem = _("Stopped.")
        outcome: _Result | None = self.outcome
        said = problem or " ".join(outcome.notes if outcome else ())
        self._notes.setText(shortened(with_controls(said), 700))
        set_ink(self._notes, self._theme.alarm if problem else self._theme.ink)
        self.buttons.button(Buttons.Ok).setEnabled(outcome is not None)
        self._show_columns()

    def _show_columns(self) -> None:
        self._show_preview((), range(len(self._names)))

    @property
    def _names(self) -> list[str]:
        return [shortened(name, 40) for name in self._table.names] if self._table else []

    def _show_preview(self, label: Collection[int], used: Collection[int]) -> None:
        rows, theme = self._table.preview(_PREVIEW_ROWS) if self._table else [], self._theme
        unused = QColor(mixed(theme.paper, theme.muted, 0.6))
        tint = QColor(mixed(theme.paper, theme.accent, 0.12))

        def make(line: int, index: int) -> Cell:
            return Cell(
                shortened(rows[line][index], 40),
                ink=None if index in used else unused,
                paper=tint if index in label else None,
            )

        widths = [
            min(max(*map(self._preview.digits_in, [name, *(line[i] for line in rows[:10])]), 5), 20)
            + 1
            for i, name in enumerate(self._names)
        ]
        self._preview.show_cells(list(map(Cell, self._names)), widths, len(rows), make)
