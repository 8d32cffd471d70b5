"""Taking the offset and the unit out of data, without losing digits to either."""

import numpy as np

from mlnotes._checks import Array
from mlnotes._notices import invalid
from mlnotes._numerics.columns import minus_row, squared_lengths

EPSILON = float(np.finfo(float).eps)


def unit_of(*arrays: Array) -> float:
    """A power of two near the largest magnitude.

    Dividing by it rounds nothing, and keeps squares from overflowing or vanishing.
    """
    largest = max(max(array.max(), -array.min()) for array in arrays)
    return float(np.ldexp(0.5, np.frexp(largest)[1]))


def near_unit_size(*arrays: Array) -> tuple[float, list[Array]]:
    """A unit in which even float32 can square, 1 if possible, and the arrays in it."""
    unit = unit_of(*arrays)
    if 1e-4 < unit < 1e12:
        return 1.0, list(arrays)
    return unit, [array / unit for array in arrays]


def centre(
    X: Array,
    weights: Array | None = None,
    rounding: Array | float = 0,
    out: Array | None = None,
) -> tuple[Array, Array]:
    """X minus its mean row, and that mean. A constant column becomes exactly 0.

    So does one that varies only by ``rounding``, which is ``rounding_of`` the table as
    the user gave it.
    """
    if weights is None and not _may_be_offset(X):
        mean = _mean_row(X, None)
        return minus_row(X, mean, out), mean
    origin = X[0 if weights is None else weights.argmax()]
    centred = minus_row(X, origin, out)  # a large offset would cost digits in the sum
    shift = _mean_row(centred, weights)
    centred -= shift
    mean = origin + shift
    error = 2 * np.spacing(np.abs(mean)) * (rounding / EPSILON)
    suspects = np.flatnonzero(np.abs(_sample(centred)).max(axis=0) <= error)
    constant = np.abs(centred[:, suspects]).max(axis=0) <= error[suspects]
    centred[:, suspects[constant]] = 0
    return centred, mean


def standardise(
    X: Array, weights: Array | None = None, rounding: Array | float = EPSILON
) -> tuple[Array, Array, Array]:
    """Z, mean and scale with X = mean + Z × scale, each column of Z of variance 1.

    A column that varies only by ``rounding`` becomes exactly 0, with scale 1.
    """
    Z, mean = centre(X, weights, rounding)
    scale = root_mean_squares(Z, weights)
    scale[scale == 0] = 1
    Z /= scale
    return Z, mean, scale


def root_mean_squares(X: Array, weights: Array | None = None) -> Array:
    """√(mean of x²) for each column, even where x² would overflow or vanish."""
    with np.errstate(over="ignore", invalid="ignore"):
        roots = np.sqrt(_mean_squares(X, weights))
    (unsafe,) = (~((roots > 1e-100) & (roots < 1e100))).nonzero()
    if len(unsafe):
        reach = np.abs(X[:, unsafe]).max(axis=0)
        shrunk = X[:, unsafe] / np.where(reach > 0, reach, 1)
        roots[unsafe] = reach * np.sqrt(_mean_squares(shrunk, weights))
    return roots


def rounding_noise(
    mean: Array, spread: Array | float, rounding: Array | float
) -> Array:
    """The standard deviation that rounding alone may give to each centred column.

    It allows for the few operations by which one column is derived from others, and
    for our own. A column without ``spread`` has been cleared of its rounding already.
    """
    return (2 * rounding * np.hypot(mean, spread) + 1e-14 * spread) * (spread > 0)


def _sample(X: Array) -> Array:
    return X[:: 1 + len(X) // 30]


def _mean_squares(X: Array, weights: Array | None) -> Array:
    if weights is None:
        return squared_lengths(X) / len(X)
    return _mean_row(X * X, weights)


def _may_be_offset(X: Array) -> bool:
    """Whether, in a sample of rows, some column is far larger than its range."""
    low, high = _sample(X).min(axis=0), _sample(X).max(axis=0)
    return bool((np.abs(high) / 10 > high - low).any())


def _mean_row(X: Array, weights: Array | None) -> Array:
    if weights is None:
        return np.ones(len(X)) @ X / len(X)
    return weights / weights.sum() @ X


def cannot_square(name: str) -> ValueError:
    """The error to raise where a variance is beyond the range of a float."""
    return invalid(
        "{name} varies on a scale too large or too small to square; change its units.",
        name=name,
    )
