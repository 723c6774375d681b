import json
import random
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import knn_gui
from knn_gui import KnnError, Scene, load
from knn_gui.core import limits
from knn_gui.core.settings import Settings
from knn_gui.core.splits import Plan
from knn_gui.files.scene_file import read_lesson, write_lesson
from knn_gui.messages import Cancelled
from knn_gui.scene import wording
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.dataset import PointClass
from knn_gui.scene.edits import recolour_class, show_fold
from knn_gui.scene.generated.maps import ghosts_job
from knn_gui.scene.generated.recipe import Recipe, Shape
from knn_gui.scene.generated.sampling import generate
from knn_gui.scene.generated.scenes import drawn_again
from knn_gui.scene.k_scale import KAxis
from knn_gui.scene.maps import Grid
from knn_gui.scene.scene import Layer, Lesson
from knn_gui.scene.view import View
from tests.scenes import check_promises, dressed_scenes, pinned, wordings

VERSION_1 = Path(__file__).with_name("version-1.knn.json")


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("scenes") / "a.knn.json"


def read_text(path, text):
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_lesson(path)


def minimal(scene="{}", data='"points": [[0, 0, "A"], [1, 1, "B"]]'):
    return f'{{"format": "knn-gui", "version": 1, "scenes": [{scene}], "datasets": [{{{data}}}]}}'


@given(st.lists(dressed_scenes(), min_size=1, max_size=2), wordings)
def test_every_bit_comes_back(path, scenes, title):
    lesson = Lesson(tuple(scenes), title)
    write_lesson(path, lesson)
    needs_two = any(
        scene.plan.held
        or scene.layers & {Layer.TRUTH, Layer.DISTANCES}
        or (scene.other_panes or scene.fold is not None or scene.ghosts or scene.k_axis != KAxis())
        or scene.settings.metric in ("cosine", "mahalanobis")
        or (len(scene.voting) > 2 and (scene.plane != "pair" or scene.basis))
        for scene in scenes
    )
    assert json.loads(path.read_bytes())["version"] == (2 if needs_two else 1)
    again = read_lesson(path)
    assert again == lesson
    for before, after in zip(scenes, again.scenes, strict=True):
        assert before.data.points.tobytes() == after.data.points.tobytes()
        assert before.queries.tobytes() == after.queries.tobytes()


def test_a_version_1_file_stays_readable():
    lesson = read_lesson(VERSION_1)
    first, second = lesson.scenes
    assert (lesson.title["zh"], first.caption["en"]) == ("所有字段", "Which is it?")
    assert first.settings == Settings(3, "minkowski", 2.5, "distance", "zscore", "lowest")
    assert first.plan == Plan("test-file", 3, 0.25, 7, False)
    assert (first.voting, first.axes, first.view) == (
        (0, 1, 2),
        (2, 0),
        View((-1, 4.5), (0, 2), None),
    )
    assert (first.active, first.examined, first.step, first.concealed) == (0, 4, 2, True)
    assert first.queries[0].tolist() == [0.1, 0.1 + 0.2, 0]
    assert first.data.classes[1] == PointClass("山鸢尾", "#123456", "cross")
    assert (first.data.codes.tolist(), first.test_data.codes.tolist()) == ([1, 0, 1, 0], [1])
    assert (len(first.layers), second.view.unit_ratio) == (14, 0.5)


def test_shared_data_is_stored_once_and_shared_again(path):
    write_lesson(path, Lesson((load("sample:iris"), load("sample:iris", k=9), Scene.blank())))
    assert path.read_text().count('[5.1, 3.5, 1.4, 0.2, "setosa"],\n') == 1
    first, second, blank = read_lesson(path).scenes
    assert first.data is second.data
    assert blank == Scene.blank()


def test_many_batches_with_progress(path):
    lesson, written, read = Lesson((Scene.of(generate(Recipe(Shape.MOONS, 40_000))),)), [], []
    write_lesson(path, lesson, written.append)
    assert read_lesson(path, read.append) == lesson
    for fractions in (written, read):
        assert len(fractions) > 2
        assert fractions == sorted(fractions)
        assert 0.99 < fractions[-1] <= 1


