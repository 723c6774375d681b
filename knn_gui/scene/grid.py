"""Decision regions on the pixels of a plot."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.core.fast.regions import RegionMap, classify_grid
from knn_gui.core.model import Model
from knn_gui.core.target import Classes
from knn_gui.messages import Progress
from knn_gui.scene.view import Span


@dataclass(frozen=True)
class Grid:
    """A rectangle in the data's units, cut into pixels."""

    x: Span
    y: Span
    width: int
    height: int
    centres: tuple[tuple[float, ...], tuple[float, ...]] | None = None
    """Of the columns and of the rows, where they are not evenly spaced, as on a log axis."""

    @property
    def xs(self) -> Floats:
        """The centres of the columns."""
        return np.array(self.centres[0]) if self.centres else _centres(self.x, self.width)

    @property
    def ys(self) -> Floats:
        """The centres of the rows, from the bottom up."""
        return np.array(self.centres[1]) if self.centres else _centres(self.y, self.height)

    def coarser(self, factor: int) -> Self:
        centres = self.centres and (self.centres[0][::factor], self.centres[1][::factor])
        width, height = -(-self.width // factor), -(-self.height // factor)
        return replace(self, width=width, height=height, centres=centres)


@dataclass(frozen=True, eq=False)
class Regions:
    """The vote at the centre of every pixel of a grid."""

    grid: Grid
    votes: RegionMap

    @classmethod
    def of(cls, model: Model[Classes], grid: Grid, shares: bool, progress: Progress) -> Self:
        return cls(grid, classify_grid(model, grid.xs, grid.ys, shares=shares, progress=progress))


def _centres(span: Span, count: int) -> Floats:
    return span[0] + (np.arange(count, dtype=np.float64) + 0.5) * ((span[1] - span[0]) / count)
