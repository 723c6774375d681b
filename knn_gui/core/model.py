"""k nearest neighbours from end to end: scale, find the neighbours, let them vote."""

import copy
from collections.abc import Callable
from typing import Self

import numpy as np

from knn_gui.core import voting
from knn_gui.core.arrays import Codes, Flags, Floats, Rows
from knn_gui.core.neighbours import Neighbours
from knn_gui.core.scaling import Scaler
from knn_gui.core.search import Search
from knn_gui.core.settings import Settings, check_k_fits
from knn_gui.core.voting import Tally
from knn_gui.messages import Progress, unwatched

__all__ = ["Model", "Neighbours", "Tally"]


class Model:
    """Training points, their classes and the settings. Nothing is trained: it only remembers.

    The arrays are trusted and not copied, so they must not change afterwards.

    >>> points = np.array([[1.0, 2.0], [1.2, 0.1], [0.1, 1.4], [0.3, 3.5]])
    >>> model = Model(points, np.array([0, 0, 1, 1], np.uint8), 2, Settings(k=3))
    >>> neighbours = model.neighbours(np.array([[1.1, 0.3]]), model.k)
    >>> neighbours.rows, model.tally(neighbours).counts
    (array([[1, 2, 0]]), array([[2, 1]]))
    """

    def __init__(self, points: Floats, codes: Codes, class_count: int, settings: Settings) -> None:
        self.points = np.ascontiguousarray(points)
        self.codes = codes
        self.class_count = class_count
        self.settings = settings
        self.scaler = Scaler.fit(points, settings.scaling)
        self.search = Search(self.points, self.scaler, settings.power)

    @property
    def k(self) -> int:
        """How many neighbours vote: the setting, capped to the rows."""
        return min(self.settings.k, len(self.points))

    def with_settings(self, settings: Settings) -> Self:
        """The same points under other settings, sharing whatever work still holds."""
        if settings.scaling != self.settings.scaling:
            return type(self)(self.points, self.codes, self.class_count, settings)
        model = copy.copy(self)
        model.settings = settings
        if settings.power != self.settings.power:
            model.search = Search(self.points, self.scaler, settings.power)
        return model

    def on(self, rows: Rows | Flags) -> Self:
        """The model of only some rows. It fits its scaling on them alone."""
        return type(self)(self.points[rows], self.codes[rows], self.class_count, self.settings)

    def prepare(self, progress: Progress = unwatched) -> None:
        """Build the search index now, so that even a single query is quick among many points."""
        self.search.prepare(progress)

    def neighbours(
        self,
        queries: Floats,
        count: int,
        without: Rows | None = None,
        progress: Progress = unwatched,
    ) -> Neighbours:
        """The first `count` neighbours of each query. `without` is a row that each leaves out."""
        check_k_fits(count, len(self.points) - (without is not None))
        shape = len(queries), count
        found = Neighbours(np.empty(shape), np.empty(shape, np.intp))

        def find(part: slice) -> None:
            left_out = None if without is None else without[part]
            found.distances[part], found.rows[part] = self.search.nearest(
                queries[part], count, left_out
            )

        if count:
            self.search.in_batches(find, len(queries), count, progress)
        return found

    def tally(self, neighbours: Neighbours) -> Tally:
        """The vote among all of these neighbours."""
        codes = self.codes.take(neighbours.rows)
        return voting.tally(neighbours.distances, codes, self.class_count, self.settings)

    def winners_by_k(self, neighbours: Neighbours) -> tuple[Codes, Flags]:
        """The winners and the ties at every k: column 0 is k = 1."""
        codes = self.codes.take(neighbours.rows)
        return voting.winners_by_k(neighbours.distances, codes, self.class_count, self.settings)

    def each_tally(
        self, queries: Floats, use: Callable[[slice, Tally], None], progress: Progress = unwatched
    ) -> None:
        """Hand `use` the vote for one part of the queries after another, in bounded memory."""
        check_k_fits(1, len(self.points))

        def vote(part: slice) -> None:
            use(part, self.tally(self.search.nearest(queries[part], self.k)))

        self.search.in_batches(vote, len(queries), self.k, progress)

    def predict(self, queries: Floats, progress: Progress = unwatched) -> Codes:
        """The winning class at each query."""
        winners = np.empty(len(queries), np.uint8)

        def keep(part: slice, tally: Tally) -> None:
            winners[part] = tally.winners

        self.each_tally(queries, keep, progress)
        return winners
