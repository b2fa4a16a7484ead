"""A formula as it would be written by hand, in the order in which its author wrote it.

`1*x^2 + -3*x + 0*y + 2*x*4` becomes `x^2 + 5*x`. Numbers are multiplied out, like terms and like
factors are collected, and brackets are otherwise left alone.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from revsite.solver.expressions.evaluation import evaluate, names_in, parts
from revsite.solver.expressions.nodes import Call, Expression, Name, Number, call, number
from revsite.solver.numbers.exact import ONE, LimitError, ends_within, spend
from revsite.solver.numbers.word_values import Word
from revsite.solver.operations.table import OPERATIONS, apply
from revsite.solver.statement_and_errors import SolveError

_HALF = Fraction(1, 2)
_DECIMAL_PLACES, _DECIMAL_DIGITS = 60, 12
_PARTS_A_STEP = 8


class _Term(NamedTuple):
    """A number times each base to its power."""

    coefficient: Fraction
    powers: dict[Expression, Fraction]


def has_decimals(expression: Expression) -> bool:
    return any(
        type(part) is Number and not ends_within(part.value, 0) and _is_decimal(part.value)
        for part in parts(expression)
    )


def tidy(expression: Expression, decimals: bool = False) -> Expression:
    """With `decimals`, a number that can be is written as one: 1.5 and not 3/2."""
    tidier = _Tidier(decimals)
    found = tidier.tidy(expression)
    if tidier.has_roots:
        # Collecting may leave a new thing to multiply out, as √2 × √2 does.
        found = tidier.tidy(found)
    spend(len(tidier.known) // _PARTS_A_STEP)
    return found


def _is_decimal(value: Fraction | float) -> bool:
    """True of 2.5 and of 1.6e-19, but not of 1/3 or of 1/2⁴⁰."""
    if not ends_within(value, _DECIMAL_PLACES):
        return False
    top, bottom = value.as_integer_ratio()
    return len(str(abs(top) * 10**_DECIMAL_PLACES // bottom).rstrip("0")) <= _DECIMAL_DIGITS


def _alone(base: Expression) -> _Term:
    return _Term(ONE, {base: ONE})


def _times(first: _Term, second: _Term) -> _Term:
    powers = dict(first.powers)
    for base, power in second.powers.items():
        powers[base] = powers.get(base, 0) + power
    coefficient = first.coefficient
    if second.coefficient is not ONE:
        coefficient = apply("multiply", [coefficient, second.coefficient])
    return _Term(coefficient, {x: power for x, power in powers.items() if power and coefficient})


def _raised(term: _Term, whole: Fraction) -> _Term:
    powers = {base: power * whole for base, power in term.powers.items() if whole}
    return _Term(apply("power", [term.coefficient, whole]), powers)


@lru_cache(maxsize=4096)
def _rank(base: Expression) -> int:
    """Constants come first in a product, then letters and their powers, then the rest."""
    if not names_in(base) and all(
        OPERATIONS[x.operation].browser for x in parts(base) if isinstance(x, Call)
    ):
        return 0
    # What follows d/dx would read as part of its operand.
    ranks = {"index": 1, "power": 1, "derivative": 3}
    return ranks.get(base.operation, 2) if isinstance(base, Call) else 1


class _Tidier:
    def __init__(self, decimals: bool) -> None:
        self.decimals, self.has_roots = decimals, False
        self.known: dict[Call, _Term] = {}
        # The terms of each sum that has been written.
        self.sums: dict[Expression, list[_Term]] = {}

    def tidy(self, expression: Expression) -> Expression:
        if isinstance(expression, Number) and type(expression.value) is Word:
            return expression
        return self.written(self.term(expression))

    def term(self, expression: Expression) -> _Term:
        if isinstance(expression, Name):
            return _alone(expression)
        if isinstance(expression, Number):
            if isinstance(value := expression.value, float):
                return _Term(Fraction((value > 0) - (value < 0)), {Number(abs(value)): ONE})
            if type(value) is Word:
                # This raises the usual error for arithmetic on a word.
                apply("multiply", [value, ONE])
            return _Term(value, {})
        if expression not in self.known:
            self.known[expression] = self.of_call(expression)
        return self.known[expression]

    def of_call(self, expression: Call) -> _Term:
        match expression:
            case Call("add", operands):
                return self.total(map(self.term, operands))
            case Call("subtract", (a, b)):
                return self.total([self.term(a), self.term(-b)])
            case Call("negative", (a,)):
                return _times(_Term(-ONE, {}), self.term(a))
            case Call("multiply", (a, b)):
                return _times(self.term(a), self.term(b))
            case Call("divide", (a, b)):
                return _times(self.term(a), _raised(self.term(b), -ONE))
            case Call("sqrt", (a,)):
                return self.power(self.term(a), _HALF)
            case Call("power", (a, b)) if not self.term(b).powers:
                return self.power(self.term(a), self.term(b).coefficient)
            case Call("where", (test, a, b)) if not self.term(test).powers:
                return self.term(a if self.term(test).coefficient else b)
        operands = tuple(map(self.tidy, expression.operands))
        return self.function(Call(expression.operation, operands, expression.keywords))

    def function(self, expression: Call) -> _Term:
        match expression:
            case Call("log", (Call("exp", (a,)),)) | Call("power", (Number(1) as a, _)):
                return self.term(a)
            case Call("log", (Call("e"),)):
                return _Term(ONE, {})
            case Call("exp", (Number(1),)):
                return _alone(call("e"))
            case Call("abs", (Call("abs") as a,)):
                return _alone(a)
        if expression.operands and not names_in(expression):
            try:
                if isinstance(value := evaluate(expression, {}), Fraction):
                    return self.term(Number(value))
            except LimitError:
                raise
            except SolveError:
                # It may stand on the side of a `where` that is never taken.
                pass
        return _alone(expression)

    def power(self, base: _Term, exponent: Fraction) -> _Term:
        if exponent.denominator == 1:
            return _raised(base, exponent)
        if not base.powers and base.coefficient >= 0:
            value = apply("power", [base.coefficient, exponent])
            if isinstance(value, Fraction):
                return _Term(value, {})
        self.has_roots = True
        # (x²)^½ is not x, so the base stays whole.
        return _Term(ONE, {self.written(base): exponent})

    def total(self, terms: Iterable[_Term]) -> _Term:
        alike: dict[frozenset[tuple[Expression, Fraction]], _Term] = {}
        for term in [each for whole in terms for each in self.opened(whole) if each.coefficient]:
            key = frozenset(term.powers.items())
            if earlier := alike.get(key):
                term = _Term(earlier.coefficient + term.coefficient, earlier.powers)
            alike[key] = term
        first, *rest = kept = [x for x in alike.values() if x.coefficient] or [_Term(0 * ONE, {})]
        if not rest:
            return first
        written = self.written(first)
        for coefficient, powers in rest:
            size = self.written(_Term(abs(coefficient), powers))
            written = written + size if coefficient > 0 else written - size
        self.sums[written] = kept
        return _alone(written)

    def opened(self, term: _Term) -> list[_Term]:
        """A sum in a sum loses its brackets, unless something multiplies it."""
        match list(term.powers.items()):
            case [(base, 1)] if abs(term.coefficient) == 1 and base in self.sums:
                return [_Term(term.coefficient * x.coefficient, x.powers) for x in self.sums[base]]
        return [term]

    def written(self, term: _Term) -> Expression:
        size = abs(term.coefficient)
        if not size:
            return number(0)
        as_decimal = self.decimals and _is_decimal(size)
        above, below = (size, 1) if as_decimal else size.as_integer_ratio()
        ordered = sorted(term.powers.items(), key=lambda pair: _rank(pair[0]))
        top = self.product(Fraction(above), [(x, power) for x, power in ordered if power > 0])
        bottom = self.product(Fraction(below), [(x, -power) for x, power in ordered if power < 0])
        whole = top if bottom == number(1) else top / bottom
        if term.coefficient > 0:
            return whole
        return Number(-whole.value) if isinstance(whole, Number) else -whole

    def product(self, size: Fraction, powers: list[tuple[Expression, Fraction]]) -> Expression:
        factors: list[Expression] = [Number(size)] if size != 1 or not powers else []
        for base, power in powers:
            if power == _HALF:
                factors.append(call("sqrt", base))
            elif power != 1 and isinstance(base, Call) and base.operation == "exp":
                factors.append(call("exp", self.tidy(Number(power) * base.operands[0])))
            else:
                factors.append(base if power == 1 else base ** self.written(_Term(power, {})))
        whole = factors[0]
        for factor in factors[1:]:
            whole = whole * factor
        return whole
