"""Puts the menus, the canvas and the panels together."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractSpinBox, QMenuBar, QSplitter, QToolBar, QWidget

from knn_gui.gui.commands.classes import ClassCommands
from knn_gui.gui.commands.data import DataCommands
from knn_gui.gui.commands.edit import EditCommands
from knn_gui.gui.commands.file import FileCommands
from knn_gui.gui.commands.help import HelpCommands
from knn_gui.gui.commands.lessons import LessonCommands
from knn_gui.gui.commands.teaching import TeachingCommands
from knn_gui.gui.commands.tools import ToolCommands
from knn_gui.gui.commands.view import ViewCommands
from knn_gui.gui.panels.banners import CaptionBar, NotesBar
from knn_gui.gui.panels.base import Panel
from knn_gui.gui.panels.classes import ClassBar
from knn_gui.gui.panels.folds import FoldBar
from knn_gui.gui.panels.generate import GeneratePanel
from knn_gui.gui.panels.images import ImagesPanel
from knn_gui.gui.panels.model import KBar, SettingsBar
from knn_gui.gui.panels.panes import PanesArea
from knn_gui.gui.panels.plane import HiddenValues, PlaneBar, hidden_variables
from knn_gui.gui.panels.side import SidePanel
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import boxed, column, named, row
from knn_gui.gui.widgets.style import base_font
from knn_gui.messages import _
from knn_gui.scene.scene import Layer

_SIDE_WIDTH = 370
_PRESENTED_SIDE = 0.31
"""The share of the screen's width that the vote takes in Present."""
_CHART_SIDE = 0.42
_PRESENTED_IMAGES = 0.85
_IMAGES_SHARE = 0.225
"""Of the height."""
_PRESENTED_CONTROLS = 0.72
"""The plane's controls grow less than the rest, to leave the picture its room."""


