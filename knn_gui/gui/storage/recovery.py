"""Keeps a copy of unsaved work, and finds the copies that a crash left behind.

Each window has its own copy, and holds a lock on it for as long as it lives.
"""

import time
import uuid
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile, QObject, QSettings, QTimer

from knn_gui.files.scene_file import write_lesson
from knn_gui.files.source_kinds import SCENE_SUFFIX
from knn_gui.gui.state.document import Files
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.storage import preferences
from knn_gui.messages import Cancelled, KnnError, _
from knn_gui.scene.scene import Lesson

_LEAST_REST = 0.5
"""The seconds from an edit, or from the end of one copy, to the start of the next copy."""
_POLL_MILLISECONDS = 50
_KEYS = "name", "path", "fingerprint", "index"


class Description(NamedTuple):
    """Where some unsaved work came from."""

    name: str
    files: Files
    scene: int
    """The index of the scene that was open."""


class Copy:
    """One copy of unsaved work, with a note of where the work came from."""

    def __init__(self, key: str) -> None:
        self.file = _folder() / f"{key}{SCENE_SUFFIX}"
        self._note = _folder() / f"{key}.ini"
        self._lock = QLockFile(str(_folder() / f"{key}.lock"))
        # A lock is stale only when its process is gone, however old it is.
        self._lock.setStaleLockTime(0)

    def claim(self) -> bool:
        """Take the copy, unless a living window has it."""
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def describe(self, description: Description) -> None:
        note, (name, files, index) = self._settings(), description
        values = name, files.path or "", files.fingerprint or "", index
        for key, value in zip(_KEYS, values, strict=True):
            note.setValue(key, str(value))
        note.setValue("tables", list(map(str, files.tables)))

    def description(self) -> Description:
        note = self._settings()
        name, path, fingerprint, index = (str(note.value(key, "")) for key in _KEYS)
        tables = tuple(preferences.paths_in(note, "tables"))
        files = Files(Path(path) if path else None, fingerprint, tables)
        return Description(name, files, int(index) if index.isdecimal() else 0)

    def delete(self) -> None:
        key = self._note.stem
        with suppress(OSError):
            # A kill in mid-write leaves a draft, whose name starts with a dot.
            for file in (self.file, self._note, *_folder().glob(f".{key}*")):
                file.unlink(missing_ok=True)
        self.release()

    def _settings(self) -> QSettings:
        return QSettings(str(self._note), QSettings.Format.IniFormat)


def abandoned_copies() -> list[Copy]:
    """The copies whose windows are gone, the latest first. Each is now claimed."""
    claimed = [
        copy for copy in map(Copy, (f.stem for f in _folder().glob("*.ini"))) if copy.claim()
    ]
    for copy in claimed:
        if not copy.file.exists():
            copy.delete()
    whole = (copy for copy in claimed if copy.file.exists())
    return sorted(whole, key=lambda copy: copy.file.stat().st_mtime, reverse=True)


class Autosave(QObject):
    """Copies go on through unbroken editing. After a slow one it rests as long, to spare frames."""

    def __init__(self, state: SharedState) -> None:
        super().__init__()
        self._state = state
        self._copy = Copy(uuid.uuid4().hex)
        self._kept: object = None
        """The revision that the copy holds, or is about to."""
        self._pool = ThreadPoolExecutor(1, "knn-gui-autosave")
        self._writing: Future[None] | None = None
        self._abandoned = False
        self._due = 0.0
        """When the next copy may start."""
        self._timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._keep_if_due)
        state.document.changed.connect(self._notice_change)

    def adopt(self, copy: Copy) -> None:
        """Carry on with a copy that has just been restored."""
        self.discard()
        self._copy, self._kept = copy, self._state.document.snapshot.revision

    def flush(self) -> None:
        """Bring the copy up to date now, before the program ends."""
        self._timer.stop()
        self._wait()
        self._keep()
        self._wait()
        self._copy.release()

    def discard(self) -> None:
        self._timer.stop()
        self._abandoned = True
        self._wait()
        self._abandoned, self._kept = False, None
        self._copy.delete()

    @property
    def _is_stale(self) -> bool:
        document = self._state.document
        return document.modified and document.snapshot.revision is not self._kept

    def _notice_change(self) -> None:
        if not self._state.document.modified:
            if self._kept is not None:
                self.discard()
        elif self._is_stale and not self._timer.isActive():
            self._due = time.monotonic() + _LEAST_REST
            self._timer.start()

    def _keep_if_due(self) -> None:
        if (self._writing and not self._writing.done()) or time.monotonic() < self._due:
            return
        self._wait()
        if self._is_stale:
            self._keep()
        else:
            self._timer.stop()

    def _keep(self) -> None:
        if not self._is_stale:
            return
        document = self._state.document
        self._kept = document.snapshot.revision
        with suppress(OSError):  # Writing then fails too, and says why.
            _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        self._copy.claim()
        self._copy.describe(Description(document.name, document.files, document.snapshot.index))
        self._writing = self._pool.submit(self._write, document.lesson)

    def _write(self, lesson: Lesson) -> None:
        def watch(fraction: float) -> None:
            if self._abandoned:
                raise Cancelled

        begun = time.monotonic()
        try:
            write_lesson(self._copy.file, lesson, watch)
        finally:
            ended = time.monotonic()
            self._due = ended + max(_LEAST_REST, ended - begun)

    def _wait(self) -> None:
        writing, self._writing = self._writing, None
        try:
            if writing:
                writing.result()
        except KnnError as error:
            warning = _("Unsaved work is not safe from a crash: {reason}").format(
                reason=error.headline
            )
            self._state.announced.emit(warning)
        except Cancelled:
            pass


def _folder() -> Path:
    return preferences.folder() / "unsaved"
