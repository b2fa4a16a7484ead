"""Parts of a step that are read off the question, and so need no working.

With `y` an input of words, `sum(y == "pear")/len(y)` is worked as `3/len(y)`.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from revsite.solver.expressions.evaluation import evaluate, names_in, parts, rewrite
from revsite.solver.expressions.nodes import Call, Expression, Number, call
from revsite.solver.kinds.formula.recorded_decisions import Trace, exactly
from revsite.solver.numbers.exact import LimitError
from revsite.solver.operations.array_functions import as_array, is_mask
from revsite.solver.statement_and_errors import SolveError

Depends = Callable[[Expression], bool]


def with_counts(expression: Expression, values: Mapping[str, Any], depends: Depends) -> Expression:
    """Each count of matching entries as its number. `depends` tells what a student works out."""
    if not _compares(expression):
        return expression

    def counted(part: Expression) -> Expression:
        match part:
            case Call("sum" | "count_nonzero" | "mean" as name, (mask,), ()) if _compares(mask):
                entries = as_array(None if depends(mask) else _value(mask, values))
                if is_mask(entries):
                    count = Number(Fraction(sum(entries.flat)))
                    return call("divide", count, entries.size) if name == "mean" else count
        return part

    return rewrite(expression, counted)


def with_positions(
    expression: Expression, values: Mapping[str, Any], depends: Depends, trace: Trace
) -> Expression:
    """`Q[s, a]` as `Q[1, 0]`, in a round that knows which entry it means."""

    def position(key: Expression) -> Expression:
        if isinstance(key, Call) and key.operation == "slice":
            return Call("slice", tuple(map(position, key.operands)))
        if not names_in(key) or depends(key):
            return key
        trace.decided(key, value := _value(key, values), exactly)
        return Number(value) if type(value) is Fraction else key

    def placed(part: Expression) -> Expression:
        match part:
            case Call("index", (array, *keys)):
                return call("index", array, *map(position, keys))
        return part

    return rewrite(expression, placed)


@lru_cache(maxsize=1024)
def _compares(expression: Expression) -> bool:
    tests = ("equal", "not_equal")
    return any(isinstance(x, Call) and x.operation in tests for x in parts(expression))


def _value(expression: Expression, values: Mapping[str, Any]) -> Any:
    """None for what has no value, on the side of a `where` that is ruled out."""
    try:
        return evaluate(expression, values)
    except LimitError:
        raise
    except SolveError:
        return None
