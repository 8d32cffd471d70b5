import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from mlnotes._numerics import loops
from mlnotes._numerics.distances import Points, RoughPoints
from mlnotes.datasets import load_digits, load_iris
from mlnotes.models import (
    ConvergenceWarning,
    _restarts,
    fit_kmeans,
    kmeans,
    kmeans_plus_plus,
    kmeans_steps,
)

IRIS = load_iris().X


@pytest.mark.parametrize("seed", range(5))
def test_agrees_with_scikit_learn_from_the_same_start(seed, monkeypatch):
    monkeypatch.setattr(loops, "CACHED_ENTRIES", 500)
    X, new = np.random.default_rng(seed).normal(size=(2, 300, 4))
    ours, theirs = fit_kmeans(X, 6, init=X[:6]), KMeans(6, init=X[:6], tol=0).fit(X)
    assert ours.converged
    assert_array_equal(ours.labels, theirs.labels_)
    assert_allclose(ours.centers, theirs.cluster_centers_)
    assert ours.inertia == pytest.approx(theirs.inertia_)
    assert_array_equal(ours.predict(new), theirs.predict(new))
    assert (np.diff([state.inertia for state in kmeans_steps(X, X[:6])]) < 0).all()


@pytest.mark.parametrize("seed", range(5))
def test_the_default_finds_sixteen_clusters(seed):
    truth = np.repeat(np.arange(16), 15)
    X = 10 * np.c_[truth // 4, truth % 4] + np.random.default_rng(0).normal(
        size=(240, 2)
    )
    assert adjusted_rand_score(truth, fit_kmeans(X, 16, rng=seed).labels) == 1


def test_seeds_are_drawn_in_proportion_to_squared_distance():
    rng = np.random.default_rng(0)
    pairs = [
        kmeans_plus_plus([[0], [1], [3]], 2, trials=1, rng=rng) for _ in range(1500)
    ]
    second = [pair[1, 0] for pair in pairs if pair[0, 0] == 0]
    assert np.mean(np.equal(second, 3)) == pytest.approx(9 / 10, abs=0.04)


@pytest.mark.parametrize(
    "change", [np.uint8, lambda X: X + 1e11, lambda X: X * 1e-200, lambda X: X * 1e200]
)
def test_dtype_offset_and_scale_do_not_change_the_clusters(change):
    X = np.rint(10 * IRIS)
    plain = fit_kmeans(X, 3, init=X[::50])
    changed = fit_kmeans(change(X), 3, init=change(X[::50]))
    assert_array_equal(changed.labels, plain.labels)


def test_near_clusters_are_told_apart_beside_far_ones():
    X = np.array([0, 1, 10, 11, 1e11, 1e11 + 1, 1e11 + 10, 1e11 + 11])[:, None]
    assert fit_kmeans(X, 4, rng=0).inertia == 2


@pytest.mark.parametrize(
    "change",
    [
        lambda X: X,
        lambda X: X + 1e9,
        lambda X: X * 1e-100,
        lambda X: X + 1e5 * (np.arange(len(X)) % 2)[:, None],
        lambda X: np.vstack([X, np.full(10, 1e30)]),
        lambda X: np.exp(3 * X),
    ],
    ids=["plain", "offset", "tiny", "far groups", "sentinel", "long tails"],
)
def test_rough_restarts_find_what_exact_ones_do(change, monkeypatch):
    rng = np.random.default_rng(0)
    X = change(
        rng.normal(size=(1500, 10)) + np.tile(rng.normal(size=(6, 10)), (250, 1))
    )
    model = fit_kmeans(X, 6, rng=0)
    means = [X[model.labels == cluster].mean(axis=0) for cluster in range(6)]
    assert_allclose(model.centers, means, rtol=1e-9)
    assert_array_equal(model.predict(X), model.labels)
    monkeypatch.setattr(kmeans, "RoughPoints", NeverTrusted)
    assert model.inertia == pytest.approx(fit_kmeans(X, 6, rng=0).inertia, 1e-4, 0)


class NeverTrusted(RoughPoints):
    def __init__(self, exact):
        super().__init__(exact)
        self.least_trusted = np.inf


@pytest.mark.parametrize("rows", [150, 3000])
def test_runs_side_by_side_end_as_they_do_alone(rows):
    X = np.random.default_rng(0).normal(size=(rows, 8))
    starts = X[:20].reshape(4, 5, 8).copy()
    starts[2, 0] = 1000  # a centre that gets no row
    *_, together = kmeans.lloyd(Points(X), starts)
    for start, labels, inertia in zip(starts, together.labels, together.inertia):
        alone = fit_kmeans(X, 5, init=start)
        assert_array_equal(labels, alone.labels)
        assert inertia == pytest.approx(alone.inertia)


