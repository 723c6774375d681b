"""A table inside a zip, or a file that gzip, bzip2 or xz has packed."""

import bz2
import gzip
import io
import lzma
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any
from zipfile import ZipFile

from knn_gui.files.disk import check_file_size
from knn_gui.files.entries import Entry, in_zip, tables_among
from knn_gui.files.tables.parts import chosen_part
from knn_gui.messages import Cancelled, KnnError, Progress, _

_OPENERS: dict[bytes, Callable[[Any], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY&SY": bz2.open,
    rb"\xfd7zXZ\0": lzma.open,
}
_PIECE = 1 << 22
_KEPT_ON_TRUST = 1 << 28


def unpacked(data: memoryview, progress: Progress) -> memoryview:
    """What a packed file holds. Any other comes back as it is."""
    for start, opener in _OPENERS.items():
        if re.match(start, bytes(data[:10])):
            with _damage_explained():
                return _contents(opener(io.BytesIO(data)), progress)
    return data


def table_in_zip(
    archive: ZipFile, wanted: str | None, for_test: bool, progress: Progress
) -> tuple[memoryview, str, list[str]]:
    """What the chosen table holds, its name, and those of all the tables."""
    with _damage_explained():
        tables: dict[str, Entry] = {each.name: each for each in tables_among(in_zip(archive, None))}
        if not tables:
            raise KnnError(_("The zip holds no table."), _("Unpack it, and see what it holds."))
        sizes = {name: entry.size for name, entry in tables.items()}
        name = chosen_part(sizes, wanted if len(tables) > 1 else None, for_test)
        return _contents(tables[name].open(), progress), name, list(tables)


def _contents(file: IO[bytes], progress: Progress) -> memoryview:
    """Much is measured before it is kept, so that a refusal takes no memory."""
    contents, size = bytearray(), 0
    with file:
        while piece := file.read(_PIECE):
            progress(0.0)
            check_file_size(size := size + len(piece))
            contents += piece if size <= _KEPT_ON_TRUST else b""
        file.seek(len(contents))
        while piece := file.read(_PIECE):
            progress(0.0)
            contents += piece
    return memoryview(contents)


@contextmanager
def _damage_explained() -> Iterator[None]:
    try:
        yield
    except (KnnError, Cancelled, MemoryError):
        raise
    except Exception as error:  # Each library fails in its own ways.
        raise KnnError(
            _("The packed file is damaged or cut short, or has a password."),
            _("Unpack it, and open the table in it."),
        ) from error
