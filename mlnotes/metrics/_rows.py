"""How the metrics read their rows: labels, scores and weights, checked and aligned."""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from mlnotes._checks import (
    Array,
    Label,
    as_array,
    as_floats,
    as_labels,
    as_vector,
    weighted_rows,
)
from mlnotes._labels import (
    coded_strings,
    distinct_labels,
    one_is_positive,
    one_spelling_each,
    positive_label,
    two_values,
)
from mlnotes._notices import invalid, listed
from mlnotes._numerics.bits import Bits, Booleans
from mlnotes._numerics.loops import row_blocks

Weights: TypeAlias = Array | None

TELLING_ROWS = 10  # in fewer, classes can be absent from one side by chance
_FLOAT64 = np.dtype(np.float64)


def count(chosen: Booleans, weights: Array | None) -> float:
    """How many rows are chosen, as a Python int; or else their total weight."""
    if weights is None:
        return chosen.count() if type(chosen) is Bits else int(np.count_nonzero(chosen))
    ones = np.asarray(chosen).view(np.uint8)  # made floats a cached block at a time
    return float(sum(weights[rows] @ ones[rows] for rows in row_blocks(len(ones), 2)))


def mean(values: Array, weights: Array | None) -> float:
    """The mean, weighted if there are weights."""
    if weights is None:
        return float(values.sum()) / len(values)
    return float(weights @ values) / float(weights.sum())


def classes_in(labels: Array, name: str) -> list[Label]:
    """The sorted classes. To check these few values is to check every row."""
    return _checked_classes(distinct_labels(labels), labels, name)


def _checked_classes(classes: Array, labels: Array, name: str) -> list[Label]:
    values = classes.tolist()
    if classes.dtype.kind == "f" and not all(x.is_integer() for x in values):
        as_labels(labels, name)  # says what is wrong, and in which row
    return values


def _two_classes(
    labels: Array, name: str, strings: list[str] | None = None
) -> tuple[list[Label], Booleans]:
    """``classes_in`` where two are expected, and which rows are in the last.

    With ``strings``, the labels are codes for those.
    """
    if strings:
        codes, in_last = _two_classes(labels, name)
        return [strings[int(code)] for code in codes], in_last
    if found := two_values(labels):
        return _checked_classes(found[0], labels, name), found[1]
    classes = classes_in(labels, name)
    return classes, labels == classes[-1]


def _in_class(label: Label, classes: list[Label], in_last: Booleans) -> Booleans:
    """Which rows have the label, from what ``_two_classes`` found."""
    if label not in classes:
        return in_last & ~in_last
    return in_last if label == classes[-1] else ~in_last


def same_kind(y_true: Array, other: Array, name: str) -> None:
    """Refuse strings against numbers: "1" would never equal 1."""
    if (y_true.dtype.kind == "U") != (other.dtype.kind == "U"):
        raise invalid(
            "One of y_true and {name} holds strings and the other numbers; "
            "spell the labels the same way in both.",
            name=name,
        )


def label_rows(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    sample_weight: ArrayLike | None,
    labels: ArrayLike | None = None,
    name: str = "y_pred",
) -> tuple[Array, Array, Weights, list[Label]]:
    """True labels, predicted labels, weights, and the classes found in either."""
    truth, guess, weights = _aligned(y_true, y_pred, sample_weight, name)
    true, said = classes_in(truth, "y_true"), classes_in(guess, name)
    return truth, guess, weights, _all_classes(true, said, truth, labels, name)


def _aligned(
    y_true: ArrayLike, y_pred: ArrayLike, sample_weight: ArrayLike | None, name: str
) -> tuple[Array, Array, Weights]:
    truth, guess = as_vector(y_true, "y_true"), as_array(y_pred, name)
    if guess.ndim > 1 or guess.dtype.kind == "f" and truth.dtype.kind == "U":
        guess = _not_probabilities(guess, name)
    same_kind(truth, guess, name)
    return weighted_rows(sample_weight, y_true=truth, **{name: guess})


def _all_classes(
    true: list[Label],
    said: list[Label],
    truth: Array,
    labels: ArrayLike | None,
    name: str,
) -> list[Label]:
    """The classes of both sides, which must spell them alike."""
    classes = true if true == said else sorted({*true, *said})
    if isinstance(classes[0], str):
        one_spelling_each(classes)
    if true != said and (
        labels is None or not set(classes) <= set(as_chosen_labels(labels, truth))
    ):
        _same_spelling(true, said, len(truth), name)
    return classes


def _not_probabilities(guess: Array, name: str) -> Array:
    if guess.dtype.kind == "f" and ((guess > 0) & (guess < 1)).any():
        raise invalid(
            "{name} holds fractions, so these are scores and not class labels; pass "
            "model.predict(X).",
            name=name,
        )
    return as_vector(guess, name)


