"""Which images stand side by side, and their words: described once for the window and figures."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from knn_gui.core.arrays import Floats, Rows
from knn_gui.core.evaluation import Evaluation
from knn_gui.messages import _, ngettext, shortened
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.jobs import Job, Same
from knn_gui.scene.scene import Scene
from knn_gui.scene.vote import Vote


@dataclass(frozen=True, eq=False)
class Tile:
    values: Floats
    """A whole row."""
    title: str = ""
    note: str = ""
    """Under it."""
    code: int | None = None
    """The class that frames it, and is named beside the title."""
    taken_for: int | None = None
    """The class that a test gave it, which is named under it."""
    sign: str = ""
    """Between it and the one before."""
    strongest: float | None = None
    """If the values are differences or the like, the size that is drawn in full colour."""
    is_signed: bool = False
    behind: Floats | None = None
    """An image that shows faintly behind those."""
    is_faint: bool = False
    is_chosen: bool = False
    rank: int | None = None
    """The neighbour that a click on it chooses."""
    row: int | None = None
    """Or else the point that a click examines."""


@dataclass(frozen=True, eq=False)
class Montage:
    """Tiles are made when asked for, since of thousands only a few fit."""

    count: int
    tile: Callable[[int], Tile]
    heading: str = ""
    first: Tile | None = None
    last: Tile | None = None
    """Two larger ones, at the ends."""
    group: int = 1
    """So many in a row belong together, and stay on one line."""


def query_tile(scene: Scene, vote: Vote) -> Tile:
    if scene.examined is None:
        return Tile(vote.point, _("query"))
    note = _("without itself") if scene.examined < len(scene.data) else _("test point")
    return Tile(vote.point, _("query"), note, None if scene.concealed else vote.truth)


def whole_row(scene: Scene, values: Floats) -> Floats:
    """Values of the features that vote, with 0 for any others."""
    row = np.zeros(len(scene.data.features))
    row[list(scene.voting)] = values
    return row


def neighbour_images(
    scene: Scene,
    vote: Vote,
    ranks: Sequence[int] | Rows,
    *,
    counted: int = 0,
    chosen: int | None = None,
) -> Montage:
    """The query beside some neighbours. Once any are `counted`, the rest are faint."""
    query, image = query_tile(scene, vote), scene.data.image
    assert image is not None
    style = vote.distance_format
    chosen = chosen if chosen is None or chosen < len(vote.rows) else 0

    def neighbour(index: int) -> Tile:
        rank = int(ranks[index])
        values, code = scene.labelled(vote.rows[rank])
        tile = Tile(values, f"#{rank + 1}", format(vote.distances[rank], style), code, rank=rank)
        return replace(tile, is_faint=0 < counted <= rank, is_chosen=rank == chosen)

    if chosen is None:
        return Montage(len(ranks), neighbour, first=query)
    other = scene.data.points[vote.rows[chosen]]
    difference = Tile(
        whole_row(scene, scene.voting_part((vote.point - other)[None])[0]),
        _("query − #{rank}").format(rank=chosen + 1),
        strongest=abs(image.white - image.black),
        is_signed=True,
        behind=(vote.point + other) / 2,
    )
    return Montage(len(ranks), neighbour, first=query, last=difference)


def class_examples(analysis: Analysis) -> Montage:
    """The first image of each class, for while there is no query."""
    scene, codes = analysis.scene, analysis.scene.data.codes
    job = Job("examples", Same(codes), lambda progress: np.unique(codes, return_index=True)[1])
    rows = analysis.result(job).tolist()

    def example(index: int) -> Tile:
        values, code = scene.labelled(rows[index])
        return Tile(values, code=code, row=rows[index])

    return Montage(len(rows), example, _("An image of each class"))


def tested_images(
    scene: Scene, result: Evaluation | None, cell: tuple[int, int] | None = None
) -> Montage:
    """Those in a `cell` of the confusion matrix, true class first. Otherwise all the mistakes."""
    names = scene.data.names
    if result is None:
        return Montage(0, lambda index: Tile(np.empty(0)), _("Measuring…"))
    assert result.predictions is not None
    rows = result.taken_for(*cell) if cell else result.mistakes
    predictions = result.predictions[np.searchsorted(result.rows, rows), 0]
    order = np.lexsort((predictions, result.truth[np.searchsorted(result.rows, rows)]))

    def tested(index: int) -> Tile:
        row = int(rows[order[index]]) + scene.first_tested
        values, code = scene.labelled(row)
        predicted = None if cell else int(predictions[order[index]])
        return Tile(values, code=code, taken_for=predicted, row=row)

    if cell is None:
        heading = ngettext(
            "{count:,} mistake, with the class that it was taken for",
            "{count:,} mistakes, each with the class that it was taken for",
            len(rows),
        )
        return Montage(len(rows), tested, heading.format(count=len(rows)))
    heading = ngettext(
        "{count:,} image of “{true}” is taken for “{predicted}”",
        "{count:,} images of “{true}” are taken for “{predicted}”",
        len(rows),
    )
    true, predicted = (shortened(names[code]) for code in cell)
    return Montage(
        len(rows), tested, heading.format(count=len(rows), true=true, predicted=predicted)
    )
