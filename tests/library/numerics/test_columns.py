import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from mlnotes._numerics.columns import minus_row, squared_lengths


@pytest.mark.parametrize("shape", [(5, 3), (64 * 200, 7), (70_001, 1), (1001, 199)])
@pytest.mark.parametrize("order", "CF")
def test_joining_rows_changes_no_answer(shape, order):
    X = np.asarray(np.random.default_rng(0).normal(size=shape), order=order)
    assert_allclose(squared_lengths(X), (X**2).sum(axis=0))
    assert_array_equal(minus_row(X, X[1]), X - X[1])
    room = np.zeros((shape[0], 1 + shape[1]), order="F")
    minus_row(X, X[1], room[:, 1:])
    assert_array_equal(room, np.c_[np.zeros(len(X)), X - X[1]])
