"""Logistic regression, for two classes or more."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from mlnotes._checks import Array, as_labels, as_real, present_rows
from mlnotes._features import as_features
from mlnotes._labels import encode_several_classes
from mlnotes._notices import ConvergenceWarning, invalid, warn
from mlnotes._numerics.conditioning import (
    centred_features,
    decorrelated_if_affordable,
    firmly_penalised,
)
from mlnotes._numerics.guides import Guided, repays_guiding
from mlnotes._numerics.newton import LAST_GAIN
from mlnotes._numerics.separation import SeparationWatch
from mlnotes._results import Fitted, GivesProbabilities, result
from mlnotes._tables import column_names, rounding_of
from mlnotes.models._head_start import head_start
from mlnotes.models.descent import (
    MAX_ITER,
    DescentState,
    at_most,
    newton_steps,
    warn_if_short,
)
from mlnotes.models.lasso import lasso
from mlnotes.models.objectives import LogLoss, sigmoid
from mlnotes.models.softmax import SoftmaxLoss, softmax

MAX_SCORES = 50_000_000  # rows times classes; the softmax holds several such tables


@result
class LogisticModel(Fitted, GivesProbabilities):
    """A linear score for each class, and the probabilities that follow from it.

    With two classes ``coef`` is (d,), ``intercept`` is a float, and the score is the
    log-odds of ``classes[1]``. With more they are (classes, d) and (classes,).
    """

    coef: Array
    intercept: float | Array
    classes: Array
    converged: bool

    def decision_function(self, X: ArrayLike) -> Array:
        """The scores: shape (n,) for two classes, and otherwise (n, classes)."""
        return self._rows(X, self.coef.shape[-1]) @ self.coef.T + self.intercept

    def predict_proba(self, X: ArrayLike) -> Array:
        """Probabilities of shape (n, classes), in the order of ``classes``."""
        scores = self.decision_function(X)
        if scores.ndim == 1:
            return sigmoid(np.column_stack([-scores, scores]))
        return softmax(scores.T).T

    def predict(self, X: ArrayLike) -> Array:
        """The most probable class of each row.

        Of two classes, a score of exactly zero gives ``classes[1]``. Of more, a tie
        gives the first.
        """
        scores = self.decision_function(X)
        best = (scores >= 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)
        return self.classes[best]


def fit_logistic(
    X: ArrayLike,
    y: ArrayLike,
    *,
    l2: float = 0.0,
    l1: float = 0.0,
    fit_intercept: bool = True,
    sample_weight: ArrayLike | None = None,
) -> LogisticModel:
    """Minimise Σ w·logloss + (l2/2)·‖β‖² + l1·‖β‖₁ by Newton's method.

    ``X`` is (n, d) and need not be scaled; ``y`` holds n labels of any kind. More than
    two classes share one softmax. The loss is summed and the intercept is not
    penalised, so either penalty alone is 1/C in scikit-learn, whose default is
    ``l2=1``. With ``fit_intercept=False`` the intercept is 0.

    With no penalty, classes that a hyperplane separates, even in part, have no best
    fit: there is then a warning, and ``converged`` is False.

    >>> model = fit_logistic([[0], [1], [2], [3]], ["no", "yes", "no", "yes"])
    >>> model.predict_proba([[3]]).round(2).tolist(), model.predict([[3]]).tolist()
    ([[0.2, 0.8]], ['yes'])
    """
    names, table, rounding = column_names(X), as_features(X), rounding_of(X)
    X, y, weights = present_rows(table, as_labels(y, "y"), sample_weight)
    l2, l1 = as_real(l2, "l2", 0), as_real(l1, "l1", 0)
    classes, codes = _as_classes(y)

    relative_l1 = l1 / np.sqrt(weights.sum())
    design = _room_for_design(X)
    features = centred_features(
        X, weights, rounding, l2, relative_l1, fit_intercept, out=design[:, 1:]
    )
    firm = firmly_penalised(features, weights)
    if not (l1 or firm):
        features = decorrelated_if_affordable(features, weights)
    if features.basis is not None:
        design = _room_for_design(features.X)
        design[:, 1:] = features.X
    J, start = _loss_and_start(design, np.append(0, features.l2), codes, weights)
    if not fit_intercept:  # with zeros for its column of ones, it stays at 0
        J.X[:, 0] = start[:] = 0

    if l1:
        coefficients = np.arange(len(start)) % J.X.shape[1] > 0
        last = lasso(J, start, l1 * coefficients)
    else:
        last = _newton(J, head_start(J, start, firm), codes, firm)

    theta = last.theta.reshape(-1, J.X.shape[1])
    coef, intercept = features.convert_back(theta[:, 1:], theta[:, 0])
    if len(classes) == 2:
        coef, intercept = coef[0], intercept.item()
    else:  # adding the same to every class's score changes no probability
        coef = coef if l1 else coef - coef.mean(axis=0)
        intercept -= intercept.mean()
    return LogisticModel(coef, intercept, classes, last.converged, feature_names=names)


def _as_classes(y: Array) -> tuple[Array, Array]:
    classes, codes = encode_several_classes(y)
    if len(classes) > 2 and len(classes) * len(y) > MAX_SCORES:
        raise invalid(
            "y holds {count} different values in {rows} rows, too many to fit as "
            "classes; if it is a quantity, use fit_linear, and otherwise pass a sample "
            "of at most {most} rows.",
            count=len(classes),
            rows=len(y),
            most=MAX_SCORES // len(classes),
        )
    return classes, codes.astype(np.min_scalar_type(-len(classes)))  # signed, and small


def _room_for_design(X: Array) -> Array:
    """A column of ones and room for X, stored by columns, which multiply faster."""
    design = np.empty((len(X), 1 + X.shape[1]), order="F")
    design[:, 0] = 1
    return design


def _loss_and_start(
    X: Array, l2: Array, codes: Array, weights: Array
) -> tuple[LogLoss | SoftmaxLoss, Array]:
    """J for the design matrix X, and the best θ that ignores the features."""
    log_counts, intercept = np.log(np.bincount(codes, weights)), np.eye(1, len(l2))[0]
    if len(log_counts) == 2:
        start = (log_counts[1] - log_counts[0]) * intercept
        return LogLoss(X, codes.astype(float), weights, l2), start
    y = codes == np.arange(len(log_counts))[:, None]
    start = np.outer(log_counts - log_counts.mean(), intercept).ravel()
    return SoftmaxLoss(X, y, weights, np.tile(l2, len(y))), start


def _newton(
    J: LogLoss | SoftmaxLoss, start: Array, codes: Array, firm: bool
) -> DescentState:
    """Newton's last state, with a warning if it is no optimum."""
    watch = None if J.l2.any() else SeparationWatch(J.X, codes)
    guided = Guided(J) if firm and repays_guiding(J.X, len(start)) else J
    before = DescentState(start, np.inf)
    for state in at_most(MAX_ITER, newton_steps(guided, start)):
        if _leaves_nothing(J.X, before, state):
            return replace(state, converged=True)
        if watch and watch.is_complete(state.theta):
            break
        before = state
    if watch and watch.separable():
        warn(
            "A hyperplane separates the classes, or some of their rows from all the "
            "rest, so larger coefficients always fit better and no optimum exists. "
            "Add a penalty, such as l2=1.",
            ConvergenceWarning,
        )
        return replace(state, converged=False)
    warn_if_short(state)
    return state


def _leaves_nothing(X: Array, before: DescentState, after: DescentState) -> bool:
    """Whether J is quadratic along so short a step, which then reached the bottom."""
    if not 0 < before.loss - after.loss <= LAST_GAIN * after.loss:
        return False
    step = (after.theta - before.theta).reshape(-1, X.shape[1])
    return bool(np.abs(step @ X.T).max() < 1e-3)
