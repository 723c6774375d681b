"""A table's structure, from its first rows: titles, header, comments, where the data starts."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from knn_gui.core import limits
from knn_gui.files.tables import cells
from knn_gui.files.tables.declarations import LABEL_FLAG, with_orange_header_folded
from knn_gui.files.tables.excerpts import cell_excerpt
from knn_gui.files.tables.table import GAPS, SPACES, Record, TableFormat
from knn_gui.files.tables.vocabulary import LABEL_NAMES, name_key
from knn_gui.messages import KnnError, _

COMMENT_MARKS = ("#", "%", "//")
REMARK_STARTS = (*COMMENT_MARKS, "```", "---", "===")

MOST_SPELT_NUMBERS = 10
"""A column with no more different numbers than this keeps their spelling."""

_SAMPLE_CELLS = 1_500
_SAMPLE_ROWS = 30  # At least, however wide they are.
_SPARE_COLUMNS = 100  # For the label, ids and text beside the greatest number of features.
_YEAR = re.compile(r"(19|20)\d\d")
# A Markdown fence, or a rule drawn under a header.
_DECORATION = re.compile(r"```\w*|[:+ ]*(---|===)[-=:+ ]*")


@dataclass(frozen=True)
class Structure:
    """How to read the rows of a table."""

    header: list[str]
    """A cell for each column; all empty if the table has no header."""
    first_line: int
    format: TableFormat
    numeric: frozenset[int]
    measured: frozenset[int]
    """The columns whose numbers are too varied to be worth keeping as text."""
    title_lines: tuple[int, ...]
    unit_lines: tuple[int, ...]

    @property
    def width(self) -> int:
        return len(self.header)

    def is_remark(self, row: Sequence[str]) -> bool:
        """Whether a row among the data is a blank line, a comment or a rule."""
        first = cells.tidy(row[0]) if row else ""
        if not first:
            return len(row) <= 1 < self.width
        if not first.startswith(REMARK_STARTS) or cells.is_missing(first):
            return False
        # A label such as #1 or #ff0000 may start a row.
        return 0 in self.numeric or len(row) != self.width or not _has_number(row[1:])


def find_structure(rows: Iterable[Record], format: TableFormat) -> Structure:
    """The structure of a table, from as many of its rows as that takes."""
    sample, is_whole = first_records(rows)
    if format.header is not False:
        sample = with_orange_header_folded(sample)
    records = [r for r in sample if any(r.cells) and not _DECORATION.fullmatch("".join(r.cells))]
    if not records:
        raise no_rows()
    body = _TableBody(records, format.separator)
    header = _find_header(records, body, format)
    data = [r for r in body.records if r.line > header.line] if header else body.below_titles()
    if not data:
        raise no_rows()
    numbers = (
        (line, index, cell if index in body.numeric else cells.number_part(cell))
        for line, row in data
        for index, cell in enumerate(row)
    )
    top = header or data[0]
    names = _with_row_names(header.cells, data) if header else [""] * body.full_width()
    labels = {index for index, name in enumerate(names) if name.startswith(LABEL_FLAG)}
    return Structure(
        header=names,
        first_line=_first_line(sample, header, data[0]),
        format=replace(
            format,
            header=header is not None,
            decimal=format.decimal or cells.decimal_mark(numbers, format.separator),
        ),
        numeric=body.numeric,
        measured=frozenset(() if is_whole else filter(body.is_measured, body.numeric - labels)),
        title_lines=tuple(r.line for r in body.records if r.line < top.line),
        unit_lines=(data[0].line,) if header and data[1:] and body.is_units(data[0].cells) else (),
    )


def first_records(records: Iterable[Record]) -> tuple[list[Record], bool]:
    """Enough tidy first rows to show a table's shape, and whether they are all that it has."""
    sample: list[Record] = []
    size = rows = 0
    for line, untidy in records:
        row = [cells.tidy(cell) for cell in untidy]
        if size >= _SAMPLE_CELLS and rows >= _SAMPLE_ROWS:
            return sample, False
        if any(row) or len(sample) < _SAMPLE_CELLS:
            sample.append(Record(line, row))
        if any(row) and (not _is_comment(row) or len(sample) > _SAMPLE_CELLS):
            check_size(0, len(row))
            size += len(row)
            rows += 1
    return sample, True


def usual_width(rows: Iterable[Sequence[str]]) -> int:
    """The commonest number of cells; of equally common ones, the greatest."""
    counts = Counter(map(len, rows))
    return max(counts, key=lambda width: (counts[width], width), default=0)


def check_size(rows: int, columns: int) -> None:
    """Refuse a table that is past the limits whichever of its columns is the label."""
    features = columns - 1
    if features <= limits.MAX_FEATURES + _SPARE_COLUMNS:
        features = min(features, limits.MAX_FEATURES)
    limits.check_shape(rows, features)


def no_rows() -> KnnError:
    return KnnError(
        _("The table has no rows of data."), _("Give a row for each point: its numbers and class.")
    )


