"""No printed digit is wrong. The expected digits are mpmath's, from its own reading of the text."""

import random
import re
from fractions import Fraction

import mpmath
import pytest

from revsite.solver.numbers.formatting import show
from revsite.solver.statement_and_errors import SolveError
from tests.running import fuzzed
from tests.solver.stating import results, solve, value

MP = mpmath.MPContext()
NUMBERS = ["2", "3", "7", "0.1", "0.5", "0.37", "12.5", "40", "700", "3e8", "6.02e23", "1e150"]
NUMBERS += ["1e-5", "1.6e-19", "1e-40", "1e-200", "1.000000001", "0.99999999999999999999", "pi"]
FUNCTIONS = [
    "sqrt",
    "exp",
    "ln",
    "log10",
    "sin",
    "cos",
    "tan",
    "atan",
    "tanh",
    "cosh",
    "erf",
    "abs",
]
DIGITS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-")


def expression(draw, depth):
    if not depth:
        return draw.choice(NUMBERS)
    a, choice = expression(draw, depth - 1), draw.random()
    if choice < 0.3:
        return f"{draw.choice(FUNCTIONS)}({a})"
    if choice < 0.55:
        name, hair = draw.choice(FUNCTIONS), f"1e-{draw.choice([6, 12, 17, 30, 90])}"
        return f"({name}({a}*(1 + {hair})) - {name}({a}))"
    if choice < 0.65:
        return f"({a})^{draw.choice(['2', '0.5', '-1.5', '1e9', '0.001'])}"
    return f"({a} {draw.choice('+-*/')} {expression(draw, draw.randrange(depth))})"


def reference(text, digits):
    """None where it has no real value, or where a part of it has over 1,000 digits."""

    def real(function):
        def applied(x):
            if isinstance(x, MP.mpc) or abs(x) > (1e4 if function in (MP.exp, MP.cosh) else 1e300):
                raise ValueError
            return function(x)

        return applied

    MP.dps = digits
    names = {name: real(getattr(MP, name, abs)) for name in FUNCTIONS}
    source = re.sub(r"(?<![\w.])[0-9.]+(?:e-?[0-9]+)?", r"mpf('\g<0>')", text).replace("^", "**")
    try:
        found = eval(source, names | {"mpf": MP.mpf, "pi": +MP.pi})
    except (ValueError, ArithmeticError):
        return None
    return None if isinstance(found, MP.mpc) or not 1e-300 < abs(found) < 1e300 else found


def is_rounded_from(printed, true):
    lead, _, power = printed.translate(DIGITS).partition(" × 10")
    last = MP.mpf(10) ** (int(power or 0) - len(lead.partition(".")[2]))
    return abs(MP.mpf(f"{lead}e{power or 0}") - true) <= last / 2 * (1 + MP.mpf("1e-20"))


def test_fuzz_no_printed_digit_is_wrong():
    draw, wrong, refused, compared = random.Random(1), [], [], 0
    while compared < fuzzed(1000):
        text = expression(draw, draw.randint(1, 3))
        true, check = reference(text, 400), reference(text, 700)
        if true is None or check is None or abs(true / check - 1) > 1e-60:
            continue
        compared += 1
        try:
            found = value(text)
        except SolveError:
            refused.append(text)
            continue
        printed = [show(found, style).text for style in ("", "6", "12s", "20s")]
        wrong += [(text, x) for x in printed if not is_rounded_from(x, true)]
    assert wrong == []
    assert len(refused) <= compared / 100, refused


@pytest.mark.parametrize(
    ("text", "style", "printed"),
    [
        ("1-(1-1/2^64)^(10^9)", "", "5.42 × 10⁻¹¹"),
        ("(1/sqrt(1-(30/3e8)^2)-1)*1000*(3e8)^2", "", "450000.00"),
        ("exp(1000)/exp(999)", "", "2.72"),
        ("exp(-1000)", "", "5.08 × 10⁻⁴³⁵"),
        ("ln(sigmoid(-800))", "", "-800.00"),
        ("sum(sqrt([1e20 + 1, 1e20])*[1, -1])", "", "5.00 × 10⁻¹¹"),
        ("pi", "20", "3.14159265358979323846"),
        ("floor(pi*1e20) % 1000", "", "846"),
        ("sqrt(1e40 + 1) > 1e20", "", "1"),
        ("sqrt(2)^2 - 2", "", "0"),
        ("sqrt(2)^2*1.0025", "", "2.01"),
        ("acos(sqrt(2)^2/2)", "", "0"),
        ("cos(90°) + sin(pi) + sin(30°)", "", "0.5"),
    ],
)
def test_digits_that_floats_lose(text, style, printed):
    assert show(value(text), style).text.replace("−", "-") == printed


def test_cancellation_across_steps():
    problem = "{kind: formula, let: {g: 1/sqrt(1 - 1e-14), more: g - 1, E: more*9e19}}"
    assert results(problem)["E"] == pytest.approx(450000, rel=1e-12)


