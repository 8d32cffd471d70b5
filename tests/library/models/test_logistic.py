import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression

from mlnotes._numerics import guides
from mlnotes._numerics.newton import MAX_STORED_HESSIAN
from mlnotes.datasets import (
    load_breast_cancer,
    load_digits,
    load_german_credit,
    load_iris,
)
from mlnotes.models import (
    ConvergenceWarning,
    fit_logistic,
    logistic,
    polynomial_features,
)
from mlnotes.models._head_start import head_start


def problem(seed, classes, rows=150, columns=4):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns))
    scores = X[:, :4] @ rng.normal(size=(4, classes)) + rng.gumbel(size=(rows, classes))
    return X, scores.argmax(axis=1), rng.uniform(0.2, 3, rows)


def assert_same_fit(ours, theirs, X):
    assert ours.converged
    assert_allclose(ours.coef, theirs.coef_.squeeze(), atol=1e-6)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-6)
    assert (ours.predict(X) == theirs.predict(X)).all()


def assert_optimal(X, y, l2=0, l1=0):
    """The conditions for a minimum, worked out from the predictions alone."""
    model = fit_logistic(X, y, l2=l2, l1=l1)
    errors = model.predict_proba(X) - (y[:, None] == model.classes)
    coef = np.atleast_2d(model.coef)
    gradient = (errors.T @ X)[-len(coef) :] + l2 * coef
    assert model.converged
    assert_allclose(errors.sum(axis=0), 0, atol=1e-6)
    assert_allclose((gradient + l1 * np.sign(coef))[coef != 0], 0, atol=1e-5)
    assert np.abs(gradient).max() < l1 + 1e-5


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("l2", [0, 0.1, 20])
@pytest.mark.parametrize("seed", range(2))
def test_matches_scikit_learn(seed, l2, classes):
    X, y, w = problem(seed, classes)
    C = 1 / l2 if l2 else np.inf
    theirs = LogisticRegression(C=C, solver="newton-cg", tol=1e-11).fit(X, y, w)
    assert_same_fit(fit_logistic(X, y, l2=l2, sample_weight=w), theirs, X)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("l1, l2", [(8, 0), (5, 3)])
def test_l1_matches_scikit_learn(classes, l1, l2):
    X, y, _ = problem(2, classes, columns=8)
    theirs = LogisticRegression(
        C=1 / (l1 + l2), l1_ratio=l1 / (l1 + l2), solver="saga", tol=1e-11
    ).set_params(max_iter=10**4, random_state=0)
    ours = fit_logistic(X, y, l1=l1, l2=l2)
    assert_same_fit(ours, theirs.fit(X, y), X)
    assert (ours.coef == 0).any()


@pytest.mark.parametrize("load", [load_iris, load_breast_cancer, load_german_credit])
def test_unscaled_real_data_matches_scikit_learn(load):
    data = load()
    theirs = LogisticRegression(solver="newton-cholesky", tol=1e-12).fit(data.X, data.y)
    assert_same_fit(fit_logistic(data.X, data.y, l2=1), theirs, data.X)


@pytest.mark.parametrize(
    "load, penalty",
    [
        (load_digits, {"l2": 1}),
        (load_digits, {"l1": 5}),
        (load_breast_cancer, {"l2": 1e-8}),
        (load_breast_cancer, {"l1": 0.01}),
        (load_german_credit, {}),
    ],
)
def test_converges_on_unscaled_real_data(load, penalty):
    assert_optimal(load().X, load().y, **penalty)


@pytest.mark.parametrize("classes", [2, 5])
@pytest.mark.parametrize("penalty", [{"l2": 0.1}, {"l1": 0.5}, {"l1": 1e-3, "l2": 1}])
def test_more_features_than_rows(classes, penalty):
    X, y, _ = problem(3, classes, rows=40, columns=600)
    assert_optimal(X, y, **penalty)


@pytest.mark.parametrize("classes", [2, 3])
def test_many_rows_with_a_feature_that_a_sample_would_miss(classes):
    X, y, _ = problem(4, classes, rows=20_000)
    assert_optimal(np.column_stack([X, np.isin(np.arange(len(X)), range(1, 17))]), y, 1)


@pytest.mark.parametrize(
    "X, y",
    [
        ([[0], [1], [2], [3]], [0, 0, 1, 1]),
        ([[0], [1], [1], [2]], [0, 0, 1, 1]),
        ([[0, 0], [0, 0], [1, 0], [1, 0], [1, 1]], [0, 1, 0, 1, 1]),
        (load_breast_cancer().X, load_breast_cancer().y),
        (load_iris().X, load_iris().y),
    ],
    ids=["complete", "tie on the boundary", "pure category", "cancer", "one class"],
)
def test_separation_is_reported_and_the_remedy_works(X, y):
    with pytest.warns(ConvergenceWarning, match="no optimum exists.*l2=1"):
        model = fit_logistic(X, y)
    assert not model.converged
    assert np.isfinite(model.predict_proba(X)).all()
    assert fit_logistic(X, y, l2=1).converged


