"""The threshold sweep: the confusion counts at every threshold, from one sort."""

import numpy as np
from numpy.typing import ArrayLike

from mlnotes._checks import Array, Label, as_real
from mlnotes._results import result
from mlnotes.metrics._rows import as_scores, float_type, scored_rows
from mlnotes.metrics.counts import ConfusionCounts

_ONE = np.array(1)  # NumPy takes longer to convert a plain 1 than to subtract
_MANY_ROWS = 500


@result
class ThresholdSweep:
    """``tp[i]`` and ``fp[i]`` count the rows with score >= ``thresholds[i]``.

    The thresholds fall from ``inf``, which accepts nothing, through every distinct
    score to the lowest, which accepts everything. They keep the scores' precision.

    >>> threshold_sweep([1, 0, 1], [0.9, 0.6, 0.4]).at(0.5)
    ConfusionCounts(tp=1, fp=1, fn=1, tn=0)
    """

    thresholds: Array
    tp: Array
    fp: Array

    @property
    def fn(self) -> Array:
        """The positives that each threshold rejects."""
        return self.tp[-1] - self.tp

    @property
    def tn(self) -> Array:
        """The negatives that each threshold rejects."""
        return self.fp[-1] - self.fp

    @property
    def total(self) -> float:
        """The number of rows."""
        return self.tp[-1] + self.fp[-1]

    def __getitem__(self, steps: Array) -> "ThresholdSweep":
        """The sweep at some of its thresholds; keep the first and the last."""
        return ThresholdSweep(self.thresholds[steps], self.tp[steps], self.fp[steps])

    def at(self, threshold: float) -> ConfusionCounts:
        """The four counts when rows with score >= threshold are accepted.

        The two are compared at the coarser of their precisions, so a float32 score of
        0.7 reaches the threshold 0.7, though as a float64 it would be 0.69999999.
        """
        if np.ndim(threshold) or threshold not in (np.inf, -np.inf):
            as_real(threshold, "threshold")
        coarser = min(self.thresholds.dtype, float_type(np.asarray(threshold)))
        with np.errstate(over="ignore"):  # beyond its range lies infinity
            reached = self.thresholds.astype(coarser) >= coarser.type(threshold)
        step = np.count_nonzero(reached) - 1
        tp, fp = self.tp[step], self.fp[step]
        return ConfusionCounts(tp, fp, self.tp[-1] - tp, self.fp[-1] - fp)


def threshold_sweep(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
) -> ThresholdSweep:
    """Lower the threshold past each distinct score, and count what is accepted.

    Both inputs are (n,), and a higher score means more likely positive, as in
    ``model.probability_of(pos_label, X)``. Tied rows cross the threshold together, so
    the order of the rows never matters.

    >>> sweep = threshold_sweep([1, 0, 1, 0], [0.7, 0.7, 0.2, 0.1])
    >>> sweep.thresholds.tolist(), sweep.tp.tolist(), sweep.fp.tolist()
    ([inf, 0.7, 0.2, 0.1], [0, 1, 2, 2], [0, 1, 1, 2])
    """
    scores, tp, fp = count_down(
        *_highest_first(y_true, y_score, pos_label, sample_weight)
    )
    # The first step accepts nothing.
    thresholds = _after(np.inf, scores, float_type(scores))
    return ThresholdSweep(thresholds, _after(0, tp, tp.dtype), _after(0, fp, fp.dtype))


def _after(first: float, values: Array, dtype: np.dtype) -> Array:
    """``np.insert(values, 0, first)``, in a tenth of the time."""
    joined = np.empty(len(values) + 1, dtype)
    joined[0], joined[1:] = first, values
    return joined


def count_down(scores: Array, positive: Array, negative: Array) -> tuple[Array, ...]:
    """Each distinct score with its TP and FP, for rows sorted by falling score.

    ``positive`` and ``negative`` say how much each row counts in that class.
    """
    drops = scores[1:] < scores[:-1]  # False inside a tie
    stops = np.concatenate([drops, [True]]).nonzero()  # and stop at the very end
    tp = positive.cumsum()[stops]
    fp = negative.cumsum()[stops]
    return scores[stops], tp, fp


def _highest_first(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: Label | None,
    sample_weight: ArrayLike | None,
) -> tuple[Array, Array, Array]:
    """The falling scores, and how much each row counts as positive and as negative."""
    actual, scores, weights = scored_rows(
        y_true, pos_label, sample_weight, y_score=as_scores(y_score, "y_score")
    )
    if weights is not None:
        order = scores.argsort()[::-1]
        actual, weights = actual[order], weights[order]
        return scores[order], weights * actual, weights * ~actual
    if len(scores) < _MANY_ROWS:
        order = scores.argsort()[::-1]
        positive = actual[order].astype(np.intp)  # which cumsum need not convert
        return scores[order], positive, _ONE - positive
    # Sorting values is far faster than sorting indices, so sort each class's scores
    # and let a stable sort merge the two runs.
    positives, negatives = scores.compress(actual), scores.compress(~actual)
    positives.sort()
    negatives.sort()
    scores = np.concatenate([positives, negatives])
    order = scores.argsort(kind="stable")[::-1]
    actual = order < len(positives)
    return scores[order], actual, ~actual
