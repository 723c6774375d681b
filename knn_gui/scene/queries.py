"""Queries as users give them: which features their values are, and categories by name."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.core.inputs import as_points, is_number, label_text
from knn_gui.messages import KnnError, _, listed, shortened
from knn_gui.scene.images.format import as_rows
from knn_gui.scene.variables import UNSEEN, Variable, features_of

if TYPE_CHECKING:
    from knn_gui.scene.scene import Scene


def given_values(scene: "Scene", queries: Any) -> tuple[Floats, Sequence[int]]:
    """A row of numbers for each query, and the features that they are."""
    data, columns = scene.data, getattr(queries, "columns", ())
    # An array of floats, such as a scene's own queries, has its categories encoded already.
    is_encoded = isinstance(queries, np.ndarray) and queries.dtype.kind == "f"
    if data.categories and not is_encoded and _may_hold_words(queries):
        cells = np.array(queries, object, ndmin=2)
        cells = cells.T if np.ndim(queries) == 1 and len(scene.voting_variables) == 1 else cells
        shapes = [scene.voting_variables, data.variables, data.variables_of(scene.axes)]
        variables = _fitting({each.name: each for each in data.variables}, shapes, columns, cells)
        if variables:
            parts = list(map(_encoded, variables, cells.T))
            return np.hstack(parts), features_of(variables)
        if any(isinstance(cell, str) for cell in cells[0]):
            raise incomplete_query(scene, cells.shape[1])
    rows = as_points(as_rows(queries)[0])
    rows = rows.T if np.ndim(queries) == 1 and len(scene.voting) > 1 else rows
    places: list[Sequence[int]] = [range(len(data.features)), scene.voting]
    if scene.axes and set(scene.axes) <= set(scene.voting):
        places.append(scene.axes)
    features = _fitting({name: i for i, name in enumerate(data.features)}, places, columns, rows)
    if not features and rows.size:
        raise incomplete_query(scene, rows.shape[1])
    return rows, features


def incomplete_query(scene: "Scene", count: int) -> KnnError:
    """The refusal of a query whose `count` values are not those of the features that vote."""
    names = [variable.name for variable in scene.voting_variables]
    headline = (
        _("A query has values of features that do not vote.")
        if count == len(names)
        else _("A query needs {needed} values, but has {given}.")
    )
    return KnnError(
        headline.format(needed=len(names), given=count),
        _("Give one for each of: {features}.").format(
            features=listed(names if len(names) <= 20 else [*names[:8], "…", names[-1]])
        ),
    )


def _may_hold_words(queries: Any) -> bool:
    cells = np.array(queries, object)
    return cells.size > 0 and cells.ndim in (1, 2) and np.ndim(cells.flat[0]) == 0


def _fitting(
    by_name: dict[str, Any], shapes: Sequence[Sequence[Any]], columns: Sequence[object], rows: Any
) -> list[Any]:
    """The first of the `shapes` that rows have, or none. A data frame's `columns` go by name."""
    named, count = [by_name.get(str(name)) for name in columns], rows.shape[1]
    if len(set(named)) == count and None not in named:
        return named if any(shape and set(shape) <= set(named) for shape in shapes) else []
    return next((list(shape) for shape in shapes if len(shape) == count), [])


def _encoded(variable: Variable, cells: Sequence[Any]) -> Floats:
    if not variable.values:
        for word in (cell for cell in cells if isinstance(cell, str) and not is_number(cell)):
            headline = _("A query has “{text}” for {name}, where a number should be.")
            raise KnnError(
                headline.format(text=shortened(word), name=shortened(variable.name)),
                _("Give the values in the order of the features."),
            )
        return as_points(cells)
    codes = np.array([variable.code_of(label_text(cell).strip()) for cell in cells])
    # A typed 1 for Sex is surely meant as its feature, Sex=male.
    if len(variable.values) == 2 and not any(map(is_number, variable.values)):
        bits = [{"0": 0, "1": 1}.get(label_text(cell), UNSEEN) for cell in cells]
        codes = np.maximum(codes, bits)
    return variable.encoded(codes)
