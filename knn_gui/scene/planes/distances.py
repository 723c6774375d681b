"""Where only categories vote there is no plane to cut: points stand at their distances."""

from typing import TYPE_CHECKING

import numpy as np

from knn_gui.core.arrays import Codes, Floats
from knn_gui.core.scaling import row_blocks
from knn_gui.core.spaces.space import Space
from knn_gui.messages import Progress, _
from knn_gui.scene.planes.plane import Plane
from knn_gui.scene.vote import Vote

if TYPE_CHECKING:
    from knn_gui.scene.scene import Scene


class Distances(Plane):
    """A strip, from the vote on show or else from the commonest values. No place on it is a row."""

    def __init__(self, scene: "Scene", space: Space) -> None:
        super().__init__(scene)
        self._space = space
        self._origin = self.middle if scene.subject is None else scene.subject

    @classmethod
    def fit(cls, scene: "Scene", vote: Vote | None, progress: Progress) -> None:
        return None

    @property
    def names(self) -> tuple[str, ...]:
        return (_("distance"),)

    @property
    def description(self) -> str:
        return _("Only categories vote, so each point stands at its distance from {place}.")

    @property
    def landmarks(self) -> Floats:
        """From 0 to about the greatest distance, so that the view suits any query."""
        points = self._scene.data.points
        if not len(points):
            return np.eye(2)
        farthest = points[self._from(self._origin, points).argmax()]
        return np.array([[0, 0], [self._from(farthest, points).max() or 1, 0]])

    def to_plane(self, rows: Floats, codes: Codes | None = None) -> Floats:
        # Sums in another order must not part a stack.
        return self._in_lanes(self._from(self._origin, rows).round(12), codes)

    def from_plane(self, places: Floats, through: Floats | None = None) -> Floats:
        return np.tile(self._origin if through is None else through, (len(places), 1))

    def _from(self, origin: Floats, rows: Floats) -> Floats:
        voting_part, distances = self._scene.voting_part, np.empty(len(rows))
        place = voting_part(origin[None])
        for part in row_blocks(rows):
            distances[part] = self._space.distances(place, voting_part(rows[part]))[0]
        return distances
