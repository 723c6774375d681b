"""The shared options as one value, which opens what they name and notes what it found."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from knn_gui.cli.terminal import note, watched
from knn_gui.core.scaling import Scaling
from knn_gui.files.sources import Opened, holds_images, is_table, open_source
from knn_gui.messages import KnnError, _
from knn_gui.scene import wording
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.scene import Scene
from knn_gui.scene.swamping import scaling_job, swamping_feature

if TYPE_CHECKING:
    from knn_gui.files.tables import ParsedTable, TableFormat


_QUICK_TEST = 100_000_000
"""A test that takes at most this many differences is run unasked, to show what scaling gains."""


@dataclass(frozen=True)
class Choices:
    """What was given on the command line. None was not given."""

    source: str
    second_table: str | None = None
    """A file of test rows or of queries."""
    leave_one_out: bool = False
    folds: int | None = None
    holdout: float | None = None
    seed: int | None = None
    no_shuffle: bool = False
    queries: Sequence[Sequence[float] | Path] | None = None
    k: int | None = None
    metric: str | None = None
    p: float | None = None
    weights: str | None = None
    scaling: str | None = None
    ties: str | None = None
    all_vote: bool = False
    plane: str | None = None
    scene: int | None = None
    label: str | None = None
    features: Sequence[str] | None = None
    merge_case: bool = False
    image: str | None = None
    sheet: str | None = None
    header: bool | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    totals: bool | None = None

    @property
    def typed_queries(self) -> list[Sequence[float]]:
        return [query for query in self.queries or () if not isinstance(query, Path)]

    @property
    def query_files(self) -> list[Path]:
        return [query for query in self.queries or () if isinstance(query, Path)]

    def open(self, *, pictured: bool) -> Opened:
        """The source under these choices. If it is `pictured`, a query may give just the axes."""
        return self.laid_over(self.read(), pictured=pictured)

    def read(self) -> Opened:
        """The source and the features that vote, before the settings and the queries."""
        describes_source = is_table(self.source) or self.second_table is None
        with watched(_("Reading")) as progress:
            opened = open_source(
                self.source,
                scene=1 if self.scene is None else self.scene,
                label=self.label,
                features=self.features,
                format=self._format() if describes_source else None,
                merge_case=self.merge_case,
                image=self.image,
                progress=progress,
            )
        for text in opened.notes:
            note(text)
        if opened.layout or holds_images(self.source):
            _offer_to_merge(opened.scene)
        return opened.overridden(all_vote=self.all_vote or None)

    def laid_over(self, opened: Opened, *, pictured: bool) -> Opened:
        """What `read` gave, with the settings and the queries."""
        if not pictured and not opened.features_named:
            opened = opened.with_scene(_in_query_order(opened.scene))
        typed = self.typed_queries
        if typed and self.query_files:
            raise KnnError(_("--query gives both numbers and files."), _("Give only one."))
        if self.query_files:
            with watched(_("Reading")) as progress:
                opened, notes = opened.with_query_images(self.query_files, progress)
            for text in notes:
                note(text)
        if not pictured:
            _check_whole(typed, opened.scene)
        return opened.overridden(
            queries=typed or None,
            plane=self.plane,
            k=self.k,
            metric=self.metric,
            p=self.p,
            weights=self.weights,
            scaling=self.scaling,
            ties=self.ties,
        )

    def read_second_table(self) -> ParsedTable:
        """The table options describe it too, unless they are for a source of another kind."""
        from knn_gui.files.tables import TableFormat, read_table

        path, format = Path(self.second_table or ""), self._format() or TableFormat()
        if is_table(self.source):
            is_alike = path.suffix.lower() == Path(self.source).suffix.lower()
            format = replace(format, sheet=None) if is_alike else TableFormat()
        with watched(_("Reading")) as progress:
            return read_table(path, format, progress)

    def _format(self) -> TableFormat | None:
        given = self.sheet, self.header, self.separator, self.decimal, self.encoding, self.totals
        if all(choice is None for choice in given):
            return None
        from knn_gui.files.tables import TableFormat

        return TableFormat(*given)


def analysed(scene: Scene) -> Analysis:
    """The scene's analysis, after a note if one feature swamps the rest."""
    analysis = Analysis(scene)
    if len(scene.data) and (fitting := analysis.model.space.note):
        note(fitting)
    if swamping_feature(analysis) is not None:
        tested = len(scene.test_data or scene.data)
        is_quick = analysis.testable_k and tested * scene.data.points.size <= _QUICK_TEST
        rates = analysis.result(scaling_job(analysis)) if is_quick else None
        note(wording.swamping_note(analysis, rates) or "")
        if scene.settings.scaling is Scaling.NONE:
            note(_("To give each a say, add --scaling minmax or --scaling zscore."))
    return analysis


def capped_k(scene: Scene, rows: int) -> int:
    """The scene's own k, after a note if there are fewer training `rows`."""
    if scene.settings.k > rows:
        note(wording.capped_note(scene.settings.k, rows))
    return min(scene.settings.k, rows)


def _check_whole(queries: Sequence[Sequence[float]], scene: Scene) -> None:
    for query in queries:
        if len(query) not in (len(scene.voting), len(scene.data.features)):
            raise scene.incomplete_query(len(query))


def _in_query_order(scene: Scene) -> Scene:
    """A whole query is given in the data's order, so results keep it if the axes were swapped."""
    every = tuple(range(len(scene.data.features)))
    if len(scene.voting) < len(every):
        return scene
    return replace(scene, voting=every, axes=every if scene.hides_nothing else scene.axes)


def _offer_to_merge(scene: Scene) -> None:
    from knn_gui.files.tables import case_variants

    if case_variants(scene.data.names):
        note(_("To make one class of them, add --merge-case."))
