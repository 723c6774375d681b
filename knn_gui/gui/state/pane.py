"""One picture in the window, which owns its results, so that panes never cancel each other."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from knn_gui.core.arrays import Floats
from knn_gui.core.fast import regions
from knn_gui.figures import stamps
from knn_gui.figures.picture import Picture
from knn_gui.figures.regions import image as region_image
from knn_gui.figures.theme import Theme
from knn_gui.gui.state.scheduler import Scheduler
from knn_gui.messages import N_, Progress
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.jobs import Job, Memo, Policy, Result
from knn_gui.scene.scene import Scene

_SMALL_ROWS, _SMALL_CELLS = 20_000, 150_000
"""Jobs on more rows or values than this never try to fit in a frame."""


def _load_kernels(on_cut: bool, progress: Progress) -> bool:
    region_image.warm_up(progress)
    regions.warm_up(progress, on_cut)
    stamps.warm_up(progress)
    return True


LOADING = Policy(N_("Decision regions are coming…"))
_KERNELS = Job("kernels", "once", partial(_load_kernels, False), LOADING)
_CUT_KERNELS = Job("cut kernels", "once", partial(_load_kernels, True), LOADING)
_SHARED = Memo()
"""The results that belong to the whole program."""
_NOTHING = Picture(Analysis(Scene.blank()))


def _is_small(*tables: Floats) -> bool:
    rows = sum(map(len, tables))
    return rows <= _SMALL_ROWS and rows * tables[0].shape[1] <= _SMALL_CELLS


class Pane:
    def __init__(self, scheduler: Scheduler) -> None:
        self.results = Memo()
        self._fetched: set[str] = set()
        self._scheduler = scheduler
        self.picture = _NOTHING

    def close(self) -> None:
        """Let go of all that it showed, which may be large."""
        if self.picture is not _NOTHING:
            self.picture = _NOTHING
            self.forget()
            self.results.clear()

    def show(self, scene: Scene, theme: Theme) -> None:
        self.picture = Picture(Analysis(scene, self.results), theme, self.fetch)
        if not _is_small(scene.data.points):
            self._scheduler.hurry()
            self.fetch(self.picture.analysis.index_job())

    @property
    def is_small(self) -> bool:
        """Whether jobs on this scene may fit in a frame."""
        scene = self.picture.scene
        tested = [scene.test_data.points] if scene.test_data else []
        return _is_small(scene.data.points, scene.queries, *tested)

    def fetch(self, job: Job[Result], /) -> Result | None:
        self._fetched.add(job.name)
        if job.policy.needs_kernels and not self.load_kernels():
            return None
        return self._scheduler.fetch(self.results, job, small=self.is_small)

    def begin(self, job: Job[Any]) -> None:
        if self.is_small and (not job.policy.needs_kernels or _SHARED.has(self._kernels)):
            self._scheduler.begin(self.results, job)

    def is_stopped(self, job: Job[Any]) -> bool:
        return self._scheduler.is_stopped(self.results, job)

    def forget(self) -> None:
        self._scheduler.forget(self.results)

    @contextmanager
    def noting(self, names: set[str]) -> Iterator[None]:
        """Add to `names` those of the jobs that are fetched meanwhile."""
        self._fetched.clear()
        yield
        names |= self._fetched

    def arrivals(self, names: set[str]) -> int:
        """A count that rises whenever what was drawn from jobs of these names goes stale."""
        return _SHARED.arrivals.total() + sum(self.results.arrivals[name] for name in names)

    def load_kernels(self) -> bool:
        """Start to load what draws the regions, and say whether that is done."""
        return bool(self._scheduler.fetch(_SHARED, self._kernels))

    @property
    def _kernels(self) -> Job[bool]:
        return _CUT_KERNELS if regions.needs_cut(self.picture.analysis.model) else _KERNELS
