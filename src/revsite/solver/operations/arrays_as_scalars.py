"""How each array operation is made of scalar ones.

Each function takes `work`, which does the scalar arithmetic, and arrays of entries. Over numbers
`mean(work, [3, 5])` is 4, and over cells it is the expression (x₁ + x₂)/2. So one definition gives
an operation's value, its printed working and the trees that the browser marks by.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from revsite.solver.numbers.exact import ONE, TRUTHS, ZERO, checked, whole
from revsite.solver.operations import array_functions
from revsite.solver.operations.array_functions import Array, Axis, along, as_array, check_shape
from revsite.solver.operations.scalar_operations import SCALAR_ROWS

# Past this, the exponentials of a softmax are too large or too small to write out.
_LARGEST_LOGIT = 15


class NoExpansionError(Exception):
    """The operation cannot be written in scalar ones for these operands."""


class Work:
    """Scalar arithmetic on numbers. `expressions/to_scalars.py` does the same on expressions."""

    def call(self, operation: str, *entries: Any) -> Any:
        """`operation` names a scalar row. Plain integers count as entries."""
        operands = [whole(entry) if type(entry) is int else entry for entry in entries]
        return checked(SCALAR_ROWS[operation].function(*operands))

    def keep(self, array: Array, operation: str) -> Array:
        """Marks entries that are used again. They get a line of their own.

        `operation` says what they are: a row applied to the first operand, or a case of `meaning`
        in `expressions/to_scalars.py`.
        """
        return array

    def preview(self, operand: Array) -> Array:
        """An operand's values, to choose between expansions that give the same result."""
        return operand

    def settle(self, operand: Array) -> Array:
        """An operand's values, where they decide the result's shape. No slip can change them."""
        return operand

    def may_slip(self, operand: Array) -> bool:
        """Whether an operand depends on a student's answers."""
        return False

    def each(self, operation: str, *arrays: Any) -> Array:
        """A scalar row entry by entry, with broadcasting."""
        check_shape(np.broadcast_shapes(*map(np.shape, arrays)))
        with np.errstate(all="ignore"):
            entrywise = np.frompyfunc(partial(self.call, operation), len(arrays), 1)
            return as_array(entrywise(*map(as_array, arrays)))


NUMBERS = Work()


def reduction(function: Callable[[Work, list[Any]], Any]) -> Callable[..., Array]:
    """A function of a list of entries, over the given axes of an array."""
    return lambda work, array, **axes: along(partial(function, work))(array, **axes)


def variadic(operation: str) -> Callable[[Work, list[Any]], Any]:
    return lambda work, line: work.call(operation, *line)


def total(work: Work, line: list[Any]) -> Any:
    return work.call("add", *line) if len(line) > 1 else [*line, ZERO][0]


def product(work: Work, line: list[Any]) -> Any:
    result, *rest = line or [ONE]
    for factor in rest:
        result = work.call("multiply", result, factor)
    return result


def mean(work: Work, line: list[Any]) -> Any:
    return work.call("divide", total(work, line), len(line))


def count_nonzero(work: Work, line: list[Any]) -> Any:
    return total(work, [work.call("not_equal", entry, 0) for entry in line])


def inner(work: Work, left: Any, right: Any) -> Any:
    return total(work, [work.call("multiply", a, b) for a, b in zip(left, right, strict=True)])


def _divisor(work: Work, count: int, ddof: Any) -> Any:
    if ddof >= count:
        raise ZeroDivisionError
    return work.call("subtract", count, ddof) if ddof else count


def variance(
    work: Work, array: Array, axis: Axis = None, ddof: int = 0, keepdims: bool = False
) -> Array:
    def spread(work: Work, line: list[Any]) -> Any:
        return work.call("divide", total(work, line), _divisor(work, len(line), ddof))

    centre = work.keep(reduction(mean)(work, array, axis=axis, keepdims=True), "mean")
    squares = work.each("power", work.each("subtract", array, centre), 2)
    return reduction(spread)(work, squares, axis=axis, keepdims=keepdims)


