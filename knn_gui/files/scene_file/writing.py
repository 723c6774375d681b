"""A Lesson to a scene file: its scenes first, then their data, with one point on each line."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
import orjson
from numpy.typing import NDArray

from knn_gui.core.arrays import Codes, Floats
from knn_gui.core.limits import check_values
from knn_gui.core.settings import Metric
from knn_gui.core.splits import Plan
from knn_gui.files.disk import PathLike, atomic_write, check_file_size
from knn_gui.files.scene_file.datasets import read_dataset
from knn_gui.files.scene_file.fields import BATCH_VALUES, FORMAT, VERSION, Damaged, Field, parse
from knn_gui.files.scene_file.planes import plane_members
from knn_gui.files.scene_file.reading import lesson_of
from knn_gui.files.source_kinds import SCENE_SUFFIX, is_scene_file
from knn_gui.messages import KnnError, Progress, _, unwatched
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.k_scale import KAxis
from knn_gui.scene.scene import Layer, Lesson, Scene

_INDENT = "  "
_NEW_LAYERS = {Layer.DISTANCES, Layer.TRUTH}


@dataclass(frozen=True)
class _Rows:
    points: Floats
    codes: Codes | None = None
    names: Sequence[str] = ()
    are_pixels: bool = False


def save(scenes: Scene | Iterable[Scene], path: PathLike) -> None:
    """Write a scene file, which `load` and the window open.

    Args:
        scenes: One, or several to go through in order as a lesson.
        path: It ends in .knn.json. A failure leaves the file as it was.

    >>> import tempfile, knn_gui
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     knn_gui.save(knn_gui.generate("moons", k=7), f"{folder}/week1.knn.json")
    ...     knn_gui.load(f"{folder}/week1.knn.json")
    <Scene: 200 points, 2 features, 2 classes, 0 queries, k=7>
    """
    every = tuple(scenes) if isinstance(scenes, Iterable) else (scenes,)
    if not (every and all(isinstance(scene, Scene) for scene in every)):
        raise KnnError(
            _("save needs a Scene, or a list of them."),
            _("Make one with load or Scene.from_arrays."),
        )
    if not is_scene_file(path):
        headline = _("“{name}” is not the name of a scene file.").format(name=Path(path).name)
        raise KnnError(headline, _("End it in {suffix}.").format(suffix=SCENE_SUFFIX))
    write_lesson(path, Lesson(every))


def write_lesson(path: PathLike, lesson: Lesson, progress: Progress = unwatched) -> None:
    """Save every bit of a lesson. If that fails or is cancelled, `path` stays as it was."""
    datasets: list[Dataset] = []
    top: dict[str, object] = {
        "format": FORMAT,
        # The lowest that will do, so that a class need not update to open it.
        "version": VERSION if any(map(_needs_version_2, lesson.scenes)) else 1,
        "title": dict(lesson.title),
        "scenes": [_scene(scene, datasets) for scene in lesson.scenes],
        "datasets": [_dataset(data) for data in datasets],
    }
    _check_it_would_open(top, lesson.scenes, datasets)
    expected_lines = sum(map(len, datasets)) + sum(len(s.queries) + 20 for s in lesson.scenes)
    lines = size = 0
    with atomic_write(path) as file:
        for text in _pieces(top, ""):
            size += file.write(_encoded(text))
            # A file that could not be opened again must not pass for a saved one.
            check_file_size(size)
            lines += text.count("\n")
            progress(min(lines / expected_lines, 1.0))
        file.write(b"\n")


def _needs_version_2(scene: Scene) -> bool:
    is_new_metric = scene.settings.metric in (Metric.COSINE, Metric.MAHALANOBIS)
    is_new_data = scene.data.image or scene.data.categories or scene.data.recipe or scene.has_names
    is_new_view = plane_members(scene) or _teaching_members(scene) or scene.layers & _NEW_LAYERS
    return bool(scene.plan.held or is_new_view or is_new_metric or is_new_data)


def _teaching_members(scene: Scene) -> dict[str, object]:
    members: dict[str, object] = {
        "other_panes": list(map(asdict, scene.other_panes)) or None,
        "pane": scene.pane or None,
        "fold": scene.fold,
        "ghosts": scene.ghosts or None,
        "k_axis": None if scene.k_axis == KAxis() else asdict(scene.k_axis),
    }
    return {key: value for key, value in members.items() if value is not None}


def _check_it_would_open(
    top: dict[str, object], scenes: Sequence[Scene], datasets: list[Dataset]
) -> None:
    """Put all but the long lists before the reader, so that what a file may hold is said once."""
    bare = top | {
        "scenes": [_scene(_with_one_query(scene), datasets) for scene in scenes],
        "datasets": [_dataset(data) | {"points": [], "names": None} for data in datasets],
    }
    try:
        outline = Field(parse(_encoded("".join(_pieces(bare, "")))), "")
        for field, data in zip(outline["datasets"].items(), datasets, strict=True):
            read_dataset(field, unwatched)
            with field.blamed():
                check_values(data.points)
        for field, scene in zip(outline["scenes"].items(), scenes, strict=True):
            with field["queries"].blamed():
                check_values(scene.queries)
        lesson_of(outline, datasets)
    except Damaged as damage:
        headline = _("The scene could not be opened again, so it was not saved. {problem}")
        raise KnnError(headline.format(problem=damage), _("Undo the last change.")) from None


def _with_one_query(scene: Scene) -> Scene:
    """One that is not there stays active, for the reader to refuse."""
    is_sound = scene.active in range(len(scene.queries))
    return replace(scene, queries=scene.queries[:1], active=0 if is_sound else scene.active)


def _scene(scene: Scene, datasets: list[Dataset]) -> dict[str, object]:
    layers = scene.layers if scene.has_names else scene.layers - {Layer.NAMES}
    members: dict[str, object] = {
        "caption": dict(scene.caption) or None,
        "data": _place_among(datasets, scene.data),
        "voting": scene.voting,
        "axes": scene.axes or None,
        "settings": asdict(scene.settings),
        "plan": _plan(scene.plan),
        **_teaching_members(scene),
        "test_data": None if scene.test_data is None else _place_among(datasets, scene.test_data),
        **plane_members(scene),
        "view": scene.view and asdict(scene.view),
        "layers": [layer for layer in Layer if layer in layers],
        "step": scene.step,
        "concealed": scene.concealed or None,
        "examined": scene.examined,
    }
    members = {key: value for key, value in members.items() if value is not None}
    if len(scene.queries):
        members |= {"active": scene.active, "queries": _Rows(scene.queries)}
        if scene.query_names:
            members["query_names"] = tuple(scene.all_query_names)
    return members


def _plan(plan: Plan) -> dict[str, object]:
    members = asdict(plan)
    if held := members.pop("held"):
        members["held_out"] = np.flatnonzero(np.frombuffer(held, bool)).tolist()
    return members


def _place_among(datasets: list[Dataset], data: Dataset) -> int:
    """The index of `data`, which is added if it is new."""
    for index, other in enumerate(datasets):
        # 0.0 equals -0.0, but they differ in a bit.
        if other is data or (other == data and other.points.tobytes() == data.points.tobytes()):
            return index
    datasets.append(data)
    return len(datasets) - 1


def _dataset(data: Dataset) -> dict[str, object]:
    image = data.image and {k: v for k, v in asdict(data.image).items() if k != "channels"}
    names = data.point_names
    return {
        "features": data.features,
        **({"categories": list(map(asdict, data.categories))} if data.categories else {}),
        "label_column": data.label_column,
        **({"image": image} if image else {}),
        **({"recipe": asdict(data.recipe)} if data.recipe else {}),
        "classes": [asdict(point_class) for point_class in data.classes],
        **({} if names is None else {"name_column": data.name_column, "names": tuple(names)}),
        "points": _Rows(data.points, data.codes, data.names, data.image is not None),
    }


def _pieces(value: object, margin: str) -> Iterator[str]:
    """JSON in which the large parts have a line for each member, and the small ones one line."""
    inner = margin + _INDENT
    if isinstance(value, _Rows):
        yield "["
        yield from _row_batches(value, f"\n{inner}")
        yield f"\n{margin}]"
    elif isinstance(value, dict) and value and _is_large(value):
        for index, (key, member) in enumerate(value.items()):
            yield f"{',' if index else '{'}\n{inner}{_json(key)}: "
            yield from _pieces(member, inner)
        yield f"\n{margin}}}"
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for index, member in enumerate(value):
            yield f"{',' if index else '['}\n{inner}"
            yield from _pieces(member, inner)
        yield f"\n{margin}]"
    else:
        yield _json(value)


def _is_large(members: dict[str, object]) -> bool:
    """Whether an object holds lists, objects or sentences."""
    return any(
        isinstance(value, dict | list | _Rows) or (isinstance(value, str) and len(value) > 40)
        for value in members.values()
    )


def _row_batches(rows: _Rows, line_start: str) -> Iterator[str]:
    labels = np.array([_json(name) for name in rows.names], dtype=object)
    step = BATCH_VALUES // rows.points.shape[1]
    for start in range(0, len(rows.points), step):
        batch = slice(start, start + step)
        # The shortest digits that read back as the same float, many times as quickly as repr.
        points = np.ascontiguousarray(rows.points[batch], np.float64)
        # Pixels are many, and "0" is half as long as "0.0".
        are_whole = (
            rows.are_pixels and _as_whole(points).astype(np.float64).tobytes() == points.tobytes()
        )
        numbers = orjson.dumps(
            _as_whole(points) if are_whole else points, option=orjson.OPT_SERIALIZE_NUMPY
        ).decode()
        texts = numbers[2:-2].replace(",", ", ").split("], [")
        if rows.codes is not None:
            texts = list(map(", ".join, zip(texts, labels[rows.codes[batch]], strict=True)))
        lines = f"],{line_start}[".join(texts)
        yield f"{',' if start else ''}{line_start}[{lines}]"


def _as_whole(points: Floats) -> NDArray[np.int32]:
    return points.clip(-1e9, 1e9).astype(np.int32)


def _json(value: object) -> str:
    """A NumPy number, such as a row that argmin found, is written as the plain one."""
    return json.dumps(value, ensure_ascii=False, default=np.generic.item)


def _encoded(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        raise KnnError(
            _("A name or a caption holds half of a Unicode character, which cannot be saved."),
            _("Type that text again."),
        ) from None
