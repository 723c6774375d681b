"""Where each layer puts its marks, held against brute force."""

from dataclasses import replace

import numpy as np
import pytest
from matplotlib.path import Path

from knn_gui.core.scaling import Scaling
from knn_gui.core.settings import Metric
from knn_gui.figures.curve import draw_curve
from knn_gui.figures.layers.points import draw_errors, draw_points
from knn_gui.figures.layers.steps import draw_step
from knn_gui.figures.layers.vote import draw_queries, draw_vote
from knn_gui.figures.markers import OUTLINES, RING, STAR
from knn_gui.figures.theme import LIGHT
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.edits import set_test_data
from knn_gui.scene.scene import Layer, Scene
from tests import oracle
from tests.figures.recording import as_set, recorded


def scene_of(seed=0, width=2, **settings):
    rng = np.random.default_rng(seed)
    codes = rng.permutation(60) % 3
    points = (rng.normal(size=(60, width)) + codes[:, None]) * (1, 3, 2)[:width]
    scene = Scene.from_arrays(points, codes, queries=points[:6] + 0.3, **settings)
    return replace(scene, layers=scene.layers | {Layer.ERRORS})


def verdict_at(scene, query, without=None, **changes):
    settings = replace(scene.settings, **changes)
    return oracle.classify(scene.data.points, scene.data.codes, query, settings, without)


def mistakes(scene, k):
    rows = enumerate(zip(scene.data.points, scene.data.codes, strict=True))
    return [row for row, (at, code) in rows if verdict_at(scene, at, row, k=k).winner != code]


@pytest.mark.parametrize("scaling", Scaling)
@pytest.mark.parametrize("metric", [metric for metric in Metric if metric != "cosine"])
def test_the_outline_is_where_the_kth_neighbour_could_lie(metric, scaling):
    scene = scene_of(k=7, metric=metric, scaling=scaling)
    query = scene.queries[-1]
    [outline] = recorded(scene, draw_vote).drawn("path", dashed=True)
    corners = outline.places
    sides = (corners[1:] + corners[:-1]) / 2

    def distances(places):
        return oracle.distances(scene.data.points, query, scene.settings, to=places)

    radius = verdict_at(scene, query).distances[-1]
    assert distances(corners) == pytest.approx(radius)
    assert distances(sides) == pytest.approx(radius, rel=0.005)
    turns = np.diff(np.unwrap(np.angle((corners - query) @ (1, 1j))))
    assert abs(turns.sum()) == pytest.approx(2 * np.pi)


@pytest.mark.parametrize("k", [1, 7, 59])
@pytest.mark.parametrize("scaling", Scaling)
@pytest.mark.parametrize("width", [2, 3])
def test_the_outline_of_cosine_distance_holds_the_places_within_its_angle(width, scaling, k):
    scene = scene_of(width=width, k=k, metric="cosine", scaling=scaling)
    analysis = Analysis(scene if width == 2 else scene.overridden(plane="close-up"))
    query, view = scene.queries[-1], analysis.fitted_view()
    [outline] = recorded(analysis.scene, draw_vote).drawn("path", dashed=True)
    places = np.random.default_rng(0).uniform(*np.transpose([view.x, view.y]), (4000, 2))
    rows = analysis.plane.from_plane(places, query)
    away = oracle.distances(scene.data.points, query, scene.settings, to=rows)
    radius = verdict_at(scene, query).distances[-1]
    clear = abs(away / radius - 1) > 0.01
    inside = Path(outline.places).contains_points(places)
    assert inside[clear].tolist() == (away < radius)[clear].tolist()


def test_on_a_strip_the_outline_is_a_band():
    scene = scene_of(width=1, k=7, scaling="zscore")
    [query], [band] = scene.queries[-1], recorded(scene, draw_vote).drawn("path", dashed=True)
    reach = abs(scene.data.points[verdict_at(scene, [query]).rows[-1], 0] - query)
    assert sorted(set(band.places[:, 0])) == pytest.approx([query - reach, query + reach])


