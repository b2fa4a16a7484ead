"""The calculus that SymPy does, on scalar formulas. Each result is confirmed by numbers.

`integral(a*x, x)` is asked once with the input `a` as a letter, so that every variant shares the
answer. Only if that fails for a variant's numbers is it asked again with those numbers put in.
"""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction

import numpy as np

from revsite import limits
from revsite.solver.algebra import confirming, sampling, sympy_process
from revsite.solver.algebra.array_formulas import bounded, size
from revsite.solver.algebra.derivatives import elementary
from revsite.solver.algebra.sampling import Points
from revsite.solver.algebra.tidying import tidy
from revsite.solver.expressions.evaluation import distinct_names, parts, rewrite, substitute
from revsite.solver.expressions.nodes import Call, Expression, Name, Number, call, number
from revsite.solver.expressions.symbolic import Scalars, Unknown
from revsite.solver.numbers.exact import spend
from revsite.solver.statement_and_errors import SolveError

Operands = tuple[Expression, ...]
_INFINITY = call("inf")
# SymPy gets this share of the time limit to find a result with the inputs left as letters.
_GENERAL_SHARE = 0.25
# Such an antiderivative is not used if it is this many times as long as its integrand.
_CLUMSY = 8


def unconfirmed(job: str) -> SolveError:
    return SolveError(
        f"the result of {job}(...) could not be confirmed with numbers",
        "Give each unknown a range in which the formula has values, as in `vars: {x: 0..5}`, "
        "or write the result out.",
    )


