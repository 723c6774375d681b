"""Entering the exact values of a point or a query: in a dialog, or in a cell of a table."""

import re
import unicodedata

import numpy as np
from PySide6.QtWidgets import QLineEdit, QWidget

from knn_gui.core.arrays import Floats
from knn_gui.core.limits import check_values
from knn_gui.gui.dialogs.fields import FieldsDialog, go_to, text_field
from knn_gui.gui.state import items
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import Choice, named
from knn_gui.gui.widgets.table import Cell
from knn_gui.messages import KnnError, _, shortened
from knn_gui.messages.numbers import exact_text
from knn_gui.scene.variables import UNSEEN, Variable


def type_new(parent: QWidget, state: SharedState, start: Floats, is_query: bool) -> None:
    """Add a query, or a point of the chosen class, at typed coordinates."""
    dialog = _dialog(parent, _("Add a query") if is_query else _("Add a point"), state, start)
    if dialog.ask():
        items.add(state, dialog.outcome[None], is_query)


def type_over(parent: QWidget, state: SharedState, item: items.PointOrQuery) -> None:
    start = item.table_in(state.scene)[item.index]
    dialog = _dialog(parent, _("Coordinates"), state, start)
    if dialog.ask():
        items.move(state, item, range(len(start)), dialog.outcome)


def value_cell(variable: Variable, row: Floats, is_editable: bool = True) -> Cell:
    """A row's value in a table."""
    [text] = variable.texts(row[None], 6)
    if not is_editable:
        return Cell(text, left=bool(variable.values))
    if variable.values:
        return Cell(text, left=True, editable=text, choices=tuple(map(shortened, variable.values)))
    return Cell(text, editable=exact_text(row[variable.first]))


def enter_value(
    state: SharedState, item: items.PointOrQuery, variable: Variable, entered: str | int
) -> None:
    """Take what was typed in a `value_cell`, or the place of what was chosen there."""
    if isinstance(entered, str):
        items.move(state, item, variable.features, np.array([typed_number(entered)]))
    else:
        items.choose_value(state, item, variable, entered)


def show_category(choice: Choice, category: Variable, row: Floats) -> None:
    """A value that the category lacks is on offer only while the row has it."""
    [code] = category.codes_in(row[None]).tolist()
    unseen = [(code, category.texts(row[None])[0])] if code == UNSEEN else []
    choice.offer([*enumerate(map(shortened, category.values)), *unseen])
    choice.show_value(code)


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


def _dialog(parent: QWidget, title: str, state: SharedState, start: Floats) -> FieldsDialog[Floats]:
    variables, fields = state.scene.data.variables, list[QLineEdit | Choice]()
    for index, variable in enumerate(variables):
        if variable.values:
            fields.append(choice := Choice(lambda code: None))
            show_category(choice, variable, start)
        else:
            fields.append(text_field(exact_text(start[variable.first])))
        named(fields[-1], f"coordinate_{index}", variable.name)

    def read() -> Floats:
        return np.hstack(list(map(_entered, variables, fields)))

    return FieldsDialog(parent, "coordinates_dialog", title, state.theme, fields, read)


def _entered(variable: Variable, field: QLineEdit | Choice) -> Floats:
    if isinstance(field, Choice):
        return variable.encoded(np.array([field.value])).ravel()
    try:
        return np.array([typed_number(field.text())])
    except KnnError:
        go_to(field)
        raise
