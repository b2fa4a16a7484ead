"""Indexing in scalar operations, where a position or a mask may be a student's own answer."""

import numpy as np

from revsite.solver.numbers.exact import ONE, ZERO, whole
from revsite.solver.operations import array_functions
from revsite.solver.operations.array_functions import Array, as_array, is_mask
from revsite.solver.operations.arrays_as_scalars import Work, reduction, total

# What these make of the entries that a mask selects can be written for any count of them.
OVER_A_MASK = ("sum", "mean", "len")


def index(work: Work, array: Array, *keys: Array) -> Array:
    known, axis = [], 0
    for key in keys:
        values = work.preview(key)
        if work.may_slip(key) and not is_mask(values):
            # Each position becomes a choice among the entries along its axis.
            lines = np.moveaxis(array, axis, -1)
            picked = np.empty((*lines.shape[:-1], key.size), dtype=object)
            for at in np.ndindex(picked.shape):
                picked[at] = work.call("kth-entry", key.flat[at[-1]], *lines[at[:-1]])
            array = np.moveaxis(picked, -1, axis)
            known.append(as_array(list(map(whole, range(key.size)))).reshape(key.shape))
        else:
            known.append(work.settle(key))
        is_new_axis = not values.ndim and values.item() is None
        axis += values.ndim if is_mask(values) else not is_new_axis
    return as_array(array_functions.index(array, *known))


def over_mask(work: Work, operation: str, array: Array, mask: Array, axis: int | None) -> Array:
    """`operation(array[mask])` for a mask of the rows, as sums in which the other rows are 0."""
    weights = mask.reshape(-1, *[1] * (array.ndim - 1))
    if operation == "len":
        return reduction(total)(work, mask)
    sums = reduction(total)(work, work.each("where", weights, array, as_array(ZERO)), axis=axis)
    if operation == "sum":
        return sums
    ones = work.each("where", weights, np.full(array.shape, ONE), as_array(ZERO))
    counts = reduction(total)(work, ones, axis=axis)
    return work.each("divide", sums, counts)
