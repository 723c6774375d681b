"""Choosing what a table's columns are for: the label, the features, names and the test."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from knn_gui.figures.theme import Theme
from knn_gui.files import tables
from knn_gui.files.sources import Opened
from knn_gui.gui.dialogs.table_format import TableDialog
from knn_gui.gui.state.origin import Origin
from knn_gui.gui.widgets.controls import Choice, column, named
from knn_gui.gui.widgets.labels import plain_label
from knn_gui.messages import _


class ColumnsDialog(TableDialog[Opened]):
    def __init__(self, parent: QWidget, theme: Theme, origin: Origin) -> None:
        label = named(Choice(self._choose_label), "label_column", _("Label"))
        features = named(QListWidget(), "feature_columns", _("Features"))
        features.setFixedWidth(220)
        others = {
            role: named(Choice(partial(self._choose, role)), f"{role}_column", title)
            for role, title in (("names", _("Names")), ("test", _("Test rows")))
        }
        controls: list[QWidget] = [label, features, *others.values()]
        titled = (part for each in controls for part in (plain_label(each.accessibleName()), each))
        super().__init__(parent, theme, origin, self._opened, column(*titled))
        self._label, self._features, self._others = label, features, others
        self._features.itemChanged.connect(self._tick)
        self._roles: tables.Roles | None = None
        self._one_hot: tuple[int, ...] = ()
        """The set that was taken for the label, which stays on offer."""

    def _opened(self, table: tables.ParsedTable) -> Opened:
        if self._roles is None:
            layout = self.origin.layout
            is_same = layout and layout.names == table.names
            self._roles = layout.roles if layout and is_same else tables.choose_roles(table)
            self._one_hot = self._roles.one_hot
        return self.origin.opened(table, self._roles)

    def _read(self) -> None:
        self._roles, self._one_hot = None, ()
        super()._read()

    def _choose_label(self, label: tuple[int, ...] | None) -> None:
        if self._table is None or label is None:
            return
        roles = self._roles or tables.Roles(label[-1], ())
        self._roles = replace(tables.with_label(self._table, roles, label), rivals=())
        self._change()

    def _choose(self, role: str, index: int | None) -> None:
        if self._roles:
            features = self._roles.features
            # A column that chooses the test must not vote in it.
            kept = tuple(each for each in features if each != index or role != "test")
            self._change(features=kept, **{role: index})

    def _tick(self, item: QListWidgetItem) -> None:
        if self._roles:
            features = set(self._roles.features) ^ {self._features.row(item)}
            self._change(features=tuple(sorted(features)))

    def _change(self, **changes: Any) -> None:
        if self._table and self._roles:
            self._roles = replace(self._roles, **changes)
            with self._explained():
                self._take(self._table)

    def _show_columns(self) -> None:
        names, roles = self._names, self._roles
        label = roles.label_columns if roles else ()
        options: list[tuple[Any, str]] = [((index,), name) for index, name in enumerate(names)]
        if self._one_hot:
            options.append(
                (self._one_hot, f"{names[self._one_hot[0]]} … {names[self._one_hot[-1]]}")
            )
        self._label.offer(options if roles else [*options, (None, _("Choose…"))])
        self._label.show_value(label or None)
        for role, choice in self._others.items():
            choice.offer([(None, _("No column")), *enumerate(names)])
            choice.show_value(getattr(roles, role, None))
            choice.setEnabled(roles is not None)
        features = set(roles.features if roles else ())
        with QSignalBlocker(self._features):
            if names != [self._features.item(i).text() for i in range(self._features.count())]:
                self._features.clear()
                self._features.addItems(names)
            for index in range(len(names)):
                item = self._features.item(index)
                item.setCheckState(
                    Qt.CheckState.Checked if index in features else Qt.CheckState.Unchecked
                )
                item.setHidden(index in label)
        self._features.setEnabled(roles is not None)
        self._show_preview(label, roles.used if roles else ())
