"""Which points matter: dropping those that mislead, and those that add nothing."""

import numpy as np

from knn_gui.core.arrays import Floats, Rows
from knn_gui.core.evaluation import evaluate
from knn_gui.core.fast.index import NeighbourIndex
from knn_gui.core.knn import as_near
from knn_gui.core.model import Model
from knn_gui.core.splits import Plan
from knn_gui.core.target import Classes
from knn_gui.messages import Progress, unwatched

_ONE_BY_ONE = 256


def wilson_edit(model: Model[Classes], progress: Progress = unwatched) -> Rows:
    """The rows that Wilson's editing keeps: those that leave-one-out classifies rightly.

    That removes noise, and smooths the boundary.
    """
    rows = len(model.points)
    if rows < 2:
        return np.arange(rows)
    k = min(model.k, rows - 1)
    result = evaluate(model, Plan(), [k], keep_predictions=True, progress=progress)
    return np.delete(result.rows, result.mistakes)


def hart_condense(model: Model[Classes], progress: Progress = unwatched) -> Rows:
    """The rows that Hart's condensing keeps: enough for k = 1 to classify all the others rightly.

    Keep the first row. Go through the rest in order, keeping each whose nearest kept point has
    another class, and repeat until a pass keeps no more. The scaling stays that of the whole set.
    """
    if not len(model.points):
        return np.arange(0)
    condenser = _Condenser(model, progress)
    while condenser.make_pass():
        pass
    progress(1.0)
    return np.flatnonzero(condenser.kept)


class _Condenser:
    """Follows each row's nearest kept point, so that a pass need not search row by row."""

    def __init__(self, model: Model[Classes], progress: Progress) -> None:
        self._model, self._progress = model, progress
        rows = len(model.points)
        self.kept = np.arange(rows) == 0
        self._nearest, self._distances = np.zeros(rows, np.intp), np.empty(rows)
        self._passes = 0
        self._done = 0.0

    def make_pass(self) -> bool:
        """Go through the rows that are not kept. Were any more kept?"""
        rest = np.flatnonzero(~self.kept)
        self._distances[rest] = np.inf
        self._introduce(np.flatnonzero(self.kept), rest)
        self._go_through(rest)
        self._passes += 1
        return bool(self.kept[rest].any())

    def _go_through(self, rows: Rows) -> None:
        model, codes = self._model, self._model.target.values
        while len(wrong := np.flatnonzero(codes[self._nearest[rows]] != codes[rows])):
            rows = rows[wrong[0] :]
            if len(rows) > _ONE_BY_ONE:
                # Nobody knows how many passes there will be: each takes half of what is left.
                self._done = 1 - 0.5**self._passes * (1 - rows[0] / len(self.kept) / 2)
                earlier, rows = np.array_split(rows, 2)
                self._go_through(earlier)
                self._introduce(earlier[self.kept[earlier]], rows)
            else:
                newcomer, rows = rows[:1], rows[1:]
                self.kept[newcomer] = True
                others = model.points.take(rows, axis=0)
                distances = model.space.distances(model.points[newcomer], others)
                self._offer(rows, newcomer, distances[0])

    def _introduce(self, newcomers: Rows, rows: Rows) -> None:
        """Let the rows know of newly kept points."""
        model = self._model
        index = NeighbourIndex(model.points[newcomers], model.space)

        def offer(part: slice) -> None:
            found = index.nearest(model.points.take(rows[part], axis=0), 1)
            self._offer(rows[part], newcomers[found.rows[:, 0]], found.distances[:, 0])

        index.in_batches(offer, len(rows), 1, lambda _part: self._progress(self._done))

    def _offer(self, rows: Rows, points: Rows, distances: Floats) -> None:
        """Make each point its row's nearest, if it comes before the one that was."""
        held, holders = self._distances[rows], self._nearest[rows]
        first = np.where(points < holders, as_near(distances, held), ~as_near(held, distances))
        self._distances[rows] = np.where(first, distances, held)
        self._nearest[rows] = np.where(first, points, holders)
