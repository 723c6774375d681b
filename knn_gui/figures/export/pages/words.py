"""What a picture says about itself, so that it stands alone."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from knn_gui.figures.export.runner import JobRunner
from knn_gui.figures.legend import named_classes
from knn_gui.figures.picture import Picture
from knn_gui.figures.plot import AXIS_NAME_ROOM
from knn_gui.messages import _, first_few, listed, ngettext, shortened
from knn_gui.scene import wording
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.generated.maps import shows_bayes_boundary
from knn_gui.scene.scene import Layer
from knn_gui.scene.view import View
from knn_gui.teaching.explain import current_step, is_decided

DOT = " · "


def heading(
    analysis: Analysis, view: View | None, runner: JobRunner, *, tested: bool = False
) -> tuple[str, tuple[str, ...]]:
    """A title and the lines under it. The error is told if it is marked, or else if `tested`."""
    scene, title = analysis.scene, verdict(analysis) or question(analysis)
    if step := current_step(analysis):
        title = step.heading
    parts = summary_parts(analysis)
    if not title:
        title, parts = DOT.join(parts[:2]), parts[2:]
    parts += query_parts(analysis)
    if tested or scene.shows(Layer.ERRORS) or (scene.shows_fold and not scene.concealed):
        parts += filter(None, [error_note(analysis, runner)])
    parts += truth_notes(analysis, runner)
    return title, (DOT.join(parts), " ".join(notes(analysis, view)))


def summary_parts(analysis: Analysis) -> list[str]:
    """Such as "k = 3" and "Euclidean distance"."""
    return wording.model_summary(analysis.scene, wording.k_in_use(analysis)).split(DOT)


def shared(lists: Sequence[Sequence[str]]) -> list[str]:
    return [text for text in lists[0] if all(text in other for other in lists)]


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
    stretch = wording.stretch_note(analysis.plane, wording.true_ratio(analysis, view), with_outline)
    return [*said, *filter(None, [wording.plane_note(analysis), stretch])]


def error_note(analysis: Analysis, runner: JobRunner) -> str | None:
    """Such as "leave-one-out: 4.0% wrong, 6 of 150", if there are points enough to test."""
    if not analysis.testable_k:
        return None
    return wording.test_note(analysis, runner.result(analysis, analysis.test_job()))


def truth_notes(analysis: Analysis, runner: JobRunner) -> list[str]:
    return Picture(analysis, source=partial(runner.result, analysis)).truth_notes


def test_summary(analysis: Analysis, runner: JobRunner) -> str:
    """Of the whole test, even while one fold is on show."""
    whole = analysis.following(replace(analysis.scene, fold=None))
    return DOT.join([*summary_parts(whole), error_note(whole, runner) or ""])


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
    if shows_bayes_boundary(scene):
        sentences.append(_("A dashed line is the Bayes boundary."))
    if scene.shows_ghosts:
        sentences.append(_("Faint lines are the boundaries of earlier samples."))
    return " ".join(filter(None, [*sentences, images_told(analysis), names_told(analysis)]))
