"""The bands above the picture: a lesson's caption, and notes on a table that was just opened."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from knn_gui.gui.commands.data import DataCommands
from knn_gui.gui.commands.lessons import LessonCommands
from knn_gui.gui.commands.teaching import TeachingCommands
from knn_gui.gui.dialogs.base import reported
from knn_gui.gui.dialogs.control_names import with_controls
from knn_gui.gui.panels.base import Panel
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.storage.opening import change_roles
from knn_gui.gui.widgets.controls import (
    action_button,
    boxed,
    close_button,
    column,
    link_button,
    row,
)
from knn_gui.gui.widgets.labels import FittedLabel, as_caption, plain_label
from knn_gui.messages import _, shortened
from knn_gui.scene.scene import in_language

if TYPE_CHECKING:
    from knn_gui.files.tables import ParsedTable, Roles

_MOST_CHARACTERS, _MOST_RIVALS = 600, 3


class CaptionBar(Panel):
    def __init__(
        self, state: SharedState, teaching: TeachingCommands, lessons: LessonCommands
    ) -> None:
        super().__init__(state)
        self._caption = FittedLabel(2.9, 1.15, name="caption")
        self._place = plain_label(colour=state.theme.muted, name="scene_number")
        self._back, self._forward = action_button(teaching.back), action_button(teaching.forward)
        self._tools = boxed(row(*map(action_button, (lessons.reset, lessons.caption)), spacing=0))
        layout = row(self._caption, self._back, self._place, self._forward, self._tools, grow=0)
        self.setLayout(layout)

    def refresh(self) -> None:
        document, theme = self.state.document, self.state.theme
        self._caption.show_text(in_language(document.scene.caption), theme.ink)
        self._place.setText(f"{document.snapshot.index + 1} / {len(document.lesson.scenes)}")
        for control in (self._back, self._forward, self._tools):
            control.setVisible(not self.state.mode.presenting)
        margin = round(4 * theme.scale)
        self.setContentsMargins(4 * margin, margin, 2 * margin, margin)


class NotesBar(Panel):
    """Under the notes stand the choices that they leave open, each one click away."""

    def __init__(self, state: SharedState, data: DataCommands) -> None:
        super().__init__(state)
        self._commands = data
        self._text = plain_label(wrap=True, name="notes")
        self._columns = link_button("change_columns", _("Change columns…"), data.columns.trigger)
        self._merge = link_button("merge_case", _("Merge them"), data.merge_case.trigger)
        close = close_button("close_notes", state.theme.muted, lambda: state.tell(()))
        self._rivals = [
            link_button(f"rival_{place}", _("Label"), partial(self._choose_rival, place))
            for place in range(_MOST_RIVALS)
        ]
        self._categories = link_button(
            "use_categories", _("Let the categories vote"), self._use_categories
        )
        self._marker = link_button("test_on_marked", _("Test on the marked rows"), self._use_marker)
        self._offers = boxed(row(*self._rivals, self._categories, self._marker, None))
        notes = row(self._text, self._merge, self._columns, close, grow=0)
        self.setLayout(column(notes, self._offers, spacing=0))
        self.setContentsMargins(16, 5, 8, 5)

    def refresh(self) -> None:
        notes, origin = self.state.notes, self.state.origin
        self._text.setText(" ".join(shortened(with_controls(n), _MOST_CHARACTERS) for n in notes))
        self._columns.setVisible(self._commands.columns.isEnabled())
        self._merge.setVisible(self._commands.merge_case.isEnabled())
        layout = origin.layout if self.state.mode.notes_about is origin.lineage else None
        rivals = [layout.names[index] for index in layout.roles.rivals] if layout else []
        for button, name in zip(self._rivals, rivals, strict=False):
            text = _("Use {name} as the label").format(name=shortened(name))
            button.setText(as_caption(text))
            button.setAccessibleName(text)
        offered = {
            **{button: place < len(rivals) for place, button in enumerate(self._rivals)},
            self._categories: bool(layout and layout.spare_categories),
            self._marker: bool(layout and layout.spare_marker is not None),
        }
        for button, is_offered in offered.items():
            button.setVisible(is_offered)
        self._offers.setVisible(any(offered.values()))

    def _choose_rival(self, place: int) -> None:
        from knn_gui.files.tables import with_label

        self._change(lambda table, roles: with_label(table, roles, (roles.rivals[place],)))

    def _use_categories(self) -> None:
        if layout := self.state.origin.layout:
            features = tuple(sorted(layout.roles.features + layout.spare_categories))
            self._change(lambda table, roles: replace(roles, features=features))

    def _use_marker(self) -> None:
        if layout := self.state.origin.layout:
            self._change(lambda table, roles: replace(roles, test=layout.spare_marker))

    def _change(self, change: "Callable[[ParsedTable, Roles], Roles]") -> None:
        with reported(self):
            change_roles(self, self.state, change)
