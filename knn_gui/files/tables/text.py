"""Tables in text: CSV, tab-separated, aligned, and ARFF."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from knn_gui.core import limits
from knn_gui.files.tables.batches import batches_of
from knn_gui.files.tables.declarations import arff_records, is_arff
from knn_gui.files.tables.decoding import LINE_END, count_lines, lines_of
from knn_gui.files.tables.format import TableFormat
from knn_gui.files.tables.gathering import gather
from knn_gui.files.tables.records import Record, find_separator, split
from knn_gui.files.tables.structure import Structure, check_size, find_structure
from knn_gui.files.tables.table import ParsedTable
from knn_gui.messages import KnnError, Progress, _, unwatched

BULK_BYTES = 500_000
"""Below this size, importing the compiled reader takes longer than it saves."""

# Excel's way of stating the separator, on the first line.
_SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n"\0])"?\s*', re.IGNORECASE)


def read_text(data: memoryview, format: TableFormat, progress: Progress = unwatched) -> ParsedTable:
    """The table in some UTF-8 text."""
    if format.sheet is not None:
        raise KnnError(_("This table is text, and has no sheets."), _("Leave out --sheet."))
    if is_arff(islice(lines_of(data), 5_000)):
        return _read_arff(data, format, progress)
    stated = _SEPARATOR_LINE.fullmatch(next(lines_of(data), ""))
    separator = format.separator or (stated[1] if stated else find_separator(lines_of(data)))

    def records(progress: Progress) -> Iterator[Record]:
        skipped = 1 if stated else 0
        return split(islice(lines_of(data, progress), skipped, None), separator, 1 + skipped)

    structure = find_structure(records(unwatched), replace(format, separator=separator))
    body = _checked_body(data, structure)
    if len(body) < BULK_BYTES:
        return gather(batches_of(records(progress), structure), structure)
    from knn_gui.files.tables.bulk import bulk_batches

    return gather(bulk_batches(body, structure, progress), structure)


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
    return gather(batches_of(arff_records(lines_of(data, progress)), structure), structure)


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
