"""Functions of single numbers. Each stays exact wherever its result is a fraction.

`sqrt(Fraction(9, 4))` is `Fraction(3, 2)`, and `sqrt(Fraction(2))` is an `Inexact` float.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import cmp_to_key
from typing import Any

from revsite import limits
from revsite.solver.numbers.exact import (
    BITS,
    ONE,
    TRUTHS,
    ZERO,
    checked,
    from_units,
    integer,
    quotient,
    too_many_digits,
    units,
    whole,
)
from revsite.solver.numbers.inexact import (
    Inexact,
    Precise,
    as_float,
    compute,
    inexact,
    ratio_at,
    total,
)
from revsite.solver.numbers.values import Scalar

_ROUNDING = 2.0**-52
_INFINITE = (math.inf, -math.inf)
_HALF = Fraction(1, 2)
# Fractions are worked as pairs of integers, which is several times quicker than their operators.
# A sum is reduced on the way only when its denominator passes this.
_LONG = 2**64
# The sines that are fractions, by the angle's share of a half turn.
_SINES = {ZERO: ZERO, Fraction(1, 6): _HALF, _HALF: ONE, Fraction(5, 6): _HALF}
PI = inexact(math.pi, _ROUNDING, lambda mp: +mp.pi, ())
E = inexact(math.e, _ROUNDING, lambda mp: +mp.e, ())


def add(*terms: Scalar) -> Scalar:
    top, bottom = 0, 1
    for term in terms:
        if isinstance(term, float):
            return _inexact_sum(terms)
        above, below = term.as_integer_ratio()
        if below == bottom:
            top += above
        else:
            top, bottom = top * below + above * bottom, bottom * below
            if bottom > _LONG:
                top, bottom = checked(Fraction(top, bottom)).as_integer_ratio()
    return quotient(top, bottom)


def _inexact_sum(terms: tuple[Scalar, ...]) -> float:
    terms, value, error = tuple(filter(None, terms)), [], 0.0
    for term in terms:
        near, own = as_float(term)
        value.append(near)
        error += abs(near) * own
    result = math.fsum(value) if error < 1e280 else 0.0
    # A plain float cannot be worked out again, so what is left when such floats cancel is noise.
    if float in map(type, terms) and abs(result) <= 8 * error < math.inf:
        return 0.0
    if not terms:
        return 0.0
    return inexact(result, error / abs(result) + _ROUNDING if result else math.inf, total, terms)


def subtract(a: Scalar, b: Scalar) -> Scalar:
    if isinstance(a, float) or isinstance(b, float):
        return 0.0 if _worked_alike(a, b) else _inexact_sum((a, negative(b)))
    (top, bottom), (above, below) = a.as_integer_ratio(), b.as_integer_ratio()
    return quotient(top * below - above * bottom, bottom * below)


def _worked_alike(a: Scalar, b: Scalar, depth: int = 4) -> bool:
    """Whether they come from the same working, so that no more digits are needed to tell."""
    if a is b or a != b or type(a) is not Inexact or type(b) is not Inexact:
        return a is b or (a == b and type(a) is type(b))
    return (
        depth > 0
        and a.precise == b.precise
        and len(a.operands) == len(b.operands) <= 16
        and all(_worked_alike(x, y, depth - 1) for x, y in zip(a.operands, b.operands, strict=True))
    )


def negative(a: Scalar) -> Scalar:
    return inexact(-a, a.error, "fneg", (a,)) if type(a) is Inexact else -a


def multiply(a: Scalar, b: Scalar) -> Scalar:
    if isinstance(a, float) or isinstance(b, float):
        if not a or not b:
            return 0.0 if all(x or isinstance(x, float) for x in (a, b)) else ZERO
        return _inexact_product(operator.mul, "fmul", a, b)
    (top, bottom), (above, below) = a.as_integer_ratio(), b.as_integer_ratio()
    return quotient(top * above, bottom * below)


def divide(a: Scalar, b: Scalar) -> Scalar:
    if isinstance(a, float) or isinstance(b, float):
        if not b:
            raise ZeroDivisionError
        return _inexact_product(operator.truediv, "fdiv", a, b) if a else a
    (top, bottom), (above, below) = a.as_integer_ratio(), b.as_integer_ratio()
    return quotient(top * below, bottom * above)


def _inexact_product(function: Callable[..., float], precise: str, a: Scalar, b: Scalar) -> float:
    (x, x_error), (y, y_error) = as_float(a), as_float(b)
    return inexact(function(x, y), x_error + y_error + _ROUNDING, precise, (a, b))


def power(base: Scalar, exponent: Scalar) -> Scalar:
    if not isinstance(base, float) and not isinstance(exponent, float):
        top, bottom = exponent.as_integer_ratio()
        root = base if bottom == 1 else _exact_root(base, bottom)
        if root is not None:
            above, below = root.as_integer_ratio()
            size = math.log2(max(abs(above), below))
            if not size or abs(top) <= BITS / size:
                return quotient(above**top, below**top) if top >= 0 else root**top
            # 0.999^5000 is an ordinary number, though its exact digits are too many to keep.
            if below == 1:
                raise too_many_digits()
    if not base and exponent < 0:
        raise ZeroDivisionError
    if base < 0 and exponent != math.floor(exponent):
        raise ValueError
    if base < 0:
        magnitude = power(negative(base), exponent)
        return negative(magnitude) if math.floor(exponent) % 2 else magnitude
    if not base:
        return 0.0 if exponent else 1.0
    return compute(math.pow, precise_power, base, exponent)


def precise_power(mp: Any, base: Any, exponent: Any) -> Any:
    return precise_exp(mp, exponent * mp.log(base)) if abs(exponent) > 1000 else base**exponent


def precise_exp(mp: Any, a: Any) -> Any:
    """Refuses at once, or gives 0, where the result's exponent would itself be vast."""
    if a > 1e9:
        raise OverflowError
    return mp.exp(a) if a > -1e15 else mp.zero


