"""A caller's rows as features. A data frame's columns of text are categories."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.core.inputs import as_points, is_number, sorted_labels
from knn_gui.core.limits import check_shape
from knn_gui.messages import KnnError, _
from knn_gui.scene.variables import Variable, check_value_count, laid_out


def points_and_variables(X: Any, names: Sequence[str] | None) -> tuple[Floats, Sequence[Variable]]:
    """`names` take the place of a frame's own, or of x and y."""
    texts = (
        [getattr(kind, "kind", "") == "O" for kind in getattr(X, "dtypes", ())]
        if hasattr(X, "columns")
        else []
    )
    if not any(texts):
        points = as_points(X)
        return points, laid_out((name, ()) for name in _names(X, names, points.shape[1]))
    columns = list(np.asarray(X, object).T)
    names = _names(X, names, len(columns))
    values = [
        _values(*each) if is_text else ()
        for *each, is_text in zip(names, columns, texts, strict=True)
    ]
    variables = laid_out(zip(names, values, strict=True))
    check_shape(len(X), variables[-1].features.stop)
    return np.hstack(list(map(_features, variables, columns))), variables


def _names(X: Any, given: Sequence[str] | None, width: int) -> list[str]:
    plain = ["x", "y"][:width] if width <= 2 else [f"x{i + 1}" for i in range(width)]
    names = list(map(str, getattr(X, "columns", plain) if given is None else given))
    if len(names) != width:
        headline = _("There are {features} features but {names} names.")
        raise KnnError(
            headline.format(features=width, names=len(names)), _("Give one name for each feature.")
        )
    return names


def _values(name: str, cells: Sequence[object]) -> tuple[str, ...]:
    """None unless all are text, and not just numbers written out. A gap is then refused."""
    if not all(isinstance(cell, str) for cell in cells) or all(
        map(is_number, set(map(str, cells)))
    ):
        return ()
    values = sorted_labels(map(str, cells))
    check_value_count(name, len(values))
    return tuple(values)


def _features(variable: Variable, cells: Any) -> Floats:
    if not variable.values:
        return as_points(cells)
    return variable.encoded(np.array(list(map(variable.code_of, cells))))
