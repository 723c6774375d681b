"""A folder or zip of images as labelled points, with an account of what was made of it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from knn_gui.core import limits
from knn_gui.core.arrays import Floats
from knn_gui.files.disk import IMAGE_SUFFIXES
from knn_gui.files.entries import Entry, entries_of
from knn_gui.files.images import classes, decoding, pixels
from knn_gui.files.images.pixels import ImageFile, Size
from knn_gui.files.tables.excerpts import listed_names
from knn_gui.files.tables.matching import unseen_notes
from knn_gui.files.tables.notes import case_notes
from knn_gui.messages import N_, KnnError, Progress, _, ngettext, part_of, shortened, unwatched
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.images.drawing import Handwriting
from knn_gui.scene.images.format import ImageFormat

_HOW_TO_SORT = N_(
    "Give each class a folder, or start each name with the class and _, as in 3_12.png."
)


@dataclass(frozen=True, eq=False)
class ImportedImages:
    data: Dataset
    test_data: Dataset | None
    queries: Floats
    """The images that have no class."""
    notes: tuple[str, ...]


def read_images(
    path: Path,
    size: Size | None = None,
    encoding: str | None = None,
    progress: Progress = unwatched,
) -> ImportedImages:
    """`size` is the one to bring them to, and `encoding` that of a zip's names."""
    with _files_in(path, encoding, part_of(progress, 0, 2)) as (training, test, passed_over):
        labels = classes.classes_of([file.entry.parts for file in training])
        _check_classes(path, labels)
        known = set(filter(None, labels))
        test_labels = classes.classes_of([file.entry.parts for file in test], known)
        converting = part_of(progress, 1, 2)
        image = pixels.common_format(training, size, converting)

        def rows_of(files: Sequence[ImageFile]) -> Floats:
            return pixels.rows_of(files, image, converting)

        data = _dataset(rows_of(_labelled(training, labels)), labels, image.feature_names)
        tested = _dataset(rows_of(_labelled(test, test_labels)), test_labels, data.features)
        every = zip([*training, *test], [*labels, *test_labels], strict=True)
        unlabelled = [file for file, label in every if label is None]
        queries = rows_of(unlabelled)
    notes = [_summary(len(data), len(data.classes), image), *_resizing(training + test, image)]
    if len(tested):
        note = _("The test is the folder {folder}, with {count:,} more.")
        folder = classes.shared_folder([file.entry.parts for file in test])
        notes.append(note.format(count=len(tested), folder=shortened("/".join(folder), 60)))
    if unlabelled:
        note = ngettext(
            "{count:,} image has no class, and can serve as a query: {names}.",
            "{count:,} images have no class, and can serve as queries: {names}.",
            len(unlabelled),
        )
        notes.append(note.format(count=len(unlabelled), names=_names(unlabelled)))
    notes += [*passed_over, *unseen_notes(tested, data), *case_notes(data.names)]
    return ImportedImages(replace(data, image=image), tested or None, queries, tuple(notes))


@dataclass(frozen=True, eq=False)
class MatchedImages:
    """Images to test on or to classify, in the format of the training data."""

    rows: Floats
    names: list[str]
    labels: list[str | None]
    notes: tuple[str, ...]

    def as_test(self, data: Dataset) -> tuple[Dataset, tuple[str, ...]]:
        """Those that have a class, and all that there is to say."""
        if not set(self.labels) & set(data.names):
            raise KnnError(_("No image has a class of the training data."), _(_HOW_TO_SORT))
        has_class = np.array([label is not None for label in self.labels])
        tested = _dataset(self.rows[has_class], self.labels, data.features)
        left = [name for name, label in zip(self.names, self.labels, strict=True) if not label]
        notes = (*self.notes, *_passed_over(left), *unseen_notes(tested, data))
        return replace(tested, label_column=data.label_column), notes


