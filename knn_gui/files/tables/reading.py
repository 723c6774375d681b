"""The one way in, for the window, the command line and Python."""

import io
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from knn_gui.core import limits
from knn_gui.files.disk import PathLike, read_view
from knn_gui.files.entries import is_workbook
from knn_gui.files.tables.array_files import (
    MAT_START,
    NPY_START,
    Arrays,
    read_mat,
    read_npy,
    read_npz,
)
from knn_gui.files.tables.arrays import table_of
from knn_gui.files.tables.assembly import batches_of, join_batches
from knn_gui.files.tables.declarations import (
    CountLine,
    arff_records,
    has_quoted_row_names,
    is_arff,
    with_class_names,
)
from knn_gui.files.tables.decoding import LINE_END, as_utf8, count_lines, encoding_of, lines_of
from knn_gui.files.tables.foreign import refuse_foreign
from knn_gui.files.tables.labels_file import read_labels, with_labels
from knn_gui.files.tables.libsvm import is_libsvm, read_libsvm
from knn_gui.files.tables.packed import table_in_zip, unpacked
from knn_gui.files.tables.parts import as_part
from knn_gui.files.tables.structure import Structure, check_size, find_structure
from knn_gui.files.tables.table import ParsedTable, Record, TableFormat
from knn_gui.messages import KnnError, Progress, _, unwatched

_UNKNOWN = TableFormat()
_TOP_ROWS = 10
# A zip archive (.xlsx, .xlsb, .ods) and an Office compound file (.xls).
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Excel's way of stating the separator, on the first line.
_SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n"\0])"?\s*', re.IGNORECASE)


def read_table(
    path: PathLike,
    format: TableFormat = _UNKNOWN,
    progress: Progress = unwatched,
    *,
    for_test: bool = False,
) -> ParsedTable:
    """The table in a file, whose kind is told by its contents and not by its name.

    Of several tables or arrays, it is that for training, or else that `for_test`.
    """
    labels = None if format.labels is None else _read_labels(format.labels, progress)
    rows = None if labels is None else labels.data_row_count
    table = _Reader(format, progress, for_test, rows).read(read_view(path, progress))
    progress(1)
    return with_labels(table, labels, format.labels.name) if labels and format.labels else table


def parse_table(text: str, format: TableFormat = _UNKNOWN) -> ParsedTable:
    r"""The table in some text, such as cells pasted from a spreadsheet.

    >>> table = parse_table("height\tkind\n1,5\tshrub\n20\ttree\n")
    >>> table.names, table.row_count, table.format.decimal
    (('height', 'kind'), 2, ',')
    """
    data = memoryview(text.removeprefix("\ufeff").encode(errors="replace"))
    return _read_text(data, format, unwatched)


@dataclass(frozen=True)
class _Reader:
    """Tells the kinds of file apart."""

    format: TableFormat
    progress: Progress
    for_test: bool = False
    rows: int | None = None
    """How many there should be, if another file has told."""

    def read(self, data: memoryview, *, is_in_zip: bool = False) -> ParsedTable:
        self.progress(0)
        data = unpacked(data, self.progress)
        start = bytes(data[:4_000])
        refuse_foreign(start)
        if start.startswith(NPY_START):
            return self._from_arrays(read_npy(data))
        if start.startswith(MAT_START):
            return self._from_arrays(read_mat(data, self.progress))
        if not start.startswith(_WORKBOOK_STARTS):
            return _read_encoded(data, self.format, self.progress)
        archive = _archive(data)
        if archive and all(name.endswith(".npy") for name in archive.namelist()):
            return self._from_arrays(read_npz(data, archive))
        if archive and not (is_in_zip or is_workbook(archive)):
            return self._from_zip(archive)
        from knn_gui.files.tables.workbook import read_workbook

        return read_workbook(bytes(data), self.format, self.progress)

    def _from_arrays(self, arrays: Arrays) -> ParsedTable:
        return table_of(arrays, self.format, self.for_test, self.rows)

    def _from_zip(self, archive: ZipFile) -> ParsedTable:
        data, name, names = table_in_zip(archive, self.format.sheet, self.for_test, self.progress)
        format = replace(self.format, sheet=None) if len(names) > 1 else self.format
        table = replace(self, format=format).read(data, is_in_zip=True)
        return as_part(table, name, names, self.for_test)


def _archive(data: memoryview) -> ZipFile | None:
    try:
        return ZipFile(io.BytesIO(data))
    except (BadZipFile, NotImplementedError, ValueError):
        return None


def _read_labels(path: Path, progress: Progress) -> ParsedTable:
    data = read_view(path, progress)
    try:
        return read_labels(lambda format: _Reader(format, progress).read(data))
    except KnnError as error:
        headline = _("{file}: {message}").format(file=path.name, message=error.headline)
        raise KnnError(headline, _("Give it one class on each line.")) from None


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
    if format.separator is None and is_libsvm(lines_of(data)):
        return read_libsvm(lines_of(data, progress), format)
    read = _read_arff if is_arff(islice(lines_of(data), 5_000)) else _read_delimited
    return read(data, format, progress)


def _read_delimited(data: memoryview, format: TableFormat, progress: Progress) -> ParsedTable:
    from knn_gui.files.tables.delimited import read_batches, split
    from knn_gui.files.tables.separators import find_separator

    stated = _SEPARATOR_LINE.fullmatch(next(lines_of(data), ""))
    separator = format.separator or (stated[1] if stated else find_separator(lines_of(data)))
    skipped = 1 if stated else 0
    format = replace(format, separator=separator)
    records = split(islice(lines_of(data), skipped, None), separator, 1 + skipped)
    top = list(islice(records, _TOP_ROWS))

    def read(rows: Iterable[Record], format: TableFormat) -> ParsedTable:
        structure = find_structure(rows, format)
        body = _checked_body(data, structure)
        return join_batches(read_batches(body, structure, progress), structure)

    if format.header is None and (counts := CountLine.among(top)):
        below = split(islice(lines_of(data), counts.line, None), separator, counts.line + 1)
        table = read(below, replace(format, header=False))
        if counts.classes or table.data_row_count == counts.rows:
            return with_class_names(table, counts.classes)
    if format.header is not False and has_quoted_row_names(islice(lines_of(data), 3), top):
        top[0].cells.insert(0, "")
    return read(chain(top, records), format)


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
