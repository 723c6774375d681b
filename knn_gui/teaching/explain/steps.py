"""What an explanation is: steps with words, marks and a table of the few points that fit."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from knn_gui.core.arrays import Flags, Floats, Rows
from knn_gui.messages import _, shortened
from knn_gui.scene.images.montage import Montage
from knn_gui.scene.scene import Scene
from knn_gui.scene.table import GAP, Column, Row, Table, texts
from knn_gui.scene.vote import Vote

FEWEST_ROWS, MOST_ROWS = 6, 10
MOST_COLUMNS = 4
"""Of features, or of classes."""
NAME_ROOM = 17
_ROOM, _LEAST_NAME_ROOM = 28, 10
"""In characters, for the columns beside the class."""


@dataclass(frozen=True, eq=False)
class Marks:
    """What a step draws round the query. Neighbours are named by their rank, from 0."""

    ranks: Rows
    """Those that are ringed, and linked to the query."""
    tags: Mapping[int, str] = field(default_factory=dict)
    """Short texts to stand beside neighbours, the most wanted first."""
    numbered: bool = False
    """Whether the neighbours bear their ranks, in place of tags."""
    outlined: bool = False
    legs: Flags | None = None
    """In place of links, a leg for each feature's difference. Those that are False are faint."""
    unit_box: tuple[int, int] | None = None
    """In place of links, a box between these scaled values."""
    counted: int = 0
    """Once counting has begun, how many are counted. The rest are faint."""
    singled_out: int | None = None


@dataclass(frozen=True, eq=False)
class Step:
    kind: str
    """A name for programs, which is never translated."""
    title: str
    sentence: str
    code: str
    """NumPy that follows on from the steps before, given `X`, `labels`, `query` and `k`.

    `X` holds the training rows, on the features that vote.
    """
    table: Table
    marks: Marks | None = None
    """The last step has none: its picture is that of the result."""
    montage: Montage | None = None
    """Where rows are images, what stands in place of the neighbours that `marks` has."""
    index: int = 0
    """Its place among the `count` steps of the explanation, from 0."""
    count: int = 1

    @property
    def heading(self) -> str:
        heading = _("Step {number} of {count}: {title}")
        return heading.format(number=self.index + 1, count=self.count, title=self.title)


PendingStep = Callable[[], Step]


@dataclass(frozen=True)
class Explanation:
    """Each step is worked out when it is asked for, since a frame shows only one."""

    pending: list[PendingStep]

    def __len__(self) -> int:
        return len(self.pending)

    def __getitem__(self, index: int) -> Step:
        return replace(self.pending[index](), index=range(len(self))[index], count=len(self))

    def __iter__(self) -> Iterator[Step]:
        return map(self.__getitem__, range(len(self)))


