"""The steps that turn the k nearest points into a class."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from knn_gui.core.knn import TOLERANCE
from knn_gui.messages import _
from knn_gui.messages.numbers import percent
from knn_gui.scene.table import GAP, Column, Row, Table, number_format
from knn_gui.scene.wording import verdict
from knn_gui.teaching.explain.steps import MOST_COLUMNS, Excerpt, Marks, PendingStep, Step

_MOST_CLASSES = 10
_ONE_BY_ONE_UP_TO = 7
_FIRST_FEW = 3
"""Of a larger k this many votes are counted singly, and then the rest at once."""


def steps(excerpt: Excerpt) -> Iterator[PendingStep]:
    k = excerpt.vote.k
    if excerpt.settings.by_distance:
        yield partial(_weigh, excerpt)
    singly = k if k <= _ONE_BY_ONE_UP_TO else _FIRST_FEW
    for rank in range(singly):
        yield partial(_count, excerpt, range(rank, rank + 1))
    if singly < k:
        yield partial(_count, excerpt, range(singly, k))
    yield partial(_decide, excerpt)


def _weigh(excerpt: Excerpt) -> Step:
    if excerpt.vote.distances[0] == 0:
        sentence = _("1 / 0 has no value, so the points at distance 0 alone vote, equally.")
        code = "weights = 1.0 * (distances[nearest] == 0)"
    else:
        sentence = _("Give each neighbour a weight of 1 / distance, so that nearer counts more.")
        code = "weights = 1 / distances[nearest]"
    weights = [_weight_column(excerpt)]
    table = excerpt.ranked_table([excerpt.distance_column], weights, voters_only=True)
    marks = Marks(np.arange(excerpt.vote.k), excerpt.tags(weights), outlined=True)
    return Step("weigh", _("Weigh"), sentence, code, table, marks)


def _count(excerpt: Excerpt, ranks: range) -> Step:
    """The votes of the neighbours at `ranks` join those before them."""
    vote, first, weighted = excerpt.vote, ranks.start, excerpt.settings.by_distance

    def one_vote(index: int | str) -> list[str]:
        return [
            f"c = labels[nearest[{index}]]",
            f"votes[c] = votes.get(c, 0) + {f'weights[{index}]' if weighted else 1}",
        ]

    lines = ["votes = {}"] if first == 0 else []
    marks = Marks(np.arange(vote.k), outlined=True, counted=ranks.stop)
    if len(ranks) == 1:
        title = _("Count vote {rank}").format(rank=first + 1)
        sentence = _("Neighbour {rank} votes for {name}, which makes it {tally}.")
        lines += one_vote(first)
        style = _vote_format(excerpt)
        tags = {rank: f"+{vote.weights[rank]:{style}}" for rank in range(first, -1, -1)}
        marks = replace(marks, tags=tags, singled_out=first)
    else:
        title = _("Count votes {rank} to {k}").format(rank=first + 1, k=vote.k)
        sentence = _("The other neighbours vote in the same way, which makes it {tally}.")
        lines += [f"for i in range({first}, k):", *(f"    {line}" for line in one_vote("i"))]
    sentence = sentence.format(
        rank=first + 1,
        name=excerpt.class_name(vote.codes[first]),
        tally=_tally(excerpt, ranks.stop),
    )
    table = excerpt.ranked_table(
        [_weight_column(excerpt)] if weighted else [],
        _running_columns(excerpt, ranks.stop),
        ranks,
        voters_only=True,
    )
    return Step("count", title, sentence, "\n".join(lines), table, marks)


def _decide(excerpt: Excerpt) -> Step:
    vote, weighted = excerpt.vote, excerpt.settings.by_distance
    sentence = (
        _("{verdict}.")
        if vote.vote_tie
        else _("The class with the most weight is the answer: {verdict}.")
        if weighted
        else _("The class with the most votes is the answer: {verdict}.")
    )
    votes, style = excerpt.vote.votes_after(vote.k), _vote_format(excerpt)
    codes = sorted(_classes_met(excerpt, vote.k), key=lambda c: (c != vote.winner, -votes[c]))
    rows = [
        Row(
            (excerpt.class_name(code), format(votes[code], style), _share(excerpt, code)),
            code,
            code == vote.winner,
        )
        for code in codes[:_MOST_CLASSES]
    ]
    if len(codes) > _MOST_CLASSES:
        rows.append(Row((GAP, "", "")))
    headers = _("class"), _("weight") if weighted else _("votes"), _("share")
    return Step(
        "decide",
        _("Decide"),
        sentence.format(verdict=verdict(excerpt.scene, vote)),
        _tie_break(excerpt) if vote.vote_tie else "winner = max(votes, key=votes.get)",
        Table(headers, tuple(rows), 0, 1),
    )


def _vote_format(excerpt: Excerpt) -> str:
    """The one format of every weight and every total."""
    totals = excerpt.vote.votes_after(excerpt.vote.k)
    styles = number_format(excerpt.vote.weights[excerpt.voters]), number_format(totals, apart=True)
    return max(styles, key=lambda style: (style.endswith("g"), len(style), style))


def _tie_break(excerpt: Excerpt) -> str:
    names = excerpt.scene.data.names
    level = f">= top * (1 - {TOLERANCE:g})" if excerpt.settings.by_distance else "== top"
    lines = ["top = max(votes.values())", f"tied = [c for c in votes if votes[c] {level}]"]
    if excerpt.settings.nearest_wins:
        lines += ["# " + _("A dictionary keeps its order: nearest first."), "winner = tied[0]"]
    elif list(names) == sorted(names):
        lines += ["winner = min(tied)"]
    else:
        lines += ["winner = min(sorted(tied), key=float)"]
    return "\n".join(lines)


def _classes_met(excerpt: Excerpt, counted: int) -> list[int]:
    """The classes of the first neighbours, in the order in which they turn up."""
    codes, firsts = np.unique(excerpt.vote.codes[:counted], return_index=True)
    met: list[int] = codes[firsts.argsort()].tolist()
    return met


def _tally(excerpt: Excerpt, counted: int) -> str:
    """Such as "A 2 : B 1". Of many classes, those that lead."""
    votes, style = excerpt.vote.votes_after(counted), _vote_format(excerpt)
    met = _classes_met(excerpt, counted)
    leading = sorted(met, key=lambda code: -votes[code])[:MOST_COLUMNS]
    parts = [
        f"{excerpt.class_name(c)}\N{NO-BREAK SPACE}{votes[c]:{style}}" for c in met if c in leading
    ]
    if len(met) > MOST_COLUMNS:
        parts.append(GAP)
    return "\N{NO-BREAK SPACE}: ".join(parts)


def _weight_column(excerpt: Excerpt) -> Column:
    style = _vote_format(excerpt)
    return _("weight"), [format(weight, style) for weight in excerpt.vote.weights[excerpt.voters]]


def _running_columns(excerpt: Excerpt, counted: int) -> list[Column]:
    """Each class's total after each vote. Votes that are still to come are blank."""
    style, met = _vote_format(excerpt), _classes_met(excerpt, excerpt.vote.k)
    totals = [excerpt.vote.votes_after(rank + 1) for rank in excerpt.voters if rank < counted]
    blanks = [""] * (len(excerpt.voters) - len(totals))
    columns: list[Column] = [
        (excerpt.class_name(code), [format(total[code], style) for total in totals] + blanks)
        for code in met[:MOST_COLUMNS]
    ]
    if len(met) > MOST_COLUMNS:
        columns.append((GAP, [GAP] * len(totals) + blanks))
    return columns


def _share(excerpt: Excerpt, code: int) -> str:
    vote = excerpt.vote
    rivals = () if vote.vote_tie or not excerpt.settings.by_distance else (1.0, *vote.shares)
    return percent(vote.shares[code], *(rivals if code == vote.winner else ()))
