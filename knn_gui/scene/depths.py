"""How far points lie off the plane on show, in the few steps by which they are faded."""

from functools import partial

import numpy as np

from knn_gui.core.arrays import Codes, Floats
from knn_gui.core.scaling import row_blocks
from knn_gui.messages import Progress
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.jobs import Job, Same
from knn_gui.scene.planes import Plane

DEPTHS = 5
_SAMPLE_ROWS = 500
_SLIGHT = 0.5
"""Heights that differ by less than this share of the data's own spread do not use every step."""


def depths_job(analysis: Analysis, data: Dataset) -> Job[Codes]:
    """How far off the plane the points of the scene's data or test data are. See `anchor`."""
    assert analysis.anchor is not None
    weights = np.zeros(len(data.features))
    weights[list(analysis.scene.voting)] = 1 / analysis.model.space.scaler.divisor
    return Job(
        "depths" if data is analysis.scene.data else "test depths",
        (Same(data.points), Same(analysis.basis), Same(analysis.anchor), weights.tobytes()),
        partial(_depths_of, data.points, analysis.plane, analysis.anchor, weights),
        layout=(len(data), Same(analysis.basis)),
    )


def _depths_of(
    rows: Floats, plane: Plane, through: Floats, weights: Floats, progress: Progress
) -> Codes:
    """From 0 for the nearest to `DEPTHS - 1`. `weights` scale the features, or leave them out."""
    if not len(rows):
        return np.zeros(0, np.uint8)
    heights = np.empty(len(rows))
    for part in row_blocks(rows):
        progress(part.start / len(rows))
        offsets = rows[part] - plane.from_plane(plane.to_plane(rows[part]), through)
        heights[part] = _lengths(offsets, weights)
    sample = slice(None, None, len(rows) // _SAMPLE_ROWS + 1)
    spread = np.median(_lengths(rows[sample] - np.median(rows[sample], axis=0), weights))
    # With many features every point is far off the plane, so steps count from the nearer ones.
    near, far = np.quantile(heights[sample], np.multiply((0.05, 1), plane.fading_share))
    step = max(far - near, _SLIGHT * plane.fading_share * spread, 1e-200) / DEPTHS
    return np.asarray(((heights - near) / step).clip(0, DEPTHS - 1), np.uint8)


def _lengths(offsets: Floats, weights: Floats) -> Floats:
    with np.errstate(over="ignore"):
        return np.asarray(np.linalg.norm((offsets * weights).clip(-1e50, 1e50), axis=1))
