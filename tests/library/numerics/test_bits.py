import numpy as np
import pytest
from numpy.testing import assert_array_equal

from mlnotes._numerics.bits import Bits


@pytest.mark.parametrize("n", [1, 7, 8, 63, 64, 65, 255, 256, 65_535, 65_536, 70_001])
def test_bits_behave_as_booleans_do(n):
    a, b = np.random.default_rng(n).random((2, n)) < 0.5
    for ours, theirs in [
        (~Bits.of(a), ~a),
        (~Bits.of(a) & ~Bits.of(b), ~a & ~b),
        (Bits.of(a) & b, a & b),
        (~Bits.of(a & ~a), a | ~a),
    ]:
        assert_array_equal(np.asarray(ours), theirs, strict=True)
        assert ours.count() == theirs.sum()
