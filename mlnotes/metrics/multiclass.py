"""Counts for any number of classes."""

import numpy as np
from numpy.typing import ArrayLike

from mlnotes._checks import Array, Label, one_of
from mlnotes._labels import label_positions
from mlnotes._notices import invalid, listed, undefined
from mlnotes._numerics.codes import cross_table
from mlnotes.metrics._rows import as_chosen_labels, label_pairs
from mlnotes.metrics.counts import ConfusionCounts

MAX_CLASSES = 10_000
_FEW_CLASSES = 100
_SUMMED_AXIS = {"true": 1, "pred": 0, "all": None}


def _numbered_rows(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    labels: ArrayLike | None,
    sample_weight: ArrayLike | None,
) -> tuple[Array, Array, Array | None, int, dict[Label, int]]:
    """The rows as class numbers, their weights, the number of classes, and the
    number of each class that was asked for."""
    truth, guess, weights, classes = label_pairs(y_true, y_pred, sample_weight, labels)
    if truth.dtype.kind != "U" and len(classes) > max(1000, len(truth) / 2):
        raise invalid(
            "y_true and y_pred hold {count} different numbers in {rows} rows, so they "
            "look like quantities; use mean_squared_error, or, if these are classes, "
            "pass them as strings.",
            count=len(classes),
            rows=len(truth),
        )
    chosen = classes
    if labels is not None:
        chosen = as_chosen_labels(labels, truth)
        if set(chosen).isdisjoint(classes):
            raise invalid(
                "None of labels occurs in y_true or y_pred; choose among {classes}.",
                classes=listed(classes),
            )
        classes = sorted({*classes, *chosen})
    number = {label: position for position, label in enumerate(classes)}
    ordered = np.array(classes)
    truth, guess = label_positions(truth, ordered), label_positions(guess, ordered)
    return truth, guess, weights, len(classes), {c: number[c] for c in chosen}


def confusion_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    normalize: str | None = None,
) -> Array:
    """Entry (i, j) counts the rows of true class i that were predicted as class j.

    The classes are sorted, so 0/1 labels give [[TN, FP], [FN, TP]]; ``labels`` picks
    and orders them. The limit is 10,000 classes. ``normalize`` divides by the total of
    each true class (``"true"``), of each predicted class (``"pred"``), or of ``"all"``.

    >>> confusion_matrix([1, 1, 1, 0, 0], [1, 0, 0, 1, 0]).tolist()
    [[1, 1], [2, 1]]
    """
    one_of(normalize, "normalize", (None, *_SUMMED_AXIS))
    truth, guess, weights, k, chosen = _numbered_rows(
        y_true, y_pred, labels, sample_weight
    )
    if len(chosen) > MAX_CLASSES:
        raise invalid(
            "The labels hold {count} classes, and a confusion matrix takes {limit}; "
            "use counts_by_class, or mean_squared_error if these are quantities.",
            count=len(chosen),
            limit=MAX_CLASSES,
        )
    if labels is not None:  # the classes that were not chosen share one last place
        place = np.full(k, len(chosen))
        place[list(chosen.values())] = np.arange(len(chosen))
        truth, guess, k = place[truth], place[guess], len(chosen) + 1
    matrix = cross_table(truth, guess, weights, k, k)[: len(chosen), : len(chosen)]
    return matrix if normalize is None else _normalized(matrix, normalize)


def _normalized(matrix: Array, normalize: str) -> Array:
    totals = matrix.sum(axis=_SUMMED_AXIS[normalize], keepdims=True)
    if not totals.all():
        nan = undefined("Part of the confusion matrix is 0/0: a class has no rows.")
        totals = np.where(totals > 0, totals, nan)
    return matrix / totals


def counts_by_class(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
) -> dict[Label, ConfusionCounts]:
    """The four counts of each class in turn, with all the others as negative.

    >>> counts_by_class(["a", "b", "c"], ["a", "c", "c"])["c"]
    ConfusionCounts(tp=1, fp=1, fn=0, tn=1)
    """
    truth, guess, weights, k, chosen = _numbered_rows(
        y_true, y_pred, labels, sample_weight
    )
    if k <= _FEW_CLASSES:
        matrix = cross_table(truth, guess, weights, k, k)
        wrong = matrix - np.diag(matrix.diagonal())
        cells = matrix.diagonal(), wrong.sum(axis=0), wrong.sum(axis=1)
    else:  # the matrix would be mostly zeros
        wrong = truth != guess
        hits, misses = cross_table(truth, wrong, weights, k, 2).T
        cells = hits, cross_table(guess, wrong, weights, k, 2)[:, 1], misses
    tp, fp, fn = (cell.tolist() for cell in cells)
    total = sum(tp) + sum(fn)
    return {
        # Rounding in sums of weights must not leave TN below 0.
        c: ConfusionCounts(tp[i], fp[i], fn[i], max(total - tp[i] - fn[i] - fp[i], 0))
        for c, i in chosen.items()
    }