def test_reading_can_be_cancelled_before_all_is_parsed(path):
    def cancel(fraction):
        if fraction > 0:
            raise Cancelled

    path.write_text(minimal(data='"points": [' + '[0, 0.5, "A"],' * 40_000 + "oops"))
    with pytest.raises(Cancelled):
        read_lesson(path, cancel)


def test_numpy_numbers_can_be_saved(path):
    lesson = Lesson((replace(load("sample:four-points"), active=np.intp(0), examined=np.intp(2)),))
    write_lesson(path, lesson)
    assert read_lesson(path) == lesson


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def cancel(fraction):
        raise Cancelled

    path, lesson = tmp_path / "a.knn.json", Lesson((load("sample:iris"),))
    path.write_text("old")
    with pytest.raises(Cancelled):
        write_lesson(path, lesson, cancel)
    with pytest.raises(KnnError, match="half of a Unicode character"):
        write_lesson(path, replace(lesson, title={"en": "\ud800"}))
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 1000)
    with pytest.raises(KnnError, match="limit"):
        write_lesson(path, lesson)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_minimal_file_takes_the_defaults(path):
    [scene] = read_text(path, "\ufeff" + minimal()).scenes
    assert scene == Scene.from_arrays([(0, 0), (1, 1)], ["A", "B"])


def test_what_a_person_might_write(path):
    scene = '{"caption": "Hi", "settings": {"p": 4}, "queries": [[1, 2], [3, 4]], "axes": [1, 0]}'
    data = '"classes": [{"name": "10"}, {"name": "2"}], "points": [[0, 0, 10], [1, 1, 2.0]]'
    [scene] = read_text(path, minimal(scene, data)).scenes
    assert (scene.data.names, scene.data.codes.tolist()) == (("2", "10"), [1, 0])
    assert (scene.caption, scene.settings.metric) == ({"en": "Hi"}, "minkowski")
    assert (scene.active, scene.voting) == (1, (1, 0))


def test_test_data_may_bring_its_own_classes(path):
    data = '"points": [[0, 0, "B"]]}, {"points": [[1, 1, "A"]]'
    [scene] = read_text(path, minimal('{"test_data": 1}', data)).scenes
    check_promises(scene)
    assert (scene.data.codes.tolist(), scene.test_data.codes.tolist()) == ([1], [0])


MANY_CLASSES = json.dumps([[0, 0, label] for label in range(300)])
DAMAGE = {
    "not a knn-gui scene file": "[1, 2]",
    "newer knn-gui": '{"format": "knn-gui", "version": 3, "novel": true}',
    "Line 1 is not valid": "",
    "Line 4 is not valid": minimal(data='"points": [\n[0, 0, "A"]\n]\n oops'),
    "Line 3 is not valid": minimal(data='"points": [\n[0, 0, "A"],\n[0 0, "A"]]'),
    "not UTF-8": minimal('{"caption": "é"}').encode("latin-1"),
    "nested too deeply": "[" * 100_000,
    "NaN or Infinity": minimal('{"step": NaN}'),
    "given twice": minimal('{"step": 1, "step": 2}'),
    '"setings" is not one of': minimal('{"setings": {}}'),
    "scenes: At least one": minimal(""),
    "caption: .*half of a Unicode": minimal(r'{"caption": "\ud800"}'),
    "points: .*half of a Unicode": minimal(data=r'"points": [[0, 0, "\udc00"]]'),
    r"scenes\[0\].data: A number from 0 to 0": minimal('{"data": -1}'),
    "active: There is nothing": minimal('{"active": 0}'),
    "examined: A number from 0 to 1": minimal('{"examined": 2}'),
    "must be the axes": minimal('{"voting": [0], "axes": [0, 1]}'),
    "k cannot be 0": minimal('{"settings": {"k": 0}}'),
    "k: A whole number": minimal('{"settings": {"k": %s}}' % ("9" * 5000)),
    "view.x: A low and a high": minimal('{"view": {"x": [1, 1], "y": [0, 1]}}'),
    "needs the method": minimal('{"test_data": 0, "plan": {"method": "folds"}}'),
    "Held-out points need": minimal('{"plan": {"held_out": [0]}}'),
    "left to vote": minimal('{"plan": {"method": "holdout", "held_out": [0, 1]}}'),
    r"held_out\[1\]: A number": minimal('{"plan": {"method": "holdout", "held_out": [0, 2]}}'),
    r"queries\[1\]: One number": minimal('{"queries": [[1, 2], [true, 2]]}'),
    r"points\[0\]: One number": minimal(data='"points": [["1", 2, "A"]]'),
    "beyond the limit": minimal(data='"points": [[1e26, 2, "A"]]'),
    "300 classes": minimal(data=f'"points": {MANY_CLASSES}'),
    "“B” is not listed": minimal(data='"classes": [{"name": "A"}], "points": [[0, 0, "B"]]'),
    "A colour such as": minimal(data='"classes": [{"name": "A", "colour": "red"}], "points": []'),
}


