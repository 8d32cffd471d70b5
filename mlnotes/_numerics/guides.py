"""Solving a large fit's Newton steps with the help of an earlier step's Hessian.

A product with H costs far less than H itself. Conjugate gradients need only a few, if
a rough inverse guides them, and one inverse stays good enough for several steps.
"""

from functools import partial
from typing import Any

import numpy as np

from mlnotes._checks import Array
from mlnotes._numerics import newton
from mlnotes._numerics.hessians import Unstored

# An inverse serves until the loss has halved. Once it has guided about as many products
# as a new one costs, it is replaced if the loss, and so H, has changed at all.
STALE, MAX_USES, SAME = 0.5, 12, 0.995
MAX_ROUNDS = 30  # a guide that needs more has failed


def repays_guiding(X: Array, parameters: int) -> bool:
    """Whether H is costly to store, and its blocks are cheap to invert."""
    rows, columns = X.shape
    costly = parameters > 15 and rows * parameters**2 > 3e6
    return costly and columns**2 < min(5 * rows, 40_000)


class RoughInverse:
    """The inverse of each class's block of H, which leaves out those between."""

    def __init__(self, hessian: Unstored, gradient: Array, loss: float) -> None:
        blocks = hessian.own_blocks()
        own = np.arange(blocks.shape[1])
        self.diagonal = blocks[:, own, own].ravel()
        damped = self.diagonal + newton.damping_for(self.diagonal, gradient, loss)
        self._units = np.sqrt(damped).reshape(len(blocks), -1, 1)
        blocks = blocks / self._units / self._units.mT
        blocks[:, own, own] = 1 + 1e-5  # over by more than float32's rounding
        self._inverses = _inverses(blocks)
        self._loss, self._uses = loss, 0

    def serves(self, loss: float) -> bool:
        return loss >= self._loss * (STALE if self._uses < MAX_USES else SAME)

    def times(self, v: Array) -> Array:
        self._uses += 1
        v = _without_common_part(v.reshape(self._units.shape)) / self._units
        return _without_common_part(self._inverses @ v / self._units).ravel()


def _inverses(M: Array) -> Array:
    """Of positive definite matrices, by halves: products are faster than LAPACK."""
    if M.size < 5000 or M.shape[1] < 20:
        return np.linalg.inv(M)
    half = M.shape[1] // 2
    first = _inverses(M[:, :half, :half])
    across = first @ M[:, :half, half:]
    second = _inverses(M[:, half:, half:] - M[:, half:, :half] @ across)
    corner = -across @ second
    return np.block([[first - corner @ across.mT, corner], [corner.mT, second]])


def _without_common_part(v: Array) -> Array:
    """Adding the same to all classes changes nothing, which no one block can know."""
    return v - v.sum(axis=0) / len(v) if len(v) > 1 else v


class Guided:
    """The objective J, with each Hessian given as the means to solve with it.

    J needs a firm penalty. Without one the curvature fades where classes separate, and
    an old inverse overlooks what is left to gain there.
    """

    def __init__(self, J: Any) -> None:
        self.value, self.gradient, self._hessian = J.value, J.gradient, J.hessian
        self._guide: RoughInverse | None = None
        self._trusted = True
        # The gradient decides where the steps end, so H need have only a few digits.
        # X fits in float32 if these do, since the penalty is firm.
        sizes = J.weights.min(), J.weights.max(), J.l2.max()
        ordinary = all(1e-8 < size < 1e8 for size in sizes)
        by_rows = J.y.ndim > 1  # each class's block picks out some rows
        self._X = J.X.astype(
            np.float32 if ordinary else float, "C" if by_rows else "F", copy=False
        )

    def hessian(self, theta: Array) -> newton.Solver | Unstored:
        hessian: Unstored = self._hessian(theta)
        return partial(self._solve, hessian) if self._trusted else hessian

    def _solve(self, hessian: Unstored, gradient: Array, loss: float) -> Array:
        rough = hessian.over(self._X)
        if not (self._guide and self._guide.serves(loss)):
            self._guide = RoughInverse(rough, gradient, loss)
        damping = newton.damping_for(self._guide.diagonal, gradient, loss)
        solution, self._trusted = newton.guided_solution(
            rough, damping, self._guide.times, gradient, loss, MAX_ROUNDS
        )
        return solution if self._trusted else newton.solve(hessian, gradient, loss)
