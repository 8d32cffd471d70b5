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
    coded_labels,
    distinct_labels,
    many_python_strings,
    one_is_positive,
    one_spelling_each,
    positive_label,
    two_values,
)
from mlnotes._notices import invalid, listed
from mlnotes._numerics.bits import Bits, Booleans
from mlnotes._numerics.codes import cross_table
from mlnotes._numerics.loops import row_blocks

Weights: TypeAlias = Array | None

TELLING_ROWS = 10  # in fewer, classes can be absent from one side by chance
_FLOAT64 = np.dtype(np.float64)


def count(chosen: Booleans, weights: Array | None) -> float:
    """How many rows are chosen, as a Python int; or else their total weight."""
    if weights is None:
        return chosen.count() if type(chosen) is Bits else int(np.count_nonzero(chosen))
    ones = np.asarray(chosen).view(np.uint8)  # made floats a cached block at a time
    return sum((weights[rows] @ ones[rows]).item() for rows in row_blocks(len(ones), 2))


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


def _two_classes(labels: Array, name: str) -> tuple[list[Label], Booleans]:
    """``classes_in`` where two are expected, and which rows are in the last."""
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


def label_rows(y_true: ArrayLike, y_pred: ArrayLike, name: str) -> tuple[Array, Array]:
    """True and predicted labels, row by row. ``name`` stands for ``y_pred``."""
    truth, guess, _weights, rows = _aligned(y_true, y_pred, None, name)
    true, said = classes_in(truth, "y_true"), classes_in(guess, name)
    _all_classes(true, said, rows, None, name)
    return truth, guess


def label_pairs(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    sample_weight: ArrayLike | None,
    labels: ArrayLike | None = None,
) -> tuple[Array, Array, Weights, list[Label]]:
    """True labels, predicted labels, weights, and the classes found in either.

    Equal rows may come merged into one that weighs as much.
    """
    truth, guess, weights, rows = _merged(y_true, y_pred, sample_weight, "y_pred")
    true, said = classes_in(truth, "y_true"), classes_in(guess, "y_pred")
    named = None if labels is None else as_chosen_labels(labels, truth)
    return truth, guess, weights, _all_classes(true, said, rows, named, "y_pred")


def _aligned(
    y_true: ArrayLike, y_pred: ArrayLike, sample_weight: ArrayLike | None, name: str
) -> tuple[Array, Array, Weights, int]:
    """Both columns, their weights, and how many rows count."""
    truth, guess = as_vector(y_true, "y_true"), as_array(y_pred, name)
    if guess.ndim > 1 or guess.dtype.kind == "f" and truth.dtype.kind == "U":
        guess = _not_probabilities(guess, name)
    same_kind(truth, guess, name)
    truth, guess, weights = weighted_rows(sample_weight, y_true=truth, **{name: guess})
    return truth, guess, weights, len(truth)


def _merged(
    y_true: ArrayLike, y_pred: ArrayLike, sample_weight: ArrayLike | None, name: str
) -> tuple[Array, Array, Weights, int]:
    """``_aligned``, but long columns shrink to one row for each pair of labels."""
    true = coded_labels(y_true, "y_true")
    said = true and coded_labels(y_pred, name)
    if not (true and said):
        return _aligned(y_true, y_pred, sample_weight, name)
    first, second, weights, rows = _aligned(true.codes, said.codes, sample_weight, name)
    table = cross_table(first, second, weights, len(true.values), len(said.values))
    i, j = table.nonzero()
    truth, guess, _, _ = _aligned(true.values[i], said.values[j], None, name)
    return truth, guess, table[i, j], rows


def _all_classes(
    true: list[Label],
    said: list[Label],
    rows: int,
    named: list[Label] | None,
    name: str,
) -> list[Label]:
    """The classes of both sides, which must spell them alike unless all are named."""
    classes = true if true == said else sorted({*true, *said})
    if isinstance(classes[0], str):
        one_spelling_each(classes)
    if true != said and not set(classes) <= set(named or ()):
        _same_spelling(true, said, rows, name)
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
    """Which rows are positive, which are predicted positive, and their weights.

    Rows of Python's strings may come merged, as from ``label_pairs``.
    """
    boxed = many_python_strings(y_true) or many_python_strings(y_pred)
    read = _merged if boxed else _aligned
    truth, guess, weights, rows = read(y_true, y_pred, sample_weight, "y_pred")
    true, said = _two_classes(truth, "y_true"), _two_classes(guess, "y_pred")
    classes = _all_classes(true[0], said[0], rows, None, "y_pred")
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
