"""The Lessons menu: the lessons that come with the program, and making one's own."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QPlainTextEdit, QWidget

from knn_gui.files.source_kinds import LESSON_PREFIX
from knn_gui.files.sources import lesson_names, lesson_title
from knn_gui.gui.commands.base import Commands, add_item
from knn_gui.gui.dialogs.base import Dialog
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.storage import opening
from knn_gui.gui.widgets.controls import named
from knn_gui.gui.widgets.labels import as_caption, plain_label
from knn_gui.messages import LANGUAGES, N_, Cancelled, _, language, shortened
from knn_gui.scene.scene import Scene, Wording, in_language


class LessonCommands(Commands):
    def __init__(self, home: QWidget, state: SharedState, menu: QMenu) -> None:
        super().__init__(home, state, menu)
        self._document = state.document
        self._shipped = {}
        for name in lesson_names():
            open_it = partial(opening.open_file, home, state, LESSON_PREFIX + name)
            self._shipped[name] = self.add(f"lesson_{name}", name, open_it)
        # Titles are read from the files, which need not delay the start.
        menu.aboutToShow.connect(self._give_titles)
        menu.addSeparator()
        self._scenes = menu.addMenu(_("&Go to scene"))
        self._scenes.aboutToShow.connect(self._list_scenes)
        self.reset = self.add(
            "reset_scene",
            _("&Reset this scene"),
            self._reset,
            _("Put the scene back as it was before you played with it."),
            keys="Ctrl+Home",
            icon="reset",
        )
        menu.addSeparator()
        self.add(
            "add_scene",
            _("&Add this scene to the lesson"),
            self._add,
            _("Keep the scene as it is now, and carry on in a copy after it."),
            keys="Ctrl+M",
            icon="add",
        )
        self.caption = self.add(
            "edit_caption", _("Edit the &caption…"), self._edit_caption, keys="Ctrl+T", icon="edit"
        )
        self.add(
            "move_earlier",
            _("Move &earlier"),
            partial(self._move, -1),
            keys="Ctrl+Shift+PgUp",
            enabled=lambda: self._index > 0,
        )
        self.add(
            "move_later",
            _("Move &later"),
            partial(self._move, 1),
            keys="Ctrl+Shift+PgDown",
            enabled=lambda: self._index + 1 < self._count,
        )
        self.add(
            "remove_scene",
            _("Re&move this scene"),
            self._remove,
            icon="delete",
            enabled=lambda: self._count > 1,
        )

    @property
    def _index(self) -> int:
        return self._document.snapshot.index

    @property
    def _count(self) -> int:
        return len(self._document.lesson.scenes)

    def _give_titles(self) -> None:
        for number, (name, action) in enumerate(self._shipped.items(), 1):
            action.setText(f"{number // 10 or ''}&{number % 10}  {as_caption(lesson_title(name))}")

    def _list_scenes(self) -> None:
        self._scenes.clear()
        for index, scene in enumerate(self._document.lesson.scenes):
            text = as_caption(f"{index + 1}  {shortened(in_language(scene.caption), 60)}")
            item = add_item(self._scenes, text, partial(self._document.go_to, index))
            item.setCheckable(True)
            item.setChecked(index == self._index)

    def _reset(self) -> None:
        start = self._document.snapshot.starts[self._index]
        self.state.edit(N_("Reset scene"), replace(start, caption=self.state.scene.caption))
        self.state.set_mode(revealed=False)

    def _add(self) -> None:
        scene, after = self.state.scene, self._index + 1
        scenes, starts = list(self._document.lesson.scenes), list(self._document.snapshot.starts)
        both = [scene, replace(scene, caption={})]
        scenes[self._index : after] = starts[self._index : after] = both
        self._arrange(N_("Add scene"), scenes, starts, after)

    def _move(self, way: int) -> None:
        order = list(range(self._count))
        order.insert(self._index + way, order.pop(self._index))
        self._reorder(N_("Move scene"), order, self._index + way)

    def _remove(self) -> None:
        order = [index for index in range(self._count) if index != self._index]
        self._reorder(N_("Remove scene"), order, min(self._index, len(order) - 1))

    def _reorder(self, label: str, order: Sequence[int], index: int) -> None:
        scenes, starts = self._document.lesson.scenes, self._document.snapshot.starts
        self._arrange(label, [scenes[i] for i in order], [starts[i] for i in order], index)

    def _arrange(
        self, label: str, scenes: Sequence[Scene], starts: Sequence[Scene], index: int
    ) -> None:
        lesson = replace(self._document.lesson, scenes=tuple(scenes))
        self._document.edit_lesson(label, lesson, starts, index)

    def _edit_caption(self) -> None:
        caption = ask_caption(self.home, self.state.scene.caption)
        self.state.edit(N_("Edit caption"), replace(self.state.scene, caption=caption))


def ask_caption(parent: QWidget, caption: Wording) -> Wording:
    dialog = Dialog(parent, "caption_dialog", _("Caption"))
    editors, parts = {}, list[QWidget]()
    for code in sorted(LANGUAGES, key=lambda code: code != language()):
        editors[code] = named(
            QPlainTextEdit(tabChangesFocus=True), f"caption_{code}", LANGUAGES[code]
        )
        editors[code].setPlainText(caption.get(code, ""))
        parts += [plain_label(LANGUAGES[code]), editors[code]]
    dialog.lay_out(*parts, plain_label(_("One language is enough."), wrap=True))
    dialog.resize(560, 360)
    editors[language()].setFocus()
    if not dialog.ask():
        raise Cancelled
    typed = {**caption, **{code: editor.toPlainText().strip() for code, editor in editors.items()}}
    return {code: text for code, text in typed.items() if text}
