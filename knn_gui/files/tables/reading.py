"""The one way in, for the window, the command line and Python."""

from dataclasses import replace

from knn_gui.files.disk import PathLike, read_view
from knn_gui.files.tables.decoding import as_utf8, encoding_of
from knn_gui.files.tables.format import TableFormat
from knn_gui.files.tables.table import ParsedTable
from knn_gui.files.tables.text import read_text
from knn_gui.messages import KnnError, Progress, _, unwatched

_UNKNOWN = TableFormat()
# A zip archive (.xlsx, .xlsb, .ods) and an Office compound file (.xls).
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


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
    return read_text(memoryview(text.removeprefix("\ufeff").encode(errors="replace")), format)


def _read_encoded(data: memoryview, format: TableFormat, progress: Progress) -> ParsedTable:
    encoding, is_sure = (format.encoding, True) if format.encoding else encoding_of(data)
    try:
        table = read_text(as_utf8(data, encoding), replace(format, encoding=encoding), progress)
    except UnicodeError as error:
        raise KnnError(
            _("The file is not all text in the encoding {encoding}.").format(encoding=encoding),
            _("Name its encoding with --encoding, or save it again as UTF-8."),
        ) from error
    if is_sure:
        return table
    note = _("The encoding was taken to be {encoding}. If names look wrong, set --encoding.")
    return replace(table, notes=(note.format(encoding=encoding), *table.notes))
