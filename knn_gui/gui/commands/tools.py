"""The Tools menu: what a click does."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from knn_gui.gui.commands.base import Commands
from knn_gui.gui.state.shared import SharedState, Tool
from knn_gui.messages import _


class ToolCommands(Commands):
    def __init__(self, home: QWidget, state: SharedState, menu: QMenu) -> None:
        super().__init__(home, state, menu)
        tools = (
            (Tool.QUERY, _("&Query"), "Q", _("Click to see what class a place is given.")),
            (Tool.POINT, _("&Point"), "P", _("Click to add a point of the chosen class.")),
            (Tool.BRUSH, _("&Brush"), "B", _("Drag to paint points of the chosen class.")),
            (Tool.ERASE, _("&Erase"), "E", _("Drag over points and queries to erase them.")),
        )
        self.tools = [self._tool(*each) for each in tools]
        menu.addSeparator()
        self.add(
            "snap",
            _("&Snap to grid"),
            lambda: state.set_mode(snap=not state.mode.snap),
            _("Put points and queries on round numbers."),
            keys="S",
            checked=lambda: state.mode.snap,
        )
        self.add(
            "follow",
            _("Query &follows the pointer"),
            lambda: state.set_mode(follow=not state.mode.follow, follower=None, tool=Tool.QUERY),
            _("Classify wherever the pointer is, without clicking."),
            keys="F",
            checked=lambda: state.mode.follow,
        )

    def _tool(self, tool: Tool, text: str, key: str, hint: str) -> QAction:
        name = tool.name.lower()
        return self.add(
            f"{name}_tool",
            text,
            partial(self.state.set_mode, tool=tool, follower=None),
            hint,
            keys=key,
            icon=name,
            checked=lambda: self.state.mode.tool is tool,
        )
