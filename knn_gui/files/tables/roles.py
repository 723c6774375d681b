"""What each column is for: as the user chose, and otherwise as it looks."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from knn_gui.files.tables import vocabulary
from knn_gui.files.tables.excerpts import cell_excerpt, listed_names
from knn_gui.files.tables.kinds import Kind, is_named_as_id, kind_of
from knn_gui.files.tables.label import LabelGuess, guess_label
from knn_gui.files.tables.leaks import leaking
from knn_gui.files.tables.table import ParsedTable
from knn_gui.files.tables.vocabulary import name_key
from knn_gui.messages import KnnError, _

NO_COLUMN = "none"


@dataclass(frozen=True)
class Roles:
    """Columns of a table, counted from 0."""

    label: int
    features: tuple[int, ...]
    names: int | None = None
    test: int | None = None
    """It marks the rows that are held out."""
    one_hot: tuple[int, ...] = ()
    """All the columns of the label, if it is a one-hot set."""
    rivals: tuple[int, ...] = ()
    """Those that were nearly guessed to be the label."""

    @property
    def label_columns(self) -> tuple[int, ...]:
        return self.one_hot or (self.label,)

    @property
    def used(self) -> set[int]:
        others = [index for index in (self.names, self.test) if index is not None]
        return {*self.label_columns, *self.features, *others}


def choose_roles(
    table: ParsedTable,
    label: str | None = None,
    features: Sequence[str] | None = None,
    *,
    names: str | None = None,
    test: str | None = None,
    categories: bool = False,
) -> Roles:
    """The roles of the columns named, and a guess at the rest. With `categories`, those vote too.

    A column is given by its name, or else by its number, counted from 1.
    """
    chosen = None if features is None else tuple(find_column(table, name) for name in features)
    is_nameless = names == NO_COLUMN and column_named(table, NO_COLUMN) is None
    naming = None if names is None or is_nameless else find_column(table, names)
    marker = None if test is None else find_column(table, test)
    taken = {*(chosen or ()), *(index for index in (naming, marker) if index is not None)}
    guess = (
        guess_label(table, taken) if label is None else LabelGuess([find_column(table, label)], ())
    )
    taken |= set(guess.columns)
    if chosen is None:
        chosen = guess_features(table, guess.columns, taken, categories)
    if names is None:
        naming = guess_names(table, taken)
    one_hot = tuple(guess.columns) if len(guess.columns) > 1 else ()
    roles = Roles(guess.columns[-1], chosen, naming, marker, one_hot, guess.rivals)
    check_roles(table, roles)
    return roles


def with_label(table: ParsedTable, roles: Roles, label: tuple[int, ...]) -> Roles:
    """With another label, and the features guessed anew. The old label may become its rival."""
    names, test = (None if index in label else index for index in (roles.names, roles.test))
    taken = {*label, *(index for index in (names, test) if index is not None)}
    features = guess_features(table, label, taken, categories=False)
    rivals = [index for index in (roles.label, *roles.rivals) if index not in label]
    one_hot = label if len(label) > 1 else ()
    return Roles(label[-1], features, names, test, one_hot, tuple(rivals))


def check_roles(table: ParsedTable, roles: Roles) -> None:
    """Refuse roles that leave no feature, or that use a column twice."""
    if not roles.features:
        raise KnnError(
            _("No column is left to be a feature."),
            _("Check --separator, --label and --features. The columns are: {names}.").format(
                names=listed_names(table.names)
            ),
        )
    if roles.test is not None and roles.test in (*roles.features, *roles.label_columns):
        headline = _("The column “{name}” chooses the test, so it can have no other part in it.")
        raise KnnError(
            headline.format(name=cell_excerpt(table.names[roles.test])),
            _("Change --test-column, --label or --features."),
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


def guess_features(
    table: ParsedTable, label: Sequence[int], taken: Collection[int], categories: bool
) -> tuple[int, ...]:
    """The numbers, and with fewer than two of those the categories, but nothing that leaks."""
    kinds = {i: kind_of(table, i) for i in range(len(table.names)) if i not in taken}
    declared = {i for i in kinds if table.names[i] in table.declared.features}
    fit = {i for i, kind in kinds.items() if kind in (Kind.NUMBERS, Kind.CATEGORY)}
    fit -= leaking(table, label, fit - declared)
    numbers = {index for index in fit if kinds[index] is Kind.NUMBERS}
    if len(numbers) >= 2 and not categories:
        fit = numbers | declared
    # Numbers that count 1, 2, 3 are a feature after all if there is no other.
    return tuple(sorted(fit)) or tuple(
        index
        for index, kind in kinds.items()
        if kind in (Kind.ID, Kind.EMPTY)
        and table.is_numeric(index)
        and not (is_named_as_id(table, index) or leaking(table, label, [index]))
    )


def guess_names(table: ParsedTable, taken: Collection[int]) -> int | None:
    """The first column of distinct text, unless a later one is called a name."""

    def fits(index: int) -> bool:
        is_text = not table.is_numeric(index) and kind_of(table, index) is Kind.DISTINCT_TEXT
        return index not in taken and (is_text or table.names[index] == table.declared.names)

    def preference(index: int) -> tuple[bool, bool]:
        name = table.names[index]
        is_called_so = bool(vocabulary.words_among(name, vocabulary.NAME_WORDS))
        return name == table.declared.names, is_called_so

    return max(filter(fits, range(len(table.names))), key=preference, default=None)
