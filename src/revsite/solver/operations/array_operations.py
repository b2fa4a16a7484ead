"""The array rows of the table of operations, named and ordered as in NumPy."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from msgspec import structs

from revsite.solver.numbers.exact import ONE, ZERO, check_entries
from revsite.solver.numbers.values import Shape
from revsite.solver.operations import array_functions as array
from revsite.solver.operations import (
    eigenvalues,
    expansions,
    indexing,
    linear_algebra,
    matrix_expansions,
)
from revsite.solver.operations import scalar_functions as scalar
from revsite.solver.operations.array_functions import along, sizes
from revsite.solver.operations.expansions import NUMBERS, reduction, variadic
from revsite.solver.operations.operation import (
    ATOM,
    FRACTION,
    MANY,
    POWER,
    PRODUCT,
    Operation,
)

# What may be written as an option or an index, though it is not a number.
SETTINGS = {"None": None, "inf": math.inf, "'C'": "C", "'F'": "F", "'fro'": "fro"}
# These take their arrays as one list, whose members may differ in shape.
JOINS = ("stack", "concatenate", "vstack", "hstack", "column_stack")


def _row(expand: Callable[..., Any], *fields: Any, **named: Any) -> Operation:
    """Its value comes from its expansion."""
    return structs.replace(Operation(partial(expand, NUMBERS), *fields, **named), expand=expand)


def _reduction(function: Callable[..., Any], tex: str = "") -> Operation:
    return _row(reduction(function), tex=tex, options=("axis", "keepdims"))


def _moving(function: Callable[..., Any], *fields: Any, **named: Any) -> Operation:
    """It moves, copies or counts entries without looking at them."""
    return _row(lambda _, *arrays, **options: function(*arrays, **options), *fields, **named)


def _direct(
    function: Callable[..., Any], expand: Callable[..., Any], *fields: Any, **named: Any
) -> Operation:
    """Its value has a quicker or steadier method than its expansion."""
    return structs.replace(Operation(function, *fields, **named), expand=expand, reuses=True)


def _join(function: Callable[..., Any], *options: str, tex: str = "") -> Operation:
    def joined(*parts: Any, **given: Any) -> Any:
        check_entries(sum(part.size for part in parts))
        return function(parts, **given)

    return _moving(joined, (1, MANY), tex, options=options)


def _triangle(function: Callable[..., Any]) -> Operation:
    def kept(matrix: Any, k: int = 0) -> Any:
        return np.where(function(np.ones(matrix.shape, bool), k), matrix, array.as_array(ZERO))

    return _moving(kept, options=("k",))


def _setting(name: str) -> Operation:
    tex = r"\infty" if name == "inf" else rf"\mathrm{{{name.strip(chr(39))}}}"
    return Operation(lambda: SETTINGS[name], (0, 0), tex)


def _product(expand: Callable[..., Any], sign: str) -> Operation:
    return _row(expand, (2, 2), f"#1 {sign} #2", holds=PRODUCT, needs=(FRACTION,), reuses=True)


def _raised(function: Callable[..., Any], expand: Callable[..., Any], mark: str) -> Operation:
    return _direct(function, expand, tex=f"#1^{{{mark}}}", holds=POWER, needs=(ATOM,))


_SPREAD = ("axis", "ddof", "keepdims")

# fmt: off
ARRAY_ROWS = {
    **{name: _setting(name) for name in SETTINGS},
    "list": _join(np.stack, tex=r"\left[#*\right]"),
    "slice": _moving(array.span, (2, 3), sizes_from=0),
    "index": _direct(array.index, indexing.index, (2, MANY)),
    "array": _moving(lambda a: a, tex="#1", needs=(ATOM,), aliases=("tensor",)),
    "zeros": _moving(array.filled(ZERO), (1, 32), sizes_from=0),
    "ones": _moving(array.filled(ONE), (1, 32), sizes_from=0),
    "eye": _moving(array.identity, tex="I_{#1}", aliases=("identity",), sizes_from=0),
    "arange": _direct(array.arange, expansions.arange, (1, 3)),
    "linspace": _row(expansions.linspace, (2, 2), options=("num",), reuses=True),
    "shape": _moving(lambda a: Shape(a.shape)),
    "size": _moving(np.size, options=("axis",), aliases=("numel",)),
    "ndim": _moving(np.ndim),
    "len": _moving(len),
    "sum": _reduction(expansions.total),
    "prod": _reduction(expansions.product),
    "mean": _reduction(expansions.mean),
    "median": _direct(along(array.median), expansions.median, options=("axis", "keepdims")),
    "mode": _direct(along(array.mode), reduction(variadic("commonest-entry")),
        options=("axis", "keepdims")),
    "amin": _reduction(variadic("min"), r"\min(#*)"),
    "amax": _reduction(variadic("max"), r"\max(#*)"),
    "argmin": _direct(along(lambda line: line.index(min(line))),
        reduction(variadic("first-smallest")), options=("axis", "keepdims")),
    "argmax": _reduction(variadic("first_largest")),
    "any": _reduction(expansions.truth("logical_or", if_empty=False)),
    "all": _reduction(expansions.truth("logical_and", if_empty=True)),
    "count_nonzero": _reduction(expansions.count_nonzero),
    "var": _row(expansions.variance, options=_SPREAD, reuses=True),
    "std": _row(expansions.deviation, options=_SPREAD, reuses=True),
    "norm": _row(expansions.norm, tex=r"\lVert #1 \rVert", options=("ord", "axis", "keepdims")),
    "cov": _row(expansions.covariance, (1, 2), options=("ddof",), reuses=True),
    "corrcoef": _row(expansions.correlation, (1, 2), reuses=True),
    "softmax": _row(expansions.softmax, options=("axis",), reuses=True),
    "cumsum": _direct(array.running(scalar.add), expansions.running(expansions.total),
        options=("axis",)),
    "cumprod": _direct(array.running(scalar.multiply), expansions.running(expansions.product),
        options=("axis",)),
    "diff": _row(expansions.diff, options=("axis",), reuses=True),
    "sort": _direct(np.sort, expansions.ranked("kth-smallest"), options=("axis",)),
    "argsort": _direct(lambda a, axis=-1: np.argsort(a, axis, kind="stable"),
        expansions.ranked("kth-smallest-position"), options=("axis",)),
    "unique": _row(expansions.unique, reuses=True),
    "distinct": _row(expansions.distinct, reuses=True),
    "bincount": _direct(array.bincount, expansions.bincount),
    "flip": _moving(np.flip, options=("axis",)),
    "roll": _moving(lambda a, by, axis=None: np.roll(a, sizes(by), axis), (2, 2),
        options=("axis",), sizes_from=1),
    "tril": _triangle(np.tril),
    "triu": _triangle(np.triu),
    "reshape": _moving(lambda a, *to, order="C": a.reshape(sizes(*to), order=order), (2, 33),
        options=("order",), sizes_from=1),
    "flatten": _moving(np.ravel, options=("order",), aliases=("ravel",)),
    "transpose": _moving(lambda a, *axes: a.transpose(sizes(*axes) or None), (1, 33),
        r"#1^{\top}", holds=POWER, needs=(ATOM,), aliases=("permute",), sizes_from=1),
    "squeeze": _moving(np.squeeze, options=("axis",)),
    "expand_dims": _moving(np.expand_dims, options=("axis",), aliases=("unsqueeze",)),
    "stack": _join(np.stack, "axis"),
    "concatenate": _join(np.concatenate, "axis"),
    "vstack": _join(np.vstack),
    "hstack": _join(np.hstack),
    "column_stack": _join(np.column_stack),
    "matmul": _product(expansions.matmul, r"\,"),
    "dot": _product(expansions.dot, r"\cdot"),
    "hadamard": _product(lambda work, a, b: work.each("multiply", a, b), r"\odot"),
    "hadamard_power": _row(lambda work, a, b: work.each("power", a, b), (2, 2), r"#1^{\circ #2}",
        holds=POWER, needs=(ATOM, FRACTION)),
    "kron": _product(expansions.kron, r"\otimes"),
    "outer": _row(expansions.outer, (2, 2), r"#1 \, #2^{\top}", holds=PRODUCT,
        needs=(FRACTION, ATOM), reuses=True),
    "cross": _product(expansions.cross, r"\times"),
    "cdist": _row(expansions.cdist, (2, 2), options=("p",), reuses=True),
    "diag": _moving(array.diag),
    "trace": _row(expansions.trace, tex=r"\operatorname{tr}(#1)"),
    "det": _direct(linear_algebra.determinant, matrix_expansions.determinant, tex=r"\det(#1)"),
    "inv": _raised(linear_algebra.inverse, matrix_expansions.inverse, "-1"),
    "pinv": _raised(linear_algebra.pseudoinverse, matrix_expansions.pseudoinverse, "+"),
    "solve": _direct(linear_algebra.solve, matrix_expansions.solve, (2, 2), r"#1^{-1} \, #2",
        holds=PRODUCT, needs=(ATOM, FRACTION)),
    "matrix_rank": _direct(linear_algebra.rank, matrix_expansions.rank,
        tex=r"\operatorname{rank}(#1)"),
    "eigvals": _direct(eigenvalues.eigenvalues, matrix_expansions.eigenvalues),
    "null_space": Operation(linear_algebra.null_space,
        unexpanded="after a slip, a matrix seldom has one"),
    "rref": Operation(linear_algebra.reduced_rows,
        unexpanded="its row operations depend on which entries are 0"),
    "svdvals": Operation(eigenvalues.singular_values,
        unexpanded="singular values are found by iteration, and have no formula"),
}
# fmt: on
