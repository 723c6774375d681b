"""The result of `classify`: as text, as JSON and as CSV."""

import math
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from knn_gui.cli import reports
from knn_gui.cli.choices import Choices
from knn_gui.cli.images import image_lines
from knn_gui.cli.plans import Queries, read_queries
from knn_gui.cli.terminal import note, say, table_lines, watched, width_of
from knn_gui.core.arrays import Floats
from knn_gui.files.sources import Opened
from knn_gui.files.tables import write_file_predictions, write_predictions
from knn_gui.files.tables.excerpts import listed_names
from knn_gui.messages import (
    KnnError,
    Progress,
    _,
    listed,
    ngettext,
    printable,
    shortened,
    unwatched,
)
from knn_gui.messages.numbers import column_format, percent
from knn_gui.messages.text import wrapped
from knn_gui.scene import wording
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.edits import set_settings
from knn_gui.scene.scene import Scene
from knn_gui.scene.table import Column, Table
from knn_gui.scene.variables import laid_out
from knn_gui.scene.vote import Vote, VoteBatch, vote_batches
from knn_gui.teaching.explain import Step, explain

_FEATURES_SHOWN, _TYPED_DIGITS = 6, 10
_WORTH_AN_INDEX = 50
"""With this many queries, building the search index takes less time than it saves."""

_WIDTH = 96


def chosen_queries(choices: Choices, opened: Opened) -> Queries:
    scene = opened.scene
    if not len(scene.data):
        headline = _("{name} has no points to vote.").format(name=opened.name)
        raise KnnError(headline, _("Add points in the window, or choose another source."))
    if choices.second_table is not None:
        return read_queries(choices, opened)
    if not len(scene.queries):
        raise KnnError(
            _("There is nothing to classify."),
            _("Give --query with a value for each of {features}, or --queries FILE.").format(
                features=listed_names(reports.voting_names(scene))
            ),
        )
    usable, names = np.ones(len(scene.queries), bool), scene.all_query_names
    return Queries(scene.queries[:, scene.voting], usable, (), names, scene.data.name_column)


def write_csv(analysis: Analysis, queries: Queries, output: str | None) -> None:
    """To the file `output`, or else to standard output."""
    scene = analysis.scene
    with watched(_("Classifying")) as progress:
        winners = analysis.model.predict(queries.places[queries.usable], progress)
    shown = printable if _may_be_a_terminal(output) else str
    classes = list(map(shown, scene.data.names))
    predictions = np.full(len(queries.places), None, dtype=object)
    predictions[queries.usable] = np.array(classes, dtype=object)[winners]
    for line in reports.heading(scene, analysis.model.k):
        note(line)
    if output is None:
        reports.redirect_as_utf8()
    destination = sys.stdout if output is None else output
    if queries.files:
        write_file_predictions(destination, [*map(printable, queries.files)], predictions.tolist())
    else:
        voting = scene.voting_variables
        write_predictions(
            destination,
            laid_out((shown(each.name), tuple(map(shown, each.values))) for each in voting),
            queries.places,
            predictions.tolist(),
            names=(shown(queries.name_column), list(map(shown, queries.names))),
            words={
                shown(name): list(map(shown, cells))
                for name, cells in (queries.words or {}).items()
            },
        )
    if output is not None:
        done = ngettext(
            "Wrote {count:,} row to {path}.", "Wrote {count:,} rows to {path}.", len(predictions)
        )
        note(done.format(count=len(predictions), path=output))


def print_as_json(analysis: Analysis, queries: Queries, skipped_rows: int, explain: bool) -> None:
    with watched(_("Classifying")) as progress:
        # On a terminal the results themselves show the progress, and a bar would cut into them.
        entries = _entries(analysis, queries, unwatched if sys.stdout.isatty() else progress)
        if explain:
            entries = (
                entry | {"steps": _step_entries(analysis, vote, str(entry.get("name", "")))}
                if vote
                else entry
                for entry, vote in zip(entries, _votes(analysis, queries), strict=True)
            )
        reports.print_json(
            analysis.scene, skipped_rows, {"k": analysis.model.k}, "queries", entries
        )


def print_as_text(analysis: Analysis, queries: Queries, explain: bool) -> None:
    scene = analysis.scene
    say(reports.heading(scene, analysis.model.k))
    for line, vote in enumerate(_votes(analysis, queries)):
        if vote:
            name = queries.name(line)
            steps = _step_lines(analysis, vote, name) if explain else ()
            say(["", *_vote_lines(scene, vote, name), *steps])


def _may_be_a_terminal(output: str | None) -> bool:
    if output is None:
        return sys.stdout.isatty()
    with suppress(OSError):  # Writing then fails too, and says why.
        return Path(output).is_char_device()
    return False


def _votes(analysis: Analysis, queries: Queries) -> Iterator[Vote | None]:
    scene = analysis.scene
    if len(queries.places) >= _WORTH_AN_INDEX:
        analysis.result(analysis.index_job())
    points = scene.filled_in(queries.places, scene.voting)
    for point, usable in zip(points, queries.usable, strict=True):
        yield analysis.vote_at(point) if usable else None


def _entries(
    analysis: Analysis, queries: Queries, progress: Progress
) -> Iterator[dict[str, object]]:
    results = (
        result
        for batch in vote_batches(analysis.model, queries.places[queries.usable], progress)
        for result in _results(analysis, batch)
    )
    for line, (place, usable) in enumerate(zip(queries.places, queries.usable, strict=True)):
        file = {"file": queries.files[line]} if queries.files else {}
        file |= {"name": queries.name(line)} if queries.name(line) else {}
        point = [value if math.isfinite(value) else None for value in place.tolist()]
        yield {**file, "point": point, **(next(results) if usable else {"prediction": None})}


