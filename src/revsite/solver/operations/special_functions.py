"""The special functions behind the distributions: SciPy's floats, and more digits on demand.

`gamma_lower(x, a)` is the regularised incomplete gamma function, so `gamma_lower(1, 1)` is 1 − 1/e.
The value comes first, then the parameters. mpmath's own incomplete functions fail to converge for
large parameters, so the precise forms here are continued fractions.
"""

import math
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

from revsite.solver.numbers.exact import ZERO, spend
from revsite.solver.numbers.inexact import compute
from revsite.solver.numbers.values import Scalar
from revsite.solver.operations.scalar_functions import add, precise_exp, subtract

# SciPy's relative error is taken as four times this, times 1 + √(the parameters' sum).
_ACCURACY = 4e-15
# Below this, SciPy's error grows with the size of the exponent.
_FAR_TAIL = 1e-12
_GUARD_BITS = 64
_MOST_SECANT_STEPS = 60


def log1p(x: Scalar) -> Scalar:
    return compute(math.log1p, "log1p", x) if x else ZERO


def expm1(x: Scalar) -> Scalar:
    return compute(math.expm1, lambda mp, a: mp.expm1(max(a, -1e15)), x)


def log_gamma(a: Scalar) -> Scalar:
    if type(a) is float:
        return math.lgamma(a)
    if a in (1, 2):
        return ZERO
    return compute(math.lgamma, "loggamma", a, accuracy=_ACCURACY * (1 + 10 * (a < 4)))


def log_beta(a: Scalar, b: Scalar) -> Scalar:
    return subtract(add(log_gamma(a), log_gamma(b)), log_gamma(add(a, b)))


def _scipy(name: str) -> Callable[..., float]:
    def function(value: float, *parameters: float) -> float:
        # SciPy takes longer to load than a course takes to build, so it waits to be needed.
        from scipy import special

        return float(getattr(special, name)(*parameters, value))

    return function


def _tracked(function: Callable[..., float], precise: Callable[..., Any]) -> Callable[..., Scalar]:
    def near(first: float, *parameters: float) -> float:
        value = function(first, *parameters)
        if not min(abs(first), abs(value)) > _FAR_TAIL:
            raise ArithmeticError  # It is then worked out precisely.
        return value

    def applied(*operands: Scalar) -> Scalar:
        # A plain float has no more digits to give.
        if float in map(type, operands):
            return function(*map(float, operands))
        accuracy = 4 * _ACCURACY * (1 + math.sqrt(sum(operands[1:])))
        return compute(near, precise, *operands, accuracy=accuracy)

    return applied


def _tail(function: Callable[..., float], precise: Callable[..., Any]) -> Callable[..., Scalar]:
    def guarded(mp: Any, *operands: Any) -> Any:
        with mp.extraprec(_GUARD_BITS):
            return precise(mp, *operands)

    return _tracked(function, guarded)


def _inverse(function: Callable[..., float], tail: Callable[..., Any]) -> Callable[..., Scalar]:
    """The x at which `tail` is q. `function` finds it in floats, and secant steps go on."""

    def precise(mp: Any, q: Any, *parameters: Any) -> Any:
        start = function(float(q), *map(float, parameters))
        if not float(q) or not math.isfinite(start):
            raise OverflowError
        tolerance = +mp.eps
        with mp.extraprec(2 * _GUARD_BITS):
            earlier, x = mp.mpf(start), mp.mpf(start * (1 + 1e-9) or -1e-17)
            earlier_gap = mp.log(tail(mp, earlier, *parameters) / q)
            for _ in range(_MOST_SECANT_STEPS):
                gap = mp.log(tail(mp, x, *parameters) / q)
                if abs(x - earlier) <= abs(x) * tolerance or gap == earlier_gap:
                    return x
                earlier, earlier_gap, x = x, gap, x - gap * (x - earlier) / (gap - earlier_gap)
        raise OverflowError

    return _tracked(function, precise)


def _continued(mp: Any, first: Any, terms: Iterator[tuple[Any, Any]]) -> Any:
    """first + a₁/(b₁ + a₂/(b₂ + …)), by Lentz's method."""
    value = above = first
    below, tiny, tolerance = mp.zero, mp.eps**2, 256 * mp.eps
    for a, b in terms:
        spend(mp.prec // 256)
        below, above = 1 / (b + a * below or tiny), b + a / above or tiny
        value *= (change := above * below)
        if not abs(change - 1) > tolerance:
            break
    return value


def _beta(mp: Any, x: Any, y: Any, a: Any, b: Any) -> Any:
    """The regularised incomplete beta function at x, with y = 1 − x."""
    if x * (b + 1) > y * (a + 1):
        return 1 - _beta(mp, y, x, b, a)
    if x < 0:
        raise ValueError
    if not x:
        return x

    def terms() -> Iterator[tuple[Any, Any]]:
        for m in count():
            yield -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1)), 1
            yield (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2)), 1

    scale = precise_exp(mp, a * mp.log(x) + b * mp.log(y)) / mp.beta(a, b)
    return scale / (a * _continued(mp, mp.one, terms()))


def _gamma_tails(mp: Any, x: Any, a: Any) -> tuple[Any, Any]:
    if x <= 0:
        raise ValueError
    is_far = x > a + mp.prec / 8
    # Nearer the middle a series is quicker, and its complement needs the extra precision.
    with mp.extraprec(mp.prec // 4):
        scale = precise_exp(mp, a * mp.log(x) - x - mp.loggamma(a))
        if is_far:
            terms = ((m * (a - m), x - a + 2 * m + 1) for m in count(1))
            upper = scale / _continued(mp, x - a + 1, terms)
            return 1 - upper, upper
        total = term = 1 / a
        for m in count(1):
            spend(mp.prec // 256)
            total += (term := term * x / (a + m))
            if not term > total * mp.eps:
                break
        return scale * total, 1 - scale * total


def _gamma_lower(mp: Any, x: Any, a: Any) -> Any:
    return _gamma_tails(mp, x, a)[0]


def _gamma_upper(mp: Any, x: Any, a: Any) -> Any:
    return _gamma_tails(mp, x, a)[1]


def _t_lower(mp: Any, x: Any, df: Any) -> Any:
    tail = _beta(mp, df / (df + x * x), x * x / (df + x * x), df / 2, mp.mpf(0.5)) / 2
    return tail if x < 0 else 1 - tail


def _f_lower(mp: Any, x: Any, df1: Any, df2: Any) -> Any:
    return _beta(mp, df1 * x / (df1 * x + df2), df2 / (df1 * x + df2), df1 / 2, df2 / 2)


def _normal_inverse(q: float) -> float:
    from statistics import NormalDist

    return NormalDist().inv_cdf(q)


beta_lower = _tail(_scipy("betainc"), lambda mp, x, a, b: _beta(mp, x, 1 - x, a, b))
gamma_lower = _tail(_scipy("gammainc"), _gamma_lower)
gamma_upper = _tail(_scipy("gammaincc"), _gamma_upper)
t_lower = _tail(_scipy("stdtr"), _t_lower)
f_lower = _tail(_scipy("fdtr"), _f_lower)

normal_inverse = _inverse(_normal_inverse, lambda mp, x: mp.ncdf(x))
gamma_lower_inverse = _inverse(_scipy("gammaincinv"), _gamma_lower)
gamma_upper_inverse = _inverse(_scipy("gammainccinv"), _gamma_upper)
t_inverse = _inverse(_scipy("stdtrit"), _t_lower)
f_inverse = _inverse(_scipy("fdtri"), _f_lower)
