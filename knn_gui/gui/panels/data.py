"""The table of all points, for reading and editing."""

from knn_gui.gui.dialogs.base import reported
from knn_gui.gui.dialogs.coordinates import enter_value, value_cell
from knn_gui.gui.panels.base import Panel, icon_of
from knn_gui.gui.state import items
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import column, named
from knn_gui.gui.widgets.table import Cell, TableView
from knn_gui.messages import _, shortened
from knn_gui.scene.dataset import Dataset

_CLASS = 1
"""The column of classes. Any names follow, and then the features."""


def _first_feature(data: Dataset) -> int:
    return _CLASS + 1 + (data.point_names is not None)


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
        first, variables = _first_feature(data), data.variables

        def make(row: int, column: int) -> Cell:
            if column >= first:
                return value_cell(variables[column - first], data.points[row])
            if column == 0:
                return Cell(str(row))
            if column > _CLASS:
                return Cell(shortened(data.name_of(row), 60), left=True, editable=data.name_of(row))
            name = data.names[data.codes[row]]
            return Cell(
                shortened(name), left=True, icon=icon_of(picture, data.codes[row]), editable=name
            )

        if data is not self._shown:
            self._shown = data
            headers = [Cell(_("row")), Cell(shortened(data.label_column), left=True)]
            name_width = min(self._table.digits_in(max(data.names, key=len, default="")), 14) + 3
            widths = [max(len(str(len(data))), 3), max(name_width, 6)]
            if data.point_names is not None:
                headers.append(Cell(shortened(data.name_column), left=True))
                widths.append(self._width([data.name_column, *data.point_names[:50]]))
            headers += [Cell(shortened(v.name), left=bool(v.values)) for v in variables]
            widths += [self._width([v.name, *v.values]) for v in variables]
            self._table.show_cells(headers, widths, len(data), make)
        self._table.show_choice(examined if examined is not None and examined < len(data) else None)

    def _examine(self, row: int) -> None:
        self.state.look(examined=None if row < 0 else row)

    def _width(self, texts: list[str]) -> float:
        return min(max(self._table.digits_in(shortened(max(texts, key=len))), 7), 18)

    def _edit(self, row: int, column: int, entered: str | int) -> None:
        data, point = self.state.scene.data, items.PointOrQuery(row, False)
        first = _first_feature(data)
        with reported(self):
            if column >= first:
                enter_value(self.state, point, data.variables[column - first], entered)
            elif column == _CLASS:
                items.relabel(self.state, row, str(entered))
            else:
                items.rename(self.state, point, str(entered))
