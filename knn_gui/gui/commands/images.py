"""The Images menu: showing rows as images, and what can be done to the image on show."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from knn_gui.gui.commands.base import Commands, add_item
from knn_gui.gui.panels.base import icon_of
from knn_gui.gui.state import pad
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.storage import second_tables
from knn_gui.gui.widgets.labels import as_caption
from knn_gui.messages import N_, _, shortened
from knn_gui.scene.images.format import ImageSize, possible_sizes


class ImageCommands(Commands):
    def __init__(self, home: QWidget, state: SharedState, menu: QMenu) -> None:
        super().__init__(home, state, menu)
        self._sizes = menu.addMenu(_("&Show rows as images"))
        self._sizes.setObjectName("image_sizes")
        self._sizes.aboutToShow.connect(self._list_sizes)
        self.add(
            "test_folder",
            _("&Test on a folder of images…"),
            partial(second_tables.choose_test_file, home, state, folder=True),
            enabled=lambda: state.scene.data.image,
        )
        menu.addSeparator()
        for way, text, right, down in (
            ("Left", _("Shift &left"), -1, 0),
            ("Right", _("Shift &right"), 1, 0),
            ("Up", _("Shift &up"), 0, -1),
            ("Down", _("Shift &down"), 0, 1),
        ):
            self.add(
                f"shift_{way.lower()}",
                text,
                partial(pad.shift, state, right, down),
                _("Move the query’s image by one pixel, and see what that does to the vote."),
                keys=f"Alt+{way}",
                enabled=self._has_image,
            )
        menu.addSeparator()
        self.classes = menu.addMenu(_("&Add the query to a class"))
        self.classes.setObjectName("drawing_classes")
        self.classes.menuAction().setStatusTip(_("Make this image one of the training points."))
        self.classes.aboutToShow.connect(self._list_classes)
        self.clear = self.add(
            "clear_pad",
            _("&Clear the pad"),
            partial(pad.clear, state),
            keys="W",
            enabled=lambda: pad.strokes_on_show(state),
        )
        self.refresh()

    def refresh(self) -> None:
        super().refresh()
        scene = self.state.scene
        self.classes.setEnabled(
            self._has_image() and scene.examined is None and bool(scene.data.classes)
        )

    def _has_image(self) -> bool:
        return bool(self.state.scene.data.image) and self.state.scene.subject is not None

    def _list_sizes(self) -> None:
        self._sizes.clear()
        data = self.state.scene.data
        shown = data.image and (data.image.width, data.image.height)
        no = add_item(self._sizes, _("No"), partial(self._show_as, False))
        items: dict[tuple[int, int] | None, QAction] = {None: no}
        for width, height in possible_sizes(len(data.features)):
            text = f"{width}×{height}"
            if width * height < len(data.features):
                text = _("{size} in colour").format(size=text)
            items[width, height] = add_item(
                self._sizes, text, partial(self._show_as, (width, height))
            )
        for size, item in items.items():
            item.setCheckable(True)
            item.setChecked(size == shown)

    def _show_as(self, size: ImageSize) -> None:
        self.state.edit(N_("Show rows as images"), self.state.scene.overridden(image=size))

    def _list_classes(self) -> None:
        self.classes.clear()
        for code, name in enumerate(self.state.scene.data.names):
            add = partial(pad.add_to_class, self.state, name)
            add_item(self.classes, as_caption(shortened(name)), add).setIcon(
                icon_of(self.state.picture, code)
            )
