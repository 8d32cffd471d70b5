"""Choosing among k-means' starts, by running them side by side."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from mlnotes._checks import Array
from mlnotes._notices import progress
from mlnotes._numerics.distances import Points, RoughPoints
from mlnotes._numerics.groups import group_means
from mlnotes._numerics.loops import CACHED_ENTRIES
from mlnotes._words import _
from mlnotes.models.seeding import spread_out

Lloyd: TypeAlias = Callable[[Points, Array], Iterator[Any]]

TIED = 1e-5  # inertias that differ by a smaller part may differ only by rounding
SETTLED = 1e-4  # a run that gains a smaller part in a step can be judged
FEW_ENTRIES = 6000  # settled runs that read no more are cheaper to keep than to drop
SAMPLE_ERROR = 0.03  # by which the mean squared distance may exceed a sample's
FEWEST_SAMPLED = 10  # a cluster with fewer rows of a sample may be a stray row


class Leader(NamedTuple):
    """The best state that any run has reached."""

    inertia: float
    centers: Array
    labels: Array


def race(
    lloyd: Lloyd, X: Points, k: int, runs: int, rng: np.random.Generator
) -> Leader:
    """The winner among runs from k-means++, as many at a time as memory allows."""
    leader = Leader(np.inf, np.array([]), np.array([]))
    abreast = max(1, 16 * CACHED_ENTRIES // (k * len(X.rows)))
    for run in progress(range(runs), runs, _("k-means restarts")):
        if run % abreast == 0:
            starts = X.rows[spread_out(X, k, rng, min(abreast, runs - run))]
            leader = _heat(lloyd, X, starts, leader)
    return leader


def _heat(lloyd: Lloyd, X: Points, starts: Array, leader: Leader) -> Leader:
    """Take the steps side by side, until each run has nearly settled."""
    states = lloyd(X, starts)
    before = next(states).inertia
    while True:
        state = next(states)
        now = state.inertia
        (moving,) = (before - now > SETTLED * abs(now)).nonzero()
        if state.converged or not len(moving):
            return _ahead(leader, state)
        if (len(now) - len(moving)) * X.rows.size > FEW_ENTRIES:
            leader, now = _ahead(leader, state), now[moving]
            means = group_means(X.rows, state.labels[moving], starts.shape[1])
            states = lloyd(X, means)
        before = now


def _ahead(leader: Leader, state: Any) -> Leader:
    """The best of the leader so far and these runs.

    Of tied runs it is the first, since rounding differs between machines.
    """
    if (least := state.inertia.min()) >= (1 - TIED) * leader.inertia:
        return leader
    run = (state.inertia <= least + TIED * abs(least)).argmax()
    return Leader(least, state.centers[run], state.labels[run])


def race_on_a_sample(
    lloyd: Lloyd, X: RoughPoints, k: int, runs: int, rng: np.random.Generator
) -> Leader | None:
    """``race`` on some rows of a tall table; None unless they stand for them all."""
    rows, size = len(X.rows), 4000 + 400 * k
    if rows < 2 * size:
        return None
    chosen = np.sort(rng.choice(rows, size, replace=False, shuffle=False))
    inertia, centers, labels = race(lloyd, X.only(chosen), k, runs, rng)
    whole = next(lloyd(X, centers))
    missed_some = whole.inertia / rows > (1 + SAMPLE_ERROR) * inertia / size
    if missed_some or np.bincount(labels, minlength=k).min() < FEWEST_SAMPLED:
        return None
    return Leader(whole.inertia, group_means(X.rows, whole.labels, k), whole.labels)
