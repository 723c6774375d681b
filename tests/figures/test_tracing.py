"""Outlines of regions, held against the map that they were traced from."""

from collections import Counter
from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from matplotlib.path import Path

from knn_gui.figures.regions.outlines import outlines

maps = arrays(
    np.uint8, array_shapes(min_dims=2, max_dims=2, max_side=9), elements=st.integers(0, 3)
)


def rings(path):
    return np.split(path.vertices, np.flatnonzero(path.codes == Path.MOVETO)[1:])


@given(maps)
def test_each_area_holds_its_own_pixels_and_no_others(labels):
    rows, columns = np.indices(labels.shape).reshape(2, -1)
    centres = np.column_stack([columns, rows]) * 4 + 2
    paths = outlines(labels.repeat(4, 0).repeat(4, 1), margin=2)
    assert set(paths) == set(labels.flat)
    for label, path in paths.items():
        inside = sum(Path(ring).contains_points(centres) for ring in rings(path)) % 2
        assert np.array_equal(inside, labels.ravel() == label)


@given(maps, st.integers(1, 3))
def test_both_sides_of_a_border_draw_the_same_line(labels, zoom):
    labels = labels.repeat(zoom, 0).repeat(zoom, 1)
    sides = Counter()
    for path in outlines(labels, margin=3).values():
        for ring in rings(path):
            for start, end in pairwise(map(tuple, ring)):
                middle = np.add(start, end) / 2
                is_inner = (middle > 0).all() and (middle < labels.shape[::-1]).all()
                # Where borders meet, each cuts the corner of one pixel in its own way.
                if is_inner and np.hypot(*np.subtract(start, end)) > 1:
                    sides[frozenset((start, end))] += 1
    assert all(count % 2 == 0 for count in sides.values())


def test_a_staircase_becomes_a_straight_line():
    y, x = np.indices((300, 400))
    assert len(outlines((x > 50 + 0.37 * y).astype(np.uint8), margin=2)[0]) < 16
