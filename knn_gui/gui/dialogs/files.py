"""Asking for a file to read or to write. Each raises `Cancelled` if the user gives none."""

import re
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from knn_gui.files.disk import IMAGE_SUFFIXES, TABLE_SUFFIXES, check_not_input
from knn_gui.gui.dialogs.base import message_box
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.storage import preferences
from knn_gui.messages import Cancelled, _

_TABLES = " ".join(f"*{suffix}" for suffix in (*TABLE_SUFFIXES, ".zip"))


def ask_what_to_open(parent: QWidget, title: str, *, scenes: bool = False) -> Path:
    first = {_("Tables and scenes"): f"*.json {_TABLES}"} if scenes else {_("Tables"): _TABLES}
    images = " ".join(
        f"*{suffix}" for suffix in (".zip", *([] if scenes else sorted(IMAGE_SUFFIXES)))
    )
    kinds = {**first, _("Images"): images, _("All files"): "*"}
    filters = ";;".join(f"{description} ({patterns})" for description, patterns in kinds.items())
    name = QFileDialog.getOpenFileName(parent, title, str(preferences.last_folder()), filters)[0]
    if not name:
        raise Cancelled
    return Path(name)


def ask_for_folder(parent: QWidget, title: str) -> Path:
    if name := QFileDialog.getExistingDirectory(parent, title, str(preferences.last_folder())):
        return Path(name)
    raise Cancelled


def ask_where_to_write(
    parent: QWidget, state: SharedState, title: str, kinds: Mapping[str, str], tag: str = ""
) -> Path:
    """A path that ends in one of the suffixes in `kinds`, and is no table that was read.

    `kinds` describes each suffix, and `tag` is added to the document's name to suggest one.
    """
    document, files = state.document, state.document.files
    filters = {f"{description} (*{suffix})": suffix for suffix, description in kinds.items()}
    stem = re.sub(r'(\.knn)?\.\w{1,4}$|[\\/:*?"<>|]', "", document.name)[:80] or _("Untitled")
    folder = files.path.parent if files.path else preferences.last_folder()
    suggestion = str(folder / f"{stem}{tag}{next(iter(kinds))}")
    name, chosen = QFileDialog.getSaveFileName(parent, title, suggestion, ";;".join(filters))
    if not name:
        raise Cancelled
    if not name.lower().endswith(tuple(kinds)):
        suffix = filters.get(chosen, next(iter(kinds)))
        # Of a double suffix, a user or a file dialog may have given only the last part.
        name = name.removesuffix(Path(f"name{suffix}").suffix) + suffix
        confirm_replacing(parent, Path(name))
    check_not_input(name, *files.tables)
    return Path(name)


def confirm_replacing(parent: QWidget, path: Path) -> None:
    """The file dialog asked about another name."""
    if path.exists():
        box = message_box(parent, _("{name} already exists. Replace it?").format(name=path.name))
        box.setStandardButtons(QMessageBox.StandardButton.Yes | QMessageBox.StandardButton.No)
        box.setDefaultButton(QMessageBox.StandardButton.No)
        if box.exec() != QMessageBox.StandardButton.Yes:
            raise Cancelled
