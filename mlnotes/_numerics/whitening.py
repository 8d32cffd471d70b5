"""Finding the directions in which a table's columns vary, and how much."""

import numpy as np

from mlnotes._checks import Array
from mlnotes._notices import warn
from mlnotes._numerics.columns import squared_lengths
from mlnotes._numerics.scaling import EPSILON


def arithmetic_noise(X: Array) -> float:
    """The relative size below which a singular value of X is lost in computing it."""
    return 4 * EPSILON * max(X.shape) ** 0.5


def far_from_collinear(X: Array, l2: float) -> bool:
    """Whether XᵀX + l2·I can be solved as it stands, to nine digits or more."""
    squares = squared_lengths(X) + l2
    if X.shape[1] > len(X) or not squares.max() < 1e6 * squares.min():
        return False
    # More rows only add to XᵀX, so what holds for a sample holds for them all.
    sample = X[:: 1 + len(X) // (200 * len(squares))]
    try:
        np.linalg.cholesky(sample.T @ sample + np.diag(l2 - 1e-6 * squares))
    except np.linalg.LinAlgError:  # an eigenvalue is below that millionth
        return False
    return True


def fewer_rows(X: Array) -> Array:
    """A table R, no taller than it is wide, with ‖Rv‖ = ‖Xv‖ for every v."""
    if len(X) <= X.shape[1]:
        return X
    if far_from_collinear(X, 0):  # XᵀX is quick, but loses half the digits
        return np.linalg.cholesky(X.T @ X).T
    return np.asarray(np.linalg.qr(X, mode="r"))


def singular_axes(X: Array, lengths: Array, l2: float = 0) -> tuple[Array, Array]:
    """The singular values and right singular vectors of [X; √l2·I] / lengths."""
    if l2 or len(X) > len(lengths):
        gram = (X.T @ X + l2 * np.eye(len(lengths))) / lengths / lengths[:, None]
        values, vectors = np.linalg.eigh(gram)
        if values[0] > 1e-10 * values[-1]:
            return np.sqrt(values), vectors
    stacked = np.vstack([X, np.sqrt(l2) * np.eye(len(lengths))]) if l2 else X
    triangle = np.linalg.qr(stacked / lengths, mode="r")
    _left, sizes, right = np.linalg.svd(triangle, full_matrices=False)
    return sizes, right.T


def whitening(X: Array, l2: float) -> Array:
    """A basis T (d, rank) with Tᵀ(XᵀX + l2·I)T ≈ I.

    The features X @ T are uncorrelated and equally large, however badly the
    originals were scaled. Directions that hold nothing are left out, with a warning.
    """
    squares = squared_lengths(X)
    varies = squares > 0
    if not varies.any():
        return np.zeros((len(squares), 0))
    lengths = np.sqrt(squares[varies] + l2)
    sizes, axes = singular_axes(X if varies.all() else X[:, varies], lengths, l2)
    real = sizes > arithmetic_noise(X) * sizes.max()
    sizes, axes = sizes[real], axes[:, real]
    whitener = axes / sizes / lengths[:, None]
    if len(sizes) < len(lengths):
        warn(
            "The {columns} varying columns of X are collinear: they have rank {rank}, "
            "to within rounding. Many sets of coefficients fit equally well, and this "
            "is the shortest. Drop redundant columns, standardise before taking "
            "powers, or set l2 > 0.",
            columns=len(lengths),
            rank=len(sizes),
        )
        if lengths.max() < 1e6 * lengths.min():  # shortest in X's own units, if safe
            row_space = np.linalg.qr(axes * lengths[:, None]).Q
            whitener = row_space @ (row_space.T @ whitener)
    basis = np.zeros((len(squares), len(sizes)))
    basis[varies] = whitener
    return basis
