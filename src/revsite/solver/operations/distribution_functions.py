"""Probability distributions, as functions of the value and then the parameters.

`binomial_pmf(2, 3, 1/2)` is exactly 3/8, and `t_cdf(-1.75, 24)` is 0.04645…

Each tail is worked out by itself, since one minus the other has no digits left far out. The
arguments are checked before they get here, in `distribution_operations.py`.
"""

import math
from collections.abc import Callable
from fractions import Fraction

from revsite.solver.numbers.exact import BITS, ONE, ZERO, spend, whole
from revsite.solver.numbers.inexact import compute
from revsite.solver.numbers.values import Scalar
from revsite.solver.operations import scalar_functions as scalar

HALF = Fraction(1, 2)
# A probability of more trials than this is a float.
_EXACT_TRIALS = 100


def _special(name: str, *arguments: Scalar) -> float:
    """SciPy takes longer to load than a course takes to build, so it waits to be needed."""
    from scipy import special

    return float(getattr(special, name)(*map(float, arguments)))


def _is_exact(trials: Scalar, p: Scalar) -> bool:
    short = isinstance(p, Fraction) and trials * p.denominator.bit_length() <= BITS / 2
    return short and trials <= _EXACT_TRIALS


def _log_power(base: Scalar, exponent: Scalar) -> float:
    """The logarithm of base^exponent, where 0^0 is 1."""
    if not base:
        return -math.inf * exponent if exponent else 0.0
    return float(exponent) * math.log(base)


def _smallest_count(
    q: Scalar, cdf: Callable[..., Scalar], sf: Callable[..., Scalar], *parameters: Scalar
) -> Scalar:
    """The smallest k with P(X ≤ k) ≥ q."""

    def reaches(k: int) -> bool:
        spend(1)
        return cdf(whole(k), *parameters) >= q if q <= HALF else sf(whole(k), *parameters) <= 1 - q

    low, high = -1, 1
    while not reaches(high):
        low, high = high, 2 * high
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if reaches(middle) else (middle, high)
    return whole(high)


def normal_pdf(x: Scalar, mean: Scalar = ZERO, sd: Scalar = ONE) -> Scalar:
    return scalar.divide(
        compute(
            lambda z: math.exp(-z * z / 2) / math.sqrt(math.tau),
            "npdf",
            scalar.divide(scalar.subtract(x, mean), sd),
        ),
        sd,
    )


def normal_cdf(x: Scalar, mean: Scalar = ZERO, sd: Scalar = ONE) -> Scalar:
    z = scalar.divide(scalar.subtract(x, mean), sd)
    return compute(lambda a: math.erfc(-a / math.sqrt(2)) / 2, "ncdf", z) if z else HALF


def normal_sf(x: Scalar, mean: Scalar = ZERO, sd: Scalar = ONE) -> Scalar:
    return normal_cdf(mean, x, sd)


def normal_quantile(q: Scalar, mean: Scalar = ZERO, sd: Scalar = ONE) -> Scalar:
    from statistics import NormalDist

    if q == HALF:
        return mean
    return mean + sd * math.copysign(NormalDist().inv_cdf(float(min(q, 1 - q))), q - HALF)


def t_pdf(x: Scalar, df: Scalar) -> Scalar:
    scale = _special("betaln", HALF, df / 2) + math.log(df) / 2
    return math.exp(-(df + 1) / 2 * math.log1p(x * x / df) - scale)


def t_cdf(x: Scalar, df: Scalar) -> Scalar:
    return _special("stdtr", df, x) if x else HALF


def t_sf(x: Scalar, df: Scalar) -> Scalar:
    return t_cdf(-x, df)


def t_quantile(q: Scalar, df: Scalar) -> Scalar:
    return ZERO if q == HALF else math.copysign(_special("stdtrit", df, min(q, 1 - q)), q - HALF)


def chi2_pdf(x: Scalar, df: Scalar) -> Scalar:
    if x < 0:
        return ZERO
    return math.exp(_log_power(x / 2, df / 2 - 1) - x / 2 - math.lgamma(df / 2)) / 2


def chi2_cdf(x: Scalar, df: Scalar) -> Scalar:
    return _special("gammainc", df / 2, x / 2) if x > 0 else ZERO


def chi2_sf(x: Scalar, df: Scalar) -> Scalar:
    return _special("gammaincc", df / 2, x / 2) if x > 0 else ONE


def chi2_quantile(q: Scalar, df: Scalar) -> Scalar:
    inverse = "gammaincinv" if q <= HALF else "gammainccinv"
    return 2 * _special(inverse, df / 2, min(q, 1 - q))


