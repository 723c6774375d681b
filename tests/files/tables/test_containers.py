"""Arrays, packed files, libsvm text, labels in a second file, and formats that are not read."""

import bz2
import gzip
import io
import lzma
import pickle
import tarfile
import zipfile
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import dump_svmlight_file

import knn_gui
from knn_gui.core import limits
from knn_gui.files.tables import extract_like, read_table
from knn_gui.messages import KnnError
from tests.files.tables.support import imported, refusal, rows_of
from tests.tables import saved

X = np.random.default_rng(0).normal(size=(12, 3)).round(2)
Y = np.arange(12) % 3
CSV = "".join(f"{a},{b},{c},{y}\n" for (a, b, c), y in zip(X, Y, strict=True)).encode()
WORDS = np.array(["0", "1", "2"], object)[Y]


def written(save, *arguments, **options):
    save(file := io.BytesIO(), *arguments, **options)
    return file.getvalue()


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return file.getvalue()


def libsvm(points=X, labels=Y, **options):
    return written(lambda file: dump_svmlight_file(points, labels, file, **options))


FILES = {
    "last.npy": written(np.save, np.c_[X, Y]),
    "first.npy": written(np.save, np.c_[Y, X]),
    "turned.npy": written(np.save, np.c_[X, Y].T),
    "text.npy": written(np.save, np.c_[X, Y].astype(str)),
    "fields.npy": written(np.save, np.rec.fromarrays([*X.T, Y], names="a,b,c,label")),
    "two.npz": written(np.savez, X=X, y=Y),
    "unnamed.npz": written(np.savez_compressed, Y, X.T),
    "one-hot.npz": written(np.savez, data=X, answers=np.eye(3)[Y]),
    "extras.npz": written(np.savez, ids=np.arange(12), data=X, target=Y, names=["a", "b", "c"]),
    "titles.npz": written(np.savez, table=np.c_[X, Y], columns=["a", "b", "c", "d"]),
    "val.npz": written(np.savez, Xval=-X, yval=2 - Y, X=X, y=Y),
    "parts.npz": written(np.savez, x_test=-X, y_test=2 - Y, x_train=X, y_train=Y),
    "sparse.npz": written(scipy.sparse.save_npz, scipy.sparse.csr_matrix(np.c_[X, Y])),
    "two.mat": written(scipy.io.savemat, {"X": X.T, "y": Y, "k": 3}),
    "cells.mat": written(scipy.io.savemat, {"m": X, "s": WORDS[:, None]}, do_compression=True),
    "sparse.mat": written(scipy.io.savemat, {"fea": scipy.sparse.csc_matrix(X), "gnd": Y}),
    "t.csv.gz": gzip.compress(CSV),
    "t.bz2": bz2.compress(CSV),
    "t.xz": lzma.compress(CSV),
    "one.zip": zipped({"README.txt": "Read me", "a/t.csv": CSV, "plot.png": "", "__MACOSX/t": ""}),
    "two.zip": zipped({"test.csv": CSV * 2, "train.csv": CSV}),
    "bare.zip": zipped({"Index": "what", "t.names": "words", "t": CSV}),
    "arrays.zip": zipped({"t.npz": written(np.savez, X=X, y=Y)}),
    "one.svm": libsvm(zero_based=False, comment="made up"),
    "zero.svm.gz": gzip.compress(libsvm(query_id=Y)),
}


@pytest.mark.parametrize("name", FILES)
def test_each_gives_the_same_points(tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name])
    data = knn_gui.load(tmp_path / name).data
    assert np.array_equal(data.points, X) and data.codes.tolist() == Y.tolist()
    assert data.names == ("0", "1", "2")


@settings(max_examples=300)
@given(st.sampled_from([name for name in FILES if not name.endswith(".mat")]), st.data())
def test_damage_gives_points_or_a_message(tmp_path_factory, name, data):
    contents = bytearray(FILES[name])
    place = data.draw(st.integers(0, len(contents) - 1))
    contents[place] ^= data.draw(st.integers(1, 255))
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(contents[:place] if data.draw(st.booleans()) else contents)
    with suppress(KnnError):
        assert np.isfinite(imported(path).data.points).all()


