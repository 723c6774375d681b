"""The working of a distance as images, where rows are images."""

from collections.abc import Sequence
from dataclasses import replace

from knn_gui.core.spaces.space import Operation
from knn_gui.messages import _
from knn_gui.scene.images.montage import Montage, Tile, query_tile, whole_row
from knn_gui.teaching.explain.steps import Excerpt


def points(excerpt: Excerpt) -> Montage | None:
    """The query and the points of the table, which have neither distances nor ranks yet."""
    if excerpt.scene.data.image is None:
        return None
    query = query_tile(excerpt.scene, excerpt.vote)
    return Montage(len(excerpt.ranks), lambda line: _point(excerpt, line), first=query)


def worked(
    excerpt: Excerpt, operations: Sequence[Operation], numbers: Sequence[str]
) -> Montage | None:
    """The last of some operations. If it leaves one number for each point, those are `numbers`."""
    scene, operation = excerpt.scene, operations[-1]
    if scene.data.image is None:
        return None
    by_pixel = [each for each in operations if each.values.ndim == 2]
    query = replace(query_tile(scene, excerpt.vote), note="")

    def result(of: Operation, line: int, sign: str = "") -> Tile:
        title = _("difference") if of.kind == "subtract" else of.header.format("").strip("·/")
        strongest, is_signed = float(abs(of.values).max()), bool(of.values.min() < 0)
        values = whole_row(scene, of.values[line])
        return Tile(values, title, sign=sign, strongest=strongest or 1, is_signed=is_signed)

    def group(line: int) -> list[Tile]:
        point = _point(excerpt, line)
        if operation.kind == "subtract":
            return [query, replace(point, sign="−"), result(operation, line, "=")]
        if operation is not by_pixel[-1]:
            last = result(by_pixel[-1], line, "→")
            return [
                point,
                replace(last, title=operation.header or _("distance"), note=numbers[line]),
            ]
        before = result(by_pixel[-2], line) if len(by_pixel) > 1 else point
        return [before, result(operation, line, "→")]

    size = len(group(0))
    return Montage(
        len(excerpt.ranks) * size, lambda index: group(index // size)[index % size], group=size
    )


def _point(excerpt: Excerpt, line: int) -> Tile:
    row = int(excerpt.vote.rows[excerpt.ranks[line]])
    values, code = excerpt.scene.labelled(row)
    return Tile(values, note=_("index {row}").format(row=row), code=code)
