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

    def to_plane(self, rows: Floats, codes: Codes | None = None) -> Floats:
        voting_part, distances = self._scene.voting_part, np.empty(len(rows))
        origin = voting_part(self._origin[None])
        for part in row_blocks(rows):
            distances[part] = self._space.distances(origin, voting_part(rows[part]))[0]
        # Sums in another order must not part a stack.
        return self._in_lanes(distances.round(12), codes)

    def from_plane(self, places: Floats, through: Floats | None = None) -> Floats:
        return np.tile(self._origin if through is None else through, (len(places), 1))
