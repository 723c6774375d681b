"""Following the slow parts of an export, which come up one by one as it is drawn."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

from knn_gui.messages import Progress, unwatched
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.generated.true_error import own_truth_job, true_error_job
from knn_gui.scene.jobs import Job, Result
from knn_gui.scene.scene import Layer

_SHARE_OF_A_JOB = 0.4
"""How many jobs a page needs is not known, so each takes this much of what the page has left."""


class JobRunner:
    """Progress that only ever rises, over any number of pages and jobs."""

    def __init__(self, progress: Progress = unwatched) -> None:
        self._progress = progress
        self._start, self._done, self._page_end = 0.0, 0.0, 0.3
        self._tests: dict[tuple[str, Hashable], Any] = {}

    def turn_to(self, page: int, pages: int) -> None:
        """Start on a page, counted from 0."""
        if page == 0:
            self._start = self._done
        share = (1 - self._start) / pages
        self._done = max(self._done, self._start + page * share)
        self._page_end = self._start + (page + 1) * share
        self._progress(self._done)

    def check(self, fraction: float = 0.0) -> None:
        """Give a cancel its chance, and leave the progress where it stands."""
        self._progress(self._done)

    def test_together(self, analyses: Sequence[Analysis]) -> None:
        """If scenes differ only in k, test them with one search for all."""
        first = analyses[0]
        if not first.testable_k or len({replace(a.scene.settings, k=1) for a in analyses}) > 1:
            return
        if first.scene.shows(Layer.TRUTH):
            ks = sorted({each.model.k for each in analyses})
            true = self.result(first, true_error_job(first, "true errors", ks))
            for each in analyses:
                own = own_truth_job(each)
                self._tests[own.name, own.inputs] = true.at(each.model.k)
        ks = [min(each.scene.settings.k, first.testable_k) for each in analyses]
        whole = self.result(first, first.evaluation_job("tests", ks, keep_predictions=True))
        for analysis, k in zip(analyses, ks, strict=True):
            job = analysis.test_job()
            self._tests[job.name, job.inputs] = whole.at(k)

    def result(self, analysis: Analysis, job: Job[Result]) -> Result:
        if (job.name, job.inputs) in self._tests:
            analysis.memo.keep(job, self._tests[job.name, job.inputs])
        start, share = self._done, (self._page_end - self._done) * _SHARE_OF_A_JOB
        if not analysis.memo.has(job):
            self._progress(start)
            self._done += share
        return analysis.result(job, lambda fraction: self._progress(start + share * fraction))
