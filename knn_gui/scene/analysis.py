"""What follows from a scene: computed when asked, and reused while its inputs stand."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from knn_gui.core.arrays import Codes, Flags, Floats, Rows
from knn_gui.core.evaluation import Evaluation, evaluate
from knn_gui.core.limits import MAX_K
from knn_gui.core.model import Model
from knn_gui.core.splits import Method, assign_folds, training_rows
from knn_gui.core.target import Classes
from knn_gui.messages import N_, KnnError, Progress, unwatched
from knn_gui.scene.jobs import Job, Memo, Policy, Result, Same, Urgency
from knn_gui.scene.neighbourhood import LEFT_OUT_SHOWN
from knn_gui.scene.planes import PLANES, Basis, Plane, PlaneKind
from knn_gui.scene.planes.choice import fitted_basis
from knn_gui.scene.planes.distances import Distances
from knn_gui.scene.scene import Scene
from knn_gui.scene.view import View
from knn_gui.scene.vote import Vote

_INDEXING = Policy(urgency=Urgency.BACKGROUND)
_CLASSIFYING = Policy(N_("Classifying the queries…"))
_FITTING = Policy(N_("Fitting the plane…"))
TESTING = Policy(N_("Testing…"), Urgency.BACKGROUND, is_optional=True, may_import=True)
_CHARTING = replace(TESTING, activity=N_("Measuring the error curve…"))


class Analysis:
    """The one calculation behind every interface.

    Quick results are properties. Slow ones are jobs, which `result` runs here and now.
    """

    def __init__(self, scene: Scene, memo: Memo | None = None) -> None:
        self.scene = scene
        self.memo = memo or Memo()

    def following(self, scene: Scene) -> "Analysis":
        """The analysis of another scene, reusing whatever still holds."""
        return Analysis(scene, self.memo)

    def result(self, job: Job[Result], progress: Progress = unwatched) -> Result:
        return self.memo.result(job, progress)

    # The model and its votes

    @cached_property
    def model(self) -> Model[Classes]:
        """The classifier on the points and the features that vote. See `scene_rows`."""
        rows = self._voters
        if rows is None:
            return self._whole_model
        model = self._reused("voters' model", self.geometry, lambda: self._whole_model.on(rows))
        return model.with_settings(self.scene.settings)

    def scene_rows(self, rows: Rows) -> Rows:
        """Rows of the model as the scene counts them. The model lacks the points held out."""
        return rows if self._voters is None else self._voters[rows]

    @cached_property
    def geometry(self) -> Hashable:
        """All that the order of neighbours and their classes depend on."""
        return self._whole_geometry, Same(self._voters)

    @cached_property
    def model_inputs(self) -> Hashable:
        return self.geometry, self.scene.settings

    @cached_property
    def vote(self) -> Vote | None:
        """The vote on show, ranked deep enough for every k: the examined point's or the query's."""
        scene = self.scene
        if scene.examined is not None:
            return self._examine(scene.examined)
        if scene.active is None:
            return None
        return self._vote(scene.queries[scene.active], MAX_K)

    def vote_at(self, point: Floats) -> Vote | None:
        """The vote at any place, or None if there are no points."""
        return self._vote(point, self.model.k)

    def index_job(self) -> Job[None]:
        """Builds the search index, which makes each later vote quick on large data."""
        return Job("index", self.geometry, self.model.index.prepare, _INDEXING)

    def queries_job(self) -> Job[Codes]:
        """The winning class of every query. It needs a point."""
        scene, model = self.scene, self.model
        return Job(
            "queries",
            (self.model_inputs, Same(scene.queries)),
            lambda progress: model.predict(self.scene.voting_part(scene.queries), progress),
            _CLASSIFYING,
            layout=(len(scene.queries), scene.data.names),
        )

    # The picture

    @cached_property
    def basis(self) -> Basis | None:
        """The scene's, or else one fitted now. None unless the picture is a cut."""
        if not self.scene.is_cut:
            return None
        return self.scene.basis or self.result(self.basis_job())

    @cached_property
    def plane(self) -> Plane:
        scene, basis = self.scene, self.basis
        if not scene.axes:
            origin = None if scene.subject is None else scene.subject.tobytes()
            measured = Same(scene.data), self.geometry, origin
            return self._reused("plane", measured, lambda: Distances(scene, self.model.space))
        kind = PLANES[basis.kind if basis else PlaneKind.PAIR]
        inputs = Same(scene.data), Same(self._voters), scene.voting, scene.axes, scene.concealed
        return self._reused("plane", (Same(basis), inputs), lambda: kind(scene, basis))

    @cached_property
    def anchor(self) -> Floats | None:
        """A row that the plane on show passes through; None if any parallel one would do.

        It stays the very same array while the query moves within the plane, so that whatever
        depends on the plane holds still.
        """
        if not self.scene.is_cut:
            return None
        subject = self.scene.subject
        wanted = self.plane.middle if subject is None else subject
        job = Job("anchor", Same(self.basis), lambda progress: wanted)
        kept = self.result(job)
        if kept is wanted or self.plane.holds(wanted, kept):
            return kept
        return self.memo.keep(job, wanted)

    @property
    def places(self) -> Floats:
        """Where the points are drawn."""
        plane, data = self.plane, self.scene.data
        return self._reused("places", Same(plane), lambda: plane.to_plane(data.points, data.codes))

    @property
    def test_places(self) -> Floats:
        """The same for the rows of a test file."""
        plane, data = self.plane, self.scene.test_data or self.scene.data.subset(np.arange(0))
        inputs = Same(plane), Same(self.scene.test_data)
        return self._reused("test places", inputs, lambda: plane.to_plane(data.points, data.codes))

    def outline(self, corners: int) -> Floats:
        """The places as far from the vote on show as its k-th neighbour. It needs a vote."""
        plane, vote = self.plane, self.vote
        assert vote is not None
        directions = np.eye(len(plane.names))
        if not plane.hides_nothing:
            directions = self.scene.voting_part(plane.directions)
        centre = plane.to_plane(vote.point[None])[:, : len(directions)]
        return centre + vote.outline(directions, corners)

    def fitted_view(self) -> View:
        """The view of every point and query, and of the neighbourhood unless that is vast."""
        scene, plane, vote = self.scene, self.plane, self.vote
        if vote and (view := plane.view_of(vote)):
            return view
        places = np.vstack(
            [self.places, self.test_places, plane.to_plane(scene.queries), plane.landmarks]
        )
        places = places[:, : len(plane.names)]
        view = View.around(places, plane.units(scene.settings.scaling))
        if vote is None or not plane.hides_nothing:
            return view
        return view.including(vote.place, abs(self.outline(32) - vote.place).max(axis=0, initial=0))

    @property
    def plane_vote(self) -> Vote | None:
        """The vote on show, if the scene's plane is fitted to it."""
        return self.vote if self.scene.plane is PlaneKind.CLOSE_UP else None

    def basis_job(self) -> Job[Basis]:
        """The directions that the scene's plane gets if it is fitted now."""
        scene, vote = self.scene, self.plane_vote
        data = Same(scene.data), Same(self._voters), scene.voting, scene.axes
        subject = vote and (vote.point.tobytes(), scene.examined, scene.settings, scene.plan)
        inputs = data, scene.plane, scene.settings.scaling, subject
        return Job("basis", inputs, partial(fitted_basis, scene, vote), _FITTING)

    # Testing

    @cached_property
    def testable_k(self) -> int:
        """The largest k that the test can use; 0 if there is too little to test."""
        scene = self.scene
        if (scene.plan.method is Method.FILE and not scene.test_data) or scene.data.is_one_class:
            return 0
        inputs = Same(scene.data.codes), scene.plan
        rows = self._reused("testable", inputs, lambda: training_rows(scene.data.codes, scene.plan))
        return 0 if self.fold_refusal(rows) else min(rows, MAX_K)

    def fold_refusal(self, rows: int) -> KnnError | None:
        """Each fold fits the metric on its own training rows, which may be too few for that."""
        try:
            if self.scene.plan.method is Method.FOLDS:
                self.scene.settings.metric.space.check_size(rows, len(self.scene.voting))
        except KnnError as refusal:
            return refusal
        return None

    @cached_property
    def held_out(self) -> Flags | None:
        """The scene's, kept for as long as its classes and its plan stand."""
        scene = self.scene
        inputs = Same(scene.data.codes), scene.plan, scene.fold
        return self._reused("held out", inputs, lambda: scene.held_out)

    @cached_property
    def curve_ks(self) -> list[int]:
        """The values of k on the error curve. See `testable_k`."""
        scene = self.scene
        own = [settings.k for settings in scene.panes]
        ks = scene.k_axis.ks(max(own), len(scene.data), self.testable_k)
        # Panes read their errors off the curve. One picture's k may move without a new curve.
        wanted = {k for k in own if ks[0] < k < ks[-1] and scene.other_panes}
        return sorted({*ks, *wanted})

    def curve_job(self) -> Job[Evaluation]:
        """Training and test error at those."""
        return replace(self.evaluation_job("curve", self.curve_ks, training=True), policy=_CHARTING)

    def test_job(self) -> Job[Evaluation]:
        """The test at the scene's k, with each prediction. See `testable_k`."""
        k = min(self.scene.settings.k, self.testable_k)
        return self.evaluation_job("test", [k], keep_predictions=True)

    def evaluation_job(
        self,
        name: str,
        ks: Sequence[int],
        *,
        training: bool = False,
        keep_predictions: bool = False,
    ) -> Job[Evaluation]:
        """The scene's test at each of `ks`."""
        scene, model, rows = self.scene, self._whole_model, self.scene.test_data

        def run(progress: Progress) -> Evaluation:
            return evaluate(
                model,
                scene.plan,
                ks,
                test=(self.scene.voting_part(rows.points), rows.codes) if rows else None,
                training=training,
                keep_predictions=keep_predictions,
                progress=progress,
            )

        test_inputs = (Same(rows.points), Same(rows.codes)) if rows else None
        model_inputs = self._whole_geometry, replace(scene.settings, k=1)
        return Job(
            name,
            (model_inputs, scene.plan, test_inputs, tuple(ks)),
            run,
            TESTING,
            layout=(len(scene.data), scene.data.names, scene.plan, test_inputs),
        )

    # The parts

    @cached_property
    def _whole_geometry(self) -> Hashable:
        scene, data = self.scene, self.scene.data
        table = Same(data.points), Same(data.codes), len(data.classes)
        return table, scene.voting, scene.settings.distance

    @cached_property
    def _whole_model(self) -> Model[Classes]:
        """The classifier on all points, for a test to split."""
        data, settings = self.scene.data, self.scene.settings

        def fit() -> Model[Classes]:
            classes = Classes(data.codes, len(data.classes))
            return Model(self.scene.voting_part(data.points), classes, settings)

        return self._reused("model", self._whole_geometry, fit).with_settings(settings)

    @cached_property
    def _voters(self) -> Rows | None:
        """The rows that vote, unless all do."""
        held = self.held_out
        if held is None:
            return None
        return self._reused("voters", Same(held), lambda: np.flatnonzero(~held))

    @cached_property
    def _folds(self) -> Rows:
        codes, plan = self.scene.data.codes, self.scene.plan
        return self._reused("folds", (Same(codes), plan), lambda: assign_folds(codes, plan))

    def _reused(self, name: str, inputs: Hashable, compute: Callable[[], Result]) -> Result:
        return self.result(Job(name, inputs, lambda progress: compute()))

    def _examine(self, row: int) -> Vote | None:
        """The vote on a labelled point, among the very rows that the test trains on."""
        point, truth = self.scene.labelled(row)
        if row >= len(self.scene.data):
            vote = self._vote(point, MAX_K)
        elif self.scene.plan.method is Method.FOLDS and self.testable_k and self.held_out is None:
            voters = np.flatnonzero(self._folds != self._folds[row])
            # The test caps k at its smallest training set.
            k = min(self.scene.settings.k, self.testable_k)
            model = self.model.on(voters).with_settings(replace(self.scene.settings, k=k))
            vote = self._vote_among(model, voters, point, MAX_K)
        elif self.held_out is None:
            vote = self._vote(point, MAX_K, without=row)
        else:
            itself = None if self.held_out[row] else int(np.count_nonzero(~self.held_out[:row]))
            vote = self._vote(point, MAX_K, without=itself)
        return vote and replace(vote, truth=truth)

    def _vote(self, point: Floats, depth: int, without: int | None = None) -> Vote | None:
        return self._vote_among(self.model, self._voters, point, depth, without)

    def _vote_among(
        self,
        model: Model[Classes],
        voters: Rows | None,
        point: Floats,
        depth: int,
        without: int | None = None,
    ) -> Vote | None:
        """`voters` are the scene's rows that the model has, unless it has them all."""
        available = len(model.points) - (without is not None)
        if available == 0:
            return None
        place = point[list(self.scene.voting)]
        count = min(depth + LEFT_OUT_SHOWN, available)
        left_out = None if without is None else np.array([without])
        ranking = self._reused(
            "ranking",
            (self.geometry, Same(model.points), place.tobytes(), count, without),
            lambda: model.index.neighbours(place[None], count, left_out),
        )
        rows = ranking.rows[0] if voters is None else voters[ranking.rows[0]]
        return Vote(point, place, model, ranking, rows, without)
