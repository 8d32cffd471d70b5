"""The loss of logistic regression for more than two classes, each with its score."""

from dataclasses import dataclass

import numpy as np

from mlnotes._checks import Array
from mlnotes._numerics.hessians import ClassBlocks
from mlnotes._numerics.newton import remembers_last


def softmax(scores: Array) -> Array:
    """exp(score) / Σ exp(score) down each column of a (classes, n) array."""
    powers = np.exp(scores - scores.max(axis=0))  # the same ratios, with no overflow
    return powers / powers.sum(axis=0)


@dataclass(frozen=True)
class SoftmaxLoss:
    """J(θ) = −Σ w·ln P(y given x) + ½ Σⱼ l2ⱼ·θⱼ².

    ``y`` is a (classes, n) table of booleans. θ and ``l2`` are flat: one run of
    entries for each class in turn.
    """

    X: Array
    y: Array
    weights: Array
    l2: Array

    @remembers_last
    def _at(self, theta: Array) -> tuple[Array, Array]:
        """Scores and probabilities, (classes, n)."""
        scores = theta.reshape(len(self.y), -1) @ self.X.T
        return scores, softmax(scores)

    def value(self, theta: Array) -> float:
        """J(θ), from −ln P(y given x) = ln(1 + Σ exp(a rival's score − y's score))."""
        scores, p = self._at(theta)
        # The largest gap is taken outside the logarithm, as in log_losses.
        top = scores.max(axis=0) - (scores * self.y).sum(axis=0)
        rivals = (p * ~self.y).sum(axis=0) / p.max(axis=0)
        losses = top + np.log1p(np.expm1(-top) + rivals)
        return float(self.weights @ losses + self.l2 @ theta**2 / 2)

    def gradient(self, theta: Array) -> Array:
        """For class k, Σ w·(pₖ − yₖ)·x + l2·θₖ."""
        _scores, p = self._at(theta)
        rivals = p * ~self.y
        errors = rivals - self.y * rivals.sum(axis=0)  # p − y
        return ((self.weights * errors) @ self.X).ravel() + self.l2 * theta

    def hessian(self, theta: Array) -> ClassBlocks:
        """Between classes k and l, Σ w·pₖ·(⟦k = l⟧ − pₗ)·xxᵀ; plus diag(l2)."""
        _scores, p = self._at(theta)
        return ClassBlocks(self.X, p, self.weights, plus_diagonal=self.l2)
