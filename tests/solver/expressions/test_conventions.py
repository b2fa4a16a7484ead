"""What has two common readings is refused until the author says which is meant."""

import numpy as np
import pytest

from revsite.solver.statement_and_errors import AmbiguityError, Conventions, SolveError
from revsite.solver.variants import generate
from revsite.solver.worksheet import cited_values
from tests.running import revsite
from tests.solver.stating import results, solve, state

DEGREES, RADIANS = Conventions(angles="degrees"), Conventions(angles="radians")
EVERY_COURSE = [
    Conventions(),
    Conventions(log="10", spread="sample", angles="degrees"),
    Conventions(log="2", spread="population", angles="radians"),
]
INPUTS = """
kind: formula
inputs:
  x: 30
  d: {value: 30, unit: deg}
  r: {value: 0.5, unit: rad}
  sixth: pi/6
  f: {value: 0.25, unit: Hz}
  t: {value: 1, unit: s}
  w: {value: 0.5, unit: rad/s}
  data: [2, 4, 9]
"""


def last(steps, conventions=None):
    """The value of `y`, where `steps` is its expression or a whole `let`."""
    let = steps if steps.startswith("{") else f"{{y: '{steps}'}}"
    return results(f"{INPUTS}let: {let}", conventions or Conventions())["y"]


def cited(text, conventions=None, unit="", **sheets):
    return cited_values.evaluate(text, sheets, None, conventions, unit)


@pytest.mark.parametrize("conventions", EVERY_COURSE)
@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        *[(f"sin({angle})", 0.5) for angle in ("30°", "x°", "(60 - x)°", "radians(x)", "d")],
        *[(f"sin({angle})", 0.5) for angle in ("pi/6", "sixth", "d*pi/180", "pi/180*x")],
        *[(f"sin({angle})", 0.5) for angle in ("d/57.29578", "x*3.141593/180", "asin(0.5)")],
        *[(f"cos({angle})", 0.5) for angle in ("2*d", "90 - d", "d + 30°", "pi/2 - sixth")],
        *[(f"sin({angle})", 0.479426) for angle in ("r", "w*t", "abs(-r)")],
        ("np.sin(x)", -0.988032),
        ("math.cos(x)", 0.154251),
        ("cos(0)", 1),
        ("sin(2*atan(0.5))", 0.8),
        ("{omega: 2*pi*f, y: sin(omega*t)}", 1),
        ("{rest: 90 - d, y: cos(rest)}", 0.5),
        ("{a: degrees(asin(0.5)), y: sin(a)}", 0.5),
        ("degrees(asin(0.5))", 30),
        ("asin(0.5)*180/pi", 30),
        ("180° - asin(0.5)", 150),
        ("d + asin(0.5)", 60),
        ("pi - asin(0.5)", 2.617994),
        ("np.arcsin(0.5)", 0.523599),
        ("{y: {expr: 90 - asin(0.5), unit: deg}}", 60),
        ("{y: {expr: 'atan2(1, 1)', unit: rad}}", 0.785398),
        ("ln(1000)", 6.907755),
        ("np.log(1000)", 6.907755),
        ("log(8, 2) + log10(100) + log2(2)", 6),
        ("var(data, ddof=1)", 13),
        ("data.var(ddof=0)", 26 / 3),
        ("np.var(data)", 26 / 3),
        ("np.cov(data, 2*data)[0, 1]", 26),
        ("sum(2×data) + 2·3", 36),
    ],
)
def test_a_clear_spelling_means_the_same_in_every_course(steps, expected, conventions):
    assert last(steps, conventions) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("steps", "spellings", "values"),
    [
        ("10*sin(30)", "sin(30°)|np.sin(30)", {"angles: degrees": 5, "angles: radians": -9.880316}),
        ("sin(2*x)", "sin(radians(2*x))|unit: deg", {"angles: degrees": 0.866025}),
        ("sin(0.5)", "sin(0.5°)", {"angles: radians": 0.479426}),
        ("asin(0.5)", "degrees(asin(0.5))|np.arcsin(0.5)", {"angles: degrees": 30}),
        (
            "{a: atan(1), y: cos(2*a)}",
            "degrees(atan(1))",
            {"angles: degrees": 0, "angles: radians": 0},
        ),
        ("sin(x + pi/2)", "unit: rad", {"angles: radians": 0.154251}),
        ("-log(0.001)", "ln(0.001)|log10(0.001)", {"log: 10": 3, "log: e": 6.907755}),
        ("log(x + 2)", "log2(x + 2)", {"log: 2": 5}),
        ("var(data)", "var(data, ddof=1)", {"spread: sample": 13, "spread: population": 26 / 3}),
        ("data.std()", "ddof=0", {"spread: sample": 13**0.5}),
        ("cov(data, 2*data)[0, 1]/var(data)", "cov(data, 2*data, ddof=1)", {"spread: sample": 2}),
    ],
)
def test_an_ambiguous_one_waits_for_the_line_that_its_error_shows(steps, spellings, values):
    with pytest.raises(AmbiguityError) as refusal:
        last(steps)
    assert all(each in refusal.value.fix for each in (*spellings.split("|"), *values))
    for line, expected in values.items():
        stated = Conventions(**dict([line.split(": ")]))
        assert last(steps, stated) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("steps", "conventions", "fix"),
    [
        ("cov(data)", Conventions(spread="population"), "cov(data, ddof=0)"),
        ("sin(d + r)", DEGREES, "radians("),
        ("sin(d + pi/2)", RADIANS, "radians("),
        ("30° + pi/6", RADIANS, "radians("),
        ("sin(x + pi/2)", DEGREES, "unit: rad"),
        ("sin(x*t)", DEGREES, "np.sin(x*t)"),
        ("np.sin(d)", DEGREES, "radians("),
        ("{a: atan(1), y: degrees(a)}", DEGREES, "Leave out degrees"),
        ("{y: {expr: np.arctan(2), unit: degrees}}", DEGREES, "degrees("),
        ("{y: {expr: 2*asin(0.5), unit: m}}", DEGREES, "np.arcsin(0.5)"),
    ],
)
def test_a_convention_does_not_cover_a_contradiction(steps, conventions, fix):
    with pytest.raises(SolveError) as refusal:
        last(steps, conventions)
    assert fix in refusal.value.fix


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("3×10^8 / 5×10^-7", "/(5*10^-7)"),
        ("3*10^8/5*10^(-7)", "(.../5)*10^-7"),
        ("1 ÷ -1.6·10⁻¹⁹", "/(-1.6*10^-19)"),
        ("[1,2,3]·[4,5,6]", "dot([1, 2, 3], [4, 5, 6])"),
        ("2×[1, 0, 0] × [0, 1, 0]", "cross("),
        ("eye(2) ⋅ eye(2)", "matmul(eye(2), eye(2))"),
        ("mean([1,200, 3,400])", "1200"),
        ("mean([1,200,3,400])", "1200, 3400"),
        ("sum([12,500])", "12, 500"),
        ("(1,250,300 + 5)/2", "1250300"),
        ("log(1,500)", "1500"),
        ("[1,000]", "1000"),
    ],
)
def test_a_spelling_from_paper_is_not_misread(text, fix):
    with pytest.raises(AmbiguityError) as refusal:
        cited(text)
    assert fix in refusal.value.fix


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3×10^8 / (5×10^-7)", 6e14),
        ("(3/5)×10^2 + 3e8/5e7", 66),
        ("[1,2,3]*[4,5,6]", [4, 10, 18]),
        ("[100,200,300]", [100, 200, 300]),
        ("[784,128,10]", [784, 128, 10]),
        ("[0.5,100, 2]", [0.5, 100, 2]),
        ("max(0,100)", 100),
    ],
)
def test_its_clear_neighbours_are_read(text, expected):
    assert np.asarray(cited(text), dtype=float) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("normal_ppf(0.9)", "normal_quantile"),
        ("t_ppf(0.9, 4)", "t_quantile"),
        ("norm.cdf(1)", "normal_cdf(x)"),
        ("gamma(3)", "docs/expressions.md"),
        ("sec(1)", "1/cos(x)"),
        ("sqr(4)", "x^2"),
        ("sqrtt(4)", 'mean "sqrt"'),
        ("x(1 + 2)", "x*(...)"),
    ],
)
def test_an_unknown_function_gets_a_hint_that_fits(text, fix):
    with pytest.raises(SolveError) as refusal:
        cited(text)
    assert fix in refusal.value.fix