class WindowContents(Panel):
    """All that the window shows, in one language and one colour scheme."""

    def __init__(self, state: SharedState, menus: QMenuBar, side_width: int | None) -> None:
        super().__init__(state)
        self.panes = PanesArea(state)
        self.canvas = self.panes.canvases[0]
        file = FileCommands(self, state, menus.addMenu(_("&File")))
        edit = EditCommands(self, state, menus.addMenu(_("&Edit")))
        tools = ToolCommands(self, state, menus.addMenu(_("T&ools")))
        data = DataCommands(self, state, menus.addMenu(_("&Data")))
        classes = ClassCommands(self, state, menus.addMenu(_("&Classes")))
        teaching = TeachingCommands(self, state, menus.addMenu(_("&Teach")))
        lessons = LessonCommands(self, state, menus.addMenu(_("&Lessons")))
        view = ViewCommands(self, state, menus.addMenu(_("&View")), self.canvas.pointer)
        HelpCommands(self, state, menus.addMenu(_("&Help")))

        class_bar = ClassBar(state, classes)
        class_bar.setIconSize(QSize(16, 16))
        self._header = _strip(
            "header",
            _toolbar("tool_bar", _("Tools"), *tools.tools, None),
            class_bar,
            _toolbar("edit_bar", _("Edit"), edit.undo, edit.redo, view.fit, None, words=False),
            _toolbar(
                "teach_bar", _("Teach"), teaching.explain, teaching.present, file.exports.figure
            ),
            grow=1,
        )
        self._header.setContentsMargins(8, 2, 8, 6)
        self._caption = _strip("banner", CaptionBar(state, teaching, lessons))
        self._notes = _strip("banner", NotesBar(state, data))
        self._settings = SettingsBar(state)
        self._plane = _strip("plane_bar", PlaneBar(state, view.planes))
        self._fold = _strip("fold_bar", FoldBar(state, teaching.folds))
        self._generate = GeneratePanel(state, data.generating)
        self._images = _strip("images_band", ImagesPanel(state, data.images))
        self._hidden = HiddenValues(state)
        model = column(self._hidden, KBar(state), self._settings, spacing=2)
        model.setContentsMargins(14, 8, 14, 8)
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        picture = column(self._images, self._plane, self._fold, self.panes, spacing=0, grow=3)
        picture_row = row(self._generate, picture, spacing=0, grow=1)
        self._splitter.addWidget(boxed(column(picture_row, model, spacing=0, grow=0)))
        self._side = side = SidePanel(state, teaching)
        view.add_tabs(side.tabs)
        self._splitter.addWidget(side)
        self._splitter.setStretchFactor(0, 1)
        self.side_width = side_width or _SIDE_WIDTH
        """As the user last set it."""
        self._splitter.splitterMoved.connect(self._keep_side_width)
        self._scale = 0.0
        self._side_share: float | None = None
        parts = self._header, self._caption, self._notes, self._splitter
        self.setLayout(column(*parts, spacing=0, grow=3))
        self._show_what_the_data_needs()

    def refresh(self) -> None:
        mode, scenes = self.state.mode, self.state.document.lesson.scenes
        self._header.setVisible(not mode.presenting)
        self._show_what_the_data_needs()
        self._settings.setVisible(not mode.presenting)
        self._notes.setVisible(bool(self.state.notes) and not mode.presenting)
        self._caption.setVisible(len(scenes) > 1 or any(scenes[0].caption.values()))
        if mode.theme.scale != self._scale:
            self._scale = mode.theme.scale
            self.setFont(base_font(self._scale))
            for controls in (self._plane, self._hidden, self._fold, self._generate):
                controls.setFont(base_font(max(self._scale * _PRESENTED_CONTROLS, 1)))
            self._images.setFont(base_font(max(self._scale * _PRESENTED_IMAGES, 1)))
            self._share_room()
        if self._side_share != self._wanted_share():
            self._share_room()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_room()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a number box hands the keys back to the canvas, so that they step k again."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and isinstance(self.focusWidget(), QAbstractSpinBox):
            self.canvas.setFocus()
        else:
            super().keyPressEvent(event)

    def _show_what_the_data_needs(self) -> None:
        self._images.setVisible(self.state.scene.data.image is not None)
        self._plane.setVisible(not self.state.scene.hides_nothing)
        self._fold.setVisible(self.state.scene.shows_fold)
        self._generate.setVisible(self.state.is_generating)
        self._side.setVisible(self._side.is_needed)
        self._hidden.setVisible(bool(hidden_variables(self.state.analysis)))

    def _wanted_share(self) -> float | None:
        """Of the width, for the side column. With None it is as the user set it."""
        scene, presenting = self.state.scene, self.state.mode.presenting
        is_charted = Layer.CURVE in scene.layers or (presenting and Layer.DISTANCES in scene.layers)
        if is_charted and scene.step is None and not scene.other_panes:
            return _CHART_SIDE
        return _PRESENTED_SIDE if presenting else None

    def _share_room(self) -> None:
        share = self._side_share = self._wanted_share()
        side = self.side_width if share is None else round(self.width() * share)
        self._images.setFixedHeight(round(self.height() * _IMAGES_SHARE))
        self._splitter.setSizes([self.width() - side - 1, side])

    def _keep_side_width(self) -> None:
        if self._side_share is None:
            self.side_width = self._splitter.sizes()[1]


def _toolbar(name: str, title: str, *actions: QAction | None, words: bool = True) -> QToolBar:
    """None stands for a separator."""
    bar = named(QToolBar(), name, title)
    bar.setIconSize(QSize(19, 19))
    if words:
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    for action in actions:
        if action is None:
            bar.addSeparator()
        else:
            bar.addAction(action)
    return bar


def _strip(name: str, *parts: QWidget, grow: int = 0) -> QWidget:
    """A band across the window, which the style sheet knows by `name`."""
    strip = boxed(row(*parts, spacing=0, grow=grow))
    strip.setObjectName(name)
    return strip
