"""What the names of files and folders say: which are the test, and each one's class."""

import re
from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import NamedTuple

from knn_gui.files.part_names import TESTS, TRAINING

Name = tuple[str, ...]
"""The folders that a file is in, and then its own name."""

_BEFORE_A_NUMBER, _BEFORE_ANY = re.compile(r"(.+?)_\d"), re.compile(r"(.+?)_")


class Split(NamedTuple):
    """Indexes of files."""

    training: list[int]
    test: list[int]


def split(names: Sequence[Name]) -> Split:
    """A training and a test folder side by side. Without those, all files are for training."""
    folders = [folder or "" for folder in _own_folders(names)]
    distinct = list(dict.fromkeys(folders))
    training = [folder for folder in distinct if TRAINING.search(folder)]
    for pattern in TESTS:
        test = [each for each in distinct if pattern.search(each) and each not in training]
        if len(training) == len(test) == 1:
            return Split(
                *([i for i, each in enumerate(folders) if each == own] for own in training + test)
            )
    return Split(list(range(len(names))), [])


def classes_of(names: Sequence[Name], known: Collection[str] = ()) -> list[str | None]:
    """The class of each file, or None. A test's files may be sorted by the `known` classes.

    Where files lie in several folders, those are the classes. Otherwise each name starts with one.

    >>> classes_of([("pets", "cat", "a.png"), ("pets", "dog", "b.png"), ("pets", "IMG_1.png")])
    ['cat', 'dog', None]
    >>> classes_of([("3_12.txt",), ("sea_lion_2.png",), ("a_b.png",), ("mine.png",)])
    ['3', 'sea_lion', 'a', None]
    """
    folders, starts = _own_folders(names), [_start_of(name[-1]) for name in names]
    sorts = set(folders) - {None}
    if sorts.isdisjoint(known):
        # A test may have only one class, or have folders that mean something else.
        for folder in set(shared_folder(names)[-1:]).intersection(known):
            return [folder] * len(names)
        if len(sorts) < 2 or not set(starts).isdisjoint(known):
            return starts
    return [
        folder or (start if start in sorts else None)
        for folder, start in zip(folders, starts, strict=True)
    ]


def _start_of(file: str) -> str | None:
    found = _BEFORE_A_NUMBER.match(file) or _BEFORE_ANY.match(file)
    return (found[1].strip() or None) if found else None


def shared_folder(names: Sequence[Name]) -> Name:
    """The deepest that holds all the files."""
    levels = zip(*{name[:-1] for name in names}, strict=False)
    return tuple(level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels))


def _own_folders(names: Sequence[Name]) -> list[str | None]:
    """For each file, the folder that it has just below the shared one."""
    depth = len(shared_folder(names))
    return [name[depth] if len(name) > depth + 1 else None for name in names]
