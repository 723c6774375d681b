"""The classifier for Python users: checked inputs, and labels of their own type."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knn_gui.core.arrays import Codes, Floats, frozen
from knn_gui.core.fast.regions import Cut, classify_grid
from knn_gui.core.inputs import as_points, check_label_count, encode_labels
from knn_gui.core.limits import MAX_PIXELS, check_values
from knn_gui.core.model import Model
from knn_gui.core.neighbours import Neighbours
from knn_gui.core.settings import Settings, check_k_fits
from knn_gui.core.target import Classes
from knn_gui.messages import KnnError, _


class KNNClassifier:
    """Classifies a point by a vote among its k nearest training points.

    Among equally near points the earlier row comes first, and exactly k points vote.

    Args:
        k: How many neighbours vote. It is 5, or the number of rows if that is less. A given k above
            the rows is refused.
        metric: "euclidean" (the default), "manhattan", "chebyshev", "minkowski", "cosine" or
            "mahalanobis". The last needs two more rows than features.
        p: The power of Minkowski distance, from 1 to 10, by default 3. It implies that metric.
        weights: "uniform" (the default), or "distance" for 1/d. Then any at distance 0 vote alone.
        scaling: "none" (the default), "minmax" or "zscore", fitted on the training rows.
        ties: "nearest" (the default) or "lowest". A tied vote goes to the tied class with the
            nearest point, or to the first in sorted order.

    >>> X, y = [[1.0, 2.0], [1.2, 0.1], [0.1, 1.4], [0.3, 3.5]], ["A", "A", "B", "B"]
    >>> KNNClassifier(k=3).fit(X, y).predict([[1.1, 0.3]]).tolist()
    ['A']
    """

    classes_: NDArray[Any]
    """The sorted classes, shape (classes,), once fitted."""

    def __init__(
        self,
        k: int | None = None,
        *,
        metric: str | None = None,
        p: float | None = None,
        weights: str | None = None,
        scaling: str | None = None,
        ties: str | None = None,
    ) -> None:
        self._settings = Settings().overridden(
            k=k, metric=metric, p=p, weights=weights, scaling=scaling, ties=ties
        )
        self._k_is_given = k is not None
        self._model: Model[Classes] | None = None
        self._columns: list[object] = []

    def __repr__(self) -> str:
        chosen = vars(self._settings).items()
        shown = (
            f"{name}={str(value)!r}" if isinstance(value, str) else f"{name}={value}"
            for name, value in chosen
            if name == "k" or value != getattr(Settings, name)
        )
        return f"KNNClassifier({', '.join(shown)})"

    @property
    def model(self) -> Model[Classes]:
        """The fitted model, whose classes are indexes into `classes_`."""
        if self._model is None:
            raise KnnError(_("The classifier has no points yet."), _("Call fit first."))
        return self._model

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Remember a copy of the training rows, and return the classifier.

        Args:
            X: Shape (rows, features). A data frame's queries are later matched by column name.
            y: Shape (rows,). Labels of any one type.

        >>> KNNClassifier().fit([[0], [1], [5]], ["b", "a", "b"]).classes_.tolist()
        ['a', 'b']
        """
        points = as_points(X)
        classes, codes = encode_labels(y)
        check_label_count(len(points), len(codes))
        if not len(points):
            raise KnnError(_("There are no points to learn from."), _("Give at least one row."))
        if self._k_is_given:
            check_k_fits(self._settings.k, len(points))
        self._model = Model(frozen(points), Classes(frozen(codes), len(classes)), self._settings)
        self.classes_, self._columns = classes, _column_names(X)
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The winning label for each query, shape (queries,).

        Args:
            X: Shape (queries, features).

        >>> KNNClassifier(k=1).fit([[0], [5]], ["A", "B"]).predict([[1], [4]]).tolist()
        ['A', 'B']
        """
        winners: Codes = self.model.predict(self._queries(X))
        return self.classes_[winners]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Each class's share of the vote, shape (queries, classes), in the order of `classes_`.

        Args:
            X: Shape (queries, features).

        >>> KNNClassifier(k=4).fit([[0], [1], [2], [3]], list("AAAB")).predict_proba([[0]]).tolist()
        [[0.75, 0.25]]
        """
        queries = self._queries(X)
        shares = np.empty((len(queries), len(self.classes_)))

        def keep(part: slice, neighbours: Neighbours) -> None:
            shares[part] = self.model.target.tally(neighbours, self._settings).shares

        self.model.index.for_each(queries, self.model.k, keep)
        return shares

    def kneighbors(self, X: ArrayLike) -> Neighbours:
        """The distances and the rows of the neighbours, nearest first, each shaped (queries, k).

        Args:
            X: Shape (queries, features).

        >>> KNNClassifier(k=2).fit([[0], [5], [9]], list("ABB")).kneighbors([[4]])
        Neighbours(distances=array([[1., 4.]]), rows=array([[1, 0]]))
        """
        return self.model.index.neighbours(self._queries(X), self.model.k)

    def regions(
        self, xs: ArrayLike, ys: ArrayLike, plane: Sequence[ArrayLike] | None = None
    ) -> Codes:
        """What `predict` gives on a grid, as indexes into `classes_`, shaped (len(ys), len(xs)).

        Args:
            xs: Shape (columns,). Ascending values: of the first of two features, or along `across`.
            ys: Shape (lines,). The same for the second feature, or along `up`.
            plane: (origin, across, up), each shaped (features,). The pixel (x, y) is then the row
                `origin + x * across + y * up`. It is needed unless there are two features.

        >>> model = KNNClassifier(k=1).fit([[0, 0, 0], [3, 0, 4]], ["A", "B"])
        >>> model.regions([0, 1, 2], [0, 1], plane=([0, 0, 3], [1, 0, 0], [0, 0, -1])).tolist()
        [[0, 1, 1], [0, 0, 1]]
        """
        features = self.model.points.shape[1]
        if plane is None and features != 2:
            raise KnnError(
                _("Regions need two features, not {count}.").format(count=features),
                _("Give plane=(origin, across, up), or fit the classifier on two columns."),
            )
        cut = None if plane is None else self._cut(plane)
        across, up = _as_axis(xs), _as_axis(ys)
        if len(across) * len(up) > MAX_PIXELS:
            headline = _("The grid has {count:,} pixels, and the limit is {limit:,}.")
            raise KnnError(
                headline.format(count=len(across) * len(up), limit=MAX_PIXELS),
                _("Use fewer values on each axis."),
            )
        if cut is not None and len(across) and len(up):
            check_values(cut.corners(across, up))
        return classify_grid(self.model, across, up, cut).winners

    def _cut(self, plane: Sequence[ArrayLike]) -> Cut:
        parts = [self._queries(part) for part in plane] if np.iterable(plane) else []
        if [len(part) for part in parts] != [1, 1, 1]:
            raise KnnError(
                _("A plane is three rows: an origin and two directions."),
                _("Give plane=(origin, across, up), each with a value for every feature."),
            )
        return Cut(*np.vstack(parts))

    def _queries(self, X: Any) -> Floats:
        """Checked queries. Where both they and the training data name their columns, names rule."""
        queries = as_points(X, self.model.points.shape[1])
        is_one_row_of_a_frame = hasattr(X, "to_frame") and queries.shape[1] > 1
        names = _column_names(X.to_frame().T if is_one_row_of_a_frame else X)
        if not names or not self._columns or names == self._columns:
            return queries
        if set(names) == set(self._columns) and len(set(names)) == len(names):
            return queries.take([names.index(name) for name in self._columns], axis=1)
        # pandas numbers the columns of a frame that was given no names.
        if list(range(len(names))) in (names, self._columns):
            return queries
        headline = _("The columns are {given}, but the training data has {expected}.")
        raise KnnError(
            headline.format(given=names, expected=self._columns),
            _("Use the same column names, or pass a plain array."),
        )


def _column_names(X: Any) -> list[object]:
    """The columns of a data frame; none for anything else."""
    return list(getattr(X, "columns", ()))


def _as_axis(values: ArrayLike) -> Floats:
    column = as_points(values)
    if column.shape[1] != 1 or (column[1:] < column[:-1]).any():
        raise KnnError(
            _("An axis of the grid is not a list of ascending numbers."),
            _("Make each axis with numpy.linspace, from low to high."),
        )
    return column.ravel()
