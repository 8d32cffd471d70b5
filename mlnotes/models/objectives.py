"""The loss of logistic regression, with its gradient and its Hessian."""

import numpy as np
from numpy.typing import ArrayLike

from mlnotes._checks import (
    Array,
    Label,
    as_array,
    as_floats,
    as_labels,
    as_matrix,
    as_real,
    as_vector,
    present_rows,
)
from mlnotes._labels import distinct_labels, positive_label
from mlnotes._notices import invalid
from mlnotes._numerics.hessians import SumOfOuterProducts
from mlnotes._numerics.newton import remembers_last
from mlnotes._results import result
from mlnotes.vectors import design_matrix


def sigmoid(z: ArrayLike) -> Array:
    """σ(z) = 1 / (1 + e⁻ᶻ) for a number or an array of any shape.

    >>> sigmoid([-800, 0, 800]).tolist()
    [0.0, 0.5, 1.0]
    """
    array = as_array(np.atleast_1d(z) if np.ndim(z) == 0 else z, "z")
    z = as_floats(array, "z", allow_inf=True).reshape(np.shape(z))
    with np.errstate(over="ignore"):  # 1 / ∞ is 0, which is the right answer
        return 1 / (1 + np.exp(-z))


def log_losses(z: Array, y: Array) -> Array:
    """−y·ln σ(z) − (1 − y)·ln(1 − σ(z)) for each score z and its label, 0 or 1."""
    margins = (2 * y - 1) * z
    return np.maximum(-margins, 0) + np.log1p(np.exp(-np.abs(margins)))


@result
class LogLoss:
    """J(θ) = Σ w·logloss + ½ Σⱼ l2ⱼ·θⱼ², for scores Xθ and labels y of 0 or 1."""

    X: Array
    y: Array
    weights: Array
    l2: Array

    @remembers_last
    def _scores(self, theta: Array) -> Array:
        return self.X @ theta

    def value(self, theta: Array) -> float:
        """J(θ)."""
        losses = log_losses(self._scores(theta), self.y)
        return float(self.weights @ losses + self.l2 @ theta**2 / 2)

    def gradient(self, theta: Array) -> Array:
        """∇J = Σ w·(h − y)·x + l2·θ, where h = σ(θᵀx)."""
        z, signs = self.X @ theta, 2 * self.y - 1
        errors = -signs * sigmoid(-signs * z)  # h − y
        return self.X.T @ (self.weights * errors) + self.l2 * theta

    def hessian(self, theta: Array) -> SumOfOuterProducts:
        """H = Σ w·h·(1 − h)·xxᵀ + diag(l2)."""
        odds = np.exp(-np.abs(self._scores(theta)))  # of the less likely class
        curvatures = self.weights * odds / (1 + odds) ** 2  # h(1 − h), weighted
        return SumOfOuterProducts(self.X, curvatures, plus_diagonal=self.l2)


class LogisticLoss(LogLoss):
    """Σ w·logloss + ½ Σⱼ l2ⱼ θⱼ², for the scores θᵀx and labels y of 0 or 1.

    ``logistic_objective`` makes one from data.
    """

    def value(self, theta: ArrayLike) -> float:
        """The loss at ``theta``."""
        return super().value(self._as_theta(theta))

    def gradient(self, theta: ArrayLike) -> Array:
        """The vector of its first derivatives."""
        return super().gradient(self._as_theta(theta))

    def hessian(self, theta: ArrayLike) -> Array:  # type: ignore[override]
        """The matrix of its second derivatives."""
        return super().hessian(self._as_theta(theta)).stored()

    def curvatures(self, theta: ArrayLike) -> Array:
        """w·h·(1 − h) for each row, where h = σ(θᵀx)."""
        return super().hessian(self._as_theta(theta)).factors

    def _scores(self, theta: Array) -> Array:
        """Not remembered, since a user may change X in place."""
        return self.X @ theta

    def _as_theta(self, theta: ArrayLike) -> Array:
        """Infinity passes, so that a descent that diverges can be watched."""
        vector = as_floats(as_vector(theta, "theta"), "theta", allow_inf=True)
        if len(vector) != len(self.l2):
            raise invalid(
                "theta (or start) has {found} entries; pass {wanted}: the intercept, "
                "and then a coefficient for each column of X.",
                found=len(vector),
                wanted=len(self.l2),
            )
        return vector


def logistic_objective(
    X: ArrayLike,
    y: ArrayLike,
    *,
    l2: float = 0.0,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
) -> LogisticLoss:
    """J(θ) = Σ w·logloss + (l2/2)‖β‖², for ``gradient_descent`` and ``newton``.

    ``X`` is (n, d); labels other than 0/1, ±1 and booleans need ``pos_label``. θ has
    d + 1 entries: the intercept, which is not penalised, and then the coefficients β.

    >>> loss = logistic_objective([[1], [3]], [0, 1])
    >>> round(loss.value(np.zeros(2)), 4), loss.gradient(np.zeros(2)).tolist()
    (1.3863, [0.0, -1.0])
    """
    X, y, weights = present_rows(as_matrix(X), as_labels(y, "y"), sample_weight)
    positive = y == positive_label(distinct_labels(y).tolist(), pos_label)
    penalties = np.r_[0, np.full(X.shape[1], as_real(l2, "l2", 0))]
    return LogisticLoss(design_matrix(X), positive.astype(float), weights, penalties)
