"""Scores of predicted probabilities."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from mlnotes._checks import (
    Array,
    Label,
    as_array,
    as_count,
    as_floats,
    as_numbers,
    as_probabilities,
    as_vector,
    one_of,
    weighted_rows,
)
from mlnotes._labels import label_positions, positive_label
from mlnotes._notices import invalid, listed
from mlnotes.metrics._rows import (
    as_chosen_labels,
    classes_in,
    float_type,
    mean,
    one_column,
    scored_rows,
)


def log_loss(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    *,
    normalize: bool = True,
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The mean of −ln P(the true class); with ``normalize=False``, the sum.

    ``y_proba`` is (n, classes), with columns in the order of ``labels``, by default the
    sorted classes. Or it is P(positive), shape (n,): the positive class is
    ``pos_label``, or else the second of two sorted ``labels``. Unlike scikit-learn's,
    this does not clip: a certain, wrong prediction costs ``inf``.

    >>> round(log_loss([1, -1], [0.8, 0.3]), 6)
    0.289909
    """
    one_of(normalize, "normalize", (True, False))
    proba = as_array(y_proba, "y_proba")
    with np.errstate(divide="ignore"):
        if proba.ndim == 2 and proba.shape[1] > 1:
            given, weights = _given_to_truth(y_true, proba, labels, sample_weight)
            logs = np.log(given)
        else:
            if labels is not None:
                pos_label = _positive_among(labels, y_true, pos_label)
            proba = as_probabilities(proba, "y_proba")
            actual, p, weights = scored_rows(
                y_true, pos_label, sample_weight, y_proba=proba
            )
            # log1p keeps the digits of a tiny p, which 1 - p would round away.
            logs = np.where(actual, np.log(p), np.log1p(-p))
    if normalize:
        return 0.0 - mean(logs, weights)
    return 0.0 - float(logs.sum() if weights is None else weights @ logs)


def _positive_among(
    labels: ArrayLike, y_true: ArrayLike, pos_label: Label | None
) -> Label:
    """Which of two ``labels`` a single column of probabilities is for."""
    truth = as_vector(y_true, "y_true")
    pair, classes = as_chosen_labels(labels, truth), classes_in(truth, "y_true")
    if len(pair) != 2 or not set(classes) <= set(pair):
        raise invalid(
            "labels is {labels}, and y_true holds {classes}; with one column of "
            "y_proba, pass the two classes as labels.",
            labels=listed(pair),
            classes=listed(classes),
        )
    if pos_label is None and pair != sorted(pair):  # scikit-learn would sort them
        raise invalid(
            "labels is {labels}, so y_proba could be for either class; name its class "
            "with pos_label.",
            labels=listed(pair),
        )
    return positive_label(pair, pair[1] if pos_label is None else pos_label)


def _given_to_truth(
    y_true: ArrayLike,
    proba: Array,
    labels: ArrayLike | None,
    sample_weight: ArrayLike | None,
) -> tuple[Array, Array | None]:
    """The probability that each row of a matrix gives its true class; the weights."""
    tolerance = 1e-2 if proba.dtype == np.float16 else 1e-5
    proba = as_floats(proba, "y_proba")
    if proba.min() < 0 or np.abs(proba @ np.ones(proba.shape[1]) - 1).max() > tolerance:
        raise invalid(
            "y_proba has a row that is negative or does not sum to 1; pass one "
            "probability for each class."
        )
    truth = as_vector(y_true, "y_true")
    classes = classes_in(truth, "y_true")
    if labels is not None:
        columns = as_chosen_labels(labels, truth)
    elif proba.shape[1] == 2 and classes in ([-1], [0], [1]):
        columns = [0 if classes == [0] else -1, positive_label(classes, None)]
    else:
        columns = classes
    truth, proba, weights = weighted_rows(sample_weight, y_true=truth, y_proba=proba)
    if weights is not None:
        classes = classes_in(truth, "y_true")
    if len(columns) != proba.shape[1] or not set(classes) <= set(columns):
        raise invalid(
            "y_proba has {count} columns, and y_true the classes {classes}; pass "
            "labels, with the class of each column.",
            count=proba.shape[1],
            classes=listed(classes),
        )
    column_of = np.array([columns.index(label) for label in classes])
    column = column_of[label_positions(truth, np.array(classes))]
    return proba[np.arange(len(truth)), column], weights


def log_loss_from_logits(
    y_true: ArrayLike,
    logits: ArrayLike,
    *,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The log loss of P(positive) = σ(z), as the mean of ln(1 + exp(−yz)), y = ±1.

    The logits z are (n,). It stays exact where σ(z) would round to 0 or 1.

    >>> log_loss_from_logits([0], [800])
    800.0
    """
    z = as_numbers(one_column(logits, "logits"), "logits", allow_inf=True)
    actual, z, weights = scored_rows(y_true, pos_label, sample_weight, logits=z)
    return mean(np.logaddexp(0, np.where(actual, -z, z)), weights)


def calibration_curve(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    pos_label: Label | None = None,
    n_bins: int = 5,
    strategy: str = "uniform",
    sample_weight: ArrayLike | None = None,
) -> tuple[Array, Array]:
    """In each bin of P(positive): the proportion of positives, and the mean of P.

    The two agree for a calibrated model. ``"uniform"`` bins are equally wide, and
    ``"quantile"`` bins about equally full. A bin includes its upper edge, and empty
    bins are left out.

    >>> observed, predicted = calibration_curve([0, 1, 1], [0.2, 0.4, 0.9], n_bins=2)
    >>> observed.tolist(), predicted.round(2).tolist()
    ([0.5, 1.0], [0.3, 0.9])
    """
    one_of(strategy, "strategy", ("uniform", "quantile"))
    given = one_column(y_prob, "y_prob")
    p = as_probabilities(given, "y_prob")
    actual, p, weights = scored_rows(y_true, pos_label, sample_weight, y_prob=p)
    n_bins = as_count(n_bins, "n_bins", high=10**6)
    if strategy == "quantile":
        if weights is not None:
            raise invalid("Quantile bins take no sample_weight; use uniform bins.")
        edges = np.quantile(p, _even_edges(n_bins, float))
    else:  # a float32 0.2 lies on the edge 0.2, and not just beyond it
        edges = _even_edges(n_bins, float_type(given))
    bins = edges.searchsorted(p)
    sizes = np.bincount(bins, weights)
    positives = np.bincount(bins, actual if weights is None else weights * actual)
    expected = np.bincount(bins, p if weights is None else weights * p)
    if len(filled := sizes.nonzero()[0]) < len(sizes):
        sizes, positives, expected = sizes[filled], positives[filled], expected[filled]
    sizes = sizes.astype(float)
    return positives / sizes, expected / sizes


@lru_cache(maxsize=1)
def _even_edges(bins: int, dtype: DTypeLike) -> Array:
    return (np.arange(1.0, bins) / bins).astype(dtype)
