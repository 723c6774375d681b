"""Delimited and aligned text, which Arrow's CSV reader parses at every size.

Arrow takes only rows of one length. A block of such rows goes straight into columns. Any other
text, such as the first lines of a file, is split into records, for `assembly` to fit to the table.
Runs of spaces are no CSV: a block has them turned into tabs, and a record is cut at them.
"""

import re
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, pairwise
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import csv

from knn_gui.core.arrays import Floats
from knn_gui.core.fast.threads import THREADS
from knn_gui.files.tables import cells
from knn_gui.files.tables.assembly import RowBatch, batches_of
from knn_gui.files.tables.column import ParsedColumn
from knn_gui.files.tables.decoding import LINE_END, lines_of
from knn_gui.files.tables.structure import REMARK_STARTS, Structure
from knn_gui.files.tables.table import GAPS, SPACES, Record
from knn_gui.messages import KnnError, Progress, _

_BLOCK_BYTES = 1 << 21
_SHORT_BLOCK = 500_000
_LARGEST_BLOCK = 1 << 26  # Only an endless line makes a larger one.
_LINES_AT_ONCE = 512
_CHARACTERS_AT_ONCE = 1 << 17
_LONGEST_CELL = 1 << 17

_CODED_TEXT = pa.dictionary(pa.int32(), pa.string())
_NULLS = [
    padding + mark for mark in (*cells.NO_LABEL, "null", "None", "-") for padding in ("", " ")
]
_QUOTED_CELL = re.compile(r'(?<![^\r\n]) *("[^"]*(?:""[^"]*)*"?)')
_BREAKING = bytes.maketrans(b" \t\v\f", b"\n" * 4)
_UNIT_SEPARATOR = "\x1f"
_ALIGNED_CELL = {
    SPACES: re.compile(r'"((?:[^"]|"")*)"(?!\S)|(\S+)'),
    GAPS: re.compile(r'"((?:[^"]|"")*)"(?!\S)|(\S+(?: \S+)*)'),
}


