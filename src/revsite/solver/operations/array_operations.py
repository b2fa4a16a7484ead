"""The array rows of the table of operations, named and ordered as in NumPy."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from revsite.solver.numbers.exact import ONE, TRUTHS, ZERO, check_entries
from revsite.solver.numbers.values import Shape
from revsite.solver.operations import array_functions as array
from revsite.solver.operations import linear_algebra
from revsite.solver.operations import scalar_functions as scalar
from revsite.solver.operations.array_functions import along, each, sizes
from revsite.solver.operations.operation import (
    ATOM,
    FRACTION,
    LOOSE,
    MANY,
    POWER,
    PRODUCT,
    Operation,
)

# What may be written as an option or an index, though it is not a number.
SETTINGS = {"None": None, "inf": math.inf, "'C'": "C", "'F'": "F", "'fro'": "fro"}
# These take their arrays as one list, whose members may differ in shape.
JOINS = ("stack", "concatenate", "vstack", "hstack", "column_stack")


def _reduction(function: Callable[..., Any], tex: str = "", *aliases: str) -> Operation:
    return Operation(along(function), tex=tex, options=("axis", "keepdims"), aliases=aliases)


def _join(function: Callable[..., Any], *options: str) -> Operation:
    def joined(*parts: Any, **given: Any) -> Any:
        check_entries(sum(part.size for part in parts))
        return function(parts, **given)

    return Operation(joined, (1, MANY), options=options)


def _setting(name: str) -> Operation:
    tex = r"\infty" if name == "inf" else rf"\mathrm{{{name.strip(chr(39))}}}"
    return Operation(lambda: SETTINGS[name], (0, 0), tex)


def _product(function: Callable[..., Any], sign: str) -> Operation:
    return Operation(function, (2, 2), f"#1 {sign} #2", holds=PRODUCT, needs=(FRACTION,))


def _raised(function: Callable[..., Any], mark: str) -> Operation:
    return Operation(function, tex=f"#1^{{{mark}}}", holds=POWER, needs=(ATOM,))


_SPREAD = ("axis", "ddof", "keepdims")

# fmt: off
ARRAY_ROWS = {
    **{name: _setting(name) for name in SETTINGS},
    "list": Operation(_join(np.stack).function, (1, MANY), r"\left[#*\right]"),
    "slice": Operation(array.span, (2, 3), "#*", joiner=":"),
    "index": Operation(array.index, (2, MANY), "#1[#*]", needs=(ATOM, LOOSE)),
    "array": Operation(lambda a: a, tex="#1", needs=(ATOM,), aliases=("tensor",)),
    "zeros": Operation(array.filled(ZERO), (1, 32)),
    "ones": Operation(array.filled(ONE), (1, 32)),
    "eye": Operation(array.identity, tex="I_{#1}", aliases=("identity",)),
    "arange": Operation(array.arange, (1, 3)),
    "linspace": Operation(array.linspace, (2, 2), options=("num",)),
    "shape": Operation(lambda a: Shape(a.shape)),
    "size": Operation(np.size, options=("axis",), aliases=("numel",)),
    "ndim": Operation(np.ndim),
    "len": Operation(len),
    "sum": _reduction(array.total),
    "prod": _reduction(array.product),
    "mean": _reduction(array.mean),
    "median": _reduction(array.median),
    "mode": _reduction(array.mode),
    "amin": _reduction(min, r"\min(#*)"),
    "amax": _reduction(max, r"\max(#*)"),
    "argmin": _reduction(lambda line: line.index(min(line))),
    "argmax": _reduction(lambda line: line.index(max(line))),
    "any": _reduction(lambda line: TRUTHS[any(line)]),
    "all": _reduction(lambda line: TRUTHS[all(line)]),
    "count_nonzero": _reduction(lambda line: sum(map(bool, line))),
    "var": Operation(array.variance, options=_SPREAD),
    "std": Operation(lambda a, **given: each(scalar.sqrt, array.variance(a, **given)),
        options=_SPREAD),
    "norm": Operation(array.norm, tex=r"\lVert #1 \rVert", options=("ord", "axis", "keepdims")),
    "cov": Operation(array.covariance, (1, 2), options=("ddof",)),
    "corrcoef": Operation(array.correlation, (1, 2)),
    "softmax": Operation(array.softmax, options=("axis",)),
    "cumsum": Operation(array.running(scalar.add), options=("axis",)),
    "cumprod": Operation(array.running(scalar.multiply), options=("axis",)),
    "diff": Operation(lambda a, axis=-1: np.diff(a, axis=axis), options=("axis",)),
    "sort": Operation(np.sort, options=("axis",)),
    "argsort": Operation(lambda a, axis=-1: np.argsort(a, axis, kind="stable"), options=("axis",)),
    "unique": Operation(np.unique),
    "bincount": Operation(array.bincount),
    "flip": Operation(np.flip, options=("axis",)),
    "reshape": Operation(lambda a, *to, order="C": a.reshape(sizes(*to), order=order), (2, 33),
        options=("order",)),
    "flatten": Operation(np.ravel, options=("order",), aliases=("ravel",)),
    "transpose": Operation(lambda a, *axes: a.transpose(sizes(*axes) or None), (1, 33),
        r"#1^{\top}", holds=POWER, needs=(ATOM,), aliases=("permute",)),
    "squeeze": Operation(np.squeeze, options=("axis",)),
    "expand_dims": Operation(np.expand_dims, options=("axis",), aliases=("unsqueeze",)),
    "stack": _join(np.stack, "axis"),
    "concatenate": _join(np.concatenate, "axis"),
    "vstack": _join(np.vstack),
    "hstack": _join(np.hstack),
    "column_stack": _join(np.column_stack),
    "matmul": _product(array.matmul, r"\,"),
    "dot": _product(array.dot, r"\cdot"),
    "hadamard": _product(lambda a, b: each(scalar.multiply, a, b), r"\odot"),
    "hadamard_power": Operation(lambda a, b: each(scalar.power, a, b), (2, 2), r"#1^{\circ #2}",
                                holds=POWER, needs=(ATOM, FRACTION)),
    "kron": _product(array.pairwise(np.kron), r"\otimes"),
    "outer": Operation(array.pairwise(np.outer), (2, 2)),
    "cross": Operation(array.cross, (2, 2)),
    "cdist": Operation(array.cdist, (2, 2), options=("p",)),
    "diag": Operation(array.diag),
    "trace": Operation(lambda a: along(array.total)(a.diagonal(), -1),
        tex=r"\operatorname{tr}(#1)"),
    "det": Operation(linear_algebra.determinant, tex=r"\det(#1)"),
    "inv": _raised(linear_algebra.inverse, "-1"),
    "pinv": _raised(linear_algebra.pseudoinverse, "+"),
    "solve": Operation(linear_algebra.solve, (2, 2)),
    "matrix_rank": Operation(linear_algebra.rank, tex=r"\operatorname{rank}(#1)"),
    "eigvals": Operation(linear_algebra.eigenvalues),
    "svdvals": Operation(linear_algebra.singular_values),
}
# fmt: on