def deviation(work: Work, array: Array, **options: Any) -> Array:
    return work.each("sqrt", variance(work, array, **options))


def covariance(work: Work, *variables: Array, ddof: int = 1) -> Array:
    centred = []
    for variable in variables:
        axis = 1 if variable.ndim > 1 else None
        means = reduction(mean)(work, variable, axis=axis, keepdims=True)
        centred.append(work.each("subtract", variable, work.keep(means, "mean")))
    rows = np.vstack(centred)
    divisor = _divisor(work, rows.shape[1], ddof)
    return work.each("divide", matmul(work, rows, rows.T), divisor).squeeze()


def correlation(work: Work, *variables: Array) -> Array:
    matrix = work.keep(np.atleast_2d(covariance(work, *variables)), "cov")
    spreads = work.each("multiply", matrix.diagonal()[:, None], matrix.diagonal())
    return work.each("divide", matrix, work.each("sqrt", spreads))


def norm(
    work: Work, array: Array, ord: Any = None, axis: Axis = None, keepdims: bool = False
) -> Array:
    if ord not in (None, "fro") and array.ndim > 1 and not isinstance(axis, int):
        raise ValueError("for a matrix, give an axis, or no order for the Frobenius norm")
    p = 2 if ord in (None, "fro") else ord
    if isinstance(p, str | tuple | slice):
        raise ValueError("its order is one number, or inf")

    def length(work: Work, line: list[Any]) -> Any:
        if p == 2:
            return work.call("sqrt", total(work, [work.call("power", x, 2) for x in line]))
        if p == 0:
            return count_nonzero(work, line)
        sizes = [work.call("abs", entry) for entry in line]
        if p in (1, np.inf):
            return total(work, sizes) if p == 1 else work.call("max", *sizes)
        powers = total(work, [work.call("power", size, p) for size in sizes])
        return work.call("power", powers, ONE / p)

    return reduction(length)(work, array, axis=axis, keepdims=keepdims)


def cdist(work: Work, a: Array, b: Array, p: Any = 2) -> Array:
    if a.ndim != 2 or b.ndim != 2 or a.shape[1] != b.shape[1]:
        raise ValueError("it needs two matrices with the same number of columns")
    return norm(work, work.each("subtract", a[:, None], b[None]), p, axis=-1)


def softmax(work: Work, array: Array, axis: int = -1) -> Array:
    shifted = max(map(abs, work.preview(array).flat)) > _LARGEST_LOGIT
    if shifted:
        peaks = reduction(variadic("max"))(work, array, axis=axis, keepdims=True)
        array = work.each("subtract", array, work.keep(peaks, "amax"))
    powers = work.keep(
        work.each("exp", array), "shifted exponentials" if shifted else "exponentials"
    )
    sums = reduction(total)(work, powers, axis=axis, keepdims=True)
    sums = work.keep(sums, "sums of exponentials" if sums.size > 1 else "sum of exponentials")
    return work.each("divide", powers, sums)


def matmul(work: Work, a: Array, b: Array) -> Array:
    return array_functions.matmul(a, b, partial(inner, work))


def dot(work: Work, a: Array, b: Array) -> Array:
    if max(a.ndim, b.ndim) > 2:
        raise ValueError("it takes vectors and matrices; use @ for batches")
    return matmul(work, a, b) if a.ndim and b.ndim else work.each("multiply", a, b)


def outer(work: Work, a: Array, b: Array) -> Array:
    return work.each("multiply", a.reshape(a.size, 1), b.ravel())


def kron(work: Work, a: Array, b: Array) -> Array:
    check_shape((a.size, b.size))
    left = np.kron(np.arange(a.size).reshape(a.shape), np.ones(b.shape, int))
    right = np.kron(np.ones(a.shape, int), np.arange(b.size).reshape(b.shape))
    return work.each("multiply", a.ravel()[left], b.ravel()[right])


