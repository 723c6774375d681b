import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

import knn_gui
from knn_gui.figures.theme import LIGHT
from tests.gui.user import LEFT


@pytest.fixture
def user(start):
    return start("sample:mixture")


def slide_to(user, name, share):
    slider = user.part(f"generate_{name}_slider")
    grip = QPoint(
        7 + (slider.width() - 14) * slider.value() // slider.maximum(), slider.height() // 2
    )
    with user.dragging(grip, widget=slider) as move:
        for step in (0.5, 1):
            move(grip + QPoint(round(step * (share * slider.width() - grip.x())), 0))


def check_truth(user):
    user.settle()
    found = knn_gui.true_error(user.window.scene, [user.scene.settings.k])
    told = f"true error {found.error_rates[0]:.1%} · Bayes error {found.bayes_error:.1%}"
    assert user.text("true_error") == told
    return found.error_rates[0]


def purple(canvas):
    colour = np.frombuffer(bytes.fromhex(LIGHT.truth[1:]), np.uint8)
    return int((np.array(canvas.buffer_rgba())[..., :3] == colour).all(axis=2).sum())


def test_generate_opens_a_panel_whose_every_drag_is_one_undo_step(start):
    user = start()
    before = user.scene
    assert not user.part("generate_shape").isVisible() and not user.action("draw_again").isEnabled()
    user.keys("Ctrl+G")
    user.choose("generate_shape", "Spirals")
    user.part("generate_classes").setValue(3)
    view = user.scene.view
    slide_to(user, "size", 0.1)
    slide_to(user, "noise", 0.8)
    size, noise = (user.part(f"generate_{name}").value() for name in ("size", "noise"))
    assert size < 50 and noise > 0.7 and user.scene.view == view
    assert user.scene.data == knn_gui.generate("spirals", size, noise, 3).data
    check_truth(user)
    user.keys(*["Ctrl+Z"] * 5)
    assert user.scene == before and not user.part("generate_shape").isVisible()


def test_the_truth_is_in_the_picture_and_the_curve_until_it_is_switched_off(user):
    check_truth(user)
    assert purple(user.canvas) > 300 and purple(user.part("error_curve")) > 100
    user.keys("Right", "P")
    user.click(8, 1)
    check_truth(user)
    for key in ("T", "T", "A"):
        user.keys(key)
    user.settle()
    assert purple(user.canvas) == purple(user.part("error_curve")) == 0
    assert not user.part("true_error").isVisible() and user.part("generate_shape").isVisible()


def test_one_key_draws_again_and_the_ghosts_follow_k(user):
    def ink():
        user.settle()
        return int((user.pixels()[40:-60, 90:-20].min(axis=2) < 235).sum())

    for layer in ("points", "regions", "truth"):
        user.menu(f"show_{layer}")
    user.part("k_box").setValue(1)
    assert ink() == 0
    limits = user.limits()
    user.keys(*"O" * 22)
    assert user.scene.data == knn_gui.generate("mixture", seed=22).data
    assert (user.scene.ghosts, user.limits()) == (20, limits)
    scattered = ink()
    user.part("k_box").setValue(75)
    assert 0 < ink() < 0.6 * scattered
    user.press("clear_ghosts_button")
    assert ink() == 0
    user.press("draw_again_button")
    assert ink() > 0 and user.part("generate_seed").value() == 23


def test_noise_features_curse_the_vote_and_turning_does_not(user):
    user.click(6.6, 2.4)
    user.keys("H")
    plain, neighbours = check_truth(user), user.state.analysis.vote.rows[:5].tolist()
    near = np.array(user.part("distances_chart").buffer_rgba())
    slide_to(user, "extra", 1)
    assert len(user.scene.voting) == 1002 and check_truth(user) > 0.45
    user.part("distances_chart").repaint()
    assert not np.array_equal(user.part("distances_chart").buffer_rgba(), near)
    user.choose("generate_extra_as", "by turning the plane")
    assert check_truth(user) == pytest.approx(plain, abs=1e-4)
    assert user.state.analysis.vote.rows[:5].tolist() == neighbours


def test_a_sample_too_large_to_make_at_once_is_held_at_the_limit(user):
    user.part("generate_extra").setValue(998)
    user.part("generate_size").setValue(1_000_000)
    assert len(user.scene.data) == user.part("generate_size").value() == 5000
    assert "at most 5,000,000" in user.window.statusBar().currentMessage()


def test_the_curve_grows_and_takes_a_range_and_an_axis_of_one_over_k(user):
    curve = user.part("error_curve")
    small = curve.width() * curve.height()
    user.keys("C")
    user.part("curve_to").setValue(120)
    user.part("curve_from").setValue(3)
    QTest.mouseClick(user.part("curve_inverse"), LEFT, pos=QPoint(8, 8))
    user.settle()
    assert curve.width() * curve.height() > 3 * small
    for x, k in ((1, 120), (curve.width() - 1, 3)):
        QTest.mouseClick(curve, LEFT, pos=QPoint(x, 100))
        assert user.part("k_box").value() == k
    user.keys("Ctrl+2")
    assert user.part("test_method").isVisible()


def test_the_folds_are_stepped_through_by_key_button_and_clicker(start):
    user = start()
    user.menu("clear_queries")
    user.keys("]")
    edits, wrong = len(user.state.document.history.past), 0
    for number in range(1, 6):
        user.settle()
        held, data = user.state.analysis.held_out, user.scene.data
        assert [user.colour_at(*point) == "#ffffff" for point in data.points] == held.tolist()
        model = knn_gui.KNNClassifier(7).fit(data.points[~held], data.codes[~held])
        own = int((model.predict(data.points[held]) != data.codes[held]).sum())
        assert user.text("fold_note").startswith(
            f"fold {number} of 5: {own / 12:.1%} wrong, {own} of 12"
        )
        wrong += own
        user.keys("PgDown")
    assert user.text("fold_note").endswith(f"all folds: {wrong / 60:.1%}")
    user.press("fold_2")
    user.keys("[")
    assert user.scene.fold == 0 and len(user.state.document.history.past) == edits
    user.keys("Esc")
    user.tab("Test")
    assert user.scene.fold is None and user.part("show_folds").isVisible()


def test_many_classes_show_their_precision_and_recall_in_the_place_of_the_matrix(start):
    from sklearn.metrics import precision_recall_fscore_support

    user = start(knn_gui.generate("blobs", 140, 0.7, 7))
    user.tab("Test")
    user.settle()
    user.press("class_scores")
    result = user.state.picture.test_result
    expected = precision_recall_fscore_support(result.truth, result.predictions[:, 0])[:2]
    shown = [[float(cell[:-1]) / 100 for cell in row[1:]] for row in user.table("confusion")]
    assert np.transpose(shown) == pytest.approx(np.array(expected), abs=0.0051)
    user.click_cell("confusion", 0, 1)
    assert user.scene.examined is None
