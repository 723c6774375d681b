"""Finding the separator of a table in text."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from knn_gui.files.tables.cells import is_number, tidy
from knn_gui.files.tables.delimited import split
from knn_gui.files.tables.structure import COMMENT_MARKS, usual_width
from knn_gui.files.tables.table import GAPS, SPACES
from knn_gui.messages import KnnError

_DELIMITERS = ("\t", ";", "|", ",", "，")


def find_separator(text_lines: Iterable[str]) -> str:
    """The separator under which most digits fall in cells that are numbers.

    General sniffers look only for rows of equal length, which a decimal comma gives as well.
    """
    lines = _first_lines(text_lines)
    text = "".join(lines)
    scores = {mark: _score(lines, mark) for mark in _DELIMITERS if mark in text or mark == "\t"}
    delimiter = max(scores, key=scores.__getitem__)
    best = scores[delimiter]
    spaced, gapped = _score(lines, SPACES), _score(lines, GAPS)
    has_gaps = gapped.width > 1 and gapped.digits and gapped.regular_rows > spaced.regular_rows
    spacing, aligned = (GAPS, gapped) if has_gaps else (SPACES, spaced)
    # Splitting "class 1" at its space finds one more digit, but no better table.
    if delimiter == "\t" and best.digits and best.width > 1:
        return spacing if aligned.regular_rows > best.regular_rows + 1 else delimiter
    if aligned.width > 1 and aligned.digits > best.digits:
        return spacing
    if best.width > 1 or "," in text:
        return delimiter
    return spacing if aligned.width > 2 and aligned.regular_rows == len(lines) > 2 else ","


def _first_lines(lines: Iterable[str]) -> list[str]:
    """A few first lines that are not comments, unless all are."""
    plain: list[str] = []
    comments: list[str] = []
    size = 0
    for line in filter(tidy, islice(lines, 10_000)):
        is_comment = line.startswith(COMMENT_MARKS)
        (comments if is_comment else plain).append(line)
        size += len(line)
        if len(plain) == 50 or (size > 50_000 and len(plain) > 10) or size > 2_000_000:
            break
    return plain if any(map(str.isdigit, "".join(plain))) else plain + comments[:50]


class _SeparatorScore(NamedTuple):
    digits: int
    regular_rows: int
    width: int


def _score(lines: Sequence[str], separator: str) -> _SeparatorScore:
    rows = []
    with suppress(KnnError):  # Under a wrong separator, quotes may not pair up.
        for record in split(lines, separator):
            rows.append([tidy(cell) for cell in record.cells])
    width = usual_width(rows)
    regular = [row for row in rows if len(row) == width]
    if separator in (SPACES, GAPS):
        regular = [row for row in regular if not any(map(_holds_delimiter, row))]
    if width == 1 and any(_holds_delimiter(row[0]) for row in regular):
        regular = []
    numbers = "".join(cell for row in regular for cell in row[:50] if is_number(cell))
    return _SeparatorScore(sum(map(str.isdigit, numbers)), len(regular), width)


def _holds_delimiter(cell: str) -> bool:
    return any(mark in cell for mark in _DELIMITERS) and not is_number(cell)
