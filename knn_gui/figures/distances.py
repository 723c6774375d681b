"""The chart of the distances from the query: a lane for each class, with the k-th marked."""

import numpy as np
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator

from knn_gui.core.arrays import Counts, Floats
from knn_gui.figures.legend import class_symbol
from knn_gui.figures.pen import Pen, rectangle
from knn_gui.figures.picture import Picture
from knn_gui.messages import _, shortened
from knn_gui.messages.numbers import number
from knn_gui.scene.distances import DistanceCounts, distances_job
from knn_gui.scene.vote import Vote
from knn_gui.scene.wording import ratio_note

_SIZE = 8.0
_MARGINS = np.array([(4.0, 14.0), (-13.0, -27.0)])
_LEAST_LANE, _LEAST_BAR, _TICK_ROOM, _MARKER_ROOM = 9.5, 1.4, 28.0, 12.0
_NAME_ROOM = 14


def draw_distances(pen: Pen, picture: Picture) -> None:
    """Fills the whole of an Axes whose own frame and ticks are off."""
    theme, vote = picture.theme, picture.analysis.vote
    is_told = vote is not None and picture.is_decided
    found = picture.fetch(distances_job(picture.analysis)) if is_told else None
    if vote is None or found is None:
        waiting = _("Measuring…") if is_told else _("Which class wins?")
        waiting = waiting if vote else _("Click to see the distances from a query.")
        pen.text(pen.corners.mean(axis=0), waiting, _SIZE, theme.muted)
        return
    corner, ratio = (4, -7), ratio_note(found.nearest, found.farthest)
    top_left = np.array([pen.corners[0, 0], pen.corners[1, 1]]) + np.multiply(corner, pen.unit)
    pen.text(top_left, ratio, _SIZE + 0.5, theme.ink, bold=True, align=0)

    (left, bottom), (right, top) = pen.corners + _MARGINS * pen.unit
    lanes = _lanes(found, vote, max(int((top - bottom) / (_LEAST_LANE * pen.unit)), 2))
    data = picture.scene.data
    names = [_("others") if c is None else shortened(data.names[c], _NAME_ROOM) for c in lanes]
    start = left + (_MARKER_ROOM + 5) * pen.unit + max(pen.text_width(n, _SIZE) for n in names)
    edges = np.linspace(start, right, found.counts.shape[1] + 1)
    kth = float(np.interp(vote.radius, (0, found.farthest or 1), (start, right)))
    pen.path(rectangle(start, bottom, kth, top), fill=theme.accent, opacity=0.09)

    pitch, tallest = (top - bottom) / len(lanes), max(each.max() for each in lanes.values())
    for place, (name, (code, counts)) in enumerate(zip(names, lanes.items(), strict=True), 1):
        floor = round(top - place * pitch) + 0.5
        middle = np.array(
            [left + _MARKER_ROOM / 2 * pen.unit, floor + min(pitch / 2, 9 * pen.unit)]
        )
        if code is not None:
            class_symbol(data, code, theme, 3.0)(pen, np.array([middle, middle]))
        pen.text((left + _MARKER_ROOM * pen.unit, middle[1]), name, _SIZE, theme.ink, align=0)
        heights = np.maximum(counts / tallest * 0.9 * pitch, (counts > 0) * _LEAST_BAR * pen.unit)
        fill = theme.muted if code is None else picture.fills[code]
        pen.path(_bars(edges, floor, heights), fill=fill, crisp=True)
        pen.segments(np.array([[(start, floor), (right, floor)]]), theme.rule, 0.5)

    pen.segments(np.array([[(kth, bottom), (kth, top)]]), theme.accent, 1.2)
    mark = _("no. {k}, at {distance}").format(k=vote.k, distance=number(vote.radius, 3))
    align = (kth - start) / max(right - start, 1)
    pen.text((kth, top + 6 * pen.unit), mark, _SIZE, theme.accent, align=align)
    locator = MaxNLocator(
        max(int((right - start) / (_TICK_ROOM * pen.unit)), 1), steps=[1, 2, 5, 10]
    )
    for distance in locator.tick_values(0, found.farthest or 1):
        if 0 <= distance <= found.farthest:
            x = start + distance / (found.farthest or 1) * (right - start)
            pen.text((x, bottom - 8 * pen.unit), number(distance), _SIZE - 0.5, theme.muted)


def _lanes(found: DistanceCounts, vote: Vote, most: int) -> dict[int | None, Counts]:
    """The counts of each class. Of too many, those that come least near share the last lane."""
    lanes: dict[int | None, Counts]
    present = np.flatnonzero(found.counts.any(axis=1))
    if len(present) <= most:
        return {int(code): found.counts[code] for code in present}
    firsts = (found.counts[present] > 0).argmax(axis=1)
    order = present[np.lexsort((firsts, -vote.shares[present]))]
    lanes = {int(code): found.counts[code] for code in np.sort(order[: most - 1])}
    lanes[None] = found.counts[order[most - 1 :]].sum(axis=0)
    return lanes


def _bars(edges: Floats, floor: float, heights: Floats) -> Path:
    return Path(np.column_stack([edges.repeat(2), floor + np.pad(heights.repeat(2), 1)]))
