"""Restating a linear model's features so that rounding cannot spoil the fit."""

from dataclasses import dataclass, replace

import numpy as np

from mlnotes._checks import Array
from mlnotes._numerics.columns import minus_row, squared_lengths
from mlnotes._numerics.scaling import cannot_square, centre
from mlnotes._numerics.whitening import (
    arithmetic_noise,
    far_from_collinear,
    singular_axes,
    whitening,
)

MAX_WHITENED = 3000  # whitening costs the cube of the rows or columns, if fewer


@dataclass(frozen=True)
class Features:
    """(The user's X − mean) @ basis, and the L2 penalty on each of its columns."""

    X: Array
    l2: Array
    mean: Array
    basis: Array | None = None

    def convert_back(self, coef: Array, intercept: Array) -> tuple[Array, Array]:
        """The coefficients and the intercept that do the same on the user's X."""
        coef = coef if self.basis is None else coef @ self.basis.T
        return coef, intercept - coef @ self.mean


def centre_for_squaring(
    X: Array,
    weights: Array,
    name: str = "X",
    *,
    intercept: bool = True,
    out: Array | None = None,
) -> tuple[Array, Array, Array]:
    """X centred, its mean row and its columns' lengths, which must be squarable.

    A model without an ``intercept`` cannot undo a shift, so its centre is the origin.
    """
    if intercept:
        centred, mean = centre(X, None if (weights == 1).all() else weights, out=out)
    else:
        mean = np.zeros(X.shape[1])
        centred = minus_row(X, mean, out)
    with np.errstate(over="ignore"):
        lengths = np.sqrt(squared_lengths(centred))
    if not lengths.max() < 1e140 or centred[:, lengths < 1e-140].any():
        raise cannot_square(name)
    return centred, mean, lengths


def centred_features(
    X: Array,
    weights: Array,
    rounding: Array | float,
    l2: float,
    l1: float,
    intercept: bool,
    out: Array | None = None,
) -> Features:
    """X centred, and rid of any variation that is only its ``rounding_of``.

    A fit would take that for information, and give it enormous coefficients. ``l1`` is
    the L1 penalty over the length of the target. ``out`` is where to put the result.
    """
    X, mean, lengths = centre_for_squaring(X, weights, intercept=intercept, out=out)
    # A number near 10⁹ was rounded at 10⁻⁷, however small it is after centring.
    noise = rounding * np.hypot(lengths, mean * np.sqrt(len(X)))
    varies = lengths > noise
    X[:, ~varies] = 0
    noise, lengths = 2 * noise[varies], lengths[varies]
    outweighed = noise * np.sqrt(weights.max()) < 1e-4 * np.sqrt(l2) + 1e-2 * l1
    if (~outweighed & (noise > arithmetic_noise(X) * lengths)).any():
        X[:, varies] -= _noise_in(X[:, varies], lengths, noise)
    return Features(X, np.full(len(mean), l2), mean)


def _noise_in(X: Array, lengths: Array, noise: Array) -> Array:
    """The part of X that keeps it from being exactly collinear, if that is noise."""
    sizes, axes = singular_axes(X, lengths)
    expected = np.linalg.norm(axes * (noise / lengths)[:, None], axis=0)
    empty = sizes < expected * np.sqrt(max(1, X.shape[1] / len(X)))
    empty[sizes.argmax()] = False  # the columns were found to vary
    return X @ (axes[:, empty] / lengths[:, None]) @ (axes[:, empty].T * lengths)


def decorrelated(features: Features, weights: Array) -> Features:
    """The same problem in columns that are far from collinear, and of like size."""
    X, l2 = features.X, features.l2[0]
    if l2 and X.shape[1] > len(X):  # β is a sum of rows, so n coordinates serve for d
        span, coordinates = _row_space(X)
        short = Features(coordinates, features.l2[: len(X)], features.mean)
        short = decorrelated(short, weights)
        return replace(short, basis=span if short.basis is None else span @ short.basis)
    rooted = X if (weights == 1).all() else X * np.sqrt(weights)[:, None]
    if far_from_collinear(rooted, l2):
        return features
    basis = whitening(rooted, l2)
    if l2:  # turn the basis so that ‖β‖² has no cross terms, even beside tiny terms
        basis = basis @ np.linalg.svd(basis, full_matrices=False).Vh.T
    penalties = squared_lengths(np.sqrt(l2) * basis)
    return Features(X @ basis, penalties, features.mean, basis)


def _row_space(X: Array) -> tuple[Array, Array]:
    """Orthonormal columns that span the rows of X, and each row in terms of them."""
    order = np.argsort(-np.abs(X).max(axis=0))  # large first, for QR's accuracy
    span, coordinates = np.linalg.qr(X[:, order].T)
    return span[np.argsort(order)] * np.c_[X.any(axis=0)], coordinates.T


def firmly_penalised(features: Features, weights: Array) -> bool:
    """Whether the L2 penalty alone keeps a Hessian far from singular."""
    l2 = features.l2[0]
    return bool(l2 and weights @ squared_lengths(features.X.T) < 1e7 * l2)


def decorrelated_if_affordable(features: Features, weights: Array) -> Features:
    """``decorrelated``, unless the table is huge and has a penalty to lean on."""
    if features.l2[0] and min(features.X.shape) > MAX_WHITENED:
        return features
    return decorrelated(features, weights)