@pytest.mark.parametrize(("place", "bits"), [(145, 255), (177, 128)])
def test_damage_that_crashes_scipy_gives_a_message(tmp_path, place, bits):
    contents = bytearray(FILES["two.mat"])
    contents[place] ^= bits
    (tmp_path / "a.mat").write_bytes(contents)
    assert "MATLAB file is damaged" in refusal(tmp_path / "a.mat")


def test_a_sparse_matlab_matrix_is_measured_before_it_is_filled(tmp_path):
    scipy.io.savemat(tmp_path / "a.mat", {"X": scipy.sparse.csc_matrix((10**6, 1000))})
    assert "1,000,000,000 cells" in refusal(tmp_path / "a.mat")


def test_images_in_an_array_keep_every_pixel(tmp_path):
    images = knn_gui.load("sample:digits").data
    np.savez(tmp_path / "d.npz", x=images.points.reshape(-1, 8, 8).astype("u1"), y=images.codes)
    data = knn_gui.load(tmp_path / "d.npz").data
    assert np.array_equal(data.points, images.points) and data.image.width == 8
    np.save(tmp_path / "d.npy", np.c_[images.points, images.codes].T)
    assert np.array_equal(knn_gui.load(tmp_path / "d.npy").data.points, images.points)


@pytest.mark.parametrize(("name", "other"), [("parts.npz", "x_test"), ("two.zip", "test.csv")])
def test_a_file_of_two_parts_gives_the_other_for_the_test(tmp_path, name, other):
    (path := tmp_path / name).write_bytes(FILES[name])
    train = imported(path)
    assert f"--sheet: {other}" in " ".join(train.notes)
    tested = extract_like(read_table(path, for_test=True), train.data, train.layout).data
    assert rows_of(tested) == rows_of(imported(path, sheet=other).data) != rows_of(train.data)


@pytest.mark.parametrize(
    ("training", "test", "other"),
    [
        ("train/data.csv", "test/data.csv", "all.csv"),
        ("survival_train.csv", "survival_test.csv", "survival.csv"),
        ("train.csv", "test.csv", "val.csv"),
        ("train.csv", "val.csv", "latest.csv"),
        ("train_test/train.csv", "train_test/test.csv", "train_test/val.csv"),
        ("petstrain.csv", "petstest.csv", "petsval.csv"),
        ("pets.tra", "pets.tes", "pets.csv"),
    ],
)
def test_names_say_which_table_is_which_whatever_their_sizes(tmp_path, training, test, other):
    (path := tmp_path / "a.zip").write_bytes(zipped({other: CSV * 3, test: CSV * 2, training: CSV}))
    assert [read_table(path, for_test=each).row_count for each in (False, True)] == [12, 24]


def test_a_word_inside_another_marks_no_table(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({"strains.csv": CSV, "survival.csv": CSV * 2}))
    assert read_table(tmp_path / "a.zip").row_count == 24


def test_a_sparse_test_file_may_never_mention_a_feature(tmp_path):
    train = imported("+1 1:+1.  3:.2e1\n-1\t2:5 # last\n")
    assert rows_of(train.data) == [(1, 0, 2, "1"), (0, 5, 0, "-1")]
    tested = extract_like(read_table(saved(tmp_path, "1 2:7\n")), train.data, train.layout)
    assert rows_of(tested.data) == [(0, 7, 0, "1")]
    assert "Line 2 is not a label" in refusal("1 1:1\n2 1:x\n")
    assert "limit is 4,096" in refusal("1 1:1\n2 999999999:1\n")


class Trap:
    def __reduce__(self):
        return pytest.fail, ("It was unpickled.",)


def tar():
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("t.csv"))
    return file.getvalue()


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (written(np.save, np.array([Trap(), 1], object)), "pickled"),
        (written(np.savez, X=X, y=np.array([Trap(), 1], object)), "pickled"),
        (pickle.dumps(Trap()), "Python pickle"),
        (gzip.compress(pickle.dumps(Trap())), "Python pickle"),
        (written(pd.DataFrame({"a": [1]}).to_parquet), "Parquet"),
        (b"MATLAB 7.3 MAT-file", "save -v7"),
        (b"\n<!DOCTYPE html>\n<html>", "not its web page"),
        (b'{"a": 1}\n{"a": 2}', "JSON"),
        (written(np.savez, X=np.c_[X, Y], y=Y[1:]), "12 rows, but y has 11 labels"),
        (tar(), "tar"),
        (written(np.save, X * 1j), "complex128"),
        (gzip.compress(CSV)[:-20], "cut short"),
    ],
    ids=range(12),
)
def test_what_is_not_read_is_named(tmp_path, contents, message):
    (tmp_path / "data").write_bytes(contents)
    assert message in refusal(tmp_path / "data")


