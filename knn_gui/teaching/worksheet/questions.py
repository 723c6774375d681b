"""The kinds of question, each with its working. No answer rests on a tie unless it says so."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
from numpy.random import Generator

from knn_gui.messages import _, listed, ngettext
from knn_gui.messages.numbers import coordinates
from knn_gui.scene.scene import Scene
from knn_gui.scene.table import Column
from knn_gui.scene.vote import Vote
from knn_gui.scene.wording import verdict
from knn_gui.teaching.worksheet.puzzles import GRID, Puzzle, all_differ, puzzle_that

_TALL_CELL = 10


@dataclass(frozen=True)
class Question:
    title: str
    task: str
    scene: Scene
    """The points and the query, under the settings that the key's picture shows."""
    working: Sequence[Column]
    """What a student fills in beside each point."""
    answer: Sequence[str]
    y_unit: int = 1

    @property
    def given(self) -> list[Column]:
        data = self.scene.data
        return [
            (_("point"), point_names(range(len(data)))),
            (_("class"), [data.names[code] for code in data.codes]),
            _column("x", data.points[:, 0]),
            _column("y", data.points[:, 1]),
        ]


def make_questions(count: int, seed: int) -> list[Question]:
    """The kinds take turns. A longer sheet starts with the questions of a shorter one."""
    kinds = (_plain, _two_ks, _two_metrics, _weighted, _tied, _scaled, _left_out)
    return [kinds[i % len(kinds)](np.random.default_rng([seed, i])) for i in range(count)]


def point_names(rows: Iterable[int]) -> list[str]:
    return [f"P{row + 1}" for row in rows]


def _plain(random: Generator) -> Question:
    puzzle = puzzle_that(lambda p: all_differ(p.squares) and all(p.vote(k=3).counts), random)
    task = _(
        "Classify the query {query} with k = 3 and Euclidean distance. Δx and Δy are the query "
        "minus the point. Compare d² = Δx² + Δy²: it has the same order as d, and needs no root."
    )
    return Question(
        _("The three nearest"),
        task.format(query=coordinates(puzzle.query)),
        puzzle.scene(k=3),
        _euclidean_working(puzzle),
        [_outcome(puzzle, "k = 3", k=3)],
    )


def _two_ks(random: Generator) -> Question:
    puzzle = puzzle_that(lambda p: all_differ(p.squares) and p.winner(k=1) != p.winner(k=3), random)
    task = _(
        "Classify the query {query} with Euclidean distance, first with k = 1 and then with k = 3. "
        "Which answer would you trust more if a label might be wrong?"
    )
    moral = _("k = 3 is safer: at k = 1 a single wrong label decides the answer.")
    return Question(
        _("Does k matter?"),
        task.format(query=coordinates(puzzle.query)),
        puzzle.scene(k=3),
        _euclidean_working(puzzle),
        [_outcome(puzzle, "k = 1", k=1), _outcome(puzzle, "k = 3", k=3), moral],
    )


def _two_metrics(random: Generator) -> Question:
    def teaches(p: Puzzle) -> bool:
        clear = all_differ(np.sort(p.squares)[:2]) and all_differ(np.sort(p.blocks)[:2])
        return clear and p.winner(k=1) != p.winner(k=1, metric="manhattan")

    puzzle = puzzle_that(teaches, random, size=5)
    task = _(
        "Classify the query {query} with k = 1, first with Euclidean distance (d² = Δx² + Δy²) "
        "and then with Manhattan distance (m = |Δx| + |Δy|). Why do the answers differ?"
    )
    return Question(
        _("What “near” means"),
        task.format(query=coordinates(puzzle.query)),
        puzzle.scene(k=1, metric="manhattan"),
        [*_differences(puzzle), _column("d²", puzzle.squares), _column("m", puzzle.blocks)],
        [
            _outcome(puzzle, _("Euclidean distance"), k=1),
            _outcome(puzzle, _("Manhattan distance"), k=1, metric="manhattan"),
            _("Manhattan distance cannot cut corners, so a point on a diagonal seems farther."),
        ],
    )


def _weighted(random: Generator) -> Question:
    def teaches(p: Puzzle) -> bool:
        if not all_differ(p.blocks):
            return False
        equal, weighted = (p.vote(k=3, metric="manhattan", weights=w) for w in (None, "distance"))
        return equal.winner != weighted.winner and not weighted.vote_tie

    puzzle = puzzle_that(teaches, random)
    scene = puzzle.scene(k=3, metric="manhattan", weights="distance")
    vote = puzzle.vote(k=3, metric="manhattan", weights="distance")
    nearest = {int(row): Fraction(1, int(puzzle.blocks[row])) for row in vote.rows[:3]}
    sums = []
    for name in scene.data.names:
        own = [weight for row, weight in nearest.items() if puzzle.labels[row] == name]
        steps = dict.fromkeys([" + ".join(map(str, own)), str(sum(own))])
        sums.append(f"{name}: {' = '.join(steps)} ≈ {float(sum(own)):.3f}")
    task = _(
        "Classify the query {query} with k = 3 and Manhattan distance (m = |Δx| + |Δy|), first "
        "with equal votes and then with each vote weighted by 1 / m."
    )
    return Question(
        _("Nearer counts more"),
        task.format(query=coordinates(puzzle.query)),
        scene,
        [
            *_differences(puzzle),
            _column("m", puzzle.blocks),
            _ranks(vote),
            ("1 / m", [str(nearest.get(row, "")) for row in range(len(puzzle.points))]),
        ],
        [
            _outcome(puzzle, _("Equal votes"), k=3, metric="manhattan"),
            _("Weighted votes: {first}; {second}. {verdict}.").format(
                first=sums[0], second=sums[1], verdict=verdict(scene, vote)
            ),
        ],
    )


