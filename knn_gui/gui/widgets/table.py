"""A table that asks only for the cells in sight, and so is as quick with a million rows."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QFrame,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from knn_gui.gui.widgets.labels import as_tooltip

Index = QModelIndex | QPersistentModelIndex

COLUMN_GAP = 1.2
"""Between columns, in digits."""

ROW_HEIGHT = 1.3
"""In lines of text."""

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
    choices: tuple[str, ...] = ()
    """With these, editing is choosing one."""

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


class _CellModel(QAbstractTableModel):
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
        flags = _FIXED if shown.ticked is None else _TICKED
        return flags if shown.editable is None else flags | _TYPED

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


class _CellEditors(QStyledItemDelegate):
    """A drop-down list for a cell that has choices."""

    def __init__(self, table: QTableView, cells: _CellModel) -> None:
        super().__init__(table)
        self._cells = cells

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        shown, place = self._cells.at(index.row(), index.column()), (index.row(), index.column())
        if not shown.choices:
            return super().createEditor(parent, option, index)

        def choose(choice: int) -> None:
            self.closeEditor.emit(box)
            self._cells.edited.emit(*place, choice)

        box = QComboBox(parent)
        box.addItems(shown.choices)
        box.setMinimumWidth(box.sizeHint().width())
        box.setCurrentIndex(box.findText(shown.text))
        box.activated.connect(choose)
        return box

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if not isinstance(editor, QComboBox):
            super().setEditorData(editor, index)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if not isinstance(editor, QComboBox):
            super().setModelData(editor, model, index)


class _CellPainter(QPainter):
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


class TableView(QTableView):
    edited = Signal(int, int, object)
    """The row, the column, and the text typed, the place of a choice, or the new tick."""
    row_chosen = Signal(int)
    """The row that the user selected, or -1 for none."""

    cell_opened = Signal(int, int)
    """The row and the column that the user clicked, or pressed Enter on."""

    def __init__(self) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self._cells = _CellModel(self)
        self._widths: Sequence[float] = ()
        self._row_height: int | None = None
        self._updating = False
        self.setModel(self._cells)
        self.setItemDelegate(_CellEditors(self, self._cells))
        self._cells.edited.connect(self.edited)
        self.selectionModel().selectionChanged.connect(self._report_choice)
        self.clicked.connect(self._open)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setSectionsClickable(False)
        self._fit()

    def show_cells(
        self,
        headers: Sequence[Cell],
        widths: Sequence[float],
        rows: int,
        make: Callable[[int, int], Cell],
    ) -> None:
        """`widths` are the least, in digits; spare room is shared out in proportion."""
        refit = widths != self._widths or headers != self._cells.headers
        before = self._cells.made
        self._widths, self._updating = widths, True
        self._cells.replace(headers, rows, make)
        self._updating = False
        if refit:
            self._fit()
        self._update_changed_rows(before)

    def set_row_height(self, pixels: int | None) -> None:
        """None is the height that suits the font."""
        if pixels != self._row_height:
            self._row_height = pixels
            self._fit()

    def digits_in(self, text: str) -> float:
        """The width of a text, in the unit of `show_cells`."""
        metrics = self.fontMetrics()
        return metrics.horizontalAdvance(text) / metrics.horizontalAdvance("0")

    @property
    def digits_across(self) -> float:
        """The room for all columns, in that unit. It leaves some for a scroll bar."""
        room = self.width() - self.verticalScrollBar().sizeHint().width()
        return room / self.fontMetrics().horizontalAdvance("0")

    @property
    def chosen_row(self) -> int | None:
        ranges = self.selectionModel().selection()
        return None if ranges.isEmpty() else ranges.first().top()

    def show_choice(self, row: int | None) -> None:
        if row != self.chosen_row:
            self._updating = True
            if row is None:
                self.clearSelection()
            else:
                self.selectRow(row)
            self._updating = False

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt's own painting asks the model eight questions a cell: too slow for a frame."""
        rows, columns = self._cells_in(event.rect())
        lefts = [
            (each, self.columnViewportPosition(each), self.columnWidth(each)) for each in columns
        ]
        height, chosen = self.verticalHeader().defaultSectionSize(), self.chosen_row
        painter = _CellPainter(self)
        with painter:
            for row in rows:
                top = self.rowViewportPosition(row)
                for column, left, width in lefts:
                    painter.paint(
                        self._cells.at(row, column), QRect(left, top, width, height), row == chosen
                    )
            if self.hasFocus() and self.currentIndex().isValid():
                painter.outline(self.visualRect(self.currentIndex()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self._open(self.currentIndex())

    def minimumSizeHint(self) -> QSize:
        return QSize(60, 3 * self.fontMetrics().height())

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def _cells_in(self, area: QRect) -> tuple[range, range]:
        """The rows and the columns that reach into a part of the viewport."""
        first_row, first_column = self.rowAt(area.top()), self.columnAt(area.left())
        return (
            _between(first_row, self.rowAt(area.bottom()), self._cells.rows),
            _between(first_column, self.columnAt(area.right()), len(self._cells.headers)),
        )

    def _update_changed_rows(self, before: Mapping[tuple[int, int], Cell]) -> None:
        """Painting a cell costs far more than making it, and most frames change few of them."""
        rows, columns = self._cells_in(self.viewport().rect())
        for row in rows:
            cells = [(before.get((row, each)), self._cells.at(row, each)) for each in columns]
            if any(old != new for old, new in cells):
                top = self.rowViewportPosition(row)
                self.viewport().update(0, top, self.viewport().width(), self.rowHeight(row))

    def _fit(self) -> None:
        metrics = self.fontMetrics()
        self.verticalHeader().setDefaultSectionSize(
            self._row_height or round(metrics.height() * ROW_HEIGHT)
        )
        self.setIconSize(QSize(metrics.ascent(), metrics.ascent()))
        # Qt would measure a header of two lines as if it were one.
        is_broken = any("\n" in header.text for header in self._cells.headers)
        eliding = Qt.TextElideMode.ElideNone if is_broken else Qt.TextElideMode.ElideMiddle
        self.horizontalHeader().setTextElideMode(eliding)
        least = [(width + COLUMN_GAP) * metrics.horizontalAdvance("0") for width in self._widths]
        stretch = max(self.viewport().width() / max(sum(least), 1), 1)
        for column, width in enumerate(least):
            self.setColumnWidth(column, int(width * stretch))

    def _open(self, index: Index) -> None:
        self.cell_opened.emit(index.row(), index.column())

    def _report_choice(self) -> None:
        if not self._updating:
            self.row_chosen.emit(-1 if self.chosen_row is None else self.chosen_row)


def _between(first: int, last: int, count: int) -> range:
    """Qt gives -1 for a position past the last row or column."""
    return range(count if first < 0 else first, count if last < 0 else last + 1)
