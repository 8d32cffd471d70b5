"""What a user passes as a model's output: scores, or else predicted labels."""

import numpy as np
from numpy.typing import ArrayLike

from mlnotes._checks import Array, Label, as_vector
from mlnotes._notices import invalid
from mlnotes.metrics._rows import (
    binary_rows,
    classes_in,
    label_rows,
    one_column,
    scored_class,
)
from mlnotes.metrics.sweep import ThresholdSweep, threshold_sweep


def mistakes(y_true: ArrayLike, y_pred: ArrayLike, name: str) -> Array:
    """Which rows get the wrong label. ``name`` is the caller's name for ``y_pred``."""
    truth, guess = label_rows(y_true, y_pred, name)
    return truth != guess


def read_predictions(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Label | None, maybe_labels: bool
) -> tuple[ThresholdSweep, Label, bool]:
    """The sweep, the positive class, and whether labels were turned into 0/1 scores."""
    truth, scores = as_vector(y_true, "y_true"), one_column(y_score, "y_score")
    classes = classes_in(truth, "y_true")
    positive = scored_class(classes, pos_label)
    accepted = None
    if scores.dtype.kind == truth.dtype.kind == "U":
        accepted = np.asarray(binary_rows(truth, scores, positive, None)[1])
    elif maybe_labels and scores.dtype.kind != "U":
        accepted = _accepted_by_labels(scores, classes, positive)
    scores = scores if accepted is None else accepted
    sweep = threshold_sweep(truth, scores, pos_label=positive)
    return sweep, positive, accepted is not None


def _accepted_by_labels(
    values: Array, classes: list[Label], positive: Label
) -> Array | None:
    """Which rows are predicted positive, or None if these numbers are not labels."""

    def all_among(labels: list[Label]) -> bool:
        return bool(np.logical_or.reduce([values == x for x in labels]).all())

    if all_among([0, 1]) and positive == 0:
        raise invalid(
            "y_score holds only 0 and 1, and pos_label is {label!r}, so a 1 could "
            "stand for either class; pass threshold=0.5, with y_pred == {label!r} or "
            "model.probability_of({label!r}, X) as y_score.",
            label=positive,
        )
    if not isinstance(positive, str) and all_among([*classes, positive]):
        return values == positive
    return values == 1 if all_among([0, 1]) or all_among([-1, 1]) else None
