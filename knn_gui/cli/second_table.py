"""Test rows and queries from a second table, which needs only the features that vote."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from knn_gui.cli.choices import Choices
from knn_gui.cli.terminal import note
from knn_gui.core.arrays import Flags, Floats
from knn_gui.files.sources import Opened
from knn_gui.files.tables import ColumnLayout, Roles, case_variants, extract_like, extract_queries
from knn_gui.messages import KnnError, _
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.edits import merge_classes, set_test_data
from knn_gui.scene.scene import Scene


def read_queries(choices: Choices, opened: Opened) -> tuple[Floats, Flags]:
    """A row for each in the file, on the features that vote, and which rows can be used."""
    with _naming(choices):
        rows = extract_queries(choices.read_second_table(), *_pattern(opened))
    _note_all(choices, rows.notes)
    return rows.points, rows.usable


def with_test_rows(choices: Choices, opened: Opened) -> tuple[Scene, int]:
    """The scene, tested on the file, and how many of the file's rows were skipped."""
    with _naming(choices):
        imported = extract_like(choices.read_second_table(), *_pattern(opened))
    _note_all(choices, imported.notes)
    scene, rows = opened.scene, imported.data
    points = scene.filled_in(rows.points, scene.voting)
    tested = set_test_data(scene, replace(rows, points=points, features=scene.data.features))
    if choices.merge_case:
        tested = merge_classes(tested, case_variants([*scene.data.names, *rows.names]))
    return tested, imported.skipped_rows + len(imported.queries)


def _pattern(opened: Opened) -> tuple[Dataset, ColumnLayout]:
    """The features to look for, and where they stand in the source."""
    data, voting = opened.scene.data, opened.scene.voting
    wanted = replace(
        data,
        points=np.empty((0, len(voting))),
        codes=data.codes[:0],
        features=tuple(data.features[feature] for feature in voting),
    )
    as_exported = ColumnLayout(
        (*data.features, data.label_column), Roles(len(data.features), voting), True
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
