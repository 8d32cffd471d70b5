from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit

from mlnotes.models import (
    ConvergenceWarning,
    fit_logistic,
    gradient_descent,
    logistic_objective,
    newton,
    sigmoid,
)
from mlnotes.models.lasso import SquaredLoss
from mlnotes.models.objectives import LogLoss
from mlnotes.models.softmax import SoftmaxLoss

rng = np.random.default_rng(0)
X, weights = rng.normal(size=(40, 3)), rng.uniform(0.5, 2, 40)
y = X[:, 0] + rng.logistic(size=40) > 0
LOGISTIC = logistic_objective(X, y, l2=3, sample_weight=weights)
three_classes = rng.integers(3, size=40) == np.arange(3)[:, None]


@pytest.mark.parametrize(
    "loss",
    [
        LogLoss(X, y.astype(float), weights, np.array([0, 2.0, 5])),
        SquaredLoss(X, rng.normal(size=40), np.array([0, 2.0, 5])),
        SoftmaxLoss(X, three_classes, weights, np.tile([0, 2.0, 5], 3)),
    ],
    ids=["logistic", "squared", "softmax"],
)
def test_derivatives_agree_with_differences_with_the_penalty_on(loss):
    theta, v = np.random.default_rng(1).normal(size=(2, len(loss.l2)))

    def differences(f):
        return [(f(theta + h) - f(theta - h)) / 2e-5 for h in 1e-5 * np.eye(len(theta))]

    unstored = loss.hessian(theta)
    hessian = unstored.stored()
    assert_allclose(loss.gradient(theta), differences(loss.value), atol=1e-6)
    assert_allclose(hessian, differences(loss.gradient), atol=1e-6)
    some = np.arange(0, len(theta), 2)
    assert_allclose(unstored.stored(some), hessian[::2, ::2])
    assert_allclose(unstored.diagonal(), hessian.diagonal())
    assert_allclose(unstored @ v, hessian @ v)


def test_the_public_hessian_is_the_matrix_of_the_formula():
    theta, rows = [0.1, 1, -2, 0.5], np.column_stack([np.ones(40), X])
    h = expit(rows @ theta)
    assert_allclose(LOGISTIC.curvatures(theta), weights * h * (1 - h))
    expected = rows.T @ np.diag(weights * h * (1 - h)) @ rows + np.diag([0, 3, 3, 3])
    assert_allclose(LOGISTIC.hessian(theta), expected, strict=True)


def test_both_descents_fall_steadily_to_the_fit():
    model = fit_logistic(X, y, l2=3, sample_weight=weights)
    slow = list(gradient_descent(LOGISTIC, np.zeros(4), rate=0.05, steps=100))
    far = list(newton(LOGISTIC, np.full(4, 30)))
    for states in slow, far:
        assert (np.diff([state.loss for state in states]) < 1e-12).all()
        assert_allclose(states[-1].theta, [model.intercept, *model.coef], atol=1e-8)
    assert len(slow) == 101 and far[-1].converged


def test_newton_does_not_claim_what_it_has_not_reached():
    assert not any(state.converged for state in newton(LOGISTIC, np.zeros(4), steps=2))


def test_large_scores_do_not_overflow():
    z = np.array([-np.inf, -800, -40, 0, 3, 800])
    assert_allclose(sigmoid(z), expit(z), rtol=1e-14)
    loss = logistic_objective([[800]], [0])
    assert loss.value(np.array([0, 1])) == 800
    assert loss.gradient(np.array([0, 1])).tolist() == [1, 800]


def bowl(floor=0.0, **methods):
    """A reader's own objective, lowest at (1/3, −2), written with lists."""
    written = {
        "value": lambda t: (3 * t[0] - 1) ** 2 + (t[1] + 2) ** 2 + floor,
        "gradient": lambda t: [6 * (3 * t[0] - 1), 2 * (t[1] + 2)],
        "hessian": lambda t: [[18, 0], [0, 2]],
    }
    return SimpleNamespace(**written | methods)


def test_gradient_descent_needs_only_a_value_and_a_gradient():
    parabola = SimpleNamespace(value=lambda t: t**2, gradient=lambda t: 2 * t)
    states = gradient_descent(parabola, [8], rate=0.25, steps=2)
    assert [(*s.theta, s.loss) for s in states] == [(8, 64), (4, 16), (2, 4)]


@pytest.mark.parametrize("floor", [0, 7, -5, -5 + 1e-15, -100])
def test_newton_finds_the_minimum_whatever_the_sign_of_the_loss(floor):
    states = list(newton(bowl(floor), [0, 0]))
    assert states[-1].converged and len(states) < 10
    assert_allclose(states[-1].theta, [1 / 3, -2])


def test_newton_goes_down_from_a_hilltop():
    wave = SimpleNamespace(
        value=np.cos, gradient=lambda t: -np.sin(t), hessian=lambda t: -np.cos(t)
    )
    *_, last = newton(wave, [0.1])
    assert last.converged and last.loss == pytest.approx(-1)


def test_an_objective_that_changes_its_argument_spoils_no_state():
    def gradient(theta):
        theta *= 2
        return theta

    parabola = SimpleNamespace(value=lambda t: t @ t, gradient=gradient)
    states = list(gradient_descent(parabola, [8], rate=0.25, steps=2))
    assert [state.theta[0] for state in states] == [8, 4, 2]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("objective, size", [(bowl(), 2), (LOGISTIC, 4)])
def test_a_descent_that_diverges_says_so(objective, size):
    with pytest.warns(ConvergenceWarning, match="lower rate"):
        states = list(gradient_descent(objective, [1] * size, rate=50, steps=1000))
    assert states[-1].loss == np.inf > states[-2].loss


def test_states_and_objectives_compare_by_value():
    assert list(newton(LOGISTIC, np.zeros(4))) == list(newton(LOGISTIC, [0] * 4))
    assert logistic_objective(X, y) == logistic_objective(X, y) != LOGISTIC


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: newton(LOGISTIC, np.zeros(3)), "has 3 entries; pass 4"),
        (lambda: newton(LOGISTIC, np.zeros(4), steps=-1), "steps is -1"),
        (lambda: gradient_descent(bowl(), [0, 0], rate=0, steps=1), "rate is 0"),
        (lambda: gradient_descent(np.sum, [0], rate=1, steps=1), "no method value"),
        (lambda: newton(bowl(hessian=None), [0, 0]), "no method hessian"),
        (lambda: newton(bowl(gradient=np.sum), [0, 0]), r"return shape \(2,\)"),
        (lambda: newton(bowl(hessian=np.abs), [0, 0]), r"return shape \(2, 2\)"),
        (lambda: newton(bowl(value=lambda t: None), [0, 0]), "value is not finite"),
        (lambda: sigmoid(np.nan), "z has missing"),
    ],
)
def test_bad_input_is_named_at_the_call(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_an_objective_follows_a_change_to_its_rows():
    J = logistic_objective([[0], [1], [2], [3]], [0, 1, 0, 1])
    doubled = J.value([0, 2])
    assert J.value([0, 1]) != doubled
    J.X[:, 1] *= 2
    assert J.value([0, 1]) == doubled
