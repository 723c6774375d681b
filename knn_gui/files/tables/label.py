"""Which column is the label. All the evidence is weighed here.

A likely word in a column's name outranks all else. Then come points: for being text, for standing
last or first, and for having two values. A column with none of these is never the label.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from knn_gui.core.limits import MAX_CLASSES
from knn_gui.files.tables import vocabulary
from knn_gui.files.tables.excerpts import cell_excerpt, listed_names
from knn_gui.files.tables.kinds import HANDFUL, Kind, kind_of, repeats
from knn_gui.files.tables.leaks import one_hot_set, restating, share_a_word
from knn_gui.files.tables.table import ParsedTable
from knn_gui.files.tables.vocabulary import name_key
from knn_gui.messages import KnnError, _

_TEXT, _TWO_VALUES, _LAST, _FIRST, _MANY_VALUES = 4, 4, 3, 2, -2
_MANY = 20
_MOST_RIVALS, _SERIES_SAMPLE = 3, 30
_NEVER = (Kind.NOTES, Kind.ID, Kind.MARKER)


class _Name(IntEnum):
    """How much a name says."""

    NOTHING = 0
    HINT = 1
    """Such as "leaf_type" or "group"."""
    ANSWER = 2
    """Such as "tree_label" or "diagnosis"."""
    LABEL = 3
    """Just "label", "class" or the like."""
    DECLARED = 4


class _Evidence(NamedTuple):
    """The greatest wins."""

    name: _Name
    repeats: bool
    """A handful of rows, or one class, shows no pattern."""
    points: int
    column: int


class LabelGuess(NamedTuple):
    columns: Sequence[int]
    """One, or a one-hot set."""
    rivals: tuple[int, ...]
    """Those that came close."""


def guess_label(table: ParsedTable, taken: Collection[int]) -> LabelGuess:
    """Among the columns that are not `taken` for something else."""
    free = [index for index in range(len(table.names)) if index not in taken]
    if not (evidence := sorted(_evidence(table, free), reverse=True)):
        raise _no_label(table, free)
    best, *others = evidence
    if best.name is _Name.DECLARED:
        return LabelGuess([best.column], ())
    if _are_measurements(table, best.column):
        headline = _("No column looks like the classes: “{name}” holds measurements.")
        raise _choose_label(table, headline.format(name=cell_excerpt(table.names[best.column])))
    close = [each.column for each in others if _is_close(best, each)]
    if best.name is _Name.NOTHING and len(table.columns[best.column].distinct) == 2:
        close += [index for index in free if _are_alike(table, index, best.column)]
    whole_set = one_hot_set(table, best.column) if best.name < _Name.LABEL else ()
    label = whole_set if whole_set and set(whole_set) <= set(free) else [best.column]
    texts = [each.column for each in others if not table.is_numeric(each.column)]
    # In a handful of rows, a last column of words that all differ may be classes or names.
    may_be_names = free[-1] in texts and kind_of(table, free[-1]) is Kind.DISTINCT_TEXT
    if may_be_names and best.name is _Name.NOTHING and table.is_numeric(best.column):
        close.append(free[-1])
    twins = restating(table, label, {*close, *filter(lambda i: repeats(table, i), texts)})
    rivals = [index for index in dict.fromkeys(close) if index not in {*label, *twins}]
    # Words make better classes than their codes do.
    if table.is_numeric(best.column):
        for twin in twins & set(texts):
            if twin in close or share_a_word(table, twin, table.names[best.column]):
                label = [twin]
    return LabelGuess(label, tuple(rivals[:_MOST_RIVALS]))


def _evidence(table: ParsedTable, free: Sequence[int]) -> Iterable[_Evidence]:
    """For each column that could be the label."""
    names, places, series = _weighed_names(table), _places(table, free), _series(table)
    for index in free:
        name, place, is_text = names[index], places.get(index, 0), not table.is_numeric(index)
        if not (name or place or is_text):
            continue
        is_few = _is_few(table, index)
        if name < _Name.LABEL and not is_few:
            name = _Name.NOTHING
            if not ((place or is_text) and _is_a_handful(table, index, place == _FIRST)):
                continue
        is_other = not place and kind_of(table, index) in _NEVER
        if name < _Name.ANSWER and (is_other or _is_one_of_many(table, index, series[index])):
            continue
        values = _points_for_values(table, index, stands_out=bool(name) or place == _LAST)
        yield _Evidence(name, is_few, place + _TEXT * is_text + values, index)


def _places(table: ParsedTable, free: Sequence[int]) -> dict[int | None, int]:
    """The points for standing at an end."""
    # A last column called "test" may hold the result of one, though it is likelier a marker.
    tests = [i for i in free[-1:] if name_key(table.names[i]) == "test" and table.is_numeric(i)]
    firsts = dict.fromkeys([_end(table, free), *tests], _FIRST)
    return firsts | {_end(table, free[::-1]): _LAST}


def _weighed_names(table: ParsedTable) -> list[_Name]:
    hints = [vocabulary.words_among(name, vocabulary.HINT_WORDS) for name in table.names]
    uses = Counter(word for words in hints for word in words)

    def weighed(name: str, hinted: set[str]) -> _Name:
        key = name_key(name)
        if name == table.declared.label:
            return _Name.DECLARED
        if key in vocabulary.LABEL_NAMES or key == "survived":  # Even beside a ship's "class".
            return _Name.LABEL
        if vocabulary.words_among(name, vocabulary.ANSWER_WORDS):
            return _Name.ANSWER
        # Of "work_type" and "home_type", neither is the type.
        is_hint = key in vocabulary.HINT_NAMES or any(uses[word] == 1 for word in hinted)
        return _Name.HINT if is_hint and not _is_coordinate(table, name) else _Name.NOTHING

    return list(map(weighed, table.names, hints))


def _end(table: ParsedTable, order: Sequence[int]) -> int | None:
    """The first of those columns after any ids, names, remarks and the like."""

    def counts(index: int) -> bool:
        is_filled = table.columns[index].filled >= table.data_row_count / 2
        return (is_filled or _is_few(table, index)) and kind_of(table, index) not in (
            *_NEVER,
            Kind.DISTINCT_TEXT,
        )

    return next(filter(counts, order), None)


def _is_few(table: ParsedTable, index: int) -> bool:
    column = table.columns[index]
    count = len(column.distinct)
    return 2 <= count <= MAX_CLASSES and repeats(table, index) and not column.has_fractions


def _is_a_handful(table: ParsedTable, index: int, is_first: bool) -> bool:
    """Whether it could be the label of a very short table, or unless it is first, of one class."""
    column = table.columns[index]
    if not 1 + is_first <= len(column.distinct) <= HANDFUL:
        return False
    if column.has_fractions:
        return not is_first and len(column.distinct) <= table.data_row_count // 4
    return not column.is_numeric or max(column.distinct) - min(column.distinct) <= HANDFUL


def _are_measurements(table: ParsedTable, index: int) -> bool:
    """As the target of a regression is, whatever it is called."""
    column = table.columns[index]
    return column.has_fractions and len(column.distinct) > HANDFUL and not repeats(table, index)


def _points_for_values(table: ParsedTable, index: int, stands_out: bool) -> int:
    count = len(table.columns[index].distinct)
    if count != 2 or not stands_out or _is_coordinate(table, table.names[index]):
        return _MANY_VALUES if count > _MANY else 0
    numeric = (column for column in table.columns if column.is_numeric)
    is_usual = table.is_numeric(index) and all(len(column.distinct) <= 2 for column in numeric)
    return 0 if is_usual else _TWO_VALUES


def _series(table: ParsedTable) -> list[list[int]]:
    """For each column, those whose names differ from its own only by a number."""
    stems = [re.sub(r"\d+", "0", name) for name in table.names]
    members = defaultdict(list)
    for index, stem in enumerate(stems):
        members[stem].append(index)
    return [members[stem] for stem in stems]


def _is_one_of_many(table: ParsedTable, index: int, series: Sequence[int]) -> bool:
    """Whether most of its series have the same values, as pixels and answers to a survey do."""
    sample = series[:: len(series) // _SERIES_SAMPLE + 1]
    alike = sum(_are_alike(table, index, other) for other in sample)
    return alike >= max(3, len(sample) / 2) and not one_hot_set(table, index)


def _are_alike(table: ParsedTable, index: int, other: int) -> bool:
    first, second = table.columns[index], table.columns[other]
    return index != other and first.is_numeric == second.is_numeric and first.has_values_of(second)


def _is_coordinate(table: ParsedTable, name: str) -> bool:
    return name_key(name) == "y" and "x" in map(name_key, table.names)


def _is_close(best: _Evidence, other: _Evidence) -> bool:
    if best.name >= _Name.ANSWER:
        return other.name >= _Name.ANSWER
    if best.name is _Name.HINT:
        return other.name is _Name.HINT or (other.repeats and other.points >= _LAST + _TEXT)
    return other.repeats and other.points >= best.points - 1


def _no_label(table: ParsedTable, free: Sequence[int]) -> KnnError:
    if not free:
        return KnnError(_("No column is left to be the label."), _("Choose fewer --features."))
    if len(table.names) == 1:
        return KnnError(
            _("The table has only one column, “{name}”.").format(name=cell_excerpt(table.names[0])),
            _("It needs numbers and a class in each row. If it has them, set --separator."),
        )
    headline, last = _("No column looks like the classes."), _end(table, free[::-1])
    if last is not None and table.is_numeric(last) and not _is_few(table, last):
        headline = _("No column looks like the classes: the last, “{name}”, holds measurements.")
    return _choose_label(table, headline.format(name=cell_excerpt(table.names[last or 0])))


def _choose_label(table: ParsedTable, headline: str) -> KnnError:
    remedy = _(
        "Choose the column with --label, or a file of classes with --labels. "
        "The columns are: {names}."
    )
    return KnnError(headline, remedy.format(names=listed_names(table.names)))
