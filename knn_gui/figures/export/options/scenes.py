"""A scene with a user's layers, step and settings laid over it, refused where they cannot apply."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from knn_gui.core.evaluation import checked_ks
from knn_gui.core.settings import check_k_fits, choice, k_values
from knn_gui.figures.export.options.request import Request, Subject
from knn_gui.messages import KnnError, _, language
from knn_gui.messages.text import comma_items
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.comparison import Comparison
from knn_gui.scene.edits import refitted, set_settings, show_fold
from knn_gui.scene.maps import MAX_VORONOI_POINTS, has_voronoi
from knn_gui.scene.scene import Layer, Scene
from knn_gui.scene.wording import check_testable
from knn_gui.teaching.explain import explain

_PART_OF = {Layer.SHADING: Layer.REGIONS, Layer.RANKS: Layer.NEIGHBOURS}
_OF_THE_VOTE = (Layer.NEIGHBOURHOOD, Layer.NEIGHBOURS, Layer.RANKS, Layer.VERDICT, Layer.DISTANCES)


def layers_named(names: str | Iterable[str]) -> set[Layer]:
    texts = [names] if isinstance(names, str) else names
    each = (name for text in texts for name in comma_items(str(text)))
    return {choice(Layer, "layer", name, Layer.POINTS) for name in each}


def check_choices_apply(
    request: Request,
    shown: set[Layer],
    hidden: set[Layer],
    step: int | None,
    ask_first: bool | None,
) -> None:
    explained = step is not None or request.subject is Subject.STEPS
    if both := shown & hidden:
        headline = _("The layer {layer} is both shown and hidden.").format(layer=min(both))
        raise KnnError(headline, _("Leave one out."))
    is_staged = step is not None or ask_first is not None
    layers = (shown | hidden) - ({Layer.TRUTH} if request.subject is Subject.CURVE else set())
    is_chart = request.subject.is_the_test or request.subject is Subject.DISTANCES
    if (layers and not request.subject.has_plot) or (is_chart and is_staged):
        raise KnnError(
            _("Layers, steps and asking first belong to the picture."),
            _("Leave them out, or choose the picture."),
        )
    if step is not None and (
        request.comparison or request.is_animated or request.subject.is_series
    ):
        raise KnnError(
            _("One step cannot be shown in a comparison or an animation."), _("Leave one out.")
        )
    if explained and ask_first:
        raise KnnError(
            _("The steps give the answer away."), _("Do not ask first, or show no step.")
        )
    if Layer.CURVE in shown and (explained or request.comparison):
        raise KnnError(
            _("The error curve has no room beside a step or a comparison."),
            _("Export the curve as a figure of its own."),
        )
    if Layer.DISTANCES in shown and (explained or request.comparison):
        raise KnnError(
            _("The distances have no room beside a step or a comparison."),
            _("Export them as a figure of their own."),
        )


def with_k_axis(scene: Scene, request: Request, ks: Any, inverse: bool | None) -> Scene:
    """With a user's range of k on the curve, such as "1..100", and its kind of axis."""
    if ks is None and inverse is None:
        return scene
    if not (request.subject is Subject.CURVE or scene.shows(Layer.CURVE)):
        raise KnnError(
            _("This figure has no error curve."), _("Show the layer curve, or choose that figure.")
        )
    axis = scene.k_axis if inverse is None else replace(scene.k_axis, inverse=bool(inverse))
    if ks is not None:
        given = k_values(ks) if isinstance(ks, str) else ks if isinstance(ks, Iterable) else [ks]
        ends = checked_ks(given, Analysis(scene).testable_k).tolist()
        axis = replace(axis, span=(min(ends), max(ends)))
    return replace(scene, k_axis=axis)


def at_fold(scene: Scene, number: int) -> Scene:
    """The scene with one fold held out, counted from 1."""
    if number not in range(1, scene.plan.folds + 1):
        raise KnnError(
            _("There is no fold {number}.").format(number=number),
            _("Choose one from 1 to {count}.").format(count=scene.plan.folds),
        )
    scene = show_fold(scene, int(number) - 1)
    check_testable(Analysis(scene))
    return scene


