"""Drawing rows in proportion to their weights, for several runs at once."""

import numpy as np

from mlnotes._checks import Array

_FEW_WEIGHTS = 4000
_BUNCH = np.arange(32)


def in_proportion(weights: Array, draws: int, rng: np.random.Generator) -> Array:
    """Positions drawn from each row of ``weights``, with replacement; (runs, draws)."""
    runs, n = weights.shape
    if weights.size <= _FEW_WEIGHTS or n <= len(_BUNCH):
        # Lay the weights end to end, and see in whose stretches random points fall.
        ends = np.add.accumulate(weights, axis=1, dtype=float)[:, None]
        return (ends >= rng.random((runs, draws, 1)) * ends[..., -1:]).argmax(axis=2)
    # A running sum is slow, so draw a bunch of positions first, and then one of those.
    starts = np.arange(0, n, len(_BUNCH))
    firsts = starts[in_proportion(np.add.reduceat(weights, starts, axis=1), draws, rng)]
    places = firsts[..., None] + _BUNCH
    bunches = weights[np.arange(runs)[:, None, None], np.minimum(places, n - 1)]
    bunches *= places < n
    within = in_proportion(bunches.reshape(-1, len(_BUNCH)), 1, rng)
    return np.minimum(firsts + within.reshape(runs, draws), n - 1)
