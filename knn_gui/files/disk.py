"""Reading and writing whole files, so that a failure is explained and loses nothing.

A hidden draft is written first. It is named after its process, since one that is killed cannot tidy
up.
"""

import errno
import hashlib
import os
import platform
import re
import secrets
import shutil
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import numpy as np

from knn_gui.core import limits
from knn_gui.messages import KnnError, Progress, _, unwatched

PathLike = str | os.PathLike[str]

IMAGE_SUFFIXES = frozenset(
    (
        ".png",
        ".jpg",
        ".jpeg",
        ".jfif",
        ".gif",
        ".bmp",
        ".tif",
        ".tiff",
        ".webp",
        ".pgm",
        ".ppm",
        ".pbm",
    )
)
TABLE_SUFFIXES = (
    *(".csv", ".tsv", ".txt", ".data", ".dat", ".tab", ".arff", ".tra", ".tes", ".train", ".test"),
    *(".xlsx", ".xlsm", ".xls", ".ods", ".npy", ".npz", ".mat", ".libsvm", ".svm"),
    *(".gz", ".bz2", ".xz"),
)

_PIECE = 1 << 24
_ENDING = ".knn-gui.tmp"
_DRAFT = re.compile(rf"\..*\.([0-9a-f]{{8}})-(\d{{1,9}})-[0-9a-f]{{8}}{re.escape(_ENDING)}")
_A_DAY = 24 * 60 * 60
"""A draft untouched for this long is dead, even if its machine cannot be asked."""


def read_view(path: PathLike, progress: Progress = unwatched) -> memoryview:
    """All that a file holds, within the limit. NumPy's memory fills far faster than `bytes`."""
    path = Path(path)
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            check_file_size(size)
            if size:
                view, done = np.empty(size, np.uint8).data, 0
                while count := file.readinto(view[done : done + _PIECE]):
                    done += count
                    progress(0.0)
                return view[:done]
            # A pipe has no size, and may have no end.
            contents = bytearray()
            while piece := file.read(1 << 20):
                check_file_size(len(contents) + len(piece))
                contents += piece
            return memoryview(contents)
    except OSError as error:
        raise read_failure(path, error) from error


def first_bytes(path: PathLike) -> bytes:
    """Enough to tell a file's kind. Nothing is taken from a pipe, or said of a failure."""
    with suppress(OSError):
        if Path(path).is_file():
            with Path(path).open("rb") as file:
                return file.read(10_000)
    return b""


def fingerprint(path: Path, progress: Progress = unwatched) -> str | None:
    """Text that changes with a file's contents; None if there is no file to read."""
    with suppress(OSError):
        if path.is_file():
            check_file_size(path.stat().st_size)
            digest = hashlib.sha256()
            with path.open("rb") as file:
                while piece := file.read(_PIECE):
                    progress(0.0)
                    digest.update(piece)
            return digest.hexdigest()
    return None


def check_file_size(size: int) -> None:
    """Refuse a file, or the contents of a packed one, of too many bytes."""
    if size > limits.MAX_FILE_BYTES:
        headline = _("The file holds more than the limit of {limit:g} GB.")
        raise KnnError(
            headline.format(limit=limits.MAX_FILE_BYTES / 1e9),
            _("Use fewer rows or fewer features."),
        )


@contextmanager
def atomic_write(path: PathLike) -> Iterator[BinaryIO]:
    """A file to write to, which takes the place of `path` only once it is whole and on disk.

    If anything fails or is cancelled on the way, `path` stays as it was. A link is written
    through, and a file that is replaced keeps its permissions.
    """
    path = Path(path)
    try:
        if path.exists() and not path.is_file():
            # A pipe or a device has no contents to lose, and must not be replaced.
            with path.open("wb") as stream:
                yield stream
        else:
            with _replacing(Path(os.path.realpath(path))) as file:
                yield file
    except OSError as error:
        raise _write_failure(path, error) from error


def write_together(contents: Mapping[Path, bytes]) -> None:
    """Write small files that belong together: all of them, or else all stay as they were."""
    before = {path: _contents(path) for path in contents}
    try:
        with ExitStack() as drafts:
            for path, content in contents.items():
                file = drafts.enter_context(atomic_write(path))
                file.write(content)
                file.flush()
    except BaseException:
        # Only trying shows that a file cannot be replaced, and by then another may have been.
        for path, old in before.items():
            if _contents(path) != old:
                _put_back(path, old)
        raise