class _TableBody:
    """What the rows of data look like, and so which rows are something else."""

    def __init__(self, records: list[Record], separator: str | None) -> None:
        uncommented = [record for record in records if not _is_comment(record.cells)]
        with_numbers = [row for _line, row in uncommented if _has_number(row)]
        # If every row starts with #, that is how the labels are written.
        rows = with_numbers or [row for _line, row in records if _has_number(row)]
        # The first may be a header with a number in it.
        rows = (rows[1:] if len(rows) > 2 else rows) or [row for _line, row in records]
        self.width = usual_width(rows)
        typical = [row for row in rows if len(row) == self.width]
        self.columns = [Counter(filter(None, column)) for column in zip(*typical, strict=True)]
        self.numeric = frozenset(i for i, seen in enumerate(self.columns) if _is_numeric(seen))
        self.in_use = sum(seen.total() > len(typical) / 2 for seen in self.columns)
        self.is_aligned = separator in (SPACES, GAPS)
        # A label of two words at the end of a line is still one column.
        with_label = max(self.numeric, default=self.width) + 2
        if separator == SPACES and any(len(row) == with_label < self.width for row in rows):
            self.width = self.in_use = with_label
        self.records = [
            record
            for record in records
            if not _is_comment(record.cells)
            or (0 not in self.numeric and self.is_surely_data(record.cells))
        ] or records
        plain = (index for index, r in enumerate(self.records) if self.is_surely_data(r.cells))
        # With no numbers to go by, the data starts below the first full row at the latest.
        full = (index + 1 for index, r in enumerate(self.records) if self.is_complete(r.cells))
        self.start = next(plain, min(1 if self.numeric else next(full, 1), len(self.records) - 1))
        below = self.records[self.start + bool(self.numeric) :] if self.start else self.records[1:]
        self.later = {cell for _line, row in below for cell in enumerate(row)}

    def count(self, row: Sequence[str]) -> tuple[int, int]:
        """How many numbers and how many words a row has in the columns of numbers."""
        found = [cell for index, cell in enumerate(row) if index in self.numeric]
        levels = sum(bool(cells.OPEN_ENDED.fullmatch(cell)) for cell in found)
        return sum(map(cells.is_number, found)) + levels, sum(map(cells.is_word, found)) - levels

    def is_surely_data(self, row: Sequence[str]) -> bool:
        """Whether a row is data beyond doubt."""
        numbers, words = self.count(row)
        full = numbers == len(self.numeric) or _filled(row) >= self.in_use
        return numbers > 0 and not words and full

    def has_recurring_word(self, row: Sequence[str]) -> bool:
        """Whether a row has a word that recurs in its column of text, as labels do."""
        return any(
            index not in self.numeric and cells.is_word(cell) and (index, cell) in self.later
            for index, cell in enumerate(row)
        )

    def is_title(self, row: Sequence[str]) -> bool:
        short = _filled(row) < self.in_use or len(row) != self.width
        return short and any(map(cells.is_word, row)) and not self.has_recurring_word(row)

    def is_complete(self, row: Sequence[str]) -> bool:
        """Whether a row fills each column, but perhaps a first one of row numbers."""
        return _filled(row) >= (self.in_use if row[0] else self.in_use - 1)

    def is_heading(self, row: Sequence[str]) -> bool:
        """Whether a row could name the columns."""
        numbers, words = self.count(row)
        if not self.numeric:
            return self.is_complete(row) and not self.has_recurring_word(row)
        if numbers:
            has_text = self.in_use > len(self.numeric)
            named = words >= numbers or (has_text and words > 0) or _names_the_label(row)
            return self.is_complete(row) and named and not self.has_recurring_word(row)
        return _filled(row) > self.in_use / 2 and words > 0

    def could_be_data(self, row: Sequence[str]) -> bool:
        """Whether a row is like the rest but for one word, such as "other" among 1 and 2."""

        def is_usual(column: int) -> bool:
            """A year may name a column, unless the column holds such numbers."""
            below = self.columns[column]
            return not _YEAR.fullmatch(row[column]) or any(map(_YEAR.fullmatch, below))

        numbers, words = self.count(row)
        if len(row) != self.width or not numbers or words != 1:
            return False
        return all(map(is_usual, self.numeric))

    def is_numbered_heading(self, row: Sequence[str]) -> bool:
        """Whether numbers name the columns: 2019,2020,class or, from pandas, 0,1,2."""
        if self.has_recurring_word(row) or len(self.records) == 1:
            return False
        numbers = [cell for cell in row if cells.is_number(cell)]
        if _names_the_label(row):  # Many fractions may be the wavelengths of a spectrum.
            return len(numbers) > 10 or all(map(str.isdigit, numbers))
        if len(numbers) < 2 or numbers != [str(index) for index in range(len(numbers))]:
            return False
        if not row[0]:  # Above pandas' index.
            return 0 in self.numeric and all(later[0] for _line, later in self.records[1:])
        above_text = len(numbers) == self.in_use > len(self.numeric)
        below = [cell for _line, later in self.records[1:] for cell in later[:2]]
        return len(numbers) > 2 and (above_text or all("." in cell for cell in below))

    def is_units(self, row: Sequence[str]) -> bool:
        numbers, words = self.count(row)
        return not numbers and (words > 0 or "-" in row) and not self.has_recurring_word(row)

    def is_measured(self, column: int) -> bool:
        seen = self.columns[column]
        varied = len(seen) > MOST_SPELT_NUMBERS and not all(
            cell.lstrip("-").isdigit() for cell in seen
        )
        # Labels such as 007 must keep their spelling.
        padded = any(cell[0] == "0" and cell[1:2].isdigit() for cell in seen)
        return not padded and (varied or len(seen) > max(20, 0.7 * seen.total()))

    def below_titles(self) -> list[Record]:
        titles = [i for i in range(self.start) if self.is_title(self.records[i].cells)]
        return self.records[max(titles, default=-1) + 1 :]

    def full_width(self) -> int:
        """The width of a table with no header, in which most rows may lack the label."""
        first = self.records[self.start].cells
        has_more = len(first) == self.width + 1 and all(first)
        ends_in_text = self.is_aligned and self.width - 1 not in self.numeric
        return self.width + 1 if has_more and not ends_in_text else self.width


