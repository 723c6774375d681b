"""Columns that only say the label again, and so would give the answer away."""

import os
import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache

import numpy as np

from knn_gui.core.arrays import Floats, Rows
from knn_gui.core.limits import MAX_CLASSES
from knn_gui.files.tables import cells
from knn_gui.files.tables.column import ParsedColumn, are_whole
from knn_gui.files.tables.table import ParsedTable
from knn_gui.files.tables.vocabulary import FINER_CLASS, name_words

_PROBED_ROWS = 200
_ROWS_BEYOND_CHANCE = 20
_LEAST_ONE_HOT_ROWS = 6


def leaking(table: ParsedTable, label: Sequence[int], among: Collection[int]) -> set[int]:
    """Of some columns, those that say the label again, or divide its classes into finer ones."""
    finer = {index for index in among if _is_finer_class(table, index, label)}
    return restating(table, label, among) | finer


def restating(table: ParsedTable, label: Sequence[int], among: Iterable[int]) -> set[int]:
    """Of some columns, the label's twins and one-hot sets. `label` is one column, or such a set.

    A twin is a code with a value for each class. In a short table that may be chance, so there it
    must share a word with the label. A single column that marks one class is a measurement.
    """
    name, column = label_of(table, label)
    if len(column.distinct) > MAX_CLASSES:
        return set()
    codes = column.coded[1]
    probed = np.arange(0, len(codes), len(codes) // _PROBED_ROWS | 1)
    among = set(among)
    found = among & set(one_hot_set(table, label[0]))
    suspects = [index for index in among if _by_class(table, index, codes, probed) is not None]
    if not suspects:
        return found
    rows = np.flatnonzero(codes >= 0)
    members = np.full(len(column.coded[0]), -1)
    members[codes[rows]] = rows
    members = members[members >= 0]
    if not 2 <= len(members) <= len(rows) / 2:
        return found

    marking: dict[int, int] = {}
    for index in suspects:
        values = _by_class(table, index, codes, np.append(probed, members))
        if values is None or not are_whole(values):
            continue
        is_beyond_chance = len(rows) >= _ROWS_BEYOND_CHANCE or share_a_word(table, index, name)
        is_twin = len(set(values.tolist())) == len(members) and is_beyond_chance
        marks_one = values.min() == 0 and values.sum() == 1
        if (is_twin or marks_one) and _by_class(table, index, codes, rows) is not None:
            if is_twin:
                found.add(index)
            if marks_one:
                marking[index] = int(values.argmax())
    return found | set(marking) if len(set(marking.values())) == len(members) else found


def share_a_word(table: ParsedTable, index: int, name: str) -> bool:
    """Whether a column's name, if it was given one, has a word of another name."""
    if index in table.unnamed:
        return False
    # A letter is too little: x1 and x2 are no kin.
    words = {word for word in name_words(table.names[index]) if len(word) > 1}
    chinese = {
        word[i : i + 2] for word in words if not word.isascii() for i in range(len(word) - 1)
    }
    return bool(words & set(name_words(name))) or any(pair in name for pair in chinese)


def one_hot_set(table: ParsedTable, index: int) -> range:
    """The columns side by side with this one of which exactly one is 1 in each row, if any."""
    if len(table.columns[index].distinct) != 2 or table.data_row_count < _LEAST_ONE_HOT_ROWS:
        return range(0)
    rows = table.columns[index].coded[1] >= 0

    @cache
    def ones(column: int) -> Rows | None:
        if len(table.columns[column].distinct) > 2:
            return None
        values = _numbers(table.columns[column], slice(None))[rows]
        return values.astype(np.intp) if values.any() and np.isin(values, (0, 1)).all() else None

    for first in range(index, max(index - MAX_CLASSES, -1), -1):
        total = np.zeros(np.count_nonzero(rows), np.intp)
        for last in range(first, len(table.names)):
            if (more := ones(last)) is None or (total := total + more).max() > 1:
                if last <= index:
                    return range(0)
                break
            # Two columns may be opposites by chance.
            is_set = last > first + 1 or (last > first and _are_a_pair(table, first))
            if last >= index and total.all() and is_set:
                return range(first, last + 1)
    return range(0)


def label_of(table: ParsedTable, label: Sequence[int]) -> tuple[str, ParsedColumn]:
    """The name and the cells of a label, or of the one that a one-hot set stands for."""
    names = [table.names[index] for index in label]
    if len(label) == 1:
        return names[0], table.columns[label[0]]
    stem = re.sub(r"[^\W_]*$", "", os.path.commonprefix(names))  # noqa: RUF071  They are no paths.
    classes = [name.removeprefix(stem) for name in names]
    if label[0] in table.unnamed:
        classes = list(map(str, range(len(label))))
    codes = np.full(table.row_count, len(label))
    for code, index in enumerate(label):
        codes[_numbers(table.columns[index], slice(None)) == 1] = code
    texts = [cells.escaped(name) if name in cells.NO_LABEL else name for name in classes]
    name = re.sub(r"[\W_]+$", "", stem)
    return name if name not in ("", "is") else "class", ParsedColumn([*texts, ""], codes)


def _is_finer_class(table: ParsedTable, index: int, label: Sequence[int]) -> bool:
    """Called so, and each of its values occurs in one class. A good feature may do that too."""
    if not FINER_CLASS.search(table.names[index]) or table.columns[index].has_fractions:
        return False
    pairs = np.column_stack([table.columns[index].coded[1], label_of(table, label)[1].coded[1]])
    pairs = np.unique(pairs[(pairs >= 0).all(axis=1)], axis=0)
    return len(pairs) == len(np.unique(pairs[:, 0]))


def _are_a_pair(table: ParsedTable, first: int) -> bool:
    unnamed = {first, first + 1} <= table.unnamed
    return unnamed or share_a_word(table, first, table.names[first + 1])


def _by_class(table: ParsedTable, index: int, codes: Rows, rows: Rows) -> Floats | None:
    """The one value that each class has in those rows, unless some class has several."""
    values, classes = _numbers(table.columns[index], rows), codes[rows]
    known = (classes >= 0) & ~np.isnan(values)
    values, classes = values[known], classes[known]
    each = np.full(classes.max(initial=0) + 1, np.nan)
    each[classes] = values
    return each[~np.isnan(each)] if len(values) and (each[classes] == values).all() else None


def _numbers(column: ParsedColumn, rows: Rows | slice) -> Floats:
    """Text as numbers too: true and false are 1 and 0, and other words count on from 2."""
    if column.is_numeric:
        return column.numbers(rows)
    values, codes = column.coded
    bits = {"false": 0, "true": 1}
    numbers = [bits.get(value.casefold(), code + 2) for code, value in enumerate(values)]
    return np.array([*numbers, np.nan]).take(codes[rows])
