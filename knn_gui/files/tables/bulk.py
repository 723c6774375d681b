"""The quick way through a large file: Arrow's compiled reader takes each block that is regular."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import csv

from knn_gui.core.arrays import Floats
from knn_gui.files.tables import cells
from knn_gui.files.tables.batches import Batch, batches_of
from knn_gui.files.tables.decoding import LINE_END, lines_of
from knn_gui.files.tables.format import GAPS, SPACES
from knn_gui.files.tables.records import split
from knn_gui.files.tables.structure import REMARK_STARTS, Structure
from knn_gui.files.tables.table import ParsedColumn
from knn_gui.messages import Progress, unwatched

BLOCK_BYTES = 1 << 21

_LARGEST_BLOCK = 1 << 26  # Only an endless line makes a larger one.
_TEXT = pa.dictionary(pa.int32(), pa.string())
_NULLS = [
    padding + mark for mark in (*cells.NO_LABEL, "null", "None", "-") for padding in ("", " ")
]


def bulk_batches(body: memoryview, structure: Structure, progress: Progress) -> Iterator[Batch]:
    """What `batches_of` would make of the UTF-8 lines of data in `body`."""
    separator = structure.format.separator or ","
    bounds = list(pairwise(_cuts(body, max(BLOCK_BYTES, BLOCK_BYTES * structure.width // 400))))
    line = structure.first_line
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
    try:
        results = pool.map(lambda bound: _read_regular(body[slice(*bound)], structure), bounds)
        for (start, end), columns in zip(bounds, results, strict=True):
            progress(start / len(body))
            if columns:
                rows = len(columns[0].codes)
                yield Batch(
                    columns,
                    np.arange(line, line + rows, dtype=np.int32),
                    np.zeros(rows, dtype=bool),
                )
                line += rows
            elif _has_quote(body[start:end]):
                # A quoted cell may run on into the next block, so the later cuts cannot be trusted.
                pool.shutdown(cancel_futures=True)
                rest = lines_of(body[start:], _after(start / len(body), progress), line)
                yield from batches_of(split(rest, separator, line), structure)
                return
            else:
                lines = list(lines_of(body[start:end], unwatched, line))
                yield from batches_of(split(lines, separator, line), structure)
                line += len(lines)
    finally:
        pool.shutdown(cancel_futures=True)


def _after(done: float, progress: Progress) -> Progress:
    return lambda fraction: progress(done + (1 - done) * fraction)


def _cuts(body: memoryview, size: int) -> Iterator[int]:
    position = 0
    while position < len(body):
        yield position
        line_end = LINE_END.search(body, position + size)
        position = line_end.end() if line_end else len(body)
    yield len(body)


def _read_regular(block: memoryview, structure: Structure) -> list[ParsedColumn] | None:
    """The columns of a block, unless any of its lines needs care."""
    separator, decimal = structure.format.separator or ",", structure.format.decimal or "."
    if not separator.isascii() or len(block) > _LARGEST_BLOCK:
        return None
    is_aligned = separator in (SPACES, GAPS)
    if is_aligned:
        block = _tab_separated(block, separator)
    types = {
        str(i): pa.float64() if i in structure.measured else _TEXT for i in range(structure.width)
    }
    # Looking out for quotes costs the parser a tenth of its time.
    quote = '"' if _has_quote(block) and not is_aligned else False
    try:
        parsed = csv.read_csv(
            pa.BufferReader(pa.py_buffer(block)),
            csv.ReadOptions(use_threads=False, column_names=[*types], block_size=len(block) + 1),
            csv.ParseOptions(
                delimiter="\t" if is_aligned else separator,
                quote_char=quote,
                ignore_empty_lines=False,
            ),
            csv.ConvertOptions(
                check_utf8=False, column_types=types, null_values=_NULLS, decimal_point=decimal
            ),
        )
    except pa.ArrowInvalid:
        return None
    columns = []
    for index, chunked in enumerate(parsed.columns):
        array = chunked.chunk(0) if chunked.num_chunks == 1 else chunked.combine_chunks()
        if index in structure.measured:
            numbers = _numbers(array)
            overlooked = np.count_nonzero(np.isfinite(numbers)) + array.null_count < len(numbers)
            if overlooked or (array.null_count and is_aligned):
                return None
            columns.append(ParsedColumn.of_numbers(numbers, decimal))
        else:
            texts = array.dictionary.to_pylist()
            if is_aligned:
                rows = [record.cells for record in split(texts, separator)]
                if any(len(row) != 1 or row[0].count('"') for row in rows):
                    return None
                texts = [row[0] for row in rows]
            elif _needs_care(texts):
                return None
            codes = _values(array.indices, np.int32).astype(np.min_scalar_type(len(texts)))
            columns.append(ParsedColumn([cells.tidy(text) for text in texts], codes, decimal))
    has_comment = any(text.startswith(REMARK_STARTS) for text in columns[0].texts)
    return None if has_comment or _has_empty_row(columns) else columns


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


def _needs_care(texts: list[str]) -> bool:
    """Line breaks upset the count of lines, and Arrow sees no quote after a space."""
    joined = ",".join(texts)
    return "\n" in joined or "\r" in joined or ' "' in joined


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
