"""The data sets of a scene file, and its other long lists: queries and names."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from knn_gui.core import limits
from knn_gui.core.arrays import Floats
from knn_gui.core.fast.threads import blocks
from knn_gui.core.inputs import label_text
from knn_gui.files.scene_file.fields import BATCH_VALUES, Field
from knn_gui.messages import Progress, _, unwatched
from knn_gui.scene.dataset import Dataset, Marker, PointClass, new_classes
from knn_gui.scene.generated.recipe import CHOICES, Extra, Recipe, Shape
from knn_gui.scene.images.format import LEAST_CONTRAST, ImageFormat, chosen_format
from knn_gui.scene.variables import Variable, features_of

_COLOUR = re.compile("#[0-9a-fA-F]{6}")


def read_dataset(field: Field, progress: Progress) -> Dataset:
    field.allow(
        *("features", "categories", "label_column", "name_column"),
        *("image", "recipe", "classes", "names", "points"),
    )
    features = ["x", "y"]
    if field["features"]:
        features = [name.text() for name in field["features"].items()]
        if not features:
            field["features"].refuse(_("At least one is needed."))
    label_column = field["label_column"].text() if field["label_column"] else "class"
    declared = _classes(field["classes"]) if field["classes"] else None

    rows = field["points"]
    code_of = {point_class.name: code for code, point_class in enumerate(declared or ())}
    points, codes = [np.empty((0, len(features)))], [np.empty(0, np.uint8)]
    for values, labels in _batches(rows, len(features), progress, labelled=True):
        code_of_label = {}
        for label in dict.fromkeys(labels):
            spelling = label if isinstance(label, str) else label_text(float(label))
            name = Field(spelling, rows.place).text()
            if declared is not None and name not in code_of:
                rows.refuse(_("The class “{name}” is not listed.").format(name=name[:40]))
            code_of_label[label] = code_of.setdefault(name, len(code_of))
        with rows.blamed():
            limits.check_class_count(len(code_of))
        points.append(values)
        codes.append(np.fromiter(map(code_of_label.__getitem__, labels), np.uint8, len(labels)))
    with field.blamed():
        data = Dataset.from_codes(
            np.concatenate(points), np.concatenate(codes), list(code_of), features, label_column
        )
    if field["categories"]:
        data = replace(data, categories=_categories(field["categories"], data.features))
    if field["name_column"]:
        data = replace(data, name_column=field["name_column"].text())
    if field["names"]:
        data = replace(data, point_names=np.array(read_names(field["names"], len(data)), object))
    if field["image"]:
        data = replace(data, image=_image(field["image"], data))
    data = data if declared is None else data.with_classes(declared)
    return replace(data, recipe=_recipe(field["recipe"], data)) if field["recipe"] else data


def read_queries(field: Field, width: int) -> Floats:
    batches = _batches(field, width, unwatched, labelled=False) if field else ()
    return np.concatenate([np.empty((0, width)), *(values for values, _labels in batches)])


def read_names(field: Field, count: int) -> list[str]:
    names = field.texts() if field else []
    if field and len(names) != count:
        field.refuse(_("A list of {count} items is needed.").format(count=count))
    return names


def _categories(field: Field, features: tuple[str, ...]) -> tuple[Variable, ...]:
    categories = []
    for entry in field.items():
        entry.allow("name", "first", "values")
        values, first = tuple(entry["values"].texts()), entry["first"].index(len(features))
        entry["values"].check_distinct(values)
        categories.append(category := Variable(entry["name"].text(), first, values))
        if not values or list(features[first:][: category.width]) != category.feature_names:
            entry.refuse(_("Its features must be named for its values, as in Sex=male."))
    field.check_distinct(features_of(categories))
    return tuple(categories)


def _recipe(field: Field, data: Dataset) -> Recipe:
    field.allow(*CHOICES, "names")
    counts: dict[str, Any] = {
        key: field[key].whole() for key in ("size", "classes", "seed", "extra") if field[key]
    }
    with field.blamed():
        recipe = Recipe(
            field["shape"].choice(Shape),
            noise=field["noise"].number() if field["noise"] else Recipe.noise,
            extra_as=field["extra_as"].choice(Extra) if field["extra_as"] else Extra.NOISE,
            **counts,
        )
    if len(data.features) != 2 + recipe.extra or data.categories:
        field.refuse(_("It does not make the features of this data."))
    names = tuple(name.text() if name else None for name in field["names"].exactly(recipe.classes))
    if not set(names) - {None} or not set(names) <= {*data.names, None}:
        field["names"].refuse(_("They must be classes of this data."))
    return replace(recipe, names=names)


def _image(field: Field, data: Dataset) -> ImageFormat:
    field.allow("width", "height", "black", "white", "is_reduced")
    with field.blamed():
        image = chosen_format(data.points, (field["width"].whole(), field["height"].whole()), None)
        assert image is not None
        if field["black"] or field["white"]:
            image = replace(image, black=field["black"].number(), white=field["white"].number())
            limits.check_values(np.array([image.black, image.white]))
    if abs(image.black - image.white) <= LEAST_CONTRAST:
        field.refuse(_("Black and white must differ."))
    return replace(image, is_reduced=bool(field["is_reduced"]) and field["is_reduced"].flag())


def _classes(field: Field) -> list[PointClass]:
    entries = field.items()
    with field.blamed():
        limits.check_class_count(len(entries))
    classes: list[PointClass] = []
    for entry in entries:
        entry.allow("name", "colour", "marker")
        [usual] = new_classes([entry["name"].text()], classes)
        colour = entry["colour"].text() if entry["colour"] else usual.colour
        if not _COLOUR.fullmatch(colour):
            entry["colour"].refuse(_("A colour such as #0072b2 is needed."))
        marker = entry["marker"].choice(Marker) if entry["marker"] else usual.marker
        classes.append(PointClass(usual.name, colour, marker))
    field.check_distinct([point_class.name for point_class in classes])
    return classes


def _batches(
    field: Field, width: int, progress: Progress, *, labelled: bool
) -> Iterator[tuple[Floats, list[str | float]]]:
    """Rows of `width` numbers, and the label that follows each if they are `labelled`."""
    all_rows = field.rows()
    with field.blamed():
        limits.check_shape(len(all_rows), width)
    for batch in blocks(len(all_rows), BATCH_VALUES // width):
        rows = all_rows[batch]
        if not _are_sound(rows, width, labelled):
            row = next(i for i, row in enumerate(rows) if not _are_sound([row], width, labelled))
            sentence = (
                _("One number for each feature ({count}) is needed, then the class.")
                if labelled
                else _("One number for each feature ({count}) is needed.")
            )
            Field(None, f"{field.place}[{batch.start + row}]").refuse(sentence.format(count=width))
        labels = list(map(list.pop, rows)) if labelled else []
        values = np.fromiter(chain.from_iterable(rows), np.float64).reshape(-1, width)
        with field.blamed():
            limits.check_values(values)
        progress(batch.stop / len(all_rows))
        yield values, labels


def _are_sound(rows: list[list[Any]], width: int, labelled: bool) -> bool:
    step = width + 1 if labelled else width
    if set(map(len, rows)) != {step}:
        return False
    cells = list(chain.from_iterable(rows))
    if labelled:
        if not set(map(type, cells[width::step])) <= {str, int, float}:
            return False
        del cells[width::step]
    return set(map(type, cells)) <= {int, float}
