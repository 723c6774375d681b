"""Votes, settings and numbers in words, the same in the window, in figures and on a terminal."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.core.evaluation import Evaluation, one_class_refusal
from knn_gui.core.scaling import Scaling
from knn_gui.core.settings import Metric, Settings, Ties, Weights
from knn_gui.core.splits import Method, Plan, training_rows
from knn_gui.messages import N_, KnnError, _, listed, ngettext, shortened
from knn_gui.messages.numbers import MOST_COORDINATES, bracketed, number, percent
from knn_gui.messages.text import NAME_ROOM
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.planes import Plane
from knn_gui.scene.scene import Layer, Scene
from knn_gui.scene.swamping import offered_scaling, swamping_feature
from knn_gui.scene.variables import UNSEEN, Variable
from knn_gui.scene.view import View
from knn_gui.scene.vote import Vote

CHOICE_NAMES: dict[str, dict[Any, str]] = {
    "metric": {metric: metric.space.title for metric in Metric},
    "weights": {Weights.UNIFORM: N_("Equal"), Weights.DISTANCE: N_("By 1 / distance")},
    "scaling": {
        Scaling.NONE: N_("None"),
        Scaling.MINMAX: N_("Min–max"),
        Scaling.ZSCORE: N_("Z-score"),
    },
    "ties": {Ties.NEAREST: N_("Nearest point"), Ties.LOWEST: N_("First class")},
}
METHOD_NAMES = {
    Method.LEAVE_ONE_OUT: N_("Leave-one-out"),
    Method.FOLDS: N_("Stratified folds"),
    Method.HOLDOUT: N_("Hold-out"),
    Method.FILE: N_("Test file"),
}
LAYER_NAMES = {
    Layer.REGIONS: N_("Decision regions"),
    Layer.SHADING: N_("Shade by vote share"),
    Layer.VORONOI: N_("Voronoi diagram"),
    Layer.GRID: N_("Grid"),
    Layer.POINTS: N_("Points"),
    Layer.ERRORS: N_("Misclassified points"),
    Layer.NEIGHBOURHOOD: N_("Neighbourhood shape"),
    Layer.NEIGHBOURS: N_("Neighbours"),
    Layer.RANKS: N_("Rank numbers"),
    Layer.NAMES: N_("Names"),
    Layer.QUERIES: N_("Queries"),
    Layer.VERDICT: N_("Verdict"),
    Layer.LEGEND: N_("Legend"),
    Layer.CURVE: N_("Error curve beside the picture"),
    Layer.DISTANCES: N_("Distances from the query"),
    Layer.TRUTH: N_("Bayes boundary and true error"),
}


def verdict(scene: Scene, vote: Vote, room: int | None = NAME_ROOM) -> str:
    """Who wins and by how much, such as "A wins, 2 of 3"."""
    name = shortened(scene.data.names[vote.winner], room)
    weighted = scene.settings.by_distance
    if vote.vote_tie:
        score = percent(vote.shares[vote.winner]) if weighted else str(vote.counts[vote.winner])
        scores = [score] * len(vote.leaders)
        sentence = (
            _("Tie, {score}. {name} wins: it has the nearest point")
            if scene.settings.nearest_wins
            else _("Tie, {score}. {name} wins: it comes first in sorted order")
        )
        shown = scores if len(scores) <= 5 else [*scores[:4], "…"]
        return sentence.format(score=" : ".join(shown), name=name)
    if weighted:
        share = percent(vote.shares[vote.winner], 1.0, *vote.shares)
        return _("{name} wins, {share} of the weight").format(name=name, share=share)
    sentence = _("{name} wins, {votes} of {k}")
    return sentence.format(name=name, votes=vote.counts[vote.winner], k=vote.k)


def vote_notes(scene: Scene, vote: Vote) -> list[str]:
    """What a verdict leaves unsaid."""
    notes = []
    if vote.truth is not None:
        sentence = (
            _("Right: this point is {name}.")
            if vote.truth == vote.winner
            else _("Wrong: this point is {name}.")
        )
        notes.append(sentence.format(name=shortened(scene.data.names[vote.truth])))
    for category in scene.data.categories:
        if category.first in scene.voting and category.codes_in(vote.point[None])[0] == UNSEEN:
            sentence = _("Its {name} is not in the training data, and matches no point.")
            notes.append(sentence.format(name=shortened(category.name)))
    if vote.distance_tie:
        sentence = _("Distance tie: no. {next} is as near as no. {k}, but earlier rows go first.")
        notes.append(sentence.format(next=vote.k + 1, k=vote.k))
    if scene.settings.by_distance and vote.distances[0] == 0 < vote.radius:
        notes.append(_("Points at distance 0 take the whole vote."))
    if vote.k < scene.settings.k:
        notes.append(capped_note(scene.settings.k, vote.k))
    return notes


def capped_note(wanted: int, used: int) -> str:
    return ngettext(
        "k is capped from {wanted} to {used}: only {used} point can vote.",
        "k is capped from {wanted} to {used}: only {used} points can vote.",
        used,
    ).format(wanted=wanted, used=used)


def features_note(scene: Scene) -> str:
    """Such as "2 of 4 features vote"."""
    voting, total = len(scene.voting_variables), len(scene.data.variables)
    return ngettext(
        "{voting} of {total} features votes", "{voting} of {total} features vote", voting
    ).format(voting=voting, total=total)


def estimate_note(analysis: Analysis, point: Floats) -> str | None:
    """That a query's hidden values were estimated, if they vote and so bear on the result."""
    pair, scene = analysis.plane, analysis.scene
    is_cut = pair.features and len(scene.data) and set(scene.spanned) - set(pair.features)
    return estimate_sentence(scene) if is_cut and pair.holds(point) else None


