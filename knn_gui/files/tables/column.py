"""The cells of one column, as numbers and as classes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from knn_gui.core.arrays import Flags, Floats, Rows
from knn_gui.core.inputs import label_text
from knn_gui.files.tables import cells

SAMPLE_ROWS = 5_000
"""Guesses look at about this many rows."""

# With this many different words a column holds codes, such as ticket numbers, not typos.
_TOO_MANY_FOR_TYPOS = 20


@dataclass(frozen=True, eq=False)
class ParsedColumn:
    """Cells, as codes into their different texts, so that each text is looked at once.

    A long column of measurements keeps its numbers in `measured`, with an empty text for each.
    """

    texts: Sequence[str]
    codes: NDArray[np.integer]
    decimal: str = "."
    measured: NDArray[Any] | None = None
    known: Collection[str] = ()
    """The training data's values, for a column of a test or query file."""

    @classmethod
    def of_numbers(cls, values: NDArray[Any], decimal: str = ".") -> Self:
        return cls([""], np.zeros(len(values), np.uint8), decimal, values)

    def on(self, rows: Rows) -> Self:
        measured = None if self.measured is None else self.measured[rows]
        return replace(self, codes=self.codes[rows], measured=measured)

    def text(self, row: int) -> str:
        if self.measured is None or np.isnan(self.measured[row]):
            return self.texts[int(self.codes[row])]
        return label_text(float(self.measured[row]))

    def numbers(self, rows: slice | Rows = slice(None)) -> Floats:
        """The number in each row, or NaN."""
        if self.measured is None:
            return self._values.take(self.codes[rows])
        return self.measured[rows].astype(np.float64, copy=False)

    def non_number_rows(self) -> Rows:
        """The rows that hold something, but no number."""
        is_other = np.isnan(self._values) & ~self._missing
        return np.flatnonzero(is_other[self.codes] if is_other.any() else [])

    def as_names(self) -> NDArray[np.object_]:
        """Each row's text, which is empty where it is missing."""
        if self.measured is not None:
            values, codes = self.coded
            return np.array([*values, ""], object).take(codes)
        return np.array(list(map(cells.name_in, self.texts)), object).take(self.codes)

    @cached_property
    def coded(self) -> tuple[list[str], NDArray[Any]]:
        """The different classes that its cells name, and each row's code into them, or -1."""
        spellings, codes = self._spellings(self.texts), self.codes
        if self.measured is not None:
            values, places = np.unique(self.measured, return_inverse=True)
            values = values[~np.isnan(values)]
            codes = np.where(np.isnan(self.measured), codes, places + len(spellings))
            spellings += map(label_text, values.tolist())
        code_of: dict[str, int] = {}
        merged = [-1 if s is None else code_of.setdefault(s, len(code_of)) for s in spellings]
        return list(code_of), np.array(merged, np.min_scalar_type(-2 - len(code_of))).take(codes)

    @cached_property
    def distinct(self) -> Collection[Any]:
        """The different values, as far as a sample shows."""
        if not self.is_numeric:
            return {name for name in self._spellings(self.texts[:SAMPLE_ROWS]) if name is not None}
        if self.measured is None:
            return np.unique(present(self._values))
        # An odd step does not fall in with classes that take turns.
        sample = self.numbers(slice(None, None, len(self.codes) // SAMPLE_ROWS | 1))
        return np.unique(present(sample))

    @property
    def has_fractions(self) -> bool:
        return self.is_numeric and not are_whole(np.asarray(self.distinct))

    def has_values_of(self, other: Self) -> bool:
        ours, theirs = self.distinct, other.distinct
        return len(ours) == len(theirs) and set(ours) == set(theirs)

    @cached_property
    def unit(self) -> str:
        """What follows the number in most cells, as in "2.5 cm"."""
        return cells.usual_unit(self.texts[:200])

    @cached_property
    def filled(self) -> int:
        """How many cells are not missing."""
        if self.measured is None:
            return len(self.codes) - self._count(self._missing)
        if self.measured.dtype.kind != "f":
            return len(self.codes)
        return int(np.count_nonzero(~np.isnan(self.measured))) + self._count(~self._missing)

    @cached_property
    def is_numeric(self) -> bool:
        """Whether this is a column of numbers, with perhaps a few typos."""
        # A million names need not all be looked at.
        if self.measured is None and sum(map(cells.is_word, self._bare[:1_000])) > 900:
            return False
        if self.measured is None and cells.are_levels(self.texts, self.unit):
            return False
        word = np.array([cells.is_word(text) for text in self._bare])
        words = self._count(word)
        if word.sum() >= _TOO_MANY_FOR_TYPOS and words > self.filled / 10:
            return False
        return self.filled > 0 and words <= self.filled / 2

    @cached_property
    def _bare(self) -> Sequence[str]:
        """The texts without the unit."""
        unit = self.unit
        return [cells.without_unit(text, unit) for text in self.texts] if unit else self.texts

    @cached_property
    def _values(self) -> Floats:
        return np.array([cells.number_in(text, self.decimal) for text in self._bare])

    @cached_property
    def _missing(self) -> Flags:
        return np.fromiter(cells.are_missing(self.texts), bool, len(self.texts))

    def _spellings(self, texts: Sequence[str]) -> list[str | None]:
        """The class that each text names. NA is one beside codes such as EU, or a lone other."""
        names = [cells.label_in(text) for text in texts]
        others = self.known or {name for name in names if name is not None}
        if "NA" not in texts or not others or self.measured is not None:
            return names
        is_na = np.array([text == "NA" for text in self.texts])
        are_codes = all(map(cells.TWO_CAPITALS.fullmatch, others))
        is_one_of_two = not self.known and len(others) == 1 and self._count(is_na) > 1
        if are_codes or is_one_of_two or "NA" in self.known:
            return ["NA" if text == "NA" else name for text, name in zip(texts, names, strict=True)]
        return names

    def _count(self, texts: Flags) -> int:
        """How many cells hold one of these texts."""
        if texts.all():
            return len(self.codes)
        return int(np.count_nonzero(texts.take(self.codes))) if texts.any() else 0


def present(values: Floats) -> Floats:
    return values[np.abs(values) < 1e300]


def are_whole(values: Floats) -> bool:
    return bool((values == np.round(values)).all())
