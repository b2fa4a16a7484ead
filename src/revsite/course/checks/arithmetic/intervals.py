"""Arithmetic on ranges, so that a rounded operand stands for every number that rounds to it.

What is undefined, or too large to hold, raises `ArithmeticError` at once.
"""

import math
from collections.abc import Callable
from decimal import (
    ROUND_CEILING,
    ROUND_FLOOR,
    Context,
    Decimal,
    DivisionByZero,
    Inexact,
    InvalidOperation,
    Overflow,
    Underflow,
    localcontext,
)
from itertools import product
from operator import add, mul, truediv
from typing import NamedTuple

CONTEXT = Context(
    prec=40, Emin=-9999, Emax=9999, traps=[DivisionByZero, InvalidOperation, Overflow, Underflow]
)
LARGEST_FACTORIAL = 1000


class Interval(NamedTuple):
    low: Decimal
    high: Decimal

    def meets(self, other: "Interval") -> bool:
        return self.low <= other.high and other.low <= self.high


def exactly(value: Decimal | int) -> Interval:
    return Interval(Decimal(value), Decimal(value))


def span(function: Callable[..., Decimal], *operands: Interval) -> Interval:
    """The range of a function that only rises or only falls with each operand."""
    with localcontext(CONTEXT) as context:
        context.clear_flags()
        values = [+function(*corner) for corner in product(*map(set, operands))]
        low, high = min(values), max(values)
        if not (low.is_finite() and high.is_finite()):
            raise ArithmeticError
        if context.flags[Inexact]:
            return Interval(low.next_minus(), high.next_plus())
        return Interval(low, high)


def around(value: Decimal, error: Decimal) -> Interval:
    return plus(exactly(value), Interval(error.copy_negate(), error))


def plus(left: Interval, right: Interval) -> Interval:
    return span(add, left, right)


def negated(value: Interval) -> Interval:
    return Interval(value.high.copy_negate(), value.low.copy_negate())


def times(left: Interval, right: Interval) -> Interval:
    return span(mul, left, right)


def over(top: Interval, bottom: Interval) -> Interval:
    if bottom.meets(exactly(0)):
        raise ZeroDivisionError
    return span(truediv, top, bottom)


def absolute(value: Interval) -> Interval:
    low, high = sorted(end.copy_abs() for end in value)
    return Interval(Decimal(0) if value.meets(exactly(0)) else low, high)


def power(base: Interval, exponent: Interval) -> Interval:
    if base.low > 0:
        return span(pow, base, exponent)
    whole = _whole(exponent)
    if whole < 0:
        return over(exactly(1), power(base, negated(exponent)))
    return span(pow, base if whole % 2 else absolute(base), exponent)


def root(value: Interval, degree: Interval) -> Interval:
    if degree == exactly(2):
        return span(Decimal.sqrt, value)
    return power(value, over(exactly(1), degree))


def ln(value: Interval) -> Interval:
    return span(Decimal.ln, value)


def exp(value: Interval) -> Interval:
    return span(Decimal.exp, value)


def tanh(value: Interval) -> Interval:
    share = over(exactly(2), plus(exp(plus(value, value)), exactly(1)))
    return plus(exactly(1), negated(share))


def floor(value: Interval) -> Interval:
    return span(lambda end: end.to_integral_value(ROUND_FLOOR), value)


def ceiling(value: Interval) -> Interval:
    return span(lambda end: end.to_integral_value(ROUND_CEILING), value)


def factorial(value: Interval) -> Interval:
    return exactly(math.factorial(_count(value)))


def binomial(total: Interval, chosen: Interval) -> Interval:
    return exactly(math.comb(_count(total), _count(chosen)))


def _count(value: Interval) -> int:
    if not 0 <= value.low <= LARGEST_FACTORIAL:
        raise ArithmeticError
    return _whole(value)


def _whole(value: Interval) -> int:
    if value.low != value.high or value.low != value.low.to_integral_value():
        raise ArithmeticError
    return int(value.low)


E = exp(exactly(1))
PI = around(Decimal(math.pi), Decimal("1e-15"))