def _same_spelling(true: list[Label], said: list[Label], rows: int, name: str) -> None:
    """Refuse ±1 against 0/1, classes from 1 against classes from 0, and the like."""
    signs = {*true, *said} == {-1, 0, 1} and not any(
        -1 in side and 0 in side for side in (true, said)
    )
    k = len(true)
    telling = rows >= TELLING_ROWS and 1 < k == len(said)
    numberings = [*range(k)], [*range(1, k + 1)]
    if signs or telling and true in numberings and said in numberings:
        raise invalid(
            "y_true holds {true} and {name} holds {said}, which look like two "
            "spellings of the same classes; use the same labels in both. If these "
            "numbers really are different classes, pass them as strings.",
            true=listed(true),
            name=name,
            said=listed(said),
        )
    if telling and set(true).isdisjoint(said):
        raise invalid(
            "y_true holds {true} and {name} holds {said}, with no class in common; use "
            "the same labels in both.",
            true=listed(true),
            name=name,
            said=listed(said),
        )


def binary_rows(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    pos_label: Label | None,
    sample_weight: ArrayLike | None,
) -> tuple[Booleans, Booleans, Weights]:
    """Which rows are positive, which are predicted positive, and their weights."""
    true_names = said_names = None
    if (first := coded_strings(y_true)) and (second := coded_strings(y_pred)):
        (y_true, true_names), (y_pred, said_names) = first, second
    truth, guess, weights = _aligned(y_true, y_pred, sample_weight, "y_pred")
    true = _two_classes(truth, "y_true", true_names)
    said = _two_classes(guess, "y_pred", said_names)
    classes = _all_classes(true[0], said[0], truth, None, "y_pred")
    if len(classes) > 2:
        raise invalid(
            "y_true and y_pred hold {count} classes ({first}, {second}, {third}, ...), "
            "and this needs two. Spell the labels the same way in both; for more "
            "classes pass average='macro' to a score, or compare one class with the "
            "rest, as in y == label.",
            count=len(classes),
            first=classes[0],
            second=classes[1],
            third=classes[2],
        )
    positive = positive_label(classes, pos_label)
    return _in_class(positive, *true), _in_class(positive, *said), weights


def scored_rows(
    y_true: ArrayLike,
    pos_label: Label | None,
    sample_weight: ArrayLike | None,
    **scores: Array,
) -> tuple[Array, Array, Array | None]:
    """Which rows are positive, their scores (one named column), and their weights."""
    truth = as_vector(y_true, "y_true")
    truth, values, weights = weighted_rows(sample_weight, y_true=truth, **scores)
    classes, in_last = _two_classes(truth, "y_true")
    positive = scored_class(classes, pos_label)
    return np.asarray(_in_class(positive, classes, in_last)), values, weights


def scored_class(classes: list[Label], pos_label: Label | None) -> Label:
    """The positive class, which must also be the one that the scores are for."""
    if pos_label is None and len(classes) <= 2:
        if one_is_positive(set(classes)):
            return 1
        one_spelling_each(classes)
        raise invalid(
            "The labels are {classes}; say which is positive, and pass the scores of "
            "that same class: pos_label={label!r} goes with "
            "model.probability_of({label!r}, X), or in scikit-learn "
            "model.predict_proba(X)[:, list(model.classes_).index({label!r})]. For a "
            "model without probabilities, such as an SVM, pass "
            "model.decision_function(X) with pos_label=model.classes[1].",
            classes=listed(classes),
            label=classes[0],
        )
    return positive_label(classes, pos_label)


def one_column(values: ArrayLike, name: str) -> Array:
    """One score a row, and not the whole of ``predict_proba``."""
    array = as_array(values, name)
    if array.ndim == 2 and array.shape[1] > 1:
        raise invalid(
            "{name} has shape {shape}; pass only the scores of the positive class, and "
            "name it: pos_label=label goes with model.probability_of(label, X), or in "
            "scikit-learn "
            "model.predict_proba(X)[:, list(model.classes_).index(label)].",
            name=name,
            shape=array.shape,
        )
    return array if array.ndim == 1 else as_vector(array, name)


def float_type(array: Array) -> np.dtype:
    """float64, unless the numbers are known only to a float32's precision, or less."""
    coarse = array.itemsize < 8 and array.dtype.kind == "f"
    return np.dtype(array.dtype.type) if coarse else _FLOAT64


def exact_numbers(array: Array, name: str) -> Array:
    """Finite numbers. Integers stay integers, since float64 would tie large ones."""
    return array if array.dtype.kind in "iu" else as_floats(array, name)


def as_scores(values: ArrayLike, name: str) -> Array:
    """One finite score a row, in the precision that it came in."""
    scores = one_column(values, name)
    if scores.dtype is _FLOAT64 and math.isfinite(np.vdot(scores, scores)):
        return scores  # the usual case, in which one product vouches for every score
    checked = exact_numbers(scores, name)
    return scores if float_type(scores).itemsize < 8 else checked


def as_chosen_labels(labels: ArrayLike, y_true: Array) -> list[Label]:
    """The ``labels`` argument: distinct classes, spelt as in ``y_true``."""
    array = as_labels(labels, "labels")
    same_kind(y_true, array, "labels")
    chosen = array.tolist()
    if len(set(chosen)) < len(chosen):
        raise invalid("labels names a class twice; list each class once.")
    return chosen
