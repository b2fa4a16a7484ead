"""A formula over arrays as a formula for each of its entries, and back again.

With `w` of two entries, `w @ w` has the one entry `w#0*w#0 + w#1*w#1`.
"""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np

from revsite import limits
from revsite.solver.expressions.evaluation import distinct_names, rewrite, substitute
from revsite.solver.expressions.nodes import Call, Expression, Name, Number, call
from revsite.solver.expressions.symbolic import Scalars, Unknown
from revsite.solver.expressions.to_scalars import entry_names, expand, shapes_in
from revsite.solver.numbers.exact import LimitError
from revsite.solver.operations.array_functions import as_array
from revsite.solver.operations.table import OPERATIONS
from revsite.solver.statement_and_errors import SolveError


def scalars(
    expression: Expression, unknowns: Mapping[str, Unknown], numbers: Mapping[str, Any]
) -> Scalars:
    """Its names are `unknowns`, or else have values in `numbers`."""
    names = distinct_names(expression)
    shapes = {x: unknowns[x].shape if x in unknowns else np.shape(numbers[x]) for x in names}
    with suppress(_NeedsExpandingError):
        if isinstance(expression, Call) and expression.operation == "list":
            entries = tuple([_scalar(entry, shapes) for entry in expression.operands])
            return Scalars((len(entries),), entries)
        return Scalars((), (_scalar(expression, shapes),))
    values = {x: _sample(unknowns[x]) if x in unknowns else numbers[x] for x in names}
    open_names = frozenset([name for name in names if name in unknowns])
    found = expand("", expression, values, shapes_in(expression, values), open_names)
    if not found.follows:
        raise SolveError(
            "this cannot be written as a formula in its unknowns",
            "Use arithmetic, functions of numbers and matrix algebra, on arrays of at most "
            f"{limits.FOLLOWED_ENTRIES} entries. Sizes and positions must be numbers.",
        )
    parts = [
        pair
        for part in found.parts
        for pair in zip(entry_names(part.name, part.shape), part.entries, strict=True)
    ]
    return Scalars(found.shape, found.entries, tuple(parts))


class _NeedsExpandingError(Exception):
    """The expression has an operation on whole arrays."""


def _scalar(expression: Expression, shapes: Mapping[str, tuple[int, ...]]) -> Expression:
    """Most formulas use only numbers and single entries, and this is far quicker than `expand`."""
    if type(expression) is Call:
        if OPERATIONS[expression.operation].browser:
            operands = tuple([_scalar(operand, shapes) for operand in expression.operands])
            return Call(expression.operation, operands)
        match expression:
            case Call("index", (Name(array), *keys)) if len(keys) == len(shapes[array]):
                position = 0
                for key, length in zip(keys, shapes[array], strict=True):
                    if not isinstance(key, Number) or key.value not in range(length):
                        raise _NeedsExpandingError
                    position = position * length + int(key.value)
                return Name(f"{array}#{position}")
    elif type(expression) is not Name or not shapes[expression.cell]:
        return expression
    raise _NeedsExpandingError


def written_out(formula: Scalars) -> list[Expression]:
    """Its entries, with their shared parts written in."""
    if not formula.parts:
        return list(formula.entries)
    meanings: dict[str, Expression] = {}
    for name, part in formula.parts:
        meanings[name] = bounded(substitute(part, meanings))
    return [bounded(substitute(entry, meanings)) for entry in formula.entries]


def gathered(
    entries: list[Expression], shape: tuple[int, ...], shapes: Mapping[str, tuple[int, ...]]
) -> Expression:
    """One expression again, in which the entry `X#1` is `X[0, 1]`. `shapes` has each array's."""

    def indexed(part: Expression) -> Expression:
        if not isinstance(part, Name) or "#" not in part.cell:
            return part
        array, _, position = part.cell.partition("#")
        return call("index", Name(array), *map(int, np.unravel_index(int(position), shapes[array])))

    return nested(as_array([rewrite(x, indexed) for x in entries]).reshape(shape).tolist())


def nested(tree: Any) -> Expression:
    """Expressions in nested lists, as one expression."""
    found: Expression = call("list", *map(nested, tree)) if isinstance(tree, list) else tree
    return found


def size(expression: Expression, most: int = limits.FORMULA_PARTS) -> int:
    """Its count of numbers, names and operations. Counting stops just past `most`."""
    waiting, count = [expression], 0
    while waiting and count <= most:
        count += 1
        if type(part := waiting.pop()) is Call:
            waiting += part.operands
    return count


def bounded(expression: Expression) -> Expression:
    if size(expression) > limits.FORMULA_PARTS:
        raise LimitError(
            f"written out, this formula has more than {limits.FORMULA_PARTS:,} parts",
            "Use a shorter formula, smaller arrays or a derivative of lower order.",
        )
    return expression


@lru_cache(maxsize=256)
def _sample(unknown: Unknown) -> Any:
    """A value from which shapes can be read."""
    random = Random(unknown.name)
    entries = [
        Fraction(round(drawn * 1000), 1000) if not unknown.whole else Fraction(round(drawn))
        for _ in entry_names("", unknown.shape)
        for drawn in [random.uniform(unknown.low, unknown.high)]
    ]
    return as_array(entries).reshape(unknown.shape) if unknown.shape else entries[0]
