"""What every panel has in common."""

from PySide6.QtGui import QIcon, QShowEvent
from PySide6.QtWidgets import QWidget

from knn_gui.figures.picture import Picture
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.icons import class_icon


class Panel(QWidget):
    """Shows the shared state after each change. A hidden panel does no work until it is shown."""

    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self.state = state
        state.changed.connect(self._refresh_if_shown)

    def refresh(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _refresh_if_shown(self) -> None:
        if self.isVisible():
            self.refresh()


def icon_of(picture: Picture, code: int) -> QIcon:
    """The marker of one of the picture's classes."""
    return class_icon(picture.scene.data.classes[code].marker, picture.fills[code])
