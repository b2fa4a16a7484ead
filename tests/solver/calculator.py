r"""Reads printed TeX as a student with a calculator would. It shares no code with the solver."""

import math
import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

TOKEN = re.compile(r"\d+\.?\d*|\\(?:operatorname|begin|end)\{\w+\}|\\\\|\\[a-zA-Z]+|\S")
NUMBER = re.compile(r"(-?\d+\.?(\d*))(?: \\times 10\^\{(-?\d+)\})?")
FUNCTIONS = {
    r"\ln": math.log,
    r"\sin": math.sin,
    r"\cos": math.cos,
    r"\tan": math.tan,
    r"\tanh": math.tanh,
    r"\min": lambda *numbers: min(numbers),
    r"\max": lambda *numbers: max(numbers),
    r"\sigma": lambda z: (1 + math.tanh(z / 2)) / 2 if z > -9 else math.exp(z) / (1 + math.exp(z)),
    r"\operatorname{ReLU}": lambda z: max(z, 0),
    r"\operatorname{step}": lambda z: int(z >= 0),
    r"\operatorname{sign}": lambda z: (z > 0) - (z < 0),
}
TESTS = {"<": [-1], r"\le": [-1, 0], ">": [1], r"\ge": [0, 1], "=": [0], r"\ne": [-1, 1]}


class NotNumbersError(Exception):
    """The TeX has a symbol in it."""


def calculate(tex):
    """The entries of a matrix, or the one number, as a list."""
    reader = Reader(tex)
    entries = [] if reader.take(r"\begin{bmatrix}") else None
    if entries is None:
        entries = [reader.sum()]
    else:
        while not reader.take(r"\end{bmatrix}"):
            entries.append(reader.sum())
            reader.take("&", "\\\\")
    if reader.tokens:
        raise NotNumbersError(tex)
    return entries


class Reader:
    def __init__(self, tex):
        self.tokens = [t for t in TOKEN.findall(tex) if t not in (r"\left", r"\right")][::-1]

    def take(self, *wanted):
        return self.tokens.pop() if self.tokens and self.tokens[-1] in wanted else None

    def until(self, closer):
        inside = self.sum()
        if not self.take(closer):
            raise NotNumbersError(closer)
        return inside

    def group(self):
        if not self.take("{"):
            raise NotNumbersError("{")
        return self.until("}")

    def sum(self):
        total = -self.product() if self.take("-") else self.product()
        while sign := self.take("+", "-"):
            total += self.product() * (1 if sign == "+" else -1)
        return total

    def product(self):
        total = self.power()
        while self.take(r"\times"):
            total *= self.power()
        return total

    def power(self):
        base = self.atom()
        if not self.take("^"):
            return base
        if self.tokens[-2:] == [r"\circ", "{"]:
            del self.tokens[-3:]
            return math.radians(base)
        return base ** self.group()

    def atom(self):
        token = self.tokens.pop()
        closers = {"(": ")", r"\lvert": r"\rvert", r"\lfloor": r"\rfloor"}
        if token[0].isdigit():
            return Fraction(token)
        if token in closers:
            inside = self.until(closers[token])
            return {"(": inside, r"\lvert": abs(inside), r"\lfloor": Fraction(inside // 1)}[token]
        if token == r"\frac":
            return self.group() / self.group()
        if token == r"\sqrt":
            return math.sqrt(self.group())
        if token == "e" and self.take("^"):
            return math.exp(self.group())
        if token == "[":
            left, test, right = self.sum(), self.tokens.pop(), self.until("]")
            return Fraction((left > right) - (left < right) in TESTS[test])
        if token in FUNCTIONS and self.take("("):
            arguments = [self.sum()]
            while self.take(","):
                arguments.append(self.sum())
            self.take(")")
            return FUNCTIONS[token](*arguments)
        raise NotNumbersError(token)


def rounds_to(got, printed, places):
    """Whether `got`, rounded half away from zero, is the number `printed`."""
    lead, decimals, power = NUMBER.fullmatch(printed).groups()
    if power and int(power) < -323:
        # This calculator's floats end there.
        return abs(got) < 1e-323
    with localcontext(prec=200):
        got = (
            Decimal(f"{got:.14e}")
            if isinstance(got, float)
            else Decimal(got.numerator) / got.denominator
        )
        shown = len(decimals) - int(power) if power else max(len(decimals), places)
        rounded = got.quantize(Decimal(1).scaleb(-shown), ROUND_HALF_UP)
        return rounded == Decimal(lead).scaleb(int(power or 0))


def _holds(test):
    if words := re.fullmatch(r"(\\text\{.*\}) (=|\\ne) (\\text\{.*\})", test):
        return (words[1] == words[3]) == (words[2] == "=")
    return calculate(f"[{test}]") == [1]


def check(line, places):
    """Asserts that every all-number piece of the line gives its result, and counts those pieces."""
    while reason := re.fullmatch(r"\\quad \\text\{(?:since|and) \}(.*)", line[-1]):
        assert _holds(reason[1]), f"a false reason in {line}"
        line = line[:-1]
    line = [piece.replace("dfrac", "frac").replace("[1em]", "") for piece in line]
    pieces = [piece.split(r"\,\text")[0].split(" ", 1) for piece in line[1:]]
    result = re.sub(r"\\(begin|end)\{bmatrix\}", "", pieces[-1][1])
    printed = [entry.strip() for entry in re.split(r"&|\\\\", result)]
    checked = 0
    for index, (_, tex) in enumerate(pieces[:-1]):
        try:
            worked = calculate(tex)
        except NotNumbersError:
            assert index == 0, f"a symbol among the numbers of {line}"
            continue
        exact = all(relation == "=" for relation, _ in pieces[index + 1 :])
        for got, entry in zip(worked, printed, strict=True):
            wanted = calculate(entry)[0]
            if exact:
                assert math.isclose(got, wanted, rel_tol=1e-14), f"not exactly equal: {line}"
            elif "frac" in entry:
                assert abs(got - wanted) <= Fraction(1, 10**places), line
            else:
                assert rounds_to(got, entry, places), f"{float(got)} from {line}"
        checked += 1
    return checked
