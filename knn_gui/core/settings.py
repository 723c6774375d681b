"""The choices that define a classifier."""

from dataclasses import dataclass, replace
from enum import StrEnum
from numbers import Real
from typing import Any, Self, TypeVar

from knn_gui.core.inputs import is_whole
from knn_gui.core.limits import MAX_K
from knn_gui.core.scaling import Scaling
from knn_gui.core.spaces import cosine, mahalanobis, minkowski
from knn_gui.core.spaces.space import Space
from knn_gui.messages import KnnError, _, listed
from knn_gui.messages.text import comma_items

MIN_P, MAX_P = 1.0, 10.0


class Metric(StrEnum):
    """Each metric's name, and the space that it is measured in."""

    EUCLIDEAN = "euclidean", minkowski.Euclidean
    MANHATTAN = "manhattan", minkowski.Manhattan
    CHEBYSHEV = "chebyshev", minkowski.Chebyshev
    MINKOWSKI = "minkowski", minkowski.Minkowski
    COSINE = "cosine", cosine.Cosine
    MAHALANOBIS = "mahalanobis", mahalanobis.Mahalanobis

    space: type[Space]

    def __new__(cls, name: str, space: type[Space]) -> Self:
        metric = str.__new__(cls, name)
        metric._value_, metric.space = name, space
        return metric


class Weights(StrEnum):
    UNIFORM = "uniform"
    DISTANCE = "distance"


class Ties(StrEnum):
    NEAREST = "nearest"
    LOWEST = "lowest"


_Choice = TypeVar("_Choice", bound=StrEnum)


@dataclass(frozen=True)
class Settings:
    """How neighbours are found and how they vote. `p` counts only for Minkowski distance."""

    k: int = 5
    metric: Metric = Metric.EUCLIDEAN
    p: float = 3.0
    weights: Weights = Weights.UNIFORM
    scaling: Scaling = Scaling.NONE
    ties: Ties = Ties.NEAREST

    @property
    def distance(self) -> tuple[Metric, float, Scaling]:
        """All of the settings that distances depend on."""
        return self.metric, self.p, self.scaling

    @property
    def by_distance(self) -> bool:
        return self.weights == Weights.DISTANCE

    @property
    def nearest_wins(self) -> bool:
        return self.ties == Ties.NEAREST

    def overridden(
        self,
        *,
        k: int | None = None,
        metric: str | None = None,
        p: float | None = None,
        weights: str | None = None,
        scaling: str | None = None,
        ties: str | None = None,
    ) -> Self:
        """These settings with a user's checked choices laid over them. None changes nothing.

        >>> Settings().overridden(p=4).metric
        <Metric.MINKOWSKI: 'minkowski'>
        """
        chosen_metric = choice(Metric, "metric", metric, self.metric)
        if p is not None:
            if metric is not None and chosen_metric is not Metric.MINKOWSKI:
                raise KnnError(
                    _("p belongs to minkowski distance, not to {metric}.").format(metric=metric),
                    _("Leave out p, or choose minkowski."),
                )
            chosen_metric = Metric.MINKOWSKI
        return replace(
            self,
            k=self.k if k is None else checked_k(k),
            metric=chosen_metric,
            p=self.p if p is None else _checked_p(p),
            weights=choice(Weights, "weights", weights, self.weights),
            scaling=choice(Scaling, "scaling", scaling, self.scaling),
            ties=choice(Ties, "ties", ties, self.ties),
        )


def choice(kind: type[_Choice], name: str, value: object, default: _Choice) -> _Choice:
    """The member of `kind` that a user named, in any letter case; `default` for None."""
    if value is None:
        return default
    try:
        return kind(str(value).lower())
    except ValueError:
        raise KnnError(
            _("“{value}” is not a choice for {name}.").format(value=value, name=name),
            _("Choose one of: {choices}.").format(choices=listed(kind)),
        ) from None


def checked_k(k: Any) -> int:
    """A user's k, if it is a whole number within the limit."""
    if is_whole(k, at_least=1) and int(k) <= MAX_K:
        return int(k)
    raise KnnError(
        _("k cannot be {k!r}.").format(k=k),
        _("Give a whole number from 1 to {limit:,}.").format(limit=MAX_K),
    )


def k_values(text: str) -> list[int]:
    """Each k in a list of numbers and ranges, once.

    >>> k_values("7,1..3,2")
    [7, 1, 2, 3]
    """
    refusal = KnnError(
        _("“{text}” is not a list of k.").format(text=text),
        _("Give whole numbers or ascending ranges, such as 3, 1,3,7 or 1..25."),
    )
    ks: dict[int, None] = {}
    for item in comma_items(text):
        try:
            ends = [int(end) for end in item.split("..", 1)]
        except ValueError:
            raise refusal from None
        if ends[0] > ends[-1]:
            raise refusal
        ks |= dict.fromkeys(range(checked_k(ends[0]), checked_k(ends[-1]) + 1))
    return list(ks)


def check_k_fits(k: int, rows: int) -> None:
    """Refuse an explicit k above the training rows. A default or stored k is capped instead."""
    if k > rows:
        raise KnnError(
            _("k is {k}, but the number of training rows is only {rows}.").format(k=k, rows=rows),
            _("Choose a smaller k, or add points."),
        )


def _checked_p(p: object) -> float:
    if isinstance(p, Real) and not isinstance(p, bool) and MIN_P <= float(p) <= MAX_P:
        return float(p)
    raise KnnError(
        _("p cannot be {p!r}.").format(p=p),
        _("Give a number from {low:g} to {high:g}.").format(low=MIN_P, high=MAX_P),
    )
