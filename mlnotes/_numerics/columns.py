"""Passes down the columns of a tall table.

NumPy starts its loop afresh for each row, which costs more than a short row does. So
these join many rows into one.
"""

import numpy as np

from mlnotes._checks import Array
from mlnotes._numerics.loops import CACHED_ENTRIES, row_blocks

_JOINED = 64  # rows


def _joinable(X: Array) -> int:
    """How many of the rows are worth joining."""
    worthwhile = X.size > CACHED_ENTRIES and X.shape[1] < 200 and X.flags.c_contiguous
    return len(X) - len(X) % _JOINED if worthwhile else 0


def _joined(rows: Array) -> Array:
    return rows.reshape(len(rows) // _JOINED, -1)


def squared_lengths(X: Array) -> Array:
    """The sum of squares of each column."""
    top = _joinable(X)
    squares = np.einsum("ij,ij->j", X[top:], X[top:])
    if top:
        wide = _joined(X[:top])
        squares += np.einsum("ij,ij->j", wide, wide).reshape(_JOINED, -1).sum(axis=0)
    return squares


def minus_row(X: Array, row: Array, out: Array | None = None) -> Array:
    """X − row; in ``out``, if that is given, which may be stored by columns."""
    if out is not None:
        for rows in row_blocks(*X.shape):
            out[rows] = X[rows]
        return np.subtract(out, row, out=out)
    if not (top := _joinable(X)):
        return X - row
    out = np.empty(X.shape, np.result_type(X, row))
    np.subtract(_joined(X[:top]), np.tile(row, _JOINED), out=_joined(out[:top]))
    out[top:] = X[top:] - row
    return out
