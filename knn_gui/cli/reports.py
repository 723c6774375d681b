"""What the results of `classify` and `evaluate` have in common, as text and as JSON."""

import io
import json
import sys
from collections.abc import Iterable, Mapping
from dataclasses import asdict

import click

from knn_gui.core.settings import Metric
from knn_gui.files.tables.excerpts import listed_names
from knn_gui.messages import _, shortened
from knn_gui.messages.text import UNPRINTABLE
from knn_gui.scene import wording
from knn_gui.scene.scene import Scene


def voting_names(scene: Scene) -> list[str]:
    return [variable.name for variable in scene.voting_variables]


def heading(scene: Scene, k: int | None) -> list[str]:
    """All that a result depends on: the settings, and the features that vote."""
    settings = scene.settings
    parts = [
        wording.metric_phrase(settings),
        wording.weights_phrase(settings),
        wording.scaling_phrase(settings),
        wording.ties_phrase(settings),
    ]
    if k is not None:
        parts.insert(0, f"k = {k}")
    return [" · ".join(parts), voting_line(scene)]


def voting_line(scene: Scene) -> str:
    names = shortened(listed_names(voting_names(scene)), None)
    return _("{count}: {names}").format(count=wording.features_note(scene), names=names)


def print_json(
    scene: Scene,
    skipped_rows: int,
    members: Mapping[str, object],
    key: str,
    items: Iterable[object],
) -> None:
    """The scene's members, these `members`, and under `key` the `items`, as they come."""
    settings = asdict(scene.settings)
    del settings["k"]
    if scene.settings.metric is not Metric.MINKOWSKI:
        del settings["p"]
    categories = {each.name: each.values for each in scene.voting_variables if each.values}
    everything = {
        "rows": len(scene.data),
        "skipped_rows": skipped_rows,
        "features": [scene.data.features[feature] for feature in scene.voting],
        "label_column": scene.data.label_column,
        "classes": scene.data.names,
        **({"categories": categories} if categories else {}),
        **({"image": asdict(scene.data.image)} if scene.data.image else {}),
        **settings,
        **members,
    }
    lines = "".join(f'  "{name}": {_json(value)},\n' for name, value in everything.items())
    click.echo(f'{{\n{lines}  "{key}": [', nl=False)
    sys.stdout.writelines(f"{',' if i else ''}\n    {_json(item)}" for i, item in enumerate(items))
    click.echo("\n  ]\n}")


def redirect_as_utf8() -> None:
    """Data that goes to a file or a pipe must keep every label, whatever the system's code page."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


def _json(value: object) -> str:
    """Escapes keep the JSON valid where output is not UTF-8, and keep names from steering it."""
    is_utf8 = getattr(sys.stdout, "encoding", None) == "utf-8"
    text = json.dumps(value, ensure_ascii=not is_utf8, allow_nan=False)
    if text.isprintable():
        return text
    return UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
