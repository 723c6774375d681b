"""Choosing one of the tables in a zip, or of the arrays in a NumPy or MATLAB file."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import permutations

from knn_gui.files.part_names import TESTS, TRAINING
from knn_gui.files.tables.excerpts import cell_excerpt, listed_names
from knn_gui.files.tables.table import ParsedTable
from knn_gui.messages import KnnError, _

_TRAINING, _UNSAID, _VALIDATION, _TEST = range(4)
_ENDINGS = {"tra": _TRAINING, "tes": _TEST, "t": _TEST}
_WORDS = (("train", _TRAINING), ("test", _TEST), ("val", _VALIDATION))


def chosen_part(sizes: Mapping[str, int], wanted: str | None, for_test: bool) -> str:
    """The one `wanted`, or else the largest of those named for training, or `for_test`."""
    if wanted is not None:
        return named_part(wanted, list(sizes))
    sign = 1 if for_test else -1
    return max(sizes, key=lambda name: (sign * _purpose(name, sizes), sizes[name]))


def _purpose(name: str, names: Collection[str]) -> int:
    """A file's own name says more than its folders do."""
    if "." in name and (ending := name.rpartition(".")[2].lower()) in _ENDINGS:
        return _ENDINGS[ending]
    patterns = {TRAINING: _TRAINING, TESTS[0]: _TEST, TESTS[1]: _VALIDATION}
    for piece in reversed(name.split("/")):
        for pattern, purpose in patterns.items():
            if pattern.search(piece):
                return purpose
    # Run together, as in xtest or latest, a word counts only if another name differs just by it.
    for (word, purpose), (other, _other_purpose) in permutations(_WORDS, 2):
        if word in name and other.join(name.rsplit(word, 1)) in names:
            return purpose
    return _UNSAID


def named_part(wanted: str, names: list[str]) -> str:
    """By its name in any case, or else by its number from 1."""
    spellings = {str(number): name for number, name in enumerate(names, 1)}
    spellings |= {name.rpartition("/")[2].casefold(): name for name in names}
    spellings |= {name.casefold(): name for name in names} | {name: name for name in names}
    if not (found := spellings.get(wanted, spellings.get(wanted.casefold()))):
        raise KnnError(
            _("The file has no sheet or table “{sheet}”.").format(sheet=cell_excerpt(wanted)),
            _("Choose one of: {choices}.").format(choices=listed_names(names)),
        )
    return found


def as_part(table: ParsedTable, name: str, names: list[str], for_test: bool) -> ParsedTable:
    """The table, which knows and says that there were others."""
    if len(names) == 1:
        return table
    notes = [_("The table is “{name}”.").format(name=cell_excerpt(name))]
    if not for_test:
        others = listed_names([each for each in names if each != name])
        notes.append(_("Choose another with --sheet: {others}.").format(others=others))
    return replace(table, sheets=tuple(names), notes=(*notes, *table.notes))