def _tied(random: Generator) -> Question:
    def teaches(p: Puzzle) -> bool:
        return all_differ(p.squares) and p.winner(k=4) != p.winner(k=4, ties="lowest")

    puzzle = puzzle_that(teaches, random)
    task = _(
        "Classify the query {query} with k = 4 and Euclidean distance. Settle the tie (a) for the "
        "class with the nearest point, (b) for the first class in alphabetical order, and (c) by "
        "taking k = 5."
    )
    return Question(
        _("A tied vote"),
        task.format(query=coordinates(puzzle.query)),
        puzzle.scene(k=4),
        _euclidean_working(puzzle),
        [
            _outcome(puzzle, "(a) k = 4", k=4),
            _outcome(puzzle, "(b) k = 4", k=4, ties="lowest"),
            _outcome(puzzle, "(c) k = 5", k=5),
        ],
    )


def _scaled(random: Generator) -> Question:
    spans = np.array([GRID, GRID * _TALL_CELL])

    def teaches(p: Puzzle) -> bool:
        in_cells = ((p.differences // (1, _TALL_CELL)) ** 2).sum(axis=1)
        clear = all_differ(p.squares) and all_differ(in_cells)
        return clear and p.winner(k=1) != p.winner(k=1, scaling="minmax")

    puzzle = puzzle_that(teaches, random, size=5, y_unit=_TALL_CELL)
    scaled = puzzle.differences / spans
    task = _(
        "Classify the query {query} with k = 1 and Euclidean distance. Then do it again after "
        "min–max scaling, which divides each difference by its feature’s range (Δx′, Δy′)."
    )
    return Question(
        _("Units matter"),
        task.format(query=coordinates(puzzle.query)),
        puzzle.scene(k=1, scaling="minmax"),
        [
            *_differences(puzzle),
            _column("d²", puzzle.squares),
            _column("Δx′", scaled[:, 0], ".1f"),
            _column("Δy′", scaled[:, 1], ".1f"),
            _column("d′²", (scaled**2).sum(axis=1), ".2f"),
        ],
        [
            _outcome(puzzle, _("Without scaling"), k=1),
            _("The range of x is {x} and that of y is {y}, so without scaling y swamps x.").format(
                x=spans[0], y=spans[1]
            ),
            _outcome(puzzle, _("With scaling"), k=1, scaling="minmax"),
        ],
        y_unit=_TALL_CELL,
    )


def _left_out(random: Generator) -> Question:
    size = 5

    def votes(p: Puzzle) -> list[Vote]:
        return [p.vote(examined=row, k=1, metric="manhattan") for row in range(size)]

    def teaches(p: Puzzle) -> bool:
        each = votes(p)
        wrong = sum(vote.winner != vote.truth for vote in each)
        return 0 < wrong < 3 and not any(vote.distance_tie for vote in each)

    puzzle = puzzle_that(teaches, random, size)
    each, names = votes(puzzle), point_names(range(size))
    apart = abs(puzzle.points[:, None] - puzzle.points).sum(axis=2)
    wrong = [names[row] for row, vote in enumerate(each) if vote.winner != vote.truth]
    task = _(
        "Fill in the Manhattan distances between the points. Classify each point by its nearest "
        "other point (k = 1). What is the leave-one-out error rate, and what is the training "
        "error rate?"
    )
    found = ngettext(
        "{points} has a nearest point of the other class: the error rate is {wrong} / {total} = "
        "{rate:.0%}.",
        "{points} have a nearest point of the other class: the error rate is {wrong} / {total} = "
        "{rate:.0%}.",
        len(wrong),
    )
    return Question(
        _("Leave one out"),
        task,
        replace(puzzle.scene(k=1, metric="manhattan"), queries=np.empty((0, 2)), active=None),
        [
            *(_column(name, column) for name, column in zip(names, apart, strict=True)),
            (_("nearest"), point_names(vote.rows[0] for vote in each)),
        ],
        [
            found.format(
                points=listed(wrong), wrong=len(wrong), total=size, rate=len(wrong) / size
            ),
            _("The training error rate is 0%: left in, each point is its own nearest neighbour."),
        ],
    )


def _outcome(puzzle: Puzzle, case: str, **settings: str | int) -> str:
    """Such as "k = 3: the nearest are P2 (A), P5 (B), P1 (A). A wins, 2 of 3."."""
    vote = puzzle.vote(None, **settings)
    rows = vote.rows[: vote.k].tolist()
    voters = (
        f"{name} ({puzzle.labels[row]})" for name, row in zip(point_names(rows), rows, strict=True)
    )
    return ngettext(
        "{case}: the nearest is {points}. {verdict}.",
        "{case}: the nearest are {points}. {verdict}.",
        vote.k,
    ).format(case=case, points=listed(voters), verdict=verdict(puzzle.scene(**settings), vote))


def _euclidean_working(puzzle: Puzzle) -> list[Column]:
    return [*_differences(puzzle), _column("d²", puzzle.squares), _ranks(puzzle.vote(k=1))]


def _differences(puzzle: Puzzle) -> list[Column]:
    return [_column("Δx", puzzle.differences[:, 0]), _column("Δy", puzzle.differences[:, 1])]


def _ranks(vote: Vote) -> Column:
    return _column(_("rank"), vote.rows.argsort() + 1)


def _column(header: str, values: np.ndarray, style: str = ".0f") -> Column:
    return header, [f"{value:z{style}}".replace("-", "−") for value in values.tolist()]
