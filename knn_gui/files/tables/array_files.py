"""The arrays in NumPy's and MATLAB's files. Nothing in them is unpickled."""

import io
import math
import struct
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from knn_gui.core import limits
from knn_gui.core.inputs import dense
from knn_gui.files.disk import check_file_size
from knn_gui.messages import Cancelled, KnnError, Progress, _

Arrays = dict[str, NDArray[Any]]

NPY_START, MAT_START = b"\x93NUMPY", b"MATLAB 5.0"
_MAT_HEADER, _MAT_PACKED = 128, 15
_PIECE = 1 << 14
_MAT_TABLES = ("double", "single", "logical", "char", "cell", "sparse", "int", "uint")


def read_npy(data: memoryview) -> Arrays:
    with _damage_explained("NumPy"):
        return {"X": np.load(io.BytesIO(data), allow_pickle=False)}


def read_npz(data: memoryview, archive: ZipFile) -> Arrays:
    check_file_size(sum(member.file_size for member in archive.infolist()))
    with _damage_explained("NumPy"), np.load(io.BytesIO(data), allow_pickle=False) as arrays:
        if not {"format", "shape", "data"} <= set(arrays):
            return dict(arrays)
        from scipy.sparse import load_npz

        limits.check_shape(*arrays["shape"].tolist())
        return {"X": _checked_dense(load_npz(io.BytesIO(data)))}


def read_mat(data: memoryview, progress: Progress) -> Arrays:
    from scipy.io import loadmat, whosmat

    with _damage_explained("MATLAB"):
        _check_unpacked_size(data, progress)
        file: Any = io.BytesIO(data)
        found = [each for each in whosmat(file) if each[2].startswith(_MAT_TABLES)]
        limits.check_cells(sum(math.prod(shape) for _name, shape, _kind in found))
        names = [name for name, _shape, _kind in found]
        arrays = loadmat(file, variable_names=names, spmatrix=False)
        return {name: _from_matlab(arrays[name]) for name in names}


def _from_matlab(array: Any) -> NDArray[Any]:
    """Each cell of a cell array is an array itself, and a matrix pads its text with spaces."""
    array = _checked_dense(array)
    if array.dtype == object:
        texts = [str(cell.item()) if cell.size == 1 else "" for cell in array.flat]
        return np.array(texts, np.dtypes.StringDType()).reshape(array.shape)
    return np.asarray(array)


def _checked_dense(array: Any) -> Any:
    """SciPy trusts a sparse matrix's indexes unless it is asked to check them."""
    if hasattr(array, "check_format"):
        array.check_format()
        return array.toarray()
    return dense(array)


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
