"""A formula's values at seeded points, all at once in floats. NaN stands for no value."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from random import Random
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from revsite.solver.expressions.nodes import Call, Expression, Name, Number
from revsite.solver.expressions.symbolic import Scalars, Unknown
from revsite.solver.expressions.to_scalars import entry_names
from revsite.solver.numbers.exact import metered
from revsite.solver.operations.table import apply
from revsite.solver.statement_and_errors import SolveError

Floats: TypeAlias = NDArray[np.float64]
Points: TypeAlias = Mapping[str, Any]
"""Each scalar name's value, or its values at all the points."""

COUNT = 64
# A formula must have a value at this many of them.
ENOUGH = 8

# The table's own functions would do, but one point at a time.
_QUICK: dict[str, Callable[..., Any]] = {
    "add": lambda *a: reduce(np.add, a),
    "sigmoid": lambda a: 1 / (1 + np.exp(-a)),
    "relu": lambda a: np.maximum(a, 0),
    "where": np.where,
    "pi": lambda: math.pi,
    "e": lambda: math.e,
    "inf": lambda: math.inf,
    **{
        name: getattr(np, name)
        for name in (
            *("subtract", "multiply", "divide", "negative", "power", "abs", "sign", "sqrt", "cbrt"),
            *("exp", "log", "log10", "log2", "sin", "cos", "tan", "asin", "acos", "atan"),
            *("sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "radians", "degrees"),
        )
    },
}


def points(unknowns: Iterable[Unknown], numbers: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """The unknowns' entries across their ranges, and those of `numbers` as they are."""
    found: dict[str, Any] = {}
    for name, value in (numbers or {}).items():
        entries = map(_float, np.ravel(np.asarray(value, dtype=object)))
        found.update(zip(entry_names(name, np.shape(value)), entries, strict=True))
    for unknown in unknowns:
        found |= _drawn(unknown)
    return found


def raw(expression: Expression, at: Points) -> Floats:
    """One value if it has no unknown, and infinite where floats make it so."""
    with np.errstate(all="ignore"):
        return np.asarray(_worked(expression, at), dtype=float)


def values(expression: Expression, at: Points) -> Floats:
    found = raw(expression, at) + np.zeros(COUNT)
    return np.where(np.isfinite(found), found, np.nan)


def table(formula: Scalars, at: Points) -> Floats:
    """A row for each entry. At a point where one entry has no value, none has."""
    known = dict(at)
    for name, part in formula.parts:
        known[name] = values(part, known)
    rows = np.array([values(entry, known) for entry in formula.entries])
    return np.where(np.isnan(rows).any(axis=0), np.nan, rows)


def defined(rows: Floats) -> NDArray[np.bool_]:
    return np.asarray(~np.isnan(rows[0]))


def differing(first: Floats, second: Floats) -> NDArray[np.bool_]:
    """The points at which two tables both have values, and those differ by more than rounding."""
    both = defined(first) & defined(second)
    if not both.any():
        return both
    sizes = np.maximum(abs(first), abs(second)).max(axis=0)
    is_zero = not (first[:, both].any() and second[:, both].any())
    noise = 1e-11 * (1 if is_zero else np.sort(sizes[both])[both.sum() // 2])
    return np.asarray(both & (abs(first - second).max(axis=0) > 1e-8 * sizes + noise))


def squeezed(shape: Sequence[int]) -> list[int]:
    """A vector, a row and a column hold the same entries."""
    return [size for size in shape if size != 1]


def are_equal(first: Scalars, second: Scalars, at: Points) -> bool:
    """Whether `second` is `first`, wherever that has a value."""
    if squeezed(first.shape) != squeezed(second.shape):
        return False
    one, other = table(first, at), table(second, at)
    return not (differing(one, other) | (defined(one) & ~defined(other))).any()


@lru_cache(maxsize=256)
def _drawn(unknown: Unknown) -> dict[str, Floats]:
    """One value from each of equal stretches of the range, in a shuffled order."""
    found = {}
    for name in entry_names(unknown.name, unknown.shape):
        random = Random(name)
        shares = np.array([x + random.random() for x in random.sample(range(COUNT), COUNT)]) / COUNT
        drawn = unknown.low + shares * (unknown.high - unknown.low + unknown.whole)
        found[name] = np.floor(drawn) if unknown.whole else drawn
    return found


def _float(value: Any) -> np.float64:
    try:
        return np.float64(float(value))
    except (OverflowError, TypeError):
        return np.float64(math.nan)


def _worked(expression: Expression, at: Points) -> Any:
    if type(expression) is Name:
        return at[expression.cell]
    if type(expression) is Number:
        return _float(expression.value)
    assert type(expression) is Call
    operands = [_worked(operand, at) for operand in expression.operands]
    if quick := _QUICK.get(expression.operation):
        return quick(*operands)

    def one_point(*given: float) -> float:
        try:
            with metered():
                if all(map(math.isfinite, given)):
                    return _float(apply(expression.operation, list(map(float, given))))
        except SolveError:
            pass
        return math.nan

    return np.vectorize(one_point, otypes=[float])(*operands)
