"""The result of `classify --explain`: the steps that the window shows, as text and as JSON."""

from dataclasses import replace

from knn_gui.cli.terminal import aligned, wrapped
from knn_gui.messages import _
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.explain import Step, explain
from knn_gui.scene.vote import Vote

_WIDTH = 96


def step_lines(analysis: Analysis, vote: Vote) -> list[str]:
    lines, steps = [], _steps(analysis, vote)
    for step in steps:
        table = step.table
        title = _("Step {number} of {count}: {title}")
        cells = [(*row.cells, "←" * row.highlighted) for row in table.rows]
        details = [
            *wrapped(step.sentence, _WIDTH),
            "",
            *(f"    {line}" for line in step.code.splitlines()),
            "",
            *aligned([(*table.headers, ""), *cells], left=(table.class_column,)),
            *filter(None, [table.note]),
        ]
        lines += ["", title.format(number=step.index + 1, count=len(steps), title=step.title)]
        lines += [f"  {line}".rstrip() for line in details]
    return lines


def step_entries(analysis: Analysis, vote: Vote) -> list[dict[str, object]]:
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
        for step in _steps(analysis, vote)
    ]


def _steps(analysis: Analysis, vote: Vote) -> tuple[Step, ...]:
    scene = replace(analysis.scene, queries=vote.point[None], active=0, examined=None)
    return tuple(explain(analysis.following(scene)))