def test_a_cited_angle_keeps_its_unit():
    sheet = solve(INPUTS + "let: {omega: 2*pi*f, rest: 90 - d}")
    assert cited("sin(p.inputs.d) + cos(p.rest)", RADIANS, p=sheet) == pytest.approx(1)
    assert cited("sin(p.omega)", DEGREES, p=sheet) == pytest.approx(1)


def test_a_graph_is_calculus_in_every_course():
    problem = "{kind: graph, expr: log(x) + sin(x), inputs: {x: 2}}"
    assert results(problem, EVERY_COURSE[1])["value"] == pytest.approx(1.602445)


def test_fields_and_their_variants_follow_the_conventions():
    problem = state("{kind: formula, inputs: {a: log(10)}, let: {y: a}, vary: {a: [log(100)]}}")
    with pytest.raises(SolveError, match="base e, 10 or 2") as refusal:
        generate.variants(problem, Conventions())
    assert refusal.value.path == ("inputs", "a")
    assert [cited_values.plain(x) for x in generate.variants(problem, EVERY_COURSE[1])] == [
        {"y": 2}
    ]


PAGE = """
Q: Which angle has the sine 0.5? {unit=deg}
N: asin(0.5)

The pH is \\val{-log(0.001)}, and the height is \\val{ramp.h}.

```problem
id: ramp
kind: formula
inputs: {theta: 30°, L: [1,200, 3,400]}
let: {h: mean(L)*sin(theta)}
vary: {theta: 10..80}
expect: {h: 1150}
```
"""


def test_a_course_builds_once_its_author_has_followed_the_errors(tmp_path):
    def check(page, settings=""):
        (tmp_path / "course.yaml").write_text(f"id: a\ntitle: A\n{settings}")
        (tmp_path / "index.md").write_text(page, "utf-8")
        return revsite("check", tmp_path)

    assert "index.md:10: YAML splits this list at the commas of" in check(PAGE).stderr
    page = PAGE.replace("1,200, 3,400", "1200, 3400")
    assert "index.md:5: log(0.001) may be to base" in check(page).stderr
    done = check(page, "conventions: {log: 10}")
    assert done.returncode == 0, done.stderr
