"""The input rules, written once. Results may share memory with the input: read only."""

import math
import struct
from collections.abc import Collection, Sequence, Sized
from contextlib import suppress
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mlnotes._notices import invalid
from mlnotes._tables import (
    NUMBER_TYPES,
    Names,
    column_names,
    first_fault,
    is_gap,
    order_by_name,
    wrong_form,
    wrong_shape,
)

Array: TypeAlias = NDArray[Any]
Label: TypeAlias = str | int | float | bool
Seed: TypeAlias = "int | np.random.Generator | None"

MAX_CHARACTERS = 250_000_000  # NumPy pads every string to the longest, at 4 bytes each


def as_array(values: ArrayLike, name: str) -> Array:
    """A non-empty array that holds only numbers or only strings."""
    if type(values) is np.ndarray:
        array = values
    elif hasattr(values, "recordmask") and np.ma.is_masked(values):
        raise _missing(name, np.ma.asarray(values).mask)
    elif type(values) is list and _only_floats(values):
        array = np.empty(len(values))  # NumPy's own conversion takes twice as long
        struct.pack_into(f"{len(values)}d", array.data, 0, *values)
    elif type(values) is list and (octets := _as_octets(values)):
        array = np.frombuffer(octets, np.uint8).astype(int)  # five times as fast
    else:
        texts = isinstance(values, list | tuple) and _starts_with_text(values)
        try:
            array = np.asarray(values, dtype=object if texts else None)
        except ValueError:
            raise invalid(
                "{name} has rows of different lengths; make them equal.", name=name
            ) from None
        # NumPy turns ["a", 1] and ["a", nan] into strings without a word.
        if array.dtype.kind == "U" and array.ndim and isinstance(values, list | tuple):
            array = np.array(values, dtype=object)
    if array.ndim == 0:
        raise invalid(
            "{name} is a single {kind}; pass a list or an array.",
            name=name,
            kind=type(values).__name__,
        )
    if array.size == 0:
        raise invalid("{name} is empty; pass at least one value.", name=name)
    if array.dtype.kind in "OT":
        array = _unboxed(array, name)
    if array.dtype.kind not in "biufU":
        raise invalid(
            "{name} has dtype {dtype}; pass real numbers or strings.",
            name=name,
            dtype=array.dtype,
        )
    return array


def _only_floats(items: list[Any]) -> bool:
    """Whether a list starts with a float, and holds only what adds up to one."""
    try:
        return type(items[0]) is float and type(sum(items)) is float
    except (ArithmeticError, IndexError, TypeError, ValueError):
        return False


def _as_octets(items: list[Any]) -> bytearray | None:
    """A long list of integers from 0 to 255, as most labels are."""
    if len(items) > 50 and type(items[0]) is int:
        with suppress(TypeError, ValueError):
            return bytearray(items)
    return None


def _starts_with_text(items: Sequence[Any]) -> bool:
    return len(items) > 0 and isinstance(items[0], str)


def _unboxed(objects: Array, name: str) -> Array:
    """An array of Python objects as one of NumPy's own strings or numbers."""
    items = objects.ravel().tolist()
    strings = _distinct_strings(items, name, objects.shape)
    if not strings:
        array = np.array(items).reshape(objects.shape)
        # Fractions, decimals and integers beyond 64 bits are still objects.
        return array.astype(np.float64) if array.dtype.kind == "O" else array
    if {*map(type, strings)} != {str}:  # str() gives an Enum's name
        return _unboxed(np.vectorize(str.__str__, [object])(objects), name)
    if (longest := max(map(len, strings))) * len(items) > MAX_CHARACTERS:
        raise invalid(
            "{name} holds a text of {length} characters, which is too long for a "
            "label or a number; pass texts to the functions of mlnotes.text.",
            name=name,
            length=longest,
        )
    return objects.astype(f"U{longest or 1}")


def _distinct_strings(items: list[Any], name: str, shape: tuple[int, ...]) -> list[str]:
    """The different strings, or none among numbers. Refuses a mixture or a gap."""
    if isinstance(items[0], str):
        with suppress(TypeError):  # what has no hash is no string
            distinct = list(set(items))
            if all(isinstance(item, str) for item in distinct):
                return distinct
    types = set(map(type, items))
    if all(issubclass(kind, NUMBER_TYPES) for kind in types):
        return []
    if any(gaps := list(map(is_gap, items))):
        raise _missing(name, np.reshape(gaps, shape))
    raise invalid(
        "{name} holds {kinds}; write quantities as numbers, and labels all as numbers "
        "or all as strings.",
        name=name,
        kinds=", ".join(sorted(kind.__name__ for kind in types)),
    )


