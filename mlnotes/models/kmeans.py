"""k-means: k centres, each the mean of the samples nearest to it."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from mlnotes._checks import Array, Seed, as_count, as_matrix
from mlnotes._features import as_features
from mlnotes._notices import ConvergenceWarning, progress, warn
from mlnotes._numerics.distances import (
    Points,
    RoughPoints,
    nearest_neighbours,
    row_minima,
    squared_distances,
    squared_norms,
)
from mlnotes._numerics.groups import Groups
from mlnotes._numerics.loops import CACHED_ENTRIES, last_of
from mlnotes._results import Fitted, result
from mlnotes._tables import Names, column_names
from mlnotes._words import _
from mlnotes.models._clusters import as_centers, as_samples
from mlnotes.models._restarts import race, race_on_a_sample


@result
class KMeans(Fitted):
    """``centers`` (k, d), and in ``labels`` (n,) the nearest of them to each row.

    ``inertia`` is Σ ‖x − its centre‖². ``converged`` says that another step would
    change nothing, and not that no better clustering exists.
    """

    centers: Array
    labels: Array
    inertia: float
    converged: bool

    def predict(self, X: ArrayLike) -> Array:
        """The index of the centre nearest to each row."""
        X = self._rows(X, self.centers.shape[1])
        return nearest_neighbours(self.centers, 1, X)[1][:, 0]


def lloyd(X: Points, centers: Array) -> Iterator[KMeans]:
    """Assign and average in turn, and yield the state after each assignment.

    ``centers`` is (k, d), or (runs, k, d) for several runs side by side.
    """
    clusters = Groups(X.rows, centers.shape[-2])
    old_labels, old_inertia = np.array([]), np.inf
    while True:
        # Assign: each sample joins its nearest centre.
        labels, gaps = row_minima(squared_distances(X, centers))
        inertia = gaps.sum(axis=-1)
        # The second test stops rounding from passing a tied sample to and fro.
        converged = np.array_equal(labels, old_labels) or (inertia >= old_inertia).all()
        yield KMeans(centers, labels, inertia, converged)
        if converged:
            return
        # Update: each centre moves to the mean of its cluster.
        centers = clusters.means(labels)
        if not clusters.sizes.all():
            restart_empty_clusters(X, labels, centers)
        old_labels, old_inertia = labels, inertia


def restart_empty_clusters(X: Points, labels: Array, centers: Array) -> None:
    """Move each centre without samples to the sample farthest from its own centre."""
    if labels.ndim > 1:
        for run in zip(labels, centers):
            restart_empty_clusters(X, *run)
        return
    gaps = squared_norms(X.rows - centers[labels])
    for empty in np.flatnonzero(np.bincount(labels, minlength=len(centers)) == 0):
        centers[empty] = X.rows[gaps.argmax()]
        gaps = np.minimum(gaps, squared_distances(X, centers[[empty]])[:, 0])


def kmeans_steps(X: ArrayLike, init: ArrayLike) -> Iterator[KMeans]:
    """Lloyd's algorithm from the centres ``init``: the state after each assignment.

    >>> [step.inertia for step in kmeans_steps([[0], [2], [10], [12]], [[0], [2]])]
    [164.0, 24.0, 4.0]
    """
    names, X = column_names(X), as_features(X)
    k = as_count(len(as_matrix(init, "init")), "len(init)", high=len(X))
    points, unit = as_samples(X, k)
    states = lloyd(points, as_centers(init, (k, X.shape[1]), names, unit))
    return (_converted_back(state, unit, names) for state in states)


def fit_kmeans(
    X: ArrayLike,
    k: int,
    *,
    init: ArrayLike | None = None,
    restarts: int = 10,
    max_iter: int = 2000,
    rng: Seed = None,
) -> KMeans:
    """Cluster the rows of X (n, d) about k centres, seeking the least inertia.

    Runs from the starting centres ``init`` (k, d), or else keeps the best of
    ``restarts`` runs from k-means++. The runs on a tall table are compared on a sample
    of its rows, and the best then goes on until no row of the whole table moves.
    Standardise features whose units differ. The limit is 200 million distances, n × k.

    >>> model = fit_kmeans([[0], [2], [10], [12]], 2, rng=0)
    >>> sorted(model.centers.ravel().tolist()), model.inertia
    ([1.0, 11.0], 4.0)
    """
    names, X = column_names(X), as_features(X)
    k, max_iter = as_count(k, "k", high=len(X)), as_count(max_iter, "max_iter")
    restarts, rng = as_count(restarts, "restarts"), np.random.default_rng(rng)
    points, unit = as_samples(X, k)
    if init is None:
        centers = _promising_centers(points, k, restarts, max_iter, rng)
    else:
        centers = as_centers(init, (k, X.shape[1]), names, unit)
    model = _settled(points, centers, max_iter)
    if not model.converged:
        warn(
            "k-means was still moving after {steps} steps; raise max_iter.",
            ConvergenceWarning,
            steps=max_iter,
        )
    elif (found := np.count_nonzero(np.bincount(model.labels))) < k:
        warn(
            "X has only {found} distinct rows, so some clusters are empty; lower k.",
            found=found,
        )
    return _converted_back(model, unit, names)


def _promising_centers(
    X: Points, k: int, restarts: int, max_iter: int, rng: np.random.Generator
) -> Array:
    """The best run's centres. The rows are measured roughly, if that will do."""
    rough, luck = RoughPoints(X), rng.bit_generator.state
    entries = k, restarts, rng
    best = race_on_a_sample(lloyd, rough, *entries) or race(lloyd, rough, *entries)
    if best.inertia < rough.least_trusted:
        rng.bit_generator.state = luck  # the same starts again, measured exactly
        return race(lloyd, X, *entries).centers
    if X.rows.size * k > CACHED_ENTRIES:  # here rough steps save more than they add
        return _settled(rough, best.centers, max_iter).centers + rough.shift
    return best.centers + rough.shift


def _settled(X: Points, centers: Array, max_iter: int) -> KMeans:
    states = islice(lloyd(X, centers), max_iter + 1)
    return last_of(progress(states, max_iter, _("k-means steps")))


def _converted_back(state: KMeans, unit: float, names: Names) -> KMeans:
    centers, labels = state.centers * unit, state.labels.astype(np.intp)
    inertia, converged = float(state.inertia) * unit * unit, bool(state.converged)
    return KMeans(centers, labels, inertia, converged, feature_names=names)
