"""Values of one setting to set side by side, and the usual ones."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from knn_gui.core.limits import MAX_FRAMES
from knn_gui.core.scaling import Scaling
from knn_gui.core.settings import Metric, Settings, Weights, checked_k, choice, k_values
from knn_gui.messages import KnnError, _
from knn_gui.messages.text import comma_items

COMPARABLE = ("k", "metric", "weights", "scaling")
MAX_PANELS, MAX_PANES = 12, 4
"""In a figure, and in the window."""

_USUAL_KS = ((1, 15, 101), (1, 7, 25), (1, 3, 7), (1, 3))
_USUAL_VALUES = {
    "metric": (Metric.EUCLIDEAN, Metric.MANHATTAN, Metric.CHEBYSHEV),
    "weights": tuple(Weights),
    "scaling": tuple(Scaling),
}


@dataclass(frozen=True)
class Comparison:
    setting: str
    values: tuple[Any, ...]

    @classmethod
    def of(cls, given: str | Mapping[str, Iterable[Any]], most: int = MAX_PANELS) -> Self:
        """From "k=1,15,101" or {"k": [1, 15, 101]}."""
        if isinstance(given, str):
            name, _equals, text = given.partition("=")
            given = {name.strip().lower(): text}
        if not isinstance(given, Mapping) or len(given) != 1 or not set(given) <= set(COMPARABLE):
            raise KnnError(
                _("A comparison is over one of: {settings}.").format(
                    settings=", ".join(COMPARABLE)
                ),
                _("Write it like k=1,15,101 or scaling=none,minmax."),
            )
        ((setting, wanted),) = given.items()
        if setting == "k":
            values: Sequence[Any] = listed_ks(wanted)
        else:
            names = comma_items(wanted) if isinstance(wanted, str) else wanted
            usual = getattr(Settings(), setting)
            values = [
                choice(type(usual), setting, str(name).strip(), usual) for name in _several(names)
            ]
        if not 2 <= len(set(values)) == len(values) <= most:
            raise KnnError(
                _("A comparison needs from 2 to {limit} values, all different.").format(limit=most),
                _("Write it like k=1,15,101 or scaling=none,minmax."),
            )
        return cls(setting, tuple(values))

    @classmethod
    def usual(cls, setting: str, rows: int) -> Self:
        """For so many `rows` that vote."""
        ks = next((ks for ks in _USUAL_KS if ks[-1] < rows), (1, 2))
        return cls(setting, _USUAL_VALUES.get(setting, ks))


def listed_ks(given: str | Iterable[int]) -> tuple[int, ...]:
    """The values of k for panels or frames, from "1..25", "1,3,7" or any whole numbers."""
    ks: list[int] = []
    for k in _several(k_values(given) if isinstance(given, str) else given):
        ks.append(checked_k(k))
        if len(ks) > MAX_FRAMES:
            raise KnnError(
                _("There are more values of k than the limit of {limit} frames.").format(
                    limit=MAX_FRAMES
                ),
                _("Give fewer values."),
            )
    if not ks:
        raise KnnError(_("No k is given."), _("Give values such as 1..25 or 1,3,7."))
    return tuple(ks)


def _several(given: object) -> Iterable[object]:
    return given if isinstance(given, Iterable) else [given]
