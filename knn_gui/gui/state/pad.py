"""Queries that are drawn by hand or shifted by a pixel, and the strokes that the pad remembers."""

from dataclasses import replace

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.gui.state.shared import Drawing, SharedState
from knn_gui.messages import N_, _, shortened
from knn_gui.scene import edits
from knn_gui.scene.images.drawing import Handwriting, shifted, traced
from knn_gui.scene.images.format import sample_rows
from knn_gui.scene.jobs import Job, Policy, Same


def handwriting(state: SharedState) -> Handwriting | None:
    """Of the images that vote, if a pen could draw them. A dragged point does not change it."""
    analysis, data, held_out = state.analysis, state.scene.data, state.analysis.held_out
    if (image := data.image) is None:
        return None

    def study(progress: object) -> Handwriting | None:
        rows = np.arange(len(data)) if held_out is None else np.flatnonzero(~held_out)
        return Handwriting.of(data.points[sample_rows(rows, len(data.features))], image)

    return analysis.result(Job("handwriting", (image, Same(data.codes), Same(held_out)), study))


def warm_up(state: SharedState) -> None:
    """Load what the first stroke needs, on another thread."""
    if hand := handwriting(state):
        dot = np.zeros((1, 2))
        state.pane.fetch(
            Job("pad", "once", lambda progress: hand.row(dot), Policy(may_import=True))
        )


def strokes_on_show(state: SharedState) -> tuple[Floats, ...]:
    """Those that the active query was made from, if it was drawn."""
    drawing = _drawing(state)
    return drawing.strokes if drawing else ()


def treatment(state: SharedState) -> str:
    """What was done to the active query's image, in a word or two."""
    drawing = _drawing(state)
    if drawing and (drawing.right or drawing.down):
        ways = zip((drawing.right, drawing.down), ("←→", "↑↓"), strict=True)
        moves = " ".join(f"{abs(steps)}{arrows[steps > 0]}" for steps, arrows in ways if steps)
        return _("shifted {moves}").format(moves=moves)
    return _("what kNN gets") if drawing and drawing.strokes else ""


class Stroke:
    """One movement of the pen, and one undo step. It adds to a drawing, or begins a query."""

    def __init__(self, state: SharedState, hand: Handwriting) -> None:
        self._state, self._hand = state, hand
        self._earlier = strokes_on_show(state)
        self._places: list[tuple[float, float]] = []
        self._classified = 0
        state.document.begin_gesture()

    @property
    def strokes(self) -> tuple[Floats, ...]:
        return (*self._earlier, np.array(self._places))

    def extend(self, x: float, y: float) -> None:
        self._places.append((x, y))

    def classify(self) -> None:
        """Bring the query up to date with the pen."""
        if len(self._places) > self._classified:
            is_new = not (self._earlier or self._classified)
            self._row, self._classified = self._hand.row(traced(self.strokes)), len(self._places)
            _show(self._state, N_("Draw"), self._row, is_new)

    def finish(self) -> None:
        state = self._state
        self.classify()
        state.drawings[self._row.tobytes()] = Drawing(self.strokes, self._row)
        state.edit(N_("Draw"), edits.following_the_vote(state.scene))
        state.document.end_gesture()


def clear(state: SharedState) -> None:
    """The drawing's query goes with it."""
    if (active := state.scene.active) is not None:
        state.edit(
            N_("Delete query"), replace(edits.remove_queries(state.scene, [active]), active=None)
        )


def shift(state: SharedState, right: int, down: int) -> None:
    """Move the image on show. A point's is copied first. Moving back restores what fell off."""
    row, image = state.scene.subject, state.scene.data.image
    if row is None or image is None:
        return
    drawing = _drawing(state) or Drawing((), row.copy())
    drawing = replace(drawing, right=drawing.right + right, down=drawing.down + down)
    if abs(drawing.right) < image.width and abs(drawing.down) < image.height:
        row = shifted(drawing.row, image, drawing.right, drawing.down, handwriting(state))
        state.drawings[row.tobytes()] = drawing
        _show(state, N_("Shift the image"), row, is_new=state.scene.examined is not None)


def add_to_class(state: SharedState, name: str) -> None:
    """The query stays, and finds itself at distance 0."""
    if (row := state.scene.subject) is not None:
        state.edit(N_("Add points"), edits.add_points(state.scene, row[None], name))
        state.announced.emit(_("Added the image to “{name}”.").format(name=shortened(name)))


def _drawing(state: SharedState) -> Drawing | None:
    row = state.scene.subject if state.scene.examined is None else None
    return None if row is None else state.drawings.get(row.tobytes())


def _show(state: SharedState, label: str, row: Floats, is_new: bool) -> None:
    scene = state.scene
    if is_new or scene.active is None:
        state.edit(label, edits.add_queries(scene, row[None]))
    else:
        state.edit(label, edits.move_query(scene, scene.active, range(len(row)), row))
