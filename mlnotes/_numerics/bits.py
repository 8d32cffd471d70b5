"""Long vectors of two values: telling them apart in the cache, and packing them."""

from typing import Any, TypeAlias

import numpy as np

from mlnotes._checks import Array
from mlnotes._numerics.loops import CACHED_ENTRIES, row_blocks

MANY_ROWS = 10_000  # with fewer, plain comparisons are done before these are set up
_LINE = 64  # bytes
_FIRST_BITS = np.packbits(np.tri(64, dtype=bool)).view(np.uint64)  # 1, 2, … 64 of them


class Bits:
    """A vector of booleans, 64 to a word, with & and ~. NumPy reads it as an array."""

    def __init__(self, words: Array, length: int) -> None:
        self._words, self._length = words, length  # the bits past the end are 0

    @classmethod
    def joined(cls, octets: list[Array], length: int) -> "Bits":
        """From the ``np.packbits`` of consecutive stretches."""
        filling = np.zeros(-length % 64 // 8, np.uint8)
        return cls(np.concatenate([*octets, filling]).view(np.uint64), length)

    @classmethod
    def of(cls, booleans: Array) -> "Bits":
        return cls.joined([np.packbits(booleans)], len(booleans))

    def __and__(self, other: "Booleans") -> "Bits":
        other = other if isinstance(other, Bits) else Bits.of(other)
        return Bits(self._words & other._words, self._length)

    def __invert__(self) -> "Bits":
        words = ~self._words
        words[-1] &= _FIRST_BITS[(self._length - 1) % 64]
        return Bits(words, self._length)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.unpackbits(self._words.view(np.uint8), count=self._length).view(bool)

    def count(self) -> int:
        """How many are True."""
        total = np.min_scalar_type(self._length)  # a narrow sum is a quick one
        return int(np.add.reduce(np.bitwise_count(self._words), dtype=total))


Booleans: TypeAlias = Array | Bits


def first_other(x: Array) -> int:
    """The first row that differs from row 0; or 0, if none does."""
    top = 0
    while top < len(x):  # it is usually near, so look at a few rows first
        differs = x[top : 2 * top + 64] != x[0]
        if differs.any():
            return top + int(differs.argmax())
        top += len(differs)
    return 0


def which_of_two(x: Array, pair: Array) -> Bits | None:
    """Where x holds the second of two values; None if some row holds neither."""
    if x.dtype.kind == "b":
        return Bits.of(x)
    if x.dtype.kind == "U":
        return _which_string(x, pair)
    if x.dtype == np.float16:  # which NumPy compares without the processor's help
        x, pair = x.view(np.uint16), pair.view(np.uint16)
    first, second = pair[0, ...], pair[1, ...]  # arrays, which need no converting
    # NumPy compares faster from the start of a cache line, a few rows before a block.
    lead, octets = x.ctypes.data % _LINE // x.itemsize, []
    # And two bytearrays are compared much faster than two arrays.
    memory = [bytearray(min(len(x), CACHED_ENTRIES + lead)) for _ in range(2)]
    is_second, not_first = (np.frombuffer(part, bool) for part in memory)
    for top in range(0, len(x), CACHED_ENTRIES):
        extra = lead if top else 0
        block = x[top - extra : top + CACHED_ENTRIES]
        found = np.equal(block, second, is_second[: len(block)])
        np.not_equal(block, first, not_first[: len(block)])
        if memory[0] != memory[1]:
            return None
        octets.append(np.packbits(found[extra:]))
    return Bits.joined(octets, len(x))


def _which_string(x: Array, pair: Array) -> Bits | None:
    """One character tells the two apart, and so says what all the others must be."""
    letters = pair[:, None].view(np.uint32)
    telling, is_second = (letters[0] != letters[1]).argmax(), np.empty(len(x), bool)
    # The letters of any eight rows, by the byte that their eight answers make.
    eights = letters[np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1)]
    for rows in row_blocks(len(x), letters.shape[1]):
        block = x[rows, None].view(np.uint32)
        is_second[rows] = block[:, telling] == letters[1, telling]
        expected = eights.take(np.packbits(is_second[rows]), axis=0)
        if (expected.reshape(-1, block.shape[1])[: len(block)] != block).any():
            return None
    return Bits.of(is_second)
