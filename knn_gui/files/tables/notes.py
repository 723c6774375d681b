"""The account of what was made of a table's columns and rows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from knn_gui.files.tables.cells import case_key, case_variants
from knn_gui.files.tables.column import ParsedColumn
from knn_gui.files.tables.excerpts import cell_excerpt, listed_lines, listed_names
from knn_gui.files.tables.kinds import Kind, kind_of
from knn_gui.files.tables.leaks import leaking
from knn_gui.files.tables.roles import Roles
from knn_gui.files.tables.table import ParsedTable
from knn_gui.messages import N_, _, ngettext

_AS_TEXT = N_("Left out as text: {names}.")
_LEFT_OUT = {
    Kind.TEXT: _AS_TEXT,
    Kind.DISTINCT_TEXT: _AS_TEXT,
    Kind.NOTES: _AS_TEXT,
    Kind.NUMBERS: N_("Not used: {names}."),
    Kind.CATEGORY: N_("Left out as categories: {names}."),
    Kind.ID: N_("Left out as ids or row numbers: {names}."),
    Kind.EMPTY: N_("Left out as mostly empty: {names}."),
    Kind.MARKER: N_("Left out as marking rows for training or test: {names}."),
    Kind.OTHER_ROLE: N_("Left out as other labels or remarks: {names}."),
    None: N_("Left out as giving the label away: {names}."),
}


def unused_columns(table: ParsedTable, roles: Roles) -> dict[int, Kind | None]:
    """What each holds; None if it says the label again."""
    unused = sorted(set(range(len(table.names))) - roles.used)
    kinds = {index: kind_of(table, index) for index in unused}
    fit = [index for index in unused if kinds[index] in (Kind.NUMBERS, Kind.CATEGORY)]
    leaks = leaking(table, roles.label_columns, fit) if fit else ()
    return {index: None if index in leaks else kind for index, kind in kinds.items()}


def column_notes(
    table: ParsedTable, roles: Roles, label: str, unused: Mapping[int, Kind | None]
) -> Iterator[str]:
    def named(columns: Sequence[int]) -> str:
        return listed_names([table.names[index] for index in columns])

    yield ngettext(
        "The label is {label}, and the feature is {features}.",
        "The label is {label}, and the {count:,} features are {features}.",
        len(roles.features),
    ).format(label=cell_excerpt(label), count=len(roles.features), features=named(roles.features))
    if roles.one_hot:
        note = _("The classes come from these one-hot columns: {names}.")
        yield note.format(names=named(roles.one_hot))
    if roles.rivals:
        yield rivals_note(table.names, roles)
    if roles.names is not None:
        yield _("The points are named by {name}.").format(name=named([roles.names]))
    if roles.test is not None:
        yield _("The rows that {name} marks for the test are held out.").format(
            name=named([roles.test])
        )
    left_out = defaultdict(list)
    for index, kind in unused.items():
        left_out[_LEFT_OUT[kind]].append(index)
    for note, columns in left_out.items():
        yield _(note).format(names=named(columns))


def rivals_note(names: Sequence[str], roles: Roles) -> str:
    note = _("The label could also be: {names}.")
    return note.format(names=listed_names([names[index] for index in roles.rivals]))


def row_notes(skipped: NDArray[np.integer], unlabelled: NDArray[np.integer]) -> Iterator[str]:
    if len(skipped):
        yield ngettext(
            "{count:,} row was skipped for a missing value: line {lines}.",
            "{count:,} rows were skipped for missing values: lines {lines}.",
            len(skipped),
        ).format(count=len(skipped), lines=listed_lines(skipped))
    if len(unlabelled):
        yield ngettext(
            "{count:,} row has no label, and can serve as a query: line {lines}.",
            "{count:,} rows have no label, and can serve as queries: lines {lines}.",
            len(unlabelled),
        ).format(count=len(unlabelled), lines=listed_lines(unlabelled))


def class_notes(column: ParsedColumn, names: Sequence[str]) -> Iterator[str]:
    if "NA" in column.texts:
        yield (
            _("“NA” is read as a class. If it means no label, empty those cells.")
            if "NA" in names
            else _("“NA” is read as no label. If it is a class, give it another name.")
        )
    yield from case_notes(names)


def case_notes(names: Sequence[str]) -> Iterator[str]:
    if variants := case_variants(names):
        alike = sorted({*variants, *variants.values()}, key=lambda name: (case_key(name), name))
        note = _(
            "These labels differ only by case or style, and count as separate classes: {names}."
        )
        yield note.format(names=listed_names(alike))