def _results(analysis: Analysis, batch: VoteBatch) -> Iterator[dict[str, object]]:
    data, (voters, tally, distance_ties) = analysis.scene.data, batch
    names, rows = data.names, analysis.scene_rows(voters.rows)
    labels = np.array(names, dtype=object)[data.codes[rows]]
    for line, winner in enumerate(tally.winners):
        nearest = (column[line].tolist() for column in (rows, labels, voters.distances))
        neighbours = [
            {"index": row, "label": label, "distance": distance}
            for row, label, distance in zip(*nearest, strict=True)
        ]
        if data.point_names is not None:
            for neighbour in neighbours:
                neighbour["name"] = data.name_of(neighbour["index"])
        yield {
            "prediction": names[winner],
            "votes": dict(zip(names, tally.counts[line].tolist(), strict=True)),
            "shares": dict(zip(names, tally.shares[line].tolist(), strict=True)),
            "vote_tie": bool(tally.tied[line]),
            "distance_tie": bool(distance_ties[line]),
            "neighbours": neighbours,
        }


def _vote_lines(scene: Scene, vote: Vote, name: str) -> list[str]:
    digits = _TYPED_DIGITS if len(scene.voting_variables) <= _FEATURES_SHOWN else 4
    title = _("Query {place}: {verdict}").format(
        place=wording.place_text(scene, vote, name, digits),
        verdict=wording.verdict(scene, vote, room=None),
    )
    # That k is capped is said once, on standard error.
    notes = wording.vote_notes(set_settings(scene, k=vote.k), vote)
    details = [_tally(scene, vote), *notes, "", *table_lines(_table(scene, vote), _("left out"))]
    details += image_lines(scene, vote)
    return [title, *(f"  {line}".rstrip() for line in details)]


def _tally(scene: Scene, vote: Vote) -> str:
    scores = []
    for code in np.argsort(-vote.shares, kind="stable")[: np.count_nonzero(vote.shares)]:
        weighted = scene.settings.by_distance
        score = percent(vote.shares[code], *vote.shares) if weighted else vote.counts[code]
        scores.append(f"{shortened(scene.data.names[code])} {score}")
    return _("Votes: {scores}").format(scores=" : ".join(scores))


def _table(scene: Scene, vote: Vote) -> Table:
    """The points that vote, and the next one if it is as near."""
    count = vote.k + vote.distance_tie
    rows, distances = vote.rows[:count], vote.distances[:count]
    features = scene.voting_variables if len(scene.voting_variables) <= _FEATURES_SHOWN else ()
    points = scene.data.points[rows]
    distance_format = column_format(distances, vote.radius / 1000)
    columns: list[Column] = [
        (_("rank"), [str(rank + 1) for rank in range(count)]),
        (_("index"), [str(row) for row in rows]),
        (_("class"), [shortened(scene.data.names[code]) for code in vote.codes[:count]]),
    ]
    words = []
    if scene.data.point_names is not None:
        words.append(len(columns))
        columns.append(
            (
                shortened(scene.data.name_column),
                [shortened(scene.data.name_of(row)) for row in rows],
            )
        )
    for each in features:
        words += [len(columns)] if each.values else []
        cells = each.texts(points) if each.values else _lined_up(points[:, each.first])
        columns.append((shortened(each.name), cells))
    columns.append((_("distance"), [format(distance, distance_format) for distance in distances]))
    if not (features or scene.data.image):
        sources = [listed(wording.distance_sources(scene, vote, rank)) for rank in range(count)]
        words.append(len(columns))
        columns.append((_("mostly from"), sources))
    return Table.of(columns, highlighted=[vote.k], class_column=2, word_columns=words)


def _lined_up(values: Floats) -> list[str]:
    """Numbers as they would have been typed, but with as many decimals each."""
    texts = [f"{value:z.{_TYPED_DIGITS}g}" for value in values]
    if any("e" in text for text in texts):
        return texts
    decimals = max(len(text.partition(".")[2]) for text in texts)
    return [f"{value:z.{decimals}f}" for value in values]


def _step_lines(analysis: Analysis, vote: Vote, name: str) -> list[str]:
    lines = []
    for step in _steps(analysis, vote, name):
        details = [
            *wrapped(step.sentence, _WIDTH, width_of),
            "",
            *(f"    {line}" for line in step.code.splitlines()),
            "",
            *table_lines(step.table, "←"),
        ]
        lines += ["", step.heading]
        lines += [f"  {line}".rstrip() for line in details]
    return lines


def _step_entries(analysis: Analysis, vote: Vote, name: str) -> list[dict[str, object]]:
    return [
        {
            "kind": step.kind,
            "title": step.title,
            "sentence": step.sentence,
            "code": step.code,
            "headers": step.table.headers,
            "rows": [row.cells for row in step.table.rows],
            "highlighted": [i for i, row in enumerate(step.table.rows) if row.highlighted],
            "note": step.table.note,
        }
        for step in _steps(analysis, vote, name)
    ]


def _steps(analysis: Analysis, vote: Vote, name: str) -> Iterable[Step]:
    scene = replace(
        analysis.scene, queries=vote.point[None], query_names=(name,), active=0, examined=None
    )
    return explain(analysis.following(scene))
