"""Every metric, on every kind of label."""

import calendar
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import scors
from sklearn import calibration
from sklearn import metrics as sk

from benchmarks.measure import Case
from mlnotes import costs, metrics

RANKINGS = (
    "roc_auc_score",
    "roc_curve",
    "precision_recall_curve",
    "average_precision_score",
)


def _rows(n: int) -> tuple[np.ndarray, ...]:
    """Truth, a prediction, a probability and a weight for each of n rows."""
    rng = np.random.default_rng(n)
    score = rng.beta(2, 3, n)
    return rng.random(n) < score, score > 0.5, score, rng.uniform(0.5, 2, n)


def _pair(name: str, note: str, *data, **options) -> Case:
    theirs = getattr(sk, name, None) or getattr(calibration, name)
    return Case(
        f"{name}, {note}",
        partial(getattr(metrics, name), *data, **options),
        partial(theirs, *data, **options),
    )


def every_metric(n: int) -> Iterator[Case]:
    """Integer labels and float scores, in arrays."""
    truth, guess, score, weight = _rows(n)
    truth, guess = truth.astype(int), guess.astype(int)
    ten_truth, ten_guess = (10 * score).astype(int), (5 * weight - 2).astype(int)

    for name in ("accuracy_score", "precision_score", "recall_score", "f1_score"):
        yield _pair(name, "binary", truth, guess)
    yield _pair("fbeta_score", "binary", truth, guess, beta=2)
    yield _pair("matthews_corrcoef", "binary", truth, guess)
    yield _pair("confusion_matrix", "10 classes", ten_truth, ten_guess)
    yield _pair(
        "f1_score",
        "macro, 10 classes",
        ten_truth,
        ten_guess,
        average="macro",
    )
    for name in RANKINGS:
        yield _pair(name, "untied", truth, score)
    yield _pair("log_loss", "binary", truth, score)
    yield _pair("calibration_curve", "5 bins", truth, score)
    for name in ("mean_squared_error", "mean_absolute_error", "r2_score"):
        yield _pair(name, "floats", score, weight)
    prices = costs.Costs(false_accept=5, false_reject=1)
    yield Case("best_threshold", partial(costs.best_threshold, truth, score, prices))


def _other_forms(n: int) -> Iterator[Case]:
    """Other spellings of labels, tied scores, and weights."""
    truth, guess, score, weight = _rows(n)
    yield _pair("f1_score", "booleans", truth, guess)
    yield _pair("f1_score", "±1", 2 * truth - 1, 2 * guess - 1)
    yield _pair("f1_score", "0.0/1.0", truth * 1.0, guess * 1.0)
    for note, words in [("是/否", ["否", "是"]), ("words", ["benign", "malignant"])]:
        meant, said = np.take(words, truth * 1), np.take(words, guess * 1)
        yield _pair("f1_score", note, meant, said, pos_label=words[1])
    yield _pair("confusion_matrix", "words", meant, said)
    yield _pair("f1_score", "weighted", truth * 1, guess * 1, sample_weight=weight)
    yield _pair("roc_auc_score", "±1", 2 * truth - 1, score)
    yield _pair("roc_auc_score", "tied", truth * 1, score.round(2))
    yield _pair("roc_auc_score", "weighted", truth, score, sample_weight=weight)
    yield _pair("mean_squared_error", "weighted", score, weight, sample_weight=weight)


def label_types(n: int) -> Iterator[Case]:
    """The other ways to store two classes, and the least that any F1 could cost."""
    truth, guess, _, _ = _rows(n)
    for name in ("precision_score", "recall_score"):
        yield _pair(name, "0.0/1.0", truth * 1.0, guess * 1.0)
    for dtype in ("float32", "int8"):
        yield _pair("f1_score", dtype, truth.astype(dtype), guess.astype(dtype))
    words = np.array(["benign", "malignant"], object)
    for dtype in ("str", "category"):
        columns = (pd.Series(words[y * 1], dtype=dtype) for y in (truth, guess))
        yield _pair("f1_score", f"pandas {dtype}", *columns, pos_label=words[1])
    truth, guess = truth * 1.0, guess * 1.0
    yield Case(
        "only reading both arrays, 0.0/1.0 against the rival's F1",
        lambda: (truth.max(), guess.max()),
        partial(sk.f1_score, truth, guess),
        as_good=lambda largest, _f1: largest == (1, 1),
    )


def many_classes(n: int) -> Iterator[Case]:
    """The other ways to store ten classes."""
    _, _, score, weight = _rows(n)
    rows = (10 * score).astype(int), (5 * weight - 2).astype(int)
    words = np.array(calendar.month_name[1:11])
    forms = {
        "int8": [y.astype(np.int8) for y in rows],
        "floats": [y * 1.0 for y in rows],
        "words": [words[y] for y in rows],
        "pandas str": [pd.Series(words.astype(object)[y], dtype="str") for y in rows],
        "pandas category": [pd.Series(words[y], dtype="category") for y in rows],
    }
    for form, columns in forms.items():
        case = _pair("f1_score", form, *columns, average="macro")
        yield replace(case, name=f"f1_score of 10 classes, {form}")


def arrays(n: int) -> Iterator[Case]:
    yield from every_metric(n)
    yield from _other_forms(n)


def lists(n: int) -> Iterator[Case]:
    truth, guess, score, weight = _rows(n)
    words = np.array(["否", "是"])
    said, meant = words[guess * 1], words[truth * 1]
    numbers = (truth * 1).tolist()
    yield _pair("f1_score", "integers", numbers, (guess * 1).tolist())
    yield _pair("accuracy_score", "strings", meant.tolist(), said.tolist())
    yield _pair("roc_auc_score", "floats", numbers, score.tolist())
    yield _pair("mean_squared_error", "floats", score.tolist(), weight.tolist())


def other_rivals(n: int) -> Iterator[Case]:
    truth, _, score, _ = _rows(n)
    yield Case(
        "roc_auc_score, against scors",
        partial(metrics.roc_auc_score, truth, score),
        partial(scors.roc_auc, truth, score),
    )
    ours, numpy = (
        partial(subprocess.check_call, [sys.executable, "-c", f"import {module}"])
        for module in ("mlnotes.metrics", "numpy")
    )
    yield Case("importing mlnotes.metrics, against NumPy", ours, numpy)
