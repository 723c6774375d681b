"""The neighbours of some queries. They carry no labels."""

from typing import NamedTuple

import numpy as np

from knn_gui.core.arrays import Flags, Floats, Rows
from knn_gui.core.knn import as_near


class Neighbours(NamedTuple):
    """Training rows and their distances: a line for each query, nearest first."""

    distances: Floats
    rows: Rows

    def first(self, count: int) -> "Neighbours":
        return Neighbours(self.distances[:, :count], self.rows[:, :count])

    def tied_past(self, k: int) -> Flags:
        """For each line, whether the one after the k-th is left out although it is as near."""
        return np.asarray(
            as_near(self.distances[:, k : k + 1], self.distances[:, k - 1 : k]).any(1)
        )

    def without(self, rows: Rows) -> "Neighbours":
        """One column fewer: each line loses its entry of `rows`, or failing that its last."""
        kept = self.rows != rows[:, None]
        kept[kept.all(axis=1), -1] = False
        shape = len(rows), self.rows.shape[1] - 1
        return Neighbours(self.distances[kept].reshape(shape), self.rows[kept].reshape(shape))
