"""Folders and zips of images, as `load` reads them."""

import struct
import zlib
from zipfile import ZipFile, ZipInfo

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from knn_gui import KNNClassifier, KnnError, load
from knn_gui.files.scene_file import write_lesson
from knn_gui.files.source_kinds import images_like
from knn_gui.files.sources import open_source
from knn_gui.messages import unwatched
from knn_gui.scene.scene import Lesson
from tests.images import as_folder, as_zip, bitmap, encoded, flat

PETS = {"dog/b.png": flat(40), "cat/z.png": flat(20), "dog/a.png": flat(30), "cat/y.png": flat(10)}


@pytest.fixture(params=[as_folder, as_zip])
def packed(request, tmp_path):
    return lambda files, name="pets": request.param(tmp_path / name, files)


def contents(data):
    """The class and the first value of each row."""
    pairs = zip(data.codes, data.points[:, 0], strict=True)
    return [(data.names[code], value) for code, value in pairs]


def notes_of(source, **options):
    return " ".join(open_source(source, **options).notes)


@pytest.mark.parametrize(
    "files",
    [
        PETS,
        {f"all/of them/{name}": content for name, content in PETS.items()},
        {name.replace("/", "_").replace("png", "PNG"): content for name, content in PETS.items()},
        {name.replace("/", "/more/"): content for name, content in PETS.items()},
        PETS
        | dict.fromkeys(["cat/.DS_Store", "__MACOSX/cat/._y.png", "dog/Thumbs.db"], b"\0\5")
        | {"cat/desktop.ini": b"[a]", "cat/.ipynb_checkpoints/y.png": flat(99)},
    ],
    ids=["folders", "wrapped", "names", "deeper", "strays"],
)
def test_classes_come_from_folders_or_names_and_files_go_in_order(packed, files):
    opened = open_source(packed(files))
    assert contents(opened.scene.data) == [("cat", 10), ("cat", 20), ("dog", 30), ("dog", 40)]
    assert opened.notes == ("4 images in 2 classes, as 4×3 pixels in grey.",)


def test_other_files_are_named_and_an_image_with_no_class_is_a_query(packed):
    source = packed(PETS | {"README.md": b"Pets", "who.png": flat(33)})
    assert "Passed over: README.md." in notes_of(source) and "who.png" in notes_of(source)
    assert load_quietly(source).queries.tolist() == [[33] * 12]


def load_quietly(source, **options):
    return open_source(source, **options).scene


@pytest.mark.parametrize(
    ("training", "test"),
    [("train", "test"), ("trainingDigits", "testDigits"), ("Train", "val"), ("训练集", "测试集")],
)
def test_a_test_folder_beside_a_training_folder_is_the_test(packed, training, test):
    files = {f"{training}/{name}": content for name, content in PETS.items()}
    scene = load_quietly(packed(files | {f"{test}/dog/c.png": flat(35)}))
    assert len(scene.data) == 4 and contents(scene.test_data) == [("dog", 35)]
    assert scene.plan.method.value == "test-file"


def test_trains_can_be_a_class(packed):
    scene = load_quietly(packed({"train/a.png": flat(1), "truck/a.png": flat(2)}))
    assert scene.data.names == ("train", "truck") and scene.test_data is None


