"""How far a workbook's sheets reach, measured while they are still packed.

The compiled reader sets memory aside for every cell between a sheet's corners, and ends the
process if there is none. A few bytes can ask for gigabytes: one stray cell, or a repeated row.
"""

import re
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from knn_gui.files.disk import check_file_size
from knn_gui.files.tables.structure import check_size
from knn_gui.messages import KnnError, Progress, _

MAX_UNSTORED_CELLS = 10_000_000
"""How many more cells a sheet may span than its bytes could hold."""

_CELL_BYTES = 16  # No cell with a value is stored in fewer.
_PIECE = 1 << 20
_STATED_CORNER = re.compile(rb'dimension ref="\w+:([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb'[<:]c r="([A-Z]+)(\d+)"[^>/]*>')


def check_archive(archive: ZipFile, progress: Progress) -> None:
    """Refuse a workbook that is too large to open. OpenDocument opens all its sheets at once."""
    check_file_size(sum(member.file_size for member in archive.infolist()))
    if "content.xml" not in archive.namelist():
        return
    sheets, parser = _OpenDocumentSheets(), expat.ParserCreate()
    parser.StartElementHandler = sheets.start
    for piece in _pieces(archive, "content.xml", progress):
        parser.Parse(piece)
    for rows, columns in sheets.extents:
        check_size(rows - 1, columns)
    spanned = sum(rows * columns for rows, columns in sheets.extents)
    if spanned > _most_cells(archive, "content.xml"):
        raise too_many_cells()


def check_excel_sheet(archive: ZipFile, name: str, progress: Progress) -> None:
    """Refuse a sheet of an .xlsx file that is too large to load."""
    try:
        member = _member_of(archive, name)
    except (KeyError, StopIteration):  # Another kind of workbook, for the reader to judge.
        return
    most = _most_cells(archive, member)
    stated = _STATED_CORNER.search(next(_pieces(archive, member, progress), b""))
    if stated and int(stated[2]) * _column_number(stated[1]) <= most:
        return
    # The stated corner also takes in cells that have nothing but a format.
    rows = columns = 0
    for piece in _pieces(archive, member, progress):
        if filled := _FILLED_CELL.findall(piece):
            rows = max(rows, int(filled[-1][1]))
            columns = max(columns, *map(_column_number, {letters for letters, _row in filled}))
    if rows * columns > most:
        raise too_many_cells()


def too_many_cells() -> KnnError:
    return KnnError(
        _("A sheet spans more cells than the limit for workbooks."),
        _("Delete any stray cell far from the table, or save the table as CSV."),
    )


class _OpenDocumentSheets:
    """The last row and column with a value, on each sheet whose tags have gone by."""

    def __init__(self) -> None:
        self.extents: list[tuple[int, int]] = []
        self._row = self._column = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ("table:table-cell", "table:covered-table-cell"):
            self._column += int(attributes.get("table:number-columns-repeated", 1))
            if any(name.startswith("office:") for name in attributes):
                self.extents[-1] = self._row, max(self.extents[-1][1], self._column)
        elif tag == "table:table-row":
            self._row += int(attributes.get("table:number-rows-repeated", 1))
            self._column = 0
        elif tag == "table:table":
            self.extents.append((0, 0))
            self._row = 0


def _most_cells(archive: ZipFile, member: str) -> int:
    return MAX_UNSTORED_CELLS + archive.getinfo(member).file_size // _CELL_BYTES


def _member_of(archive: ZipFile, name: str) -> str:
    """The file in which an .xlsx archive keeps a sheet."""
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    sheet = next(sheet for sheet in sheets if sheet.get("name") == name)
    key = next(value for attribute, value in sheet.items() if attribute.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(link.attrib["Target"] for link in links if link.get("Id") == key)
    return archive.getinfo("xl/" + target.lstrip("/").removeprefix("xl/")).filename


def _pieces(archive: ZipFile, member: str, progress: Progress) -> Iterator[bytes]:
    with archive.open(member) as file:
        while piece := file.read(_PIECE):
            progress(0)
            yield piece


def _column_number(letters: bytes) -> int:
    """
    >>> _column_number(b"A"), _column_number(b"AB")
    (1, 28)
    """
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))
