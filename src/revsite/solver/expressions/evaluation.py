"""Working with an expression once it is parsed: binding its names, and finding its value."""

import math
import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from revsite.solver.expressions.nodes import Call, Expression, Name, Number
from revsite.solver.expressions.parsing import PROPERTIES, parse, with_properties
from revsite.solver.numbers.exact import checked, spend
from revsite.solver.numbers.inexact import Inexact
from revsite.solver.numbers.values import Shape
from revsite.solver.operations.array_functions import as_array, check_shape, each
from revsite.solver.operations.table import OPERATIONS, apply, broadcast_shape
from revsite.solver.statement_and_errors import SolveError
from revsite.spelling import suggest

CONSTANTS = {
    prefix + spelling: Call(name, ())
    for prefix in ("", "np.", "math.")
    for spelling, name in (("pi", "pi"), ("π", "pi"), ("e", "e"), ("inf", "inf"))
}


def evaluate(expression: Expression, values: Mapping[str, Any]) -> Any:
    if type(expression) is Number:
        return expression.value
    if type(expression) is Name:
        return values[expression.cell]
    assert type(expression) is Call
    operands = expression.operands
    if expression.operation == "where":
        # A guard such as `where(x > 0, log(x), 0)` must not work out the side that it rules out.
        test = evaluate(operands[0], values)
        if isinstance(test, Fraction | float):
            return evaluate(operands[1 if test else 2], values)
        chosen = each(lambda entry: evaluate(entry, {}), _entrywise(expression, values))
        return chosen if chosen.ndim else chosen.item()
    given = []
    for operand in operands:
        given.append(values[operand.cell] if type(operand) is Name else evaluate(operand, values))
    return apply(expression.operation, given, expression.keywords)


def _entrywise(expression: Expression, values: Mapping[str, Any]) -> Any:
    """An array with an expression for each entry, so that each can be worked out or left alone."""
    if (
        type(expression) is Call
        and expression.operands
        and OPERATIONS[expression.operation].browser
    ):
        name = expression.operation
        operands = [_entrywise(operand, values) for operand in expression.operands]
        check_shape(broadcast_shape([operand.shape for operand in operands]))
        spend(max(operand.size for operand in operands))
        return as_array(np.frompyfunc(lambda *x: Call(name, x), len(operands), 1)(*operands))
    value = apply("array", [evaluate(expression, values)])
    return as_array(np.frompyfunc(Number, 1, 1)(as_array(value)))


def finished(value: Any) -> Any:
    """`value`, unless it is a setting such as `None` or `inf`, which is no result."""
    if type(value) is Fraction:
        return checked(value)
    if type(value) is Inexact and abs(value) == sys.float_info.max:
        raise SolveError("this is too large for a browser to hold", "Use smaller numbers.")
    if isinstance(value, np.ndarray | Shape | Fraction) or (
        isinstance(value, float) and math.isfinite(value)
    ):
        return checked(value) if isinstance(value, Fraction) else value
    raise SolveError("this is not a finite number", "Use None and inf only as arguments.")


def rewrite(expression: Expression, change: Callable[[Expression], Expression]) -> Expression:
    """`change` applied to every part, innermost first."""
    if isinstance(expression, Call):
        operands = tuple([rewrite(operand, change) for operand in expression.operands])
        expression = Call(expression.operation, operands, expression.keywords)
    return change(expression)


def substitute(expression: Expression, meanings: Mapping[str, Expression]) -> Expression:
    return rewrite(expression, lambda x: meanings.get(x.cell, x) if isinstance(x, Name) else x)


def parts(expression: Expression) -> Iterator[Expression]:
    """Every part, outermost first and left to right."""
    waiting = [expression]
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, Call):
            waiting += reversed(part.operands)


def names_in(expression: Expression) -> list[str]:
    if isinstance(expression, Call):
        return [name for operand in expression.operands for name in names_in(operand)]
    return [expression.cell] if isinstance(expression, Name) else []


@lru_cache(maxsize=4096)
def distinct_names(expression: Expression) -> tuple[str, ...]:
    """For an author's expression, which every variant meets again."""
    return tuple(dict.fromkeys(names_in(expression)))


def bind(expression: Expression, known: Collection[str]) -> Expression:
    """Checks that every name is `known`, a constant, or a property of one, such as `A.T`."""
    names = distinct_names(expression)
    if all(name in known for name in names):
        return expression

    def bound(part: Expression) -> Expression:
        match part:
            case Call("power", (Call("e"), exponent)):
                return Call("exp", (exponent,))
            case Name(name) if name not in known:
                if name in CONSTANTS:
                    return CONSTANTS[name]
                owner, rest = name.split("."), list[str]()
                while owner[1:] and owner[-1] in PROPERTIES:
                    rest.insert(0, owner.pop())
                    if ".".join(owner) in known:
                        return with_properties(Name(".".join(owner)), rest)
                otherwise = "Give it in `inputs` or an earlier step of `let`, or name it in `vars`."
                fix = suggest(name, known, otherwise)
                if len(set(name)) > 1 and all(letter in known for letter in name):
                    fix = f"For a product, write {'*'.join(name)}."
                raise SolveError(f'nothing is called "{name}"', fix)
        return part

    return rewrite(expression, bound)


@lru_cache(maxsize=256)
def slope_rule(operation: str, position: int) -> Expression:
    """Its local derivative by one operand, in its operands `a` and `b` and its output `y`."""
    return bind(parse(OPERATIONS[operation].slopes[position]), "aby")