def read_like(path: Path, data: Dataset, progress: Progress = unwatched) -> MatchedImages:
    """One image, or a folder or zip of them. Of one that has a test folder, only that."""
    if (image := data.image) is None:
        raise KnnError(
            _("{name} holds images, but the training rows are not shown as images.").format(
                name=path.name
            ),
            _("Give their size with --image."),
        )
    hand = Handwriting.of(data.points, image)
    with _files_in(path, None, part_of(progress, 0, 2)) as (training, test, notes):
        files = test or training
        rows = pixels.rows_of(files, image, part_of(progress, 1, 2))
        is_flipped, drawn = hand is not None and pixels.are_negatives(rows, hand), []
        rows = image.black + image.white - rows if is_flipped else rows
        if hand and not image.is_reduced:
            for index, file in enumerate(files):
                progress(0.5)
                if file.kept is None and (row := pixels.as_drawing(file, hand)) is not None:
                    rows[index] = row
                    drawn.append(file)
    if is_flipped and len(drawn) < len(files):
        notes.append(_("Light and dark were swapped, to match the training images."))
    notes += _resizing(list(set(files) - set(drawn)), image)
    if drawn:
        note = _("Centred, scaled and thickened as a drawing is: {names}.")
        notes.append(note.format(names=_names(drawn)))
    # The folder that was named may be that of a class.
    names = [(path.absolute().name, *file.entry.parts) for file in files]
    labels = classes.classes_of(names, data.names)
    return MatchedImages(rows, [file.entry.name for file in files], labels, tuple(notes))


@contextmanager
def _files_in(
    path: Path, encoding: str | None, progress: Progress
) -> Iterator[tuple[list[ImageFile], list[ImageFile], list[str]]]:
    """The images for training, those for a test, and a note on any other files."""
    with entries_of(path, encoding, progress) as entries, decoding.quietly():
        images = [entry for entry in entries if entry.suffix in IMAGE_SUFFIXES]
        files = _surveyed(images or [each for each in entries if each.suffix == ".txt"], progress)
        if not files:
            raise KnnError(
                _("{name} holds no images.").format(name=path.absolute().name),
                _("Give PNG, JPEG, GIF, BMP, TIFF, WebP or PGM files, or text of 0s and 1s."),
            )
        parts = classes.split([file.entry.parts for file in files])
        training, test = ([files[index] for index in part] for part in parts)
        used = {file.entry.parts for file in training + test}
        yield training, test, _passed_over([e.name for e in entries if e.parts not in used])


def _surveyed(entries: Sequence[Entry], progress: Progress) -> list[ImageFile]:
    files, cells = [], 0
    for index, entry in enumerate(entries):
        progress(index / len(entries))
        if file := ImageFile.of(entry):
            files.append(file)
            cells += 0 if file.kept is None else file.size[0] * file.size[1]
            limits.check_shape(len(files), cells // len(files))
    return files


def _check_classes(path: Path, labels: Sequence[str | None]) -> None:
    found = set(filter(None, labels))
    if len(found) < 2:
        headline = (
            _("All the images in {name} are of one class, “{label}”.")
            if found
            else _("Nothing says which classes the images in {name} have.")
        )
        name = path.absolute().name
        raise KnnError(headline.format(name=name, label="".join(found)), _(_HOW_TO_SORT))
    try:
        limits.check_class_count(len(found))
    except KnnError as error:
        raise KnnError(error.headline, _(_HOW_TO_SORT)) from None


def _labelled(files: Sequence[ImageFile], labels: Sequence[str | None]) -> list[ImageFile]:
    return [file for file, label in zip(files, labels, strict=True) if label]


def _dataset(rows: Floats, labels: Sequence[str | None], features: Sequence[str]) -> Dataset:
    code_of: dict[str, int] = {}
    codes = [code_of.setdefault(label, len(code_of)) for label in labels if label]
    return Dataset.from_codes(rows, np.array(codes, np.intp), list(code_of), features)


def _summary(count: int, class_count: int, image: ImageFormat) -> str:
    sentence = (
        _("{count:,} images in {classes} classes, as {size} pixels in grey.")
        if image.channels == 1
        else _("{count:,} images in {classes} classes, as {size} pixels in colour.")
    )
    return sentence.format(count=count, classes=class_count, size=image)


def _resizing(files: Sequence[ImageFile], image: ImageFormat) -> list[str]:
    count = sum(file.size != (image.width, image.height) for file in files)
    note = ngettext(
        "{count:,} image was resized to {size}.", "{count:,} images were resized to {size}.", count
    )
    return [note.format(count=count, size=image)] if count else []


def _passed_over(names: Sequence[str]) -> list[str]:
    return [_("Passed over: {names}.").format(names=listed_names(names))] if names else []


def _names(files: Sequence[ImageFile]) -> str:
    return listed_names([file.entry.name for file in files])