def _missing(name: str, gaps: ArrayLike) -> ValueError:
    return invalid(
        "{name} has missing values (NaN or None), the first in row {row}; drop those "
        "rows from every argument, or fill them in.",
        name=name,
        row=np.atleast_1d(gaps).nonzero()[0][0],
    )


def as_vector(values: ArrayLike, name: str) -> Array:
    """Shape (n,). A column (n, 1) is read as a vector."""
    array = as_array(values, name)
    if array.ndim == 1:
        return array
    if array.shape[1:] == (1,):
        return array[:, 0]
    raise invalid(
        "{name} has shape {shape}; pass one value per row, shape (n,).",
        name=name,
        shape=array.shape,
    )


def as_floats(array: Array, name: str, *, allow_inf: bool = False) -> Array:
    """An array of any shape as float64, without NaN."""
    if array.dtype.kind == "U":
        raise invalid("{name} holds strings; convert them to numbers.", name=name)
    if array.dtype.kind in "iu" and array.itemsize == 8:
        _refuse_drowned_columns(array, name)
    floats = array.astype(np.float64, copy=False)
    if array.dtype.kind == "f" and np.count_nonzero(np.isfinite(floats)) < floats.size:
        if np.isnan(floats).any():
            raise _missing(name, np.isnan(floats))
        if not allow_inf:
            raise invalid("{name} holds infinity; pass finite numbers.", name=name)
    return floats


def _refuse_drowned_columns(integers: Array, name: str) -> None:
    """Integers beyond 2⁵³ are rounded as floats, which must not hide how they vary."""
    if max(map(abs, integers[:1].ravel().tolist())) < 2**53:
        return  # a drowned column is huge in every row, so the first would show it
    for column in integers.reshape(len(integers), -1).T:
        size, width = abs(int(column[0])), int(column.max()) - int(column.min())
        if size >= 2**53 and 0 < width < 1e-12 * size:
            raise invalid(
                "{name} holds huge integers that differ only in their last digits; "
                "subtract their common offset first.",
                name=name,
            )


def widened(array: Array) -> Array:
    """Numbers in 64 bits, for a user's function: in uint8, 10 − 30 would be 236."""
    if array.dtype.kind == "f":
        return array.astype(np.float64, copy=False)
    if array.dtype.kind == "i" or array.dtype.kind == "u" and array.max() < 2**63:
        return array.astype(np.int64, copy=False)
    return array


def as_numbers(values: ArrayLike, name: str, *, allow_inf: bool = False) -> Array:
    """A float64 vector."""
    return as_floats(as_vector(values, name), name, allow_inf=allow_inf)


def as_matrix(
    values: ArrayLike, name: str = "X", columns: int | None = None, names: Names = None
) -> Array:
    """A finite float64 matrix with one row per sample.

    If both it and the table of the fit have named columns, it follows ``names``.
    """
    order = order_by_name(column_names(values), names, name)
    try:
        array = as_floats(as_array(values, name), name)
    except ValueError as error:
        raise wrong_form(values, name) or first_fault(values, name) or error from None
    if array.ndim != 2:
        raise wrong_form(values, name) or wrong_shape(array.shape, name)
    if columns is not None and array.shape[1] != columns:
        raise invalid(
            "{name} has {found} columns; pass the {columns} features used in the fit.",
            name=name,
            found=array.shape[1],
            columns=columns,
        )
    return array if order is None else array[:, order]


def as_labels(values: ArrayLike, name: str) -> Array:
    """A vector of class labels: whole numbers, booleans or strings."""
    labels = as_vector(values, name)
    if labels.dtype.kind == "f" and (np.rint(as_floats(labels, name)) != labels).any():
        raise invalid(
            "{name} holds fractions, so these are scores and not class labels; "
            "threshold them first, as in scores >= 0.5.",
            name=name,
        )
    return labels


