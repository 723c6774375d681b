"""Where the tiles of a montage go: as large as they can be, in pages if they are too many."""

import math
from dataclasses import dataclass, replace
from typing import Self

from knn_gui.figures.box import Box
from knn_gui.scene.images.montage import Montage, Tile

# In lines of text.
HEADING = 1.3
_GAP, _SIGN_GAP, _GROUP_GAP, _END_GAP, _BETWEEN_LINES = 0.55, 1.2, 2.0, 1.3, 0.4
_WORDS = 2.35
"""The title above a tile, and the note under it."""
_NARROWEST, _LOWEST = 3.0, 1.9
_SMALLEST_WORKING = 3.6
"""Working is shown large for a few points, rather than small for all."""
_MOST_ACROSS = 7.8
"""The tiles at the ends keep the size that they have among about this many."""
_UPRIGHT_FROM, _ENDS_SHARE = 0.55, 0.42


@dataclass(frozen=True)
class Placed:
    tile: Tile
    box: Box
    """Of the image."""
    room: float
    """How wide its words may be: up to half way to the next tile."""


@dataclass(frozen=True)
class Arrangement:
    tiles: list[Placed]
    more: Box | None = None
    """Where to say that there are others, if not all fit."""
    shown: range = range(0)


def arranged(montage: Montage, room: Box, line: float, aspect: float, start: int) -> Arrangement:
    """`line` is the height of text, and `aspect` an image's width over its height."""
    room = room.inset(top=HEADING * line if montage.heading else 0)
    tiles, room = _ends(montage, room, line, aspect)
    group, groups = montage.group, montage.count // montage.group
    grid = _Grid(room, line, aspect, group, tiles[0].box.height if tiles else math.inf).holding(
        groups
    )
    if tiles and tiles[0].box.bottom <= room.top:
        grid = replace(grid, room=replace(room, height=grid.height), largest=grid.side)
    places = grid.columns * grid.lines
    # The way to the others takes the last place.
    has_more = groups > places > 1 == group
    start = start if has_more and start < groups else 0
    shown = range(start, min(start + places - has_more, groups) * group)
    gap = (_GAP if group == 1 else _SIGN_GAP) * line
    tiles += [_placed(montage.tile(i), grid.cell(i - start), grid.side, aspect, gap) for i in shown]
    return Arrangement(tiles, grid.cell(places - 1) if has_more else None, shown)


def _ends(montage: Montage, room: Box, line: float, aspect: float) -> tuple[list[Placed], Box]:
    """The first and the last tile, either side of the room that is left or else above it."""
    if montage.first is None:
        return [], room
    gap = _END_GAP * line
    if room.height > _UPRIGHT_FROM * room.width:
        side = min(_ENDS_SHARE * room.height - _WORDS * line, room.width / 3 / aspect)
        width = max(side * aspect, _NARROWEST * line)
        first = Box(room.left + gap / 2, room.top, width, side + _WORDS * line)
        last = replace(first, left=first.right + 1.5 * gap)
        rest = room.inset(left=gap / 2, top=first.height + _BETWEEN_LINES * line)
    else:
        room = room.inset(left=gap / 2, right=gap / 2)
        across = min(montage.count + 3, _MOST_ACROSS)
        side = min(room.height - _WORDS * line, room.width / across / aspect)
        width = max(side * aspect, _NARROWEST * line)
        first, last = replace(room, width=width), room.inset(left=room.width - width)
        rest = room.inset(left=width + gap, right=width + gap if montage.last else 0)
    ends = zip(filter(None, (montage.first, montage.last)), (first, last), strict=False)
    return [_placed(tile, cell, max(side, 1), aspect, 2 * gap) for tile, cell in ends], rest


def _placed(tile: Tile, cell: Box, side: float, aspect: float, gap: float) -> Placed:
    image = Box(cell.centre_x - side * aspect / 2, cell.centre_y - side / 2, side * aspect, side)
    return Placed(tile, image, cell.width + gap)


@dataclass(frozen=True)
class _Grid:
    room: Box
    line: float
    aspect: float
    group: int
    largest: float
    columns: int = 1
    """Of groups."""
    lines: int = 1

    def holding(self, groups: int) -> Self:
        """The one with the largest images that holds them all, or else the one that holds most."""
        narrowest, lowest = (_NARROWEST, _LOWEST) if self.group == 1 else (_SMALLEST_WORKING,) * 2
        columns = max(
            int((self.room.width + self._between) / self._pitch(narrowest * self.line)), 1
        )
        lines = (self.room.height / self.line + _BETWEEN_LINES) / (lowest + _WORDS + _BETWEEN_LINES)
        fullest = replace(self, columns=columns, lines=max(int(lines), 1))
        whole = (
            replace(self, columns=count, lines=math.ceil(groups / count))
            for count in range(1, min(columns, groups) + 1)
            if groups <= count * fullest.lines
        )
        return max(whole, key=lambda grid: (grid.side, -grid.lines), default=fullest)

    @property
    def side(self) -> float:
        """The height of an image."""
        between = _BETWEEN_LINES * self.line
        height = (self.room.height + between) / self.lines - between - _WORDS * self.line
        return max(min(self._widest / self.aspect, height, self.largest), 1)

    @property
    def height(self) -> float:
        return (
            self.lines * self.side
            + (self.lines * (_WORDS + _BETWEEN_LINES) - _BETWEEN_LINES) * self.line
        )

    def cell(self, index: int) -> Box:
        (line, column), place = divmod(index // self.group, self.columns), index % self.group
        side, between = self.side, _BETWEEN_LINES * self.line
        width = max(side * self.aspect, min(self._widest, 1.2 * _NARROWEST * self.line))
        height = side + _WORDS * self.line
        left = (
            self.room.left + column * self._pitch(width) + place * (width + _SIGN_GAP * self.line)
        )
        top = self.room.centre_y - self.height / 2 + line * (height + between)
        return Box(left, top, width, height)

    @property
    def _between(self) -> float:
        return (_GAP if self.group == 1 else _GROUP_GAP) * self.line

    @property
    def _widest(self) -> float:
        """That a cell can be."""
        return ((self.room.width + self._between) / self.columns - self._pitch(0)) / self.group

    def _pitch(self, width: float) -> float:
        """From one group to the next, if cells have that `width`."""
        return self.group * width + (self.group - 1) * _SIGN_GAP * self.line + self._between
