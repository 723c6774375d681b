"""All that a layer needs to know in order to draw."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from knn_gui.core.arrays import Codes, Floats
from knn_gui.figures.pen import Pen
from knn_gui.figures.theme import LIGHT, Theme
from knn_gui.messages import Progress, unwatched
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.explain import Step, current_step, is_decided
from knn_gui.scene.jobs import Fetch, Job, Result
from knn_gui.scene.scene import Scene

_QUERY_LANE = 0.7
_CLASS_LANES = (0.3, -0.7)


@dataclass(frozen=True)
class Picture:
    """An analysed scene in a theme."""

    analysis: Analysis
    theme: Theme = LIGHT
    source: Fetch | None = None
    """Where slow results come from. With None, each is worked out on the spot."""
    progress: Progress = unwatched
    """Called now and then while it is drawn, so that a vast export can be cancelled."""

    @property
    def scene(self) -> Scene:
        return self.analysis.scene

    @cached_property
    def fills(self) -> list[str]:
        return self.theme.fills(self.scene.data)

    @cached_property
    def strokes(self) -> list[str]:
        return self.theme.strokes(self.scene.data)

    @cached_property
    def is_decided(self) -> bool:
        """Whether what gives the answer away may be drawn."""
        return is_decided(self.analysis)

    @cached_property
    def unfinished_step(self) -> Step | None:
        """The step of an explanation that is drawn in place of the vote."""
        return None if self.is_decided or self.scene.concealed else current_step(self.analysis)

    def fetch(self, job: Job[Result]) -> Result | None:
        return self.source(job) if self.source else self.analysis.result(job)

    def places(self, rows: Floats, codes: Codes | None = None) -> Floats:
        """Where points (with `codes`) or queries (without) are drawn, in the data's units.

        A strip gives each class a lane of its own, so that none hides another.
        """
        axes = self.scene.axes
        if len(axes) == 2:
            return rows if axes == (0, 1) and rows.shape[1] == 2 else rows[:, axes]
        if codes is None:
            lanes = np.full(len(rows), _QUERY_LANE)
        else:
            lanes = np.linspace(*_CLASS_LANES, len(self.scene.data.classes) + 2)[1:-1][codes]
        return np.column_stack([rows[:, axes[0]], lanes])


Painter = Callable[[Pen, Picture], None]
"""A layer: it draws its part of the picture, if the scene shows that part."""
