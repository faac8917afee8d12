"""MATLAB files: the data matrix, with every variable that has a value for each of its rows."""

import io
import struct
import zlib
from typing import Any

import numpy as np

from ..datasets.table import Column, DataTable
from ..notation import listed
from .columns import read_column
from .options import MAX_BYTES, ReadingOptions, check_bytes, check_size
from .unpacking import damage_reported

SIGNATURE = rb"(?s)MATLAB .{119}(IM|MI)"
_DATA_NAMES = ("x", "data", "features", "fea", "meas", "inputs", "xtrain", "x_train")
_TARGET_NAMES = ("label", "labels", "target", "targets", "gnd", "y", "ytrain", "y_train", "t")
_COMPRESSED, _HEADER_BYTES = 15, 128


def read(content: bytes, options: ReadingOptions) -> DataTable:
    from scipy.io import loadmat

    if content.startswith(b"MATLAB 7.3"):
        raise ValueError("This is a MATLAB 7.3 (HDF5) file. Save it again with save(…, '-v7').")
    _check_unpacked_size(content)
    with damage_reported("MATLAB file"):
        loaded = loadmat(io.BytesIO(content), simplify_cells=True)
    variables = {name: _unless_one_hot(name, array) for name, array in _arrays(loaded).items()}
    numeric = {name: array for name, array in variables.items() if array.dtype.kind in "fiub"}
    if not numeric:
        raise ValueError("The file has no numeric matrix. Save the data as X and the target as y.")
    main = max(numeric, key=lambda name: (name.lower() in _DATA_NAMES, numeric[name].size))
    matrix = numeric[main].reshape(len(numeric[main]), -1)
    vectors = {name: array for name, array in variables.items() if array.ndim == 1 and name != main}
    lengths = {len(array) for array in vectors.values()}
    if len(matrix) not in lengths and matrix.shape[1] in lengths:
        matrix = matrix.T  # one point in each column
    check_size(*matrix.shape)
    vectors = {name: array for name, array in vectors.items() if len(array) == len(matrix)}
    by_name = {name.lower(): name for name in vectors}
    target = next((by_name[name] for name in _TARGET_NAMES if name in by_name), None)
    if target in ("t", "T") and matrix.shape[1] == 1 and len(set(vectors[target])) > 10:
        target = main  # a signal, with t as its time
    if target and matrix.shape[1] > 1:  # further vectors, such as yval, belong to other matrices
        vectors = {target: vectors[target]}
    names = [main] if matrix.shape[1] == 1 else [f"{main}{i + 1}" for i in range(matrix.shape[1])]
    columns = list(map(Column, names, matrix.T.astype(float, order="C")))
    for name, array in vectors.items():
        columns.append(read_column(name, array.tolist(), options, lambda i: f"row {i + 1}"))
    unused = [repr(name) for name in variables if name != main and name not in vectors]
    notes = [f"Variables not used: {listed(unused)}."] if unused else []
    guess = (target, f"The target is the variable {target!r}.") if target else ()
    return DataTable(tuple(columns), tuple(notes), target, guess)


def _unless_one_hot(name: str, array: Any) -> Any:
    """A target with a row or column for each class becomes class numbers, counted from 1."""
    if name.lower() in _TARGET_NAMES and array.ndim == 2 and array.dtype.kind in "fiub":
        axis = int(np.argmin(array.shape))
        if np.all((array == 1).sum(axis) == 1) and np.isin(array, (-1, 0, 1)).all():
            return array.argmax(axis) + 1
    return array


def _arrays(variables: dict[str, Any]) -> dict[str, Any]:
    """Vectors and matrices by name, with the fields of structs among them."""
    found: dict[str, Any] = {}
    for name, value in variables.items():
        if isinstance(value, dict):
            found = _arrays(value) | found
        elif hasattr(value, "toarray"):
            check_size(*value.shape)
            found[name] = value.toarray().squeeze()
        elif isinstance(value, np.ndarray) and value.ndim in (1, 2) and value.size > 1:
            found[name] = value
    return found


def _check_unpacked_size(content: bytes) -> None:
    order, at, total = "<" if content[126:128] == b"IM" else ">", _HEADER_BYTES, 0
    while at + 8 <= len(content):
        kind, size = struct.unpack_from(order + "II", content, at)
        if kind == _COMPRESSED:
            packed = content[at + 8 : at + 8 + size]
            with damage_reported("MATLAB file"):
                total += len(zlib.decompressobj().decompress(packed, MAX_BYTES + 1))
            check_bytes(total)
        at += 8 + size
