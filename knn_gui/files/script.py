"""A scene as a short scikit-learn script."""

import textwrap
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.core.model import Model
from knn_gui.core.scaling import Scaling
from knn_gui.core.settings import Metric, Ties
from knn_gui.core.spaces.mahalanobis import Mahalanobis
from knn_gui.core.target import Classes
from knn_gui.messages import KnnError, Progress, _, first_few, shortened, unwatched
from knn_gui.messages.text import in_lines
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.scene import Scene
from knn_gui.scene.vote import vote_batches

_MOST_VALUES = 20_000
"""Points with more values than this are read from a file."""
_MOST_NAMED, _MOST_FEATURES = 5, 12
_WIDTH = 96
_SCALERS = {Scaling.MINMAX: "MinMaxScaler", Scaling.ZSCORE: "StandardScaler"}


def python_script(scene: Scene, progress: Progress = unwatched) -> str:
    """It prints the class of each query. Its comments say where ties may make that differ."""
    if len(scene.data) == 0:
        raise KnnError(_("There are no points."), _("Add points, or open a table."))
    model = Analysis(scene).model
    scaler = None if model.space.ignores_units else _SCALERS.get(scene.settings.scaling)
    fitting = model.space.inverse_code if isinstance(model.space, Mahalanobis) else []
    queries = (scene.queries if len(scene.queries) else scene.data.medians[None])[:, scene.voting]
    is_large = model.points.size > _MOST_VALUES
    classifier = f"KNeighborsClassifier({_arguments(model)})"
    lines = ["from sklearn.neighbors import KNeighborsClassifier"]
    if fitting:
        lines.insert(0, "import numpy as np")
        fitting = [*_comment(_("Scaling makes no difference to this distance.")), *fitting]
    if is_large:
        lines.insert(0, "import knn_gui")
    if scaler:
        lines.append("from sklearn.pipeline import make_pipeline")
        lines.append(f"from sklearn.preprocessing import {scaler}")
        classifier = f"make_pipeline(\n    {scaler}(), {classifier}\n)"
    names = [shortened(scene.data.features[i]) for i in scene.voting]
    features = ", ".join(first_few(names, _MOST_FEATURES))
    lines += ["", *_comment(_("The features: {features}").format(features=features))]
    lines += _reading(scene) if is_large else _listing(scene, model)
    if not len(scene.queries):
        lines += _comment(_("An example: put your own queries here."))
    lines += [
        *_assignment("queries", queries.tolist()),
        "",
        *_tie_comments(scene, model, queries, progress),
        *fitting,
        f"model = {classifier}",
        "predictions = [classes[code] for code in model.fit(X, y).predict(queries)]",
        "print(predictions)",
    ]
    return "\n".join(lines) + "\n"


def _arguments(model: Model[Classes]) -> str:
    settings = model.settings
    arguments: dict[str, object] = {"n_neighbors": model.k, "metric": str(settings.metric)}
    if settings.metric is Metric.MINKOWSKI:
        arguments["p"] = settings.p
    if settings.by_distance:
        arguments["weights"] = str(settings.weights)
    if model.space.power is not None:
        # The default may take Euclidean distance from a matrix product, which large values defeat.
        arguments["algorithm"] = "kd_tree"
    texts = [f"{name}={value!r}".replace("'", '"') for name, value in arguments.items()]
    if isinstance(model.space, Mahalanobis):
        texts += ['metric_params={"VI": inverse}', 'algorithm="brute"']
    return ", ".join(texts)


def _listing(scene: Scene, model: Model[Classes]) -> list[str]:
    return [
        *_assignment("X", model.points.tolist()),
        *_assignment("classes", scene.data.names),
        *_assignment("y", model.target.values.tolist()),
    ]


def _reading(scene: Scene) -> list[str]:
    advice = _("The points are too many to list. Save them with File > Export points as CSV.")
    source = 'knn_gui.load("points.csv").data'
    if scene.held_out is not None:
        advice = _("The points are too many to list, and some are held out. Save the scene.")
        source = 'knn_gui.load("scene.knn.json").training_data'
    return [
        *_comment(advice),
        f"data = {source}",
        f"X, classes, y = data.points[:, {list(scene.voting)}], data.names, data.codes",
    ]


def _assignment(name: str, items: Iterable[object]) -> list[str]:
    """Users' text only ever goes through `repr`, so it cannot become code."""
    lines = in_lines((f" {item!r}," for item in items), _WIDTH - 4, len)
    if len(lines) == 1:
        return [f"{name} = [{lines[0].strip(' ,')}]"]
    return [f"{name} = [", *(f"    {line.lstrip()}" for line in lines), "]"]


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in textwrap.wrap(shortened(text, None), _WIDTH)]


def _tie_comments(
    scene: Scene, model: Model[Classes], queries: Floats, progress: Progress
) -> list[str]:
    lowest, vote = replace(model.settings, ties=Ties.LOWEST), model.target.predict
    is_weighted = scene.settings.by_distance
    batches = [
        (tally.winners, vote(voters, lowest), distance_ties | (tally.tied & is_weighted))
        for voters, tally, distance_ties in vote_batches(model, queries, progress)
    ]
    ours, theirs, unsure = map(np.concatenate, zip(*batches, strict=True))
    names = [repr(shortened(name)) for name in scene.data.names]

    said = [_("scikit-learn gives a tied vote to the first class in sorted order.")]
    if scene.settings.nearest_wins:
        said.append(_("This scene gives it to the tied class with the nearest point."))
    differing = np.flatnonzero(ours != theirs)
    sentence = _("So queries[{index}] is {theirs} here, but {ours} in the scene.")
    for index in differing[:_MOST_NAMED]:
        said.append(
            sentence.format(index=index, ours=names[ours[index]], theirs=names[theirs[index]])
        )
    if len(differing) > _MOST_NAMED:
        said.append(_("In all, {count} queries differ in this way.").format(count=len(differing)))
    if unsure.any():
        places = [f"queries[{index}]" for index in np.flatnonzero(unsure)[: _MOST_NAMED + 1]]
        sentence = _(
            "It has no rule for equal distances or weights, so these may differ: {queries}"
        )
        said.append(sentence.format(queries=", ".join(first_few(places, _MOST_NAMED))))
    elif len(differing) == 0:
        said.append(_("No tie changes the class of these queries."))
    return [line for text in said for line in _comment(text)]
