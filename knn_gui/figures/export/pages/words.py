"""What a picture says about itself, so that it stands alone."""

import math
from collections.abc import Sequence

from knn_gui.figures.export.runner import JobRunner
from knn_gui.figures.legend import named_classes
from knn_gui.figures.plot import AXIS_NAME_ROOM
from knn_gui.messages import _, first_few, listed, ngettext, shortened
from knn_gui.scene import wording
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.scene import Layer
from knn_gui.scene.view import View
from knn_gui.teaching.explain import current_step, is_decided

DOT = " · "


def heading(
    analysis: Analysis, view: View | None, runner: JobRunner, *, tested: bool = False
) -> tuple[str, tuple[str, ...]]:
    """A title and the lines under it. The error is told if it is marked, or else if `tested`."""
    title = verdict(analysis) or question(analysis)
    if step := current_step(analysis):
        title = step.heading
    parts = summary_parts(analysis)
    if not title:
        title, parts = DOT.join(parts[:2]), parts[2:]
    parts += query_parts(analysis)
    if tested or analysis.scene.shows(Layer.ERRORS):
        parts += filter(None, [error_note(analysis, runner)])
    return title, (DOT.join(parts), " ".join(notes(analysis, view)))


def summary_parts(analysis: Analysis) -> list[str]:
    """Such as "k = 3" and "Euclidean distance"."""
    scene, vote = analysis.scene, analysis.vote
    k = vote.k if vote else analysis.model.k or scene.settings.k
    return wording.model_summary(scene, k).split(DOT)


def shared(lists: Sequence[Sequence[str]]) -> list[str]:
    return [text for text in lists[0] if all(text in other for other in lists)]


def setting_name(analysis: Analysis, setting: str) -> str:
    """What heads one panel of a comparison."""
    if setting == "k":
        return summary_parts(analysis)[0]
    phrase = {
        "metric": wording.metric_phrase,
        "weights": wording.weights_phrase,
        "scaling": wording.scaling_phrase,
    }[setting](analysis.scene.settings)
    return phrase[0].upper() + phrase[1:]


def verdict(analysis: Analysis) -> str | None:
    """Who wins, if the picture may tell."""
    scene, vote = analysis.scene, analysis.vote
    if vote and scene.shows(Layer.VERDICT) and is_decided(analysis):
        return wording.verdict(scene, vote)
    return None


def question(analysis: Analysis) -> str | None:
    """What stands in the place of a concealed verdict."""
    scene = analysis.scene
    if analysis.vote and scene.concealed and Layer.VERDICT in scene.layers:
        return _("Which class wins?")
    return None


def query_parts(analysis: Analysis) -> list[str]:
    """Where the vote is taken, if that is shown."""
    vote = analysis.vote
    if vote is None or analysis.scene.data.image or not analysis.scene.shows(Layer.QUERIES):
        return []
    phrase = _("query {place}") if vote.truth is None else _("point {place}")
    return [
        phrase.format(place=wording.place_text(analysis.scene, vote, analysis.scene.subject_name))
    ]


def notes(analysis: Analysis, view: View | None) -> list[str]:
    """What the verdict leaves unsaid, and the plot too if there is a `view` of one."""
    scene, vote = analysis.scene, analysis.vote
    if len(scene.data) == 0:
        return [_("There are no points.")]
    said = wording.vote_notes(scene, vote) if vote and verdict(analysis) else []
    if view and vote and vote.truth is None and scene.shows(Layer.QUERIES):
        said += filter(None, [wording.estimate_note(analysis, vote.point)])
    if vote is None and analysis.model.k < scene.settings.k:
        said.append(wording.capped_note(scene.settings.k, analysis.model.k))
    said += filter(None, [analysis.model.space.note])
    if view is None:
        return said
    with_outline = vote is not None and scene.shows(Layer.NEIGHBOURHOOD)
    stretch = wording.stretch_note(analysis.plane, _true_ratio(analysis, view), with_outline)
    return [*said, *filter(None, [wording.plane_note(analysis), stretch])]


def error_note(analysis: Analysis, runner: JobRunner) -> str | None:
    """Such as "leave-one-out: 4.0% wrong, 6 of 150", if there are points enough to test."""
    if not analysis.testable_k:
        return None
    result = runner.result(analysis, analysis.test_job())
    same_k = result.ks[0] == analysis.model.k
    return (_("{test}: {error}") if same_k else _("{test} at k = {k}: {error}")).format(
        test=wording.plan_phrase(analysis.scene.plan),
        error=wording.error_phrase(result),
        k=result.ks[0],
    )


def test_summary(analysis: Analysis, runner: JobRunner) -> str:
    return DOT.join([*summary_parts(analysis), error_note(analysis, runner) or ""])


def images_told(analysis: Analysis) -> str:
    """The images of a vote, for one who cannot see them."""
    scene, vote = analysis.scene, analysis.vote
    if not (scene.data.image and vote):
        return ""
    if not is_decided(analysis):
        return _("The query is an image.")
    names = [shortened(scene.data.names[code]) for code in vote.codes[: min(vote.k, 16)]]
    sentence = _("The query’s image stands beside its neighbours, which are: {names}.")
    return sentence.format(names=listed(first_few(names, 15)))


def names_told(analysis: Analysis) -> str:
    """The same for the names in the picture."""
    scene, vote = analysis.scene, analysis.vote
    if scene.data.point_names is None or not scene.shows(Layer.NAMES):
        return ""
    is_voting = vote and scene.shows(Layer.NEIGHBOURS)
    rows = vote.rows[: min(vote.k, 16)] if vote and is_voting else range(min(len(scene.data), 16))
    names = [shortened(name) for name in map(scene.data.name_of, rows) if name]
    sentence = _("The neighbours are {names}.") if is_voting else _("The points include {names}.")
    return sentence.format(names=listed(first_few(names, 15))) if names else ""


def contents(analysis: Analysis) -> str:
    """The plot, for one who cannot see it."""
    scene = analysis.scene
    features = [shortened(name, AXIS_NAME_ROOM) for name in analysis.plane.names]
    plot = _("A plot of {y} against {x}.") if len(features) == 2 else _("A plot along {x}.")
    sentences = [plot.format(x=features[0], y=features[-1])]
    names = [shortened(scene.data.names[code]) for code in named_classes([analysis])]
    if names and scene.shows(Layer.LEGEND):
        listing = ngettext("The class is {names}.", "The classes are {names}.", len(names))
        if len(names) < (scene.data.counts > 0).sum():
            names.append("…")
        sentences.append(listing.format(names=listed(names)))
    if names and scene.shows(Layer.REGIONS) and is_decided(analysis):
        sentences.append(_("Each region is tinted by the class that wins there."))
    return " ".join(filter(None, [*sentences, images_told(analysis), names_told(analysis)]))


def _true_ratio(analysis: Analysis, view: View) -> float | None:
    """The view's ratio of units, if distances are drawn true in it."""
    plane, units = analysis.plane, analysis.model.space.scaler.divisor
    if not plane.hides_nothing:
        units = plane.units(analysis.scene.settings.scaling)
    is_true = view.unit_ratio and math.isclose(view.unit_ratio, units[-1] / units[0], rel_tol=0.05)
    return view.unit_ratio if is_true else None
