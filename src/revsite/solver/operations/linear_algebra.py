"""Inverses, determinants and ranks by elimination, so that exact matrices give exact answers."""

import math

import numpy as np

from revsite.solver.numbers.exact import ONE, ZERO, checked, whole
from revsite.solver.numbers.values import Scalar
from revsite.solver.operations import scalar_functions
from revsite.solver.operations.array_functions import Array, as_array, each, identity, matmul

# In a matrix with plain floats, a pivot this small beside the largest entry is rounding error.
_NEGLIGIBLE = 1e-12


def determinant(matrix: Array) -> Scalar:
    _, pivots, scale = _eliminate(_square(matrix), len(matrix))
    return scale if len(pivots) == len(matrix) else ZERO


def rank(matrix: Array) -> int:
    matrix = np.atleast_2d(matrix)
    return len(_eliminate(matrix, matrix.shape[1])[1])


def solve(matrix: Array, right: Array) -> Array:
    size = len(_square(matrix))
    reduced, pivots, _ = _eliminate(np.column_stack([matrix, right]), size)
    if len(pivots) < size:
        raise ValueError("the matrix is singular")
    return reduced[:, size:].reshape(right.shape)


def inverse(matrix: Array) -> Array:
    return solve(matrix, identity(as_array(whole(len(_square(matrix))))))


def pseudoinverse(matrix: Array) -> Array:
    """From A = CR, with C the pivot columns and R the reduced rows: A⁺ = Rᵀ(CᵀARᵀ)⁻¹Cᵀ."""
    reduced, pivots, _ = _eliminate(matrix, matrix.shape[-1])
    if not pivots:
        return matrix.T
    columns, rows = matrix[:, pivots].T, reduced[: len(pivots)].T
    return matmul(rows, solve(matmul(matmul(columns, matrix), rows), columns))


def reduced_rows(matrix: Array) -> Array:
    """The reduced row echelon form."""
    return _eliminate(matrix, matrix.shape[-1])[0]


def null_space(matrix: Array) -> Array:
    """A row for each vector of a basis. An exact one is scaled to the smallest whole numbers."""
    reduced, pivots, _ = _eliminate(matrix, matrix.shape[-1])
    free = [column for column in range(matrix.shape[1]) if column not in pivots]
    if not free:
        raise ValueError("the matrix sends only the zero vector to zero")
    basis = np.full((len(free), matrix.shape[1]), ZERO, dtype=object)
    for vector, column in zip(basis, free, strict=True):
        vector[column], vector[pivots] = ONE, -reduced[: len(pivots), column]
        if not any(isinstance(entry, float) for entry in vector):
            vector *= math.lcm(*(entry.denominator for entry in vector))
        if next(filter(None, vector)) < 0:
            vector *= -1
    return basis


def _square(matrix: Array) -> Array:
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"it needs a square matrix, not shape {matrix.shape}")
    return matrix


def _eliminate(matrix: Array, width: int) -> tuple[Array, list[int], Scalar]:
    """Reduces the first `width` columns. Gives the rows, the pivot columns and their product."""
    if matrix.ndim != 2:
        raise ValueError("it needs a matrix")
    rows = matrix.copy()
    inexact = any(type(entry) is float and entry for entry in rows[:, :width].flat)
    least = _NEGLIGIBLE * np.abs(rows[:, :width]).max() if inexact else 0
    pivots: list[int] = []
    scale: Scalar = ONE
    for column in range(width):
        top = len(pivots)
        if top == len(rows):
            break
        best = top + int(np.argmax(np.abs(rows[top:, column])))
        pivot = rows[best, column]
        if abs(pivot) <= least:
            continue
        rows[[top, best]] = rows[[best, top]]
        signed = pivot if best == top else scalar_functions.negative(pivot)
        scale = checked(scalar_functions.multiply(scale, signed))
        lead = each(scalar_functions.divide, rows[top], pivot)
        for row in rows:
            row[:] = each(
                lambda x, y, times: scalar_functions.subtract(
                    x, scalar_functions.multiply(times, y)
                ),
                row,
                lead,
                row[column],
            )
        rows[top] = lead
        pivots.append(column)
    return rows, pivots, scale
