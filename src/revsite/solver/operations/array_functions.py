"""NumPy's functions on arrays that hold fractions or floats as objects."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from revsite.solver.numbers.exact import (
    ONE,
    ZERO,
    Truth,
    check_entries,
    checked,
    integer,
    spend,
    whole,
)
from revsite.solver.numbers.values import Scalar
from revsite.solver.numbers.word_values import Word
from revsite.solver.operations import scalar_functions

Array: TypeAlias = NDArray[Any]
Axis: TypeAlias = int | tuple[int, ...] | None


def as_array(value: Any) -> Array:
    return np.asarray(value, dtype=object)


def check_shape(shape: tuple[int, ...]) -> None:
    """An empty axis does not excuse the others: a million empty rows still take room."""
    check_entries(math.prod(filter(None, shape)))


def each(function: Callable[..., Scalar], *operands: Any) -> Array:
    """`function` entry by entry, with broadcasting."""
    # Left to itself NumPy would turn a lone Inexact into a plain float, with no more digits.
    entries = np.broadcast(*map(as_array, operands))
    check_shape(entries.shape)
    results = [checked(function(*each_entry)) for each_entry in entries]
    return np.fromiter(results, object, len(results)).reshape(entries.shape)


def along(function: Callable[[list[Any]], Any]) -> Callable[..., Array]:
    """A function of a list of numbers, as a reduction over the given axes."""

    def reduction(array: Array, axis: Axis = None, keepdims: bool = False) -> Array:
        if axis is None and not keepdims:
            return as_array([function(array.ravel().tolist())]).reshape(())
        chosen = range(array.ndim) if axis is None else axis
        axes = np.lib.array_utils.normalize_axis_tuple(chosen, array.ndim)
        kept = [size for index, size in enumerate(array.shape) if index not in axes]
        moved = np.moveaxis(array, axes, range(-len(axes), 0))
        lines = moved.reshape(math.prod(kept), -1).tolist()
        result = as_array([function(line) for line in lines]).reshape(kept)
        return np.expand_dims(result, axes) if keepdims else result

    return reduction


def median(entries: list[Scalar]) -> Scalar:
    ranked = sorted(entries)
    middles = scalar_functions.add(ranked[(len(ranked) - 1) // 2], ranked[len(ranked) // 2])
    return scalar_functions.divide(middles, whole(2))


def mode(entries: list[Scalar]) -> Scalar:
    """The commonest entry, and the smallest of those in a tie."""
    values, counts = np.unique(as_array(entries), return_counts=True)
    commonest: Scalar = values[np.argmax(counts)]
    if type(commonest) is Word and np.sum(counts == counts.max()) > 1:
        raise ValueError("two words are equally common")
    return commonest


def _inner(left: Array, right: Array) -> Scalar:
    return scalar_functions.add(*map(checked, map(scalar_functions.multiply, left, right)))


def matmul(a: Array, b: Array, inner: Callable[[Array, Array], Any] = _inner) -> Array:
    """`inner` makes one entry from a row and a column."""
    if not a.ndim or not b.ndim or a.shape[-1] != b.shape[-2 if b.ndim > 1 else 0]:
        raise ValueError(f"the inner sizes of shapes {a.shape} and {b.shape} differ")
    rows, columns = np.atleast_2d(a), b[:, None] if b.ndim == 1 else b
    left, right = rows[..., :, None, :], columns.swapaxes(-1, -2)[..., None, :, :]
    shape = np.broadcast_shapes(left.shape, right.shape)
    check_shape(shape[:-1])
    spend(math.prod(shape))
    left, right = np.broadcast_arrays(left, right)
    result = np.empty(shape[:-1], dtype=object)
    for at in np.ndindex(result.shape):
        result[at] = inner(left[at], right[at])
    return result.squeeze(axis=(-2,) * (a.ndim == 1) + (-1,) * (b.ndim == 1))


def running(function: Callable[[Scalar, Scalar], Scalar]) -> Callable[..., Array]:
    def accumulated(array: Array, axis: int | None = None) -> Array:
        line = array.ravel() if axis is None else array
        pair = np.frompyfunc(lambda a, b: checked(function(a, b)), 2, 1)
        return as_array(pair.accumulate(line, axis=axis or 0))

    return accumulated


def sizes(*given: Array) -> tuple[int, ...]:
    """A shape given as one list or as separate numbers."""
    return tuple(integer(size) for each_given in given for size in each_given.flat)


def filled(value: Fraction) -> Callable[..., Array]:
    def fill(*given: Array) -> Array:
        check_shape(sizes(*given))
        return np.full(sizes(*given), value, dtype=object)

    return fill


def identity(size: Array) -> Array:
    matrix = filled(ZERO)(size, size)
    np.fill_diagonal(matrix, ONE)
    return matrix


def arange(*bounds: Array) -> Array:
    given = [bound.item() for bound in bounds]
    start, stop, step = (ZERO, given[0], ONE) if len(given) == 1 else (*given, ONE)[:3]
    count = int(-scalar_functions.floor((start - stop) / step))
    check_entries(count)
    return as_array([start + index * step for index in range(count)])


def diag(array: Array) -> Array:
    check_entries(array.size**2 if array.ndim == 1 else 0)
    return np.diag(array)


def bincount(labels: Array) -> Array:
    check_entries(max(sizes(labels)))
    return np.bincount(sizes(labels))


def index(array: Array, *keys: Any) -> Any:
    found = tuple(map(_key, keys))
    # Lists of positions can repeat whole rows, so the result may be far larger than the array.
    lists = [key for key in found if isinstance(key, np.ndarray) and key.dtype != bool]
    picks = math.prod(np.broadcast_shapes(*(key.shape for key in lists)))
    check_entries(picks)
    if lists and picks:
        first = tuple(key.flat[0] if any(key is x for x in lists) else key for key in found)
        check_entries(picks * np.size(array[first]))
    return array[found]


def is_mask(key: Array) -> bool:
    return bool(key.ndim and key.size) and all(isinstance(entry, Truth) for entry in key.flat)


def truth_of(test: Any) -> bool | None:
    """Whether every entry is 1. None unless each is a 1 or a 0."""
    if type(test) is Truth:
        return bool(test)
    entries = as_array(test).ravel().tolist()
    is_test = all(isinstance(x, bool | Fraction | float) and x in (0, 1) for x in entries)
    return all(entries) if is_test else None


def _key(key: Array) -> Any:
    if not key.ndim:
        only = key.item()
        return only if only is None or isinstance(only, slice) else integer(only)
    if is_mask(key):
        return key.astype(bool)
    return np.array(sizes(key), dtype=int).reshape(key.shape)


def span(*bounds: Array) -> slice:
    return slice(*(None if bound.item() is None else integer(bound.item()) for bound in bounds))
