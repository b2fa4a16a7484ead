"""Functions of single numbers. Each stays exact wherever its result is a fraction."""

import math
from collections.abc import Callable
from fractions import Fraction

from revsite import limits
from revsite.solver.numbers.exact import (
    BITS,
    ONE,
    TRUTHS,
    ZERO,
    checked,
    integer,
    round_to,
    too_many_digits,
    whole,
)
from revsite.solver.numbers.values import Scalar

# What is left when floats that agree to their last few digits cancel is noise, not a result.
NOISE = 4e-15


def add(*terms: Scalar) -> Scalar:
    count = 0
    for term in terms:
        if isinstance(term, float) or term.denominator != 1:
            break
        count += term.numerator
    else:
        return whole(count)
    if any(isinstance(term, float) for term in terms):
        total = math.fsum(terms)
        return 0.0 if abs(total) < NOISE * max(map(abs, map(float, terms))) else total
    exact = terms[0]
    for term in terms[1:]:
        exact = checked(exact + term)
    return exact


def subtract(a: Scalar, b: Scalar) -> Scalar:
    return add(float(a), -float(b)) if isinstance(a, float) or isinstance(b, float) else a - b


def multiply(a: Scalar, b: Scalar) -> Scalar:
    if isinstance(a, float):
        return a * float(b) if b or isinstance(b, float) else ZERO
    if isinstance(b, float):
        return float(a) * b if a else ZERO
    if a.denominator == 1 == b.denominator:
        return whole(a.numerator * b.numerator)
    return a * b


def divide(a: Scalar, b: Scalar) -> Scalar:
    return a if b and not a else a / b


def power(base: Scalar, exponent: Scalar) -> Scalar:
    if not isinstance(base, float) and not isinstance(exponent, float):
        top, bottom = exponent.as_integer_ratio()
        root = base if bottom == 1 else _exact_root(base, bottom)
        if root is not None:
            size = math.log2(max(abs(root.numerator), root.denominator))
            if not size or abs(top) <= BITS / size:
                return root**top
            # 0.999^5000 is an ordinary number, though its exact digits are too many to keep.
            if root.denominator == 1:
                raise too_many_digits()
    if not base and exponent < 0:
        raise ZeroDivisionError
    return math.pow(base, exponent)


def _exact_root(value: Fraction, degree: int) -> Fraction | None:
    if value < 0 or degree > 64 or max(value.as_integer_ratio()).bit_length() > 1000:
        return None
    top, bottom = (round(math.pow(part, 1 / degree)) for part in value.as_integer_ratio())
    root = Fraction(top, bottom)
    return root if root**degree == value else None


def sqrt(a: Scalar) -> Scalar:
    return power(a, Fraction(1, 2))


def cbrt(a: Scalar) -> Scalar:
    return power(size(a), Fraction(1, 3)) * sign(a)


def log(a: Scalar, base: Scalar | None = None) -> Scalar:
    if a == 1 and base is None and not isinstance(a, float):
        return ZERO
    result = _ln(a) if base is None else _ln(a) / _ln(base)
    if isinstance(base, Fraction) and isinstance(a, Fraction):
        nearest = round(result)
        if abs(result - nearest) < 1e-9 and power(base, whole(nearest)) == a:
            return whole(nearest)
    return result


def _ln(a: Scalar) -> float:
    if isinstance(a, float) or 1e-300 < a < 1e300:
        return math.log(a)
    return math.log(a.numerator) - math.log(a.denominator)


def sigmoid(a: float) -> float:
    small = math.exp(-abs(a))
    return (1 if a >= 0 else small) / (1 + small)


def exact_at(
    function: Callable[[float], float], point: int, value: Fraction
) -> Callable[[Scalar], Scalar]:
    """`function` on floats, but exact at the one point where its value is a fraction."""
    return lambda a: value if not isinstance(a, float) and a == point else function(float(a))


def sin(a: float) -> float:
    return _wave(math.sin(a), a)


def cos(a: float) -> float:
    return _wave(math.cos(a), a)


def _wave(height: float, angle: float) -> float:
    return 0.0 if abs(height) < NOISE * min(abs(angle), 1000) else height


def order(a: Scalar, b: Scalar) -> int:
    """−1, 0 or 1 as `a` is below, level with or above `b`."""
    if isinstance(a, float) or isinstance(b, float):
        try:
            gap = subtract(a, b)
        except OverflowError:
            return (a > b) - (a < b)
        return (gap > 0) - (gap < 0)
    left, right = a.numerator * b.denominator, b.numerator * a.denominator
    return (left > right) - (left < right)


def comparison(*orders: int) -> Callable[[Scalar, Scalar], Scalar]:
    return lambda a, b: TRUTHS[order(a, b) in orders]


def sign(a: Scalar) -> Fraction:
    return whole(order(a, ZERO))


def size(a: Scalar) -> Scalar:
    return -a if a < 0 else a


def relu(a: Scalar) -> Scalar:
    return a if order(a, ZERO) > 0 else ZERO


def step(a: Scalar) -> Scalar:
    return ONE if order(a, ZERO) >= 0 else ZERO


def floor(a: Scalar) -> Fraction:
    nearest = whole(round(a))
    return nearest if order(a, nearest) >= 0 else nearest - 1


def round_half_away(a: Scalar, places: Scalar = ZERO) -> Scalar:
    if size(places) > limits.DIGITS:
        raise too_many_digits()
    return round_to(a, integer(places))


def permutations(n: Scalar, k: Scalar) -> Scalar:
    if k > limits.DIGITS or k * integer(n).bit_length() > 4 * BITS:
        raise too_many_digits()
    return Fraction(math.perm(integer(n), integer(k)))


def combinations(n: Scalar, k: Scalar) -> Scalar:
    if min(k, n - k) * integer(n).bit_length() > 8 * BITS:
        raise too_many_digits()
    return Fraction(math.comb(integer(n), integer(k)))