def read_batches(body: memoryview, structure: Structure, progress: Progress) -> Iterator[RowBatch]:
    """The rows in a table's lines of data, which are in UTF-8."""
    separator = structure.format.separator or ","
    size = max(_BLOCK_BYTES, _BLOCK_BYTES * structure.width // 400)
    bounds = list(pairwise(_cuts(body, size)))
    line = structure.first_line
    pool = ThreadPoolExecutor(THREADS)
    try:
        results = pool.map(lambda bound: _regular_columns(body[slice(*bound)], structure), bounds)
        for (start, end), columns in zip(bounds, results, strict=True):
            progress(start / len(body))
            if columns:
                rows = len(columns[0].codes)
                numbers = np.arange(line, line + rows, dtype=np.int32)
                yield RowBatch(columns, numbers, np.zeros(rows, dtype=bool))
                line += rows
            elif _has_quote(body[start:end]):
                # A quoted cell may run on into the next block, so the later cuts cannot be trusted.
                pool.shutdown(cancel_futures=True)
                rest = lines_of(body, progress, line, start)
                yield from batches_of(split(rest, separator, line), structure)
                return
            else:
                lines = list(lines_of(body[start:end], first_line=line))
                for batch in batches_of(split(lines, separator, line), structure):
                    progress(start / len(body))
                    yield batch
                line += len(lines)
    finally:
        pool.shutdown(cancel_futures=True)


def split(lines: Iterable[str], separator: str, first_line: int = 1) -> Iterator[Record]:
    """The rows that lines of text hold, each with as many cells as it has."""
    if separator not in _ALIGNED_CELL:
        return _split_delimited(iter(lines), separator, first_line)
    find = _ALIGNED_CELL[separator].findall
    return (
        Record(number, [bare or quoted.replace('""', '"') for quoted, bare in find(line)])
        for number, line in enumerate(lines, first_line)
    )


def number_pairs(text: str) -> list[Floats]:
    """The two columns of numbers in text such as " 1:0.5 3:2"."""
    lines = f"0:0 {text}".encode().translate(_BREAKING).replace(b":+", b":")
    columns = _parse(lines, [pa.float64()] * 2, delimiter=":", ignore_empty_lines=True)
    return [_numbers(column)[1:] for column in columns]


def _parse(
    text: bytes | memoryview, types: list[pa.DataType], decimal: str = ".", **dialect: object
) -> list[pa.Array]:
    """A column of each type. The `dialect` is Arrow's options for parsing."""
    named = {str(index): kind for index, kind in enumerate(types)}
    parsed = csv.read_csv(
        pa.BufferReader(pa.py_buffer(text)),
        csv.ReadOptions(use_threads=False, column_names=[*named], block_size=len(text) + 1),
        csv.ParseOptions(**{"ignore_empty_lines": False, **dialect}),
        csv.ConvertOptions(
            check_utf8=False, column_types=named, null_values=_NULLS, decimal_point=decimal
        ),
    )
    return [c.chunk(0) if c.num_chunks == 1 else c.combine_chunks() for c in parsed.columns]


def _split_delimited(lines: Iterator[str], separator: str, line: int) -> Iterator[Record]:
    unfinished: list[str] = []
    while (more := list(_next_lines(lines))) or unfinished:
        # The end of the text closes a quote that is still open.
        waiting, first = unfinished + (more or ['"']), line
        for row, lines_taken in _finished_rows(waiting, separator):
            following = first + lines_taken
            if following > line + 1 and _swallowed_a_row(row, separator):
                raise _open_quote(line)
            yield Record(line, row)
            line = following
        unfinished = waiting[line - first :]
        if sum(map(len, unfinished[1:])) > _LONGEST_CELL:
            raise _open_quote(line)


def _next_lines(lines: Iterator[str]) -> Iterator[str]:
    size = 0
    for line in islice(lines, _LINES_AT_ONCE):
        yield line
        size += len(line)
        if size > _CHARACTERS_AT_ONCE:
            return


def _finished_rows(lines: list[str], separator: str) -> Iterator[tuple[list[str], int]]:
    r"""Rows of any lengths, each with the number of its last line.

    Arrow is given two columns and a row for each cell. The last cell of a line has the line's
    number beside it, so "a,b,c\n" goes in as "a,\nb,\nc,1\n".
    """
    mark = separator if separator.isascii() and not separator.isdigit() else _UNIT_SEPARATOR
    parts = []
    for number, line in enumerate(lines, 1):
        row = line.rstrip("\r\n")
        stacked = row.replace(separator, mark).replace(mark, mark + "\n")
        parts += [stacked, mark, str(number), line[len(row) :] or "\n"]
    text = "".join(parts)
    if ' "' in text:  # Arrow sees no quote after a space.
        text = _QUOTED_CELL.sub(r"\1", text)
    # Arrow drops one byte-order mark. The only invalid row is a last one with its quote open.
    found, numbers = _parse(
        text.encode("utf-8-sig"),
        [pa.string(), pa.float64()],
        delimiter=mark,
        invalid_row_handler=lambda row: "skip",
    )

    def restored(quoted: str) -> str:
        return re.sub(rf"{re.escape(mark)}\d+", "", quoted).replace(mark + "\n", separator)

    texts = [restored(cell) if mark in cell else cell for cell in found.to_pylist()]
    last_lines = _numbers(numbers)
    ends = np.flatnonzero(~np.isnan(last_lines))
    rows = (texts[start:end] for start, end in pairwise([0, *(ends + 1).tolist()]))
    return zip(rows, last_lines[ends].astype(int).tolist(), strict=True)


def _swallowed_a_row(row: list[str], separator: str) -> bool:
    inner = (line.split(separator) for cell in row for line in cell.splitlines()[1:])
    return any(
        len(parts) >= max(len(row), 2) and any(cells.is_number(cells.tidy(part)) for part in parts)
        for parts in inner
    )


def _open_quote(line: int) -> KnnError:
    return KnnError(
        _("A cell on line {line} does not end.").format(line=line),
        _("Look there for a quotation mark that is not closed."),
    )


def _cuts(body: memoryview, size: int) -> Iterator[int]:
    position = 0
    while position < len(body):
        yield position
        line_end = LINE_END.search(body, position + size)
        position = line_end.end() if line_end else len(body)
    yield len(body)


def _regular_columns(block: memoryview, structure: Structure) -> list[ParsedColumn] | None:
    """The columns of a block, if each of its lines is a row of data that needs no fitting."""
    separator, decimal = structure.format.separator or ",", structure.format.decimal or "."
    if not separator.isascii() or len(block) > _LARGEST_BLOCK:
        return None
    is_aligned = separator in _ALIGNED_CELL
    if is_aligned:
        block = _tab_separated(block, separator)
    delimiter = "\t" if is_aligned else separator
    # Looking out for quotes costs the parser a tenth of its time.
    quote = '"' if _has_quote(block) and not is_aligned else False
    measured = structure.measured
    types = [pa.float64() if index in measured else _CODED_TEXT for index in range(structure.width)]
    try:
        arrays = _parse(block, types, decimal, delimiter=delimiter, quote_char=quote)
    except pa.ArrowInvalid:
        return None
    # Arrow forgets how a missing number was spelt, which a short table's preview shows.
    may_have_nulls = not is_aligned and len(block) >= _SHORT_BLOCK
    columns = []
    for index, array in enumerate(arrays):
        if index in measured:
            numbers = _numbers(array)
            overlooked = np.count_nonzero(np.isfinite(numbers)) + array.null_count < len(numbers)
            if overlooked or (array.null_count and not may_have_nulls):
                return None
            columns.append(ParsedColumn.of_numbers(numbers, decimal))
        else:
            texts = _plain_texts(array.dictionary.to_pylist(), separator)
            if texts is None:
                return None
            codes = _values(array.indices, np.int32).astype(np.min_scalar_type(len(texts)))
            columns.append(ParsedColumn([cells.tidy(text) for text in texts], codes, decimal))
    has_comment = any(text.startswith(REMARK_STARTS) for text in columns[0].texts)
    return None if has_comment or _has_empty_row(columns) else columns


def _plain_texts(texts: list[str], separator: str) -> list[str] | None:
    """The cells that Arrow found, unless `split` might find others."""
    if separator in _ALIGNED_CELL:
        rows = [record.cells for record in split(texts, separator)]
        is_plain = all(len(row) == 1 and '"' not in row[0] for row in rows)
        return [row[0] for row in rows] if is_plain else None
    # Line breaks upset the count of lines, and Arrow sees no quote after a space.
    joined = ",".join(texts)
    return None if "\n" in joined or "\r" in joined or ' "' in joined else texts


def _tab_separated(block: memoryview, separator: str) -> memoryview:
    """Aligned text with one tab between cells, and none at the ends of a line."""
    text = np.frombuffer(b"".join([b"\n", block, b"\n"]), np.uint8)
    tab, line_end = text == ord("\t"), (text == ord("\n")) | (text == ord("\r"))
    gap = tab | (text == ord(" "))
    edge = gap | line_end
    if separator == GAPS:
        gap[1:-1] &= tab[1:-1] | edge[:-2] | edge[2:]
    # Of each gap the first byte stays, unless it starts a line.
    kept = np.append(True, ~(gap[1:] & edge[:-1]))
    text, gap, line_end = np.where(gap, ord("\t"), text)[kept], gap[kept], line_end[kept]
    return memoryview(text[:-1][~(gap[:-1] & line_end[1:])][1:])


def _has_quote(block: memoryview) -> bool:
    return bool((np.frombuffer(block, np.uint8) == ord('"')).any())


def _has_empty_row(columns: list[ParsedColumn]) -> bool:
    """Arrow does not tell a blank line from a row of missing values."""
    if not all("" in column.texts for column in columns):
        return False
    empty = np.ones(len(columns[0].codes), dtype=bool)
    for column in columns:
        if column.measured is None:
            empty &= np.array([not text for text in column.texts])[column.codes]
        else:
            empty &= np.isnan(column.measured)
    return bool(empty.any())


def _numbers(array: pa.Array) -> Floats:
    values: Floats = _values(array, np.float64)
    if not array.null_count:
        return values
    bits = np.frombuffer(array.buffers()[0], np.uint8)
    return np.where(np.unpackbits(bits, count=len(array), bitorder="little"), values, np.nan)


def _values(array: pa.Array, dtype: type[np.generic]) -> NDArray[Any]:
    # Arrow's own to_numpy imports pandas, which takes longer than reading the file.
    return np.frombuffer(array.buffers()[1], dtype, len(array))
