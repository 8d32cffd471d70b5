"""The silhouette: is each sample nearer to its own cluster than to the next?"""

import numpy as np
from numpy.typing import ArrayLike

from mlnotes._checks import Array, as_labels, as_matrix, same_length
from mlnotes._labels import encode_labels
from mlnotes._notices import invalid, progress, undefined
from mlnotes._numerics.distances import Points
from mlnotes._numerics.loops import row_blocks
from mlnotes._numerics.scaling import near_unit_size
from mlnotes._words import _

MAX_ROWS = 100_000


def silhouette_samples(X: ArrayLike, labels: ArrayLike) -> Array:
    """s = (b − a) / max(a, b) for each row of X (n, d), from −1 to 1.

    a is the row's mean distance to the rest of its cluster, and b its mean distance to
    the nearest other cluster. By convention s is 0 for a row alone in its cluster, and
    where a = b = 0. The work grows as n², and the limit is 100,000 rows.

    >>> silhouette_samples([[0], [2], [10]], ["a", "a", "b"])
    array([0.8 , 0.75, 0.  ])
    """
    X, labels = as_matrix(X), as_labels(labels, "labels")
    same_length(X=X, labels=labels)
    if len(X) > MAX_ROWS:
        raise invalid(
            "X has {rows} rows, and the silhouette compares every pair; pass a random "
            "sample of at most {limit}.",
            rows=len(X),
            limit=MAX_ROWS,
        )
    clusters, codes = encode_labels(labels)
    if len(clusters) == 1:
        why = undefined("There is one cluster, so no sample has a next nearest one.")
        return np.full(len(X), why)
    _unit, (X,) = near_unit_size(X)
    order, sizes = np.argsort(codes), np.bincount(codes)
    a, b = np.empty((2, len(X)))
    a[order], b[order] = mean_distances(Points(X[order]), sizes)
    defined = (sizes[codes] > 1) & (a != b)
    return np.divide(b - a, np.maximum(a, b), out=np.zeros(len(a)), where=defined)


def mean_distances(X: Points, sizes: Array) -> tuple[Array, Array]:
    """a and b for rows that are sorted by cluster.

    Each cluster is measured against itself and the later ones, and every distance
    serves both of its ends.
    """
    n, ends = len(X.rows), sizes.cumsum()
    starts, a, b = ends - sizes, np.empty(n), np.full(n, np.inf)
    pieces = [(c, rows) for c, size in enumerate(sizes) for rows in row_blocks(size, n)]
    for c, rows in progress(pieces, len(pieces), _("silhouette")):
        start, end, size = starts[c], ends[c], sizes[c]
        if rows.start == 0:
            onward, totals = X.only(slice(start, None)), np.zeros(n - start)
        distances = onward.squared_distances_from(onward.rows[rows])
        np.sqrt(distances, out=distances)
        totals += distances.sum(axis=0)  # from each row onward to this cluster
        to_later = (
            np.add.reduceat(distances, ends[c:-1] - start, axis=1) / sizes[c + 1 :]
        )
        b[start:][rows] = np.minimum(b[start:][rows], to_later.min(1, initial=np.inf))
        if rows.stop == size:
            a[start:end] = totals[:size] / max(size - 1, 1)
            b[end:] = np.minimum(b[end:], totals[size:] / size)
    return a, b


def silhouette_score(X: ArrayLike, labels: ArrayLike) -> float:
    """The mean of ``silhouette_samples``: near 1 for tight clusters far apart.

    >>> round(silhouette_score([[0], [2], [10], [12]], [0, 0, 1, 1]), 3)
    0.798
    """
    return float(silhouette_samples(X, labels).mean())
