"""Which steps a vote takes, and which of them a scene shows."""

import math
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from knn_gui.core.settings import Scaling, Weights
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.explain import choosing, counting, measuring
from knn_gui.scene.explain.working import Content, Working
from knn_gui.scene.table import Table

_ONE_BY_ONE_UP_TO = 7
_FIRST_FEW = 3
"""Of a larger k this many votes are counted singly, and then the rest at once."""


class Kind(Enum):
    SCALE = auto()
    SUBTRACT = auto()
    POWER = auto()
    COMBINE = auto()
    ROOT = auto()
    SORT = auto()
    TAKE = auto()
    WEIGH = auto()
    COUNT = auto()
    DECIDE = auto()


_CONTENTS = {
    Kind.SCALE: measuring.scale,
    Kind.SUBTRACT: measuring.subtract,
    Kind.POWER: measuring.raise_to_power,
    Kind.COMBINE: measuring.combine,
    Kind.ROOT: measuring.take_root,
    Kind.SORT: choosing.sort,
    Kind.TAKE: choosing.take,
    Kind.WEIGH: counting.weigh,
    Kind.DECIDE: counting.decide,
}


@dataclass(frozen=True, eq=False)
class Step:
    """One step. Its words and numbers are worked out when they are first asked for."""

    kind: Kind
    working: Working
    index: int
    """Its place among the steps, counted from 0."""
    counted: range = range(0)
    """The neighbours whose votes it counts."""

    @property
    def title(self) -> str:
        return self._content.title

    @property
    def sentence(self) -> str:
        return self._content.sentence

    @property
    def code(self) -> str:
        """NumPy that follows on from the steps before, given `X`, `labels`, `query` and `k`.

        `X` holds the training rows, on the features that vote.
        """
        return self._content.code

    @property
    def table(self) -> Table:
        return self._content.table

    @property
    def tags(self) -> dict[int, str]:
        """The step's numbers in short, to stand beside the points, by rank from 0."""
        working = self.working
        if self.kind is Kind.COUNT:
            return counting.count_tags(working, self.counted)
        if self.kind in (Kind.SORT, Kind.TAKE, Kind.DECIDE):
            return {}
        ranks = working.voters if self.kind is Kind.WEIGH else working.ranks
        first = self.table.first_new
        lines = [row.cells for row in self.table.rows if row.code is not None]
        if self.kind is not Kind.WEIGH:
            by_row = {cells[0]: cells for cells in lines}
            lines = [by_row[str(row)] for row in working.vote.rows[ranks]]
        if len(lines[0]) - first > 2:
            return {}
        tags = (
            cells[first] if len(cells) == first + 1 else f"({', '.join(cells[first:])})"
            for cells in lines
        )
        return dict(zip(ranks.tolist(), tags, strict=True))

    @cached_property
    def _content(self) -> Content:
        if self.kind is Kind.COUNT:
            return counting.count(self.working, self.counted)
        return _CONTENTS[self.kind](self.working)


def explain(analysis: Analysis) -> tuple[Step, ...]:
    """The steps of the vote on show, or none if there is no vote."""
    vote, settings = analysis.vote, analysis.scene.settings
    if vote is None:
        return ()
    kinds = [
        *[Kind.SCALE] * (settings.scaling is not Scaling.NONE),
        *(Kind.SUBTRACT, Kind.POWER, Kind.COMBINE),
        *[Kind.ROOT] * (settings.power not in (1, math.inf)),
        *(Kind.SORT, Kind.TAKE),
        *[Kind.WEIGH] * (settings.weights is Weights.DISTANCE),
    ]
    singly = vote.k if vote.k <= _ONE_BY_ONE_UP_TO else _FIRST_FEW
    rounds = [range(rank, rank + 1) for rank in range(singly)] + [range(singly, vote.k)]
    working = Working(analysis.scene, vote)
    steps = [Step(kind, working, index) for index, kind in enumerate(kinds)]
    for counted in filter(None, rounds):
        steps.append(Step(Kind.COUNT, working, len(steps), counted))
    return (*steps, Step(Kind.DECIDE, working, len(steps)))


def current_step(analysis: Analysis) -> Step | None:
    """The step that the scene shows. One past the end, as after a fall in k, is the last."""
    index = analysis.scene.step
    if index is None or not (steps := explain(analysis)):
        return None
    return steps[min(max(index, 0), len(steps) - 1)]


def is_decided(analysis: Analysis) -> bool:
    """Whether the answer may be shown: it is not concealed, nor still being worked out."""
    step = current_step(analysis)
    return not analysis.scene.concealed and (step is None or step.kind is Kind.DECIDE)