RECIPE = '"points": [[0, 0, "A"]], "recipe": {{"shape": "moons", {}}}'
DAMAGE |= {
    "recipe.names: A list of 2": minimal(data=RECIPE.format('"names": ["A"]')),
    "must be classes of this data": minimal(data=RECIPE.format('"names": ["A", "Z"]')),
    "does not make the features": minimal(data=RECIPE.format('"extra": 1, "names": ["A", null]')),
    "recipe: Points cannot be generated": minimal(data=RECIPE.format('"noise": 7')),
    "4 panes in all": minimal('{"other_panes": [{}, {}, {}, {}]}'),
    "pane: A number from 0 to 1": minimal('{"other_panes": [{}], "pane": 2}'),
    "A fold needs the method": minimal('{"fold": 0}'),
    "fold: A number from 0 to 4": minimal('{"plan": {"method": "folds"}, "fold": 5}'),
    "ghosts: A number from 0 to 20": minimal('{"ghosts": 21}'),
    "from k = 9 to 3": minimal('{"k_axis": {"span": [9, 3]}}'),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_damage_is_named(path, cause):
    with pytest.raises(KnnError, match=cause):
        read_text(path, DAMAGE[cause])


@pytest.mark.parametrize(("limit", "said"), [(39_999, "40,000 rows"), (100, "the limit of 100")])
def test_too_many_rows_are_refused(path, monkeypatch, limit, said):
    """Far too many are refused before they are parsed, and so are not counted."""
    write_lesson(path, Lesson((Scene.of(generate(Recipe(Shape.MOONS, 40_000))),)))
    monkeypatch.setattr(limits, "MAX_ROWS", limit)
    with pytest.raises(KnnError, match=said):
        read_lesson(path)


ODD_VALUES = [None, True, 0, 1, 2, -1, 0.5, 10**30, 1e308, 5e-324, "", "A", "\ud800", [], [[]], {}]


def with_a_value_changed(text, chance):
    def places(value):
        keys = value if isinstance(value, dict) else range(len(value))
        for key in keys:
            yield value, key
            if isinstance(value[key], dict | list):
                yield from places(value[key])

    top = json.loads(text)
    (holder, key), (other, other_key) = chance.sample(list(places(top)), 2)
    if chance.random() < 0.25:
        del holder[key]
    else:
        holder[key] = json.loads(json.dumps(chance.choice([*ODD_VALUES, other[other_key]])))
    return json.dumps(top).encode()


def with_bytes_changed(text, chance):
    start, other = chance.randrange(len(text)), chance.randrange(len(text))
    filler = chance.choice([b"", chance.randbytes(1), text[other : other + chance.randrange(30)]])
    return text[:start] + filler + text[start + chance.choice([0, 1, 1, 20, len(text)]) :]


def test_a_mutated_generated_scene_is_refused_or_can_be_drawn(path):
    scene = knn_gui.generate(
        "moons", 5, classes=3, extra=1, k=1, compare="weights=uniform,distance"
    )
    scene = replace(show_fold(scene, 1), ghosts=2, k_axis=KAxis((1, 3), inverse=True))
    knn_gui.save(scene, path)
    chance, original, loaded = random.Random(0), path.read_bytes(), 0
    for _ in range(400):
        with suppress(KnnError):
            [scene] = read_text(path, with_a_value_changed(original, chance)).scenes
            check_promises(scene)
            if scene.data.recipe and scene.data.recipe.size < 1000:
                analysis, loaded = Analysis(scene), loaded + 1
                ghosts = analysis.result(
                    ghosts_job(analysis, Grid((0, 9), (0, 9), 4, 4), len, None)
                )
                assert len(ghosts.traces) <= scene.ghosts
                check_promises(drawn_again(scene))
    assert 10 < loaded < 300


@pytest.mark.parametrize("mutated", [with_a_value_changed, with_bytes_changed])
def test_a_mutated_file_is_refused_or_fit_to_use(path, mutated):
    chance, original, loaded = random.Random(0), VERSION_1.read_bytes(), 0
    for _ in range(600):
        try:
            lesson = read_text(path, mutated(original, chance))
        except KnnError:
            continue
        loaded += 1
        for scene in lesson.scenes:
            check_promises(scene)
            analysis = Analysis(scene)
            assert analysis.vote is None or wording.verdict(scene, analysis.vote)
            assert not analysis.testable_k or analysis.result(analysis.test_job()).tested
    assert 10 < loaded < 500


@pytest.mark.parametrize(
    "broken",
    [
        lambda scene: replace(scene, active=1),
        lambda scene: replace(scene, examined=4),
        lambda scene: replace(scene, voting=(0,)),
        lambda scene: replace(scene, axes=(0, 2)),
        lambda scene: replace(scene, step=-1),
        lambda scene: replace(scene, view=View((1.0, 1.0), (0.0, np.nan))),
        lambda scene: replace(scene, queries=np.zeros((1, 3))),
        lambda scene: replace(scene, test_data=scene.data),
        lambda scene: replace(scene, data=replace(scene.data, points=scene.data.points * 1e30)),
        lambda scene: recolour_class(scene, "A", "red"),
    ],
)
def test_what_could_not_be_opened_again_is_not_saved(tmp_path, broken):
    path, scene = tmp_path / "a.knn.json", load("sample:four-points")
    write_lesson(path, Lesson((scene,)))
    with pytest.raises(KnnError, match="not saved"):
        write_lesson(path, Lesson((broken(scene),)))
    assert load(path) == scene


def test_a_version_1_file_keeps_its_features_and_opens_on_its_pair(path):
    """The file is as the release that knew no planes wrote it."""
    file = VERSION_1.with_name("version-1-features.knn.json")
    lesson = read_lesson(file)
    two, every, three = lesson.scenes
    assert [each.voting for each in lesson.scenes] == [two.axes, (0, 1, 2, 3), (0, 1, 2)]
    assert every.axes == (1, 0) and every.view is not None
    for scene in lesson.scenes:
        assert Analysis(scene).plane.features == scene.axes
    assert every.plane == three.plane == "pair"
    write_lesson(path, lesson)
    assert path.read_bytes() == file.read_bytes()


def test_in_a_file_that_names_no_features_the_best_two_vote(path):
    data = '"features": ["a", "b", "c"], "points": [[0, 5, 0, "A"], [1, 5, 1, "B"]]'
    [scene] = read_text(path, minimal(data=data)).scenes
    assert scene.voting == scene.axes and len(scene.voting) == 2


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("kind", "sphere", "basis.kind: Choose one of"),
        ("directions", [[1, 0, 0, 0]], "list of 2 items"),
        ("directions", [[1, 0, 0, 0], [1, 0, 0, 0]], "not perpendicular"),
        ("units", [0, 1, 1, 1], "not perpendicular"),
        ("centre", [1e99, 0, 0, 0], "beyond the limit"),
        ("shares", None, "A list is needed"),
        ("classes", ["a", "b"], "is not one of"),
    ],
)
def test_a_damaged_plane_is_named(path, key, value, cause):
    write_lesson(path, Lesson((pinned(load("sample:iris", plane="components")),)))
    content = json.loads(path.read_bytes())
    content["scenes"][0]["basis"][key] = value
    with pytest.raises(KnnError, match=cause):
        read_text(path, json.dumps(content))
