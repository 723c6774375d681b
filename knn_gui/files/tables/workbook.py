"""Tables in Excel and OpenDocument workbooks."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from typing import Any
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotLoaded,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from knn_gui.core.fast.threads import stoppable
from knn_gui.core.inputs import label_text
from knn_gui.files.entries import check_zip_size
from knn_gui.files.tables import cells
from knn_gui.files.tables.assembly import batches_of, join_batches
from knn_gui.files.tables.excerpts import listed_names
from knn_gui.files.tables.parts import named_part
from knn_gui.files.tables.structure import check_size, find_structure, first_records, no_rows
from knn_gui.files.tables.table import ParsedTable, Record, TableFormat
from knn_gui.messages import Cancelled, KnnError, Progress, _, unwatched

MAX_UNSTORED_CELLS = 10_000_000
"""How many more cells a sheet may span than its bytes could hold."""

_CELL_BYTES = 16  # No cell with a value is stored in fewer.
_PIECE = 1 << 20
_STATED_CORNER = re.compile(rb'dimension ref="\w+:([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb'[<:]c r="([A-Z]+)(\d+)"[^>/]*>')


def read_workbook(data: bytes, format: TableFormat, progress: Progress) -> ParsedTable:
    """The table on the sheet that `format` names, or else on the first that holds one."""
    if format.separator or format.encoding:
        raise KnnError(
            _("A workbook has neither a separator nor an encoding."),
            _("Leave out --separator and --encoding."),
        )
    with _damage_explained():
        archive = ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
        if archive:
            check_archive(archive, progress)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    worksheets = [s for s in workbook.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in worksheets]
    if format.sheet is None:
        candidates = [s.name for s in worksheets if s.visible == SheetVisibleEnum.Visible] or names
    else:
        candidates = [named_part(format.sheet, names)]
    sheets = (_load(workbook, archive, name, len(data), progress) for name in candidates)
    sheet = _first_with_data(sheets)
    check_size(sheet.height - 1, sheet.width)
    # Numbers are written out with the mark that was asked for, so that they read back exactly.
    decimal = format.decimal or _decimal_of_text_cells(sheet)
    format = replace(format, sheet=sheet.name, decimal=decimal)
    structure = find_structure(_records(sheet, decimal), format)
    table = join_batches(batches_of(_records(sheet, decimal, progress), structure), structure)
    note = _("The table is from the sheet “{sheet}”. The sheets are: {sheets}.")
    chosen = note.format(sheet=sheet.name, sheets=listed_names(names))
    notes = (chosen, *table.notes) if len(candidates) > 1 else table.notes
    return replace(table, sheets=tuple(names), notes=notes)


def _first_with_data(sheets: Iterable[CalamineSheet]) -> CalamineSheet:
    """A sheet of notes or a cover may come first; it has few rows with numbers."""
    best, most = None, -1
    for sheet in sheets:
        if not sheet.height:
            continue
        sample, _whole = first_records(_records(sheet, "."))
        rows = sum(
            sum(map(bool, row)) > 1 and any(map(cells.is_number, row)) for _line, row in sample
        )
        if rows > 3:
            return sheet
        if rows > most:
            best, most = sheet, rows
    if best is None:
        raise no_rows()
    return best


def _load(
    workbook: CalamineWorkbook, archive: ZipFile | None, name: str, size: int, progress: Progress
) -> CalamineSheet:
    def load() -> CalamineSheet:
        try:
            return workbook.get_sheet_by_name(name, load_merged_cells=True)
        except MergedCellsNotSupported:
            return workbook.get_sheet_by_name(name, load_merged_cells=False)

    with _damage_explained():
        if archive:
            check_excel_sheet(archive, name, progress)
        return stoppable(load, size, progress)


def _decimal_of_text_cells(sheet: CalamineSheet) -> str:
    """The decimal mark of the numbers that are stored as text."""
    texts = (
        (line, column, cells.tidy(value))
        for line, row in islice(enumerate(_values(sheet), 1), 200)
        for column, value in enumerate(row)
        if isinstance(value, str)
    )
    return cells.decimal_mark(texts, None)


def _records(
    sheet: CalamineSheet, decimal: str, progress: Progress = unwatched
) -> Iterator[Record]:
    for line, row in enumerate(_values(sheet), 1):
        if line % 500 == 1:
            progress(line / (sheet.total_height + 1))
        yield Record(line, [_text(value, decimal) for value in row])


def _values(sheet: CalamineSheet) -> Iterator[Sequence[object]]:
    """The rows of a sheet. A cell merged downwards, as labels often are, is in each of its rows."""
    merges = defaultdict(list)
    with suppress(MergedCellsNotSupported, MergedCellsNotLoaded):
        for (top, left), (bottom, _right) in sheet.merged_cell_ranges:
            merges[top].append((left - (sheet.start or (0, 0))[1], bottom))
    running: list[tuple[int, int, Any]] = []
    with _damage_explained():
        for index, row in enumerate(sheet.iter_rows()):
            running = [merge for merge in running if index <= merge[1]]
            for column, _bottom, value in running:
                row[column] = value
            starting = (merge for merge in merges.get(index, ()) if 0 <= merge[0] < len(row))
            running += [(column, bottom, row[column]) for column, bottom in starting]
            yield row


def _text(value: object, decimal: str) -> str:
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"  # As the spreadsheet shows it, and saves it in CSV.
    return label_text(value).replace(".", decimal) if isinstance(value, float) else str(value)


@contextmanager
def _damage_explained() -> Iterator[None]:
    try:
        yield
    except (KnnError, Cancelled, KeyboardInterrupt, GeneratorExit, MemoryError):
        raise
    except BaseException as error:  # A panic in the compiled reader is no Exception.
        if "limit exceeded" in str(error):
            raise too_many_cells() from error
        raise KnnError(
            _("The file is not a workbook, or it is damaged or has a password."),
            _("Open it in a spreadsheet program, and save it again as .xlsx or CSV."),
        ) from error


def check_archive(archive: ZipFile, progress: Progress) -> None:
    """Refuse a workbook that is too large to open. OpenDocument opens all its sheets at once."""
    check_zip_size(archive)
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
