import json
import subprocess
import sys
from fractions import Fraction

import pytest
from scipy import stats

from revsite.solver.expressions.parse_and_check import constant
from revsite.solver.expressions.parsing import parse
from revsite.solver.expressions.tex import symbol, symbol_piece, tex
from revsite.solver.operations.distribution_operations import DISTRIBUTION_ROWS
from revsite.solver.operations.table import apply
from revsite.solver.statement_and_errors import SolveError

SIZES = [0.5, 1, 2, 3, 7.5, 24, 200, 5000, 100_000]
FAMILIES = {
    "normal": (stats.norm, [(), (3,), (153, 7.67), (-2, 0.001)]),
    "t": (stats.t, [(df,) for df in SIZES]),
    "chi2": (stats.chi2, [(df,) for df in SIZES]),
    "f": (stats.f, [(1, 1), (2, 9), (3, 12), (40, 2.5), (4, 5000), (300, 200), (10**5, 10**5)]),
    "exponential": (lambda rate: stats.expon(scale=1 / rate), [(0.001,), (1,), (40,)]),
    "binomial": (stats.binom, [(1, 0.3), (10, 0.697), (100, 0.02), (1000, 0.4), (10**5, 0.31)]),
    "poisson": (stats.poisson, [(0.01,), (2.5,), (40,), (3000,), (10**5,)]),
    "geometric": (stats.geom, [(0.0001,), (0.3,), (0.97,)]),
}
TAILS = [1e-40, 1e-15, 1e-9, 2e-8, 1e-6, 0.001, 0.025, 0.2, 0.45]
LEVELS = [*TAILS, *(1 - 2.0**-bits for bits in (2, 5, 10, 20, 30))]


def cases(name):
    """Arguments from the far left tail to the far right one, with SciPy's value for each."""
    family, ending = name.split("_")
    make, settings = FAMILIES[family]
    for parameters in settings:
        frozen = make(*parameters)
        mean, sd = frozen.median(), frozen.ppf(0.84) - frozen.median()
        values = {*frozen.ppf(TAILS), *frozen.isf(TAILS[2:]), mean + 12 * sd, mean + 30 * sd, -1.0}
        if f"{family}_pmf" in DISTRIBUTION_ROWS:
            values = {x + half for x in values for half in ((0,) if ending == "pmf" else (0, 0.5))}
        for x in LEVELS if ending == "quantile" else sorted(values):
            expected = float(getattr(frozen, ending.replace("quantile", "ppf"))(x))
            if abs(x) < 1e100 and (expected == 0 or 1e-140 < abs(expected) < 1e100):
                yield [float(x), *parameters], expected


@pytest.mark.parametrize("name", DISTRIBUTION_ROWS)
def test_the_solver_and_the_browser_match_scipy_in_the_tails_too(logic, name):
    arguments, expected = zip(*cases(name), strict=True)
    assert len(arguments) > 20
    for exact in (lambda x: Fraction(str(x)), float):
        ours = [float(apply(name, [x, *map(exact, rest)])) for x, *rest in arguments]
        assert ours == pytest.approx(expected, rel=1e-9, abs=1e-300)
    script = f"{json.dumps(arguments)}.map((x) => ({DISTRIBUTION_ROWS[name].browser})(...x))"
    in_browser = json.loads(logic("distributions").eval(f"JSON.stringify({script})"))
    assert in_browser == pytest.approx(expected, rel=1e-6, abs=1e-300)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("binomial_pmf(2, 3, 1/2)", "3/8"),
        ("binomial_sf(0, 2, 0.1)", "0.19"),
        ("binomial_quantile(1/2, 5, 1/2)", "2"),
        ("binomial_pmf(0, 500, 0)", "1"),
        ("geometric_pmf(3, 1/6)", "25/216"),
        ("geometric_quantile(3/4, 1/2)", "2"),
        ("geometric_cdf(2, 1)", "1"),
        ("normal_cdf(5, 5, 2)", "1/2"),
        ("t_quantile(0.5, 3)", "0"),
    ],
)
def test_exact_values_and_ties(logic, text, expected):
    assert constant(text) == Fraction(expected)
    in_browser = logic("distributions").eval(f"revsite.distributions.functions.{text}")
    assert in_browser == pytest.approx(float(Fraction(expected)), abs=1e-7)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("t_cdf(2, 0)", "t_cdf needs (x, df) with df above 0 and at most 100,000, not 2, 0"),
        ("normal_quantile(95)", "probability between 0 and 1"),
        ("normal_cdf(1, 0, -1)", "sd above 0"),
        ("binomial_pmf(0.3, 10, 0.5)", "k a whole number"),
        ("binomial_cdf(3, 0.5, 10)", "(x, n, p) with n a whole number from 0 to 100,000, p from"),
        ("poisson_quantile(0.5, 1e30)", "at most 100,000"),
        ("geometric_sf(2, 0)", "p above 0"),
    ],
)
def test_arguments_outside_the_domain_are_refused(logic, text, message):
    with pytest.raises(SolveError) as refusal:
        constant(text)
    assert message in refusal.value.message
    assert logic("distributions").eval(f"isNaN(revsite.distributions.functions.{text})")


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("2*normal_sf(z)", r"2 \times (1 - \Phi(z))"),
        ("normal_cdf(x, a + b, s)", r"\Phi\left(\frac{x - (a + b)}{s}\right)"),
        ("t_cdf(x, n - 1)", r"P(T_{n - 1} \le x)"),
        ("t_quantile(0.975, 24)", r"t_{0.975,\,24}"),
        ("chi2_sf(x, 2)", r"P(\chi^2_{2} > x)"),
        ("binomial_pmf(k, n, p)", r"\binom{n}{k} \times p^{k} \times (1 - p)^{n - k}"),
        ("geometric_sf(2, p)", "(1 - p)^{2}"),
        ("geometric_sf(2.5, p)", r"P(\operatorname{Geo}(p) > 2.5)"),
        ("t_cdf(1/x, 3)", r"P\left(T_{3} \le \frac{1}{x}\right)"),
    ],
)
def test_they_print_as_in_a_textbook(text, printed):
    assert tex(parse(text), lambda name: symbol_piece(symbol(name))) == printed


def test_the_normal_distribution_does_not_load_scipy():
    script = (
        "import sys; from revsite.solver.expressions.parse_and_check import constant;"
        "constant('normal_quantile(normal_cdf(1))'); sys.exit('scipy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
