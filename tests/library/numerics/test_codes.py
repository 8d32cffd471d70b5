import numpy as np
import pytest
from numpy.testing import assert_array_equal

from mlnotes._numerics.codes import coded_numbers, coded_objects, coded_texts

ROWS = 70_001  # more than a block


@pytest.mark.parametrize("dtype", ["int8", "int64", "float16", "float64"])
def test_numbers_come_back_from_their_codes(dtype):
    x = np.random.default_rng(0).integers(-128, 128, ROWS).astype(dtype)
    codes, values = coded_numbers(x)
    assert_array_equal(values[codes], x, strict=True)


@pytest.mark.parametrize("stray", [128, -129, 256, 2**40, 1e-300, 256.0, np.nan])
def test_a_number_that_no_byte_holds(stray):
    assert coded_numbers(np.append(np.zeros(ROWS, int), stray)) is None


@pytest.mark.parametrize("order", [np.sort, np.flip])
def test_texts_come_back_from_their_codes(order):
    words = np.array(["", "a", "ab", "abc", "青绿", "青黑", "class 10", "class 11"])
    x = order(np.random.default_rng(0).choice(words, ROWS))
    x[-1] = "class 1"
    codes, values = coded_texts(x)
    assert_array_equal(values[codes], x)


def test_texts_that_share_a_key_are_never_confused():
    words = ["aa", "ab", "bb", "a" + chr(ord("b") + 131)]
    assert coded_texts(np.resize(words[:3], ROWS)) is not None
    assert coded_texts(np.resize(words, ROWS)) is None


@pytest.mark.parametrize("coded", [coded_texts, coded_objects])
def test_a_byte_has_256_values(coded):
    x = np.arange(257).astype(str)
    codes, values = coded(x[:256])
    assert values[codes].tolist() == x[:256].tolist()
    assert coded(x) is None
