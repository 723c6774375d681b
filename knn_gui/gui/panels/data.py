"""The table of all points, for reading and editing."""

import numpy as np

from knn_gui.gui.dialogs.base import reported
from knn_gui.gui.dialogs.coordinates import typed_number
from knn_gui.gui.panels.base import Panel, icon_of
from knn_gui.gui.state import items
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import column, named
from knn_gui.gui.widgets.table import Cell, TableView
from knn_gui.messages import _, shortened
from knn_gui.messages.numbers import exact_text, number
from knn_gui.scene.dataset import Dataset

_FIRST_FEATURE = 2


class DataPanel(Panel):
    def __init__(self, state: SharedState) -> None:
        super().__init__(state)
        self._shown: Dataset | None = None
        self._table = named(
            TableView(),
            "data_table",
            _("Points"),
            _("Choose a point to classify it without itself. Double-click a cell to edit it."),
        )
        self._table.row_chosen.connect(self._examine)
        self._table.edited.connect(self._edit)
        self.setLayout(column(self._table))

    def refresh(self) -> None:
        picture = self.state.picture
        data, examined = picture.scene.data, picture.scene.examined

        def make(row: int, column: int) -> Cell:
            if column >= _FIRST_FEATURE:
                value = data.points[row, column - _FIRST_FEATURE]
                return Cell(number(value, 6), editable=exact_text(value))
            if column == 0:
                return Cell(str(row))
            name = data.names[data.codes[row]]
            return Cell(
                shortened(name), left=True, icon=icon_of(picture, data.codes[row]), editable=name
            )

        if data is not self._shown:
            self._shown = data
            names = [shortened(name) for name in data.features]
            label = Cell(shortened(data.label_column), left=True)
            headers = [Cell(_("row")), label, *map(Cell, names)]
            name_width = min(self._table.digits_in(max(data.names, key=len, default="")), 14) + 3
            widths = [max(len(str(len(data))), 3), max(name_width, 6)]
            widths += [min(max(self._table.digits_in(name), 7), 14) for name in names]
            self._table.show_cells(headers, widths, len(data), make)
        self._table.show_choice(examined if examined is not None and examined < len(data) else None)

    def _examine(self, row: int) -> None:
        self.state.look(examined=None if row < 0 else row)

    def _edit(self, row: int, column: int, text: str) -> None:
        with reported(self):
            if column < _FIRST_FEATURE:
                items.relabel(self.state, row, text)
            else:
                value = np.array([typed_number(text)])
                items.move(
                    self.state, items.PointOrQuery(row, False), [column - _FIRST_FEATURE], value
                )
