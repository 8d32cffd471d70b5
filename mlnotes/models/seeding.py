"""k-means++: starting centres that are spread over the data."""

import numpy as np
from numpy.typing import ArrayLike

from mlnotes._checks import Array, Seed, as_count, as_matrix
from mlnotes._numerics.distances import Points
from mlnotes._numerics.draws import in_proportion
from mlnotes._numerics.groups import row_sums
from mlnotes._numerics.scaling import near_unit_size


def kmeans_plus_plus(
    X: ArrayLike, k: int, *, trials: int | None = None, rng: Seed = None
) -> Array:
    """k rows of X to start from, each drawn in proportion to D².

    D is a row's distance to the nearest centre drawn so far. Each draw is the best of
    ``trials``, by default 2 + ln k; ``trials=1`` is the original k-means++.

    >>> sorted(kmeans_plus_plus([[0], [0], [0], [9]], 2).ravel().tolist())
    [0.0, 9.0]
    """
    X = as_matrix(X)
    k = as_count(k, "k", high=len(X))
    trials = None if trials is None else as_count(trials, "trials")
    _unit, (scaled,) = near_unit_size(X)
    (chosen,) = spread_out(Points(scaled), k, np.random.default_rng(rng), 1, trials)
    return X[chosen]


def spread_out(
    X: Points, k: int, rng: np.random.Generator, runs: int, trials: int | None = None
) -> Array:
    """The numbers of the k rows that k-means++ chooses in each run, (runs, k).

    The runs go side by side, so that one matrix product serves them all.
    """
    trials, each = trials or 2 + int(np.log(k)), np.arange(runs)
    firsts = rng.integers(len(X.rows), size=runs)
    chosen, weights = [firsts], X.squared_distances_from(X.rows[firsts])  # D²
    for _step in range(k - 1):
        drawn = in_proportion(weights, trials, rng)
        options = X.squared_distances_from(X.rows[drawn.ravel()])
        options = options.reshape(runs, trials, -1)
        np.minimum(options, weights[:, None], out=options)
        best = row_sums(options).argmin(axis=1)  # the one that leaves least inertia
        chosen.append(drawn[each, best])
        weights = options[each, best]
    return np.transpose(chosen)