def separable(X, y):
    """Whether some direction raises a margin and lowers none, by a linear program."""
    own = np.eye(y.max() + 1)
    gaps = own[y][:, None] - own
    margins = np.einsum("nkc,nd->nkcd", gaps, np.column_stack([X, np.ones(len(X))]))
    margins = margins.reshape(len(X) * len(own), -1)
    best = linprog(-margins.sum(axis=0), -margins, 0 * margins[:, 0], bounds=(-1, 1))
    return -best.fun > 1e-6


def test_separation_agrees_with_a_linear_program():
    verdicts = []
    for seed in range(80):
        X, y, _ = problem(seed, 2 + seed % 2, rows=24)
        X, y = X.round(), np.unique(y, return_inverse=True)[1]
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            verdicts.append(fit_logistic(X, y).converged)
        assert verdicts[-1] != separable(X, y), seed
    assert 20 < sum(verdicts) < 60


def test_hundreds_of_unscaled_and_correlated_features():
    cancer = load_breast_cancer()
    X = np.column_stack([polynomial_features(cancer.X, 2), cancer.X**3])
    model = fit_logistic(X, cancer.y, l2=1)
    gradient = (model.predict_proba(X)[:, 1] - cancer.y) @ X + model.coef
    assert model.converged
    assert_allclose(gradient / (1 + X.std(axis=0)), 0, atol=1e-7)


def test_a_far_outlier_is_not_mistaken_for_separation():
    model = fit_logistic([[0], [1], [2], [3], [1e7]], [0, 1, 0, 1, 1])
    assert model.converged
    assert_allclose(model.coef, fit_logistic([[0], [1], [2], [3]], [0, 1, 0, 1]).coef)


def test_units_offsets_and_duplicates_change_no_probability():
    X, y, _ = problem(5, 2)
    expected = fit_logistic(X, y).predict_proba(X)
    awkward = X * [1e-10, 1, 1e10, 1] + [0, 1e8, 0, 0]
    assert_allclose(
        fit_logistic(awkward, y).predict_proba(awkward), expected, atol=1e-6
    )
    doubled = np.column_stack([X, X[:, 0], np.ones(len(X))])
    with pytest.warns(UserWarning, match="rank 4,"):
        model = fit_logistic(doubled, y)
    assert_allclose(model.predict_proba(doubled), expected, atol=1e-9)


@pytest.mark.parametrize("penalty", [{}, {"l2": 1}, {"l1": 1}])
@pytest.mark.parametrize("y", [[0, 1, 1, 1], [0, 1, 2, 2]])
def test_without_information_it_predicts_the_class_shares(y, penalty):
    model = fit_logistic([[5]] * 4, y, **penalty)
    assert model.converged
    assert_allclose(model.predict_proba([[9]]), [np.bincount(y) / 4])


@pytest.mark.parametrize("classes", [2, 3])
def test_a_penalty_is_exact_on_separable_columns_of_very_different_sizes(classes):
    X = np.random.default_rng(0).normal(size=(30, 5))
    y = X[:, :classes].argmax(axis=1)
    X *= [1e9, 1e9, 1e9, 1, 1e-3]
    model, without = fit_logistic(X, y, l2=1), fit_logistic(X[:, :3], y, l2=1)
    # Beside the large columns, the small ones are not worth their penalty.
    assert model.converged
    assert_allclose(
        model.decision_function(X), without.decision_function(X[:, :3]), atol=1e-6
    )


