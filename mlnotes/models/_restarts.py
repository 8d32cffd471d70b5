"""Choosing among k-means' starts, for much less than the cost of finishing them all."""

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
PATIENCE = 5  # a run is dropped if so many steps like its last would not catch up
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
    """Take the steps side by side, until each run has settled or fallen behind."""
    states = lloyd(X, starts)
    before = next(states).inertia.tolist()
    while True:
        state = next(states)
        now = state.inertia.tolist()
        if (least := min(now)) < leader.inertia:
            # The first of the tied runs, since rounding differs between machines.
            ahead = [each <= least + TIED * abs(least) for each in now].index(True)
            leader = Leader(least, state.centers[ahead], state.labels[ahead])
        hopeful = [
            run
            for run, (old, new) in enumerate(zip(before, now))
            if old - new > max(SETTLED * abs(new), (new - leader.inertia) / PATIENCE)
        ]
        if state.converged or not hopeful:
            return leader
        if len(hopeful) < len(now):
            means = group_means(X.rows, state.labels[hopeful], starts.shape[1])
            states = lloyd(X, means)
        before = [now[run] for run in hopeful]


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
