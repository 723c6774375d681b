"""Choosing one of the tables in a zip, or of the arrays in a NumPy or MATLAB file."""

import re
from collections.abc import Mapping
from dataclasses import replace

from knn_gui.files.tables.excerpts import cell_excerpt, listed_names
from knn_gui.files.tables.table import ParsedTable
from knn_gui.messages import KnnError, _

_TRAINING = re.compile(r"train|\.tra$|训练", re.IGNORECASE)
_TEST = re.compile(r"test|val|\.tes$|\.t$|测试", re.IGNORECASE)


def chosen_part(sizes: Mapping[str, int], wanted: str | None, for_test: bool) -> str:
    """The one `wanted`, or else the largest of those named for training, or `for_test`."""
    if wanted is not None:
        return named_part(wanted, list(sizes))
    best, worst = (_TEST, _TRAINING) if for_test else (_TRAINING, _TEST)

    def fitness(name: str) -> tuple[bool, bool, int]:
        own = name.rpartition("/")[2]
        return bool(best.search(own)), not worst.search(own), sizes[name]

    return max(sizes, key=fitness)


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
