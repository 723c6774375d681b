"""Typing the exact coordinates of a point or a query."""

import re
import unicodedata

import numpy as np
from PySide6.QtWidgets import QFormLayout, QFrame, QLineEdit, QScrollArea, QWidget

from knn_gui.core.arrays import Floats
from knn_gui.core.limits import check_values
from knn_gui.gui.dialogs.base import Dialog
from knn_gui.gui.state import items
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import boxed, named
from knn_gui.gui.widgets.labels import plain_label
from knn_gui.messages import KnnError, _, shortened
from knn_gui.messages.numbers import exact_text

_MOST_ROWS_UNSCROLLED = 10


def type_new(parent: QWidget, state: SharedState, start: Floats, is_query: bool) -> None:
    """Add a query, or a point of the chosen class, at typed coordinates."""
    dialog = _Coordinates(parent, _("Add a query") if is_query else _("Add a point"), state, start)
    if dialog.ask():
        items.add(state, dialog.values[None], is_query)


def type_over(parent: QWidget, state: SharedState, item: items.PointOrQuery) -> None:
    start = item.table_in(state.scene)[item.index]
    dialog = _Coordinates(parent, _("Coordinates"), state, start)
    if dialog.ask():
        items.move(state, item, range(len(start)), dialog.values)


def typed_number(text: str) -> float:
    """A number as people type it: with a decimal comma, or in a Chinese input method's digits.

    >>> typed_number("1,5"), typed_number("－２。５")
    (1.5, -2.5)
    """
    plain = unicodedata.normalize("NFKC", text).strip().replace("。", ".").replace("−", "-")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", plain):
        headline = _("In “{text}” the comma may mark decimals or thousands.").format(text=text)
        raise KnnError(headline, _("Use a decimal point, or leave the comma out."))
    try:
        value = float(plain.replace(",", "."))
    except ValueError:
        headline = _("“{text}” is not a number.").format(text=shortened(text))
        raise KnnError(headline, _("Type one such as 2.5 or -1e3.")) from None
    check_values(np.array([value]))
    return value


class _Coordinates(Dialog):
    def __init__(self, parent: QWidget, title: str, state: SharedState, start: Floats) -> None:
        super().__init__(parent, "coordinates_dialog", title)
        self.values = start
        self._fields = []
        form = QFormLayout()
        form.setContentsMargins(0, 0, 0, 0)
        for index, (feature, value) in enumerate(
            zip(state.scene.data.features, start, strict=True)
        ):
            self._fields.append(named(QLineEdit(exact_text(value)), f"coordinate_{index}", feature))
            self._fields[-1].setCursorPosition(0)
            form.addRow(plain_label(shortened(feature)), self._fields[-1])
        content = boxed(form)
        if len(start) > _MOST_ROWS_UNSCROLLED:
            scroller = QScrollArea(widgetResizable=True)
            scroller.setFrameShape(QFrame.Shape.NoFrame)
            scroller.setWidget(content)
            content = scroller
        self._problem = plain_label(colour=state.theme.alarm, wrap=True)
        self.lay_out(content, self._problem, grow=0)
        self.setMinimumWidth(320)
        self._fields[0].selectAll()
        self._fields[0].setFocus()

    def accept(self) -> None:
        values = []
        for field in self._fields:
            try:
                values.append(typed_number(field.text()))
            except KnnError as error:
                self._problem.setText(str(error))
                field.selectAll()
                field.setFocus()
                return
        self.values = np.array(values)
        super().accept()
