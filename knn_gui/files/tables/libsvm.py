"""Text as libsvm writes it: a label, then index:value for each feature that is not 0."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from knn_gui.core import limits
from knn_gui.files.tables.cells import tidy
from knn_gui.files.tables.column import ParsedColumn
from knn_gui.files.tables.table import DeclaredRoles, ParsedTable, TableFormat
from knn_gui.messages import KnnError, _

_NUMBER = r"[+-]?+(?:\d++\.?+\d*+|\.\d++)(?:[eE][+-]?+\d++)?+"
_LINE = re.compile(
    rf"\s*+([^\s:#,;]++)(?:\s++qid:\d++)?+((?:\s++\d{{1,9}}+:{_NUMBER})*+)\s*+(?:#.*)?\s*", re.ASCII
)
_LINES_AT_ONCE = 2_000


def is_libsvm(lines: Iterable[str]) -> bool:
    """Whether the first line that has any pairs has nothing else after a number."""
    for _number, line in islice(_significant(lines), 20):
        if not (match := _LINE.fullmatch(line)) or not re.fullmatch(_NUMBER, match[1]):
            return False
        if match[2]:
            return True
    return False


def read_libsvm(lines: Iterable[str], format: TableFormat) -> ParsedTable:
    from knn_gui.files.tables.delimited import number_pairs

    if format.header is not None or format.decimal == ",":
        raise KnnError(
            _("A libsvm file has a fixed layout."),
            _("Leave out --header, --no-header and --decimal."),
        )
    numbered, code_of = _significant(lines), dict[str, int]()
    numbers, codes, sizes, batches, width = list[int](), list[int](), list[int](), [], 0
    while batch := list(islice(numbered, _LINES_AT_ONCE)):
        pairs = []
        for number, line in batch:
            if not (match := _LINE.fullmatch(line)):
                headline = _("Line {line} is not a label followed by pairs such as 3:0.5.")
                raise KnnError(headline.format(line=number), _("Write it as the first lines are."))
            numbers.append(number)
            codes.append(code_of.setdefault(match[1].removeprefix("+"), len(code_of)))
            sizes.append(match[2].count(":"))
            pairs.append(match[2])
        batches.append(number_pairs("".join(pairs)))
        width = max(width, int(batches[-1][0].max(initial=0)))
        limits.check_shape(len(numbers), width)
    indexes, values = np.concatenate(batches, axis=1)
    columns = np.zeros((width + 1, len(numbers)))
    columns[indexes.astype(np.intp), np.repeat(np.arange(len(sizes)), sizes)] = values
    first = min(int(indexes.min()), 1)
    names = tuple(f"x{index}" for index in range(first, width + 1))
    return ParsedTable(
        ("label", *names),
        (
            ParsedColumn(list(code_of), np.array(codes)),
            *map(ParsedColumn.of_numbers, columns[first:]),
        ),
        np.array(numbers),
        replace(format, header=True),
        declared=DeclaredRoles("label", frozenset(names)),
        is_sparse=True,
    )


def with_absent_columns(table: ParsedTable, names: Sequence[str]) -> ParsedTable:
    """A feature that a sparse file never mentions is 0 throughout."""
    absent = sorted(set(names) - set(table.names))
    zeros = ParsedColumn.of_numbers(np.zeros(table.row_count))
    return replace(
        table, names=(*table.names, *absent), columns=table.columns + (zeros,) * len(absent)
    )


def _significant(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    return (each for each in enumerate(lines, 1) if tidy(each[1])[:1] not in ("", "#"))