def _exact_root(value: Fraction, degree: int) -> Fraction | None:
    if value < 0 or degree > 64 or max(value.as_integer_ratio()).bit_length() > 1000:
        return None
    top, bottom = (round(math.pow(part, 1 / degree)) for part in value.as_integer_ratio())
    root = Fraction(top, bottom)
    return root if root**degree == value else None


def sqrt(a: Scalar) -> Scalar:
    return power(a, _HALF)


def cbrt(a: Scalar) -> Scalar:
    return multiply(power(size(a), Fraction(1, 3)), sign(a))


def log(a: Scalar, base: Scalar | None = None) -> Scalar:
    if a <= 0:
        raise ValueError
    if base is None:
        return ZERO if a == 1 and not isinstance(a, float) else compute(math.log, "log", a)
    result = divide(log(a), log(base))
    if isinstance(base, Fraction) and isinstance(a, Fraction):
        nearest = round(result)
        if -1e-9 < result - nearest < 1e-9 and power(base, whole(nearest)) == a:
            return whole(nearest)
    return result


def _sigmoid(a: float) -> float:
    small = math.exp(-abs(a))
    return (1 if a >= 0 else small) / (1 + small)


def _precise_sigmoid(mp: Any, a: Any) -> Any:
    small = precise_exp(mp, -abs(a))
    return (1 if a >= 0 else small) / (1 + small)


def exact_at(
    function: Callable[[float], float], point: int, value: Fraction, precise: Precise = ""
) -> Callable[[Scalar], Scalar]:
    """`function` on floats, but exact at the one point where its value is a fraction.

    `precise` is the same function in mpmath, if it has another name there.
    """

    def applied(a: Scalar) -> Scalar:
        if a == point and type(a) is not Inexact:
            return value
        return compute(function, precise or function.__name__, a)

    return applied


