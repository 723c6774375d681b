"""The steps that turn the k nearest points into a class."""

import numpy as np

from knn_gui.core.metrics import TOLERANCE
from knn_gui.core.settings import Ties, Weights
from knn_gui.messages import _
from knn_gui.scene.explain.working import MOST_COLUMNS, MOST_ROWS, Content, Working
from knn_gui.scene.table import GAP, Column, Row, Table, number_format
from knn_gui.scene.wording import percent, verdict


def weigh(working: Working) -> Content:
    if working.vote.distances[0] == 0:
        sentence = _("1 / 0 has no value, so the points at distance 0 alone vote, equally.")
        code = "weights = 1.0 * (distances[nearest] == 0)"
    else:
        sentence = _("Give each neighbour a weight of 1 / distance, so that nearer counts more.")
        code = "weights = 1 / distances[nearest]"
    table = working.ranked_table(
        [working.distance_column], [_weight_column(working)], voters_only=True
    )
    return Content(_("Weigh"), sentence, code, table)


def count(working: Working, ranks: range) -> Content:
    """The votes of the neighbours at `ranks` join those before them."""
    vote, first, weighted = working.vote, ranks.start, _is_weighted(working)

    def one_vote(index: int | str) -> list[str]:
        return [
            f"c = labels[nearest[{index}]]",
            f"votes[c] = votes.get(c, 0) + {f'weights[{index}]' if weighted else 1}",
        ]

    lines = ["votes = {}"] if first == 0 else []
    if len(ranks) == 1:
        title = _("Count vote {rank}").format(rank=first + 1)
        sentence = _("Neighbour {rank} votes for {name}, which makes it {tally}.")
        lines += one_vote(first)
    else:
        title = _("Count votes {rank} to {k}").format(rank=first + 1, k=vote.k)
        sentence = _("The other neighbours vote in the same way, which makes it {tally}.")
        lines += [f"for i in range({first}, k):", *(f"    {line}" for line in one_vote("i"))]
    sentence = sentence.format(
        rank=first + 1,
        name=working.class_name(vote.codes[first]),
        tally=_tally(working, ranks.stop),
    )
    table = working.ranked_table(
        [_weight_column(working)] * weighted,
        _running_columns(working, ranks.stop),
        ranks,
        voters_only=True,
    )
    return Content(title, sentence, "\n".join(lines), table)


def count_tags(working: Working, ranks: range) -> dict[int, str]:
    """What each vote adds, from the one being counted back to the first."""
    if len(ranks) > 1:
        return {}
    style = _vote_format(working)
    return {rank: f"+{working.vote.weights[rank]:{style}}" for rank in reversed(range(ranks.stop))}


def decide(working: Working) -> Content:
    vote, weighted = working.vote, _is_weighted(working)
    sentence = (
        _("{verdict}.")
        if vote.vote_tie
        else _("The class with the most weight is the answer: {verdict}.")
        if weighted
        else _("The class with the most votes is the answer: {verdict}.")
    )
    votes, style = working.vote.votes_after(vote.k), _vote_format(working)
    codes = sorted(_classes_met(working, vote.k), key=lambda c: (c != vote.winner, -votes[c]))
    rows = [
        Row(
            (working.class_name(code), format(votes[code], style), _share(working, code)),
            code,
            code == vote.winner,
        )
        for code in codes[:MOST_ROWS]
    ]
    rows += [Row((GAP, "", ""))] * (len(codes) > MOST_ROWS)
    headers = _("class"), _("weight") if weighted else _("votes"), _("share")
    return Content(
        _("Decide"),
        sentence.format(verdict=verdict(working.scene, vote)),
        _tie_break(working) if vote.vote_tie else "winner = max(votes, key=votes.get)",
        Table(headers, tuple(rows), 0, 1),
    )


def _vote_format(working: Working) -> str:
    """The one format of every weight and every total."""
    totals = working.vote.votes_after(working.vote.k)
    styles = number_format(working.vote.weights[working.voters]), number_format(totals, apart=True)
    return max(styles, key=lambda style: (style.endswith("g"), len(style), style))


def _tie_break(working: Working) -> str:
    names = working.scene.data.names
    level = f">= top * (1 - {TOLERANCE:g})" if _is_weighted(working) else "== top"
    lines = ["top = max(votes.values())", f"tied = [c for c in votes if votes[c] {level}]"]
    if working.settings.ties is Ties.NEAREST:
        lines += ["# " + _("A dictionary keeps its order: nearest first."), "winner = tied[0]"]
    elif list(names) == sorted(names):
        lines += ["winner = min(tied)"]
    else:
        lines += ["winner = min(sorted(tied), key=float)"]
    return "\n".join(lines)


def _is_weighted(working: Working) -> bool:
    return working.settings.weights is Weights.DISTANCE


def _classes_met(working: Working, counted: int) -> list[int]:
    """The classes of the first neighbours, in the order in which they turn up."""
    codes, firsts = np.unique(working.vote.codes[:counted], return_index=True)
    met: list[int] = codes[firsts.argsort()].tolist()
    return met


def _tally(working: Working, counted: int) -> str:
    """Such as "A 2 : B 1". Of many classes, those that lead."""
    votes, style = working.vote.votes_after(counted), _vote_format(working)
    met = _classes_met(working, counted)
    leading = sorted(met, key=lambda code: -votes[code])[:MOST_COLUMNS]
    parts = [
        f"{working.class_name(c)}\N{NO-BREAK SPACE}{votes[c]:{style}}" for c in met if c in leading
    ]
    return "\N{NO-BREAK SPACE}: ".join(parts + [GAP] * (len(met) > MOST_COLUMNS))


def _weight_column(working: Working) -> Column:
    style = _vote_format(working)
    return _("weight"), [format(weight, style) for weight in working.vote.weights[working.voters]]


def _running_columns(working: Working, counted: int) -> list[Column]:
    """Each class's total after each vote. Votes that are still to come are blank."""
    style, met = _vote_format(working), _classes_met(working, working.vote.k)
    totals = [working.vote.votes_after(rank + 1) for rank in working.voters if rank < counted]
    blanks = [""] * (len(working.voters) - len(totals))
    columns: list[Column] = [
        (working.class_name(code), [format(total[code], style) for total in totals] + blanks)
        for code in met[:MOST_COLUMNS]
    ]
    return columns + [(GAP, [GAP] * len(totals) + blanks)] * (len(met) > MOST_COLUMNS)


def _share(working: Working, code: int) -> str:
    vote = working.vote
    rivals = () if vote.vote_tie or not _is_weighted(working) else (1.0, *vote.shares)
    return percent(vote.shares[code], *(rivals if code == vote.winner else ()))
