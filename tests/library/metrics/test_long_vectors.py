"""Long vectors are read in blocks, as bits or as codes, with the same answers."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics as sk

from mlnotes import metrics
from mlnotes._numerics.loops import CACHED_ENTRIES

ROWS = 200_003  # which fill neither the last byte nor the last word
WORDS = np.array(["no", "yes"], object)
FORMS = {
    **{
        dtype: lambda y, dtype=dtype: y.astype(dtype)
        for dtype in ("bool", "uint8", "int64", "float16", "float64", "object")
    },
    "signed zeros": lambda y: np.where(y, 1, np.resize([0.0, -0.0], len(y))),
    "strings": lambda y: WORDS[y].astype(str),
    "string objects": lambda y: WORDS[y],
    "list": lambda y: WORDS[y].tolist(),
    "pandas strings": lambda y: pd.Series(WORDS[y], dtype="string"),
    "category": lambda y: pd.Series(WORDS[y], dtype="category"),
    "unused category": lambda y: pd.Categorical(WORDS[y], ["yes", "maybe", "no"]),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("share", [1e-4, 0.5])
def test_the_four_counts(form, share):
    truth, guess = (np.random.default_rng(0).random((2, ROWS)) < share).astype(int)
    tn, fp, fn, tp = np.bincount(2 * truth + guess, minlength=4)
    truth, guess = FORMS[form](truth), FORMS[form](guess)
    positive = "yes" if isinstance(truth[0], str) else 1
    counts = metrics.confusion_counts(truth, guess, pos_label=positive)
    assert counts == metrics.ConfusionCounts(tp, fp, fn, tn)


@pytest.mark.parametrize("rows", [9, ROWS])
@pytest.mark.parametrize(
    "form", ["float16", "float64", "list", "pandas strings", "category"]
)
def test_a_gap_is_reported_in_its_own_row(form, rows):
    truth, guess = (FORMS[form](np.arange(rows) % 2) for _ in range(2))
    guess[rows - 2] = np.nan
    with pytest.raises(ValueError, match=f"y_pred has missing .* row {rows - 2};"):
        metrics.f1_score(truth, guess, pos_label=truth[1])


@pytest.mark.parametrize("dtype", [object, "category"])
def test_coded_strings_follow_the_rules_for_labels(dtype):
    truth = pd.Series(WORDS[np.arange(20_000) % 2], dtype=dtype)
    for word, recall in ("yes", 1), ("no", 0):
        constant = pd.Series([word] * len(truth), dtype=dtype)
        assert metrics.recall_score(truth, constant, pos_label="yes") == recall
    for guess, message in [
        (truth.str.upper(), "more than one way"),
        (truth.str.replace("no", "maybe"), "3 classes"),
        (truth[1:], "lengths differ"),
        (truth == "yes", "strings and the other numbers"),
    ]:
        with pytest.raises(ValueError, match=message):
            metrics.f1_score(truth, guess.astype(dtype), pos_label="yes")


@pytest.mark.parametrize("classes", [10, 150])
def test_a_class_of_one_row_among_many(classes):
    rng = np.random.default_rng(classes)
    truth, guess = rng.choice(np.delete(np.arange(classes), 4), (2, 30_000))
    truth[1] = guess[1] = 4
    options = {"average": None, "sample_weight": rng.random(len(truth))}
    ours = metrics.f1_score(truth, guess, **options)
    assert ours == pytest.approx(sk.f1_score(truth, guess, **options))


@pytest.mark.parametrize("skipped", range(8))
def test_every_row_is_read_wherever_the_array_starts(skipped):
    truth, guess = (np.random.default_rng(1).random((2, ROWS)) < 0.5) * 1.0
    truth, guess = truth[skipped:], guess[: ROWS - skipped]
    tn, fp, fn, tp = np.bincount((2 * truth + guess).astype(int))
    expected = metrics.ConfusionCounts(tp, fp, fn, tn)
    assert metrics.confusion_counts(truth, guess) == expected
    for row in 0, CACHED_ENTRIES - 1, CACHED_ENTRIES, len(truth) - 1:
        strayed = truth.copy()
        strayed[row] = 1e-300
        with pytest.raises(ValueError, match="fractions"):
            metrics.f1_score(strayed, guess)


NAMES = np.array([f"{word}{i}" for i in range(100) for word in ("类", "class ", "")])
MANY = {
    **{
        dtype: lambda y, dtype=dtype: y.astype(dtype)
        for dtype in ("int16", "uint64", "float32", ">f8")
    },
    "round zero": lambda y: y - 128,
    "far apart": lambda y: y * 256,
    "strings": lambda y: NAMES[y],
    "other byte order": lambda y: NAMES[y].astype(">U9"),
    "list": lambda y: NAMES[y].tolist(),
    "pandas strings": lambda y: pd.Series(NAMES[y], dtype="string"),
    "category": lambda y: pd.Categorical(NAMES[y], NAMES[: y.max() + 3][::-1]),
}


@pytest.mark.parametrize("form", MANY)
@pytest.mark.parametrize("classes", [3, 15, 16, 120, 256, 257])
def test_the_matrix_of_many_classes(form, classes):
    rng = np.random.default_rng(classes)
    truth, guess = rng.integers(1, classes, size=(2, 20_001))
    truth[0] = guess[-1] = 0
    order = np.argsort(np.asarray(MANY[form](np.arange(classes))))
    weights = rng.random(len(truth))
    for chosen in None, weights:
        expected = np.bincount(truth * classes + guess, chosen, classes**2)
        expected = expected.reshape(classes, classes)[order][:, order]
        columns = MANY[form](truth), MANY[form](guess)
        matrix = metrics.confusion_matrix(*columns, sample_weight=chosen)
        assert_allclose(matrix, expected, strict=True)
    counts = metrics.counts_by_class(*columns).values()
    assert sum(c.tp for c in counts) == np.sum(truth == guess)
    assert {type(c.fp) for c in counts} == {int}
    assert metrics.accuracy_score(*columns) == np.mean(truth == guess)


def test_two_ways_to_store_strings_go_together():
    truth, guess = WORDS[np.random.default_rng(2).integers(2, size=(2, 20_000))]
    expected = metrics.confusion_counts(truth == "yes", guess == "yes")
    column = pd.Series(truth, dtype="category")
    counts = metrics.confusion_counts(column, guess.astype(str), pos_label="yes")
    assert counts == expected
    assert type(counts.tp) is int


def test_a_class_without_weight_is_not_a_class():
    truth = np.arange(20_000) % 3
    matrix = metrics.confusion_matrix(truth, truth, sample_weight=truth != 1)
    assert matrix.tolist() == [[6667, 0], [0, 6666]]


@pytest.mark.parametrize(
    ("stray", "message"),
    [(0.5, "fractions"), (np.nan, "row 19999;"), (np.inf, "infinity")],
)
def test_a_stray_number_among_many_classes(stray, message):
    truth = np.arange(20_000.0) % 3
    with pytest.raises(ValueError, match=message):
        metrics.f1_score(truth, np.append(truth[:-1], stray), average="macro")


def test_merged_rows_still_show_two_numberings():
    truth = np.arange(20_000) % 3
    with pytest.raises(ValueError, match="two spellings"):
        metrics.f1_score(truth, truth + 1, average="macro")
