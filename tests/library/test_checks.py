from enum import Enum
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from mlnotes import _checks as checks


@pytest.mark.parametrize(
    "values",
    [
        [1, None],
        ["a", float("nan")],
        [1.0, float("nan")],
        pd.Series([1, None], dtype="Int64"),
        pd.Series([True, None], dtype="boolean"),
        pd.Series(["a", None], dtype="string"),
        pd.Series(["a", None], dtype="category"),
        np.ma.array([1, 2], mask=[False, True]),
    ],
)
def test_missing_values(values):
    with pytest.raises(ValueError, match="y has missing"):
        checks.as_labels(values, "y")


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (["a", 1], "all as numbers or all as strings"),
        ([[1, 2], [3]], "different lengths"),
        ({1, 2}, "single set"),
        ("abc", "single str"),
        ([1j], "dtype"),
        ([np.inf], "infinity"),
    ],
)
def test_what_is_no_vector_of_numbers(values, message):
    with pytest.raises(ValueError, match=message):
        checks.as_numbers(values, "x")


def test_python_numbers_of_any_kind():
    assert checks.as_numbers([Fraction(1, 4), 10**30], "x").tolist() == [0.25, 1e30]


@pytest.mark.parametrize("other", [2, True, Fraction(1, 3), 10**30, np.float32(2)])
def test_a_list_that_starts_with_a_float_may_hold_other_numbers(other):
    assert checks.as_numbers([0.1, other], "x").tolist() == [0.1, float(other)]


@pytest.mark.parametrize("other", ["2", None, 1j, [2.0], np.array([1.0, 2.0])])
def test_a_list_that_starts_with_a_float_is_still_checked(other):
    with pytest.raises(ValueError, match="^x "):
        checks.as_numbers([0.1, other], "x")


@pytest.mark.parametrize(
    "other", [255, 256, -1, True, 0.5, np.int8(7), np.float32(2.5), 2**40]
)
def test_a_long_list_of_small_integers_may_hold_other_numbers(other):
    values = [0, 1] * 50 + [other]
    array = checks.as_array(values, "y")
    assert (array.tolist(), array.dtype) == (values, np.array(values).dtype)


@pytest.mark.parametrize("other", ["2", None, b"2", [1], np.array([1])])
def test_a_long_list_of_small_integers_is_still_checked(other):
    with pytest.raises(ValueError, match="^y "):
        checks.as_labels([0, 1] * 50 + [other], "y")


@pytest.mark.parametrize("repeats", [1, 400])
def test_members_of_a_string_enum_are_their_values(repeats):
    fruit = Enum("Fruit", {"A": "fig", "B": "yam"}, type=str)
    labels = checks.as_labels([fruit.A, fruit.B] * repeats, "y")
    assert labels.tolist() == ["fig", "yam"] * repeats


@pytest.mark.parametrize("other", [1, ["b"], b"b"])
def test_a_list_that_starts_with_a_string_is_still_checked(other):
    with pytest.raises(ValueError, match="y holds .*, str"):
        checks.as_labels(["a", other], "y")


@pytest.mark.parametrize(
    ("odd", "message"), [(np.nan, "missing .* row 1;"), (np.inf, "holds infinity")]
)
def test_weights_and_probabilities_must_be_finite(odd, message):
    with pytest.raises(ValueError, match=message):
        checks.as_weights([0.5, odd, 0.0], 3)
    with pytest.raises(ValueError, match=message):
        checks.as_probabilities([0.5, -odd, 0.0], "p")
