"""The sizes past which the program refuses, before the memory is taken."""

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.messages import KnnError, _

MAX_ROWS = 5_000_000
MAX_FEATURES = 4_096
MAX_CELLS = 200_000_000
MAX_CLASSES = 200
MAX_K = 5_000
MAX_VALUE = 1e25
MAX_FILE_BYTES = 2_000_000_000
MAX_PIXELS = 100_000_000
MAX_IMAGE_PIXELS = 80_000_000
MAX_FRAMES = 500


def check_shape(rows: int, features: int) -> None:
    """Refuse data with too many rows, features or cells."""
    if rows > MAX_ROWS:
        headline = _("There are {count:,} rows, and the limit is {limit:,}.")
        raise KnnError(headline.format(count=rows, limit=MAX_ROWS), _("Use fewer rows."))
    if features > MAX_FEATURES:
        headline = _("There are {count:,} features, and the limit is {limit:,}.")
        raise KnnError(
            headline.format(count=features, limit=MAX_FEATURES), _("Use fewer features.")
        )
    check_cells(rows * features)


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        headline = _("There are {count:,} cells, and the limit is {limit:,}.")
        raise KnnError(
            headline.format(count=count, limit=MAX_CELLS),
            _("Use fewer rows or fewer features."),
        )


def check_class_count(count: int) -> None:
    """Refuse more classes than can be told apart."""
    if count > MAX_CLASSES:
        headline = _("There are {count:,} classes, and the limit is {limit:,}.")
        raise KnnError(
            headline.format(count=count, limit=MAX_CLASSES),
            _("Check that the labels are classes, not ids or measurements."),
        )


def check_values(values: Floats) -> None:
    """Refuse NaN, infinity, and values so large that their distances would overflow."""
    if values.size == 0 or (values.min() >= -MAX_VALUE and values.max() <= MAX_VALUE):
        return
    culprit = values[~(np.abs(values) <= MAX_VALUE)].flat[0]
    if np.isfinite(culprit):
        headline = _("The value {value:g} is beyond the limit of ±{limit:g}.")
        raise KnnError(headline.format(value=culprit, limit=MAX_VALUE), _("Use larger units."))
    raise KnnError(
        _("The value {value} is not a finite number.").format(value=culprit),
        _("Remove it, or give a number in its place."),
    )
