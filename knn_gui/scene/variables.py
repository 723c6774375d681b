"""Features as users know them: a number, or a category, which votes as features of 0s and 1s."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from knn_gui.core.arrays import Floats, Rows
from knn_gui.messages import KnnError, _, shortened
from knn_gui.messages.numbers import number

MAX_VALUES = 200
UNSEEN = -1
"""The code of a value that a category does not have."""


@dataclass(frozen=True)
class Variable:
    """A category has a feature for each of its `values`, or just one if they are two.

    >>> sex = Variable("Sex", 3, ("female", "male"))
    >>> sex.feature_names, sex.encoded(np.array([1, 0, UNSEEN])).tolist()
    (['Sex=male'], [[1.0], [0.0], [0.5]])
    """

    name: str
    first: int
    """Its first feature."""
    values: tuple[str, ...] = ()

    @property
    def width(self) -> int:
        return len(self.values) if len(self.values) > 2 else 1

    @property
    def features(self) -> range:
        return range(self.first, self.first + self.width)

    @property
    def feature_names(self) -> list[str]:
        return [f"{self.name}={value}" for value in self.values[-self.width :]] or [self.name]

    def code_of(self, value: str) -> int:
        """Letter case counts only where it tells two values apart."""
        return self._codes.get(value, self._codes.get(value.casefold(), UNSEEN))

    def encoded(self, codes: Rows) -> Floats:
        """Its features for each code. An unseen value is as far from one value as from another."""
        if len(self.values) == 2:
            return np.array([[0.0], [1.0], [0.5]])[codes]
        return np.eye(self.width + 1, self.width)[codes]

    def codes_in(self, rows: Floats) -> Rows:
        """The value in each whole row."""
        own = rows[:, self.first : self.first + self.width]
        is_value = np.hstack([1 - own, own]) == 1 if len(self.values) == 2 else own == 1
        return np.where(is_value.any(axis=1), is_value.argmax(axis=1), UNSEEN)

    def commonest(self, rows: Floats) -> Floats:
        counts = np.bincount(self.codes_in(rows) + 1, minlength=len(self.values) + 1)[1:]
        return self.encoded(counts.argmax(axis=0, keepdims=True)).ravel()

    def texts(self, rows: Floats, digits: int = 4) -> list[str]:
        """Its value in each whole row, as it is shown."""
        if not self.values:
            return [number(value, digits) for value in rows[:, self.first].tolist()]
        words = (*self.values, _("(none of them)"))
        return [shortened(words[code]) for code in self.codes_in(rows).tolist()]

    @cached_property
    def _codes(self) -> dict[str, int]:
        exact = {value: code for code, value in enumerate(self.values)}
        return {value.casefold(): code for value, code in exact.items()} | exact


def check_value_count(name: str, count: int) -> None:
    if count > MAX_VALUES:
        headline = _("“{name}” has {count:,} different values, and a category's limit is {limit}.")
        raise KnnError(
            headline.format(name=shortened(name), count=count, limit=MAX_VALUES),
            _("Leave that column out of the features."),
        )


def laid_out(columns: Iterable[tuple[str, tuple[str, ...]]]) -> tuple[Variable, ...]:
    """Variables side by side, from each one's name and values."""
    variables, first = [], 0
    for name, values in columns:
        variables.append(Variable(name, first, values))
        first += variables[-1].width
    return tuple(variables)


def features_of(variables: Iterable[Variable]) -> tuple[int, ...]:
    return tuple(feature for variable in variables for feature in variable.features)


# Each frame of a drag makes new data, which may have thousands of features.
@lru_cache(maxsize=8)
def owners_of(features: Sequence[str], categories: Sequence[Variable]) -> tuple[Variable, ...]:
    """The variable that each feature belongs to."""
    owner = {feature: category for category in categories for feature in category.features}
    return tuple(owner.get(i) or Variable(name, i) for i, name in enumerate(features))


@lru_cache(maxsize=16)
def variables_among(
    features: Sequence[str], categories: Sequence[Variable], chosen: Sequence[int]
) -> tuple[Variable, ...]:
    """Those that the `chosen` features belong to, in their order."""
    return tuple(dict.fromkeys(map(owners_of(features, categories).__getitem__, chosen)))
