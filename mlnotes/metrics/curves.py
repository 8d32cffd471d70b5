"""ROC and precision-recall curves, and the numbers that sum them up."""

import numpy as np
from numpy.typing import ArrayLike

from mlnotes._checks import Array, Label
from mlnotes._notices import undefined
from mlnotes.metrics.sweep import ThresholdSweep, threshold_sweep


def true_positive_rate(sweep: ThresholdSweep) -> Array:
    """Recall, TP / (TP + FN), at each threshold."""
    positives = sweep.tp[-1] or undefined("Recall is 0/0: no row is truly positive.")
    return sweep.tp / float(positives)


def false_positive_rate(sweep: ThresholdSweep) -> Array:
    """FP / (FP + TN) at each threshold."""
    negatives = sweep.fp[-1] or undefined(
        "The false positive rate is 0/0: no row is truly negative."
    )
    return sweep.fp / float(negatives)


def precisions(sweep: ThresholdSweep) -> Array:
    """TP / (TP + FP) at each threshold but the first, which accepts nothing."""
    return sweep.tp[1:] / (sweep.tp[1:] + sweep.fp[1:])


def trapezium_area(x: Array, y: Array) -> float:
    """The area under the straight lines that join the points (x, y)."""
    widths = x[1:] - x[:-1]
    heights = (y[1:] + y[:-1]) / 2
    return float(widths @ heights)


def area_under_roc(sweep: ThresholdSweep) -> float:
    """The sum of the trapezia under the ROC curve."""
    tp, fp = sweep.tp, sweep.fp
    if tp[-1] == 0 or fp[-1] == 0:
        return undefined("AUC is 0/0: y_true holds one class, so no pair is ranked.")
    area = trapezium_area(fp, tp / tp[-1]) / float(fp[-1])
    return min(area, 1.0)  # weights can round past 1


def average_precision(sweep: ThresholdSweep) -> float:
    """The precision at which each positive is accepted, averaged over positives."""
    tp = sweep.tp
    if tp[-1] == 0:
        return undefined("Average precision is 0/0: no row is truly positive.")
    return min(float((tp[1:] - tp[:-1]) @ precisions(sweep) / tp[-1]), 1.0)


def _corners(sweep: ThresholdSweep, turns: Array) -> ThresholdSweep:
    """The first two steps, those after them where a curve ``turns``, and the last."""
    kept = np.empty(len(sweep.tp), bool)
    kept[0] = kept[1] = kept[-1] = True
    kept[2:-1] = turns
    return sweep[kept.nonzero()[0]]


def roc_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
    drop_intermediate: bool = True,
) -> tuple[Array, Array, Array]:
    """False positive rates, true positive rates and their falling thresholds.

    The curve runs from (0, 0), at threshold ``inf``, to (1, 1). As in scikit-learn,
    a point midway between its neighbours is dropped unless ``drop_intermediate`` is
    False; the picture is the same.

    >>> fpr, tpr, thresholds = roc_curve([1, 0, 1, 0], [0.7, 0.7, 0.2, 0.1])
    >>> fpr.tolist(), tpr.tolist()
    ([0.0, 0.5, 0.5, 1.0], [0.0, 0.5, 1.0, 1.0])
    """
    sweep = threshold_sweep(
        y_true, y_score, pos_label=pos_label, sample_weight=sample_weight
    )
    if drop_intermediate:
        up, across = sweep.tp[2:] - sweep.tp[1:-1], sweep.fp[2:] - sweep.fp[1:-1]
        sweep = _corners(sweep, (up[1:] != up[:-1]) | (across[1:] != across[:-1]))
    return false_positive_rate(sweep), true_positive_rate(sweep), sweep.thresholds


def roc_auc_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The area under the ROC curve, for two classes.

    It is the chance that a random positive outscores a random negative, with a tie
    counted as a half. With one class it is NaN, with a warning. The scores must be the
    positive class's, as in ``model.probability_of(pos_label, X)``.

    >>> roc_auc_score([1, 0, 1, 0], [0.7, 0.7, 0.2, 0.1])
    0.625
    """
    return area_under_roc(
        threshold_sweep(
            y_true, y_score, pos_label=pos_label, sample_weight=sample_weight
        )
    )


def precision_recall_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
    drop_intermediate: bool = False,
) -> tuple[Array, Array, Array]:
    """Precisions, recalls and their rising thresholds.

    As in scikit-learn, the first two have one entry more than the thresholds: a last
    point, precision 1 at recall 0, that is only there to be drawn. With no positive
    row the recalls are NaN, where scikit-learn says 1. ``drop_intermediate`` leaves
    out the points inside a vertical stretch, which do not change the picture.

    >>> precision, recall, thresholds = precision_recall_curve([0, 1], [0.2, 0.9])
    >>> precision.tolist(), recall.tolist(), thresholds.tolist()
    ([0.5, 1.0, 1.0], [1.0, 1.0, 0.0], [0.2, 0.9])
    """
    sweep = threshold_sweep(
        y_true, y_score, pos_label=pos_label, sample_weight=sample_weight
    )
    if drop_intermediate:
        sweep = _corners(sweep, sweep.tp[3:] != sweep.tp[1:-2])
    precision = np.concatenate([[1.0], precisions(sweep)])
    return precision[::-1], true_positive_rate(sweep)[::-1], sweep.thresholds[:0:-1]


def average_precision_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """Σ (Rₖ − Rₖ₋₁) Pₖ: the area under the precision-recall curve, drawn as steps.

    With no positive row it is NaN with a warning, where scikit-learn says 0.

    >>> average_precision_score([1, 0, 0, 0, 0], [0.3] * 5)
    0.2
    """
    return average_precision(
        threshold_sweep(
            y_true, y_score, pos_label=pos_label, sample_weight=sample_weight
        )
    )


def break_even_point(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The value at which precision equals recall.

    They are equal when as many rows are accepted as there are positives. If that
    number falls inside a tie, the tied rows are accepted in proportion.

    >>> break_even_point([1, 0, 1, 0], [0.9, 0.7, 0.2, 0.1])
    0.5
    """
    sweep = threshold_sweep(
        y_true, y_score, pos_label=pos_label, sample_weight=sample_weight
    )
    positives = sweep.tp[-1]
    if positives == 0:
        return undefined("The break-even point is 0/0: no row is truly positive.")
    return float(np.interp(positives, sweep.tp + sweep.fp, sweep.tp) / positives)
