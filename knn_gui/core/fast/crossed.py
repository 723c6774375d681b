"""Neighbours of many queries that share the values of most features, for an estimate.

A Minkowski total is a sum over features, so the shared ones are measured only once. Equal
distances come in any order.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from knn_gui.core.arrays import Flags, Floats
from knn_gui.core.fast.shortlists import CELLS
from knn_gui.core.fast.threads import share_out
from knn_gui.core.model import Model
from knn_gui.core.neighbours import Neighbours
from knn_gui.core.spaces.minkowski import joined, root, term
from knn_gui.messages import Progress

_POINTS_A_FEATURE = 20
"""With more points than this for each shared feature, the ordinary search is as quick."""


def for_each_crossed(
    model: Model[Any],
    own: Floats,
    shared: Floats,
    is_own: Flags,
    count: int,
    use: Callable[[slice, Neighbours], None],
    progress: Progress,
) -> None:
    """As `NeighbourIndex.for_each`. A query has its `own` row, and the `shared` in turn."""
    power, turns = model.space.power, np.arange(len(own)) % len(shared)
    if power is None or len(model.points) > _POINTS_A_FEATURE * shared.shape[1]:

        def search(part: slice) -> None:
            queries = np.empty((len(own[part]), len(is_own)))
            queries[:, is_own], queries[:, ~is_own] = own[part], shared[turns[part]]
            use(part, model.index.nearest(queries, count))

        model.index.in_batches(search, len(own), count, progress)
        return

    from scipy.spatial.distance import cdist

    divisor = model.space.scaler.divisor
    own_points, shared_points = (model.points[:, on] / divisor[on] for on in (is_own, ~is_own))
    totals_of_shared = np.empty((len(shared), len(model.points)))

    def measure(part: slice) -> None:
        rows = shared[part] / divisor[~is_own]
        totals_of_shared[part] = term(cdist(rows, shared_points, "minkowski", p=power), power)

    def rank(part: slice) -> None:
        totals = term(cdist(own[part] / divisor[is_own], own_points, "minkowski", p=power), power)
        totals = joined(totals, totals_of_shared[turns[part]], power)
        rows = totals.argpartition(count - 1, axis=1)[:, :count]
        totals = np.take_along_axis(totals, rows, axis=1)
        order = totals.argsort(axis=1)
        distances = root(np.take_along_axis(totals, order, axis=1), power)
        use(part, Neighbours(distances, np.take_along_axis(rows, order, axis=1)))

    share_out(measure, len(shared), 32 * CELLS // shared_points.size, lambda done: progress(0.0))
    share_out(rank, len(own), CELLS // len(model.points), progress)
