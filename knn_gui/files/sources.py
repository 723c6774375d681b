"""Opening whatever a user names: a table, images, a scene file, `sample:NAME` or `lesson:NAME`."""

from __future__ import annotations

import os
import warnings
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike

from knn_gui.core.arrays import Floats
from knn_gui.files.disk import PathLike, fingerprint
from knn_gui.files.samples import SAMPLES
from knn_gui.files.scene_file import read_lesson, read_title
from knn_gui.files.source_kinds import (
    SAMPLE_PREFIX,
    holds_images,
    images_like,
    is_shipped,
    is_table,
)
from knn_gui.messages import KnnError, Progress, _, listed, shortened, unwatched
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.edits import hold_out, merge_classes, set_test_data, set_voting, with_features
from knn_gui.scene.generated.recipe import recipe_choices
from knn_gui.scene.generated.scenes import known_recipe, resampled
from knn_gui.scene.images.format import ImageSize, checked_sides
from knn_gui.scene.planes.features import clearest_axes
from knn_gui.scene.scene import Lesson, Scene, in_language
from knn_gui.scene.variables import features_of
from knn_gui.teaching.lessons import lesson_files

# The table reader is imported where it is used, so that the window starts without it.
if TYPE_CHECKING:
    from knn_gui.files.tables import ColumnLayout, ParsedTable, Roles, TableFormat

ColumnKey = str | int
"""A column's name, or failing that its number, counted from 1."""


@dataclass(frozen=True)
class Opened:
    """The scenes of a source, and what is known about where they came from."""

    lesson: Lesson
    path: Path | None
    """Where Save may write: set only for a user's own scene file."""
    name: str
    notes: tuple[str, ...] = ()
    skipped_rows: int = 0
    index: int = 0
    """The scene to start at, counted from 0."""
    file: Path | None = None
    """The file that was read, which no output may overwrite."""
    fingerprint: str | None = None
    """Of what `path` held, by which Save can tell that something else has changed it."""
    layout: ColumnLayout | None = None
    """The columns of a table, for a file of test rows or queries to follow."""
    format: TableFormat | None = None
    """What the user said about how the table is written."""
    features_named: bool = False
    """Whether the user listed the features that vote, and so gives a query in that order."""

    @property
    def scene(self) -> Scene:
        return self.lesson.scenes[self.index]

    @property
    def inputs(self) -> tuple[Path, ...]:
        """The files that were read."""
        return tuple(filter(None, [self.file, self.format.labels if self.format else None]))

    def with_scene(self, scene: Scene) -> Self:
        scenes = list(self.lesson.scenes)
        scenes[self.index] = scene
        return replace(self, lesson=replace(self.lesson, scenes=tuple(scenes)))

    def with_query_images(
        self, paths: Sequence[Path], progress: Progress = unwatched
    ) -> tuple[Self, list[str]]:
        """With those as the queries, and what there is to say about them."""
        rows, notes = [], list[str]()
        for path in paths:
            if (images := images_like(path, self.scene, progress)) is None:
                raise KnnError(
                    _("{name} holds no images.").format(name=path.name),
                    _("Give PNG, JPEG, GIF, BMP, TIFF, WebP or PGM files, or text of 0s and 1s."),
                )
            rows.append(images.rows)
            notes += images.notes
        return self.with_scene(self.scene.overridden(queries=np.vstack(rows))), notes

    def overridden(
        self, *, all_vote: bool | None = None, queries: ArrayLike | None = None, **settings: Any
    ) -> Self:
        """With a user's explicit choices laid over the scene. See `Scene.overridden`."""
        scene = self.scene
        if all_vote and self.features_named:
            raise KnnError(
                _("--features and --all-vote both say which features vote."), _("Give only one.")
            )
        width = len(scene.data.features)
        if all_vote is not None:
            scene = set_voting(scene, range(width) if all_vote else scene.axes or scene.voting)
        scene = scene.overridden(queries=queries, **settings)
        # A scene takes a value for every feature in the data's own order, not in the user's.
        is_whole = queries is not None and np.size(queries) == scene.queries.size
        is_by_place = is_whole and not (hasattr(queries, "columns") or scene.data.categories)
        if self.features_named and is_by_place and len(scene.voting) == width:
            scene = replace(scene, queries=scene.filled_in(scene.queries, scene.voting))
        return self.with_scene(scene)


