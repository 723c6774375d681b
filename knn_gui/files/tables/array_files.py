"""The arrays in NumPy's and MATLAB's files. Nothing in them is unpickled."""

import io
import math
import struct
import sys
import warnings
import zlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from subprocess import DEVNULL, PIPE, Popen
from typing import IO, Any
from zipfile import ZipFile

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from knn_gui.core import limits
from knn_gui.files.disk import check_file_size
from knn_gui.files.entries import check_zip_size
from knn_gui.files.tables import mat_to_npz
from knn_gui.messages import Cancelled, KnnError, Progress, _

Arrays = dict[str, NDArray[Any]]

NPY_START, MAT_START = b"\x93NUMPY", b"MATLAB 5.0"
_MAT_HEADER, _MAT_PACKED = 128, 15
_PIECE = 1 << 14
_PATIENCE = 0.05


def read_npy(data: memoryview) -> Arrays:
    with _damage_explained("NumPy"):
        return {"X": np.load(io.BytesIO(data), allow_pickle=False)}


def read_npz(data: memoryview, archive: ZipFile) -> Arrays:
    check_zip_size(archive)
    with _damage_explained("NumPy"), np.load(io.BytesIO(data), allow_pickle=False) as arrays:
        for member in archive.namelist():
            with archive.open(member) as file:
                _check_header(file)
        if not {"format", "shape", "data"} <= set(arrays):
            return dict(arrays)
        from scipy.sparse import load_npz

        limits.check_shape(*arrays["shape"].tolist())
        matrix: Any = load_npz(io.BytesIO(data))
        if hasattr(matrix, "check_format"):  # SciPy trusts the indexes unless it is asked.
            matrix.check_format()
        return {"X": matrix.toarray()}


def _check_header(file: IO[bytes]) -> None:
    """A packed array says its shape before it is unpacked."""
    is_first = npy.read_magic(file) == (1, 0)
    read = npy.read_array_header_1_0 if is_first else npy.read_array_header_2_0
    limits.check_cells(math.prod(read(file)[0]))


def read_mat(data: memoryview, progress: Progress) -> Arrays:
    with _damage_explained("MATLAB"):
        _check_unpacked_size(data, progress)
        with np.load(io.BytesIO(_converted(data, progress)), allow_pickle=False) as arrays:
            limits.check_cells(int(arrays.get("cells", 0)))
            return {name[1:]: array for name, array in arrays.items()}


def _converted(data: memoryview, progress: Progress) -> bytes:
    """Nothing if that fails. With -P, no module is taken from the user's folder."""
    command = [sys.executable, "-P", mat_to_npz.__file__, str(limits.MAX_CELLS)]
    with (
        Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as child,
        ThreadPoolExecutor() as pool,
    ):
        try:
            talk = pool.submit(child.communicate, bytes(data))
            while wait([talk], _PATIENCE).not_done:
                progress(0.0)
            return talk.result()[0]
        finally:
            child.kill()


def _check_unpacked_size(data: memoryview, progress: Progress) -> None:
    """A cell array does not say how much it holds."""
    order = "<" if bytes(data[_MAT_HEADER - 2 : _MAT_HEADER]) == b"IM" else ">"
    start, size = _MAT_HEADER, 0
    while start + 8 <= len(data):
        kind, length = struct.unpack_from(f"{order}II", data, start)
        element, start = data[start + 8 : start + 8 + length], start + 8 + length
        unpacker = zlib.decompressobj()
        for piece in range(0, len(element) if kind == _MAT_PACKED else 0, _PIECE):
            progress(0.0)
            check_file_size(
                size := size + len(unpacker.decompress(element[piece : piece + _PIECE]))
            )


@contextmanager
def _damage_explained(format: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (KnnError, Cancelled):
        raise
    except Exception as error:  # Both libraries fail in many ways.
        if "allow_pickle" in str(error):
            raise KnnError(
                _("The file holds pickled Python objects, which could run code."),
                _("Save arrays of numbers or of text, with allow_pickle=False."),
            ) from None
        headline = _("The {format} file is damaged or cut short.").format(format=format)
        raise KnnError(headline, _("Save it again, or save the data as CSV.")) from error
