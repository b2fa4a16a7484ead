"""The value of one side of a claim. Whatever could be read in two ways is refused."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import partial, reduce
from typing import TypeAlias

from msgspec import Struct

from revsite import limits
from revsite.course.checks.arithmetic import intervals
from revsite.course.checks.arithmetic.intervals import Interval
from revsite.patterns import regex

Side: TypeAlias = tuple[str, ...]


class NotUnderstoodError(ArithmeticError):
    """The side is not plain arithmetic."""


class Reading(Struct, frozen=True):
    r"""One interpretation of ambiguous notation: the base of \log, 1{,}000 and a final %."""

    base: Interval = intervals.E
    decimal_comma: bool = False
    percent_is_label: bool = False


_FUNCTIONS = {r"\ln": intervals.ln, r"\exp": intervals.exp, r"\tanh": intervals.tanh}
_CHOICES: dict[str, Callable[[Decimal, Decimal], Decimal]] = {r"\min": min, r"\max": max}
_STACKED = {r"\frac": intervals.over, r"\binom": intervals.binomial}
_CONSTANTS = {"e": intervals.E, r"\pi": intervals.PI}
_FENCES = {
    "|": ("|", intervals.absolute),
    r"\lfloor": (r"\rfloor", intervals.floor),
    r"\lceil": (r"\rceil", intervals.ceiling),
}
_PRODUCTS = {"×": intervals.times, "*": intervals.times, "/": intervals.over}
_NAMED = {*_FUNCTIONS, *_CHOICES, r"\log"}
_FACTORS = {*_NAMED, *_CONSTANTS, "(", "[", r"\sqrt", r"\frac"}
VOCABULARY = frozenset(
    {*_FACTORS, *_STACKED, *_FENCES, *_PRODUCTS, r"\rfloor", r"\rceil", r"\boxed"}
)

_NUMBER = regex(r"(?=.)(0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+)?(\.\d+)?", re.ASCII)
_SWAP_MARKS = str.maketrans(".,", ",.")
# Just under a half: 0.5 was not rounded from 0.55, so 0.5 + 1 cannot be 1.6.
_ROUNDING = Decimal("0.499999")


def number(token: str, reading: Reading) -> Decimal:
    text = token.replace("{,}", ",")
    text = (text.translate(_SWAP_MARKS) if reading.decimal_comma else text).replace("\\,", ",")
    if not _NUMBER.fullmatch(text):
        raise NotUnderstoodError
    return Decimal(text.replace(",", ""))


def last_place(value: Decimal) -> Decimal:
    """0.01 for 0.20, and 1 for 300."""
    return Decimal((0, (1,), int(value.as_tuple().exponent)))


def evaluate(side: Side, reading: Reading, rounded: bool = True) -> Interval:
    """With `rounded`, each decimal stands for all that rounds to it. Whole numbers are exact."""
    parser = _Parser(side, reading, rounded)
    value = parser.sum()
    if parser.next:
        raise NotUnderstoodError
    return value


class _Parser:
    def __init__(self, side: Side, reading: Reading, rounded: bool) -> None:
        self.left = ["", *reversed(side)]
        self.reading = reading
        self.rounded = rounded
        self.depth = 0

    @property
    def next(self) -> str:
        return self.left[-1]

    def take(self, *expected: str) -> str:
        if not self.next or (expected and self.next not in expected):
            raise NotUnderstoodError
        return self.left.pop()

    def skip(self, token: str) -> bool:
        return self.next == token and bool(self.take())

    def sum(self) -> Interval:
        value = self.product()
        while self.next in ("+", "-"):
            # A minus stays, as the sign of the next term.
            self.skip("+")
            value = intervals.plus(value, self.product())
        return value

    def product(self) -> Interval:
        value, divided = self.signed(), False
        while True:
            if self.next in _PRODUCTS:
                divided = self.next == "/"
                value = _PRODUCTS[self.take()](value, self.signed())
            elif self.next not in _FACTORS:
                return value
            elif divided or self.next == r"\frac":
                # 6/2(1 + 2) has two readings, and so has a mixed number.
                raise NotUnderstoodError
            else:
                value = intervals.times(value, self.power())

    def signed(self) -> Interval:
        negative = False
        while self.skip("-"):
            negative = not negative
        return intervals.negated(self.power()) if negative else self.power()

    def power(self) -> Interval:
        named = self.next in _NAMED
        value = self.atom()
        if named:
            return value
        if self.skip("!"):
            return intervals.factorial(value)
        return intervals.power(value, self.argument()) if self.skip("^") else value

    def argument(self) -> Interval:
        """As TeX takes it: a group, or else a single character."""
        if self.skip("{"):
            self.skip("+")
            return self.closed_by("}")
        token = self.take()
        if len(token) > 1 and token.isdecimal():
            self.left.append(token[1:])
            token = token[0]
        if len(token) > 1:
            raise NotUnderstoodError
        return self.literal(token)

    def closed_by(self, closing: str) -> Interval:
        value = self.sum()
        self.take(closing)
        return value

    def atom(self) -> Interval:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise NotUnderstoodError
        value = self.atom_from(self.take())
        self.depth -= 1
        return value

    def atom_from(self, token: str) -> Interval:
        if token == "(":
            return self.closed_by(")")
        if token == "[":
            return self.square_bracket()
        if token == "{":
            return self.brace_group()
        if token == r"\boxed":
            self.take("{")
            return self.brace_group()
        if token in _FENCES:
            closing, function = _FENCES[token]
            return function(self.closed_by(closing))
        if token in _STACKED:
            return _STACKED[token](self.argument(), self.argument())
        if token == r"\sqrt":
            degree = self.closed_by("]") if self.skip("[") else intervals.exactly(2)
            return intervals.root(self.argument(), degree)
        if token == r"\log":
            base = self.argument() if self.skip("_") else self.reading.base
            return intervals.over(intervals.ln(self.operand()), intervals.ln(base))
        if token in _FUNCTIONS:
            return _FUNCTIONS[token](self.operand())
        if token in _CHOICES:
            return reduce(partial(intervals.span, _CHOICES[token]), self.arguments())
        return self.literal(token)

    def square_bracket(self) -> Interval:
        """[a + b] is a group, but [a] may be an index or a floor, so it is refused."""
        first = self.product()
        if not (self.next == "-" or self.skip("+")):
            raise NotUnderstoodError
        return intervals.plus(first, self.closed_by("]"))

    def brace_group(self) -> Interval:
        """Braces do not print, so in 2 × {3 + 1} they may or may not be meant as brackets."""
        negative = self.next == "-"
        value = self.signed()
        self.take("}")
        if negative and self.next == "^":
            raise NotUnderstoodError
        return value

    def operand(self) -> Interval:
        if self.skip("("):
            return self.closed_by(")")
        value = self.power()
        following = self.left[-2] if self.next in _PRODUCTS else self.next
        if self.next in _FACTORS | _PRODUCTS.keys() and following not in _NAMED:
            # The logarithm in ln 1/2 may be of 1 or of a half.
            raise NotUnderstoodError
        return value

    def arguments(self) -> list[Interval]:
        self.take("(")
        values = [self.sum()]
        while self.take(",", ")") == ",":
            values.append(self.sum())
        return values

    def literal(self, token: str) -> Interval:
        if token in _CONSTANTS:
            return _CONSTANTS[token]
        value = number(token, self.reading)
        if self.rounded and (place := last_place(value)) < 1:
            return intervals.around(value, place * _ROUNDING)
        return intervals.exactly(value)
