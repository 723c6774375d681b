"""A program that turns the MATLAB file on its input into a NumPy one on its output.

SciPy's reader can crash on a damaged file, so it gets a process of its own. The argument is the
most cells to read. Beyond that, the output has just their count.
"""

import io
import math
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

_TABLES = ("double", "single", "logical", "char", "cell", "sparse", "int", "uint")


def converted(file: Any, most_cells: int) -> dict[str, Any]:
    """Each name gains a first letter, so that none is taken for an argument of `savez`."""
    from scipy.io import loadmat, whosmat

    shapes = {name: shape for name, shape, kind in whosmat(file) if kind.startswith(_TABLES)}
    if (cells := sum(map(math.prod, shapes.values()))) > most_cells:
        return {"cells": cells}
    arrays = loadmat(file, variable_names=list(shapes))
    return {f"_{name}": _plain(arrays[name]) for name in shapes}


def _plain(array: Any) -> NDArray[Any]:
    if hasattr(array, "toarray"):
        array.check_format()
        return np.asarray(array.toarray())
    if array.dtype != object:
        return np.asarray(array)
    # Each cell of a cell array is an array itself.
    texts = [str(cell.item()) if cell.size == 1 else "" for cell in array.flat]
    return np.array(texts, str).reshape(array.shape)


if __name__ == "__main__":
    output = io.BytesIO()
    np.savez(output, **converted(io.BytesIO(sys.stdin.buffer.read()), int(sys.argv[1])))
    sys.stdout.buffer.write(output.getbuffer())