@pytest.mark.parametrize("abreast", ["all", "one"])
def test_the_default_is_as_good_as_the_best_of_ten_finished_runs(abreast, monkeypatch):
    if abreast == "one":
        monkeypatch.setattr(_restarts, "CACHED_ENTRIES", 1)
    X, seeds = load_digits().X[:600], range(100)
    singles = np.array([fit_kmeans(X, 10, restarts=1, rng=s).inertia for s in seeds])
    finished = singles.reshape(-1, 10).min(axis=1).mean()
    raced = np.mean([fit_kmeans(X, 10, rng=seed).inertia for seed in range(20)])
    assert singles.mean() - raced > 0.9 * (singles.mean() - finished)


def clouds(rows, k, spacing):
    truth = np.arange(rows) % k
    return np.random.default_rng(0).normal(size=(rows, k)) + spacing * np.eye(k)[truth]


@pytest.mark.parametrize("seed", range(5))
def test_a_cluster_too_rare_for_the_sample_gets_its_centre(seed):
    X = clouds(40_000, 3, 20)
    X[:4] += 60
    assert sorted(np.bincount(fit_kmeans(X, 4, rng=seed).labels))[0] == 4


def test_a_stray_row_does_not_gain_a_centre_by_being_sampled():
    X = clouds(40_000, 4, 5)
    X[0] += 180  # worth less than a centre here, and more in a sample
    for seed in range(20):
        assert np.bincount(fit_kmeans(X, 4, rng=seed).labels).min() > 9000


@pytest.mark.parametrize("k", [2, 255, 256, 300])
def test_the_result_holds_plain_numbers(k):
    X = np.random.default_rng(0).normal(size=(600, 2))
    model = fit_kmeans(X, k, restarts=2, rng=0)
    assert_array_equal(model.labels, model.predict(X), strict=True)
    assert (type(model.inertia), type(model.converged)) == (float, bool)
    assert model.centers.dtype == np.float64


def test_an_empty_cluster_starts_again():
    model = fit_kmeans(IRIS, 3, init=[IRIS[0], IRIS[0], IRIS[0] + 1000])
    means = [IRIS[model.labels == cluster].mean(axis=0) for cluster in range(3)]
    assert_allclose(model.centers, means)


def test_an_empty_cluster_does_not_restart_where_another_centre_is_going():
    model = fit_kmeans([[0], [1], [2], [100]], 3, init=[[1], [90], [1000]])
    assert model.inertia == pytest.approx(0.5)


def test_too_few_distinct_rows_warn():
    with pytest.warns(UserWarning, match="only 2 distinct rows"):
        model = fit_kmeans([[0.1, 0.7]] * 7 + [[0.3, 0.2]] * 3, 4, rng=0)
    assert model.inertia == pytest.approx(0, abs=1e-25)


def test_one_cluster_and_one_for_each_row():
    assert fit_kmeans(IRIS, 1).inertia == pytest.approx(150 * IRIS.var(axis=0).sum())
    assert fit_kmeans(IRIS[:9], 9, rng=0).inertia == 0


def test_a_run_cut_short_says_so():
    with pytest.warns(ConvergenceWarning, match="max_iter"):
        assert not fit_kmeans(IRIS, 3, init=IRIS[:3], max_iter=2).converged


@pytest.mark.parametrize(
    ("k", "init", "message"),
    [(151, None, "k is 151"), (3, IRIS[:2], "3 starting"), (3, "random", "3 starting")],
)
def test_bad_input_is_named(k, init, message):
    with pytest.raises(ValueError, match=message):
        fit_kmeans(IRIS, k, init=init)


def test_too_many_distances_are_refused_before_the_first_step():
    X = np.zeros((100_000, 1))
    with pytest.raises(ValueError, match="at most 40000 rows"):
        kmeans_steps(X, X[:5000])


def test_a_start_beyond_all_scale_is_refused():
    with pytest.raises(ValueError, match="init varies"):
        fit_kmeans(IRIS, 2, init=1e200 * IRIS[:2])


def test_named_starting_centres_are_matched_by_name():
    table = pd.DataFrame(IRIS, columns=[*"abcd"])
    init = table.iloc[::50]
    assert fit_kmeans(table, 3, init=init[[*"dcba"]]) == fit_kmeans(table, 3, init=init)
