"""The four counts of a two-class prediction, and the ratios made of them."""

import math
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike

from mlnotes._checks import Label, as_real
from mlnotes._notices import invalid, undefined
from mlnotes._numerics.bits import Booleans
from mlnotes.metrics._rows import Weights, binary_rows, count


@dataclass(frozen=True)
class ConfusionCounts:
    """True and false positives, false and true negatives: counts, or sums of weights.

    A ratio that comes to 0/0 is NaN, with a warning that says why.

    >>> counts = ConfusionCounts(tp=8, fp=10, fn=12, tn=70)
    >>> round(counts.precision, 3), counts.recall
    (0.444, 0.4)
    """

    tp: float
    fp: float
    fn: float
    tn: float

    def __post_init__(self) -> None:
        _check_counts(self)

    @property
    def total(self) -> float:
        """The number of rows."""
        return self.tp + self.fp + self.fn + self.tn

    @property
    def accuracy(self) -> float:
        """The proportion of all predictions that are right."""
        if self.total == 0:
            return undefined("Accuracy is 0/0: there are no rows.")
        return (self.tp + self.tn) / self.total

    @property
    def precision(self) -> float:
        """The proportion of the predicted positives that are positive."""
        if self.tp + self.fp == 0:
            return undefined("Precision is 0/0: nothing was predicted positive.")
        return self.tp / (self.tp + self.fp)

    @property
    def recall(self) -> float:
        """The proportion of the positives that are predicted positive."""
        if self.tp + self.fn == 0:
            return undefined("Recall is 0/0: no row is truly positive.")
        return self.tp / (self.tp + self.fn)

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall: 2 TP / (2 TP + FN + FP)."""
        return self.fbeta(1)

    def fbeta(self, beta: float) -> float:
        """The harmonic mean in which recall has beta² times the weight of precision."""
        weight = as_real(beta, "beta", low=0) ** 2
        hits = (1 + weight) * self.tp
        misses = weight * self.fn + self.fp
        if hits + misses == 0:
            return undefined("The F-score is 0/0: no positive was predicted or missed.")
        return hits / (hits + misses)

    @property
    def mcc(self) -> float:
        """Matthews' correlation of prediction and truth, from −1 to 1."""
        unit = 2.0 ** math.frexp(self.total)[1]  # keeps a product of four in range
        tp, fp, fn, tn = (n / unit for n in (self.tp, self.fp, self.fn, self.tn))
        if (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn) == 0:
            return undefined("MCC is 0/0: the truth or the prediction never varies.")
        return correlation(tp, fp, fn, tn)


def correlation(tp: Any, fp: Any, fn: Any, tn: Any) -> Any:
    """Matthews' correlation of four counts, or of four arrays of them."""
    return (tp * tn - fp * fn) / ((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) ** 0.5


def _check_counts(counts: ConfusionCounts) -> None:
    """Refuse negative counts, and store Python numbers, whose integers never wrap."""
    for name, value in vars(counts).items():
        if type(value) not in (int, float):
            as_real(value, name, low=0)
            value = value.item() if hasattr(value, "item") else value
            object.__setattr__(counts, name, value)
        if not 0 <= value < math.inf:
            raise invalid(
                "{name} is {value!r}; pass a count, 0 or more.", name=name, value=value
            )


def confusion_counts(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
) -> ConfusionCounts:
    """Sort the rows into TP, FP, FN and TN.

    The second letter is the prediction, and the first says whether it was right.
    Labels other than 0/1, ±1 and booleans need ``pos_label``. Both inputs are (n,).

    >>> confusion_counts([1, 1, 1, 0, 0], [1, 0, 0, 1, 0])
    ConfusionCounts(tp=1, fp=1, fn=2, tn=1)
    """
    return count_outcomes(*binary_rows(y_true, y_pred, pos_label, sample_weight))


def count_outcomes(
    actual: Booleans, predicted: Booleans, weights: Weights
) -> ConfusionCounts:
    """The four counts, from booleans that are True for the positive class."""
    return ConfusionCounts(
        tp=count(predicted & actual, weights),
        fp=count(predicted & ~actual, weights),
        fn=count(~predicted & actual, weights),
        tn=count(~predicted & ~actual, weights),
    )