def load(
    source: PathLike,
    *,
    scene: int = 1,
    queries: ArrayLike | PathLike | None = None,
    label: ColumnKey | None = None,
    features: Sequence[ColumnKey] | None = None,
    labels: PathLike | None = None,
    names: ColumnKey | None = None,
    categories: bool = False,
    test_column: ColumnKey | None = None,
    all_vote: bool | None = None,
    merge_case: bool = False,
    image: ImageSize | None = None,
    sheet: str | None = None,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    totals: bool | None = None,
    **settings: Any,
) -> Scene:
    """Read one scene. What is left out is guessed, or for a scene file is as it was saved.

    It warns if another column was nearly as likely to be the label.

    Args:
        source: A table, a folder or zip of images, a scene file, "sample:NAME" or "lesson:NAME".
        scene: Which scene of a lesson, counted from 1. The default is 1.
        queries: Shape (queries, values). Each gives every feature, those that vote, or the two that
            are shown. Where rows are images, also an image file, or a folder or zip of them.
        label: The column of classes, by its name or its number from 1.
        features: The columns that vote. By default every feature of a table does.
        labels: A second file, with the class of each row.
        names: The column that names the points, or "none".
        categories: Let columns of text with few values vote too.
        test_column: A column that marks rows as training or test. The latter are held out.
        all_vote: True lets every feature vote, and False only the two that are shown.
        merge_case: Join classes whose names differ only in letter case.
        image: Show rows as images of this size, "28x28" or (28, 28), or with False do not. Image
            files are brought to that size.
        sheet: The sheet of a workbook, the table in a zip, or the array of features.
        header: Whether the first row names the columns.
        separator: What stands between the cells of a text file, such as ";" or "tab".
        decimal: "point" or "comma".
        encoding: Of a text file, such as "gbk".
        totals: Whether rows that could be totals are, and so are left out.
        **settings: `k`, `metric`, `p`, `weights`, `scaling` and `ties`, as for `KNNClassifier`, and
            `plane` and `compare`, as for `Scene.overridden`.

    >>> load("sample:iris", k=7)
    <Scene: 150 points, 4 features, 3 classes, 0 queries, k=7>
    """
    from knn_gui.files.tables import TableFormat
    from knn_gui.files.tables.notes import rivals_note

    labels_file = None if labels is None else Path(labels)
    opened = open_source(
        source,
        scene=scene,
        label=label,
        features=features,
        names=names,
        categories=categories,
        test_column=test_column,
        format=TableFormat(sheet, header, separator, decimal, encoding, totals, labels_file),
        merge_case=merge_case,
        image=image,
    )
    if opened.layout and (roles := opened.layout.roles).rivals:
        warning = _("The label was taken to be {label}. {rivals} To settle it, give label=.")
        rivals = rivals_note(opened.layout.names, roles)
        warnings.warn(
            warning.format(label=shortened(opened.scene.data.label_column), rivals=rivals),
            stacklevel=2,
        )
    if isinstance(queries, str | os.PathLike):
        opened, queries = opened.with_query_images([Path(queries)])[0], None
    return opened.overridden(all_vote=all_vote, queries=queries, **settings).scene


def open_source(
    source: PathLike,
    *,
    scene: int = 1,
    label: ColumnKey | None = None,
    features: Sequence[ColumnKey] | None = None,
    names: ColumnKey | None = None,
    categories: bool = False,
    test_column: ColumnKey | None = None,
    format: TableFormat | None = None,
    merge_case: bool = False,
    image: ImageSize | None = None,
    generate: str | None = None,
    progress: Progress = unwatched,
) -> Opened:
    """Read a source, and start at its `scene`, counted from 1.

    The `features` named all vote. With none named, every feature of a table or a sample votes,
    and a stored scene keeps its own choice. `generate` changes the recipe of generated data.
    """
    if isinstance(features, str):
        features = [features]
    columns = None if features is None else [str(feature) for feature in features]
    label, names, test = (None if key is None else str(key) for key in (label, names, test_column))
    if features is not None and categories:
        raise KnnError(
            _("--features and --categories both say which features vote."), _("Give only one.")
        )
    if is_table(source):
        from knn_gui.files.tables import TableFormat, choose_roles, read_table

        table = read_table(source, format or TableFormat(), progress)
        roles = choose_roles(table, label, columns, names=names, test=test, categories=categories)
        opened = from_table(table, roles, Path(source).name)
        opened = replace(opened, file=Path(source).absolute(), format=format)
    elif holds_images(source):
        opened = _open_images(Path(source), image, format.encoding if format else None, progress)
        format = format and replace(format, encoding=None)
    else:
        opened = _open_stored(source, progress)
    opened = _starting_at(opened, scene)
    if generate is not None:
        recipe = known_recipe(opened.scene).changed(**recipe_choices(generate))
        opened = opened.with_scene(resampled(opened.scene, recipe))
    if opened.layout is None:
        _refuse_table_options(opened, label, format, bool(names or test or categories))
        if columns is not None:
            opened = replace(opened.with_scene(_voting(opened.scene, columns)), features_named=True)
    opened = (
        opened.with_scene(opened.scene.overridden(image=image)) if image is not None else opened
    )
    return _with_case_merged(opened) if merge_case else opened


def from_table(table: ParsedTable, roles: Roles, name: str) -> Opened:
    """The scene of a table that has been read. Its rows without a label become queries."""
    from knn_gui.files.tables import extract

    imported = extract(table, roles)
    data, held = imported.data.with_image(None), imported.held_out
    scene = replace(_scene_of(data, imported.queries), query_names=imported.query_names)
    if held is not None:
        scene = hold_out(replace(scene, axes=clearest_axes(data.subset(~held))), held)
    lesson = Lesson((scene,))
    return Opened(lesson, None, name, imported.notes, imported.skipped_rows, layout=imported.layout)


