"""A long vector of few values as a byte for each row, and counts of pairs of codes."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from mlnotes._checks import Array
from mlnotes._numerics.bits import MANY_ROWS
from mlnotes._numerics.loops import row_blocks

_BYTE = 256
_FEW_CELLS = 9  # so few are found sooner one at a time than by np.bincount
_KEYS = 2**20


class Coded(NamedTuple):
    """The vector is ``values[codes]``. A value need not occur."""

    codes: Array
    values: Array


def coded_numbers(x: Array) -> Coded | None:
    """None unless all are whole numbers from −128 to 127."""
    if x.dtype.kind == "b":
        return Coded(x.view(np.uint8), np.array([False, True]))
    small = np.empty(len(x), np.int8)
    with np.errstate(invalid="ignore"):
        for rows in row_blocks(len(x), 1):
            small[rows] = block = x[rows]
            if not _survived(block, small[rows]):
                return None
    low, high = int(small.min()), int(small.max())
    small -= low  # past 127 this wraps round, which reading it as unsigned undoes
    return Coded(small.view(np.uint8), np.arange(low, high + 1).astype(x.dtype))


def _survived(numbers: Array, as_int8: Array) -> bool:
    if numbers.dtype.kind == "f":
        return not (numbers != as_int8).any()
    return int(numbers.min()) >= -128 and int(numbers.max()) <= 127


def coded_texts(x: Array) -> Coded | None:
    """For NumPy's strings. None if there are over 256, or two share a key by chance."""
    codes, known = np.empty(len(x), np.uint8), _Texts(x[:1])
    for rows in row_blocks(len(x), x.itemsize // 4):
        block = x[rows]
        while (found := known.positions(block)) is None:
            unknown = block[~np.isin(block, known.values)]
            values = np.concatenate([known.values, np.unique(unknown)], dtype=x.dtype)
            if len(unknown) == 0 or len(values) > _BYTE:
                return None
            known = _Texts(values)
        codes[rows] = found
    return Coded(codes, known.values)


class _Texts:
    """Some strings, looked up by a key made of the few letters that tell them apart."""

    def __init__(self, values: Array) -> None:
        self.values = values
        letters = _letters(np.sort(values))
        self._telling = {*(letters[1:] != letters[:-1]).argmax(axis=1).tolist()}
        self._position = np.zeros(_KEYS, np.uint8)
        self._position[self._keys(values)] = np.arange(len(values))

    def _keys(self, texts: Array) -> Array:
        keys, letters = np.zeros(len(texts), np.uint32), _letters(texts)
        for column in self._telling:
            keys *= 131
            keys += letters[:, column]
        return keys & (_KEYS - 1)

    def positions(self, texts: Array) -> Array | None:
        """Where each is among the values; None if a key has misled."""
        found = self._position.take(self._keys(texts))
        wrong = _letters(self.values.take(found)) != _letters(texts)
        return None if wrong.any() else found


def _letters(texts: Array) -> Array:
    return texts[:, None].view(np.uint32)


def coded_objects(items: Iterable[Any]) -> Coded | None:
    """For Python's objects. None if there are over 256, or one has no hash."""
    number: dict[Any, int] = defaultdict(count().__next__)
    try:
        codes = bytearray(map(number.__getitem__, items))
    except (TypeError, ValueError):
        return None
    return Coded(np.frombuffer(codes, np.uint8), np.fromiter(number, object))


def cross_table(
    first: Array, second: Array, weights: Array | None, height: int, width: int
) -> Array:
    """Entry (i, j) counts the rows whose codes are i and j, or sums their weights."""
    size = height * width
    in_bytes = first.dtype == second.dtype == np.uint8 and size < _BYTE
    cells = first * width if in_bytes else first.astype(np.intp, copy=False) * width
    cells += second
    if in_bytes and weights is None and len(cells) > MANY_ROWS:
        return _count_bytes(cells, size).reshape(height, width)
    table = np.bincount(cells, weights, size).reshape(height, width)
    return table if weights is None else table.astype(weights.dtype, copy=False)


def _count_bytes(cells: Array, size: int) -> Array:
    if size <= _FEW_CELLS:
        return np.array([np.count_nonzero(cells == cell) for cell in range(size)])
    odd = len(cells) % 2  # two rows are read as one number, which halves the counting
    twos = np.bincount(cells[odd:].view(np.uint16), None, size * _BYTE)
    square = twos.reshape(size, _BYTE)[:, :size]
    counts = square.sum(axis=0) + square.sum(axis=1)
    counts[cells[:odd]] += 1
    return counts