def estimate_sentence(scene: Scene) -> str:
    sentence = _("The query’s other values are estimated from {features}.")
    return sentence.format(
        features=listed(shortened(scene.data.features[axis]) for axis in scene.axes)
    )


def plane_note(analysis: Analysis) -> str | None:
    """What the picture is, where more features vote than it has axes."""
    scene, plane = analysis.scene, analysis.plane
    if plane.hides_nothing:
        return None
    place = _("the query") if scene.examined is None else _("the point")
    middle = _("the mean") if scene.is_cut else _("the commonest values")
    cut = plane.description.format(place=middle if scene.subject is None else place)
    return _("{cut} Faint points lie off it.").format(cut=cut) if scene.is_cut else cut


def place_text(scene: Scene, vote: Vote, name: str, digits: int = 4) -> str:
    """Such as "(1.1, 0.3)" or "Rose (17, Sex: female)"."""
    shown = [
        category_text(each, vote.point) if each.values else each.texts(vote.point[None], digits)[0]
        for each in scene.voting_variables[: MOST_COORDINATES + 1]
    ]
    return f"{shortened(name)} {bracketed(shown)}".lstrip()


def swamping_note(analysis: Analysis, rates: tuple[float, float] | None = None) -> str | None:
    """`rates` are the errors without and with the scaling that is on offer."""
    feature = swamping_feature(analysis)
    if feature is None:
        return None
    name = shortened(analysis.scene.data.features[feature])
    if rates is None:
        return _("The units of {feature} swamp the other features.").format(feature=name)
    sentence = _(
        "The units of {feature} swamp the other features: {before:.1%} wrong, "
        "against {after:.1%} with {scaling}."
    )
    scaling = scaling_phrase(Settings(scaling=offered_scaling(analysis.scene)))
    return sentence.format(feature=name, before=rates[0], after=rates[1], scaling=scaling)


def true_ratio(analysis: Analysis, view: View) -> float | None:
    """The view's ratio of units, if distances are drawn true in it."""
    plane, units = analysis.plane, analysis.model.space.scaler.divisor
    if not plane.hides_nothing:
        units = plane.units(analysis.scene.settings.scaling)
    is_true = view.unit_ratio and math.isclose(view.unit_ratio, units[-1] / units[0], rel_tol=0.05)
    return view.unit_ratio if is_true else None


def stretch_note(plane: Plane, unit_ratio: float | None, with_outline: bool) -> str | None:
    """That distances are not drawn true, if they are not."""
    if unit_ratio is not None or plane.is_strip:
        return None
    if with_outline and plane.has_outline:
        return _("The axes are not to the same scale, so the neighbourhood looks stretched.")
    return _("The axes are not to the same scale.")


def distance_sources(scene: Scene, vote: Vote, rank: int, room: int = NAME_ROOM) -> list[str]:
    """Up to three features that make up most of a distance: "Age 42%", "Sex: male 17%"."""
    parts, row = by_variable(scene, vote.feature_parts[rank]), scene.data.points[vote.rows[rank]]
    order = np.argsort(-parts.round(9), kind="stable")[:3]
    sources, total = [], 0.0
    for column, part in zip(order.tolist(), parts[order].tolist(), strict=True):
        if total <= 0.5 and part > 0:
            variable = scene.voting_variables[column]
            name = category_text(variable, row) if variable.values else variable.name
            sources.append(f"{shortened(name, room)} {part:.0%}")
        total += part
    return sources


def category_text(category: Variable, row: Floats) -> str:
    [value] = category.texts(row[None])
    return _("{name}: {value}").format(name=shortened(category.name), value=value)


def by_variable(scene: Scene, parts: Floats) -> Floats:
    """Shares of the features that vote, with those of each category added up."""
    if not scene.data.categories:
        return parts
    widths = [variable.width for variable in scene.voting_variables]
    return np.add.reduceat(parts, np.cumsum([0, *widths[:-1]]))


def metric_phrase(settings: Settings) -> str:
    return settings.metric.space.described(settings.p)


def weights_phrase(settings: Settings) -> str:
    weighted = settings.by_distance
    return _("votes weighted by 1 / distance") if weighted else _("equal votes")


def scaling_phrase(settings: Settings) -> str:
    return {
        Scaling.NONE: _("no scaling"),
        Scaling.MINMAX: _("min–max scaling"),
        Scaling.ZSCORE: _("z-score scaling"),
    }[settings.scaling]


