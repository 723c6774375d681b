"""The one way in, for the window, the command line and Python."""

import re
from dataclasses import replace
from itertools import islice

from knn_gui.core import limits
from knn_gui.files.disk import PathLike, read_view
from knn_gui.files.tables.assembly import batches_of, join_batches
from knn_gui.files.tables.declarations import arff_records, is_arff
from knn_gui.files.tables.decoding import LINE_END, as_utf8, count_lines, encoding_of, lines_of
from knn_gui.files.tables.structure import Structure, check_size, find_structure
from knn_gui.files.tables.table import ParsedTable, TableFormat
from knn_gui.messages import KnnError, Progress, _, unwatched

_UNKNOWN = TableFormat()
# A zip archive (.xlsx, .xlsb, .ods) and an Office compound file (.xls).
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Excel's way of stating the separator, on the first line.
_SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n"\0])"?\s*', re.IGNORECASE)


def read_table(
    path: PathLike, format: TableFormat = _UNKNOWN, progress: Progress = unwatched
) -> ParsedTable:
    """The table in a file, whose kind is told by its contents and not by its name."""
    data = read_view(path, progress)
    progress(0)
    if bytes(data[:4]) in _WORKBOOK_STARTS:
        from knn_gui.files.tables.workbook import read_workbook

        table = read_workbook(bytes(data), format, progress)
    else:
        table = _read_encoded(data, format, progress)
    progress(1)
    return table


def parse_table(text: str, format: TableFormat = _UNKNOWN) -> ParsedTable:
    r"""The table in some text, such as cells pasted from a spreadsheet.

    >>> table = parse_table("height\tkind\n1,5\tshrub\n20\ttree\n")
    >>> table.names, table.row_count, table.format.decimal
    (('height', 'kind'), 2, ',')
    """
    data = memoryview(text.removeprefix("\ufeff").encode(errors="replace"))
    return _read_text(data, format, unwatched)


def _read_encoded(data: memoryview, format: TableFormat, progress: Progress) -> ParsedTable:
    encoding, is_doubtful = (format.encoding, False) if format.encoding else encoding_of(data)
    try:
        table = _read_text(as_utf8(data, encoding), replace(format, encoding=encoding), progress)
    except UnicodeError as error:
        raise KnnError(
            _("The file is not all text in the encoding {encoding}.").format(encoding=encoding),
            _("Name its encoding with --encoding, or save it again as UTF-8."),
        ) from error
    if not is_doubtful:
        return table
    note = _("The encoding was taken to be {encoding}. If names look wrong, set --encoding.")
    return replace(table, notes=(note.format(encoding=encoding), *table.notes))


def _read_text(data: memoryview, format: TableFormat, progress: Progress) -> ParsedTable:
    """The table in some UTF-8 text."""
    if format.sheet is not None:
        raise KnnError(_("This table is text, and has no sheets."), _("Leave out --sheet."))
    read = _read_arff if is_arff(islice(lines_of(data), 5_000)) else _read_delimited
    return read(data, format, progress)


def _read_delimited(data: memoryview, format: TableFormat, progress: Progress) -> ParsedTable:
    from knn_gui.files.tables.delimited import read_batches, split
    from knn_gui.files.tables.separators import find_separator

    stated = _SEPARATOR_LINE.fullmatch(next(lines_of(data), ""))
    separator = format.separator or (stated[1] if stated else find_separator(lines_of(data)))
    skipped = 1 if stated else 0
    records = split(islice(lines_of(data), skipped, None), separator, 1 + skipped)
    structure = find_structure(records, replace(format, separator=separator))
    body = _checked_body(data, structure)
    return join_batches(read_batches(body, structure, progress), structure)


def _read_arff(data: memoryview, format: TableFormat, progress: Progress) -> ParsedTable:
    fixed = {"header": True, "separator": ",", "decimal": "."}
    if any(getattr(format, name) not in (None, value) for name, value in fixed.items()):
        raise KnnError(
            _("An ARFF file states its own layout."),
            _("Leave out --no-header, --separator and --decimal."),
        )
    format = replace(format, header=True, separator=",", decimal=".")
    structure = find_structure(arff_records(lines_of(data)), format)
    _checked_body(data, structure)
    return join_batches(batches_of(arff_records(lines_of(data, progress)), structure), structure)


def _checked_body(data: memoryview, structure: Structure) -> memoryview:
    """The lines of data, without the blank ones below, unless there are too many."""
    above = islice(LINE_END.finditer(data), structure.first_line - 1)
    start = max((line_end.end() for line_end in above), default=0)
    tail = bytes(data[-1_000:])
    body = data[start : len(data) - len(tail) + len(tail.rstrip(b"\r\n"))]
    # Rows are counted as they are read. Only near a limit is it worth counting them first.
    estimate = count_lines(body[:100_000]) * (len(body) // 100_000 + 1)
    if 2 * estimate > min(limits.MAX_ROWS, limits.MAX_CELLS / structure.width):
        check_size(count_lines(body), structure.width)
    return body