def f_pdf(x: Scalar, df1: Scalar, df2: Scalar) -> Scalar:
    if x < 0:
        return ZERO
    ratio = df1 * x / df2
    shape = _log_power(ratio, df1 / 2 - 1) - (df1 + df2) / 2 * math.log1p(ratio)
    return math.exp(shape - _special("betaln", df1 / 2, df2 / 2)) * df1 / df2


def f_cdf(x: Scalar, df1: Scalar, df2: Scalar) -> Scalar:
    return _special("fdtr", df1, df2, x) if x > 0 else ZERO


def f_sf(x: Scalar, df1: Scalar, df2: Scalar) -> Scalar:
    return _special("fdtrc", df1, df2, x) if x > 0 else ONE


def f_quantile(q: Scalar, df1: Scalar, df2: Scalar) -> Scalar:
    return _special("fdtri", df1, df2, q) if q <= HALF else 1 / _special("fdtri", df2, df1, 1 - q)


def exponential_pdf(x: Scalar, rate: Scalar) -> Scalar:
    return rate * exponential_sf(x, rate) if x >= 0 else ZERO


def exponential_cdf(x: Scalar, rate: Scalar) -> Scalar:
    return -math.expm1(-rate * x) if x > 0 else ZERO


def exponential_sf(x: Scalar, rate: Scalar) -> Scalar:
    return math.exp(-rate * x) if x > 0 else ONE


def exponential_quantile(q: Scalar, rate: Scalar) -> Scalar:
    return -(math.log1p(-q) if q <= HALF else math.log(1 - q)) / rate


def binomial_pmf(k: Scalar, n: Scalar, p: Scalar) -> Scalar:
    if not 0 <= k <= n:
        return ZERO
    if _is_exact(n, p):
        return math.comb(int(n), int(k)) * p ** int(k) * (1 - p) ** int(n - k)
    ways = math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
    return math.exp(ways + _log_power(p, k) + _log_power(1 - p, n - k))


def binomial_cdf(k: Scalar, n: Scalar, p: Scalar) -> Scalar:
    k = whole(math.floor(k))
    if not 0 <= k < n:
        return ZERO if k < 0 else ONE
    if _is_exact(n, p):
        spend(int(k))
        return sum([binomial_pmf(whole(i), n, p) for i in range(int(k) + 1)], ZERO)
    return _special("betaincc", k + 1, n - k, p)


def binomial_sf(k: Scalar, n: Scalar, p: Scalar) -> Scalar:
    k = whole(math.floor(k))
    if not 0 <= k < n or _is_exact(n, p):
        return 1 - binomial_cdf(k, n, p)
    return _special("betainc", k + 1, n - k, p)


def binomial_quantile(q: Scalar, n: Scalar, p: Scalar) -> Scalar:
    return _smallest_count(q, binomial_cdf, binomial_sf, n, p)


def poisson_pmf(k: Scalar, mean: Scalar) -> Scalar:
    return math.exp(_log_power(mean, k) - mean - math.lgamma(k + 1)) if k >= 0 else ZERO


def poisson_cdf(k: Scalar, mean: Scalar) -> Scalar:
    return _special("gammaincc", whole(math.floor(k) + 1), mean) if k >= 0 else ZERO


def poisson_sf(k: Scalar, mean: Scalar) -> Scalar:
    return _special("gammainc", whole(math.floor(k) + 1), mean) if k >= 0 else ONE


def poisson_quantile(q: Scalar, mean: Scalar) -> Scalar:
    return _smallest_count(q, poisson_cdf, poisson_sf, mean)


def geometric_pmf(k: Scalar, p: Scalar) -> Scalar:
    """The first success comes on trial k, counted from 1."""
    return p * geometric_sf(k - 1, p) if k >= 1 else ZERO


def geometric_cdf(k: Scalar, p: Scalar) -> Scalar:
    tail = geometric_sf(k, p)
    return 1 - tail if isinstance(tail, Fraction) else -math.expm1(math.floor(k) * math.log1p(-p))


def geometric_sf(k: Scalar, p: Scalar) -> Scalar:
    if k < 1 or p == 1:
        return ONE if k < 1 else ZERO
    trials = math.floor(k)
    return (1 - p) ** trials if _is_exact(k, p) else math.exp(trials * math.log1p(-p))


def geometric_quantile(q: Scalar, p: Scalar) -> Scalar:
    return _smallest_count(q, geometric_cdf, geometric_sf, p)