def cross(work: Work, a: Array, b: Array) -> Array:
    if a.shape != (3,) or b.shape != (3,):
        raise ValueError("it needs two vectors of three entries")
    ahead, behind = [1, 2, 0], [2, 0, 1]
    first, second = (
        work.each("multiply", a[i], b[j]) for i, j in ((ahead, behind), (behind, ahead))
    )
    return work.each("subtract", first, second)


def trace(work: Work, matrix: Array) -> Array:
    return reduction(total)(work, matrix.diagonal(), axis=-1)


def diff(work: Work, array: Array, axis: int = -1) -> Array:
    lines = np.moveaxis(array, axis, 0)
    return np.moveaxis(work.each("subtract", lines[1:], lines[:-1]), 0, axis)


def _by_position(entry: Callable[[list[Any], int], Any], array: Array, axis: int | None) -> Array:
    """`entry(line, k)` at each position `k` of each line along the axis."""
    lines = array.ravel() if axis is None else np.moveaxis(np.atleast_1d(array), axis, -1)
    result = np.empty(lines.shape, dtype=object)
    for at in np.ndindex(lines.shape):
        result[at] = entry(list(lines[at[:-1]]), at[-1])
    return result if axis is None else np.moveaxis(result, -1, axis)


def running(function: Callable[[Work, list[Any]], Any]) -> Callable[..., Array]:
    return lambda work, array, axis=None: _by_position(
        lambda line, k: function(work, line[: k + 1]), array, axis
    )


def ranked(operation: str) -> Callable[..., Array]:
    return lambda work, array, axis=-1: _by_position(
        lambda line, k: work.call(operation, k, *line), array, axis
    )


def median(work: Work, array: Array, axis: Axis = None, keepdims: bool = False) -> Array:
    def middle(work: Work, line: list[Any]) -> Any:
        half = len(line) // 2
        return line[half] if len(line) % 2 else mean(work, line[half - 1 : half + 1])

    if isinstance(axis, tuple):
        merged = np.moveaxis(array, axis, range(-len(axis), 0))
        result = median(work, merged.reshape(*merged.shape[: -len(axis)], -1), -1)
        return np.expand_dims(result, axis) if keepdims else result
    ordered = work.keep(ranked("kth-smallest")(work, array, axis), "sort")
    whole_array = ordered.reshape(array.shape)
    return reduction(middle)(work, whole_array, axis=axis, keepdims=keepdims)


def unique(work: Work, array: Array) -> Array:
    return array.ravel()[np.unique(work.settle(array), return_index=True)[1]]


def distinct(work: Work, array: Array) -> Array:
    """In the order in which they first appear."""
    return array.ravel()[np.sort(np.unique(work.settle(array), return_index=True)[1])]


def bincount(work: Work, labels: Array) -> Array:
    classes = range(len(array_functions.bincount(work.settle(labels))))
    return as_array([total(work, list(work.each("equal", labels.ravel(), k))) for k in classes])


def arange(work: Work, *bounds: Array) -> Array:
    count = len(array_functions.arange(*map(work.settle, bounds)))
    if len(bounds) == 1:
        return as_array(list(map(whole, range(count))))
    start, steps = bounds[0].item(), as_array(list(range(1, count)))
    offsets = work.each("multiply", steps, bounds[2].item()) if len(bounds) > 2 else steps
    return as_array([start, *work.each("add", start, offsets)][:count])


def linspace(work: Work, start: Array, stop: Array, num: int = 50) -> Array:
    check_shape((num,))
    gap = work.call("divide", work.call("subtract", stop.item(), start.item()), max(num - 1, 1))
    offsets = work.each("multiply", as_array(list(range(1, num))), gap)
    return as_array([start.item(), *work.each("add", start.item(), offsets)][: max(num, 0)])


def truth(operation: str, if_empty: bool) -> Callable[[Work, list[Any]], Any]:
    """`any` or `all` of a line."""
    return lambda work, line: work.call(operation, *line) if line else TRUTHS[if_empty]
