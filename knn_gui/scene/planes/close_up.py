"""A plane fitted to one query, between the class that wins there and its nearest rival."""

from typing import TYPE_CHECKING

import numpy as np

from knn_gui.core import knn
from knn_gui.core.arrays import Rows
from knn_gui.core.scaling import row_blocks
from knn_gui.messages import N_, Progress, _, shortened
from knn_gui.scene.planes.basis import Basis, PlaneKind
from knn_gui.scene.planes.components import slanted, widest_directions
from knn_gui.scene.planes.plane import Plane
from knn_gui.scene.view import View
from knn_gui.scene.vote import Vote

if TYPE_CHECKING:
    from knn_gui.scene.scene import Scene

_NOTHING_LEFT = 1e-9
_SAMPLE_CELLS = 1_000_000
_NAME_ROOM = 14
_FARTHEST_OUTLINE = 3.0
"""An outline that reaches this many times as far as the points need not be in sight."""


class CloseUp(Plane):
    title = N_("Close-up of the query")
    fading_share = 0.3

    @classmethod
    def fit(cls, scene: "Scene", vote: Vote | None, progress: Progress) -> Basis | None:
        """Across runs from the rival's nearest to the winner's, and up from between them."""
        if vote is None or (contest := _contest(vote, progress)) is None:
            return None
        rival, sides = contest
        points, scaler = vote.model.points, vote.model.space.scaler
        spanned = np.isin(scene.voting, scene.spanned)
        query, divisor = scaler.within_range(vote.place), scaler.divisor[spanned]
        offsets = [(points[rows] - query)[:, spanned] / divisor for rows in sides]
        left, right = (each.mean(axis=0) for each in offsets)
        size = max(abs(each).max() for each in offsets) or 1.0
        axes = np.empty((0, len(divisor)))
        for wanted in ((right - left) / size, -(left + right) / 2 / size):
            for _again in range(2):  # Once leaves rounding, where little is left.
                wanted = wanted - axes @ wanted @ axes
            if np.linalg.norm(wanted) <= _NOTHING_LEFT:
                sample = points[:: points.size // _SAMPLE_CELLS + 1, spanned]
                wanted = widest_directions(sample, divisor, axes, progress)[0][0]
            axes = np.vstack([axes, wanted / np.linalg.norm(wanted)])
        classes = scene.data.names[rival], scene.data.names[vote.winner]
        return slanted(PlaneKind.CLOSE_UP, scene, axes, divisor, vote.point, classes=classes)

    @property
    def names(self) -> tuple[str, ...]:
        """The winner is on the right, so a class that is still to guess is not told which."""
        rival, winner = (shortened(name, _NAME_ROOM) for name in self.basis.classes)
        across = _("← more like {rival}, more like {winner} →").format(rival=rival, winner=winner)
        if self._scene.concealed:
            across = _("from one class to another")
        return across, _("away from both classes →")

    @property
    def description(self) -> str:
        return _("A cut through {place}, between a vote’s winner and its nearest rival.")

    @property
    def has_outline(self) -> bool:
        return True

    def view_of(self, vote: Vote) -> View | None:
        """The outline, the neighbours, and as many of each of the two classes."""
        names, data = self._scene.data.names, self._scene.data
        codes = [names.index(name) for name in self.basis.classes if name in names]
        rows = [vote.rows[: vote.k], *(vote.rows[vote.codes == code][: vote.k] for code in codes)]
        places = self.to_plane(np.vstack([vote.point, data.points[np.concatenate(rows)]]))
        outline = vote.outline(self.directions[:, self._scene.voting], 64)
        reach = np.linalg.norm(
            (vote.model.points[vote.ranking.rows[0, : vote.k]] - vote.place)
            / vote.model.space.scaler.divisor,
            axis=1,
        ).max()
        if abs(outline).max(initial=0) <= _FARTHEST_OUTLINE * reach:
            places = np.vstack([places, places[0] + outline])
        low, high = places.min(axis=0), places.max(axis=0)
        half = 0.55 * (high - low).max()
        return View.around((low + high) / 2 + np.array([[-half], [half]]), np.ones(2))


def _contest(vote: Vote, progress: Progress) -> tuple[int, list[Rows]] | None:
    """The rival, and the model's k nearest rows of it and of the winner. None with one class."""
    model, codes = vote.model, vote.model.target.values
    query, distances = model.space.scaler.within_range(vote.place[None]), np.empty(len(codes))
    for part in row_blocks(model.points):
        progress(0.0)
        distances[part] = model.space.distances(query, model.points[part])[0]
    may_vote = np.arange(len(codes)) != vote.without

    def nearest(among: Rows, count: int) -> Rows:
        count = min(count, len(among))
        last = np.partition(distances[among], count - 1)[count - 1]
        among = among[knn.as_near(distances[among], last)]
        return np.asarray(among[knn.nearest(distances[among], count)])

    others = np.flatnonzero(may_vote & (codes != vote.winner))
    if not len(others):
        return None
    beaten = [code for code in vote.codes[: vote.k].tolist() if code != vote.winner]
    beaten = beaten or codes[nearest(others, 1)].tolist()
    rival = max(beaten, key=lambda code: vote.shares[code])
    sides = (np.flatnonzero(may_vote & (codes == code)) for code in (rival, vote.winner))
    return rival, [nearest(rows, vote.k) for rows in sides]