class Calculus:
    def __init__(
        self, unknowns: Mapping[str, Unknown], numbers: Mapping[str, Expression], at: Points
    ) -> None:
        """Both mappings are by the names of scalar entries. `at` has the values of all of them."""
        self.unknowns, self.numbers, self.at = unknowns, numbers, at

    def integral(self, f: Expression, x: Name) -> Expression:
        inside = ~np.isnan(sampling.values(f, self.at))

        def with_bars(part: Expression) -> Expression:
            """SymPy's logarithms are complex, where a course's are of absolute values."""
            match part:
                case Call("log", (a,)) if (sampling.values(a, self.at)[inside] < 0).any():
                    return call("log", call("abs", a))
            return part

        def confirmed(found: list[Expression]) -> Expression | None:
            result = rewrite(found[0], with_bars)
            has_values = not np.isnan(sampling.values(result, self.at)[inside]).any()
            return (
                result if has_values and confirming.is_slope(result, x.cell, f, self.at) else None
            )

        return self.shared("integral", (f, x), confirmed)

    def area(self, f: Expression, x: Name, ends: list[Expression]) -> Expression:
        def confirmed(found: list[Expression]) -> Expression | None:
            return found[0] if confirming.is_area(f, x.cell, ends, found[0], self.at) else None

        return self.shared("integral", (f, x, *ends), confirmed)

    def limit(self, f: Expression, x: Name, to: Expression, side: int) -> Expression:
        """With no `side` it is from both, but at an end of the stated range, from within."""
        unknown, place = self.unknowns[x.cell], sampling.raw(to, self.at)
        if np.isinf(place).all():
            side = -1 if np.all(place > 0) else 1
        elif not side and unknown.stated:
            side = int(np.all(place == unknown.low)) - int(np.all(place == unknown.high))
        sides = [side] if side else [-1, 1]

        def confirmed(found: list[Expression]) -> Expression | None:
            if not sampling.are_equal(Scalars((), (found[0],)), Scalars((), (found[-1],)), self.at):
                fix = 'Say which is meant, as in limit(f, x, 0, side="right").'
                raise SolveError("the limits from the left and from the right differ", fix)
            exact = [self.filled(each) for each in (f, to, found[0])]
            tests = (
                confirming.tends_to(exact[0], x.cell, exact[1], each, exact[2], self.at)
                for each in sides
            )
            return found[0] if all(tests) else None

        return self.shared("limit", (f, x, to, *map(number, sides)), confirmed)

    def taylor(self, f: Expression, x: Name, about: Expression, degree: int) -> Expression:
        def confirmed(found: list[Expression]) -> Expression | None:
            terms = [each * (x - about) ** power for power, each in enumerate(found)]
            # What the lower terms leave, over the last power, tends to the last coefficient.
            rest = (f - call("add", number(0), *terms[:-1])) / (x - about) ** degree
            exact = [substitute(each, self.numbers) for each in (rest, about, found[-1])]
            tests = (
                confirming.tends_to(exact[0], x.cell, exact[1], side, exact[2], self.at)
                for side in (1, -1)
            )
            return call("add", *terms) if all(tests) else None

        return self.shared("taylor", (f, x, about, number(degree)), confirmed)

    def roots(self, f: Expression, x: Name) -> list[Expression]:
        unknown, f = self.unknowns[x.cell], self.filled(f)
        ends: Operands = (-_INFINITY, _INFINITY)
        if unknown.stated:
            ends = tuple([Number(Fraction(repr(each))) for each in (unknown.low, unknown.high)])
        low, high = (sampling.raw(each, self.at) for each in ends)
        margin = 1e-9 * (high - low)

        def is_ever_in_range(root: Expression) -> bool:
            """SymPy applies the range only to a root that has no other unknown in it."""
            places = sampling.values(root, self.at)
            return bool(((low - margin <= places) & (places <= high + margin)).any())

        found = list(filter(is_ever_in_range, self.ask("roots", (f, x, *ends))))
        if not found:
            fix = f"Check the formula, and the range of {x.cell} in `vars`."
            raise SolveError("this has no real roots", fix)
        for root in found:
            place = sampling.values(root, self.at)
            step = 1e-4 * (abs(place) + (place == 0))
            left, middle, right = (
                abs(sampling.values(f, {**self.at, x.cell: place + k * step})) for k in (-1, 0, 1)
            )
            if (middle > 1e-3 * np.fmax(left, right) + 1e-13).any() or np.isnan(middle).all():
                raise unconfirmed("roots")
        return sorted(found, key=lambda each: np.nanmean(sampling.values(each, self.at)))

    def rearranged(self, job: str, f: Expression) -> Expression:
        """What `simplify`, `factor` or `expand` gives depends on the numbers, so they go in."""
        [found] = self.ask(job, (self.filled(f),))
        if not sampling.are_equal(Scalars((), (f,)), Scalars((), (found,)), self.at):
            raise unconfirmed(job)
        return found

    def shared(
        self,
        job: str,
        operands: Operands,
        confirmed: Callable[[list[Expression]], Expression | None],
    ) -> Expression:
        """Tries the inputs as letters, then as numbers. `confirmed` refuses a result with None."""
        general = tuple([tidy(rewrite(each, self.with_exponent)) for each in operands])
        filled = tuple(map(self.filled, operands))
        if general != filled:
            with suppress(SolveError):
                found = self.ask(job, general, _GENERAL_SHARE)
                is_plain = not any(_has_cases(each) for each in found)
                is_short = job != "integral" or size(found[0]) < _CLUMSY * (size(general[0]) + 4)
                if is_plain and is_short and (result := confirmed(found)) is not None:
                    # This refuses a divisor that these numbers make 0.
                    self.filled(result)
                    return result
        if (result := confirmed(self.ask(job, filled))) is None:
            raise unconfirmed(job)
        return result

    def with_exponent(self, part: Expression) -> Expression:
        """The method for xⁿ eˣ depends on n, so that is never left as a letter."""
        match part:
            case Call("power", (base, exponent)):
                if all(name in self.numbers for name in distinct_names(exponent)):
                    return base ** self.filled(exponent)
        return part

    def filled(self, expression: Expression) -> Expression:
        return tidy(substitute(expression, self.numbers))

    def ask(self, job: str, operands: Operands, share: float = 1) -> list[Expression]:
        operands = tuple([rewrite(each, elementary) for each in operands])
        names = {name for each in operands for name in distinct_names(each)}
        # SymPy orders terms by their symbols, so the unknowns go first, as they were declared.
        ordered = [name for name in (*self.unknowns, *sorted(self.numbers)) if name in names]
        facts = tuple([(name, self.facts(name)) for name in ordered])
        try:
            found = sympy_process.ask(job, operands, facts, share * limits.ALGEBRA_SECONDS)
        except sympy_process.SlowAlgebraError:
            if share == 1:
                # Using up the problem's steps ends a search for variants, which would otherwise
                # wait out the time limit again for each draw.
                with suppress(SolveError):
                    spend(limits.ARITHMETIC_STEPS)
            raise
        return list(map(bounded, found))

    def facts(self, name: str) -> tuple[str, ...]:
        if unknown := self.unknowns.get(name):
            low, high = (unknown.low, unknown.high) if unknown.stated else (-math.inf, math.inf)
            signs = ("positive",) if low >= 0 else ("negative",) if high <= 0 else ()
            return signs + ("integer",) * unknown.whole
        return ("positive",) if self.at[name] > 0 else ("negative",) if self.at[name] < 0 else ()


def _has_cases(expression: Expression) -> bool:
    return any(isinstance(x, Call) and x.operation == "where" for x in parts(expression))
