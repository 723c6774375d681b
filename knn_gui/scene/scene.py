"""The Scene: everything that a picture, a vote and a saved file are made from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from knn_gui.core.arrays import Flags, Floats, frozen
from knn_gui.core.inputs import check_label_count, encode_labels, label_text
from knn_gui.core.settings import Settings, check_k_fits, choice
from knn_gui.core.splits import Method, Plan, held_out_rows, training_rows
from knn_gui.messages import KnnError, _, language
from knn_gui.scene.comparison import MAX_PANES, Comparison
from knn_gui.scene.dataset import Dataset, same_fields
from knn_gui.scene.frames import points_and_variables
from knn_gui.scene.images.format import ImageSize, as_rows
from knn_gui.scene.k_scale import KAxis
from knn_gui.scene.planes import Basis, PlaneKind
from knn_gui.scene.planes.features import Pair, clearest_axes
from knn_gui.scene.queries import given_values
from knn_gui.scene.variables import Variable
from knn_gui.scene.view import View


class Layer(StrEnum):
    """The parts of a picture that can be switched off and on."""

    REGIONS = "regions"
    SHADING = "shading"
    VORONOI = "voronoi"
    GRID = "grid"
    POINTS = "points"
    ERRORS = "errors"
    NEIGHBOURHOOD = "neighbourhood"
    NEIGHBOURS = "neighbours"
    RANKS = "ranks"
    NAMES = "names"
    QUERIES = "queries"
    VERDICT = "verdict"
    LEGEND = "legend"
    CURVE = "curve"
    DISTANCES = "distances"
    TRUTH = "truth"


DEFAULT_LAYERS = frozenset(Layer) - {
    Layer.SHADING,
    Layer.VORONOI,
    Layer.GRID,
    Layer.ERRORS,
    Layer.CURVE,
    Layer.DISTANCES,
    Layer.TRUTH,
}
_TELLTALE_LAYERS = frozenset(Layer) - {
    Layer.GRID,
    Layer.POINTS,
    Layer.NAMES,
    Layer.QUERIES,
    Layer.LEGEND,
}

Wording = Mapping[str, str]
"""One text in several languages, by language code."""


def in_language(wording: Wording) -> str:
    """The text in the language in use, or failing that in any."""
    return wording.get(language()) or next(filter(None, wording.values()), "")


@dataclass(frozen=True, eq=False)
class Scene:
    """Data, settings, queries and view, as one frozen value. An edit makes a new Scene.

    Make one with `load` or `from_arrays`, and vary it with `overridden`.

    >>> scene = Scene.from_arrays([(0, 0), (1, 1), (1, 2)], ["A", "B", "B"])
    >>> scene.data.points.shape, scene.data.names, scene.queries.shape
    ((3, 2), ('A', 'B'), (0, 2))
    """

    data: Dataset
    """Its `points` have the shape (rows, features), and its `codes` (rows,) index its `names`."""
    voting: tuple[int, ...]
    """The features that distance is measured on. One or two numbers alone are also the axes."""
    axes: tuple[int, ...]
    """The numbers along x and y, on a pair's plane. One makes a strip. None vote if it is empty."""
    queries: Floats
    """Shape (queries, features)."""
    active: int | None = None
    """The query whose vote is shown."""
    examined: int | None = None
    """A point classified as the test does it, in place of the active query. Test rows go last."""
    settings: Settings = field(default_factory=Settings)
    """k, the metric, the weights and the scaling."""
    plan: Plan = field(default_factory=Plan)
    """How the error rate is tested."""
    test_data: Dataset | None = None
    """The rows of a test file, with the features and classes of `data`."""
    view: View | None = None
    """None fits the view to the points and queries."""
    layers: frozenset[Layer] = DEFAULT_LAYERS
    """What is drawn."""
    step: int | None = None
    """The step of the explanation that is shown, counted from 0."""
    concealed: bool = False
    """Ask first: hide all that gives the answer away."""
    caption: Wording = field(default_factory=dict)
    """The text under the picture, by language."""
    plane: PlaneKind | None = None
    """The user's choice, where more than two features vote. None takes the one that shows more."""
    basis: Basis | None = None
    """That plane's directions, which hold through edits. None fits them to the scene as it is."""
    query_names: tuple[str, ...] = ()
    """Of the first queries. An empty one is no name."""
    other_panes: tuple[Settings, ...] = ()
    """The settings of the pictures that stand beside the one of `settings`."""
    pane: int = 0
    """Where that one stands among them."""
    fold: int | None = None
    """Under folds, the one that is shown as a hold-out, counted from 0."""
    ghosts: int = 0
    """Of generated data: how many earlier samples show their boundaries."""
    k_axis: KAxis = field(default_factory=KAxis)
    """Of the error curve."""

    def __post_init__(self) -> None:
        frozen(self.queries)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scene) and same_fields(self, other)

    @classmethod
    def of(cls, data: Dataset, *, all_vote: bool = True) -> Self:
        """A scene of bare data, in which every feature votes, or else the two that are shown."""
        axes = clearest_axes(data)
        voting = tuple(range(len(data.features))) if all_vote or not axes else axes
        return cls(data, voting, axes, np.empty((0, len(data.features))))

    @classmethod
    def blank(cls) -> Self:
        """An empty canvas, with two classes to paint in."""
        data = Dataset.from_codes(np.empty((0, 2)), np.empty(0, np.uint8), ["A", "B"])
        return replace(cls.of(data), view=View((0.0, 10.0), (0.0, 8.0)))

    @classmethod
    def from_arrays(
        cls,
        X: ArrayLike,
        y: ArrayLike,
        *,
        queries: ArrayLike | None = None,
        features: Sequence[str] | None = None,
        names: Sequence[object] | None = None,
        all_vote: bool = True,
        image: ImageSize | None = None,
        **settings: Any,
    ) -> Self:
        """A scene of labelled points.

        Args:
            X: Shape (rows, features), or images of shape (rows, height, width), with a last axis
                of 3 if they are in colour. A data frame's columns of text are categories.
            y: Shape (rows,). The labels, which become text.
            queries: Shape (queries, values). As for `overridden`.
            features: A name for each column. A data frame brings its own.
            names: Shape (rows,). A name for each point.
            all_vote: With False, only the two features that are shown vote.
            image: As for `overridden`. By default rows are images if they plainly hold pixels.
            **settings: `plane` and the classifier's settings, as for `overridden`.

        >>> Scene.from_arrays([(0, 0), (1, 1)], ["A", "B"], k=1, queries=[(0.2, 0.1)])
        <Scene: 2 points, 2 features, 2 classes, 1 queries, k=1>
        """
        rows, size = as_rows(X)
        points, variables = points_and_variables(rows, features)
        classes, codes = encode_labels(y)
        check_label_count(len(points), len(codes))
        data = Dataset.from_codes(points, codes, list(map(label_text, classes)))
        data = data.with_variables(variables)
        if names is not None:
            data = replace(data, point_names=np.array(list(map(label_text, names)), object))
        data = data.with_image(size if image is None else image)
        return cls.of(data, all_vote=all_vote).overridden(queries=queries, **settings)

    def overridden(
        self,
        *,
        queries: ArrayLike | None = None,
        plane: str | None = None,
        image: ImageSize | None = None,
        compare: str | Mapping[str, Iterable[Any]] | None = None,
        **settings: Any,
    ) -> Self:
        """A new scene with other queries, plane or settings. What is left out stays as it is.

        Args:
            queries: Shape (queries, values). Each gives every feature, those that vote, or the two
                that are shown. Given the two, the others follow them as they do in the data, by
                least squares, and the picture opens on that pair. Images may keep their shape.
                A category is one value, such as "male".
            plane: "pair", "components", or "close-up" of the last query. The last two need more
                than two features to vote.
            image: Show rows as images of this size, "28x28" or (28, 28). With False, do not.
            compare: Two to four panes side by side, which differ in one of "k", "metric",
                "weights" and "scaling". Such as {"k": [1, 15]} or "k=1,15".
            **settings: `k`, `metric`, `p`, `weights`, `scaling` and `ties`, as for `KNNClassifier`.

        >>> Scene.from_arrays([(0, 0), (1, 1)], ["A", "B"]).overridden(k=2, queries=[(0, 1)])
        <Scene: 2 points, 2 features, 2 classes, 1 queries, k=2>
        """
        scene = replace(self, settings=self.settings.overridden(**settings))
        if settings.get("k") is not None:
            check_k_fits(scene.settings.k, self.voter_count)
        if compare is not None:
            scene = scene.comparing(Comparison.of(compare, MAX_PANES))
        scene.check_size()
        if image is not None:
            scene = replace(scene, data=scene.data.with_image(image))
        if scene.settings.scaling is not self.settings.scaling:
            scene = replace(scene, basis=None, view=None)
        if queries is not None:
            scene = scene._with_queries(queries)
        if plane is None:
            return scene
        return scene.on_plane(choice(PlaneKind, "plane", plane, PlaneKind.PAIR))

    @property
    def panes(self) -> tuple[Settings, ...]:
        """The settings of each picture, from the left."""
        return *self.other_panes[: self.pane], self.settings, *self.other_panes[self.pane :]

    def with_panes(self, panes: Sequence[Settings], chosen: int = 0) -> Self:
        """They share all else, the plane and the view too."""
        others = (*panes[:chosen], *panes[chosen + 1 :])
        return replace(self, settings=panes[chosen], other_panes=others, pane=chosen)

    def comparing(self, comparison: Comparison) -> Self:
        """With a pane for each value. A view can be true to only one scaling, which is the last."""
        setting, values = comparison.setting, comparison.values
        if setting == "k":
            check_k_fits(max(values), self.voter_count)
        panes = [replace(self.settings, **{setting: value}) for value in values]
        if setting == "scaling":
            return replace(self.with_panes(panes, len(panes) - 1), basis=None, view=None)
        return self.with_panes(panes)

    def on_plane(self, kind: PlaneKind) -> Self:
        """The scene on a plane that is fitted anew, or a refusal that says what it lacks."""
        if self.hides_nothing and kind is PlaneKind.PAIR:
            return self
        if lack := self.lacks_for(kind):
            raise KnnError(_("The plane {plane} cannot be shown.").format(plane=kind), lack)
        return replace(self, plane=kind, basis=None, view=None)

    def lacks_for(self, kind: PlaneKind) -> str | None:
        """Why a kind of plane cannot be chosen, if it cannot."""
        if self.hides_nothing:
            return _("It needs more than two features to vote.")
        if not self.axes or (kind is not PlaneKind.PAIR and len(self.spanned) <= 2):
            return _("Planes span only numbers, and too few of those vote.")
        if kind is PlaneKind.CLOSE_UP and self.subject is None:
            return _("It needs a query.")
        if kind is PlaneKind.CLOSE_UP and np.count_nonzero(self.data.counts) < 2:
            return _("It needs points of two classes.")
        return None

    def check_size(self) -> None:
        """Refuse a metric that the rows which vote are too few for."""
        for settings in self.panes:
            settings.metric.space.check_size(self.voter_count, len(self.voting))

    @property
    def subject(self) -> Floats | None:
        """The row whose vote is on show: the examined point's, or else the active query."""
        if self.examined is None:
            return None if self.active is None else self.queries[self.active]
        return self.labelled(self.examined)[0]

    def labelled(self, row: int) -> tuple[Floats, int]:
        """A point and its class. Test rows go last."""
        data, row = self._table_of(row)
        return data.points[row], int(data.codes[row])

    def _table_of(self, row: int) -> tuple[Dataset, int]:
        if self.test_data and row >= len(self.data):
            return self.test_data, row - len(self.data)
        return self.data, row

    @property
    def first_tested(self) -> int:
        """What makes the rows of a test's result into those that `labelled` takes."""
        return 0 if self.test_data is None else len(self.data)

    def voting_part(self, rows: Floats) -> Floats:
        """Whole rows, on the features that vote."""
        if self.voting == tuple(range(rows.shape[1])):
            return rows
        return frozen(np.ascontiguousarray(rows[:, self.voting]))

    @property
    def hides_nothing(self) -> bool:
        """Whether the axes are the features that vote, so that there is no plane to choose."""
        return self.voting == self.axes

    @property
    def is_cut(self) -> bool:
        """Whether the picture is one plane of many, which has a `basis`."""
        return bool(self.axes) and not self.hides_nothing

    @property
    def spanned(self) -> tuple[int, ...]:
        """The features that vote and are numbers. Categories are the same all over a plane."""
        return self.data.numeric(self.voting)

    @property
    def voting_variables(self) -> tuple[Variable, ...]:
        return self.data.variables_of(self.voting)

    @property
    def has_names(self) -> bool:
        tables = [data for data in (self.data, self.test_data) if data is not None]
        return any(self.query_names) or any(data.point_names is not None for data in tables)

    def query_name(self, index: int) -> str:
        return self.query_names[index] if index < len(self.query_names) else ""

    @property
    def all_query_names(self) -> list[str]:
        return list(map(self.query_name, range(len(self.queries))))

    @property
    def subject_name(self) -> str:
        if self.examined is None:
            return "" if self.active is None else self.query_name(self.active)
        return self.point_name(self.examined)

    def point_name(self, row: int) -> str:
        data, row = self._table_of(row)
        return data.name_of(row)

    @cached_property
    def held_out(self) -> Flags | None:
        """Which points a hold-out or the fold on show tests on; None with any other test."""
        return held_out_rows(self.data.codes, self.plan, self.fold)

    @property
    def training_data(self) -> Dataset:
        """The points that vote: all but those that are held out."""
        return self.data if self.held_out is None else self.data.subset(~self.held_out)

    @property
    def voter_count(self) -> int:
        """The length of `training_data`."""
        if self.shows_fold:
            return len(self.data) - len(range(self.fold or 0, len(self.data), self.plan.folds))
        is_split = self.plan.method is Method.HOLDOUT
        return (is_split and training_rows(self.data.codes, self.plan)) or len(self.data)

    @property
    def shows_fold(self) -> bool:
        return self.fold is not None and len(self.data) >= self.plan.folds

    @property
    def shows_ghosts(self) -> bool:
        return bool(self.ghosts and self.data.recipe and not self.concealed)

    def shows(self, layer: Layer) -> bool:
        if layer is Layer.TRUTH and self.data.recipe is None:
            return False
        if not self.axes and layer in (Layer.REGIONS, Layer.SHADING):
            return False
        return layer in self.layers and not (self.concealed and layer in _TELLTALE_LAYERS)

    def filled_in(self, values: Floats, features: Sequence[int]) -> Floats:
        """Whole rows from `values` of some `features`. The rest, which do not vote, are medians."""
        width = len(self.data.features)
        rest = self.data.medians if len(features) < width else np.zeros(width)
        rows = np.tile(rest, (len(values), 1))
        rows[:, features] = values
        return rows

    def _with_queries(self, queries: ArrayLike) -> Self:
        width, (rows, given) = len(self.data.features), given_values(self, queries)
        scene = replace(self, query_names=(), examined=None, view=None)
        if not rows.size:
            return replace(scene, queries=np.empty((0, width)), active=None)
        if len(given) == width or (not self.hides_nothing and set(self.voting) <= set(given)):
            whole = self.filled_in(rows, given)
        else:
            if self.plane is None:
                scene = scene.on_plane(PlaneKind.PAIR)
            pair = Pair(scene, scene.basis if scene.plane is PlaneKind.PAIR else None)
            whole = pair.from_plane(rows[:, [given.index(axis) for axis in self.axes]])
            whole[:, given] = rows
        basis = None if scene.plane is PlaneKind.CLOSE_UP else scene.basis
        return replace(scene, queries=whole, active=len(whole) - 1, basis=basis)

    def __repr__(self) -> str:
        data = self.data
        return (
            f"<Scene: {len(data)} points, {len(data.features)} features, "
            f"{len(data.classes)} classes, {len(self.queries)} queries, k={self.settings.k}>"
        )

    def _repr_png_(self) -> bytes:
        """How a notebook shows the scene."""
        from knn_gui.figures.export import notebook_png

        return notebook_png(self)


@dataclass(frozen=True)
class Lesson:
    """What a scene file holds: one scene, or several to go through in order."""

    scenes: tuple[Scene, ...]
    title: Wording = field(default_factory=dict)
