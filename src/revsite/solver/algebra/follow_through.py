"""A step as scalar expressions over what a student has entered, for follow-through.

`at(f, x=2)` becomes `Call("at", (f, 2), ("x",))`. The browser works out such calls, and those of
`derivative` and `integral`, numerically on the student's own `f`.
"""

from collections.abc import Callable

from revsite.solver.algebra import array_formulas
from revsite.solver.algebra.symbolic_evaluation import Algebra, as_difference
from revsite.solver.expressions.evaluation import distinct_names, parts, substitute
from revsite.solver.expressions.nodes import Call, Expression, Name, Number, call, number
from revsite.solver.expressions.symbolic import Scalars, Symbolic, Unknown
from revsite.solver.expressions.to_scalars import entry_names
from revsite.solver.operations.table import ALGEBRA_ROWS, REARRANGING
from revsite.solver.statement_and_errors import SolveError

# Differences of differences soon lose their digits.
_HIGHEST_ORDER = 2


def followed(
    algebra: Algebra,
    expression: Expression,
    depends: Callable[[Expression], bool],
    integral_in: str = "",
) -> Scalars | None:
    """None if it cannot be followed. `depends` tells what uses a student's entries.

    The step may differ by a constant in the unknown `integral_in`, if it has one.
    """
    # Earlier formulas, and the calls that the browser works out, expand as unknowns do.
    open_names: dict[str, Unknown] = {}
    calls: dict[str, Expression] = {}

    def expanded(whole: Expression) -> Scalars:
        named = with_names(whole)
        unknowns = algebra.unknowns | open_names
        numbers = {x: algebra.known[x].value for x in distinct_names(named) if x not in unknowns}
        found = array_formulas.scalars(named, unknowns, numbers)
        written = [
            array_formulas.bounded(substitute(x, calls)) for x in array_formulas.written_out(found)
        ]
        return Scalars(found.shape, tuple(written))

    def with_names(part: Expression) -> Expression:
        if not depends(part):
            return algebra.resolved(part)
        if isinstance(part, Name) and isinstance(value := algebra.known[part.cell].value, Symbolic):
            open_names[part.cell] = Unknown(part.cell, "", value.shape)
        if not isinstance(part, Call):
            return part
        if part.operation not in ALGEBRA_ROWS:
            return Call(part.operation, tuple(map(with_names, part.operands)), part.keywords)
        found = of_call(part)
        name = f"~call{len(open_names)}"
        open_names[name] = Unknown(name, "", found.shape)
        calls.update(zip(entry_names(name, found.shape), found.entries, strict=True))
        return Name(name)

    def of_call(part: Call) -> Scalars:
        if part.operation == "roots-in":
            return expanded(_linear_root(algebra, *part.operands))
        if part.operation == "integral" and len(part.operands) == 2:
            unknown = algebra.unknown(part.operands[1], "integral")
            if unknown.name == integral_in:
                # Any start will do. This one is seldom a pole, as 0 or the range's middle may be.
                start = Number(unknown.low + 0.618 * (unknown.high - unknown.low))
                part = call("integral", *part.operands, start, Name(unknown.name))
        f = expanded(part.operands[0])
        match part:
            case Call(name) if name in REARRANGING:
                return f
            case Call("at", (_, *pairs)):
                unknowns = [algebra.unknown(name, "at") for name in pairs[::2]]
                names = tuple([x for each in unknowns for x in entry_names(each.name, each.shape)])
                given = [entry for value in pairs[1::2] for entry in expanded(value).entries]
                return Scalars(f.shape, tuple([Call("at", (x, *given), names) for x in f.entries]))
            case Call("derivative", (_, by, *rest)) if algebra.order(rest) <= _HIGHEST_ORDER:
                variable = algebra.scalars(algebra.variable(by))
                by_entry = [distinct_names(entry) for entry in variable.entries]
                for _ in range(algebra.order(rest)):
                    slopes = [Call("derivative", (x,), by) for x in f.entries for by in by_entry]
                    f = Scalars(f.shape + variable.shape, tuple(slopes))
                return f
            case Call("integral", (_, x, low, high)) if call("inf") not in parts(low - high):
                ends = (*expanded(low).entries, *expanded(high).entries)
                over = (algebra.unknown(x, "integral").name,)
                return Scalars(
                    f.shape, tuple([Call("integral", (y, *ends), over) for y in f.entries])
                )
        raise SolveError("the browser cannot work this out")

    try:
        return expanded(expression)
    except SolveError:
        return None


def _linear_root(algebra: Algebra, f: Expression, x: Expression) -> Expression:
    """The root of a linear equation, as a list of one: minus its value at 0, over its slope."""
    f = as_difference(f)
    slope = call("derivative", f, x)
    closed, _shape = algebra.closed(algebra.resolved(slope), decimals=False)
    if algebra.unknown(x, "roots").name in distinct_names(closed):
        raise SolveError("the browser can solve only a linear equation")
    return call("list", -call("at", f, x, number(0)) / call("at", slope, x, number(0)))