class Excerpt:
    """Each array has a line for each of the points in `ranks`, nearest first."""

    def __init__(self, scene: Scene, vote: Vote) -> None:
        self.scene = scene
        self.vote = vote
        self.settings = vote.model.settings

    @cached_property
    def ranks(self) -> Rows:
        """The nearest points, counted from 0. Of a large k, the first few and those at the cut."""
        vote = self.vote
        if len(vote.rows) <= MOST_ROWS:
            return np.arange(len(vote.rows))
        end = min(max(vote.k + 2, FEWEST_ROWS), len(vote.rows))
        if end <= MOST_ROWS:
            return np.arange(end)
        return np.concatenate([np.arange(5), np.arange(end - 4, end)])

    @cached_property
    def points(self) -> Floats:
        points: Floats = self.vote.model.points[self.vote.ranking.rows[0, self.ranks]]
        return points

    @cached_property
    def distance_column(self) -> Column:
        return _("distance"), texts(self.vote.distances[self.ranks], apart=True)

    @cached_property
    def features(self) -> dict[int, str]:
        """The features that have a column: of many, those that make up most of the distances."""
        names, voting = self.scene.data.features, self.scene.voting
        columns = list(range(len(voting)))
        if len(voting) > MOST_COLUMNS:
            shares = self.vote.feature_shares.round(9)
            columns = sorted(np.argsort(-shares, kind="stable")[:MOST_COLUMNS].tolist())
        return {column: shortened(names[voting[column]], NAME_ROOM) for column in columns}

    def class_name(self, code: int) -> str:
        return shortened(self.scene.data.names[code], NAME_ROOM)

    def by_feature(self, header: str, values: Floats) -> list[Column]:
        """A column for each feature, whose name takes the place of {} in `header`."""
        columns: list[Column] = [
            (header.format(name), texts(values[:, i])) for i, name in self.features.items()
        ]
        if values.shape[1] > MOST_COLUMNS:
            columns.append((GAP, [GAP] * len(values)))
        return columns

    def tags(self, columns: Sequence[Column]) -> dict[int, str]:
        """One or two columns in short, to stand beside the points."""
        if len(columns) > 2:
            return {}
        lines = zip(*(cells for _header, cells in columns), strict=True)
        tags = (cells[0] if len(cells) == 1 else f"({', '.join(cells)})" for cells in lines)
        return dict(zip(self.ranks.tolist(), tags, strict=False))

    def unsorted_table(self, old: Sequence[Column], new: Sequence[Column]) -> Table:
        """The points in the order of their rows. The `old` columns stay if there is room."""
        rows = self.vote.rows[self.ranks]
        first: Column = _("index"), list(map(str, rows))
        if self._names:  # Beside many numbers, long names would make all the text small.
            room = max(_ROOM - _width(new), _LEAST_NAME_ROOM)
            first = self._names[0], [shortened(name, room) for name in self._names[1]]
        if _width([*old, *new, *([first] if self._names else [])]) > _ROOM:
            old = []
        lines = self._lines(first, [*old, *new], ())
        headers = (first[0], _("class"), *(header for header, _cells in (*old, *new)))
        in_order = tuple(lines[i] for i in rows.argsort())
        return Table(headers, in_order, 1, 2 + len(old), self._note, [0] if self._names else ())

    def ranked_table(
        self,
        old: Sequence[Column],
        new: Sequence[Column],
        highlighted: Collection[int] = (),
        *,
        voters_only: bool = False,
    ) -> Table:
        """The points, nearest first, or only those of them that vote."""
        ranks = self.voters if voters_only else self.ranks
        old = [self._names, *old] if self._names else old
        columns = [*old, *new]
        lines = self._lines((_("rank"), [str(rank + 1) for rank in ranks]), columns, highlighted)
        for gap in np.flatnonzero(np.diff(ranks) > 1):
            lines.insert(gap + 1, Row((GAP, *[""] * (len(columns) + 1))))
        headers = (_("rank"), _("class"), *(header for header, _cells in columns))
        note, words = "" if voters_only else self._note, [2] if self._names else ()
        return Table(headers, tuple(lines), 1, 2 + len(old), note, words)

    def under_the_query(self, old: Sequence[Column], new: Sequence[Column]) -> Table:
        """As `unsorted_table`, with a first row for the query, whose cell ends each column."""
        table = self.unsorted_table(old, new)
        kept = [*old, *new][2 - len(table.headers) :]
        name = shortened(self.scene.subject_name, NAME_ROOM) if self._names else ""
        query = Row((name, _("query"), *(cells[-1] for _header, cells in kept)), highlighted=True)
        return replace(table, rows=(query, *table.rows))

    @property
    def voters(self) -> Rows:
        """Those of `ranks` that are among the k."""
        return self.ranks[self.ranks < self.vote.k]

    @cached_property
    def _names(self) -> Column | None:
        """A point with no name goes by its index."""
        data, rows = self.scene.data, self.vote.rows[self.ranks].tolist()
        if data.point_names is None:
            return None
        names = [shortened(data.name_of(row), NAME_ROOM) or str(row) for row in rows]
        return shortened(data.name_column, NAME_ROOM), names

    def _lines(
        self, first: Column, columns: Sequence[Column], highlighted: Collection[int]
    ) -> list[Row]:
        lines = []
        for line, (start, rank) in enumerate(zip(first[1], self.ranks.tolist(), strict=False)):
            code = int(self.vote.codes[rank])
            cells = (start, self.class_name(code), *(cells[line] for _header, cells in columns))
            lines.append(Row(cells, code, rank in highlighted))
        return lines

    @property
    def _note(self) -> str:
        shown, total = len(self.ranks), len(self.vote.model.points)
        total -= self.vote.without is not None
        if shown == total:
            return ""
        sentence = (
            _("The {shown} nearest of {total:,} points.")
            if self.ranks[-1] < shown
            else _("Of {total:,} points, the nearest and those near rank k.")
        )
        return sentence.format(shown=shown, total=total)


def _width(columns: Sequence[Column]) -> int:
    return sum(max(len(header), *map(len, cells)) for header, cells in columns)
