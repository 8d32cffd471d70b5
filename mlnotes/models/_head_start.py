"""A cheap guess at a logistic fit, which saves Newton's method its first steps."""

from dataclasses import replace
from itertools import islice

import numpy as np

from mlnotes._checks import Array
from mlnotes.models.descent import newton_steps
from mlnotes.models.objectives import LogLoss
from mlnotes.models.softmax import SoftmaxLoss

SAMPLED = 17  # one row in so many; a prime, to keep out of step with the table's order
SHRINKAGE = 300  # times the penalty: confident rows add little to the curvature


def head_start(J: LogLoss | SoftmaxLoss, start: Array, firm: bool) -> Array:
    """``start``, which ignores the features, or a θ of lower loss.

    ``firm`` says that the penalty keeps the discriminant's matrix far from singular.
    """
    rows, columns = J.X.shape
    if rows >= max(20_000, 500 * len(start)):
        return _fitted_to_a_sample(J, start)
    # With fewer columns or rows a step costs no more than the guess does.
    if firm and 25 < columns < min(200, rows / 5):
        return _towards_discriminant(J, start)
    return start


def _fitted_to_a_sample(J: LogLoss | SoftmaxLoss, start: Array) -> Array:
    X, y = J.X[::SAMPLED].copy("F"), J.y[..., ::SAMPLED]
    sample = replace(J, X=X, y=y, weights=J.weights[::SAMPLED] * SAMPLED)
    first, *_, last = islice(newton_steps(sample, start), 6)
    return last.theta if J.value(last.theta) < first.loss else start


def _towards_discriminant(J: LogLoss | SoftmaxLoss, start: Array) -> Array:
    """The discriminant is overconfident, so halve it for as long as that helps."""
    step = _discriminant(J)
    best, least = start, J.value(start)
    for _halving in range(4):
        if (loss := J.value(start + step)) < least:
            best, least = start + step, loss
        elif best is not start:
            break
        step /= 2
    return best


def _discriminant(J: LogLoss | SoftmaxLoss) -> Array:
    """The scores that would be right for Gaussian classes of one size and shape."""
    X, weights = J.X[:, 1:], J.weights
    shares = (np.array([1 - J.y, J.y]) if J.y.ndim == 1 else J.y) * weights
    sums, sizes = shares @ X, shares.sum(axis=1, keepdims=True)
    means = sums / sizes
    rooted = X if (weights == 1).all() else X * np.sqrt(weights)[:, None]
    scatter = rooted.T @ rooted - sums.T @ means
    scatter += np.diag(SHRINKAGE * J.l2[1 : J.X.shape[1]])
    coef = np.linalg.solve(scatter, sizes.sum() * means.T).T
    intercepts = -np.vecdot(coef, means) / 2 * J.X[0, 0]  # which is 0 if none is fitted
    theta = np.column_stack([intercepts, coef])
    if J.y.ndim == 1:
        return theta[1] - theta[0]
    return (theta - theta.mean(axis=0)).ravel()
