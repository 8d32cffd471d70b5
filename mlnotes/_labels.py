"""Checked labels as classes: which there are, and which one each row is in."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Hashable
from typing import Any

import numpy as np

from mlnotes._checks import Array, Label, as_array
from mlnotes._notices import invalid, listed
from mlnotes._numerics.bits import MANY_ROWS, Booleans, first_other, which_of_two
from mlnotes._numerics.codes import Coded, coded_numbers, coded_objects, coded_texts

_SMALL = 4096  # labels below this index a table, which is faster than sorting them
_ONE = np.array(1)  # NumPy takes longer to convert a plain 1 than to compare with it
_ZERO_ONE = np.array([0, 1])
_ZERO_ONE.flags.writeable = False
MAX_CLASSES = 1000
_ANSWERS = {
    **dict.fromkeys(["yes", "y", "true", "1", "是"], "yes"),
    **dict.fromkeys(["no", "n", "false", "0", "否"], "no"),
}


def distinct_labels(labels: Array) -> Array:
    """The sorted classes: ``np.unique``, without its sort in the usual cases."""
    if labels.dtype.kind in "biu":
        low, high = int(np.minimum.reduce(labels)), int(np.maximum.reduce(labels))
        if high - low <= 1:
            return np.array([low, high][: high - low + 1], labels.dtype)
        if low >= 0 and high < _SMALL:
            sample = labels[:: 1 + len(labels) // MANY_ROWS]
            counts = np.bincount(sample.astype(np.intp, copy=False))
            if len(sample) < len(labels) and np.count_nonzero(counts) <= high - low:
                counts = np.bincount(labels.astype(np.intp, copy=False))
            return counts.nonzero()[0].astype(labels.dtype)
    found = two_values(labels)
    return found[0] if found else np.unique(labels)


def two_values(x: Array) -> tuple[Array, Booleans] | None:
    """The one or two values in order, and where the last is; None if there are more."""
    kind = x.dtype.kind
    if kind in "biu" and len(x) <= MANY_ROWS:  # most likely 0 and 1
        is_one = x if kind == "b" else x == _ONE
        if 0 < np.count_nonzero(is_one) == np.count_nonzero(x) < len(x):
            return _ZERO_ONE.astype(x.dtype, copy=False), is_one
    if len(x) > MANY_ROWS and (row := first_other(x)):
        pair = np.sort(x.take((0, row)))
        is_last = which_of_two(x, pair)
        return None if is_last is None else (pair, is_last)
    like_first = x == x[0, ...]  # an array, which needs no converting
    other = int(like_first.argmin())
    if like_first[other]:
        return x[:1].copy(), like_first
    like_other = x == x[other, ...]
    if np.count_nonzero(like_first) + np.count_nonzero(like_other) < len(x):
        return None
    if x.item(0) < x.item(other):
        return x.take((0, other)), like_other
    return x.take((other, 0)), like_first


def _is_long(labels: Any) -> bool:
    shape = (len(labels),) if type(labels) is list else getattr(labels, "shape", ())
    masked = hasattr(labels, "recordmask")
    return len(shape) == 1 and len(labels) > MANY_ROWS and not masked


def many_python_strings(labels: Any) -> bool:
    """Whether this is a long column whose every letter NumPy would have to copy."""
    return _is_long(labels) and type(getattr(labels, "array", labels)[0]) is str


def coded_labels(labels: Any, name: str) -> Coded | None:
    """A long column of few classes as codes, which spare us sorting its rows.

    It gives None for anything else, and leaves it to the usual checks to say why.
    """
    if not _is_long(labels):
        return None
    if many_python_strings(labels):
        found = _coded_objects(getattr(labels, "array", labels))
        return found if found and {*map(type, found.values)} == {str} else None
    array = as_array(labels, name)
    if array.ndim > 1:
        return None
    return coded_texts(array) if array.dtype.kind == "U" else coded_numbers(array)


def _coded_objects(column: Any) -> Coded | None:
    if not hasattr(column, "categories"):
        return coded_objects(column if type(column) is list else np.asarray(column))
    found = coded_numbers(column.codes)
    if found is None or found.values[0] < 0:  # pandas' code for a gap is −1
        return None
    return Coded(found.codes, np.asarray(column.categories, object)[found.values])


def label_positions(labels: Array, classes: Array) -> Array:
    """Each row's position among sorted classes that include every label."""
    if classes.dtype.kind in "biu" and classes[0] >= 0 and classes[-1] < _SMALL:
        numbers = labels.astype(np.intp, copy=False)
        if classes[-1] == len(classes) - 1:  # 0, 1, 2, ... are their own positions
            return numbers
        return np.searchsorted(classes, np.arange(int(classes[-1]) + 1))[numbers]
    if len(classes) == 2:
        return (labels == classes[1]).astype(np.intp)
    return np.searchsorted(classes, labels)


