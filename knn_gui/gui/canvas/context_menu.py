"""The menu that a right click on the canvas opens."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from knn_gui.core.arrays import Floats
from knn_gui.gui.canvas.area import PlotArea
from knn_gui.gui.commands.base import add_item
from knn_gui.gui.dialogs.coordinates import type_new, type_over
from knn_gui.gui.state import items
from knn_gui.gui.state.items import PointOrQuery
from knn_gui.gui.widgets.icons import class_icon
from knn_gui.gui.widgets.labels import as_caption
from knn_gui.messages import _, shortened


def show_context_menu(area: PlotArea, item: PointOrQuery | None, pixel: Floats, at: QPoint) -> None:
    state, canvas = area.state, area.canvas
    menu = QMenu(canvas)
    menu.setObjectName("context_menu")
    menu.aboutToHide.connect(menu.deleteLater)
    if item is None:
        here = area.rows_at(pixel)[0]
        add_item(menu, _("Add a &query at…"), partial(type_new, canvas, state, here, True))
        add_item(menu, _("Add a &point at…"), partial(type_new, canvas, state, here, False))
    else:
        add_item(menu, _("Type &coordinates…"), partial(type_over, canvas, state, item))
        if not item.is_query:
            classes = menu.addMenu(_("Change c&lass"))
            for each, fill in zip(state.scene.data.classes, state.picture.fills, strict=True):
                relabel = partial(items.relabel, state, item.index, each.name)
                action = add_item(classes, as_caption(shortened(each.name)), relabel)
                action.setIcon(class_icon(each.marker, fill))
            examine = partial(state.look, examined=item.index)
            add_item(menu, _("Classify it &without itself"), examine)
        menu.addSeparator()
        add_item(menu, _("&Delete"), partial(items.delete, state, item))
    menu.popup(at)
