"""Headers that say what each column is for: those of Weka, Orange, R and scikit-learn."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from knn_gui.files.tables.cells import is_number, number_in, tidy
from knn_gui.files.tables.table import DeclaredRoles, ParsedTable, Record
from knn_gui.messages import KnnError, _

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ARFF_START = re.compile(r"\s*@(relation|attribute)\s", re.IGNORECASE)
_ARFF_ATTRIBUTE = re.compile(rf"\s*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_ARFF_TOKEN = re.compile(rf"""{_QUOTED}|%.*|,|[^\s,%]+""")

_ORANGE_TYPES = {"c": "C", "continuous": "C", "d": "D", "discrete": "D", "s": "S", "string": "S"}
_ORANGE_TYPES |= {"text": "S", "t": "T", "time": "T"}
_ORANGE_ROLES = {"c": "c", "class": "c", "m": "m", "meta": "m", "i": "i", "ignore": "i"}
_ORANGE_ROLES |= {"w": "m", "weight": "m"}
_FLAGGED_NAME = re.compile(r"([cmi]?[CDST]|[CDST]?[cmi])#(.+)", re.DOTALL)

FEATURE_FLAG = "C#"
LABEL_FLAG = "cD#"
NAMES_FLAG = "mS#"


def is_arff(lines: Iterable[str]) -> bool:
    significant = (line for line in lines if line.strip() and not line.lstrip().startswith("%"))
    return bool(_ARFF_START.match(next(significant, "")))


def arff_records(lines: Iterable[str]) -> Iterator[Record]:
    """An ARFF file as a header of flagged names, then its rows."""
    numbered = enumerate(lines, 1)
    names, kinds = [], []
    for number, line in numbered:
        if attribute := _ARFF_ATTRIBUTE.match(line):
            names.append(_unquoted(attribute[1]))
            kinds.append(attribute[2].lower())
        elif line.strip().lower().startswith("@data"):
            yield Record(number, _flag_attributes(names, kinds))
            break
    for number, line in numbered:
        if line.lstrip().startswith("{"):
            raise KnnError(
                _("Line {line} is in sparse ARFF, which cannot be read.").format(line=number),
                _("Save the data from Weka as CSV."),
            )
        tokens = [token for token in _ARFF_TOKEN.findall(line) if token[0] != "%"]
        yield Record(number, _arff_cells(tokens))


def with_orange_header_folded(records: list[Record]) -> list[Record]:
    """Rows in which Orange's three header rows, if they have them, are one of flagged names."""
    if len(records) < 4:
        return records
    names, types, roles = (record.cells for record in records[:3])
    words = {word for cell in roles for word in cell.split() if "=" not in word}
    typed = any(kind in _ORANGE_TYPES for kind in types) and all(
        not kind or kind in _ORANGE_TYPES or " " in kind for kind in types
    )
    untyped = "class" in words and not any(map(is_number, types))
    if not (words <= _ORANGE_ROLES.keys() and (typed or untyped)):
        return records
    blanks = [""] * len(names)
    flagged = []
    for name, kind, role in zip(names, types + blanks, roles + blanks, strict=False):
        role_flag = next((_ORANGE_ROLES[word] for word in role.split() if "=" not in word), "")
        flags = role_flag + _ORANGE_TYPES.get(kind, "D" if kind else "")
        flagged.append(f"{flags}#{name}" if flags and name else name)
    return [Record(records[2].line, flagged), *records[3:]]


def has_quoted_row_names(lines: Iterable[str], rows: Sequence[Record]) -> bool:
    """R quotes its header and the name of each row, and the header has no cell for those."""
    rows = rows[:3]
    if len(rows) < 2 or not all(line.startswith('"') for line in lines):
        return False
    return all(len(row.cells) == len(rows[0].cells) + 1 for row in rows[1:])


class CountLine(NamedTuple):
    """scikit-learn's first line counts the rows and the features, and then names the classes."""

    line: int
    rows: int
    classes: list[str]

    @classmethod
    def among(cls, records: Iterable[Record]) -> Self | None:
        """It is the first line that starts with a number, and only numbers follow it."""
        rows = ((line, list(filter(None, map(tidy, row)))) for line, row in records)
        match [(line, row) for line, row in rows if len(row) > 1 and is_number(row[0])]:
            case [(line, [count, width, *names]), (_line, [_first, _second, *_, last] as row), *_]:
                counts = [number_in(cell, ".") for cell in (count, width, last)]
                are_counts = all(each.is_integer() for each in counts) and counts[1] == len(row) - 1
                are_classes = len(names) != 1 and not any(map(is_number, names))
                if are_counts and are_classes and all(map(is_number, row)):
                    return cls(line, int(counts[0]), names)
        return None


def with_class_names(table: ParsedTable, names: Sequence[str]) -> ParsedTable:
    """A table whose last column is the label, with `names` in place of 0, 1, 2 and so on."""
    name_of = {str(code): name for code, name in enumerate(names)}
    label = table.columns[-1]
    named = replace(label, texts=[name_of.get(text, text) for text in label.texts])
    return replace(
        table, columns=(*table.columns[:-1], named), declared=DeclaredRoles(table.names[-1])
    )


def without_flags(name: str) -> str:
    """A column's name without Orange's flags: cD#iris is the class, and discrete."""
    flagged = _FLAGGED_NAME.fullmatch(name)
    return flagged[2] if flagged else name


def declared_by(header: Sequence[str], names: Sequence[str]) -> DeclaredRoles:
    """What the flags in a header say about the columns of those names."""
    matches = zip(names, map(_FLAGGED_NAME.fullmatch, header), strict=True)
    flags = {name: match[1] for name, match in matches if match}
    return DeclaredRoles(
        label=next((name for name in flags if "c" in flags[name]), None),
        features=frozenset(name for name in flags if flags[name] == "C"),
        categories=frozenset(name for name in flags if flags[name] == "D"),
        names=next((name for name in flags if flags[name] in ("mS", "Sm")), None),
        others=frozenset(name for name in flags if flags[name] not in ("C", "D")),
    )


def _flag_attributes(names: list[str], kinds: list[str]) -> list[str]:
    """Weka's habit is that the class is named so, or else is the last nominal attribute."""
    nominal = [index for index, kind in enumerate(kinds) if kind.startswith("{")]
    label = max(nominal, key=lambda index: (names[index].lower() == "class", index), default=None)
    return [
        (LABEL_FLAG if index == label else "D#" if index in nominal else "") + name
        for index, name in enumerate(names)
    ]


def _arff_cells(tokens: list[str]) -> list[str]:
    if "," not in tokens:
        return [_unquoted(token) for token in tokens]
    row = [""]
    for token in tokens:
        if token == ",":
            row.append("")
        else:
            row[-1] = tidy(f"{row[-1]} {_unquoted(token)}")
    return row


def _unquoted(token: str) -> str:
    return re.sub(r"\\(.)", r"\1", token[1:-1]) if re.fullmatch(_QUOTED, token) else token
