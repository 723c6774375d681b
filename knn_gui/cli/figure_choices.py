"""Which scenes `render` draws, and which of the shared options can apply to them."""

from collections.abc import Sequence
from dataclasses import replace

from knn_gui.cli import plans, reports
from knn_gui.cli.choices import Choices, analysed
from knn_gui.cli.terminal import note
from knn_gui.core.settings import Metric
from knn_gui.core.splits import Method
from knn_gui.figures.export.options.request import Format, Request, Subject
from knn_gui.figures.export.options.scenes import layers_named
from knn_gui.messages import KnnError, _
from knn_gui.scene.scene import Layer, Lesson
from knn_gui.scene.wording import estimate_sentence

_OPTIONS = {"k": "-k", "queries": "--query", "second_table": "--test"}


def check_they_apply(choices: Choices, request: Request, all_scenes: bool) -> None:
    """Refuse an option that another would overrule."""
    overruled = {}
    if request.sweep:
        overruled["k"] = "--sweep"
    if comparison := request.comparison:
        overruled[comparison.setting] = f"--compare {comparison.setting}"
        if comparison.setting == "metric" and Metric.MINKOWSKI not in comparison.values:
            overruled["p"] = overruled["metric"]
    if request.subject in (Subject.NEIGHBOURS, Subject.DISTANCES):
        overruled["plane"] = f"--figure {request.subject}"
    if request.subject.is_the_test:
        overruled |= dict.fromkeys(("queries", "plane"), f"--figure {request.subject}")
    if all_scenes:
        overruled |= dict.fromkeys(("scene", "queries", "second_table"), "--all-scenes")
    for name, rival in overruled.items():
        if getattr(choices, name) is not None:
            headline = _("{option} cannot be used with {rival}.")
            raise KnnError(
                headline.format(option=_OPTIONS.get(name, f"--{name}"), rival=rival),
                _("Give only one."),
            )
    if all_scenes and request.format is not Format.PDF:
        raise KnnError(_("Several scenes need a page each."), _("End the file's name in .pdf."))


def chosen_scenes(
    choices: Choices, request: Request, all_scenes: bool, show: Sequence[str], fold: int | None
) -> Lesson:
    method = plans.chosen_method(choices)
    first = choices.read()
    others = range(2, len(first.lesson.scenes) + 1) if all_scenes else ()
    every = [first, *(replace(choices, scene=number).read() for number in others)]
    # The test comes first: points that it holds out have no say in k's limit or in a query.
    tested = [opened.with_scene(plans.planned(choices, opened, method)[0]) for opened in every]
    scenes = tuple(choices.laid_over(opened, pictured=True).scene for opened in tested)

    # Held-out and test rows are drawn hollow. The other tests show only through their errors.
    layers = layers_named(show).union(*(scene.layers for scene in scenes))
    is_compared = request.comparison or any(scene.other_panes for scene in scenes)
    has_fold = fold is not None or request.subject is Subject.FOLDS
    if has_fold and method.get("method", Method.FOLDS) is not Method.FOLDS:
        raise KnnError(_("This test has no folds."), _("Test with --folds, or leave the test out."))
    is_tested = is_compared or has_fold or request.subject.is_the_test
    was_held_out = any(opened.scene.held_out is not None for opened in every)
    is_unseen = method.get("method") in (Method.FOLDS, Method.LEAVE_ONE_OUT) and not was_held_out
    if is_unseen and not is_tested and not layers & {Layer.ERRORS, Layer.CURVE}:
        raise KnnError(
            _("This figure shows nothing of the test."),
            _("Add --show errors or --figure curve, or leave the test out."),
        )
    if not all_scenes:
        if len(scenes[0].voting) < len(scenes[0].data.features):
            note(reports.voting_line(scenes[0]))
        analysed(scenes[0])
        if choices.typed_queries and len(choices.typed_queries[-1]) < len(
            scenes[0].voting_variables
        ):
            note(estimate_sentence(scenes[0]))
    return replace(first.lesson, scenes=scenes)