@pytest.mark.parametrize(
    "contents",
    [
        gzip.compress(CSV * 1000),
        zipped({"t.csv": CSV * 1000}),
        zipped({"t.csv.gz": gzip.compress(CSV * 1000)}),
        written(np.savez_compressed, np.zeros((1000, 20))),
        written(
            scipy.io.savemat, {"c": np.array([np.zeros(20_000), 1], object)}, do_compression=True
        ),
    ],
    ids=range(5),
)
def test_the_limit_holds_after_unpacking(tmp_path, monkeypatch, contents):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 50_000)
    (tmp_path / "data").write_bytes(contents)
    assert len(contents) < 50_000 and "more than the limit" in refusal(tmp_path / "data")


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        ("red oak\nelm\nred oak\n", ["red oak", "elm", "red oak"]),
        ("tree\noak\nelm\noak\n", ["oak", "elm", "oak"]),
        ("ash\nelm\nelm\n", ["ash", "elm", "elm"]),
        ("class 1\nclass 2\nclass 1\n", ["class 1", "class 2", "class 1"]),
        ("1.0\n2.0\n1.0\n", ["1", "2", "1"]),
        ("y\n1\n2\n1\n", ["1", "2", "1"]),
        ("1 2 1\n", ["1", "2", "1"]),
        ("id,tree\n7,oak\n8,elm\n9,oak\n", ["oak", "elm", "oak"]),
    ],
)
def test_labels_in_a_second_file(tmp_path, labels, classes):
    path = saved(tmp_path, "Trees\nid,a,b\n7,1.5,0\n8,2.5,1\n9,3.5,1\n")
    data = knn_gui.load(path, labels=saved(tmp_path, labels, "y.txt")).data
    assert rows_of(data) == [(1.5, 0, classes[0]), (2.5, 1, classes[1]), (3.5, 1, classes[2])]


@pytest.mark.parametrize(
    ("labels", "message"),
    [("1\n2\n", "3 rows, but y.txt has 2 labels"), ("id,c\n8,a\n7,b\n9,a\n", "sort both")],
)
def test_labels_that_do_not_pair_off(tmp_path, labels, message):
    path = saved(tmp_path, "id,a,b\n7,1.5,0\n8,2.5,1\n9,3.5,1\n")
    assert message in refusal(path, labels=saved(tmp_path, labels, "y.txt"))


def test_the_labels_tell_which_way_round_an_array_is(tmp_path):
    np.save(tmp_path / "X.npy", X.T)
    np.save(tmp_path / "y.npy", Y[None])
    data = knn_gui.load(tmp_path / "X.npy", labels=tmp_path / "y.npy").data
    assert np.array_equal(data.points, X) and data.codes.tolist() == Y.tolist()


@pytest.mark.parametrize("sparse", [scipy.sparse.csr_matrix, scipy.sparse.coo_array])
def test_sparse_matrices_in_python(sparse):
    model = knn_gui.KNNClassifier(k=3).fit(sparse(X), Y)
    expected = knn_gui.KNNClassifier(k=3).fit(X, Y).predict(X / 2)
    assert model.predict(sparse(X / 2)).tolist() == expected.tolist()
    scene = knn_gui.Scene.from_arrays(sparse(X), Y, queries=sparse(X[:2]))
    assert np.array_equal(scene.data.points, X) and np.array_equal(scene.queries, X[:2])
    with pytest.raises(KnnError, match="limit is 4,096"):
        model.fit(sparse((10**6, 10**6)), Y)


def test_a_packed_array_is_measured_before_it_is_unpacked(tmp_path):
    header = {"descr": "|u1", "fortran_order": False, "shape": (10**6, 1000)}
    member = written(np.lib.format.write_array_header_1_0, header)
    (tmp_path / "a.npz").write_bytes(zipped({"X.npy": member}))
    assert "1,000,000,000 cells" in refusal(tmp_path / "a.npz")
