"""The cells of a table: what each shows, how Qt asks for it, and how it is painted."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QIcon, QPainter
from PySide6.QtWidgets import QStyle, QStyleOptionViewItem, QTableView

from knn_gui.gui.widgets.labels import as_tooltip

Index = QModelIndex | QPersistentModelIndex

_Role = Qt.ItemDataRole
_LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value
_RIGHT = (Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter).value
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_TYPED, _TICKED = _FIXED | Qt.ItemFlag.ItemIsEditable, _FIXED | Qt.ItemFlag.ItemIsUserCheckable
_NO_PARENT = QModelIndex()
_CACHED_CELLS = 2000
_PADDING = 4


class Cell(NamedTuple):
    """What a cell shows. Numbers stand to the right."""

    text: str = ""
    left: bool = False
    ink: QColor | None = None
    paper: QColor | None = None
    icon: QIcon | None = None
    editable: str | None = None
    """The text that editing starts from."""
    ticked: bool | None = None

    def for_role(self, role: int) -> Any:
        """What Qt's headers, editors and screen readers ask for."""
        match role:
            case _Role.DisplayRole:
                return self.text
            case _Role.EditRole:
                return self.editable
            case _Role.TextAlignmentRole:
                return _LEFT if self.left else _RIGHT
            case _Role.DecorationRole:
                return self.icon
            case _Role.CheckStateRole if self.ticked is not None:
                return Qt.CheckState.Checked if self.ticked else Qt.CheckState.Unchecked
        return None


class CellModel(QAbstractTableModel):
    edited = Signal(int, int, object)

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.headers: Sequence[Cell] = ()
        self.rows = self._makeable = 0
        self._make: Callable[[int, int], Cell] = lambda row, column: Cell()
        self.made: dict[tuple[int, int], Cell] = {}

    def replace(self, headers: Sequence[Cell], rows: int, make: Callable[[int, int], Cell]) -> None:
        self._make, self.made, self._makeable = make, {}, rows
        if headers != self.headers:
            self.beginResetModel()
            self.headers, self.rows = headers, rows
            self.endResetModel()
        elif rows > self.rows:
            self.beginInsertRows(_NO_PARENT, self.rows, rows - 1)
            self.rows = rows
            self.endInsertRows()
        elif rows < self.rows:
            self.beginRemoveRows(_NO_PARENT, rows, self.rows - 1)
            self.rows = rows
            self.endRemoveRows()

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return self.rows

    def columnCount(self, parent: Index = _NO_PARENT) -> int:
        return len(self.headers)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if orientation is Qt.Orientation.Vertical or section >= len(self.headers):
            return None
        header = self.headers[section]
        return as_tooltip(header.text) if role == _Role.ToolTipRole else header.for_role(role)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        return self.at(index.row(), index.column()).for_role(role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        shown = self.at(index.row(), index.column())
        if shown.editable is not None:
            return _TYPED
        return _FIXED if shown.ticked is None else _TICKED

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        if role == _Role.CheckStateRole:
            value = Qt.CheckState(value) is Qt.CheckState.Checked
        self.edited.emit(index.row(), index.column(), value)
        return True

    def at(self, row: int, column: int) -> Cell:
        found = self.made.get((row, column))
        if found is None:
            if len(self.made) > _CACHED_CELLS:
                self.made.clear()
            # While rows are being removed, Qt may still ask for one of them.
            found = self.made[row, column] = (
                self._make(row, column) if 0 <= row < self._makeable else Cell()
            )
        return found


class CellPainter(QPainter):
    """Paints on a table's viewport."""

    def __init__(self, table: QTableView) -> None:
        super().__init__(table.viewport())
        self._table, self._metrics = table, table.fontMetrics()
        palette = table.palette()
        self._ink, self._highlight = palette.text().color(), palette.highlight().color()
        self._side = table.iconSize().width()

    def paint(self, shown: Cell, box: QRect, chosen: bool) -> None:
        if paper := self._highlight if chosen else shown.paper:
            self.fillRect(box, paper)
        box.adjust(_PADDING, 0, -_PADDING, 0)
        if shown.icon or shown.ticked is not None:
            square = QRect(
                box.left(), box.center().y() + 1 - self._side // 2, self._side, self._side
            )
            if shown.icon:
                shown.icon.paint(self, square)
            else:
                self._paint_tick(square, bool(shown.ticked))
            box.setLeft(square.right() + 2 * _PADDING)
        self.setPen(shown.ink or self._ink)
        text = self._metrics.elidedText(shown.text, Qt.TextElideMode.ElideMiddle, box.width())
        self.drawText(box, _LEFT if shown.left else _RIGHT, text)

    def outline(self, box: QRect) -> None:
        """Mark the cell that the keys act on."""
        self.setPen(self._table.palette().placeholderText().color())
        self.drawRect(box.adjusted(0, 0, -1, -1))

    def _paint_tick(self, square: QRect, ticked: bool) -> None:
        option = QStyleOptionViewItem()
        option.initFrom(self._table)
        option.rect = square.adjusted(-1, -1, 1, 1)
        option.state = QStyle.StateFlag.State_Enabled
        option.state |= QStyle.StateFlag.State_On if ticked else QStyle.StateFlag.State_Off
        tick = QStyle.PrimitiveElement.PE_IndicatorItemViewItemCheck
        self._table.style().drawPrimitive(tick, option, self, self._table)