def encode_labels(labels: Array) -> tuple[Array, Array]:
    """The sorted classes, and each row's position among them, in new arrays."""
    classes = distinct_labels(labels)
    if classes.dtype.kind == "U":
        one_spelling_each(classes.tolist())
    positions = label_positions(labels, classes)
    return classes, positions.copy() if positions is labels else positions


def encode_classes(labels: Array, name: str = "y") -> tuple[Array, Array]:
    """``encode_labels`` for a classifier, whose work grows with the classes."""
    classes, positions = encode_labels(labels)
    if len(classes) > MAX_CLASSES:
        raise invalid(
            "{name} holds {count} different values, and the limit is {limit} classes; "
            "if it is a quantity, use a regression such as fit_linear, or group its "
            "values into a few classes.",
            name=name,
            count=len(classes),
            limit=MAX_CLASSES,
        )
    if classes.dtype.kind != "U" and len(classes) > max(30, len(labels) / 2):
        raise invalid(
            "{name} holds {count} different numbers in {rows} rows, so it looks like a "
            "quantity; use a regression such as fit_linear, or, if these are classes, "
            "pass them as strings.",
            name=name,
            count=len(classes),
            rows=len(labels),
        )
    return classes, positions


def plain_text(text: str) -> str:
    """A text without its differences of case, width and spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def encode_several_classes(y: Array) -> tuple[Array, Array]:
    """``encode_classes`` for a learner that has no answer for a single class."""
    classes, codes = encode_classes(y)
    if len(classes) < 2:
        raise invalid(
            "y holds only the class {label!r}; pass rows of at least two classes, "
            "with positive weight.",
            label=classes[0].item(),
        )
    return classes, codes


def one_spelling_each(classes: Collection[Label]) -> None:
    """Refuse classes that differ only in case, width or spaces, or as Y and yes do."""
    plain = {label: plain_text(label) for label in classes if isinstance(label, str)}
    meanings = list(plain.values())
    if _ANSWERS.keys() >= set(meanings):
        meanings = [_ANSWERS[text] for text in meanings]
    if len(set(meanings)) < len(meanings):
        spellings = Counter(meanings)
        raise invalid(
            "The labels {labels} spell a class in more than one way; give each class "
            "one spelling, and different classes clearly different names.",
            labels=listed(
                sorted(x for x, m in zip(plain, meanings) if spellings[m] > 1)
            ),
        )


def one_is_positive(classes: set[Label]) -> bool:
    """Whether these are 0/1, ±1 or booleans, which need no ``pos_label``."""
    return classes <= {0, 1} or classes <= {-1, 1}


def positive_label(classes: Collection[Label], pos_label: Label | None) -> Label:
    """Which of at most two classes is positive: 1 or True, or else ``pos_label``."""
    present = set(classes)
    if isinstance(next(iter(present)), str):
        one_spelling_each(present)
    if len(present) > 2:
        raise invalid(
            "The labels hold {count} classes, {classes}, and this needs two; give each "
            "class one spelling, or compare one class with the rest, as in y == label.",
            count=len(present),
            classes=listed(sorted(present)),
        )
    if pos_label is None:
        if one_is_positive(present):
            return 1
        raise invalid(
            "The labels are {classes}; say which is positive with pos_label.",
            classes=sorted(present),
        )
    if len(present) == 1 and isinstance(pos_label, str):
        one_spelling_each({*present, pos_label})  # "Yes" is not a class that is absent
    same_kind = isinstance(pos_label, str) == isinstance(next(iter(present)), str)
    may_be_absent = len(present) == 1 and same_kind
    if not isinstance(pos_label, Hashable) or not (
        may_be_absent or pos_label in present
    ):
        raise invalid(
            "pos_label is {pos_label!r}; choose one of the labels {classes}.",
            pos_label=pos_label,
            classes=sorted(present),
        )
    return pos_label
