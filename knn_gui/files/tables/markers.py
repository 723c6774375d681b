"""A column that says which rows are for training and which are for the test."""

import numpy as np

from knn_gui.core.arrays import Flags
from knn_gui.files.tables import vocabulary
from knn_gui.files.tables.table import ParsedTable
from knn_gui.files.tables.vocabulary import TEST_WORDS, TRAINING_WORDS, VALIDATION_WORDS, name_words

_SIDES = TRAINING_WORDS | VALIDATION_WORDS | TEST_WORDS
_FILLERS = frozenset({"is", "in", "for", "set", "data", "row", "rows", "flag", "or"})
_MOST_FOLDS = 10


def is_marker(table: ParsedTable, index: int) -> bool:
    """Its values are such as train and test, or they are few under a name such as is_test."""
    column, words = table.columns[index], _telling_words(table.names[index])
    if words and words <= _SIDES | vocabulary.SPLIT_WORDS:
        most = _MOST_FOLDS if words & vocabulary.SPLIT_WORDS else 2
        if len(column.distinct) <= most:
            return True
    if column.is_numeric or len(column.texts) > _MOST_FOLDS:
        return False
    sides = [_telling_words(value) for value in column.distinct]
    is_side = [bool(side) and side <= _SIDES | {"valid"} for side in sides]
    return all(is_side) and any(side <= _SIDES for side in sides)


def tested_rows(table: ParsedTable, index: int) -> Flags | None:
    """The rows that a column marks for the test, if it can tell. Validation rows stand in."""
    column, words = table.columns[index], _telling_words(table.names[index])
    if len(column.distinct) > _MOST_FOLDS:
        return None
    values, codes = column.coded
    for side in (TEST_WORDS, VALIDATION_WORDS | {"valid"}):
        if tested := [code for code, value in enumerate(values) if _telling_words(value) & side]:
            return np.isin(codes, tested)
    if len(values) != 2:
        return None
    yes = [code for code, value in enumerate(values) if value.casefold() in vocabulary.YES_WORDS]
    if len(yes) == 1 and len(words) == 1 and words <= _SIDES:
        return np.isin(codes, 1 - yes[0] if words <= TRAINING_WORDS else yes[0])
    return np.isin(codes, np.bincount(codes[codes >= 0], minlength=2).argmin())


def _telling_words(name: str) -> set[str]:
    return set(name_words(name.removeprefix("是否"))) - _FILLERS
