"""What an explanation is: a list of steps, each with its words, its table and its marks."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from knn_gui.core.arrays import Flags, Rows
from knn_gui.scene.table import Table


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
    index: int = 0
    """Its place in the explanation, counted from 0."""


PendingStep = Callable[[], Step]


@dataclass(frozen=True)
class Explanation:
    """Each step is worked out when it is asked for, since a frame shows only one."""

    pending: list[PendingStep]

    def __len__(self) -> int:
        return len(self.pending)

    def __getitem__(self, index: int) -> Step:
        return replace(self.pending[index](), index=range(len(self))[index])

    def __iter__(self) -> Iterator[Step]:
        return map(self.__getitem__, range(len(self)))
