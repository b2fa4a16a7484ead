"""Linear algebra in scalar operations, as it is done by hand up to 3 × 3.

A larger determinant or inverse is one scalar operation on all of the entries. The values
themselves come from `linear_algebra.py`, which also refuses what has no answer.
"""

from typing import Any

import numpy as np

from revsite.solver.operations import linear_algebra
from revsite.solver.operations.array_functions import Array, as_array
from revsite.solver.operations.arrays_as_scalars import NoExpansionError, Work, matmul, trace

_BY_HAND = 3


def determinant(work: Work, matrix: Array) -> Any:
    size = len(matrix)
    if size < 2:
        return matrix.item() if size else 1
    if size > _BY_HAND:
        return work.call("matrix-determinant", *matrix.flat)
    minors = [determinant(work, np.delete(matrix[1:], column, 1)) for column in range(size)]
    first, second, *third = work.each("multiply", matrix[0], as_array(minors))
    difference = work.call("subtract", first, second)
    return work.call("add", difference, *third) if third else difference


def inverse(work: Work, matrix: Array, named: str = "det") -> Array:
    size = len(matrix)
    if size > _BY_HAND:
        entries = [work.call("inverse-entry", k, *matrix.flat) for k in range(matrix.size)]
        return as_array(entries).reshape(matrix.shape)
    adjugate = np.empty(matrix.shape, dtype=object)
    for row, column in np.ndindex(matrix.shape):
        minor = determinant(work, np.delete(np.delete(matrix, row, 0), column, 1))
        adjugate[column, row] = work.call("negative", minor) if (row + column) % 2 else minor
    return work.each("divide", adjugate, work.keep(as_array(determinant(work, matrix)), named))


def solve(work: Work, matrix: Array, right: Array) -> Array:
    if len(matrix) > _BY_HAND:
        return matmul(work, work.keep(inverse(work, matrix), "inv"), right)
    # Cramer's rule.
    columns = right.reshape(len(matrix), -1)
    tops = np.empty(columns.shape, dtype=object)
    for unknown, column in np.ndindex(columns.shape):
        replaced = matrix.copy()
        replaced[:, unknown] = columns[:, column]
        tops[unknown, column] = determinant(work, replaced)
    bottom = work.keep(as_array(determinant(work, matrix)), "det")
    return work.each("divide", tops.reshape(right.shape), bottom)


def pseudoinverse(work: Work, matrix: Array) -> Array:
    """(AᵀA)⁻¹Aᵀ, or Aᵀ(AAᵀ)⁻¹ for a wide matrix. Both need full rank."""
    if linear_algebra.rank(work.preview(matrix)) < min(matrix.shape):
        raise NoExpansionError
    wide = matrix.shape[0] < matrix.shape[1]
    tall = matrix.T if wide else matrix
    gram = work.keep(matmul(work, tall.T, tall), "row products" if wide else "column products")
    undone = work.keep(inverse(work, gram, "det of last"), "inv of products")
    return matmul(work, matrix.T, undone) if wide else matmul(work, undone, matrix.T)


def rank(work: Work, matrix: Array) -> Any:
    return work.call("matrix-rank", np.atleast_2d(matrix).shape[1], *matrix.flat)


def eigenvalues(work: Work, matrix: Array) -> Array:
    """The roots of λ² − tλ + d, for the trace t and the determinant d."""
    if matrix.shape != (2, 2):
        raise NoExpansionError
    t = work.keep(trace(work, matrix), "trace").item()
    d = work.keep(as_array(determinant(work, matrix)), "det").item()
    gap = work.call("subtract", work.call("power", t, 2), work.call("multiply", 4, d))
    roots = [work.call(sign, t, work.call("sqrt", gap)) for sign in ("subtract", "add")]
    return work.each("divide", as_array(roots), 2)