@pytest.mark.parametrize("width", [2, 3])
def test_the_neighbours_are_ringed_and_linked_in_their_own_colours(width):
    scene = scene_of(seed=1, width=width, k=9, plane="pair")
    verdict, pen = verdict_at(scene, scene.queries[-1]), recorded(scene, draw_vote)
    fills, strokes = LIGHT.fills(scene.data), LIGHT.strokes(scene.data)
    star = as_set(scene.queries[-1:, scene.axes])
    assert as_set(pen.places("markers", outline=STAR, fill=fills[verdict.winner])) == star
    for code, point_class in enumerate(scene.data.classes):
        rows = [row for row in verdict.rows if scene.data.codes[row] == code]
        own = as_set(scene.data.points[rows][:, scene.axes])
        marks = pen.places("markers", outline=OUTLINES[point_class.marker], fill=fills[code])
        assert as_set(marks) == own
        assert as_set(pen.places("segments", edge=strokes[code])) - star == own
    assert len(pen.drawn("path", dashed=True)) == (width == 2)


def test_each_rank_stands_by_its_own_neighbour():
    scene = scene_of(k=5)
    rows, pen = verdict_at(scene, scene.queries[-1]).rows, recorded(scene, draw_vote)
    neighbours = scene.data.points[rows]
    ranks = pen.drawn("text")
    assert len(ranks) >= 3
    for rank in ranks:
        assert np.hypot(*(neighbours - rank.places).T).argmin() + 1 == int(rank.text)


def test_points_and_earlier_queries_have_the_colours_of_their_classes():
    scene = scene_of()
    points, queries = recorded(scene, draw_points), recorded(scene, draw_queries)
    winners = np.array([verdict_at(scene, query).winner for query in scene.queries[:-1]])
    for code, fill in enumerate(LIGHT.fills(scene.data)):
        own = scene.data.points[scene.data.codes == code]
        assert as_set(points.places("markers", fill=fill)) == as_set(own)
        given = scene.queries[:-1][winners == code]
        assert as_set(queries.places("markers", fill=fill)) == as_set(given)


@pytest.mark.parametrize("k", [1, 6])
def test_the_rings_are_on_the_mistakes(k):
    scene = scene_of(k=k)
    rings = recorded(scene, draw_errors).places("markers", outline=RING)
    assert len(rings) and as_set(rings) == as_set(scene.data.points[mistakes(scene, k)])


def test_with_a_test_file_the_rings_are_on_its_mistakes():
    tested = scene_of(seed=1).data
    scene = set_test_data(scene_of(), tested)
    given = [verdict_at(scene, point).winner for point in tested.points]
    rings = recorded(scene, draw_errors).places("markers", outline=RING)
    assert len(rings) and as_set(rings) == as_set(tested.points[given != tested.codes])


def test_the_curve_reads_true_against_its_own_scales():
    scene = scene_of(k=4)
    pen = recorded(scene, draw_curve)
    labels = {stroke.text: stroke.places[0] for stroke in pen.drawn("text")}
    top = max(int(text[:-1]) for text in labels if text.endswith("%"))
    ks = sorted(int(text) for text in labels if text.isdigit())

    def read(places):
        xs, ys = places.T
        across = np.polyfit([labels[str(k)][0] for k in ks], ks, 1)
        up = np.polyfit([labels["0%"][1], labels[f"{top}%"][1]], [0, top / 100], 1)
        return np.polyval(across, xs), np.polyval(up, ys)

    line = max(pen.drawn("path", edge=LIGHT.ink, fill=None), key=lambda stroke: len(stroke.places))
    along, rates = read(line.places)
    expected = np.array([len(mistakes(scene, k)) / 60 for k in range(1, 26)])
    assert along == pytest.approx(range(1, 26))
    assert rates == pytest.approx(expected, abs=0.002)
    lowest = read(pen.drawn("markers")[-1].places)[0]
    assert lowest == pytest.approx(np.flatnonzero(expected == expected.min()) + 1)
    assert read(pen.places("segments", edge=LIGHT.accent))[0] == pytest.approx([4, 4])


def test_under_chebyshev_only_the_longer_leg_is_lit():
    scene = Scene.from_arrays([(3, 1), (-1, 2)], ["A", "B"], queries=[(0, 0)], metric="chebyshev")
    pen = recorded(replace(scene, step=2), draw_step)
    spans = [np.ptp(pen.places("segments", edge=c), axis=0) for c in LIGHT.strokes(scene.data)]
    assert np.array(spans) == pytest.approx(np.array([(3, 0), (0, 2)]), abs=0.05)