def with_options(
    scene: Scene, shown: set[Layer], hidden: set[Layer], step: int | None, ask_first: bool | None
) -> Scene:
    """The scene with a user's choices laid over it. A layer that it cannot show is refused."""
    needed = {_PART_OF[layer] for layer in shown if layer in _PART_OF}
    scene = replace(scene, layers=(scene.layers | shown | needed) - hidden)
    if ask_first is not None:
        scene = replace(scene, concealed=ask_first)
    analysis = Analysis(scene)
    for layer in sorted(shown):
        if reason := why_not_shown(analysis, layer):
            headline = _("The layer {layer} cannot be shown.").format(layer=layer)
            raise KnnError(headline, reason)
    return scene if step is None else at_step(scene, step, analysis)


def captioned(scene: Scene, caption: str) -> Scene:
    return replace(scene, caption={language(): str(caption)})


def why_not_shown(analysis: Analysis, layer: Layer) -> str | None:
    """What a layer lacks in this scene, if anything."""
    scene = analysis.scene
    if not scene.axes and layer in (Layer.REGIONS, Layer.SHADING):
        return _("Planes span only numbers, and too few of those vote.")
    if layer is Layer.NAMES and not scene.has_names:
        return _("No point has a name.")
    if layer is Layer.TRUTH and scene.data.recipe is None:
        return _("It needs generated data, such as sample:mixture.")
    if not replace(scene, layers=frozenset(Layer)).shows(layer):
        return _("It would give the answer away. Reveal the answer first.")
    if layer in _PART_OF and _PART_OF[layer] not in scene.layers:
        return _("It needs the layer {layer}.").format(layer=_PART_OF[layer])
    if layer is Layer.NEIGHBOURHOOD and not analysis.plane.has_outline:
        return _("It needs the close-up, or only one or two features to vote.")
    if layer is Layer.VORONOI and not has_voronoi(analysis):
        needs = _("It needs Euclidean distance on two features, and at most {limit:,} points.")
        return needs.format(limit=MAX_VORONOI_POINTS)
    if layer in (Layer.ERRORS, Layer.CURVE) and not analysis.testable_k:
        return _("It needs enough points to test, of two classes or more.")
    if layer in _OF_THE_VOTE and scene.active is None and scene.examined is None:
        return _("It needs a query.")
    return None


def step_count(analysis: Analysis) -> int:
    """How many steps the scene's explanation has, if it has one."""
    if steps := explain(analysis):
        return len(steps)
    raise KnnError(_("There is no vote to explain."), _("Give a query, and at least one point."))


def at_step(scene: Scene, number: int, analysis: Analysis) -> Scene:
    """The scene at a step of its explanation, counted from 1."""
    count = step_count(analysis)
    if number not in range(1, count + 1):
        raise KnnError(
            _("There is no step {number}.").format(number=number),
            _("Choose one from 1 to {count}.").format(count=count),
        )
    return replace(scene, step=int(number) - 1, concealed=False)


def with_each(scene: Scene, setting: str, values: Sequence[object]) -> list[Scene]:
    """A step's number means another step under other settings, so none is shown."""
    if setting == "k":
        check_k_fits(max(k for k in values if isinstance(k, int)), scene.voter_count)
    alone = replace(scene.with_panes([scene.settings]), step=None)
    return [set_settings(alone, **{setting: value}) for value in values]


def varied(scene: Scene, setting: str, values: Sequence[object]) -> list[Scene]:
    """The same, on one plane, which among scalings is the last one's."""
    scenes = with_each(scene, setting, values)
    if setting == "scaling":
        scene, scenes = refitted(scenes[-1]), [refitted(each) for each in scenes]
    basis = Analysis(scene).basis
    return [replace(each, basis=basis) for each in scenes]


def side_by_side(scene: Scene, comparison: Comparison | None) -> list[Scene]:
    """A scene for each value that is compared, or else for each of the scene's own panes."""
    if comparison:
        return varied(scene, comparison.setting, comparison.values)
    if scene.step is not None:
        return [scene]
    return [scene.with_panes(scene.panes, pane) for pane in range(len(scene.panes))]
