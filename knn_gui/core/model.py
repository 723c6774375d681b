"""kNN for many queries: an index that finds their neighbours, and a target that they predict."""

import copy
from typing import Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from knn_gui.core.arrays import Flags, Floats, Rows
from knn_gui.core.fast.index import NeighbourIndex
from knn_gui.core.neighbours import Neighbours
from knn_gui.core.scaling import Scaler
from knn_gui.core.settings import Settings
from knn_gui.core.target import Target
from knn_gui.messages import Progress, unwatched

_Target = TypeVar("_Target", bound=Target)


class Model(Generic[_Target]):
    """Training points, their target and the settings. Nothing is trained: it only remembers.

    The arrays are trusted and not copied, so they must not change afterwards.

    >>> from knn_gui.core.target import Classes
    >>> points = np.array([[1.0, 2.0], [1.2, 0.1], [0.1, 1.4], [0.3, 3.5]])
    >>> model = Model(points, Classes(np.array([0, 0, 1, 1], np.uint8), 2), Settings(k=3))
    >>> model.predict(np.array([[1.1, 0.3]])).tolist()
    [0]
    """

    def __init__(self, points: Floats, target: _Target, settings: Settings) -> None:
        self.points = np.ascontiguousarray(points)
        self.target = target
        self.settings = settings
        self._fit_space(Scaler.fit(points, settings.scaling))

    @property
    def k(self) -> int:
        """How many neighbours count: the setting, capped to the rows."""
        return min(self.settings.k, len(self.points))

    def predict(self, queries: Floats, progress: Progress = unwatched) -> NDArray[Any]:
        predictions = np.empty(len(queries), self.target.values.dtype)

        def keep(part: slice, neighbours: Neighbours) -> None:
            predictions[part] = self.target.predict(neighbours, self.settings)

        self.index.for_each(queries, self.k, keep, progress)
        return predictions

    def with_settings(self, settings: Settings) -> Self:
        """The same points under other settings, sharing whatever work still holds."""
        if settings.scaling != self.settings.scaling:
            return type(self)(self.points, self.target, settings)
        model = copy.copy(self)
        model.settings = settings
        if settings.distance != self.settings.distance:
            model._fit_space(self.space.scaler)
        return model

    def on(self, rows: Rows | Flags) -> Self:
        """The model of only some rows. It fits its space on them alone."""
        return type(self)(self.points[rows], self.target.on(rows), self.settings)

    def without(self, row: int) -> Self:
        """The model that leave-one-out tests a row on. Its space is still that of all the rows."""
        model, others = copy.copy(self), np.arange(len(self.points)) != row
        model.points, model.target = self.points[others], self.target.on(others)
        model.index = NeighbourIndex(model.points, self.space)
        return model

    def _fit_space(self, scaler: Scaler) -> None:
        self.space = self.settings.metric.space(self.points, scaler, self.settings.p)
        self.index = NeighbourIndex(self.points, self.space)
