"""Renaming features, points and queries."""

from PySide6.QtWidgets import QWidget

from knn_gui.gui.dialogs.fields import FieldsDialog, text_field
from knn_gui.gui.state import items
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import named
from knn_gui.messages import N_, _
from knn_gui.scene import edits
from knn_gui.scene.scene import Scene


def rename_features(parent: QWidget, state: SharedState) -> None:
    scene = state.scene
    fields = [
        named(text_field(each.name), f"feature_name_{index}", each.name)
        for index, each in enumerate(scene.data.variables)
    ]

    def read() -> Scene:
        return edits.rename_variables(scene, [field.text() for field in fields])

    dialog = FieldsDialog(parent, "rename_dialog", _("Rename features"), state.theme, fields, read)
    if dialog.ask():
        state.edit(N_("Rename features"), dialog.outcome)


def rename_item(parent: QWidget, state: SharedState, item: items.PointOrQuery) -> None:
    field = named(text_field(item.name_in(state.scene)), "item_name", _("Name"))
    dialog = FieldsDialog(parent, "rename_dialog", _("Rename"), state.theme, [field], field.text)
    if dialog.ask():
        items.rename(state, item, dialog.outcome)