def _find_header(records: list[Record], body: _TableBody, format: TableFormat) -> Record | None:
    if format.header is False:
        return None
    above = body.records[: body.start]
    if body.is_aligned:  # A title splits into words too, but seldom as many.
        above = [r for r in above if len(r.cells) in (body.width - 1, body.width)]
    elif above and body.records[body.start].line > above[-1].line + 1:
        above = [r for r in above if body.is_complete(r.cells) or _names_the_label(r.cells)]
    if headings := _without_data([r for r in above if body.is_heading(r.cells)], body, format):
        return max(headings, key=lambda r: (not body.has_recurring_word(r.cells), _variety(r)))
    if header := _commented_header(records, body):
        return header
    first = body.below_titles()[0]
    is_lone = len(body.records) == 1 and not body.numeric
    return first if format.header or is_lone or body.is_numbered_heading(first.cells) else None


def _without_data(headings: list[Record], body: _TableBody, format: TableFormat) -> list[Record]:
    """Those above the first that could be data. If that is the top one, its word must tell."""
    sure = list(takewhile(lambda record: not body.could_be_data(record.cells), headings))
    if sure or not headings:
        return sure
    line, row = headings[0]
    [(column, word)] = [(i, row[i]) for i in body.numeric if cells.is_word(row[i])]
    is_label_like = len(body.columns[column]) <= limits.MAX_CLASSES and not body.is_measured(column)
    if format.header or not is_label_like or _names_the_label(row):
        return headings[:1]
    if any(later[column : column + 1] == [word] for n, later in body.records if n > line):
        return []
    headline = _("Line {line} could name the columns, or be a point of the class “{name}”.")
    raise KnnError(
        headline.format(line=line, name=cell_excerpt(word)),
        _("Choose --header for the first, or --no-header for the second."),
    )


def _commented_header(records: list[Record], body: _TableBody) -> Record | None:
    """NumPy writes its header as a comment, and a lone # heads a column of row numbers."""
    for line, row in [record for record in records if record.line < body.records[0].line][-1:]:
        names = [row[0].lstrip("#%/ "), *row[1:]]
        names = names[1:] if not names[0] and len(names) > body.width else names
        if len(names) == body.width and body.is_heading(names) and not _has_number(names):
            return Record(line, names)
    return None


def _with_row_names(header: list[str], data: list[Record]) -> list[str]:
    """R and pandas leave the column of row names out of the header."""
    starts = [row[0] for _line, row in data if len(row) == len(header) + 1 and row[-1]]
    counted = starts[:1] in (["0"], ["1"]) and all(map(str.isdigit, starts))
    named = len(set(starts)) == len(data) and (counted or not _has_number(starts))
    return ["", *header] if named else header


def _first_line(sample: list[Record], header: Record | None, first: Record) -> int:
    """Rows of bare separators between a header and the first values belong to the data."""
    between = [r for r in sample if header and header.line < r.line < first.line]
    return first.line if any(any(r.cells) for r in between) else (between or [first])[0].line


def _is_comment(row: Sequence[str]) -> bool:
    return row[0].startswith(COMMENT_MARKS) and not cells.is_missing(row[0])


def _names_the_label(row: Sequence[str]) -> bool:
    return any(name_key(cell) in LABEL_NAMES for cell in row)


def _variety(record: Record) -> tuple[int, int]:
    """Names are more varied, and longer, than the groups above them or the units below."""
    names = {cell for cell in record.cells if cell and cell[0] not in "([（"}
    return len(names), len("".join(names))


def _is_numeric(seen: Counter[str]) -> bool:
    others = {cell: count for cell, count in seen.items() if not cells.is_number(cell)}
    numbers = seen.total() - sum(others.values())
    return numbers > 0 and numbers >= sum(n for cell, n in others.items() if cells.is_word(cell))


def _has_number(row: Iterable[str]) -> bool:
    return any(cells.is_number(cells.tidy(cell)) for cell in row)


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))
