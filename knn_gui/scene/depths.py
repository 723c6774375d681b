"""How far points lie off the plane on show, in the few steps by which they are faded."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from knn_gui.core.arrays import Codes, Floats
from knn_gui.core.scaling import row_blocks
from knn_gui.messages import Progress
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.jobs import Job, Policy, Same, is_vast
from knn_gui.scene.planes import Plane

DEPTHS = 5
_SAMPLE_ROWS = 500
_FAR = 1e50
_SLIGHT = 0.5
"""Heights that differ by less than this share of the data's own spread do not use every step."""


@dataclass(eq=False)
class _Heights:
    """Of some rows, over any of a family of planes. `weights` scale features, or leave them out.

    What does not depend on the plane is kept, so that another one costs a single product.
    """

    rows: Floats
    plane: Plane
    weights: Floats
    _over_middle: tuple[Floats, Floats] | None = None
    """The place of each row, and its squared height."""

    def depths(self, through: Floats, progress: Progress) -> Codes:
        """From 0 for the nearest to `DEPTHS - 1`."""
        if not len(self.rows):
            return np.zeros(0, np.uint8)
        heights, share = self._over(through, progress), self.plane.fading_share
        # With many features every point is far off the plane, so steps count from the nearer ones.
        near, far = np.quantile(heights[self._sample], (0.05 * share, share))
        step = max(far - near, _SLIGHT * share * self._spread, 1e-200) / DEPTHS
        return np.asarray(((heights - near) / step).clip(0, DEPTHS - 1), np.uint8)

    def _over(self, through: Floats, progress: Progress) -> Floats:
        plane, middle = self.plane, self.plane.middle
        self._over_middle = places, squares = self._over_middle or self._measured(progress)
        [lift] = self._offsets(through[None], plane.to_plane(through[None]))
        # Each row's offset times the lift, without working out the offsets again.
        pull, axes = lift * self.weights, len(plane.directions)
        steps = (places - plane.to_plane(middle[None]))[:, :axes]
        with np.errstate(over="ignore", invalid="ignore"):
            along = self.rows @ pull - middle @ pull - steps @ (plane.directions @ pull)
            return np.asarray(np.fmin(squares - 2 * along + lift @ lift, _FAR**2).clip(0) ** 0.5)

    def _measured(self, progress: Progress) -> tuple[Floats, Floats]:
        places, squares = np.empty((len(self.rows), 2)), np.empty(len(self.rows))
        for part in row_blocks(self.rows):
            progress(part.start / len(self.rows))
            places[part] = self.plane.to_plane(self.rows[part])
            squares[part] = (self._offsets(self.rows[part], places[part]) ** 2).sum(axis=1)
        return places, squares

    def _offsets(self, rows: Floats, places: Floats) -> Floats:
        return self._weighted(rows - self.plane.from_plane(places))

    def _weighted(self, offsets: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.asarray((offsets * self.weights).clip(-_FAR, _FAR))

    @property
    def _sample(self) -> slice:
        return slice(None, None, len(self.rows) // _SAMPLE_ROWS + 1)

    @cached_property
    def _spread(self) -> float:
        rows = self.rows[self._sample]
        offsets = self._weighted(rows - np.median(rows, axis=0))
        return float(np.median(np.linalg.norm(offsets, axis=1)))


def depths_job(analysis: Analysis, data: Dataset) -> Job[Codes]:
    """How far off the plane the points of the scene's data or test data are. See `anchor`."""
    assert analysis.anchor is not None
    weights = np.zeros(len(data.features))
    weights[list(analysis.scene.voting)] = 1 / analysis.model.space.scaler.divisor
    name, plane = "depths" if data is analysis.scene.data else "test depths", analysis.plane
    inputs = Same(data.points), Same(analysis.basis), weights.tobytes()
    heights = analysis.result(
        Job(f"{name}' heights", inputs, lambda progress: _Heights(data.points, plane, weights))
    )
    return Job(
        name,
        (inputs, Same(analysis.anchor)),
        partial(heights.depths, analysis.anchor),
        Policy(waits_for_calm=is_vast(data.points)),
        layout=(len(data), Same(analysis.basis)),
    )