def test_more_parameters_than_a_stored_hessian_holds():
    X, y, _ = problem(6, 3, rows=60, columns=MAX_STORED_HESSIAN // 2)
    assert_optimal(X, y, l2=1)
    assert_optimal(X, y, l1=1e-4, l2=1)


def test_separation_of_one_class_is_seen_among_hundreds_of_parameters():
    X, _, _ = problem(7, 2, rows=1500, columns=45)
    y = np.arange(1500) % 10
    assert fit_logistic(X, y).converged
    X[:, 0] = (y == 0) & (np.arange(1500) < 50)
    with pytest.warns(ConvergenceWarning, match="no optimum exists"):
        assert not fit_logistic(X, y).converged


@pytest.mark.parametrize("classes, columns", [(2, 60), (6, 15)])
@pytest.mark.parametrize("l2", [0.05, 1, 1e5])
@pytest.mark.parametrize(
    "change",
    [
        lambda X: X + 3 * X[:, :1],
        lambda X: np.where(X > 2.5, 1.0, 0),
        lambda X: np.column_stack([X, X[:, 0], np.ones(len(X))]),
        lambda X: np.vstack([X[:-1], 100 * X[-1]]),
    ],
    ids=["correlated", "rare", "redundant", "outlier"],
)
def test_steps_guided_by_an_earlier_hessian_reach_the_optimum(
    classes, columns, l2, change
):
    X, y, _ = problem(8, classes, rows=1500, columns=columns)
    assert guides.repays_guiding(X, columns * (classes - 1))
    assert_optimal(change(X), y, l2=l2)


@pytest.mark.parametrize("classes, columns", [(2, 60), (6, 15)])
@pytest.mark.parametrize("unit, weight", [(1e40, 1), (1e-40, 1), (1, 1e60), (1, 1e-60)])
def test_guided_steps_beyond_the_range_of_float32(classes, columns, unit, weight):
    X, y, w = problem(9, classes, rows=1500, columns=columns)
    plain = fit_logistic(X, y, l2=1, sample_weight=w)
    model = fit_logistic(X * unit, y, l2=weight * unit**2, sample_weight=w * weight)
    assert model.converged
    assert_allclose(model.coef * unit, plain.coef, atol=1e-7)


@pytest.mark.parametrize("classes, columns", [(2, 90), (3, 30), (6, 30)])
def test_a_row_so_far_out_that_float32_loses_the_others(classes, columns):
    X, y, _ = problem(10, classes, rows=2000, columns=columns)
    X[0] *= 1e5
    l2 = np.sum(X**2) / 9e6  # barely firm
    model = fit_logistic(X, y, l2=l2)
    errors = model.predict_proba(X) - (y[:, None] == model.classes)
    coef = np.atleast_2d(model.coef)
    assert_allclose((errors.T @ X)[-len(coef) :], -l2 * coef, atol=1e-4)


@pytest.mark.parametrize("classes", [2, 5])
@pytest.mark.parametrize("fit_intercept", [True, False])
def test_a_head_start_is_nearer_and_leads_to_the_same_fit(
    classes, fit_intercept, monkeypatch
):
    X, y, w = problem(11, classes, rows=800, columns=30)
    options = {"l2": 1, "sample_weight": w, "fit_intercept": fit_intercept}
    gains = []

    def no_head_start(J, start, firm):
        gains.append(J.value(head_start(J, start, firm)) / J.value(start))
        return start

    model = fit_logistic(X + 0.1, y, **options)
    monkeypatch.setattr(logistic, "head_start", no_head_start)
    plain = fit_logistic(X + 0.1, y, **options)
    assert gains[0] < 0.85
    assert_allclose(model.coef, plain.coef, atol=1e-8)
    assert_allclose(model.intercept, plain.intercept, atol=1e-8)


def test_blocks_inverted_by_halves_are_inverses():
    rows = np.random.default_rng(0).normal(size=(4, 200, 91))
    blocks = rows.mT @ rows
    assert_allclose(guides._inverses(blocks), np.linalg.inv(blocks), atol=1e-12)


def test_a_guide_that_fails_gives_way_to_elimination(monkeypatch):
    monkeypatch.setattr(guides, "MAX_ROUNDS", 1)
    assert_optimal(*problem(8, 6, rows=1500, columns=15)[:2], l2=1)


def test_a_score_of_exactly_zero_is_the_positive_class():
    model = fit_logistic([[5], [5]], ["no", "yes"])
    assert model.decision_function([[5]]) == 0
    assert model.predict([[5]]).tolist() == ["yes"]


@pytest.mark.parametrize("rows, prices", [(200, 200), (5000, 2000), (200_000, 900)])
def test_prices_are_not_classes(rows, prices):
    with pytest.raises(ValueError, match="fit_linear"):
        fit_logistic(np.arange(rows)[:, None], np.arange(rows) % prices * 1000)


def test_shapes_and_extreme_scores():
    model = fit_logistic([[0], [1], [2], [3]], ["否", "是", "否", "是"])
    assert model.coef.shape == (1,) and type(model.intercept) is float
    assert model.predict_proba([[-1e6], [1e6]]).tolist() == [[1, 0], [0, 1]]
    assert model.predict([[-1e6], [1e6]]).tolist() == ["否", "是"]


@pytest.mark.parametrize(
    "y, weights, message",
    [([1, 1], None, "only the class 1"), ([0, 1], [1, 0], "only the class 0")]
    + [([0.2, 0.9], None, "scores"), ([0, "1"], None, "all as numbers")],
)
def test_bad_labels_are_named(y, weights, message):
    with pytest.raises(ValueError, match=message):
        fit_logistic([[0], [1]], y, sample_weight=weights)