def test_a_long_chain_of_steps_can_be_worked_again():
    let = {"x0": "sqrt(2)"} | {f"x{i + 1}": f"x{i} + 1" for i in range(1200)}
    sheet = solve({"kind": "formula", "let": let | {"y": "x1200 - 1200 - x0"}})
    assert sheet.cells["y"].value == 0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("eigvals([[3, -9], [1, -3]])", [0, 0]),
        ("eigvals([[1, -1], [1, -1]])", [0, 0]),
        ("eigvals([[5, -3, 2], [15, -9, 6], [10, -6, 4]])", [0, 0, 0]),
        ("eigvals([[5, 4, 2, 1], [0, 1, -1, -1], [-1, -1, 3, 0], [1, 1, -1, 2]])", [1, 2, 4, 4]),
        ("svdvals([[3, 4], [6, 8], [6, 8]])", [15, 0]),
    ],
)
def test_a_small_exact_matrix_has_exact_eigenvalues(text, expected):
    assert [(type(x), x) for x in value(text)] == [(Fraction, x) for x in expected]


def test_irrational_and_complex_eigenvalues():
    sevenths = sorted(2 * mpmath.cos(2 * mpmath.pi * k / 7) for k in (1, 2, 3))
    assert list(value("eigvals([[-1, 2, 1], [1, 0, 0], [0, 1, 0]])")) == pytest.approx(sevenths)
    for matrix in ("[[0, -1], [1, 0]]", "[[0, 0, 2], [1, 0, 0], [0, 1, 0]]"):
        with pytest.raises(SolveError, match="complex"):
            value(f"eigvals({matrix})")


def beta(a, b, x):
    return MP.betainc(a, b, 0, x, regularized=True)


def t_tail(x, df):
    return beta(MP.mpf(df) / 2, 0.5, MP.mpf(df) / (df + x * x)) / 2


DISTRIBUTIONS = {
    "1 - t_cdf(40, 24)": lambda: t_tail(40, 24),
    "t_cdf(1e-20, 3) - 0.5": lambda: 0.5 - t_tail(MP.mpf("1e-20"), 3),
    "t_pdf(0, 4) - t_pdf(1e-12, 4)": lambda: (1 - (1 + MP.mpf("1e-24") / 4) ** -2.5) * 3 / 8,
    "t_quantile(0.975, 1)": lambda: MP.tan(MP.pi * 19 / 40),
    "t_quantile(0.5 + 1e-30, 1)": lambda: MP.tan(MP.pi * MP.mpf("1e-30")),
    "normal_quantile(1 - 1e-30)": lambda: MP.sqrt(2) * MP.erfinv(1 - MP.mpf("2e-30")),
    "1 - chi2_cdf(150, 3)": lambda: MP.gammainc(1.5, 75, regularized=True),
    "1 - chi2_sf(1e-12, 5)": lambda: MP.gammainc(2.5, 0, MP.mpf("5e-13"), regularized=True),
    "chi2_sf(2000, 2)": lambda: MP.exp(-1000),
    "chi2_quantile(0.95, 2)": lambda: 2 * MP.ln(20),
    "chi2_pdf(3, 4)": lambda: MP.exp(-1.5) * 3 / 4,
    "1 - f_cdf(900, 3, 12)": lambda: beta(6, 1.5, MP.mpf(12) / 2712),
    "f_quantile(0.99, 2, 4)": lambda: MP.mpf(18),
    "1 - exponential_cdf(50, 2)": lambda: MP.exp(-100),
    "1 - binomial_cdf(399, 400, 0.5)": lambda: MP.mpf(2) ** -400,
    "binomial_pmf(50000, 100000, 0.5)": lambda: MP.binomial(10**5, 50000) / MP.mpf(2) ** 10**5,
    "1 - poisson_cdf(30, 2)": lambda: MP.gammainc(31, 0, 2, regularized=True),
    "1 - poisson_pmf(0, 1e-20)": lambda: -MP.expm1(MP.mpf("-1e-20")),
    "1 - geometric_cdf(500, 1/4)": lambda: MP.mpf(0.75) ** 500,
}


@pytest.mark.parametrize("text", DISTRIBUTIONS)
def test_a_distribution_prints_no_wrong_digit(text):
    MP.dps = 100
    for style in ("", "12s", "25s"):
        assert is_rounded_from(show(value(text), style).text, DISTRIBUTIONS[text]())


def test_a_large_matrix_prints_no_wrong_eigenvalue():
    MP.dps = 100
    chain = [[2 * (i == j) - (abs(i - j) == 1) for j in range(12)] for i in range(12)]
    for rank, found in enumerate(value(f"eigvals({chain})"), 1):
        assert is_rounded_from(show(found, "25s").text, 2 - 2 * MP.cos(rank * MP.pi / 13))
    # Each column adds up to 0 and each row is constant, so its square is zero.
    nilpotent = [[i - 4] * 9 for i in range(9)]
    assert list(value(f"eigvals({nilpotent})")) == [0] * 9
    hilbert = "1/(arange(9)[:, None] + arange(9) + 1)"
    smallest = min(MP.eigsy(MP.hilbert(9), eigvals_only=True))
    assert is_rounded_from(show(value(f"eigvals({hilbert})[0]"), "8s").text, smallest)
    tiny = value("svdvals(diag([1e-14, 1, 2, 3, 4, 5, 6, 7, 8]))[-1]")
    assert show(tiny, "3s").text == "1.00 × 10⁻¹⁴"


@pytest.mark.parametrize("hair", ["1e-3", "1e-13", "1e-15", "1e-17", "1e-40"])
def test_close_numbers_compare_by_their_true_values(hair):
    nudged = f"sqrt(2*(1 + {hair}))"
    assert value(f"{nudged} > sqrt(2)") == value(f"sqrt(2) < {nudged}") == 1
    assert value(f"{nudged}^2 == 2*(1 + {hair})") == 1