def case_merges(data: Dataset) -> dict[str, str]:
    """For each label that differs from a commoner one only by case, that one."""
    from knn_gui.files.tables import case_variants

    return case_variants(data.names[code] for code in (-data.counts).argsort(kind="stable"))


def lesson_names() -> list[str]:
    """The lessons that come with the program, in teaching order."""
    return list(lesson_files())


def lesson_title(name: str) -> str:
    """In the language in use."""
    return in_language(read_title(lesson_files()[name])) or name


def _open_stored(source: PathLike, progress: Progress) -> Opened:
    if not is_shipped(source):
        path = Path(source).absolute()
        # Taken first, so that a change in mid-read shows as a change.
        seen = fingerprint(path, progress)
        return Opened(read_lesson(source, progress), path, path.name, file=path, fingerprint=seen)
    name = str(source).partition(":")[2]
    if str(source).startswith(SAMPLE_PREFIX):
        _check_name(name, list(SAMPLES), _("There is no sample “{name}”."))
        sample = SAMPLES[name]
        return Opened(Lesson((sample.scene(),)), None, sample.title)
    _check_name(name, lesson_names(), _("There is no lesson “{name}”."))
    lesson = read_lesson(lesson_files()[name], progress)
    return Opened(lesson, None, in_language(lesson.title) or name)


def _check_name(name: str, names: Sequence[str], headline: str) -> None:
    if name not in names:
        remedy = _("Choose one of: {choices}.").format(choices=listed(names))
        raise KnnError(headline.format(name=name), remedy)


def _open_images(
    path: Path, image: ImageSize | None, encoding: str | None, progress: Progress
) -> Opened:
    from knn_gui.files.images.reading import read_images

    size = None if image is None else checked_sides(image)
    imported = read_images(path, size, encoding, progress)
    scene = _scene_of(imported.data, imported.queries)
    scene = set_test_data(scene, imported.test_data) if imported.test_data else scene
    path = path.absolute()
    return Opened(Lesson((scene,)), None, path.resolve().name, imported.notes, file=path)


def _scene_of(data: Dataset, queries: Floats) -> Scene:
    return replace(Scene.of(data), queries=queries, active=0 if len(queries) else None)


def _starting_at(opened: Opened, number: int) -> Opened:
    count = len(opened.lesson.scenes)
    if number not in range(1, count + 1):
        headline = _("{name} has no scene {number}.").format(name=opened.name, number=number)
        remedy = _("Choose one from 1 to {count}.") if count > 1 else _("It has only one scene.")
        raise KnnError(headline, remedy.format(count=count))
    return replace(opened, index=int(number) - 1)


def _refuse_table_options(
    opened: Opened, label: str | None, format: TableFormat | None, has_roles: bool
) -> None:
    # A sample stands for a table, so its one label column may be named.
    data = opened.scene.data
    its_own = () if opened.file else (data.label_column, str(len(data.features) + 1))
    if (label is not None and label not in its_own) or (format and format.labels):
        raise KnnError(
            _("The classes of {name} are already settled.").format(name=opened.name),
            _("Leave out --label and --labels, which are for tables."),
        )
    if has_roles:
        raise KnnError(
            _("{name} is not a table.").format(name=opened.name),
            _("Leave out --names, --categories and --test-column."),
        )
    if format is not None and any(choice is not None for choice in astuple(format)):
        raise KnnError(
            _("{name} is not a table.").format(name=opened.name),
            _("Leave out --sheet, --header, --separator, --decimal, --encoding and --totals."),
        )


def _voting(scene: Scene, columns: Sequence[str]) -> Scene:
    """The scene in which `columns` vote, in their order."""
    from knn_gui.files.tables import ParsedTable, TableFormat
    from knn_gui.files.tables.roles import find_column

    variables = scene.data.variables
    heading = ParsedTable(tuple(each.name for each in variables), (), np.arange(0), TableFormat())
    voting = features_of(variables[find_column(heading, column)] for column in columns)
    if not voting or len(set(voting)) < len(voting):
        raise KnnError(
            _("A feature is given twice.") if voting else _("No feature is given."),
            _("Name each column once in --features."),
        )
    axes = set_voting(scene, voting).axes
    if len(scene.data.numeric(voting)) <= 2 or not set(axes) <= set(voting):
        axes = clearest_axes(scene.data, voting)
    return with_features(scene, voting, axes)


def _with_case_merged(opened: Opened) -> Opened:
    variants = case_merges(opened.scene.data)
    if not variants:
        return opened
    note = _("Merged labels that differ only by case: {merges}.").format(
        merges=listed(f"{name} → {spelling}" for name, spelling in variants.items())
    )
    # A table's last note said that they count as separate classes.
    notes = (*opened.notes[:-1], note)
    return replace(opened.with_scene(merge_classes(opened.scene, variants)), notes=notes)
