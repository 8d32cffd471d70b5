"""Scores of predicted labels. Each is a ratio of the confusion counts."""

import math
from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from mlnotes._checks import Label, as_real, as_vector, as_weights, one_of
from mlnotes._notices import undefined
from mlnotes._words import N_
from mlnotes.metrics._averages import Ratio, as_fallback, averaged, class_mean
from mlnotes.metrics._rows import count, label_pairs
from mlnotes.metrics.multiclass import counts_by_class

_PRECISION = Ratio(N_("Precision"), lambda c: c.precision, lambda c: c.tp + c.fp > 0)
_RECALL = Ratio(N_("Recall"), lambda c: c.recall, lambda c: c.tp + c.fn > 0)


def _f_score(beta: float) -> Ratio:
    beta = as_real(beta, "beta", low=0)
    return Ratio(
        N_("F-score"), lambda c: c.fbeta(beta), lambda c: c.tp + c.fp + beta * c.fn > 0
    )


def accuracy_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    normalize: bool = True,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The proportion of rows predicted rightly, for any number of classes.

    With ``normalize=False`` it is their number.

    >>> accuracy_score(["a", "b", "c", "c"], ["a", "c", "c", "c"])
    0.75
    """
    one_of(normalize, "normalize", (True, False))
    truth, guess, weights, _classes = label_pairs(y_true, y_pred, sample_weight)
    hits = truth == guess
    right = count(hits, weights)
    total = len(hits) if weights is None else right + count(~hits, weights)
    return right / total if normalize else float(right)


def precision_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: float | str = "warn",
) -> Any:
    """TP / (TP + FP): the proportion of the predicted positives that are positive.

    ``average="binary"`` scores the class ``pos_label``. The others take each class of
    ``labels`` (by default all, sorted) as positive in turn: ``"micro"`` pools their
    counts, ``"macro"`` averages their scores, ``"weighted"`` does so by class size,
    and ``None`` returns an array of them.

    0/0 is NaN with a warning, and so is an average over it; scikit-learn says 0.
    ``zero_division`` puts 0 or 1 in its place, or, if NaN, leaves such classes out.

    >>> precision_score([1, 1, 1, 0, 0], [1, 0, 0, 1, 0])
    0.5
    """
    options = labels, pos_label, average, sample_weight, zero_division
    return averaged(_PRECISION, y_true, y_pred, *options)


def recall_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: float | str = "warn",
) -> Any:
    """TP / (TP + FN): the proportion of the positives that are predicted positive.

    The keywords are those of ``precision_score``.

    >>> round(recall_score([1, 1, 1, 0, 0], [1, 0, 0, 1, 0]), 3)
    0.333
    """
    options = labels, pos_label, average, sample_weight, zero_division
    return averaged(_RECALL, y_true, y_pred, *options)


def f1_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: float | str = "warn",
) -> Any:
    """2 TP / (2 TP + FN + FP): the harmonic mean of precision and recall.

    The keywords are those of ``precision_score``. ``average="macro"`` is the mean of
    the classes' F1; for Zhou's macro-F1 see ``f1_of_macro_averages``.

    >>> f1_score([1, 1, 1, 0, 0], [1, 0, 0, 1, 0])
    0.4
    """
    options = labels, pos_label, average, sample_weight, zero_division
    return averaged(_f_score(1), y_true, y_pred, *options)


def fbeta_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    beta: float,
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: float | str = "warn",
) -> Any:
    """(1 + β²) TP / ((1 + β²) TP + β² FN + FP). A beta above 1 favours recall.

    The other keywords are those of ``precision_score``.

    >>> round(fbeta_score([1, 1, 1, 0, 0], [1, 0, 0, 1, 0], beta=2), 3)
    0.357
    """
    options = labels, pos_label, average, sample_weight, zero_division
    return averaged(_f_score(beta), y_true, y_pred, *options)


def f1_of_macro_averages(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    zero_division: float | str = "warn",
) -> float:
    """Zhou's macro-F1: 2PR / (P + R), of macro-precision P and macro-recall R.

    It is 0 when both are 0, as F1 is.

    >>> round(f1_of_macro_averages([0, 0, 0, 0, 1, 1], [0, 1, 1, 1, 1, 1]), 6)
    0.660377
    """
    table = counts_by_class(y_true, y_pred, labels=labels, sample_weight=sample_weight)
    precision = class_mean(_PRECISION, table, as_fallback(zero_division))
    recall = class_mean(_RECALL, table, as_fallback(zero_division))
    if precision + recall == 0:
        return 0.0
    return 2 * precision * recall / (precision + recall)


def matthews_corrcoef(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """The correlation of prediction and truth: 1 is perfect, and 0 is chance.

    For two classes it is ``ConfusionCounts.mcc``; for more, the covariance and both
    variances are summed over the classes. If either side never varies it is NaN with
    a warning, where scikit-learn says 0.

    >>> round(matthews_corrcoef([1, 1, 1, 0, 0], [1, 1, 0, 0, 0]), 3)
    0.667
    """
    if sample_weight is not None:  # a product of four sums of weights can overflow
        weights = as_weights(sample_weight, len(as_vector(y_true, "y_true")))
        sample_weight = None if weights is None else weights / weights.max()
    table = list(counts_by_class(y_true, y_pred, sample_weight=sample_weight).values())
    if (
        sum(c.tp + c.fn > 0 for c in table) < 2
        or sum(c.tp + c.fp > 0 for c in table) < 2
    ):
        return undefined("MCC is 0/0: the truth or the prediction never varies.")
    if len(table) == 2:  # each class's TP is the other's TN, free of any rounding
        return replace(table[0], tn=table[1].tp).mcc
    covariance = sum(c.tp * c.tn - c.fp * c.fn for c in table)
    true_variance = sum((c.tp + c.fn) * (c.fp + c.tn) for c in table)
    predicted_variance = sum((c.tp + c.fp) * (c.fn + c.tn) for c in table)
    return covariance / math.sqrt(true_variance * predicted_variance)
