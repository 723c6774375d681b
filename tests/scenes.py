"""Scenes for property tests: small, full of ties, and with every field in play."""

from dataclasses import replace

import numpy as np
from hypothesis import strategies as st

from knn_gui.core.scaling import Scaling
from knn_gui.core.settings import Metric, Settings, Ties, Weights
from knn_gui.core.splits import Method, Plan
from knn_gui.scene import edits
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.k_scale import KAxis
from knn_gui.scene.planes import PlaneKind
from knn_gui.scene.scene import Layer, Scene
from knn_gui.scene.view import is_drawable

LATTICE = st.integers(-3, 3).map(float)
ANY_VALUE = st.floats(-1e25, 1e25)
AWKWARD_NAMES = ["A", "10", "2", "山鸢尾", 'it\'s "x"', "a]\\", '"points": [[1]]', "NaN", "\n"]

settings = st.builds(
    Settings,
    st.integers(1, 14),
    st.sampled_from(Metric),
    st.sampled_from([1.0, 2.5, 3.0]),
    st.sampled_from(Weights),
    st.sampled_from(Scaling),
    st.sampled_from(Ties),
)
plans = st.builds(
    Plan,
    st.sampled_from([Method.LEAVE_ONE_OUT, Method.FOLDS, Method.HOLDOUT]),
    st.integers(2, 4),
    st.sampled_from([0.1, 0.35]),
    st.integers(0, 3),
    st.booleans(),
)
wordings = st.dictionaries(
    st.sampled_from(["en", "zh"]), st.text(max_size=60) | st.sampled_from(AWKWARD_NAMES)
)


def rows(width, values=LATTICE, least=0, most=12):
    lists = st.lists(st.tuples(*[values] * width), min_size=least, max_size=most)
    return lists.map(lambda drawn: np.array(drawn, float).reshape(-1, width))


@st.composite
def datasets(draw, width, values=LATTICE, least=0):
    points = draw(rows(width, values, least))
    names = draw(st.lists(st.sampled_from(AWKWARD_NAMES), min_size=1, max_size=4, unique=True))
    codes = [draw(st.integers(0, len(names) - 1)) for _ in points]
    return Dataset.from_codes(points, np.array(codes, int), names, "xyzw"[:width])


@st.composite
def scenes(draw, values=LATTICE, least=0):
    width = draw(st.integers(1, 4))
    scene = Scene.of(draw(datasets(width, values, least)))
    scene = edits.set_voting(scene, draw(st.sets(st.integers(0, width - 1), min_size=1)))
    queries = draw(rows(width, values, most=3))
    if len(queries):
        scene = edits.add_queries(scene, queries)
        scene = replace(scene, active=draw(st.none() | st.integers(0, len(queries) - 1)))
    scene = replace(scene, settings=draw(settings), plan=draw(plans))
    if len(scene.data) > least and draw(st.booleans()):
        scene = edits.remove_points(scene, [0])
    if draw(st.integers(0, 3)) == 0:
        scene = edits.set_test_data(scene, draw(datasets(width, values, least=1)))
    if scene.voter_count < len(scene.voting) + 2 and scene.settings.metric == "mahalanobis":
        scene = edits.set_settings(scene, metric=Metric.COSINE)
    kind = draw(st.none() | st.sampled_from(PlaneKind))
    return scene.on_plane(kind) if kind and not scene.lacks_for(kind) else scene


@st.composite
def dressed_scenes(draw):
    """With any values, and with the fields that only a picture cares about."""
    scene = draw(scenes(LATTICE | ANY_VALUE))
    count = len(scene.data) + len(scene.test_data or ())
    if scene.plan.method is Method.FOLDS and scene.settings.metric != "mahalanobis":
        scene = edits.show_fold(scene, draw(st.none() | st.integers(0, scene.plan.folds - 1)))
    others = draw(st.lists(settings.filter(lambda each: each.metric != "mahalanobis"), max_size=3))
    scene = replace(scene, other_panes=tuple(others), pane=draw(st.integers(0, len(others))))
    scene = pinned(scene) if draw(st.booleans()) else scene
    return replace(
        edits.recolour_class(scene, scene.data.names[0], "#12ABef"),
        examined=draw(st.none() | st.integers(0, count - 1)) if count else None,
        view=draw(st.sampled_from([None, Analysis(scene).fitted_view()])),
        layers=draw(st.frozensets(st.sampled_from(Layer))) | {Layer.NAMES},
        step=draw(st.none() | st.integers(0, 9)),
        concealed=draw(st.booleans()),
        caption=draw(wordings),
        ghosts=draw(st.sampled_from([0, 0, 20])),
        k_axis=draw(st.sampled_from([KAxis(), KAxis(), KAxis((2, 9), inverse=True)])),
    )


def check_promises(scene):
    """What every part of the program takes for granted about a scene."""
    data, width = scene.data, len(scene.data.features)
    for part in [data] if scene.test_data is None else [data, scene.test_data]:
        assert (part.classes, part.features) == (data.classes, data.features)
        assert part.points.shape == (len(part), width)
        assert (part.codes < len(data.classes)).all()
        assert not part.points.flags.writeable
    assert len(set(data.names)) == len(data.names)
    assert scene.queries.shape[1] == width
    assert len(set(scene.axes)) == len(scene.axes) in (1, 2)
    assert set(scene.voting + scene.axes) <= set(range(width))
    assert len(scene.voting) > 2 or scene.hides_nothing
    assert not scene.hides_nothing or (scene.plane, scene.basis) == (None, None)
    assert scene.active is None or 0 <= scene.active < len(scene.queries)
    assert scene.examined is None or 0 <= scene.examined < len(data) + len(scene.test_data or ())
    if scene.plan.held is not None:
        assert scene.plan.method is Method.HOLDOUT
        assert len(scene.plan.held) == len(data) and set(scene.plan.held) == {0, 1}
    assert 0 <= scene.pane < len(scene.panes) <= 4
    assert scene.fold is None or (
        scene.plan.method is Method.FOLDS and scene.fold < scene.plan.folds
    )
    assert scene.view is None or (is_drawable(scene.view.x) and is_drawable(scene.view.y))


def pinned(scene):
    """With its plane's directions, as the window keeps it."""
    return replace(scene, basis=Analysis(scene).basis)
