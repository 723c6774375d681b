"""Choosing a table's label and features, and how it is written, over a preview."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGridLayout, QListWidget, QListWidgetItem, QWidget

from knn_gui.figures.theme import Theme, mixed
from knn_gui.files import tables
from knn_gui.files.sources import Opened, from_table
from knn_gui.gui.dialogs.base import Buttons, Dialog, run_task
from knn_gui.gui.state.shared import Origin
from knn_gui.gui.widgets.controls import Choice, column, named, row
from knn_gui.gui.widgets.labels import plain_label
from knn_gui.gui.widgets.style import set_ink
from knn_gui.gui.widgets.table import Cell, TableView
from knn_gui.messages import Cancelled, KnnError, Progress, _, shortened

_PREVIEW_ROWS = 50
_ENCODINGS = (
    "utf-8",
    "gb18030",
    "big5",
    "shift_jis",
    "euc-kr",
    "windows-1252",
    "windows-1251",
    "utf-16",
)


class ColumnsDialog(Dialog):
    """It can be accepted only while the choices give usable points, which are then `opened`."""

    def __init__(self, parent: QWidget, theme: Theme, origin: Origin) -> None:
        self._name = origin.file.name if origin.file else _("Pasted cells")
        super().__init__(parent, "columns_dialog", _("Columns of {name}").format(name=self._name))
        self._origin = origin
        self.opened: Opened | None = None
        self._theme = theme
        self._table: tables.ParsedTable | None = None
        self._roles: tables.Roles | None = None
        self._label = named(Choice(self._choose_label), "label_column", _("Label"))
        self._features = named(QListWidget(), "feature_columns", _("Features"))
        self._features.itemChanged.connect(self._tick)
        self._features.setFixedWidth(220)
        self._preview = named(TableView(), "preview", _("Preview"))
        self._notes = plain_label(wrap=True, name="import_notes")
        self._notes.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._notes.setMinimumHeight(4 * self.fontMetrics().lineSpacing())
        self._formats: dict[str, Choice] = {}
        roles = column(
            plain_label(_("Label")), self._label, plain_label(_("Features")), self._features
        )
        self.lay_out(
            self._format_row(), row(roles, self._preview, spacing=12, grow=1), self._notes, grow=1
        )
        self.resize(920, 560)
        self._read(origin.layout.roles if origin.layout else None)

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
        }
        grid = QGridLayout()
        for place, (name, (title, options)) in enumerate(fields.items()):
            given = getattr(self._origin.format, name, None)
            if given is not None and given not in dict(options):
                options.append((given, str(given)))
            choice = Choice(partial(self._set_format, name), [(None, _("Automatic")), *options])
            choice.show_value(given)
            self._formats[name] = named(choice, name, title)
            grid.addWidget(plain_label(title, self._theme.muted), 0, place)
            grid.addWidget(choice, 1, place)
        return grid

    def _set_format(self, name: str, value: object) -> None:
        changed = replace(self._origin.format or tables.TableFormat(), **{name: value})  # type: ignore[arg-type]
        self._origin = replace(self._origin, format=changed)
        self._read(None)

    def _read(self, roles: tables.Roles | None) -> None:
        origin = self._origin
        format = origin.format or tables.TableFormat()

        def read(progress: Progress) -> tables.ParsedTable:
            if origin.file:
                return tables.read_table(origin.file, format, progress)
            return tables.parse_table(origin.text, format)

        self._table = self._roles = None
        with self._explained():
            self._table = table = run_task(self, _("Opening…"), read)
            sheet = self._formats["sheet"]
            sheet.offer(
                [(None, _("Automatic")), *((name, shortened(name)) for name in table.sheets)]
            )
            sheet.show_value(format.sheet if format.sheet in table.sheets else None)
            sheet.setEnabled(bool(table.sheets))
            for name in ("separator", "encoding"):
                self._formats[name].setEnabled(not table.sheets)
            fits = roles and max(roles.label, *roles.features) < len(table.names)
            self._roles = roles if fits else tables.choose_roles(table)
            self._extract()

    def _choose_label(self, label: int | None) -> None:
        if self._table is None or label is None:
            return
        with self._explained():
            self._roles = tables.Roles(label, ())
            self._roles = tables.choose_roles(self._table, self._table.names[label])
            self._extract()

    def _tick(self, item: QListWidgetItem) -> None:
        if self._roles:
            features = set(self._roles.features) ^ {self._features.row(item)}
            self._roles = replace(self._roles, features=tuple(sorted(features)))
            with self._explained():
                self._extract()

    def _extract(self) -> None:
        table, roles = self._table, self._roles
        if table and roles:
            opened = run_task(
                self, _("Opening…"), lambda progress: from_table(table, roles, self._name)
            )
            self.opened = replace(opened, file=self._origin.file, format=self._origin.format)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Show what came of a change: the notes on the points, or why there are none."""
        self.opened, problem = None, ""
        try:
            yield
        except KnnError as error:
            problem = str(error)
        except Cancelled:
            problem = _("Stopped.")
        opened: Opened | None = self.opened
        self._notes.setText(shortened(problem or " ".join(opened.notes if opened else ()), 700))
        set_ink(self._notes, self._theme.alarm if problem else self._theme.ink)
        self.buttons.button(Buttons.Ok).setEnabled(opened is not None)
        self._show_roles()

    def _show_roles(self) -> None:
        names = [shortened(name, 40) for name in self._table.names] if self._table else []
        label = self._roles.label if self._roles else None
        features = set(self._roles.features if self._roles else ())
        unchosen = [(None, _("Choose…"))] if label is None else []
        self._label.offer([*enumerate(names), *unchosen])
        self._label.show_value(label)
        with QSignalBlocker(self._features):
            if names != [self._features.item(i).text() for i in range(self._features.count())]:
                self._features.clear()
                self._features.addItems(names)
            for index in range(len(names)):
                item = self._features.item(index)
                item.setCheckState(
                    Qt.CheckState.Checked if index in features else Qt.CheckState.Unchecked
                )
                item.setHidden(index == label)
        self._features.setEnabled(label is not None)
        rows, theme = self._table.preview(_PREVIEW_ROWS) if self._table else [], self._theme
        unused = QColor(mixed(theme.paper, theme.muted, 0.6))
        tint = QColor(mixed(theme.paper, theme.accent, 0.12))

        def make(line: int, index: int) -> Cell:
            return Cell(
                shortened(rows[line][index], 40),
                ink=None if index == label or index in features else unused,
                paper=tint if index == label else None,
            )

        widths = [
            min(max(*map(self._preview.digits_in, [name, *(line[i] for line in rows[:10])]), 5), 20)
            + 1
            for i, name in enumerate(names)
        ]
        self._preview.show_cells(list(map(Cell, names)), widths, len(rows), make)
