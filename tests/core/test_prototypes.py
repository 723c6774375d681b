from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

from knn_gui.core.model import Model
from knn_gui.core.prototypes import hart_condense, wilson_edit
from knn_gui.core.scaling import Scaling
from knn_gui.core.settings import Settings
from knn_gui.core.target import Classes
from knn_gui.messages import Cancelled
from tests import oracle
from tests.core.cases import random_model, randoms


@given(randoms)
@settings(max_examples=30)
def test_editing_keeps_what_the_others_classify_rightly(random):
    model = random_model(random, rows=(2, 12, 30))
    expected = [
        row
        for row, point in enumerate(model.points)
        if oracle.classify(model.points, model.target.values, point, model.settings, row).winner
        == model.target.values[row]
    ]
    assert wilson_edit(model).tolist() == expected


@given(randoms)
@settings(max_examples=20)
def test_condensing_equals_harts_own_loop(random):
    model = random_model(random, rows=(2, 40, 600), shapes=["scattered", "lattice", "duplicates"])
    nearest_one = replace(model.settings, k=1, scaling=Scaling.NONE)
    points, codes = model.points, model.target.values
    kept, before = [0], 0
    while len(kept) > before:
        before = len(kept)
        for row in sorted(set(range(len(points))) - set(kept)):
            away = oracle.distances(points, points[row], nearest_one, to=points[kept])
            if codes[kept[np.argmax(away <= away.min() * oracle.BOUND)]] != codes[row]:
                kept = sorted([*kept, row])
    assert hart_condense(model.with_settings(nearest_one)).tolist() == kept


@pytest.mark.parametrize("reduce", [wilson_edit, hart_condense])
def test_no_points_one_point_and_cancelling(reduce):
    def model(rows):
        return Model(np.eye(rows, 2), Classes(np.zeros(rows, np.uint8), 1), Settings())

    def cancel(fraction):
        raise Cancelled

    assert reduce(model(0)).tolist() == []
    assert reduce(model(1)).tolist() == [0]
    with pytest.raises(Cancelled):
        reduce(model(9), cancel)
