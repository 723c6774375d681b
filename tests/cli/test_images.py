"""Images on the command line."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw
from sklearn.datasets import load_digits

from knn_gui import load
from tests.handwriting import written
from tests.images import as_folder, as_zip, digit_bitmaps, encoded, flat

PETS = {"cat/a.png": flat(10), "cat/b.png": flat(20), "dog/a.png": flat(200)}


def test_images_change_no_result(knn_gui):
    shown, plain = (
        knn_gui(f"evaluate sample:digits --json {o}").json for o in ("", "--image none")
    )
    assert shown["results"] == plain["results"]


def test_a_test_may_be_a_folder_beside_the_training_folder_or_another_zip(knn_gui):
    tests = {"cat/c.png": flat(190), "dog/c.png": flat(220)}
    as_folder("pets/train", PETS), as_folder("pets/test", tests), as_zip("more", tests)
    for line in ("pets", "pets/train --test pets/test", "pets/train --test more.zip"):
        report = knn_gui(f"evaluate {line} -k 1 --json").json
        assert report["results"][0]["confusion"] == [[0, 1], [0, 1]]


def test_each_query_file_is_named_with_its_prediction(knn_gui):
    as_folder("pets", PETS), as_folder("new", {"x.png": flat(180), "=y.png": flat(0, (9, 9))})
    assert knn_gui("classify pets -k 1 --queries new -o out.csv").code == 0
    lines = Path("out.csv").read_text("utf-8-sig").split()
    assert lines == ["file,prediction", "'=y.png,cat", "x.png,dog"]


@pytest.mark.parametrize("source", ["sample:digits", "bitmaps.zip", "pngs"])
def test_a_scan_of_a_digit_is_prepared_as_a_drawing(knn_gui, source):
    as_zip("bitmaps", digit_bitmaps(400))
    digits = load_digits()
    pngs = (encoded(image * 255 / 16) for image in digits.images[:400])
    as_folder("pngs", {f"{digits.target[row]}/{row}.png": png for row, png in enumerate(pngs)})
    page = Image.new("L", (400, 300), 235)
    for stroke in written("3", 90, (250, 30)):
        ImageDraw.Draw(page).line(stroke.ravel().tolist(), fill=30, width=3)
    Path("scan.jpg").write_bytes(encoded(page, "JPEG"))
    outcome = knn_gui(f"classify {source} --query scan.jpg")
    assert "3 wins" in outcome.out and "#1: 3" in outcome.out and "@@" in outcome.out
    assert "Centred, scaled and thickened" in outcome.err
    assert knn_gui(f"render {source} --query scan.jpg --figure neighbours -o a.svg").code == 0
    assert "3 wins" in Path("a.svg").read_text("utf-8")
    assert load(source, queries="scan.jpg").queries.shape[0] == 1


def test_a_table_without_a_header_is_shown_as_images(knn_gui):
    X, y = load_digits(return_X_y=True)
    np.savetxt("digits.csv", np.column_stack([X, y])[:200], "%d", ",")
    assert knn_gui("render digits.csv -k 15 --figure mistakes -o a.png").code == 0
    refusal = knn_gui("render digits.csv --image none --figure mistakes -o a.png")
    assert refusal.code and "needs rows that are images" in refusal.err
    assert "8x8" in knn_gui("evaluate digits.csv --image 28x28").err


def test_a_figure_never_takes_the_place_of_a_training_image(knn_gui):
    as_folder("pets", PETS)
    assert knn_gui("render pets -o pets/cat/a.png").code
    assert Path("pets/cat/a.png").read_bytes() == PETS["cat/a.png"]
    Path("mine.png").write_bytes(flat(5))
    assert "overwrite" in knn_gui("render pets --query mine.png -o mine.png").err
