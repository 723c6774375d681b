"""Tables in Excel and OpenDocument workbooks."""

import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from typing import Any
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
from knn_gui.files.tables import cells, sheet_sizes
from knn_gui.files.tables.assembly import batches_of, join_batches
from knn_gui.files.tables.excerpts import listed_names
from knn_gui.files.tables.format import TableFormat
from knn_gui.files.tables.structure import check_size, find_structure, first_records, no_rows
from knn_gui.files.tables.table import ParsedTable, Record
from knn_gui.messages import Cancelled, KnnError, Progress, _, unwatched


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
            sheet_sizes.check_archive(archive, progress)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    worksheets = [s for s in workbook.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in worksheets]
    if format.sheet is None:
        candidates = [s.name for s in worksheets if s.visible == SheetVisibleEnum.Visible] or names
    else:
        candidates = [_named_sheet(format.sheet, names)]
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


def _named_sheet(wanted: str, names: list[str]) -> str:
    spellings = {str(number): name for number, name in enumerate(names, 1)}
    spellings |= {name.casefold(): name for name in names}
    if wanted.casefold() not in spellings:
        raise KnnError(
            _("The workbook has no sheet “{sheet}”.").format(sheet=wanted),
            _("Its sheets are: {sheets}.").format(sheets=listed_names(names)),
        )
    return spellings[wanted.casefold()]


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
            sheet_sizes.check_excel_sheet(archive, name, progress)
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
            raise sheet_sizes.too_many_cells() from error
        raise KnnError(
            _("The file is not a workbook, or it is damaged or has a password."),
            _("Open it in a spreadsheet program, and save it again as .xlsx or CSV."),
        ) from error
