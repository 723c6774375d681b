"""How far every point is from the query, class by class."""

from dataclasses import dataclass

import numpy as np

from knn_gui.core.arrays import Counts
from knn_gui.core.scaling import row_blocks
from knn_gui.messages import Progress
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.jobs import Job, Policy, Same, is_vast

_BINS = 48


@dataclass(frozen=True, eq=False)
class DistanceCounts:
    counts: Counts
    """Shape (classes, bins). The bins share the way from 0 to the farthest evenly."""
    nearest: float
    farthest: float


def distances_job(analysis: Analysis) -> Job[DistanceCounts]:
    """Of all the points that could vote. It needs a vote."""
    vote, scene = analysis.vote, analysis.scene
    assert vote is not None
    points, classes, space = vote.model.points, vote.model.target, vote.model.space

    def run(progress: Progress) -> DistanceCounts:
        place, distances = space.scaler.within_range(vote.place[None]), np.empty(len(points))
        for part in row_blocks(points):
            progress(part.start / len(points))
            distances[part] = space.distances(place, points[part])[0]
        left_out = [] if vote.without is None else [vote.without]
        distances, codes = np.delete(distances, left_out), np.delete(classes.values, left_out)
        farthest = float(distances.max())
        bins = (distances / (farthest or 1) * _BINS).astype(np.intp).clip(max=_BINS - 1)
        counts = np.bincount(codes * np.intp(_BINS) + bins, minlength=classes.count * _BINS)
        return DistanceCounts(counts.reshape(-1, _BINS), float(distances.min()), farthest)

    subject = vote.place.tobytes(), scene.examined, scene.plan, Same(scene.test_data)
    policy = Policy(waits_for_calm=is_vast(points))
    return Job("distances", (analysis.geometry, subject), run, policy, layout=scene.data.names)
