"""What a column holds, judged by itself: numbers, a category, ids, and so on."""

from enum import Enum, auto

import numpy as np

from knn_gui.files.tables import cells, vocabulary
from knn_gui.files.tables.column import SAMPLE_ROWS, are_whole, present
from knn_gui.files.tables.markers import is_marker
from knn_gui.files.tables.table import ParsedTable
from knn_gui.files.tables.vocabulary import name_key

HANDFUL = 10
_MOST_VALUES = 50
"""Text with more different values than this is not guessed to be a category."""


class Kind(Enum):
    NUMBERS = auto()
    CATEGORY = auto()
    DISTINCT_TEXT = auto()
    TEXT = auto()
    NOTES = auto()
    """Remarks or dates."""
    ID = auto()
    EMPTY = auto()
    MARKER = auto()
    """It says which rows are for training and which for the test."""
    OTHER_ROLE = auto()


def kind_of(table: ParsedTable, index: int) -> Kind:
    name, column, declared = table.names[index], table.columns[index], table.declared
    if name in declared.features:
        return Kind.CATEGORY if is_category(table, index) else Kind.NUMBERS
    if not column.filled:
        return Kind.EMPTY
    if is_marker(table, index):
        return Kind.MARKER
    if not column.is_numeric:
        return _kind_of_text(table, index)
    if name in declared.categories:
        return Kind.CATEGORY
    # Beside "species", a column "target" is the same answer in numbers.
    if name in declared.others or name_key(name) in vocabulary.LABEL_NAMES:
        return Kind.OTHER_ROLE
    if column.filled < table.data_row_count / 2:
        return Kind.EMPTY
    return Kind.ID if _is_id(table, index) else Kind.NUMBERS


def is_category(table: ParsedTable, index: int) -> bool:
    """Whether a column votes by its values being the same or not, if it votes."""
    column = table.columns[index]
    is_text = column.filled > 0 and not column.is_numeric
    return is_text or table.names[index] in table.declared.categories


def repeats(table: ParsedTable, index: int) -> bool:
    """Whether its values are few beside the rows."""
    rows = min(table.data_row_count, SAMPLE_ROWS)
    return len(table.columns[index].distinct) <= max(2, rows * 2 // 3)


def is_named_as_id(table: ParsedTable, index: int) -> bool:
    name = table.names[index]
    if index in table.unnamed:
        return index == 0 and bool(table.format.header)
    key = name_key(name)
    return (key in vocabulary.ID_NAMES and bool(key or name in "#№")) and name != "NO"


def _kind_of_text(table: ParsedTable, index: int) -> Kind:
    name, column = table.names[index], table.columns[index]
    words = filter(cells.is_word, column.texts[:20])
    if name_key(name) in vocabulary.REMARK_NAMES or all(map(vocabulary.DATE_OR_TIME.match, words)):
        return Kind.NOTES
    filled = np.count_nonzero(column.coded[1] >= 0) if "NA" in column.distinct else column.filled
    if filled < table.data_row_count / 2:
        return Kind.TEXT
    count = len(column.texts if len(column.texts) > SAMPLE_ROWS else column.distinct)
    if count >= 0.9 * filled:
        return Kind.DISTINCT_TEXT
    if name in table.declared.others or name_key(name) in vocabulary.LABEL_NAMES:
        return Kind.OTHER_ROLE
    is_few = 2 <= count <= (_MOST_VALUES if repeats(table, index) else HANDFUL)
    return Kind.CATEGORY if is_few else Kind.TEXT


def _is_id(table: ParsedTable, index: int) -> bool:
    name, unnamed = table.names[index], index in table.unnamed
    values = present(table.columns[index].numbers(slice(SAMPLE_ROWS)))
    if not len(values) or not are_whole(values):
        return False
    if is_named_as_id(table, index) or vocabulary.ENDS_IN_ID.search(name):
        return True
    if not unnamed and vocabulary.COORDINATE.fullmatch(name):
        return False
    steps = np.diff(values)
    if values[0] in (0, 1) and (steps == 1).all():
        return len(values) >= (4 if index == 0 and len(table.names) > 3 else 10)
    if index > 0 or len(values) < 20 or (distinct := len(np.unique(values))) < 0.9 * len(values):
        return False
    # Row numbers that were shuffled or thinned, or serial numbers larger than measurements are.
    dense = distinct == len(values) and np.ptp(values) < 1.25 * len(values)
    is_serial = unnamed and np.median(values) > 100_000
    return bool(dense or is_serial or vocabulary.MAY_NAME_AN_ID.search(name))
