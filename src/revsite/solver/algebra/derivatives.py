"""Derivatives of scalar formulas: the chain rule over the slopes in the table of operations.

`derivative(x^2*sin(x), "x")` is `2*x*sin(x) + x^2*cos(x)`. It needs no SymPy.
"""

from collections.abc import Callable
from functools import lru_cache

from revsite.solver.algebra.array_formulas import bounded
from revsite.solver.algebra.tidying import tidy
from revsite.solver.expressions.angles import COMPARISONS
from revsite.solver.expressions.evaluation import distinct_names, rewrite, slope_rule, substitute
from revsite.solver.expressions.nodes import Call, Expression, Name, call, number
from revsite.solver.operations.table import OPERATIONS
from revsite.solver.statement_and_errors import SolveError

_FLAT = (*COMPARISONS, "logical_and", "logical_or", "logical_not", "floor", "ceil")
_ARITHMETIC = ("add", "subtract", "negative", "multiply", "divide")


@lru_cache(maxsize=4096)
def derivative(expression: Expression, unknown: str, mistake: str = "") -> Expression:
    """With a `mistake`, what a student gets who makes it wherever it can be made."""

    def of(part: Expression) -> Expression:
        match part:
            # The logarithm of a product or a quotient has a shorter derivative as a sum.
            case Call("log", (Call("multiply" | "divide" as name, (a, b)),)) if not mistake:
                sign = "add" if name == "multiply" else "subtract"
                return call(sign, of(call("log", a)), of(call("log", b)))
        return _chained(part, unknown, of, mistake)

    return tidy(bounded(of(_prepared(expression))))


def first_step(expression: Expression, unknown: str) -> Expression:
    """The rule for its outermost product or function, with the inner derivatives left to do."""

    def left(part: Expression) -> Expression:
        return number(1) if part == Name(unknown) else call("derivative", part, Name(unknown))

    def linear(part: Expression) -> Expression:
        if not isinstance(part, Call):
            return left(part)
        inner = [x for x in part.operands if unknown in distinct_names(x)]
        is_scaled = part.operation in _ARITHMETIC and len(inner) == 1
        is_linear = part.operation in ("add", "subtract") or (
            is_scaled and not (part.operation == "divide" and inner[0] is part.operands[1])
        )
        return _chained(part, unknown, linear if is_linear else left)

    return linear(_prepared(expression)) if unknown in distinct_names(expression) else number(0)


def elementary(part: Expression) -> Expression:
    """An operation that has no slope of its own, in terms of those that have."""
    match part:
        case Call("min" | "max" as name, (a, b, *rest)) if rest:
            return elementary(call(name, call(name, a, b), *rest))
        case Call("min" | "max", (a,)):
            return a
        case Call("clip", (a, low, high)):
            return call("min", call("max", a, low), high)
        case Call("normal_pdf" | "normal_cdf" as name, (x, *given)):
            mean, sd = given[0] if given else number(0), given[1] if given[1:] else number(1)
            if name == "normal_cdf":
                return call(name, (x - mean) / sd)
            height = call("exp", -((x - mean) ** 2) / (number(2) * sd**2))
            return height / (sd * call("sqrt", number(2) * call("pi")))
    return part


@lru_cache(maxsize=1024)
def _prepared(expression: Expression) -> Expression:
    return tidy(rewrite(expression, elementary))


def _chained(
    part: Expression, unknown: str, inner: Callable[[Expression], Expression], mistake: str = ""
) -> Expression:
    """One use of the chain rule. `inner` gives the derivative of an operand."""
    if not isinstance(part, Call):
        return number(int(part == Name(unknown)))
    name, operands = part.operation, part.operands
    varying = [index for index, x in enumerate(operands) if unknown in distinct_names(x)]
    if not varying or name in _FLAT:
        return number(0)
    if name == "where":
        return call(name, operands[0], inner(operands[1]), inner(operands[2]))
    if name == "add":
        return call(name, *[inner(operands[index]) for index in varying])
    if not OPERATIONS[name].slopes:
        fix = "Write the formula with arithmetic, powers, logarithms and the like."
        raise SolveError(f"cannot take the derivative of {name}", fix)
    if name in ("multiply", "divide") and len(varying) == 2:
        if mistake == "no_product_rule":
            return call(name, *map(inner, operands))
        varying = {"first_factor_only": [0], "second_factor_only": [1]}.get(mistake, varying)
    meanings = dict(zip("ab", operands, strict=False)) | {"y": part}
    terms: list[Expression] = []
    for index in varying:
        local = substitute(slope_rule(name, index), meanings)
        if mistake == "power_kept" and name == "power" and not index:
            local = operands[1] * part
        if mistake == "no_chain_rule" and name not in _ARITHMETIC:
            terms.append(local)
        elif name == "multiply" and not index:
            terms.append(inner(operands[index]) * local)
        else:
            terms.append(local * inner(operands[index]))
    return call("add", *terms)
