"""Which test the options ask for, and a second source's rows: to test on, or to classify."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from knn_gui.cli.choices import Choices
from knn_gui.cli.terminal import note, watched
from knn_gui.core.arrays import Flags, Floats
from knn_gui.core.splits import Method, Plan
from knn_gui.files.source_kinds import images_like
from knn_gui.files.sources import Opened
from knn_gui.files.tables import ColumnLayout, Roles, case_variants, extract_like, extract_queries
from knn_gui.messages import KnnError, _, listed
from knn_gui.scene import wording
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.edits import merge_classes, set_plan, set_test_data
from knn_gui.scene.scene import Scene
from knn_gui.scene.variables import laid_out

if TYPE_CHECKING:
    from knn_gui.files.images.reading import MatchedImages


class Queries(NamedTuple):
    places: Floats
    """On the features that vote."""
    usable: Flags
    files: Sequence[str] = ()
    """The names of the image files that they are from."""
    names: Sequence[str] = ()
    name_column: str = "name"
    words: Mapping[str, Sequence[str]] | None = None
    """The cells of each category, if they are from a table."""

    def name(self, line: int) -> str:
        return self.names[line] if line < len(self.names) else ""


def chosen_method(choices: Choices, truth: bool = False) -> dict[str, Any]:
    """The changes to a scene's plan; none if no test is named."""
    plans: dict[str, dict[str, Any]] = {"--truth": {}} if truth else {}
    if choices.leave_one_out:
        plans["--leave-one-out"] = {"method": Method.LEAVE_ONE_OUT}
    if choices.second_table is not None:
        plans["--test"] = {"method": Method.FILE}
    elif choices.test_labels is not None:
        raise KnnError(_("--test-labels has no rows to go with."), _("Give them with --test."))
    if choices.test_column is not None:
        plans["--test-column"] = {}  # The reader has held its rows out.
    if choices.folds is not None:
        plans["--folds"] = {"method": Method.FOLDS, "folds": choices.folds}
    if choices.holdout is not None:
        plans["--holdout"] = {"method": Method.HOLDOUT, "fraction": choices.holdout}
    if len(plans) > 1:
        headline = _("These are different tests: {options}.").format(options=listed(plans))
        raise KnnError(headline, _("Give only one."))
    return next(iter(plans.values()), {})


def planned(choices: Choices, opened: Opened, method: dict[str, Any]) -> tuple[Scene, int]:
    """The scene under the test that was chosen, and how many rows of a test file were skipped."""
    if choices.test_column is not None and (choices.seed is not None or choices.no_shuffle):
        raise KnnError(_("--test-column draws no rows."), _("Leave out --seed and --no-shuffle."))
    scene = set_plan(opened.scene, **method)
    scene = set_plan(scene, **chosen_order(scene.plan, choices.seed, choices.no_shuffle))
    if choices.second_table is None:
        return scene, 0
    return with_test_rows(choices, opened)


def chosen_order(plan: Plan, seed: int | None, no_shuffle: bool) -> dict[str, Any]:
    """The changes to how a plan draws its rows."""
    if seed is None and not no_shuffle:
        return {}
    if seed is not None and no_shuffle:
        raise KnnError(
            _("--seed shuffles the rows, and --no-shuffle does not."), _("Give only one.")
        )
    if plan.method not in (Method.FOLDS, Method.HOLDOUT):
        raise KnnError(
            _("{option} does not apply to this test ({method}), which draws no rows.").format(
                option="--no-shuffle" if no_shuffle else "--seed", method=wording.plan_phrase(plan)
            ),
            _("Leave it out, or test with --folds or --holdout."),
        )
    return {"shuffle": False} if no_shuffle else {"shuffle": True, "seed": seed}


def read_queries(choices: Choices, opened: Opened) -> Queries:
    """A query for each row of a table, or for each image."""
    if images := _second_images(choices, opened):
        _note_all(choices, images.notes)
        places = opened.scene.voting_part(images.rows)
        return Queries(places, np.ones(len(places), bool), images.names)
    with _naming(choices):
        rows = extract_queries(choices.read_second_table(), *_pattern(opened))
    _note_all(choices, rows.notes)
    return Queries(rows.points, rows.usable, (), rows.names, rows.name_column, rows.words)


def with_test_rows(choices: Choices, opened: Opened) -> tuple[Scene, int]:
    """The scene, tested on the file, and how many of the file's rows were skipped."""
    scene = opened.scene
    if images := _second_images(choices, opened):
        with _naming(choices):
            rows, notes = images.as_test(scene.data)
        skipped = len(images.rows) - len(rows)
    else:
        with _naming(choices):
            imported = extract_like(choices.read_second_table(), *_pattern(opened))
        rows, notes = imported.data, imported.notes
        points = scene.filled_in(rows.points, scene.voting)
        rows = replace(rows, points=points).with_variables(scene.data.variables)
        skipped = imported.skipped_rows + len(imported.queries)
    _note_all(choices, notes)
    tested = set_test_data(scene, rows)
    if choices.merge_case:
        tested = merge_classes(tested, case_variants([*scene.data.names, *rows.names]))
    return tested, skipped


def _second_images(choices: Choices, opened: Opened) -> "MatchedImages | None":
    with _naming(choices), watched(_("Reading")) as progress:
        return images_like(Path(choices.second_table or ""), opened.scene, progress)


def _pattern(opened: Opened) -> tuple[Dataset, ColumnLayout]:
    """The features to look for, and where they stand in the source."""
    data, voting = opened.scene.data, opened.scene.voting_variables
    wanted = replace(data.subset(np.arange(0)), image=None)
    wanted = replace(wanted, points=wanted.points[:, opened.scene.voting])
    wanted = wanted.with_variables(laid_out((each.name, each.values) for each in voting))
    columns = {variable: column for column, variable in enumerate(data.variables)}
    as_exported = ColumnLayout(
        (*(variable.name for variable in columns), data.label_column),
        Roles(len(columns), tuple(columns[variable] for variable in voting)),
        True,
    )
    return wanted, opened.layout or as_exported


@contextmanager
def _naming(choices: Choices) -> Iterator[None]:
    """With two files in play, a message must say which it is about."""
    try:
        yield
    except KnnError as error:
        if str(choices.second_table) in error.headline:
            raise
        raise KnnError(_about(choices, error.headline), error.remedy) from None


def _note_all(choices: Choices, notes: Iterable[str]) -> None:
    for text in notes:
        note(_about(choices, text))


def _about(choices: Choices, text: str) -> str:
    return _("{file}: {message}").format(file=choices.second_table, message=text)
