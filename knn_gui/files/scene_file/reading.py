"""A scene file to a Lesson, with every promise of a Scene checked on the way."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from enum import StrEnum

import numpy as np
import orjson

from knn_gui.core.scaling import Scaling
from knn_gui.core.settings import Metric, Settings, Ties, Weights
from knn_gui.core.splits import Method, Plan
from knn_gui.files.disk import PathLike, read_view
from knn_gui.files.scene_file.datasets import read_dataset, read_names, read_queries
from knn_gui.files.scene_file.fields import FORMAT, VERSION, Damaged, Field, parse
from knn_gui.files.scene_file.planes import with_plane
from knn_gui.messages import KnnError, Progress, _, part_of, unwatched
from knn_gui.scene.comparison import MAX_PANES
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.edits import set_test_data, show_layer
from knn_gui.scene.generated.recipe import MAX_GHOSTS
from knn_gui.scene.k_scale import KAxis
from knn_gui.scene.planes.features import clearest_axes
from knn_gui.scene.scene import DEFAULT_LAYERS, Layer, Lesson, Scene, Wording
from knn_gui.scene.variables import features_of
from knn_gui.scene.view import Span, View, is_drawable

_MOST_STEPS = 100_000


def read_lesson(path: PathLike, progress: Progress = unwatched) -> Lesson:
    """The scenes in a file. Those that name one data set share it."""
    with _opened(path, part_of(progress, 0, 2)) as top:
        fields, converting = top["datasets"].items(), part_of(progress, 1, 2)
        datasets = [
            read_dataset(field, part_of(converting, index, len(fields)))
            for index, field in enumerate(fields)
        ]
        return lesson_of(top, datasets)


def lesson_of(top: Field, datasets: Sequence[Dataset]) -> Lesson:
    scenes = tuple(_scene(field, datasets) for field in top["scenes"].items())
    if not scenes:
        top["scenes"].refuse(_("At least one is needed."))
    return Lesson(scenes, _wording(top["title"]))


def read_title(path: PathLike) -> Wording:
    """The title of a lesson that ships, without the work of checking it."""
    return _wording(Field(orjson.loads(read_view(path)), "")["title"])


@contextmanager
def _opened(path: PathLike, progress: Progress = unwatched) -> Iterator[Field]:
    try:
        top = Field(parse(read_view(path, progress), progress), "")
        if not isinstance(top.value, dict) or top["format"].value != FORMAT:
            raise KnnError(
                _("{path} is not a knn-gui scene file.").format(path=path),
                _("Open a file that knn-gui saved, or a table such as a CSV file."),
            )
        version = top["version"].whole()
        if version > VERSION:
            headline = _("{path} is from a newer knn-gui: its format is {version}, not {known}.")
            raise KnnError(
                headline.format(path=path, version=version, known=VERSION),
                _("Update knn-gui to open it."),
            )
        if version < 1:
            top["version"].refuse(_("Versions start at 1."))
        top.allow("format", "version", "title", "scenes", "datasets")
        yield top
    except Damaged as damage:
        raise KnnError(
            _("{path} is damaged. {problem}").format(path=path, problem=damage),
            _("Correct it in a text editor, or open another copy."),
        ) from None


def _scene(field: Field, datasets: Sequence[Dataset]) -> Scene:
    field.allow(
        *("caption", "data", "voting", "axes", "settings", "plan", "test_data", "view"),
        *("layers", "step", "concealed", "active", "examined", "queries", "plane", "basis"),
        *("query_names", "other_panes", "pane", "fold", "ghosts", "k_axis"),
    )
    data = datasets[(field["data"] or replace(field["data"], value=0)).index(len(datasets))]
    queries = read_queries(field["queries"], len(data.features))
    active = len(queries) - 1 if len(queries) else None
    if "active" in field.given():
        active = field["active"].index(len(queries)) if field["active"] else None
    layers = DEFAULT_LAYERS
    if field["layers"]:
        layers = frozenset(layer.choice(Layer) for layer in field["layers"].items())
    scene = Scene(
        data,
        *_voting_and_axes(field, data),
        queries,
        active,
        settings=_settings(field["settings"]),
        plan=_plan(field["plan"], Method.FILE if field["test_data"] else Method.LEAVE_ONE_OUT),
        view=_view(field["view"]) if field["view"] else None,
        layers=layers,
        step=field["step"].index(_MOST_STEPS) if field["step"] else None,
        concealed=bool(field["concealed"]) and field["concealed"].flag(),
        caption=_wording(field["caption"]),
        query_names=tuple(read_names(field["query_names"], len(queries))),
        k_axis=_k_axis(field["k_axis"]),
    )
    scene = _with_panes(scene, field)
    if field["fold"]:
        if scene.plan.method is not Method.FOLDS:
            field["fold"].refuse(_("A fold needs the method {method}.").format(method=Method.FOLDS))
        scene = replace(scene, fold=field["fold"].index(scene.plan.folds))
    if field["ghosts"]:
        scene = replace(scene, ghosts=field["ghosts"].index(MAX_GHOSTS + 1))
    if field["plan"]["held_out"]:
        scene = _with_held_out(scene, field["plan"]["held_out"])
    if field["test_data"]:
        scene = _with_test_data(scene, field["test_data"], datasets)
    if field["examined"]:
        rows = len(data) + len(scene.test_data or ())
        scene = replace(scene, examined=field["examined"].index(rows))
    if not scene.has_names:  # So that the first name that is given shows.
        scene = show_layer(scene, Layer.NAMES, True)
    with field["settings"].blamed():
        scene.check_size()
    return with_plane(scene, field)


def _voting_and_axes(field: Field, data: Dataset) -> tuple[tuple[int, ...], tuple[int, ...]]:
    voting, axes = _features(field["voting"], data), _features(field["axes"], data)
    numbers = data.numeric(voting)
    axes = axes or (numbers[:2] if voting else clearest_axes(data))
    voting = voting or axes or tuple(range(len(data.features)))
    if voting != features_of(data.variables_of(voting)):
        field["voting"].refuse(_("A category votes with all its features, in their order."))
    if data.numeric(axes) != axes or (axes and not data.numeric(voting)):
        field["axes"].refuse(_("Planes span only numbers."))
    if len(axes) > 2:
        field["axes"].refuse(_("A picture has one or two axes."))
    if len(voting) > 2 or data.numeric(voting) != voting:
        return voting, axes
    if set(voting) != set(axes):
        field["axes"].refuse(_("When only one or two features vote, they must be the axes."))
    return axes, axes


def _features(field: Field, data: Dataset) -> tuple[int, ...]:
    return tuple(field.indexes(len(data.features))) if field else ()


def _settings(field: Field) -> Settings:
    field.allow("k", "metric", "p", "weights", "scaling", "ties")
    kinds: dict[str, type[StrEnum]]
    kinds = {"metric": Metric, "weights": Weights, "scaling": Scaling, "ties": Ties}
    choices = {key: field[key].choice(kind) for key, kind in kinds.items() if field[key]}
    k = field["k"].whole() if field["k"] else None
    p = field["p"].number() if field["p"] else None
    # In two steps, because a scene remembers p while another metric is in use.
    with field.blamed():
        return Settings().overridden(p=p).overridden(k=k, p=None, **choices)


def _with_panes(scene: Scene, field: Field) -> Scene:
    others = field["other_panes"].items() if field["other_panes"] else []
    if len(others) >= MAX_PANES:
        field["other_panes"].refuse(_("There can be {limit} panes in all.").format(limit=MAX_PANES))
    pane = field["pane"].index(len(others) + 1) if field["pane"] else 0
    return replace(scene, other_panes=tuple(map(_settings, others)), pane=pane)


def _k_axis(field: Field) -> KAxis:
    field.allow("span", "inverse")
    ends = [end.whole() for end in field["span"].exactly(2)] if field["span"] else None
    with field.blamed():
        is_inverse = bool(field["inverse"]) and field["inverse"].flag()
        return KAxis((ends[0], ends[1]) if ends else None, is_inverse)


def _plan(field: Field, usual_method: Method) -> Plan:
    field.allow("method", "folds", "fraction", "seed", "shuffle", "held_out")
    with field.blamed():
        return Plan(
            field["method"].choice(Method) if field["method"] else usual_method,
            field["folds"].whole() if field["folds"] else Plan.folds,
            field["fraction"].number() if field["fraction"] else Plan.fraction,
            field["seed"].whole() if field["seed"] else Plan.seed,
            field["shuffle"].flag() if field["shuffle"] else Plan.shuffle,
        )


def _with_held_out(scene: Scene, field: Field) -> Scene:
    held = np.zeros(len(scene.data), bool)
    held[field.indexes(len(held))] = True
    if scene.plan.method is not Method.HOLDOUT:
        field.refuse(_("Held-out points need the method {method}.").format(method=Method.HOLDOUT))
    if held.all():
        field.refuse(_("At least one point must be left to vote."))
    return replace(scene, plan=replace(scene.plan, held=held.tobytes()))


def _with_test_data(scene: Scene, field: Field, datasets: Sequence[Dataset]) -> Scene:
    test_data = datasets[field.index(len(datasets))]
    if test_data.variables != scene.data.variables:
        field.refuse(_("Test data needs the same features as the scene's data."))
    if scene.plan.method is not Method.FILE:
        field.refuse(_("Test data needs the method {method}.").format(method=Method.FILE))
    if test_data.classes == scene.data.classes:
        return replace(scene, test_data=test_data)
    with field.blamed():
        return set_test_data(scene, test_data)


def _view(field: Field) -> View:
    field.allow("x", "y", "unit_ratio")
    view, ratio = View(_span(field["x"]), _span(field["y"])), field["unit_ratio"]
    if ratio:
        if ratio.number() <= 0:
            ratio.refuse(_("A number above 0 is needed."))
        view = replace(view, unit_ratio=ratio.number())
    elif "unit_ratio" in field.given():
        view = replace(view, unit_ratio=None)
    return view.drawable()


def _span(field: Field) -> Span:
    ends = [end.number() for end in field.items()]
    if len(ends) != 2 or not is_drawable((ends[0], ends[1])):
        field.refuse(_("A low and a high number are needed, not too close and not too far out."))
    return ends[0], ends[1]


def _wording(field: Field) -> Wording:
    """Plain text counts as English."""
    if isinstance(field.value, str):
        return {"en": field.text()}
    return {language: field[language].text() for language in field.given()}
