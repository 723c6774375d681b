"""The bands above the picture: a lesson's caption, and notes on a table that was just opened."""

from knn_gui.gui.commands.data import DataCommands
from knn_gui.gui.commands.lessons import LessonCommands
from knn_gui.gui.commands.teaching import TeachingCommands
from knn_gui.gui.panels.base import Panel
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import action_button, boxed, link_button, row
from knn_gui.gui.widgets.icons import icon
from knn_gui.gui.widgets.labels import FittedLabel, plain_label
from knn_gui.messages import _, shortened
from knn_gui.scene.scene import in_language

_MOST_CHARACTERS = 600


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
    def __init__(self, state: SharedState, data: DataCommands) -> None:
        super().__init__(state)
        self._commands = data
        self._text = plain_label(wrap=True, name="notes")
        self._columns = link_button("change_columns", _("Change columns…"), data.columns.trigger)
        self._merge = link_button("merge_case", _("Merge them"), data.merge_case.trigger)
        close = link_button("close_notes", _("Close"), self._close)
        close.setIcon(icon("close", state.theme.muted))
        self.setLayout(row(self._text, self._merge, self._columns, close, grow=0))
        self.setContentsMargins(16, 5, 8, 5)

    def refresh(self) -> None:
        notes = self.state.mode.notes
        self._text.setText(" ".join(shortened(note, _MOST_CHARACTERS) for note in notes))
        self._columns.setVisible(self._commands.columns.isEnabled())
        self._merge.setVisible(self._commands.merge_case.isEnabled())

    def _close(self) -> None:
        self.state.set_mode(notes=())
