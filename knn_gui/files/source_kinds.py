"""Telling what a user has named: a table, images, a scene file, or something that ships."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from knn_gui.files.disk import IMAGE_SUFFIXES, PathLike, first_bytes
from knn_gui.messages import Progress
from knn_gui.scene.scene import Scene

if TYPE_CHECKING:
    from knn_gui.files.entries import Entry
    from knn_gui.files.images.reading import MatchedImages

SAMPLE_PREFIX, LESSON_PREFIX = "sample:", "lesson:"
SCENE_SUFFIX = ".knn.json"
_BITS = re.compile(rb"[01\s,\0\xef\xbb\xbf\xfe\xff]+")
_BITMAP_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:[01]{4,}\s*[\r\n]){2}")


def is_shipped(source: PathLike) -> bool:
    """Only text can name a sample or a lesson, so a Path always means a file."""
    return isinstance(source, str) and source.startswith((SAMPLE_PREFIX, LESSON_PREFIX))


def is_scene_file(path: PathLike) -> bool:
    """Whether a file is named as a scene file. A browser may make "a.knn (1).json" of one."""
    return Path(path).suffix.lower() == ".json"


def is_table(source: PathLike) -> bool:
    return not (is_shipped(source) or is_scene_file(source) or holds_images(source))


def holds_images(source: PathLike) -> bool:
    """Whether it is a folder, an image file, or a zip that is more images than tables."""
    if is_shipped(source):
        return False
    path = Path(source)
    # os.path, unlike Path, answers False for a path that cannot be looked at.
    if os.path.isdir(path) or path.suffix.lower() in IMAGE_SUFFIXES:  # noqa: PTH112
        return True
    if path.suffix.lower() != ".zip":
        return False
    # The reader of images says what is wrong with a zip that cannot be read.
    with suppress(Exception):
        status = path.stat()
        return _is_zip_of_images(path.absolute(), (status.st_mtime_ns, status.st_size))
    return True


def images_like(path: Path, scene: Scene, progress: Progress) -> MatchedImages | None:
    """Test rows or queries, if `path` holds images or is one text bitmap. None for a table."""
    may_be_bitmap = scene.data.image and path.suffix.lower() == ".txt"
    if not (holds_images(path) or (may_be_bitmap and _BITMAP_START.match(first_bytes(path)))):
        return None
    from knn_gui.files.images.reading import read_like

    return read_like(path, scene.training_data, progress)


@lru_cache(maxsize=2)
def _is_zip_of_images(path: Path, _version: object) -> bool:
    from zipfile import ZipFile

    from knn_gui.files.entries import in_zip, is_workbook, tables_among

    with ZipFile(path) as archive:
        if is_workbook(archive):
            return False
        entries = list(in_zip(archive, "cp437"))
        tables = tables_among(entries)
        if not tables or sum(each.suffix in IMAGE_SUFFIXES for each in entries) > len(tables):
            return True
        return any(_is_bitmap(each, len(tables) > 1) for each in tables[:: len(tables) // 3 + 1])


def _is_bitmap(entry: Entry, has_company: bool) -> bool:
    """With separators it could be a table, unless it is one of several that are named by class."""
    if entry.suffix != ".txt":
        return False
    with entry.open() as file:
        start = file.read(10_000)
    is_sorted = has_company and not re.search("train|test", entry.parts[-1], re.IGNORECASE)
    return bool(_BITMAP_START.match(start) or (is_sorted and _BITS.fullmatch(start)))
