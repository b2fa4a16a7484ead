"""An expression over small arrays, written out entry by entry as it is worked on paper.

With the numbers put in, `norm(v)` reads √(3² + 4²) and `a @ b` reads 1 × 3 + 2 × 4.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from revsite.solver.expressions.evaluation import parts
from revsite.solver.expressions.nodes import Call, Expression, Name, Number, call, number
from revsite.solver.operations.array_functions import Array, along, as_array
from revsite.solver.operations.table import OPERATIONS
from revsite.solver.worksheet.builder import product, total

_MOST_PARTS = 120


class _UnsuitedError(Exception):
    """The expression is clearer, or far shorter, as it stands."""


def entry_name(cell: str, index: int) -> str:
    return f"{cell}#{index}"


@lru_cache(maxsize=1024)
def unrolled(
    expression: Expression, shapes: tuple[tuple[str, tuple[int, ...]], ...]
) -> Expression | None:
    """`shapes` are those of the arrays that it names. Their entries go by `entry_name`."""
    arrays = {
        name: as_array([Name(entry_name(name, i)) for i in range(np.prod(shape))]).reshape(shape)
        for name, shape in shapes
    }
    try:
        return _listed(_unroll(expression, arrays).tolist())
    except (_UnsuitedError, ValueError, TypeError, IndexError):
        return None


def _listed(entries: Any) -> Expression:
    return call("list", *map(_listed, entries)) if isinstance(entries, list) else entries


def _unroll(expression: Expression, arrays: dict[str, Array]) -> Array:
    if not isinstance(expression, Call):
        found = arrays.get(expression.cell) if isinstance(expression, Name) else None
        return as_array(expression) if found is None else found
    name, count = expression.operation, len(expression.operands) - len(expression.keywords)
    operands = [_unroll(operand, arrays) for operand in expression.operands[:count]]
    options = dict(zip(expression.keywords, map(_option, expression.operands[count:]), strict=True))
    if OPERATIONS[name].browser and operands:
        result = np.frompyfunc(lambda *each: call(name, *each), len(operands), 1)(*operands)
    elif name in _RULES:
        result = _RULES[name](*operands, **options)
    elif not operands:
        result = expression
    else:
        raise _UnsuitedError
    result = as_array(result)
    if not 0 < sum(1 for entry in result.flat for _ in parts(entry)) <= _MOST_PARTS:
        raise _UnsuitedError
    return result


def _option(option: Expression) -> Any:
    match option:
        case Number(Fraction() as value):
            return int(value) if value.denominator == 1 else value
        case Call("inf"):
            return np.inf
    raise _UnsuitedError


def _mean(line: list[Any]) -> Expression:
    return total(line) / len(line)


def _variance(array: Array, ddof: int = 0, **axes: Any) -> Array:
    def spread(line: list[Any]) -> Expression:
        squares = total([(entry - _mean(line)) ** 2 for entry in line])
        return squares / (number(len(line)) - int(ddof) if ddof else len(line))

    return along(spread)(array, **axes)


def _norm(array: Array, ord: Any = 2, **axes: Any) -> Array:
    def length(line: list[Any]) -> Expression:
        sizes, p = [call("abs", entry) for entry in line], Fraction(0 if ord == np.inf else ord)
        if ord == 2:
            return call("sqrt", total([entry**2 for entry in line]))
        if ord == 0:
            return total([call("not_equal", entry, 0) for entry in line])
        if ord in (1, np.inf):
            return total(sizes) if ord == 1 else call("max", *sizes)
        return total([size ** Number(p) for size in sizes]) ** Number(1 / p)

    return along(length)(array, **axes)


def _determinant(m: Array) -> Any:
    if m.shape != (2, 2):
        raise _UnsuitedError
    return m[0, 0] * m[1, 1] - m[0, 1] * m[1, 0]


_RULES: dict[str, Callable[..., Any]] = {
    "sum": along(total),
    "prod": along(product),
    "mean": along(_mean),
    "amax": along(lambda line: call("max", *line)),
    "amin": along(lambda line: call("min", *line)),
    "var": _variance,
    "std": lambda a, **options: np.frompyfunc(lambda x: call("sqrt", x), 1, 1)(
        _variance(a, **options)
    ),
    "norm": _norm,
    "det": _determinant,
    "len": lambda a: number(len(a)),
    "size": lambda a: number(a.size),
    "matmul": np.matmul,
    "dot": np.dot,
    "outer": np.outer,
    "transpose": lambda a: a.T,
    "list": lambda *entries: np.stack(entries),
    "index": lambda a, *keys: a[tuple(_option(key.item()) for key in keys)],
}
