"""The shared options as one value, which opens what they name and notes what it found."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from knn_gui.cli.terminal import note, watched
from knn_gui.core.scaling import Scaling
from knn_gui.files.source_kinds import holds_images, is_table
from knn_gui.files.sources import Opened, open_source
from knn_gui.messages import KnnError, _
from knn_gui.scene import wording
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.queries import incomplete_query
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
    test_labels: str | None = None
    test_column: str | None = None
    leave_one_out: bool = False
    folds: int | None = None
    holdout: float | None = None
    seed: int | None = None
    no_shuffle: bool = False
    queries: Sequence[Sequence[float | str] | Path] | None = None
    k: int | None = None
    metric: str | None = None
    p: float | None = None
    weights: str | None = None
    scaling: str | None = None
    ties: str | None = None
    all_vote: bool = False
    plane: str | None = None
    compare: str | None = None
    scene: int | None = None
    generate: str | None = None
    label: str | None = None
    features: Sequence[str] | None = None
    categories: bool = False
    labels: str | None = None
    names: str | None = None
    merge_case: bool = False
    image: str | None = None
    sheet: str | None = None
    header: bool | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    totals: bool | None = None

    @property
    def typed_queries(self) -> list[Sequence[float | str]]:
        return [query for query in self.queries or () if not isinstance(query, Path)]

    @property
    def query_files(self) -> list[Path]:
        return [query for query in self.queries or () if isinstance(query, Path)]

    @property
    def inputs(self) -> list[str | Path | None]:
        """All the files that are read, which no output may replace."""
        return [self.source, self.second_table, self.labels, self.test_labels, *self.query_files]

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
                names=self.names,
                categories=self.categories,
                test_column=self.test_column,
                format=self._format(self.labels) if describes_source or self.labels else None,
                merge_case=self.merge_case,
                image=self.image,
                generate=self.generate,
                progress=progress,
            )
        for text in opened.notes:
            note(text)
        if opened.layout or holds_images(self.source):
            for offer in _offers(opened, self):
                note(offer)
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
        _check_typed(typed, opened.scene, pictured)
        return opened.overridden(
            queries=typed or None,
            plane=self.plane,
            compare=self.compare,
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

        path, format = Path(self.second_table or ""), self._format(None) or TableFormat()
        if is_table(self.source):
            is_alike = path.suffix.lower() == Path(self.source).suffix.lower()
            format = replace(format, sheet=None) if is_alike else TableFormat()
        if self.test_labels is not None:
            format = replace(format, labels=Path(self.test_labels))
        with watched(_("Reading")) as progress:
            return read_table(path, format, progress, for_test=True)

    def _format(self, labels: str | None) -> TableFormat | None:
        given = self.sheet, self.header, self.separator, self.decimal, self.encoding, self.totals
        if all(choice is None for choice in (*given, labels)):
            return None
        from knn_gui.files.tables import TableFormat

        return TableFormat(*given, None if labels is None else Path(labels))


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


def _check_typed(queries: Sequence[Sequence[float | str]], scene: Scene, pictured: bool) -> None:
    counts = len(scene.voting_variables), len(scene.data.variables)
    for query in queries:
        if not scene.data.categories and isinstance(query[0], str):
            raise KnnError(
                _("“{text}” is not a query.").format(text=",".join(map(str, query))),
                _("Give numbers with commas between them, such as --query 1.1,0.3."),
            )
        if not pictured and len(query) not in counts:
            raise incomplete_query(scene, len(query))


def _in_query_order(scene: Scene) -> Scene:
    """A whole query is given in the data's order, so results keep it if the axes were swapped."""
    every = tuple(range(len(scene.data.features)))
    if len(scene.voting) < len(every):
        return scene
    return replace(scene, voting=every, axes=every if scene.hides_nothing else scene.axes)


def _offers(opened: Opened, choices: Choices) -> Iterator[str]:
    """The options that act on the reader's notes, as the links in the window's banner do."""
    from knn_gui.files.tables import case_variants

    if case_variants(opened.scene.data.names):
        yield _("To make one class of them, add --merge-case.")
    if (layout := opened.layout) is None:
        return
    if layout.roles.rivals:
        yield _("To choose the label, add --label.")
    if layout.spare_categories and choices.features is None:
        yield _("To let the categories vote, add --categories.")
    if layout.spare_marker is not None and choices.second_table is None:
        offer = _("To test on the rows that it marks, evaluate with --test-column {name}.")
        yield offer.format(name=shlex.quote(layout.names[layout.spare_marker]))