def ties_phrase(settings: Settings) -> str:
    return _("ties to the nearest") if settings.nearest_wins else _("ties to the first class")


def model_summary(scene: Scene, k: int) -> str:
    """Such as "k = 3 · Euclidean distance". Other settings appear when they are not the default."""
    return f"k = {k} · {settings_summary(scene)}"


def settings_summary(scene: Scene) -> str:
    settings = scene.settings
    parts = [metric_phrase(settings)]
    if settings.by_distance:
        parts.append(weights_phrase(settings))
    if settings.scaling is not Scaling.NONE:
        parts.append(scaling_phrase(settings))
    if not scene.hides_nothing or len(scene.voting) < len(scene.data.features):
        parts.append(features_note(scene))
    return " · ".join(parts)


def pane_names(analyses: Sequence[Analysis]) -> list[str]:
    """What heads each of some pictures side by side: the settings in which they differ."""

    def parts(analysis: Analysis) -> list[str]:
        settings = analysis.scene.settings
        phrases = metric_phrase, weights_phrase, scaling_phrase, ties_phrase
        return [f"k = {k_in_use(analysis)}", *(phrase(settings) for phrase in phrases)]

    columns = list(zip(*map(parts, analyses), strict=True))
    differing = [column for column in columns if len(set(column)) > 1] or columns[:1]
    names = [" · ".join(own) for own in zip(*differing, strict=True)]
    return [name if differing[0] is columns[0] else name[0].upper() + name[1:] for name in names]


def k_in_use(analysis: Analysis) -> int:
    vote = analysis.vote
    return vote.k if vote else analysis.model.k or analysis.scene.settings.k


def plan_phrase(plan: Plan) -> str:
    if plan.held:
        return _("{count:,} held out").format(count=plan.held.count(1))
    return {
        Method.LEAVE_ONE_OUT: _("leave-one-out"),
        Method.FOLDS: _("{folds} folds").format(folds=plan.folds),
        Method.HOLDOUT: _("{share} held out").format(share=f"{plan.fraction * 100:.3g}%"),
        Method.FILE: _("test file"),
    }[plan.method]


def error_phrase(result: Evaluation, column: int = 0) -> str:
    """Such as "4.0% wrong, 6 of 150", for one of the k that were tested."""
    return _("{rate:.1%} wrong, {errors:,} of {tested:,}").format(
        rate=result.error_rates[column], errors=result.errors[column], tested=result.tested
    )


def test_note(analysis: Analysis, result: Evaluation) -> str:
    """Such as "leave-one-out: 4.0% wrong, 6 of 150", or the same for the fold on show."""
    scene, test = analysis.scene, plan_phrase(analysis.scene.plan)
    if scene.fold is not None:
        test, result = fold_phrase(scene), result.of_fold(scene.fold)
    same_k = result.ks[0] == analysis.model.k
    sentence = _("{test}: {error}") if same_k else _("{test} at k = {k}: {error}")
    return sentence.format(test=test, error=error_phrase(result), k=result.ks[0])


def fold_phrase(scene: Scene) -> str:
    return _("fold {number} of {count}").format(
        number=(scene.fold or 0) + 1, count=scene.plan.folds
    )


def truth_phrase(rate: float | None, is_exact: bool = True) -> str:
    """Such as "true error 14.2%". A `rate` that is on its way is None."""
    text = "…" if rate is None else f"{rate:.1%}" if is_exact else f"≈ {rate:.0%}"
    return _("true error {rate}").format(rate=text)


def bayes_phrase(floor: float) -> str:
    return _("Bayes error {rate:.1%}").format(rate=floor)


def ratio_note(nearest: float, farthest: float) -> str:
    if not farthest:
        return _("Every point is at distance 0.")
    return _("nearest ÷ farthest = {nearest} ÷ {farthest} = {ratio:.2f}").format(
        nearest=number(nearest, 3), farthest=number(farthest, 3), ratio=nearest / farthest
    )


def untested_note(scene: Scene) -> str:
    """What stands in place of an error rate where there is no `testable_k`."""
    if scene.data.is_one_class:
        return _("A test needs points of two classes.")
    return _("Too few points to test.")


def check_testable(analysis: Analysis) -> None:
    """Refuse a test that cannot be made, and say why."""
    scene = analysis.scene
    if analysis.testable_k:
        return
    if scene.data.is_one_class:
        raise one_class_refusal(scene.data.names[scene.data.codes[0]])
    if scene.plan.method is Method.FILE and not scene.test_data:
        raise KnnError(_("There are no rows to test."), _("Choose a test file with rows."))
    if refusal := analysis.fold_refusal(training_rows(scene.data.codes, scene.plan)):
        raise refusal
    headline = _("There are too few points ({count}) for this test ({method}).")
    raise KnnError(
        headline.format(count=len(scene.data), method=plan_phrase(scene.plan)),
        _("Add points, or test another way."),
    )
