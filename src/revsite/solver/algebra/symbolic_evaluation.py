"""Works out an expression that has unknowns in it.

With the unknown `x` and `a` = 3, `derivative(a*x^2, x)` comes to the formula `6*x`, and
`at(a*x^2, x=2)` to the expression `a*2^2` and its value, 12.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from revsite import limits
from revsite.solver.algebra import array_formulas, confirming, sampling
from revsite.solver.algebra.calculus import Calculus, unconfirmed
from revsite.solver.algebra.derivatives import derivative
from revsite.solver.algebra.notation import formula_tex, formula_text
from revsite.solver.algebra.tidying import has_decimals, tidy
from revsite.solver.expressions.angles import Known
from revsite.solver.expressions.evaluation import (
    distinct_names,
    evaluate,
    finished,
    parts,
    rewrite,
    substitute,
)
from revsite.solver.expressions.exact_forms import as_typed
from revsite.solver.expressions.nodes import Call, Expression, Name, Number, call
from revsite.solver.expressions.symbolic import Scalars, Symbolic, Unknown
from revsite.solver.expressions.to_scalars import entry_names
from revsite.solver.numbers.exact import LimitError
from revsite.solver.operations.array_functions import as_array
from revsite.solver.operations.table import ALGEBRA_ROWS, OPERATIONS, REARRANGING, broadcast_shape
from revsite.solver.statement_and_errors import SolveError

# An inexact number is printed as its own expression, if that has at most this many parts.
_EXACT_PARTS = 20
# It is followed back through at most this many earlier steps.
_EXACT_STEPS = 5


def as_difference(equation: Expression) -> Expression:
    """`a == b` as `a - b`, which has the same roots. A formula stays as it is."""
    match equation:
        case Call("equal", sides):
            return call("subtract", *sides)
    return equation


class Algebra:
    """The algebra of one expression, and of others that use the same names."""

    def __init__(self, known: Mapping[str, Known]) -> None:
        self.known = known
        self.unknowns: dict[str, Unknown] = {}
        self._shapes: dict[Expression, tuple[int, ...]] = {}
        self._resolved: dict[Call, Expression] = {}

    def worked(self, expression: Expression) -> Known:
        """A formula, or a number with the expression over numbers that gives it."""
        if free := self.free(expression):
            return Known(self.formula(expression, free), "", expression)
        general = self.resolved(expression)
        return Known(finished(evaluate(general, self.numbers(general))), "", general)

    def formula(self, expression: Expression, free: Iterable[Unknown]) -> Symbolic:
        general = self.resolved(expression)
        unknowns = tuple(free)
        closed, shape = self.closed(general, self.has_decimals(expression))
        if sampling.defined(self.table(closed)).sum() < sampling.ENOUGH:
            name = unknowns[0].name if unknowns else "x"
            raise SolveError(
                "this formula has no value over most of its unknowns' ranges",
                f"Give each a range where it has one, as in `vars: {{{name}: 10..20}}`.",
            )
        text, tex = formula_text(closed), self.tex(closed)
        return Symbolic(text, tex, closed, general, unknowns, shape, self.integral_in(expression))

    def closed(self, general: Expression, decimals: bool) -> tuple[Expression, tuple[int, ...]]:
        """It tidied, with its numbers put in so that it names only unknowns; and its shape."""
        filled = self.filled(general)
        found = self.scalars(filled)
        if not found.entries:
            raise SolveError("this formula has no entries", "Check its slices and sizes.")
        if not any(self.unknowns[name].shape for name in distinct_names(filled)):
            tidied = [tidy(each, decimals) for each in array_formulas.written_out(found)]
            return array_formulas.gathered(tidied, found.shape, {}), found.shape
        tidied_whole = tidy(filled, decimals)
        # Collecting may lose the shape, as in 0*X.
        keeps_shape = self.scalars(tidied_whole).shape == found.shape
        return tidied_whole if keeps_shape else filled, found.shape

    def filled(self, expression: Expression) -> Expression:
        """With its numbers put in, but not tidied."""

        def entry(part: Expression) -> Expression:
            """An entry of a written array, without the rest of it."""
            match part:
                case Call("index", (Call("list", rows), Number(position), *keys)):
                    if position in range(len(rows)) and all(type(x) is Number for x in keys):
                        row = rows[int(position)]
                        return entry(call("index", row, *keys)) if keys else row
            return part

        literals = {name: self.literal(name) for name in self.numbers(expression)}
        return rewrite(substitute(expression, literals), entry)

    def literal(self, name: str, depth: int = 0) -> Expression:
        """A number, exactly if it can be: arctan(1/2) and not 0.4636."""
        known = self.known[name]
        if isinstance(known.value, float) and known.expression and depth < _EXACT_STEPS:
            earlier = Algebra(known.earlier) if known.earlier else self
            names = distinct_names(known.expression)
            if array_formulas.size(known.expression) <= _EXACT_PARTS and not any(
                np.ndim(earlier.known[x].value) for x in names
            ):
                inner = {x: earlier.literal(x, depth + 1) for x in names}
                if (
                    array_formulas.size(exact := substitute(known.expression, inner))
                    <= _EXACT_PARTS
                ):
                    return exact
        exactly = np.frompyfunc(lambda x: as_typed(x) or Number(x), 1, 1)
        return array_formulas.nested(as_array(exactly(as_array(known.value))).tolist())

    def has_decimals(self, expression: Expression) -> bool:
        """Whether its author typed a decimal, in it or in an input that it uses."""
        return has_decimals(expression) or any(
            has_decimals(each.value.expression)
            if isinstance(each.value, Symbolic)
            else each.expression is None and has_decimals(self.literal(name))
            for name in distinct_names(expression)
            if name not in self.unknowns
            for each in [self.known[name]]
        )

    def numbers(self, expression: Expression) -> dict[str, Any]:
        """The values of the names, in an expression that is resolved, that are not unknowns."""
        return {
            x: self.known[x].value for x in distinct_names(expression) if x not in self.unknowns
        }

    def scalars(self, resolved: Expression) -> Scalars:
        return array_formulas.scalars(resolved, self.unknowns, self.numbers(resolved))

    def points(self, resolved: Expression) -> dict[str, Any]:
        return sampling.points(self.unknowns.values(), self.numbers(resolved))

    def table(self, resolved: Expression) -> sampling.Floats:
        return sampling.table(self.scalars(resolved), self.points(resolved))

    def shape(self, expression: Expression) -> tuple[int, ...]:
        """For printing, which asks about every part. One that has no value counts as a number."""
        if expression not in self._shapes:
            try:
                if isinstance(expression, Call) and OPERATIONS[expression.operation].browser:
                    shapes = [x for x in map(self.shape, expression.operands) if x]
                    found = broadcast_shape(shapes) if shapes else ()
                else:
                    found = self.scalars(self.resolved(expression)).shape
            except SolveError:
                found = ()
            self._shapes[expression] = found
        return self._shapes[expression]

    def tex(self, expression: Expression, symbols: Mapping[str, str] | None = None) -> str:
        """`symbols` are those of the names that are not unknowns."""
        self.free(expression)
        own = {name: each.symbol for name, each in self.unknowns.items()}
        has_arrays = any(
            self.unknowns[x].shape if x in own else np.ndim(self.known[x].value)
            for x in distinct_names(expression)
        ) or any(isinstance(x, Call) and x.operation == "list" for x in parts(expression))

        def printed_shape(part: Expression) -> tuple[int, ...]:
            """An array of one entry multiplies as a number does."""
            shape = self.shape(part) if has_arrays else ()
            return shape if sampling.squeezed(shape) else ()

        return formula_tex(
            expression,
            (own | dict(symbols or {})).__getitem__,
            printed_shape,
            lambda part: [
                x for each in self.free(part) for x in entry_names(each.name, each.shape)
            ],
        )

    def free(self, expression: Expression) -> list[Unknown]:
        """The unknowns that it leaves open. That never depends on the numbers."""
        if isinstance(expression, Name):
            if expression.cell in self.unknowns:
                return [self.unknowns[expression.cell]]
            value = self.known[expression.cell].value
            found = list(value.unknowns) if isinstance(value, Symbolic) else []
            self.unknowns |= {each.name: each for each in found}
            return found
        if isinstance(expression, Number):
            return []
        operands = expression.operands
        opened = [self.free(operand) for operand in operands]
        match expression:
            case Call("at", (_, *pairs)):
                bound, others = pairs[::2], opened[2::2]
            case Call("integral", (_, x, _, _)) | Call("limit" | "roots-in", (_, x, *_)):
                bound, others = [x], opened[2:]
            case _:
                return list(dict.fromkeys(x for each in opened for x in each))
        names = {self.unknown(x, expression.operation).name for x in bound}
        kept = [each for each in opened[0] if each.name not in names]
        return list(dict.fromkeys([*kept, *(x for each in others for x in each)]))

    def unknown(self, operand: Expression, operation: str) -> Unknown:
        # In a loop, an unknown's name may have been given a number, in a cell such as x@1.
        name = operand.cell.partition("@")[0] if isinstance(operand, Name) else ""
        if name in self.known:
            self.free(Name(name))
        if name not in self.unknowns:
            raise SolveError(
                f"{operation.removesuffix('-in')} needs an unknown, and "
                f'"{formula_text(operand)}" is not one',
                "Name it in `vars`, and not among the inputs or the steps.",
            )
        return self.unknowns[name]

    def integral_in(self, expression: Expression) -> str:
        """The unknown of an antiderivative that is a term of it, so that a constant may be too."""
        match expression:
            case Name(name) if name in self.known:
                return getattr(self.known[name].value, "integral_in", "")
            case Call("integral", (_, x)):
                return self.unknown(x, "integral").name
            case Call(name, terms) if name in ("add", "subtract", "negative", *REARRANGING):
                return next(filter(None, map(self.integral_in, terms)), "")
            case Call("multiply" | "divide" as name, (a, b)):
                for whole, factor in [(a, b), (b, a)] if name == "multiply" else [(a, b)]:
                    found = self.integral_in(whole)
                    if found and all(each.name != found for each in self.free(factor)):
                        return found
        return ""

    def resolved(self, expression: Expression) -> Expression:
        """With earlier formulas written in and the calculus done. Numbers keep their names."""
        if isinstance(expression, Name):
            self.free(expression)
            if expression.cell in self.unknowns:
                return expression
            value = self.known[expression.cell].value
            return value.general if isinstance(value, Symbolic) else expression
        if isinstance(expression, Number):
            return expression
        if expression not in self._resolved:
            self._resolved[expression] = array_formulas.bounded(self._of_call(expression))
        return self._resolved[expression]

    def _of_call(self, expression: Call) -> Expression:
        name, operands = expression.operation, expression.operands
        if name == "roots" and self.free(operands[0]):
            raise SolveError("roots needs to know which unknown to find", "Write roots(f, x).")
        if name not in ALGEBRA_ROWS:
            return Call(name, tuple(map(self.resolved, operands)), expression.keywords)
        f, *rest = map(self.resolved, operands)
        if name == "at":
            return self._at(f, operands[1::2], rest[1::2])
        if name == "derivative":
            for _ in range(self.order(operands[2:])):
                f = self.derivative(f, self.variable(operands[1]))
            return f
        if name in REARRANGING:
            return self._each(f, [], lambda calculus, each, _: calculus.rearranged(name, each))
        unknown = self.unknown(operands[1], name)
        if unknown.shape:
            fix = "Use an unknown that has no shape."
            raise SolveError(
                f"{name.removesuffix('-in')} is for an unknown that is one number", fix
            )
        x, given = Name(unknown.name), rest[1:]
        if name == "roots-in":
            return self._roots(f, x)
        if name == "limit":
            side = self._count(given.pop(), "a side", -1)
            return self._each(f, given, lambda calculus, f, to: calculus.limit(f, x, to[0], side))
        if name == "taylor":
            degree = self._count(given.pop(), "a Taylor polynomial's degree", 0)
            return self._each(
                f, given, lambda calculus, f, at: calculus.taylor(f, x, at[0], degree)
            )
        if given:
            return self._each(f, given, lambda calculus, f, ends: calculus.area(f, x, ends))
        return self._each(f, given, lambda calculus, f, _: calculus.integral(f, x))

    def order(self, given: Sequence[Expression]) -> int:
        return self._count(self.resolved(given[0]), "a derivative's order", 1) if given else 1

    def variable(self, operand: Expression) -> Expression:
        """An unknown, some of its entries, or a list of those."""
        if isinstance(operand, Call) and operand.operation == "list":
            return call("list", *map(self.variable, operand.operands))
        if isinstance(operand, Call) and operand.operation == "index":
            name = Name(self.unknown(operand.operands[0], "derivative").name)
            return call("index", name, *map(self.resolved, operand.operands[1:]))
        return Name(self.unknown(operand, "derivative").name)

    def derivative(self, f: Expression, by: Expression, mistake: str = "") -> Expression:
        """Its shape is that of `f`, and then that of `by`. Both are resolved."""
        formula, variable, at = self.scalars(f), self.scalars(by), self.points(f)
        if len(formula.entries) * len(variable.entries) > limits.FOLLOWED_ENTRIES:
            message = f"this derivative has more than {limits.FOLLOWED_ENTRIES} entries"
            raise LimitError(message, "Give the unknowns smaller shapes.")
        slopes = []
        for entry in array_formulas.written_out(formula):
            for name in [name for each in variable.entries for name in distinct_names(each)[:1]]:
                slopes.append(derivative(entry, name, mistake))
                if not mistake and not confirming.is_slope(entry, name, slopes[-1], at):
                    raise unconfirmed("derivative")
        return self._gathered(slopes, formula.shape + variable.shape, f)

    def _at(
        self, f: Expression, names: Iterable[Expression], given: list[Expression]
    ) -> Expression:
        meanings = {}
        for name, value in zip(names, given, strict=True):
            unknown = self.unknown(name, "at")
            if (shape := self.scalars(value).shape) != unknown.shape:
                message = f'"{unknown.name}" has shape {list(unknown.shape)}, not {list(shape)}'
                raise SolveError(message, "Give it a value of its own shape.")
            meanings[unknown.name] = value
        return substitute(f, meanings)

    def _roots(self, f: Expression, x: Name) -> Expression:
        f = as_difference(f)
        formula = self.scalars(f)
        if len(formula.entries) != 1:
            raise SolveError("roots is for one equation", "For linear ones, write solve(A, b).")
        found = self._calculus(f).roots(array_formulas.written_out(formula)[0], x)
        return self._gathered(list(map(tidy, found)), (len(found),), f)

    def _each(
        self,
        f: Expression,
        given: list[Expression],
        job: Callable[[Calculus, Expression, list[Expression]], Expression],
    ) -> Expression:
        """`job` for each entry of `f`. Each of `given` is one number or formula."""
        others = list(map(self.scalars, given))
        if any(each.shape for each in others):
            raise SolveError("a point or a limit must be one number", "Give one entry of it.")
        whole, formula = call("list", f, *given), self.scalars(f)
        calculus, places = self._calculus(whole), [array_formulas.written_out(x)[0] for x in others]
        found = [tidy(job(calculus, each, places)) for each in array_formulas.written_out(formula)]
        return self._gathered(found, formula.shape, whole)

    def _calculus(self, resolved: Expression) -> Calculus:
        unknowns = {
            entry: each
            for each in self.unknowns.values()
            for entry in entry_names(each.name, each.shape)
        }
        numbers: dict[str, Expression] = {}
        for name in self.numbers(resolved):
            found = self.scalars(self.literal(name))
            numbers.update(
                zip(entry_names(name, found.shape), array_formulas.written_out(found), strict=True)
            )
        return Calculus(unknowns, numbers, self.points(resolved))

    def _gathered(
        self, found: list[Expression], shape: tuple[int, ...], source: Expression
    ) -> Expression:
        shapes = {name: np.shape(value) for name, value in self.numbers(source).items()}
        shapes |= {name: each.shape for name, each in self.unknowns.items()}
        return array_formulas.gathered(found, shape, shapes)

    def _count(self, resolved: Expression, what: str, least: int) -> int:
        is_open = self.unknowns.keys() & distinct_names(resolved)
        value = None if is_open else evaluate(resolved, self.numbers(resolved))
        if not isinstance(value, Fraction) or value not in range(least, limits.ORDER + 1):
            fix = f"Write a whole number from {least} to {limits.ORDER}."
            raise SolveError(f"{what} cannot be {formula_text(resolved)}", fix)
        return int(value)
