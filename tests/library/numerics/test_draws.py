import numpy as np
import pytest
from numpy.testing import assert_allclose

from mlnotes._numerics.draws import in_proportion


@pytest.mark.parametrize("n", [40, 3001, 70_003])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_each_run_draws_by_its_own_weights_up_to_the_last_row(n, dtype):
    places, shares = [0, 1, 33, n - 2, n - 1], np.array([0.1, 0.2, 0.3, 0.15, 0.25])
    weights = np.zeros((2, n), dtype)
    weights[:, places] = shares * 1e20, shares[::-1] * 1e-20
    drawn = in_proportion(weights, 4000, np.random.default_rng(0))
    assert np.isin(drawn, places).all()
    found = (drawn[..., None] == places).mean(axis=1)
    assert_allclose(found, [shares, shares[::-1]], atol=0.025)


@pytest.mark.parametrize("n", [1, 5001])
@pytest.mark.parametrize("weight", [0, -1e-7])
def test_weights_that_are_only_rounding_still_give_rows(n, weight):
    drawn = in_proportion(np.full((2, n), weight), 50, np.random.default_rng(0))
    assert ((drawn >= 0) & (drawn < n)).all()
