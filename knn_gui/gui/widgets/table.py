"""A table that asks only for the cells in sight, and so is as quick with a million rows."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QEvent, QRect, QSize, Qt, Signal
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QHeaderView, QTableView

from knn_gui.gui.widgets.cells import Cell, CellModel, CellPainter


class TableView(QTableView):
    edited = Signal(int, int, object)
    """The row, the column, and the text typed or whether the box is now ticked."""
    row_chosen = Signal(int)
    """The row that the user selected, or -1 for none."""

    def __init__(self) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self._cells = CellModel(self)
        self._widths: Sequence[float] = ()
        self._updating = False
        self.setModel(self._cells)
        self._cells.edited.connect(self.edited)
        self.selectionModel().selectionChanged.connect(self._report_choice)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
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

    def digits_in(self, text: str) -> float:
        """The width of a text, in the unit of `show_cells`."""
        metrics = self.fontMetrics()
        return metrics.horizontalAdvance(text) / metrics.horizontalAdvance("0")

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
        painter = CellPainter(self)
        with painter:
            for row in rows:
                top = self.rowViewportPosition(row)
                for column, left, width in lefts:
                    painter.paint(
                        self._cells.at(row, column), QRect(left, top, width, height), row == chosen
                    )
            if self.hasFocus() and self.currentIndex().isValid():
                painter.outline(self.visualRect(self.currentIndex()))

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
        self.verticalHeader().setDefaultSectionSize(round(metrics.height() * 1.3))
        self.setIconSize(QSize(metrics.ascent(), metrics.ascent()))
        least = [(width + 1.2) * metrics.horizontalAdvance("0") for width in self._widths]
        stretch = max(self.viewport().width() / max(sum(least), 1), 1)
        for column, width in enumerate(least):
            self.setColumnWidth(column, int(width * stretch))

    def _report_choice(self) -> None:
        if not self._updating:
            self.row_chosen.emit(-1 if self.chosen_row is None else self.chosen_row)


def _between(first: int, last: int, count: int) -> range:
    """Qt gives -1 for a position past the last row or column."""
    return range(count if first < 0 else first, count if last < 0 else last + 1)