exp = exact_at(math.exp, 0, ONE, precise_exp)
sigmoid = exact_at(_sigmoid, 0, _HALF, _precise_sigmoid)


def radians(a: Scalar) -> Scalar:
    return multiply(divide(a, whole(180)), PI)


def degrees(a: Scalar) -> Scalar:
    return divide(multiply(a, whole(180)), PI)


def sin(a: Scalar) -> Scalar:
    exact = _exact_sine(a, ZERO)
    return compute(math.sin, "sin", a) if exact is None else exact


def cos(a: Scalar) -> Scalar:
    exact = _exact_sine(a, _HALF)
    return compute(math.cos, "cos", a) if exact is None else exact


def _exact_sine(angle: Scalar, shift: Fraction) -> Fraction | None:
    """The sine of `angle` plus `shift` half turns, where it is a fraction, as at 30°."""
    if (share := _share_of_pi(angle)) is None:
        return None
    half_turns, rest = divmod(share + shift, 1)
    return _SINES[rest] * (-1) ** (half_turns % 2) if rest in _SINES else None


def _share_of_pi(angle: Scalar, depth: int = 8) -> Fraction | None:
    """1/6 for `pi/6` and for `radians(30)`, read off how the angle was worked out."""
    if angle is PI or not angle:
        return ONE if angle else ZERO
    if type(angle) is not Inexact or not depth or angle.precise not in ("fmul", "fdiv"):
        return None
    inner, by = angle.operands
    if angle.precise == "fmul" and isinstance(inner, Fraction):
        inner, by = by, inner
    if not isinstance(by, Fraction) or (share := _share_of_pi(inner, depth - 1)) is None:
        return None
    return share * by if angle.precise == "fmul" else share / by


def order(a: Scalar, b: Scalar) -> int:
    """−1, 0 or 1 as `a` is below, level with or above `b`."""
    if isinstance(a, float) or isinstance(b, float):
        if a in _INFINITE or b in _INFINITE:
            return (a > b) - (a < b)
        (x, x_error), (y, y_error) = as_float(a), as_float(b)
        # Only the sign of the gap matters, and that seldom needs more digits.
        is_clear = abs(x - y) > 16 * (abs(x) * x_error + abs(y) * y_error)
        gap = x - y if is_clear else subtract(a, b)
        return (gap > 0) - (gap < 0)
    (top, bottom), (above, below) = a.as_integer_ratio(), b.as_integer_ratio()
    left, right = top * below, above * bottom
    return (left > right) - (left < right)


in_order = cmp_to_key(order)


def comparison(*orders: int) -> Callable[[Scalar, Scalar], Scalar]:
    return lambda a, b: TRUTHS[order(a, b) in orders]


def sign(a: Scalar) -> Fraction:
    return whole((a > 0) - (a < 0))


def size(a: Scalar) -> Scalar:
    return negative(a) if a < 0 else a


def relu(a: Scalar) -> Scalar:
    return a if a > 0 else ZERO


def step(a: Scalar) -> Scalar:
    return ONE if a >= 0 else ZERO


def floor(a: Scalar) -> Fraction:
    nearest = whole(round(a) if -1e9 < a < 1e9 else units(*ratio_at(a, 0), 0))
    return nearest if order(a, nearest) >= 0 else nearest - 1


def round_half_away(a: Scalar, places: Scalar = ZERO) -> Scalar:
    if size(places) > limits.DIGITS:
        raise too_many_digits()
    count = integer(places)
    return from_units(units(*ratio_at(a, count), count), count)


def permutations(n: Scalar, k: Scalar) -> Scalar:
    if k > limits.DIGITS or k * integer(n).bit_length() > 4 * BITS:
        raise too_many_digits()
    return Fraction(math.perm(integer(n), integer(k)))


def combinations(n: Scalar, k: Scalar) -> Scalar:
    if min(k, n - k) * integer(n).bit_length() > 8 * BITS:
        raise too_many_digits()
    return Fraction(math.comb(integer(n), integer(k)))