def same_length(**arrays: Sized) -> None:
    """Refuse arrays that do not have one entry each for the same rows."""
    if len(set(map(len, arrays.values()))) > 1:
        raise invalid(
            "The lengths differ ({lengths}); pass one entry per row in each.",
            lengths=", ".join(f"{name}: {len(a)}" for name, a in arrays.items()),
        )


def as_weights(sample_weight: ArrayLike | None, rows: int) -> Array | None:
    """Non-negative weights, one per row and not all zero. None stays None."""
    if sample_weight is None:
        return None
    return _weights_and_lightest(sample_weight, rows)[0]


def _weights_and_lightest(sample_weight: ArrayLike, rows: int) -> tuple[Array, float]:
    weights, lightest, heaviest = _numbers_and_range(sample_weight, "sample_weight")
    same_length(rows=range(rows), sample_weight=weights)
    if lightest < 0:
        raise invalid("sample_weight has a negative entry; weights must be 0 or more.")
    if heaviest == 0:
        raise invalid("sample_weight is all zero; give some row a positive weight.")
    return weights, lightest


def _numbers_and_range(values: ArrayLike, name: str) -> tuple[Array, float, float]:
    """``as_numbers``, with the least and the greatest, which show any NaN too."""
    x = as_vector(values, name)
    if x.dtype != np.float64:
        x = as_floats(x, name)
    low, high = x.item(x.argmin()), x.item(x.argmax())
    if not -math.inf < low <= high < math.inf:
        as_floats(x, name)  # says what is wrong, and in which row
    return x, low, high


def weighted_rows(
    sample_weight: ArrayLike | None, **columns: Array
) -> tuple[Array, Array, Array | None]:
    """Two columns of equal length and their weights, less the rows of weight 0."""
    first, second = columns.values()
    if len(first) != len(second):
        same_length(**columns)
    if sample_weight is None:
        return first, second, None
    weights, lightest = _weights_and_lightest(sample_weight, len(first))
    if lightest > 0:
        return first, second, weights
    kept = np.flatnonzero(weights > 0)
    return first[kept], second[kept], weights[kept]


def present_rows(
    X: Array, y: Array, sample_weight: ArrayLike | None
) -> tuple[Array, Array, Array]:
    """X, y and the weights, 1 by default, without the rows of weight 0."""
    X, y, weights = weighted_rows(sample_weight, X=X, y=y)
    return X, y, np.ones(len(y)) if weights is None else weights


def as_probabilities(values: ArrayLike, name: str) -> Array:
    """A vector of numbers between 0 and 1."""
    probabilities, low, high = _numbers_and_range(values, name)
    if low < 0 or high > 1:
        raise invalid(
            "{name} has values outside [0, 1]; pass probabilities.", name=name
        )
    return probabilities


def as_distribution(values: ArrayLike, name: str) -> Array:
    """Probabilities that sum to 1."""
    probabilities = as_probabilities(values, name)
    if abs(probabilities.sum() - 1) > 1e-6:
        raise invalid(
            "{name} sums to {total:.7g}; probabilities must sum to 1.",
            name=name,
            total=probabilities.sum(),
        )
    return probabilities


def as_count(value: Any, name: str, low: int = 1, high: float = math.inf) -> int:
    """A whole number from low to high, which may be written as 4.6e5."""
    whole = isinstance(value, (int, Integral)) or (
        isinstance(value, Real) and float(value).is_integer()
    )
    if whole and low <= int(value) <= high:
        return int(value)
    raise invalid(
        "{name} is {value!r}; pass a whole number from {low} to {high}.",
        name=name,
        value=value,
        low=low,
        high=high,
    )


def as_real(
    value: Any,
    name: str,
    low: float = -math.inf,
    high: float = math.inf,
    *,
    strict: bool = False,
) -> float:
    """A finite number from low to high; strictly between them if ``strict``."""
    if isinstance(value, Real) and math.isfinite(number := float(value)):
        inside = low < number < high if strict else low <= number <= high
        if inside:
            return number
    raise invalid(
        "{name} is {value!r}; pass a finite number in {interval}.",
        name=name,
        value=value,
        interval=f"({low:g}, {high:g})" if strict else f"[{low:g}, {high:g}]",
    )


def one_of(value: Any, name: str, options: Collection[Any]) -> None:
    """Refuse an unknown option."""
    if value not in list(options):
        raise invalid(
            "{name} is {value!r}; choose one of {options}.",
            name=name,
            value=value,
            options=list(options),
        )