def check_not_input(output: PathLike, *inputs: PathLike | None) -> None:
    """Refuse to write over one of the inputs, under whatever name or link, or an image in one."""
    for source in filter(None, inputs):
        with suppress(OSError):  # What does not exist cannot be overwritten.
            if Path(output).samefile(source) or _is_image_in(Path(output), Path(source)):
                headline = _("Writing to {output} would overwrite the input {source}.")
                raise KnnError(
                    headline.format(output=output, source=source),
                    _("Choose another name for the output."),
                )


def _is_image_in(file: Path, folder: Path) -> bool:
    is_read = file.suffix.lower() in (*IMAGE_SUFFIXES, ".txt")
    return is_read and any(map(folder.samefile, file.resolve().parents))


def _contents(path: Path) -> bytes | None:
    return bytes(read_view(path)) if os.path.isfile(path) else None  # noqa: PTH113


def _put_back(path: Path, contents: bytes | None) -> None:
    if contents is None:
        path.resolve().unlink()
    else:
        with atomic_write(path) as file:
            file.write(contents)


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    replaces = target.exists()
    # Renaming needs only the folder's permission, so the file's own is checked here.
    if replaces and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    delete_dead_drafts(target.parent)
    draft = draft_for(target)
    file = draft.open("xb")
    try:
        with file:
            if replaces:
                with suppress(OSError):  # Memory sticks and some shares keep no permissions.
                    shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def read_failure(path: Path, error: OSError) -> KnnError:
    # os.path, unlike Path, answers False for a path that cannot be looked at.
    if os.path.isdir(path):  # noqa: PTH112
        headline, remedy = _("{path} is a folder."), _("Choose a file in it.")
    elif isinstance(error, FileNotFoundError | NotADirectoryError):
        headline, remedy = _("There is no file {path}."), _("Check its name and its folder.")
    elif isinstance(error, PermissionError):
        headline = _("There is no permission to read {path}.")
        remedy = _("Check its permissions, and close it in other programs.")
    else:
        headline, remedy = _("{path} could not be read: {reason}."), _("Check the name and disk.")
    return KnnError(headline.format(path=path, reason=error.strerror or error), remedy)


def _write_failure(path: Path, error: OSError) -> KnnError:
    if os.path.isdir(path):  # noqa: PTH112
        headline, remedy = _("{path} is a folder."), _("Give the name of a file.")
    elif isinstance(error, FileNotFoundError | NotADirectoryError):
        headline = _("The folder of {path} does not exist.")
        remedy = _("Create the folder, or choose another.")
    elif isinstance(error, PermissionError) or error.errno == errno.EROFS:
        headline = _("{path} cannot be written: it or its folder is read-only or in use.")
        remedy = _("Close it in other programs, or choose another name or folder.")
    elif error.errno in (errno.ENOSPC, errno.EDQUOT):
        headline = _("{path} could not be written, because the disk is full.")
        remedy = _("Free some space, or choose another disk.")
    else:
        headline = _("{path} could not be written: {reason}.")
        remedy = _("Choose another name or folder.")
    return KnnError(headline.format(path=path, reason=error.strerror or error), remedy)


def draft_for(target: Path) -> Path:
    writer = f"{_machine()}-{os.getpid()}-{secrets.token_hex(4)}"
    return target.with_name(f".{target.name[:40]}.{writer}{_ENDING}")


def delete_dead_drafts(folder: Path) -> None:
    names: list[str] = []
    with suppress(OSError):
        # Unlike Path's, this listing is quick enough for a folder of many thousands.
        names = [name for name in os.listdir(folder) if name.endswith(_ENDING)]  # noqa: PTH208
    for match in filter(None, map(_DRAFT.fullmatch, names)):
        with suppress(OSError):
            if _is_dead(folder / match[0], machine=match[1], process=int(match[2])):
                (folder / match[0]).unlink()


def _is_dead(draft: Path, machine: str, process: int) -> bool:
    import psutil

    if machine == _machine() and not psutil.pid_exists(process):
        return True
    return draft.stat().st_mtime < time.time() - _A_DAY


def _machine() -> str:
    return f"{zlib.crc32(platform.node().encode(errors='replace')):08x}"
