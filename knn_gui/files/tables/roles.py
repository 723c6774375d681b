"""Which column is the label, and which are the features."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.core.limits import MAX_CLASSES
from knn_gui.files.tables import cells, vocabulary
from knn_gui.files.tables.excerpts import cell_excerpt, listed_names
from knn_gui.files.tables.table import ParsedColumn, ParsedTable
from knn_gui.files.tables.vocabulary import name_key
from knn_gui.messages import KnnError, _

# Guesses look at about this many rows, spread over the table.
_SAMPLE_ROWS = 5_000


@dataclass(frozen=True)
class Roles:
    """Columns of a table, counted from 0."""

    label: int
    features: tuple[int, ...]


class LeftOut(Enum):
    """Why a column is not guessed to be a feature."""

    TEXT = auto()
    ID = auto()
    EMPTY = auto()
    OTHER_ROLE = auto()


def choose_roles(
    table: ParsedTable, label: str | None = None, features: Sequence[str] | None = None
) -> Roles:
    """The roles of the columns named, and a guess at the rest.

    A column is given by its name, or else by its number, counted from 1.
    """
    chosen = None if features is None else tuple(find_column(table, name) for name in features)
    label_column = _guess_label(table, chosen or ()) if label is None else find_column(table, label)
    if chosen is None:
        chosen = guess_features(table, label_column)
    roles = Roles(label_column, chosen)
    check_roles(table, roles)
    return roles


def check_roles(table: ParsedTable, roles: Roles) -> None:
    """Refuse roles that leave no feature, or that use a column twice."""
    if not roles.features:
        raise KnnError(
            _("No column of numbers is left to be a feature."),
            _("Check --separator, --label and --features. The columns are: {names}.").format(
                names=listed_names(table.names)
            ),
        )
    if roles.label in roles.features:
        headline = _("The column “{name}” cannot be both the label and a feature.")
        raise KnnError(
            headline.format(name=cell_excerpt(table.names[roles.label])),
            _("Change --label or --features."),
        )
    if len(set(roles.features)) < len(roles.features):
        raise KnnError(_("A feature is given twice."), _("Name each column once in --features."))


def find_column(table: ParsedTable, wanted: str) -> int:
    wanted = wanted.strip()
    numbers = {str(index + 1): index for index in range(len(table.names))}
    index = column_named(table, wanted)
    if index is None and wanted not in numbers:
        remedy = _("Give a number from 1 to {count}, or one of: {names}.")
        raise KnnError(
            _("There is no column “{name}”.").format(name=cell_excerpt(wanted)),
            remedy.format(count=len(table.names), names=listed_names(table.names)),
        )
    return numbers[wanted] if index is None else index


def column_named(table: ParsedTable, name: str) -> int | None:
    """The column of that name, or else the only one whose name differs just in style."""
    if name in table.names:
        return table.names.index(name)
    key = name_key(name)
    alike = [index for index, other in enumerate(table.names) if name_key(other) == key]
    return alike[0] if len(alike) == 1 and key and not key.isdigit() else None


def guess_features(table: ParsedTable, label: int | None) -> tuple[int, ...]:
    reasons = {i: why_left_out(table, i) for i in range(len(table.names)) if i != label}
    fit = tuple(index for index, reason in reasons.items() if reason is None)
    # Numbers that count 1, 2, 3 are a feature after all if there is no other.
    return fit or tuple(
        index
        for index, reason in reasons.items()
        if reason in (LeftOut.ID, LeftOut.EMPTY)
        and table.is_numeric(index)
        and not _named_as_id(table, index)
    )


def why_left_out(table: ParsedTable, index: int) -> LeftOut | None:
    name, column = table.names[index], table.columns[index]
    if name in table.declared.features:
        return None
    if not column.is_numeric:
        return LeftOut.TEXT if column.filled else LeftOut.EMPTY
    # Beside "species", a column "target" is the same answer in numbers.
    if name in table.declared.others or name_key(name) in vocabulary.LABEL_NAMES:
        return LeftOut.OTHER_ROLE
    if column.filled < (table.row_count - len(table.non_data_rows)) / 2:
        return LeftOut.EMPTY
    return LeftOut.ID if _is_id(table, index) else None


def _named_as_id(table: ParsedTable, index: int) -> bool:
    name = table.names[index]
    if index in table.unnamed:
        return index == 0 and len(table.unnamed) < len(table.names)
    key = name_key(name)
    return (key in vocabulary.ID_NAMES and bool(key or name in "#№")) and name != "NO"


def _is_id(table: ParsedTable, index: int) -> bool:
    name, unnamed = table.names[index], index in table.unnamed
    values = _present(table.columns[index].numbers(slice(_SAMPLE_ROWS)))
    if not len(values) or not _are_whole(values):
        return False
    if _named_as_id(table, index) or vocabulary.ENDS_IN_ID.search(name):
        return True
    if not unnamed and vocabulary.COORDINATE.fullmatch(name):
        return False
    steps = np.diff(values)
    if values[0] in (0, 1) and (steps == 1).all():
        return len(values) >= (4 if index == 0 and len(table.names) > 3 else 10)
    distinct = len(np.unique(values))
    if len(values) < 20 or distinct < 0.9 * len(values):
        return False
    if vocabulary.MAY_NAME_AN_ID.search(name) and index == 0:
        return True
    # Row numbers that were shuffled or thinned, or serial numbers larger than measurements are.
    dense = distinct == len(values) and np.ptp(values) < 1.25 * len(values)
    return index == 0 and bool(dense or (unnamed and np.median(values) > 100_000))


class _Candidate(NamedTuple):
    column: int
    classes: int
    is_text: bool
    has_fractions: bool = False


def _guess_label(table: ParsedTable, features: Sequence[int]) -> int:
    free = [index for index in range(len(table.names)) if index not in features]
    keys = {index: name_key(table.names[index]) for index in free}
    declared = [index for index in free if table.names[index] == table.declared.label]
    named = [index for index in free if keys[index] in vocabulary.LABEL_NAMES]
    if declared or named:
        return max(declared or named, key=lambda index: (not table.is_numeric(index), index))
    if not free:
        raise KnnError(_("No column is left to be the label."), _("Give fewer --features."))
    if len(table.names) == 1:
        raise KnnError(
            _("The table has only one column, “{name}”.").format(name=cell_excerpt(table.names[0])),
            _("It needs numbers and a class in each row. If it has them, set --separator."),
        )
    free = [index for index in free if not _cannot_be_label(table, index)] or free
    candidates = [_candidate(table.columns[index], index) for index in free]
    rows = min(table.row_count - len(table.non_data_rows), _SAMPLE_ROWS)
    few = max(2, min(MAX_CLASSES, rows * 2 // 3))
    if likely := [c for c in candidates if 2 <= c.classes <= few and not c.has_fractions]:
        return _likeliest(likely, free, keys)
    # A handful of rows, or one class, shows no pattern.
    most = min(10, rows // 4)
    possible = [
        c
        for c in candidates
        if 0 < c.classes <= (MAX_CLASSES if c.is_text else most if c.has_fractions else 10)
    ]
    if possible:
        return max(possible, key=lambda c: (c.is_text, c.column)).column
    headline = _("No column looks like classes: each has too many different values.")
    remedy = _("Name the column of at most {limit} classes with --label: {names}.")
    raise KnnError(headline, remedy.format(limit=MAX_CLASSES, names=listed_names(table.names)))


def _cannot_be_label(table: ParsedTable, index: int) -> bool:
    """Whether a column is empty, or holds remarks, ids or dates."""
    column = table.columns[index]
    if not column.filled or name_key(table.names[index]) in vocabulary.REMARK_NAMES:
        return True
    if column.is_numeric:
        return _is_id(table, index)
    return all(map(vocabulary.DATE_OR_TIME.match, filter(cells.is_word, column.texts[:20])))


def _likeliest(likely: list[_Candidate], free: list[int], keys: dict[int, str]) -> int:
    """People put the label last, or else first, and text is a better sign than whole numbers."""
    last = likely[-1] if likely[-1].column == free[-1] else None
    first = likely[0] if likely[0].column == free[0] else None
    texts = [candidate for candidate in likely if candidate.is_text]
    names = vocabulary.LIKELY_LABEL_NAMES | ({"y"} if "x" not in keys.values() else set())
    named = [candidate for candidate in likely if keys[candidate.column] in names]
    if last and (last.is_text or last in named):
        return last.column
    if named:
        return named[-1].column
    # Yes-or-no in the last column outranks text, unless it is one of many such features.
    yes_no = [c for c in likely if c.classes == 2 and not c.is_text]
    is_coordinate = last and keys[last.column] == "y"
    if (
        last
        and last in yes_no
        and not is_coordinate
        and (len(texts) > 1 or len(yes_no) < len(free) - len(texts))
    ):
        return last.column
    if texts:
        return (first if first in texts and first else texts[-1]).column
    if last and not (first and first.classes <= 20 < last.classes):
        return last.column
    return (first or min(reversed(likely), key=lambda c: c.classes)).column


def _candidate(column: ParsedColumn, index: int) -> _Candidate:
    """How many classes a column would make."""
    if not column.is_numeric:
        return _Candidate(index, len(set(column.texts[:_SAMPLE_ROWS]) - cells.NO_LABEL), True)
    # An odd step does not fall in with classes that take turns.
    values = _present(column.numbers(slice(None, None, len(column.codes) // _SAMPLE_ROWS | 1)))
    return _Candidate(index, len(np.unique(values)), False, not _are_whole(values))


def _present(values: Floats) -> Floats:
    return values[np.abs(values) < 1e300]


def _are_whole(values: Floats) -> bool:
    return bool((values == np.round(values)).all())
