"""Euclidean distances between the rows of checked float64 matrices."""

from collections.abc import Iterator
from copy import copy
from functools import lru_cache

import numpy as np
from numpy.typing import DTypeLike

from mlnotes._checks import Array
from mlnotes._numerics.loops import row_blocks
from mlnotes._numerics.scaling import near_unit_size

_DOUBTFUL = 1e-6  # a squared distance this far below the squared norms has lost digits


def squared_norms(rows: Array) -> Array:
    return np.einsum("ij,ij->i", rows, rows)


def middle_row(rows: Array) -> Array:
    """An origin inside the data: each column's median over a few rows.

    A median ignores outliers and keeps whole numbers whole, so ties stay ties.
    """
    sample = np.sort(rows[:: 1 + len(rows) // 15], axis=0)
    return sample[len(sample) // 2]


class Points:
    """``rows`` that will be measured many times, with the work that each time shares.

    ‖a − b‖² = ‖a‖² + ‖b‖² − 2a·b is one matrix product, but it cancels when a and b
    are far from the origin and close to each other. So the origin moves into the data,
    and the pairs that still lose six digits are subtracted directly.
    """

    def __init__(self, rows: Array, dtype: DTypeLike = np.float64) -> None:
        self.rows, self._origin = rows, middle_row(rows)
        self._columns = np.empty((rows.shape[1] + 2, len(rows)), dtype)  # (b; 1; ‖b‖²)
        for part in row_blocks(*rows.shape):
            b = rows[part] - self._origin
            self._columns[:-2, part], self._columns[-1, part] = b.T, squared_norms(b)
        self._columns[-2] = 1

    def only(self, chosen: Array | slice) -> "Points":
        """Some of the rows, with no work done again."""
        some = copy(self)
        some.rows, some._columns = self.rows[chosen], self._columns[:, chosen]
        return some

    def expanded(self, A: Array) -> tuple[Array, Array]:
        """The expansion, (len(A), len(rows)), and each ‖a‖², which sets its error."""
        a = A - self._origin
        left = np.empty((len(A), len(self._columns)), self._columns.dtype)
        left[:, :-2], left[:, -2], left[:, -1] = -2 * a, np.vecdot(a, a), 1
        return left @ self._columns, left[:, -2:-1]

    def squared_distances_from(self, A: Array) -> Array:
        """Shape (len(A), len(rows)), to about ten digits in float64."""
        squared, norms = self.expanded(A)
        for part in row_blocks(*squared.shape):
            block = squared[part]
            (doubtful,) = (block < _DOUBTFUL * norms[part]).ravel().nonzero()
            if len(doubtful):
                block.put(doubtful, _by_subtraction(A[part], self.rows, doubtful))
        return squared


class RoughPoints(Points):
    """The rows minus ``shift``, in float32, with no second look at close pairs.

    A sum of one squared distance for each row has about four digits or more if it
    exceeds ``least_trusted``.
    """

    def __init__(self, exact: Points) -> None:
        self._columns = exact._columns.astype(np.float32)
        self.rows, self.shift = self._columns[:-2].T, exact._origin
        self._origin = np.zeros(len(self.shift), np.float32)
        self.least_trusted = 1e-3 * float(self._columns[-1].sum()) + 1e-25

    def squared_distances_from(self, A: Array) -> Array:
        """Shape (len(A), len(rows)). One that should be 0 may be slightly negative."""
        return self.expanded(A)[0]


def _by_subtraction(A: Array, B: Array, pairs: Array) -> Array:
    """The entries of the table of squared distances that have these flat indices."""
    i, j = np.divmod(pairs, len(B))
    squared = np.empty(len(pairs))
    for part in row_blocks(len(pairs), B.shape[1]):
        squared[part] = squared_norms(A.take(i[part], 0) - B.take(j[part], 0))
    return squared


def squared_distances(A: Array | Points, B: Array) -> Array:
    """‖aᵢ − bⱼ‖² for all pairs, shape (len(A), len(B)); exactly 0 for equal rows.

    Against ``Points``, a stack of several B gives a stack of tables.
    """
    if isinstance(A, Points):
        squared = A.squared_distances_from(B.reshape(-1, B.shape[-1]))
        return squared.reshape(*B.shape[:-1], -1).mT
    return Points(B, np.result_type(A, B, np.float32)).squared_distances_from(A)


def distance_blocks(A: Array, B: Array) -> Iterator[tuple[slice, Array]]:
    """Slices of A's rows, each with its squared distances to all the rows of B."""
    points = Points(B)
    for rows in row_blocks(len(A), max(B.shape)):
        yield rows, points.squared_distances_from(A[rows])


def row_minima(table: Array) -> tuple[Array, Array]:
    """The position of each row's first smallest entry, in few bits, and that entry."""
    columns, width = table.mT, table.shape[-1]
    least = np.minimum.reduce(columns, axis=-2)
    # argmin would copy a table that is stored by columns, and is slow on short rows.
    is_least = (columns == least[..., None, :]).view(np.uint8)
    from_end = np.maximum.reduce(is_least * _countdown(width), axis=-2)
    return width - from_end, least.astype(float, copy=False)


@lru_cache(maxsize=1)
def _countdown(width: int) -> Array:
    return np.arange(width, 0, -1, dtype=np.min_scalar_type(width))[:, None]


def nearest_neighbours(
    X: Array, k: int, queries: Array | None = None
) -> tuple[Array, Array]:
    """Distances (not squared) and indices of the k rows of X nearest to each query.

    Both are (len(queries), k), nearest first, and the earlier row first among equals.
    Without queries, each row of X gets its neighbours among the other rows.
    """
    distances, indices = zip(*neighbour_blocks(X, k, queries))
    return np.concatenate(distances), np.concatenate(indices)


def neighbour_blocks(
    X: Array, k: int, queries: Array | None = None
) -> Iterator[tuple[Array, Array]]:
    """What ``nearest_neighbours`` returns, for a few queries at a time.

    A rough table in float32 rules out nearly all rows. The rest are measured by
    subtraction, so that equal rows are equally far on every machine.
    """
    unit, (A, B) = near_unit_size(X if queries is None else queries, X)
    points = Points(B, np.float32)
    for rows in row_blocks(len(A), max(len(B) // 2, B.shape[1])):
        rough, norms = points.expanded(A[rows])
        if queries is None:
            np.fill_diagonal(rough[:, rows], np.inf)
        # A squared distance s is out by at most error × (8‖a‖² + 2s), or underflows.
        error = (B.shape[1] + 4) * 2.0**-24
        slack = error * (8 * norms + 1e-28)
        limit = (_reach(rough, k) + slack) * (1 + 6 * error) + slack
        (pairs,) = (rough <= limit).ravel().nonzero()
        squared, (i, j) = _by_subtraction(A[rows], B, pairs), np.divmod(pairs, len(B))
        firsts = i.searchsorted(np.arange(len(rough)))
        kept = np.lexsort((squared, i))[firsts[:, None] + np.arange(k)]
        yield np.sqrt(squared[kept]) * unit, j[kept]


def _reach(table: Array, k: int) -> Array:
    """For each row, a value that its k smallest entries do not exceed; shape (n, 1)."""
    height, width = table.shape
    # The least of each of many groups of columns will do, and is quick to find.
    if (groups := 50 * k + width // 100) < width // 2:
        whole = table[:, : width - width % groups]
        table = whole.reshape(height, -1, groups).min(axis=1)
    return np.partition(table, k - 1, axis=1)[:, k - 1 : k]
