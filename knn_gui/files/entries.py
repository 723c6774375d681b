"""The files in a folder or a zip, in order of name, without those that systems leave about."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from knn_gui.core import limits
from knn_gui.files.disk import IMAGE_SUFFIXES, TABLE_SUFFIXES, check_file_size, read_failure
from knn_gui.messages import KnnError, Progress, _

_STRAYS = frozenset({"__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "@eadir"})
_NAME_IS_UTF8 = 0x800
_DOCUMENT = re.compile(r"read.?me|licen[cs]e|^index$|说明|\.(names|md|pdf|html?|docx?)$", re.I)


class Entry(NamedTuple):
    parts: tuple[str, ...]
    """The folders that it is in, and then its own name."""
    size: int
    """In bytes, once unpacked."""
    open: Callable[[], IO[bytes]]

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def suffix(self) -> str:
        return os.path.splitext(self.parts[-1])[1].lower()  # noqa: PTH122  Path is slower.


@contextmanager
def entries_of(path: Path, encoding: str | None, progress: Progress) -> Iterator[list[Entry]]:
    """They can be opened while this lasts. Any other file is its own only entry."""
    try:
        if path.is_dir():
            yield _in_order(_in_folder(path, (), set()), progress)
        elif path.suffix.lower() == ".zip":
            with ZipFile(path) as archive:
                yield _in_order(in_zip(archive, encoding), progress)
        else:
            yield [Entry((path.name,), path.stat().st_size, _opener(path))]
    except OSError as error:
        raise read_failure(Path(error.filename or path), error) from error
    except (BadZipFile, NotImplementedError, UnicodeError) as error:
        headline = _("{name} is damaged, or its names are in another encoding.")
        raise KnnError(
            headline.format(name=path.name), _("Unpack it, and open the folder.")
        ) from error


def is_workbook(archive: ZipFile) -> bool:
    return not {"[Content_Types].xml", "xl/workbook.xml", "mimetype", "content.xml"}.isdisjoint(
        archive.namelist()
    )


def tables_among(entries: Iterable[Entry]) -> list[Entry]:
    """Those named as tables, or failing that all that are neither images nor documents."""
    kept = [each for each in entries if not _DOCUMENT.search(each.parts[-1])]
    named = [each for each in kept if each.suffix in TABLE_SUFFIXES]
    return named or [each for each in kept if each.suffix not in IMAGE_SUFFIXES]


def _in_order(entries: Iterator[Entry], progress: Progress) -> list[Entry]:
    found = []
    for entry in entries:
        found.append(entry)
        limits.check_shape(len(found), 1)
        progress(0.0)
    return sorted(found, key=lambda entry: entry.parts)


def _in_folder(folder: Path, above: tuple[str, ...], seen: set[Path]) -> Iterator[Entry]:
    """A link is followed, unless it leads back up."""
    if (place := folder.resolve()) in seen:
        return
    with os.scandir(folder) as listing:
        children = [child for child in listing if not _is_stray(child.name)]
    for child in children:
        parts = (*above, _tidy(child.name))
        if child.is_dir():
            yield from _in_folder(Path(child), parts, seen | {place})
        elif child.is_file():
            yield Entry(parts, child.stat().st_size, _opener(child.path))


def check_zip_size(archive: ZipFile) -> None:
    """The limit holds for all that it says it would unpack to."""
    check_file_size(sum(member.file_size for member in archive.infolist()))


def in_zip(archive: ZipFile, encoding: str | None) -> Iterator[Entry]:
    from knn_gui.files.tables.decoding import encoding_of

    check_zip_size(archive)
    members = archive.infolist()
    # Windows and macOS write names in their own encoding, and do not say which.
    unmarked = b"\n".join(filter(None, map(_unmarked_name, members))).replace(b"\\", b"/")
    encoding = encoding or encoding_of(memoryview(unmarked))[0]
    for member in members:
        raw = _unmarked_name(member)
        name = (raw.decode(encoding) if raw else member.filename).replace("\\", "/")
        parts = tuple(_tidy(part) for part in name.split("/") if part not in ("", "."))
        if parts and not (name.endswith("/") or any(map(_is_stray, parts))):
            yield Entry(parts, member.file_size, partial(archive.open, member))


def _opener(path: Path | str) -> Callable[[], IO[bytes]]:
    return lambda: open(path, "rb")  # noqa: PTH123


def _unmarked_name(member: ZipInfo) -> bytes | None:
    return None if member.flag_bits & _NAME_IS_UTF8 else member.orig_filename.encode("cp437")


def _is_stray(name: str) -> bool:
    return name.startswith(".") or name.lower() in _STRAYS


def _tidy(name: str) -> str:
    """macOS keeps accents apart, and a name that is no text must still be saved as some."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())