def test_a_zip_from_chinese_windows_keeps_its_class_names(tmp_path):
    class Unmarked(ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode("gbk"), 0

    with ZipFile(tmp_path / "a.zip", "w") as archive:
        for name in ("手写数字/苹果/第一张.png", "手写数字/香蕉/第二张.png"):
            archive.writestr(Unmarked(name), flat(1))
    assert load_quietly(tmp_path / "a.zip").data.names == ("苹果", "香蕉")


def test_images_come_to_the_commonest_size_or_the_one_asked_for(packed):
    source = packed(PETS | {"dog/c.bmp": flat(50, (40, 90), "BMP")})
    assert load_quietly(source).data.points[-1].tolist() == [50] * 12
    assert "1 image was resized to 4×3." in notes_of(source)
    assert load_quietly(source, image="2x2").data.points.shape == (5, 4)


def test_photographs_keep_colour_and_shape_within_the_limit(packed):
    source = packed({"a_1.png": flat((200, 0, 9), (640, 480)), "b_1.png": flat(7, (640, 480))})
    data = load_quietly(source).data
    assert data.image.shape == (31, 42, 3) and "42×31 pixels in colour" in notes_of(source)
    assert data.points[:, :3].tolist() == [[200, 0, 9], [7, 7, 7]]


def test_every_way_of_saving_one_grey_image_gives_the_same_row(packed):
    greys = np.array([[0, 51, 102], [153, 204, 255]], np.uint8)
    image, sideways = Image.fromarray(greys), Image.Exif()
    sideways[0x0112] = 6
    ink = np.dstack([0 * greys] * 3 + [255 - greys])
    files = {
        "a_1.png": encoded(image.convert("RGB")),
        "a_2.gif": encoded(image, "GIF"),
        "a_3.png": encoded(Image.fromarray(greys * np.uint16(257))),
        "a_4.png": encoded(ink),
        "b_1.png": encoded(np.rot90(greys), exif=sideways),
        "b_2.pgm": encoded(image, "PPM"),
        "b_3.tif": encoded(image, "TIFF"),
        "b_4.jpg": encoded(image),
    }
    assert load_quietly(packed(files)).data.points.tolist() == [greys.ravel().tolist()] * 8


@pytest.mark.parametrize(
    "typed",
    [
        *("011\r\n100\r\n", "011\n100", "\n011 \n\n100\n\n", "0 1 1\n1 0 0\n", "0,1,1\r1,0,0\r"),
        *("011\r\n100\r\n".encode(encoding) for encoding in ("utf-8-sig", "utf-16")),
    ],
)
def test_text_bitmaps_as_they_are_typed(packed, typed):
    content = typed if isinstance(typed, bytes) else typed.encode()
    files = {"1_0.txt": content, "2_0.txt": bitmap(np.eye(2, 3)), "readme.txt": b"Digits"}
    assert load_quietly(packed(files)).data.points.tolist() == [
        [0, 1, 1, 1, 0, 0],
        [1, 0, 0, 0, 1, 0],
    ]


def claiming(width, height):
    """A PNG whose header gives a size that its few bytes do not have."""
    png = flat(0)
    header = png[12:16] + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (PETS | {"dog/bad.png": flat(9)[:45]}, "dog/bad.png is damaged"),
        (PETS | {"dog/bad.jpg": b"<html>"}, "dog/bad.jpg is damaged"),
        (PETS | {"dog/bad.jpg": b""}, "dog/bad.jpg is damaged"),
        (PETS | {"dog/bad.png": claiming(900, 900)}, "dog/bad.png is damaged"),
        (PETS | {"dog/big.png": claiming(9001, 9000)}, "dog/big.png is larger than .* 80 mega"),
        (PETS | {"dog/big.png": claiming(10**5, 10**5)}, "dog/big.png is larger than"),
        ({"1_0.txt": b"011\n10\n111", "2_0.txt": b"01"}, "Line 2 of the bitmap 1_0.txt is not 3"),
        ({"a.png": flat(1), "b.png": flat(2)}, "Nothing says which classes"),
        ({"IMG_1.png": flat(1), "IMG_2.png": flat(2)}, "of one class, “IMG”"),
        ({"notes.doc": b"x"}, "holds no images"),
    ],
)
def test_what_cannot_be_read_is_named(packed, files, message):
    with pytest.raises(KnnError, match=message):
        load(packed(files))


@given(st.data())
@settings(max_examples=60)
def test_damage_anywhere_in_a_zip_gives_images_or_a_message(tmp_path_factory, data):
    path = as_zip(tmp_path_factory.mktemp("damage") / "pets", PETS)
    content = bytearray(path.read_bytes())
    content[data.draw(st.integers(0, len(content) - 1))] ^= data.draw(st.integers(1, 255))
    path.write_bytes(content)
    try:
        values = set(load_quietly(path).data.points.flat)
    except KnnError as error:
        assert "pets" in str(error) or ".png" in str(error) or "limit" in str(error)
    else:
        assert values <= {10, 20, 30, 40}


def test_a_link_that_leads_back_up_is_not_followed(tmp_path):
    folder = as_folder(tmp_path / "pets", PETS)
    (folder / "cat" / "again").symlink_to(folder)
    assert len(load_quietly(folder).data) == 4


def test_query_images_take_the_training_datas_shades_either_way_round(tmp_path):
    scene = load("sample:digits")
    light_on_dark = (scene.data.points[:3].reshape(3, 8, 8) * 255 / 16).round()
    for name, images in (("light", light_on_dark), ("dark", 255 - light_on_dark)):
        files = {f"{index}.png": encoded(image) for index, image in enumerate(images)}
        matched = images_like(as_folder(tmp_path / name, files), scene, unwatched)
        assert matched.rows == pytest.approx(scene.data.points[:3], abs=0.04)
        assert any("swapped" in note for note in matched.notes) == (name == "light")


def test_harringtons_bitmaps_give_the_known_errors(reference_data):
    scene = load_quietly(reference_data / "digits.zip")
    data, test = scene.data, scene.test_data
    assert (data.points.shape, len(test)) == ((1934, 1024), 946)
    models = (KNNClassifier(k).fit(data.points, data.codes) for k in (1, 3, 5))
    assert [(each.predict(test.points) != test.codes).sum() for each in models] == [13, 12, 17]


def test_a_large_query_is_only_resized_if_the_training_images_were_even_after_saving(tmp_path):
    pages = np.full((4, 100, 100), 255)
    for index, page in enumerate(pages):
        page[10:60, 20 + 9 * index :][:, :8] = 0
    files = {f"{'ab'[index % 2]}_{index}.png": encoded(page) for index, page in enumerate(pages)}
    scene = load(folder := as_folder(tmp_path / "pages", files))
    write_lesson(saved := tmp_path / "a.knn.json", Lesson((scene,)))
    for source in (folder, saved):
        assert np.array_equal(load(source, queries=folder).queries, scene.data.points)
