"""A safe Newton step: solving for it, shortening it, and knowing when to stop."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias, TypeVar

import numpy as np

from mlnotes._checks import Array
from mlnotes._numerics.hessians import Unstored

MAX_STORED_HESSIAN = 2000  # parameters
TOLERANCE = 1e-12  # converged when a step promises less than this part of the loss
LAST_GAIN = 1e-9  # where the loss is quadratic, no step is needed after one so small
ROUNDING = 1e-9  # the loss may seem to rise by this part without the step being wrong
_TINY = np.finfo(float).tiny

Solver: TypeAlias = Callable[[Array, float], Array]  # H⁻¹·gradient, given the loss too
T = TypeVar("T")


def remembers_last(method: Callable[[Any, Array], T]) -> Callable[[Any, Array], T]:
    """Keep an objective's last answer, as Newton's method asks thrice about each θ."""
    slot = f"last {method.__name__}"

    @wraps(method)
    def remembering(J: Any, theta: Array) -> T:
        key, last = theta.tobytes(), vars(J).get(slot)
        if last is None or last[0] != key:
            last = vars(J)[slot] = key, method(J, theta)
        return last[1]

    return remembering


def solve(hessian: Array | Unstored | Solver, gradient: Array, loss: float) -> Array:
    """H⁻¹·gradient, damped so that there is an answer even if H is singular."""
    if callable(hessian):
        return hessian(gradient, loss)
    if isinstance(hessian, np.ndarray):
        return by_elimination(hessian, gradient, loss)
    if len(gradient) > MAX_STORED_HESSIAN:
        return by_conjugate_gradients(hessian, gradient, loss)[0]
    # Elimination costs about this many products with H. A large H seldom needs them.
    rounds = len(gradient) // 4
    if rounds > 100:
        solution, solved = by_conjugate_gradients(hessian, gradient, loss, rounds)
        if solved:
            return solution
    return by_elimination(hessian.stored(), gradient, loss)


def damping_for(diagonal: Array, gradient: Array, loss: float) -> Array:
    """What to add to H's diagonal so that there is always a step, and a finite one.

    The first term covers a singular H. The second covers ground that slopes but does
    not curve, and vanishes at the optimum. Neither depends on the features' units.
    """
    return 1e-14 * diagonal + 1e-6 * gradient * (gradient / (abs(loss) or 1)) + _TINY


def by_elimination(hessian: Array, gradient: Array, loss: float) -> Array:
    """``solve`` exactly, in units that give H a diagonal of ones."""
    damped = hessian + np.diag(damping_for(hessian.diagonal(), gradient, loss))
    unit = np.sqrt(np.abs(damped.diagonal()))
    return np.linalg.solve(damped / unit / unit[:, None], gradient / unit) / unit


def by_conjugate_gradients(
    hessian: Unstored,
    gradient: Array,
    loss: float,
    rounds: int = 1000,
    free: Array | bool = True,
) -> tuple[Array, bool]:
    """``solve`` roughly, by products with H alone, and say if the rounds sufficed."""
    diagonal = hessian.diagonal()
    damping = damping_for(diagonal, gradient, loss)
    inverse = free / (diagonal + damping)
    return guided_solution(hessian, damping, inverse.__mul__, gradient, loss, rounds)


def guided_solution(
    hessian: Unstored,
    damping: Array,
    guess: Callable[[Array], Array],
    gradient: Array,
    loss: float,
    rounds: int,
) -> tuple[Array, bool]:
    """Conjugate gradients, where ``guess(v)`` is roughly H⁻¹v."""
    solution, residual = np.zeros_like(gradient), gradient
    direction = guess(residual)
    size = first_size = residual.dot(direction)
    enough = first_size * _part_to_leave(first_size, loss)
    for _round in range(rounds):
        if size <= enough:
            break
        product = hessian @ direction + damping * direction
        length = size / (direction @ product)
        solution, residual = solution + length * direction, residual - length * product
        guessed = guess(residual)
        size, previous = residual @ guessed, size
        direction = guessed + size / previous * direction
    # Only rounding makes a size negative, or the solution point uphill.
    return solution, bool(0 <= size <= enough and solution @ gradient >= 0)


def _part_to_leave(gain: float, loss: float) -> float:
    """How much of a step's gain may be left unsolved."""
    if 0 < gain < 4 * LAST_GAIN * loss:  # this step may be the last
        return min(1e-19 * loss / gain, 1e-4)
    if 0 < gain < 1e4 * LAST_GAIN * loss:  # leave so little that the next may be
        return min(LAST_GAIN / 10 * loss / gain, 1e-3)
    # Far from the optimum even the exact step is only a guess, so settle for less.
    return min(max((gain / loss) ** 0.5, 1e-4), 0.1) if 0 < gain < loss else 0.1


def negligible(step: Array, gradient: Array, theta: Array, loss: float) -> bool:
    """Whether the step would change only the last digits of the loss, or of θ."""
    promised = abs(gradient @ step)
    unresolved = 1e-15 * (np.abs(gradient) @ np.abs(theta))
    return bool(promised <= TOLERANCE * abs(loss) + unresolved)


def step_downhill(
    value: Callable[[Array], float],
    theta: Array,
    loss: float,
    step: Array,
    gradient: Array,
) -> tuple[Array, float]:
    """Halve the step until it gains a tenth of what the slope promises, and take it."""
    promised = -gradient @ step
    if promised < 0:  # where the loss is not convex, Newton's step may point uphill
        step, promised = -step, -promised
    for _halving in range(100):
        lower = value(theta + step)
        if lower <= loss + ROUNDING * abs(loss) - promised / 10:
            return theta + step, lower
        step, promised = step / 2, promised / 2
    return theta, loss
